//! A page: cells of one size after a bitmap of marks.
//!
//! Pages are aligned to their size, so an object's address gives its mark bit.

use std::alloc::{self, Layout};
use std::ops::Range;
use std::ptr::NonNull;

use super::Header;

pub(super) const PAGE_BYTES: usize = 16 << 10;
/// The unit of cell sizes. There is a mark bit for each.
pub(super) const GRANULE: usize = 16;

type Marks = [u64; PAGE_BYTES / GRANULE / 64];

const FIRST_CELL: usize = size_of::<Marks>();
// SAFETY: the alignment is a power of two, and the size is small.
const LAYOUT: Layout = unsafe { Layout::from_size_align_unchecked(PAGE_BYTES, PAGE_BYTES) };

/// Owns one page. Positions in it are byte offsets from its start.
pub(super) struct Page {
    start: NonNull<Marks>,
    /// How many marks were set when they were last counted.
    survivors: usize,
}

/// The word and the bit that mark a small object.
#[inline(always)]
pub(super) fn mark_bit(object: *mut Header) -> (*mut u64, u64) {
    let granule = object.addr() % PAGE_BYTES / GRANULE;
    let marks = object.map_addr(|address| address & !(PAGE_BYTES - 1)).cast::<u64>();
    (marks.wrapping_add(granule / 64), 1 << (granule % 64))
}

impl Page {
    pub fn new() -> Self {
        // SAFETY: the layout is not empty.
        let start = NonNull::new(unsafe { alloc::alloc(LAYOUT) }).unwrap_or_else(|| alloc::handle_alloc_error(LAYOUT));
        assert!(start.addr().get() >> 48 == 0, "values hold 48-bit addresses");
        let mut page = Self { start: start.cast(), survivors: 0 };
        page.clear_marks();
        page
    }

    fn marks(&self) -> &Marks {
        // SAFETY: `new` initialised the bitmap, and marking never overlaps a borrow of the page.
        unsafe { self.start.as_ref() }
    }

    pub fn clear_marks(&mut self) {
        self.survivors = 0;
        // SAFETY: the bitmap is the start of the allocation.
        unsafe { self.start.write(Marks::default()) }
    }

    /// How many objects the last collection found alive.
    pub fn survivors(&self) -> usize {
        self.survivors
    }

    /// Counts the marks, and returns how many more there are than at the last count.
    pub fn count_new_survivors(&mut self) -> usize {
        let marked = self.marks().iter().map(|word| word.count_ones() as usize).sum();
        marked - std::mem::replace(&mut self.survivors, marked)
    }

    /// Whether it has too few free cells to be worth searching.
    pub fn is_crowded(&self, cell: usize) -> bool {
        self.survivors * cell > PAGE_BYTES / 8 * 7
    }

    pub fn at(&self, offset: usize) -> *mut u8 {
        self.start.as_ptr().cast::<u8>().wrapping_add(offset)
    }

    /// The next run of unmarked cells that starts at or after `from`, which is 0 or a cell's offset.
    pub fn free_run(&self, from: usize, cell: usize) -> Option<Range<usize>> {
        let end = PAGE_BYTES - (PAGE_BYTES - FIRST_CELL) % cell;
        let mut start = from.max(FIRST_CELL);
        while start < end {
            match self.next_marked(start).unwrap_or(end) {
                marked if marked == start => start += cell,
                marked => return Some(start..marked),
            }
        }
        None
    }

    fn next_marked(&self, from: usize) -> Option<usize> {
        let granule = from / GRANULE;
        let mut index = granule / 64;
        let mut word = self.marks()[index] & u64::MAX << (granule % 64);
        while word == 0 {
            index += 1;
            word = *self.marks().get(index)?;
        }
        Some((index * 64 + word.trailing_zeros() as usize) * GRANULE)
    }

    /// Every unmarked cell.
    pub fn unmarked(&self, cell: usize) -> impl Iterator<Item = *mut Header> {
        let runs = std::iter::successors(self.free_run(0, cell), move |run| self.free_run(run.end, cell));
        runs.flat_map(move |run| run.step_by(cell)).map(|offset| self.at(offset).cast())
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        // SAFETY: `new` allocated the page with this layout.
        unsafe { alloc::dealloc(self.start.as_ptr().cast(), LAYOUT) }
    }
}
