//! `io.BytesIO`.

use heddle::*;

use super::base::{BUFFERED_BASE, NoFinalizer, closed_error, next_line};
use super::*;
use crate::lang::python::binary::{Buffer, check_resizable, memory_view};

#[record(BYTES_IO)]
struct BytesIo<'v> {
    /// None once it is closed.
    storage: Option<ByteArray<'v>>,
    /// It may lie past the end.
    position: usize,
}

pub(super) static BYTES_IO: ClassDef = ClassDef::new("BytesIO")
    .module("_io")
    .extends(&BUFFERED_BASE)
    .fields(BytesIo::FIELDS)
    .members(&[BytesIoMembers::ALL, InMemory::ALL, NoFinalizer::ALL]);

impl<'v> BytesIo<'v> {
    fn contents(self, cx: &Context<'v>) -> Result<ByteArray<'v>> {
        self.storage(cx).ok_or_else(|| closed_error(cx))
    }

    /// Reads the part of the next `limit` bytes that `measure` picks.
    fn take(self, cx: &mut Context<'v>, limit: usize, measure: fn(&[u8]) -> usize) -> Result<Bytes<'v>> {
        let (contents, position) = (self.contents(cx)?, self.position(cx));
        let rest = contents.bytes(cx).get(position..).unwrap_or_default();
        let rest = &rest[..limit.min(rest.len())];
        let taken = Bytes::new(cx, &rest[..measure(rest)]);
        cx.spend(taken.bytes().len());
        self.set_position(cx, position + taken.bytes().len());
        Ok(taken)
    }
}

/// What `StringIO` and `BytesIO` share.
#[natives]
impl InMemory {
    /// Says that the stream can be read.
    fn readable<'v>(cx: &mut Context<'v>, this: Instance<'v>) -> Result<bool> {
        if is_closed(cx, *this)? { Err(closed_error(cx)) } else { Ok(true) }
    }

    /// Says that the stream can be written.
    fn writable<'v>(cx: &mut Context<'v>, this: Instance<'v>) -> Result<bool> {
        Self::readable(cx, this)
    }

    /// Says that the position can be moved.
    fn seekable<'v>(cx: &mut Context<'v>, this: Instance<'v>) -> Result<bool> {
        Self::readable(cx, this)
    }
}

/// A stream's own attributes, for its state, unless it has none.
pub(super) fn saved_attributes<'v>(cx: &mut Context<'v>, stream: Instance) -> Result<Option<Dict<'v>>> {
    (!stream.attributes(cx).is_empty()).then(|| Dict::from_slot(stream.dict(cx)).copy(cx)).transpose()
}

/// Restores what [`saved_attributes`] gave.
pub(super) fn restore_attributes<'v>(cx: &mut Context<'v>, stream: Instance, saved: Value<'v>) -> Result<()> {
    let Some(saved) = saved.some() else { return Ok(()) };
    let own = Dict::from_slot(stream.dict(cx));
    crate::lang::python::containers::update_dict(cx, own, saved)
}

