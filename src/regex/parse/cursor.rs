//! Reading a pattern or a template, a character at a time.

use super::{Encoding, Result, Source, Unicode, error};
use crate::text::Text;

pub(super) struct Cursor {
    points: Vec<u32>,
    /// The index of the next character.
    pub at: usize,
    pub encoding: Encoding,
    pub unicode: &'static Unicode,
}

/// A surrogate has no meaning in the syntax, so any other plain character can stand in for it.
fn as_char(point: u32) -> char {
    char::from_u32(point).unwrap_or(char::REPLACEMENT_CHARACTER)
}

impl Cursor {
    pub fn new(Source { bytes, encoding, unicode }: Source) -> Self {
        let points = match encoding {
            Encoding::Bytes => bytes.iter().map(|&byte| byte.into()).collect(),
            Encoding::Text => Text::from_encoded(bytes).code_points().collect(),
        };
        Self { points, at: 0, encoding, unicode }
    }

    pub fn peek_at(&self, ahead: usize) -> Option<char> {
        self.points.get(self.at + ahead).copied().map(as_char)
    }

    pub fn peek(&self) -> Option<char> {
        self.peek_at(0)
    }

    pub fn next_if(&mut self, test: impl FnOnce(char) -> bool) -> Option<char> {
        self.peek().filter(|&next| test(next)).inspect(|_| self.at += 1)
    }

    pub fn next(&mut self) -> Option<char> {
        self.next_if(|_| true)
    }

    pub fn eat(&mut self, wanted: char) -> bool {
        self.next_if(|next| next == wanted).is_some()
    }

    /// The code point that was read last.
    pub fn last_point(&self) -> u32 {
        self.points[self.at - 1]
    }

    /// What has been read from an index on.
    pub fn since(&self, start: usize) -> String {
        self.points[start..self.at].iter().copied().map(as_char).collect()
    }

    /// Reads at most so many digits.
    pub fn digits(&mut self, radix: u32, most: usize) -> String {
        std::iter::from_fn(|| self.next_if(|next| next.is_digit(radix))).take(most).collect()
    }

    /// Reads the character after a backslash.
    pub fn escaped(&mut self) -> Result<char> {
        self.next().map_or_else(|| error("bad escape (end of pattern)", self.at - 1), Ok)
    }

    /// Reads up to and including a character that is not escaped, and tells whether there was one.
    pub fn skip_past(&mut self, end: char) -> Result<bool> {
        loop {
            match self.next() {
                None => return Ok(false),
                Some('\\') => drop(self.escaped()?),
                Some(next) if next == end => return Ok(true),
                Some(_) => {}
            }
        }
    }

    /// Reads a name, and the character that ends it.
    pub fn name(&mut self, end: char, what: &str) -> Result<String> {
        let start = self.at;
        let is_ended = self.skip_past(end)?;
        let mut name = self.since(start);
        if is_ended {
            name.pop();
        }
        match (name.is_empty(), is_ended) {
            (true, _) => error(format!("missing {what} name"), start),
            (false, false) => error(format!("missing {end}, unterminated name"), start),
            (false, true) => Ok(name),
        }
    }

    /// Checks that a name, which was read from `start` on, suits a group.
    pub fn check_group_name(&self, name: &str, start: usize) -> Result<()> {
        let is_foreign = |letter: char| self.encoding == Encoding::Bytes && !letter.is_ascii();
        if (self.unicode.is_identifier)(name) && !name.chars().any(is_foreign) {
            return Ok(());
        }
        let show = |it: char| if is_foreign(it) { format!("\\x{:x}", u32::from(it)) } else { it.to_string() };
        error(format!("bad character in group name '{}'", name.chars().map(show).collect::<String>()), start)
    }

    /// The number that a group's name spells, if it is all digits. Otherwise it has to be a proper name.
    pub fn group_number(&self, name: &str, start: usize) -> Result<Option<usize>> {
        if !name.bytes().all(|byte| byte.is_ascii_digit()) {
            return self.check_group_name(name, start).map(|()| None);
        }
        name.parse().map(Some).or_else(|_| error(format!("invalid group reference {name}"), start))
    }
}
