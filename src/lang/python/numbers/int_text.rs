//! Integers to and from digits, within the limit on decimal ones.

use dashu_int::IBig;
use heddle::*;

use super::numeral;
use crate::lang::python::text;

pub(in crate::lang::python) const DEFAULT_DIGIT_LIMIT: usize = 4300;
/// No limit can be lower, so shorter numerals need no check.
pub(in crate::lang::python) const LEAST_DIGIT_LIMIT: usize = 640;

struct DigitLimit(usize);

impl Default for DigitLimit {
    fn default() -> Self {
        Self(DEFAULT_DIGIT_LIMIT)
    }
}

/// What `sys.get_int_max_str_digits` gives. Zero means no limit.
pub(in crate::lang::python) fn digit_limit<'a>(cx: &'a mut Context) -> &'a mut usize {
    &mut cx.state::<DigitLimit>().0
}

fn check_limit(cx: &mut Context, count: usize, tells_count: bool) -> Result<()> {
    let limit = if count > LEAST_DIGIT_LIMIT { *digit_limit(cx) } else { 0 };
    if limit == 0 || count <= limit {
        return Ok(());
    }
    let detail = if tells_count { format!(": value has {count} digits") } else { String::new() };
    Err(cx.value_error(format!(
        "Exceeds the limit ({limit} digits) for integer string conversion{detail}; \
         use sys.set_int_max_str_digits() to increase the limit"
    )))
}

/// The digits of an integer's magnitude in base 2, 8, 10 or 16, in lower case. Base 10 keeps to the digit limit.
pub(in crate::lang::python) fn int_digits(cx: &mut Context, int: Int, radix: u32) -> Result<String> {
    match (int.to_i128().map(i128::unsigned_abs), radix) {
        (Some(wide), 2) => Ok(format!("{wide:b}")),
        (Some(wide), 8) => Ok(format!("{wide:o}")),
        (Some(wide), 16) => Ok(format!("{wide:x}")),
        (Some(wide), _) => Ok(itoa::Buffer::new().format(wide).to_owned()),
        (None, 10) => {
            // A bit is more than three tenths of a digit, so this refuses before any long work.
            check_limit(cx, big::bits(&int.to_big()) / 10 * 3, false)?;
            let digits = big::to_digits(cx, &int.to_big(), 10)?;
            check_limit(cx, digits.len(), false).map(|()| digits)
        }
        (None, _) => big::to_digits(cx, &int.to_big(), radix as u8),
    }
}

/// The sign, a prefix and the digits.
pub(super) fn int_literal<'v>(cx: &mut Context<'v>, int: Int, prefix: &str, radix: u32) -> Result<Str<'v>> {
    if let (Some(small), 10) = (int.as_small_int(), radix) {
        return Ok(cx.str(itoa::Buffer::new().format(small)));
    }
    let digits = int_digits(cx, int, radix)?;
    cx.reserve(digits.len(), 2)?;
    Ok(cx.str([if int.is_negative() { "-" } else { "" }, prefix, &digits].concat()))
}

/// `int(value, base)`, if the value is a string or bytes. Base 0 reads it as a literal.
pub(super) fn parse<'v>(cx: &mut Context<'v>, value: Value<'v>, base: u32) -> Result<Option<Int<'v>>> {
    let Some(numeral) = numeral::from_value(cx, value)? else { return Ok(None) };
    let (is_negative, unsigned) = numeral::split_sign(numeral::trim(&numeral));
    let digits = split_radix(unsigned, base).and_then(|(radix, digits)| {
        let digits = numeral::without_underscores(digits, radix)?;
        (!digits.is_empty() && numeral::split_digits(&digits, radix).1.is_empty()).then_some((radix, digits))
    });
    let Some((radix, digits)) = digits else { return Err(invalid_literal(cx, value, base)?) };
    if !radix.is_power_of_two() {
        check_limit(cx, digits.len(), true)?;
    }
    if let Ok(small) = i64::from_str_radix(&digits, radix) {
        return Ok(Some(cx.int(if is_negative { -small } else { small })));
    }
    let magnitude: IBig = big::from_digits(cx, &digits, radix as u8)?;
    Ok(Some(cx.big_int(if is_negative { -magnitude } else { magnitude })))
}

fn split_radix(numeral: &str, base: u32) -> Option<(u32, &str)> {
    for (prefix, radix) in [("0x", 16), ("0o", 8), ("0b", 2)] {
        if (base == 0 || base == radix)
            && let Some(digits) = numeral::strip_word(numeral, prefix)
        {
            return Some((radix, digits.strip_prefix('_').unwrap_or(digits)));
        }
    }
    match base {
        0 if numeral.starts_with('0') && !numeral.trim_matches(['0', '_']).is_empty() => None,
        0 => Some((10, numeral)),
        _ => Some((base, numeral)),
    }
}

#[cold]
fn invalid_literal<'v>(cx: &mut Context<'v>, value: Value<'v>, base: u32) -> Result<Thrown> {
    const SHOWN: usize = 200;
    let shown = if Str::of(value).is_some() { value } else { cx.call(*cx.class(&classes::BYTES), &[value])? };
    let shown = text::repr(cx, shown)?;
    let shown = shown.part(0, shown.count().min(SHOWN)).to_string_lossy();
    Ok(cx.value_error(format!("invalid literal for int() with base {base}: {shown}")))
}
