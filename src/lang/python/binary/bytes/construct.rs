//! Making sequences of bytes, and turning them into strings.

use heddle::*;

use super::{Buffer, Sequence};
use crate::lang::python::binary::hex;
use crate::lang::python::text::{CodecName, decode, encode};

/// The bytes that an iterable of integers stands for.
pub(super) fn collect(cx: &mut Context, iterable: Value, class: &ClassDef) -> Result<Vec<u8>> {
    let bytes = ByteArray::new(cx, Vec::new());
    let subject = if *class == classes::BYTES { "bytes" } else { "byte" };
    cx.for_each(iterable, |cx, item| {
        let byte = cx.index(item)?.saturate().try_into();
        let byte = byte.map_err(|_| cx.value_error(format!("{subject} must be in range(0, 256)")))?;
        bytes.extend(cx, &[byte])
    })?;
    Ok(std::mem::take(bytes.bytes_mut(cx)))
}

/// The bytes that the arguments of a constructor stand for.
pub(super) fn contents<'v>(
    cx: &mut Context<'v>,
    class: &ClassDef,
    source: Option<Value<'v>>,
    encoding: Option<Str>,
    errors: Option<Str>,
) -> Result<Vec<u8>> {
    let source = match (source.and_then(Str::of), encoding, errors) {
        (Some(string), Some(_), _) => {
            let CodecName { encoding, errors } = CodecName::new(encoding, errors);
            return encode(cx, string, &encoding, &errors);
        }
        (Some(_), None, _) => return Err(cx.type_error("string argument without an encoding")),
        (None, Some(_), _) => return Err(cx.type_error("encoding without a string argument")),
        (None, None, Some(_)) => return Err(cx.type_error("errors without a string argument")),
        (None, None, None) => source.unwrap_or(Value::int(0)),
    };
    let count = cx.try_index(source);
    if let Some(count) = cx.tolerate(count, &classes::TYPE_ERROR)?.flatten() {
        let count = cx.index_i64(*count)?.try_into().map_err(|_| cx.value_error("negative count"))?;
        cx.reserve(count, 1)?;
        cx.spend(count);
        Ok(vec![0; count])
    } else if let Some(buffer) = Buffer::of(cx, source)? {
        Ok(buffer.detached(cx).into_owned())
    } else if cx.is_iterable(source) {
        collect(cx, source, class)
    } else {
        Err(cx.type_error(format!("cannot convert '{}' object to {}", cx.type_name(source), class.name())))
    }
}

/// What an object's `__bytes__` gives, if it has one.
fn converted<'v>(cx: &mut Context<'v>, source: Value<'v>) -> Result<Option<Value<'v>>> {
    let Some(method) = cx.class_of(source).lookup(cx, cx.name("__bytes__")) else { return Ok(None) };
    let step = cx.start_member(method, source, Args::new(&[]))?;
    match cx.finish(step)? {
        bytes if Bytes::of(bytes).is_some() => Ok(Some(bytes)),
        other => Err(cx.type_error(format!("__bytes__ returned non-bytes (type {})", cx.type_name(other)))),
    }
}

/// The bytes as a literal. That of a `bytearray` escapes every `'`.
pub(super) fn literal(cx: &mut Context, sequence: Sequence) -> Result<String> {
    cx.reserve(sequence.bytes(cx).len(), 4)?;
    let bytes = sequence.scanned(cx);
    let quote = if bytes.contains(&b'\'') && !bytes.contains(&b'"') { b'"' } else { b'\'' };
    let mut out = String::with_capacity(bytes.len() + 3);
    out.extend(['b', quote.into()]);
    for &byte in bytes {
        match byte {
            b'\'' if matches!(sequence, Sequence::Mutable(_)) => out.push_str("\\'"),
            b'\'' | b'"' if byte != quote => out.push(byte.into()),
            _ => out.extend(byte.escape_ascii().map(char::from)),
        }
    }
    out.push(quote.into());
    Ok(out)
}

#[natives]
impl BytesMembers {
    /// Makes bytes that cannot change, from a size, a buffer, integers or encoded text.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] source: Option<Value<'v>>,
        #[named] encoding: Option<Str<'v>>,
        #[named] errors: Option<Str<'v>>,
    ) -> Result<Value<'v>> {
        let own = source.filter(|_| encoding.is_none() && errors.is_none());
        let bytes = match own.map_or(Ok(None), |source| converted(cx, source))? {
            Some(bytes) if cls.is(*cx.class(&classes::BYTES)) => return Ok(bytes),
            Some(bytes) => Bytes::from_slot(bytes),
            None => contents(cx, &classes::BYTES, source, encoding, errors).map(|bytes| Bytes::new(cx, &bytes))?,
        };
        Instance::wrapping(cx, cls, *bytes)
    }

    fn __bytes__<'v>(this: Bytes<'v>) -> Bytes<'v> {
        this
    }

    fn __getnewargs__<'v>(this: Bytes<'v>) -> (Bytes<'v>,) {
        (this,)
    }

    fn __hash__<'v>(cx: &Context<'v>, this: Bytes<'v>) -> i64 {
        cx.spend(this.bytes().len());
        Bytes::hash(this.bytes())
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Bytes<'v>) -> Result<String> {
        literal(cx, Sequence::Fixed(this))
    }

    fn __str__<'v>(cx: &mut Context<'v>, this: Bytes<'v>) -> Result<String> {
        Self::__repr__(cx, this)
    }
}

#[natives]
impl Conversions {
    /// Reads pairs of hexadecimal digits, between which there may be white space.
    fn fromhex<'v>(cx: &mut Context<'v>, cls: Class<'v>, string: Value<'v>) -> Result<Step<'v>> {
        let bytes = hex::parse(cx, string)?;
        let plain = if cls.extends(cx, &classes::BYTES) { *Bytes::new(cx, &bytes) } else { *ByteArray::new(cx, bytes) };
        if cls.definition(cx).is_some() { Ok(Step::done(plain)) } else { cx.start_call(*cls, Args::new(&[plain])) }
    }

    /// Gives two hexadecimal digits for each byte, with a separator every `bytes_per_sep` bytes.
    fn hex<'v>(
        cx: &mut Context<'v>,
        this: Sequence<'v>,
        #[named] sep: Option<Value<'v>>,
        #[named] bytes_per_sep: Option<i64>,
    ) -> Result<String> {
        hex::spell(cx, this.buffer(), sep, bytes_per_sep)
    }

    /// Decodes the bytes to a string.
    fn decode<'v>(
        cx: &mut Context<'v>,
        this: Sequence<'v>,
        #[named] encoding: Option<Str<'v>>,
        #[named] errors: Option<Str<'v>>,
    ) -> Result<Str<'v>> {
        let (CodecName { encoding, errors }, bytes) = (CodecName::new(encoding, errors), this.buffer().detached(cx));
        decode(cx, &bytes, &encoding, &errors)
    }
}
