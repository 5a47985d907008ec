//! The insides of JSON's strings.

use heddle::text::Text;
use heddle::*;

use crate::lang::json::{ESCAPES, plain_len};
use crate::lang::python::text::output::{append, make_room};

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
