//! The printed form of values, which printing, interpolation and `serialize` share.

use std::fmt::Write;

use heddle::text::{Text, TextBuf};
use heddle::*;

use super::{Descent, View, check_nesting, hashmap, view};
use crate::lang::growth;

/// Appends to a buffer that guest data can make large, within the memory limit.
#[inline]
pub(crate) fn append(cx: &mut Context, out: &mut TextBuf, text: impl AsRef<Text>) -> Result<()> {
    cx.spend(text.as_ref().len());
    growth::make_room(cx, out.encoded_mut(), text.as_ref().len()).map(|()| out.push(text))
}

/// The shortest digits that read back as this float, with an exponent only if it is very large or small.
pub(crate) fn float_text(float: f64) -> String {
    if !float.is_finite() {
        return (if float.is_nan() { "NaN" } else { &"-Infinity"[usize::from(float > 0.0)..] }).to_owned();
    } else if float == 0.0 || (1e-4..1e17).contains(&float.abs()) {
        return float.to_string();
    }
    let scientific = format!("{float:e}");
    let (digits, exponent) = scientific.split_once('e').expect("the format has an exponent");
    let (sign, magnitude) = exponent.strip_prefix('-').map_or(('+', exponent), |magnitude| ('-', magnitude));
    format!("{digits}E{sign}{magnitude:0>2}")
}

/// A value as `print` shows it. A string is itself.
#[inline]
pub(crate) fn printed<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Str<'v>> {
    if let Some(string) = Str::exact(value) {
        return Ok(string);
    } else if let Some(integer) = value.as_small_int() {
        return Ok(cx.str(itoa::Buffer::new().format(integer)));
    }
    let mut out = TextBuf::new();
    write(cx, &mut out, value)?;
    Ok(cx.string(out))
}

/// Appends what [`printed`] gives.
pub(crate) fn write(cx: &mut Context, out: &mut TextBuf, value: Value) -> Result<()> {
    Printer { out, indent: None, path: Descent::TOP }.value(cx, value, false)
}

/// A value with each item of a container on a line of its own.
pub(crate) fn pretty<'v>(cx: &mut Context<'v>, value: Value) -> Result<Str<'v>> {
    let mut out = TextBuf::new();
    Printer { out: &mut out, indent: Some(0), path: Descent::TOP }.value(cx, value, true)?;
    Ok(cx.string(out))
}

fn function_name(cx: &Context, function: Value) -> String {
    match function {
        _ if let Some(function) = Function::exact(function) => function.qualified_name(cx).to_string(),
        _ if let Some(native) = Native::exact(function) => native.name().to_string(),
        _ if let Some(method) = Method::exact(function) => function_name(cx, method.function(cx)),
        _ => String::new(),
    }
}

struct Printer<'a> {
    out: &'a mut TextBuf,
    /// The current indentation, or none to stay on one line.
    indent: Option<usize>,
    path: Descent,
}

impl Printer<'_> {
    fn value(&mut self, cx: &mut Context, value: Value, is_quoted: bool) -> Result<()> {
        let quote = if is_quoted { "\"" } else { "" };
        match view(cx, value) {
            View::Integer(integer) => self.out.push(itoa::Buffer::new().format(integer)),
            View::Float(float) => self.out.push(float_text(float)),
            View::Boolean(truth) if self.indent.is_some() => self.out.push(if truth { "True" } else { "False" }),
            View::Boolean(truth) => self.out.push(if truth { "true" } else { "false" }),
            View::Null => self.out.push("null"),
            View::String(string) => {
                self.out.push(quote);
                append(cx, self.out, string)?;
                self.out.push(quote);
            }
            View::Date(date) => _ = write!(self.out, "{quote}{date}{quote}"),
            View::List(list) => self.items(cx, value, ["[", "]"], list.len(cx), |this, cx, index| {
                let item = cx.pin(list.items(cx)[index]);
                this.value(cx, item, this.indent.is_some() || Str::exact(item).is_some())
            })?,
            View::Bytes(bytes) => self.items(cx, value, ["[", "]"], bytes.bytes(cx).len(), |this, cx, index| {
                this.value(cx, Value::int(bytes.bytes(cx)[index].into()), false)
            })?,
            View::Hashmap(hashmap) => {
                let entries = hashmap::entries(cx, hashmap);
                self.items(cx, value, ["{", "}"], entries.len(), |this, cx, index| {
                    Printer { out: this.out, indent: None, path: this.path }.value(cx, entries[index].0, true)?;
                    this.out.push(": ");
                    this.value(cx, entries[index].1, true)
                })?;
            }
            View::Object(_) => {
                let name = cx.class_of(value).name(cx);
                _ = write!(self.out, "<struct(name={name}, identifier={name}>");
            }
            View::Lambda => _ = write!(self.out, "<lambda(identifier={})>", function_name(cx, value)),
            View::Struct(_) | View::Generator | View::Package => {}
        }
        Ok(())
    }

    fn items(
        &mut self,
        cx: &mut Context,
        container: Value,
        [open, close]: [&str; 2],
        count: usize,
        mut item: impl FnMut(&mut Self, &mut Context, usize) -> Result<()>,
    ) -> Result<()> {
        let (outer, path) = (self.indent, self.path);
        self.path = path.enter(cx, container, Value::NONE)?;
        outer.map_or(Ok(()), |indent| check_nesting(cx, indent / 2))?;
        self.indent = outer.map(|indent| indent + 2);
        self.out.push(open);
        for index in 0..count {
            cx.poll()?;
            match self.indent {
                Some(indent) => self.new_line(cx, if index == 0 { "\n" } else { ",\n" }, indent)?,
                None if index > 0 => append(cx, self.out, ", ")?,
                None => {}
            }
            cx.scope(|cx| item(self, cx, index))?;
        }
        (self.indent, self.path) = (outer, path);
        if let Some(indent) = outer {
            self.new_line(cx, if count == 0 { "\n\n" } else { "\n" }, indent)?;
        }
        append(cx, self.out, close)
    }

    fn new_line(&mut self, cx: &mut Context, ending: &str, indent: usize) -> Result<()> {
        append(cx, self.out, ending.to_owned() + &" ".repeat(indent))
    }
}
