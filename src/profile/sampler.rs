//! Samples of the guest's stack.
//!
//! A thread only says that one is due. The VM takes it where its frames can be read: at the next
//! site if it is counting, and otherwise where it next looks at the clock. A sample stands for all
//! the time since the one before, so a late one loses nothing.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};
use std::{io, thread};

use foldhash::HashMap;

use super::{Functions, Place, Stack};
use crate::object::Context;

const PERIOD: Duration = Duration::from_millis(1);
/// Bounds the cost of a sample.
const MAX_DEPTH: usize = 256;

/// The mask of the counters' table. Closing it sends the next site down their slow path.
#[derive(Clone, Default)]
pub(crate) struct Gate(Arc<AtomicUsize>);

impl Gate {
    #[inline(always)]
    pub fn mask(&self) -> usize {
        self.0.load(Ordering::Relaxed)
    }

    pub fn open(&self, mask: usize) {
        self.0.store(mask, Ordering::Relaxed);
    }

    fn close(&self) {
        self.0.store(0, Ordering::Release);
    }
}

/// The places of a stack's calls, innermost first, and whether the collector was running.
type Key = (Vec<Place>, bool);

pub(super) struct Sampler {
    is_due: Arc<AtomicBool>,
    last: Cell<Instant>,
    functions: RefCell<Functions>,
    /// The samples of each stack, and their time.
    stacks: RefCell<HashMap<Key, (u64, Duration)>>,
    /// How many looks at the clock there have been since the last sample.
    looks: Cell<u64>,
    stride: Cell<u64>,
}

/// Runs until the sampler has been dropped.
fn pace(is_due: &Weak<AtomicBool>, gate: Option<&Gate>) {
    loop {
        thread::sleep(PERIOD);
        let Some(is_due) = is_due.upgrade() else { return };
        is_due.store(true, Ordering::Relaxed);
        gate.inspect(|gate| gate.close());
    }
}

impl Sampler {
    pub fn start(gate: Option<Gate>) -> io::Result<Self> {
        let is_due = Arc::new(AtomicBool::new(false));
        let flag = Arc::downgrade(&is_due);
        thread::Builder::new().name("heddle-profile".into()).spawn(move || pace(&flag, gate.as_ref()))?;
        Ok(Self {
            is_due,
            last: Instant::now().into(),
            functions: RefCell::default(),
            stacks: RefCell::default(),
            looks: 0.into(),
            stride: 0.into(),
        })
    }

    /// How many safepoints to let pass. It grows while looks at the clock are frequent, so that they
    /// cost little, and falls while they are rare, so that samples are not late.
    pub fn stride(&self, most: u64) -> u64 {
        self.looks.set(self.looks.get() + 1);
        if self.looks.get().is_multiple_of(256) {
            self.stride.set((self.stride.get() * 2 + 1).min(most));
        }
        // A fixed stride could keep step with a loop, and stop at the same one of its safepoints.
        self.stride.get().saturating_sub(self.looks.get() % 8)
    }

    #[inline]
    pub fn sample_if_due(&self, cx: &Context, is_collecting: bool) {
        if self.is_due.load(Ordering::Relaxed) {
            self.sample(cx, is_collecting);
        }
    }

    #[cold]
    fn sample(&self, cx: &Context, is_collecting: bool) {
        self.is_due.store(false, Ordering::Relaxed);
        if self.looks.take() < 16 && !is_collecting {
            self.stride.set(self.stride.get() / 4);
        }
        let mut functions = self.functions.borrow_mut();
        let places = cx.guest_stack().take(MAX_DEPTH).map(|(function, span)| Place {
            function: functions.number(function),
            line: function.source.line_number(span.start),
        });
        let (now, mut stacks) = (Instant::now(), self.stacks.borrow_mut());
        let (samples, time) = stacks.entry((places.collect(), is_collecting)).or_default();
        *samples += 1;
        *time += now - self.last.replace(now);
    }

    /// The stacks, in order, with their functions numbered as in `functions`.
    pub fn stacks(&self, functions: &mut Functions) -> Vec<Stack> {
        let numbers = functions.merge(&self.functions.borrow());
        let mut all = Vec::new();
        for (&(ref places, is_collecting), &(samples, time)) in &*self.stacks.borrow() {
            let places = places.iter().rev().map(|&place| Place { function: numbers[place.function], ..place });
            all.push(Stack { places: places.collect(), is_collecting, samples, time });
        }
        all.sort_by(|a, b| (&a.places, a.is_collecting).cmp(&(&b.places, b.is_collecting)));
        all
    }
}
