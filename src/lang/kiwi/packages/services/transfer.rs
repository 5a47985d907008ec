//! Moving bytes within the VM's limits, and turning what fails into Kiwi's errors.

use std::io::{Read, Write};

use super::*;

/// How many bytes are handled between two polls.
pub(super) const PIECE_BYTES: usize = 64 << 10;

pub(super) enum Failure {
    /// Not yet an error of Kiwi's, since only the caller knows its name and message.
    Io(io::Error),
    Thrown(Thrown),
}

pub(super) type Attempt<T> = std::result::Result<T, Failure>;

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<Thrown> for Failure {
    fn from(thrown: Thrown) -> Self {
        Self::Thrown(thrown)
    }
}

pub(super) trait OrRaise<T>: Sized {
    /// Raises the named error, if input or output failed.
    fn or_raise(self, cx: &Context, name: &str, message: impl FnOnce(io::Error) -> String) -> Result<T>;

    /// Raises a `SystemError` that says what was tried, and why it failed.
    fn or_fail_to(self, cx: &Context, action: impl std::fmt::Display) -> Result<T> {
        self.or_raise(cx, "SystemError", |error| format!("Failed to {action}: {error}"))
    }
}

impl<T, E: Into<Failure>> OrRaise<T> for std::result::Result<T, E> {
    fn or_raise(self, cx: &Context, name: &str, message: impl FnOnce(io::Error) -> String) -> Result<T> {
        self.map_err(|failure| match failure.into() {
            Failure::Io(error) => raise(cx, name, message(error)),
            Failure::Thrown(thrown) => thrown,
        })
    }
}

/// Appends to a buffer, within the memory limit.
pub(super) fn extend(cx: &mut Context, buffer: &mut Vec<u8>, more: &[u8]) -> Result<()> {
    let needed = buffer.len() + more.len();
    if needed > buffer.capacity() {
        let capacity = needed.max(buffer.capacity() / 2 * 3);
        cx.reserve(capacity, 1)?;
        buffer.reserve_exact(capacity - buffer.len());
    }
    cx.spend(more.len());
    buffer.extend_from_slice(more);
    Ok(())
}

/// Hands over each piece that a source gives, until it ends.
pub(super) fn read_pieces(
    cx: &mut Context,
    source: &mut dyn Read,
    mut take: impl FnMut(&mut Context, &[u8]) -> Attempt<()>,
) -> Attempt<()> {
    let mut piece = vec![0; PIECE_BYTES];
    loop {
        match tasks::wait_for(cx, |_| source.read(&mut piece))? {
            0 => return Ok(()),
            count => take(cx, &piece[..count])?,
        }
        cx.poll()?;
    }
}

pub(super) fn read_all(cx: &mut Context, source: &mut dyn Read) -> Attempt<Vec<u8>> {
    let mut bytes = Vec::new();
    read_pieces(cx, source, |cx, piece| Ok(extend(cx, &mut bytes, piece)?))?;
    Ok(bytes)
}

pub(super) fn write_all(cx: &mut Context, target: &mut dyn Write, mut bytes: &[u8]) -> Attempt<()> {
    while !bytes.is_empty() {
        let count = tasks::wait_for(cx, |_| target.write(&bytes[..bytes.len().min(PIECE_BYTES)]))?;
        if count == 0 {
            return Err(io::Error::from(io::ErrorKind::WriteZero).into());
        }
        bytes = &bytes[count..];
        cx.spend(count);
        cx.poll()?;
    }
    Ok(())
}
