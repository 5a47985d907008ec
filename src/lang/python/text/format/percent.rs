//! `template % arguments`, for strings and for bytes.

use heddle::text::Text;
use heddle::*;

use super::layout::{write_padded, write_truncated};
use super::number::{character, write_digits, write_float};
use super::specification::{Align, Sign, Specification};
use crate::lang::python::binary::Buffer;
use crate::lang::python::text::algorithms::{Side, find};
use crate::lang::python::text::convert::{ascii, repr, to_str, with_scalar_text};
use crate::lang::python::text::output::{append, copy_of, finish};

/// What the template and the result are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Medium {
    Text,
    Bytes,
}

/// The values that are left for a directive to take.
struct Supply<'a, 'v>(&'a [Value<'v>]);

impl<'v> Supply<'_, 'v> {
    fn next(&mut self, cx: &Context) -> Result<Value<'v>> {
        self.0.split_off_first().copied().ok_or_else(|| cx.type_error("not enough arguments for format string"))
    }
}

struct Formatter<'t> {
    medium: Medium,
    template: &'t [u8],
    /// The part of the template that has not been read.
    rest: &'t [u8],
    out: Vec<u8>,
}

impl Formatter<'_> {
    fn run(cx: &mut Context, medium: Medium, template: &[u8], arguments: Value) -> Result<Vec<u8>> {
        let mut this = Formatter { medium, template, rest: template, out: Vec::new() };
        let mut supply = Supply(Tuple::of(arguments).map_or(std::slice::from_ref(&arguments), Tuple::items));
        while let Some(at) = find(this.rest, b"%", Side::Left) {
            cx.poll()?;
            append(cx, &mut this.out, &this.rest[..at])?;
            this.rest = &this.rest[at + 1..];
            if this.take(b'%') {
                this.out.push(b'%');
            } else if this.take(b'(') {
                supply.0 = &[];
                cx.scope(|cx| {
                    let value = this.keyed_value(cx, arguments)?;
                    this.write_directive(cx, &mut Supply(&[value]))
                })?;
            } else {
                cx.scope(|cx| this.write_directive(cx, &mut supply))?;
            }
        }
        if !supply.0.is_empty() && !this.is_mapping(cx, arguments) {
            let noun = if medium == Medium::Text { "string" } else { "bytes" };
            return Err(cx.type_error(format!("not all arguments converted during {noun} formatting")));
        }
        append(cx, &mut this.out, this.rest)?;
        Ok(this.out)
    }

    fn take(&mut self, wanted: u8) -> bool {
        self.rest.first() == Some(&wanted) && self.rest.split_off_first().is_some()
    }

    fn is_mapping(&self, cx: &Context, value: Value) -> bool {
        let is_bytes = Bytes::of(value).is_some() || ByteArray::of(value).is_some();
        let is_operand =
            Tuple::of(value).is_some() || Str::of(value).is_some() || self.medium == Medium::Bytes && is_bytes;
        !is_operand && cx.lookup_special(value, Special::GetItem).is_some()
    }

    /// Reads a key from just after its opening parenthesis, and looks it up.
    fn keyed_value<'v>(&mut self, cx: &mut Context<'v>, mapping: Value) -> Result<Value<'v>> {
        if Dict::exact(mapping).is_none() && !self.is_mapping(cx, mapping) {
            return Err(cx.type_error("format requires a mapping"));
        }
        let mut depth = 1_usize;
        let end = self.rest.iter().position(|&byte| {
            depth = depth + usize::from(byte == b'(') - usize::from(byte == b')');
            depth == 0
        });
        let end = end.ok_or_else(|| cx.value_error("incomplete format key"))?;
        let key = match self.medium {
            Medium::Text => *cx.str(Text::from_encoded(&self.rest[..end])),
            Medium::Bytes => *Bytes::new(cx, &self.rest[..end]),
        };
        self.rest = &self.rest[end + 1..];
        cx.get_item(mapping, key)
    }

    /// Reads a width or a precision, which is at most `limit`. A star takes it from the arguments.
    fn read_size(&mut self, cx: &Context, supply: &mut Supply, what: &str, limit: i64) -> Result<i64> {
        if self.take(b'*') {
            let size = Int::of(supply.next(cx)?).ok_or_else(|| cx.type_error("* wants int"))?;
            return size.to_i64().filter(|size| (-limit - 1..=limit).contains(size)).ok_or_else(|| {
                let target = if limit == i64::MAX { "ssize_t" } else { "int" };
                cx.error(&classes::OVERFLOW_ERROR, format!("Python int too large to convert to C {target}"))
            });
        }
        let mut size = 0_i64;
        while let [digit @ b'0'..=b'9', rest @ ..] = self.rest {
            let next = size.checked_mul(10).and_then(|tens| tens.checked_add((digit - b'0').into()));
            size = next.filter(|&next| next <= limit).ok_or_else(|| cx.value_error(format!("{what} too big")))?;
            self.rest = rest;
        }
        Ok(size)
    }

    /// Reads all of a directive that lies between its key and its letter.
    fn read_layout(&mut self, cx: &Context, supply: &mut Supply) -> Result<Specification> {
        let mut spec = Specification::default();
        while let [flag, rest @ ..] = self.rest {
            match flag {
                b'-' => spec.align = Some(Align::Left),
                b'+' => spec.sign = Some(Sign::Plus),
                b' ' => spec.sign = spec.sign.or(Some(Sign::Space)),
                b'#' => spec.alternate = true,
                b'0' => spec.zero_pads = true,
                _ => break,
            }
            self.rest = rest;
        }
        let width = self.read_size(cx, supply, "width", i64::MAX)?;
        spec.width = width.unsigned_abs() as usize;
        if width < 0 {
            spec.align = Some(Align::Left);
        }
        spec.zero_pads &= spec.align.is_none();
        if self.take(b'.') {
            let what = if self.medium == Medium::Text { "precision" } else { "prec" };
            spec.precision = Some(self.read_size(cx, supply, what, i32::MAX.into())?.max(0) as usize);
        }
        _ = self.take(b'h') || self.take(b'l') || self.take(b'L');
        Ok(spec)
    }

    fn write_directive(&mut self, cx: &mut Context, supply: &mut Supply) -> Result<()> {
        let mut spec = self.read_layout(cx, supply)?;
        let letter = char::from(*self.rest.first().ok_or_else(|| cx.value_error("incomplete format"))?);
        let value = supply.next(cx)?;
        spec.kind = Some(letter);
        match letter {
            'd' | 'i' | 'u' | 'o' | 'x' | 'X' => {
                let int = integer(cx, value, letter)?;
                write_digits(cx, &mut self.out, int, &spec)?;
            }
            'e' | 'E' | 'f' | 'F' | 'g' | 'G' => {
                let float = self.float(cx, value)?;
                write_float(cx, &mut self.out, float, &spec)?;
            }
            _ => {
                let spec = Specification { zero_pads: false, align: spec.align.or(Some(Align::Right)), ..spec };
                self.write_text(cx, value, letter, &spec)?;
            }
        }
        self.rest = &self.rest[1..];
        Ok(())
    }

    fn write_text(&mut self, cx: &mut Context, value: Value, letter: char, spec: &Specification) -> Result<()> {
        let out = &mut self.out;
        if matches!((letter, self.medium), ('s', Medium::Text) | ('r' | 'a', _))
            && let Some(outcome) = with_scalar_text(value, |text| write_bytes(cx, out, text.as_bytes(), spec))
        {
            return outcome;
        }
        let string = match (letter, self.medium) {
            ('s', Medium::Text) => to_str(cx, value)?,
            ('r', Medium::Text) => repr(cx, value)?,
            ('r' | 'a', _) => ascii(cx, value)?,
            ('s' | 'b', Medium::Bytes) => {
                return bytes_of(cx, value).and_then(|bytes| write_bytes(cx, out, &bytes, spec));
            }
            ('c', medium) => {
                let bytes = if medium == Medium::Text { one_character(cx, value)? } else { vec![one_byte(cx, value)?] };
                return write_padded(cx, out, (&bytes, 1), spec, Align::Right);
            }
            _ => return Err(self.unsupported(cx)),
        };
        write_truncated(cx, out, string, spec)
    }

    fn float(&self, cx: &mut Context, value: Value) -> Result<f64> {
        match cx.real(value) {
            Err(thrown) if self.medium == Medium::Bytes => {
                cx.catch(thrown, &classes::EXCEPTION)?;
                Err(cx.type_error(format!("float argument required, not {}", cx.type_name(value))))
            }
            outcome => outcome,
        }
    }

    /// Raises the error for the letter that the rest of the template starts with.
    fn unsupported(&self, cx: &Context) -> Thrown {
        let offset = self.template.len() - self.rest.len();
        let (point, index) = match self.medium {
            Medium::Text => {
                let template = Text::from_encoded(self.template);
                (template.slice(offset..).code_points().next().unwrap_or(0), template.slice(..offset).count())
            }
            Medium::Bytes => (self.rest[0].into(), offset),
        };
        let is_shown = self.medium == Medium::Bytes || (31..127).contains(&point);
        let shown = if is_shown { char::from(point as u8) } else { '?' };
        cx.value_error(format!("unsupported format character '{shown}' ({point:#x}) at index {index}"))
    }
}

