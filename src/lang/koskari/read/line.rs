//! Lines, and the blocks that a colon and indentation make of them.

use heddle::bytecode::Span;
use heddle::*;

use super::fold::Folder;
use super::form::QUOTES;
use super::scanner::{Colon, Scanner};
use super::{Item, span_of};
use crate::lang::koskari::data::errors::{LAYOUT_ERROR, READER_EOF, READER_ERROR};
use crate::lang::koskari::data::{Keyword, symbol};

/// A line, with the block that it opens.
pub(super) struct Line<'v> {
    /// Only a line that was made at run time can have none.
    pub items: Vec<Item<'v>>,
    pub body: Option<Vec<Line<'v>>>,
    /// A form for each of the `@` lines before it.
    pub decorators: Vec<Item<'v>>,
    /// It includes the body.
    pub span: Span,
}

impl<'v> Line<'v> {
    pub fn new(items: Vec<Item<'v>>, body: Option<Vec<Self>>, span: Span) -> Self {
        Self { items, body, decorators: Vec::new(), span }
    }
}

fn is_call(cx: &Context, items: &[Item]) -> bool {
    items.len() > 1 + usize::from(Keyword::of(cx, items[0].value).is_some())
}

impl Scanner<'_> {
    /// Reads a line at the margin, with its block and the peers that follow it.
    pub(super) fn top_level<'v>(&mut self, cx: &mut Context<'v>, folder: Folder<'_, 'v>) -> Result<Option<Item<'v>>> {
        let indentation = match self.next_line() {
            None => {
                self.at = self.text.len();
                return Ok(None);
            }
            Some((1.., next)) if self.switches.alignment => return Err(self.refuse(cx, next.at, "unexpected indent")),
            Some((indentation, next)) => {
                *self = next;
                indentation
            }
        };
        let mut lines = vec![self.line(cx, indentation)?];
        let peers = folder.peers(cx, &lines[0]);
        while let Some((0, next)) = self.next_line()
            && peers.contains(&next.atom_text().trim_end_matches(':'))
        {
            *self = next;
            lines.push(self.line(cx, 0)?);
        }
        Ok(folder.forms(cx, &lines)?.pop())
    }

    /// The indentation of the next line that is not blank, and a scanner at its first form.
    fn next_line(&self) -> Option<(usize, Self)> {
        let mut ahead = *self;
        ahead.skip_blank();
        ahead.peek()?;
        let margin = self.text[..ahead.at].rfind('\n').map_or(0, |at| at + 1);
        Some((self.text[margin..ahead.at].chars().count(), ahead))
    }

    /// Reads forms up to the end of the line, and says whether a colon ended them.
    fn items<'v>(&mut self, cx: &mut Context<'v>) -> Result<(Vec<Item<'v>>, bool)> {
        self.colon = Colon::OpensBlock;
        let mut items = Vec::new();
        while !self.ends_line(self.at) {
            self.skip_spaces();
            if self.peek() == Some(':') && self.ends_line(self.at + 1) {
                self.at += 1;
                return Ok((items, true));
            }
            items.push(self.form(cx)?);
        }
        Ok((items, false))
    }

    fn line<'v>(&mut self, cx: &mut Context<'v>, indentation: usize) -> Result<Line<'v>> {
        self.nested(cx, |this, cx| {
            let decorators = this.decorators(cx, indentation)?;
            let start = this.at;
            let line = match this.quoted_header(cx)? {
                Some((quote, items)) => {
                    let block = this.block(cx, items, start, indentation)?;
                    let quote = Item { value: symbol(cx, quote), span: span_of(start, start + 1) };
                    Line::new(vec![quote], Some(vec![block]), this.span_from(start))
                }
                None => match this.items(cx)? {
                    (items, true) => this.block(cx, items, start, indentation)?,
                    (items, false) if !this.switches.implicit_calls && is_call(cx, &items) => {
                        return Err(this.error(cx, &LAYOUT_ERROR, start, "multiple forms on one layout line"));
                    }
                    (items, false) => Line::new(items, None, this.span_from(start)),
                },
            };
            Ok(Line { decorators, ..line })
        })
    }

    fn decorators<'v>(&mut self, cx: &mut Context<'v>, indentation: usize) -> Result<Vec<Item<'v>>> {
        let mut decorators = Vec::new();
        while self.switches.decorators && self.eat("@") {
            let start = self.at;
            decorators.push(match self.items(cx)? {
                (_, true) => return Err(self.refuse(cx, self.at - 1, "a decorator line cannot open a block")),
                (items, _) if items.is_empty() => return Err(self.refuse(cx, start, "empty decorator line")),
                (items, _) if items.len() == 1 => items[0],
                (items, _) => self.cells().list(cx, &items, self.span_from(start)),
            });
            match self.next_line() {
                Some((found, next)) if found == indentation => *self = next,
                Some((_, next)) => {
                    return Err(self.refuse(cx, next.at, "decorator lines must align with the decorated form"));
                }
                None => return Err(self.error(cx, &READER_EOF, self.at, "unexpected EOF after decorator")),
            }
        }
        Ok(decorators)
    }

    /// If a quote prefix starts a line that opens a block, the quoting form's head and the header.
    fn quoted_header<'v>(&mut self, cx: &mut Context<'v>) -> Result<Option<(&'static str, Vec<Item<'v>>)>> {
        let mut ahead = *self;
        let Some(&(_, quote, is_quasi)) = QUOTES.iter().find(|(prefix, ..)| ahead.eat(prefix)) else { return Ok(None) };
        if ahead.rest().starts_with(['(', '[', '`']) {
            return Ok(None);
        }
        ahead.is_quasiquoted |= is_quasi;
        let header = ahead.items(cx);
        let Some((items, true)) = cx.tolerate(header, &READER_ERROR)? else { return Ok(None) };
        *self = ahead;
        Ok(Some((quote, items)))
    }

    /// Reads the lines that are indented under a header.
    fn block<'v>(
        &mut self,
        cx: &mut Context<'v>,
        header: Vec<Item<'v>>,
        start: usize,
        outer: usize,
    ) -> Result<Line<'v>> {
        if header.is_empty() {
            return Err(self.refuse(cx, start, "block header must have a head"));
        }
        let (mut body, mut inner) = (Vec::new(), None);
        while let Some((indentation, next)) = self.next_line().filter(|&(indentation, _)| indentation > outer) {
            match indentation.cmp(inner.get_or_insert(indentation)) {
                _ if !self.switches.alignment => *self = next,
                std::cmp::Ordering::Equal => *self = next,
                std::cmp::Ordering::Greater => return Err(self.refuse(cx, next.at, "unexpected indent")),
                std::cmp::Ordering::Less => {
                    return Err(self.refuse(cx, next.at, "unindent does not match the enclosing block"));
                }
            }
            body.push(self.line(cx, indentation)?);
        }
        Ok(Line::new(header, Some(body), self.span_from(start)))
    }
}
