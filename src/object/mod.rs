//! The data model, and the [`Context`] through which natives reach it.
//!
//! Everything that needs the interpreter goes through `exec::bridge`.

mod call;
mod class;
mod data;
mod protocol;
mod runtime;

pub use call::*;
pub use class::*;
pub use data::*;
pub use protocol::*;
pub use runtime::*;

pub use crate::heap::Value;
pub(crate) use crate::heap::{Flag, Marker, Raw, ShapeId};
