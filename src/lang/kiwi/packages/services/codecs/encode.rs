//! Base64, hexadecimal and the encoding of URLs.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::*;

fn hex_digits(byte: u8) -> [char; 2] {
    [byte >> 4, byte & 15].map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)]))
}

pub(super) fn hex(bytes: &[u8]) -> String {
    bytes.iter().copied().flat_map(hex_digits).collect()
}

fn hex_byte(digits: &[u8]) -> Option<u8> {
    let digit = |index: usize| char::from(*digits.get(index)?).to_digit(16);
    Some((digit(0)? << 4 | digit(1)?) as u8)
}

/// Decodes each `%XX`. Any other `%` stands for itself.
pub(crate) fn percent_decode(text: &str, plus_is_space: bool) -> String {
    let (mut rest, mut decoded) = (text.as_bytes(), Vec::with_capacity(text.len()));
    while let Some((&byte, after)) = rest.split_first() {
        let (byte, after) = match byte {
            b'%' if let Some(escaped) = hex_byte(after) => (escaped, &after[2..]),
            b'+' if plus_is_space => (b' ', after),
            _ => (byte, after),
        };
        decoded.push(byte);
        rest = after;
    }
    String::from_utf8_lossy(&decoded).into_owned()
}

#[natives]
impl Encode {
    fn base64_encode(cx: &mut Context, data: Binary) -> Result<String> {
        cx.reserve(data.len().div_ceil(3), 4)?;
        Ok(STANDARD.encode(&*data))
    }

    fn base64_decode(cx: &mut Context, data: Utf8) -> Result<Binary<'static>> {
        cx.reserve(data.len(), 2)?;
        let digits: Vec<u8> = data.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
        STANDARD.decode(digits).map(Binary::from).map_err(|_| invalid_operation(cx, "Invalid base64 string."))
    }

    fn hex_encode(cx: &mut Context, data: Binary) -> Result<String> {
        cx.reserve(data.len(), 2)?;
        Ok(hex(&data))
    }

    fn hex_decode(cx: &mut Context, hex_str: Utf8) -> Result<Binary<'static>> {
        cx.reserve(hex_str.len(), 2)?;
        let digits: Vec<u8> = hex_str.bytes().filter(|byte| !matches!(byte, b' ' | b'-')).collect();
        if !digits.len().is_multiple_of(2) {
            return Err(invalid_operation(cx, "Hex string must have even length."));
        }
        let bytes: Option<Vec<u8>> = digits.chunks(2).map(hex_byte).collect();
        bytes.map(Binary::from).ok_or_else(|| invalid_operation(cx, "Invalid hex string."))
    }

    fn url_encode(cx: &mut Context, str: Utf8) -> Result<String> {
        cx.reserve(str.len(), 3)?;
        let mut encoded = String::with_capacity(str.len());
        for byte in str.bytes() {
            match byte {
                b' ' => encoded.push('+'),
                _ if byte.is_ascii_alphanumeric() || b"-_.!*()".contains(&byte) => encoded.push(byte.into()),
                _ => encoded.extend(['%'].into_iter().chain(hex_digits(byte))),
            }
        }
        Ok(encoded)
    }

    fn url_decode(cx: &mut Context, str: Utf8) -> Result<String> {
        cx.reserve(str.len(), 2)?;
        Ok(percent_decode(&str, true))
    }
}
