//! `float`.

use dashu_int::IBig;
use heddle::bytecode::BinaryOp;
use heddle::text::Text;
use heddle::*;

use super::receivers::Float;
use super::{complex, float_repr, float_text, int, numeral, overflow, start_as};
use crate::lang::python::text;

#[natives]
impl FloatMembers {
    /// Converts a real number or a numeral to a float.
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, value: Option<Value<'v>>) -> Result<Value<'v>> {
        let float = value.map_or(Ok(0.0), |value| convert(cx, value))?;
        Instance::wrapping(cx, cls, Value::float(float))
    }

    /// Converts a real number, and refuses a numeral.
    fn from_number<'v>(cx: &mut Context<'v>, cls: Class<'v>, number: f64) -> Result<Step<'v>> {
        start_as(cx, cls, Value::float(number))
    }

    /// Reads a hexadecimal numeral.
    fn fromhex<'v>(cx: &mut Context<'v>, cls: Class<'v>, string: Value<'v>) -> Result<Step<'v>> {
        let string = Str::of(string).ok_or_else(|| cx.type_error("bad argument type for built-in operation"))?;
        cx.spend(string.count());
        let float = float_text::from_hex(cx, string.text().to_str().unwrap_or_default())?;
        start_as(cx, cls, Value::float(float))
    }

    /// The exact value as a hexadecimal numeral.
    fn hex(this: Float) -> String {
        float_text::to_hex(this.get())
    }

    /// How the machine stores a `double` or a `float`.
    fn __getformat__<'v>(cx: &Context<'v>, _cls: Class<'v>, typestr: &'v Text) -> Result<&'static str> {
        match typestr.as_bytes() {
            b"double" | b"float" if cfg!(target_endian = "little") => Ok("IEEE, little-endian"),
            b"double" | b"float" => Ok("IEEE, big-endian"),
            _ => Err(cx.value_error("__getformat__() argument 1 must be 'double' or 'float'")),
        }
    }

    /// The fewest digits that read back as this float.
    fn __repr__(this: Float) -> String {
        float_repr(this.get())
    }

    /// Lays the float out by a format specification.
    fn __format__<'v>(cx: &mut Context<'v>, this: Original<'v, Float<'v>>, format_spec: Str<'v>) -> Result<Str<'v>> {
        if format_spec.count() == 0 {
            text::to_str(cx, this.1)
        } else {
            text::format_float(cx, this.0.get(), format_spec)
        }
    }

    /// The value modulo a prime, as for any equal number.
    fn __hash__<'v>(cx: &mut Context<'v>, this: Float<'v>) -> Result<i64> {
        cx.hash(*this)
    }

    /// Whether it is other than zero.
    fn __bool__(this: Float) -> bool {
        this.get() != 0.0
    }

    /// The same number, as a plain float.
    fn __float__(this: Float) -> f64 {
        this.get()
    }

    /// The integer part.
    fn __int__<'v>(cx: &Context<'v>, this: Float<'v>) -> Result<Int<'v>> {
        float_to_int(cx, this.get())
    }

    /// The integer part.
    fn __trunc__<'v>(cx: &Context<'v>, this: Float<'v>) -> Result<Int<'v>> {
        float_to_int(cx, this.get())
    }

    /// The largest integer that is not above it.
    fn __floor__<'v>(cx: &Context<'v>, this: Float<'v>) -> Result<Int<'v>> {
        float_to_int(cx, this.get().floor())
    }

    /// The smallest integer that is not below it.
    fn __ceil__<'v>(cx: &Context<'v>, this: Float<'v>) -> Result<Int<'v>> {
        float_to_int(cx, this.get().ceil())
    }

    /// Rounds to an integer, or to some decimal places, with ties going to the even digit.
    fn __round__<'v>(cx: &mut Context<'v>, this: Float<'v>, ndigits: OrNone<Clamped>) -> Result<Value<'v>> {
        round(cx, this.get(), ndigits.0)
    }

    /// The arguments that make a copy.
    fn __getnewargs__(this: Float) -> (f64,) {
        (this.get(),)
    }

    /// The exact value as a numerator and a denominator in lowest terms.
    fn as_integer_ratio(cx: &Context, this: Float) -> Result<(IBig, IBig)> {
        check_ratio(cx, this.get())?;
        let (mantissa, exponent) = decompose(this.get());
        let shifted = |int: i64, count: i32| IBig::from(int) << count.max(0) as usize;
        Ok((shifted(mantissa, exponent), shifted(1, -exponent)))
    }

    /// Whether it is finite and has no fraction.
    fn is_integer(this: Float) -> bool {
        this.get().fract() == 0.0
    }

    /// The float itself.
    fn conjugate(this: Float) -> f64 {
        this.get()
    }

    /// The float itself.
    #[getter]
    fn real(this: Float) -> f64 {
        this.get()
    }

    /// Zero.
    #[getter]
    fn imag(_this: Float) -> f64 {
        0.0
    }
}

