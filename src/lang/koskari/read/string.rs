//! Strings, bytes and f-strings.

use heddle::text::{MAX_CODE_POINT, TextBuf};
use heddle::*;

use super::scanner::{Colon, Scanner};
use super::{Item, span_of};
use crate::lang::koskari::data::errors::FORMAT_STRING_SYNTAX_ERROR;

/// More than `\N{…}` takes for any character.
const MAX_NAMED_ESCAPE: usize = 128;

/// What the text after a backslash stands for, and its length. An unknown escape gives `None`.
fn escape(after: &str) -> std::result::Result<Option<(u32, usize)>, String> {
    let Some(letter) = after.chars().next() else { return Ok(None) };
    let invalid = |len: usize, reason: &str| {
        format!("invalid escape sequence \\{}: {reason}", &after[..after.floor_char_boundary(len)])
    };
    let hexadecimal = |count: usize| {
        let digits = after.get(1..=count).filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        match digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()) {
            Some(point @ ..=MAX_CODE_POINT) => Ok((point, count + 1)),
            Some(_) => Err(invalid(count + 1, "illegal Unicode character")),
            None => Err(invalid(count + 1, &format!("truncated \\{letter}{} escape", "X".repeat(count)))),
        }
    };
    Ok(Some(match letter {
        'x' => hexadecimal(2)?,
        'u' => hexadecimal(4)?,
        'U' => hexadecimal(8)?,
        '0'..='7' => {
            let digits = after.chars().take(3).map_while(|digit| digit.to_digit(8));
            digits.fold((0, 0), |(point, len), digit| (point * 8 + digit, len + 1))
        }
        'N' if let Some((name, _)) = after[..after.floor_char_boundary(MAX_NAMED_ESCAPE)]
            .strip_prefix("N{")
            .and_then(|named| named.split_once('}')) =>
        {
            let (named, len) = (unicode_names2::character(name), name.len() + 3);
            (named.ok_or_else(|| invalid(len, "unknown Unicode character name"))?.into(), len)
        }
        _ => match "abfnrtv\\'\"".find(letter) {
            Some(index) => (b"\x07\x08\x0c\n\r\t\x0b\\'\""[index].into(), 1),
            None => return Ok(None),
        },
    }))
}

