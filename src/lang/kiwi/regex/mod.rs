//! .NET's dialect of regular expressions, on the core's matcher.

mod class;
mod group;
mod parse;
mod replacement;

use std::ops::Range;
use std::sync::Arc;

use heddle::regex::{Anchoring, Matcher, POLL_PERIOD, Regex, Search, polled};
use heddle::text::{Text, TextBuf};
use heddle::*;

use self::group::Groups;
use self::parse::Refusal;
use self::replacement::Replacement;
use super::value::{append, raise};

const CACHE_CAPACITY: usize = 512;
/// What the tree and the program take for each byte of a pattern, beside the tables that polls report.
const BYTES_PER_SOURCE_BYTE: usize = 256;

/// Maps the source of a pattern to its [`Compiled`].
static CACHE: Key = Key::new();

#[derive(Clone)]
struct Compiled {
    regex: Arc<Regex>,
    groups: Arc<Groups>,
}

impl Opaque for Compiled {
    fn heap_bytes(&self) -> usize {
        self.regex.heap_bytes()
    }
}

fn compile(cx: &mut Context, pattern: Str) -> Result<Compiled> {
    let cache = cx.stored(&CACHE).and_then(Dict::exact).unwrap_or_else(|| {
        let cache = Dict::new(cx);
        cx.store(&CACHE, *cache);
        cache
    });
    if let Some(known) = cache.get(cx, *pattern)?.and_then(Data::<Compiled>::of) {
        return Ok(known.get(cx).clone());
    }
    cx.reserve(pattern.text().len(), BYTES_PER_SOURCE_BYTE)?;
    let outcome = polled(cx, 1 << 10, |poll| {
        let (tree, groups) = parse::parse(pattern.text(), poll)?;
        Ok(Compiled { regex: Arc::new(Regex::new(&tree, poll)?), groups: Arc::new(groups) })
    })?;
    let compiled = outcome.map_err(|Refusal { reason, offset }| {
        raise(cx, "Regex", format!("Invalid pattern '{pattern}' at offset {offset}. {reason}"))
    })?;
    if cache.len(cx) == CACHE_CAPACITY {
        cache.pop_first(cx);
    }
    cache.insert(cx, *pattern, *Data::new(cx, compiled.clone()))?;
    Ok(compiled)
}

/// A walk through a string from match to match.
pub(super) struct Scanner<'v> {
    matcher: Matcher,
    groups: Arc<Groups>,
    subject: Str<'v>,
    /// Where the next search starts.
    from: usize,
}

impl<'v> Scanner<'v> {
    pub fn new(cx: &mut Context, pattern: Str, subject: Str<'v>) -> Result<Self> {
        let Compiled { regex, groups } = compile(cx, pattern)?;
        Ok(Self { matcher: Matcher::new(regex), groups, subject, from: 0 })
    }

    /// The offsets of the next match. After an empty one, the search moves on by a character.
    pub fn advance(&mut self, cx: &mut Context) -> Result<Option<Range<usize>>> {
        let text = self.subject.text();
        let search = Search {
            subject: text.as_bytes(),
            is_ascii: self.subject.is_ascii(),
            from: self.from,
            anchoring: Anchoring::Free,
            must_advance: false,
        };
        cx.poll()?;
        let is_found = polled(cx, POLL_PERIOD, |poll| self.matcher.find(&search, poll))? == Ok(true);
        let span = self.matcher.span(0).filter(|_| is_found);
        self.from = match &span {
            Some(span) if span.is_empty() => span.end + text.slice(span.end..).offset_of(1).max(1),
            Some(span) => span.end,
            None => text.len() + 1,
        };
        Ok(span)
    }

    /// What a group of the current match holds, if it took part.
    pub fn group(&self, number: usize) -> Option<&'v Text> {
        self.matcher.span(number).map(|span| self.subject.text().slice(span))
    }

    /// Each group after the whole match, in order.
    pub fn captures(&self) -> impl Iterator<Item = Option<&'v Text>> {
        (1..=self.groups.count()).map(|number| self.group(number))
    }

    pub fn named_captures(&self) -> impl Iterator<Item = (&str, Option<&'v Text>)> {
        self.groups.named().map(|(name, number)| (name, self.group(number)))
    }

    /// The subject with every match replaced.
    pub fn replace<'w>(mut self, cx: &mut Context<'w>, replacement: Str) -> Result<Str<'w>> {
        cx.reserve(replacement.text().len(), size_of::<&Text>())?;
        let replacement = Replacement::parse(replacement.text(), &self.groups);
        let (text, mut out, mut done) = (self.subject.text(), TextBuf::new(), 0);
        while let Some(span) = self.advance(cx)? {
            append(cx, &mut out, text.slice(done..span.start))?;
            replacement.parts(&self, &span).try_for_each(|part| append(cx, &mut out, part))?;
            done = span.end;
        }
        append(cx, &mut out, text.slice(done..))?;
        Ok(cx.string(out))
    }
}

/// A pattern that matches just this text.
pub(super) fn escape(text: &Text) -> TextBuf {
    let mut out = TextBuf::new();
    for point in text.code_points() {
        match char::from_u32(point).unwrap_or_default() {
            '\n' => out.push("\\n"),
            '\r' => out.push("\\r"),
            '\t' => out.push("\\t"),
            '\x0c' => out.push("\\f"),
            special if " #$()*+.?[\\^{|".contains(special) => out.push(format!("\\{special}")),
            _ => out.push_code_point(point),
        }
    }
    out
}
