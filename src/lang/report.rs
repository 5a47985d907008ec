//! Syntax errors and the reports of uncaught exceptions, for a front end that has none of its own.

use std::fmt::Write;

use heddle::bytecode::SourceError;
use heddle::*;

use super::{Ending, FrontEnd};

/// How many calls are shown from each end of a long traceback.
const CALLS_AT_EACH_END: usize = 10;

static SYNTAX_ERROR: ClassDef = ClassDef::new("SyntaxError").extends(&classes::EXCEPTION);

/// Raises a `SyntaxError` whose message gives the place.
pub fn syntax_error(cx: &Context, error: &SourceError) -> Thrown {
    cx.error(&SYNTAX_ERROR, error.to_string())
}

/// Reports an exception that nothing caught. Only a halt or an interrupt is handed back.
pub(super) fn settle(front_end: &(impl FrontEnd + ?Sized), cx: &mut Context, thrown: Thrown) -> Result<Ending> {
    let exception = cx.catch_any(thrown)?;
    // What the program printed comes before its report. A failure here recurs at the last flush.
    _ = front_end.flush(cx);
    let report = front_end.report(cx, exception);
    let report = cx.tolerate(report, &classes::EXCEPTION)?;
    let report = report.unwrap_or_else(|| format!("{}\n", cx.type_name(*exception)));
    _ = cx.host().write_stream(Stream::Error, report.as_bytes());
    Ok(if cx.is_a(*exception, &classes::KEYBOARD_INTERRUPT) { Ending::Interrupted } else { Ending::Failed })
}

/// The calls that an exception passed through, outermost first, and then its class and its message.
pub(super) fn render<'v>(cx: &mut Context<'v>, exception: Exception<'v>) -> Result<String> {
    let calls: Vec<_> = std::iter::successors(exception.traceback(cx), |call| call.next(cx)).collect();
    let omitted = CALLS_AT_EACH_END..calls.len().saturating_sub(CALLS_AT_EACH_END);
    let mut text = String::from(if calls.is_empty() { "" } else { "Traceback (most recent call last):\n" });
    for (index, &call) in calls.iter().enumerate() {
        if !omitted.contains(&index) {
            describe_call(cx, call, &mut text);
        } else if index == omitted.start {
            _ = writeln!(text, "  ... {} more", omitted.len());
        }
    }
    _ = write!(text, "{}", cx.type_name(*exception));
    for (index, &argument) in exception.arguments(cx).items().iter().enumerate() {
        let step = (cx.language().format)(cx, argument, None)?;
        if let Some(shown) = Str::of(cx.finish(step)?) {
            cx.reserve(text.len() + shown.text().len(), 2)?;
            _ = write!(text, "{} {shown}", if index == 0 { ':' } else { ',' });
        }
    }
    Ok(text + "\n")
}

fn describe_call(cx: &Context, call: Traceback, text: &mut String) {
    let bytecode = call.function(cx).code(cx).bytecode();
    let source = &bytecode.source;
    let place = source.locate(call.start(cx) as u32);
    _ = writeln!(text, "  {}:{}:{}, in {}", source.name(), place.line, place.column + 1, bytecode.name);
    if let Some(line) = source.line(place.line).map(str::trim).filter(|line| !line.is_empty()) {
        _ = writeln!(text, "    {line}");
    }
}
