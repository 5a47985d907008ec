//! The reader's place in the text, and its errors.

use std::sync::Arc;

use heddle::bytecode::{Source, Span};
use heddle::*;

use super::{Cells, span_of};
use crate::lang::koskari::data::errors::{FORMAT_STRING_SYNTAX_ERROR, READER_EOF, READER_SYNTAX_ERROR, syntax_error};
use crate::lang::koskari::data::{Place, pragma};

/// How deep forms and blocks may nest.
const MAX_NESTING: usize = 2000;

/// The pieces of syntax that a module's pragma can turn off.
#[derive(Clone, Copy)]
pub(super) struct Switches {
    /// Whether a line that is out of line with its block is an error.
    pub alignment: bool,
    pub brackets: bool,
    pub decorators: bool,
    pub dot_attributes: bool,
    pub fences: bool,
    pub implicit_calls: bool,
    pub index_brackets: bool,
    pub layout: bool,
    pub string_segments: bool,
    pub unary: bool,
}

impl Switches {
    pub fn of(cx: &Context, globals: Dict) -> Self {
        let is_on = |flag| pragma::is_on(cx, globals, flag);
        Self {
            alignment: pragma::choice(cx, globals, "reader/indent") == "error",
            brackets: is_on("reader/brackets"),
            decorators: is_on("reader/decorators"),
            dot_attributes: is_on("reader/dot-attrs"),
            fences: is_on("reader/fences"),
            implicit_calls: is_on("reader/implicit-calls"),
            index_brackets: is_on("reader/index-brackets"),
            layout: is_on("reader/layout"),
            string_segments: is_on("reader/string-segments"),
            unary: is_on("reader/unary"),
        }
    }
}

/// What a colon at the end of an atom means.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Colon {
    /// The atom is a keyword.
    Keyword,
    /// The same, unless it ends the line: then it opens a block.
    OpensBlock,
    /// Any colon starts a format specification.
    StartsSpecification,
}

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    pub source: &'a Arc<Source>,
    /// The source's text, or within an f-string, the text up to its closing quote.
    pub text: &'a str,
    pub at: usize,
    pub switches: Switches,
    /// The functions that read the module's macro characters.
    pub handlers: Option<Dict<'a>>,
    pub colon: Colon,
    /// Whether a backquote is in force, which gives commas their meaning.
    pub is_quasiquoted: bool,
    /// Whether this is a field of an f-string, where `\"` is a quote.
    pub is_in_field: bool,
    depth: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a Arc<Source>, at: usize, switches: Switches, handlers: Option<Dict<'a>>) -> Self {
        let text = source.text();
        Self {
            source,
            text,
            at,
            switches,
            handlers,
            colon: Colon::Keyword,
            is_quasiquoted: false,
            is_in_field: false,
            depth: 0,
        }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn eat(&mut self, expected: &str) -> bool {
        let is_next = self.rest().starts_with(expected);
        self.at += if is_next { expected.len() } else { 0 };
        is_next
    }

    pub fn eat_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let len = rest.find(|next| !test(next)).unwrap_or(rest.len());
        self.at += len;
        &rest[..len]
    }

    /// Skips spaces and a comment, up to the end of the line.
    pub fn skip_spaces(&mut self) {
        self.eat_while(|next| next != '\n' && next.is_whitespace());
        if self.peek() == Some(';') {
            self.eat_while(|next| next != '\n');
        }
    }

    /// Skips spaces, comments and line breaks.
    pub fn skip_blank(&mut self) {
        self.skip_spaces();
        while self.eat("\n") {
            self.skip_spaces();
        }
    }

    /// Whether only spaces and a comment lie between an offset and the end of its line.
    pub fn ends_line(&self, at: usize) -> bool {
        self.text[at..]
            .chars()
            .find(|&next| next == '\n' || !next.is_whitespace())
            .is_none_or(|next| "\n;".contains(next))
    }

    pub fn span_from(&self, start: usize) -> Span {
        span_of(start, self.at)
    }

    pub fn cells<'v>(&self) -> Cells<'a, 'v> {
        Cells::plain(Some(self.source))
    }

    /// Reads something one level further in. The modes that it changes are put back afterwards.
    pub fn nested<'v, T>(
        &mut self,
        cx: &mut Context<'v>,
        read: impl FnOnce(&mut Self, &mut Context<'v>) -> Result<T>,
    ) -> Result<T> {
        if self.depth == MAX_NESTING {
            return Err(self.refuse(cx, self.at, format!("forms are nested more than {MAX_NESTING} deep")));
        }
        cx.check_depth()?;
        cx.poll()?;
        let mut inner = Self { depth: self.depth + 1, ..*self };
        let outcome = read(&mut inner, cx);
        self.at = inner.at;
        outcome
    }

    pub fn error(&self, cx: &mut Context, class: &'static ClassDef, at: usize, message: impl AsRef<str>) -> Thrown {
        let width = self.source.text()[at..].chars().next().map_or(0, char::len_utf8);
        let place = Place { source: self.source.clone(), span: span_of(at, at + width) };
        syntax_error(cx, class, message, Value::NONE, Some(place))
    }

    pub fn refuse(&self, cx: &mut Context, at: usize, message: impl AsRef<str>) -> Thrown {
        let class = if self.is_in_field { &FORMAT_STRING_SYNTAX_ERROR } else { &READER_SYNTAX_ERROR };
        self.error(cx, class, at, message)
    }

    /// The error for text that ends inside something.
    pub fn unfinished(&self, cx: &mut Context, start: usize, what: &str) -> Thrown {
        let opened = self.source.locate(span_of(start, start).start);
        let message = format!("unexpected EOF in {what} opened at line {}, column {}", opened.line, opened.column);
        if self.is_in_field { self.refuse(cx, start, message) } else { self.error(cx, &READER_EOF, start, message) }
    }
}
