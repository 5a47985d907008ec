//! What a trace hook is told.

use crate::bytecode::{Bytecode, Span};

/// One step of guest code.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Event<'a> {
    /// What is happening.
    pub kind: EventKind,
    /// The function that it is happening in.
    pub function: &'a Bytecode,
    /// The expression that has been reached, or for a call the function's definition.
    pub span: Span,
    /// The line where that starts, from 1.
    pub line: usize,
}

/// Each [`EventKind::Call`] is matched by one [`EventKind::Return`] or [`EventKind::Unwind`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    /// A function starts, or a generator goes on.
    Call,
    /// A line starts, or a loop goes round within one.
    Line,
    /// A function returns, or a generator yields or finishes.
    Return,
    /// An exception or a limit ends a call.
    Unwind,
}
