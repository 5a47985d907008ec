//! Cutting strings into pieces, trimming them, and joining pieces.

use foldhash::HashSet;
use heddle::text::Text;
use heddle::*;

use crate::lang::python::text::algorithms::{self, Side};
use crate::lang::python::text::output::{finish, prepare, substring};
use crate::lang::python::text::unicode::Unicode;

/// With more bytes than this to strip by, a set beats a search for each character.
const FEW_CHARACTERS: usize = 256;

/// A count for which anything negative means that there is no limit.
pub(super) fn limit(count: Option<i64>) -> usize {
    count.and_then(|count| count.try_into().ok()).unwrap_or(usize::MAX)
}

#[inline]
fn list_of_pieces<'v>(
    cx: &mut Context<'v>,
    whole: Str<'v>,
    pieces: impl Iterator<Item = &'v [u8]>,
) -> Result<List<'v>> {
    let list = List::new(cx, &[]);
    cx.spend(whole.text().len());
    for piece in pieces {
        cx.poll()?;
        cx.scope(|cx| {
            let piece = substring(cx, whole.pin(cx), piece)?;
            list.push(cx, *piece)
        })?;
    }
    Ok(list)
}

/// The bytes of an argument that has to be a string that is not empty.
fn separator_bytes<'v>(cx: &Context, separator: Value<'v>, expected: &str) -> Result<&'v [u8]> {
    match Str::of(separator).map(|separator| separator.text().as_bytes()) {
        None => Err(cx.type_error(format!("must be {expected}, not {}", cx.type_name(separator)))),
        Some([]) => Err(cx.value_error("empty separator")),
        Some(bytes) => Ok(bytes),
    }
}

#[inline]
fn split<'v>(
    cx: &mut Context<'v>,
    string: Str<'v>,
    separator: Option<Value<'v>>,
    limit: usize,
    side: Side,
) -> Result<List<'v>> {
    let bytes = string.text().as_bytes();
    let list = match separator.map(|separator| separator_bytes(cx, separator, "str or None")).transpose()? {
        Some(separator) => list_of_pieces(cx, string, algorithms::split(bytes, separator, limit, side))?,
        None => list_of_pieces(cx, string, algorithms::split_words::<Unicode>(bytes, limit, side))?,
    };
    if side == Side::Right {
        list.items_mut(cx).reverse();
    }
    Ok(list)
}

fn partition<'v>(cx: &mut Context<'v>, string: Str<'v>, separator: Value<'v>, side: Side) -> Result<Tuple<'v>> {
    let bytes = string.text().as_bytes();
    let parts = algorithms::partition(bytes, separator_bytes(cx, separator, "str")?, side);
    prepare(cx, bytes.len())?;
    Ok(Tuple::new(cx, &parts.map(|part| *cx.str(Text::from_encoded(part)))))
}

#[inline]
fn strip<'v>(cx: &mut Context<'v>, string: Str<'v>, characters: Option<Value>, sides: &[Side]) -> Result<Str<'v>> {
    let bytes = string.text().as_bytes();
    let strip_by = |unwanted: &dyn Fn(&[u8]) -> bool| {
        sides.iter().fold(bytes, |rest, &side| algorithms::strip::<Unicode>(rest, side, unwanted))
    };
    let rest = match characters.map(|characters| Str::of(characters).map(Str::text)) {
        None => sides.iter().fold(bytes, |rest, &side| algorithms::strip_space::<Unicode>(rest, side)),
        Some(Some(few)) if few.len() <= FEW_CHARACTERS => {
            strip_by(&|character| algorithms::find(few.as_bytes(), character, Side::Left).is_some())
        }
        Some(Some(many)) => {
            cx.spend(many.len());
            let set: HashSet<u32> = many.code_points().collect();
            strip_by(&|character| Text::from_encoded(character).code_points().all(|point| set.contains(&point)))
        }
        Some(None) => {
            let prefix = if let [side] = sides { ["l", "r"][*side as usize] } else { "" };
            return Err(cx.type_error(format!("{prefix}strip arg must be None or str")));
        }
    };
    cx.spend(bytes.len() - rest.len());
    substring(cx, string, rest)
}

