//! A format of `struct`: reading it, and packing and unpacking by it.

use heddle::*;

use super::failure;
use crate::lang::python::binary::Buffer;
use crate::lang::python::binary::element::{Element, Kind, Misfit};
use crate::lang::python::builtins;

#[derive(Clone, Copy)]
enum Item {
    Scalar(Element),
    /// Two floats.
    Complex(Element),
    /// Bytes, cut or filled out to the count.
    Text,
    /// The same, after a byte that gives their length.
    CountedText,
}

/// One code of a format, with its count.
#[derive(Clone, Copy)]
struct Run {
    item: Item,
    offset: usize,
    count: usize,
}

pub(super) struct Format {
    runs: Vec<Run>,
    pub size: usize,
    /// How many values it packs.
    values: usize,
    is_native: bool,
}

impl Format {
    pub fn parse(cx: &mut Context, source: &[u8]) -> Result<Self> {
        cx.reserve(source.len(), size_of::<Run>())?;
        cx.spend(source.len());
        Self::read(source).map_err(|complaint| failure(cx, complaint))
    }

    fn read(source: &[u8]) -> std::result::Result<Self, &'static str> {
        const TOO_LONG: &str = "total struct size too long";
        let (order, mut rest) = match source {
            _ if source.contains(&0) => return Err("embedded null character"),
            [order @ (b'@' | b'=' | b'<' | b'>' | b'!'), rest @ ..] => (*order, rest),
            _ => (b'@', source),
        };
        let mut format = Self { runs: Vec::new(), size: 0, values: 0, is_native: order == b'@' };
        while let [first, tail @ ..] = rest {
            if matches!(first, b'\t'..=b'\r' | b' ') {
                rest = tail;
                continue;
            }
            let (digits, tail) = rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
            let push = |count: usize, digit: &u8| count.checked_mul(10)?.checked_add(usize::from(digit - b'0'));
            let count = if digits.is_empty() { 1 } else { digits.iter().try_fold(0, push).ok_or(TOO_LONG)? };
            let (&code, tail) = tail.split_first().ok_or("repeat count given without format specifier")?;
            rest = tail;
            let (item, size, alignment, values) = match code {
                b'x' => (None, 1, 1, 0),
                b's' => (Some(Item::Text), 1, 1, 1),
                b'p' => (Some(Item::CountedText), 1, 1, 1),
                b'F' | b'D' => {
                    let part = element(code.to_ascii_lowercase(), order)?;
                    (Some(Item::Complex(part)), 2 * part.size, part.size, count)
                }
                _ => element(code, order)
                    .map(|element| (Some(Item::Scalar(element)), element.size, element.size, count))?,
            };
            let offset = format.size.next_multiple_of(if format.is_native { alignment } else { 1 });
            let end = count.checked_mul(size).and_then(|size| offset.checked_add(size));
            format.size = end.filter(|&end| isize::try_from(end).is_ok()).ok_or(TOO_LONG)?;
            format.values += values;
            format.runs.extend(item.map(|item| Run { item, offset, count }));
        }
        Ok(format)
    }

    pub fn heap_bytes(&self) -> usize {
        self.runs.capacity() * size_of::<Run>()
    }

    /// The bytes of the values. `function` names the caller in a complaint about their number.
    pub fn pack(&self, cx: &mut Context, function: &str, values: &[Value]) -> Result<Vec<u8>> {
        if values.len() != self.values {
            return Err(failure(
                cx,
                format!("{function} expected {} items for packing (got {})", self.values, values.len()),
            ));
        }
        cx.reserve(self.size, 1)?;
        cx.spend(self.size + self.runs.len());
        let (mut bytes, mut values) = (vec![0; self.size], values.iter().copied());
        for &Run { item, offset, count } in &self.runs {
            let room = &mut bytes[offset..];
            match item {
                Item::Scalar(element) => {
                    for (room, value) in room.chunks_mut(element.size).take(count).zip(&mut values) {
                        self.pack_scalar(cx, element, value, room)?;
                    }
                }
                Item::Complex(part) => {
                    for (room, value) in room.chunks_mut(2 * part.size).take(count).zip(&mut values) {
                        self.pack_complex(cx, part, value, room)?;
                    }
                }
                Item::Text | Item::CountedText => {
                    pack_text(cx, item, values.next().unwrap_or(Value::NONE), &mut room[..count])?;
                }
            }
        }
        Ok(bytes)
    }

    #[inline]
    fn pack_scalar(&self, cx: &mut Context, element: Element, value: Value, room: &mut [u8]) -> Result<()> {
        let code = char::from(element.code);
        let encoded = if element.kind == Kind::Float {
            let float = cx.try_real(value);
            let float = cx.tolerate(float, &classes::EXCEPTION)?.flatten();
            let (encoded, overflows) =
                element.encode_float(float.ok_or_else(|| failure(cx, "required argument is not a float"))?);
            if overflows {
                return Err(cx.error(&classes::OVERFLOW_ERROR, format!("float too large to pack with {code} format")));
            }
            encoded
        } else {
            element.encode(cx, value)?.map_err(|misfit| match (misfit, element.range()) {
                _ if element.kind == Kind::Byte => failure(cx, "char format requires a bytes object of length 1"),
                (Misfit::Type, _) => failure(cx, "required argument is not an integer"),
                (_, (least, greatest)) => {
                    failure(cx, format!("'{code}' format requires {least} <= number <= {greatest}"))
                }
            })?
        };
        room.copy_from_slice(&encoded[..element.size]);
        Ok(())
    }

    fn pack_complex(&self, cx: &mut Context, part: Element, value: Value, room: &mut [u8]) -> Result<()> {
        let complex = if Str::of(value).is_some() { Ok(Value::NONE) } else { make_complex(cx, &[value]) };
        let complex = cx.tolerate(complex, &classes::EXCEPTION)?.and_then(Value::some);
        let complex = complex.ok_or_else(|| failure(cx, "required argument is not a complex"))?;
        for (name, room) in ["real", "imag"].into_iter().zip(room.chunks_mut(part.size)) {
            let float = cx.get_attr(complex, cx.name(name))?;
            self.pack_scalar(cx, part, float, room)?;
        }
        Ok(())
    }

    /// The values that the bytes, which are exactly enough, hold.
    pub fn unpack<'v>(&self, cx: &mut Context<'v>, bytes: &[u8]) -> Result<Tuple<'v>> {
        cx.reserve(self.values, 4 * size_of::<Value>())?;
        cx.spend(self.size + self.runs.len());
        let mut values = Vec::with_capacity(self.values);
        for &Run { item, offset, count } in &self.runs {
            let bytes = &bytes[offset..];
            match item {
                Item::Scalar(element) => {
                    for item in bytes.chunks(element.size).take(count) {
                        values.push(element.read(cx, item)?);
                    }
                }
                Item::Complex(part) => {
                    for item in bytes.chunks(2 * part.size).take(count) {
                        cx.poll()?;
                        values.push(make_complex(cx, &[part.read(cx, item)?, part.read(cx, &item[part.size..])?])?);
                    }
                }
                Item::Text => values.push(*Bytes::new(cx, &bytes[..count])),
                Item::CountedText => {
                    let text = bytes[..count].split_first().map(|(&len, rest)| &rest[..rest.len().min(len.into())]);
                    values.push(*Bytes::new(cx, text.unwrap_or_default()));
                }
            }
        }
        Ok(Tuple::new(cx, &values))
    }
}

