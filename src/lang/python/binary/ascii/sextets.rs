//! Base 64 and uuencoding, which spell three bytes as four digits of six bits.

use super::Decoded;

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The value of each byte as a digit of base 64.
const BASE64_VALUES: [Option<u8>; 256] = {
    let (mut values, mut value) = ([None; 256], 0);
    while value < BASE64.len() {
        values[BASE64[value] as usize] = Some(value as u8);
        value += 1;
    }
    values
};

/// Appends the digits of the bytes, as if zeros filled out their last three.
fn spell(out: &mut Vec<u8>, bytes: &[u8], digit: impl Fn(u8) -> u8) {
    out.reserve(bytes.len().div_ceil(3) * 4 + 1);
    for group in bytes.chunks(3) {
        let bits = group.iter().fold(0, |bits, &byte| bits << 8 | u32::from(byte)) << (8 * (3 - group.len()));
        out.extend([18, 12, 6, 0].map(|shift| digit((bits >> shift & 63) as u8)));
    }
}

/// Gathers digits into bytes.
#[derive(Default)]
struct Gatherer {
    bytes: Vec<u8>,
    bits: u32,
    digits: usize,
}

impl Gatherer {
    #[inline]
    fn push(&mut self, value: u8) {
        self.bits = self.bits << 6 | u32::from(value);
        if let place @ 1.. = self.digits % 4 {
            self.bytes.push((self.bits >> (6 - 2 * place)) as u8);
        }
        self.digits += 1;
    }
}

pub(super) fn encode_base64(bytes: &[u8], ends_line: bool) -> Vec<u8> {
    let mut out = Vec::new();
    spell(&mut out, bytes, |value| BASE64[usize::from(value)]);
    out[(bytes.len() * 4).div_ceil(3)..].fill(b'=');
    out.extend(ends_line.then_some(b'\n'));
    out
}

pub(super) fn decode_base64(text: &[u8], is_strict: bool) -> Decoded {
    let (mut gathered, mut padding) = (Gatherer::default(), 0);
    gathered.bytes.reserve(text.len() / 4 * 3);
    for &character in text {
        let place = gathered.digits % 4;
        let complaint = match BASE64_VALUES[usize::from(character)] {
            Some(value) if padding == 0 || !is_strict => {
                gathered.push(value);
                padding = 0;
                continue;
            }
            Some(_) if place + padding == 4 => "Excess data after padding",
            Some(_) => "Discontinuous padding not allowed",
            None if character != b'=' => "Only base64 data is allowed",
            None if place >= 2 && place + padding < 4 => {
                padding += 1;
                continue;
            }
            None if place == 1 && is_strict => break,
            None if gathered.digits == 0 => "Leading padding not allowed",
            None => "Excess padding not allowed",
        };
        if is_strict {
            return Err(complaint.into());
        }
    }
    match gathered.digits % 4 {
        1 => Err(format!(
            "Invalid base64-encoded string: number of data characters ({}) cannot be 1 more than a multiple of 4",
            gathered.digits
        )
        .into()),
        place @ 2.. if place + padding < 4 => Err("Incorrect padding".into()),
        _ => Ok(gathered.bytes),
    }
}

/// There are at most 45 bytes.
pub(super) fn encode_uu(bytes: &[u8], zero_is_backtick: bool) -> Vec<u8> {
    let digit = |value| if value == 0 && zero_is_backtick { b'`' } else { b' ' + value };
    let mut out = vec![digit(bytes.len() as u8)];
    spell(&mut out, bytes, digit);
    out.push(b'\n');
    out
}

pub(super) fn decode_uu(line: &[u8]) -> Decoded {
    let (len, digits) = line.split_first().ok_or("Missing length byte")?;
    let (len, mut digits, mut gathered) =
        (usize::from(len.wrapping_sub(b' ') & 63), digits.iter(), Gatherer::default());
    while gathered.bytes.len() < len {
        // Mailers strip the spaces at the end of a line.
        gathered.push(match digits.next() {
            None | Some(b'\n' | b'\r') => 0,
            Some(digit @ b' '..=b'`') => (digit - b' ') & 63,
            Some(_) => return Err("Illegal char".into()),
        });
    }
    if digits.all(|digit| b" `\r\n".contains(digit)) { Ok(gathered.bytes) } else { Err("Trailing garbage".into()) }
}
