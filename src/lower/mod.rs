//! Lowering: stack bytecode to threaded code, a pass to a file.
//!
//! `compress` → `assignment` → `slots` → `fuse` → `arrange` → `share` → `finalize`

mod arrange;
mod assignment;
mod compress;
mod finalize;
mod fuse;
mod ir;
mod share;
mod slots;
#[cfg(all(test, feature = "python"))]
mod tests;

pub(crate) use finalize::{Encoded, Row, finalize};
pub(crate) use ir::{FrameLayout, Graph, HEADER_BYTES, Literal, Pause, Slot};

use crate::bytecode::Bytecode;

/// What a function's code is lowered for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Call,
    /// To initialize a new instance, which it then returns. So a constructor needs only one frame.
    Initialize,
    /// To be the special method of the site that calls it, which it then concludes.
    Answer,
    /// To go on with a frame that has been captured, and shares variables with its copies.
    Resume,
}

impl Purpose {
    /// Each one, with what listings call a function that is lowered for it.
    pub const ALL: [(Self, &str); 4] = [
        (Self::Call, "call"),
        (Self::Initialize, "initializer"),
        (Self::Answer, "special method"),
        (Self::Resume, "captured frame"),
    ];
}

/// Runs every pass but the last. A function that `keeps_frame` makes no tail calls.
pub(crate) fn lower(function: &Bytecode, purpose: Purpose, keeps_frame: bool) -> Graph {
    let statements = compress::compress(function);
    let assignment = assignment::analyze(function, &statements);
    let mut graph = slots::assign(function, &statements, &assignment, purpose, keeps_frame);
    fuse::fuse(&mut graph, function);
    arrange::arrange(&mut graph, function);
    if purpose == Purpose::Resume {
        share::share(&mut graph, function);
    }
    graph
}
