//! From JSON to objects.

use heddle::text::{Text, TextBuf};
use heddle::*;

use super::decoder::fault;
use crate::lang::json::{ESCAPES, plain_len};
use crate::lang::python::text::output::{append, prepare};

/// What a decoder may change about how values are built.
#[derive(Clone, Copy, Default)]
pub(super) struct Hooks<'v> {
    pub object: Option<Value<'v>>,
    pub float: Option<Value<'v>>,
    pub int: Option<Value<'v>>,
    pub constant: Option<Value<'v>>,
    pub pairs: Option<Value<'v>>,
    pub allows_controls: bool,
}

impl Hooks<'_> {
    /// The attributes that hold them, in the order of the fields.
    pub const NAMES: [&'static str; 5] =
        ["object_hook", "parse_float", "parse_int", "parse_constant", "object_pairs_hook"];
}

pub(super) struct Reader<'v> {
    document: Str<'v>,
    bytes: &'v [u8],
    /// The offset of the next byte.
    pub at: usize,
    hooks: Hooks<'v>,
    /// The last string that had escapes.
    unescaped: TextBuf,
}

impl<'v> Reader<'v> {
    pub fn new(document: Str<'v>, at: usize, hooks: Hooks<'v>) -> Self {
        Self { document, bytes: document.text().as_bytes(), at, hooks, unescaped: TextBuf::new() }
    }

    #[cold]
    fn fault(&self, cx: &mut Context, message: &str, offset: usize) -> Thrown {
        fault(cx, message, self.document, Text::from_encoded(&self.bytes[..offset]).count())
    }

    #[inline]
    fn peek(&self) -> Option<u8> {
        self.bytes.get(self.at).copied()
    }

    #[inline]
    fn eat(&mut self, wanted: u8) -> bool {
        let is_there = self.peek() == Some(wanted);
        self.at += usize::from(is_there);
        is_there
    }

    #[inline]
    pub fn skip_space(&mut self) {
        while matches!(self.peek(), Some(b' ' | b'\t' | b'\n' | b'\r')) {
            self.at += 1;
        }
    }

