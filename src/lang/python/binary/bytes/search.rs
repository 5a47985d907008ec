//! Searching and replacing.

use std::borrow::Cow;

use heddle::*;

use super::{Buffer, Byte, Sequence};
use crate::lang::python::text::algorithms::{self, Ascii, Side};

/// What to look for: bytes, or the integer of one.
#[derive(Clone, Copy)]
enum Needle<'v> {
    One(u8),
    Many(Buffer<'v>),
}

impl<'v> Needle<'v> {
    fn bytes<'a>(&'a self, cx: &'a Context) -> Cow<'a, [u8]> {
        match self {
            Self::One(byte) => std::slice::from_ref(byte).into(),
            Self::Many(buffer) => buffer.bytes(cx),
        }
    }
}

impl<'v> FromValue<'v> for Needle<'v> {
    fn expected() -> &'static str {
        "integer or bytes-like object"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        if Int::exact(value).is_none()
            && let Some(buffer) = Buffer::of(cx, value)?
        {
            return Ok(Some(Self::Many(buffer)));
        }
        let refusal = |cx: &Context| format!("argument should be {}, not '{}'", Self::expected(), cx.type_name(value));
        let int = cx.try_index(value)?.ok_or_else(|| cx.type_error(refusal(cx)))?;
        Byte::of(cx, *int).map(|byte| Some(Self::One(byte)))
    }
}

/// The start or the end of the part to search.
#[derive(Clone, Copy)]
struct Bound(i64);

impl<'v> FromValue<'v> for Bound {
    fn expected() -> &'static str {
        "int"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        Ok(SliceBounds::bound(cx, value)?.map(Self))
    }
}

type Bounds = [OrNone<Bound>; 2];

/// The part that the bounds select and its offset, unless they cross.
fn window(bytes: &[u8], bounds: Bounds) -> Option<(usize, &[u8])> {
    let [start, end] = bounds.map(|bound| bound.0.map(|bound| bound.0));
    algorithms::window(bytes.len(), start, end).map(|range| (range.start, &bytes[range]))
}

fn locate(cx: &Context, this: Sequence, needle: Needle, bounds: Bounds, side: Side) -> Option<usize> {
    let (start, part) = window(this.bytes(cx), bounds)?;
    let found = algorithms::find(part, &needle.bytes(cx), side);
    cx.spend(found.filter(|_| side == Side::Left).unwrap_or(part.len()));
    Some(start + found?)
}

fn required(cx: &Context, found: Option<usize>) -> Result<usize> {
    found.ok_or_else(|| cx.value_error("subsection not found"))
}

fn has_affix<'v>(cx: &mut Context<'v>, this: Sequence, affixes: Value<'v>, bounds: Bounds, side: Side) -> Result<bool> {
    let several = Tuple::of(affixes).map(Tuple::items);
    for &affix in several.unwrap_or(&[affixes]) {
        let affix = match Buffer::of(cx, affix)? {
            Some(affix) => affix,
            None if several.is_some() => Buffer::required(cx, affix)?,
            None => {
                let (method, found) = (if side == Side::Left { "startswith" } else { "endswith" }, cx.type_name(affix));
                return Err(cx.type_error(format!("{method} first arg must be bytes or a tuple of bytes, not {found}")));
            }
        };
        let affix = affix.bytes(cx);
        let test = if side == Side::Left { <[u8]>::starts_with } else { <[u8]>::ends_with };
        if window(this.bytes(cx), bounds).is_some_and(|(_, part)| test(part, &affix)) {
            return Ok(true);
        }
        cx.spend(affix.len());
        cx.poll()?;
    }
    Ok(false)
}

