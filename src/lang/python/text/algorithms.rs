//! Searching, splitting and padding, for strings and sequences of bytes alike.
//!
//! Everything works on encoded bytes, in linear time. That is right for text too, since one text
//! matches inside another only at code point boundaries. Nothing here checks a limit: a function
//! whose result can outgrow its input has a `…_len` twin, for the caller to reserve by.

use std::iter::{from_fn, repeat_n};
use std::ops::Range;

use memchr::memmem;

/// Below this many bytes, a plain scan beats setting up a vectorised search.
const SHORT: usize = 16;

/// How bytes group into characters, and which of those are blank.
pub trait Alphabet {
    /// Whether a character starts at this byte.
    fn starts_character(byte: u8) -> bool;

    /// The size of the white space character that the bytes start with, or zero.
    fn space_size(bytes: &[u8]) -> usize;

    /// The size of the line break that the bytes start with, or zero.
    fn line_break_size(bytes: &[u8]) -> usize;
}

/// The alphabet of `bytes`: each byte is a character, and only ASCII ones have a meaning.
pub struct Ascii;

impl Alphabet for Ascii {
    fn starts_character(_: u8) -> bool {
        true
    }

    #[inline]
    fn space_size(bytes: &[u8]) -> usize {
        matches!(bytes, [b'\t'..=b'\r' | b' ', ..]).into()
    }

    #[inline]
    fn line_break_size(bytes: &[u8]) -> usize {
        match bytes {
            [b'\r', b'\n', ..] => 2,
            [b'\r' | b'\n', ..] => 1,
            _ => 0,
        }
    }
}

/// The end at which an operation starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

/// The indices that the optional bounds of `find` and its kin select, unless they cross.
#[inline]
pub fn window(len: usize, start: Option<i64>, end: Option<i64>) -> Option<Range<usize>> {
    let resolve = |bound: i64| if bound < 0 { bound.saturating_add(len as i64).max(0) } else { bound } as usize;
    let (start, end) = (start.map_or(0, resolve), end.map_or(len, resolve).min(len));
    (start <= end).then_some(start..end)
}

/// The offset of the occurrence that is nearest to one side.
#[inline]
pub fn find(haystack: &[u8], needle: &[u8], side: Side) -> Option<usize> {
    match (needle, side) {
        (&[wanted], Side::Left) if haystack.len() < SHORT => haystack.iter().position(|&byte| byte == wanted),
        (&[wanted], Side::Left) => memchr::memchr(wanted, haystack),
        (&[wanted], Side::Right) => memchr::memrchr(wanted, haystack),
        (&[first, ..], Side::Left) if needle.len() <= SHORT => {
            let near = haystack.len().min(2 * SHORT);
            let found = (0..near).find(|&at| haystack[at] == first && haystack[at..].starts_with(needle));
            found.or_else(|| Some(near + memmem::find(&haystack[near..], needle)?))
        }
        (_, Side::Left) => memmem::find(haystack, needle),
        (_, Side::Right) => memmem::rfind(haystack, needle),
    }
}

/// Visits the offsets of the first occurrences that do not overlap. An empty needle occurs around each character.
#[inline]
fn occurrences<A: Alphabet>(haystack: &[u8], needle: &[u8], limit: usize, visit: impl FnMut(usize)) {
    let is_boundary = |&offset: &usize| haystack.get(offset).is_none_or(|&byte| A::starts_character(byte));
    match *needle {
        [] => (0..=haystack.len()).filter(is_boundary).take(limit).for_each(visit),
        [byte] => memchr::memchr_iter(byte, haystack).take(limit).for_each(visit),
        _ if haystack.len() >= 4 * SHORT => memmem::find_iter(haystack, needle).take(limit).for_each(visit),
        _ => {
            let mut next = 0;
            let offsets = from_fn(|| {
                let offset = next + find(&haystack[next..], needle, Side::Left)?;
                next = offset + needle.len();
                Some(offset)
            });
            offsets.take(limit).for_each(visit);
        }
    }
}

