//! `re.Match`.

use std::ops::Range;

use heddle::regex::Matcher;
use heddle::text::TextBuf;
use heddle::*;

use super::pattern::{Immutable, Pattern};
use super::scan::{Progress, Subject};
use crate::lang::python::binary::Buffer;
use crate::lang::python::objects::Subscriptable;
use crate::lang::python::text::output::{append, prepare};
use crate::lang::python::text::repr;

/// How much of the text's `repr` a match's shows.
const SHOWN: usize = 50;
/// The packed span of a group that took no part. Its start is after its end.
const ABSENT: [u8; 8] = 1_u64.to_le_bytes();

/// The outcome of a search that succeeded.
#[record(MATCH)]
pub(super) struct Match<'v> {
    /// The pattern.
    #[read_only]
    re: Pattern<'v>,
    /// What was searched.
    #[read_only]
    string: Value<'v>,
    /// Where the search started.
    #[read_only]
    pos: usize,
    /// Where it had to end.
    #[read_only]
    endpos: usize,
    /// The group that closed last.
    #[read_only]
    lastindex: Option<usize>,
    /// Each group's packed span, in bytes.
    offsets: Bytes<'v>,
    /// The same in code points. It is often the same object.
    indices: Bytes<'v>,
}

pub(super) static MATCH: ClassDef = ClassDef::new("Match")
    .module("re")
    .fields(Match::FIELDS)
    .members(&[MatchMembers::ALL, Immutable::ALL, Subscriptable::ALL])
    .sealed();

/// Spans as two 32-bit numbers each, which no string or bytes outgrow.
#[inline]
fn pack<'v>(cx: &Context<'v>, matcher: &Matcher, mut convert: impl FnMut(usize) -> usize) -> Value<'v> {
    let (count, mut few, mut many) = (matcher.regex().groups() + 1, [ABSENT; 12], Vec::new());
    let spans = few.get_mut(..count).unwrap_or_else(|| {
        many.resize(count, ABSENT);
        &mut many
    });
    for (group, packed) in spans.iter_mut().enumerate() {
        if let Some(span) = matcher.span(group) {
            *packed = (convert(span.start) as u64 | (convert(span.end) as u64) << 32).to_le_bytes();
        }
    }
    *Bytes::new(cx, spans.as_flattened())
}

#[inline]
fn unpack(spans: Bytes, group: usize) -> Option<Range<usize>> {
    let packed = u64::from_le_bytes(spans.bytes().as_chunks().0[group]);
    Some(packed as u32 as usize..(packed >> 32) as usize).filter(|span| span.start <= span.end)
}

impl<'v> Match<'v> {
    /// Records what a matcher has just found in the bytes of `string`.
    #[inline]
    pub(super) fn new(
        cx: &Context<'v>,
        pattern: Pattern,
        string: Value,
        bytes: &[u8],
        matcher: &Matcher,
        progress: &mut Progress,
    ) -> Self {
        let offsets = pack(cx, matcher, |offset| offset);
        let indices = if progress.is_wide() { pack(cx, matcher, |at| progress.index_of(bytes, at)) } else { offsets };
        let [pos, endpos] = progress.window.map(|index| index.into_value(cx));
        Self::create(cx, &[*pattern, string, pos, endpos, matcher.last_group().into_value(cx), offsets, indices])
    }

    fn count(self, cx: &Context) -> usize {
        self.offsets(cx).bytes().len() / ABSENT.len()
    }

    pub(super) fn byte_spans(self, cx: &Context<'v>) -> impl Iterator<Item = Option<Range<usize>>> {
        let offsets = self.offsets(cx);
        (0..self.count(cx)).map(move |group| unpack(offsets, group))
    }

    /// The number of the group that an argument stands for.
    #[inline]
    fn number(self, cx: &mut Context<'v>, group: Option<Value>) -> Result<usize> {
        let Some(group) = group else { return Ok(0) };
        let numbered = match Str::of(group) {
            Some(_) => self.re(cx).numbers(cx).get(cx, group)?.and_then(Int::exact),
            None => cx.try_index(group)?,
        };
        let number = numbered.and_then(|number| usize::try_from(number.saturate()).ok());
        number.filter(|&number| number < self.count(cx)).ok_or_else(|| cx.error(&classes::INDEX_ERROR, "no such group"))
    }

    #[inline]
    fn text(self, cx: &mut Context<'v>, group: usize, default: Option<Value<'v>>) -> Result<Value<'v>> {
        let Some(span) = unpack(self.offsets(cx), group) else { return Ok(default.unwrap_or(Value::NONE)) };
        let string = self.string(cx);
        if Str::of(string).is_some() || Bytes::of(string).is_some() {
            return Subject::decoded(cx, string)?.slice(cx, span);
        }
        // The buffer may have shrunk since the search.
        prepare(cx, span.len())?;
        let bytes = Buffer::required(cx, string)?.bytes(cx);
        Ok(*Bytes::new(cx, &bytes[span.start.min(bytes.len())..span.end.min(bytes.len())]))
    }

    fn bounds(self, cx: &Context, group: usize) -> (i64, i64) {
        unpack(self.indices(cx), group).map_or((-1, -1), |span| (span.start as i64, span.end as i64))
    }
}

