//! Source text to a syntax tree of bounded depth.

mod diagnose;
mod nesting;

use heddle::bytecode::Source;
use ruff_python_ast::{Mod, PythonVersion};
use ruff_python_parser::ParseOptions;
use ruff_text_size::{TextRange, TextSize};

use super::decode::NUL_MESSAGE;
use super::{Mode, SyntaxError};

/// The most native stack that dropping one level of the tree takes.
const STACK_PER_LEVEL: usize = 1 << 10;
/// The stack that the parser wants left before it makes a new segment of its own.
const STACK_BASE: usize = 128 << 10;

/// Parses the source and lends out the tree, on a stack that is deep enough to drop it.
pub(super) fn with_tree<T>(
    source: &Source,
    mode: Mode,
    body: impl FnOnce(&Mod) -> Result<T, SyntaxError>,
) -> Result<T, SyntaxError> {
    let text = source.text();
    if TextSize::try_from(text.len()).is_err() {
        return Err(SyntaxError::new(TextRange::default(), "source code is larger than 4 GB"));
    }
    if let Some(offset) = text.find('\0') {
        return Err(SyntaxError::new(point(offset), NUL_MESSAGE));
    }
    let grammar =
        if mode == Mode::Eval { ruff_python_parser::Mode::Expression } else { ruff_python_parser::Mode::Module };
    let stack = STACK_BASE + nesting::depth(text, grammar)? * STACK_PER_LEVEL;
    heddle::with_stack(stack, 2 * stack, || {
        let options = ParseOptions::from(grammar).with_target_version(PythonVersion::PY314);
        let parsed = ruff_python_parser::parse_unchecked(text, options);
        match diagnose::first_error(source, &parsed) {
            Some(error) => Err(error),
            None => body(parsed.syntax()),
        }
    })
}

fn point(offset: usize) -> TextRange {
    TextRange::empty(TextSize::new(offset as u32))
}
