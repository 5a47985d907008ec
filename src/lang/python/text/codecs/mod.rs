//! Encodings.
//!
//! A codec converts until it meets a [`Fault`]. The drivers here then ask the error handler what to
//! write in its place, and where to go on.

mod escape;
mod module;
mod narrow;
mod recover;
mod utf;

use std::borrow::Cow;
use std::ops::Range;

use heddle::text::{Text, TextBuf};
use heddle::*;

use super::output::{append, make_room, prepare};
pub(super) use module::MODULE;
use narrow::Narrow;
use recover::{Recovery, Replacement};
use utf::Wide;

/// The names of an encoding and of an error handler, as optional arguments give them.
pub struct CodecName<'v> {
    pub encoding: Cow<'v, str>,
    pub errors: Cow<'v, str>,
}

impl<'v> CodecName<'v> {
    pub fn new(encoding: Option<Str<'v>>, errors: Option<Str<'v>>) -> Self {
        let or = |name: Option<Str<'v>>, default| name.map_or(Cow::from(default), |name| name.text().to_string_lossy());
        Self { encoding: or(encoding, "utf-8"), errors: or(errors, "strict") }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Codec {
    Utf8,
    /// UTF-8 after a byte order mark.
    MarkedUtf8,
    Narrow(Narrow),
    Wide(Wide),
    /// UTF-16 or UTF-32 after a byte order mark, by the size of a unit.
    MarkedWide(usize),
    Escape,
    RawEscape,
}

/// Each codec, with its name and then its aliases. The aliases have no punctuation.
static CODECS: &[(Codec, &str, &[&str])] = &[
    (Codec::Utf8, "utf-8", &["utf8", "u8", "utf", "cp65001"]),
    (Codec::Narrow(Narrow::Ascii), "ascii", &["ascii", "usascii", "us", "646", "ansix3.41968"]),
    (Codec::Narrow(Narrow::Latin1), "iso8859-1", &["latin1", "latin", "l1", "iso88591", "8859", "cp819"]),
    (Codec::Narrow(Narrow::Windows1252), "cp1252", &["cp1252", "windows1252", "1252"]),
    (Codec::MarkedUtf8, "utf-8-sig", &["utf8sig"]),
    (Codec::MarkedWide(2), "utf-16", &["utf16", "u16"]),
    (Codec::Wide(Wide::little(2)), "utf-16-le", &["utf16le"]),
    (Codec::Wide(Wide::big(2)), "utf-16-be", &["utf16be"]),
    (Codec::MarkedWide(4), "utf-32", &["utf32", "u32"]),
    (Codec::Wide(Wide::little(4)), "utf-32-le", &["utf32le"]),
    (Codec::Wide(Wide::big(4)), "utf-32-be", &["utf32be"]),
    (Codec::Escape, "unicode-escape", &["unicodeescape"]),
    (Codec::RawEscape, "raw-unicode-escape", &["rawunicodeescape"]),
];

/// Input that a codec cannot convert.
struct Fault {
    /// Where it lies, in bytes.
    span: Range<usize>,
    reason: &'static str,
}

/// How a run of conversion ends.
type Run = std::result::Result<(), Fault>;

impl Codec {
    fn find(cx: &Context, name: &str) -> Result<Self> {
        if name == "utf-8" {
            return Ok(Self::Utf8);
        }
        let letters = || name.bytes().filter(|byte| !b"-_ ".contains(byte)).map(|byte| byte.to_ascii_lowercase());
        let found = CODECS.iter().find(|(.., aliases)| aliases.iter().any(|alias| alias.bytes().eq(letters())));
        found
            .map(|&(codec, ..)| codec)
            .ok_or_else(|| cx.error(&classes::LOOKUP_ERROR, format!("unknown encoding: {name}")))
    }

    fn name(self) -> &'static str {
        CODECS.iter().find(|(codec, ..)| *codec == self).map_or("", |(_, name, _)| name)
    }

    /// What its errors call it.
    fn label(self) -> &'static str {
        match self {
            Self::MarkedUtf8 => "utf-8",
            Self::Narrow(Narrow::Latin1) => "latin-1",
            Self::Narrow(Narrow::Windows1252) => "charmap",
            Self::Escape => "unicodeescape",
            Self::RawEscape => "rawunicodeescape",
            _ => self.name(),
        }
    }

    /// The size of its units, in bytes.
    fn unit(self) -> usize {
        match self {
            Self::Wide(Wide { unit, .. }) | Self::MarkedWide(unit) => unit,
            _ => 1,
        }
    }

    /// The codec that writes what follows any byte order mark.
    fn unmarked(self) -> Self {
        match self {
            Self::MarkedUtf8 => Self::Utf8,
            Self::MarkedWide(unit) => Self::Wide(Wide::native(unit)),
            _ => self,
        }
    }

    /// An upper bound on the bytes that it writes for each that it reads.
    fn growth(self, encodes: bool) -> usize {
        match (self.unmarked(), encodes) {
            (Self::Escape | Self::RawEscape, true) => 4,
            (Self::Wide(wide), true) => wide.unit,
            (Self::Narrow(Narrow::Windows1252), false) => 3,
            (Self::Narrow(Narrow::Latin1) | Self::Wide(_) | Self::Escape | Self::RawEscape, false) => 2,
            _ => 1,
        }
    }

