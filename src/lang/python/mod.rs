//! Python 3.14.
//!
//! `compile` turns source into bytecode. Each other folder is an [`Area`] of the library.

#![forbid(unsafe_code)]

mod area;
mod binary;
pub mod compile;
mod containers;
mod errors;
mod files;
mod numbers;
mod objects;
mod system;
mod text;

use area::{Area, ModuleDef};
pub use area::{LANGUAGE, builtins};
