//! The compiled form of an expression.
//!
//! A match has registers: two for the span of each group, counting the whole match as group 0, then
//! one for the group that closed last, then two for each counted loop and atomic part.

use super::class::Class;
use super::guard::Guard;
use super::opening::Opening;
use super::search::Start;
use super::{Anchor, Encoding, Folding, Greed};

/// An index of an instruction, a register, or an entry of one of the program's tables.
pub(super) type Id = u32;

#[derive(Clone, Copy)]
pub(super) enum Instruction {
    Byte(u8),
    /// The bytes in a range of [`Regex::literals`].
    Literal {
        start: Id,
        end: Id,
    },
    /// One member of a class.
    One(Id),
    /// An entry of [`Regex::runs`].
    Run(Id),
    /// Goes to `first`, and to `second` if that fails. The guard says which of them stand a chance.
    Fork {
        first: Id,
        second: Id,
        guard: Id,
    },
    Jump(Id),
    /// Puts the position in a register.
    Mark(Id),
    /// Ends a group.
    Close(Id),
    /// Starts a counted loop. The register counts its passes, and the next has where the last optional one began.
    BeginCount(Id),
    /// Goes to `required` below the least count and to `exit` if no pass may follow, and otherwise goes on.
    TestCount {
        register: Id,
        min: u32,
        max: u32,
        required: Id,
        exit: Id,
    },
    Count(Id),
    /// Starts an atomic part. The register takes the height of the stack, and the next the position.
    /// For a look around, `resume` is where matching goes on from this same position.
    Enter {
        register: Id,
        resume: Option<Id>,
    },
    /// Drops the choices that were made since the `Enter`.
    Commit(Id),
    /// Returns to the position of the `Enter`.
    Rewind(Id),
    /// Moves back by some characters.
    Back(usize),
    Anchor(Anchor),
    Boundary {
        word: Id,
        negated: bool,
    },
    Reference {
        group: Id,
        folding: Folding,
    },
    /// Goes on if a group has matched.
    IfMatched {
        group: Id,
        otherwise: Id,
    },
    Fail,
    Accept,
}

/// The `max` of a [`Instruction::TestCount`] that has none.
pub(super) const NO_MAX: u32 = u32::MAX;

/// A repeat of one character, which needs at most one entry on the stack however long it is.
pub(super) struct Run {
    pub class: Id,
    pub min: usize,
    /// How many more it may take.
    pub extra: usize,
    pub greed: Greed,
    /// The instruction after it.
    pub next: Id,
    /// The guard of that instruction.
    pub follow: Id,
}

/// A compiled expression.
pub struct Regex {
    pub(super) instructions: Vec<Instruction>,
    pub(super) literals: Vec<u8>,
    pub(super) classes: Vec<Class>,
    pub(super) runs: Vec<Run>,
    pub(super) guards: Vec<Guard>,
    pub(super) start: Start,
    pub(super) opening: Option<Box<Opening>>,
    /// A run that opens every match, so that an attempt which fails rules out each start within it.
    pub(super) leading_class: Option<Id>,
    pub(super) groups: usize,
    pub(super) registers: usize,
    pub(super) encoding: Encoding,
}

impl Regex {
    /// The number of its last group.
    pub fn groups(&self) -> usize {
        self.groups
    }

    /// The encoding of its subjects.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// About how much memory it holds.
    pub fn heap_bytes(&self) -> usize {
        let tables = size_of_val(&*self.instructions) + size_of_val(&*self.runs) + size_of_val(&*self.guards);
        tables + self.literals.len() + self.classes.iter().map(Class::heap_bytes).sum::<usize>()
    }

    pub(super) fn last_group_register(&self) -> usize {
        2 * (self.groups + 1)
    }
}
