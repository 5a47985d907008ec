//! The engine on its own. The dialect's results are compared with CPython's in `tests/python`.

use std::sync::Arc;

use super::parse::{Error, MAX_NESTING, Source, Unicode, parse};
use super::*;

static UNICODE: Unicode = Unicode {
    is_digit: |point| char::from_u32(point).is_some_and(char::is_numeric),
    is_space: |point| char::from_u32(point).is_some_and(char::is_whitespace),
    is_word: |point| char::from_u32(point).is_some_and(char::is_alphanumeric),
    is_identifier: |_| true,
    named: |_| None,
};

fn matcher(pattern: &str) -> Result<Matcher, Error> {
    let source = Source { bytes: pattern.as_bytes(), encoding: Encoding::Text, unicode: &UNICODE };
    let parsed = parse(source, 0, &mut |_| Ok(()))?;
    Ok(Matcher::new(Arc::new(Regex::new(&parsed.tree, &mut |_| Ok(()))?)))
}

fn find(pattern: &str, subject: &str, poll: Poll) -> Result<Option<std::ops::Range<usize>>, Stopped> {
    let mut matcher = matcher(pattern).unwrap();
    let (subject, anchoring) = (subject.as_bytes(), Anchoring::Free);
    let is_found = matcher.find(&Search { subject, is_ascii: false, from: 0, anchoring, must_advance: false }, poll)?;
    Ok(matcher.span(0).filter(|_| is_found))
}

/// A poll that stops the work after this many calls.
fn patience(mut polls: usize) -> impl FnMut(usize) -> Result<(), Stopped> {
    move |_| polls.checked_sub(1).map(|left| polls = left).ok_or(Stopped)
}

#[test]
fn spans_are_byte_offsets_between_characters() {
    assert_eq!(find(r"\w+(?=.$)", "— día", &mut patience(0)), Ok(Some(4..7)));
}

#[test]
fn a_poll_stops_exponential_backtracking() {
    assert_eq!(find(r"(x+x+)+\1y", &"x".repeat(64), &mut patience(10)), Err(Stopped));
}

#[test]
fn a_leading_run_is_scanned_once() {
    assert_eq!(find(r"(.*)ab", &"a".repeat(10 * POLL_PERIOD), &mut patience(100)), Ok(None));
}

#[test]
fn the_stack_grows_only_with_leave() {
    let mut frugal = |bytes| if bytes > 4 << 20 { Err(Stopped) } else { Ok(()) };
    assert_eq!(find("(a|ab)*", &"a".repeat(1000), &mut frugal), Ok(Some(0..1000)));
    assert_eq!(find("(a|ab)*", &"a".repeat(1 << 20), &mut frugal), Err(Stopped));
}

#[test]
fn nesting_is_bounded() {
    let nested = |depth| matcher(&format!("{}a{}", "(b|c".repeat(depth), ")*".repeat(depth))).err();
    assert_eq!(nested(MAX_NESTING), None);
    assert_eq!(nested(100_000), Some(Error::TooDeep));
}