/// The number of occurrences that do not overlap.
pub fn count<A: Alphabet>(haystack: &[u8], needle: &[u8]) -> usize {
    if let [byte] = *needle {
        return memchr::memchr_iter(byte, haystack).count();
    }
    let mut count = 0;
    occurrences::<A>(haystack, needle, usize::MAX, |_| count += 1);
    count
}

/// An upper bound on the length of what [`replace`] gives. It is exact where it is large.
pub fn replace_len<A: Alphabet>(haystack: &[u8], old: &[u8], new: &[u8], limit: usize) -> usize {
    let grown = |count: usize| {
        count.min(limit).saturating_mul(new.len().saturating_sub(old.len())).saturating_add(haystack.len())
    };
    match grown(haystack.len() + 1) {
        bound if bound <= haystack.len().max(1 << 15) => bound,
        _ => grown(count::<A>(haystack, old)),
    }
}

/// The haystack with at most `limit` occurrences replaced.
pub fn replace<A: Alphabet>(haystack: &[u8], old: &[u8], new: &[u8], limit: usize) -> Vec<u8> {
    if let (&[old], &[new], true) = (old, new, limit >= haystack.len()) {
        return haystack.iter().map(|&byte| if byte == old { new } else { byte }).collect();
    }
    let (mut out, mut copied) = (Vec::with_capacity(haystack.len() + new.len()), 0);
    occurrences::<A>(haystack, old, limit, |offset| {
        out.extend_from_slice(&haystack[copied..offset]);
        out.extend_from_slice(new);
        copied = offset + old.len();
    });
    out.extend_from_slice(&haystack[copied..]);
    out
}

/// What lies before, at and after the separator that is nearest to one side.
pub fn partition<'a>(bytes: &'a [u8], separator: &[u8], side: Side) -> [&'a [u8]; 3] {
    match (find(bytes, separator, side), side) {
        (Some(at), _) => [&bytes[..at], &bytes[at..at + separator.len()], &bytes[at + separator.len()..]],
        (None, Side::Left) => [bytes, &[], &[]],
        (None, Side::Right) => [&[], &[], bytes],
    }
}

/// The pieces between at most `limit` separators, starting at one side. The separator is not empty.
#[inline]
pub fn split<'a>(bytes: &'a [u8], separator: &[u8], mut limit: usize, side: Side) -> impl Iterator<Item = &'a [u8]> {
    let mut rest = Some(bytes);
    from_fn(move || {
        let whole = rest.take()?;
        let Some(at) = (limit > 0).then(|| find(whole, separator, side)).flatten() else { return Some(whole) };
        let (before, after) = (&whole[..at], &whole[at + separator.len()..]);
        let (piece, remainder) = if side == Side::Left { (before, after) } else { (after, before) };
        (rest, limit) = (Some(remainder), limit - 1);
        Some(piece)
    })
}

/// The runs between at most `limit` stretches of white space, starting at one side.
#[inline]
pub fn split_words<A: Alphabet>(mut rest: &[u8], mut limit: usize, side: Side) -> impl Iterator<Item = &[u8]> {
    from_fn(move || {
        let whole = strip_space::<A>(rest, side);
        let mut spaces = (0..whole.len()).map(|at| (at, A::space_size(&whole[at..]))).filter(|&(_, size)| size > 0);
        let word;
        (word, rest) = match side {
            Side::Left
                if limit > 0
                    && let Some((at, _)) = spaces.next() =>
            {
                whole.split_at(at)
            }
            Side::Right
                if limit > 0
                    && let Some((at, size)) = spaces.next_back() =>
            {
                (&whole[at + size..], &whole[..at])
            }
            _ => (whole, &[][..]),
        };
        limit = limit.saturating_sub(1);
        (!word.is_empty()).then_some(word)
    })
}

