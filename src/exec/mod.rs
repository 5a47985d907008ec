//! The interpreter.
//!
//! A handler takes a site, a frame and the context in registers, and ends by jumping to the next
//! one. Its fast case makes no call. Whatever else happens goes through `conclude`, which stores a
//! result, enters a frame or unwinds.

pub(crate) mod bridge;
mod capture;
mod conclude;
mod counters;
mod dispatch;
mod elect;
mod extent;
mod frame;
mod guard;
mod hidden;
mod image;
mod inspect;
mod listing;
mod ops;
mod outlet;
mod routine;
mod site;
mod span;
mod stack;
pub(crate) mod task;
mod typed;
mod unwind;
mod waiting;

pub use counters::OpcodeCount;
pub use elect::Tier;
pub use inspect::Activation;
pub use task::{Resumed, Task, with_stack};

/// What the handlers and their bodies have in scope.
mod prelude {
    pub(super) use super::dispatch::{Bail, Fast, Transfer};
    pub(super) use super::elect::Election;
    pub(super) use super::frame::{Frame, Position, Reach, Slots, for_few};
    pub(super) use super::guard::*;
    pub(super) use super::site::Site;
    pub(super) use crate::bytecode::{BinaryOp, CompareOp, UnaryOp};
    pub(super) use crate::isa::Conclusion;
    pub(super) use crate::object::*;
}

/// Generated from the opcode table.
///
/// Each function requires a site of its form, and a frame of the routine that holds the site.
/// `install` and the call protocol see to that, and the verifier to what the operands are.
#[allow(
    non_snake_case,
    unsafe_op_in_unsafe_fn,
    unused_variables,
    unused_imports,
    clippy::all,
    reason = "the code is generated"
)]
mod handlers {
    use super::conclude::run_generic;
    use super::counters::count;
    use super::dispatch::{Carried, Exit, Handler, dispatch, jump, poll_and_jump, resume, transfer};
    use super::elect::{Behaviour, decline, miss};
    use super::ops::*;
    use super::prelude::*;
    use super::typed::Typed;

    include!(concat!(env!("OUT_DIR"), "/handlers.rs"));
}
