//! Bytecode as text, so that a compiler written in any language can target Heddle.
//! `docs/assembly.md` describes the format.
//!
//! ```
//! use heddle::bytecode::{Source, assembly};
//!
//! let text = "hasm 1\nlanguage bare\nfunction main()\n  Constant 42\n  Return\nend\n";
//! let program = assembly::assemble(&Source::new("answer.hasm", text))?;
//! assert_eq!((program.language.as_str(), program.main.statements.len()), ("bare", 2));
//! assert!(program.to_string().contains("Constant 42"));
//!
//! let error = assembly::assemble(&Source::new("answer.hasm", text.replace("Constant 42", "Pop"))).unwrap_err();
//! assert_eq!(error.to_string(), "answer.hasm:4:3: in main, instruction 0 (Pop): stack underflow");
//! # Ok::<_, heddle::bytecode::SourceError>(())
//! ```

mod function;
mod literal;
mod print;
mod read;
mod scanner;
mod spelling;

use std::sync::Arc;

pub(super) use self::literal::{Quoted, Spelled};
use self::scanner::Scanner;
pub(super) use self::spelling::Operand;
use super::{Source, SourceError, Verified};

/// The version of the format that is read and written.
pub const VERSION: u32 = 1;
/// The extension of assembly files.
pub const EXTENSION: &str = "hasm";
/// How deep functions may nest in the text.
pub const MAX_NESTING: usize = 10_000;

/// A program, and the language that it needs. It displays as text that [`assemble`] reads.
#[derive(Clone, Debug)]
pub struct Assembly {
    /// The name of the front end that gives it its operators, methods, builtins and helpers.
    pub language: String,
    /// Its top level.
    pub main: Verified,
}

/// Reads and verifies a program, in time and memory that grow in line with its length.
pub fn assemble(text: &Arc<Source>) -> Result<Assembly, SourceError> {
    let mut scanner = Scanner::new(text);
    let assembly = read::header(&mut scanner).and_then(|(language, _)| {
        Ok(Assembly { language: language.to_owned(), main: read::program(&mut scanner, text)? })
    });
    assembly.map_err(|mistake| mistake.locate(text))
}

/// Reads no further than the name of a program's language, and gives that with its offset.
pub fn language_of(text: &Source) -> Result<(&str, u32), SourceError> {
    read::header(&mut Scanner::new(text)).map_err(|mistake| mistake.locate(text))
}
