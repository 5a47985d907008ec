//! Why source was refused.

use std::fmt;

use heddle::bytecode::Span;
use ruff_text_size::Ranged;

/// Which exception a [`SyntaxError`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyntaxErrorKind {
    /// `SyntaxError`
    Syntax,
    /// `IndentationError`
    Indentation,
    /// `TabError`
    Tab,
    /// None: the caller's poll asked to stop, and the caller knows why.
    Interrupted,
}

/// The first fault in some source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    /// Which exception to raise.
    pub kind: SyntaxErrorKind,
    /// What is wrong, in CPython's words for the common faults.
    pub message: String,
    /// Where it is wrong.
    pub span: Span,
    /// Whether the source only stops too early, so that a prompt should ask for another line.
    pub incomplete: bool,
}

impl SyntaxError {
    pub(super) fn new(at: impl Ranged, message: impl Into<String>) -> Self {
        Self { kind: SyntaxErrorKind::Syntax, message: message.into(), span: span(at), incomplete: false }
    }

    pub(super) fn of_kind(self, kind: SyntaxErrorKind) -> Self {
        Self { kind, ..self }
    }

    pub(super) fn incomplete_if(self, incomplete: bool) -> Self {
        Self { incomplete, ..self }
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for SyntaxError {}

pub(super) fn span(node: impl Ranged) -> Span {
    Span { start: node.start().into(), end: node.end().into() }
}
