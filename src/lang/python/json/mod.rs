//! `json`.
//!
//! A call with no options goes straight to `read` or `write`. Any other builds a `JSONDecoder` or a
//! `JSONEncoder`, so that subclasses have their say.

mod decoder;
mod encoder;
mod read;
mod strings;
mod write;

use heddle::*;

use self::decoder::{DECODE_ERROR, DECODER};
use self::encoder::ENCODER;
use self::read::{Hooks, Reader};
use super::binary::Buffer;
use super::system::import_module;
use super::{Area, ModuleDef};

pub(super) static AREA: Area = Area { modules: &[&MODULE, &decoder::MODULE, &encoder::MODULE], ..Area::EMPTY };

static MODULE: ModuleDef = ModuleDef {
    functions: &[Functions::ALL],
    classes: &[&DECODER, &DECODE_ERROR, &ENCODER],
    finish: |cx, globals| {
        let public = vec!["dump", "dumps", "load", "loads", "JSONDecoder", "JSONDecodeError", "JSONEncoder"];
        globals.set_str(cx, "__all__", public);
        ["json.decoder", "json.encoder"].into_iter().try_for_each(|name| import_module(cx, name).map(drop))
    },
    ..ModuleDef::new("json", "Reading and writing JSON.")
};

/// Calls the class that the option `cls` names, by default this one, with the other options.
fn instantiate<'v>(cx: &mut Context<'v>, default: &'static ClassDef, options: Dict<'v>) -> Result<Value<'v>> {
    let class = options.remove_name(cx, cx.name("cls")).and_then(Value::some).unwrap_or_else(|| *cx.class(default));
    let step = cx.start_spread(class, &[], Some(options))?;
    cx.finish(step)
}

/// The encoder for some options. It is given each standard one, whether or not the caller was.
fn encoder_for<'v>(cx: &mut Context<'v>, given: Keywords<'_, 'v>) -> Result<Value<'v>> {
    let options = Dict::new(cx);
    encoder::DEFAULTS.into_iter().for_each(|(name, value)| options.set_str(cx, name, value));
    given.iter().for_each(|(name, value)| options.set_name(cx, name, value));
    instantiate(cx, &ENCODER, options)
}

/// The encoding of some JSON, by its byte order mark or by where its first characters have zeros.
fn encoding_of(bytes: &[u8]) -> &'static str {
    match bytes {
        [0, 0, 0xfe, 0xff, ..] | [0xff, 0xfe, 0, 0, ..] => "utf-32",
        [0xfe, 0xff, ..] | [0xff, 0xfe, ..] => "utf-16",
        [0xef, 0xbb, 0xbf, ..] => "utf-8-sig",
        [0, 0, _, _, ..] => "utf-32-be",
        [0, _] | [0, _, _, _, ..] => "utf-16-be",
        [_, 0, 0, 0, ..] => "utf-32-le",
        [_, 0] | [_, 0, _, _, ..] => "utf-16-le",
        _ => "utf-8",
    }
}

fn document<'v>(cx: &mut Context<'v>, given: Value<'v>) -> Result<Str<'v>> {
    if let Some(string) = Str::of(given) {
        return match string.code_point(0) {
            Some(0xfeff) => Err(decoder::fault(cx, "Unexpected UTF-8 BOM (decode using utf-8-sig)", string, 0)),
            _ => Ok(string),
        };
    }
    let refuse = |cx: &Context| {
        cx.type_error(format!("the JSON object must be str, bytes or bytearray, not {}", cx.type_name(given)))
    };
    let buffer = Bytes::of(given).map(Buffer::Fixed).or(ByteArray::of(given).map(Buffer::Mutable));
    let encoding = encoding_of(&buffer.ok_or_else(|| refuse(cx))?.bytes(cx));
    let decoded = cx.call_method(given, "decode", &[*cx.str(encoding), *cx.str("surrogatepass")])?;
    Str::of(decoded).ok_or_else(|| refuse(cx))
}

#[natives]
impl Functions {
    /// Gives an object as JSON. The options are `cls` and those of `JSONEncoder`.
    fn dumps<'v>(cx: &mut Context<'v>, #[named] obj: Value<'v>, options: Keywords<'_, 'v>) -> Result<Value<'v>> {
        if options.is_empty() {
            return write::to_string(cx, &write::Style::DEFAULT, obj).map(|text| *text);
        }
        let encoder = encoder_for(cx, options)?;
        cx.call_method(encoder, "encode", &[obj])
    }

    /// Writes an object to a file as JSON. The options are those of `dumps`.
    fn dump<'v>(
        cx: &mut Context<'v>,
        #[named] obj: Value<'v>,
        #[named] fp: Value<'v>,
        options: Keywords<'_, 'v>,
    ) -> Result<()> {
        let encoder = encoder_for(cx, options)?;
        let chunks = cx.call_method(encoder, "iterencode", &[obj])?;
        cx.for_each(chunks, |cx, chunk| cx.call_method(fp, "write", &[chunk]).map(drop))
    }

    /// Gives the object in some JSON. The options are `cls` and those of `JSONDecoder`.
    fn loads<'v>(cx: &mut Context<'v>, #[named] s: Value<'v>, options: Keywords<'_, 'v>) -> Result<Value<'v>> {
        let document = document(cx, s)?;
        if options.is_empty() {
            return Reader::new(document, 0, Hooks::default()).whole(cx);
        }
        let kept = Dict::new(cx);
        for (name, value) in options.iter() {
            if !(value.is_none() && Hooks::NAMES.iter().any(|&hook| name.text() == hook)) {
                kept.set_name(cx, name, value);
            }
        }
        let decoder = instantiate(cx, &DECODER, kept)?;
        cx.call_method(decoder, "decode", &[*document])
    }

    /// Gives the object in a file of JSON. The options are those of `loads`.
    fn load<'v>(cx: &mut Context<'v>, #[named] fp: Value<'v>, options: Keywords<'_, 'v>) -> Result<Value<'v>> {
        let contents = cx.call_method(fp, "read", &[])?;
        Self::loads(cx, contents, options)
    }

    /// Gives the name of the encoding that some bytes of JSON are in.
    fn detect_encoding(cx: &Context, b: Buffer) -> &'static str {
        encoding_of(&b.bytes(cx))
    }
}
