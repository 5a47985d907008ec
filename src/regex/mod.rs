//! Regular expressions, for every language.
//!
//! A dialect's parser gives a [`Tree`], [`Regex::new`] compiles it, and a [`Matcher`] runs it over
//! bytes. The matcher backtracks on a stack in the heap, and every stage calls a [`Poll`] as it
//! goes, so no pattern or subject can overflow the native stack or escape a limit.

#![forbid(unsafe_code)]

mod case;
mod class;
mod compile;
mod guard;
mod matcher;
mod opening;
pub mod parse;
mod program;
mod search;
mod set;
#[cfg(test)]
mod tests;
mod tree;

pub use case::Folding;
pub use matcher::{Matcher, POLL_PERIOD};
pub use program::Regex;
pub use search::{Anchoring, Search};
pub use set::{Property, Set};
pub use tree::{Anchor, Encoding, Greed, Node, Tree, UNBOUNDED, Width};

/// A [`Poll`] asked for the work to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// Called now and then, with the bytes that the work may allocate before the next call.
pub type Poll<'a> = &'a mut dyn FnMut(usize) -> Result<(), Stopped>;

/// Runs some of the matcher's work under a VM's limits. Each poll counts as this much work.
#[inline]
pub fn polled<T>(cx: &mut crate::Context, work: usize, action: impl FnOnce(Poll) -> T) -> crate::Result<T> {
    let mut failure = None;
    let outcome = action(&mut |bytes| {
        cx.spend(work);
        cx.reserve(bytes, 1).and_then(|()| cx.poll()).map_err(|thrown| {
            failure = Some(thrown);
            Stopped
        })
    });
    failure.map_or(Ok(outcome), Err)
}

/// Runs one level of a recursion over a tree, with enough stack left to measure or drop all of it.
fn descend<T>(step: impl FnOnce() -> T) -> T {
    crate::with_stack(256 << 10, 2 << 20, step)
}
