//! Reads JSON, in which comments and trailing commas are allowed.

use std::borrow::Cow;

use super::*;
use crate::lang::json::{ESCAPES, plain_len};

struct Reader<'a> {
    document: &'a str,
    /// Always at the start of a character.
    offset: usize,
}

pub(super) fn document<'v>(cx: &mut Context<'v>, document: &str) -> Result<Value<'v>> {
    let mut reader = Reader { document, offset: 0 };
    let value = reader.value(cx)?;
    match reader.next_token(cx)? {
        None => Ok(value),
        Some(_) => Err(reader.expected(cx, "the end of the input")),
    }
}

impl<'a> Reader<'a> {
    #[cold]
    fn expected(&self, cx: &Context, wanted: &str) -> Thrown {
        raise_at(cx, "JsonError", self.document, self.offset, format_args!("Expected {wanted}"))
    }

    fn rest(&self) -> &'a str {
        &self.document[self.offset..]
    }

    fn peek(&self) -> Option<u8> {
        self.document.as_bytes().get(self.offset).copied()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.offset += usize::from(is_next);
        is_next
    }

    /// Skips space and comments, and gives the byte after them.
    #[inline]
    fn next_token(&mut self, cx: &Context) -> Result<Option<u8>> {
        loop {
            match self.peek() {
                Some(b' ' | b'\n' | b'\r' | b'\t') => self.offset += 1,
                Some(b'/') => self.comment(cx)?,
                other => return Ok(other),
            }
        }
    }

    #[cold]
    fn comment(&mut self, cx: &Context) -> Result<()> {
        let rest = self.rest();
        self.offset += match rest.as_bytes().get(1) {
            Some(b'/') => rest.find('\n').unwrap_or(rest.len()),
            Some(b'*') => rest[2..].find("*/").ok_or_else(|| self.expected(cx, "the comment to end"))? + 4,
            _ => return Err(self.expected(cx, "a comment")),
        };
        Ok(())
    }

    fn value<'v>(&mut self, cx: &mut Context<'v>) -> Result<Value<'v>> {
        match self.next_token(cx)? {
            Some(b'"') => self.string(cx).map(|text| *cx.str(&*text)),
            Some(b'-' | b'0'..=b'9') => self.number(cx),
            Some(b'[') => {
                let list = List::new(cx, &[]);
                self.items(cx, b']', |reader, cx| reader.value(cx).and_then(|item| list.push(cx, item)))?;
                Ok(*list)
            }
            Some(b'{') => {
                let object = Dict::new(cx);
                self.items(cx, b'}', |reader, cx| reader.member(cx, object))?;
                Ok(*object)
            }
            _ => {
                let words = [("true", Value::TRUE), ("false", Value::FALSE), ("null", Value::NONE)];
                let found = words.into_iter().find(|(word, _)| self.rest().starts_with(word));
                let (word, value) = found.ok_or_else(|| self.expected(cx, "a value"))?;
                self.offset += word.len();
                Ok(value)
            }
        }
    }

    /// Reads from an opening bracket to its closing one.
    fn items(
        &mut self,
        cx: &mut Context,
        close: u8,
        mut item: impl FnMut(&mut Self, &mut Context) -> Result<()>,
    ) -> Result<()> {
        cx.check_depth()?;
        self.offset += 1;
        while self.next_token(cx)? != Some(close) {
            cx.poll()?;
            cx.scope(|cx| item(self, cx))?;
            if self.next_token(cx)? != Some(close) && !self.eat(b',') {
                return Err(self.expected(cx, &format!("',' or '{}'", char::from(close))));
            }
        }
        self.offset += 1;
        Ok(())
    }

    fn member(&mut self, cx: &mut Context, object: Dict) -> Result<()> {
        if self.peek() != Some(b'"') {
            return Err(self.expected(cx, "a name in double quotes"));
        }
        let name = cx.name(&*self.string(cx)?);
        self.next_token(cx)?;
        if !self.eat(b':') {
            return Err(self.expected(cx, "':'"));
        }
        let value = self.value(cx)?;
        object.set_name(cx, name, value);
        Ok(())
    }

    fn digits(&mut self, cx: &Context) -> Result<()> {
        let count = self.rest().bytes().take_while(u8::is_ascii_digit).count();
        self.offset += count;
        if count == 0 { Err(self.expected(cx, "a digit")) } else { Ok(()) }
    }

    /// An integer that does not fit in 64 bits becomes a float.
    fn number<'v>(&mut self, cx: &Context<'v>) -> Result<Value<'v>> {
        let start = self.offset;
        self.eat(b'-');
        if !self.eat(b'0') {
            self.digits(cx)?;
        }
        if self.eat(b'.') {
            self.digits(cx)?;
        }
        if self.eat(b'e') || self.eat(b'E') {
            self.offset += usize::from(matches!(self.peek(), Some(b'+' | b'-')));
            self.digits(cx)?;
        }
        let text = &self.document[start..self.offset];
        match text.parse::<i64>() {
            Ok(integer) => Ok(*cx.int(integer)),
            Err(_) => text.parse().map(Value::float).map_err(|_| self.expected(cx, "a number")),
        }
    }

    fn string(&mut self, cx: &Context) -> Result<Cow<'a, str>> {
        self.offset += 1;
        let mut unescaped = String::new();
        loop {
            let rest = self.rest();
            let length = plain_len(rest.as_bytes(), false);
            let plain = &rest[..length];
            self.offset += length;
            if self.eat(b'"') {
                return Ok(if unescaped.is_empty() { plain.into() } else { (unescaped + plain).into() });
            }
            if !self.eat(b'\\') {
                return Err(self.expected(cx, "the string to end"));
            }
            unescaped.push_str(plain);
            unescaped.push(self.escape().ok_or_else(|| self.expected(cx, "a valid escape"))?);
        }
    }

    fn escape(&mut self) -> Option<char> {
        if self.eat(b'u') {
            let first = self.code_unit()?;
            let is_pair = (0xD800..0xDC00).contains(&first) && self.eat(b'\\') && self.eat(b'u');
            let second = if is_pair { self.code_unit() } else { None };
            return char::decode_utf16([first].into_iter().chain(second)).next()?.ok();
        }
        ESCAPES.iter().find(|&&(letter, _)| self.eat(letter)).map(|&(_, byte)| byte.into())
    }

    fn code_unit(&mut self) -> Option<u16> {
        let digits = self.rest().get(..4).filter(|digits| !digits.starts_with('+'))?;
        let unit = u16::from_str_radix(digits, 16).ok()?;
        self.offset += digits.len();
        Some(unit)
    }
}
