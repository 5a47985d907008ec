//! Native stacks: the fibres that tasks run on, and how much of the present stack is left.

use std::cell::Cell;
use std::io;
use std::ops::Range;

use corosensei::stack::{DefaultStack, Stack};

/// Native stack that is kept free for whatever runs between two depth checks.
const MARGIN: usize = 96 << 10;
/// A fibre's use is counted in steps of this size.
const STEP: usize = 16 << 10;
const MAX_POOLED: usize = 32;

thread_local! {
    /// The addresses of the fibre or segment that this thread last moved to. The thread knows only its own stack.
    static SEGMENT: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
}

#[inline(always)]
fn position() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(&marker).addr()
}

/// Never inlined, since a caller that is suspended may wake on another thread.
#[inline(never)]
pub(super) fn replace_segment(segment: Range<usize>) -> Range<usize> {
    let (start, end) = SEGMENT.replace((segment.start, segment.end));
    start..end
}

#[inline(never)]
fn remaining() -> Option<usize> {
    let ((start, end), here) = (SEGMENT.get(), position());
    if (start..end).contains(&here) { Some(here - start) } else { stacker::remaining_stack() }
}

/// The addresses of a stack of this size, without its guard page.
pub(super) fn segment_of(stack: &DefaultStack, bytes: usize) -> Range<usize> {
    stack.base().get() - bytes..stack.base().get()
}

/// Runs an action with at least `needed` bytes of native stack: on a new segment of `bytes`, if the
/// present one has less. A recursion that has no [`Context`](crate::Context) calls this at each level.
///
/// Unlike `stacker::maybe_grow`, it is right inside a [`Task`](crate::Task).
///
/// ```
/// fn depth(levels: u32) -> u32 {
///     heddle::with_stack(64 << 10, 1 << 20, || if levels == 0 { 0 } else { 1 + depth(levels - 1) })
/// }
/// assert_eq!(depth(100_000), 100_000);
/// ```
#[inline]
pub fn with_stack<T>(needed: usize, bytes: usize, action: impl FnOnce() -> T) -> T {
    if remaining().is_some_and(|left| left >= needed) {
        return action();
    }
    let (mut action, mut outcome) = (Some(action), None);
    on_new_segment(bytes, &mut || outcome = action.take().map(|action| action()));
    outcome.expect("the action has run")
}

#[cold]
fn on_new_segment(bytes: usize, action: &mut dyn FnMut()) {
    struct Restore(Range<usize>);

    impl Drop for Restore {
        fn drop(&mut self) {
            replace_segment(self.0.clone());
        }
    }

    let stack = DefaultStack::new(bytes).expect("no address space is left for a stack");
    let _restore = Restore(replace_segment(segment_of(&stack, bytes)));
    corosensei::on_stack(stack, action);
}

/// How deep the VM may go on a native stack.
///
/// A fibre's floor starts high and sinks as it is reached, so the memory limit counts the pages that were touched.
#[derive(Default)]
pub(crate) struct Depth {
    top: usize,
    floor: Cell<usize>,
    lowest_floor: usize,
}

impl Depth {
    /// For the stack that the host has called on, which is not counted.
    #[inline]
    pub fn of_host() -> Self {
        let floor = position().saturating_sub(remaining().unwrap_or(4 * MARGIN)) + MARGIN;
        Self { top: floor, floor: floor.into(), lowest_floor: floor }
    }

    pub(super) fn of_fibre(segment: &Range<usize>) -> Self {
        Self { top: segment.end, floor: (segment.end - STEP).into(), lowest_floor: segment.start + MARGIN }
    }

    #[inline(always)]
    pub fn is_at_floor(&self) -> bool {
        position() < self.floor.get()
    }

    /// Lowers the floor beneath the caller, and returns by how many bytes. Fails if the stack is full.
    pub fn deepen(&self) -> Option<usize> {
        let floor = position().checked_sub(STEP).filter(|&floor| floor >= self.lowest_floor)?;
        Some(self.floor.replace(floor).saturating_sub(floor))
    }

    pub(super) fn counted_bytes(&self) -> usize {
        self.top - self.floor.get()
    }
}

/// The stacks of tasks that have ended, with their sizes.
#[derive(Default)]
pub(super) struct Pool(Vec<(DefaultStack, usize)>);

impl Pool {
    pub fn take(&mut self, bytes: usize) -> io::Result<DefaultStack> {
        match self.0.iter().rposition(|&(_, size)| size == bytes) {
            Some(index) => Ok(self.0.swap_remove(index).0),
            None => DefaultStack::new(bytes),
        }
    }

    /// Keeps a stack, unless it went deep and so holds pages that nothing would count.
    pub fn give_back(&mut self, stack: DefaultStack, bytes: usize, depth: &Depth) {
        if self.0.len() < MAX_POOLED && depth.counted_bytes() <= 4 * STEP {
            self.0.push((stack, bytes));
        }
    }
}
