//! The module `struct`.

mod format;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use format::Format;
use heddle::*;

use super::{Buffer, Writable};
use crate::lang::python::{ModuleDef, text};

pub(super) static MODULE: ModuleDef = ModuleDef {
    functions: &[Functions::ALL],
    classes: &[&STRUCT, &ERROR],
    ..ModuleDef::new("struct", "Conversions between values and the bytes of C structures.")
};

static ERROR: ClassDef = ClassDef::new("error").module("struct").extends(&classes::EXCEPTION);

#[cold]
fn failure(cx: &Context, message: impl AsRef<heddle::text::Text>) -> Thrown {
    cx.error(&ERROR, message)
}

/// The short formats that were read last.
#[derive(Default)]
struct Cache(HashMap<Box<[u8]>, Compiled>);

impl Cache {
    const MAX_FORMATS: usize = 256;
    const MAX_LEN: usize = 256;
}

/// An argument that is a format, as a string or as bytes.
#[derive(Clone)]
struct Compiled(Arc<Format>);

impl Opaque for Compiled {
    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }
}

fn format_bytes<'v>(cx: &Context, format: Value<'v>) -> Result<&'v [u8]> {
    let bytes = Str::of(format).map(|string| string.text().as_bytes()).or(Bytes::of(format).map(Bytes::bytes));
    let refusal = || format!("Struct() argument 1 must be a str or bytes object, not {}", cx.type_name(format));
    bytes.ok_or_else(|| cx.type_error(refusal()))
}

impl<'v> FromValue<'v> for Compiled {
    fn expected() -> &'static str {
        "a str or bytes object"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        let source = format_bytes(cx, value)?;
        if let Some(known) = cx.state::<Cache>().0.get(source) {
            return Ok(Some(known.clone()));
        }
        let compiled = Self(Arc::new(Format::parse(cx, source)?));
        let cache = &mut cx.state::<Cache>().0;
        if cache.len() >= Cache::MAX_FORMATS {
            cache.clear();
        }
        if source.len() <= Cache::MAX_LEN {
            cache.insert(source.into(), compiled.clone());
        }
        Ok(Some(compiled))
    }
}

impl Compiled {
    /// Where the format's bytes lie at an offset into `len`. `verb` is "pack" or "unpack".
    fn locate(&self, cx: &Context, verb: &str, offset: i64, len: usize) -> Result<Range<usize>> {
        let (size, start) = (self.0.size, i128::from(offset) + if offset < 0 { len as i128 } else { 0 });
        let end = start + size as i128;
        Err(failure(
            cx,
            match verb {
                _ if start >= 0 && end <= len as i128 => return Ok(start as usize..end as usize),
                "pack" if offset < 0 && end > len as i128 => {
                    format!("no space to pack {size} bytes at offset {offset}")
                }
                _ if offset < 0 && end > len as i128 => {
                    format!("not enough data to unpack {size} bytes at offset {offset}")
                }
                _ if offset < 0 => format!("offset {offset} out of range for {len}-byte buffer"),
                _ => format!(
                    "{} requires a buffer of at least {end} bytes for {verb}ing {size} bytes at offset {offset} \
                     (actual buffer size is {len})",
                    if verb == "pack" { "pack_into" } else { "unpack_from" }
                ),
            },
        ))
    }
}

#[natives]
impl Functions {
    /// Gives the number of bytes that a format packs.
    fn calcsize(format: Compiled) -> usize {
        format.0.size
    }

    /// Gives the bytes of the values.
    fn pack<'v>(cx: &mut Context<'v>, format: Compiled, values: &[Value<'v>]) -> Result<Bytes<'v>> {
        format.0.pack(cx, "pack", values).map(|bytes| Bytes::new(cx, &bytes))
    }

    /// Writes the bytes of the values into a buffer at an offset.
    fn pack_into<'v>(
        cx: &mut Context<'v>,
        format: Compiled,
        buffer: Writable<'v>,
        offset: i64,
        values: &[Value<'v>],
    ) -> Result<()> {
        let bytes = format.0.pack(cx, "pack_into", values)?;
        let range = format.locate(cx, "pack", offset, buffer.len(cx))?;
        buffer.0.bytes_mut(cx)?[range].copy_from_slice(&bytes);
        Ok(())
    }

    /// Gives the values in a buffer of exactly the format's size.
    fn unpack<'v>(cx: &mut Context<'v>, format: Compiled, buffer: Buffer<'v>) -> Result<Tuple<'v>> {
        match buffer.detached(cx) {
            bytes if bytes.len() == format.0.size => format.0.unpack(cx, &bytes),
            _ => Err(failure(cx, format!("unpack requires a buffer of {} bytes", format.0.size))),
        }
    }

    /// Gives the values at an offset into a buffer.
    fn unpack_from<'v>(
        cx: &mut Context<'v>,
        format: Compiled,
        #[named] buffer: Buffer<'v>,
        #[named] offset: Option<i64>,
    ) -> Result<Tuple<'v>> {
        let range = format.locate(cx, "unpack", offset.unwrap_or(0), buffer.bytes(cx).len())?;
        let bytes = match buffer {
            Buffer::Fixed(bytes) => Cow::Borrowed(&bytes.bytes()[range]),
            _ => Cow::Owned(buffer.bytes(cx)[range].to_vec()),
        };
        format.0.unpack(cx, &bytes)
    }

    /// Gives an iterator that unpacks the format again and again, to the end of a buffer.
    fn iter_unpack<'v>(cx: &mut Context<'v>, format: Compiled, buffer: Value<'v>) -> Result<Records<'v>> {
        let size = format.0.size;
        if size == 0 {
            return Err(failure(cx, "cannot iteratively unpack with a struct of length 0"));
        } else if Buffer::required(cx, buffer)?.bytes(cx).len() % size != 0 {
            return Err(failure(cx, format!("iterative unpacking requires a buffer of a multiple of {size} bytes")));
        }
        Ok(Records::create(cx, &[*Data::new(cx, format), buffer, Value::int(0)]))
    }

    fn _clearcache(cx: &mut Context) {
        cx.state::<Cache>().0.clear();
    }
}

