//! Atoms: numbers, constants, keywords, symbols and dotted names.

use heddle::*;

use super::scanner::{Colon, Scanner};
use super::{Item, span_of};
use crate::lang::koskari::data::{keyword, symbol};
use crate::lang::python::builtins;

pub(super) fn starts_attribute(character: char) -> bool {
    character.is_ascii_alphabetic() || character == '_'
}

pub(super) fn is_attribute_part(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_/-".contains(character)
}

fn unsigned(text: &str) -> &str {
    text.strip_prefix('-').unwrap_or(text)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The digits on each side of the point, if the text is digits with at most one.
fn positional_parts(text: &str) -> Option<(&str, &str)> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let is_number = [whole, fraction].iter().all(|part| part.is_empty() || is_digits(part));
    (is_number && whole.len() + fraction.len() > 0).then_some((whole, fraction))
}

fn float(text: &str) -> Option<f64> {
    let text = text.strip_suffix('f').unwrap_or(text);
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    positional_parts(unsigned(mantissa)).filter(|_| is_digits(unsigned(exponent))).and_then(|_| text.parse().ok())
}

fn complex(text: &str) -> Option<(f64, f64)> {
    let (real, imaginary) = text.strip_suffix(['i', 'j'])?.split_once('+')?;
    let imaginary = if imaginary.is_empty() { "1" } else { imaginary };
    positional_parts(unsigned(real)).and(positional_parts(imaginary)).filter(|_| !real.ends_with('.'))?;
    Some((real.parse().ok()?, imaginary.parse().ok()?))
}

/// The digits of an integer, with their sign, and their radix.
fn integer_digits(text: &str) -> Option<(&str, u32)> {
    let prefixed = [("0x", 16), ("0o", 8), ("0b", 2)].into_iter().find_map(|(prefix, radix)| {
        let is_digit = |digit: char| digit.is_digit(radix) && !digit.is_ascii_uppercase();
        text.strip_prefix(prefix).filter(|digits| !digits.is_empty() && digits.chars().all(is_digit)).zip(Some(radix))
    });
    prefixed.or_else(|| is_digits(unsigned(text)).then_some((text, 10)))
}

