//! Displays and formatted strings.

use crate::exec::prelude::*;

#[inline(always)]
pub fn tuple(cx: &Context, items: Slots, count: usize) -> Fast<Raw> {
    Tuple::try_new(cx, count, |index| items.get(index)).ok_or(Bail::Slow)
}

#[inline(always)]
pub fn pair(cx: &Context, first: Raw, second: Raw) -> Fast<Raw> {
    Tuple::try_new(cx, 2, |index| if index == 0 { first } else { second }).ok_or(Bail::Slow)
}

pub fn set(cx: &mut Context<'static>, items: &[Raw]) -> Result<Set<'static>> {
    let set = Set::new(cx, false);
    items.iter().try_for_each(|&item| set.insert(cx, item).map(drop)).map(|()| set)
}

pub fn dict(cx: &mut Context<'static>, items: &[Raw]) -> Result<Dict<'static>> {
    let mut table = Table::default();
    if !items.is_empty() {
        table.rebuild(items.len() / 2);
    }
    let dict = Dict::from_table(cx, table);
    items.as_chunks().0.iter().try_for_each(|&[key, value]| dict.insert(cx, key, value)).map(|()| dict)
}

pub fn collect(cx: &mut Context, container: Raw, item: Raw) -> Result<()> {
    match (List::exact(container), Set::exact(container).filter(|set| !set.is_frozen())) {
        (Some(list), _) => list.push(cx, item),
        (_, Some(set)) => set.insert(cx, item).map(drop),
        _ => Err(cx.type_error(format!("cannot collect items in a '{}'", cx.type_name(container)))),
    }
}

/// The bytes and the code points of some strings, or the first value that is no string.
#[inline(always)]
fn measure(parts: &[Raw], string: impl Fn(Raw) -> Option<Str<'static>>) -> std::result::Result<(usize, usize), Raw> {
    parts.iter().try_fold((0, 0), |(len, count), &part| {
        string(part).map(|part| (len + part.sizes().len as usize, count + part.count())).ok_or(part)
    })
}

pub fn string(cx: &mut Context<'static>, parts: &[Raw]) -> Result<Str<'static>> {
    let refusal = |part| cx.type_error(format!("expected a string, not {}", cx.type_name(part)));
    let (len, count) = measure(parts, Str::of).map_err(refusal)?;
    cx.reserve(len, 1)?;
    Ok(cx.joined_str(parts.iter().filter_map(|&part| Some(Str::of(part)?.text().as_bytes())), len, count))
}

pub fn format(cx: &mut Context<'static>, value: Raw, specification: Option<Raw>) -> Result<Step<'static>> {
    let refusal = || cx.type_error("a format specification must be a string");
    let specification = specification.map(|specification| Str::of(specification).ok_or_else(refusal)).transpose()?;
    (cx.language.format)(cx, value, specification)
}

#[inline(never)]
pub fn digits(cx: &Context, int: i64) -> Raw {
    let mut buffer = itoa::Buffer::new();
    match buffer.format(int).as_bytes() {
        &[digit] if let Some(string) = cx.strings.ascii(digit.into()) => *string,
        digits => *cx.inline_str([digits], digits.len(), digits.len()),
    }
}

#[inline(never)]
pub fn list(cx: &Context, items: &[Raw]) -> Raw {
    List::unrooted(cx, items.to_vec())
}

#[inline(always)]
pub fn slice(cx: &Context, bounds: Slots) -> Fast<Raw> {
    // SAFETY: a slice has three fields, so four slots.
    unsafe { Instance::try_record(cx, ShapeId::SLICE, 4, bounds.first(3)) }.ok_or(Bail::Slow)
}

/// Joins plain strings, if the result is short.
#[inline(never)]
pub fn short_string(cx: &Context, parts: &[Raw]) -> Option<Raw> {
    let (len, count) = measure(parts, Str::exact).ok()?;
    // SAFETY: each part has just been checked.
    let texts = parts.iter().map(|&part| unsafe { Str::assume(part) }.text().as_bytes());
    (len <= Str::MAX_INLINE).then(|| *cx.inline_str(texts, len, count))
}

#[inline(never)]
pub fn short_sum(cx: &Context, left: Str, right: Str) -> Option<Raw> {
    short_string(cx, &[left.raw(), right.raw()])
}