/// The length of some strings with a separator between each two.
fn joined_len(cx: &Context, items: &[Value], separator: usize) -> Result<usize> {
    items.iter().enumerate().try_fold(separator.saturating_mul(items.len()), |len, (index, &item)| {
        Str::of(item).map(|string| len.saturating_add(string.text().len())).ok_or_else(|| {
            cx.type_error(format!("sequence item {index}: expected str instance, {} found", cx.type_name(item)))
        })
    })
}

fn join<'v>(cx: &mut Context<'v>, separator: &[u8], sequence: Value<'v>) -> Result<Str<'v>> {
    let items = cx.stored_items(sequence).unwrap_or_default();
    if let [only] = *items
        && let Some(string) = Str::of(only)
    {
        return Ok(string.pin(cx));
    }
    let len = joined_len(cx, items, separator.len())?;
    cx.spend(items.len());
    // This runs no guest code, so the items stay as they were.
    prepare(cx, len)?;
    let mut out = Vec::with_capacity(len);
    let mut push = |bytes: &[u8]| match *bytes {
        [] => {}
        [byte] => out.push(byte),
        _ => out.extend_from_slice(bytes),
    };
    for string in cx.stored_items(sequence).unwrap_or_default().iter().filter_map(|&item| Str::of(item)) {
        push(string.text().as_bytes());
        push(separator);
    }
    out.truncate(len.saturating_sub(separator.len()));
    Ok(finish(cx, out))
}

#[natives]
impl StrSplitting {
    /// Returns the pieces between separators, or between runs of white space, cutting from the left.
    fn split<'v>(
        cx: &mut Context<'v>,
        this: Str<'v>,
        #[named] sep: OrNone<Value<'v>>,
        #[named] maxsplit: Option<i64>,
    ) -> Result<List<'v>> {
        split(cx, this, sep.0, limit(maxsplit), Side::Left)
    }

    /// Returns the pieces between separators, or between runs of white space, cutting from the right.
    fn rsplit<'v>(
        cx: &mut Context<'v>,
        this: Str<'v>,
        #[named] sep: OrNone<Value<'v>>,
        #[named] maxsplit: Option<i64>,
    ) -> Result<List<'v>> {
        split(cx, this, sep.0, limit(maxsplit), Side::Right)
    }

    /// Returns the lines, with their line breaks if keepends is true.
    fn splitlines<'v>(cx: &mut Context<'v>, this: Str<'v>, #[named] keepends: Option<bool>) -> Result<List<'v>> {
        list_of_pieces(cx, this, algorithms::split_lines::<Unicode>(this.text().as_bytes(), keepends == Some(true)))
    }

    /// Returns what lies before, at and after the first separator.
    fn partition<'v>(cx: &mut Context<'v>, this: Str<'v>, sep: Value<'v>) -> Result<Tuple<'v>> {
        partition(cx, this, sep, Side::Left)
    }

    /// Returns what lies before, at and after the last separator.
    fn rpartition<'v>(cx: &mut Context<'v>, this: Str<'v>, sep: Value<'v>) -> Result<Tuple<'v>> {
        partition(cx, this, sep, Side::Right)
    }

    /// Returns the string without white space, or the given characters, at either end.
    fn strip<'v>(cx: &mut Context<'v>, this: Str<'v>, chars: OrNone<Value<'v>>) -> Result<Str<'v>> {
        strip(cx, this, chars.0, &[Side::Left, Side::Right])
    }

    /// Returns the string without white space, or the given characters, at its start.
    fn lstrip<'v>(cx: &mut Context<'v>, this: Str<'v>, chars: OrNone<Value<'v>>) -> Result<Str<'v>> {
        strip(cx, this, chars.0, &[Side::Left])
    }

    /// Returns the string without white space, or the given characters, at its end.
    fn rstrip<'v>(cx: &mut Context<'v>, this: Str<'v>, chars: OrNone<Value<'v>>) -> Result<Str<'v>> {
        strip(cx, this, chars.0, &[Side::Right])
    }

    /// Returns the strings of an iterable, with this one between each two.
    fn join<'v>(cx: &mut Context<'v>, this: Str<'v>, iterable: Value<'v>) -> Result<Str<'v>> {
        let sequence = match cx.stored_items(iterable) {
            Some(_) => iterable,
            None if cx.is_iterable(iterable) => *cx.list_of(iterable)?,
            None => return Err(cx.type_error("can only join an iterable")),
        };
        join(cx, this.text().as_bytes(), sequence)
    }
}
