//! Exact counts. A trampoline takes the place of each site's handler, so they cost nothing while they are off.
//!
//! The trampoline only adds one to the site's slot in a [`Table`]. Those runs are credited to a case
//! when the site leaves it. A function's calls are counted as they end, since its first site may
//! also be the top of a loop.

mod operands;
mod summary;
mod table;
mod trace;

use std::cell::RefCell;

use foldhash::HashMap;

use self::operands::Tally;
use self::table::Table;
use self::trace::Tracer;
use super::dispatch::{Carried, Exit, Handler, go};
use super::prelude::*;
use super::site::State;
use crate::profile::{EventKind, Gate};

pub use summary::OpcodeCount;
pub(super) use trace::leave as trace_leaving;

/// The operands of a site with no case are noted on this many runs, and after that on one run in this many.
const WATCHED_RUNS: u64 = 64;

#[derive(Default)]
pub(super) struct Counters {
    table: Table,
    histories: RefCell<HashMap<Site, History>>,
    /// How many calls have ended without a return, by the first site of their routine.
    unwound: HashMap<Site, u64>,
    tracer: Option<Tracer>,
    /// Kept alive, so that the sites stay valid.
    pub codes: Vec<Raw>,
}

/// What has happened to a site, apart from its runs since it last changed its case.
#[derive(Clone, Default)]
struct History {
    spells: Vec<Spell>,
    /// How often it has lost its case, demotions included.
    falls: u64,
    demotions: u64,
    seen: Tally,
    missed_on: Tally,
}

/// All the time that a site has spent in one case, or with [`State::GENERIC`] in none.
#[derive(Clone, Copy)]
struct Spell {
    case: u8,
    runs: u64,
    misses: u64,
}

impl History {
    fn current_spell(&mut self, site: Site) -> &mut Spell {
        let case = site.state().case().min(State::GENERIC);
        let index = self.spells.iter().position(|spell| spell.case == case).unwrap_or_else(|| {
            self.spells.push(Spell { case, runs: 0, misses: 0 });
            self.spells.len() - 1
        });
        &mut self.spells[index]
    }

    /// Credits the site's case with those of its runs that no case has yet.
    fn settle(&mut self, site: Site, runs: u64) {
        let unsettled = runs - self.spells.iter().map(|spell| spell.runs).sum::<u64>();
        self.current_spell(site).runs += unsettled;
    }
}

impl Counters {
    pub fn runs(&self, site: Site) -> u64 {
        self.table.runs(site)
    }

    /// Notes that a site is about to change its case.
    #[cold]
    pub fn leave_case(&self, site: Site, next_case: u8) {
        let runs = self.runs(site);
        if runs > 0 {
            let mut histories = self.histories.borrow_mut();
            let history = histories.entry(site).or_default();
            history.settle(site, runs);
            history.falls += u64::from(site.state().case() < State::GENERIC && next_case >= State::GENERIC);
        }
    }

    /// The handler that stands in for the one that a site's state calls for.
    #[cold]
    pub fn intercept(&self, site: Site) -> Handler {
        self.table.admit(site);
        let counter = super::handlers::counter(site.form_number(), site.state().case());
        counter.filter(|_| self.tracer.is_none()).unwrap_or(count_and_watch)
    }

    #[cold]
    pub fn count_miss(&self, cx: &Context, site: Site, frame: Frame) {
        let mut histories = self.histories.borrow_mut();
        let history = histories.entry(site).or_default();
        history.current_spell(site).misses += 1;
        history.missed_on.add(cx, Position { site, frame });
    }

    #[cold]
    pub fn count_demotion(&self, site: Site) {
        self.histories.borrow_mut().entry(site).or_default().demotions += 1;
    }
}

/// Notes that a guest frame ends without a return: by an exception, a limit or a tail call.
#[cold]
pub(super) fn count_ending(cx: &mut Context<'static>, at: Position, how: EventKind) {
    let routine = at.locate(cx).1;
    let counters = cx.engine.counters.as_mut().expect("the caller has checked");
    // A generator's call ended when it made the generator.
    *counters.unwound.entry(routine.site(0)).or_default() += u64::from(!routine.is_generating(at.site));
    trace::leave(cx, at, how);
}

/// # Safety
/// A trampoline is running. Only the counters install those, and they are never removed.
#[inline(always)]
unsafe fn counters<'a>(cx: &'a Context) -> &'a Counters {
    // SAFETY: by the caller's promise.
    unsafe { cx.engine.counters.as_deref().unwrap_unchecked() }
}

/// The body of the trampoline for a case.
///
/// # Safety
/// It is running as a handler of the site, whose case has this handler.
#[inline(always)]
pub(super) unsafe fn count(handler: Handler, site: Site, frame: Frame, cx: &mut Context<'static>) -> Exit {
    // SAFETY: this is a trampoline, and the other has the same requirements.
    unsafe {
        if counters(cx).table.count_at_home(site) {
            go(handler, Position { site, frame }, cx, Carried::uninit(), Carried::uninit())
        } else {
            count_and_watch(site, frame, cx, Carried::uninit(), Carried::uninit())
        }
    }
}

/// Below tier 2 no handler reads the registers, so they need not be kept across the call.
#[cold]
#[inline(never)]
unsafe fn count_and_watch(
    site: Site,
    frame: Frame,
    cx: &mut Context<'static>,
    _: Carried<Raw>,
    _: Carried<f64>,
) -> Exit {
    watch(site, frame, cx);
    go(site.plain_handler(), Position { site, frame }, cx, Carried::uninit(), Carried::uninit())
}

/// It stays out of line, so that its locals cannot spoil the trampoline's tail call.
#[inline(never)]
fn watch(site: Site, frame: Frame, cx: &mut Context<'static>) {
    let at = Position { site, frame };
    // SAFETY: the caller is a trampoline.
    let counters = unsafe { counters(cx) };
    let (runs, is_traced) = (counters.table.count(site), counters.tracer.is_some());
    // The runs are picked by a hash, since a fixed period could keep step with the program's.
    let is_picked =
        runs <= WATCHED_RUNS || runs.wrapping_mul(runs).wrapping_mul(GOLDEN_RATIO) < u64::MAX / WATCHED_RUNS;
    if is_picked && site.state().case() >= State::GENERIC {
        counters.histories.borrow_mut().entry(site).or_default().seen.add(cx, at);
    }
    if counters.table.reopen() {
        // The time went to the site before this one, where it is known which that was.
        let follows = site.previous().is_some() && !site.has(crate::isa::TARGET_BIT);
        cx.engine.stack.position = if follows { at } else { at.entered() };
        cx.sample_if_due();
    }
    if is_traced {
        trace::step(cx, at);
    }
}

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

impl Context<'_> {
    /// Counts each run of each site, from now on. Sites then run one by one, as at tier 1.
    ///
    /// # Panics
    /// If any code has run.
    pub fn count_opcodes(&mut self) {
        assert!(!self.engine.has_code.get(), "counting starts before any code runs");
        self.engine.counters.get_or_insert_default();
    }

    /// What makes the next site that runs look whether a sample is due.
    pub(crate) fn counting_gate(&self) -> Option<Gate> {
        self.engine.counters.as_ref().map(|counters| counters.table.gate())
    }
}
