//! UTF-8, UTF-16 and UTF-32.

use heddle::text::{MAX_CODE_POINT, Text, TextBuf};

use super::{Fault, Run, encode_each};

const SURROGATE_REFUSAL: &str = "surrogates not allowed";

pub(super) fn is_surrogate(point: u32) -> bool {
    (0xd800..0xe000).contains(&point)
}

/// Text is UTF-8 already, but for its surrogates.
pub(super) fn encode_utf8(text: &Text, out: &mut Vec<u8>) -> Run {
    let bytes = text.as_bytes();
    let start = memchr::memchr_iter(0xed, bytes).find(|&lead| bytes[lead + 1] >= 0xa0).unwrap_or(bytes.len());
    out.extend_from_slice(&bytes[..start]);
    match text.slice(start..).code_points().take_while(|&point| is_surrogate(point)).count() {
        0 => Ok(()),
        count => Err(Fault { span: start..start + 3 * count, reason: SURROGATE_REFUSAL }),
    }
}

pub(super) fn decode_utf8(bytes: &[u8], out: &mut TextBuf) -> Run {
    let error = str::from_utf8(bytes).err();
    let start = error.map_or(bytes.len(), |error| error.valid_up_to());
    out.push(Text::from_encoded(&bytes[..start]));
    let (end, reason) = match error.map(|error| error.error_len()) {
        None => return Ok(()),
        Some(None) => (bytes.len(), "unexpected end of data"),
        Some(Some(len)) if matches!(bytes[start], 0xc2..=0xf4) => (start + len, "invalid continuation byte"),
        Some(Some(len)) => (start + len, "invalid start byte"),
    };
    Err(Fault { span: start..end, reason })
}

/// UTF-16 or UTF-32 in one byte order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Wide {
    /// The size of a unit, in bytes.
    pub unit: usize,
    is_big_endian: bool,
}

impl Wide {
    pub const fn little(unit: usize) -> Self {
        Self { unit, is_big_endian: false }
    }

    pub const fn big(unit: usize) -> Self {
        Self { unit, is_big_endian: true }
    }

    pub const fn native(unit: usize) -> Self {
        Self { unit, is_big_endian: cfg!(target_endian = "big") }
    }

    /// The order that the mark at the start of some bytes names.
    pub fn marked(bytes: &[u8], unit: usize) -> Option<Self> {
        [Self::little(unit), Self::big(unit)].into_iter().find(|wide| wide.read(bytes) == Some(0xfeff))
    }

    /// The unit that some bytes start with.
    #[inline]
    pub fn read(self, bytes: &[u8]) -> Option<u32> {
        let (bytes, push) = (bytes.get(..self.unit)?.iter(), |unit: u32, &byte| unit << 8 | u32::from(byte));
        Some(if self.is_big_endian { bytes.fold(0, push) } else { bytes.rfold(0, push) })
    }

    #[inline]
    pub fn write(self, out: &mut Vec<u8>, unit: u32) {
        if self.is_big_endian {
            out.extend_from_slice(&unit.to_be_bytes()[4 - self.unit..]);
        } else {
            out.extend_from_slice(&unit.to_le_bytes()[..self.unit]);
        }
    }

    pub fn encode(self, text: &Text, out: &mut Vec<u8>) -> Run {
        let write = |point| {
            match char::from_u32(point) {
                None => return false,
                Some(_) if self.unit == 4 => self.write(out, point),
                Some(scalar) => scalar.encode_utf16(&mut [0; 2]).iter().for_each(|&unit| self.write(out, unit.into())),
            }
            true
        };
        encode_each(text, SURROGATE_REFUSAL, |_| false, write)
    }

    pub fn decode(self, bytes: &[u8], out: &mut TextBuf) -> Run {
        let mut offset = 0;
        while let rest @ [_, ..] = &bytes[offset..] {
            let (point, size) =
                self.read_point(rest).map_err(|(size, reason)| Fault { span: offset..offset + size, reason })?;
            out.push_code_point(point);
            offset += size;
        }
        Ok(())
    }

    /// The code point that some bytes start with, and its size; or else the size of the fault, and its reason.
    #[inline]
    fn read_point(self, bytes: &[u8]) -> Result<(u32, usize), (usize, &'static str)> {
        match (self.read(bytes).ok_or((bytes.len(), "truncated data"))?, self.unit) {
            (point, _) if point > MAX_CODE_POINT => Err((4, "code point not in range(0x110000)")),
            (point, size) if !is_surrogate(point) => Ok((point, size)),
            (_, 4) => Err((4, "code point in surrogate code point range(0xd800, 0xe000)")),
            (0xdc00.., _) => Err((2, "illegal encoding")),
            (high, _) => match self.read(&bytes[2..]).ok_or((bytes.len(), "unexpected end of data"))? {
                low @ 0xdc00..0xe000 => Ok((0x1_0000 + ((high & 0x3ff) << 10 | low & 0x3ff), 4)),
                _ => Err((2, "illegal UTF-16 surrogate")),
            },
        }
    }
}