/// Appends characters of one byte each, cut to the precision and padded to the width.
fn write_bytes(cx: &mut Context, out: &mut Vec<u8>, bytes: &[u8], spec: &Specification) -> Result<()> {
    let count = bytes.len().min(spec.precision.unwrap_or(usize::MAX));
    write_padded(cx, out, (&bytes[..count], count), spec, Align::Right)
}

/// The integer that a value stands for under a letter.
fn integer<'v>(cx: &mut Context<'v>, value: Value, letter: char) -> Result<Int<'v>> {
    if let Some(int) = Int::of(cx.pin(value)) {
        return Ok(int);
    }
    let takes_reals = matches!(letter, 'd' | 'i' | 'u');
    let converted = if takes_reals && cx.lookup_special(value, Special::Int).is_some() {
        cx.call(*cx.class(&classes::INT), &[value]).map(Int::of)
    } else {
        cx.try_index(value)
    };
    cx.tolerate(converted, &classes::TYPE_ERROR)?.flatten().ok_or_else(|| {
        let wanted = if takes_reals { "a real number" } else { "an integer" };
        cx.type_error(format!("%{letter} format: {wanted} is required, not {}", cx.type_name(value)))
    })
}

/// What `%b` gives for a value.
fn bytes_of(cx: &mut Context, value: Value) -> Result<Vec<u8>> {
    let mut source = cx.pin(value);
    if Bytes::of(value).is_none()
        && let Some(method) = cx.class_of(value).lookup(cx, cx.name("__bytes__"))
    {
        let step = cx.start_member(method, value, Args::new(&[]))?;
        source = cx.finish(step)?;
        if Bytes::of(source).is_none() {
            return Err(cx.type_error(format!("__bytes__ returned non-bytes (type {})", cx.type_name(source))));
        }
    }
    let buffer = Buffer::of(cx, source)?.ok_or_else(|| {
        let wanted = "a bytes-like object, or an object that implements __bytes__";
        cx.type_error(format!("%b requires {wanted}, not '{}'", cx.type_name(value)))
    })?;
    copy_of(cx, buffer)
}

