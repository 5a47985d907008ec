//! The text that `int`, `float`, `complex` and `Decimal` parse.

use std::borrow::Cow;

use heddle::*;

use crate::lang::python::binary::Buffer;
use crate::lang::python::text::unicode;

/// Stands for whatever no numeral can hold.
const FOREIGN: char = '?';

fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t'..='\r')
}

/// Drops the white space at both ends.
pub(super) fn trim(numeral: &str) -> &str {
    numeral.trim_matches(is_space)
}

/// A string as ASCII: the digits and spaces of other scripts become plain ones.
pub(super) fn from_string<'v>(cx: &mut Context, string: Str<'v>) -> Result<Cow<'v, str>> {
    cx.spend(string.text().len());
    if let Some(ascii) = string.text().to_str().filter(|_| string.is_ascii()) {
        return Ok(ascii.into());
    }
    cx.reserve(string.count(), 1)?;
    let mut numeral = String::with_capacity(string.count());
    for point in string.text().code_points() {
        cx.poll()?;
        numeral.push(plain(point));
    }
    Ok(numeral.into())
}

/// The same for a string or any bytes-like object.
pub(super) fn from_value<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Cow<'v, str>>> {
    if let Some(string) = Str::of(value) {
        return from_string(cx, string).map(Some);
    }
    let Some(buffer) = Buffer::of(cx, value)? else { return Ok(None) };
    let len = buffer.bytes(cx).len();
    cx.spend(len);
    cx.reserve(len, 1)?;
    Ok(Some(buffer.bytes(cx).iter().map(|&byte| if byte.is_ascii() { byte.into() } else { FOREIGN }).collect()))
}

fn plain(point: u32) -> char {
    match char::from_u32(point) {
        Some(character) if character.is_ascii() => character,
        Some(character) if character.is_whitespace() => ' ',
        _ => unicode::decimal_value(point).map_or(FOREIGN, |digit| char::from(b'0' + digit)),
    }
}

/// Drops the underscores, if each stands between two digits of the radix.
pub(super) fn without_underscores(numeral: &str, radix: u32) -> Option<Cow<'_, str>> {
    let is_digit = |at: usize| numeral.as_bytes().get(at).is_some_and(|&byte| char::from(byte).is_digit(radix));
    if !numeral.as_bytes().contains(&b'_') {
        return Some(numeral.into());
    }
    let are_between = numeral.match_indices('_').all(|(at, _)| is_digit(at.wrapping_sub(1)) && is_digit(at + 1));
    are_between.then(|| numeral.replace('_', "").into())
}

/// Whether there is a minus sign, and what follows any sign.
pub(super) fn split_sign(numeral: &str) -> (bool, &str) {
    (numeral.starts_with('-'), numeral.strip_prefix(['+', '-']).unwrap_or(numeral))
}

/// What follows a prefix that may be in either case.
pub(super) fn strip_word<'a>(numeral: &'a str, word: &str) -> Option<&'a str> {
    numeral.split_at_checked(word.len()).filter(|(start, _)| start.eq_ignore_ascii_case(word)).map(|(_, rest)| rest)
}

/// The leading digits of the radix, and the rest.
pub(super) fn split_digits(numeral: &str, radix: u32) -> (&str, &str) {
    numeral.split_at(numeral.bytes().take_while(|&byte| char::from(byte).is_digit(radix)).count())
}

/// A number in positional notation, without its sign.
pub(super) struct Positional<'a> {
    pub whole: &'a str,
    pub fraction: &'a str,
    /// Held at the bounds of its type.
    pub exponent: i64,
    pub rest: &'a str,
}

impl<'a> Positional<'a> {
    /// Reads as much as it can. `marker` is the letter before the exponent.
    pub fn read(numeral: &'a str, radix: u32, marker: &str) -> Option<Self> {
        let (whole, rest) = split_digits(numeral, radix);
        let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), |rest| split_digits(rest, radix));
        let (exponent, rest) = strip_word(rest, marker).and_then(read_exponent).unwrap_or((0, rest));
        (whole.len() + fraction.len() > 0).then_some(Self { whole, fraction, exponent, rest })
    }
}

fn read_exponent(numeral: &str) -> Option<(i64, &str)> {
    let (is_negative, rest) = split_sign(numeral);
    let (digits, rest) = split_digits(rest, 10);
    let magnitude = digits.parse().unwrap_or(i64::MAX);
    (!digits.is_empty()).then_some((if is_negative { -magnitude } else { magnitude }, rest))
}
