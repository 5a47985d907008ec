//! Where forms were read.

use std::sync::Arc;

use heddle::bytecode::{Location, Source, Span};
use heddle::*;

/// A stretch of source text.
#[derive(Clone, Debug)]
pub struct Place {
    pub source: Arc<Source>,
    pub span: Span,
}

impl Opaque for Place {}

impl Place {
    pub fn location(&self) -> Location {
        self.source.locate(self.span.start)
    }

    /// The line and the column, as guest code sees a position.
    pub fn position<'v>(&self, cx: &Context<'v>) -> Value<'v> {
        let Location { line, column } = self.location();
        (line, column).into_value(cx)
    }
}

/// What the reader notes in a cell.
pub(super) struct CellPlaces {
    pub source: Arc<Source>,
    /// The list from this cell on.
    pub list: Span,
    pub item: Span,
}

impl Opaque for CellPlaces {}
