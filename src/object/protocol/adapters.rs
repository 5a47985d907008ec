//! The iterators over other iterators that the interpreter can step without a call.

use crate::object::*;
use crate::record;

/// Pairs a count with each item of an iterator.
#[record(classes::ENUMERATE)]
pub struct Enumerate<'v> {
    /// What gives the items.
    iterator: Value<'v>,
    /// The integer for the next item.
    count: Value<'v>,
}

/// Makes a tuple of one item from each of some iterators.
#[record(classes::ZIP)]
pub struct Zip<'v> {
    /// The iterators.
    iterators: Tuple<'v>,
    /// Whether they have to end together.
    is_strict: bool,
}
