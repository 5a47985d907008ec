//! Floats to and from text, in decimal and in hexadecimal.

use heddle::*;

use super::numeral::{self, Positional};
use super::overflow;

/// `repr` of a float: the fewest digits that read back as it.
pub(in crate::lang::python) fn float_repr(float: f64) -> String {
    if !float.is_finite() {
        return if float.is_nan() { "nan".into() } else { float.to_string() };
    }
    let mut buffer = ryu::Buffer::new();
    let shortest = buffer.format_finite(float);
    if float == 0.0 || (1e-4..1e16).contains(&float.abs()) {
        return shortest.into();
    }
    match shortest.split_once('e') {
        Some((mantissa, exponent)) => match exponent.strip_prefix('-') {
            Some(exponent) => format!("{mantissa}e-{exponent:0>2}"),
            None => format!("{mantissa}e+{exponent}"),
        },
        // `ryu` turns to exponents one power of ten later than Python does.
        None => {
            let (first, rest) = shortest.trim_start_matches(['-', '0', '.']).split_at(1);
            format!("{}{first}{}{rest}e-05", if float < 0.0 { "-" } else { "" }, if rest.is_empty() { "" } else { "." })
        }
    }
}

/// `float(numeral)`.
pub(super) fn parse(numeral: &str) -> Option<f64> {
    numeral::without_underscores(numeral::trim(numeral), 10)?.parse().ok()
}

/// The longest float at the start of a numeral, and the rest.
pub(super) fn parse_prefix(numeral: &str) -> Option<(f64, &str)> {
    let unsigned = numeral::split_sign(numeral).1;
    let word = ["infinity", "inf", "nan"].iter().find_map(|word| numeral::strip_word(unsigned, word));
    let rest = word.or_else(|| Some(Positional::read(unsigned, 10, "e")?.rest))?;
    Some((numeral[..numeral.len() - rest.len()].parse().ok()?, rest))
}

/// `float.hex`.
pub(super) fn to_hex(float: f64) -> String {
    let sign = if float.is_sign_negative() { "-" } else { "" };
    let (exponent, fraction) = ((float.abs().to_bits() >> 52) as i32, float.to_bits() & ((1 << 52) - 1));
    match (exponent, fraction) {
        (0x7ff, _) => float_repr(float),
        (0, 0) => format!("{sign}0x0.0p+0"),
        (0, _) => format!("{sign}0x0.{fraction:013x}p-1022"),
        _ => format!("{sign}0x1.{fraction:013x}p{:+}", exponent - 1023),
    }
}

/// `float.fromhex`.
pub(super) fn from_hex(cx: &Context, numeral: &str) -> Result<f64> {
    let numeral = numeral::trim(numeral);
    let (is_negative, unsigned) = numeral::split_sign(numeral);
    let unprefixed = numeral::strip_word(unsigned, "0x").unwrap_or(unsigned);
    let Some(Positional { whole, fraction, exponent, rest: "" }) = Positional::read(unprefixed, 16, "p") else {
        let special = numeral.parse().ok().filter(|_| unsigned.starts_with(char::is_alphabetic));
        return special.ok_or_else(|| cx.value_error("invalid hexadecimal floating-point string"));
    };
    let (mut mantissa, mut scale) = (0_u64, -4 * fraction.len() as i64);
    for digit in whole.chars().chain(fraction.chars()).filter_map(|digit| digit.to_digit(16)) {
        if mantissa >> 60 == 0 {
            mantissa = mantissa << 4 | u64::from(digit);
        } else {
            (mantissa, scale) = (mantissa | u64::from(digit != 0), scale + 4);
        }
    }
    match big::scaled_float(mantissa, exponent.saturating_add(scale)) {
        f64::INFINITY => Err(overflow(cx, "hexadecimal value too large to represent as a float")),
        magnitude => Ok(if is_negative { -magnitude } else { magnitude }),
    }
}
