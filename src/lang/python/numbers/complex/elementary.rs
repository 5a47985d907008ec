//! The elementary functions of a complex number.
//!
//! The inverse ones use the formulas of Kahan's "Branch Cuts for Complex Elementary Functions".
//! Infinities and NaNs give what annex G of the C standard asks for.

use std::f64::consts::{E, FRAC_PI_2, LN_2};

use super::arithmetic::{Parts, parts};
use crate::lang::python::numbers::math::{Fault, hyperbolic};

type Outcome = Result<Parts, Fault>;

const INFINITY: f64 = f64::INFINITY;
const NAN: f64 = f64::NAN;
/// Beyond this, adding two parts may overflow.
const LARGE: f64 = f64::MAX / 4.0;
/// The logarithm of [`LARGE`].
const LARGE_EXPONENT: f64 = 708.396_418_532_264_1;
/// A power of two that makes any subnormal number normal.
const LIFT: i32 = f64::MANTISSA_DIGITS as i32;

fn exceeds(z: Parts, bound: f64) -> bool {
    z.re.abs() > bound || z.im.abs() > bound
}

fn is_tiny(z: Parts) -> bool {
    z.re.abs() < f64::MIN_POSITIVE && z.im.abs() < f64::MIN_POSITIVE
}

fn half_magnitude(z: Parts) -> f64 {
    (z.re / 2.0).hypot(z.im / 2.0)
}

/// The logarithm of twice the magnitude, which is all that is left of an inverse function far out.
fn far_logarithm(z: Parts) -> f64 {
    half_magnitude(z).ln() + 2.0 * LN_2
}

pub(super) fn times_i(z: Parts) -> Parts {
    parts(-z.im, z.re)
}

pub(super) fn over_i(z: Parts) -> Parts {
    parts(z.im, -z.re)
}

pub(super) fn sqrt(z: Parts) -> Parts {
    let Parts { re: x, im: y } = z.map(f64::abs);
    if y == INFINITY {
        return parts(INFINITY, z.im);
    } else if z == Parts::ZERO {
        return parts(0.0, z.im);
    }
    let larger = if x == INFINITY {
        x
    } else if is_tiny(z) {
        let (x, y) = (libm::ldexp(x, LIFT), libm::ldexp(y, LIFT));
        libm::ldexp((x + x.hypot(y)).sqrt(), -(LIFT + 1) / 2)
    } else {
        2.0 * (x / 8.0 + (x / 8.0).hypot(y / 8.0)).sqrt()
    };
    let smaller = y / (2.0 * larger);
    let sign = if y.is_nan() { 1.0 } else { z.im };
    if z.re >= 0.0 { parts(larger, smaller.copysign(sign)) } else { parts(smaller, larger.copysign(sign)) }
}

pub(super) fn log(z: Parts) -> Outcome {
    let (x, y) = (z.re.abs(), z.im.abs());
    let (larger, smaller) = (x.max(y), x.min(y));
    let real = match x.hypot(y) {
        0.0 => return Err(Fault::Domain),
        _ if exceeds(z, LARGE) => half_magnitude(z).ln() + LN_2,
        _ if is_tiny(z) => libm::ldexp(x, LIFT).hypot(libm::ldexp(y, LIFT)).ln() - f64::from(LIFT) * LN_2,
        // Near the unit circle, rounding the magnitude would cost most of the digits.
        0.71..=1.73 => ((larger - 1.0) * (larger + 1.0) + smaller * smaller).ln_1p() / 2.0,
        magnitude => magnitude.ln(),
    };
    Ok(parts(real, z.phase()))
}

pub(super) fn acos(z: Parts) -> Parts {
    if exceeds(z, LARGE) {
        return parts(z.im.abs().atan2(z.re), far_logarithm(z).copysign(if z.im.is_nan() { 1.0 } else { -z.im }));
    } else if z.re == 0.0 && z.im.is_nan() {
        return parts(FRAC_PI_2, NAN);
    }
    let (below, above) = (sqrt(parts(1.0 - z.re, -z.im)), sqrt(parts(1.0 + z.re, z.im)));
    parts(2.0 * below.re.atan2(above.re), hyperbolic::asinh(above.re * below.im - above.im * below.re))
}

pub(super) fn acosh(z: Parts) -> Parts {
    if exceeds(z, LARGE) {
        return parts(far_logarithm(z), z.phase());
    } else if z.re == 0.0 && z.im.is_nan() {
        return parts(NAN, FRAC_PI_2);
    }
    let (below, above) = (sqrt(parts(z.re - 1.0, z.im)), sqrt(parts(z.re + 1.0, z.im)));
    parts(hyperbolic::asinh(below.re * above.re + below.im * above.im), 2.0 * below.im.atan2(above.re))
}

pub(super) fn asinh(z: Parts) -> Parts {
    if exceeds(z, LARGE) {
        return parts(far_logarithm(z).copysign(if z.re.is_nan() { 1.0 } else { z.re }), z.im.atan2(z.re.abs()));
    } else if z.re.is_nan() && z.im == 0.0 {
        return z;
    }
    let (first, second) = (sqrt(parts(1.0 + z.im, -z.re)), sqrt(parts(1.0 - z.im, z.re)));
    let real = hyperbolic::asinh(first.re * second.im - second.re * first.im);
    parts(real, z.im.atan2(first.re * second.re - first.im * second.im))
}

