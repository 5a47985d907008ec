//! Roots, powers, logarithms, and the circular and special functions.

use std::f64::consts::PI;

use heddle::*;

use super::{Fault, hyperbolic};
use crate::lang::python::numbers::float_repr;

const FINITE: &str = "a finite input";
const UP_TO_ONE: &str = "a number in range from -1 up to 1";
const NO_POLE: &str = "a noninteger or positive integer";

#[natives]
impl Transcendental {
    /// The square root.
    #[intrinsic(Sqrt)]
    fn sqrt(cx: &Context, x: f64) -> Result<f64> {
        within(cx, x, x.sqrt(), "a nonnegative input")
    }

    /// The cube root.
    fn cbrt(x: f64) -> f64 {
        x.cbrt()
    }

    /// `e` to a power.
    fn exp(cx: &Context, x: f64) -> Result<f64> {
        bounded(cx, x, x.exp())
    }

    /// Two to a power.
    fn exp2(cx: &Context, x: f64) -> Result<f64> {
        bounded(cx, x, x.exp2())
    }

    /// `exp(x) - 1`, accurate near zero.
    fn expm1(cx: &Context, x: f64) -> Result<f64> {
        bounded(cx, x, x.exp_m1())
    }

    /// `log(1 + x)`, accurate near zero.
    fn log1p(cx: &Context, x: f64) -> Result<f64> {
        within(cx, x, x.ln_1p(), "argument value > -1")
    }

    /// The sine of an angle in radians.
    fn sin(cx: &Context, x: f64) -> Result<f64> {
        within(cx, x, x.sin(), FINITE)
    }

    /// The cosine of an angle in radians.
    fn cos(cx: &Context, x: f64) -> Result<f64> {
        within(cx, x, x.cos(), FINITE)
    }

    /// The tangent of an angle in radians.
    fn tan(cx: &Context, x: f64) -> Result<f64> {
        within(cx, x, x.tan(), FINITE)
    }

    /// The inverse sine, in radians.
    fn asin(cx: &Context, x: f64) -> Result<f64> {
        within(cx, x, x.asin(), UP_TO_ONE)
    }

    /// The inverse cosine, in radians.
    fn acos(cx: &Context, x: f64) -> Result<f64> {
        within(cx, x, x.acos(), UP_TO_ONE)
    }

    /// The inverse tangent, in radians.
    fn atan(x: f64) -> f64 {
        x.atan()
    }

    /// The hyperbolic sine.
    fn sinh(cx: &Context, x: f64) -> Result<f64> {
        bounded(cx, x, x.sinh())
    }

    /// The hyperbolic cosine.
    fn cosh(cx: &Context, x: f64) -> Result<f64> {
        bounded(cx, x, x.cosh())
    }

    /// The hyperbolic tangent.
    fn tanh(x: f64) -> f64 {
        x.tanh()
    }

    /// The inverse hyperbolic sine.
    fn asinh(x: f64) -> f64 {
        hyperbolic::asinh(x)
    }

    /// The inverse hyperbolic cosine.
    fn acosh(cx: &Context, x: f64) -> Result<f64> {
        within(cx, x, hyperbolic::acosh(x), "argument value not less than 1")
    }

    /// The inverse hyperbolic tangent.
    fn atanh(cx: &Context, x: f64) -> Result<f64> {
        within(cx, x, hyperbolic::atanh(x), "a number between -1 and 1")
    }

    /// The error function.
    fn erf(x: f64) -> f64 {
        libm::erf(x)
    }

    /// `1 - erf(x)`, accurate for large arguments.
    fn erfc(x: f64) -> f64 {
        libm::erfc(x)
    }

    /// The gamma function.
    fn gamma(cx: &Context, x: f64) -> Result<f64> {
        if is_pole(x) { Err(outside(cx, x, NO_POLE)) } else { bounded(cx, x, libm::tgamma(x)) }
    }

