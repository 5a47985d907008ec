//! The reader: source text to forms.
//!
//! `form` reads what is within brackets. Outside them, `line` reads a tree of lines and blocks, and
//! `fold` turns that into forms, with the help of the `layouts` that some heads have.

mod atom;
mod custom;
mod fence;
mod fold;
mod form;
mod layouts;
mod line;
mod quoted;
mod scanner;
mod string;

use std::sync::Arc;

use heddle::bytecode::{Source, Span};
use heddle::*;

pub use self::custom::{READER_GLOBAL, provide_reader};
use self::fold::Folder;
pub use self::layouts::define_layouts;
pub use self::quoted::{apply_layouts, is_quoted_block};
use self::scanner::{Scanner, Switches};
use super::data::{Pair, nil_of, pragma};

/// Reads one top-level form at a time, since each may change how the next is read.
pub struct Reader {
    source: Arc<Source>,
    at: usize,
}

impl Reader {
    /// The source's lines end in `\n` alone.
    pub fn new(source: Arc<Source>) -> Self {
        let text = source.text();
        let at = if text.starts_with("#!") { text.find('\n').unwrap_or(text.len()) } else { 0 };
        Self { source, at }
    }

    /// The next form. Layouts and pragmas come from the globals of the module that it is for.
    pub fn next<'v>(&mut self, cx: &mut Context<'v>, globals: Dict<'v>) -> Result<Option<(Value<'v>, Span)>> {
        pragma::inherit(cx, globals);
        let switches = Switches::of(cx, globals);
        let mut scanner = Scanner::new(&self.source, self.at, switches, custom::handlers(cx, globals));
        let item = if switches.layout {
            scanner.top_level(cx, Folder { source: Some(&self.source), globals })?
        } else {
            scanner.skip_blank();
            scanner.peek().map(|_| scanner.form(cx)).transpose()?
        };
        self.at = scanner.at;
        Ok(item.map(|item| (item.value, item.span)))
    }
}

/// A form, and where it was read.
#[derive(Clone, Copy)]
struct Item<'v> {
    value: Value<'v>,
    span: Span,
}

fn span_of(start: usize, end: usize) -> Span {
    let offset = |at| u32::try_from(at).unwrap_or(u32::MAX);
    Span { start: offset(start), end: offset(end) }
}

/// How the cells of a list are made.
#[derive(Clone, Copy)]
struct Cells<'a, 'v> {
    /// Where the items were read, if they were.
    source: Option<&'a Arc<Source>>,
    is_bracketed: bool,
    /// What follows a dot.
    tail: Option<Value<'v>>,
}

impl<'a, 'v> Cells<'a, 'v> {
    fn plain(source: Option<&'a Arc<Source>>) -> Self {
        Self { source, is_bracketed: false, tail: None }
    }

    fn list(self, cx: &mut Context<'v>, items: &[Item], span: Span) -> Item<'v> {
        let mut value = self.tail.unwrap_or_else(|| nil_of(cx, self.is_bracketed));
        for (index, item) in items.iter().enumerate().rev() {
            let cell = Pair::new(cx, item.value, value, self.is_bracketed);
            if let Some(source) = self.source {
                let start = if index == 0 { span.start } else { item.span.start.min(span.end) };
                cell.set_place(cx, source, Span { start, ..span }, item.span);
            }
            value = *cell;
        }
        Item { value, span }
    }

    /// A list whose head is a symbol that the source does not spell out.
    fn headed(self, cx: &mut Context<'v>, head: &str, rest: &[Item], span: Span) -> Item<'v> {
        let rest = self.list(cx, rest, span).value;
        let head = Item { value: super::data::symbol(cx, head), span };
        Self { tail: Some(rest), is_bracketed: false, ..self }.list(cx, &[head], span)
    }
}