impl Scanner<'_> {
    fn after_prefix(&self) -> Self {
        let mut ahead = *self;
        ahead.at += usize::from(self.rest().starts_with(['r', 'b', 'f']));
        ahead
    }

    fn opening_quote(&self) -> Option<&'static str> {
        let is_next = |quote: &&str| self.rest().starts_with(quote) && (self.is_in_field || *quote != "\\\"");
        ["\"\"\"", "\"", "\\\""].into_iter().find(is_next)
    }

    pub(super) fn starts_string(&self) -> bool {
        self.after_prefix().opening_quote().is_some()
    }

    /// Reads a string, and those that dashes join to it.
    pub(super) fn string<'v>(&mut self, cx: &mut Context<'v>) -> Result<Item<'v>> {
        let (start, mut pieces) = (self.at, Vec::new());
        let mut is_joined = self.peek() == Some('f');
        self.segment(cx, &mut pieces)?;
        while self.switches.string_segments && self.eat("-") {
            self.skip_blank();
            if self.peek().is_none() {
                return Err(self.unfinished(cx, start, "string"));
            } else if !self.starts_string() {
                return Err(self.refuse(cx, self.at, "string segment expected after '-'"));
            }
            self.segment(cx, &mut pieces)?;
            is_joined = true;
        }
        Ok(if is_joined { self.cells().headed(cx, "#str", &pieces, self.span_from(start)) } else { pieces[0] })
    }

    fn segment<'v>(&mut self, cx: &mut Context<'v>, pieces: &mut Vec<Item<'v>>) -> Result<()> {
        cx.poll()?;
        let (start, prefix) = (self.at, self.peek());
        *self = self.after_prefix();
        let (opened, quote) = (self.at, self.opening_quote().unwrap_or_default());
        let (bytes, first) = (self.text.as_bytes(), opened + quote.len());
        let mut end = first;
        while !bytes.get(end..).is_some_and(|rest| rest.starts_with(quote.as_bytes())) {
            end += match bytes.get(end) {
                Some(b'\\') => 2,
                Some(_) => 1,
                None => return Err(self.unfinished(cx, opened, "string")),
            };
        }
        cx.spend(end - first);
        cx.reserve(end - first, 1)?;
        self.at = end + quote.len();
        let mut inside = *self;
        (inside.text, inside.at) = (&self.text[..end], first);
        let value = match prefix {
            Some('f') => return inside.fields(cx, pieces),
            Some('r') => *cx.str(inside.rest()),
            Some('b') if !inside.rest().is_ascii() => {
                let refusal = "bytes literal may only contain ASCII characters; write other bytes as escapes";
                return Err(self.refuse(cx, opened, refusal));
            }
            Some('b') => {
                let text = inside.literal(cx, &[])?;
                let bytes: Option<Vec<u8>> = text.code_points().map(|point| point.try_into().ok()).collect();
                let refusal = "bytes literal escape names a value above 255";
                *bytes.map(|bytes| Bytes::new(cx, &bytes)).ok_or_else(|| self.refuse(cx, opened, refusal))?
            }
            _ => inside.literal(cx, &[])?.into_value(cx),
        };
        pieces.push(Item { value, span: self.span_from(start) });
        Ok(())
    }

    /// Decodes text up to one of some characters, or to the end.
    fn literal(&mut self, cx: &mut Context, stops: &[char]) -> Result<TextBuf> {
        let mut text = TextBuf::new();
        loop {
            text.push(self.eat_while(|next| next != '\\' && !stops.contains(&next)));
            if !self.eat("\\") {
                return Ok(text);
            } else {
                let escaped = escape(self.rest()).map_err(|message| self.refuse(cx, self.at - 1, message))?;
                let (point, len) = escaped.unwrap_or(('\\'.into(), 0));
                text.push_code_point(point);
                self.at += len;
            }
            cx.poll()?;
        }
    }

    /// Reads the inside of an f-string.
    fn fields<'v>(&mut self, cx: &mut Context<'v>, pieces: &mut Vec<Item<'v>>) -> Result<()> {
        while let Some(next) = self.peek() {
            let start = self.at;
            let value = if self.eat("{{") || self.eat("}}") {
                *cx.character(next.into())
            } else if self.eat("{") {
                self.nested(cx, |this, cx| this.field(cx, start))?.value
            } else if next == '}' {
                return Err(self.error(cx, &FORMAT_STRING_SYNTAX_ERROR, start, "mis-matched closing } in f-string"));
            } else {
                self.literal(cx, &['{', '}'])?.into_value(cx)
            };
            pieces.push(Item { value, span: self.span_from(start) });
            cx.poll()?;
        }
        Ok(())
    }

    fn field<'v>(&mut self, cx: &mut Context<'v>, start: usize) -> Result<Item<'v>> {
        (self.is_in_field, self.colon) = (true, Colon::StartsSpecification);
        let mut operands = Vec::new();
        loop {
            self.skip_blank();
            match self.peek() {
                None => return Err(self.unfinished(cx, start, "f-string field")),
                Some('}') if operands.is_empty() => return Err(self.refuse(cx, self.at, "invalid format field")),
                Some('}') => break,
                Some(':') if operands.len() == 1 => operands.push(self.specification(cx)),
                Some(_) => operands.push(self.form(cx)?),
            }
            self.colon = Colon::Keyword;
        }
        self.at += 1;
        Ok(self.cells().headed(cx, "format", &operands, self.span_from(start)))
    }

    /// The text from a colon to the brace that closes the field, as it stands.
    fn specification<'v>(&mut self, cx: &Context<'v>) -> Item<'v> {
        let (start, mut open) = (self.at + 1, 1);
        let len = self.text[start..].find(|next| {
            open += i32::from(next == '{') - i32::from(next == '}');
            open == 0
        });
        self.at = len.map_or(self.text.len(), |len| start + len);
        Item { value: *cx.str(&self.text[start..self.at]), span: span_of(start, self.at) }
    }
}
