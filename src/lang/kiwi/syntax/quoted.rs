//! The insides of string and bytes literals.

use super::Outcome;
use super::lexer::Lexer;
use super::token::Lexeme;

impl Lexer<'_> {
    /// Reads up to the closing quote or the next `${`. Only double quotes have escapes.
    pub(super) fn string(&mut self, quote: char) -> Outcome<Lexeme> {
        let mut text = String::new();
        loop {
            match self.take_character().ok_or_else(|| self.unclosed_string())? {
                character if character == quote => return Ok(Lexeme::String(text)),
                '$' if self.eat("{") => return Ok(Lexeme::Prefix(text)),
                '\\' if self.eat("${") => text += "${",
                '\\' if quote == '"' => text.push(self.escape().unwrap_or('\\')),
                character => text.push(character),
            }
        }
    }

    /// What the characters after a backslash stand for. If they are no escape, none is read.
    fn escape(&mut self) -> Option<char> {
        let after_backslash = self.at;
        let meaning = match self.take_character()? {
            'n' => Some('\n'),
            'r' => Some('\r'),
            't' => Some('\t'),
            'b' => Some('\x08'),
            'f' => Some('\x0c'),
            same @ ('\\' | '"') => Some(same),
            'u' => self.hex(4).map(|unit| self.join_surrogates(unit as u16)),
            'U' => self.hex(8).map(|point| char::from_u32(point).unwrap_or(char::REPLACEMENT_CHARACTER)),
            _ => None,
        };
        if meaning.is_none() {
            self.at = after_backslash;
        }
        meaning
    }

    fn hex(&mut self, length: usize) -> Option<u32> {
        let digits =
            self.rest().get(..length).filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
        self.at += length;
        u32::from_str_radix(digits, 16).ok()
    }

    fn join_surrogates(&mut self, first: u16) -> char {
        if let Some(whole) = char::from_u32(first.into()) {
            return whole;
        }
        let after_first = self.at;
        let second = self.eat("\\u").then(|| self.hex(4)).flatten();
        second.and_then(|second| char::decode_utf16([first, second as u16]).next()?.ok()).unwrap_or_else(|| {
            self.at = after_first;
            char::REPLACEMENT_CHARACTER
        })
    }

    pub(super) fn bytes(&mut self, quote: char) -> Outcome<Lexeme> {
        let mut bytes = Vec::new();
        loop {
            let byte = match self.take_character().ok_or_else(|| self.unclosed_string())? {
                character if character == quote => return Ok(Lexeme::Bytes(bytes.into_iter().collect())),
                '\\' => match self.take_character().ok_or_else(|| self.unclosed_string())? {
                    'n' => Some(b'\n'),
                    'r' => Some(b'\r'),
                    't' => Some(b'\t'),
                    'x' | 'X' => self.hex(2).map(|byte| byte as u8),
                    other => other.is_ascii().then_some(other as u8),
                },
                other => other.is_ascii().then_some(other as u8),
            };
            bytes.push(byte);
        }
    }
}