fn element(code: u8, order: u8) -> std::result::Result<Element, &'static str> {
    let is_known = |element: &Element| element.kind != Kind::CodePoint && (order == b'@' || !b"nNP".contains(&code));
    let native = Element::native(code).filter(is_known).ok_or("bad char in struct format")?;
    let size = if order != b'@' && matches!(code, b'l' | b'L') { 4 } else { native.size };
    let is_big_endian = if matches!(order, b'@' | b'=') { native.is_big_endian } else { order != b'<' };
    Ok(Element { size, is_big_endian, ..native })
}

fn make_complex<'v>(cx: &mut Context<'v>, arguments: &[Value]) -> Result<Value<'v>> {
    let class = builtins(cx).get_str(cx, "complex").unwrap_or(Value::NONE);
    cx.call(class, arguments)
}

fn pack_text(cx: &mut Context, item: Item, value: Value, room: &mut [u8]) -> Result<()> {
    let is_counted = matches!(item, Item::CountedText);
    let Some(text) = Bytes::of(value).map(Buffer::Fixed).or(ByteArray::of(value).map(Buffer::Mutable)) else {
        return Err(failure(
            cx,
            format!("argument for '{}' must be a bytes object", if is_counted { 'p' } else { 's' }),
        ));
    };
    let (head, body) = room.split_at_mut(usize::from(is_counted).min(room.len()));
    let text = text.bytes(cx);
    let len = text.len().min(body.len());
    body[..len].copy_from_slice(&text[..len]);
    head.fill(len.min(255) as u8);
    Ok(())
}
