//! What a person is told about an error that nothing caught.

use std::fmt::Write;

use heddle::bytecode::{Source, Span};
use heddle::*;

use super::output::write_err;
use super::{describe, library_globals, package};

/// The attribute in which a syntax error keeps its rendered place.
const PLACE: &str = "<place>";
/// How many of the calls under way are listed.
const MAX_CALLS: usize = 12;
/// How many characters of a long line are shown on each side of the place.
const MARGIN: usize = 120;

fn position(source: &Source, offset: u32) -> String {
    let place = source.locate(offset);
    format!("{}:{}:{}", source.name(), place.line, place.column + 1)
}

/// The position, the line, and carets under the span.
fn place(source: &Source, span: Span) -> String {
    let start = source.locate(span.start);
    let skipped = start.column.saturating_sub(MARGIN);
    let line: Vec<_> = source.line(start.line).unwrap_or_default().chars().skip(skipped).take(2 * MARGIN).collect();
    let (before, after) = line.split_at((start.column - skipped).min(line.len()));
    let padding: String = before.iter().map(|&character| if character == '\t' { '\t' } else { ' ' }).collect();
    let marked = source.text().get(span.start as usize..span.end as usize).unwrap_or_default();
    let carets = "^".repeat(marked.chars().take(after.len()).count().max(1));
    format!("File: {}\n{}\n{padding}{carets}\n", position(source, span.start), String::from_iter(&line))
}

pub(super) fn set_place(cx: &mut Context, error: Exception, source: &Source, span: Span) -> Result<()> {
    Instance::from_slot(*error).set(cx, cx.name(PLACE), *cx.str(place(source, span)))
}

/// The report on an error, and on any errors that kept packages from loading, which are often its cause.
pub(in crate::lang::kiwi) fn render<'v>(cx: &mut Context<'v>, error: Exception<'v>) -> Result<String> {
    let mut text = render_one(cx, error)?;
    let (failures, mut position) = (package::failures(cx), 0);
    while let Some((name, failure)) = failures.next_entry(cx, &mut position) {
        if let Some((name, failure)) = Str::exact(name).zip(Exception::of(cx, failure)) {
            _ = write!(text, "\nEarlier, the package `{name}` did not finish loading:\n{}", render_one(cx, failure)?);
        }
    }
    Ok(text)
}

/// It points into the program, and not into the library that the program called.
fn render_one<'v>(cx: &mut Context<'v>, error: Exception<'v>) -> Result<String> {
    let (name, message) = describe(cx, error);
    cx.reserve(name.text().len() + message.text().len(), 2)?;
    let mut text = format!("[{name}]: {message}\n");
    let library = library_globals(cx);
    let calls = std::iter::successors(error.traceback(cx), |call| call.next(cx));
    let calls =
        calls.map(|call| (call.function(cx).code(cx), Span { start: call.start(cx) as u32, end: call.end(cx) as u32 }));
    let mut calls: Vec<_> = calls.filter(|(code, _)| !code.globals().is(*library)).collect();
    calls.reverse();
    let own_place = Instance::from_slot(*error).get(cx, cx.name(PLACE)).and_then(Str::exact);
    match (own_place, calls.first()) {
        (Some(own), _) => text += &own.to_string(),
        (None, Some((code, span))) => text += &place(&code.bytecode().source, *span),
        (None, None) => {}
    }
    if calls.len() > usize::from(own_place.is_none()) {
        for (code, span) in calls.iter().take(MAX_CALLS) {
            let bytecode = code.bytecode();
            _ = writeln!(text, "at {} in {}", bytecode.qualified_name, position(&bytecode.source, span.start));
        }
    }
    if calls.len() > MAX_CALLS {
        _ = writeln!(text, "... and {} more calls", calls.len() - MAX_CALLS);
    }
    Ok(text)
}

/// Writes that report to standard error.
pub(in crate::lang::kiwi) fn report<'v>(cx: &mut Context<'v>, error: Exception<'v>) -> Result<()> {
    render(cx, error).and_then(|text| write_err(cx, text.as_bytes()))
}
