//! Displays and formatted strings.

use crate::exec::prelude::*;
use crate::text::TextBuf;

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

pub fn string(cx: &mut Context<'static>, parts: &[Raw]) -> Result<Str<'static>> {
    let mut len = 0;
    for &part in parts {
        len += Str::of(part)
            .ok_or_else(|| cx.type_error(format!("expected a string, not {}", cx.type_name(part))))?
            .text()
            .len();
    }
    let texts = parts.iter().filter_map(|&part| Str::of(part)).map(Str::text);
    let mut short = [0; 128];
    if len <= short.len() {
        texts.fold(0, |at, text| {
            short[at..at + text.len()].copy_from_slice(text.as_bytes());
            at + text.len()
        });
        return Ok(cx.unrooted_str(crate::text::Text::from_encoded(&short[..len])));
    }
    cx.reserve(len, 1)?;
    let mut joined = TextBuf::with_capacity(len);
    texts.for_each(|text| joined.push(text));
    Ok(cx.string(joined))
}

pub fn format(cx: &mut Context<'static>, value: Raw, specification: Option<Raw>) -> Result<Step<'static>> {
    let refusal = || cx.type_error("a format specification must be a string");
    let specification = specification.map(|specification| Str::of(specification).ok_or_else(refusal)).transpose()?;
    (cx.language.format)(cx, value, specification)
}

#[inline(never)]
pub fn digits(cx: &Context, int: i64) -> Raw {
    *cx.unrooted_str(itoa::Buffer::new().format(int).as_ref())
}
