//! Quoted blocks, which stay data until their layouts are applied.
//!
//! A block is `(#block: (header…) line…)`, and a line is `(#line: form…)`. `(#splice: form…)` is a
//! line for each of its forms.

use heddle::bytecode::Span;
use heddle::*;

use super::Item;
use super::fold::Folder;
use super::line::Line;
use crate::lang::koskari::data::{Keyword, Pair, Spine, is_symbol, keyword};

pub(super) fn as_data<'v>(folder: Folder<'_, 'v>, cx: &mut Context<'v>, line: &Line<'v>) -> Result<Item<'v>> {
    cx.check_depth()?;
    cx.poll()?;
    let tagged = |cx: &mut Context<'v>, tag, rest: &[Item<'v>]| {
        let tag = Item { value: keyword(cx, tag), span: line.span };
        folder.list(cx, &[&[tag], rest].concat(), line.span)
    };
    let is_splice =
        |item: Item| Pair::of(cx, item.value).is_some_and(|form| is_symbol(cx, form.car(cx), "unquote-splicing"));
    let form = match (&line.items[..], &line.body) {
        (items, Some(body)) => {
            let mut parts = vec![folder.list(cx, items, line.span)];
            for line in body {
                parts.push(as_data(folder, cx, line)?);
            }
            tagged(cx, "#block", &parts)
        }
        ([only], None) if !line.decorators.is_empty() => *only,
        (items, None) if !line.decorators.is_empty() => folder.list(cx, items, line.span),
        (&[only], None) if is_splice(only) => return Ok(tagged(cx, "#splice", &[only])),
        (items, None) => return Ok(tagged(cx, "#line", items)),
    };
    if line.decorators.is_empty() {
        return Ok(form);
    }
    let decorated = folder.decorated(cx, line, form);
    Ok(tagged(cx, "#line", &[decorated]))
}

fn tag_of<'v>(cx: &Context<'v>, value: Value) -> Option<&'v str> {
    Keyword::of(cx, Pair::of(cx, value)?.car(cx))?.name(cx).text().to_str()
}

/// Whether a form is a block whose layout has yet to be applied.
pub fn is_quoted_block(cx: &Context, form: Value) -> bool {
    tag_of(cx, form) == Some("#block")
}

fn from_data<'v>(cx: &mut Context<'v>, data: &[Value<'v>]) -> Result<Vec<Line<'v>>> {
    cx.check_depth()?;
    let span = Span::default();
    let items = |values: &[Value<'v>]| values.iter().map(|&value| Item { value, span }).collect();
    let mut lines = Vec::new();
    for &value in data {
        cx.poll()?;
        match (tag_of(cx, value), &Spine::of(cx, value).items(cx)[..]) {
            (Some("#block"), [_, header, body @ ..]) => {
                let header = items(&Spine::of(cx, *header).items(cx));
                lines.push(Line::new(header, Some(from_data(cx, body)?), span));
            }
            (Some("#splice"), [_, forms @ ..]) => lines.extend(from_data(cx, forms)?),
            (Some("#line"), [_, forms @ ..]) => lines.push(Line::new(items(forms), None, span)),
            _ => lines.push(Line::new(items(&[value]), None, span)),
        }
    }
    Ok(lines)
}

/// The forms of some quoted blocks and lines, which may be peers of one another.
pub fn apply_layouts<'v>(cx: &mut Context<'v>, blocks: &[Value<'v>], globals: Dict<'v>) -> Result<Vec<Value<'v>>> {
    let lines = from_data(cx, blocks)?;
    Ok(Folder { source: None, globals }.forms(cx, &lines)?.into_iter().map(|item| item.value).collect())
}
