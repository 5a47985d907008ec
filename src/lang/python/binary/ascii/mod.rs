//! The module `binascii`.

mod quoted;
mod sextets;

use std::borrow::Cow;

use heddle::*;

use super::{Buffer, hex};
use crate::lang::python::ModuleDef;

pub(super) static MODULE: ModuleDef = ModuleDef {
    functions: &[Functions::ALL],
    classes: &[&ERROR, &INCOMPLETE],
    finish: |cx, globals| {
        for (alias, name) in [("b2a_hex", "hexlify"), ("a2b_hex", "unhexlify")] {
            globals.set_str(cx, alias, globals.get_str(cx, name));
        }
        Ok(())
    },
    ..ModuleDef::new("binascii", "Conversions between bytes and their spellings in ASCII.")
};

static ERROR: ClassDef = ClassDef::new("Error").module("binascii").extends(&classes::VALUE_ERROR);
static INCOMPLETE: ClassDef = ClassDef::new("Incomplete").module("binascii").extends(&classes::EXCEPTION);

/// The bytes that some text spells, or what is wrong with it.
type Decoded = std::result::Result<Vec<u8>, Cow<'static, str>>;

/// An argument that is bytes, or a string of ASCII.
struct Spelled<'v>(Cow<'v, [u8]>);

impl<'v> FromValue<'v> for Spelled<'v> {
    fn expected() -> &'static str {
        "bytes, buffer or ASCII string"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        let bytes = match Str::of(value) {
            Some(string) if string.is_ascii() => string.text().as_bytes().into(),
            Some(_) => return Err(cx.value_error("string argument should contain only ASCII characters")),
            None => Buffer::of(cx, value)?.map(|buffer| buffer.detached(cx)).ok_or_else(|| {
                cx.type_error(format!("argument should be {}, not '{}'", Self::expected(), cx.type_name(value)))
            })?,
        };
        Ok(Some(Self(bytes)))
    }
}

impl Spelled<'_> {
    fn decode<'w>(self, cx: &Context<'w>, decode: impl FnOnce(&[u8]) -> Decoded) -> Result<Bytes<'w>> {
        cx.spend(self.0.len());
        decode(&self.0).map(|bytes| Bytes::new(cx, &bytes)).map_err(|complaint| cx.error(&ERROR, &*complaint))
    }
}

/// Runs an encoder that writes at most `growth` bytes for each that it reads.
fn encode<'v>(
    cx: &mut Context<'v>,
    data: Buffer,
    growth: usize,
    encode: impl FnOnce(&[u8]) -> Vec<u8>,
) -> Result<Bytes<'v>> {
    let bytes = data.detached(cx);
    cx.reserve(bytes.len(), growth).map(|()| Bytes::new(cx, &encode(&bytes)))
}

/// The low bits of an integer, in two's complement.
fn low_bits(Index(int): Index) -> u32 {
    u32::try_from(&*int.to_big() & dashu_int::IBig::from(u32::MAX)).unwrap_or_default()
}

#[natives]
impl Functions {
    /// Gives two hexadecimal digits for each byte, with a separator every `bytes_per_sep` bytes.
    fn hexlify<'v>(
        cx: &mut Context<'v>,
        #[named] data: Buffer<'v>,
        #[named] sep: Option<Value<'v>>,
        #[named] bytes_per_sep: Option<i64>,
    ) -> Result<Bytes<'v>> {
        hex::spell(cx, data, sep, bytes_per_sep).map(|digits| Bytes::new(cx, digits.as_bytes()))
    }

    /// Gives the bytes that pairs of hexadecimal digits spell.
    fn unhexlify<'v>(cx: &Context<'v>, hexstr: Spelled<'v>) -> Result<Bytes<'v>> {
        hexstr.decode(cx, |digits| match digits.len() % 2 {
            0 => {
                digits.chunks(2).map(hex::pair_value).collect::<Option<_>>().ok_or("Non-hexadecimal digit found".into())
            }
            _ => Err("Odd-length string".into()),
        })
    }

    /// Encodes bytes as one line of base 64.
    fn b2a_base64<'v>(
        cx: &mut Context<'v>,
        data: Buffer<'v>,
        #[named_only] newline: Option<bool>,
    ) -> Result<Bytes<'v>> {
        encode(cx, data, 2, |bytes| sextets::encode_base64(bytes, newline != Some(false)))
    }

    /// Decodes base 64. Unless `strict_mode` is true, it skips what is not in the alphabet.
    fn a2b_base64<'v>(
        cx: &Context<'v>,
        data: Spelled<'v>,
        #[named_only] strict_mode: Option<bool>,
    ) -> Result<Bytes<'v>> {
        data.decode(cx, |text| sextets::decode_base64(text, strict_mode == Some(true)))
    }

    /// Encodes at most 45 bytes as one uuencoded line.
    fn b2a_uu<'v>(cx: &mut Context<'v>, data: Buffer<'v>, #[named_only] backtick: Option<bool>) -> Result<Bytes<'v>> {
        if data.bytes(cx).len() > 45 {
            return Err(cx.error(&ERROR, "At most 45 bytes at once"));
        }
        encode(cx, data, 2, |bytes| sextets::encode_uu(bytes, backtick == Some(true)))
    }

    /// Decodes one uuencoded line.
    fn a2b_uu<'v>(cx: &Context<'v>, data: Spelled<'v>) -> Result<Bytes<'v>> {
        data.decode(cx, sextets::decode_uu)
    }

    /// Encodes bytes as quoted-printable text.
    fn b2a_qp<'v>(
        cx: &mut Context<'v>,
        #[named] data: Buffer<'v>,
        #[named] quotetabs: Option<bool>,
        #[named] istext: Option<bool>,
        #[named] header: Option<bool>,
    ) -> Result<Bytes<'v>> {
        let style = quoted::Style {
            quotes_blanks: quotetabs == Some(true),
            is_text: istext != Some(false),
            is_header: header == Some(true),
        };
        encode(cx, data, 4, |bytes| style.encode(bytes))
    }

    /// Decodes quoted-printable text.
    fn a2b_qp<'v>(cx: &Context<'v>, #[named] data: Spelled<'v>, #[named] header: Option<bool>) -> Result<Bytes<'v>> {
        data.decode(cx, |text| Ok(quoted::decode(text, header == Some(true))))
    }

    /// Gives the CRC-32 of the bytes, going on from an earlier one.
    fn crc32(cx: &Context, data: Buffer, crc: Option<Index>) -> u32 {
        let (mut hasher, bytes) = (crc32fast::Hasher::new_with_initial(crc.map_or(0, low_bits)), data.bytes(cx));
        cx.spend(bytes.len());
        hasher.update(&bytes);
        hasher.finalize()
    }

    /// Gives the 16-bit CRC-CCITT of the bytes, going on from an earlier one.
    fn crc_hqx(cx: &Context, data: Buffer, crc: Index) -> u32 {
        const POLYNOMIAL: u16 = 0x1021;
        let shift = |crc: u16, _| crc << 1 ^ if crc >> 15 == 1 { POLYNOMIAL } else { 0 };
        let add = |crc: u16, &byte: &u8| (0..8).fold(crc ^ u16::from(byte) << 8, shift);
        data.detached(cx).iter().fold(low_bits(crc) as u16, add).into()
    }
}
