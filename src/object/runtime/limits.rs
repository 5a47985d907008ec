//! Safepoints, and the limits that they enforce.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::bytecode::Verified;
use crate::exec::bridge::{Depth, Pause};
use crate::object::*;

/// How many safepoints pass between looks at the clock and the interrupt flag.
const GRANT: u64 = 1024;
/// How much [`Context::spend`] takes before such a look.
const WORK_GRANT: usize = 1 << 20;
/// How long a run that could pause at its deadline waits for a native that cannot.
const GRACE: Duration = Duration::from_secs(1);
/// Requests from this size up are tried on the allocator first, since a failed one would abort.
const PROBED_BYTES: usize = 32 << 20;
/// The largest string, in bytes, and so the largest single request.
const MAX_REQUEST: usize = u32::MAX as usize;
/// By how much live data may grow between one halt at the memory limit and the next.
const REPRIEVE: usize = 64 << 10;
/// In all it may come to twice the limit, or to this much more.
const MIN_OVERDRAFT: usize = 8 << 20;
/// How many of the innermost calls are noted when a limit ends them.
const HALTED_CALLS: usize = 16;

type Place = (Verified, u32);

/// What a run may use. The default is no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// Wall-clock time.
    pub time: Option<Duration>,
    /// Bytes of live guest data, frames included.
    pub memory: Option<usize>,
    /// Calls, loop back edges and polls in natives.
    pub fuel: Option<u64>,
}

/// Breaks into a VM's run from any thread. A request that finds the VM idle waits for its next run.
#[derive(Clone, Debug, Default)]
pub struct InterruptHandle {
    interrupts: Arc<AtomicBool>,
    stops: Arc<AtomicBool>,
}

impl InterruptHandle {
    /// Ends the run with [`Halt::Stopped`], which guest code cannot catch.
    pub fn stop(&self) {
        self.stops.store(true, Ordering::Relaxed);
    }

    /// Raises `KeyboardInterrupt`, which guest code can catch.
    pub fn interrupt(&self) {
        self.interrupts.store(true, Ordering::Relaxed);
    }

    /// The flag that [`InterruptHandle::interrupt`] sets, for a signal handler.
    pub fn flag(&self) -> Arc<AtomicBool> {
        self.interrupts.clone()
    }
}

/// Clears a flag, and returns whether it was set. One that is clear is only read.
fn take(flag: &AtomicBool) -> bool {
    flag.load(Ordering::Relaxed) && flag.swap(false, Ordering::Relaxed)
}

#[derive(Default)]
pub(crate) struct Budget {
    deadline: Option<Instant>,
    pub memory: Option<usize>,
    /// What stands in for that while a halt has left more alive.
    reprieve: usize,
    /// The value of `fuel_used` that must not be passed.
    fuel: Option<u64>,
    fuel_used: u64,
    work: Cell<usize>,
    interrupt: InterruptHandle,
    ignores_interrupts: bool,
    time_slice: Option<fn(&mut Context) -> Result<()>>,
    halted_calls: RefCell<Option<(Halt, Vec<Place>)>>,
    pub depth: Depth,
}

pub(super) fn can_allocate(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    bytes < PROBED_BYTES || std::hint::black_box(&mut probe).try_reserve_exact(bytes).is_ok()
}

