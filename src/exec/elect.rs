//! A site's life: it waits, elects a case, and is demoted when that misses too often.

use super::bridge::Engine;
use super::dispatch::{Carried, Exit, Handler, resume};
use super::handlers::BEHAVIOURS;
use super::prelude::*;
use super::site::State;
use super::typed::{self, Typed};

/// How many misses demote a site.
const MAX_MISSES: u8 = 8;
/// How long a site waits when no case suits it.
const LONGEST_WAIT: u8 = u8::MAX;

/// How far a VM may specialise its code. Every tier gives the same results, for the same fuel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// Each site runs the full protocol.
    Generic,
    /// Each site elects a case for the operands that it sees.
    Elected,
    /// Neighbouring sites also pass values in registers, and common runs of them are fused.
    #[default]
    Typed,
}

/// The code of one form. Each function has the requirements of a [`Handler`].
pub(super) struct Behaviour {
    /// Each case's handler and its name, unless the form's origins rule the case out.
    pub cases: &'static [Option<(Handler, &'static str)>],
    pub generic: Handler,
    /// The generic body, which returns where to go on.
    pub run: unsafe fn(Site, Frame, &mut Context<'static>) -> Position,
    /// Picks a case for the operands as they stand, and fills in the cache for it. It writes to
    /// the cache only if it picks one.
    pub elect: unsafe fn(Site, Frame, &mut Context<'static>, &Election) -> Option<u8>,
    /// In the order of their keys.
    pub typed: &'static [Typed],
}

/// The circumstances in which an elector runs.
pub(crate) struct Election {
    pub at: Position,
    /// The case that has just missed. Without one, the cache holds nothing of use.
    pub missed: Option<u8>,
}

impl Election {
    pub fn follows_demotion(&self) -> bool {
        self.missed.is_none() && self.at.site.state().demotions() > 0
    }

    /// The code that the site belongs to.
    pub fn code(&self, cx: &Context) -> Code<'static> {
        self.at.entered().locate(cx).0
    }

    /// Resets the site if an object changes or dies.
    pub fn watch(&self, cx: &Context, object: Value) {
        cx.watch(object, None, self.watcher(cx));
    }

    /// Resets the site if a dict gains or loses a name, or moves its entries.
    pub fn watch_name(&self, cx: &Context, dict: Dict, name: Name) {
        cx.watch(*dict, Some(name.as_str().hash()), self.watcher(cx));
    }

    fn watcher(&self, cx: &Context) -> Watcher {
        Watcher { site: self.at.site, code: self.code(cx).bits() }
    }
}

impl Site {
    #[inline(always)]
    pub(super) fn behaviour(self) -> &'static Behaviour {
        // SAFETY: the encoder took the number from the table.
        unsafe { BEHAVIOURS.get_unchecked(self.form_number()) }
    }

    /// The handler that its state calls for below tier 2.
    #[inline(always)]
    pub(super) fn plain_handler(self) -> Handler {
        match self.state().case() {
            State::GENERIC => self.behaviour().generic,
            State::WAITING => wait,
            _ => self.case_handler(),
        }
    }

    /// The same, for a site that has a case.
    #[inline(always)]
    pub(super) fn case_handler(self) -> Handler {
        match self.behaviour().cases.get(usize::from(self.state().case())) {
            Some(&Some((handler, _))) => handler,
            _ => self.behaviour().generic,
        }
    }
}

impl Engine {
    fn set_case(&self, site: Site, case: u8, counter: u8) {
        self.counters.iter().for_each(|counters| counters.leave_case(site, case));
        site.set_state(site.state().with_case(case, counter).with_fed(false));
        let handler = self.counters.as_ref().map_or_else(|| site.plain_handler(), |counters| counters.intercept(site));
        // SAFETY: the handler is of the site's form, and a case is installed only by its elector.
        unsafe { site.set_handler(handler) };
    }

    /// Exact counts need each site to be dispatched.
    pub(super) fn is_typed(&self) -> bool {
        self.tier == Tier::Typed && self.counters.is_none()
    }

