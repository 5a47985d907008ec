//! Text and bytes, as natives take and give them.

use std::borrow::Cow;
use std::ops::Deref;

use super::*;

/// A string, as Rust sees it.
pub(super) struct Utf8<'v>(pub Cow<'v, str>);

/// Bytes, the UTF-8 of a string, or a list of byte values. It is a copy wherever the original can change.
#[derive(Default)]
pub(super) struct Binary<'v>(pub Cow<'v, [u8]>);

impl Deref for Utf8<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Deref for Binary<'_> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl<'v> FromValue<'v> for Utf8<'v> {
    fn expected() -> &'static str {
        "string"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        Ok(Str::exact(value).map(|string| {
            cx.spend(string.text().len());
            Self(value::lossy(string))
        }))
    }
}

impl<'v> FromValue<'v> for Binary<'v> {
    fn expected() -> &'static str {
        "string or bytes"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        let bytes: Cow<[u8]> = match view(cx, value) {
            View::String(string) => match value::lossy(string) {
                Cow::Borrowed(text) => text.as_bytes().into(),
                Cow::Owned(text) => text.into_bytes().into(),
            },
            View::Bytes(bytes) => {
                cx.reserve(bytes.bytes(cx).len(), 1)?;
                bytes.bytes(cx).to_vec().into()
            }
            View::List(list) => {
                let bytes = list.items(cx).iter().map(|item| u8::try_from(item.as_small_int()?).ok());
                let bytes = bytes.collect::<Option<Vec<_>>>();
                bytes.ok_or_else(|| cx.type_error("Expected a list of integers from 0 to 255."))?.into()
            }
            _ => return Ok(None),
        };
        cx.spend(bytes.len());
        Ok(Some(Self(bytes)))
    }
}

impl<'v> IntoValue<'v> for Binary<'_> {
    fn into_value(self, cx: &Context<'v>) -> Value<'v> {
        *ByteArray::new(cx, self.0.into_owned())
    }
}

impl From<Vec<u8>> for Binary<'_> {
    fn from(bytes: Vec<u8>) -> Self {
        Self(bytes.into())
    }
}

/// Text from outside. What is not UTF-8 becomes U+FFFD.
pub(super) fn decode_text(cx: &mut Context, bytes: Vec<u8>) -> Result<String> {
    cx.spend(bytes.len());
    String::from_utf8(bytes).or_else(|error| {
        cx.reserve(error.as_bytes().len(), char::REPLACEMENT_CHARACTER.len_utf8())?;
        Ok(String::from_utf8_lossy(error.as_bytes()).into_owned())
    })
}

/// The text of a whole file, without its byte-order mark.
pub(super) fn decode_document(cx: &mut Context, mut bytes: Vec<u8>) -> Result<String> {
    const MARK: &[u8] = "\u{feff}".as_bytes();
    if bytes.starts_with(MARK) {
        bytes.drain(..MARK.len());
    }
    decode_text(cx, bytes)
}

/// A list of the lines of a text, each of which ends in LF, CRLF or CR.
pub(super) fn lines_of<'v>(cx: &mut Context<'v>, text: &str) -> Result<List<'v>> {
    let lines = List::new(cx, &[]);
    for line in text.lines().flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r')) {
        cx.poll()?;
        cx.scope(|cx| lines.push(cx, *cx.str(line)))?;
    }
    Ok(lines)
}

/// The items of a list that must hold only strings. No list counts as an empty one.
pub(super) fn strings_of<'v>(cx: &mut Context<'v>, list: Option<List>) -> Result<Vec<Utf8<'v>>> {
    let items = list.map(|list| cx.pin_all(list.items(cx))).unwrap_or_default();
    let mut strings = Vec::with_capacity(items.len());
    for item in items {
        cx.poll()?;
        strings.push(Utf8::from_value(cx, item)?.ok_or_else(|| cx.type_error("Expected a list of strings."))?);
    }
    // One string may be there many times, and callers copy each.
    cx.reserve(strings.iter().map(|string| string.len()).sum(), 1)?;
    Ok(strings)
}
