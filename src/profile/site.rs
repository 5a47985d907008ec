//! One site's counts, and what they say about it.

use std::fmt;

use super::TierCounts;
use crate::bytecode::Span;

/// One instruction of threaded code.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SiteProfile {
    /// An index into [`Profile::functions`](super::Profile::functions).
    pub function: usize,
    /// What this copy of the function's code is for: `call`, `initializer` or `special method`.
    pub routine: &'static str,
    /// Where it is in that code, in bytes.
    pub offset: u32,
    /// The expression that it belongs to.
    pub span: Span,
    /// The line where that starts.
    pub line: usize,
    /// Its opcode.
    pub opcode: &'static str,
    /// Its opcode and operands, as a listing has them.
    pub instruction: String,
    /// The opcode of the site before, if nothing else leads to this one.
    pub follows: Option<&'static str>,
    /// Its runs.
    pub tiers: TierCounts,
    /// The cases that its opcode has, or none if the opcode needs no election.
    pub choices: Option<&'static [&'static str]>,
    /// The case that it has now.
    pub case: Option<&'static str>,
    /// The cases that it has run, in the order in which it first elected them.
    pub cases: Vec<CaseCount>,
    /// How often misses cost it its case.
    pub demotions: u64,
    /// How often it lost its case because something that its cache relied on changed.
    pub resets: u64,
    /// What it saw on a sample of the runs that it made with no case, commonest first.
    pub seen: Vec<Operands>,
    /// What it saw on each miss, commonest first.
    pub missed_on: Vec<Operands>,
}

/// How one case did at one site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CaseCount {
    /// Its name.
    pub case: &'static str,
    /// The runs on which its guards held.
    pub hits: u64,
    /// The runs on which they failed.
    pub misses: u64,
}

/// A combination of operands that a site met.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operands {
    /// Their types, such as `str, int`. A callee is given by name.
    pub types: String,
    /// How often it was noted.
    pub count: u64,
}

/// Why a site is slower than it might be. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trouble {
    /// Its opcode has no cases.
    AlwaysGeneric,
    /// It has no case because it has hardly run, or because the tier allows none.
    NoElection,
    /// None of its opcode's cases suits its operands.
    NoCaseFits,
    /// It keeps missing, and so being demoted.
    Unstable,
    /// It keeps losing its case to changes in what its cache relies on.
    Invalidated,
    /// It has seen more shapes than its own cache holds.
    ManyShapes,
}

impl SiteProfile {
    /// How often it ran.
    pub fn runs(&self) -> u64 {
        self.tiers.iter().sum()
    }

    /// The runs on which a case's guards held.
    pub fn hits(&self) -> u64 {
        self.cases.iter().map(|case| case.hits).sum()
    }

    /// The runs on which they failed.
    pub fn misses(&self) -> u64 {
        self.cases.iter().map(|case| case.misses).sum()
    }

    /// Whether it could have a case, and never ran one.
    pub fn never_specialised(&self) -> bool {
        self.choices.is_some() && self.cases.is_empty()
    }

    /// What is wrong with it, in a VM that was allowed this tier.
    pub fn trouble(&self, tier: crate::Tier) -> Option<Trouble> {
        let choices = self.choices?;
        // Every site starts with two generic runs, and one that settles down may make a few more.
        let is_often_generic = self.tiers[0].saturating_sub(2) > self.runs() / 20;
        match () {
            _ if choices.is_empty() => Some(Trouble::AlwaysGeneric),
            _ if self.cases.is_empty() && (tier == crate::Tier::Generic || self.runs() <= 2) => {
                Some(Trouble::NoElection)
            }
            _ if self.cases.is_empty() => Some(Trouble::NoCaseFits),
            _ if is_often_generic && self.resets > self.demotions => Some(Trouble::Invalidated),
            _ if is_often_generic && self.misses() > 0 => Some(Trouble::Unstable),
            _ if self.case == Some("Shared") => Some(Trouble::ManyShapes),
            _ => is_often_generic.then_some(Trouble::NoCaseFits),
        }
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::AlwaysGeneric => "this opcode has no specialised case, whatever its operands",
            Self::NoElection => "it held no election, since it hardly ran or the tier is 0",
            Self::NoCaseFits => "no case of this opcode suits what it was given",
            Self::Unstable => "its operands keep changing, so the case that it elects keeps missing",
            Self::Invalidated => "a class, a function or the globals that it relies on keep changing",
            Self::ManyShapes => "it sees more shapes of object than its cache holds, so it uses the shared table",
        })
    }
}
