//! Finding one string in another.

use heddle::text::Text;
use heddle::*;

use crate::lang::python::text::algorithms::{self, Side, window};
use crate::lang::python::text::output::{finish, prepare, substring};
use crate::lang::python::text::unicode::Unicode;

/// Where a search starts or ends, as the bound of a slice does.
#[derive(Clone, Copy)]
struct Bound(i64);

impl<'v> FromValue<'v> for Bound {
    fn expected() -> &'static str {
        "int"
    }

    #[inline]
    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        let index = cx.try_index(value)?;
        let refusal = || cx.type_error("slice indices must be integers or None or have an __index__ method");
        index.map(|index| Some(Self(index.saturate()))).ok_or_else(refusal)
    }
}

/// The part of a string that a search covers.
struct Haystack<'v> {
    string: Str<'v>,
    indices: std::ops::Range<usize>,
    bytes: &'v [u8],
}

impl<'v> Haystack<'v> {
    /// There is none if the bounds cross, and then not even the empty string is found.
    #[inline]
    fn new(string: Str<'v>, bounds: [OrNone<Bound>; 2]) -> Option<Self> {
        let [start, end] = bounds.map(|bound| bound.0.map(|bound| bound.0));
        let indices = window(string.count(), start, end)?;
        let bytes = &string.text().as_bytes()[string.offset_of(indices.start)..string.offset_of(indices.end)];
        Some(Self { string, indices, bytes })
    }

    /// The index of an occurrence. Takes time in proportion to its distance from the side.
    #[inline]
    fn find(&self, cx: &Context, needle: Str, side: Side) -> Option<usize> {
        let found = algorithms::find(self.bytes, needle.text().as_bytes(), side);
        let passed = match (found, side) {
            (None, _) => self.bytes,
            (Some(offset), Side::Left) => &self.bytes[..offset],
            (Some(offset), Side::Right) => &self.bytes[offset..],
        };
        cx.spend(passed.len());
        found?;
        let count = if self.string.is_ascii() { passed.len() } else { Text::from_encoded(passed).count() };
        Some(if side == Side::Left { self.indices.start + count } else { self.indices.end - count })
    }
}

#[inline]
fn find(cx: &Context, string: Str, needle: Str, bounds: [OrNone<Bound>; 2], side: Side) -> Option<i64> {
    Haystack::new(string, bounds)?.find(cx, needle, side).map(|index| index as i64)
}

fn required(cx: &Context, index: Option<i64>) -> Result<i64> {
    index.ok_or_else(|| cx.value_error("substring not found"))
}

/// Whether a string has an affix at one side, or any of a tuple of them.
#[inline]
fn has_affix(cx: &mut Context, string: Str, affixes: Value, bounds: [OrNone<Bound>; 2], side: Side) -> Result<bool> {
    let haystack = Haystack::new(string, bounds).map(|haystack| haystack.bytes);
    let matches = |cx: &Context, affix: Str| {
        let affix = affix.text().as_bytes();
        cx.spend(affix.len());
        haystack.is_some_and(|bytes| if side == Side::Left { bytes.starts_with(affix) } else { bytes.ends_with(affix) })
    };
    if let Some(affix) = Str::of(affixes) {
        return Ok(matches(cx, affix));
    }
    let method = if side == Side::Left { "startswith" } else { "endswith" };
    let affixes = Tuple::of(affixes).ok_or_else(|| {
        cx.type_error(format!("{method} first arg must be str or a tuple of str, not {}", cx.type_name(affixes)))
    })?;
    for &affix in affixes.items() {
        cx.poll()?;
        let affix = Str::of(affix).ok_or_else(|| {
            cx.type_error(format!("tuple for {method} must only contain str, not {}", cx.type_name(affix)))
        })?;
        if matches(cx, affix) {
            return Ok(true);
        }
    }
    Ok(false)
}

#[natives]
impl StrSearch {
    /// Returns the lowest index of a substring within the bounds, or -1.
    fn find(cx: &Context, this: Str, sub: Str, start: OrNone<Bound>, end: OrNone<Bound>) -> i64 {
        find(cx, this, sub, [start, end], Side::Left).unwrap_or(-1)
    }

    /// Returns the highest index of a substring within the bounds, or -1.
    fn rfind(cx: &Context, this: Str, sub: Str, start: OrNone<Bound>, end: OrNone<Bound>) -> i64 {
        find(cx, this, sub, [start, end], Side::Right).unwrap_or(-1)
    }

    /// Returns the lowest index of a substring within the bounds, or raises ValueError.
    fn index(cx: &Context, this: Str, sub: Str, start: OrNone<Bound>, end: OrNone<Bound>) -> Result<i64> {
        required(cx, find(cx, this, sub, [start, end], Side::Left))
    }

    /// Returns the highest index of a substring within the bounds, or raises ValueError.
    fn rindex(cx: &Context, this: Str, sub: Str, start: OrNone<Bound>, end: OrNone<Bound>) -> Result<i64> {
        required(cx, find(cx, this, sub, [start, end], Side::Right))
    }

    /// Returns how often a substring occurs within the bounds, without overlaps.
    fn count(cx: &Context, this: Str, sub: Str, start: OrNone<Bound>, end: OrNone<Bound>) -> usize {
        Haystack::new(this, [start, end]).map_or(0, |haystack| {
            cx.spend(haystack.bytes.len());
            algorithms::count::<Unicode>(haystack.bytes, sub.text().as_bytes())
        })
    }

    /// Tells whether the text within the bounds starts with a prefix, or with one of a tuple of them.
    fn startswith(
        cx: &mut Context,
        this: Str,
        prefix: Value,
        start: OrNone<Bound>,
        end: OrNone<Bound>,
    ) -> Result<bool> {
        has_affix(cx, this, prefix, [start, end], Side::Left)
    }

    /// Tells whether the text within the bounds ends with a suffix, or with one of a tuple of them.
    fn endswith(cx: &mut Context, this: Str, suffix: Value, start: OrNone<Bound>, end: OrNone<Bound>) -> Result<bool> {
        has_affix(cx, this, suffix, [start, end], Side::Right)
    }

    /// Returns the string without a prefix, if it has that prefix.
    fn removeprefix<'v>(cx: &mut Context<'v>, this: Str<'v>, prefix: Str<'v>) -> Result<Str<'v>> {
        let rest = this.text().as_bytes().strip_prefix(prefix.text().as_bytes());
        rest.map_or(Ok(this), |rest| substring(cx, this, rest))
    }

    /// Returns the string without a suffix, if it has that suffix.
    fn removesuffix<'v>(cx: &mut Context<'v>, this: Str<'v>, suffix: Str<'v>) -> Result<Str<'v>> {
        let rest = this.text().as_bytes().strip_suffix(suffix.text().as_bytes());
        rest.map_or(Ok(this), |rest| substring(cx, this, rest))
    }

    /// Returns the string with a substring replaced by another: everywhere, or the first count times.
    fn replace<'v>(
        cx: &mut Context<'v>,
        this: Str<'v>,
        old: Str<'v>,
        new: Str<'v>,
        #[named] count: Option<i64>,
    ) -> Result<Str<'v>> {
        let [bytes, old, new] = [this, old, new].map(|string| string.text().as_bytes());
        let limit = super::split::limit(count);
        cx.spend(bytes.len());
        if limit == 0 || algorithms::find(bytes, old, Side::Left).is_none() {
            return Ok(this);
        }
        prepare(cx, algorithms::replace_len::<Unicode>(bytes, old, new, limit))?;
        Ok(finish(cx, algorithms::replace::<Unicode>(bytes, old, new, limit)))
    }
}