#[record(STRUCT)]
struct Struct<'v> {
    #[read_only]
    format: Value<'v>,
    /// None until it is initialized.
    parsed: Option<Data<'v, Compiled>>,
}

static STRUCT: ClassDef = ClassDef::new("Struct").module("_struct").fields(Struct::FIELDS).members(&[Members::ALL]);

impl Struct<'_> {
    fn compiled(self, cx: &Context) -> Result<Compiled> {
        let parsed = self.parsed(cx).map(|parsed| parsed.get(cx).clone());
        parsed.ok_or_else(|| cx.error(&classes::RUNTIME_ERROR, "Struct object is not initialized"))
    }
}

#[natives]
impl Members {
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, _args: Args<'_, 'v>) -> Result<Struct<'v>> {
        Struct::create_as(cx, cls, &[])
    }

    fn __init__<'v>(cx: &mut Context<'v>, this: Struct<'v>, #[named] format: Original<'v, Compiled>) -> Result<()> {
        let source = String::from_utf8_lossy(format_bytes(cx, format.1)?);
        this.set_format(cx, &*source);
        this.set_parsed(cx, Data::new(cx, format.0));
        Ok(())
    }

    #[getter]
    fn size(cx: &Context, this: Struct) -> Result<usize> {
        this.compiled(cx).map(Functions::calcsize)
    }

    /// Gives the bytes of the values.
    fn pack<'v>(cx: &mut Context<'v>, this: Struct<'v>, values: &[Value<'v>]) -> Result<Bytes<'v>> {
        Functions::pack(cx, this.compiled(cx)?, values)
    }

    /// Writes the bytes of the values into a buffer at an offset.
    fn pack_into<'v>(
        cx: &mut Context<'v>,
        this: Struct<'v>,
        buffer: Writable<'v>,
        offset: i64,
        values: &[Value<'v>],
    ) -> Result<()> {
        Functions::pack_into(cx, this.compiled(cx)?, buffer, offset, values)
    }

    /// Gives the values in a buffer of exactly the format's size.
    fn unpack<'v>(cx: &mut Context<'v>, this: Struct<'v>, buffer: Buffer<'v>) -> Result<Tuple<'v>> {
        Functions::unpack(cx, this.compiled(cx)?, buffer)
    }

    /// Gives the values at an offset into a buffer.
    fn unpack_from<'v>(
        cx: &mut Context<'v>,
        this: Struct<'v>,
        #[named] buffer: Buffer<'v>,
        #[named] offset: Option<i64>,
    ) -> Result<Tuple<'v>> {
        Functions::unpack_from(cx, this.compiled(cx)?, buffer, offset)
    }

    /// Gives an iterator that unpacks the format again and again, to the end of a buffer.
    fn iter_unpack<'v>(cx: &mut Context<'v>, this: Struct<'v>, buffer: Value<'v>) -> Result<Records<'v>> {
        Functions::iter_unpack(cx, this.compiled(cx)?, buffer)
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Struct<'v>) -> Result<String> {
        Ok(format!("{}({})", cx.short_type_name(*this), text::repr(cx, this.format(cx))?))
    }
}

#[record(RECORDS)]
struct Records<'v> {
    format: Data<'v, Compiled>,
    buffer: Value<'v>,
    offset: usize,
}

static RECORDS: ClassDef =
    ClassDef::new("unpack_iterator").module("_struct").fields(Records::FIELDS).members(&[RecordsMembers::ALL]).sealed();

#[natives]
impl RecordsMembers {
    fn __iter__<'v>(this: Records<'v>) -> Records<'v> {
        this
    }

    fn __length_hint__<'v>(cx: &mut Context<'v>, this: Records<'v>) -> Result<usize> {
        let len = Buffer::required(cx, this.buffer(cx))?.bytes(cx).len();
        Ok(len.saturating_sub(this.offset(cx)) / this.format(cx).get(cx).0.size)
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Records<'v>) -> Result<Value<'v>> {
        let buffer = Buffer::required(cx, this.buffer(cx))?;
        let (format, offset) = (this.format(cx).get(cx).clone(), this.offset(cx));
        if offset + format.0.size > buffer.bytes(cx).len() {
            return Ok(Value::UNBOUND);
        }
        this.set_offset(cx, offset + format.0.size);
        Ok(*Functions::unpack_from(cx, format, buffer, Some(offset as i64))?)
    }
}
