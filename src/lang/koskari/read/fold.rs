//! From lines and blocks to forms.

use std::sync::Arc;

use heddle::bytecode::{Source, Span};
use heddle::*;

use super::layouts::Layout;
use super::line::Line;
use super::{Cells, Item};
use crate::lang::koskari::data::errors::{LAYOUT_ERROR, READER_SYNTAX_ERROR, syntax_error};
use crate::lang::koskari::data::{Keyword, Place, Symbol};

#[derive(Clone, Copy)]
pub(super) struct Folder<'a, 'v> {
    /// Where the lines were read, if they were.
    pub source: Option<&'a Arc<Source>>,
    /// Where layouts are looked up.
    pub globals: Dict<'v>,
}

/// A header and its body.
#[derive(Clone, Copy)]
pub(super) struct Block<'a, 'v> {
    pub head: Item<'v>,
    pub arguments: &'a [Item<'v>],
    pub body: &'a [Line<'v>],
    pub span: Span,
}

impl<'a, 'v> Block<'a, 'v> {
    pub fn of(line: &'a Line<'v>) -> Option<Self> {
        let (&head, arguments) = line.items.split_first()?;
        Some(Self { head, arguments, body: line.body.as_ref()?, span: line.span })
    }

    /// The name of its head, or nothing if that is no symbol.
    pub fn name(self, cx: &Context<'v>) -> &'v str {
        name_of(cx, self.head)
    }
}

pub(super) fn name_of<'v>(cx: &Context<'v>, item: Item<'v>) -> &'v str {
    Symbol::of(cx, item.value).and_then(|symbol| symbol.name(cx).text().to_str()).unwrap_or_default()
}

impl<'v> Folder<'_, 'v> {
    pub fn list(self, cx: &mut Context<'v>, items: &[Item], span: Span) -> Item<'v> {
        Cells::plain(self.source).list(cx, items, span)
    }

    pub fn headed(self, cx: &mut Context<'v>, head: &str, rest: &[Item], span: Span) -> Item<'v> {
        Cells::plain(self.source).headed(cx, head, rest, span)
    }

    fn error(self, cx: &mut Context, class: &'static ClassDef, span: Span, message: impl AsRef<str>) -> Thrown {
        syntax_error(cx, class, message, Value::NONE, self.source.map(|source| Place { source: source.clone(), span }))
    }

    pub fn refuse(self, cx: &mut Context, span: Span, message: impl AsRef<str>) -> Thrown {
        self.error(cx, &LAYOUT_ERROR, span, message)
    }

    /// The heads of the blocks that may follow a line as parts of its form.
    pub fn peers(self, cx: &mut Context<'v>, line: &Line<'v>) -> &'static [&'static str] {
        Block::of(line).and_then(|block| Layout::find(cx, self.globals, block)).map_or(&[], |layout| layout.peers)
    }

    /// One form for each line, but none for a peer.
    pub fn forms(self, cx: &mut Context<'v>, mut lines: &[Line<'v>]) -> Result<Vec<Item<'v>>> {
        let mut forms = Vec::new();
        while !lines.is_empty() {
            forms.push(self.take_form(cx, &mut lines)?);
        }
        Ok(forms)
    }

    /// The same, but that a line which starts with a keyword gives the keyword and then a form.
    pub fn arguments(self, cx: &mut Context<'v>, mut lines: &[Line<'v>]) -> Result<Vec<Item<'v>>> {
        let mut arguments = Vec::new();
        while let [line, rest @ ..] = lines {
            let is_named = |key: &&Item| line.decorators.is_empty() && Keyword::of(cx, key.value).is_some();
            match line.items.first().filter(is_named) {
                Some(&key) => {
                    arguments.extend([key].into_iter().chain(self.named_value(cx, line)?));
                    lines = rest;
                }
                None => arguments.push(self.take_form(cx, &mut lines)?),
            }
        }
        Ok(arguments)
    }

    /// What follows the keyword that starts a line.
    fn named_value(self, cx: &mut Context<'v>, line: &Line<'v>) -> Result<Option<Item<'v>>> {
        let span = Span { start: line.items.get(1).map_or(line.span.start, |first| first.span.start), ..line.span };
        Ok(Some(match (&line.items[1..], &line.body) {
            ([], None) => return Ok(None),
            ([], Some(body)) => self.sequence(cx, body, span)?,
            (items, None) => self.call(cx, items, span),
            ([head, arguments @ ..], Some(body)) => {
                let block = Block { head: *head, arguments, body, span };
                if Layout::find(cx, self.globals, block).is_some_and(|layout| !layout.peers.is_empty()) {
                    let (key, head) = (Keyword::from_slot(line.items[0].value).name(cx), block.name(cx));
                    let advice = format!("write {key}:: and nest the {head} block");
                    let message = format!("{key}: value block headed by {head} cannot gather its peers here; {advice}");
                    return Err(self.refuse(cx, line.span, message));
                }
                self.block(cx, block, &[])?
            }
        }))
    }

    /// A `begin` of some lines.
    pub fn sequence(self, cx: &mut Context<'v>, lines: &[Line<'v>], span: Span) -> Result<Item<'v>> {
        self.forms(cx, lines).map(|forms| self.headed(cx, "begin", &forms, span))
    }

    /// A line of one form is that form, and any other is a call.
    fn call(self, cx: &mut Context<'v>, items: &[Item<'v>], span: Span) -> Item<'v> {
        if let [only] = items { *only } else { self.list(cx, items, span) }
    }

    /// Folds the first of some lines with its peers, and leaves the others.
    pub fn take_form(self, cx: &mut Context<'v>, lines: &mut &[Line<'v>]) -> Result<Item<'v>> {
        cx.poll()?;
        let (line, peer_heads, mut peers) = (&lines[0], self.peers(cx, &lines[0]), Vec::new());
        *lines = &lines[1..];
        while let [next, rest @ ..] = lines
            && next.decorators.is_empty()
            && let Some(&head) = next.items.first()
        {
            let name = Keyword::of(cx, head.value).and_then(|key| key.name(cx).text().to_str());
            if !peer_heads.contains(&name.unwrap_or_else(|| name_of(cx, head))) {
                break;
            }
            let refusal = "block header must end with colon";
            let peer = Block::of(next).filter(|_| name.is_none());
            peers.push(peer.ok_or_else(|| self.error(cx, &READER_SYNTAX_ERROR, head.span, refusal))?);
            *lines = rest;
        }
        let form = match Block::of(line) {
            Some(block) => self.block(cx, block, &peers)?,
            None => self.call(cx, &line.items, line.span),
        };
        Ok(self.decorated(cx, line, form))
    }

    /// A line's form under its decorators.
    pub fn decorated(self, cx: &mut Context<'v>, line: &Line<'v>, form: Item<'v>) -> Item<'v> {
        let Some(first) = line.decorators.first() else { return form };
        let span = Span { start: first.span.start, ..form.span };
        let decorators = self.list(cx, &line.decorators, span);
        self.headed(cx, "decorate", &[decorators, form], span)
    }

    fn block(self, cx: &mut Context<'v>, block: Block<'_, 'v>, peers: &[Block<'_, 'v>]) -> Result<Item<'v>> {
        cx.check_depth()?;
        let items = match Layout::find(cx, self.globals, block) {
            Some(layout) => (layout.fold)(self, cx, block, peers)?,
            None if block.arguments.is_empty() && Keyword::of(cx, block.head.value).is_some() => {
                vec![block.head, self.sequence(cx, block.body, block.span)?]
            }
            None => block.followed_by(self.arguments(cx, block.body)?),
        };
        Ok(self.list(cx, &items, Span { end: peers.last().unwrap_or(&block).span.end, ..block.span }))
    }
}

impl<'v> Block<'_, 'v> {
    /// The header's forms, and some more.
    pub fn followed_by(self, more: impl IntoIterator<Item = Item<'v>>) -> Vec<Item<'v>> {
        [self.head].into_iter().chain(self.arguments.iter().copied()).chain(more).collect()
    }
}
