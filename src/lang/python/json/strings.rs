//! The insides of JSON's strings.

use heddle::text::Text;
use heddle::*;

use crate::lang::python::text::output::{append, make_room};

/// Each letter that can follow a backslash, and what the two stand for.
pub(super) const ESCAPES: [(u8, u8); 8] =
    [(b'"', b'"'), (b'\\', b'\\'), (b'n', b'\n'), (b't', b'\t'), (b'r', b'\r'), (b'b', 8), (b'f', 12), (b'/', b'/')];

/// How many bytes come before a quote, a backslash, a control, or if `ascii_only` any from 0x7f up.
#[inline]
pub(super) fn plain_len(bytes: &[u8], ascii_only: bool) -> usize {
    const ONES: u64 = u64::MAX / 0xff;
    let below = |word: u64, limit: u64| word.wrapping_sub(ONES * limit) & !word;
    let (words, tail) = bytes.as_chunks::<8>();
    for (index, &word) in words.iter().enumerate() {
        // A carry can mark a byte wrongly only after one that is marked rightly.
        let word = u64::from_le_bytes(word);
        let high = if ascii_only { word | word.wrapping_add(ONES) } else { 0 };
        let marks = below(word, 0x20) | below(word ^ (ONES * 0x22), 1) | below(word ^ (ONES * 0x5c), 1) | high;
        if marks & (ONES << 7) != 0 {
            return 8 * index + (marks & (ONES << 7)).trailing_zeros() as usize / 8;
        }
    }
    let is_plain = |&&byte: &&u8| !matches!(byte, ..0x20 | b'"' | b'\\') && (byte < 0x7f || !ascii_only);
    8 * words.len() + tail.iter().take_while(is_plain).count()
}

fn push_unit(out: &mut Vec<u8>, unit: u32) {
    out.extend_from_slice(b"\\u");
    out.extend([12, 8, 4, 0].map(|shift| b"0123456789abcdef"[(unit >> shift & 0xf) as usize]));
}

/// Appends some text in quotes.
#[inline]
pub(super) fn write_quoted(cx: &mut Context, out: &mut Vec<u8>, mut text: &Text, ascii_only: bool) -> Result<()> {
    make_room(cx, out, text.len())?;
    out.push(b'"');
    loop {
        let (plain, rest) = text.as_bytes().split_at(plain_len(text.as_bytes(), ascii_only));
        // This leaves room for an escape or a quote.
        append(cx, out, plain)?;
        let mut points = Text::from_encoded(rest).code_points();
        match points.next() {
            None => break,
            Some(point) if let Some(&(letter, _)) = ESCAPES.iter().find(|escape| point == escape.1.into()) => {
                out.extend([b'\\', letter]);
            }
            Some(point @ ..0x10000) => push_unit(out, point),
            Some(point) => {
                push_unit(out, 0xd7c0 + (point >> 10));
                push_unit(out, 0xdc00 | point & 0x3ff);
            }
        }
        text = points.rest();
    }
    out.push(b'"');
    Ok(())
}
