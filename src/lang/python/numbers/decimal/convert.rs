//! Other values as decimal numbers, and decimal numbers as other values.

use dashu_int::IBig;
use heddle::bytecode::CompareOp;
use heddle::*;

use super::calculator::{Calculator, Settings, compare_values};
use super::context::DecimalContext;
use super::number::{FAR_EXPONENT, Form, Number, power_of_ten, shifted};
use super::rounding::Rounding;
use super::signals::Signals;
use super::{Decimal, notation};
use crate::lang::python::numbers::info::HASH_MODULUS;
use crate::lang::python::numbers::{Complex, float, numeral, overflow};
use crate::lang::python::{objects, system};

impl Number {
    /// What an operator takes: a decimal number or an integer.
    #[inline]
    pub fn operand(cx: &Context, value: Value) -> Option<Self> {
        let number = match Decimal::of(cx, value) {
            Some(decimal) => decimal.number(cx),
            None => Self::integer(Int::of(value)?.to_big().into_owned()),
        };
        cx.spend(big::words(&number.coefficient));
        Some(number)
    }
}

impl<'v> FromValue<'v> for Number {
    fn expected() -> &'static str {
        "Decimal"
    }

    #[inline]
    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        Self::operand(cx, value).map(Some).ok_or_else(|| unsupported(cx, value))
    }
}

pub(super) fn unsupported(cx: &Context, value: Value) -> Thrown {
    cx.type_error(format!("conversion from {} to Decimal is not supported", cx.type_name(value)))
}

/// The exact value of an integer or a float.
pub(super) fn from_real(cx: &Context, value: Value) -> Result<Number> {
    let float = value.payload().as_float().map(Number::from_float);
    let int = || Int::of(value).map(|int| Number::integer(int.to_big().into_owned()));
    float.or_else(int).ok_or_else(|| cx.type_error("argument must be int or float"))
}

/// The exact value of whatever a constructor takes. A `lenient` one ignores outer spaces and any underscore.
pub(super) fn from_any(calculator: &mut Calculator, value: Value, is_lenient: bool) -> Result<Number> {
    let cx = &mut *calculator.cx;
    if let Some(number) = Number::operand(cx, value) {
        Ok(number)
    } else if let Some(float) = value.payload().as_float() {
        calculator.met |= Signals::FLOAT;
        Ok(Number::from_float(float))
    } else if let Some(string) = Str::of(value) {
        let mut numeral = numeral::from_string(cx, string)?;
        cx.reserve(numeral.len(), 2)?;
        if is_lenient {
            numeral = numeral::trim(&numeral).replace('_', "").into();
        }
        notation::parse(cx, &numeral)?.map_or_else(|| calculator.fail(Signals::SYNTAX), Ok)
    } else if is_sequence(value) {
        from_parts(cx, value)
    } else {
        Err(unsupported(cx, value))
    }
}

fn is_sequence(value: Value) -> bool {
    Tuple::of(value).is_some() || List::of(value).is_some()
}

/// The reverse of `as_tuple`.
fn from_parts(cx: &mut Context, parts: Value) -> Result<Number> {
    let &[sign, digits, exponent] = cx.tuple_of(parts.payload())?.items() else {
        return Err(cx.value_error("argument must be a sequence of length 3"));
    };
    let Some(sign @ (0 | 1)) = Int::of(sign).and_then(Int::to_i64) else {
        return Err(cx.value_error("sign must be an integer with the value 0 or 1"));
    };
    let (form, exponent) = match (Str::of(exponent).map(|code| code.text().as_bytes()), Int::of(exponent)) {
        (Some(b"F"), _) => (Form::Infinite, Some(0)),
        (Some(b"n"), _) => (Form::Quiet, Some(0)),
        (Some(b"N"), _) => (Form::Signaling, Some(0)),
        (Some(_), _) => return Err(cx.value_error("string argument in the third position must be 'F', 'n' or 'N'")),
        (None, Some(exponent)) => (Form::Finite, exponent.to_i64()),
        (None, None) => return Err(cx.value_error("exponent must be an integer")),
    };
    let exponent = exponent.ok_or_else(|| overflow(cx, "Python int too large to convert to C ssize_t"))?;
    let digit = |&item: &Value| char::from_digit(Int::of(item)?.to_i64()?.try_into().ok()?, 10);
    let digits = is_sequence(digits).then(|| cx.tuple_of(digits.payload())).transpose()?;
    let digits: Option<String> =
        digits.and_then(|digits| [Some('0')].into_iter().chain(digits.items().iter().map(digit)).collect());
    let digits = digits.ok_or_else(|| cx.value_error("coefficient must be a tuple of digits"))?;
    let coefficient = if form == Form::Infinite { IBig::ZERO } else { big::from_digits(cx, &digits, 10)? };
    Ok(Number { form, is_negative: sign == 1, coefficient, exponent: exponent.clamp(-FAR_EXPONENT, FAR_EXPONENT) })
}

