//! The functions of `os` that work on descriptors.

use heddle::*;

use super::NoDirectory;
use crate::lang::python::binary::{Buffer, Writable};
use crate::lang::python::containers::{named_tuple, new_named_tuple};
use crate::lang::python::files::descriptors::{Descriptor, numbered_error};
use crate::lang::python::files::{FilePath, flags};

named_tuple!(pub(super) static TERMINAL_SIZE = "os"."terminal_size" { columns, lines });

#[natives]
impl Descriptors {
    /// Opens a file, and returns its descriptor.
    fn open<'v>(
        cx: &mut Context<'v>,
        #[named] path: FilePath<'v>,
        #[named] flags: i64,
        #[named] mode: Option<i64>,
        #[named_only] _dir_fd: OrNone<NoDirectory>,
    ) -> Result<i64> {
        Ok(Descriptor::open(cx, &path, flags::to_options(flags, mode.unwrap_or(0o777) as u32))?.0)
    }

    /// Closes a descriptor.
    fn close(cx: &mut Context, #[named] fd: Descriptor) -> Result<()> {
        fd.close(cx)
    }

    /// Reads at most `length` bytes.
    fn read<'v>(cx: &mut Context<'v>, fd: Descriptor, length: i64) -> Result<Bytes<'v>> {
        let length = usize::try_from(length).map_err(|_| numbered_error(cx, libc::EINVAL, None))?;
        fd.read(cx, length).map(|bytes| Bytes::new(cx, &bytes))
    }

    /// Reads into a buffer, and returns the number of bytes.
    fn readinto(cx: &mut Context, fd: Descriptor, buffer: Writable) -> Result<usize> {
        fd.read(cx, buffer.len(cx)).and_then(|bytes| buffer.fill(cx, &bytes))
    }

    /// Writes bytes, and returns how many.
    fn write(cx: &mut Context, fd: Descriptor, data: Buffer) -> Result<usize> {
        let bytes = data.detached(cx);
        fd.write(cx, &bytes, 0).map(|()| bytes.len())
    }

    /// Moves to an offset from the start (0), the position (1) or the end (2).
    fn lseek(cx: &mut Context, fd: Descriptor, position: i64, whence: i64) -> Result<u64> {
        fd.seek(cx, position, whence)
    }

    /// Cuts or extends a file.
    fn ftruncate(cx: &mut Context, fd: Descriptor, length: i64) -> Result<()> {
        fd.truncate(cx, length)
    }

    /// Waits until what was written to a descriptor, or to an object that has `fileno`, is stored.
    fn fsync(cx: &mut Context, #[named] fd: Value) -> Result<()> {
        let number = if Int::of(fd).is_some() { cx.pin(fd) } else { cx.call_method(fd, "fileno", &[])? };
        Descriptor(cx.index_i64(number)?).sync(cx)
    }

    /// Says whether a descriptor is a terminal's.
    fn isatty(cx: &mut Context, fd: Descriptor) -> bool {
        fd.is_terminal(cx)
    }

    /// Gives the columns and lines of the terminal behind a standard stream, by default the output.
    fn get_terminal_size<'v>(cx: &mut Context<'v>, fd: Option<Descriptor>) -> Result<Value<'v>> {
        let size = fd.unwrap_or(Descriptor::OUTPUT).stream(cx).and_then(|stream| cx.host().terminal_size(stream));
        let (columns, lines) = size.ok_or_else(|| numbered_error(cx, libc::ENOTTY, None))?;
        new_named_tuple(cx, &TERMINAL_SIZE, &[*cx.int(columns), *cx.int(lines)])
    }
}
