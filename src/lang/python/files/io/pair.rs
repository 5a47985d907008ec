//! `io.BufferedRWPair`.

use heddle::*;

use super::base::{BUFFERED_BASE, forwarding};
use super::buffered::{READER, WRITER};
use super::*;

#[record(PAIR)]
struct Pair<'v> {
    reading_half: Value<'v>,
    writing_half: Value<'v>,
}

pub(super) static PAIR: ClassDef = ClassDef::new("BufferedRWPair")
    .module("_io")
    .extends(&BUFFERED_BASE)
    .fields(Pair::FIELDS)
    .members(&[PairMembers::ALL, Reading::ALL, Writing::ALL]);

forwarding!(Reading: Pair.reader { read, read1, readinto, readinto1, peek, readable } {});
forwarding!(Writing: Pair.writer { write, flush, writable } { closed });

impl Pair<'_> {
    fn reader<'w>(self, cx: &Context<'w>) -> Result<Value<'w>> {
        self.writer(cx).map(|_| self.reading_half(cx))
    }

    fn writer<'w>(self, cx: &Context<'w>) -> Result<Value<'w>> {
        cx.check_depth()?;
        self.writing_half(cx).some().ok_or_else(|| cx.value_error("I/O operation on uninitialized object"))
    }
}

#[natives]
impl PairMembers {
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, _args: Args<'_, 'v>) -> Result<Pair<'v>> {
        Pair::create_as(cx, cls, &[])
    }

    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: Pair<'v>,
        reader: Value<'v>,
        writer: Value<'v>,
        buffer_size: Option<i64>,
    ) -> Result<()> {
        let size = *cx.int(buffer_size.unwrap_or(DEFAULT_BUFFER_SIZE as i64));
        let reader = cx.call(*cx.class(&READER), &[reader, size])?;
        let writer = cx.call(*cx.class(&WRITER), &[writer, size])?;
        this.set_reading_half(cx, reader);
        this.set_writing_half(cx, writer);
        Ok(())
    }

    /// Closes both streams.
    fn close<'v>(cx: &mut Context<'v>, this: Pair<'v>) -> Result<()> {
        cx.call_method(this.writer(cx)?, "close", &[])?;
        cx.call_method(this.reader(cx)?, "close", &[]).map(drop)
    }

    /// Says whether either stream is a terminal.
    fn isatty<'v>(cx: &mut Context<'v>, this: Pair<'v>) -> Result<bool> {
        Ok(ask(cx, this.writer(cx)?, "isatty")? || ask(cx, this.reader(cx)?, "isatty")?)
    }
}
