//! Finding where characters and lines end in encoded text.
//!
//! A text stream decodes only what it hands out. So the bytes that it holds give its position, and
//! no decoder has state to save.

use super::newline::Newline;

/// How an encoding lays out its characters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Encoding {
    /// The bytes in a code unit.
    pub width: usize,
    pub is_big_endian: bool,
    pub is_utf8: bool,
    /// Whether a stream starts with a byte order mark.
    pub is_marked: bool,
}

impl Encoding {
    pub const UTF_8: Self = Self { width: 1, is_big_endian: false, is_utf8: true, is_marked: false };

    /// The layout of a known encoding. Any but the Unicode ones has a byte to a character.
    pub fn named(name: &str) -> Self {
        let name = name.to_ascii_lowercase().replace(['-', '_', ' '], "");
        let wide = |width, order: &str| Self {
            width,
            is_big_endian: order == "be",
            is_utf8: false,
            is_marked: order.is_empty(),
        };
        match name.strip_prefix("utf").or(name.strip_prefix('u')) {
            Some("" | "8") => Self::UTF_8,
            Some("8sig") => Self { is_marked: true, ..Self::UTF_8 },
            Some(rest) if let Some(order) = rest.strip_prefix("16") => wide(2, order),
            Some(rest) if let Some(order) = rest.strip_prefix("32") => wide(4, order),
            _ => Self { is_utf8: name == "cp65001", ..Self::UTF_8 },
        }
    }

    /// The codec for the text that follows any mark, if it is a Unicode one.
    pub fn codec(self) -> Option<&'static str> {
        match (self.width, self.is_big_endian) {
            (1, _) => self.is_utf8.then_some("utf-8"),
            (2, false) => Some("utf-16-le"),
            (2, true) => Some("utf-16-be"),
            (_, false) => Some("utf-32-le"),
            (_, true) => Some("utf-32-be"),
        }
    }

    pub fn mark(self) -> &'static [u8] {
        match (self.width, self.is_big_endian) {
            (1, _) => b"\xef\xbb\xbf",
            (width, false) => &b"\xff\xfe\0\0"[..width],
            (width, true) => &b"\0\0\xfe\xff"[4 - width..],
        }
    }

    #[inline]
    fn first_unit(self, bytes: &[u8]) -> Option<u32> {
        let (unit, push) = (bytes.get(..self.width)?.iter(), |unit, &byte| unit << 8 | u32::from(byte));
        Some(if self.is_big_endian { unit.fold(0, push) } else { unit.rfold(0, push) })
    }

    /// The size of the first character, unless more bytes are needed to tell. A malformed one ends where it goes wrong.
    #[inline]
    fn character_size(self, bytes: &[u8]) -> Option<usize> {
        match self.first_unit(bytes)? {
            0xc2..=0xf4 if self.is_utf8 => {
                let expected = bytes[0].leading_ones() as usize;
                let size = 1 + bytes[1..].iter().take(expected - 1).take_while(|&&byte| byte & 0xc0 == 0x80).count();
                (size == expected || size < bytes.len()).then_some(size)
            }
            0xd800..0xdc00 if self.width == 2 => {
                Some(if (0xdc00..0xe000).contains(&self.first_unit(&bytes[2..])?) { 4 } else { 2 })
            }
            _ => Some(self.width),
        }
    }
}

/// A search for the end of a line or of so many characters. It resumes when more bytes have come.
pub(crate) struct Scan {
    encoding: Encoding,
    newline: Newline,
    wanted: usize,
    stops_at_newline: bool,
    /// How many bytes it has passed.
    pub offset: usize,
}

impl Scan {
    /// `wanted` is `usize::MAX` for any number of characters.
    pub fn new(encoding: Encoding, newline: Newline, wanted: usize, stops_at_newline: bool) -> Self {
        Self { encoding, newline, wanted, stops_at_newline, offset: 0 }
    }

    /// Goes on, and says whether it has found the end. It always does if no more bytes will come.
    #[inline]
    pub fn advance(&mut self, bytes: &[u8], is_final: bool) -> bool {
        const CR: u32 = b'\r' as u32;
        const LF: u32 = b'\n' as u32;
        let (is_bounded, width) = (self.wanted != usize::MAX, self.encoding.width);
        self.offset = self.offset.min(bytes.len());
        while self.wanted > 0 {
            if !is_bounded && width == 1 {
                let rest = &bytes[self.offset..];
                let newline = self.stops_at_newline.then(|| memchr::memchr2(b'\r', b'\n', rest)).flatten();
                self.offset += newline.unwrap_or(rest.len());
            }
            let rest = &bytes[self.offset..];
            let Some(size) = self.encoding.character_size(rest) else {
                self.offset = if is_final { bytes.len() } else { self.offset };
                return is_final;
            };
            let (size, count, ends_line) = match (self.encoding.first_unit(rest), self.newline) {
                (Some(LF), Newline::Translated | Newline::Kept | Newline::Lf) | (Some(CR), Newline::Cr) => {
                    (size, 1, true)
                }
                (Some(CR), Newline::Translated | Newline::Kept | Newline::CrLf) => {
                    match self.encoding.first_unit(&rest[width..]) {
                        None if !is_final => return false,
                        Some(LF) if self.newline == Newline::Translated => (2 * width, 1, true),
                        Some(LF) if self.wanted > 1 => (2 * width, 2, true),
                        _ => (size, 1, self.newline != Newline::CrLf),
                    }
                }
                _ => (size, 1, false),
            };
            self.offset += size;
            self.wanted -= if is_bounded { count } else { 0 };
            if ends_line && self.stops_at_newline {
                break;
            }
        }
        true
    }
}
