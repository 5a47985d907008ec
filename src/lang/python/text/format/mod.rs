//! Formatting: the mini-language of `format`, the fields of `str.format`, and `%`.
//!
//! All three describe a value's layout with one [`Specification`], and write to a buffer of bytes.

mod digits;
mod fields;
mod layout;
mod number;
mod percent;
mod specification;

use heddle::text::Text;
use heddle::*;

use super::convert::{start_str, with_scalar_text};
use super::output::{append, finish};
pub(super) use fields::{Arguments, format_fields};
pub use layout::Numeral;
pub(super) use percent::percent_format;
pub use percent::percent_format_bytes;
pub use specification::Specification;
use specification::{Align, Sign};

/// Starts `format(value, specification)` for an f-string, which needs a plain string.
pub fn start_format<'v>(cx: &mut Context<'v>, value: Value<'v>, specification: Option<Str<'v>>) -> Result<Step<'v>> {
    start_format_method(cx, value, specification).then(cx, &[], |_, string, _| Ok(Step::done(string?.payload())))
}

/// Starts `format(value, specification)`, which gives a string or an instance of a subclass.
#[inline]
pub(super) fn start_format_method<'v>(
    cx: &mut Context<'v>,
    value: Value<'v>,
    specification: Option<Str<'v>>,
) -> Result<Step<'v>> {
    let mut out = Vec::new();
    match specification.filter(|text| text.count() > 0) {
        None if !value.is_object() || Str::exact(value).is_some() => start_str(cx, value),
        Some(text) if write_primitive(cx, &mut out, value, text.text())? => Ok(Step::done(*finish(cx, out))),
        _ => start_special_format(cx, value, specification.unwrap_or_else(|| cx.str(""))),
    }
}

fn start_special_format<'v>(cx: &mut Context<'v>, value: Value, specification: Str) -> Result<Step<'v>> {
    let step = cx.start_special(value, Special::Format, &[*specification])?;
    let step = step.ok_or_else(|| cx.missing_attribute(value, cx.special(Special::Format)));
    step.then(cx, &[], |cx, result, _| match result? {
        string if Str::of(string).is_some() => Ok(Step::done(string)),
        other => Err(cx.type_error(format!("__format__ must return a str, not {}", cx.type_name(other)))),
    })
}

/// Appends a plain string, integer, boolean or float, and tells whether the value was one.
fn write_primitive(cx: &mut Context, out: &mut Vec<u8>, value: Value, specification: &Text) -> Result<bool> {
    if let Some(float) = value.as_float() {
        number::write_float(cx, out, float, &Specification::parse(cx, specification, "float")?)?;
    } else if let Some(int) = Int::exact(value) {
        number::write_int(cx, out, int, &Specification::parse(cx, specification, "int")?)?;
    } else if let Some(int) = value.as_bool().and(Int::of(value)) {
        number::write_int(cx, out, int, &Specification::parse(cx, specification, "bool")?)?;
    } else if let Some(string) = Str::exact(value) {
        write_str(cx, out, string, &Specification::parse(cx, specification, "str")?)?;
    } else {
        return Ok(false);
    }
    Ok(true)
}

/// Appends `format(value, specification)`.
fn write_value(cx: &mut Context, out: &mut Vec<u8>, value: Value, specification: &Text) -> Result<()> {
    if specification.is_empty() {
        if let Some(string) = Str::exact(value) {
            return append(cx, out, string.text().as_bytes());
        } else if let Some(outcome) = with_scalar_text(value, |text| append(cx, out, text.as_bytes())) {
            return outcome;
        }
    }
    if write_primitive(cx, out, value, specification)? {
        return Ok(());
    }
    let step = start_special_format(cx, value, cx.str(specification))?;
    let string = Str::from_slot(cx.finish(step)?);
    append(cx, out, string.text().as_bytes())
}

fn write_str(cx: &mut Context, out: &mut Vec<u8>, string: Str, spec: &Specification) -> Result<()> {
    let refused = match spec {
        _ if spec.kind.is_some_and(|kind| kind != 's') => return Err(spec.unknown_kind(cx)),
        Specification { sign: Some(Sign::Space), .. } => "Space",
        Specification { sign: Some(_), .. } => "Sign",
        Specification { drops_negative_zero: true, .. } => "Negative zero coercion (z)",
        Specification { alternate: true, .. } => "Alternate form (#)",
        Specification { align: Some(Align::AfterSign), .. } => "'=' alignment",
        _ => return layout::write_truncated(cx, out, string, spec),
    };
    Err(cx.value_error(format!("{refused} not allowed in string format specifier")))
}

/// The string that a writer gives for a specification, as `class.__format__`.
fn format_with<'v>(
    cx: &mut Context<'v>,
    specification: Str,
    class: &'static str,
    write: impl FnOnce(&mut Context<'v>, &mut Vec<u8>, &Specification) -> Result<()>,
) -> Result<Str<'v>> {
    let (mut out, spec) = (Vec::new(), Specification::parse(cx, specification.text(), class)?);
    write(cx, &mut out, &spec)?;
    Ok(finish(cx, out))
}

/// `str.__format__`.
pub(super) fn format_str<'v>(cx: &mut Context<'v>, string: Str, specification: Str) -> Result<Str<'v>> {
    format_with(cx, specification, "str", |cx, out, spec| write_str(cx, out, string, spec))
}

/// `int.__format__`.
pub fn format_int<'v>(cx: &mut Context<'v>, int: Int, specification: Str) -> Result<Str<'v>> {
    format_with(cx, specification, "int", |cx, out, spec| number::write_int(cx, out, int, spec))
}

/// `float.__format__`.
pub fn format_float<'v>(cx: &mut Context<'v>, float: f64, specification: Str) -> Result<Str<'v>> {
    format_with(cx, specification, "float", |cx, out, spec| number::write_float(cx, out, float, spec))
}

/// `complex.__format__`.
pub fn format_complex<'v>(cx: &mut Context<'v>, real: f64, imag: f64, specification: Str) -> Result<Str<'v>> {
    format_with(cx, specification, "complex", |cx, out, spec| number::write_complex(cx, out, real, imag, spec))
}
