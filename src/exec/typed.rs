//! Tier 2: a site's handler is chosen with its neighbours' cases in view.
//!
//! Each handler passes its result on in a register, and a float unboxed in another. A typed handler
//! takes an operand from there, with no guard if it is the float, or runs several sites in one go.
//!
//! Invariant: a typed handler relies only on the cases of the sites that it runs and of the two
//! around those, and is chosen again when any of them changes. Whatever reaches a site from a slow
//! path runs its tier 1 handler, and a handler that gives up first stores what it was holding. So
//! offsets and slots are the same at every tier, and no frame is ever rebuilt.

use super::dispatch::Handler;
use super::prelude::*;
use super::site::State;
use crate::isa::{self, Encoding};

/// The most sites that one handler runs.
const MAX_RUN: usize = 3;

/// A tier 2 handler.
pub(super) struct Typed {
    /// The [`Element`]s that it runs, and then zeros.
    pub key: [u32; MAX_RUN],
    pub handler: Handler,
    pub name: &'static str,
}

/// One site's form and case, and how it takes and gives values.
#[derive(Clone, Copy)]
struct Element(u32);

impl Element {
    const HELD: u32 = 1;
    /// With the number of an operand above the lowest bit.
    const LAST: u32 = 4 << 1;
    const REAL: u32 = 8 << 1;

    /// The site as tier 1 runs it, if it has a case.
    fn plain(site: Site) -> Option<Self> {
        let case = site.state().case();
        (case < State::GENERIC).then(|| Self((site.form_number() as u32 + 1) << 16 | u32::from(case) << 8))
    }

    /// The element with these bits too, if there is a handler for that.
    fn with(self, site: Site, bits: u32) -> Option<Self> {
        find(site, [self.0 | bits, 0, 0]).map(|_| Self(self.0 | bits))
    }

    /// The site with the best input that the one before it allows.
    fn fed(site: Site) -> Option<Self> {
        let plain = Self::plain(site)?;
        let Some(previous) = site.previous().filter(|_| !site.has(isa::TARGET_BIT)) else { return Some(plain) };
        let is_real = || Self::plain(previous).is_some_and(|before| before.with(previous, Self::HELD).is_some());
        let fed = results_read(site, previous).find_map(|operand| {
            let real = plain.with(site, Self::REAL | operand << 1).filter(|_| is_real());
            real.or_else(|| plain.with(site, Self::LAST | operand << 1))
        });
        Some(fed.unwrap_or(plain))
    }

    /// The same, and holding its float if the next site is all that wants it.
    fn best(site: Site) -> Option<Self> {
        let fed = Self::fed(site)?;
        let held = fed.with(site, Self::HELD).filter(|_| {
            let next = site.next().filter(|next| next.has(isa::CONSUMES_BIT) && results_read(*next, site).count() == 1);
            next.and_then(Self::fed).is_some_and(|next| next.0 & Self::REAL != 0)
        });
        Some(held.unwrap_or(fed))
    }
}

/// The operands of a site that are the result of the one before it.
fn results_read(site: Site, previous: Site) -> impl Iterator<Item = u32> {
    let stores = matches!(previous.form().conclusion, Conclusion::Store | Conclusion::StoreNegation);
    let is_result = move |&(encoding, offset): &(Encoding, usize)| {
        stores && encoding == Encoding::Slot && site.word_at(offset) == site.word_before(isa::OUTCOME_BEFORE)
    };
    site.form().operands.iter().zip(0..).filter_map(move |(operand, number)| is_result(operand).then_some(number))
}

fn find(site: Site, key: [u32; MAX_RUN]) -> Option<&'static Typed> {
    let typed = site.behaviour().typed;
    typed.binary_search_by_key(&key, |typed| typed.key).ok().map(|index| &typed[index])
}

/// The handler that runs the most sites from this one on.
pub(super) fn choose(site: Site) -> Option<&'static Typed> {
    let (typed, mut key, mut best) = (site.behaviour().typed, [0; MAX_RUN], None);
    for (index, member) in std::iter::successors(Some(site), |site| site.next()).take(MAX_RUN).enumerate() {
        let Some(element) = Element::best(member) else { break };
        key[index] = element.0;
        let Some(nearest) = typed.get(typed.partition_point(|typed| typed.key < key)) else { break };
        if nearest.key == key {
            best = Some(nearest);
        } else if nearest.key[..=index] != key[..=index] {
            break;
        }
    }
    best
}

/// Gives a site the best handler for things as they stand.
pub(super) fn tune(site: Site) {
    let typed = choose(site);
    site.set_state(
        site.state().with_fed(typed.is_some_and(|typed| typed.key[0] & (Element::LAST | Element::REAL) != 0)),
    );
    // SAFETY: by the module's invariant.
    unsafe { site.set_handler(typed.map_or_else(|| site.plain_handler(), |typed| typed.handler)) };
}

/// Tunes each site whose handler may rely on one whose case has changed.
pub(super) fn tune_around(site: Site) {
    let first = site.next().unwrap_or(site);
    std::iter::successors(Some(first), |site| site.previous()).take(MAX_RUN + 2).for_each(tune);
}

/// The name of the variant that tier 2 would run for a site on its own.
pub(super) fn variant_name(site: Site) -> Option<&'static str> {
    let typed = find(site, [Element::best(site)?.0, 0, 0]).map(|typed| typed.name);
    typed.or_else(|| Some(site.behaviour().cases[usize::from(site.state().case())]?.1))
}
