//! Standard output, which is buffered unless it is a terminal, and standard error.

use std::io::{self, ErrorKind};

use heddle::*;

use crate::lang::kiwi::value::{number_of, printed, raise};

const CAPACITY: usize = 32 << 10;
/// What a shell reports for a process that a broken pipe has ended.
const BROKEN_PIPE_STATUS: i32 = 141;

#[derive(Default)]
struct Output {
    pending: Vec<u8>,
    is_terminal: Option<bool>,
}

/// Writes what is buffered, and raises nothing.
pub(in crate::lang::kiwi) fn flush_quietly(cx: &mut Context) -> io::Result<()> {
    let mut pending = std::mem::take(&mut cx.state::<Output>().pending);
    let outcome = if pending.is_empty() { Ok(()) } else { cx.host().write_stream(Stream::Output, &pending) };
    pending.clear();
    cx.state::<Output>().pending = pending;
    outcome
}

fn check(cx: &Context, outcome: io::Result<()>) -> Result<()> {
    outcome.map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => cx.halt(Halt::Exit(BROKEN_PIPE_STATUS)),
        _ => raise(cx, "SystemError", format!("Cannot write the output: {error}")),
    })
}

pub(in crate::lang::kiwi) fn flush(cx: &mut Context) -> Result<()> {
    let outcome = flush_quietly(cx);
    check(cx, outcome)
}

fn write_through(cx: &mut Context, stream: Stream, bytes: &[u8]) -> Result<()> {
    let outcome = flush_quietly(cx).and_then(|()| cx.host().write_stream(stream, bytes));
    cx.spend(bytes.len());
    check(cx, outcome)
}

fn write_line(cx: &mut Context, mut bytes: &[u8], ending: &[u8]) -> Result<()> {
    if bytes.len() >= CAPACITY {
        write_through(cx, Stream::Output, std::mem::take(&mut bytes))?;
    }
    let output = cx.state::<Output>();
    output.pending.extend_from_slice(bytes);
    output.pending.extend_from_slice(ending);
    let (is_full, known) = (output.pending.len() >= CAPACITY, output.is_terminal);
    let is_terminal = known.unwrap_or_else(|| {
        let is_terminal = cx.host().is_terminal(Stream::Output);
        *cx.state::<Output>().is_terminal.insert(is_terminal)
    });
    if is_full || is_terminal { flush(cx) } else { Ok(()) }
}

pub(in crate::lang::kiwi) fn write_out(cx: &mut Context, bytes: &[u8]) -> Result<()> {
    write_line(cx, bytes, b"")
}

/// Standard output is flushed first, so that the two keep their order.
pub(super) fn write_err(cx: &mut Context, bytes: &[u8]) -> Result<()> {
    write_through(cx, Stream::Error, bytes)
}

#[natives]
impl Printing {
    fn print<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<()> {
        printed(cx, value).and_then(|text| write_out(cx, text.text().as_bytes()))
    }

    fn println<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<()> {
        printed(cx, value).and_then(|text| write_line(cx, text.text().as_bytes(), b"\n"))
    }

    fn eprint<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<()> {
        printed(cx, value).and_then(|text| write_err(cx, text.text().as_bytes()))
    }

    fn eprintln<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<()> {
        Self::eprint(cx, value).and_then(|()| write_err(cx, b"\n"))
    }

    /// Columns and rows count from 1.
    fn printxy<'v>(cx: &mut Context<'v>, value: Value<'v>, column: Value<'v>, row: Value<'v>) -> Result<()> {
        let [column, row] = [column, row].map(|place| number_of(place).map_or(1, |place| (place as u16).max(1)));
        write_out(cx, format!("\x1b[{row};{column}H").as_bytes())?;
        Self::print(cx, value)
    }
}