/// What `%c` gives for a value in a string.
fn one_character(cx: &mut Context, value: Value) -> Result<Vec<u8>> {
    let found = match Str::of(value) {
        Some(string) if string.count() == 1 => return Ok(string.text().as_bytes().to_vec()),
        Some(string) => format!("a string of length {}", string.count()),
        None => match cx.try_index(value)? {
            Some(int) => return Ok(character(cx, int)?.into_bytes()),
            None => cx.type_name(value).to_string(),
        },
    };
    Err(cx.type_error(format!("%c requires an int or a unicode character, not {found}")))
}

/// What `%c` gives for a value in bytes.
fn one_byte(cx: &mut Context, value: Value) -> Result<u8> {
    let array = || Some(("bytearray", ByteArray::of(value)?.bytes(cx)));
    let found = match Bytes::of(value).map(|bytes| ("bytes", bytes.bytes())).or_else(array) {
        Some((_, &[byte])) => return Ok(byte),
        Some((class, bytes)) => format!("a {class} object of length {}", bytes.len()),
        None => match cx.try_index(value)?.map(|int| u8::try_from(int.saturate())) {
            Some(byte) => return byte.map_err(|_| cx.error(&classes::OVERFLOW_ERROR, "%c arg not in range(256)")),
            None => cx.type_name(value).to_string(),
        },
    };
    Err(cx.type_error(format!("%c requires an integer in range(256) or a single byte, not {found}")))
}

/// `template % arguments` for a string.
pub fn percent_format<'v>(cx: &mut Context<'v>, template: Str, arguments: Value) -> Result<Str<'v>> {
    Formatter::run(cx, Medium::Text, template.text().as_bytes(), arguments).map(|out| finish(cx, out))
}

/// `template % arguments` for bytes.
pub fn percent_format_bytes(cx: &mut Context, template: &[u8], arguments: Value) -> Result<Vec<u8>> {
    Formatter::run(cx, Medium::Bytes, template, arguments)
}
