//! The syntax tree that all dialects share. Flags are gone from it: a parser applies them.

use super::{Folding, Set};

/// A count or a width that has no upper limit.
pub const UNBOUNDED: usize = usize::MAX;

/// How a subject's bytes stand for characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// Each byte is one.
    Bytes,
    /// As in a [`Text`](crate::text::Text).
    Text,
}

/// A whole expression.
#[derive(Debug)]
pub struct Tree {
    /// What it matches. Whoever builds it bounds its depth.
    pub root: Node,
    /// The number of its last group. They count from 1.
    pub groups: usize,
    /// The encoding of its subjects.
    pub encoding: Encoding,
}

/// A kind of place in the subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// Its start.
    Start,
    /// Its start, or after a newline.
    LineStart,
    /// Its end.
    End,
    /// Its end, or before a newline that ends it.
    LastLineEnd,
    /// Its end, or before any newline.
    LineEnd,
}

/// The order in which a repeat tries its counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Greed {
    /// The most first.
    Greedy,
    /// The fewest first.
    Lazy,
    /// Only the most.
    Possessive,
}

/// A part of an expression.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Node {
    /// One character.
    Char(u32),
    /// Any one character of a set.
    Set(Set),
    /// Each in turn.
    Sequence(Vec<Node>),
    /// The first that leads to a match.
    Choice(Vec<Node>),
    /// The body, whose span is recorded.
    Group { number: usize, body: Box<Node> },
    /// The body from `min` to `max` times. An optional pass that matches nothing is the last.
    Repeat { body: Box<Node>, min: usize, max: usize, greed: Greed },
    /// The body's first match, and no other.
    Atomic(Box<Node>),
    /// Nothing, if the body matches from `back` characters ago, or if it does not and is `negated`.
    Look { body: Box<Node>, back: usize, negated: bool },
    /// A step back over one character, for the body of a look that reads from right to left.
    Back,
    /// Nothing, at such a place.
    Anchor(Anchor),
    /// Nothing, if just one neighbour is in `word`, or otherwise if it is `negated`.
    Boundary { word: Set, negated: bool },
    /// What a group of this width matched.
    Reference { group: usize, folding: Folding, width: Width },
    /// One of two branches, by whether a group has matched.
    Conditional { group: usize, yes: Box<Node>, no: Box<Node> },
}

/// Bounds on the number of characters that something matches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Width {
    /// The fewest.
    pub min: usize,
    /// The most, or [`UNBOUNDED`].
    pub max: usize,
}

impl Width {
    fn then(self, next: Self) -> Self {
        Self { min: self.min.saturating_add(next.min), max: self.max.saturating_add(next.max) }
    }

    fn or(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}

impl Node {
    /// How many characters it can match.
    pub fn width(&self) -> Width {
        match self {
            Self::Char(_) | Self::Set(_) => Width { min: 1, max: 1 },
            Self::Sequence(parts) => parts.iter().map(Self::width).fold(Width::default(), Width::then),
            Self::Choice(options) => options.iter().map(Self::width).reduce(Width::or).unwrap_or_default(),
            Self::Group { body, .. } | Self::Atomic(body) => body.width(),
            Self::Repeat { body, min, max, .. } => {
                let once = body.width();
                Width { min: once.min.saturating_mul(*min), max: once.max.saturating_mul(*max) }
            }
            Self::Look { .. } | Self::Back | Self::Anchor(_) | Self::Boundary { .. } => Width::default(),
            Self::Reference { width, .. } => *width,
            Self::Conditional { yes, no, .. } => yes.width().or(no.width()),
        }
    }
}
