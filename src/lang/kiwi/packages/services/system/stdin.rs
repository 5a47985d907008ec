//! Standard input, behind one buffer that every reader shares.

use std::collections::VecDeque;

use super::*;

#[derive(Default)]
struct Unread(VecDeque<u8>);

fn unread<'a>(cx: &'a mut Context) -> &'a mut VecDeque<u8> {
    &mut cx.state::<Unread>().0
}

/// Tells whether there is input, and waits until that is known.
fn fill(cx: &mut Context) -> Result<bool> {
    if unread(cx).is_empty() {
        runtime::flush(cx)?;
        let mut piece = vec![0; PIECE_BYTES];
        let count = tasks::wait_for(cx, |cx| {
            // The host's own wait would hold up the other tasks.
            if tasks::any_is_running(cx) && !cx.host().input_is_ready() {
                return Err(io::ErrorKind::WouldBlock.into());
            }
            cx.host().read_input(&mut piece)
        });
        let count = count.or_fail_to(cx, "read standard input")?;
        unread(cx).extend(&piece[..count]);
    }
    Ok(!unread(cx).is_empty())
}

pub(super) fn next_byte(cx: &mut Context) -> Result<Option<u8>> {
    fill(cx).map(|_| unread(cx).pop_front())
}

/// The next byte, if it has come already.
pub(super) fn buffered_byte(cx: &mut Context) -> Option<u8> {
    unread(cx).pop_front()
}

/// Reads through the first `last`, or else to the end.
fn read_until(cx: &mut Context, last: Option<u8>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while fill(cx)? {
        let buffer = unread(cx);
        let found = last.and_then(|last| memchr::memchr(last, buffer.make_contiguous()));
        let piece: Vec<u8> = buffer.drain(..found.map_or(buffer.len(), |index| index + 1)).collect();
        extend(cx, &mut bytes, &piece)?;
        if found.is_some() {
            break;
        }
        cx.poll()?;
    }
    Ok(bytes)
}

/// Without its line break. Empty at the end of the input.
pub(super) fn read_line(cx: &mut Context) -> Result<String> {
    let mut line = read_until(cx, Some(b'\n'))?;
    line.pop_if(|last| *last == b'\n');
    line.pop_if(|last| *last == b'\r');
    decode_document(cx, line)
}

#[natives]
impl Stdin {
    fn read(cx: &mut Context) -> Result<String> {
        read_until(cx, None).and_then(|bytes| decode_document(cx, bytes))
    }

    fn readbytes(cx: &mut Context) -> Result<Binary<'static>> {
        read_until(cx, None).map(Binary::from)
    }

    fn readline(cx: &mut Context) -> Result<String> {
        read_line(cx)
    }

    fn lines<'v>(cx: &mut Context<'v>) -> Result<List<'v>> {
        Self::read(cx).and_then(|text| lines_of(cx, &text))
    }

    fn empty(cx: &mut Context) -> Result<bool> {
        fill(cx).map(|has_input| !has_input)
    }
}
