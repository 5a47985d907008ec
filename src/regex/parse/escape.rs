//! What follows a backslash. Each `start` here is the position of that backslash.

use super::cursor::Cursor;
use super::{Anchor, Encoding, Node, Parser, Property, Result, Set, error};
use crate::text::MAX_CODE_POINT;

/// One item of a set.
#[derive(Clone, Copy)]
pub(super) enum Member {
    Char(u32),
    /// The characters for which a property gives an answer.
    Class(Property, bool),
}

/// What digits after a backslash mean, outside a set.
pub(super) enum Numeric {
    Char(u32),
    Group(usize),
}

/// The character that a letter stands for wherever it is escaped, or that `b` does outside a pattern's sequence.
pub(super) fn control(letter: char) -> Option<u32> {
    "abtnvfr".find(letter).map(|index| 7 + index as u32)
}

impl Cursor {
    pub fn bad_escape<T>(&self, start: usize) -> Result<T> {
        error(format!("bad escape {}", self.since(start)), start)
    }

    /// Reads up to three octal digits, from just after the backslash.
    fn octal(&mut self, start: usize) -> Result<u32> {
        self.at = start + 1;
        match u8::from_str_radix(&self.digits(8, 3), 8) {
            Ok(byte) => Ok(byte.into()),
            Err(_) => error(format!("octal escape value {} outside of range 0-0o377", self.since(start)), start),
        }
    }

    /// Reads an escape that starts with a digit: a zero or three octal digits make it a character.
    pub fn numeric(&mut self, start: usize, groups: usize) -> Result<Numeric> {
        self.at = start + 1;
        if self.peek() == Some('0') || (0..3).all(|ahead| self.peek_at(ahead).is_some_and(|it| it.is_digit(8))) {
            return self.octal(start).map(Numeric::Char);
        }
        let digits = self.digits(10, 2);
        match digits.parse() {
            Ok(group) if group <= groups => Ok(Numeric::Group(group)),
            _ => error(format!("invalid group reference {digits}"), start + 1),
        }
    }

    fn hexadecimal(&mut self, start: usize, count: usize) -> Result<u32> {
        let digits = self.digits(16, count);
        match u32::from_str_radix(&digits, 16) {
            _ if digits.len() < count => error(format!("incomplete escape {}", self.since(start)), start),
            Ok(point @ ..=MAX_CODE_POINT) => Ok(point),
            _ => self.bad_escape(start),
        }
    }

    fn named_character(&mut self, start: usize) -> Result<u32> {
        if !self.eat('{') {
            return error("missing {", self.at);
        }
        let name = self.name('}', "character")?;
        let found = (self.unicode.named)(&name);
        found.map_or_else(|| error(format!("undefined character name '{name}'"), start), |found| Ok(found.into()))
    }
}

impl Parser<'_> {
    /// The property behind `\d`, `\s` or `\w`, by its letter in either case.
    fn property(&self, letter: char) -> Property {
        match (letter.to_ascii_lowercase(), self.is_unicode()) {
            ('d', true) => self.cursor.unicode.is_digit,
            ('s', true) => self.cursor.unicode.is_space,
            (_, true) => self.cursor.unicode.is_word,
            ('d', false) => |point| matches!(char::from_u32(point), Some('0'..='9')),
            ('s', false) => |point| matches!(char::from_u32(point), Some(' ' | '\t'..='\r')),
            (_, false) => |point| matches!(char::from_u32(point), Some('0'..='9' | 'A'..='Z' | 'a'..='z' | '_')),
        }
    }

    pub(super) fn escaped_member(&mut self, start: usize) -> Result<Member> {
        let is_text = self.cursor.encoding == Encoding::Text;
        let point = match self.cursor.escaped()? {
            letter @ ('d' | 's' | 'w' | 'D' | 'S' | 'W') => {
                return Ok(Member::Class(self.property(letter), letter.is_lowercase()));
            }
            letter if let Some(point) = control(letter) => point,
            '0'..='7' => self.cursor.octal(start)?,
            'x' => self.cursor.hexadecimal(start, 2)?,
            'u' if is_text => self.cursor.hexadecimal(start, 4)?,
            'U' if is_text => self.cursor.hexadecimal(start, 8)?,
            'N' if is_text => self.cursor.named_character(start)?,
            other if other.is_ascii_alphanumeric() => return self.cursor.bad_escape(start),
            _ => self.cursor.last_point(),
        };
        Ok(Member::Char(point))
    }

    /// Reads an escape outside a set.
    pub(super) fn escape(&mut self, start: usize) -> Result<Node> {
        Ok(match self.cursor.next_if(|next| matches!(next, 'A' | 'Z' | 'z' | 'b' | 'B' | '0'..='9')) {
            Some('A') => Node::Anchor(Anchor::Start),
            Some('Z' | 'z') => Node::Anchor(Anchor::End),
            Some(letter @ ('b' | 'B')) => {
                Node::Boundary { word: Set::default().with_property(self.property('w'), true), negated: letter == 'B' }
            }
            Some(_) => match self.cursor.numeric(start, self.widths.len())? {
                Numeric::Char(point) => self.literal(point),
                Numeric::Group(group) => self.reference(group, start)?,
            },
            None => match self.escaped_member(start)? {
                Member::Char(point) => self.literal(point),
                Member::Class(property, answer) => Node::Set(Set::default().with_property(property, answer)),
            },
        })
    }
}