impl Context<'_> {
    /// Replaces the limits, which count from now, and forgets any halt.
    pub fn set_limits(&mut self, limits: Limits) {
        self.settle_fuel();
        self.budget.deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
        if std::mem::replace(&mut self.budget.memory, limits.memory) != limits.memory {
            self.budget.reprieve = 0;
        }
        self.budget.fuel = limits.fuel.map(|fuel| self.budget.fuel_used.saturating_add(fuel));
        self.pending.set(Pending::Nothing);
    }

    /// What remains of the limits.
    pub(crate) fn limits_left(&self) -> Limits {
        Limits {
            time: self.budget.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now())),
            memory: self.budget.memory,
            fuel: self.budget.fuel.map(|fuel| fuel.saturating_sub(self.fuel_used())),
        }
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
        match self.overtime() {
            Some(overtime) if overtime < GRACE && self.can_pause() => self.heap.countdown.expire(),
            Some(_) => return Err(self.halt_here(Halt::Time)),
            None => {}
        }
        self.check_interrupts()
    }

    /// [`Context::check_time`] for a native that waits and can let the collector run. A run that is out of time pauses here.
    pub fn check_time_or_pause(&mut self) -> Result<()> {
        self.overtime().map_or(Ok(()), |_| self.meet_limit(Halt::Time))?;
        self.check_interrupts()
    }

    /// How long ago the deadline passed, if it has.
    fn overtime(&self) -> Option<Duration> {
        self.budget.deadline.and_then(|deadline| Instant::now().checked_duration_since(deadline))
    }

    fn check_interrupts(&self) -> Result<()> {
        self.sample_if_due();
        self.check_halt()?;
        if take(&self.budget.interrupt.stops) {
            return Err(self.halt_here(Halt::Stopped));
        }
        if take(&self.budget.interrupt.interrupts) && !self.budget.ignores_interrupts {
            return Err(self.raise(Exception::new(self, &classes::KEYBOARD_INTERRUPT, &[])));
        }
        Ok(())
    }

    #[cold]
    pub(crate) fn safepoint(&mut self) -> Result<()> {
        self.budget.work.set(0);
        let mut fuel_left = loop {
            self.settle_fuel();
            match self.budget.fuel.map_or(Some(GRANT), |fuel| fuel.checked_sub(self.budget.fuel_used)) {
                None => self.meet_limit(Halt::Fuel)?,
                Some(fuel_left) => break fuel_left,
            }
        };
        if self.overtime().is_some() {
            self.meet_limit(Halt::Time)?;
            // The fuel is counted afresh at the next safepoint, which a run reaches however short its new limit is.
            fuel_left = 0;
        }
        self.check_interrupts()?;
        let grant = self.collection.stress_period.unwrap_or_else(|| self.safepoints_between_looks(GRANT));
        self.heap.countdown.grant(fuel_left.min(grant) as i32);
        if self.heap.collection_is_due() || self.collection.stress_period.is_some() {
            self.collect_within_limit(0)?;
        }
        self.run_finalizers()?;
        self.budget.time_slice.map_or(Ok(()), |hook| self.scope(hook))
    }

    /// Has a function called at least once in about a thousand safepoints, so that a scheduler can
    /// [suspend](Context::suspend) the running task or [resume](Context::resume) others.
    pub fn set_time_slice(&mut self, hook: Option<fn(&mut Context) -> Result<()>>) {
        self.budget.time_slice = hook;
    }

    /// Halts, or pauses until the host has set new limits.
    fn meet_limit(&mut self, limit: Halt) -> Result<()> {
        if self.can_pause() { self.pause(Pause::Limit(limit)) } else { Err(self.halt_here(limit)) }
    }

    /// Halts, and notes where, since a halt leaves no traceback.
    #[cold]
    fn halt_here(&self, reason: Halt) -> Thrown {
        if self.halted().is_none() {
            let calls = (0..HALTED_CALLS).rev().filter_map(|depth| self.caller(depth));
            let places = calls.map(|call| (call.function.code(self).bytecode().clone(), call.span.start));
            self.budget.halted_calls.replace(Some((reason, places.collect())));
        }
        self.halt(reason)
    }

    /// The bytecode and the source offset of the calls that a limit has ended, outermost first.
    pub(crate) fn halted_calls(&self) -> Vec<Place> {
        let noted = self.budget.halted_calls.borrow().clone();
        noted.filter(|&(reason, _)| Some(reason) == self.halted()).map_or_else(Vec::new, |(_, places)| places)
    }

    /// Fails if the run has been stopped.
    #[inline]
    pub(crate) fn check_halt(&self) -> Result<()> {
        if self.halted().is_some() { Err(Thrown(())) } else { Ok(()) }
    }

    fn collect_within_limit(&mut self, wanted: usize) -> Result<()> {
        let outcome = self.make_room(wanted);
        let (live, limit) = (self.heap.live_bytes(), self.budget.memory.unwrap_or(usize::MAX));
        if live <= limit {
            self.budget.reprieve = 0;
            return outcome;
        }
        // The globals hold too much. Later calls can still run, and free it, but hardly add to it.
        if self.halted() == Some(Halt::Memory) {
            self.budget.reprieve = (live + REPRIEVE).min(limit.saturating_add(limit.max(MIN_OVERDRAFT)));
        }
        self.heap.collect_within(if live < self.budget.reprieve { 4 * REPRIEVE } else { 0 });
        outcome
    }

    fn make_room(&mut self, wanted: usize) -> Result<()> {
        let is_over = |cx: &Self| {
            let needed = cx.heap.live_bytes().saturating_add(wanted);
            cx.budget.memory.is_some_and(|limit| needed > limit.max(cx.budget.reprieve))
        };
        self.collect_as_due();
        if !is_over(self) && self.heap.fit_allowance(can_allocate) {
            return Ok(());
        }
        // Only a full collection tells for sure.
        self.collect();
        while is_over(self) {
            self.meet_limit(Halt::Memory)?;
            self.collect();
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
        if self.budget.depth.is_at_floor() { self.deepen() } else { Ok(()) }
    }

    #[cold]
    fn deepen(&self) -> Result<()> {
        self.budget.depth.deepen().map(|bytes| self.heap.charge(bytes)).ok_or_else(|| self.too_deep())
    }

    pub(crate) fn too_deep(&self) -> Thrown {
        self.error(&classes::RECURSION_ERROR, "maximum recursion depth exceeded")
    }

    /// Notes the extent of the native stack that the VM is about to run on.
    #[inline]
    pub(crate) fn measure_stack(&mut self) {
        self.budget.depth = Depth::of_host();
    }
}
