//! The bodies that the opcode table names.
//!
//! A case guards and then acts, and is inlined into its handler. It calls nothing where it can help
//! it, and never lets the address of a local escape, since that would cost the handler its tail call.
//! A function named `find…` elects a case: it proves what the case assumes, fills in the cache, and
//! watches whatever could make that untrue.

pub(super) mod arithmetic;
pub(super) mod attribute;
pub(super) mod build;
pub(super) mod call;
pub(super) mod closure;
pub(super) mod compare;
pub(super) mod construct;
pub(super) mod control;
pub(super) mod dialect;
pub(super) mod exception;
pub(super) mod generator;
pub(super) mod global;
pub(super) mod intrinsic;
pub(super) mod item;
pub(super) mod iterate;
mod lookup;
pub(super) mod method;
pub(super) mod native;
mod plan;
pub(super) mod shared;
pub(super) mod special;
pub(super) mod spread;
pub(super) mod store;
pub(super) mod tail;
pub(super) mod unpack;
pub(super) mod variable;
pub(super) mod variadic;

use super::prelude::{Bail, Fast};

/// Misses unless something holds.
#[inline(always)]
fn guard(holds: bool) -> Fast<()> {
    if holds { Ok(()) } else { Err(Bail::Miss) }
}

/// Takes the slow path unless something holds.
#[inline(always)]
fn require(holds: bool) -> Fast<()> {
    if holds { Ok(()) } else { Err(Bail::Slow) }
}
