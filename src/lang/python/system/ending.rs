//! How a program ends: its report, its last calls, and its status.

use std::io::{self, ErrorKind};

use heddle::lang::Ending;
use heddle::*;

use super::atexit::run_callbacks;
use super::sys::{Settings, sys};
use crate::lang::python::errors::{BROKEN_PIPE_ERROR, SystemExit, os_error, report_uncaught, report_unraisable};
use crate::lang::python::files::{flush_all, write_stderr};
use crate::lang::python::text::to_str;

/// Writes out every buffered stream and file. It runs no guest code, and works after a halt.
pub fn flush(cx: &mut Context) -> io::Result<()> {
    flush_all(cx)
}

fn exit_status(cx: &mut Context, code: Value) -> Result<i32> {
    if let Some(status) = Int::of(code) {
        return Ok(status.to_i64().map_or(-1, |status| status as i32));
    } else if code.is_none() {
        return Ok(0);
    }
    let written = to_str(cx, code).and_then(|message| write_stderr(cx, format!("{message}\n").as_ref()));
    cx.tolerate(written, &classes::BASE_EXCEPTION).map(|_| 1)
}

/// Whether the reader of the output has gone, which is no fault to report.
fn is_closed_pipe(cx: &Context, exception: Exception) -> bool {
    let number = exception.arguments(cx).items().first().and_then(|number| number.as_small_int());
    cx.is_a(*exception, &BROKEN_PIPE_ERROR) && number == Some(libc::EPIPE.into())
}

/// Deals with an exception that nothing caught. Only a halt is handed back.
pub(super) fn settle(cx: &mut Context, thrown: Thrown) -> Result<Ending> {
    let exception = cx.catch_any(thrown)?;
    // What the program printed comes before its report. A failure here recurs at the last flush.
    _ = flush_all(cx);
    if let Some(request) = SystemExit::of(cx, *exception) {
        return exit_status(cx, request.code(cx)).map(Ending::Exited);
    } else if !is_closed_pipe(cx, exception)
        && let Err(thrown) = report_uncaught(cx, exception)
    {
        let request = cx.catch_any(thrown).map(|exception| SystemExit::of(cx, *exception))?;
        return request.map_or(Ok(Ending::Failed), |request| exit_status(cx, request.code(cx)).map(Ending::Exited));
    }
    Ok(if cx.is_a(*exception, &classes::KEYBOARD_INTERRUPT) { Ending::Interrupted } else { Ending::Failed })
}

/// Flushes the objects that the program has put in place of the standard streams.
fn flush_replacements(cx: &mut Context) -> Result<()> {
    let globals = sys(cx)?;
    for (name, original) in [("stdout", "__stdout__"), ("stderr", "__stderr__")] {
        let is_original = |stream: &Value| globals.get_str(cx, original).is_some_and(|original| original.is(*stream));
        if let Some(stream) = globals.get_str(cx, name).filter(|stream| !is_original(stream)) {
            let flushed = cx.call_method(stream, "flush", &[]);
            cx.tolerate(flushed, &classes::BASE_EXCEPTION)?;
        }
    }
    Ok(())
}

fn wind_up(cx: &mut Context, outcome: Result<()>) -> Result<Ending> {
    let ending = outcome.map_or_else(|thrown| settle(cx, thrown), |()| Ok(Ending::Exited(0)))?;
    run_callbacks(cx)?;
    flush_replacements(cx)?;
    cx.state::<Settings>().is_finalizing = true;
    cx.finalize_all()?;
    let Err(error) = flush_all(cx) else { return Ok(ending) };
    if error.kind() != ErrorKind::BrokenPipe {
        let thrown = os_error(cx, &error, None);
        report_unraisable(cx, thrown, "while flushing output")?;
        _ = flush_all(cx);
    }
    Ok(if ending == Ending::Exited(0) { Ending::Failed } else { ending })
}

/// Ends a program: reports what it did not catch, makes its `atexit` calls, runs the finalizers
/// and flushes its output. After a halt it only flushes.
pub fn conclude(cx: &mut Context, outcome: Result<()>) -> Ending {
    wind_up(cx, outcome).unwrap_or_else(|_| {
        _ = flush_all(cx);
        cx.halted().map_or(Ending::Interrupted, Ending::from)
    })
}
