//! The write barrier.
//!
//! Invariant: an object with [`Flag::Old`] refers only to marked objects, and owns no more than when
//! it was last traced. Whatever could break that calls [`Heap::note_store`] before the next collection.

use std::cell::Cell;

use super::{Flag, Heap, Raw, Value};

/// The room that the first collection makes.
const LEAST_ROOM: usize = 4096;

/// The old objects that have been stored into. It has a fixed size between collections, so that the
/// barrier makes no call. If it fills up, the next collection is a full one.
pub(super) struct Remembered {
    /// Where the next one goes. It stops at `last`.
    next: Cell<*mut Raw>,
    last: *mut Raw,
    /// Owns the memory, and is empty until it is taken.
    objects: Vec<Raw>,
}

impl Remembered {
    pub fn with_room(room: usize) -> Self {
        let mut objects = Vec::with_capacity(room + 1);
        let first: *mut Raw = objects.as_mut_ptr();
        Self { next: first.into(), last: first.wrapping_add(room), objects }
    }

    pub fn is_complete(&self) -> bool {
        self.next.get() != self.last
    }

    /// Empties it, and makes room for four times as many as there have been.
    pub fn take(&mut self) -> Vec<Raw> {
        let len = (self.next.get().addr() - self.objects.as_ptr().addr()) / size_of::<Raw>();
        let room = (4 * len).max(self.objects.capacity() / 2).max(LEAST_ROOM);
        let mut objects = std::mem::replace(self, Self::with_room(room)).objects;
        // SAFETY: the barrier has written this many.
        unsafe { objects.set_len(len) };
        objects
    }
}

impl Heap {
    /// Notes that an object may have gained a reference, or a larger buffer.
    #[inline(always)]
    pub fn note_store(&self, object: Value) {
        let Some(header) = object.header().filter(|header| header.has(Flag::Old)) else { return };
        std::hint::cold_path();
        header.set(Flag::Old, false);
        let next = self.remembered.next.get();
        // SAFETY: `next` never passes `last`, which is within the list's memory.
        unsafe { next.write(object.raw()) };
        if next != self.remembered.last {
            self.remembered.next.set(next.wrapping_add(1));
        }
    }
}
