//! `io.BufferedReader`, `BufferedWriter` and `BufferedRandom`.
//!
//! Invariant: a stream holds bytes that were read ahead or bytes that wait to be written, never both.
//! Over a built-in file the latter wait in its [`Descriptor`].

use heddle::*;

use super::ahead::Ahead;
use super::base::{
    BUFFERED_BASE, NoFinalizer, NoPickling, check_able, forwarding, next_line, read_by_filling, returned_bytes,
};
use super::file::File;
use super::*;
use crate::lang::python::binary::Buffer;
use crate::lang::python::errors::raise_new;
use crate::lang::python::files::descriptors::{Descriptor, MAX_CHUNK};

#[record(BUFFERED)]
pub(super) struct Buffered<'v> {
    #[read_only]
    raw: Value<'v>,
    /// The raw stream, if it is an unaltered file.
    file: Option<File<'v>>,
    /// None until it is initialized.
    fetched: Option<Data<'v, Ahead>>,
    pending: Option<ByteArray<'v>>,
    capacity: Option<usize>,
    is_readable: bool,
    is_writable: bool,
}

static BUFFERED: ClassDef = ClassDef::new("_Buffered")
    .module("_io")
    .extends(&BUFFERED_BASE)
    .fields(Buffered::FIELDS)
    .members(&[BufferedMembers::ALL, Forwarded::ALL, NoPickling::ALL]);
pub(super) static READER: ClassDef =
    ClassDef::new("BufferedReader").module("_io").extends(&BUFFERED).members(&[NoFinalizer::ALL]);
pub(super) static WRITER: ClassDef = ClassDef::new("BufferedWriter").module("_io").extends(&BUFFERED);
pub(super) static RANDOM: ClassDef = ClassDef::new("BufferedRandom").module("_io").extends(&BUFFERED);

forwarding!(Forwarded: Buffered.below { fileno, isatty, seekable } { closed, name, mode });

impl<'v> Buffered<'v> {
    /// The stream of the right class over a file.
    pub fn over_file(cx: &mut Context<'v>, file: File, capacity: usize) -> Self {
        let abilities = [file.is_readable(cx), file.is_writable(cx)];
        let class = match abilities {
            [true, true] => &RANDOM,
            [true, false] => &READER,
            [false, _] => &WRITER,
        };
        let stream = Self::create_as(cx, cx.class(class), &[]).expect("each of the classes is buffered");
        stream.attach(cx, *file, capacity, abilities);
        stream
    }

    fn attach(self, cx: &mut Context, raw: Value, capacity: usize, [reads, writes]: [bool; 2]) {
        let file = File::of(cx, raw).filter(|file| is_unaltered(cx, file.instance()));
        self.set_raw(cx, raw);
        self.set_file(cx, file);
        self.set_fetched(cx, Data::new(cx, Ahead::default()));
        self.set_pending(cx, file.is_none().then(|| ByteArray::new(cx, Vec::new())));
        self.set_capacity(cx, capacity.min(MAX_CHUNK));
        self.set_is_readable(cx, reads);
        self.set_is_writable(cx, writes);
    }

