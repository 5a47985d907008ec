//! Allocation.

use std::alloc::{self, Layout};
use std::cell::{Cell, RefCell};
use std::ptr::{self, NonNull};

use super::barrier::Remembered;
use super::pace::{MIN_ALLOWANCE, Pace};
use super::page::{GRANULE, Page};
use super::{Countdown, Header};

/// Up to this size there is a cell for each number of granules, which a fast path can allocate.
const MAX_SMALL: usize = 512;
const SMALL_SIZES: usize = MAX_SMALL / GRANULE;
/// From there up to the largest cell, the sizes are further apart.
const MEDIUM_STEP: usize = 128;
const MAX_MEDIUM: usize = 2048;
const SIZES: usize = SMALL_SIZES + (MAX_MEDIUM - MAX_SMALL) / MEDIUM_STEP;
/// The first few objects of each size take cells of these sizes, or allocations of their own, so that a small
/// heap has no page for every rare size.
const SHARED_SIZES: [usize; 2] = [128, MAX_SMALL];
const MAX_LODGERS: u8 = 16;

/// How many times the allowance has to be available. Marking, unwinding and growing buffers need room too.
const HEADROOM: usize = 4;

/// Whether an object has to be dropped. Those that do are kept apart, so the rest need no sweep.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ownership {
    Plain,
    OwnsBuffers,
}

/// The free cells that one size class is handing out.
pub(super) struct Run {
    pub next: Cell<*mut u8>,
    pub end: Cell<*mut u8>,
}

impl Run {
    #[inline(always)]
    fn take(&self, cell_bytes: usize) -> Option<NonNull<u8>> {
        let cell = self.next.get();
        if cell == self.end.get() {
            return None;
        }
        self.next.set(cell.wrapping_add(cell_bytes));
        // SAFETY: a run that is not empty lies in a page.
        Some(unsafe { NonNull::new_unchecked(cell) })
    }
}

/// The pages of one size class, and how far allocation has got through them since the last sweep.
#[derive(Default)]
pub(super) struct Bin {
    pub pages: Vec<Page>,
    /// Those that are left alone until the next full collection.
    pub crowded: Vec<Page>,
    pub page: usize,
    pub offset: usize,
    /// How many of its first objects have been put [elsewhere](SHARED_SIZES).
    lodgers: u8,
}

pub(super) struct Storage {
    pub bins: [Bin; 2 * SIZES],
    pub spare_pages: Vec<Page>,
    /// Objects with an allocation of their own, oldest first, and their sizes.
    pub large: Vec<(NonNull<Header>, usize)>,
    /// How many of those have survived a collection.
    pub old_large: usize,
}

pub(crate) struct Heap {
    pub countdown: Countdown,
    pub(super) runs: [Run; 2 * SIZES],
    pub(super) storage: RefCell<Storage>,
    /// Bytes taken since the last collection, buffers included.
    pub(super) allocated: Cell<usize>,
    /// How many of those make a collection due.
    pub(super) allowance: usize,
    /// Bytes that the last collection took to be alive.
    pub(super) live: usize,
    /// Those of them that are in objects and their buffers.
    pub(super) old_bytes: usize,
    pub(super) remembered: Remembered,
    pub(super) pace: Pace,
}

#[inline(always)]
const fn bin_of(bytes: usize, ownership: Ownership) -> usize {
    let size =
        if bytes <= MAX_SMALL { (bytes - 1) / GRANULE } else { SMALL_SIZES + (bytes - MAX_SMALL - 1) / MEDIUM_STEP };
    size + SIZES * ownership as usize
}

pub(super) const fn cell_bytes(bin: usize) -> usize {
    match bin % SIZES {
        size @ ..SMALL_SIZES => (size + 1) * GRANULE,
        size => MAX_SMALL + (size + 1 - SMALL_SIZES) * MEDIUM_STEP,
    }
}

pub(super) const fn owns_buffers(bin: usize) -> bool {
    bin >= SIZES
}

/// How far into its allocation a large object lies. So its address alone tells it from a small one.
const LARGE_OFFSET: usize = GRANULE / 2;

#[inline(always)]
pub(super) fn is_large(object: *mut Header) -> bool {
    object.addr() & LARGE_OFFSET != 0
}

fn large_layout(bytes: usize) -> Layout {
    Layout::from_size_align(LARGE_OFFSET + bytes, GRANULE).expect("sizes are checked before allocating")
}

/// # Safety
/// It is a large object of this size, which nothing uses afterwards.
pub(super) unsafe fn free_large(object: NonNull<Header>, bytes: usize) {
    // SAFETY: by the caller's promise.
    unsafe { alloc::dealloc(object.as_ptr().cast::<u8>().sub(LARGE_OFFSET), large_layout(bytes)) }
}

impl Heap {
    pub fn new() -> Self {
        let bins = std::array::from_fn(|_| Bin::default());
        Self {
            countdown: Countdown::default(),
            runs: std::array::from_fn(|_| Run { next: Cell::new(ptr::null_mut()), end: Cell::new(ptr::null_mut()) }),
            storage: RefCell::new(Storage { bins, spare_pages: Vec::new(), large: Vec::new(), old_large: 0 }),
            allocated: Cell::new(0),
            allowance: MIN_ALLOWANCE,
            live: 0,
            old_bytes: 0,
            // Nothing is old before the first collection.
            remembered: Remembered::with_room(0),
            pace: Pace::default(),
        }
    }

