//! The last lines of a report: the class, the message and the notes.

use heddle::*;

use super::attempt;
use super::suggest::suggestion;
use crate::lang::python::errors::base::NOTES;
use crate::lang::python::errors::syntax::SyntaxError;
use crate::lang::python::objects::full_name;
use crate::lang::python::text::{encode, repr, to_str};

/// What `show` makes of a value, or `fallback` if it raises.
fn shown<'v>(
    cx: &mut Context<'v>,
    show: fn(&mut Context<'v>, Value) -> Result<Str<'v>>,
    value: Value,
    fallback: &str,
) -> Result<String> {
    let bytes = show(cx, value).and_then(|string| encode(cx, string, "utf-8", "backslashreplace"));
    Ok(attempt(cx, bytes)?.and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_else(|| fallback.to_owned()))
}

pub(super) fn render(cx: &mut Context, exception: Exception) -> Result<String> {
    let name = full_name(cx, cx.class_of(*exception));
    let name = attempt(cx, name)?.unwrap_or_else(|| cx.short_type_name(*exception).to_string());
    let mut text = String::new();
    let mut message = match SyntaxError::of(cx, *exception) {
        Some(error) => locate(cx, error, &mut text)?,
        None => shown(cx, to_str, *exception, "<exception str() failed>")?,
    };
    let hint = suggestion(cx, exception);
    message.extend(attempt(cx, hint)?);
    text += name.strip_prefix("__main__.").unwrap_or(&name);
    text.extend([if message.is_empty() { "" } else { ": " }, &message, "\n"]);
    add_notes(cx, exception, &mut text)?;
    Ok(text)
}

fn add_notes(cx: &mut Context, exception: Exception, text: &mut String) -> Result<()> {
    let notes = cx.find_attr(*exception, cx.name(NOTES));
    let Some(notes) = attempt(cx, notes)?.flatten().and_then(Value::some) else { return Ok(()) };
    if List::of(notes).is_none() && Tuple::of(notes).is_none() {
        *text += &(shown(cx, repr, notes, "<__notes__ repr() failed>")? + "\n");
        return Ok(());
    }
    cx.for_each(notes.payload(), |cx, note| {
        *text += &(shown(cx, to_str, note, "<note str() failed>")? + "\n");
        cx.reserve(text.len(), 2)
    })
}

/// Adds the place of a syntax error to `text`, and returns its message.
fn locate(cx: &mut Context, error: SyntaxError, text: &mut String) -> Result<String> {
    let mut message = match error.msg(cx).some() {
        Some(message) => shown(cx, to_str, message, "<exception str() failed>")?,
        None => "<no detail available>".to_owned(),
    };
    let file = Str::of(error.filename(cx));
    match (error.lineno(cx).as_small_int(), file) {
        (Some(line), _) => *text += &format!("  File \"{}\", line {line}\n", file.unwrap_or(cx.str("<string>"))),
        (None, Some(file)) => message += &format!(" ({file})"),
        (None, None) => {}
    }
    let Some(line) = Str::of(error.text(cx)).map(|line| line.to_string()) else { return Ok(message) };
    let line = line.trim_end_matches('\n');
    let code = line.trim_start_matches([' ', '\n', '\x0c']);
    *text += &format!("    {code}\n");
    let column = |offset: Value| {
        let column = usize::try_from(offset.as_small_int()?).ok()?.checked_sub(1 + line.len() - code.len())?;
        Some(column.min(code.chars().count()))
    };
    if let Some(start) = column(error.offset(cx)) {
        let is_one_line = error.end_lineno(cx).some().is_none_or(|end| end.is(error.lineno(cx)));
        let end = if is_one_line { column(error.end_offset(cx)).unwrap_or(0) } else { code.chars().count() };
        let lead: String = code.chars().take(start).map(|at| if at.is_whitespace() { at } else { ' ' }).collect();
        *text += &format!("    {lead}{}\n", "^".repeat(end.saturating_sub(start).max(1)));
    }
    Ok(message)
}
