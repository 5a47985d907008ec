//! Lowering: stack bytecode to threaded code, a pass to a file.
//!
//! `compress` → `assignment` → `slots` → `fuse` → `arrange` → `finalize`

mod arrange;
mod assignment;
mod compress;
mod finalize;
mod fuse;
mod ir;
mod slots;
#[cfg(all(test, feature = "python"))]
mod tests;

pub(crate) use finalize::{Encoded, Row, finalize};
pub(crate) use ir::{FrameLayout, Graph, HEADER_BYTES, Literal, Slot};

use crate::bytecode::Bytecode;

/// What a function's code is lowered for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Call,
    /// To initialize a new instance, which it then returns. So a constructor needs only one frame.
    Initialize,
    /// To be the special method of the site that calls it, which it then concludes.
    Answer,
}

/// Runs every pass but the last.
pub(crate) fn lower(function: &Bytecode, purpose: Purpose) -> Graph {
    let statements = compress::compress(function);
    let assignment = assignment::analyze(function, &statements);
    let mut graph = slots::assign(function, &statements, &assignment, purpose);
    fuse::fuse(&mut graph, function);
    arrange::arrange(&mut graph, function);
    graph
}
