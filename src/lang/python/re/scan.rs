//! Walking through a subject from match to match.
//!
//! The matcher deals in byte offsets, and Python in indices of code points. A [`Progress`] keeps one
//! place where both are known and counts from there, so converting costs no more than matching did.

use std::ops::Range;

use heddle::regex::parse::Source;
use heddle::regex::{Anchoring, Encoding, Matcher, POLL_PERIOD, Search, Stopped, polled};
use heddle::text::Text;
use heddle::*;

use super::compile::UNICODE;
use super::found::Match;
use super::pattern::Pattern;
use crate::lang::python::binary::Buffer;
use crate::lang::python::text::line_and_column;
use crate::lang::python::text::output::prepare;

/// A string, or bytes that cannot change.
#[derive(Clone, Copy)]
pub(super) struct Subject<'v> {
    /// A plain string or plain bytes.
    pub frozen: Value<'v>,
    pub bytes: &'v [u8],
}

impl<'v> Subject<'v> {
    /// The subject, if the value is a string or has a buffer. One that could change is copied.
    #[inline]
    pub fn of(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        if let Some(string) = Str::of(value) {
            return Ok(Some(Self { frozen: *string, bytes: string.text().as_bytes() }));
        }
        let bytes = match Buffer::of(cx, value)? {
            None => return Ok(None),
            Some(Buffer::Fixed(bytes)) => bytes,
            Some(buffer) => {
                prepare(cx, buffer.bytes(cx).len())?;
                Bytes::new(cx, &buffer.bytes(cx))
            }
        };
        Ok(Some(Self { frozen: *bytes, bytes: bytes.bytes() }))
    }

    /// The same for a pattern or a template, which has to be one or the other.
    pub fn decoded(cx: &mut Context<'v>, value: Value<'v>) -> Result<Self> {
        Self::of(cx, value)?.ok_or_else(|| {
            cx.type_error(format!("decoding to str: need a bytes-like object, {} found", cx.type_name(value)))
        })
    }

    /// The same for what a pattern is to search.
    #[inline]
    pub fn for_pattern(cx: &mut Context<'v>, pattern: Pattern, value: Value<'v>) -> Result<Self> {
        Err(match (Self::of(cx, value)?, pattern.encoding(cx)) {
            (Some(subject), encoding) if subject.encoding() == encoding => return Ok(subject),
            (Some(_), Encoding::Text) => cx.type_error("cannot use a string pattern on a bytes-like object"),
            (Some(_), Encoding::Bytes) => cx.type_error("cannot use a bytes pattern on a string-like object"),
            (None, _) => cx.type_error(format!("expected string or bytes-like object, got '{}'", cx.type_name(value))),
        })
    }

    pub fn encoding(self) -> Encoding {
        if Str::exact(self.frozen).is_some() { Encoding::Text } else { Encoding::Bytes }
    }

    pub fn as_source(self) -> Source<'v> {
        Source { bytes: self.bytes, encoding: self.encoding(), unicode: &UNICODE }
    }

    pub fn line_and_column(self, index: i64) -> (usize, i64) {
        let end = usize::try_from(index).unwrap_or(0).min(self.bytes.len());
        match Str::exact(self.frozen) {
            Some(string) => line_and_column(string, index),
            None => self.bytes[..end]
                .split(|&byte| byte == b'\n')
                .fold((0, 0), |(line, _), it| (line + 1, it.len() as i64 + 1)),
        }
    }

    /// A string if this is one, and otherwise bytes.
    #[inline]
    pub fn like<'w>(self, cx: &Context<'w>, bytes: &[u8]) -> Value<'w> {
        match self.encoding() {
            Encoding::Text => *cx.str(Text::from_encoded(bytes)),
            Encoding::Bytes => *Bytes::new(cx, bytes),
        }
    }

    #[inline]
    pub fn slice<'w>(self, cx: &mut Context<'w>, span: Range<usize>) -> Result<Value<'w>> {
        if span.len() == self.bytes.len() {
            return Ok(cx.pin(self.frozen));
        }
        prepare(cx, span.len())?;
        Ok(self.like(cx, &self.bytes[span]))
    }

    /// The text of a span, or the default if there is none.
    #[inline]
    pub fn slice_or<'w>(self, cx: &mut Context<'w>, span: Option<Range<usize>>, default: Value) -> Result<Value<'w>> {
        match span {
            Some(span) => self.slice(cx, span),
            None => Ok(cx.pin(default)),
        }
    }
}