#[natives]
impl BytesIoMembers {
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, _args: Args<'_, 'v>) -> Result<BytesIo<'v>> {
        BytesIo::create_as(cx, cls, &[*ByteArray::new(cx, Vec::new()), Value::int(0)])
    }

    fn __init__<'v>(cx: &mut Context<'v>, this: BytesIo<'v>, #[named] initial_bytes: OrNone<Buffer<'v>>) {
        let bytes = initial_bytes.0.map(|initial| initial.bytes(cx).into_owned()).unwrap_or_default();
        this.set_storage(cx, ByteArray::new(cx, bytes));
        this.set_position(cx, 0);
    }

    /// Gives all the contents.
    fn getvalue<'v>(cx: &Context<'v>, this: BytesIo<'v>) -> Result<Bytes<'v>> {
        let bytes = this.contents(cx)?.bytes(cx);
        cx.spend(bytes.len());
        Ok(Bytes::new(cx, bytes))
    }

    /// Gives a view through which the contents can be changed.
    fn getbuffer<'v>(cx: &mut Context<'v>, this: BytesIo<'v>) -> Result<Value<'v>> {
        memory_view(cx, *this.contents(cx)?)
    }

    /// Reads `size` bytes, or else all that is left.
    fn read<'v>(cx: &mut Context<'v>, this: BytesIo<'v>, size: OrNone<Size>) -> Result<Bytes<'v>> {
        this.take(cx, Size::limit(size), <[u8]>::len)
    }

    /// Does the same as `read`.
    fn read1<'v>(cx: &mut Context<'v>, this: BytesIo<'v>, size: OrNone<Size>) -> Result<Bytes<'v>> {
        Self::read(cx, this, size)
    }

    /// Reads up to and including the next newline, or at most `size` bytes.
    fn readline<'v>(cx: &mut Context<'v>, this: BytesIo<'v>, size: OrNone<Size>) -> Result<Bytes<'v>> {
        this.take(cx, Size::limit(size), |rest| memchr::memchr(b'\n', rest).map_or(rest.len(), |at| at + 1))
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: BytesIo<'v>) -> Result<Value<'v>> {
        next_line(cx, this.instance(), |cx| Ok(*Self::readline(cx, this, OrNone(None))?))
    }

    /// Writes the bytes, and returns how many they are.
    fn write<'v>(cx: &mut Context<'v>, this: BytesIo<'v>, data: Buffer<'v>) -> Result<usize> {
        let contents = this.contents(cx)?;
        check_resizable(cx, contents)?;
        let (data, start) = (data.detached(cx), this.position(cx));
        if data.is_empty() {
            return Ok(0);
        }
        let end = start.saturating_add(data.len());
        contents.reserve(cx, end.saturating_sub(contents.bytes(cx).len()))?;
        let bytes = contents.bytes_mut(cx);
        bytes.resize(end.max(bytes.len()), 0);
        bytes[start..end].copy_from_slice(&data);
        this.set_position(cx, end);
        Ok(data.len())
    }

    /// Moves to an offset from the start (0), the position (1) or the end (2).
    fn seek<'v>(cx: &mut Context<'v>, this: BytesIo<'v>, pos: i64, whence: Option<i64>) -> Result<i64> {
        let len = this.contents(cx)?.bytes(cx).len();
        let origin = match whence.unwrap_or(0) {
            0 if pos < 0 => return Err(cx.value_error(format!("negative seek value {pos}"))),
            0 => 0,
            1 => this.position(cx),
            2 => len,
            other => return Err(cx.value_error(format!("invalid whence ({other}, should be 0, 1 or 2)"))),
        };
        let position = pos.checked_add(origin as i64);
        let position = position.ok_or_else(|| cx.error(&classes::OVERFLOW_ERROR, "new position too large"))?.max(0);
        this.set_position(cx, position);
        Ok(position)
    }

    /// Gives the position.
    fn tell<'v>(cx: &Context<'v>, this: BytesIo<'v>) -> Result<usize> {
        this.contents(cx).map(|_| this.position(cx))
    }

    /// Cuts the contents to a size, by default the position.
    fn truncate<'v>(cx: &mut Context<'v>, this: BytesIo<'v>, size: OrNone<i64>) -> Result<i64> {
        let (contents, size) = (this.contents(cx)?, size.0.unwrap_or(this.position(cx) as i64));
        check_resizable(cx, contents)?;
        let len = usize::try_from(size).map_err(|_| cx.value_error(format!("negative size value {size}")))?;
        contents.bytes_mut(cx).truncate(len);
        Ok(size)
    }

    /// Does nothing, since there is nothing below.
    fn flush<'v>(cx: &Context<'v>, this: BytesIo<'v>) -> Result<()> {
        this.contents(cx).map(drop)
    }

    /// Discards the contents.
    fn close<'v>(cx: &mut Context<'v>, this: BytesIo<'v>) -> Result<()> {
        this.storage(cx).map_or(Ok(()), |contents| check_resizable(cx, contents))?;
        this.set_storage(cx, ());
        Ok(())
    }

    #[getter]
    fn closed<'v>(cx: &Context<'v>, this: BytesIo<'v>) -> bool {
        this.storage(cx).is_none()
    }

    fn __getstate__<'v>(cx: &mut Context<'v>, this: BytesIo<'v>) -> Result<(Bytes<'v>, usize, Option<Dict<'v>>)> {
        Ok((Self::getvalue(cx, this)?, this.position(cx), saved_attributes(cx, this.instance())?))
    }

    fn __setstate__<'v>(cx: &mut Context<'v>, this: BytesIo<'v>, state: Tuple<'v>) -> Result<()> {
        let &[contents, position, attributes, ..] = state.items() else {
            return Err(cx.type_error("BytesIO.__setstate__ argument should be 3-tuple"));
        };
        let (contents, position) = (Buffer::from_value(cx, contents)?, cx.index_i64(position)?);
        Self::__init__(cx, this, OrNone(contents));
        Self::seek(cx, this, position, None)?;
        restore_attributes(cx, this.instance(), attributes)
    }
}
