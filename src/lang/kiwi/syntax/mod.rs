//! Source text to a tree.

mod lexer;
mod parse;
mod quoted;
mod token;
pub(super) mod tree;

use heddle::bytecode::Span;
pub(super) use lexer::tokenize;
pub(super) use parse::{find_faults, parse};
pub(super) use token::{Lexeme, TYPE_NAMES};

/// Asked at each step into the tree. It gives false if the native stack or the time has run out.
pub(super) type Watch<'a> = &'a dyn Fn() -> bool;

/// Why source cannot be compiled.
#[derive(Debug)]
pub(super) struct Fault {
    pub cause: Cause,
    pub message: String,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Malformed,
    /// The text ends in the middle of something, so more of it might help.
    Unfinished,
    /// The same, where what is missing is a block's `end`.
    Unclosed,
    /// The [`Watch`] said so.
    Stopped,
}

pub(super) type Outcome<T> = Result<T, Box<Fault>>;

impl Fault {
    pub fn new(cause: Cause, message: impl Into<String>, span: Span) -> Box<Self> {
        Box::new(Self { cause, message: message.into(), span })
    }

    pub fn malformed(message: impl Into<String>, span: Span) -> Box<Self> {
        Self::new(Cause::Malformed, message, span)
    }

    pub fn unless_allowed(watch: Watch, span: Span) -> Outcome<()> {
        if watch() { Ok(()) } else { Err(Self::new(Cause::Stopped, "Compiling was stopped.", span)) }
    }
}
