//! The words, numbers and punctuation of a line.

use std::fmt;

use crate::bytecode::{Source, SourceError};

/// How much of a word a message repeats.
const MAX_ECHO: usize = 40;

/// What is wrong at an offset in the text.
pub(super) struct Mistake {
    pub at: u32,
    pub message: String,
}

pub(super) type Result<T> = std::result::Result<T, Mistake>;

impl Mistake {
    pub fn new(at: u32, message: impl fmt::Display) -> Self {
        Self { at, message: message.to_string() }
    }

    pub fn locate(self, text: &Source) -> SourceError {
        text.error(self.at, self.message)
    }
}

/// Whether a character can be part of a name that is not quoted.
pub(super) fn is_word(character: char) -> bool {
    character.is_alphanumeric() || "_.<>+-?!$%&".contains(character)
}

/// Invariant: between calls it has passed any blanks and comment, but not the end of the line.
#[derive(Clone)]
pub(super) struct Scanner<'a> {
    length: usize,
    rest: &'a str,
    /// Where the last thing that was read ends.
    end: u32,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a Source) -> Self {
        let mut scanner = Self { length: text.text().len(), rest: text.text(), end: 0 };
        scanner.advance(if scanner.rest.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 });
        scanner
    }

    pub fn offset(&self) -> u32 {
        (self.length - self.rest.len()) as u32
    }

    pub fn last_end(&self) -> u32 {
        self.end
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    pub fn advance(&mut self, bytes: usize) {
        self.rest = &self.rest[bytes..];
        self.end = self.offset();
        self.rest = self.rest.trim_start_matches([' ', '\t', '\r']);
        if self.rest.starts_with(';') {
            self.rest = &self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..];
        }
    }

    /// The word that comes next, which may be empty.
    pub fn peek_word(&self) -> &'a str {
        &self.rest[..self.rest.find(|character| !is_word(character)).unwrap_or(self.rest.len())]
    }

    pub fn expected(&self, wanted: impl fmt::Display) -> Mistake {
        let word = self.peek_word();
        let found = match self.rest.chars().next() {
            None => "the end of the file".to_owned(),
            Some('\n') => "the end of the line".to_owned(),
            Some(character) if word.is_empty() => format!("{character:?}"),
            Some(_) => format!("'{}'", &word[..word.floor_char_boundary(MAX_ECHO)]),
        };
        Mistake::new(self.offset(), format!("expected {wanted}, not {found}"))
    }

    pub fn eat(&mut self, punctuation: char) -> bool {
        self.rest.starts_with(punctuation).then(|| self.advance(punctuation.len_utf8())).is_some()
    }

    pub fn expect(&mut self, punctuation: char) -> Result<()> {
        if self.eat(punctuation) { Ok(()) } else { Err(self.expected(format!("'{punctuation}'"))) }
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        (self.peek_word() == word).then(|| self.advance(word.len())).is_some()
    }

    pub fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected(format!("'{word}'"))) }
    }

    pub fn word(&mut self, wanted: &str) -> Result<&'a str> {
        let word = Some(self.peek_word()).filter(|word| !word.is_empty()).ok_or_else(|| self.expected(wanted))?;
        self.advance(word.len());
        Ok(word)
    }

    /// The value that stands beside the next word in a table.
    pub fn choice<T: Copy>(&mut self, table: &[(&str, T)]) -> Result<T> {
        let found = table.iter().find(|(word, _)| self.eat_word(word)).map(|&(_, value)| value);
        found.ok_or_else(|| {
            let words: Vec<_> = table.iter().map(|&(word, _)| word).collect();
            self.expected(format!("one of {}", words.join(", ")))
        })
    }

    /// Decimal digits, as an unsigned integer.
    pub fn number<T: std::str::FromStr>(&mut self) -> Result<T> {
        let digits = &self.rest[..self.rest.bytes().take_while(u8::is_ascii_digit).count()];
        if digits.is_empty() {
            return Err(self.expected("a number"));
        }
        let number = digits.parse().map_err(|_| Mistake::new(self.offset(), "the number is too large"))?;
        self.advance(digits.len());
        Ok(number)
    }

    /// Reads items with commas between them, up to and including the closing bracket.
    pub fn list(&mut self, close: char, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        while !self.eat(close) {
            item(self)?;
            if !self.eat(',') && !self.rest.starts_with(close) {
                return Err(self.expected(format!("',' or '{close}'")));
            }
        }
        Ok(())
    }

    pub fn is_at_line_end(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with('\n')
    }

    /// Requires the end of a line, and goes on to the next one that holds anything.
    pub fn end_line(&mut self) -> Result<()> {
        if !self.is_at_line_end() {
            return Err(self.expected("the end of the line"));
        }
        while self.eat('\n') {}
        Ok(())
    }
}
