//! The module `codecs`.

use heddle::*;

use super::recover::registry;
use super::utf::Wide;
use super::{Codec, CodecName};
use crate::lang::python::ModuleDef;
use crate::lang::python::binary::Buffer;
use crate::lang::python::text::output::{copy_of, prepare};

pub static MODULE: ModuleDef = ModuleDef {
    functions: &[CodecFunctions::ALL],
    classes: &[&CODEC_INFO],
    finish: define_marks,
    ..ModuleDef::new("codecs", "Converts between text and bytes.")
};

static CODEC_INFO: ClassDef =
    ClassDef::new("CodecInfo").module("codecs").fields(CodecInfo::FIELDS).members(&[CodecInfoMembers::ALL]).sealed();

/// What `lookup` gives.
#[record(CODEC_INFO)]
struct CodecInfo<'v> {
    #[read_only]
    name: Str<'v>,
}

fn define_marks<'v>(cx: &mut Context<'v>, globals: Dict<'v>) -> Result<()> {
    globals.set_str(cx, "BOM_UTF8", Bytes::new(cx, "\u{feff}".as_bytes()));
    for (stem, unit) in [("BOM", 2), ("BOM_UTF16", 2), ("BOM_UTF32", 4)] {
        for (suffix, wide) in [("", Wide::native(unit)), ("_LE", Wide::little(unit)), ("_BE", Wide::big(unit))] {
            let mut mark = Vec::new();
            wide.write(&mut mark, 0xfeff);
            globals.set_str(cx, format!("{stem}{suffix}"), Bytes::new(cx, &mark));
        }
    }
    Ok(())
}

/// The encoded string, and the number of characters that it had.
fn encode<'v>(cx: &mut Context<'v>, string: Str, codec: CodecName) -> Result<(Bytes<'v>, usize)> {
    let bytes = super::encode(cx, string, &codec.encoding, &codec.errors)?;
    prepare(cx, bytes.len())?;
    Ok((Bytes::new(cx, &bytes), string.count()))
}

/// The decoded buffer, and the number of bytes that it had. The escape codecs take a string too, as UTF-8.
fn decode<'v>(cx: &mut Context<'v>, source: Value<'v>, name: CodecName) -> Result<(Str<'v>, usize)> {
    let codec = Codec::find(cx, &name.encoding)?;
    let bytes = match Str::of(source).filter(|_| matches!(codec, Codec::Escape | Codec::RawEscape)) {
        Some(string) => Codec::Utf8.encode(cx, string, "strict")?,
        None => {
            let buffer = Buffer::of(cx, source)?;
            let refusal = || cx.type_error(format!("a bytes-like object is required, not '{}'", cx.type_name(source)));
            let buffer = buffer.ok_or_else(refusal)?;
            copy_of(cx, buffer)?
        }
    };
    Ok((codec.decode(cx, &bytes, &name.errors)?, bytes.len()))
}

#[natives]
impl CodecFunctions {
    /// Returns the bytes of a string in an encoding, UTF-8 by default.
    fn encode<'v>(
        cx: &mut Context<'v>,
        #[named] obj: Str<'v>,
        #[named] encoding: Option<Str<'v>>,
        #[named] errors: Option<Str<'v>>,
    ) -> Result<Bytes<'v>> {
        encode(cx, obj, CodecName::new(encoding, errors)).map(|(bytes, _)| bytes)
    }

    /// Returns the string that bytes hold in an encoding, UTF-8 by default.
    fn decode<'v>(
        cx: &mut Context<'v>,
        #[named] obj: Value<'v>,
        #[named] encoding: Option<Str<'v>>,
        #[named] errors: Option<Str<'v>>,
    ) -> Result<Str<'v>> {
        decode(cx, obj, CodecName::new(encoding, errors)).map(|(string, _)| string)
    }

    /// Returns the codec with a name or an alias, or raises LookupError.
    fn lookup<'v>(cx: &mut Context<'v>, encoding: Str<'v>) -> Result<Value<'v>> {
        let codec = Codec::find(cx, &encoding.text().to_string_lossy())?;
        Ok(*CodecInfo::create(cx, &[*cx.str(codec.name())]))
    }

    /// Names a function that takes a Unicode error, and returns a replacement and the position to go on from.
    fn register_error<'v>(cx: &mut Context<'v>, errors: Name<'v>, handler: Value<'v>) -> Result<()> {
        if !cx.is_callable(handler) {
            return Err(cx.type_error("handler must be callable"));
        }
        registry(cx).set_name(cx, errors, handler);
        Ok(())
    }
}

#[natives]
impl CodecInfoMembers {
    /// Returns the bytes of a string, and the number of characters that were read.
    fn encode<'v>(
        cx: &mut Context<'v>,
        this: CodecInfo<'v>,
        input: Str<'v>,
        #[named] errors: OrNone<Str<'v>>,
    ) -> Result<(Bytes<'v>, usize)> {
        encode(cx, input, CodecName::new(Some(this.name(cx)), errors.0))
    }

    /// Returns the string that bytes hold, and the number of bytes that were read.
    fn decode<'v>(
        cx: &mut Context<'v>,
        this: CodecInfo<'v>,
        input: Value<'v>,
        #[named] errors: OrNone<Str<'v>>,
    ) -> Result<(Str<'v>, usize)> {
        decode(cx, input, CodecName::new(Some(this.name(cx)), errors.0))
    }
}
