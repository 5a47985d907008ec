//! The `math` package. Its functions of floats take integers too.

use heddle::bytecode::{BinaryOp, UnaryOp};
use heddle::*;

use super::random::Random;
use crate::lang::kiwi::packages::Tables;
use crate::lang::kiwi::value::{Integer, Number, binary, integer_of, raise, unary};

pub(super) const NATIVES: Tables = &[Elementary::ALL, Math::ALL, Random::ALL];

macro_rules! elementary {
    ($($name:ident($($parameter:ident),+) -> $type:ty = $function:expr;)*) => {
        #[natives]
        impl Elementary {
            $(fn $name($($parameter: Number),+) -> $type {
                $function($($parameter.0),+)
            })*
        }
    };
}

elementary! {
    sin(value) -> f64 = f64::sin;
    cos(value) -> f64 = f64::cos;
    tan(value) -> f64 = f64::tan;
    asin(value) -> f64 = f64::asin;
    acos(value) -> f64 = f64::acos;
    atan(value) -> f64 = f64::atan;
    atan2(valueY, valueX) -> f64 = f64::atan2;
    sinh(value) -> f64 = f64::sinh;
    cosh(value) -> f64 = f64::cosh;
    tanh(value) -> f64 = f64::tanh;
    exp(value) -> f64 = f64::exp;
    expm1(value) -> f64 = f64::exp_m1;
    log(value) -> f64 = f64::ln;
    log2(value) -> f64 = f64::log2;
    log10(value) -> f64 = f64::log10;
    log1p(value) -> f64 = f64::ln_1p;
    pow(valueX, valueY) -> f64 = f64::powf;
    cbrt(value) -> f64 = f64::cbrt;
    hypot(valueX, valueY) -> f64 = f64::hypot;
    erf(value) -> f64 = libm::erf;
    erfc(value) -> f64 = libm::erfc;
    lgamma(value) -> f64 = libm::lgamma;
    tgamma(value) -> f64 = libm::tgamma;
    floor(value) -> f64 = f64::floor;
    ceil(value) -> f64 = f64::ceil;
    trunc(value) -> f64 = f64::trunc;
    fmod(valueX, valueY) -> f64 = libm::fmod;
    remainder(valueX, valueY) -> f64 = libm::remainder;
    copysign(valueX, valueY) -> f64 = f64::copysign;
    nextafter(valueX, valueY) -> f64 = libm::nextafter;
    fmax(valueX, valueY) -> f64 = f64::max;
    fmin(valueX, valueY) -> f64 = f64::min;
    fdim(valueX, valueY) -> f64 = libm::fdim;
    isfinite(value) -> bool = f64::is_finite;
    isinf(value) -> bool = f64::is_infinite;
    isnan(value) -> bool = f64::is_nan;
    isnormal(value) -> bool = f64::is_normal;
}

/// The most decimal places that rounding can tell apart.
pub(super) const MAX_PLACES: i64 = 15;

/// Rounds the scaled number, and a tie to even.
pub(super) fn round(number: f64, places: i64) -> f64 {
    let scale = 10_i64.pow(places as u32) as f64;
    if number.abs() < 1e16 { (number * scale).round_ties_even() / scale } else { number }
}

/// The primes up to a limit, by a sieve.
fn primes(cx: &mut Context, limit: usize) -> Result<Vec<usize>> {
    cx.reserve(limit, 4)?;
    let (mut is_composite, mut found) = (vec![false; limit + 1], Vec::new());
    for candidate in 2..=limit {
        if !is_composite[candidate] {
            cx.spend(limit / candidate);
            cx.poll()?;
            found.push(candidate);
            (candidate * candidate..=limit).step_by(candidate).for_each(|multiple| is_composite[multiple] = true);
        }
    }
    Ok(found)
}

#[natives]
impl Math {
    #[intrinsic(Sqrt)]
    fn sqrt(value: Number) -> f64 {
        value.0.sqrt()
    }

    #[intrinsic(Abs)]
    fn abs<'v>(cx: &Context<'v>, value: Original<Number>) -> Value<'v> {
        integer_of(value.1).map_or(Value::float(value.0.0.abs()), |integer| *cx.int(integer.wrapping_abs()))
    }

    fn round(cx: &Context, value: Number, digits: OrNone<Integer>) -> Result<f64> {
        match digits.0.map_or(0, |digits| digits.0) {
            places @ 0..=MAX_PLACES => Ok(round(value.0, places)),
            _ => Err(raise(cx, "RangeError", "Rounding digits must be between 0 and 15, inclusive.")),
        }
    }

    /// The smallest positive float.
    fn epsilon() -> f64 {
        0.0_f64.next_up()
    }

    /// A tenth, multiplied by itself from 1 to 15 times, or else 9.
    fn eps(n: OrNone<Value>) -> f64 {
        let count = n.0.and_then(integer_of).filter(|count| (1..=MAX_PLACES).contains(count));
        std::iter::repeat_n(0.1, count.unwrap_or(9) as usize).product()
    }

    fn listprimes(cx: &mut Context, limit: Integer) -> Result<Vec<usize>> {
        primes(cx, limit.0.max(0) as usize)
    }

    fn nthprime(cx: &mut Context, n: Integer) -> Result<usize> {
        // From the sixth on, Rosser's bound holds.
        let count = n.0.max(6) as f64;
        let found = primes(cx, (count * (count * count.ln()).ln()) as usize)?;
        let prime = usize::try_from(n.0.saturating_sub(1)).ok().and_then(|index| found.get(index));
        prime.copied().ok_or_else(|| raise(cx, "RangeError", "The primes are counted from 1."))
    }

    /// The quotient that leaves a remainder that is not negative.
    fn ediv<'v>(cx: &mut Context<'v>, dividend: Value<'v>, divisor: Original<'v, Number>) -> Result<Value<'v>> {
        let quotient = binary(cx, BinaryOp::FloorDiv, dividend, Self::abs(cx, divisor))?;
        if divisor.0.0 < 0.0 { unary(cx, UnaryOp::Neg, quotient) } else { Ok(quotient) }
    }

    fn emod<'v>(cx: &mut Context<'v>, dividend: Value<'v>, divisor: Original<'v, Number>) -> Result<Value<'v>> {
        let quotient = Self::ediv(cx, dividend, divisor)?;
        let covered = binary(cx, BinaryOp::Mul, divisor.1, quotient)?;
        binary(cx, BinaryOp::Sub, dividend, covered)
    }

    fn divmod<'v>(cx: &mut Context<'v>, dividend: Value<'v>, divisor: Original<'v, Number>) -> Result<Vec<Value<'v>>> {
        Ok(vec![Self::ediv(cx, dividend, divisor)?, Self::emod(cx, dividend, divisor)?])
    }
}
