//! What a profile holds.

use std::sync::Arc;
use std::time::Duration;

use super::{Detail, SiteProfile};
use crate::Tier;
use crate::bytecode::Source;

/// A recording. With [`Detail::Samples`], its counts are zero and its tables of counts are empty.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Profile {
    /// How much was recorded.
    pub detail: Detail,
    /// The tier that the VM was allowed.
    pub tier: Tier,
    /// The wall-clock time that it covers.
    pub elapsed: Duration,
    /// The functions that ran. The other tables refer to them by their index here.
    pub functions: Vec<FunctionProfile>,
    /// The lines that ran, with the most time first, and then the most runs.
    pub lines: Vec<LineProfile>,
    /// The opcodes that ran, commonest first.
    pub opcodes: Vec<OpcodeProfile>,
    /// The pairs of opcodes that ran, commonest first.
    pub pairs: Vec<PairProfile>,
    /// Every site of those functions, in the order of their code.
    pub sites: Vec<SiteProfile>,
    /// The objects that were allocated, commonest first.
    pub allocations: Vec<Allocations>,
    /// The collector's work.
    pub collector: CollectorProfile,
    /// The distinct stacks that were sampled.
    pub stacks: Vec<Stack>,
}

/// Runs at each [`Tier`], from 0. A miss counts at tier 0, and tier 2 has the runs that it would
/// have handled, given the cases that the sites ended with.
pub type TierCounts = [u64; 3];

/// One function, or the top level of a program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FunctionProfile {
    /// Its qualified name.
    pub name: String,
    /// The text that defines it.
    pub source: Arc<Source>,
    /// The line of its definition.
    pub line: usize,
    /// How often it was called. Resuming a generator is no call.
    pub calls: u64,
    /// The runs of its sites.
    pub runs: u64,
    /// The time in it and in the natives that it called, without collections.
    pub self_time: Duration,
    /// The time during which it was on the stack.
    pub total_time: Duration,
}

/// One line of one function.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LineProfile {
    /// Which it is.
    pub place: Place,
    /// The runs of its sites.
    pub runs: u64,
    /// The time in it and in the natives that it called, without collections.
    pub self_time: Duration,
}

/// A line of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// An index into [`Profile::functions`].
    pub function: usize,
    /// The line, from 1.
    pub line: usize,
}

/// The runs of one opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpcodeProfile {
    /// Its name.
    pub opcode: &'static str,
    /// Its runs.
    pub tiers: TierCounts,
}

/// The runs of one opcode straight after another, where nothing else leads to the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PairProfile {
    /// The first and the second.
    pub opcodes: [&'static str; 2],
    /// The runs of the second.
    pub tiers: TierCounts,
}

/// The objects of one type that were allocated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Allocations {
    /// The name of their class.
    pub type_name: String,
    /// How many there were.
    pub objects: u64,
    /// Their size, without the buffers that they own, such as a list's items.
    pub bytes: u64,
}

/// The collections that ran.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct CollectorProfile {
    /// How many there were.
    pub runs: u64,
    /// Their time, which is measured and not sampled.
    pub time: Duration,
    /// The time of the longest.
    pub longest: Duration,
    /// The most that one of them found alive.
    pub most_live_bytes: usize,
}

/// The samples that found the same calls under way.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stack {
    /// The calls, outermost first. A very deep stack keeps only its innermost.
    pub places: Vec<Place>,
    /// Whether the collector was running on top of them.
    pub is_collecting: bool,
    /// How many samples there were.
    pub samples: u64,
    /// The time that they stand for.
    pub time: Duration,
}
