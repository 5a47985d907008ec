//! Values, allocation and the collector. Nothing here knows what objects hold.
//!
//! The collector marks and sweeps, and never moves an object. Allocating never collects: it only
//! makes the next safepoint due. Small objects are bumped out of runs of free cells in pages of one
//! size class, and a page's mark bits are its free list, so dead objects that own no buffer are
//! never touched again.
//!
//! Marks stay set after a collection, so a young one only has to mark what is new. It starts from
//! the roots, and from the old objects that the write barrier has seen stored into.

mod barrier;
mod census;
mod collector;
mod countdown;
mod header;
mod marker;
mod pace;
mod page;
mod space;
mod value;

pub(crate) use collector::Cycle;
pub(crate) use countdown::Countdown;
pub(crate) use header::{Flag, Header, ShapeId};
pub(crate) use marker::{Marker, Model, is_marked};
pub(crate) use pace::Collect;
pub(crate) use space::{Heap, Ownership};
pub(crate) use value::Raw;
pub use value::Value;