/// A number as it stands, or NaN if no context could hold it.
pub(super) fn exactly(calculator: &mut Calculator, number: Number) -> Result<Number> {
    let fits = number.exponent >= Settings::WIDEST.etiny() && number.adjusted(calculator.cx)? <= Settings::WIDEST.emax;
    if fits { Ok(number) } else { calculator.fail(Signals::INVALID) }
}

pub(super) fn to_int(cx: &mut Context, number: Number, rounding: Rounding) -> Result<IBig> {
    match number.form {
        Form::Finite => Ok(rounding.rescale(cx, number, 0)?.0.into_signed()),
        Form::Infinite => Err(overflow(cx, "cannot convert Infinity to integer")),
        Form::Quiet | Form::Signaling => Err(cx.value_error("cannot convert NaN to integer")),
    }
}

pub(super) fn to_float(cx: &mut Context, number: &Number) -> Result<f64> {
    let magnitude = match number.form {
        Form::Finite => {
            format!("{}e{}", notation::digits(cx, number)?, number.exponent).parse().expect("it is a numeral")
        }
        Form::Infinite => f64::INFINITY,
        Form::Quiet => f64::NAN,
        Form::Signaling => return Err(cx.value_error("cannot convert signaling NaN to float")),
    };
    Ok(if number.is_negative { -magnitude } else { magnitude })
}

/// The numerator and the denominator, in lowest terms.
pub(super) fn to_ratio(cx: &mut Context, number: Number) -> Result<(IBig, IBig)> {
    if !number.is_finite() {
        float::check_ratio(cx, if number.is_nan() { f64::NAN } else { f64::INFINITY })?;
    }
    let exponent = if number.is_zero() { 0 } else { number.exponent };
    let (numerator, denominator) =
        (shifted(cx, number.into_signed(), exponent.max(0))?, power_of_ten(cx, (-exponent).max(0))?);
    let common = big::gcd(cx, &numerator, &denominator)?;
    Ok((big::div_rem(cx, &numerator, &common)?.0, big::div_rem(cx, &denominator, &common)?.0))
}

/// The hash that any equal number has.
pub(super) fn hash(cx: &mut Context, decimal: Decimal) -> Result<i64> {
    let number = decimal.number(cx);
    match number.form {
        Form::Signaling => Err(cx.type_error("Cannot hash a signaling NaN value")),
        Form::Quiet => Ok(Context::identity_hash(*decimal)),
        Form::Infinite => to_float(cx, &number).and_then(|infinity| cx.hash(Value::float(infinity))),
        Form::Finite => {
            // By Fermat's little theorem, exponents repeat one short of the prime.
            let exponent = number.exponent.rem_euclid(HASH_MODULUS - 1);
            let scale = big::pow_mod(cx, &10.into(), &exponent.into(), &HASH_MODULUS.into())?;
            let congruent = cx.big_int(number.into_signed() * scale);
            cx.hash(*congruent)
        }
    }
}

/// A comparison with any real number, or a test of equality with a complex one.
pub(super) fn compare(cx: &mut Context, op: CompareOp, this: Decimal, other: Value) -> Result<Option<bool>> {
    let mut this = this.number(cx);
    let complex = Complex::of(cx, other).filter(|complex| op.is_equality() && complex.imag(cx) == 0.0);
    let other = if let Some(other) = Number::operand(cx, other) {
        other
    } else if let Some(float) = other.payload().as_float().or(complex.map(|complex| complex.real(cx))) {
        let context = DecimalContext::current(cx);
        context.settings_mut(cx).flags |= Signals::FLOAT;
        context.report(cx, Signals::FLOAT.when(!op.is_equality()))?;
        Number::from_float(float)
    } else if let Some((numerator, denominator)) = rational_parts(cx, other)? {
        if this.is_finite() {
            this.coefficient = big::mul(cx, &this.coefficient, &denominator.to_big())?;
        }
        Number::integer(numerator.to_big().into_owned())
    } else {
        return Ok(None);
    };
    let order = compare_values(cx, &this, &other)?;
    if order.is_none() && (!op.is_equality() || this.form == Form::Signaling || other.form == Form::Signaling) {
        DecimalContext::current(cx).report(cx, Signals::INVALID)?;
    }
    Ok(Some(op.accepts(order)))
}

/// A class of the module `numbers`.
pub(super) fn abstract_class<'v>(cx: &mut Context<'v>, name: &str) -> Result<Value<'v>> {
    let numbers = system::import_module(cx, "numbers")?;
    cx.get_attr(numbers, cx.name(name))
}

fn rational_parts<'v>(cx: &mut Context<'v>, value: Value) -> Result<Option<(Int<'v>, Int<'v>)>> {
    if Instance::exact(value).is_none() {
        return Ok(None);
    }
    let rational = abstract_class(cx, "Rational")?;
    if !objects::is_instance(cx, value, rational)? {
        return Ok(None);
    }
    let mut part = |name| cx.get_attr(value, cx.name(name)).and_then(|part| cx.index(part));
    Ok(Some((part("numerator")?, part("denominator")?)))
}
