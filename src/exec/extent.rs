//! The extents that a frame is in.

use super::prelude::*;
use super::routine::Routine;
use crate::bytecode::{Extent, ExtentId, ExtentKind};
use crate::lower::{Row, Slot};

/// An extent, and its place in a frame.
#[derive(Clone, Copy)]
pub(super) struct Entered {
    pub id: ExtentId,
    pub extent: Extent,
    /// The first slot above those that it keeps.
    pub above: Slots,
}

impl Entered {
    /// Innermost first. Those outside the prompt where a copied frame ends are the original's, and are left out.
    #[inline(always)]
    pub fn all(
        frame: Frame,
        code: Code<'static>,
        routine: &'static Routine,
        row: &Row,
    ) -> impl Iterator<Item = Self> + use<> {
        let entered = move |id: ExtentId| {
            let extent = code.bytecode().extents[id.index()];
            Self { id, extent, above: frame.slots(routine.layout.offset(Slot::Temporary(extent.depth))) }
        };
        std::iter::successors(row.extent.map(entered), move |inner| {
            let is_base = matches!(inner.extent.kind, ExtentKind::Prompt(_)) && base_tag(inner.top()).is_some();
            inner.extent.parent.filter(|_| !is_base).map(entered)
        })
    }

    /// Those of a frame that is not hidden.
    pub fn at(cx: &Context, at: Position) -> impl Iterator<Item = Self> + use<> {
        let (code, routine) = at.locate(cx);
        let row = (!code.bytecode().extents.is_empty()).then(|| routine.row(at.site));
        row.into_iter().flat_map(move |row| Self::all(at.frame, code, routine, row))
    }

    /// The last value that it keeps. Every extent but a catch has one.
    #[inline(always)]
    pub fn top(self) -> Raw {
        self.above.plus(-1).get(0)
    }

    /// A prompt's tag.
    pub fn tag(self) -> Raw {
        base_tag(self.top()).unwrap_or(self.top())
    }
}

/// The tag that a value stands in for, if it marks the prompt where a copied frame ends.
#[inline(always)]
pub(super) fn base_tag(value: Raw) -> Option<Raw> {
    value.body_of::<ContinuationBody>().filter(|body| body.delimited == Delimited::Base).map(|body| body.payload)
}
