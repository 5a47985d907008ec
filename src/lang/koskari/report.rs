//! Reports of uncaught errors. They are Python's, but for an error in the form that was being compiled.

use heddle::*;

use super::control::ROUTINES;
use super::data::{Place, errors, repr};
use crate::lang::python::errors::render_report;
use crate::lang::python::text::to_str;

/// How many characters of a refused form are shown.
const MAX_FORM: usize = 200;

/// Takes out of a traceback the frames that are no part of the program: those of the routines, and those of
/// the event loop beneath its first.
fn tidy(cx: &mut Context, exception: Exception) {
    let source_of = |call: &Traceback| {
        let bytecode = call.function(cx).code(cx).bytecode();
        (bytecode.is_resumable, bytecode.source.name() == ROUTINES)
    };
    let mut calls: Vec<_> = std::iter::successors(exception.traceback(cx), |call| call.next(cx)).collect();
    calls.drain(..calls.iter().position(|call| source_of(call).0).unwrap_or(0));
    calls.retain(|call| !source_of(call).1);
    let first = calls
        .into_iter()
        .rfold(None, |next: Option<Traceback>, call| Some(call).inspect(|call| call.set_next(cx, next)));
    exception.set_traceback(cx, first);
}

/// Tidies an exception and those that led to it.
pub fn tidy_all(cx: &mut Context, last: Exception) -> Result<()> {
    let (mut pending, mut seen) = (vec![Exception::from_slot(cx.pin(*last))], foldhash::HashSet::default());
    while let Some(exception) = pending.pop() {
        cx.poll()?;
        if seen.insert(exception.bits()) {
            tidy(cx, exception);
            pending.extend([exception.cause(cx), exception.context(cx)].into_iter().flatten());
        }
    }
    Ok(())
}

/// The file, line and column of a place, and its line with marks under it.
fn pointer(place: &Place) -> String {
    let (at, name) = (place.location(), place.source.name());
    let line = place.source.line(at.line).unwrap_or_default();
    let margin = line.chars().take_while(|next| next.is_whitespace()).count().min(at.column);
    let end = Some(place.source.locate(place.span.end)).filter(|end| end.line == at.line);
    let width = end.map_or(line.chars().count(), |end| end.column).saturating_sub(at.column).max(1);
    let (shown, marks) = (line.chars().skip(margin).collect::<String>(), "^".repeat(width));
    format!("-> {name}:{}:{}\n    {shown}\n    {}{marks}", at.line, at.column + 1, " ".repeat(at.column - margin))
}

/// Notes in a compiler error where it arose, once.
pub fn add_place(cx: &mut Context, error: Exception) -> Result<()> {
    let Some(place) = errors::place_of(cx, *error) else { return Ok(()) };
    let note = *cx.str(pointer(&place));
    match cx.find_attr(*error, cx.name("__notes__"))?.and_then(List::of) {
        Some(notes) if cx.contains(*notes, note)? => Ok(()),
        Some(notes) => notes.push(cx, note).map(|()| notes.items_mut(cx).rotate_right(1)),
        None => cx.call_method(*error, "add_note", &[note]).map(drop),
    }
}

/// Whether a tidied exception was raised by the compiler with no code of the program's under way.
pub fn is_from_compiler(cx: &Context, exception: Exception) -> bool {
    cx.is_a(*exception, &errors::COMPILER_ERROR) && exception.traceback(cx).is_none()
}

pub fn render<'v>(cx: &mut Context<'v>, exception: Exception<'v>) -> Result<String> {
    tidy_all(cx, exception)?;
    if cx.is_a(*exception, &errors::COMPILER_ERROR) {
        add_place(cx, exception)?;
    }
    if !is_from_compiler(cx, exception) {
        return render_report(cx, exception);
    }
    let mut text =
        exception.cause(cx).map_or(Ok(String::new()), |cause| render_report(cx, cause).map(|report| report + "\n"))?;
    text += &format!("{}: {}\n", cx.short_type_name(*exception), to_str(cx, errors::message_of(cx, exception))?);
    let form = errors::form_of(cx, *exception).map(|form| repr(cx, form)).transpose();
    if let Some(form) = cx.tolerate(form, &classes::EXCEPTION)?.flatten() {
        let cut = if form.count() > MAX_FORM { " ..." } else { "" };
        text += &format!("  form: {}{cut}\n", form.part(0, form.count().min(MAX_FORM)));
    }
    if let Some(notes) = cx.find_attr(*exception, cx.name("__notes__"))? {
        cx.for_each(notes, |cx, note| to_str(cx, note).map(|note| text += &format!("{note}\n")))?;
    }
    Ok(text)
}
