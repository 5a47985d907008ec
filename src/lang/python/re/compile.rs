//! Compiling patterns, and the cache that makes doing so again cheap.
//!
//! The cache maps a source to its latest pattern, which links to those with the same source and other flags.

use std::sync::Arc;

use heddle::regex::parse::{self, Unicode};
use heddle::regex::{Regex, polled};
use heddle::*;

use super::error::refuse;
use super::pattern::{Compiled, Pattern};
use super::scan::Subject;
use crate::lang::python::text::unicode;

const CACHE_CAPACITY: usize = 1024;
/// What the tree and the program take for each byte of a pattern, beside the tables that polls report.
const BYTES_PER_SOURCE_BYTE: usize = 192;

static CACHE: Key = Key::new();

#[derive(Default)]
struct CacheSize(usize);

pub(super) static UNICODE: Unicode = Unicode {
    is_digit: |point| unicode::decimal_value(point).is_some(),
    is_space: unicode::is_space,
    is_word: |point| unicode::is_alphanumeric(point) || point == u32::from('_'),
    is_identifier: |name| {
        let mut points = name.chars().map(u32::from);
        points.next().is_some_and(unicode::starts_identifier) && points.all(unicode::continues_identifier)
    },
    named: |name| unicode::named(name.as_bytes()),
};

pub(super) fn purge<'v>(cx: &mut Context<'v>) -> Dict<'v> {
    let cache = Dict::new(cx);
    cx.store(&CACHE, *cache);
    cx.state::<CacheSize>().0 = 0;
    cache
}

/// The pattern for a source, or the pattern that was given.
#[inline]
pub(super) fn compile<'v>(cx: &mut Context<'v>, source: Value<'v>, flags: Option<i64>) -> Result<Pattern<'v>> {
    let flags = flags.unwrap_or(0);
    if Str::exact(source).is_some() || Bytes::exact(source).is_some() {
        return compile_cached(cx, source, flags);
    }
    match Pattern::of(cx, source) {
        Some(pattern) if flags == 0 => Ok(pattern),
        Some(_) => Err(cx.value_error("cannot process flags argument with a compiled pattern")),
        None if Str::of(source).is_some() || Bytes::of(source).is_some() => compile_anew(cx, source, flags),
        None => Err(cx.type_error("first argument must be string or compiled pattern")),
    }
}

fn compile_cached<'v>(cx: &mut Context<'v>, source: Value<'v>, flags: i64) -> Result<Pattern<'v>> {
    let cache = cx.stored(&CACHE).and_then(Dict::exact).unwrap_or_else(|| purge(cx));
    let latest = cache.get(cx, source)?.map(Pattern::from_slot);
    let mut siblings = std::iter::successors(latest, |pattern| pattern.sibling(cx));
    if let Some(known) = siblings.find(|pattern| pattern.given_flags(cx) == flags) {
        return Ok(known);
    }
    let pattern = compile_anew(cx, source, flags)?;
    cx.state::<CacheSize>().0 += 1;
    if cx.state::<CacheSize>().0 > CACHE_CAPACITY {
        purge(cx);
    } else {
        pattern.set_sibling(cx, latest);
        cache.insert(cx, source, *pattern)?;
    }
    Ok(pattern)
}

fn compile_anew<'v>(cx: &mut Context<'v>, source: Value<'v>, given_flags: i64) -> Result<Pattern<'v>> {
    let too_large = |_| cx.error(&classes::OVERFLOW_ERROR, "Python int too large to convert to C int");
    let flags = i32::try_from(given_flags).map_err(too_large)? as u32;
    let written = Subject::decoded(cx, source)?.as_source();
    cx.reserve(written.bytes.len(), BYTES_PER_SOURCE_BYTE)?;
    let outcome = polled(cx, 1 << 10, |poll| {
        let parsed = parse::parse(written, flags, poll)?;
        Ok((Regex::new(&parsed.tree, poll)?, parsed.flags, parsed.names))
    })?;
    let (regex, flags, names) = outcome.map_err(|error| refuse(cx, error, source))?;
    let mut names = Vec::from_iter(names);
    names.sort_unstable_by_key(|&(_, group)| group);
    let numbers = Dict::new(cx);
    names.into_iter().for_each(|(name, group)| numbers.set_str(cx, name, group));
    let (groups, given_flags) = (regex.groups().into_value(cx), given_flags.into_value(cx));
    let compiled = Data::new(cx, Compiled::new(Arc::new(regex)));
    Ok(Pattern::create(cx, &[source, Value::int(flags as i32), groups, *numbers, *compiled, given_flags]))
}
