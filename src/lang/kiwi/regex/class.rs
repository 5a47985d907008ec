//! Classes of characters, in brackets or after a backslash.

use heddle::regex::{Folding, Node, Property, Set};
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};
use icu_properties::{CodePointMapData, PropertyParser};

use super::parse::{Parser, Result};

fn category(point: u32) -> GeneralCategory {
    CodePointMapData::new().get32(point)
}

fn is_digit(point: u32) -> bool {
    category(point) == GeneralCategory::DecimalNumber
}

fn is_space(point: u32) -> bool {
    char::from_u32(point).is_some_and(char::is_whitespace)
}

pub(super) fn is_word(point: u32) -> bool {
    use GeneralCategory::*;
    let category = category(point);
    GeneralCategoryGroup::Letter.contains(category)
        || matches!(category, NonspacingMark | SpacingMark | DecimalNumber | ConnectorPunctuation)
}

/// The members of a class, while it is being read.
#[derive(Default)]
pub(super) struct Members {
    ranges: Vec<(u32, u32)>,
    properties: Vec<(Property, bool)>,
}

impl Members {
    pub fn into_set(self, folding: Folding) -> Set {
        let add = |set: Set, (property, answer)| set.with_property(property, answer);
        self.properties.into_iter().fold(folding.widen(self.ranges), add)
    }
}

impl Parser<'_> {
    /// Reads what follows a backslash, if that stands for a class.
    pub fn class_escape(&mut self) -> Result<Option<Members>> {
        let Some(letter) = self.take_if(|next| "dDsSwWpP".contains(next)) else { return Ok(None) };
        let property: Property = match letter.to_ascii_lowercase() {
            'd' => is_digit,
            's' => is_space,
            'w' => is_word,
            _ => return self.general_category(letter == 'P').map(Some),
        };
        Ok(Some(Members { properties: vec![(property, letter.is_lowercase())], ..Members::default() }))
    }

    fn general_category(&mut self, is_negated: bool) -> Result<Members> {
        let name = self.eat("{").then(|| self.take_while(usize::MAX, |next| next != '}')).filter(|_| self.eat("}"));
        let Some(name) = name else { return self.refuse("Incomplete \\p{X} character escape.") };
        let Some(group) = PropertyParser::<GeneralCategoryGroup>::new().get_strict(&name) else {
            return self.refuse(format!("Unknown property '{name}'."));
        };
        let group = if is_negated { group.complement() } else { group };
        let ranges = CodePointMapData::<GeneralCategory>::new().iter_ranges_for_group(group);
        let ranges: Vec<_> = ranges.map(|range| range.into_inner()).collect();
        (self.poll)(size_of_val(&*ranges))?;
        Ok(Members { ranges, ..Members::default() })
    }

    /// Reads a class, after its `[`.
    pub fn class(&mut self) -> Result<Node> {
        let is_negated = self.eat("^");
        let (first, mut members, mut subtracted) = (self.at, Members::default(), None);
        while self.at == first || !self.eat("]") {
            (self.poll)(size_of_val(&*members.ranges))?;
            if subtracted.is_some() {
                return self.refuse("A subtraction must be the last element in a character class.");
            } else if self.at > first && self.eat("-[") {
                subtracted = Some(self.nested(Self::class)?);
            } else if let Some(low) = self.class_member(&mut members)? {
                let is_range = !self.sees("-]") && !self.sees("-[") && self.eat("-");
                match if is_range { self.class_member(&mut members)? } else { Some(low) } {
                    Some(high) if low <= high => members.ranges.push((low, high)),
                    Some(_) => return self.refuse("[x-y] range in reverse order."),
                    None => return self.refuse("Cannot include a class in a character range."),
                }
            }
        }
        let set = members.into_set(self.folding());
        let class = Node::Set(if is_negated { set.negated() } else { set });
        Ok(match subtracted {
            Some(unwanted) => {
                Node::Sequence(vec![Node::Look { body: Box::new(unwanted), back: 0, negated: true }, class])
            }
            None => class,
        })
    }

    /// Reads a character, or else adds a whole class to the members.
    fn class_member(&mut self, members: &mut Members) -> Result<Option<u32>> {
        match self.take_if(|_| true) {
            None => self.refuse("Unterminated [] set."),
            Some('\\') => {
                let Some(Members { ranges, properties }) = self.class_escape()? else {
                    return self.character_escape().map(Some);
                };
                members.ranges.extend(ranges);
                members.properties.extend(properties);
                Ok(None)
            }
            Some(other) => Ok(Some(other.into())),
        }
    }
}
