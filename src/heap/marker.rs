//! Marking.

use super::page::mark_bit;
use super::space::is_large;
use super::{Flag, Header, Raw, Value};

/// How many objects are on their way into the cache while one is traced.
const LOOKAHEAD: usize = 8;

/// What the collector needs to know about objects.
pub(crate) trait Model {
    /// Marks what an object refers to, and counts the buffers that it owns.
    fn trace(&self, object: Raw, marker: &mut Marker);

    /// Frees the buffers that an object owns.
    ///
    /// # Safety
    /// Nothing uses the object afterwards.
    unsafe fn release(object: Raw);
}

/// The work list of a collection.
#[derive(Default)]
pub(crate) struct Marker {
    unscanned: Vec<Raw>,
    buffer_bytes: usize,
}

/// Whether a value is old, or the current collection has reached it. Values that are no objects always count.
pub(crate) fn is_marked(value: Value) -> bool {
    match value.header() {
        None => true,
        Some(header) if is_large(value.address()) => header.has(Flag::Marked),
        Some(_) => {
            let (word, bit) = mark_bit(value.address());
            // SAFETY: an object that is not large lies in a page.
            unsafe { *word & bit != 0 }
        }
    }
}

#[inline(always)]
fn prefetch(object: Raw) {
    cfg_if::cfg_if! {
        if #[cfg(target_arch = "x86_64")] {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            // SAFETY: every such processor has the instruction, and it takes any address.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(object.address::<i8>()) }
        } else {
            _ = object;
        }
    }
}

impl Marker {
    /// It does not touch a small object, which is unlikely to be in the cache yet.
    #[inline(always)]
    pub fn mark(&mut self, value: Value) {
        let Some(header) = value.header() else { return };
        debug_assert!(header.kind != Header::FREE, "a freed object is reachable");
        if is_marked(value) {
            return;
        }
        if is_large(value.address()) {
            header.set(Flag::Marked, true);
        } else {
            let (word, bit) = mark_bit(value.address());
            // SAFETY: an object that is not large lies in a page.
            unsafe { *word |= bit };
        }
        self.unscanned.push(value.raw());
    }

    #[inline(always)]
    pub fn mark_all(&mut self, values: &[Value]) {
        values.iter().for_each(|&value| self.mark(value));
    }

    /// Counts live memory that lies outside the heap's cells.
    #[inline(always)]
    pub fn count(&mut self, bytes: usize) {
        self.buffer_bytes += bytes;
    }

    /// What has been counted since this was last asked.
    pub(super) fn take_count(&mut self) -> usize {
        std::mem::take(&mut self.buffer_bytes)
    }

    #[inline(always)]
    pub(super) fn scan(&mut self, model: &impl Model, object: Raw) {
        object.header().filter(|header| !header.has(Flag::Old)).inspect(|header| header.set(Flag::Old, true));
        model.trace(object, self);
    }

    /// Marks all that the marked objects reach.
    pub fn drain(&mut self, model: &impl Model) {
        let (mut waiting, mut first, mut end) = ([Value::NONE; LOOKAHEAD], 0, 0);
        loop {
            while end - first < LOOKAHEAD
                && let Some(object) = self.unscanned.pop()
            {
                prefetch(object);
                waiting[end % LOOKAHEAD] = object;
                end += 1;
            }
            if first == end {
                return;
            }
            self.scan(model, waiting[first % LOOKAHEAD]);
            first += 1;
        }
    }
}