    /// The logarithm of the magnitude of the gamma function.
    fn lgamma(cx: &Context, x: f64) -> Result<f64> {
        if is_pole(x) && x.is_finite() { Err(outside(cx, x, NO_POLE)) } else { bounded(cx, x, libm::lgamma(x)) }
    }

    /// An angle in radians, in degrees.
    fn degrees(x: f64) -> f64 {
        x * (180.0 / PI)
    }

    /// An angle in degrees, in radians.
    fn radians(x: f64) -> f64 {
        x * (PI / 180.0)
    }

    /// The angle of the point `(x, y)`, in radians.
    fn atan2(y: f64, x: f64) -> f64 {
        y.atan2(x)
    }

    /// `x` to the power `y`, as floats.
    fn pow(cx: &Context, x: f64, y: f64) -> Result<f64> {
        match x.powf(y) {
            power if power.is_finite() || !x.is_finite() || !y.is_finite() => Ok(power),
            power if power.is_nan() || x == 0.0 => Err(Fault::Domain.raise(cx)),
            _ => Err(Fault::Range.raise(cx)),
        }
    }

    /// The logarithm to a base, which is `e` if none is given.
    fn log<'v>(cx: &mut Context<'v>, x: Value<'v>, base: Option<Value<'v>>) -> Result<f64> {
        let dividend = logarithm(cx, x, f64::ln)?;
        match base.map(|base| logarithm(cx, base, f64::ln)).transpose()? {
            None => Ok(dividend),
            Some(0.0) => Err(cx.division_by_zero()),
            Some(divisor) => Ok(dividend / divisor),
        }
    }

    /// The logarithm to base 2.
    fn log2<'v>(cx: &mut Context<'v>, x: Value<'v>) -> Result<f64> {
        logarithm(cx, x, f64::log2)
    }

    /// The logarithm to base 10.
    fn log10<'v>(cx: &mut Context<'v>, x: Value<'v>) -> Result<f64> {
        logarithm(cx, x, f64::log10)
    }
}

#[cold]
fn outside(cx: &Context, x: f64, domain: &str) -> Thrown {
    cx.value_error(format!("expected {domain}, got {}", float_repr(x)))
}

/// The result of a function that cannot overflow, and so is infinite only at a pole or at infinity.
#[inline]
fn within(cx: &Context, x: f64, result: f64, domain: &str) -> Result<f64> {
    let is_defined = result.is_finite() || x.is_nan() || x.is_infinite() && result.is_infinite();
    if is_defined { Ok(result) } else { Err(outside(cx, x, domain)) }
}

/// The result of a function that is defined everywhere, and can overflow.
#[inline]
pub(super) fn bounded(cx: &Context, x: f64, result: f64) -> Result<f64> {
    if result.is_infinite() && x.is_finite() { Err(Fault::Range.raise(cx)) } else { Ok(result) }
}

fn is_pole(x: f64) -> bool {
    x <= 0.0 && x == x.floor()
}

/// Takes integers that are too large for a float too.
#[inline]
fn logarithm(cx: &mut Context, x: Value, log: impl Fn(f64) -> f64) -> Result<f64> {
    let Some(int) = Int::of(x) else {
        let x = cx.real(x)?;
        return within(cx, x, log(x), "a positive input");
    };
    if int.saturate() <= 0 {
        return Err(cx.value_error("expected a positive input"));
    }
    let int = int.to_big();
    if let rounded @ ..f64::INFINITY = int.to_f64().value() {
        return Ok(log(rounded));
    }
    let dropped = big::bits(&int) - 64;
    let is_inexact = int.trailing_zeros().is_some_and(|zeros| zeros < dropped);
    let leading = u64::try_from(&*int >> dropped).expect("64 bits are left") | u64::from(is_inexact);
    let (fraction, exponent) = libm::frexp(leading as f64);
    Ok(log(fraction) + log(2.0) * (dropped as f64 + f64::from(exponent)))
}
