//! Splits source into tokens. Strings nest through `${…}` on a stack, so nothing here recurses.

use heddle::bytecode::Span;

use super::token::{Lexeme, SIGNS, Token};
use super::{Cause, Fault, Outcome, Watch};

/// How many tokens are read between two questions to the watch.
const WATCH_INTERVAL: usize = 4096;

pub(super) struct Lexer<'a> {
    text: &'a str,
    pub at: usize,
    /// Where the current token starts.
    start: usize,
    /// For each brace that is open, the quote of the string that it interpolates into.
    braces: Vec<Option<char>>,
    /// The quote of a string that goes on here.
    resumed: Option<char>,
}

/// The tokens of a text that is shorter than 4 GB. The last is [`Lexeme::End`].
pub(in crate::lang::kiwi) fn tokenize(text: &str, watch: Watch) -> Outcome<Vec<Token>> {
    let mut lexer = Lexer { text, at: 0, start: 0, braces: Vec::new(), resumed: None };
    let mut tokens = Vec::new();
    loop {
        let token = lexer.token()?;
        if tokens.len() % WATCH_INTERVAL == 0 {
            Fault::unless_allowed(watch, token.span)?;
        }
        let is_last = token.lexeme == Lexeme::End;
        tokens.push(token);
        if is_last {
            return Ok(tokens);
        }
    }
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

impl<'a> Lexer<'a> {
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn span(&self) -> Span {
        Span { start: self.start as u32, end: self.at as u32 }
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        let is_there = self.rest().starts_with(prefix);
        self.at += if is_there { prefix.len() } else { 0 };
        is_there
    }

    pub fn take_character(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|character| self.at += character.len_utf8())
    }

    fn take_while(&mut self, accepts: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|character| !accepts(character)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn token(&mut self) -> Outcome<Token> {
        let previous_end = self.at;
        if self.resumed.is_none() {
            self.skip_blanks();
        }
        self.start = self.at;
        let lexeme = self.lexeme()?;
        Ok(Token { lexeme, span: self.span(), starts_line: self.text[previous_end..self.start].contains('\n') })
    }

    fn skip_blanks(&mut self) {
        loop {
            self.take_while(char::is_whitespace);
            if self.eat("/#") {
                self.at += self.rest().find("#/").map_or(self.rest().len(), |end| end + 2);
            } else if self.eat("#") {
                self.take_while(|character| character != '\n');
            } else {
                return;
            }
        }
    }

    fn lexeme(&mut self) -> Outcome<Lexeme> {
        if let Some(quote) = self.resumed.take() {
            return self.string_part(quote);
        }
        match *self.rest().as_bytes() {
            [] if self.braces.iter().any(Option::is_some) => Err(self.unclosed_string()),
            [] => Ok(Lexeme::End),
            [quote @ (b'"' | b'\''), ..] => {
                self.at += 1;
                self.string_part(quote.into())
            }
            [b'b', quote @ (b'"' | b'\''), ..] => {
                self.at += 2;
                self.bytes(quote.into())
            }
            [b'0', b'x' | b'X', ..] => self.prefixed_integer(16),
            [b'0', b'o' | b'O', ..] => self.prefixed_integer(8),
            [b'0', b'b' | b'B', ..] => self.prefixed_integer(2),
            [b'0'..=b'9', ..] => self.number(),
            [first, ..] if is_word_character(first.into()) => Ok(Lexeme::of_word(self.take_while(is_word_character))),
            [first, ..] => self.sign(first),
        }
    }

    fn string_part(&mut self, quote: char) -> Outcome<Lexeme> {
        let part = self.string(quote)?;
        if let Lexeme::Prefix(_) = part {
            self.braces.push(Some(quote));
        }
        Ok(part)
    }

    pub fn unclosed_string(&self) -> Box<Fault> {
        Fault::new(Cause::Unfinished, "Unclosed string.", self.span())
    }

    fn sign(&mut self, first: u8) -> Outcome<Lexeme> {
        let Some(&sign) = SIGNS.iter().find(|sign| sign.as_bytes()[0] == first && self.eat(sign)) else {
            let stray = self.take_character().unwrap_or_default();
            return Err(Fault::malformed(format!("Unexpected token `{}`.", stray.escape_debug()), self.span()));
        };
        match sign {
            "{" => self.braces.push(None),
            "}" => self.resumed = self.braces.pop().flatten(),
            _ => {}
        }
        Ok(Lexeme::Symbol(sign))
    }

    /// All 64 bits can be written, and the top one is the sign.
    fn prefixed_integer(&mut self, radix: u32) -> Outcome<Lexeme> {
        self.at += 2;
        let bits = u64::from_str_radix(self.take_while(|digit| digit.is_digit(radix)), radix);
        bits.map(|bits| Lexeme::Integer(bits.cast_signed())).map_err(|_| self.bad_number())
    }

    fn number(&mut self) -> Outcome<Lexeme> {
        let digits = self.take_while(|digit| digit.is_ascii_digit());
        let starts_member = |next: char| next == '.' || next == '_' || next.is_ascii_alphabetic();
        if self.rest().strip_prefix('.').is_some_and(|after| !after.starts_with(starts_member)) {
            self.at += 1;
            self.take_while(|digit| digit.is_ascii_digit());
        }
        if let [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = self.rest().as_bytes() {
            self.at += 2;
            self.take_while(|digit| digit.is_ascii_digit());
        }
        let written = &self.text[self.start..self.at];
        if written.len() > digits.len() {
            return written.parse().map(Lexeme::Float).map_err(|_| self.bad_number());
        }
        // The smallest integer is written as the negation of a number one past the largest.
        let is_negated = self.text[..self.start].ends_with('-');
        let magnitude = digits.parse::<u64>().ok().filter(|&n| n <= i64::MAX.cast_unsigned() + u64::from(is_negated));
        magnitude.map(|magnitude| Lexeme::Integer(magnitude.cast_signed())).ok_or_else(|| self.bad_number())
    }

    fn bad_number(&self) -> Box<Fault> {
        Fault::malformed("Expected a number that fits in 64 bits.", self.span())
    }
}