#[natives]
impl MatchMembers {
    /// The text of a group, or a tuple with that of each of several.
    fn group<'v>(cx: &mut Context<'v>, this: Match<'v>, groups: &[Value<'v>]) -> Result<Value<'v>> {
        match *groups {
            [] => this.text(cx, 0, None),
            [only] => Self::__getitem__(cx, this, only),
            _ => {
                let texts =
                    groups.iter().map(|&group| Self::__getitem__(cx, this, group)).collect::<Result<Vec<_>>>()?;
                Ok(*Tuple::new(cx, &texts))
            }
        }
    }

    /// The text of a group.
    fn __getitem__<'v>(cx: &mut Context<'v>, this: Match<'v>, group: Value<'v>) -> Result<Value<'v>> {
        let number = this.number(cx, Some(group))?;
        this.text(cx, number, None)
    }

    /// The text of every group, with the default for one that took no part.
    fn groups<'v>(cx: &mut Context<'v>, this: Match<'v>, #[named] default: Option<Value<'v>>) -> Result<Tuple<'v>> {
        let texts = (1..this.count(cx)).map(|group| this.text(cx, group, default)).collect::<Result<Vec<_>>>()?;
        Ok(Tuple::new(cx, &texts))
    }

    /// The text of every named group, by its name.
    fn groupdict<'v>(cx: &mut Context<'v>, this: Match<'v>, #[named] default: Option<Value<'v>>) -> Result<Dict<'v>> {
        let (texts, numbers, mut position) = (Dict::new(cx), this.re(cx).numbers(cx), 0);
        while let Some((name, group)) = numbers.next_entry(cx, &mut position) {
            let number = this.number(cx, Some(group))?;
            let text = this.text(cx, number, default)?;
            texts.insert(cx, name, text)?;
        }
        Ok(texts)
    }

    /// Where a group starts, or -1.
    fn start<'v>(cx: &mut Context<'v>, this: Match<'v>, group: Option<Value<'v>>) -> Result<i64> {
        Ok(Self::span(cx, this, group)?.0)
    }

    /// Where a group ends, or -1.
    fn end<'v>(cx: &mut Context<'v>, this: Match<'v>, group: Option<Value<'v>>) -> Result<i64> {
        Ok(Self::span(cx, this, group)?.1)
    }

    /// Where a group starts and ends.
    fn span<'v>(cx: &mut Context<'v>, this: Match<'v>, group: Option<Value<'v>>) -> Result<(i64, i64)> {
        this.number(cx, group).map(|number| this.bounds(cx, number))
    }

    /// Fills in a template, as `sub` would.
    fn expand<'v>(cx: &mut Context<'v>, this: Match<'v>, #[named] template: Value<'v>) -> Result<Value<'v>> {
        let (subject, source) = (Subject::decoded(cx, this.string(cx))?, Subject::decoded(cx, template)?);
        let (parsed, offsets, mut out) = (this.re(cx).template(cx, source)?, this.offsets(cx), Vec::new());
        subject.check_joinable(cx, source, template, 0)?;
        parsed.parts(subject.bytes, |group| unpack(offsets, group)).try_for_each(|part| append(cx, &mut out, part))?;
        Ok(subject.like(cx, &out))
    }

    /// The name of the group that closed last.
    #[getter]
    fn lastgroup<'v>(cx: &Context<'v>, this: Match<'v>) -> Option<Value<'v>> {
        let last = this.lastindex(cx)?.into_value(cx);
        this.re(cx).numbers(cx).entries(cx).find(|(_, number)| number.is(last)).map(|(name, _)| cx.pin(name))
    }

    /// The span of every group.
    #[getter]
    fn regs<'v>(cx: &Context<'v>, this: Match<'v>) -> Tuple<'v> {
        Tuple::new(cx, &Vec::from_iter((0..this.count(cx)).map(|group| this.bounds(cx, group).into_value(cx))))
    }

    /// The span, and the start of the text.
    fn __repr__<'v>(cx: &mut Context<'v>, this: Match<'v>) -> Result<TextBuf> {
        let matched = this.text(cx, 0, None)?;
        let mut text = TextBuf::from(format!("<re.Match object; span={:?}, match=", this.bounds(cx, 0)));
        text.push(repr(cx, matched)?.part(0, SHOWN));
        text.push(">");
        Ok(text)
    }
}
