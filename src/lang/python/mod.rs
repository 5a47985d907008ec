//! Python 3.14.
//!
//! `compile` turns source into bytecode. Each other folder is an `Area` of the library, but for
//! `lib`, which holds the modules that are written in Python.
//!
//! To run a program, [`load`] it, [`run`] it and [`conclude`] it:
//!
//! ```
//! use heddle::lang::python::{self, Ending, Program};
//!
//! let program = Program::Text("raise SystemExit(6 * 7)".into()).into();
//! let ending = heddle::Vm::new(&python::LANGUAGE).enter(|cx| {
//!     let outcome = python::load(cx, &program).and_then(|code| python::run(cx, code));
//!     python::conclude(cx, outcome.map(drop))
//! });
//! assert_eq!(ending.unwrap(), Ending::Exited(42));
//! ```

#![forbid(unsafe_code)]

mod area;
mod binary;
pub mod compile;
pub(crate) mod containers;
mod csv;
mod datetime;
pub(crate) mod errors;
pub(crate) mod files;
mod json;
mod numbers;
pub(crate) mod objects;
mod re;
pub(crate) mod system;
pub(crate) mod text;

use area::{Area, ModuleDef};
pub use area::{LANGUAGE, builtins};
pub use system::{Python, completions, conclude, flush, load, needs_more, read_line, run, run_entry};

pub use super::{Ending, Invocation, Program};
