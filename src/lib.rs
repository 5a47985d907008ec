//! Heddle: a fast interpreter for Python, and a back end for other compilers.

extern crate self as heddle;

#[allow(dead_code, unused_imports, reason = "lowering, which uses the rest, is not written yet")]
pub mod bytecode;
pub mod lang;
pub mod text;
