//! The abstract base classes, whose methods are written in terms of one another.

use std::ops::ControlFlow;

use heddle::*;

use super::*;
use crate::lang::python::binary::{Buffer, Writable};
use crate::lang::python::objects::AttributeDict;

pub(super) static IO_BASE: ClassDef =
    ClassDef::new("IOBase").module("io").with_attributes().members(&[StreamMembers::ALL, AttributeDict::ALL]);
pub(super) static RAW_BASE: ClassDef =
    ClassDef::new("RawIOBase").module("io").extends(&IO_BASE).members(&[RawMembers::ALL]);
pub(super) static BUFFERED_BASE: ClassDef =
    ClassDef::new("BufferedIOBase").module("io").extends(&IO_BASE).members(&[BufferedMembers::ALL, Layer::ALL]);
pub(super) static TEXT_BASE: ClassDef =
    ClassDef::new("TextIOBase").module("io").extends(&IO_BASE).members(&[TextMembers::ALL, Layer::ALL]);

/// An attribute and not a field, so that the bases mix with any other class.
const CLOSED: &str = "__IOBase_closed";

fn check_open(cx: &mut Context, stream: Value) -> Result<()> {
    if is_closed(cx, stream)? { Err(closed_error(cx)) } else { Ok(()) }
}

pub(super) fn closed_error(cx: &Context) -> Thrown {
    cx.value_error("I/O operation on closed file.")
}

/// Raises unless a method such as `readable` returns true.
pub(super) fn check_able(cx: &mut Context, stream: Value, ability: &str) -> Result<()> {
    let is_able = ask(cx, stream, ability)?;
    require(cx, is_able, &format!("File or stream is not {ability}."))
}

/// What a stream's method returned, which has to be bytes.
pub(super) fn returned_bytes<'v>(cx: &Context, method: &str, value: Value<'v>) -> Result<&'v [u8]> {
    let refusal = || cx.type_error(format!("{method}() should return bytes, not '{}'", cx.type_name(value)));
    Bytes::of(value).map(Bytes::bytes).ok_or_else(refusal)
}

/// Reads with a stream's `readinto`. A stream that would block gives nothing.
pub(super) fn read_by_filling(cx: &mut Context, stream: Value, size: usize) -> Result<Option<Vec<u8>>> {
    cx.reserve(size, 1)?;
    cx.scope(|cx| {
        let room = ByteArray::new(cx, vec![0; size]);
        let Some(count) = cx.call_method(stream, "readinto", &[*room])?.some() else { return Ok(None) };
        let count = cx.index_i64(count)?;
        let filled = usize::try_from(count).ok().and_then(|count| room.bytes(cx).get(..count));
        let refusal = || cx.value_error(format!("readinto returned {count} outside buffer size {size}"));
        Ok(Some(filled.ok_or_else(refusal)?.to_vec()))
    })
}

/// What `__next__` gives: the line from `readline` if the stream is unaltered, and otherwise from its method.
#[inline]
pub(super) fn next_line<'v>(
    cx: &mut Context<'v>,
    stream: Instance,
    readline: impl FnOnce(&mut Context<'v>) -> Result<Value<'v>>,
) -> Result<Value<'v>> {
    let line = if is_unaltered(cx, stream) { readline(cx)? } else { cx.call_method(*stream, "readline", &[])? };
    Ok(if cx.len(line)? > 0 { line } else { Value::UNBOUND })
}

fn fill_by_reading(cx: &mut Context, stream: Value, method: &str, buffer: Writable) -> Result<usize> {
    let wanted = buffer.len(cx);
    let data = cx.call_method(stream, method, &[wanted.into_value(cx)])?;
    match returned_bytes(cx, method, data)? {
        data if data.len() <= wanted => buffer.fill(cx, data),
        data => Err(
            cx.value_error(format!("read() returned too much data: {wanted} bytes requested, {} returned", data.len()))
        ),
    }
}

