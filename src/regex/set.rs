//! Sets of characters.

/// A test of code points, such as whether one is a digit.
pub type Property = fn(u32) -> bool;

/// The characters that lie in some ranges or pass some tests, or all the others.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Set {
    /// First and last members. They are in order, and do not touch.
    pub(super) ranges: Vec<(u32, u32)>,
    /// Each with the answer that makes a member.
    pub(super) properties: Vec<(Property, bool)>,
    pub(super) negated: bool,
}

impl Set {
    /// The characters from the first to the last of each pair.
    pub fn of_ranges(mut ranges: Vec<(u32, u32)>) -> Self {
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1.saturating_add(1);
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        Self { ranges, ..Self::default() }
    }

    /// Adds the characters for which a property gives this answer. Call it before [`Set::negated`].
    pub fn with_property(mut self, property: Property, answer: bool) -> Self {
        if !self.properties.contains(&(property, answer)) {
            self.properties.push((property, answer));
        }
        self
    }

    /// All the other characters.
    pub fn negated(self) -> Self {
        Self { negated: !self.negated, ..self }
    }

    pub(super) fn in_ranges(&self, point: u32) -> bool {
        self.ranges.get(self.ranges.partition_point(|range| range.1 < point)).is_some_and(|range| range.0 <= point)
    }

    /// Whether a character is a member.
    pub fn contains(&self, point: u32) -> bool {
        let passes = |&(property, answer): &(Property, bool)| property(point) == answer;
        (self.in_ranges(point) || self.properties.iter().any(passes)) != self.negated
    }
}