/// The arguments `pos` and `endpos`.
#[derive(Clone, Copy)]
pub(super) struct Window(pub Option<Clamped>, pub Option<Clamped>);

impl Window {
    pub const WHOLE: Self = Self(None, None);

    #[inline]
    fn within(self, len: usize) -> [usize; 2] {
        let clamp = |Clamped(index)| usize::try_from(index).unwrap_or(0).min(len);
        [self.0.map_or(0, clamp), self.1.map_or(len, clamp)]
    }
}

/// How far a walk through a subject has come.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    /// The indices that it lies between.
    pub window: [usize; 2],
    /// The offsets that are left.
    from: usize,
    end: usize,
    must_advance: bool,
    /// An offset and its index, unless they are the same throughout.
    landmark: Option<(usize, usize)>,
}

impl Opaque for Progress {}

impl Progress {
    #[inline]
    pub fn new(subject: Subject, window: Window) -> Self {
        let Some(string) = Str::exact(subject.frozen).filter(|string| !string.is_ascii()) else {
            return Self::narrow(subject.bytes.len(), window);
        };
        let window = window.within(string.count());
        let [from, end] = window.map(|index| string.offset_of(index));
        Self { window, from, end, must_advance: false, landmark: Some((from, window[0])) }
    }

    #[inline]
    fn narrow(len: usize, window: Window) -> Self {
        let window @ [from, end] = window.within(len);
        Self { window, from, end, must_advance: false, landmark: None }
    }

    pub fn is_wide(&self) -> bool {
        self.landmark.is_some()
    }

    /// The index for an offset.
    pub fn index_of(&mut self, bytes: &[u8], offset: usize) -> usize {
        let Some((known, index)) = &mut self.landmark else { return offset };
        let distance = Text::from_encoded(&bytes[offset.min(*known)..offset.max(*known)]).count();
        *index = if offset < *known { *index - distance } else { *index + distance };
        *known = offset;
        *index
    }

    #[inline]
    fn search<'a>(&self, bytes: &'a [u8], anchoring: Anchoring) -> Search<'a> {
        let Self { from, end, must_advance, .. } = *self;
        Search { subject: &bytes[..end], is_ascii: !self.is_wide(), from, anchoring, must_advance }
    }

    /// Finds the next match, and gives its span.
    #[inline]
    pub fn advance(
        &mut self,
        cx: &mut Context,
        matcher: &mut Matcher,
        subject: Subject,
        anchoring: Anchoring,
    ) -> Result<Option<Range<usize>>> {
        let search = self.search(subject.bytes, anchoring);
        let is_found = polled(cx, POLL_PERIOD, |poll| matcher.find(&search, poll))? == Ok(true);
        let span = matcher.span(0).filter(|_| is_found);
        if span.is_none() && anchoring == Anchoring::Free {
            cx.spend(self.end.saturating_sub(self.from));
        }
        (self.from, self.must_advance) = span.as_ref().map_or((usize::MAX, false), |span| (span.end, span.is_empty()));
        Ok(span)
    }
}

