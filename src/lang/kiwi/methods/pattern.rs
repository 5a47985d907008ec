//! The methods of strings that take a regular expression. A group that took no part is empty.

use heddle::text::{Text, TextBuf};
use heddle::*;

use super::list_of_texts;
use super::string::characters;
use crate::lang::kiwi::regex::{self, Scanner};
use crate::lang::kiwi::value::Integer;

const EMPTY: &Text = Text::new("");

fn groups<'v>(cx: &mut Context<'v>, scanner: &Scanner) -> Result<List<'v>> {
    list_of_texts(cx, scanner.captures().map(|group| group.unwrap_or(EMPTY)))
}

#[natives]
impl Patterns {
    pub fn find<'v>(cx: &mut Context<'v>, this: Str<'v>, regex: Str) -> Result<&'v Text> {
        Ok(Scanner::new(cx, regex, this)?.advance(cx)?.map_or(EMPTY, |span| this.text().slice(span)))
    }

    /// The groups of the first match.
    pub fn r#match<'v>(cx: &mut Context<'v>, this: Str, regex: Str) -> Result<List<'v>> {
        let mut scanner = Scanner::new(cx, regex, this)?;
        if scanner.advance(cx)?.is_some() { groups(cx, &scanner) } else { Ok(List::new(cx, &[])) }
    }

    /// Whether the first match is the whole string.
    fn matches(cx: &mut Context, this: Str, regex: Str) -> Result<bool> {
        Ok(Scanner::new(cx, regex, this)?.advance(cx)? == Some(0..this.text().len()))
    }

    /// Whether the matches together are the whole string.
    fn matches_all(cx: &mut Context, this: Str, regex: Str) -> Result<bool> {
        let (mut scanner, mut covered) = (Scanner::new(cx, regex, this)?, 0);
        while let Some(span) = scanner.advance(cx)? {
            covered += span.len();
        }
        Ok(covered == this.text().len())
    }

    pub fn named_captures<'v>(cx: &mut Context<'v>, this: Str, regex: Str) -> Result<Dict<'v>> {
        let (mut scanner, captures) = (Scanner::new(cx, regex, this)?, Dict::new(cx));
        if scanner.advance(cx)?.is_some() {
            for (name, text) in scanner.named_captures() {
                cx.poll()?;
                captures.set_str(cx, name, text.unwrap_or(EMPTY));
            }
        }
        Ok(captures)
    }

    pub fn scan<'v>(cx: &mut Context<'v>, this: Str, regex: Str) -> Result<List<'v>> {
        let (mut scanner, found) = (Scanner::new(cx, regex, this)?, List::new(cx, &[]));
        while let Some(span) = scanner.advance(cx)? {
            cx.scope(|cx| found.push(cx, *cx.str(this.text().slice(span))))?;
        }
        Ok(found)
    }

    pub fn scan_groups<'v>(cx: &mut Context<'v>, this: Str, regex: Str) -> Result<List<'v>> {
        let (mut scanner, found) = (Scanner::new(cx, regex, this)?, List::new(cx, &[]));
        while scanner.advance(cx)?.is_some() {
            cx.scope(|cx| groups(cx, &scanner).and_then(|groups| found.push(cx, *groups)))?;
        }
        Ok(found)
    }

    pub fn rreplace<'v>(cx: &mut Context<'v>, this: Str<'v>, pattern: Str, replacement: Str) -> Result<Str<'v>> {
        if this.count() == 0 { Ok(this) } else { Scanner::new(cx, pattern, this)?.replace(cx, replacement) }
    }

    /// The parts between matches, and what their groups captured. With no limit, empty parts are dropped.
    pub fn rsplit<'v>(cx: &mut Context<'v>, this: Str, delimiter: Str, limit: OrNone<Integer>) -> Result<List<'v>> {
        if delimiter.count() == 0 {
            return characters(cx, this.text());
        }
        let limit = limit.0.map_or(-1, |limit| limit.0);
        let (mut scanner, parts) = (Scanner::new(cx, delimiter, this)?, List::new(cx, &[]));
        let keep = |cx: &mut Context, part: &Text| match part.is_empty() && limit < 0 {
            true => Ok(()),
            false => cx.poll().and_then(|()| cx.scope(|cx| parts.push(cx, *cx.str(part)))),
        };
        let (mut done, mut count) = (0, 1);
        while count != limit
            && let Some(span) = scanner.advance(cx)?
        {
            keep(cx, this.text().slice(done..span.start))?;
            scanner.captures().flatten().try_for_each(|group| keep(cx, group))?;
            (done, count) = (span.end, count + 1);
        }
        keep(cx, this.text().slice(done..)).map(|()| parts)
    }

    pub fn regex_escape(cx: &mut Context, this: &Text) -> Result<TextBuf> {
        cx.reserve(this.len(), 3)?;
        cx.spend(this.len());
        Ok(regex::escape(this))
    }
}
