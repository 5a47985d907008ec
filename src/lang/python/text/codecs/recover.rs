//! Error handlers: what takes the place of input that a codec cannot convert.

use heddle::text::{Text, TextBuf};
use heddle::*;

use super::utf::is_surrogate;
use super::{Codec, Fault};
use crate::lang::python::errors::{UNICODE_DECODE_ERROR, UNICODE_ENCODE_ERROR};
use crate::lang::python::text::output::{append, make_room};
use crate::lang::python::text::quote::push_hex_escape;
use crate::lang::python::text::unicode;

/// Where `surrogateescape` keeps the bytes from 0x80 up.
const ESCAPED_BYTES: std::ops::Range<u32> = 0xdc80..0xdd00;
/// An upper bound on what a built-in handler writes for one character or byte.
const LONGEST_REPLACEMENT: usize = 512;

/// The handlers that guest code has registered, by name.
pub(super) fn registry<'v>(cx: &Context<'v>) -> Dict<'v> {
    static HANDLERS: Key = Key::new();
    cx.stored(&HANDLERS).and_then(Dict::exact).unwrap_or_else(|| {
        let handlers = Dict::new(cx);
        cx.store(&HANDLERS, *handlers);
        handlers
    })
}

/// What a handler gives for characters that cannot be encoded.
pub(super) enum Replacement<'v> {
    /// It is in the output already.
    Written,
    Bytes(&'v [u8]),
    /// It has yet to be encoded.
    Text(&'v Text),
}

/// One conversion's means of dealing with faults. Their spans are indices into its source.
pub(super) struct Recovery<'a> {
    pub codec: Codec,
    /// The name of the handler.
    pub errors: &'a str,
    /// The plain string or bytes that are being converted.
    pub source: Value<'a>,
}

