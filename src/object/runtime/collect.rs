//! A collection: the roots, the weak tables and the finalizer queue.

use std::cell::RefCell;
use std::collections::VecDeque;

use crate::heap::{Collect, Cycle, is_marked};
use crate::object::*;

/// Stress mode doubles its period each time that it has marked this many bytes.
const STRESS_WORK: usize = 128 << 20;

#[derive(Default)]
pub(crate) struct Collection {
    pub weak_references: RefCell<Vec<Weak<'static>>>,
    /// Objects that the language wants to see when they die.
    pub finalizable: RefCell<Vec<Raw>>,
    dead: VecDeque<Raw>,
    is_finalizing: bool,
    /// In stress mode, how many safepoints pass between collections.
    pub stress_period: Option<u64>,
    stress_work: usize,
    stress_runs: usize,
}

impl Context<'_> {
    /// Makes the collector run at every safepoint, less often as work mounts, and poison what it frees.
    pub fn stress_collector(&mut self) {
        self.collection.stress_period = Some(0);
        self.heap.countdown.expire();
    }

    /// Collects now, and runs the finalizers of what has died.
    pub fn collect_garbage(&mut self) -> Result<()> {
        self.clear_dead_temporaries();
        self.collect();
        self.run_finalizers()
    }

    /// An upper bound on the bytes that guest data takes. It is exact just after a collection.
    pub fn heap_bytes(&self) -> usize {
        self.heap.used_bytes()
    }

    /// Has [`Language::finalize`] called with an object once nothing else refers to it.
    pub fn finalize_when_dead(&self, object: Value) {
        self.collection.finalizable.borrow_mut().push(object.raw());
    }

    /// Finalizes every object that has asked for it, dead or not, as when a program ends.
    pub fn finalize_all(&mut self) -> Result<()> {
        self.collection.dead.extend(self.collection.finalizable.take());
        self.run_finalizers()
    }

    /// A full collection.
    pub(crate) fn collect(&mut self) {
        self.record_collection(|cx| cx.mark_and_sweep(Collect::Full));
    }

    /// The kind of collection that is due. Stress mode takes turns, since young ones find a missing
    /// barrier, and full ones a missing root.
    pub(super) fn collect_as_due(&mut self) {
        self.collection.stress_runs += 1;
        let collect = match self.collection.stress_period {
            Some(_) if self.collection.stress_runs.is_multiple_of(3) => Collect::Full,
            Some(_) => Collect::Young,
            None => self.heap.due_collection(),
        };
        self.record_collection(|cx| cx.mark_and_sweep(collect));
    }

    fn mark_and_sweep(&mut self, collect: Collect) {
        let (start, mut marker) = (self.heap.start_collection(collect), Marker::default());
        self.mark_roots(&mut marker);
        let cycle = Cycle::new(start, &mut marker, &*self);
        marker.drain(&*self);
        self.queue_the_dead(&mut marker);
        self.forget_the_dead();
        let ceiling = self.budget.memory.unwrap_or(usize::MAX);
        // SAFETY: all that the roots reach is marked, and the weak tables hold nothing else.
        unsafe { self.heap.sweep::<Self>(cycle, marker, ceiling, self.collection.stress_period.is_some()) };
        if let Some(period) = &mut self.collection.stress_period {
            self.collection.stress_work += self.heap.live_bytes() + (64 << 10);
            if self.collection.stress_work > STRESS_WORK {
                (*period, self.collection.stress_work) = ((*period * 2 + 1).min(1 << 30), 0);
            }
        }
    }

    fn mark_roots(&mut self, marker: &mut Marker) {
        marker.mark_all(self.roots.get_mut());
        marker.mark_all(self.pending.get().exception().as_slice());
        marker.mark(self.returned);
        self.stored.for_each(|value| marker.mark(value));
        self.collection.dead.iter().for_each(|&value| marker.mark(value));
        self.embedding.handles.trace(marker);
        self.staged.trace(marker);
        self.strings.trace(marker);
        self.classes.trace(marker);
        self.trace_frames(marker);
    }

    /// Clears weak references, and then revives what has a finalizer to run.
    fn queue_the_dead(&mut self, marker: &mut Marker) {
        let mut references = self.collection.weak_references.take();
        let already_queued = self.collection.dead.len();
        references.retain(|&weak| {
            if is_marked(weak.body(self).target) {
                return true;
            }
            let notice = weak.clear(self);
            self.collection.dead.extend(notice.filter(|_| is_marked(*weak)));
            false
        });
        let is_over =
            |object: &Raw| object.body_of::<GeneratorBody>().is_some_and(|body| body.state == GeneratorState::Finished);
        let unreached = self.collection.finalizable.get_mut().extract_if(.., |object| !is_marked(*object));
        self.collection.dead.extend(unreached.filter(|object| !is_over(object)));
        self.collection.dead.range(already_queued..).for_each(|&object| marker.mark(object));
        marker.drain(&*self);
        references.retain(|weak| is_marked(**weak));
        self.collection.weak_references.replace(references);
    }

    fn forget_the_dead(&mut self) {
        self.watchlist.get_mut().forget_the_dead(&mut self.engine);
        self.strings.forget_the_dead();

        self.forget_dead_classes();
        self.engine.forget_shared_lookups();
    }

    pub(super) fn run_finalizers(&mut self) -> Result<()> {
        if self.collection.dead.is_empty() || std::mem::replace(&mut self.collection.is_finalizing, true) {
            return Ok(());
        }
        let returned = self.pin(self.returned);
        let mut outcome = Ok(());
        while outcome.is_ok()
            && let Some(object) = self.collection.dead.pop_front()
        {
            outcome = self.scope(|cx| {
                let object = cx.pin(object);
                (cx.language.finalize)(cx, object).or_else(|thrown| cx.catch_any(thrown).map(drop))
            });
        }
        (self.returned, self.collection.is_finalizing) = (returned.raw(), false);
        outcome
    }
}

impl Drop for Context<'_> {
    fn drop(&mut self) {
        self.abandon_tasks();
        let mut marker = Marker::default();
        let cycle = Cycle::new(self.heap.start_collection(Collect::Full), &mut marker, &*self);
        // SAFETY: no object is used again.
        unsafe { self.heap.sweep::<Self>(cycle, marker, 0, false) };
    }
}
