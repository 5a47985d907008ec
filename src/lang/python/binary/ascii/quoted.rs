//! The quoted-printable encoding of RFC 2045.

use crate::lang::python::binary::hex;

const MAX_LINE: usize = 76;

pub(super) struct Style {
    /// Whether every space and tab is escaped, and not only one that ends a line.
    pub quotes_blanks: bool,
    /// Whether line breaks stand for themselves.
    pub is_text: bool,
    /// Whether an underscore stands for a space.
    pub is_header: bool,
}

fn push_escape(out: &mut Vec<u8>, byte: u8) {
    out.push(b'=');
    out.extend(hex::digits(byte).map(|digit| digit.to_ascii_uppercase()));
}

impl Style {
    fn needs_escape(&self, byte: u8, next: Option<u8>, column: usize) -> bool {
        match byte {
            b'_' => self.is_header,
            // A line of one dot would end a message in SMTP.
            b'.' => column == 0 && matches!(next, None | Some(b'\n' | b'\r' | 0)),
            b'\r' | b'\n' => !self.is_text,
            b' ' | b'\t' => self.quotes_blanks || next.is_none(),
            _ => byte == b'=' || !byte.is_ascii_graphic(),
        }
    }

    pub fn encode(&self, mut bytes: &[u8]) -> Vec<u8> {
        let first_break = memchr::memchr(b'\n', bytes);
        let newline: &[u8] = if first_break.is_some_and(|at| bytes[..at].ends_with(b"\r")) { b"\r\n" } else { b"\n" };
        let (mut out, mut column) = (Vec::with_capacity(bytes.len()), 0);
        while let &[byte, ref rest @ ..] = bytes {
            if self.is_text
                && let Some(rest) = bytes.strip_prefix(b"\n").or(bytes.strip_prefix(b"\r\n"))
            {
                out.pop_if(|last| matches!(last, b' ' | b'\t')).inspect(|&blank| push_escape(&mut out, blank));
                out.extend_from_slice(newline);
                (bytes, column) = (rest, 0);
                continue;
            }
            let next = rest.first().copied();
            let is_escaped = self.needs_escape(byte, next, column);
            let width = if is_escaped { 3 } else { 1 };
            if column + width >= MAX_LINE && (is_escaped || next.is_some_and(|next| next != b'\n')) {
                out.push(b'=');
                out.extend_from_slice(newline);
                column = 0;
            }
            match byte {
                _ if is_escaped => push_escape(&mut out, byte),
                b' ' if self.is_header => out.push(b'_'),
                _ => out.push(byte),
            }
            (bytes, column) = (rest, column + width);
        }
        out
    }
}

pub(super) fn decode(mut text: &[u8], is_header: bool) -> Vec<u8> {
    let mut out = Vec::with_capacity(text.len());
    loop {
        let (byte, taken) = match text {
            [] | [b'='] => return out,
            [b'=', b'\r' | b'\n', ..] => (None, memchr::memchr(b'\n', text).map_or(text.len(), |at| at + 1)),
            [b'=', b'=', ..] => (Some(b'='), 2),
            [b'=', digits @ ..] if let Some(byte) = hex::pair_value(digits) => (Some(byte), 3),
            [b'_', ..] if is_header => (Some(b' '), 1),
            [byte, ..] => (Some(*byte), 1),
        };
        out.extend(byte);
        text = &text[taken..];
    }
}
