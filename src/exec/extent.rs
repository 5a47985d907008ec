//! The extents that a frame is in.

use super::prelude::*;
use super::routine::Routine;
use crate::bytecode::{ExtentId, ExtentKind};

/// An extent, as one routine has it.
pub(super) struct Region {
    pub kind: ExtentKind,
    pub parent: Option<ExtentId>,
    /// The offset of the first slot above those that it keeps.
    pub above: i32,
    /// The offset of its handler, if it has one that can be reached.
    pub handler: Option<u32>,
}

/// An extent, and its place in a frame.
#[derive(Clone, Copy)]
pub(super) struct Entered {
    pub region: &'static Region,
    pub routine: &'static Routine,
    frame: Frame,
}

impl Entered {
    /// Innermost first. Those outside the prompt where a copied frame ends are the original's, and are left out.
    #[inline(always)]
    pub fn all(frame: Frame, routine: &'static Routine, innermost: Option<ExtentId>) -> impl Iterator<Item = Self> {
        let mut next = innermost;
        std::iter::from_fn(move || {
            let entered = Self { region: &routine.regions[next?.index()], routine, frame };
            next = entered.region.parent.filter(|_| !entered.is_base());
            Some(entered)
        })
    }

    /// The marks of a frame that is not hidden, innermost first.
    pub fn marks(cx: &Context, at: Position) -> impl Iterator<Item = Raw> + use<> {
        let routine = at.locate(cx).1;
        let innermost = if routine.regions.is_empty() { None } else { routine.row(at.site).extent };
        Self::all(at.frame, routine, innermost).filter(|entered| entered.region.kind == ExtentKind::Mark).map(Self::top)
    }

    /// The last value that it keeps. Every extent but a catch has one.
    #[inline(always)]
    fn top(self) -> Raw {
        self.frame.slots(self.region.above - 8).get(0)
    }

    /// Whether it is the prompt where a copied frame ends.
    #[inline(always)]
    pub fn is_base(self) -> bool {
        matches!(self.region.kind, ExtentKind::Prompt(_)) && base_tag(self.top()).is_some()
    }

    /// Whether it is a prompt with a tag.
    #[inline(always)]
    pub fn delimits(self, tag: Raw) -> bool {
        matches!(self.region.kind, ExtentKind::Prompt(_)) && base_tag(self.top()).unwrap_or(self.top()).is(tag)
    }

    /// Where its frame returns to.
    #[inline(always)]
    pub fn caller(self) -> Position {
        self.frame.header().caller
    }

    /// Hands a value to its handler, if it has one, and gives the start of that.
    #[inline(always)]
    pub fn land(self, value: Raw) -> Option<Position> {
        let site = self.routine.site(self.region.handler?);
        self.frame.slots(self.region.above).set(0, value);
        Some(Position { site, frame: self.frame })
    }
}

/// The tag that a value stands in for, if it marks the prompt where a copied frame ends.
#[inline(always)]
pub(super) fn base_tag(value: Raw) -> Option<Raw> {
    value.body_of::<ContinuationBody>().filter(|body| body.delimited == Delimited::Base).map(|body| body.payload)
}

/// Puts the marks of a frame's extents on the chain, where it does not come back through its own code.
pub(super) fn enter_marks(cx: &mut Context, at: Position) {
    let (marks, first) = (Entered::marks(cx, at), cx.engine.marks.len());
    cx.engine.marks.extend(marks);
    cx.engine.marks[first..].reverse();
}
