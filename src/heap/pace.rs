//! When the next collection is due, and how much of the heap it covers.

/// The least that may be allocated between collections. With less, their fixed costs show.
pub(super) const MIN_ALLOWANCE: usize = 3 << 20;
/// A full collection comes at the latest when this many times the live heap has been allocated, so
/// that old garbage is finalized.
const MAX_TURNOVER: usize = 16;

/// Which objects a collection can free.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Collect {
    /// Those that have been allocated since the last one.
    Young,
    Full,
}

#[derive(Default)]
pub(super) struct Pace {
    /// What the last full collection found alive.
    baseline: usize,
    /// What has been allocated since then.
    turnover: usize,
    /// Whether a young collection is expected to be worth its while.
    pub favours_young: bool,
}

/// What a collection came to, in bytes.
pub(super) struct Outcome {
    pub collect: Collect,
    pub allocated: usize,
    pub live_before: usize,
    pub live: usize,
    /// What a young collection has to scan, however little survives.
    pub fixed_work: usize,
}

impl Pace {
    /// How much may be allocated before the next collection. The heap is at most doubled between full
    /// ones, and does not grow far past `ceiling`.
    pub fn plan(
        &mut self,
        Outcome { collect, allocated, live_before, live, fixed_work }: Outcome,
        ceiling: usize,
    ) -> usize {
        match collect {
            Collect::Full => (self.baseline, self.turnover) = (live, 0),
            Collect::Young => self.turnover += allocated,
        }
        let growth = self.baseline.min(ceiling.saturating_sub(self.baseline).max(self.baseline / 8));
        let room = (self.baseline + growth.max(2 * MIN_ALLOWANCE)).saturating_sub(live);
        let nursery = (live / 8).max(2 * fixed_work).max(MIN_ALLOWANCE);
        // While most of what is new survives, marking it early only marks it twice.
        let is_growing = live.saturating_sub(live_before) > allocated / 2;
        self.favours_young = !is_growing && nursery <= room && self.turnover < MAX_TURNOVER * live;
        if self.favours_young { nursery } else { room.min(growth).max(MIN_ALLOWANCE) }
    }
}
