//! Logarithms and exponentials in binary fixed point.

use dashu_int::IBig;
use heddle::*;

use crate::lang::python::numbers::decimal::number::{FAR_EXPONENT, Number, digit_count, shifted};

/// Integers that stand for themselves over `2^bits`. Each result is right to all but its last [`Fixed::noise`] bits.
pub(super) struct Fixed<'a, 'v> {
    pub cx: &'a mut Context<'v>,
    pub bits: usize,
}

impl Fixed<'_, '_> {
    /// How often an argument is halved, or its root taken, so that a series converges quickly.
    fn reductions(&self) -> usize {
        self.bits.isqrt() / 2 + 4
    }

    /// Bounds the error of the series, doubled by each reduction and multiplied by an exponent.
    pub fn noise(&self) -> usize {
        self.reductions() + self.bits.ilog2() as usize + 80
    }

    fn whole(&mut self, int: &IBig) -> Result<IBig> {
        big::shl(self.cx, int, self.bits)
    }

    fn multiply(&mut self, a: &IBig, b: &IBig) -> Result<IBig> {
        self.cx.poll()?;
        Ok(big::mul(self.cx, a, b)? >> self.bits)
    }

    pub fn divide(&mut self, a: &IBig, b: &IBig) -> Result<IBig> {
        let dividend = self.whole(a)?;
        Ok(big::div_rem(self.cx, &dividend, b)?.0)
    }

    /// The product with a decimal number.
    pub fn scale(&mut self, a: &IBig, factor: &Number) -> Result<IBig> {
        let product = big::mul(self.cx, a, &factor.clone().into_signed())?;
        shifted(self.cx, product, factor.exponent)
    }

    pub fn convert(&mut self, number: &Number) -> Result<IBig> {
        self.whole(&IBig::ONE).and_then(|one| self.scale(&one, number))
    }

    /// The logarithm of a number from 1 to 10, as twice the inverse hyperbolic tangent of `(x - 1) / (x + 1)`.
    fn small_ln(&mut self, mut x: IBig) -> Result<IBig> {
        for _ in 0..self.reductions() {
            x = self.whole(&x).and_then(|square| big::sqrt(self.cx, &square))?;
        }
        let one = self.whole(&IBig::ONE)?;
        let mut power = self.divide(&(&x - &one), &(x + one))?;
        let (square, mut sum, mut divisor) = (self.multiply(&power, &power)?, IBig::ZERO, 1_u64);
        while !power.is_zero() {
            sum += &power / divisor;
            (power, divisor) = (self.multiply(&power, &square)?, divisor + 2);
        }
        Ok(sum << (self.reductions() + 1))
    }

    pub fn ln_10(&mut self) -> Result<IBig> {
        self.whole(&10.into()).and_then(|ten| self.small_ln(ten))
    }

    /// The logarithm of a positive number.
    pub fn ln(&mut self, number: &Number, ln_10: &IBig) -> Result<IBig> {
        let places = digit_count(self.cx, &number.coefficient)? - 1;
        let mantissa = self.convert(&Number { exponent: -places, ..number.clone() })?;
        Ok(self.small_ln(mantissa)? + ln_10 * (number.exponent + places))
    }

    /// The exponential, as a number from 1 to 10 and a power of ten.
    pub fn exp(&mut self, x: &IBig, ln_10: &IBig) -> Result<(IBig, i64)> {
        let (tens, rest) = big::div_mod(self.cx, x, ln_10)?;
        let small = rest >> self.reductions();
        let (mut term, mut sum, mut count) = (self.whole(&IBig::ONE)?, IBig::ZERO, 1_u64);
        while !term.is_zero() {
            sum += &term;
            (term, count) = (self.multiply(&term, &small)? / count, count + 1);
        }
        for _ in 0..self.reductions() {
            sum = self.multiply(&sum, &sum)?;
        }
        Ok((sum, within_reach(tens)))
    }
}

/// An exponent, or one that is as surely out of every context's range.
pub(super) fn within_reach(exponent: IBig) -> i64 {
    i64::try_from(exponent.clamp((-FAR_EXPONENT).into(), FAR_EXPONENT.into())).expect("it was clamped")
}
