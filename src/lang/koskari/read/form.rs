//! One form: its prefixes, its brackets or its atom, and its suffixes.

use heddle::*;

use super::atom::{is_attribute_part, starts_attribute};
use super::scanner::{Colon, Scanner};
use super::{Cells, Item};
use crate::lang::koskari::data::{Keyword, is_symbol, symbol};

/// The prefixes that quote, the forms that they stand for, and whether commas then unquote.
pub(super) const QUOTES: [(&str, &str, bool); 4] = [
    ("'", "quote", false),
    ("`", "quasiquote", true),
    ("#'", "quote-syntax", false),
    ("#`", "quasiquote-syntax", true),
];

/// What lies between two brackets.
struct Enclosed<'v> {
    items: Vec<Item<'v>>,
    /// What follows a dot.
    tail: Option<Value<'v>>,
}

impl Scanner<'_> {
    /// Reads the form that starts here.
    pub(super) fn form<'v>(&mut self, cx: &mut Context<'v>) -> Result<Item<'v>> {
        self.nested(cx, |this, cx| {
            let start = this.at;
            if let Some(item) = this.custom(cx)? {
                return this.suffixes(cx, start, item);
            } else if this.switches.fences && this.eat("```") {
                return this.fence(cx, start);
            } else if let Some(head) = this.prefix() {
                let operand = this.operand(cx, start, head)?;
                return Ok(this.cells().headed(cx, head, &[operand], this.span_from(start)));
            }
            let primary = this.primary(cx)?;
            this.suffixes(cx, start, primary)
        })
    }

    /// Passes over a prefix, and gives the head of the form that it stands for.
    fn prefix(&mut self) -> Option<&'static str> {
        if let Some(&(_, head, is_quasi)) = QUOTES.iter().find(|(prefix, ..)| self.eat(prefix)) {
            self.is_quasiquoted |= is_quasi;
            return Some(head);
        } else if self.is_quasiquoted && self.eat(",") {
            return Some(if self.eat("@") { "unquote-splicing" } else { "unquote" });
        } else if self.eat("-'") {
            return Some("datumq");
        }
        let mut ahead = self.rest().chars();
        let (first, second) = (ahead.next()?, ahead.next()?);
        let starts_number = second.is_ascii_digit() || (second == '.' && ahead.next()?.is_ascii_digit());
        let starts_operand = second.is_alphabetic() || "_([{".contains(second);
        let is_keyword = || second != '&' && self.atom_text().ends_with(':');
        let head = match first {
            '&' if !second.is_whitespace() && !")]};".contains(second) && !is_keyword() => "ref",
            '-' if self.switches.unary && starts_operand => "-",
            '+' if self.switches.unary && (starts_operand || starts_number) => "+",
            '~' if self.switches.unary && (starts_operand || starts_number) => "~",
            _ => return None,
        };
        self.at += 1;
        Some(head)
    }

    fn is_at_dot(&self) -> bool {
        self.peek() == Some('.') && self.atom_text() == "."
    }

    fn operand<'v>(&mut self, cx: &mut Context<'v>, start: usize, head: &str) -> Result<Item<'v>> {
        let prefix = &self.text[start..self.at];
        self.skip_blank();
        match self.peek() {
            None => Err(self.unfinished(cx, start, head)),
            Some(next) if ")]}".contains(next) || self.is_at_dot() => {
                Err(self.refuse(cx, self.at, format!("invalid use of {prefix}")))
            }
            Some(_) => self.form(cx),
        }
    }

    fn primary<'v>(&mut self, cx: &mut Context<'v>) -> Result<Item<'v>> {
        const BRACKETS: [(&str, char, Option<&str>); 6] = [
            ("(", ')', None),
            ("[", ']', None),
            ("{", '}', Some("gensym-thunk")),
            ("#(", ')', Some("#tuple")),
            ("#[", ']', Some("#list")),
            ("#{", '}', Some("#dict")),
        ];
        let start = self.at;
        let Some(&(_, close, head)) = BRACKETS.iter().find(|(open, ..)| self.eat(open)) else {
            return if self.starts_string() { self.string(cx) } else { self.atom(cx) };
        };
        let Enclosed { mut items, tail } = self.enclosed(cx, start, close)?;
        if head == Some("#dict") && tail.is_none() {
            items = self.entries(cx, &items)?.unwrap_or(items);
        }
        let cells = Cells { is_bracketed: close == ']' && self.switches.brackets, tail, ..self.cells() };
        Ok(match head {
            Some(head) => cells.headed(cx, head, &items, self.span_from(start)),
            None => cells.list(cx, &items, self.span_from(start)),
        })
    }

    /// Reads up to and over a closing bracket.
    fn enclosed<'v>(&mut self, cx: &mut Context<'v>, start: usize, close: char) -> Result<Enclosed<'v>> {
        let outer = std::mem::replace(&mut self.colon, Colon::Keyword);
        let opening = &self.text[start..self.at];
        let (mut items, mut dot, mut tail) = (Vec::new(), None, None);
        loop {
            self.skip_blank();
            let Some(next) = self.peek() else { return Err(self.unfinished(cx, start, &format!("'{opening}' form"))) };
            let (is_closing, is_dot) = (")]}".contains(next), self.is_at_dot());
            match dot {
                Some(_) if tail.is_none() && (is_closing || is_dot) => {
                    return Err(self.refuse(cx, self.at, "invalid list syntax"));
                }
                _ if next == close => break,
                _ if is_closing => return Err(self.refuse(cx, self.at, "mismatched open and close characters")),
                Some(dot) if tail.is_some() => return Err(self.refuse(cx, dot, "invalid use of dot in list")),
                Some(_) => tail = Some(self.form(cx)?.value),
                None if is_dot && items.is_empty() => return Err(self.refuse(cx, self.at, "invalid dotted list")),
                None if is_dot => (dot, self.at) = (Some(self.at), self.at + 1),
                None => items.push(self.form(cx)?),
            }
        }
        (self.colon, self.at) = (outer, self.at + 1);
        Ok(Enclosed { items, tail })
    }

    /// The items of a dict display as `(#tuple key value)` forms, if they all come as `key: value`.
    fn entries<'v>(&self, cx: &mut Context<'v>, mut items: &[Item<'v>]) -> Result<Option<Vec<Item<'v>>>> {
        let mut entries = Vec::new();
        while let [key, after @ ..] = items {
            let name = Keyword::of(cx, key.value).map(|keyword| keyword.name(cx).to_string());
            let (key, value) = match (name, after) {
                (Some(name), [value, rest @ ..]) => {
                    items = rest;
                    if name == "**" {
                        entries.extend([*key, *value]);
                        continue;
                    }
                    (self.interpret(cx, &name, key.span.start as usize)?, *value)
                }
                (None, [colon, value, rest @ ..]) if is_symbol(cx, colon.value, ":") => {
                    items = rest;
                    (*key, *value)
                }
                _ => return Ok(None),
            };
            let span = bytecode::Span { start: key.span.start, end: value.span.end };
            entries.push(self.cells().headed(cx, "#tuple", &[key, value], span));
        }
        Ok(Some(entries))
    }

    fn suffixes<'v>(&mut self, cx: &mut Context<'v>, start: usize, mut item: Item<'v>) -> Result<Item<'v>> {
        loop {
            cx.poll()?;
            let suffix = self.at;
            let (head, mut operands) = if self.switches.index_brackets && self.eat("[") {
                let keys = self.enclosed(cx, suffix, ']')?.items;
                if keys.is_empty() {
                    return Err(self.refuse(cx, suffix, "index brackets require a key"));
                }
                ("item", keys)
            } else if self.switches.dot_attributes && self.eat(".") {
                if !self.rest().starts_with(starts_attribute) {
                    return Err(self.refuse(cx, self.at, "attribute name expected after '.'"));
                }
                let value = symbol(cx, self.eat_while(is_attribute_part));
                ("attr", vec![Item { value, span: self.span_from(suffix + 1) }])
            } else {
                return Ok(item);
            };
            operands.insert(0, item);
            item = self.cells().headed(cx, head, &operands, self.span_from(start));
        }
    }
}
