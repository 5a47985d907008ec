//! Strings as literals.

use heddle::text::{Text, TextBuf};
use heddle::*;

use super::output::{make_room, map_code_points};
use super::unicode;

/// Appends the shortest of `\x…`, `\u…` and `\U…` that holds a code point.
pub(super) fn push_hex_escape(out: &mut Vec<u8>, point: u32) {
    let (letter, digits) = match point {
        0..0x100 => (b'x', 2),
        0x100..0x1_0000 => (b'u', 4),
        _ => (b'U', 8),
    };
    out.extend([b'\\', letter]);
    out.extend((0..digits).rev().map(|place| b"0123456789abcdef"[(point >> (4 * place)) as usize & 0xf]));
}

/// Appends a code point as a literal spells it in printable ASCII. Quotes are left to the caller.
pub(super) fn push_escaped(out: &mut Vec<u8>, point: u32) {
    match u8::try_from(point) {
        Ok(b'\\') => out.extend(br"\\"),
        Ok(b'\n') => out.extend(br"\n"),
        Ok(b'\r') => out.extend(br"\r"),
        Ok(b'\t') => out.extend(br"\t"),
        Ok(byte @ b' '..=b'~') => out.push(byte),
        _ => push_hex_escape(out, point),
    }
}

/// Appends the `repr` of a string.
pub(super) fn write_quoted(cx: &mut Context, out: &mut TextBuf, text: &Text) -> Result<()> {
    let bytes = text.as_bytes();
    make_room(cx, out.encoded_mut(), bytes.len())?;
    if bytes.iter().all(|&byte| matches!(byte, b' '..=b'~') && byte != b'\'' && byte != b'\\') {
        [Text::new("'"), text, Text::new("'")].into_iter().for_each(|part| out.push(part));
        return Ok(());
    }
    let quote = if bytes.contains(&b'\'') && !bytes.contains(&b'"') { b'"' } else { b'\'' };
    out.push_code_point(quote.into());
    map_code_points(cx, text, out, |out, point, _| match point {
        _ if point == quote.into() => out.encoded_mut().extend([b'\\', quote]),
        0x80.. if unicode::is_printable(point) => out.push_code_point(point),
        _ => push_escaped(out.encoded_mut(), point),
    })?;
    out.push_code_point(quote.into());
    Ok(())
}

/// A string with an escape for each code point beyond ASCII.
pub(super) fn escape_non_ascii<'v>(cx: &mut Context<'v>, string: Str<'v>) -> Result<Str<'v>> {
    if string.is_ascii() {
        return Ok(string);
    }
    let mut out = TextBuf::new();
    map_code_points(cx, string.text(), &mut out, |out, point, _| match point {
        0..0x80 => out.push_code_point(point),
        _ => push_hex_escape(out.encoded_mut(), point),
    })?;
    Ok(cx.string(out))
}
