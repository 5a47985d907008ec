//! Marking and sweeping.
//!
//! Invariant: in a page of objects that own buffers, each cell outside the current run holds an
//! object or a free header. The sweep relies on it to drop each object once.

use std::alloc;
use std::ptr;

use super::page::{PAGE_BYTES, mark_bit};
use super::space::{MIN_ALLOWANCE, Storage, cell_bytes, owns_buffers};
use super::{Flag, Header, Heap, Raw, ShapeId, Value};

/// What stress mode fills freed cells with. A word of it is a wild address with an object's tag.
const POISON: u64 = 0xdbdb_dbdb_dbdb_0001;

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

/// Whether the current collection has reached a value. Values that are no objects always count.
pub(crate) fn is_marked(value: Value) -> bool {
    match value.header() {
        None => true,
        Some(header) if header.has(Flag::Large) => header.has(Flag::Marked),
        Some(_) => {
            let (word, bit) = mark_bit(value.address());
            // SAFETY: an object that is not large lies in a page.
            unsafe { *word & bit != 0 }
        }
    }
}

impl Marker {
    #[inline(always)]
    pub fn mark(&mut self, value: Value) {
        let Some(header) = value.header() else { return };
        debug_assert!(header.kind != Header::FREE, "a freed object is reachable");
        if is_marked(value) {
            return;
        }
        if header.has(Flag::Large) {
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

    /// Marks all that the marked objects reach.
    pub fn drain(&mut self, model: &impl Model) {
        while let Some(object) = self.unscanned.pop() {
            model.trace(object, self);
        }
    }
}

impl Heap {
    /// Clears the marks. Nothing may be allocated until [`Heap::sweep`].
    pub fn start_collection(&mut self) -> Marker {
        let storage = self.storage.get_mut();
        for (index, (run, bin)) in self.runs.iter().zip(&mut storage.bins).enumerate() {
            let (mut cell, end) = (run.next.replace(ptr::null_mut()), run.end.replace(ptr::null_mut()));
            while owns_buffers(index) && cell != end {
                // SAFETY: the rest of a run is free cells.
                unsafe { cell.cast::<Header>().write(Header::new(ShapeId::NONE, Header::FREE, 0)) };
                cell = cell.wrapping_add(cell_bytes(index));
            }
            bin.pages.iter_mut().for_each(|page| page.clear_marks());
            (bin.page, bin.offset) = (0, 0);
        }
        Marker::default()
    }

    /// Frees what is unmarked. The next collection is due once the heap has doubled, or has grown
    /// past `ceiling`.
    ///
    /// # Safety
    /// Every object that will be used again is marked.
    pub unsafe fn sweep<M: Model>(&mut self, marker: Marker, ceiling: usize, poison: bool) {
        let Storage { bins, spare_pages, large } = self.storage.get_mut();
        let mut live = marker.buffer_bytes;
        for (index, bin) in bins.iter_mut().enumerate() {
            let (cell, owners) = (cell_bytes(index), owns_buffers(index));
            for page in bin.pages.iter().filter(|_| owners || poison) {
                // SAFETY: unmarked objects are dead, by the caller's promise.
                page.unmarked(cell)
                    .for_each(|dead| unsafe { free_cell::<M>(dead, owners, if poison { cell } else { 0 }) });
            }
            spare_pages.extend(bin.pages.extract_if(.., |page| {
                let survivors = page.survivors();
                live += survivors * cell;
                survivors == 0
            }));
        }
        large.retain(|&(object, layout)| {
            let value = Value::from_object(object);
            let survives = is_marked(value);
            // SAFETY: the object is still allocated, with this layout, and is dead if unmarked.
            unsafe {
                object.as_ref().set(Flag::Marked, false);
                if survives {
                    live += layout.size();
                } else {
                    M::release(value);
                    alloc::dealloc(object.as_ptr().cast(), layout);
                }
            }
            survives
        });
        self.live = live;
        self.allocated.set(0);
        self.allowance = live.min(ceiling.saturating_sub(live).max(live / 8)).max(MIN_ALLOWANCE);
        spare_pages.truncate(2 * self.allowance / PAGE_BYTES);
    }
}

/// Frees a cell, and fills its first `poisoned` bytes so that a stale use fails at once.
///
/// # Safety
/// The cell is at least that long, and any object in it is dead.
#[inline(always)]
unsafe fn free_cell<M: Model>(cell: *mut Header, owner: bool, poisoned: usize) {
    // SAFETY: by the module's invariant, an owner's cell has a header.
    unsafe {
        if owner && (*cell).kind != Header::FREE {
            M::release(Value::from_object(ptr::NonNull::new_unchecked(cell)));
        }
        (1..poisoned / 8).for_each(|word| cell.cast::<u64>().add(word).write(POISON));
        cell.write(Header::new(ShapeId::NONE, Header::FREE, 0));
    }
}
