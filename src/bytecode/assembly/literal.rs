//! Strings, symbols and constants, in both directions.

use std::fmt::{self, Write};

use dashu_int::IBig;

use super::scanner::{Mistake, Result, Scanner, is_word};
use crate::bytecode::Constant;
use crate::text::{MAX_CODE_POINT, Text, TextBuf};

/// The escapes that are one letter, and what each stands for.
const ESCAPES: [(char, char); 7] =
    [('n', '\n'), ('r', '\r'), ('t', '\t'), ('0', '\0'), ('\\', '\\'), ('"', '"'), ('\'', '\'')];

/// Text in double quotes, with an escape for whatever cannot be seen.
pub(crate) struct Quoted<'a>(pub &'a Text);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for point in self.0.code_points() {
            match char::from_u32(point) {
                Some('\'') => f.write_char('\'')?,
                Some(character) => write!(f, "{}", character.escape_debug())?,
                None => write!(f, "\\u{{{point:x}}}")?,
            }
        }
        f.write_char('"')
    }
}

/// A name, which is quoted unless it is a word.
pub(crate) struct Spelled<'a>(pub &'a str);

impl fmt::Display for Spelled<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = !self.0.is_empty() && self.0.chars().all(is_word);
        if is_plain { f.write_str(self.0) } else { Quoted(Text::new(self.0)).fmt(f) }
    }
}

/// How the text refers to a variable, a function, a label, an extent or a source. Those that have
/// one name are told apart by a number, as in `x#2`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Symbol {
    pub name: String,
    pub number: u32,
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Spelled(&self.name).fmt(f)?;
        if self.number == 1 { Ok(()) } else { write!(f, "#{}", self.number) }
    }
}

impl Scanner<'_> {
    /// Passes each code point between double quotes to `push`, which says whether it may be there.
    fn quoted(&mut self, mut push: impl FnMut(u32) -> bool) -> Result<()> {
        let inside = self.rest().strip_prefix('"').ok_or_else(|| self.expected("a string"))?;
        let mut rest = inside.chars();
        loop {
            let at = self.offset() + (self.rest().len() - rest.as_str().len()) as u32;
            let point = match rest.next() {
                Some('"') => break,
                None | Some('\n') => return Err(Mistake::new(self.offset(), "the string is not closed on its line")),
                Some('\\') => escape(&mut rest).ok_or_else(|| Mistake::new(at, "invalid escape"))?,
                Some(character) => character.into(),
            };
            if !push(point) {
                return Err(Mistake::new(at, format!("U+{point:04X} cannot stand here")));
            }
        }
        self.advance(self.rest().len() - rest.as_str().len());
        Ok(())
    }

    /// A string with no surrogate.
    pub fn string(&mut self) -> Result<String> {
        let mut string = String::new();
        self.quoted(|point| char::from_u32(point).map(|character| string.push(character)).is_some())?;
        Ok(string)
    }

    pub fn name(&mut self) -> Result<String> {
        if self.rest().starts_with('"') { self.string() } else { self.word("a name").map(str::to_owned) }
    }

    pub fn symbol(&mut self) -> Result<Symbol> {
        Ok(Symbol { name: self.name()?, number: if self.eat('#') { self.number()? } else { 1 } })
    }

    /// The reverse of a constant's `Display`.
    pub fn constant(&mut self) -> Result<Constant> {
        self.constant_within(Constant::MAX_NESTING)
    }

    fn constant_within(&mut self, levels: usize) -> Result<Constant> {
        if self.rest().starts_with('(') {
            self.items(')', levels).map(Constant::Tuple)
        } else if self.rest().starts_with('{') {
            self.items('}', levels).map(Constant::FrozenSet)
        } else {
            self.atom()
        }
    }

    fn items(&mut self, close: char, levels: usize) -> Result<Vec<Constant>> {
        let levels = levels.checked_sub(1).ok_or_else(|| Mistake::new(self.offset(), "too many nested constants"))?;
        let mut items = Vec::new();
        self.advance(1);
        self.list(close, |scanner| scanner.constant_within(levels).map(|item| items.push(item)))?;
        Ok(items)
    }

    fn atom(&mut self) -> Result<Constant> {
        if self.eat('@') {
            return self.name().map(Constant::Helper);
        } else if self.rest().starts_with('"') {
            let mut text = TextBuf::new();
            self.quoted(|point| (point <= MAX_CODE_POINT).then(|| text.push_code_point(point)).is_some())?;
            return Ok(Constant::Str(text));
        } else if self.rest().starts_with("b\"") {
            let mut bytes = Vec::new();
            self.advance(1);
            self.quoted(|point| u8::try_from(point).map(|byte| bytes.push(byte)).is_ok())?;
            return Ok(Constant::Bytes(bytes));
        } else if self.eat_word("nan") {
            return Ok(Constant::Float(if self.eat('#') { self.number()? } else { f64::NAN.to_bits() }));
        }
        let word = self.peek_word();
        let constant = match word {
            "none" => Constant::None,
            "..." => Constant::Ellipsis,
            "true" | "false" => Constant::Bool(word == "true"),
            _ => self.numeral(word)?,
        };
        self.advance(word.len());
        Ok(constant)
    }

    fn numeral(&self, word: &str) -> Result<Constant> {
        let magnitude = word.strip_prefix('-').unwrap_or(word);
        let (digits, radix) = magnitude.strip_prefix("0x").map_or((magnitude, 10), |digits| (digits, 16));
        if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
            let is_numeral = magnitude == "inf" || magnitude.starts_with(|first: char| first.is_ascii_digit());
            let float = word.parse().ok().filter(|_| is_numeral);
            return float.map(Constant::float).ok_or_else(|| self.expected("a constant"));
        } else if radix == 10 && digits.len() > Constant::MAX_DECIMAL_DIGITS {
            return Err(Mistake::new(self.offset(), "an integer this long has to be in hexadecimal"));
        }
        let int = IBig::from_str_radix(digits, radix).map_err(|_| self.expected("a constant"))?;
        Ok(Constant::Int(if word.starts_with('-') { -int } else { int }))
    }
}

/// Reads what follows a backslash.
fn escape(rest: &mut std::str::Chars) -> Option<u32> {
    let letter = rest.next()?;
    let (digits, after) = match letter {
        'x' => rest.as_str().split_at_checked(2)?,
        'u' => rest.as_str().strip_prefix('{')?.split_once('}')?,
        _ => return ESCAPES.iter().find(|(known, _)| *known == letter).map(|&(_, meant)| meant.into()),
    };
    *rest = after.chars();
    u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}
