//! Decimal numbers to and from text.

use heddle::*;

use super::calculator::Settings;
use super::number::{FAR_EXPONENT, Form, Number};
use super::rounding::Rounding;
use crate::lang::python::numbers::numeral::{self, Positional};
use crate::lang::python::text::{Numeral, Specification};

/// The number that a numeral spells, exactly.
pub(super) fn parse(cx: &mut Context, numeral: &str) -> Result<Option<Number>> {
    let (is_negative, unsigned) = numeral::split_sign(numeral);
    let nan = |form, word| Some((form, numeral::strip_word(unsigned, word)?));
    let number = if let Some(Positional { whole, fraction, exponent, rest: "" }) = Positional::read(unsigned, 10, "e") {
        let exponent = exponent.clamp(-FAR_EXPONENT, FAR_EXPONENT) - fraction.len() as i64;
        Number::finite(is_negative, big::from_digits(cx, &[whole, fraction].concat(), 10)?, exponent)
    } else if unsigned.eq_ignore_ascii_case("inf") || unsigned.eq_ignore_ascii_case("infinity") {
        Number::infinity(is_negative)
    } else if let Some((form, payload)) = nan(Form::Quiet, "nan").or_else(|| nan(Form::Signaling, "snan"))
        && numeral::split_digits(payload, 10).1.is_empty()
    {
        Number { form, is_negative, coefficient: big::from_digits(cx, &["0", payload].concat(), 10)?, exponent: 0 }
    } else {
        return Ok(None);
    };
    Ok(Some(number))
}

pub(super) fn digits(cx: &mut Context, number: &Number) -> Result<String> {
    match u128::try_from(&number.coefficient) {
        // With room for a point, a sign and an exponent.
        Ok(wide) => Ok(String::with_capacity(64) + itoa::Buffer::new().format(wide)),
        Err(_) => big::to_digits(cx, &number.coefficient, 10),
    }
}

/// A magnitude as text, and how many digits stand before its point.
struct Spelling(String, usize);

impl Spelling {
    fn special(cx: &mut Context, number: &Number) -> Result<Self> {
        let word = match number.form {
            Form::Quiet => "NaN",
            Form::Signaling => "sNaN",
            Form::Infinite | Form::Finite => "Infinity",
        };
        Ok(Self([word, digits(cx, number)?.trim_start_matches('0')].concat(), 0))
    }

    /// Puts the point after so many digits, which may take zeros on either side.
    fn positional(cx: &mut Context, mut digits: String, point: i64) -> Result<Self> {
        let (before, after) = ((1 - point).max(0) as usize, (point - digits.len() as i64).max(0) as usize);
        if before + after > 0 {
            cx.reserve(digits.len() + before + after, 3)?;
            let len = digits.len();
            digits.extend(std::iter::repeat_n('0', before + after));
            if before > 0 {
                digits.extend_from_within(..len);
                digits.drain(..len);
            }
        }
        let whole = point.max(1) as usize;
        if whole < digits.len() {
            digits.insert(whole, '.');
        }
        Ok(Self(digits, whole))
    }

    fn push_exponent(&mut self, exponent: i64, capitals: bool) {
        self.0 += &format!("{}{exponent:+}", if capitals { 'E' } else { 'e' });
    }
}

/// Whether a number is shown without an exponent. `point` is where its point falls among its digits.
fn is_plain(number: &Number, point: i64) -> bool {
    number.exponent <= 0 && point > -6
}

/// Scientific notation, or engineering notation, in which exponents are multiples of three.
pub(super) fn to_string(cx: &mut Context, number: &Number, capitals: bool, is_engineering: bool) -> Result<String> {
    let mut spelling;
    if number.is_finite() {
        let digits = digits(cx, number)?;
        let natural = number.exponent + digits.len() as i64;
        let point = match is_engineering {
            _ if is_plain(number, natural) => natural,
            false => 1,
            true if number.is_zero() => (natural + 1).rem_euclid(3) - 1,
            true => (natural - 1).rem_euclid(3) + 1,
        };
        spelling = Spelling::positional(cx, digits, point)?;
        if point != natural {
            spelling.push_exponent(natural - point, capitals);
        }
    } else {
        spelling = Spelling::special(cx, number)?;
    }
    if number.is_negative {
        spelling.0.insert(0, '-');
    }
    Ok(spelling.0)
}

