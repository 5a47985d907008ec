//! Writes JSON. An instance is an object of its fields, and what JSON lacks is a string of its printed form.

use super::*;
use crate::lang::json::ESCAPES;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    Compact,
    Indented,
    /// As Kiwi prints values: on one line, with a space after each `,` and `:`, and only the escapes that JSON needs.
    Printed,
}

struct Writer {
    out: TextBuf,
    layout: Layout,
    depth: usize,
}

pub(crate) fn to_json(cx: &mut Context, value: Value, layout: Layout) -> Result<TextBuf> {
    let mut writer = Writer { out: TextBuf::new(), layout, depth: 0 };
    cx.scope(|cx| writer.value(cx, cx.pin(value)))?;
    Ok(writer.out)
}

impl Writer {
    fn push(&mut self, cx: &mut Context, text: &str) -> Result<()> {
        value::append(cx, &mut self.out, text)
    }

    fn value<'v>(&mut self, cx: &mut Context<'v>, item: Value<'v>) -> Result<()> {
        match view(cx, item) {
            View::Float(float) if !float.is_finite() => {
                Err(raise(cx, "JsonError", format!("JSON has no number for {}.", value::float_text(float))))
            }
            View::Null | View::Boolean(_) | View::Integer(_) | View::Float(_) => value::write(cx, &mut self.out, item),
            View::List(list) => {
                let mut indices = 0..;
                self.container(cx, ["[", "]"], |cx| Some((None, list.get(cx, indices.next()?)?)))
            }
            View::Hashmap(map) => {
                let mut position = 0;
                self.container(cx, ["{", "}"], |cx| {
                    map.next_entry(cx, &mut position).map(|(key, item)| (Some(key), item))
                })
            }
            View::Object(object) => {
                let mut fields = object.attributes(cx).into_iter();
                self.container(cx, ["{", "}"], |cx| fields.next().map(|(key, item)| (Some(cx.pin(key)), cx.pin(item))))
            }
            _ => self.string(cx, item),
        }
    }

    /// Writes the items that `next` gives, each after its key if it has one.
    fn container(
        &mut self,
        cx: &mut Context,
        [open, close]: [&str; 2],
        mut next: impl for<'w> FnMut(&Context<'w>) -> Option<(Option<Value<'w>>, Value<'w>)>,
    ) -> Result<()> {
        check_nesting(cx, self.depth)?;
        self.push(cx, open)?;
        self.depth += 1;
        let mut is_empty = true;
        while cx.scope(|cx| next(cx).map(|(key, item)| self.item(cx, is_empty, key, item)).transpose())?.is_some() {
            is_empty = false;
        }
        self.depth -= 1;
        if !is_empty {
            self.new_line(cx)?;
        }
        self.push(cx, close)
    }

    fn item<'v>(
        &mut self,
        cx: &mut Context<'v>,
        is_first: bool,
        key: Option<Value<'v>>,
        item: Value<'v>,
    ) -> Result<()> {
        cx.poll()?;
        if !is_first {
            self.push(cx, if self.layout == Layout::Printed { ", " } else { "," })?;
        }
        self.new_line(cx)?;
        if let Some(key) = key {
            self.string(cx, key)?;
            self.push(cx, if self.layout == Layout::Compact { ":" } else { ": " })?;
        }
        self.value(cx, item)
    }

    fn new_line(&mut self, cx: &mut Context) -> Result<()> {
        if self.layout == Layout::Indented {
            self.push(cx, "\n")?;
            indent(cx, &mut self.out, self.depth)?;
        }
        Ok(())
    }

    /// Like .NET, this escapes all that is not ASCII, and all that means something in HTML.
    fn string<'v>(&mut self, cx: &mut Context<'v>, item: Value<'v>) -> Result<()> {
        let is_strict = self.layout != Layout::Printed;
        let needs_escape = |character| match character {
            '"' | '\\' | ..' ' => true,
            '&' | '\'' | '+' | '<' | '>' | '`' | '\x7f'.. => is_strict,
            _ => false,
        };
        let text = value::lossy(value::printed(cx, item)?);
        let mut rest = &*text;
        self.push(cx, "\"")?;
        while let Some((start, character)) = rest.char_indices().find(|&(_, character)| needs_escape(character)) {
            self.push(cx, &rest[..start])?;
            rest = &rest[start + character.len_utf8()..];
            match ESCAPES.iter().find(|&&(_, byte)| character == char::from(byte)) {
                Some(&(letter, _)) if !(is_strict && character == '"') => {
                    value::append(cx, &mut self.out, text::Text::from_encoded(&[b'\\', letter]))?;
                }
                _ => {
                    for unit in character.encode_utf16(&mut [0; 2]) {
                        self.push(cx, &format!("\\u{unit:04X}"))?;
                    }
                }
            }
            cx.poll()?;
        }
        self.push(cx, rest)?;
        self.push(cx, "\"")
    }
}
