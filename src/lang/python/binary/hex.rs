//! Hexadecimal digits.

use heddle::*;

use super::Buffer;

/// The two digits of a byte, in lower case.
pub(super) fn digits(byte: u8) -> [u8; 2] {
    [byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)])
}

pub(super) fn digit_value(digit: u8) -> Option<u8> {
    char::from(digit).to_digit(16).map(|value| value as u8)
}

/// The byte that the bytes start by spelling.
pub(super) fn pair_value(digits: &[u8]) -> Option<u8> {
    Some(digit_value(*digits.first()?)? << 4 | digit_value(*digits.get(1)?)?)
}

fn separator_byte(cx: &mut Context, separator: Value) -> Result<u8> {
    if cx.len(separator)? != 1 {
        return Err(cx.value_error("sep must be length 1."));
    }
    let bytes = Str::of(separator).map(|string| string.text().as_bytes()).or(Bytes::of(separator).map(Bytes::bytes));
    match bytes.ok_or_else(|| cx.type_error("sep must be str or bytes."))? {
        &[byte] if byte.is_ascii() => Ok(byte),
        _ => Err(cx.value_error("sep must be ASCII.")),
    }
}

/// The digits of a buffer. A separator comes every `group` bytes, counted from the right unless that is negative.
pub(super) fn spell(cx: &mut Context, data: Buffer, separator: Option<Value>, group: Option<i64>) -> Result<String> {
    let separator = separator.map(|separator| separator_byte(cx, separator)).transpose()?;
    cx.reserve(data.bytes(cx).len(), 3)?;
    let (bytes, group) = (data.bytes(cx), group.unwrap_or(1));
    cx.spend(bytes.len());
    let mut out = String::with_capacity(bytes.len() * 2);
    for (index, &byte) in bytes.iter().enumerate() {
        let counted = if group < 0 { index } else { bytes.len() - index } as u64;
        out.extend(separator.filter(|_| index > 0 && counted.is_multiple_of(group.unsigned_abs())).map(char::from));
        out.extend(digits(byte).map(char::from));
    }
    Ok(out)
}

/// `bytes.fromhex(source)`.
pub(super) fn parse<'v>(cx: &mut Context<'v>, source: Value<'v>) -> Result<Vec<u8>> {
    let digits = match Str::of(source) {
        Some(string) => string.text().as_bytes().into(),
        None => Buffer::of(cx, source)?.map(|buffer| buffer.detached(cx)).ok_or_else(|| {
            cx.type_error(format!("fromhex() argument must be str or bytes-like, not {}", cx.type_name(source)))
        })?,
    };
    cx.spend(digits.len());
    let misplaced = |at| cx.value_error(format!("non-hexadecimal number found in fromhex() arg at position {at}"));
    if let Some(at) = digits.iter().position(|byte| !byte.is_ascii()).filter(|_| Str::of(source).is_some()) {
        return Err(misplaced(at));
    }
    let (mut bytes, mut at) = (Vec::with_capacity(digits.len() / 2), 0);
    while let Some(&first) = digits.get(at) {
        match pair_value(&digits[at..]) {
            Some(byte) => {
                bytes.push(byte);
                at += 2;
            }
            None if matches!(first, b'\t'..=b'\r' | b' ') => at += 1,
            None if digit_value(first).is_none() => return Err(misplaced(at)),
            None if at + 1 < digits.len() => return Err(misplaced(at + 1)),
            None => return Err(cx.value_error("fromhex() arg must contain an even number of hexadecimal digits")),
        }
    }
    Ok(bytes)
}
