//! Strings, formatting and codecs.

pub(super) mod algorithms;

use super::Area;
use heddle::*;

pub(super) static AREA: Area = Area::EMPTY;

/// `repr(value)`.
pub(super) fn repr<'v>(_cx: &mut Context<'v>, _value: Value) -> Result<Str<'v>> {
    todo!()
}
/// `str(value)`.
pub(super) fn to_str<'v>(_cx: &mut Context<'v>, _value: Value) -> Result<Str<'v>> {
    todo!()
}
/// Starts `format(value, specification)`.
pub(super) fn start_format<'v>(
    _cx: &mut Context<'v>,
    _value: Value<'v>,
    _specification: Option<Str<'v>>,
) -> Result<Step<'v>> {
    todo!()
}
/// Appends `repr(value)`, within the memory limit. It polls, checks the depth, and has its own scope.
pub(super) fn write_repr(_cx: &mut Context, _out: &mut heddle::text::TextBuf, _value: Value) -> Result<()> {
    todo!()
}
/// Runs `write` for a container's `repr`, unless that is under way already: then the result is `again`.
pub(super) fn guarded_repr<'v>(
    _cx: &mut Context<'v>,
    _container: Value,
    _again: &str,
    _write: impl FnOnce(&mut Context<'v>, &mut heddle::text::TextBuf) -> Result<()>,
) -> Result<Str<'v>> {
    todo!()
}
/// `string.encode(encoding, errors)`.
pub(super) fn encode(_cx: &mut Context, _string: Str, _encoding: &str, _errors: &str) -> Result<Vec<u8>> {
    todo!()
}
/// `bytes.decode(encoding, errors)`.
pub(super) fn decode<'v>(_cx: &mut Context<'v>, _bytes: &[u8], _encoding: &str, _errors: &str) -> Result<Str<'v>> {
    todo!()
}
/// `template % arguments` for bytes.
pub(super) fn percent_format_bytes(_cx: &mut Context, _template: &[u8], _arguments: Value) -> Result<Vec<u8>> {
    todo!()
}

/// `int.__format__`.
pub(super) fn format_int<'v>(_cx: &mut Context<'v>, _int: Int, _specification: Str) -> Result<Str<'v>> {
    todo!()
}

/// `float.__format__`.
pub(super) fn format_float<'v>(_cx: &mut Context<'v>, _float: f64, _specification: Str) -> Result<Str<'v>> {
    todo!()
}

/// `complex.__format__`.
pub(super) fn format_complex<'v>(
    _cx: &mut Context<'v>,
    _real: f64,
    _imag: f64,
    _specification: Str,
) -> Result<Str<'v>> {
    todo!()
}
