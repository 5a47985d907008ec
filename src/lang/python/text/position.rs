//! Places in a string, as messages give them.

use heddle::Str;

/// The line and the column of an index, both from 1. Columns go on past the end.
pub fn line_and_column(string: Str, index: i64) -> (usize, i64) {
    let before = string.part(0, index.try_into().unwrap_or(0));
    let line_start = memchr::memrchr(b'\n', before.as_bytes()).map_or(0, |newline| before.slice(..=newline).count());
    (memchr::memchr_iter(b'\n', before.as_bytes()).count() + 1, index.saturating_add(1 - line_start as i64))
}
