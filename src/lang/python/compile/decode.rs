//! The bytes of a source file as text.

use std::fmt;

/// Why a source file is not text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DecodeError {
    /// The cause.
    pub message: String,
    /// The line at fault, from 1.
    pub line: usize,
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for DecodeError {}

pub(super) const NUL_MESSAGE: &str = "source code cannot contain null bytes";

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Utf8,
    Latin1,
    Ascii,
}

impl Encoding {
    fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().replace(['-', '_'], "").as_str() {
            "utf8" | "utf8sig" | "utf8unix" | "utf8dos" | "u8" => Some(Self::Utf8),
            "latin1" | "latin" | "l1" | "iso88591" | "isolatin1" => Some(Self::Latin1),
            "ascii" | "usascii" => Some(Self::Ascii),
            _ => None,
        }
    }
}

/// Decodes a source file by its byte order mark or coding comment, and ends its lines with `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
        return Err(DecodeError { message: "source code is UTF-16; save it as UTF-8".into(), line: 1 });
    }
    let marked = bytes.strip_prefix(b"\xef\xbb\xbf");
    let bytes = marked.unwrap_or(bytes);
    let line_at = |offset: usize| memchr::memchr_iter(b'\n', &bytes[..offset]).count() + 1;
    if let Some(offset) = memchr::memchr(0, bytes) {
        return Err(DecodeError { message: NUL_MESSAGE.into(), line: line_at(offset) });
    }
    let encoding = match declared_encoding(bytes) {
        None => Encoding::Utf8,
        Some((name, line)) => match Encoding::named(name) {
            Some(encoding) if encoding == Encoding::Utf8 || marked.is_none() => encoding,
            Some(_) => return Err(DecodeError { message: format!("encoding problem: {name} with BOM"), line }),
            None => return Err(DecodeError { message: format!("unknown encoding: {name}"), line }),
        },
    };
    let text = match encoding {
        Encoding::Utf8 => std::str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
            let (byte, line) = (bytes[error.valid_up_to()], line_at(error.valid_up_to()));
            let message =
                format!("Non-UTF-8 code starting with '\\x{byte:02x}' on line {line}, but no other encoding declared");
            DecodeError { message, line }
        })?,
        Encoding::Ascii if let Some(offset) = bytes.iter().position(|byte| !byte.is_ascii()) => {
            let message = format!("'ascii' codec can't decode byte {:#04x} in position {offset}", bytes[offset]);
            return Err(DecodeError { message, line: line_at(offset) });
        }
        Encoding::Ascii | Encoding::Latin1 => bytes.iter().copied().map(char::from).collect(),
    };
    Ok(normalize_newlines(text))
}

/// Turns `\r\n` and `\r` into `\n`.
pub fn normalize_newlines(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// The encoding that a comment on one of the first two lines names, and that line's number.
fn declared_encoding(bytes: &[u8]) -> Option<(&str, usize)> {
    let lines = bytes.split(|&byte| byte == b'\n').take(2).map(<[u8]>::trim_ascii);
    let comments = lines.take_while(|line| matches!(line, [] | [b'#', ..]));
    comments.zip(1..).find_map(|(line, number)| {
        let name = memchr::memmem::find_iter(line, b"coding").find_map(|at| match &line[at + "coding".len()..] {
            [b':' | b'=', rest @ ..] => {
                let mut words = rest.trim_ascii().split(|byte| !byte.is_ascii_alphanumeric() && !b"-_.".contains(byte));
                words.next().filter(|name| !name.is_empty())
            }
            _ => None,
        })?;
        Some((std::str::from_utf8(name).ok()?, number))
    })
}
