//! Heddle: a fast interpreter for Python, and a back end for other compilers.

#[expect(dead_code, unused_imports, reason = "lowering, which uses the rest, is not written yet")]
pub mod bytecode;
pub mod text;
