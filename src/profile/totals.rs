//! Adding sites and stacks up, by function, by line and by opcode.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use foldhash::{HashMap, HashSet};

use super::*;
use crate::bytecode::{Bytecode, Verified};

/// Numbers the functions of a profile. Closures of one definition count as one.
#[derive(Default)]
pub(crate) struct Functions {
    pub all: Vec<FunctionProfile>,
    /// Kept, so that no other function gets the address of one.
    definitions: Vec<Verified>,
    numbers: HashMap<usize, usize>,
}

impl Functions {
    pub fn number(&mut self, function: &Verified) -> usize {
        *self.numbers.entry(std::ptr::from_ref::<Bytecode>(function).addr()).or_insert_with(|| {
            self.definitions.push(function.clone());
            self.all.push(FunctionProfile {
                name: function.qualified_name.clone(),
                source: function.source.clone(),
                line: function.source.line_number(function.span.start),
                calls: 0,
                runs: 0,
                self_time: Duration::ZERO,
                total_time: Duration::ZERO,
            });
            self.all.len() - 1
        })
    }

    /// The number here of each of another's functions.
    pub(super) fn merge(&mut self, other: &Self) -> Vec<usize> {
        other.definitions.iter().map(|function| self.number(function)).collect()
    }
}

/// Gives the functions their runs and times, and returns those of the lines.
pub(super) fn share_out(
    functions: &mut [FunctionProfile],
    sites: &[SiteProfile],
    stacks: &[Stack],
) -> Vec<LineProfile> {
    let mut lines = BTreeMap::<Place, (u64, Duration)>::new();
    for site in sites.iter().filter(|site| site.runs() > 0) {
        functions[site.function].runs += site.runs();
        lines.entry(Place { function: site.function, line: site.line }).or_default().0 += site.runs();
    }
    for stack in stacks {
        let on_stack: HashSet<_> = stack.places.iter().map(|place| place.function).collect();
        on_stack.into_iter().for_each(|function| functions[function].total_time += stack.time);
        if let Some(&innermost) = stack.places.last().filter(|_| !stack.is_collecting) {
            functions[innermost.function].self_time += stack.time;
            lines.entry(innermost).or_default().1 += stack.time;
        }
    }
    let mut lines: Vec<_> =
        lines.into_iter().map(|(place, (runs, self_time))| LineProfile { place, runs, self_time }).collect();
    lines.sort_by_key(|line| Reverse((line.self_time, line.runs)));
    lines
}

pub(super) fn opcodes(sites: &[SiteProfile]) -> Vec<OpcodeProfile> {
    runs_by(sites, |site| Some(site.opcode)).map(|(opcode, tiers)| OpcodeProfile { opcode, tiers }).collect()
}

pub(super) fn pairs(sites: &[SiteProfile]) -> Vec<PairProfile> {
    runs_by(sites, |site| Some([site.follows?, site.opcode]))
        .map(|(opcodes, tiers)| PairProfile { opcodes, tiers })
        .collect()
}

/// The runs under each key, most first.
fn runs_by<K: Ord>(sites: &[SiteProfile], key: fn(&SiteProfile) -> Option<K>) -> impl Iterator<Item = (K, TierCounts)> {
    let mut totals = BTreeMap::<K, TierCounts>::new();
    for (key, site) in sites.iter().filter(|site| site.runs() > 0).filter_map(|site| Some((key(site)?, site))) {
        totals.entry(key).or_default().iter_mut().zip(site.tiers).for_each(|(total, runs)| *total += runs);
    }
    let mut totals = Vec::from_iter(totals);
    totals.sort_by_key(|(_, tiers)| Reverse(tiers.iter().sum::<u64>()));
    totals.into_iter()
}
