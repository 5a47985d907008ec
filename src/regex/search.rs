//! Finding the places where a match may start.

use memchr::memmem::Finder;

use super::class::next_char;
use super::guard::{Bytes, Guard};
use super::opening::Opening;
use super::program::{Instruction, Regex};
use super::{Anchor, Encoding, Greed, Matcher, Poll, Stopped, UNBOUNDED};

/// Which ends of a match are fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchoring {
    /// Neither.
    Free,
    /// It starts where the search does.
    Start,
    /// It starts there, and ends where the subject does.
    Both,
}

/// What to look in, and how.
#[derive(Clone, Copy, Debug)]
pub struct Search<'a> {
    /// The subject, in the expression's encoding.
    pub subject: &'a [u8],
    /// Whether it is known to be all ASCII, which is faster.
    pub is_ascii: bool,
    /// The offset to start from. Anchors and looks behind see what comes before it.
    pub from: usize,
    /// Which ends are fixed.
    pub anchoring: Anchoring,
    /// Whether to pass over an empty match at `from`.
    pub must_advance: bool,
}

/// How every match begins.
pub(super) enum Start {
    Anywhere,
    /// At the start of the subject.
    Anchored,
    Prefix(Box<Finder<'static>>),
    Byte(u8),
    EitherByte(u8, u8),
    Guarded(Box<Guard>),
}

impl Start {
    /// The first offset from `from` on that is worth an attempt.
    #[inline(always)]
    fn find(&self, subject: &[u8], from: usize) -> Option<usize> {
        let rest = &subject[from..];
        let distance = match self {
            Self::Anywhere => Some(0),
            Self::Anchored => (from == 0).then_some(0),
            Self::Prefix(finder) => finder.find(rest),
            Self::Byte(byte) => memchr::memchr(*byte, rest),
            Self::EitherByte(one, other) => memchr::memchr2(*one, *other, rest),
            Self::Guarded(guard) => rest.iter().position(|&byte| guard.admits(byte)),
        };
        distance.map(|distance| from + distance)
    }
}

impl Regex {
    pub(super) fn plan_search(&mut self, first_bytes: Bytes) {
        let mut steps = self.instructions.iter().filter(|it| !matches!(it, Instruction::Mark(_)));
        self.start = match steps.clone().find(|it| !matches!(it, Instruction::Boundary { .. })) {
            Some(Instruction::Anchor(Anchor::Start)) => Start::Anchored,
            Some(&Instruction::Literal { start, end }) => {
                Start::Prefix(Box::new(Finder::new(&self.literals[start as usize..end as usize]).into_owned()))
            }
            _ => match first_bytes.listed().map(|bytes| bytes.take(3).collect::<Vec<_>>()).as_deref() {
                None => Start::Anywhere,
                Some(&[only]) => Start::Byte(only),
                Some(&[one, other]) => Start::EitherByte(one, other),
                Some(_) => Start::Guarded(Box::new(Guard::new(first_bytes, Bytes::default()))),
            },
        };
        if matches!(self.start, Start::Byte(_) | Start::EitherByte(..) | Start::Guarded(_)) {
            self.opening = Opening::new(self).map(Box::new);
        }
        // Only a reference lets the rest of a match depend on where the run began.
        if let Some(&Instruction::Run(run)) = steps.next()
            && let run = &self.runs[run as usize]
            && run.extra == UNBOUNDED
            && run.greed != Greed::Lazy
            && !steps.any(|it| matches!(it, Instruction::Reference { .. } | Instruction::IfMatched { .. }))
        {
            self.leading_class = Some(run.class);
        }
    }
}

impl Matcher {
    /// Looks for the first match, and tells whether there is one.
    #[inline]
    pub fn find(&mut self, search: &Search, poll: Poll) -> Result<bool, Stopped> {
        if search.from > search.subject.len() {
            Ok(false)
        } else if search.is_ascii || self.regex.encoding == Encoding::Bytes {
            self.find_in::<false>(search, poll)
        } else {
            self.find_in::<true>(search, poll)
        }
    }

    fn find_in<const WIDE: bool>(&mut self, search: &Search, poll: Poll) -> Result<bool, Stopped> {
        let (regex, state, subject) = (&*self.regex, &mut self.state, search.subject);
        let is_free = search.anchoring == Anchoring::Free;
        state.reset();
        let mut from = search.from;
        loop {
            let start = match &regex.opening {
                _ if !is_free => Some(from),
                Some(opening) => opening.find(subject, from, |from| regex.start.find(subject, from)),
                None => regex.start.find(subject, from),
            };
            state.spend(start.unwrap_or(from) - from);
            let Some(mut start) = start else { return Ok(false) };
            let is_found = state.attempt::<WIDE>(regex, search, start, poll)?;
            if is_found || !is_free {
                return Ok(is_found);
            }
            if let Some(class) = regex.leading_class {
                start = regex.classes[class as usize].span::<WIDE>(subject, start, UNBOUNDED);
            }
            let Some((_, next)) = next_char::<WIDE>(subject, start) else { return Ok(false) };
            from = next;
        }
    }
}
