//! Padding and translating strings.

use heddle::text::{MAX_CODE_POINT, TextBuf};
use heddle::*;

use crate::lang::python::text::algorithms::{self, Justify};
use crate::lang::python::text::output::{all_code_points, append, finish, make_room, prepare};
use crate::lang::python::text::unicode::Unicode;

fn pad<'v>(
    cx: &mut Context<'v>,
    string: Str<'v>,
    width: i64,
    fill: Option<Value>,
    justify: Justify,
) -> Result<Str<'v>> {
    let fill = match fill.map(|fill| Str::of(fill).ok_or(fill)) {
        None => b" ",
        Some(Ok(fill)) if fill.count() == 1 => fill.text().as_bytes(),
        Some(Ok(_)) => return Err(cx.type_error("The fill character must be exactly one character long")),
        Some(Err(other)) => {
            let found = cx.type_name(other);
            return Err(cx.type_error(format!("The fill character must be a unicode character, not {found}")));
        }
    };
    let Some(width) = wider_than(cx, string, width, fill.len())? else { return Ok(string) };
    Ok(finish(cx, algorithms::pad(string.text().as_bytes(), string.count(), width, fill, justify)))
}

/// The width, if the string falls short of it. Reserves the memory for filling it out.
fn wider_than(cx: &mut Context, string: Str, width: i64, fill_size: usize) -> Result<Option<usize>> {
    let Some(width) = usize::try_from(width).ok().filter(|&width| width > string.count()) else { return Ok(None) };
    prepare(cx, (width - string.count()).saturating_mul(fill_size).saturating_add(string.text().len()))?;
    Ok(Some(width))
}

/// Appends what a translation table makes of a code point.
fn write_translated(cx: &mut Context, out: &mut TextBuf, table: Value, point: u32) -> Result<()> {
    let key = Value::int(point as i32);
    let found = match Dict::exact(table) {
        Some(dict) => dict.get(cx, key)?,
        None => {
            let outcome = cx.get_item(table, key);
            cx.tolerate(outcome, &classes::LOOKUP_ERROR)?
        }
    };
    let Some(replacement) = found.unwrap_or(key).some() else { return Ok(()) };
    if let Some(string) = Str::of(replacement) {
        return append(cx, out.encoded_mut(), string.text().as_bytes());
    }
    let int =
        Int::of(replacement).ok_or_else(|| cx.type_error("character mapping must return integer, None or str"))?;
    let point = u32::try_from(int.saturate()).ok().filter(|&point| point <= MAX_CODE_POINT);
    out.push_code_point(point.ok_or_else(|| cx.value_error("character mapping must be in range(0x110000)"))?);
    Ok(())
}

/// The translation table for a dict, whose keys may be characters.
fn table_from_dict<'v>(cx: &mut Context<'v>, source: Value) -> Result<Dict<'v>> {
    let source = Dict::exact(source)
        .ok_or_else(|| cx.type_error("if you give only one argument to maketrans it must be a dict"))?;
    let (table, mut position) = (Dict::new(cx), 0);
    while let Some((key, value)) = source.next_entry(cx, &mut position) {
        cx.poll()?;
        let key = match Str::of(key) {
            Some(string) if string.count() == 1 => string.code_point(0).into_value(cx),
            Some(_) => return Err(cx.value_error("string keys in translate table must be of length 1")),
            None if Int::of(key).is_some() => key,
            None => return Err(cx.type_error("keys in translate table must be strings or integers")),
        };
        table.insert(cx, key, value)?;
    }
    Ok(table)
}

#[natives]
impl StrTransforms {
    /// Returns the string at the left of a field, filled out with spaces or another character.
    fn ljust<'v>(cx: &mut Context<'v>, this: Str<'v>, width: i64, fill: Option<Value<'v>>) -> Result<Str<'v>> {
        pad(cx, this, width, fill, Justify::Left)
    }

    /// Returns the string at the right of a field, filled out with spaces or another character.
    fn rjust<'v>(cx: &mut Context<'v>, this: Str<'v>, width: i64, fill: Option<Value<'v>>) -> Result<Str<'v>> {
        pad(cx, this, width, fill, Justify::Right)
    }

    /// Returns the string in the middle of a field, filled out with spaces or another character.
    fn center<'v>(cx: &mut Context<'v>, this: Str<'v>, width: i64, fill: Option<Value<'v>>) -> Result<Str<'v>> {
        pad(cx, this, width, fill, Justify::Center)
    }

    /// Returns the string filled out to a width with zeros, which follow any sign.
    fn zfill<'v>(cx: &mut Context<'v>, this: Str<'v>, width: i64) -> Result<Str<'v>> {
        let Some(width) = wider_than(cx, this, width, 1)? else { return Ok(this) };
        Ok(finish(cx, algorithms::zero_fill(this.text().as_bytes(), this.count(), width)))
    }

    /// Returns the string with each tab replaced by spaces up to the next tab stop.
    fn expandtabs<'v>(cx: &mut Context<'v>, this: Str<'v>, #[named] tabsize: Option<Clamped>) -> Result<Str<'v>> {
        let size = i32::try_from(tabsize.map_or(8, |size| size.0))
            .map_err(|_| cx.error(&classes::OVERFLOW_ERROR, "Python int too large to convert to C int"))?;
        let (bytes, size) = (this.text().as_bytes(), size.max(0) as usize);
        prepare(cx, algorithms::expand_tabs_len::<Unicode>(bytes, size).max(bytes.len()))?;
        Ok(finish(cx, algorithms::expand_tabs::<Unicode>(bytes, size)))
    }

    /// Returns the string with each character replaced by what a table holds for its code point.
    fn translate<'v>(cx: &mut Context<'v>, this: Str<'v>, table: Value<'v>) -> Result<TextBuf> {
        let mut out = TextBuf::new();
        // What each ASCII character has turned into, where that is nothing or one byte.
        let mut known = [None; 128];
        all_code_points(cx, this.text(), |cx, point, _| {
            make_room(cx, out.encoded_mut(), 0)?;
            let (start, mut slot) = (out.len(), known.get_mut(point as usize));
            match slot {
                Some(&mut Some(byte)) => out.encoded_mut().extend::<Option<u8>>(byte),
                _ => cx.scope(|cx| write_translated(cx, &mut out, table, point))?,
            }
            if let Some(slot) = slot.take_if(|slot| slot.is_none() && out.len() - start <= 1) {
                *slot = Some(out.as_bytes().get(start).copied());
            }
            Ok(true)
        })?;
        Ok(out)
    }

    /// Returns a table for translate, from a dict or from characters to replace, their replacements, and ones to delete.
    fn maketrans<'v>(
        cx: &mut Context<'v>,
        from: Value<'v>,
        to: Option<Str<'v>>,
        deleted: Option<Str<'v>>,
    ) -> Result<Dict<'v>> {
        let Some(to) = to else { return table_from_dict(cx, from) };
        let from = Str::of(from)
            .ok_or_else(|| cx.type_error("first maketrans argument must be a string if there is a second argument"))?;
        if from.count() != to.count() {
            return Err(cx.value_error("the first two maketrans arguments must have equal length"));
        }
        let table = Dict::new(cx);
        let replaced = from.text().code_points().zip(to.text().code_points().map(Some));
        let deleted = deleted.into_iter().flat_map(|deleted| deleted.text().code_points()).map(|point| (point, None));
        for (point, replacement) in replaced.chain(deleted) {
            cx.poll()?;
            table.insert(cx, point.into_value(cx), replacement.into_value(cx))?;
        }
        Ok(table)
    }
}
