//! Building strings within the memory limit.

use heddle::text::{Text, TextBuf};
use heddle::*;

pub(crate) use crate::lang::growth::{append, make_room, prepare};
use crate::lang::python::binary::Buffer;

/// How many bytes a slow scan covers between polls.
const STRIDE: usize = 1 << 14;

/// A copy of a buffer's bytes, which guest code cannot change.
pub(super) fn copy_of(cx: &mut Context, buffer: Buffer) -> Result<Vec<u8>> {
    let len = buffer.bytes(cx).len();
    prepare(cx, len)?;
    Ok(buffer.bytes(cx).into_owned())
}

/// A string that takes over bytes which hold whole code points.
#[inline]
pub fn finish<'v>(cx: &Context<'v>, bytes: Vec<u8>) -> Str<'v> {
    cx.string(TextBuf::from_encoded(bytes))
}

/// The string for a part of another's bytes.
#[inline]
pub(super) fn substring<'v>(cx: &mut Context<'v>, whole: Str<'v>, part: &[u8]) -> Result<Str<'v>> {
    if part.len() == whole.text().len() {
        return Ok(whole);
    }
    prepare(cx, part.len())?;
    Ok(cx.str(Text::from_encoded(part)))
}

/// Whether each code point of some text, given with its offset, passes a test that may be slow.
#[inline]
pub(super) fn all_code_points<'v>(
    cx: &mut Context<'v>,
    text: &Text,
    mut test: impl FnMut(&mut Context<'v>, u32, usize) -> Result<bool>,
) -> Result<bool> {
    let (mut points, mut next_poll) = (text.code_points(), STRIDE);
    while let (offset, Some(point)) = (text.len() - points.rest().len(), points.next()) {
        if offset >= next_poll {
            next_poll += STRIDE;
            cx.spend(STRIDE);
            cx.poll()?;
        }
        if !test(cx, point, offset)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Feeds each code point of some text, and its offset, to a function that writes a few bytes for it.
#[inline]
pub(super) fn map_code_points(
    cx: &mut Context,
    text: &Text,
    out: &mut TextBuf,
    mut write: impl FnMut(&mut TextBuf, u32, usize),
) -> Result<()> {
    make_room(cx, out.encoded_mut(), text.len())?;
    let outcome = all_code_points(cx, text, |cx, point, offset| {
        write(out, point, offset);
        make_room(cx, out.encoded_mut(), 0).map(|()| true)
    });
    outcome.map(drop)
}