#[natives]
impl StreamMembers {
    /// Flushes and closes the stream, unless it is closed already.
    fn close<'v>(cx: &mut Context<'v>, this: Instance<'v>) -> Result<()> {
        if Self::closed(cx, this) {
            return Ok(());
        }
        let flushed = cx.call_method(*this, "flush", &[]);
        this.set(cx, cx.name(CLOSED), Value::TRUE).and(flushed.map(drop))
    }

    #[getter]
    fn closed<'v>(cx: &Context<'v>, this: Instance<'v>) -> bool {
        this.get(cx, cx.name(CLOSED)).is_some()
    }

    /// Writes out what is buffered.
    fn flush<'v>(cx: &Context<'v>, this: Instance<'v>) -> Result<()> {
        if Self::closed(cx, this) { Err(closed_error(cx)) } else { Ok(()) }
    }

    /// Moves to an offset from the start (0), the position (1) or the end (2).
    fn seek<'v>(cx: &mut Context<'v>, _this: Instance<'v>, _offset: i64, _whence: Option<i64>) -> Result<()> {
        Err(unsupported(cx, "seek"))
    }

    /// Gives the position.
    fn tell<'v>(cx: &mut Context<'v>, this: Instance<'v>) -> Result<Value<'v>> {
        cx.call_method(*this, "seek", &[Value::int(0), Value::int(1)])
    }

    /// Cuts the stream to a size, by default the position.
    fn truncate<'v>(cx: &mut Context<'v>, _this: Instance<'v>, _size: Option<Value<'v>>) -> Result<()> {
        Err(unsupported(cx, "truncate"))
    }

    /// Gives the descriptor of the file below.
    fn fileno<'v>(cx: &mut Context<'v>, _this: Instance<'v>) -> Result<()> {
        Err(unsupported(cx, "fileno"))
    }

    /// Says whether the stream can be read.
    fn readable(_this: Instance) -> bool {
        false
    }

    /// Says whether the stream can be written.
    fn writable(_this: Instance) -> bool {
        false
    }

    /// Says whether the position can be moved.
    fn seekable(_this: Instance) -> bool {
        false
    }

    /// Says whether the stream is a terminal.
    fn isatty<'v>(cx: &mut Context<'v>, this: Instance<'v>) -> Result<bool> {
        check_open(cx, *this).map(|()| false)
    }

    fn _checkClosed<'v>(cx: &mut Context<'v>, this: Instance<'v>) -> Result<()> {
        check_open(cx, *this)
    }

    fn _checkReadable<'v>(cx: &mut Context<'v>, this: Instance<'v>) -> Result<()> {
        check_able(cx, *this, "readable")
    }

    fn _checkWritable<'v>(cx: &mut Context<'v>, this: Instance<'v>) -> Result<()> {
        check_able(cx, *this, "writable")
    }

    fn _checkSeekable<'v>(cx: &mut Context<'v>, this: Instance<'v>) -> Result<()> {
        check_able(cx, *this, "seekable")
    }

    /// Reads up to and including the next newline, or at most `size` bytes.
    fn readline<'v>(cx: &mut Context<'v>, this: Instance<'v>, size: OrNone<Size>) -> Result<Bytes<'v>> {
        let line = ByteArray::new(cx, Vec::new());
        while line.bytes(cx).len() < Size::limit(size) && !line.bytes(cx).ends_with(b"\n") {
            let has_more = cx.scope(|cx| {
                cx.poll()?;
                let piece = cx.call_method(*this, "read", &[Value::int(1)])?;
                let piece = returned_bytes(cx, "read", piece)?;
                line.extend(cx, piece).map(|()| !piece.is_empty())
            })?;
            if !has_more {
                break;
            }
        }
        Ok(Bytes::new(cx, line.bytes(cx)))
    }

    /// Reads a list of lines, and stops once their total size passes `hint`.
    fn readlines<'v>(cx: &mut Context<'v>, this: Instance<'v>, hint: OrNone<Size>) -> Result<List<'v>> {
        let (hint, mut total) = (Size::limit(hint), 0_usize);
        if hint == 0 || hint == Size::ALL {
            return cx.list_of(*this);
        }
        let lines = List::new(cx, &[]);
        cx.try_for_each(*this, |cx, line| {
            lines.push(cx, line)?;
            total = total.saturating_add(cx.len(line)?);
            Ok(if total > hint { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(lines)
    }

    /// Writes each of the lines, and adds no newlines.
    fn writelines<'v>(cx: &mut Context<'v>, this: Instance<'v>, lines: Value<'v>) -> Result<()> {
        check_open(cx, *this)?;
        let write = attribute(cx, *this, "write")?;
        cx.for_each(lines, |cx, line| cx.call(write, &[line]).map(drop))
    }

    fn __iter__<'v>(cx: &mut Context<'v>, this: Instance<'v>) -> Result<Instance<'v>> {
        check_open(cx, *this).map(|()| this)
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Instance<'v>) -> Result<Value<'v>> {
        next_line(cx, this, |cx| cx.call_method(*this, "readline", &[]))
    }

    fn __enter__<'v>(cx: &mut Context<'v>, this: Instance<'v>) -> Result<Instance<'v>> {
        Self::__iter__(cx, this)
    }

    fn __exit__<'v>(cx: &mut Context<'v>, this: Instance<'v>, _details: &[Value<'v>]) -> Result<Value<'v>> {
        cx.call_method(*this, "close", &[])
    }

    fn __del__<'v>(cx: &mut Context<'v>, this: Instance<'v>) -> Result<()> {
        let closed = is_closed(cx, *this);
        if cx.tolerate(closed, &classes::EXCEPTION)? == Some(false) {
            cx.call_method(*this, "close", &[])?;
        }
        Ok(())
    }
}

/// For a built-in stream that loses nothing by dying open. It stays usable by the finalizers of others.
#[natives]
impl NoFinalizer {
    #[intrinsic(Default)]
    fn __del__(_this: Instance) {}
}

/// For a built-in stream over something that cannot be copied.
#[natives]
impl NoPickling {
    fn __getstate__<'v>(cx: &Context<'v>, this: Instance<'v>) -> Result<()> {
        Err(cx.type_error(format!("cannot pickle '{}' instances", cx.type_name(*this))))
    }
}