    /// Allocates an object from the current run, if it can without a call.
    ///
    /// `T` begins with a header, and `bytes` counts `T` and what follows it. The caller fills in
    /// the latter before the next safepoint.
    #[inline(always)]
    pub fn try_allocate<T>(&self, bytes: usize, ownership: Ownership, body: impl FnOnce() -> T) -> Option<NonNull<T>> {
        let cell = self.bump(bytes, ownership)?.cast::<T>();
        // SAFETY: the cell is free, aligned to a granule, and at least `bytes` long.
        unsafe { cell.write(body()) };
        Some(cell)
    }

    /// Allocates an object, on the terms of [`Heap::try_allocate`].
    #[inline(always)]
    pub fn allocate<T>(&self, bytes: usize, ownership: Ownership, body: T) -> NonNull<T> {
        const { assert!(align_of::<T>() <= LARGE_OFFSET || size_of::<T>() <= MAX_SMALL) };
        let cell = self.bump(bytes, ownership).unwrap_or_else(|| self.allocate_slowly(bytes, ownership));
        // SAFETY: the cell is free, aligned to a word, and at least `bytes` long. No body that needs more is large.
        unsafe { cell.cast::<T>().write(body) };
        cell.cast()
    }

    #[inline(always)]
    fn bump(&self, bytes: usize, ownership: Ownership) -> Option<NonNull<u8>> {
        if !(1..=MAX_SMALL).contains(&bytes) {
            return None;
        }
        self.runs[bin_of(bytes, ownership)].take(bytes.next_multiple_of(GRANULE))
    }

    #[cold]
    fn allocate_slowly(&self, bytes: usize, ownership: Ownership) -> NonNull<u8> {
        let Some(bin) = self.choose_bin(bytes, ownership) else { return self.allocate_large(bytes) };
        self.runs[bin].take(cell_bytes(bin)).unwrap_or_else(|| {
            self.refill(bin);
            self.runs[bin].take(cell_bytes(bin)).expect("a new run has a cell")
        })
    }

    /// The size class for an object that no fast path has placed, unless it is to have an allocation of its own.
    fn choose_bin(&self, bytes: usize, ownership: Ownership) -> Option<usize> {
        let own = (bytes <= MAX_MEDIUM).then(|| bin_of(bytes, ownership))?;
        let lodgers = &mut self.storage.borrow_mut().bins[own].lodgers;
        if *lodgers == MAX_LODGERS {
            return Some(own);
        }
        *lodgers += 1;
        SHARED_SIZES.into_iter().find(|&size| size >= bytes).map(|size| bin_of(size, ownership))
    }

    fn allocate_large(&self, bytes: usize) -> NonNull<u8> {
        let layout = large_layout(bytes);
        // SAFETY: the layout is not empty.
        let start = NonNull::new(unsafe { alloc::alloc(layout) }).unwrap_or_else(|| alloc::handle_alloc_error(layout));
        // SAFETY: the layout has room for the offset.
        let start = unsafe { start.add(LARGE_OFFSET) };
        self.storage.borrow_mut().large.push((start.cast(), bytes));
        self.charge(bytes);
        start
    }

    fn refill(&self, index: usize) {
        let Storage { bins, spare_pages, .. } = &mut *self.storage.borrow_mut();
        let bin = &mut bins[index];
        loop {
            if bin.page == bin.pages.len() {
                bin.pages.push(spare_pages.pop().unwrap_or_else(Page::new));
            }
            let page = &bin.pages[bin.page];
            if let Some(run) = page.free_run(bin.offset, cell_bytes(index)) {
                self.runs[index].next.set(page.at(run.start));
                self.runs[index].end.set(page.at(run.end));
                bin.offset = run.end;
                return self.charge(run.len());
            }
            (bin.page, bin.offset) = (bin.page + 1, 0);
        }
    }

    /// Counts memory that an object has taken for a buffer.
    #[inline]
    pub fn charge(&self, bytes: usize) {
        self.allocated.set(self.allocated.get().saturating_add(bytes));
        if self.collection_is_due() {
            self.countdown.expire();
        }
    }

    /// Makes the next collection due once this many bytes have been allocated, if not before.
    pub fn collect_within(&mut self, bytes: usize) {
        self.allowance = self.allowance.min(bytes);
    }

    pub fn collection_is_due(&self) -> bool {
        self.allocated.get() > self.allowance
    }

    /// Brings the next collection forward until the memory for what comes before it is to be had.
    /// Returns whether that leaves the heap room to work in.
    pub fn fit_allowance(&mut self, is_available: impl Fn(usize) -> bool) -> bool {
        while !is_available(HEADROOM * self.allowance) {
            self.allowance /= 2;
            if self.allowance < self.live / 16 {
                self.allowance = MIN_ALLOWANCE;
                return false;
            }
        }
        true
    }

    /// Whether more has been allocated than [`Heap::fit_allowance`] found room for.
    #[inline]
    pub fn is_overdrawn(&self) -> bool {
        self.allocated.get() > HEADROOM * self.allowance
    }

    /// The bytes that were alive at the last collection, and after a young one, those of old garbage.
    pub fn live_bytes(&self) -> usize {
        self.live
    }

    /// An upper bound on the bytes in use.
    pub fn used_bytes(&self) -> usize {
        self.live.saturating_add(self.allocated.get())
    }
}
