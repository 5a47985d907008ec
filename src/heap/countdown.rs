//! The one counter that safepoints test.
//!
//! Fuel, the clock, interrupts and the collector all wait behind it, so that a call or a back edge
//! pays one decrement for them together.

use std::cell::Cell;

#[derive(Default)]
pub(crate) struct Countdown {
    left: Cell<i32>,
    granted: Cell<i32>,
}

impl Countdown {
    /// Counts one safepoint. Returns whether the grant has run out.
    #[inline(always)]
    pub fn tick(&self) -> bool {
        self.left.set(self.left.get() - 1);
        self.left.get() < 0
    }

    /// Counts one safepoint, unless the grant would run out. Returns whether it has.
    #[inline(always)]
    pub fn try_tick(&self) -> bool {
        !self.is_spent() && !self.tick()
    }

    /// Whether the next safepoint takes its slow path.
    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.left.get() <= 0
    }

    /// Ends the grant early, so that the next safepoint takes its slow path.
    pub fn expire(&self) {
        self.granted.set(self.spent());
        self.left.set(0);
    }

    /// How many safepoints have passed since the last grant.
    pub fn spent(&self) -> i32 {
        self.granted.get() - self.left.get()
    }

    /// Lets this many safepoints pass on their fast path.
    pub fn grant(&self, ticks: i32) {
        self.granted.set(ticks);
        self.left.set(ticks);
    }
}
