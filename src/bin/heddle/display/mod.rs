//! Tables, pictures and figures, for `profile` and `bench`. Names from a guest stay text in each.

pub mod svg;
mod table;

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

pub use table::Table;

use crate::session::Failure;

/// Spells out the characters that would steer a terminal, or that XML forbids.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        let is_direction = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || is_direction || matches!(character, '\u{fffe}' | '\u{ffff}') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// At most this many characters of a text, with an ellipsis if it is cut.
pub fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        return text.to_owned();
    }
    text.chars().take(most.saturating_sub(1)).chain(['…']).collect()
}

/// A count with commas between its thousands.
pub fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

pub fn percentage(part: f64, whole: f64) -> String {
    format!("{:.1}%", if whole > 0.0 { 100.0 * part / whole } else { 0.0 })
}

pub fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 1.0 => format!("{:.1} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    }
}

/// Each unit is 1,024 of the one before, as in `--memory-limit`.
pub fn size(bytes: u64) -> String {
    match [(30, "GB"), (20, "MB"), (10, "KB")].into_iter().find(|(shift, _)| bytes >> shift > 0) {
        Some((shift, unit)) => format!("{:.1} {unit}", bytes as f64 / f64::from(1 << shift)),
        None => format!("{bytes} B"),
    }
}

pub fn save(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
    std::fs::write(path, contents).map_err(|error| Failure::Other(cannot_write(path, &error)))
}

/// Finds out before a long run, and without emptying the file, that its results could not be saved.
pub fn check_writable(path: &Path) -> Result<(), Failure> {
    let (existed, opened) = (path.exists(), std::fs::File::options().append(true).create(true).open(path));
    opened.map_err(|error| Failure::Usage(cannot_write(path, &error)))?;
    if existed { Ok(()) } else { Ok(std::fs::remove_file(path)?) }
}

fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("can't write '{}': {error}", path.display())
}

/// Writes to a stream whose reader may have seen enough.
pub fn emit(mut stream: impl Write, text: &str) -> io::Result<()> {
    stream
        .write_all(text.as_bytes())
        .or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}
