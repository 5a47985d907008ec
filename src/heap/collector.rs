//! The start and the end of a collection.
//!
//! Invariant: in a page of objects that own buffers, each cell outside the current run holds an
//! object or a free header. The sweep relies on it to drop each object once.

use std::ptr;

use super::pace::Outcome;
use super::page::PAGE_BYTES;
use super::space::{Bin, Storage, cell_bytes, free_large, owns_buffers};
use super::{Collect, Flag, Header, Heap, Marker, Model, Raw, ShapeId, Value, is_marked};

/// What stress mode fills freed cells with. A word of it is a wild address with an object's tag.
const POISON: u64 = 0xdbdb_dbdb_dbdb_0001;

/// A collection that is under way.
pub(crate) struct Cycle {
    collect: Collect,
    /// The bytes that the roots themselves take.
    root_bytes: usize,
    /// Those of the old objects that had to be traced again.
    retraced_bytes: usize,
}

impl Heap {
    /// Which kind of collection is due.
    pub fn due_collection(&self) -> Collect {
        if self.pace.favours_young && self.remembered.is_complete() { Collect::Young } else { Collect::Full }
    }

    /// Readies the marks, and gives the old objects to trace again. Nothing may be allocated until [`Heap::sweep`].
    pub fn start_collection(&mut self, collect: Collect) -> (Collect, Vec<Raw>) {
        let collect = if self.remembered.is_complete() { collect } else { Collect::Full };
        let (storage, mut remembered) = (self.storage.get_mut(), self.remembered.take());
        for (index, (run, bin)) in self.runs.iter().zip(&mut storage.bins).enumerate() {
            let (mut cell, end) = (run.next.replace(ptr::null_mut()), run.end.replace(ptr::null_mut()));
            while owns_buffers(index) && cell != end {
                // SAFETY: the rest of a run is free cells.
                unsafe { cell.cast::<Header>().write(Header::new(ShapeId::NONE, Header::FREE, 0)) };
                cell = cell.wrapping_add(cell_bytes(index));
            }
            if collect == Collect::Full {
                bin.pages.append(&mut bin.crowded);
                bin.pages.iter_mut().for_each(|page| page.clear_marks());
                bin.page = bin.pages.len();
            }
        }
        if collect == Collect::Full {
            // SAFETY: the objects are allocated.
            storage.large.iter().for_each(|(object, _)| unsafe { object.as_ref() }.set(Flag::Marked, false));
            (storage.old_large, self.old_bytes) = (0, 0);
            remembered.clear();
        }
        (collect, remembered)
    }

    /// Frees what is unmarked, and sets when the next collection is due.
    ///
    /// # Safety
    /// Every object that will be used again is marked.
    pub unsafe fn sweep<M: Model>(&mut self, cycle: Cycle, mut marker: Marker, ceiling: usize, poison: bool) {
        let (Storage { bins, spare_pages, large, old_large }, allocated) =
            (self.storage.get_mut(), self.allocated.take());
        // Old buffers are counted again whole, but cannot have grown by more than has been allocated.
        self.old_bytes += marker.take_count() + cycle.retraced_bytes.min(allocated);
        for (index, bin) in bins.iter_mut().enumerate() {
            let (cell, owners) = (cell_bytes(index), owns_buffers(index));
            let Bin { pages, crowded, page: last_used, offset, .. } = bin;
            let used = pages.len().min(*last_used + 1);
            for page in &mut pages[..used] {
                if owners || poison {
                    // SAFETY: unmarked objects are dead, by the caller's promise.
                    page.unmarked(cell)
                        .for_each(|dead| unsafe { free_cell::<M>(dead, owners, if poison { cell } else { 0 }) });
                }
                self.old_bytes += page.count_new_survivors() * cell;
            }
            for page in pages.extract_if(..used, |page| page.survivors() == 0 || page.is_crowded(cell)) {
                if page.survivors() == 0 { spare_pages.push(page) } else { crowded.push(page) }
            }
            (*last_used, *offset) = (0, 0);
        }
        for (object, bytes) in large.extract_if(*old_large.., |&mut (object, _)| !is_marked(Value::from_object(object)))
        {
            // SAFETY: the object is still allocated, with this size, and is dead.
            unsafe {
                M::release(Value::from_object(object));
                free_large(object, bytes);
            }
        }
        self.old_bytes +=
            large[std::mem::replace(old_large, large.len())..].iter().map(|&(_, bytes)| bytes).sum::<usize>();
        let (live, fixed_work) = (self.old_bytes + cycle.root_bytes, cycle.root_bytes + cycle.retraced_bytes);
        let live_before = std::mem::replace(&mut self.live, live);
        self.allowance =
            self.pace.plan(Outcome { collect: cycle.collect, allocated, live_before, live, fixed_work }, ceiling);
        spare_pages.truncate(2 * self.allowance / PAGE_BYTES);
    }
}

impl Cycle {
    /// Goes on from what [`Heap::start_collection`] gave, once the roots are marked.
    pub fn new((collect, remembered): (Collect, Vec<Raw>), marker: &mut Marker, model: &impl Model) -> Self {
        let root_bytes = marker.take_count();
        remembered.into_iter().for_each(|object| marker.scan(model, object));
        Self { collect, root_bytes, retraced_bytes: marker.take_count() }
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
