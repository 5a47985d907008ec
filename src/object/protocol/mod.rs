//! The generic form of each operation: what tier 0 runs, and what natives call.
//!
//! Each tries the core's own meaning for primitive operands, and then the special methods. A
//! language's special methods for the primitive classes call the same `primitive_…` functions.

mod adapters;
mod arithmetic;
mod attribute;
mod compare;
mod descriptor;
mod drain;
mod hash;
mod item;
mod iterate;
mod operator;
mod scalar;
mod sequence;

pub use adapters::{Enumerate, Zip};
pub use arithmetic::big;
pub(crate) use descriptor::Binding;
pub use descriptor::{Accessor, ClassMethod, Property, Slot, StaticMethod, TupleField};
pub use drain::Lookahead;
pub(crate) use drain::Outlet;
pub(crate) use hash::{flat_hash, plain_equal, plain_hash};
pub use iterate::Indexer;
pub(crate) use operator::Operator;
