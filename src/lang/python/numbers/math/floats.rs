//! Rounding, remainders, and the parts of a float.

use heddle::*;

use super::transcendental::bounded;
use super::{Fault, Tolerances};
use crate::lang::python::numbers::{float_to_int, overflow, start_named};

#[natives]
impl Floats {
    /// The largest integer that is not above a number.
    fn floor<'v>(cx: &mut Context<'v>, x: Value<'v>) -> Result<Step<'v>> {
        round_by(cx, x, "__floor__", f64::floor)
    }

    /// The smallest integer that is not below a number.
    fn ceil<'v>(cx: &mut Context<'v>, x: Value<'v>) -> Result<Step<'v>> {
        round_by(cx, x, "__ceil__", f64::ceil)
    }

    /// The integer part of a number.
    fn trunc<'v>(cx: &mut Context<'v>, x: Value<'v>) -> Result<Step<'v>> {
        match x.as_float() {
            Some(float) => float_to_int(cx, float).into_step(cx),
            None => start_named(cx, x, "__trunc__", &[])?
                .ok_or_else(|| cx.type_error(format!("type {} doesn't define __trunc__ method", cx.type_name(x)))),
        }
    }

    /// The magnitude, as a float.
    fn fabs(x: f64) -> f64 {
        x.abs()
    }

    /// The magnitude of `x` with the sign of `y`.
    fn copysign(x: f64, y: f64) -> f64 {
        x.copysign(y)
    }

    /// The remainder of `x / y` that has the sign of `x`.
    fn fmod(cx: &Context, x: f64, y: f64) -> Result<f64> {
        checked_remainder(cx, x, y, x % y)
    }

    /// The remainder of `x / y` that is nearest to zero.
    fn remainder(cx: &Context, x: f64, y: f64) -> Result<f64> {
        checked_remainder(cx, x, y, libm::remainder(x, y))
    }

    /// The fraction and the integer part, both with the sign of the number.
    fn modf(x: f64) -> (f64, f64) {
        libm::modf(x)
    }

    /// The fraction, from a half up to one, and the power of two that it is multiplied by.
    fn frexp(x: f64) -> (f64, i32) {
        libm::frexp(x)
    }

    /// `x * 2**i`.
    fn ldexp(cx: &Context, x: f64, i: Value) -> Result<f64> {
        let exponent = Int::of(i).ok_or_else(|| cx.type_error("Expected an int as second argument to ldexp."))?;
        bounded(cx, x, libm::ldexp(x, exponent.saturate().clamp(i32::MIN.into(), i32::MAX.into()) as i32))
    }

    /// `x * y + z`, rounded once.
    fn fma(cx: &Context, x: f64, y: f64, z: f64) -> Result<f64> {
        match x.mul_add(y, z) {
            sum if sum.is_nan() && ![x, y, z].into_iter().any(f64::is_nan) => {
                Err(cx.value_error("invalid operation in fma"))
            }
            sum if sum.is_infinite() && [x, y, z].into_iter().all(f64::is_finite) => {
                Err(overflow(cx, "overflow in fma"))
            }
            sum => Ok(sum),
        }
    }

    /// The float that lies one step, or so many, from `x` towards `y`.
    fn nextafter(cx: &Context, x: f64, y: f64, #[named_only] steps: OrNone<Index>) -> Result<f64> {
        let steps = match steps.0 {
            Some(Index(steps)) if steps.is_negative() => {
                return Err(cx.value_error("steps must be a non-negative integer"));
            }
            Some(Index(steps)) => steps.to_i128().unwrap_or(i128::MAX),
            None => return Ok(libm::nextafter(x, y)),
        };
        // The bits of a magnitude count the floats between it and zero.
        let rank = |float: f64| i128::from(float.abs().to_bits()) * if float < 0.0 { -1 } else { 1 };
        let distance = rank(y) - rank(x);
        Ok(if steps == 0 || x.is_nan() {
            x
        } else if y.is_nan() || distance.abs() <= steps {
            y
        } else {
            let reached = rank(x) + distance.signum() * steps;
            f64::from_bits(reached.unsigned_abs() as u64).copysign(if reached == 0 { x } else { reached as f64 })
        })
    }

    /// The value of a float's least significant bit.
    fn ulp(x: f64) -> f64 {
        match x.abs() {
            f64::INFINITY => f64::INFINITY,
            f64::MAX => f64::MAX - f64::MAX.next_down(),
            size => size.next_up() - size,
        }
    }

    /// Whether a number is neither infinite nor NaN.
    fn isfinite(x: f64) -> bool {
        x.is_finite()
    }

    /// Whether a number is infinite.
    fn isinf(x: f64) -> bool {
        x.is_infinite()
    }

    /// Whether a number is NaN.
    fn isnan(x: f64) -> bool {
        x.is_nan()
    }

    /// Whether two numbers are within a relative or an absolute distance of each other.
    fn isclose(
        cx: &Context,
        #[named] a: f64,
        #[named] b: f64,
        #[named_only] rel_tol: Option<f64>,
        #[named_only] abs_tol: Option<f64>,
    ) -> Result<bool> {
        let tolerances = Tolerances::new(cx, rel_tol, abs_tol)?;
        Ok(a == b || a.is_finite() && b.is_finite() && tolerances.allow((a - b).abs(), a.abs().max(b.abs())))
    }
}

#[inline]
fn round_by<'v>(cx: &mut Context<'v>, x: Value<'v>, method: &str, round: impl Fn(f64) -> f64) -> Result<Step<'v>> {
    if Int::exact(x).is_some() {
        return Ok(Step::done(x));
    } else if x.as_float().is_none()
        && let Some(step) = start_named(cx, x, method, &[])?
    {
        return Ok(step);
    }
    let float = cx.real(x)?;
    float_to_int(cx, round(float)).into_step(cx)
}

fn checked_remainder(cx: &Context, x: f64, y: f64, remainder: f64) -> Result<f64> {
    if remainder.is_nan() && !x.is_nan() && !y.is_nan() { Err(Fault::Domain.raise(cx)) } else { Ok(remainder) }
}
