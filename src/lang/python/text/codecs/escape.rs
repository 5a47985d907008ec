//! `unicode_escape` and `raw_unicode_escape`: Latin-1 with the escapes of a string literal.

use heddle::text::{MAX_CODE_POINT, Text, TextBuf};

use super::{Fault, Run};
use crate::lang::python::text::quote::{push_escaped, push_hex_escape};
use crate::lang::python::text::unicode;

/// The code point that an escape stands for, if any, or else the reason that it is wrong.
type Meaning = Result<Option<u32>, &'static str>;

pub(super) fn encode(text: &Text, out: &mut Vec<u8>, is_raw: bool) {
    text.code_points().for_each(|point| match u8::try_from(point) {
        Ok(byte) if is_raw => out.push(byte),
        Ok(_) => push_escaped(out, point),
        Err(_) => push_hex_escape(out, point),
    });
}

pub(super) fn decode(bytes: &[u8], out: &mut TextBuf, is_raw: bool) -> Run {
    let mut rest = bytes;
    while let (start, Some(&byte)) = (bytes.len() - rest.len(), rest.split_off_first()) {
        let meaning = match rest {
            _ if byte != b'\\' => Ok(Some(byte.into())),
            [b'u' | b'U', ..] => read_hexadecimal(&mut rest, is_raw),
            _ if is_raw => {
                out.push("\\");
                Ok(rest.split_off_first().map(|&next| next.into()))
            }
            _ => read_escape(&mut rest),
        };
        let point = meaning.map_err(|reason| Fault { span: start..bytes.len() - rest.len(), reason })?;
        point.into_iter().for_each(|point| out.push_code_point(point));
    }
    Ok(())
}

/// Reads what follows a backslash. One that starts no escape stands for itself.
fn read_escape(rest: &mut &[u8]) -> Meaning {
    let point = match *rest.first().ok_or("\\ at end of string")? {
        b'x' => return read_hexadecimal(rest, false),
        b'N' => return read_named(rest),
        b'0'..=b'7' => return Ok(Some(read_digits(rest, 8, 3).0)),
        b'\n' => None,
        quoted @ (b'\\' | b'\'' | b'"') => Some(quoted.into()),
        letter => match b"abtnvfr".iter().position(|&known| known == letter) {
            Some(index) => Some(7 + index as u32),
            None => return Ok(Some(b'\\'.into())),
        },
    };
    *rest = &rest[1..];
    Ok(point)
}

/// Reads up to `most` digits. Returns their value, and how many there were.
fn read_digits(rest: &mut &[u8], radix: u32, most: usize) -> (u32, usize) {
    let digits = rest.iter().take(most).map_while(|&byte| char::from(byte).to_digit(radix));
    let (value, count) = digits.fold((0, 0), |(value, count), digit| (value * radix + digit, count + 1));
    *rest = &rest[count..];
    (value, count)
}

fn read_hexadecimal(rest: &mut &[u8], is_raw: bool) -> Meaning {
    let (wanted, truncated) = match rest.split_off_first() {
        Some(b'x') => (2, "truncated \\xXX escape"),
        Some(b'u') => (4, "truncated \\uXXXX escape"),
        _ => (8, "truncated \\UXXXXXXXX escape"),
    };
    match read_digits(rest, 16, wanted) {
        (_, count) if count < wanted => Err(truncated),
        (point @ ..=MAX_CODE_POINT, _) => Ok(Some(point)),
        _ if is_raw => Err("\\Uxxxxxxxx out of range"),
        _ => Err("illegal Unicode character"),
    }
}

fn read_named(rest: &mut &[u8]) -> Meaning {
    const MALFORMED: &str = "malformed \\N character escape";
    *rest = &rest[1..];
    let inside = rest.strip_prefix(b"{").ok_or(MALFORMED)?;
    let name;
    (name, *rest) = inside.split_at(memchr::memchr(b'}', inside).unwrap_or(inside.len()));
    if name.is_empty() || rest.split_off_first().is_none() {
        return Err(MALFORMED);
    }
    unicode::named(name).map(|character| Some(character.into())).ok_or("unknown Unicode character name")
}
