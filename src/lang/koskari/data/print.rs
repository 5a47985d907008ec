//! The three printers: `str` of a list, Koskari's `repr`, and Python's `repr` of a list.

use heddle::text::{Text, TextBuf};
use heddle::*;

use super::pair::{Pair, Spine, is_bracketed, is_nil};
use super::symbol::Symbol;
use crate::lang::python::text::{self, output};

/// How the items of a list are written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// As `str` gives them, but strings in quotes.
    Plain,
    /// As Koskari's `repr` gives them.
    Source,
}

fn append(cx: &mut Context, out: &mut TextBuf, text: impl AsRef<Text>) -> Result<()> {
    output::append(cx, out.encoded_mut(), text.as_ref().as_bytes())
}

/// Only quotes are escaped.
fn write_string(cx: &mut Context, out: &mut TextBuf, string: Str) -> Result<()> {
    out.push("\"");
    let mut separator = "";
    for piece in string.text().as_bytes().split(|&byte| byte == b'"') {
        out.push(std::mem::replace(&mut separator, "\\\""));
        append(cx, out, Text::from_encoded(piece))?;
    }
    append(cx, out, "\"")
}

fn write_item(cx: &mut Context, out: &mut TextBuf, item: Value, style: Style) -> Result<()> {
    cx.poll()?;
    cx.check_depth()?;
    cx.scope(|cx| {
        let item = cx.pin(item);
        if let Some(string) = Str::exact(item) {
            return write_string(cx, out, string);
        } else if let Some(symbol) = Symbol::of(cx, item) {
            return append(cx, out, symbol.name(cx).as_str());
        } else if Pair::of(cx, item).is_some() {
            return write_list(cx, out, item, style);
        }
        let text = if style == Style::Plain { text::to_str(cx, item)? } else { repr(cx, item)? };
        append(cx, out, text)
    })
}

fn write_list(cx: &mut Context, out: &mut TextBuf, list: Value, style: Style) -> Result<()> {
    let spine = Spine::of(cx, list);
    let (open, close) = if is_bracketed(cx, list) { ("[", "]") } else { ("(", ")") };
    let loops_to = spine.loops_to(cx);
    append(cx, out, open)?;
    for (index, cell) in spine.cells.iter().enumerate() {
        if index > 0 {
            out.push(if loops_to == Some(index) { " . (" } else { " " });
        }
        write_item(cx, out, cell.car(cx), style)?;
    }
    if let Some(start) = loops_to {
        out.push(if start > 0 { " ...)" } else { " ..." });
    } else if let Some(tail) = spine.dotted_tail(cx) {
        out.push(" . ");
        write_item(cx, out, tail, style)?;
    }
    append(cx, out, close)
}

pub(super) fn list_text<'v>(cx: &mut Context<'v>, list: Value, style: Style) -> Result<Str<'v>> {
    let mut out = TextBuf::new();
    write_list(cx, &mut out, list, style).map(|()| cx.string(out))
}

/// Python's `repr` of a list: the calls that would make it.
pub(super) fn constructor_text<'v>(cx: &mut Context<'v>, list: Value) -> Result<Str<'v>> {
    let prefix = if is_bracketed(cx, list) { "bracket-" } else { "" };
    if is_nil(cx, list) {
        return Ok(cx.str(format!("{prefix}nil")));
    }
    let (spine, mut out) = (Spine::of(cx, list), TextBuf::from(format!("{prefix}cons(")));
    let loops_to = spine.loops_to(cx);
    for (index, cell) in spine.cells.iter().enumerate() {
        if index > 0 && loops_to == Some(index) {
            out.push("cons(");
        }
        text::write_repr(cx, &mut out, cell.car(cx))?;
        out.push(", ");
    }
    match loops_to {
        Some(start) => out.push(if start > 0 { "recursive=True)" } else { "recursive=True" }),
        None => text::write_repr(cx, &mut out, spine.tail)?,
    }
    out.push(")");
    Ok(cx.string(out))
}

/// The form that calls `name` with some arguments.
pub fn call_text(cx: &mut Context, name: &str, positional: &[Value], named: Dict) -> Result<TextBuf> {
    let mut out = TextBuf::from(format!("({name}"));
    for &value in positional {
        out.push(" ");
        write_repr(cx, &mut out, value)?;
    }
    named.all(cx, |cx, name, _, value| {
        out.push(format!(" {}: ", text::to_str(cx, name)?));
        write_repr(cx, &mut out, value).map(|()| true)
    })?;
    out.push(")");
    Ok(out)
}

fn sequence_text<'v>(cx: &mut Context<'v>, sequence: Value<'v>, open: &str, close: &str) -> Result<Str<'v>> {
    text::guarded_repr(cx, sequence, &format!("{open}...{close}"), |cx, out| {
        out.push(open);
        let mut separator = "";
        cx.for_each(sequence.payload(), |cx, item| {
            out.push(std::mem::replace(&mut separator, " "));
            write_repr(cx, out, item)
        })?;
        append(cx, out, close)
    })
}

fn dict_text<'v>(cx: &mut Context<'v>, dict: Dict<'v>) -> Result<Str<'v>> {
    text::guarded_repr(cx, *dict, "#{...}", |cx, out| {
        out.push("#{");
        let mut separator = "";
        dict.all(cx, |cx, key, _, value| {
            out.push(std::mem::replace(&mut separator, " "));
            write_repr(cx, out, key)?;
            out.push(": ");
            write_repr(cx, out, value).map(|()| true)
        })?;
        append(cx, out, "}")
    })
}

/// Appends Koskari's `repr` of a value. It polls, checks the depth, and has its own scope.
pub fn write_repr(cx: &mut Context, out: &mut TextBuf, value: Value) -> Result<()> {
    write_item(cx, out, value, Style::Source)
}

/// Koskari's `repr`, which a class overrides with `__kos_repr__`.
pub fn repr<'v>(cx: &mut Context<'v>, value: Value) -> Result<Str<'v>> {
    let value = cx.pin(value);
    if let Some(hook) = cx.class_of(value).lookup(cx, cx.name("__kos_repr__")) {
        let step = cx.start_member(hook, value, Args::new(&[]))?;
        let text = cx.finish(step)?;
        let refusal = || cx.type_error(format!("__kos_repr__ returned non-string (type {})", cx.type_name(text)));
        Str::of(text).ok_or_else(refusal)
    } else if let Some(string) = Str::of(value) {
        let mut out = TextBuf::new();
        write_string(cx, &mut out, string).map(|()| cx.string(out))
    } else if List::of(value).is_some() {
        sequence_text(cx, value, "#[", "]")
    } else if Tuple::of(value).is_some() {
        sequence_text(cx, value, "#(", ")")
    } else if let Some(dict) = Dict::of(value) {
        dict_text(cx, dict)
    } else if value.is(Value::ELLIPSIS) {
        Ok(cx.str("..."))
    } else {
        text::repr(cx, value)
    }
}
