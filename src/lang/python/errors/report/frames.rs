//! The frames of a traceback.

use heddle::*;

use super::excerpt::excerpt;
use crate::lang::python::errors::traceback::activation;
use crate::lang::python::system::sys;

/// How many frames in a row may show one line before the rest are only counted.
const REPEATS_SHOWN: usize = 3;

/// The calls that an exception passed through, outermost first.
pub(super) fn calls<'v>(cx: &Context<'v>, exception: Exception) -> Vec<Activation<'v>> {
    let entries = std::iter::successors(exception.traceback(cx), |entry| entry.next(cx));
    entries.inspect(|_| cx.spend(16)).map(|entry| activation(cx, entry)).collect()
}

pub(super) fn render(cx: &mut Context, exception: Exception) -> Result<String> {
    let limit = sys(cx)?.get_str(cx, "tracebacklimit").and_then(Int::of);
    let limit = limit.map_or(usize::MAX, |limit| limit.saturate().try_into().unwrap_or(0));
    let calls = calls(cx, exception);
    let places: Vec<_> = calls[calls.len().saturating_sub(limit)..]
        .iter()
        .map(|call| (call.function.code(cx).bytecode(), call.span))
        .map(|(code, span)| ((code.source.name(), code.source.line_number(span.start), &code.name), &code.source, span))
        .collect();
    let mut text = String::new();
    for run in places.chunk_by(|left, right| left.0 == right.0) {
        for &((file, line, name), source, span) in run.iter().take(REPEATS_SHOWN) {
            cx.poll()?;
            cx.reserve(text.len(), 2)?;
            text += &format!("  File \"{file}\", line {line}, in {name}\n");
            text += &excerpt(source, span);
        }
        match run.len().saturating_sub(REPEATS_SHOWN) {
            0 => {}
            1 => text += "  [Previous line repeated 1 more time]\n",
            more => text += &format!("  [Previous line repeated {more} more times]\n"),
        }
    }
    Ok(text)
}