    fn encode_run(self, text: &Text, out: &mut Vec<u8>) -> Run {
        match self {
            Self::Utf8 | Self::MarkedUtf8 => utf::encode_utf8(text, out),
            Self::Narrow(narrow) => narrow.encode(text, out),
            Self::Wide(wide) => wide.encode(text, out),
            Self::MarkedWide(unit) => Wide::native(unit).encode(text, out),
            Self::Escape | Self::RawEscape => {
                escape::encode(text, out, self == Self::RawEscape);
                Ok(())
            }
        }
    }

    fn decode_run(self, bytes: &[u8], out: &mut TextBuf) -> Run {
        match self {
            Self::Utf8 | Self::MarkedUtf8 => utf::decode_utf8(bytes, out),
            Self::Narrow(narrow) => narrow.decode(bytes, out),
            Self::Wide(wide) => wide.decode(bytes, out),
            Self::MarkedWide(unit) => Wide::native(unit).decode(bytes, out),
            Self::Escape | Self::RawEscape => escape::decode(bytes, out, self == Self::RawEscape),
        }
    }

    fn encode(self, cx: &mut Context, string: Str, errors: &str) -> Result<Vec<u8>> {
        let (text, mut out) = (string.text(), Vec::new());
        if self != self.unmarked() {
            _ = self.encode_run(Text::new("\u{feff}"), &mut out);
        }
        let recovery = Recovery { codec: self, errors, source: *string };
        let (mut offset, mut index) = (0, 0);
        loop {
            let rest = text.slice(offset..);
            make_room(cx, &mut out, rest.len() * self.growth(true))?;
            let Err(Fault { span, reason }) = self.encode_run(rest, &mut out) else { return Ok(out) };
            cx.spend(span.end);
            cx.poll()?;
            let start = index + rest.slice(..span.start).count();
            let fault = Fault { span: start..start + rest.slice(span).count(), reason };
            index = cx.scope(|cx| {
                let (replacement, resume) = recovery.for_encoding(cx, &fault, &mut out)?;
                let fits = match replacement {
                    Replacement::Written => true,
                    Replacement::Bytes(bytes) => {
                        append(cx, &mut out, bytes)?;
                        bytes.len().is_multiple_of(self.unit())
                    }
                    Replacement::Text(text) => {
                        make_room(cx, &mut out, text.len() * self.growth(true))?;
                        let is_allowed = matches!(self, Self::Narrow(_)) || text.as_bytes().is_ascii();
                        is_allowed && self.encode_run(text, &mut out).is_ok()
                    }
                };
                if fits { Ok(resume) } else { Err(recovery.raise(cx, &fault)) }
            })?;
            offset = string.offset_of(index);
        }
    }

    fn decode<'v>(self, cx: &mut Context<'v>, mut bytes: &[u8], errors: &str) -> Result<Str<'v>> {
        let (mut codec, mut offset) = (self.unmarked(), 0);
        match self {
            Self::MarkedUtf8 => bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes),
            Self::MarkedWide(unit) if let Some(wide) = Wide::marked(bytes, unit) => {
                (codec, offset) = (Self::Wide(wide), unit);
            }
            _ => {}
        }
        if codec == Self::Utf8
            && let Ok(text) = str::from_utf8(bytes)
        {
            return prepare(cx, text.len()).map(|()| cx.str(text));
        }
        let (mut out, mut source) = (TextBuf::new(), None);
        loop {
            let rest = &bytes[offset..];
            make_room(cx, out.encoded_mut(), rest.len() * codec.growth(false))?;
            let Err(Fault { span, reason }) = codec.decode_run(rest, &mut out) else { return Ok(cx.string(out)) };
            cx.spend(span.end);
            cx.poll()?;
            let fault = Fault { span: offset + span.start..offset + span.end, reason };
            let source = *source.get_or_insert_with(|| *Bytes::new(cx, bytes));
            offset = cx.scope(|cx| Recovery { codec, errors, source }.for_decoding(cx, &fault, &mut out))?;
        }
    }
}

/// `string.encode(encoding, errors)`.
pub fn encode(cx: &mut Context, string: Str, encoding: &str, errors: &str) -> Result<Vec<u8>> {
    Codec::find(cx, encoding)?.encode(cx, string, errors)
}

/// `bytes.decode(encoding, errors)`.
pub fn decode<'v>(cx: &mut Context<'v>, bytes: &[u8], encoding: &str, errors: &str) -> Result<Str<'v>> {
    if bytes.is_empty() {
        return Ok(cx.str(""));
    }
    Codec::find(cx, encoding)?.decode(cx, bytes, errors)
}

/// Writes each code point of some text until `write` refuses one, which it then leaves unwritten.
/// The fault takes in those that follow for as long as they are `also_bad`.
#[inline]
fn encode_each(
    text: &Text,
    reason: &'static str,
    also_bad: impl Fn(u32) -> bool,
    mut write: impl FnMut(u32) -> bool,
) -> Run {
    let mut points = text.code_points();
    while let (start, Some(point)) = (text.len() - points.rest().len(), points.next()) {
        if !write(point) {
            while points.clone().next().is_some_and(&also_bad) {
                points.next();
            }
            return Err(Fault { span: start..text.len() - points.rest().len(), reason });
        }
    }
    Ok(())
}