    fn install(&self, site: Site, case: u8, counter: u8) {
        if site.state().case() == case {
            return site.set_state(site.state().with_case(case, counter));
        }
        self.set_case(site, case, counter);
        if self.is_typed() {
            typed::tune_around(site);
        }
    }

    /// Gives new sites their first handlers. Code that runs once elects nothing.
    pub(super) fn prepare(&self, sites: impl Iterator<Item = Site> + Clone) {
        self.has_code.set(true);
        for site in sites.clone() {
            match site.form().opcode.family() {
                family if family.is_direct => self.set_case(site, 0, 0),
                family if family.cases.is_empty() || self.tier == Tier::Generic => {
                    self.set_case(site, State::GENERIC, 0)
                }
                _ => self.set_case(site, State::WAITING, 1),
            }
        }
        sites.filter(|site| self.is_typed() && site.state().case() < State::GENERIC).for_each(typed::tune);
    }

    pub(super) fn await_election(&self, site: Site, runs: u8) {
        self.install(site, State::WAITING, runs);
    }
}

impl Context<'_> {
    /// Caps the tier.
    ///
    /// # Panics
    /// If any code has run.
    pub fn set_tier(&mut self, tier: Tier) {
        assert!(!self.engine.has_code.get(), "the tier is set before any code runs");
        self.engine.tier = tier;
    }
}

/// Returns whether a case was elected.
unsafe fn elect(site: Site, frame: Frame, cx: &mut Context<'static>, missed: Option<u8>) -> bool {
    let election = Election { at: Position { site, frame }, missed };
    // SAFETY: the caller is a handler of this site.
    let case = cx.scope(|cx| unsafe { (site.behaviour().elect)(site, frame, cx.unscoped(), &election) });
    case.inspect(|&case| cx.engine.install(site, case, 0)).is_some()
}

unsafe fn wait(site: Site, frame: Frame, cx: &mut Context<'static>, _: Carried<Raw>, _: Carried<f64>) -> Exit {
    let state = site.state();
    // SAFETY: this is a handler of the site.
    unsafe {
        match state.counter.checked_sub(1) {
            Some(counter) => site.set_state(state.with_case(State::WAITING, counter)),
            None => hold_election(site, frame, cx),
        }
        decline(site, frame, cx)
    }
}

#[cold]
#[inline(never)]
unsafe fn hold_election(site: Site, frame: Frame, cx: &mut Context<'static>) {
    // SAFETY: the caller is a handler of the site.
    if !unsafe { elect(site, frame, cx, None) } {
        cx.engine.await_election(site, LONGEST_WAIT);
    }
}

/// Runs the generic body this once.
#[cold]
#[inline(never)]
pub(super) unsafe fn decline(site: Site, frame: Frame, cx: &mut Context<'static>) -> Exit {
    // SAFETY: the caller is a handler of the site.
    resume(unsafe { (site.behaviour().run)(site, frame, cx) }, cx)
}

/// Counts a miss, and runs the generic body.
#[cold]
#[inline(never)]
pub(super) unsafe fn miss(site: Site, frame: Frame, cx: &mut Context<'static>) -> Exit {
    // SAFETY: the caller is a handler of the site.
    unsafe {
        count_miss(site, frame, cx);
        decline(site, frame, cx)
    }
}

#[inline(never)]
unsafe fn count_miss(site: Site, frame: Frame, cx: &mut Context<'static>) {
    let state = site.state();
    if let Some(counters) = &cx.engine.counters {
        counters.count_miss(cx, site, frame);
    }
    // SAFETY: the caller is a handler of the site.
    if unsafe { elect(site, frame, cx, Some(state.case())) } {
        return;
    }
    site.set_state(state.with_case(state.case(), state.counter + 1));
    if state.counter + 1 == MAX_MISSES {
        site.set_state(state.demoted());
        cx.engine.counters.iter().for_each(|counters| counters.count_demotion(site));
        // A site that keeps changing its mind waits longer, so that elections stay a small share of its time.
        cx.engine.await_election(site, [4, 16, 64, LONGEST_WAIT][usize::from(state.demotions())]);
    }
}
