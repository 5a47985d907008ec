//! Text that can hold any code point, lone surrogates too.
//!
//! Invariant: the bytes are UTF-8, except that a surrogate may appear as the three bytes that
//! UTF-8 would give it. Adjacent surrogates stay apart. So byte order is code point order, and a
//! match of one text's bytes in another's always lies on code point boundaries.

use std::borrow::{Borrow, Cow};
use std::fmt;
use std::ops::{Bound, Deref, RangeBounds};

/// The highest code point.
pub const MAX_CODE_POINT: u32 = 0x10_ffff;

/// Borrowed text: to [`TextBuf`] what `str` is to `String`. Offsets and lengths are in bytes.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Text([u8]);

fn is_continuation(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

impl Text {
    /// Views a string as text.
    #[inline]
    pub const fn new(text: &str) -> &Self {
        Self::from_encoded(text.as_bytes())
    }

    /// Views bytes that keep the module's invariant. Others give wrong text or a panic, but no unsafe
    /// code relies on it.
    #[inline]
    pub const fn from_encoded(bytes: &[u8]) -> &Self {
        // SAFETY: `Text` is a transparent wrapper of `[u8]`.
        unsafe { &*(std::ptr::from_ref(bytes) as *const Self) }
    }

    /// Whether the bytes keep the module's invariant.
    pub(crate) fn is_well_formed(&self) -> bool {
        let mut rest = &self.0;
        while let Err(error) = std::str::from_utf8(rest) {
            let [0xed, 0xa0..=0xbf, 0x80..=0xbf, after @ ..] = &rest[error.valid_up_to()..] else { return false };
            rest = after;
        }
        true
    }

    /// The encoded bytes.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// The length in bytes.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there is no text.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The text as a string, unless it holds a surrogate. Takes linear time.
    pub fn to_str(&self) -> Option<&str> {
        std::str::from_utf8(&self.0).ok()
    }

    /// The text as a string, with each surrogate written as an escape such as `\ud800`.
    pub fn to_string_lossy(&self) -> Cow<'_, str> {
        let escaped = |point| char::from_u32(point).map_or_else(|| format!("\\u{point:04x}"), String::from);
        self.to_str().map_or_else(|| self.code_points().map(escaped).collect(), Cow::Borrowed)
    }

    /// The number of code points. Takes linear time.
    pub fn count(&self) -> usize {
        self.0.iter().filter(|&&byte| !is_continuation(byte)).count()
    }

    /// The code points, in order.
    #[inline]
    pub fn code_points(&self) -> CodePoints<'_> {
        CodePoints(&self.0)
    }

    /// The byte offset of the code point with this index, or the length if there is none.
    pub fn offset_of(&self, index: usize) -> usize {
        let mut starts = self.0.iter().enumerate().filter(|&(_, &byte)| !is_continuation(byte));
        starts.nth(index).map_or(self.len(), |(offset, _)| offset)
    }

    /// A part of the text, by byte offsets.
    ///
    /// # Panics
    /// If an offset is past the end or inside a code point.
    #[inline]
    pub fn slice(&self, range: impl RangeBounds<usize>) -> &Self {
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&before) => before + 1,
            Bound::Unbounded => 0,
        };
        let part = &self.0[(Bound::Included(start), range.end_bound().cloned())];
        let splits = |offset: usize| self.0.get(offset).is_some_and(|&byte| is_continuation(byte));
        assert!(!splits(start) && !splits(start + part.len()), "the offset is inside a code point");
        Self::from_encoded(part)
    }

    /// The byte offset of the first occurrence of `needle`.
    pub fn find(&self, needle: &Self) -> Option<usize> {
        match needle.0 {
            [byte] => memchr::memchr(byte, &self.0),
            _ => memchr::memmem::find(&self.0, &needle.0),
        }
    }
}

/// The code points of a [`Text`].
#[derive(Clone, Debug)]
pub struct CodePoints<'a>(&'a [u8]);

impl<'a> CodePoints<'a> {
    /// The text that has not been visited yet.
    #[inline]
    pub fn rest(&self) -> &'a Text {
        Text::from_encoded(self.0)
    }
}