pub(super) fn atanh(z: Parts) -> Outcome {
    let (x, y) = (z.re, z.im.abs());
    Ok(if x < 0.0 {
        -atanh(-z)?
    } else if z.is_infinite() || x == 0.0 && y.is_nan() {
        parts(
            if x.is_nan() { 0.0 } else { 0.0_f64.copysign(x) },
            if y.is_nan() { NAN } else { FRAC_PI_2.copysign(z.im) },
        )
    } else if z.has_nan() {
        Parts::NAN
    } else if exceeds(z, LARGE.sqrt()) {
        parts(x / 4.0 / half_magnitude(z) / half_magnitude(z), FRAC_PI_2.copysign(z.im))
    } else if x == 1.0 && y == 0.0 {
        return Err(Fault::Domain);
    } else if x == 1.0 && y < f64::MIN_POSITIVE.sqrt() {
        parts(-(y.sqrt() / y.hypot(2.0).sqrt()).ln(), (2.0_f64.atan2(-y) / 2.0).copysign(z.im))
    } else {
        let real = (4.0 * x / ((1.0 - x) * (1.0 - x) + y * y)).ln_1p() / 4.0;
        parts(real, -(-2.0 * z.im).atan2((1.0 - x) * (1.0 + x) - y * y) / 2.0)
    })
}

/// `cos(y) * real(x) + i * sin(y) * imaginary(x)`, for two functions that grow as `exp` does.
fn wave(z: Parts, real: fn(f64) -> f64, imaginary: fn(f64) -> f64) -> Outcome {
    let Parts { re: x, im: y } = z;
    let (along, across) = (real(x), imaginary(x));
    if y.is_infinite() && !x.is_nan() && (along != 0.0 || across != 0.0 || x.is_finite()) {
        return Err(Fault::Domain);
    } else if !y.is_finite() {
        // The angle is unknown, which leaves only zeros, and an infinite real part, with a meaning.
        let vanishes = |factor: f64| factor == 0.0 && (x == 0.0 || x.is_infinite());
        let real = if vanishes(along) || x.is_infinite() { along.abs() } else { NAN };
        return Ok(parts(real, if vanishes(across) { 0.0 } else { NAN }));
    } else if y == 0.0 && !x.is_finite() {
        return Ok(parts(along, if x.is_nan() && across.is_nan() { y } else { y * across.signum() }));
    }
    let result = if x.abs() > LARGE_EXPONENT && along.abs() > 1.0 {
        // The factors may overflow where the products do not.
        let nearer = x - x.signum();
        parts(y.cos() * real(nearer) * E, y.sin() * imaginary(nearer) * E)
    } else {
        parts(y.cos() * along, y.sin() * across)
    };
    if result.is_infinite() && x.is_finite() { Err(Fault::Range) } else { Ok(result) }
}

pub(super) fn exp(z: Parts) -> Outcome {
    wave(z, f64::exp, f64::exp)
}

pub(super) fn cosh(z: Parts) -> Outcome {
    wave(if z.re.is_nan() && z.im == 0.0 { parts(NAN, 0.0) } else { z }, f64::cosh, f64::sinh)
}

pub(super) fn sinh(z: Parts) -> Outcome {
    wave(z, f64::sinh, f64::cosh)
}

pub(super) fn tanh(z: Parts) -> Outcome {
    let Parts { re: x, im: y } = z;
    Ok(if x.is_infinite() && !y.is_finite() {
        parts(x.signum(), 0.0)
    } else if x.is_finite() && y.is_infinite() {
        return Err(Fault::Domain);
    } else if z.has_nan() {
        z.map(|part| if part == 0.0 { part } else { NAN })
    } else if x.abs() > LARGE_EXPONENT {
        parts(x.signum(), 4.0 * y.sin() * y.cos() * (-2.0 * x.abs()).exp())
    } else {
        let (tanh, tan, sech) = (x.tanh(), y.tan(), 1.0 / x.cosh());
        let divisor = 1.0 + (tanh * tan) * (tanh * tan);
        parts(tanh * (1.0 + tan * tan) / divisor, tan / divisor * sech * sech)
    })
}

/// The number with a magnitude and a phase.
pub(super) fn rect(magnitude: f64, phase: f64) -> Outcome {
    Ok(if phase.is_infinite() && magnitude != 0.0 && !magnitude.is_nan() {
        return Err(Fault::Domain);
    } else if !phase.is_finite() {
        if magnitude == 0.0 { Parts::ZERO } else { parts(if magnitude.is_infinite() { INFINITY } else { NAN }, NAN) }
    } else if phase == 0.0 {
        parts(magnitude, if magnitude.is_nan() { 0.0 } else { phase * magnitude.signum() })
    } else {
        parts(magnitude * phase.cos(), magnitude * phase.sin())
    })
}
