//! Safepoints, and the limits that they enforce.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::object::*;

/// How many safepoints pass between looks at the clock and the interrupt flag.
const GRANT: u64 = 1024;
/// How much [`Context::spend`] takes before such a look.
const WORK_GRANT: usize = 1 << 20;
/// Native stack that is kept free for whatever runs between two depth checks.
const STACK_MARGIN: usize = 96 << 10;
/// Requests from this size up are tried on the allocator first, since a failed one would abort.
const PROBED_BYTES: usize = 32 << 20;
/// The largest string, in bytes, and so the largest single request.
const MAX_REQUEST: usize = u32::MAX as usize;

/// What a run may use. The default is no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// Wall-clock time, counted from when the limits are set.
    pub time: Option<Duration>,
    /// Bytes of live guest data, frames included.
    pub memory: Option<usize>,
    /// Calls, loop back edges and polls in natives.
    pub fuel: Option<u64>,
}

/// Makes a VM raise `KeyboardInterrupt` at its next safepoint, from any thread.
#[derive(Clone, Debug, Default)]
pub struct InterruptHandle(Arc<AtomicBool>);

impl InterruptHandle {
    /// Asks for the interrupt.
    pub fn interrupt(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// The flag behind the handle, for a signal handler to set.
    pub fn flag(&self) -> Arc<AtomicBool> {
        self.0.clone()
    }
}

#[derive(Default)]
pub(crate) struct Budget {
    deadline: Option<Instant>,
    pub memory: Option<usize>,
    /// The value of `fuel_used` that must not be passed.
    fuel: Option<u64>,
    fuel_used: u64,
    work: Cell<usize>,
    interrupt: InterruptHandle,
    ignores_interrupts: bool,
    /// The lowest address that the native stack may reach at a depth check.
    stack_floor: usize,
}

#[inline(always)]
fn stack_position() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(&marker).addr()
}

pub(super) fn can_allocate(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    bytes < PROBED_BYTES || std::hint::black_box(&mut probe).try_reserve_exact(bytes).is_ok()
}

impl Context<'_> {
    /// Replaces the limits, and forgets any halt.
    pub fn set_limits(&mut self, limits: Limits) {
        self.settle_fuel();
        self.budget.deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
        self.budget.memory = limits.memory;
        self.budget.fuel = limits.fuel.map(|fuel| self.budget.fuel_used.saturating_add(fuel));
        self.pending.set(Pending::Nothing);
    }

    /// A handle that interrupts this VM.
    pub fn interrupt_handle(&self) -> InterruptHandle {
        self.budget.interrupt.clone()
    }

    /// Starts or stops dropping interrupts, for a program that has trapped [`Signal::Interrupt`](crate::Signal).
    pub fn ignore_interrupts(&mut self, ignores: bool) {
        self.budget.ignores_interrupts = ignores;
    }

    /// All the fuel that this VM has used.
    pub fn fuel_used(&self) -> u64 {
        self.budget.fuel_used + self.heap.countdown.spent() as u64
    }

    fn settle_fuel(&mut self) {
        self.budget.fuel_used = self.fuel_used();
        self.heap.countdown.grant(0);
    }

    /// A safepoint, which costs one unit of fuel. A loop that guest data can make long calls this.
    #[inline]
    pub fn poll(&mut self) -> Result<()> {
        if self.heap.countdown.tick() { self.safepoint() } else { Ok(()) }
    }

    /// Reports work done without polling, in bytes or items, so that the next safepoint comes early.
    #[inline]
    pub fn spend(&self, work: usize) {
        self.budget.work.set(self.budget.work.get().saturating_add(work));
        if self.budget.work.get() > WORK_GRANT {
            self.heap.countdown.expire();
        }
    }

    /// Checks the clock and the interrupt flag, for a native that waits or cannot let the collector run.
    pub fn check_time(&self) -> Result<()> {
        self.sample_if_due();
        if self.halted().is_some() {
            return Err(Thrown(()));
        }
        if self.budget.deadline.is_some_and(|deadline| Instant::now() > deadline) {
            return Err(self.halt(Halt::Time));
        }
        if self.budget.interrupt.0.load(Ordering::Relaxed) {
            self.budget.interrupt.0.store(false, Ordering::Relaxed);
            if !self.budget.ignores_interrupts {
                return Err(self.raise(Exception::new(self, &classes::KEYBOARD_INTERRUPT, &[])));
            }
        }
        Ok(())
    }

    #[cold]
    pub(crate) fn safepoint(&mut self) -> Result<()> {
        self.settle_fuel();
        self.budget.work.set(0);
        let fuel_left = self.budget.fuel.map_or(Some(GRANT), |fuel| fuel.checked_sub(self.budget.fuel_used));
        let fuel_left = fuel_left.ok_or_else(|| self.halt(Halt::Fuel))?;
        self.check_time()?;
        let grant = self.collection.stress_period.unwrap_or_else(|| self.safepoints_between_looks(GRANT));
        self.heap.countdown.grant(fuel_left.min(grant) as i32);
        if self.heap.collection_is_due() || self.collection.stress_period.is_some() {
            self.collect_within_limit(0)?;
        }
        self.run_finalizers()
    }

    fn collect_within_limit(&mut self, wanted: usize) -> Result<()> {
        self.collect();
        let live = self.heap.live_bytes();
        if self.budget.memory.is_some_and(|limit| live.saturating_add(wanted) > limit) {
            return Err(self.halt(Halt::Memory));
        }
        if self.heap.fit_allowance(can_allocate) { Ok(()) } else { Err(self.out_of_memory()) }
    }

    /// Raises a `MemoryError`.
    pub fn out_of_memory(&self) -> Thrown {
        self.raise(Exception::new(self, &classes::MEMORY_ERROR, &[]))
    }

    /// Checks that `count` items of `size` bytes may be allocated. Call it before allocating by a
    /// size that guest code chose. It may collect.
    #[inline]
    pub fn reserve(&mut self, count: usize, size: usize) -> Result<()> {
        let bytes = count.saturating_mul(size);
        if bytes < 1 << 16 { Ok(()) } else { self.reserve_much(bytes) }
    }

    #[cold]
    fn reserve_much(&mut self, bytes: usize) -> Result<()> {
        let over_limit = self.budget.memory.is_some_and(|limit| self.heap.used_bytes().saturating_add(bytes) > limit);
        if over_limit || self.heap.collection_is_due() {
            self.collect_within_limit(bytes)?;
        }
        self.check_time()?;
        if bytes <= MAX_REQUEST && can_allocate(bytes) { Ok(()) } else { Err(self.out_of_memory()) }
    }

    /// Raises `RecursionError` if the native stack is nearly full. Recursion over guest data calls this.
    #[inline]
    pub fn check_depth(&self) -> Result<()> {
        if stack_position() < self.budget.stack_floor { Err(self.too_deep()) } else { Ok(()) }
    }

    pub(crate) fn too_deep(&self) -> Thrown {
        self.error(&classes::RECURSION_ERROR, "maximum recursion depth exceeded")
    }

    /// Notes the extent of the native stack that the VM is about to run on.
    pub(crate) fn measure_stack(&mut self) {
        let remaining = stacker::remaining_stack().unwrap_or(4 * STACK_MARGIN);
        self.budget.stack_floor = stack_position().saturating_sub(remaining) + STACK_MARGIN;
    }
}