#[natives]
impl Searches {
    /// Gives the first index of a subsequence, or -1.
    fn find<'v>(
        cx: &Context<'v>,
        this: Sequence<'v>,
        sub: Needle<'v>,
        start: OrNone<Bound>,
        end: OrNone<Bound>,
    ) -> i64 {
        locate(cx, this, sub, [start, end], Side::Left).map_or(-1, |index| index as i64)
    }

    /// Gives the last index of a subsequence, or -1.
    fn rfind<'v>(
        cx: &Context<'v>,
        this: Sequence<'v>,
        sub: Needle<'v>,
        start: OrNone<Bound>,
        end: OrNone<Bound>,
    ) -> i64 {
        locate(cx, this, sub, [start, end], Side::Right).map_or(-1, |index| index as i64)
    }

    /// Gives the first index of a subsequence, or raises ValueError.
    fn index(cx: &Context, this: Sequence, sub: Needle, start: OrNone<Bound>, end: OrNone<Bound>) -> Result<usize> {
        required(cx, locate(cx, this, sub, [start, end], Side::Left))
    }

    /// Gives the last index of a subsequence, or raises ValueError.
    fn rindex(cx: &Context, this: Sequence, sub: Needle, start: OrNone<Bound>, end: OrNone<Bound>) -> Result<usize> {
        required(cx, locate(cx, this, sub, [start, end], Side::Right))
    }

    /// Counts the occurrences of a subsequence that do not overlap.
    fn count(cx: &Context, this: Sequence, sub: Needle, start: OrNone<Bound>, end: OrNone<Bound>) -> usize {
        window(this.scanned(cx), [start, end]).map_or(0, |(_, part)| algorithms::count::<Ascii>(part, &sub.bytes(cx)))
    }

    /// Says whether the bytes start with a prefix, or with any of a tuple of them.
    fn startswith<'v>(
        cx: &mut Context<'v>,
        this: Sequence<'v>,
        prefix: Value<'v>,
        start: OrNone<Bound>,
        end: OrNone<Bound>,
    ) -> Result<bool> {
        has_affix(cx, this, prefix, [start, end], Side::Left)
    }

    /// Says whether the bytes end with a suffix, or with any of a tuple of them.
    fn endswith<'v>(
        cx: &mut Context<'v>,
        this: Sequence<'v>,
        suffix: Value<'v>,
        start: OrNone<Bound>,
        end: OrNone<Bound>,
    ) -> Result<bool> {
        has_affix(cx, this, suffix, [start, end], Side::Right)
    }

    /// Gives the bytes without a prefix, if they start with it.
    fn removeprefix<'v>(cx: &Context<'v>, this: Sequence<'v>, prefix: Buffer<'v>) -> Value<'v> {
        this.part(cx, this.bytes(cx).strip_prefix(&*prefix.bytes(cx)).unwrap_or(this.bytes(cx)))
    }

    /// Gives the bytes without a suffix, if they end with it.
    fn removesuffix<'v>(cx: &Context<'v>, this: Sequence<'v>, suffix: Buffer<'v>) -> Value<'v> {
        this.part(cx, this.bytes(cx).strip_suffix(&*suffix.bytes(cx)).unwrap_or(this.bytes(cx)))
    }

    /// Gives a copy with each occurrence of `old`, or the first `count`, replaced by `new`.
    fn replace<'v>(
        cx: &mut Context<'v>,
        this: Sequence<'v>,
        old: Buffer<'v>,
        new: Buffer<'v>,
        count: Option<i64>,
    ) -> Result<Value<'v>> {
        let limit = count.and_then(|count| count.try_into().ok()).unwrap_or(usize::MAX);
        cx.reserve(algorithms::replace_len::<Ascii>(this.bytes(cx), &old.bytes(cx), &new.bytes(cx), limit), 1)?;
        Ok(this.like(cx, algorithms::replace::<Ascii>(this.scanned(cx), &old.bytes(cx), &new.bytes(cx), limit)))
    }

    /// Gives a copy without the bytes in `delete`, and with the others mapped through a table of 256.
    fn translate<'v>(
        cx: &mut Context<'v>,
        this: Sequence<'v>,
        table: Value<'v>,
        #[named] delete: Option<Buffer<'v>>,
    ) -> Result<Value<'v>> {
        let table: [u8; 256] = match table.some() {
            Some(table) => (*Buffer::required(cx, table)?.bytes(cx))
                .try_into()
                .map_err(|_| cx.value_error("translation table must be 256 characters long"))?,
            None => std::array::from_fn(|byte| byte as u8),
        };
        let mut table = table.map(Some);
        delete.inspect(|delete| delete.bytes(cx).iter().for_each(|&byte| table[usize::from(byte)] = None));
        let mut translated = Vec::with_capacity(this.bytes(cx).len());
        translated.extend(this.scanned(cx).iter().filter_map(|&byte| table[usize::from(byte)]));
        Ok(this.like(cx, translated))
    }

    /// Makes a table for `translate` that maps each byte of `frm` to the one of `to`.
    fn maketrans<'v>(cx: &Context<'v>, frm: Buffer<'v>, to: Buffer<'v>) -> Result<Bytes<'v>> {
        let (from, to) = (frm.bytes(cx), to.bytes(cx));
        if from.len() != to.len() {
            return Err(cx.value_error("maketrans arguments must have same length"));
        }
        let mut table: [u8; 256] = std::array::from_fn(|byte| byte as u8);
        from.iter().zip(&*to).for_each(|(&from, &to)| table[usize::from(from)] = to);
        Ok(Bytes::new(cx, &table))
    }
}
