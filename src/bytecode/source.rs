//! Source text, and the positions that instructions carry.

use std::fmt;
use std::sync::{Arc, OnceLock};

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The offset of the first byte.
    pub start: u32,
    /// The offset just past the last byte.
    pub end: u32,
}

/// A place in a [`Source`] as people count it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    /// The line, from 1.
    pub line: usize,
    /// The number of characters before this place on its line.
    pub column: usize,
}

/// Something wrong at a place in a [`Source`]. It displays as `NAME:LINE:COLUMN: MESSAGE`, both from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceError {
    /// The name of the source.
    pub name: String,
    /// Where it is wrong.
    pub location: Location,
    /// What is wrong.
    pub message: String,
}

impl fmt::Display for SourceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}: {}", self.name, self.location.line, self.location.column + 1, self.message)
    }
}

impl std::error::Error for SourceError {}

/// The text that bytecode was compiled from, kept for tracebacks and listings.
#[derive(Debug)]
pub struct Source {
    name: String,
    text: String,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// Wraps text whose lines end in `\n`, under the name that messages will give it.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: name.into(), text: text.into(), line_starts: OnceLock::new() })
    }

    /// Takes UTF-8, with or without a byte-order mark, whose lines end in `\n` or `\r\n`, or else all in `\r`.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Arc<Self>, SourceError> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let source = Self::new(name, valid.replace(if valid.contains('\n') { "\r\n" } else { "\r" }, "\n"));
        if valid.len() == bytes.len() { Ok(source) } else { Err(source.error(u32::MAX, "the text is not UTF-8")) }
    }

    /// An error at a byte offset.
    pub fn error(&self, offset: u32, message: impl Into<String>) -> SourceError {
        SourceError { name: self.name.clone(), location: self.locate(offset), message: message.into() }
    }

    /// The file name, or a label such as `<string>`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line, from 1, that holds a byte offset.
    pub fn line_number(&self, offset: u32) -> usize {
        self.line_starts().partition_point(|&start| start <= offset as usize)
    }

    /// The line and column of a byte offset. One past the end counts as the end.
    pub fn locate(&self, offset: u32) -> Location {
        let line = self.line_number(offset);
        let before = &self.text[self.line_starts()[line - 1]..self.text.floor_char_boundary(offset as usize)];
        Location { line, column: before.chars().count() }
    }

    /// The text of a line, without its ending.
    pub fn line(&self, line: usize) -> Option<&str> {
        let start = *self.line_starts().get(line.checked_sub(1)?)?;
        Some(self.text[start..].lines().next().unwrap_or(""))
    }

    /// The line of an offset, and its byte in that line, both from 1. This takes no longer on a long line.
    pub(super) fn line_and_byte(&self, offset: u32) -> (usize, usize) {
        let line = self.line_number(offset);
        (line, self.text.len().min(offset as usize) - self.line_starts()[line - 1] + 1)
    }

    /// The reverse of [`Source::line_and_byte`].
    pub(super) fn offset_at(&self, line: usize, byte: usize) -> Option<u32> {
        let offset = self.line_starts().get(line.checked_sub(1)?)?.checked_add(byte.checked_sub(1)?)?;
        let last = self.line_starts().get(line).map_or(self.text.len(), |next| next - 1);
        offset.try_into().ok().filter(|_| offset <= last)
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let breaks = memchr::memchr_iter(b'\n', self.text.as_bytes());
            std::iter::once(0).chain(breaks.map(|at| at + 1)).collect()
        })
    }
}
