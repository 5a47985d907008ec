//! The compiler: Python source to verified stack bytecode.
//!
//! `parse` gives a tree of bounded depth, `scope` decides where each name lives, and `emit` walks
//! the tree once more to build the functions. Whatever has no instruction is a call of a [`Helper`].
//!
//! Variables that the compiler adds have names that start with a dot, which no source can spell.

mod decode;
mod emit;
mod error;
mod fold;
mod helper;
mod literal;
mod parse;
mod scope;
#[cfg(test)]
mod tests;
mod unparse;

use std::sync::Arc;

use heddle::bytecode::{Source, Verified};

pub use decode::{DecodeError, decode, normalize_newlines};
pub use error::{SyntaxError, SyntaxErrorKind};
pub use helper::Helper;

/// The first parameter of a class body, and of a top level that [takes one](Mode::takes_namespace):
/// the mapping that holds its names.
pub const NAMESPACE: &str = ".namespace";

/// What the source is, and where its top-level names live.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Statements whose names are globals. The result is the value of the last expression
    /// statement that ran at the top level.
    #[default]
    Module,
    /// Statements, as for `exec`.
    Exec,
    /// One expression, whose value is the result.
    Eval,
    /// Statements that display the value of each expression statement, as at a prompt.
    Interactive,
}

impl Mode {
    /// Whether the compiled function takes one argument: the mapping for its local names, which
    /// may be the globals.
    pub fn takes_namespace(self) -> bool {
        self != Self::Module
    }
}

/// How to compile.
#[derive(Default)]
pub struct Options<'a> {
    /// What the source is.
    pub mode: Mode,
    /// Whether to leave out the annotations of parameters and results.
    pub omits_function_annotations: bool,
    /// Called between statements. Returning false stops with [`SyntaxErrorKind::Interrupted`].
    pub poll: Option<&'a mut dyn FnMut() -> bool>,
}

impl From<Mode> for Options<'_> {
    fn from(mode: Mode) -> Self {
        Self { mode, ..Self::default() }
    }
}

/// Compiles source whose lines end in `\n`.
pub fn compile(source: Arc<Source>, options: Options<'_>) -> Result<Verified, SyntaxError> {
    let Options { mode, omits_function_annotations, mut poll } = options;
    let mut poll = || poll.as_mut().is_none_or(|poll| poll());
    parse::with_tree(&source, mode, |tree| {
        let scopes = scope::analyze(tree, mode, omits_function_annotations)?;
        emit::top_level(&source, tree, &scopes, mode, &mut poll)
    })
}

/// Runs one step of a recursion over the tree, on a new stack segment if this one is nearly full.
fn descend<T>(step: impl FnOnce() -> T) -> T {
    heddle::with_stack(64 << 10, 1 << 20, step)
}
