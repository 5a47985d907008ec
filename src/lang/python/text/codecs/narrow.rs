//! The encodings with one byte to a character.

use heddle::text::{Text, TextBuf};

use super::{Fault, Run, encode_each};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Narrow {
    Ascii,
    Latin1,
    Windows1252,
}

/// What Windows-1252 has from 0x80 to 0x9f, where Latin-1 has control characters. Five are unused.
const WINDOWS_EXTRAS: [char; 32] = [
    '€', '\0', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\0', 'Ž', '\0', //
    '\0', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\0', 'ž', 'Ÿ',
];

impl Narrow {
    fn reason(self) -> &'static str {
        match self {
            Self::Ascii => "ordinal not in range(128)",
            Self::Latin1 => "ordinal not in range(256)",
            Self::Windows1252 => "character maps to <undefined>",
        }
    }

    #[inline]
    fn byte_for(self, point: u32) -> Option<u8> {
        match (self, point) {
            (_, ..0x80) | (Self::Latin1, ..0x100) | (Self::Windows1252, 0xa0..0x100) => Some(point as u8),
            (Self::Windows1252, _) => {
                WINDOWS_EXTRAS.iter().position(|&extra| u32::from(extra) == point).map(|index| 0x80 + index as u8)
            }
            _ => None,
        }
    }

    #[inline]
    fn character_for(self, byte: u8) -> Option<char> {
        match (self, byte) {
            (Self::Ascii, 0x80..) => None,
            (Self::Windows1252, 0x80..0xa0) => Some(WINDOWS_EXTRAS[usize::from(byte - 0x80)]).filter(|&it| it != '\0'),
            _ => Some(byte.into()),
        }
    }

    pub fn encode(self, text: &Text, out: &mut Vec<u8>) -> Run {
        let write = |point| self.byte_for(point).map(|byte| out.push(byte)).is_some();
        encode_each(text, self.reason(), |point| self.byte_for(point).is_none(), write)
    }

    pub fn decode(self, bytes: &[u8], out: &mut TextBuf) -> Run {
        let plain = bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or(bytes.len());
        out.push(Text::from_encoded(&bytes[..plain]));
        for (offset, &byte) in bytes.iter().enumerate().skip(plain) {
            let character =
                self.character_for(byte).ok_or(Fault { span: offset..offset + 1, reason: self.reason() })?;
            out.push_code_point(character.into());
        }
        Ok(())
    }
}