/// `Decimal.__format__`.
pub(super) fn format<'v>(
    cx: &mut Context<'v>,
    mut number: Number,
    settings: Settings,
    specification: Str,
) -> Result<Str<'v>> {
    let parsed = Specification::parse(cx, specification.text(), "Decimal");
    let is_valid = |spec: &Specification| {
        let pads_twice = spec.zero_pads && spec.align.is_some();
        let is_reachable = spec.precision.is_none_or(|precision| precision as i64 <= Settings::WIDEST.precision);
        !pads_twice && is_reachable && spec.kind.is_none_or(|kind| "eEfFgGnN%".contains(kind))
    };
    let spec = cx.tolerate(parsed, &classes::VALUE_ERROR)?.filter(is_valid);
    let mut spec = spec.ok_or_else(|| cx.value_error("invalid format string"))?;
    let kind = spec.kind.unwrap_or(if settings.capitals { 'G' } else { 'g' });
    spec.zero_pads &= number.is_finite();
    let mut spelling = if number.is_finite() {
        number.exponent += if kind == '%' { 2 } else { 0 };
        if let Some(precision) = spec.precision {
            number = round_to(cx, number, kind, precision as i64, settings.rounding)?;
        }
        number.is_negative &= !(spec.drops_negative_zero && number.is_zero());
        spell(cx, &number, kind, &spec)?
    } else {
        Spelling::special(cx, &number)?
    };
    spelling.0.extend((kind == '%').then_some('%'));
    let (mut out, (whole, rest)) = (Vec::new(), spelling.0.as_bytes().split_at(spelling.1));
    Numeral { is_negative: number.is_negative, whole, rest, ..Numeral::default() }.write(cx, &mut out, &spec)?;
    Ok(cx.str(heddle::text::Text::from_encoded(&out)))
}

fn round_to(cx: &mut Context, number: Number, kind: char, precision: i64, rounding: Rounding) -> Result<Number> {
    let adjusted = number.adjusted(cx)?;
    let exponent = match kind.to_ascii_lowercase() {
        'f' | '%' => return Ok(rounding.rescale(cx, number, -precision)?.0),
        _ if number.is_zero() => return Ok(number),
        'e' => adjusted - precision,
        _ => (adjusted + 1 - precision.max(1)).max(number.exponent),
    };
    let rounded = rounding.rescale(cx, number, exponent)?.0;
    // A carry makes one digit too many.
    let carries = rounded.adjusted(cx)? > adjusted;
    Ok(rounding.rescale(cx, rounded, exponent + i64::from(carries))?.0)
}

fn spell(cx: &mut Context, number: &Number, kind: char, spec: &Specification) -> Result<Spelling> {
    let (digits, style) = (digits(cx, number)?, kind.to_ascii_lowercase());
    let natural = number.exponent + digits.len() as i64;
    let (point, exponent) = match style {
        'f' | '%' => (if number.is_zero() { natural.min(1) } else { natural }, None),
        'e' if number.is_zero() => (1 - spec.precision.unwrap_or(0) as i64, Some(natural)),
        'g' | 'n' if is_plain(number, natural) => (natural, None),
        _ => (1, Some(natural)),
    };
    let mut spelling = Spelling::positional(cx, digits, point)?;
    spelling.0.extend((spec.alternate && spelling.1 == spelling.0.len()).then_some('.'));
    if let Some(exponent) = exponent {
        spelling.push_exponent(exponent - point, kind.is_ascii_uppercase());
    }
    Ok(spelling)
}
