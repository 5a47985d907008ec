//! `cmath`.

use std::f64::consts::LN_10;

use heddle::*;

use super::arithmetic::{Parts, parts};
use super::elementary::{self, over_i, times_i};
use crate::lang::python::ModuleDef;
use crate::lang::python::numbers::math::{self, Fault, Tolerances};

pub(in crate::lang::python::numbers) static CMATH: ModuleDef = ModuleDef {
    functions: &[Functions::ALL],
    finish: |cx, globals| {
        math::define_constants(cx, globals);
        globals.set_str(cx, "infj", parts(0.0, f64::INFINITY));
        globals.set_str(cx, "nanj", parts(0.0, f64::NAN));
        Ok(())
    },
    ..ModuleDef::new("cmath", "Mathematical functions of complex numbers.")
};

#[natives]
impl Functions {
    /// The square root with a real part that is not negative.
    fn sqrt(z: Parts) -> Parts {
        elementary::sqrt(z)
    }

    /// `e` to a power.
    fn exp(cx: &Context, z: Parts) -> Result<Parts> {
        Fault::check(cx, elementary::exp(z))
    }

    /// The logarithm to a base, which is `e` if none is given.
    fn log(cx: &Context, z: Parts, base: Option<Parts>) -> Result<Parts> {
        let Some(base) = base else { return Fault::check(cx, elementary::log(z)) };
        let dividend = elementary::log(z).unwrap_or(parts(f64::NEG_INFINITY, z.phase()));
        Fault::check(cx, elementary::log(base).and_then(|divisor| dividend.divide(divisor).ok_or(Fault::Domain)))
    }

    /// The logarithm to base 10.
    fn log10(cx: &Context, z: Parts) -> Result<Parts> {
        Ok(Fault::check(cx, elementary::log(z))?.map(|part| part / LN_10))
    }

    /// The cosine.
    fn cos(cx: &Context, z: Parts) -> Result<Parts> {
        Fault::check(cx, elementary::cosh(times_i(z)))
    }

    /// The sine.
    fn sin(cx: &Context, z: Parts) -> Result<Parts> {
        Fault::check(cx, elementary::sinh(times_i(z))).map(over_i)
    }

    /// The tangent.
    fn tan(cx: &Context, z: Parts) -> Result<Parts> {
        Fault::check(cx, elementary::tanh(times_i(z))).map(over_i)
    }

    /// The inverse cosine.
    fn acos(z: Parts) -> Parts {
        elementary::acos(z)
    }

    /// The inverse sine.
    fn asin(z: Parts) -> Parts {
        over_i(elementary::asinh(times_i(z)))
    }

    /// The inverse tangent.
    fn atan(cx: &Context, z: Parts) -> Result<Parts> {
        Fault::check(cx, elementary::atanh(times_i(z))).map(over_i)
    }

    /// The hyperbolic cosine.
    fn cosh(cx: &Context, z: Parts) -> Result<Parts> {
        Fault::check(cx, elementary::cosh(z))
    }

    /// The hyperbolic sine.
    fn sinh(cx: &Context, z: Parts) -> Result<Parts> {
        Fault::check(cx, elementary::sinh(z))
    }

    /// The hyperbolic tangent.
    fn tanh(cx: &Context, z: Parts) -> Result<Parts> {
        Fault::check(cx, elementary::tanh(z))
    }

    /// The inverse hyperbolic cosine.
    fn acosh(z: Parts) -> Parts {
        elementary::acosh(z)
    }

    /// The inverse hyperbolic sine.
    fn asinh(z: Parts) -> Parts {
        elementary::asinh(z)
    }

    /// The inverse hyperbolic tangent.
    fn atanh(cx: &Context, z: Parts) -> Result<Parts> {
        Fault::check(cx, elementary::atanh(z))
    }

    /// The angle from the positive real axis, in radians.
    fn phase(z: Parts) -> f64 {
        z.phase()
    }

    /// The magnitude and the phase.
    fn polar(cx: &Context, z: Parts) -> Result<(f64, f64)> {
        Ok((Fault::check(cx, z.magnitude().ok_or(Fault::Range))?, z.phase()))
    }

    /// The number with a magnitude and a phase.
    fn rect(cx: &Context, r: f64, phi: f64) -> Result<Parts> {
        Fault::check(cx, elementary::rect(r, phi))
    }

    /// Whether both parts are finite.
    fn isfinite(z: Parts) -> bool {
        z.is_finite()
    }

    /// Whether either part is infinite.
    fn isinf(z: Parts) -> bool {
        z.is_infinite()
    }

    /// Whether either part is NaN.
    fn isnan(z: Parts) -> bool {
        z.has_nan()
    }

    /// Whether two numbers are within a relative or an absolute distance of each other.
    fn isclose(
        cx: &Context,
        #[named] a: Parts,
        #[named] b: Parts,
        #[named_only] rel_tol: Option<f64>,
        #[named_only] abs_tol: Option<f64>,
    ) -> Result<bool> {
        let tolerances = Tolerances::new(cx, rel_tol, abs_tol)?;
        let (distance, size) = ((a.re - b.re).hypot(a.im - b.im), a.re.hypot(a.im).max(b.re.hypot(b.im)));
        Ok(a == b || !a.is_infinite() && !b.is_infinite() && tolerances.allow(distance, size))
    }
}
