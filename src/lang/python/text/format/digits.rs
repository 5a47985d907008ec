//! The correctly rounded decimal digits of a finite float that is not negative.

use std::io::Write;

use crate::lang::python::numbers::float_repr;

/// No float has a digit other than zero beyond this many places, in either notation.
const EXACT_PLACES: usize = 1100;

/// An upper bound on the bytes that any notation takes beyond its precision.
pub(super) const OVERHEAD: usize = 320;

/// Which notation to use.
#[derive(Clone, Copy)]
pub(super) enum Notation {
    /// This many places after the point.
    Fixed(usize),
    /// One digit, this many places, and an exponent.
    Scientific(usize),
    /// This many significant digits, in whichever of those suits the magnitude.
    General(usize),
    /// The fewest digits that read back as the same float.
    Shortest,
}

/// What happens to a number with no fraction.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// It keeps its point, and the general notation keeps its trailing zeros.
    pub alternate: bool,
    /// It ends in `.0`, unless it has an exponent.
    pub looks_real: bool,
}

pub(super) fn push_float(out: &mut Vec<u8>, float: f64, notation: Notation, style: Style) {
    let start = out.len();
    let mut exponent = None;
    match notation {
        Notation::Fixed(places) => push_fixed(out, float, places),
        Notation::Scientific(places) => exponent = Some(push_mantissa(out, float, places)),
        Notation::General(digits) => exponent = push_general(out, float, digits.max(1), style),
        Notation::Shortest => {
            let text = float_repr(float);
            let (mantissa, power) = text.split_once('e').unwrap_or((&text, ""));
            out.extend(mantissa.strip_suffix(".0").unwrap_or(mantissa).bytes());
            exponent = power.parse().ok();
        }
    }
    if !out[start..].contains(&b'.') {
        match exponent {
            None if style.looks_real => out.extend(b".0"),
            _ if style.alternate => out.push(b'.'),
            _ => {}
        }
    }
    if let Some(exponent) = exponent {
        _ = write!(out, "e{exponent:+03}");
    }
}

/// The float times a power of ten, rounded to the nearest or even integer, if 128 bits can work that out.
fn scaled(float: f64, places: usize) -> Option<u64> {
    let bits = float.to_bits();
    let significand = bits & ((1 << 52) - 1) | 1 << 52;
    let shift = 1075_u64.checked_sub(bits >> 52).filter(|shift| (1..128).contains(shift))?;
    let product = u128::from(significand) * u128::from(10_u64.checked_pow(places.try_into().ok()?)?);
    let is_odd = (product >> shift) & 1;
    ((product + (1 << (shift - 1)) - 1 + is_odd) >> shift).try_into().ok()
}

fn push_fixed(out: &mut Vec<u8>, float: f64, places: usize) {
    let Some(scaled) = scaled(float, places) else {
        let exact = places.min(EXACT_PLACES);
        _ = write!(out, "{float:.exact$}");
        return out.resize(out.len() + places - exact, b'0');
    };
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(scaled).as_bytes();
    out.resize(out.len() + (places + 1).saturating_sub(digits.len()), b'0');
    out.extend_from_slice(digits);
    if places > 0 {
        out.insert(out.len() - places, b'.');
    }
}

/// Appends what comes before the exponent in scientific notation, and returns the exponent.
fn push_mantissa(out: &mut Vec<u8>, float: f64, places: usize) -> i64 {
    let exact = places.min(EXACT_PLACES);
    _ = write!(out, "{float:.exact$e}");
    let marker = memchr::memrchr(b'e', out).expect("scientific notation has an exponent");
    let exponent = str::from_utf8(&out[marker + 1..]).ok().and_then(|text| text.parse().ok());
    out.truncate(marker);
    out.resize(marker + places - exact, b'0');
    exponent.expect("an exponent is a number")
}

/// Appends what comes before any exponent in general notation, and returns the exponent.
fn push_general(out: &mut Vec<u8>, float: f64, digits: usize, style: Style) -> Option<i64> {
    let start = out.len();
    let exponent = push_mantissa(out, float, digits - 1);
    // The zero after the point of a real-looking number counts as one of its digits.
    let is_fixed = (-4..digits as i64 - i64::from(style.looks_real)).contains(&exponent);
    if is_fixed {
        out.truncate(start);
        push_fixed(out, float, (digits as i64 - 1 - exponent) as usize);
    }
    if !style.alternate && out[start..].contains(&b'.') {
        while out.pop_if(|byte| *byte == b'0').is_some() {}
        out.pop_if(|byte| *byte == b'.');
    }
    (!is_fixed).then_some(exponent)
}