/// `float(value)`.
fn convert<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<f64> {
    if let Some(float) = to_real(cx, value)? {
        return Ok(float);
    }
    let Some(numeral) = numeral::from_value(cx, value)? else {
        let found = cx.type_name(value);
        return Err(cx.type_error(format!("float() argument must be a string or a real number, not '{found}'")));
    };
    match float_text::parse(&numeral) {
        Some(float) => Ok(float),
        None => {
            Err(text::repr(cx, value)
                .map(|shown| cx.value_error(format!("could not convert string to float: {shown}")))?)
        }
    }
}

/// [`Context::try_real`], except that a subclass of `float` is asked for its `__float__`.
pub(super) fn to_real(cx: &mut Context, value: Value) -> Result<Option<f64>> {
    if value.as_float().is_some() || value.payload().as_float().is_none() {
        return cx.try_real(value);
    }
    let result = cx.call_special(value, Special::Float, &[])?.unwrap_or(value);
    let (class, found) = (cx.type_name(value), cx.type_name(result));
    let refusal = || cx.type_error(format!("{class}.__float__ returned non-float (type {found})"));
    result.payload().as_float().ok_or_else(refusal).map(Some)
}

/// `int(float)`.
#[inline]
pub(in crate::lang::python) fn float_to_int<'v>(cx: &Context<'v>, float: f64) -> Result<Int<'v>> {
    if float.abs() < i64::MAX as f64 {
        return Ok(cx.int(float as i64));
    }
    match IBig::try_from(float) {
        Ok(int) => Ok(cx.big_int(int)),
        Err(_) if float.is_nan() => Err(cx.value_error("cannot convert float NaN to integer")),
        Err(_) => Err(overflow(cx, "cannot convert float infinity to integer")),
    }
}

/// Refuses what no ratio of integers equals.
pub(super) fn check_ratio(cx: &Context, float: f64) -> Result<()> {
    match float {
        _ if float.is_nan() => Err(cx.value_error("cannot convert NaN to integer ratio")),
        _ if float.is_infinite() => Err(overflow(cx, "cannot convert Infinity to integer ratio")),
        _ => Ok(()),
    }
}

/// A finite float as an odd integer and a power of two. Both are zero for zero.
pub(super) fn decompose(float: f64) -> (i64, i32) {
    let (fraction, exponent) = libm::frexp(float);
    let mantissa = (fraction * (1_u64 << f64::MANTISSA_DIGITS) as f64) as i64;
    let zeros = mantissa.trailing_zeros() as i32;
    if mantissa == 0 { (0, 0) } else { (mantissa >> zeros, exponent - f64::MANTISSA_DIGITS as i32 + zeros) }
}

/// `pow` where an operand is a float, or `NotImplemented`.
pub(super) fn power<'v>(
    cx: &mut Context<'v>,
    base: Value,
    exponent: Value,
    modulus: Option<Value>,
) -> Result<Value<'v>> {
    if modulus.is_some() {
        return Err(cx.type_error("pow() 3rd argument not allowed unless all arguments are integers"));
    }
    let (base, exponent) = (base.payload(), exponent.payload());
    match cx.primitive_arithmetic(BinaryOp::Pow, base, exponent)? {
        Some(real) => Ok(real),
        None if cx.number_order(base, exponent).is_some() => complex::power(cx, base, exponent, None),
        None => Ok(Value::NOT_IMPLEMENTED),
    }
}

/// `round(float, places)`.
#[inline]
pub(super) fn round<'v>(cx: &mut Context<'v>, float: f64, places: Option<Clamped>) -> Result<Value<'v>> {
    /// No float has a digit that tells it from another further to the right.
    const MOST_PLACES: i64 = 323;
    Ok(Value::float(match places {
        None => return float_to_int(cx, float.round_ties_even()).map(|int| *int),
        Some(Clamped(places)) if places > MOST_PLACES || !float.is_finite() => float,
        Some(Clamped(places @ 0..)) => round_to_places(float, places as usize),
        Some(Clamped(places)) => {
            let whole = float_to_int(cx, float.abs())?.to_big();
            match int::round_to_tens(cx, &whole, places.unsigned_abs(), float.fract() != 0.0)?.to_f64().value() {
                f64::INFINITY => return Err(overflow(cx, "rounded value too large to represent")),
                magnitude => magnitude.copysign(float),
            }
        }
    }))
}

fn round_to_places(float: f64, places: usize) -> f64 {
    if let Some(scale) = 10_u64.checked_pow(places as u32) {
        // The scale is exact, and a product this small is off by less than its distance from a tie.
        let scaled = float * scale as f64;
        let nearest = scaled.round_ties_even();
        if scaled.abs() < 1e12 && (scaled - nearest).abs() < 0.499 {
            return nearest / scale as f64;
        }
    }
    format!("{float:.places$}").parse().expect("a formatted float reads back")
}