#[inline]
fn decode(bytes: &[u8]) -> u32 {
    let lead = if bytes.len() == 1 { bytes[0] } else { bytes[0] & (0x7f >> bytes.len()) };
    bytes[1..].iter().fold(lead.into(), |point, &byte| point << 6 | u32::from(byte & 0x3f))
}

impl Iterator for CodePoints<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        let (encoded, rest) = self.0.split_at(self.0.first()?.leading_ones().max(1) as usize);
        self.0 = rest;
        Some(decode(encoded))
    }
}

impl DoubleEndedIterator for CodePoints<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<u32> {
        let (rest, encoded) = self.0.split_at(self.0.iter().rposition(|&byte| !is_continuation(byte))?);
        self.0 = rest;
        Some(decode(encoded))
    }
}

/// Owned, growable text.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextBuf(Vec<u8>);

impl TextBuf {
    /// Empty text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Empty text with room for this many bytes.
    pub fn with_capacity(bytes: usize) -> Self {
        Self(Vec::with_capacity(bytes))
    }

    /// Takes over bytes, on the terms of [`Text::from_encoded`].
    #[inline]
    pub fn from_encoded(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }

    /// The encoded bytes, to change on the terms of [`Text::from_encoded`].
    #[inline]
    pub fn encoded_mut(&mut self) -> &mut Vec<u8> {
        &mut self.0
    }

    /// Appends text.
    #[inline]
    pub fn push(&mut self, text: impl AsRef<Text>) {
        self.0.extend_from_slice(&text.as_ref().0);
    }

    /// Appends a code point.
    ///
    /// # Panics
    /// If it is above [`MAX_CODE_POINT`].
    #[inline]
    pub fn push_code_point(&mut self, point: u32) {
        match char::from_u32(point) {
            Some(scalar) if scalar.is_ascii() => self.0.push(point as u8),
            Some(scalar) => self.push(&*scalar.encode_utf8(&mut [0; 4])),
            None => {
                assert!(point <= MAX_CODE_POINT, "not a code point");
                self.0.extend([0xed, 0x80 | (point >> 6 & 0x3f) as u8, 0x80 | (point & 0x3f) as u8]);
            }
        }
    }

    /// Removes all the text, and keeps the room.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The encoded bytes.
    pub fn into_bytes(self) -> Vec<u8> {
        self.0
    }
}

impl Text {
    /// The text, `count` times over.
    pub fn repeat(&self, count: usize) -> TextBuf {
        TextBuf(self.0.repeat(count))
    }
}

impl Deref for TextBuf {
    type Target = Text;

    #[inline]
    fn deref(&self) -> &Text {
        Text::from_encoded(&self.0)
    }
}

impl Borrow<Text> for TextBuf {
    fn borrow(&self) -> &Text {
        self
    }
}

impl ToOwned for Text {
    type Owned = TextBuf;

    fn to_owned(&self) -> TextBuf {
        TextBuf(self.0.to_vec())
    }
}

impl AsRef<Text> for Text {
    fn as_ref(&self) -> &Text {
        self
    }
}

impl AsRef<Text> for TextBuf {
    fn as_ref(&self) -> &Text {
        self
    }
}

impl AsRef<Text> for str {
    fn as_ref(&self) -> &Text {
        Text::new(self)
    }
}

impl AsRef<Text> for String {
    fn as_ref(&self) -> &Text {
        Text::new(self)
    }
}

impl From<String> for TextBuf {
    fn from(text: String) -> Self {
        Self(text.into_bytes())
    }
}

impl FromIterator<u32> for TextBuf {
    fn from_iter<I: IntoIterator<Item = u32>>(points: I) -> Self {
        let mut text = Self::new();
        points.into_iter().for_each(|point| text.push_code_point(point));
        text
    }
}

impl PartialEq<str> for Text {
    fn eq(&self, other: &str) -> bool {
        &self.0 == other.as_bytes()
    }
}

impl fmt::Write for TextBuf {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text);
        Ok(())
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_string_lossy().fmt(f)
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.to_string_lossy())
    }
}

impl fmt::Display for TextBuf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl fmt::Debug for TextBuf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", &**self)
    }
}
