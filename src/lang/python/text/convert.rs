//! Turning any value into a string: `str`, `repr` and `ascii`.

use foldhash::HashSet;
use heddle::text::{MAX_CODE_POINT, TextBuf};
use heddle::*;

use super::format::start_format_method;
use super::output::{append, make_room};
use super::quote::{escape_non_ascii, write_quoted};
use crate::lang::python::numbers::float_repr;

/// Passes on the text of a small integer, a float, a boolean or none, which `str` and `repr` agree on.
#[inline]
pub(super) fn with_scalar_text<T>(value: Value, action: impl FnOnce(&str) -> T) -> Option<T> {
    Some(if let Some(int) = value.as_small_int() {
        action(itoa::Buffer::new().format(int))
    } else if let Some(float) = value.as_float() {
        action(&float_repr(float))
    } else if let Some(truth) = value.as_bool() {
        action(if truth { "True" } else { "False" })
    } else if value.is_none() {
        action("None")
    } else {
        return None;
    })
}

/// Starts the method that describes a value. `object` has both, so every value does.
fn start_description<'v>(cx: &mut Context<'v>, value: Value, special: Special) -> Result<Step<'v>> {
    let step = cx.start_special(value, special, &[])?;
    let step = step.ok_or_else(|| cx.missing_attribute(value, cx.special(special)));
    step.then(cx, &[*cx.special(special)], |cx, result, [method, ..]| match result? {
        string if Str::of(string).is_some() => Ok(Step::done(string)),
        other => {
            let (method, found) = (Name::from_slot(method), cx.type_name(other));
            Err(cx.type_error(format!("{method} returned non-string (type {found})")))
        }
    })
}

/// Starts `repr(value)`, which gives a string or an instance of a subclass.
fn start_repr<'v>(cx: &mut Context<'v>, value: Value) -> Result<Step<'v>> {
    if let Some(string) = with_scalar_text(value, |text| cx.str(text)) {
        return Ok(Step::done(*string));
    } else if let Some(string) = Str::exact(value) {
        return quoted(cx, string).map(|string| Step::done(*string));
    }
    start_description(cx, value, Special::Repr)
}

/// Starts `str(value)`, which gives a string or an instance of a subclass.
#[inline]
pub fn start_str<'v>(cx: &mut Context<'v>, value: Value) -> Result<Step<'v>> {
    match Str::exact(value).map(|string| string.pin(cx)).or_else(|| with_scalar_text(value, |text| cx.str(text))) {
        Some(string) => Ok(Step::done(*string)),
        None => start_description(cx, value, Special::Str),
    }
}

fn start_ascii<'v>(cx: &mut Context<'v>, value: Value) -> Result<Step<'v>> {
    start_repr(cx, value).then(cx, &[], |cx, string, _| escape_non_ascii(cx, Str::from_slot(string?)).into_step(cx))
}

/// Starts the conversion that a field asks for with `!s`, `!r` or `!a`, if the letter is one of those.
pub(super) fn start_conversion<'v>(cx: &mut Context<'v>, value: Value, letter: u32) -> Option<Result<Step<'v>>> {
    match char::from_u32(letter)? {
        's' => Some(start_str(cx, value)),
        'r' => Some(start_repr(cx, value)),
        'a' => Some(start_ascii(cx, value)),
        _ => None,
    }
}

/// `repr(value)`.
pub fn repr<'v>(cx: &mut Context<'v>, value: Value) -> Result<Str<'v>> {
    let step = start_repr(cx, value)?;
    cx.finish(step).map(Str::from_slot)
}

/// `str(value)`.
#[inline]
pub fn to_str<'v>(cx: &mut Context<'v>, value: Value) -> Result<Str<'v>> {
    let step = start_str(cx, value)?;
    cx.finish(step).map(Str::from_slot)
}

/// `ascii(value)`.
pub(super) fn ascii<'v>(cx: &mut Context<'v>, value: Value) -> Result<Str<'v>> {
    let string = repr(cx, value)?;
    escape_non_ascii(cx, string)
}