    /// Reads one value, with nothing but white space around it.
    pub fn whole<'w>(mut self, cx: &mut Context<'w>) -> Result<Value<'w>> {
        self.skip_space();
        let value = self.value(cx)?;
        self.expect_end(cx).map(|()| value)
    }

    pub fn expect_end(&mut self, cx: &mut Context) -> Result<()> {
        self.skip_space();
        cx.spend(self.at);
        if self.peek().is_some() { Err(self.fault(cx, "Extra data", self.at)) } else { Ok(()) }
    }

    #[inline]
    pub fn value<'w>(&mut self, cx: &mut Context<'w>) -> Result<Value<'w>> {
        let (word, value) = match self.peek() {
            Some(b'"') => {
                self.at += 1;
                return self.string(cx).map(|text| *cx.str(text));
            }
            Some(b'{') => return self.object(cx),
            Some(b'[') => return self.array(cx),
            Some(b'n') => ("null", Value::NONE),
            Some(b't') => ("true", Value::TRUE),
            Some(b'f') => ("false", Value::FALSE),
            Some(b'N') => ("NaN", Value::float(f64::NAN)),
            Some(b'I') => ("Infinity", Value::float(f64::INFINITY)),
            Some(b'-') if self.bytes.get(self.at + 1) == Some(&b'I') => ("-Infinity", Value::float(f64::NEG_INFINITY)),
            _ => return self.number(cx),
        };
        if !self.bytes[self.at..].starts_with(word.as_bytes()) {
            return Err(self.fault(cx, "Expecting value", self.at));
        }
        self.at += word.len();
        match self.hooks.constant {
            Some(hook) if value.as_float().is_some() => cx.call(hook, &[*cx.str(word)]),
            _ => Ok(value),
        }
    }

    /// Reads digits that start a few bytes ahead, if there are any there.
    #[inline]
    fn digits_after(&mut self, ahead: usize) -> bool {
        let count = self.bytes[self.at..].iter().skip(ahead).take_while(|byte| byte.is_ascii_digit()).count();
        self.at += if count > 0 { ahead + count } else { 0 };
        count > 0
    }

    fn number<'w>(&mut self, cx: &mut Context<'w>) -> Result<Value<'w>> {
        /// The longest numeral that is sure to fit 64 bits.
        const SHORT: usize = 18;
        let (start, is_negative) = (self.at, self.eat(b'-'));
        if !self.eat(b'0') && !self.digits_after(0) {
            return Err(self.fault(cx, "Expecting value", start));
        }
        let has_fraction = self.peek() == Some(b'.') && self.digits_after(1);
        let has_exponent = match self.bytes[self.at..] {
            [b'e' | b'E', b'+' | b'-', ..] => self.digits_after(2),
            [b'e' | b'E', ..] => self.digits_after(1),
            _ => false,
        };
        let (numeral, is_float) = (&self.bytes[start..self.at], has_fraction || has_exponent);
        let convert = match if is_float { self.hooks.float } else { self.hooks.int } {
            Some(hook) => hook,
            None if is_float => {
                let float = str::from_utf8(numeral).ok().and_then(|numeral| numeral.parse().ok());
                return Ok(Value::float(float.expect("JSON's floats are among Rust's")));
            }
            None if numeral.len() <= SHORT => {
                let digits = &numeral[usize::from(is_negative)..];
                let magnitude = digits.iter().fold(0, |sum, digit| sum * 10 + i64::from(digit - b'0'));
                return Ok(*cx.int(if is_negative { -magnitude } else { magnitude }));
            }
            None => *cx.class(&classes::INT),
        };
        prepare(cx, numeral.len())?;
        cx.call(convert, &[*cx.str(Text::from_encoded(numeral))])
    }

    /// Reads a string, after its opening quote.
    #[inline]
    pub fn string(&mut self, cx: &mut Context) -> Result<&Text> {
        let start = self.at;
        let plain = self.plain();
        if self.eat(b'"') {
            return prepare(cx, plain.len()).map(|()| Text::from_encoded(plain));
        }
        self.unescape(cx, plain, start.saturating_sub(1))?;
        prepare(cx, self.unescaped.len()).map(|()| &*self.unescaped)
    }

    #[inline]
    fn plain(&mut self) -> &'v [u8] {
        let rest = &self.bytes[self.at..];
        let len = plain_len(rest, false);
        self.at += len;
        &rest[..len]
    }

    fn unescape(&mut self, cx: &mut Context, mut plain: &'v [u8], opening: usize) -> Result<()> {
        self.unescaped.clear();
        loop {
            append(cx, self.unescaped.encoded_mut(), plain)?;
            let (point, len) = match self.bytes[self.at..] {
                [b'"', ..] => break,
                [] | [b'\\'] => return Err(self.fault(cx, "Unterminated string starting at", opening)),
                [b'\\', b'u', ..] => match self.unit(cx, self.at)? {
                    high @ 0xd800..0xdc00
                        if self.bytes[self.at + 6..].starts_with(b"\\u")
                            && let low @ 0xdc00..0xe000 = self.unit(cx, self.at + 6)? =>
                    {
                        ((high - 0xd7c0) << 10 | low & 0x3ff, 12)
                    }
                    unit => (unit, 6),
                },
                [b'\\', letter, ..] if let Some(escape) = ESCAPES.iter().find(|it| it.0 == letter) => {
                    (escape.1.into(), 2)
                }
                [b'\\', ..] => return Err(self.fault(cx, "Invalid \\escape", self.at)),
                [control, ..] if self.hooks.allows_controls => (control.into(), 1),
                _ => return Err(self.fault(cx, "Invalid control character at", self.at)),
            };
            self.unescaped.push_code_point(point);
            self.at += len;
            plain = self.plain();
        }
        self.at += 1;
        Ok(())
    }

    /// The value of the `\uXXXX` at an offset.
    fn unit(&self, cx: &mut Context, offset: usize) -> Result<u32> {
        let add = |sum: u32, &digit: &u8| Some(sum << 4 | char::from(digit).to_digit(16)?);
        let unit = self.bytes.get(offset + 2..offset + 6).and_then(|digits| digits.iter().try_fold(0, add));
        unit.ok_or_else(|| self.fault(cx, "Invalid \\uXXXX escape", offset + 1))
    }

    /// Reads the brackets and commas of an array or an object, and has each item read in a scope of its own.
    #[inline]
    fn items(
        &mut self,
        cx: &mut Context,
        (closing, trailing_comma): (u8, &str),
        mut item: impl FnMut(&mut Self, &mut Context) -> Result<()>,
    ) -> Result<()> {
        cx.check_depth()?;
        self.at += 1;
        self.skip_space();
        while !self.eat(closing) {
            cx.poll()?;
            cx.scope(|cx| item(self, cx))?;
            self.skip_space();
            let comma = self.at;
            let has_comma = self.eat(b',');
            self.skip_space();
            if has_comma == (self.peek() == Some(closing)) {
                return Err(self.fault(cx, if has_comma { trailing_comma } else { "Expecting ',' delimiter" }, comma));
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn array<'w>(&mut self, cx: &mut Context<'w>) -> Result<Value<'w>> {
        let list = List::new(cx, &[]);
        self.items(cx, (b']', "Illegal trailing comma before end of array"), |this, cx| {
            let item = this.value(cx)?;
            list.push(cx, item)
        })?;
        Ok(*list)
    }

    #[inline(never)]
    fn object<'w>(&mut self, cx: &mut Context<'w>) -> Result<Value<'w>> {
        let (dict, pairs) = (Dict::new(cx), self.hooks.pairs.map(|_| List::new(cx, &[])));
        self.items(cx, (b'}', "Illegal trailing comma before end of object"), |this, cx| {
            if !this.eat(b'"') {
                return Err(this.fault(cx, "Expecting property name enclosed in double quotes", this.at));
            }
            // Keys recur, so they are shared.
            let key = this.string(cx).map(|text| cx.name(text))?;
            this.skip_space();
            if !this.eat(b':') {
                return Err(this.fault(cx, "Expecting ':' delimiter", this.at));
            }
            this.skip_space();
            let value = this.value(cx)?;
            match pairs {
                Some(pairs) => pairs.push(cx, *Tuple::new(cx, &[*key, value])),
                None => dict.insert_hashed(cx, *key, key.as_str().hash(), value),
            }
        })?;
        let built = pairs.map_or(*dict, |pairs| *pairs);
        self.hooks.pairs.or(self.hooks.object).map_or(Ok(built), |hook| cx.call(hook, &[built]))
    }
}
