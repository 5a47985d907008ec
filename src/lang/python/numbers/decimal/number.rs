//! A decimal number as plain data.

use dashu_int::IBig;
use heddle::*;

use crate::lang::python::numbers::float::decompose;

/// In the order that `compare_total` gives them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    Finite,
    Infinite,
    Signaling,
    Quiet,
}

/// `coefficient * 10^exponent`, with a sign of its own so that zeros and NaNs have one.
///
/// Exponents stay within a quarter of their type's range, so a few of them add without overflow.
#[derive(Clone)]
pub(super) struct Number {
    pub form: Form,
    pub is_negative: bool,
    /// Never negative. A NaN keeps its payload here.
    pub coefficient: IBig,
    pub exponent: i64,
}

/// Further from zero than the exponent of any number that a context can hold.
pub(super) const FAR_EXPONENT: i64 = i64::MAX / 4;

impl Number {
    pub const ONE: Self = Self::finite(false, IBig::ONE, 0);
    pub const NAN: Self = Self { form: Form::Quiet, is_negative: false, coefficient: IBig::ZERO, exponent: 0 };

    pub const fn finite(is_negative: bool, coefficient: IBig, exponent: i64) -> Self {
        Self { form: Form::Finite, is_negative, coefficient, exponent }
    }

    pub const fn zero(is_negative: bool, exponent: i64) -> Self {
        Self::finite(is_negative, IBig::ZERO, exponent)
    }

    pub const fn infinity(is_negative: bool) -> Self {
        Self { form: Form::Infinite, is_negative, coefficient: IBig::ZERO, exponent: 0 }
    }

    /// `signed * 10^exponent`.
    #[inline]
    pub fn scaled(signed: IBig, exponent: i64) -> Self {
        let (sign, magnitude) = signed.into_parts();
        Self::finite(sign.into(), magnitude.into(), exponent)
    }

    pub fn integer(int: impl Into<IBig>) -> Self {
        Self::scaled(int.into(), 0)
    }

    /// The exact value of a float.
    pub fn from_float(float: f64) -> Self {
        if !float.is_finite() {
            return if float.is_nan() { Self::NAN } else { Self::infinity(float < 0.0) };
        }
        let (mantissa, exponent) = decompose(float.abs());
        let factor = IBig::from(if exponent < 0 { 5 } else { 2 }).pow(exponent.unsigned_abs() as usize);
        Self::finite(float.is_sign_negative(), factor * mantissa, exponent.min(0).into())
    }

    pub fn with_sign(self, is_negative: bool) -> Self {
        Self { is_negative, ..self }
    }

    pub fn negated(self) -> Self {
        Self { is_negative: !self.is_negative, ..self }
    }

    pub fn into_signed(self) -> IBig {
        if self.is_negative { -self.coefficient } else { self.coefficient }
    }

    pub fn is_finite(&self) -> bool {
        self.form == Form::Finite
    }

    pub fn is_infinite(&self) -> bool {
        self.form == Form::Infinite
    }

    pub fn is_nan(&self) -> bool {
        self.form >= Form::Signaling
    }

    pub fn is_zero(&self) -> bool {
        self.is_finite() && self.coefficient.is_zero()
    }

    /// The exponent of the leading digit.
    #[inline]
    pub fn adjusted(&self, cx: &mut Context) -> Result<i64> {
        Ok(self.exponent + digit_count(cx, &self.coefficient)? - 1)
    }
}

pub(super) const POWERS_OF_TEN: [u128; 39] = {
    let (mut powers, mut index) = ([1; 39], 1);
    while index < powers.len() {
        (powers[index], index) = (powers[index - 1] * 10, index + 1);
    }
    powers
};

/// `10^count`, for a count that is not negative.
#[inline]
pub(super) fn power_of_ten(cx: &mut Context, count: i64) -> Result<IBig> {
    match POWERS_OF_TEN.get(count as usize) {
        Some(&power) => Ok(power.into()),
        None => big::pow(cx, &10.into(), &count.into()),
    }
}

/// [`digit_count`] for a coefficient that fits.
#[inline(always)]
pub(super) fn short_digit_count(coefficient: u128) -> i64 {
    // 1233 / 4096 is just under the logarithm of two.
    let at_least = ((u128::BITS - coefficient.leading_zeros()) as usize * 1233) >> 12;
    (at_least as i64 + i64::from(coefficient >= POWERS_OF_TEN[at_least])).max(1)
}

/// How many digits a coefficient has. Zero has one.
#[inline]
pub(super) fn digit_count(cx: &mut Context, coefficient: &IBig) -> Result<i64> {
    if let Ok(wide) = u128::try_from(coefficient) {
        return Ok(short_digit_count(wide));
    }
    let bits = big::bits(coefficient);
    let logarithm =
        (coefficient >> (bits - 64)).to_f64().value().log10() + (bits - 64) as f64 * std::f64::consts::LOG10_2;
    let nearest = logarithm.round();
    if (logarithm - nearest).abs() > logarithm * 1e-14 {
        return Ok(logarithm as i64 + 1);
    }
    Ok(nearest as i64 + i64::from(*coefficient >= power_of_ten(cx, nearest as i64)?))
}

/// Appends zeros to a coefficient, or for a negative count drops digits from it.
#[inline]
pub(super) fn shifted(cx: &mut Context, coefficient: IBig, count: i64) -> Result<IBig> {
    match count {
        _ if count == 0 || coefficient.is_zero() => Ok(coefficient),
        0.. => power_of_ten(cx, count).and_then(|scale| big::mul(cx, &coefficient, &scale)),
        _ => Ok(split(cx, coefficient, -count)?.0),
    }
}

/// All but the last digits of a coefficient, and those.
#[inline]
pub(super) fn split(cx: &mut Context, coefficient: IBig, count: i64) -> Result<(IBig, IBig)> {
    if count > big::bits(&coefficient) as i64 / 3 {
        return Ok((IBig::ZERO, coefficient));
    }
    power_of_ten(cx, count).and_then(|scale| big::div_rem(cx, &coefficient, &scale))
}

/// Moves up to `most` trailing zeros from a coefficient to the exponent.
pub(super) fn reduced(cx: &mut Context, mut number: Number, most: i64) -> Result<Number> {
    let Some(twos) = number.coefficient.trailing_zeros() else {
        return Ok(Number { exponent: number.exponent + most.max(0), ..number });
    };
    let mut left = most.min(twos as i64);
    for bit in (0..left.checked_ilog2().map_or(0, |top| top + 1)).rev() {
        if 1 << bit <= left
            && let (quotient, remainder) = split(cx, number.coefficient.clone(), 1 << bit)?
            && remainder.is_zero()
        {
            (number.coefficient, number.exponent, left) = (quotient, number.exponent + (1 << bit), left - (1 << bit));
        }
    }
    Ok(number)
}