/// The lines, with or without their breaks.
pub fn split_lines<A: Alphabet>(mut rest: &[u8], keep_ends: bool) -> impl Iterator<Item = &[u8]> {
    from_fn(move || {
        rest.first()?;
        let mut breaks = (0..rest.len()).map(|at| (at, A::line_break_size(&rest[at..])));
        let (end, size) = breaks.find(|&(_, size)| size > 0).unwrap_or((rest.len(), 0));
        let line = &rest[..if keep_ends { end + size } else { end }];
        rest = &rest[end + size..];
        Some(line)
    })
}

/// The bytes without the characters at one side that pass a test.
#[inline]
pub fn strip<A: Alphabet>(mut bytes: &[u8], side: Side, unwanted: impl Fn(&[u8]) -> bool) -> &[u8] {
    while let [_, tail @ ..] = bytes {
        let starts = |&byte: &u8| A::starts_character(byte);
        let (character, rest) = match side {
            Side::Left => bytes.split_at(1 + tail.iter().position(starts).unwrap_or(tail.len())),
            Side::Right => {
                let (rest, character) = bytes.split_at(bytes.iter().rposition(starts).unwrap_or(0));
                (character, rest)
            }
        };
        if !unwanted(character) {
            break;
        }
        bytes = rest;
    }
    bytes
}

/// The bytes without the white space at one side.
#[inline]
pub fn strip_space<A: Alphabet>(bytes: &[u8], side: Side) -> &[u8] {
    strip::<A>(bytes, side, |character| A::space_size(character) > 0)
}

/// Where `ljust`, `rjust` and `center` put their text.
#[derive(Clone, Copy)]
pub enum Justify {
    Left,
    Right,
    Center,
}

/// Text of `count` characters, filled out to `width` with copies of one more.
pub fn pad(bytes: &[u8], count: usize, width: usize, fill: &[u8], justify: Justify) -> Vec<u8> {
    let margin = width.saturating_sub(count);
    let before = match justify {
        Justify::Left => 0,
        Justify::Right => margin,
        Justify::Center => margin / 2 + (margin & width & 1),
    };
    let mut out = Vec::with_capacity(bytes.len() + margin * fill.len());
    push_repeated(&mut out, fill, before);
    out.extend_from_slice(bytes);
    push_repeated(&mut out, fill, margin - before);
    out
}

/// Appends copies of one character.
#[inline]
pub fn push_repeated(out: &mut Vec<u8>, character: &[u8], count: usize) {
    match *character {
        [byte] => out.resize(out.len() + count, byte),
        _ => repeat_n(character, count).for_each(|character| out.extend_from_slice(character)),
    }
}

/// Text of `count` characters, filled out to `width` with zeros that follow any sign.
pub fn zero_fill(bytes: &[u8], count: usize, width: usize) -> Vec<u8> {
    let mut out = pad(bytes, count, width, b"0", Justify::Right);
    if let [b'+' | b'-', ..] = bytes {
        out.swap(0, width.saturating_sub(count));
    }
    out
}

/// Each byte with the number of times that it is written: a tab becomes spaces up to the next stop.
fn tab_runs<A: Alphabet>(bytes: &[u8], tab_size: usize) -> impl Iterator<Item = (u8, usize)> {
    let mut column = 0_usize;
    bytes.iter().map(move |&byte| {
        if byte == b'\t' {
            let spaces = std::mem::take(&mut column).checked_rem(tab_size).map_or(0, |past| tab_size - past);
            return (b' ', spaces);
        }
        column = if matches!(byte, b'\n' | b'\r') { 0 } else { column + usize::from(A::starts_character(byte)) };
        (byte, 1)
    })
}

/// The length of what [`expand_tabs`] gives.
pub fn expand_tabs_len<A: Alphabet>(bytes: &[u8], tab_size: usize) -> usize {
    tab_runs::<A>(bytes, tab_size).fold(0, |len, (_, count)| len.saturating_add(count))
}

/// The bytes with spaces in place of tabs.
pub fn expand_tabs<A: Alphabet>(bytes: &[u8], tab_size: usize) -> Vec<u8> {
    tab_runs::<A>(bytes, tab_size).flat_map(|(byte, count)| repeat_n(byte, count)).collect()
}
