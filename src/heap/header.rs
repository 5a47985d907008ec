//! The word that every object begins with.

use std::cell::Cell;

/// Names an object's class and, for an instance, where its attributes lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub(crate) struct ShapeId(pub u32);

impl ShapeId {
    /// The shape of no object, for empty caches.
    pub const NONE: Self = Self(u32::MAX);
}

/// A bit of a header.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(crate) enum Flag {
    /// The object has survived a collection, and has not been stored into since the last one.
    Old = 1,
    /// A large object's mark bit.
    Marked = 2,
    /// Some site's cache depends on the object.
    Watched = 4,
    /// The instance's first slot holds the built-in value that its class extends.
    Wraps = 8,
    /// The string is the one interned copy of its text.
    Interned = 16,
    /// The string's bytes are in a shared buffer.
    Buffered = 32,
}

#[derive(Clone)]
#[repr(C, align(8))]
pub(crate) struct Header {
    pub shape: Cell<ShapeId>,
    /// Tells the [`Model`](super::Model) what follows the header.
    pub kind: u8,
    flags: Cell<u8>,
    /// How many values the object has room for at its end, where its kind needs that.
    pub capacity: u16,
}

impl Header {
    /// The kind of a cell that holds no object.
    pub const FREE: u8 = 0;

    #[inline(always)]
    pub const fn new(shape: ShapeId, kind: u8, capacity: u16) -> Self {
        Self { shape: Cell::new(shape), kind, flags: Cell::new(0), capacity }
    }

    #[inline(always)]
    pub fn has(&self, flag: Flag) -> bool {
        self.flags.get() & flag as u8 != 0
    }

    #[inline(always)]
    pub fn set(&self, flag: Flag, on: bool) {
        self.flags.set(self.flags.get() & !(flag as u8) | if on { flag as u8 } else { 0 });
    }
}
