//! The counts, as the rest of the world reads them.

use foldhash::{HashMap, HashSet};

use super::{Counters, History, trace};
use crate::bytecode::{Span, Verified};
use crate::exec::handlers::BEHAVIOURS;
use crate::exec::prelude::*;
use crate::exec::routine::Routine;
use crate::exec::site::State;
use crate::exec::{Tier, listing, typed};
use crate::isa::{self, FORMS};
use crate::lower::Purpose;
use crate::profile::{CaseCount, Functions, SiteProfile};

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

fn sites(routine: &Routine) -> impl Iterator<Item = Site> {
    routine.rows.iter().map(|row| routine.site(row.offset))
}

impl Counters {
    /// Every routine that has been lowered, with a word for its purpose.
    fn routines(&self) -> impl Iterator<Item = (Code<'static>, &'static str, &'static Routine)> {
        let mut seen = HashSet::default();
        let codes =
            self.codes.iter().filter(move |code| seen.insert(code.bits())).filter_map(|&code| Code::exact(code));
        codes.flat_map(|code| {
            let routine = move |(purpose, word)| Some((code, word, code.fixed().routines.get(purpose)?));
            Purpose::ALL.into_iter().filter_map(routine)
        })
    }

    fn history(&self, site: Site) -> History {
        let mut history = self.histories.borrow().get(&site).cloned().unwrap_or_default();
        history.settle(site, self.runs(site));
        history
    }
}

impl Context<'_> {
    /// How often each run of up to three sites has been passed through, by the names of its variants.
    pub fn run_counts(&self) -> Vec<(String, u64)> {
        let Some(counters) = &self.engine.counters else { return Vec::new() };
        let mut all = Vec::new();
        for site in counters.routines().flat_map(|(.., routine)| sites(routine)).filter(|&site| counters.runs(site) > 0)
        {
            let (mut names, mut fewest) = (Vec::new(), u64::MAX);
            for member in std::iter::successors(Some(site), |site| site.next()).take(3) {
                let Some(name) = typed::variant_name(member) else { break };
                names.push(name);
                fewest = fewest.min(counters.runs(member));
                all.push((names.join(" "), fewest));
            }
        }
        all
    }

    /// The counts of every handler in the opcode table, whether it has run or not.
    pub fn opcode_counts(&self) -> Vec<OpcodeCount> {
        let Some(counters) = &self.engine.counters else { return Vec::new() };
        let mut totals = HashMap::<_, (u64, u64)>::default();
        for site in counters.routines().flat_map(|(.., routine)| sites(routine)) {
            for spell in counters.history(site).spells {
                let (runs, misses) = totals.entry((site.form_number(), spell.case)).or_default();
                (*runs, *misses) = (*runs + spell.runs, *misses + spell.misses);
            }
        }
        let mut all = Vec::new();
        for (number, (form, behaviour)) in FORMS.iter().zip(&BEHAVIOURS).enumerate() {
            let family = form.opcode.family();
            let cases = (0..).zip(behaviour.cases).filter_map(|(case, handler)| handler.and(Some(case)));
            all.extend(cases.chain((!family.is_direct).then_some(State::GENERIC)).map(|case| {
                let (runs, misses) = totals.get(&(number, case)).copied().unwrap_or_default();
                let origins: Vec<_> = form.operands.iter().map(|(encoding, _)| encoding).collect();
                let form = format!("{origins:?} {:?}{}", form.conclusion, if form.is_back_edge { " back" } else { "" });
                OpcodeCount {
                    opcode: family.name,
                    form,
                    case: family.cases.get(usize::from(case)).copied(),
                    runs,
                    misses,
                }
            }));
        }
        all
    }

    /// The function and the expression of each guest call that is under way, innermost first.
    pub(crate) fn guest_stack(&self) -> impl Iterator<Item = (&Verified, Span)> {
        self.engine.stack.position.outwards().filter(|at| at.frame.function().is_some()).map(|at| {
            let (code, routine) = at.locate(self);
            (code.bytecode(), routine.row(at.site).span)
        })
    }

    /// Every site that has been lowered, in the order of its routine. Adds the calls to `functions`.
    pub(crate) fn site_profiles(&self, functions: &mut Functions) -> Vec<SiteProfile> {
        let Some(counters) = &self.engine.counters else { return Vec::new() };
        let mut unreturned = counters.unwound.clone();
        for at in self.engine.stack.position.outwards().filter(|at| at.frame.function().is_some()) {
            let routine = at.locate(self).1;
            *unreturned.entry(routine.site(0)).or_default() += u64::from(!routine.is_generating(at.site));
        }
        let mut all = Vec::new();
        for (code, purpose, routine) in counters.routines() {
            let function = functions.number(code.bytecode());
            let returns = sites(routine).filter(|&site| trace::returns(site)).map(|site| counters.runs(site));
            functions.all[function].calls += returns.chain(unreturned.get(&routine.site(0)).copied()).sum::<u64>();
            // How many sites, from this one on, the last tier 2 handler runs.
            let mut covered = 0_usize;
            for (row, site) in routine.rows.iter().zip(sites(routine)) {
                let typed = typed::choose(site).filter(|_| self.engine.tier == Tier::Typed);
                let length = typed.map_or(0, |typed| typed.key.iter().filter(|&&element| element != 0).count());
                let is_entered = covered <= 1 || site.has(isa::TARGET_BIT);
                covered = covered.saturating_sub(1).max(if is_entered { length } else { 0 });
                all.push(SiteProfile {
                    function,
                    routine: purpose,
                    offset: row.offset,
                    line: code.bytecode().source.line_number(row.span.start),
                    span: row.span,
                    instruction: listing::describe(code.bytecode(), routine, row),
                    ..self.site_counts(counters, site, covered > 0)
                });
            }
        }
        all
    }

    /// A site's profile, but for where the site is.
    fn site_counts(&self, counters: &Counters, site: Site, is_typed: bool) -> SiteProfile {
        let (family, history) = (site.form().opcode.family(), counters.history(site));
        let name = |case: u8| family.cases.get(usize::from(case)).copied().filter(|_| !family.is_direct);
        let (mut tiers, mut cases) = ([0; 3], Vec::new());
        for spell in history.spells.iter().filter(|spell| spell.runs > 0) {
            let tier = match spell.case {
                State::GENERIC => Tier::Generic,
                case if is_typed && case == site.state().case() => Tier::Typed,
                _ => self.engine.tier.min(Tier::Elected),
            };
            let (hits, misses) = (spell.runs - spell.misses, spell.misses);
            tiers[tier as usize] += hits;
            tiers[Tier::Generic as usize] += misses;
            cases.extend(name(spell.case).map(|case| CaseCount { case, hits, misses }));
        }
        SiteProfile {
            opcode: family.name,
            tiers,
            case: name(site.state().case()),
            cases,
            choices: (!family.is_direct).then_some(family.cases),
            follows: site
                .previous()
                .filter(|_| !site.has(isa::TARGET_BIT))
                .map(|site| site.form().opcode.family().name),
            demotions: history.demotions,
            resets: history.falls.saturating_sub(history.demotions),
            seen: history.seen.commonest_first(),
            missed_on: history.missed_on.commonest_first(),
            ..SiteProfile::default()
        }
    }

    /// The tier that it may reach.
    pub fn tier(&self) -> Tier {
        self.engine.tier
    }
}
