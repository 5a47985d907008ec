//! The profiling hook. A trampoline takes the place of each site's handler, so the counts are
//! exact, and cost nothing while they are off.

use super::dispatch::{Carried, Exit};
use super::handlers::BEHAVIOURS;
use super::prelude::*;
use super::site::State;
use crate::isa::FORMS;

const STATES: usize = State::WAITING as usize + 1;

pub(super) struct Counters {
    /// For each form and case, its runs and its misses.
    counts: Vec<[[u64; 2]; STATES]>,
    pub runs: foldhash::HashMap<Site, u64>,
    /// Kept alive, so that the sites stay valid.
    pub codes: Vec<Raw>,
}

/// How often one handler has run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpcodeCount {
    /// The opcode.
    pub opcode: &'static str,
    /// The origins of its operands, and its conclusion.
    pub form: String,
    /// The case, or none for the generic body.
    pub case: Option<&'static str>,
    /// How often it ran, misses included.
    pub runs: u64,
    /// How often its guards failed.
    pub misses: u64,
}

impl Counters {
    fn of(&mut self, site: Site) -> &mut [u64; 2] {
        &mut self.counts[site.form_number()][usize::from(site.state().case().min(State::GENERIC))]
    }

    pub fn count_miss(&mut self, site: Site) {
        self.of(site)[1] += 1;
    }
}

pub(super) unsafe fn trampoline(
    site: Site,
    frame: Frame,
    cx: &mut Context<'static>,
    last: Carried<Raw>,
    real: Carried<f64>,
) -> Exit {
    if let Some(counters) = &mut cx.engine.counters {
        counters.of(site)[0] += 1;
        *counters.runs.entry(site).or_default() += 1;
    }
    // SAFETY: this stands in for that handler.
    unsafe { site.plain_handler()(site, frame, cx, last, real) }
}

impl Context<'_> {
    /// Counts each run of each site.
    ///
    /// # Panics
    /// If any code has run.
    pub fn count_opcodes(&mut self) {
        assert!(!self.engine.has_code.get(), "counting starts before any code runs");
        self.engine.counters = Some(Box::new(Counters {
            counts: vec![[[0; 2]; STATES]; FORMS.len()],
            runs: Default::default(),
            codes: Vec::new(),
        }));
    }

    /// How often each run of up to three sites has been passed through, by the names of its variants.
    pub fn run_counts(&self) -> Vec<(String, u64)> {
        let Some(counters) = &self.engine.counters else { return Vec::new() };
        let mut all = Vec::new();
        for (&site, &runs) in &counters.runs {
            let (mut names, mut fewest) = (Vec::new(), runs);
            for member in std::iter::successors(Some(site), |site| site.next()).take(3) {
                let Some(name) = super::typed::variant_name(member) else { break };
                names.push(name);
                fewest = fewest.min(counters.runs.get(&member).copied().unwrap_or(0));
                all.push((names.join(" "), fewest));
            }
        }
        all
    }

    /// The counts of every handler in the opcode table, whether it has run or not.
    pub fn opcode_counts(&self) -> Vec<OpcodeCount> {
        let mut all = Vec::new();
        let counts = self.engine.counters.iter().flat_map(|counters| &counters.counts);
        for ((form, behaviour), counts) in FORMS.iter().zip(&BEHAVIOURS).zip(counts) {
            let family = form.opcode.family();
            let cases = family.cases.iter().map(|&case| Some(case)).zip(counts).zip(behaviour.cases);
            let cases = cases.filter_map(|(case, handler)| handler.and(Some(case)));
            let generic = (!family.is_direct).then_some((None, &counts[usize::from(State::GENERIC)]));
            all.extend(cases.chain(generic).map(|(case, &[runs, misses])| {
                let origins: Vec<_> = form.operands.iter().map(|(encoding, _)| encoding).collect();
                let form = format!("{origins:?} {:?}{}", form.conclusion, if form.is_back_edge { " back" } else { "" });
                OpcodeCount { opcode: family.name, form, case, runs, misses }
            }));
        }
        all
    }
}
