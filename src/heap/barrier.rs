//! The write barrier.
//!
//! Invariant: an object with [`Flag::Old`] refers only to marked objects, and owns no more than when
//! it was last traced. Whatever could break that calls [`Heap::note_store`] before the next collection.

use std::cell::{Cell, UnsafeCell};

use super::{Flag, Heap, Raw, Value};

/// The room that the first collection makes.
const LEAST_ROOM: usize = 1024;

/// The old objects that have been stored into. It has a fixed size between collections, so that the
/// barrier makes no call. If it overflows, the next collection is a full one.
#[derive(Default)]
pub(super) struct Remembered {
    objects: UnsafeCell<Vec<Raw>>,
    dropped: Cell<usize>,
}

impl Remembered {
    pub fn is_complete(&self) -> bool {
        self.dropped.get() == 0
    }

    /// Empties it, and makes room for twice as many as there have been.
    pub fn take(&mut self) -> Vec<Raw> {
        let room = 2 * (self.objects.get_mut().len() + self.dropped.take());
        std::mem::replace(self.objects.get_mut(), Vec::with_capacity(room.max(LEAST_ROOM)))
    }
}

impl Heap {
    /// Notes that an object may have gained a reference, or a larger buffer.
    #[inline(always)]
    pub fn note_store(&self, object: Value) {
        let Some(header) = object.header().filter(|header| header.has(Flag::Old)) else { return };
        std::hint::cold_path();
        header.set(Flag::Old, false);
        // SAFETY: the heap is not `Sync`, and nothing else borrows the list without `&mut`.
        let objects = unsafe { &mut *self.remembered.objects.get() };
        if objects.len() == objects.capacity() {
            self.remembered.dropped.update(|dropped| dropped + 1);
        } else {
            objects.push(object.raw());
        }
    }
}