impl<'a> Scanner<'a> {
    /// The atom that starts here. It is empty at a bracket or a quote.
    pub(super) fn atom_text(&self) -> &'a str {
        let rest = self.rest();
        let is_end = |&(at, next): &(usize, char)| match next {
            '(' | ')' | '[' | ']' | '{' | '}' | '"' | '\'' | ';' | '`' => true,
            ',' => self.is_quasiquoted,
            ':' => self.colon == Colon::StartsSpecification && at > 0,
            '\\' => self.is_in_field && rest[at..].starts_with("\\\""),
            _ => next.is_whitespace(),
        };
        let text = &rest[..rest.char_indices().find(is_end).map_or(rest.len(), |(at, _)| at)];
        let opens_block = |_: &&str| self.colon == Colon::OpensBlock && self.ends_line(self.at + text.len());
        text.strip_suffix(':').filter(|header| !header.is_empty()).filter(opens_block).unwrap_or(text)
    }

    /// Passes over the atom that has to start here.
    pub(super) fn take_atom(&mut self, cx: &mut Context) -> Result<&'a str> {
        let text = self.atom_text();
        if text.is_empty() || text == "." {
            return Err(self.refuse(cx, self.at, "invalid syntax"));
        }
        self.at += text.len();
        Ok(text)
    }

    pub(super) fn atom<'v>(&mut self, cx: &mut Context<'v>) -> Result<Item<'v>> {
        let (start, text) = (self.at, self.take_atom(cx)?);
        self.interpret(cx, text, start)
    }

    /// What the text of an atom means.
    pub(super) fn interpret<'v>(&self, cx: &mut Context<'v>, text: &str, start: usize) -> Result<Item<'v>> {
        let is_dotted = || {
            text.starts_with(starts_attribute)
                && text.contains('.')
                && text.chars().all(|next| next == '.' || is_attribute_part(next))
        };
        let value = match text {
            "None" => Value::NONE,
            "True" => Value::TRUE,
            "False" => Value::FALSE,
            "..." => Value::ELLIPSIS,
            _ if text.len() > 1 && (text.starts_with(':') || text.ends_with(':')) => {
                keyword(cx, text.trim_matches(':'))
            }
            _ if self.switches.dot_attributes && is_dotted() => return self.dotted_name(cx, text, start),
            _ => self.number(cx, text, start)?.unwrap_or_else(|| symbol(cx, text)),
        };
        Ok(Item { value, span: span_of(start, start + text.len()) })
    }

    fn dotted_name<'v>(&self, cx: &mut Context<'v>, text: &str, start: usize) -> Result<Item<'v>> {
        let mut names = text.split('.');
        let first = names.next().unwrap_or_default();
        let (mut item, mut end) = (self.interpret(cx, first, start)?, start + first.len());
        for name in names {
            if name.is_empty() {
                return Err(self.refuse(cx, start, format!("attribute name missing in '{text}'")));
            } else if !name.starts_with(starts_attribute) {
                return Err(self.refuse(cx, start, format!("invalid attribute name '{name}' in '{text}'")));
            }
            cx.poll()?;
            end += 1 + name.len();
            let attribute = Item { value: symbol(cx, name), span: span_of(end - name.len(), end) };
            item = self.cells().headed(cx, "attr", &[item, attribute], span_of(start, end));
        }
        Ok(item)
    }

    fn integer<'v>(&self, cx: &mut Context<'v>, (digits, radix): (&str, u32), start: usize) -> Result<Value<'v>> {
        if let Ok(small) = i128::from_str_radix(digits, radix) {
            return Ok(*cx.int(small));
        }
        let large = cx.call(*cx.class(&classes::INT), &[*cx.str(digits), *cx.int(radix)]);
        cx.tolerate(large, &classes::VALUE_ERROR)?.ok_or_else(|| self.refuse(cx, start, "integer has too many digits"))
    }

    /// A number, or for a fraction or a decimal, the call that makes it.
    fn number<'v>(&self, cx: &mut Context<'v>, text: &str, start: usize) -> Result<Option<Value<'v>>> {
        if !unsigned(text).starts_with(|first: char| first.is_ascii_digit() || first == '.') {
            return Ok(None);
        }
        let span = span_of(start, start + text.len());
        let call = |cx: &mut Context<'v>, maker, arguments: &[Value<'v>]| {
            let arguments: Vec<_> = arguments.iter().map(|&value| Item { value, span }).collect();
            self.cells().headed(cx, maker, &arguments, span).value
        };
        Ok(Some(if let Some(digits) = integer_digits(text) {
            self.integer(cx, digits, start)?
        } else if let Some(float) = float(text) {
            Value::float(float)
        } else if let Some((real, imaginary)) = complex(text) {
            let class = builtins(cx).get_str(cx, "complex").into_value(cx);
            cx.call(class, &[Value::float(real), Value::float(imaginary)])?
        } else if let Some((above, below)) = text.split_once('/')
            && is_digits(unsigned(above))
            && is_digits(below)
        {
            let terms = [self.integer(cx, (above, 10), start)?, self.integer(cx, (below, 10), start)?];
            if terms[1].is(Value::int(0)) {
                return Err(self.refuse(cx, start, format!("fraction with zero denominator: {text}")));
            }
            call(cx, "fraction", &terms)
        } else if let Some((whole, fraction)) = unsigned(text).strip_suffix('d').and_then(positional_parts) {
            let digits = format!("0{whole}{fraction}");
            let first = digits.find(|digit| digit != '0').unwrap_or(digits.len() - 1);
            let digits: Vec<_> = digits[first..].bytes().map(|digit| Value::int((digit - b'0').into())).collect();
            let parts = (i32::from(text.starts_with('-')), Tuple::new(cx, &digits), -(fraction.len() as i64));
            call(cx, "decimal", &[parts.into_value(cx)])
        } else {
            return Ok(None);
        }))
    }
}