    fn ahead<'w>(self, cx: &Context<'w>) -> Result<Data<'w, Ahead>> {
        self.fetched(cx).ok_or_else(|| cx.value_error("I/O operation on uninitialized object"))
    }

    fn below<'w>(self, cx: &Context<'w>) -> Result<Value<'w>> {
        cx.check_depth()?;
        self.ahead(cx)?;
        self.raw(cx).some().ok_or_else(|| cx.value_error("raw stream has been detached"))
    }

    /// The descriptor of the built-in file below, if that is open.
    #[inline]
    pub fn descriptor(self, cx: &Context) -> Option<Descriptor> {
        self.file(cx)?.number(cx).map(Descriptor)
    }

    #[inline]
    fn check_open(self, cx: &mut Context, action: &str) -> Result<()> {
        if self.descriptor(cx).is_none() && is_closed(cx, self.below(cx)?)? {
            return Err(cx.value_error(format!("{action} closed file")));
        }
        Ok(())
    }

    #[inline]
    fn start_reading<'w>(self, cx: &mut Context<'w>, method: &str, action: &str) -> Result<Data<'w, Ahead>> {
        let ahead = self.ahead(cx)?;
        require(cx, self.is_readable(cx), method)?;
        self.check_open(cx, action)?;
        self.write_pending(cx).map(|()| ahead)
    }

    /// Reads the raw stream once, for `wanted` bytes or a buffer full. It says whether any came.
    fn fetch(self, cx: &mut Context, ahead: Data<Ahead>, wanted: usize) -> Result<bool> {
        let size = wanted.clamp(self.capacity(cx).unwrap_or(1), MAX_CHUNK);
        let chunk = cx.scope(|cx| match self.file(cx) {
            Some(file) => file.descriptor(cx)?.read(cx, size),
            None => read_by_filling(cx, self.below(cx)?, size).map(Option::unwrap_or_default),
        })?;
        Ahead::append(ahead, cx, chunk)
    }

    /// `read(size)`.
    pub fn read_bytes(self, cx: &mut Context, size: usize) -> Result<Vec<u8>> {
        let ahead = self.start_reading(cx, "read", "read of")?;
        match (size, self.file(cx)) {
            (Size::ALL, Some(file)) => file.fetch_all(cx, ahead)?,
            (Size::ALL, None) => {
                if let Some(rest) = cx.call_method(self.below(cx)?, "readall", &[])?.some() {
                    Ahead::append(ahead, cx, returned_bytes(cx, "readall", rest)?.to_vec())?;
                }
            }
            _ => {
                while let missing @ 1.. = size.saturating_sub(ahead.get(cx).rest().len())
                    && self.fetch(cx, ahead, missing)?
                {}
            }
        }
        Ok(ahead.get_mut(cx).take(size))
    }

    /// `read1(size)`.
    pub fn read_once(self, cx: &mut Context, size: usize) -> Result<Vec<u8>> {
        let ahead = self.start_reading(cx, "read1", "read of")?;
        if size > 0 && ahead.get(cx).rest().is_empty() {
            self.fetch(cx, ahead, if size == Size::ALL { 0 } else { size })?;
        }
        Ok(ahead.get_mut(cx).take(size))
    }

    fn read_line(self, cx: &mut Context<'v>, limit: usize) -> Result<Bytes<'v>> {
        let (ahead, mut scanned) = (self.start_reading(cx, "read", "readline of")?, 0);
        let end = loop {
            let rest = ahead.get(cx).rest();
            if let Some(offset) = memchr::memchr(b'\n', rest.get(scanned..limit.min(rest.len())).unwrap_or_default()) {
                break scanned + offset + 1;
            }
            scanned = rest.len();
            if scanned >= limit || !self.fetch(cx, ahead, 0)? {
                break limit.min(ahead.get(cx).rest().len());
            }
        };
        let line = Bytes::new(cx, &ahead.get(cx).rest()[..end]);
        ahead.get_mut(cx).skip(end);
        Ok(line)
    }

    /// Gives back to the raw stream what was read ahead.
    #[inline]
    fn rewind(self, cx: &mut Context) -> Result<()> {
        let ahead = self.ahead(cx)?;
        if let count @ 1.. = ahead.get(cx).rest().len() {
            ahead.get_mut(cx).skip(count);
            cx.call_method(self.below(cx)?, "seek", &[*cx.int(-(count as i64)), Value::int(1)])?;
        }
        Ok(())
    }

    /// `write(bytes)`.
    #[inline]
    pub fn write_bytes(self, cx: &mut Context, bytes: &[u8]) -> Result<()> {
        let (descriptor, capacity) = (self.descriptor(cx), self.capacity(cx).unwrap_or(0));
        if descriptor.is_none() {
            self.check_open(cx, "write to")?;
        }
        require(cx, self.is_writable(cx), "write")?;
        if self.is_readable(cx) {
            self.rewind(cx)?;
        }
        if let Some(descriptor) = descriptor {
            return descriptor.write(cx, bytes, capacity);
        }
        let Some(pending) = self.pending(cx) else { return Ok(()) };
        if pending.bytes(cx).len() + bytes.len() > capacity {
            self.write_pending(cx)?;
        }
        pending.extend(cx, bytes)?;
        if bytes.len() > capacity { self.write_pending(cx) } else { Ok(()) }
    }

    /// Hands what waits to a raw stream that guest code defines.
    fn write_pending(self, cx: &mut Context) -> Result<()> {
        let Some(pending) = self.pending(cx) else { return Ok(()) };
        while let waiting @ 1.. = pending.bytes(cx).len().min(MAX_CHUNK) {
            cx.poll()?;
            let written = cx.scope(|cx| {
                let chunk = Bytes::new(cx, &pending.bytes(cx)[..waiting.min(pending.bytes(cx).len())]);
                let Some(count) = cx.call_method(self.below(cx)?, "write", &[*chunk])?.some() else {
                    let message = *cx.str("write could not complete without blocking");
                    return Err(raise_new(cx, &BLOCKING_IO_ERROR, &[Value::int(libc::EAGAIN), message, Value::int(0)]));
                };
                cx.index_i64(count)
            })?;
            let Some(count) = usize::try_from(written).ok().filter(|&count| count <= waiting) else {
                let range = format!("should have been between 0 and {waiting}");
                return Err(cx.error(&OS_ERROR, format!("raw write() returned invalid length {written} ({range})")));
            };
            let bytes = pending.bytes_mut(cx);
            bytes.drain(..count.min(bytes.len()));
        }
        Ok(())
    }

    /// `flush()`.
    pub fn flush_bytes(self, cx: &mut Context) -> Result<()> {
        self.check_open(cx, "flush of")?;
        if !self.is_writable(cx) {
            return Ok(());
        }
        self.descriptor(cx).map_or_else(|| Ok(()), |descriptor| descriptor.flush(cx))?;
        self.write_pending(cx).and_then(|()| self.rewind(cx))
    }
}