/// The `repr` of a plain string.
pub(super) fn quoted<'v>(cx: &mut Context<'v>, string: Str) -> Result<Str<'v>> {
    let mut out = TextBuf::new();
    write_quoted(cx, &mut out, string.text())?;
    Ok(cx.string(out))
}

/// Appends `repr(value)`, within the memory limit. It polls, checks the depth, and has its own scope.
pub fn write_repr(cx: &mut Context, out: &mut TextBuf, value: Value) -> Result<()> {
    cx.scope(|cx| {
        let value = cx.pin(value);
        cx.poll()?;
        if let Some(outcome) = with_scalar_text(value, |text| append(cx, out.encoded_mut(), text.as_bytes())) {
            return outcome;
        } else if let Some(string) = Str::exact(value) {
            return write_quoted(cx, out, string.text());
        }
        cx.check_depth()?;
        let string = repr(cx, value)?;
        append(cx, out.encoded_mut(), string.text().as_bytes())
    })
}

/// The containers whose `repr` is under way, by identity.
#[derive(Default)]
struct Describing(HashSet<u64>);

/// Runs `write` for a container's `repr`, unless that is under way already: then the result is `again`.
pub fn guarded_repr<'v>(
    cx: &mut Context<'v>,
    container: Value,
    again: &str,
    write: impl FnOnce(&mut Context<'v>, &mut TextBuf) -> Result<()>,
) -> Result<Str<'v>> {
    let mut out = TextBuf::new();
    make_room(cx, out.encoded_mut(), 0)?;
    if !cx.state::<Describing>().0.insert(container.bits()) {
        return Ok(cx.str(again));
    }
    let outcome = write(cx, &mut out);
    cx.state::<Describing>().0.remove(&container.bits());
    outcome.map(|()| cx.string(out))
}

/// The builtins that make or read strings.
#[natives]
impl TextFunctions {
    /// Returns text that describes an object, as source code where it can.
    fn repr<'v>(cx: &mut Context<'v>, object: Value<'v>) -> Result<Step<'v>> {
        start_repr(cx, object)
    }

    /// Returns the repr of an object, with escapes for all that is not ASCII.
    fn ascii<'v>(cx: &mut Context<'v>, object: Value<'v>) -> Result<Step<'v>> {
        start_ascii(cx, object)
    }

    /// Returns a value laid out as a format specification says.
    fn format<'v>(cx: &mut Context<'v>, value: Value<'v>, specification: Option<Str<'v>>) -> Result<Step<'v>> {
        start_format_method(cx, value, specification)
    }

    /// Returns the string of one code point.
    fn chr<'v>(cx: &mut Context<'v>, point: Clamped) -> Result<Str<'v>> {
        let point = u32::try_from(point.0).ok().filter(|&point| point <= MAX_CODE_POINT);
        point.map(|point| cx.character(point)).ok_or_else(|| cx.value_error("chr() arg not in range(0x110000)"))
    }

    /// Returns the code point of a string of one character, or the value of a single byte.
    #[intrinsic(Ord)]
    fn ord<'v>(cx: &mut Context<'v>, character: Value<'v>) -> Result<u32> {
        let bytes = Bytes::of(character).map(Bytes::bytes).or_else(|| Some(ByteArray::of(character)?.bytes(cx)));
        let (len, first) = match (Str::of(character), bytes) {
            (Some(string), _) => (string.count(), string.code_point(0)),
            (_, Some(bytes)) => (bytes.len(), bytes.first().map(|&byte| byte.into())),
            _ => {
                let found = cx.type_name(character);
                return Err(cx.type_error(format!("ord() expected string of length 1, but {found} found")));
            }
        };
        let refusal = || cx.type_error(format!("ord() expected a character, but string of length {len} found"));
        first.filter(|_| len == 1).ok_or_else(refusal)
    }
}

/// The conversions of an f-string's fields.
#[natives]
impl ConversionHelpers {
    fn convert_str<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Step<'v>> {
        start_str(cx, value)
    }

    fn convert_repr<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Step<'v>> {
        start_repr(cx, value)
    }

    fn convert_ascii<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Step<'v>> {
        start_ascii(cx, value)
    }
}
