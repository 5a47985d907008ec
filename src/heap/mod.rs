//! Values, allocation and the collector. Nothing here knows what objects hold.
//!
//! The collector marks and sweeps, and never moves an object. Allocating never collects: it only
//! makes the next safepoint due. Small objects are bumped out of runs of free cells in pages of one
//! size class, and a page's mark bits are its free list, so dead objects that own no buffer are
//! never touched again.

mod census;
mod collector;
mod countdown;
mod header;
mod page;
mod space;
mod value;

pub(crate) use collector::{Marker, Model, is_marked};
pub(crate) use countdown::Countdown;
pub(crate) use header::{Flag, Header, ShapeId};
pub(crate) use space::{Heap, Ownership};
pub(crate) use value::Raw;
pub use value::Value;
