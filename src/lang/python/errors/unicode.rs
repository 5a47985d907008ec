//! `UnicodeEncodeError`, `UnicodeDecodeError` and `UnicodeTranslateError`, which share their fields.

use heddle::*;

use super::base::initialize;
use super::{UNICODE_DECODE_ERROR, UNICODE_ENCODE_ERROR, UNICODE_TRANSLATE_ERROR};
use crate::lang::python::binary::Buffer;
use crate::lang::python::text::to_str;

/// The part of some text or bytes that a codec refused.
#[record(UNICODE_ENCODE_ERROR)]
pub(super) struct CodecFault<'v> {
    #[attribute]
    encoding: Value<'v>,
    #[attribute]
    object: Value<'v>,
    #[attribute]
    start: Value<'v>,
    #[attribute]
    end: Value<'v>,
    #[attribute]
    reason: Value<'v>,
}

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Encode,
    Decode,
    Translate,
}

/// An instance of any of the three classes.
struct AnyFault<'v>(Action, CodecFault<'v>);

impl<'v> FromValue<'v> for AnyFault<'v> {
    fn expected() -> &'static str {
        "UnicodeError"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        let classes = [
            (&UNICODE_ENCODE_ERROR, Action::Encode),
            (&UNICODE_DECODE_ERROR, Action::Decode),
            (&UNICODE_TRANSLATE_ERROR, Action::Translate),
        ];
        let found = classes.into_iter().find(|(class, _)| cx.is_a(value, class));
        Ok(found.map(|(_, action)| Self(action, CodecFault::from_slot(value))))
    }
}

/// How a message names the one item at a position, if there is one.
fn describe_item(object: Value, position: i64) -> Option<String> {
    let position = usize::try_from(position).ok()?;
    if let Some(bytes) = Bytes::of(object) {
        return Some(format!("byte {:#04x}", bytes.bytes().get(position)?));
    }
    Some(match Str::of(object)?.code_point(position)? {
        point @ ..0x100 => format!("character '\\x{point:02x}'"),
        point @ ..0x1_0000 => format!("character '\\u{point:04x}'"),
        point => format!("character '\\U{point:08x}'"),
    })
}

#[natives]
impl CodecFaultMembers {
    fn __init__<'v>(cx: &mut Context<'v>, this: AnyFault<'v>, args: Args<'_, 'v>) -> Result<()> {
        let AnyFault(action, fault) = this;
        let arguments = initialize(cx, *fault, args)?;
        let (wanted, given) = (if action == Action::Translate { 4 } else { 5 }, arguments.len());
        if given != wanted {
            return Err(cx.type_error(format!("function takes exactly {wanted} arguments ({given} given)")));
        }
        let string = |cx: &Context, index: usize| match arguments[index] {
            value if Str::of(value).is_some() => Ok(value),
            value => Err(cx.type_error(format!("argument {} must be str, not {}", index + 1, cx.type_name(value)))),
        };
        let at = wanted - 4;
        let encoding = (at > 0).then(|| string(cx, 0)).transpose()?;
        let object = match arguments[at] {
            _ if action != Action::Decode => string(cx, at)?,
            bytes if Bytes::of(bytes).is_some() => bytes,
            other => match Buffer::of(cx, other)? {
                Some(buffer) => *Bytes::new(cx, &buffer.bytes(cx)),
                None => {
                    let found = cx.type_name(other);
                    return Err(cx.type_error(format!("a bytes-like object is required, not '{found}'")));
                }
            },
        };
        let (start, end) = (cx.index_i64(arguments[at + 1])?, cx.index_i64(arguments[at + 2])?);
        fault.set_reason(cx, string(cx, at + 3)?);
        fault.set_encoding(cx, encoding);
        fault.set_object(cx, object);
        fault.set_start(cx, start);
        fault.set_end(cx, end);
        Ok(())
    }

    fn __str__<'v>(cx: &mut Context<'v>, this: AnyFault<'v>) -> Result<String> {
        cx.check_depth()?;
        let AnyFault(action, fault) = this;
        let Some(object) = fault.object(cx).some() else { return Ok(String::new()) };
        let (encoding, reason) = (to_str(cx, fault.encoding(cx))?, to_str(cx, fault.reason(cx))?);
        let (start, last) = (cx.index_i64(fault.start(cx))?, cx.index_i64(fault.end(cx))?.saturating_sub(1));
        let (failure, items) = match action {
            Action::Encode => (format!("'{encoding}' codec can't encode"), "characters"),
            Action::Decode => (format!("'{encoding}' codec can't decode"), "bytes"),
            Action::Translate => ("can't translate".to_owned(), "characters"),
        };
        cx.reserve(failure.len() + reason.text().len(), 1)?;
        Ok(match describe_item(object, start).filter(|_| start == last) {
            Some(item) => format!("{failure} {item} in position {start}: {reason}"),
            None => format!("{failure} {items} in position {start}-{last}: {reason}"),
        })
    }
}