impl Recovery<'_> {
    fn exception<'v>(&self, cx: &mut Context<'v>, fault: &Fault) -> Result<Exception<'v>> {
        let class = if Str::exact(self.source).is_some() { &UNICODE_ENCODE_ERROR } else { &UNICODE_DECODE_ERROR };
        let [start, end] = [fault.span.start, fault.span.end].map(|index| index.into_value(cx));
        let arguments = [*cx.str(self.codec.label()), self.source, start, end, *cx.str(fault.reason)];
        cx.call(*cx.class(class), &arguments).map(Exception::from_slot)
    }

    /// Raises the error for a fault.
    pub fn raise(&self, cx: &mut Context, fault: &Fault) -> Thrown {
        self.exception(cx, fault).map_or_else(|thrown| thrown, |exception| cx.raise(exception))
    }

    /// Calls the registered handler. Returns its replacement, which has to be `acceptable`, and where to go on.
    fn ask_guest<'v>(
        &self,
        cx: &mut Context<'v>,
        fault: &Fault,
        acceptable: fn(Value) -> bool,
        complaint: &str,
    ) -> Result<(Value<'v>, usize)> {
        let unknown = || cx.error(&classes::LOOKUP_ERROR, format!("unknown error handler name '{}'", self.errors));
        let handler = registry(cx).get_str(cx, self.errors).ok_or_else(unknown)?;
        let exception = self.exception(cx, fault)?;
        let (replacement, position) = match Tuple::of(cx.call(handler, &[*exception])?).map(Tuple::items) {
            Some(&[replacement, position]) if acceptable(replacement) => (replacement, cx.index_i64(position)?),
            _ => return Err(cx.type_error(complaint)),
        };
        let len = cx.len(self.source)?;
        let position = if position < 0 { position + len as i64 } else { position };
        let resume = usize::try_from(position).ok().filter(|&resume| resume <= len).ok_or_else(|| {
            cx.error(&classes::INDEX_ERROR, format!("position {position} from error handler out of bounds"))
        })?;
        Ok((replacement, resume))
    }

    /// Returns what stands for some characters, and the index at which to go on.
    pub fn for_encoding<'v>(
        &self,
        cx: &mut Context<'v>,
        fault: &Fault,
        out: &mut Vec<u8>,
    ) -> Result<(Replacement<'v>, usize)> {
        let (codec, mut spelling) = (self.codec.unmarked(), Vec::new());
        let characters = Str::from_slot(self.source).part(fault.span.start, fault.span.end).code_points();
        for (index, point) in fault.span.clone().zip(characters) {
            cx.poll()?;
            make_room(cx, out, LONGEST_REPLACEMENT)?;
            spelling.clear();
            match (self.errors, codec) {
                ("ignore", _) => break,
                ("replace", _) => spelling.push(b'?'),
                ("xmlcharrefreplace", _) => spelling.extend(format!("&#{point};").bytes()),
                ("namereplace", _) if let Some(name) = unicode::name_of(point) => {
                    spelling.extend(format!("\\N{{{name}}}").bytes());
                }
                ("backslashreplace" | "namereplace", _) => push_hex_escape(&mut spelling, point),
                ("surrogateescape", _) if codec.unit() == 1 && ESCAPED_BYTES.contains(&point) => out.push(point as u8),
                ("surrogateescape", _) if codec.label() != "charmap" => {
                    return Err(self.raise(cx, &Fault { span: index..fault.span.end, ..*fault }));
                }
                ("surrogatepass", Codec::Utf8) => out.extend(TextBuf::from_iter([point]).as_bytes()),
                ("surrogatepass", Codec::Wide(wide)) => wide.write(out, point),
                ("strict" | "surrogateescape" | "surrogatepass", _) => return Err(self.raise(cx, fault)),
                _ => return self.guest_replacement(cx, fault),
            }
            // Every codec can encode ASCII.
            _ = codec.encode_run(Text::from_encoded(&spelling), out);
        }
        Ok((Replacement::Written, fault.span.end))
    }

    fn guest_replacement<'v>(&self, cx: &mut Context<'v>, fault: &Fault) -> Result<(Replacement<'v>, usize)> {
        let acceptable = |value: Value| Str::of(value).is_some() || Bytes::of(value).is_some();
        let (value, resume) =
            self.ask_guest(cx, fault, acceptable, "encoding error handler must return (str/bytes, int) tuple")?;
        let bytes = || Replacement::Bytes(Bytes::from_slot(value).bytes());
        Ok((Str::of(value).map_or_else(bytes, |string| Replacement::Text(string.text())), resume))
    }

    /// Appends what stands for some bytes, and returns the offset at which to go on.
    pub fn for_decoding(&self, cx: &mut Context, fault: &Fault, out: &mut TextBuf) -> Result<usize> {
        let rest = &Bytes::from_slot(self.source).bytes()[fault.span.start..];
        let bad = &rest[..fault.span.len()];
        make_room(cx, out.encoded_mut(), 4 * bad.len())?;
        match self.errors {
            "ignore" => {}
            "replace" => out.push("\u{fffd}"),
            "backslashreplace" => bad.iter().for_each(|&byte| push_hex_escape(out.encoded_mut(), byte.into())),
            "surrogateescape" if !bad[0].is_ascii() => {
                let escaped = bad.iter().take(4).take_while(|byte| !byte.is_ascii());
                let count = escaped.inspect(|&&byte| out.push_code_point(0xdc00 | u32::from(byte))).count();
                return Ok(fault.span.start + count);
            }
            "surrogatepass" if let Some((point, size)) = self.read_surrogate(rest) => {
                out.push_code_point(point);
                return Ok(fault.span.start + size);
            }
            "strict" | "surrogateescape" | "surrogatepass" => return Err(self.raise(cx, fault)),
            "xmlcharrefreplace" | "namereplace" => {
                return Err(cx.type_error("don't know how to handle UnicodeDecodeError in error callback"));
            }
            _ => {
                let complaint = "decoding error handler must return (str, int) tuple";
                let (string, resume) = self.ask_guest(cx, fault, |value| Str::of(value).is_some(), complaint)?;
                return append(cx, out.encoded_mut(), Str::from_slot(string).text().as_bytes()).map(|()| resume);
            }
        }
        Ok(fault.span.end)
    }

    /// The surrogate that some bytes start with, if it is encoded as any other code point would be, and its size.
    fn read_surrogate(&self, bytes: &[u8]) -> Option<(u32, usize)> {
        match (self.codec, bytes) {
            (Codec::Utf8, [0xed, 0xa0..=0xbf, 0x80..=0xbf, ..]) => {
                Text::from_encoded(&bytes[..3]).code_points().next().map(|point| (point, 3))
            }
            (Codec::Wide(wide), _) => wide.read(bytes).filter(|&unit| is_surrogate(unit)).map(|unit| (unit, wide.unit)),
            _ => None,
        }
    }
}