#[natives]
impl RawMembers {
    /// Reads at most `size` bytes with one call of `readinto`, or else all that is left.
    fn read<'v>(cx: &mut Context<'v>, this: Instance<'v>, size: OrNone<Size>) -> Result<Value<'v>> {
        match Size::limit(size) {
            Size::ALL => cx.call_method(*this, "readall", &[]),
            size => Ok(read_by_filling(cx, *this, size)?.map(|bytes| Bytes::new(cx, &bytes)).into_value(cx)),
        }
    }

    /// Reads to the end.
    fn readall<'v>(cx: &mut Context<'v>, this: Instance<'v>) -> Result<Option<Bytes<'v>>> {
        let all = ByteArray::new(cx, Vec::new());
        loop {
            let has_more = cx.scope(|cx| {
                cx.poll()?;
                let piece = cx.call_method(*this, "read", &[DEFAULT_BUFFER_SIZE.into_value(cx)])?.some();
                let Some(piece) = piece.map(|piece| returned_bytes(cx, "read", piece)).transpose()? else {
                    return Ok(None);
                };
                all.extend(cx, piece).map(|()| Some(!piece.is_empty()))
            })?;
            match has_more {
                Some(true) => {}
                None if all.bytes(cx).is_empty() => return Ok(None),
                _ => return Ok(Some(Bytes::new(cx, all.bytes(cx)))),
            }
        }
    }

    /// Reads into a buffer, and returns the number of bytes.
    fn readinto<'v>(cx: &Context<'v>, _this: Instance<'v>, _buffer: Value<'v>) -> Result<()> {
        Err(cx.raise(Exception::new(cx, &classes::NOT_IMPLEMENTED_ERROR, &[])))
    }

    /// Writes some of the bytes, and returns how many.
    fn write<'v>(cx: &Context<'v>, this: Instance<'v>, data: Value<'v>) -> Result<()> {
        Self::readinto(cx, this, data)
    }
}

/// What buffered streams and text streams both leave to a subclass.
#[natives]
impl Layer {
    /// Separates the stream below from this one, and returns it.
    fn detach<'v>(cx: &mut Context<'v>, _this: Instance<'v>) -> Result<()> {
        Err(unsupported(cx, "detach"))
    }

    /// Reads `size` items, or else all that is left.
    fn read<'v>(cx: &mut Context<'v>, _this: Instance<'v>, _size: OrNone<Size>) -> Result<()> {
        Err(unsupported(cx, "read"))
    }
}

#[natives]
impl BufferedMembers {
    /// Reads at most `size` bytes, with at most one read of the raw stream.
    fn read1<'v>(cx: &mut Context<'v>, _this: Instance<'v>, _size: OrNone<Size>) -> Result<()> {
        Err(unsupported(cx, "read1"))
    }

    /// Reads into a buffer, and returns the number of bytes.
    fn readinto<'v>(cx: &mut Context<'v>, this: Instance<'v>, buffer: Writable<'v>) -> Result<usize> {
        fill_by_reading(cx, *this, "read", buffer)
    }

    /// Reads into a buffer, with at most one read of the raw stream.
    fn readinto1<'v>(cx: &mut Context<'v>, this: Instance<'v>, buffer: Writable<'v>) -> Result<usize> {
        fill_by_reading(cx, *this, "read1", buffer)
    }

    /// Writes all the bytes, and returns how many they are.
    fn write<'v>(cx: &mut Context<'v>, _this: Instance<'v>, _data: Buffer<'v>) -> Result<()> {
        Err(unsupported(cx, "write"))
    }
}

#[natives]
impl TextMembers {
    /// Reads up to and including the next newline, or at most `size` characters.
    fn readline<'v>(cx: &mut Context<'v>, _this: Instance<'v>, _size: OrNone<Size>) -> Result<()> {
        Err(unsupported(cx, "readline"))
    }

    /// Writes a string, and returns its length.
    fn write<'v>(cx: &mut Context<'v>, _this: Instance<'v>, _text: Str<'v>) -> Result<()> {
        Err(unsupported(cx, "write"))
    }

    #[getter]
    fn encoding(_this: Instance) {}

    #[getter]
    fn errors(_this: Instance) {}

    #[getter]
    fn newlines(_this: Instance) {}
}

/// Declares a table of methods and attributes that a stream passes on to the one below it.
macro_rules! forwarding {
    ($table:ident: $record:ident . $below:ident { $($method:ident),* } { $($attribute:ident),* }) => {
        #[natives]
        impl $table {
            $(/// Calls the method of the stream below.
            fn $method<'v>(cx: &mut Context<'v>, this: $record<'v>, arguments: &[Value<'v>]) -> Result<Value<'v>> {
                let below = this.$below(cx)?;
                cx.call_method(below, stringify!($method), arguments)
            })*

            $(#[getter]
            fn $attribute<'v>(cx: &mut Context<'v>, this: $record<'v>) -> Result<Value<'v>> {
                let below = this.$below(cx)?;
                attribute(cx, below, stringify!($attribute))
            })*
        }
    };
}

pub(super) use forwarding;