impl<'v> Pattern<'v> {
    /// The first match.
    #[inline]
    pub(super) fn find(
        self,
        cx: &mut Context<'v>,
        string: Value<'v>,
        window: Window,
        anchoring: Anchoring,
    ) -> Result<Option<Match<'v>>> {
        self.with_matcher(cx, |cx, matcher| {
            if Str::exact(string).is_none()
                && let Some(outcome) = self.find_in_place(cx, matcher, string, window, anchoring)?
            {
                return Ok(outcome);
            }
            let subject = Subject::for_pattern(cx, self, string)?;
            let mut progress = Progress::new(subject, window);
            let span = progress.advance(cx, matcher, subject, anchoring)?;
            Ok(span.map(|_| Match::new(cx, self, string, subject.bytes, matcher, &mut progress)))
        })
    }

    /// Searches a buffer that can change without copying it, which rules out polling. So it gives up
    /// once it has done as much work as the copy would be.
    fn find_in_place(
        self,
        cx: &mut Context<'v>,
        matcher: &mut Matcher,
        string: Value<'v>,
        window: Window,
        anchoring: Anchoring,
    ) -> Result<Option<Option<Match<'v>>>> {
        let (Encoding::Bytes, Some(buffer @ (Buffer::Mutable(_) | Buffer::Viewed(_)))) =
            (self.encoding(cx), Buffer::of(cx, string)?)
        else {
            return Ok(None);
        };
        let bytes = buffer.bytes(cx);
        let (mut progress, mut polls) = (Progress::narrow(bytes.len(), window), 0..bytes.len() / POLL_PERIOD / 8);
        let outcome = matcher.find(&progress.search(&bytes, anchoring), &mut |memory| {
            cx.spend(POLL_PERIOD);
            polls.next().filter(|_| memory == 0).map(drop).ok_or(Stopped)
        });
        Ok(outcome.ok().map(|is_found| is_found.then(|| Match::new(cx, self, string, &bytes, matcher, &mut progress))))
    }

    /// Visits each match, up to a limit unless that is zero, and counts them. Each visit has a scope of its own.
    #[inline]
    pub(super) fn each_match(
        self,
        cx: &mut Context<'v>,
        subject: Subject,
        (window, limit): (Window, Option<i64>),
        mut visit: impl FnMut(&mut Context, Range<usize>, &Matcher, &mut Progress) -> Result<()>,
    ) -> Result<usize> {
        let limit = limit.filter(|&limit| limit != 0).map_or(usize::MAX, |limit| limit.try_into().unwrap_or(0));
        self.with_matcher(cx, |cx, matcher| {
            let (mut progress, mut count) = (Progress::new(subject, window), 0);
            while count < limit
                && let Some(span) = progress.advance(cx, matcher, subject, Anchoring::Free)?
            {
                cx.scope(|cx| visit(cx, span, matcher, &mut progress))?;
                cx.poll()?;
                count += 1;
            }
            Ok(count)
        })
    }

    pub(super) fn find_all(self, cx: &mut Context<'v>, string: Value<'v>, window: Window) -> Result<List<'v>> {
        let subject = Subject::for_pattern(cx, self, string)?;
        let (found, empty, groups) = (List::new(cx, &[]), subject.like(cx, &[]), self.groups(cx));
        self.each_match(cx, subject, (window, None), |cx, _, matcher, _| {
            let mut text = |group| subject.slice_or(cx, matcher.span(group), empty);
            let item = match groups {
                0 | 1 => text(groups)?,
                _ => (1..=groups).map(text).collect::<Result<Vec<_>>>().map(|texts| *Tuple::new(cx, &texts))?,
            };
            found.push(cx, item)
        })?;
        Ok(found)
    }

    pub(super) fn iterate(self, cx: &mut Context<'v>, string: Value<'v>, window: Window) -> Result<Matches<'v>> {
        let subject = Subject::for_pattern(cx, self, string)?;
        Ok(Matches::create(cx, &[*self, string, subject.frozen, *Data::new(cx, Progress::new(subject, window))]))
    }
}

/// What `finditer` gives.
#[record(MATCHES)]
pub(super) struct Matches<'v> {
    pattern: Pattern<'v>,
    string: Value<'v>,
    frozen: Value<'v>,
    progress: Data<'v, Progress>,
}

static MATCHES: ClassDef =
    ClassDef::new("callable_iterator").fields(Matches::FIELDS).members(&[MatchesMembers::ALL]).sealed();

#[natives]
impl MatchesMembers {
    /// The iterator itself.
    fn __iter__<'v>(this: Matches<'v>) -> Matches<'v> {
        this
    }

    /// The next match.
    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Matches<'v>) -> Result<Value<'v>> {
        let (pattern, string, stored) = (this.pattern(cx), this.string(cx), this.progress(cx));
        let (subject, mut progress) = (Subject::decoded(cx, this.frozen(cx))?, *stored.get(cx));
        let found = pattern.with_matcher(cx, |cx, matcher| {
            let span = progress.advance(cx, matcher, subject, Anchoring::Free)?;
            Ok(span.map(|_| *Match::new(cx, pattern, string, subject.bytes, matcher, &mut progress)))
        })?;
        *stored.get_mut(cx) = progress;
        Ok(found.unwrap_or(Value::UNBOUND))
    }
}