/// `<class name=… mode=…>`, with those of the attributes that the stream has.
pub(super) fn describe<'v>(cx: &mut Context<'v>, stream: Value<'v>, attributes: &[&str]) -> Result<Str<'v>> {
    use crate::lang::python::{objects, text};

    let class = objects::full_name(cx, cx.class_of(stream))?;
    text::guarded_repr(cx, stream, "...", |cx, out| {
        out.push(format!("<{class}"));
        for name in attributes {
            let found = cx.find_attr(stream, cx.name(name));
            if let Some(value) = cx.tolerate(found, &classes::VALUE_ERROR)?.flatten() {
                out.push(format!(" {name}="));
                text::write_repr(cx, out, value)?;
            }
        }
        out.push(">");
        Ok(())
    })
}

#[natives]
impl BufferedMembers {
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, _args: Args<'_, 'v>) -> Result<Buffered<'v>> {
        Buffered::create_as(cx, cls, &[])
    }

    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: Buffered<'v>,
        #[named] raw: Value<'v>,
        #[named] buffer_size: Option<i64>,
    ) -> Result<()> {
        let (reads, writes) = (!cx.is_a(*this, &WRITER), !cx.is_a(*this, &READER));
        for (is_needed, ability) in [(reads && writes, "seekable"), (reads, "readable"), (writes, "writable")] {
            if is_needed {
                check_able(cx, raw, ability)?;
            }
        }
        match buffer_size.unwrap_or(DEFAULT_BUFFER_SIZE as i64) {
            ..=0 => return Err(cx.value_error("buffer size must be strictly positive")),
            size => this.attach(cx, raw, size as usize, [reads, writes]),
        }
        Ok(())
    }

    /// Reads `size` bytes, or else all that is left.
    fn read<'v>(cx: &mut Context<'v>, this: Buffered<'v>, size: OrNone<i64>) -> Result<Bytes<'v>> {
        match size.0.unwrap_or(-1) {
            ..-1 => Err(cx.value_error("read length must be non-negative or -1")),
            size => this.read_bytes(cx, size.try_into().unwrap_or(Size::ALL)).map(|bytes| Bytes::new(cx, &bytes)),
        }
    }

    /// Reads at most `size` bytes, with at most one read of the raw stream.
    fn read1<'v>(cx: &mut Context<'v>, this: Buffered<'v>, size: OrNone<Size>) -> Result<Bytes<'v>> {
        this.read_once(cx, Size::limit(size)).map(|bytes| Bytes::new(cx, &bytes))
    }

    /// Gives some of the coming bytes, and leaves them to be read.
    fn peek<'v>(cx: &mut Context<'v>, this: Buffered<'v>, _size: Option<i64>) -> Result<Bytes<'v>> {
        let ahead = this.start_reading(cx, "peek", "peek of")?;
        if ahead.get(cx).rest().is_empty() {
            this.fetch(cx, ahead, 0)?;
        }
        Ok(Bytes::new(cx, ahead.get(cx).rest()))
    }

    /// Reads up to and including the next newline, or at most `size` bytes.
    fn readline<'v>(cx: &mut Context<'v>, this: Buffered<'v>, size: OrNone<Size>) -> Result<Bytes<'v>> {
        this.read_line(cx, Size::limit(size))
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Buffered<'v>) -> Result<Value<'v>> {
        next_line(cx, this.instance(), |cx| Ok(*this.read_line(cx, Size::ALL)?))
    }

    /// Writes all the bytes, and returns how many they are.
    fn write<'v>(cx: &mut Context<'v>, this: Buffered<'v>, buffer: Buffer<'v>) -> Result<usize> {
        let bytes = buffer.detached(cx);
        this.write_bytes(cx, &bytes).map(|()| bytes.len())
    }

    /// Writes out what is buffered.
    fn flush<'v>(cx: &mut Context<'v>, this: Buffered<'v>) -> Result<()> {
        this.flush_bytes(cx)
    }

    /// Moves to an offset from the start (0), the position (1) or the end (2).
    fn seek<'v>(cx: &mut Context<'v>, this: Buffered<'v>, target: i64, whence: Option<i64>) -> Result<Value<'v>> {
        let whence = whence.unwrap_or(0);
        if !(0..=2).contains(&whence) {
            return Err(cx.value_error(format!("whence value {whence} unsupported")));
        }
        this.check_open(cx, "seek of")?;
        check_able(cx, this.below(cx)?, "seekable")?;
        this.write_pending(cx)?;
        let ahead = this.ahead(cx)?;
        let target = target.saturating_sub(if whence == 1 { ahead.get(cx).rest().len() as i64 } else { 0 });
        let position = cx.call_method(this.below(cx)?, "seek", &[*cx.int(target), *cx.int(whence)])?;
        ahead.get_mut(cx).skip(Size::ALL);
        Ok(position)
    }

    /// Gives the position.
    fn tell<'v>(cx: &mut Context<'v>, this: Buffered<'v>) -> Result<i128> {
        let position = cx.call_method(this.below(cx)?, "tell", &[])?;
        let position = i128::from(cx.index_i64(position)?);
        let waiting = this.pending(cx).map_or(0, |pending| pending.bytes(cx).len());
        Ok((position + waiting as i128 - this.ahead(cx)?.get(cx).rest().len() as i128).max(0))
    }

    /// Cuts or extends the stream to a size, by default the position.
    fn truncate<'v>(cx: &mut Context<'v>, this: Buffered<'v>, pos: Option<Value<'v>>) -> Result<Value<'v>> {
        this.check_open(cx, "truncate of")?;
        require(cx, this.is_writable(cx), "truncate")?;
        this.flush_bytes(cx)?;
        cx.call_method(this.below(cx)?, "truncate", &[pos.unwrap_or(Value::NONE)])
    }

    /// Says whether the stream can be read.
    fn readable<'v>(cx: &mut Context<'v>, this: Buffered<'v>) -> Result<bool> {
        Ok(this.is_readable(cx) && ask(cx, this.below(cx)?, "readable")?)
    }

    /// Says whether the stream can be written.
    fn writable<'v>(cx: &mut Context<'v>, this: Buffered<'v>) -> Result<bool> {
        Ok(this.is_writable(cx) && ask(cx, this.below(cx)?, "writable")?)
    }

    /// Flushes the stream and closes the raw one.
    fn close<'v>(cx: &mut Context<'v>, this: Buffered<'v>) -> Result<()> {
        this.ahead(cx)?.get_mut(cx).skip(Size::ALL);
        flush_and_close(cx, *this, this.below(cx)?)
    }

    /// Flushes the stream, and gives up the raw one.
    fn detach<'v>(cx: &mut Context<'v>, this: Buffered<'v>) -> Result<Value<'v>> {
        let raw = this.below(cx)?;
        cx.call_method(*this, "flush", &[])?;
        this.set_raw(cx, ());
        this.set_file(cx, ());
        Ok(raw)
    }

    /// Writes out what waits, and leaves the raw stream to its own finalizer.
    fn __del__<'v>(cx: &mut Context<'v>, this: Buffered<'v>) -> Result<()> {
        let written = this.write_pending(cx);
        cx.tolerate(written, &classes::VALUE_ERROR).map(drop)
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Buffered<'v>) -> Result<Str<'v>> {
        describe(cx, *this, &["name"])
    }
}
