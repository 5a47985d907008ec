//! Sums, products, quotients and square roots.

use dashu_base::BitTest;
use dashu_int::IBig;
use heddle::*;

use super::Calculator;
use crate::lang::python::numbers::decimal::number::{Number, digit_count, reduced, shifted};
use crate::lang::python::numbers::decimal::rounding::Rounding;
use crate::lang::python::numbers::decimal::signals::Signals;

/// Appending up to so many zeros costs less than finding out whether they are needed.
const FEW_ZEROS: i64 = 100;

/// A division whose quotient is an integer. The remainder and the divisor are at the same exponent.
struct Division {
    quotient: IBig,
    remainder: Number,
    divisor: IBig,
}

impl Calculator<'_, '_> {
    pub fn plus(&mut self, a: Number) -> Result<Number> {
        let is_negative = a.is_negative && (!a.is_zero() || self.settings.rounding == Rounding::Floor);
        self.nan(&[&a])?.map_or_else(|| self.fit(a.with_sign(is_negative)), Ok)
    }

    pub fn minus(&mut self, a: Number) -> Result<Number> {
        self.plus(if a.is_nan() { a } else { a.negated() })
    }

    pub fn abs(&mut self, a: Number) -> Result<Number> {
        self.plus(if a.is_nan() { a } else { a.with_sign(false) })
    }

    pub fn add(&mut self, a: Number, b: Number) -> Result<Number> {
        if let Some(nan) = self.nan(&[&a, &b])? {
            return Ok(nan);
        } else if a.is_infinite() && b.is_infinite() && a.is_negative != b.is_negative {
            return self.invalid();
        } else if a.is_infinite() || b.is_infinite() {
            return Ok(if a.is_infinite() { a } else { b });
        }
        let zero_is_negative =
            if a.is_negative == b.is_negative { a.is_negative } else { self.settings.rounding == Rounding::Floor };
        let (coarse, mut fine) = if a.exponent >= b.exponent { (a, b) } else { (b, a) };
        if coarse.exponent - fine.exponent > FEW_ZEROS && !coarse.is_zero() {
            // An operand that lies wholly below the digits that are kept counts only by its sign.
            let floor = coarse.exponent + (self.digits(&coarse)? - self.settings.precision - 2).min(-1);
            if fine.adjusted(self.cx)? < floor {
                fine = Number::finite(fine.is_negative, fine.coefficient.signum(), floor);
            }
        }
        let (gap, exponent) = (coarse.exponent - fine.exponent, fine.exponent);
        let sum = Number::scaled(shifted(self.cx, coarse.into_signed(), gap)? + fine.into_signed(), exponent);
        self.fit(if sum.is_zero() { sum.with_sign(zero_is_negative) } else { sum })
    }

    pub fn subtract(&mut self, a: Number, b: Number) -> Result<Number> {
        self.add(a, if b.is_nan() { b } else { b.negated() })
    }

    #[inline]
    fn exact_product(&mut self, a: &Number, b: &Number) -> Result<Number> {
        let is_negative = a.is_negative != b.is_negative;
        if a.is_finite() && b.is_finite() {
            Ok(Number::finite(is_negative, big::mul(self.cx, &a.coefficient, &b.coefficient)?, a.exponent + b.exponent))
        } else if let Some(nan) = self.nan(&[a, b])? {
            Ok(nan)
        } else if a.is_zero() || b.is_zero() {
            self.invalid()
        } else {
            Ok(Number::infinity(is_negative))
        }
    }

    pub fn multiply(&mut self, a: Number, b: Number) -> Result<Number> {
        self.exact_product(&a, &b).and_then(|product| self.fit(product))
    }

    pub fn fma(&mut self, a: Number, b: Number, c: Number) -> Result<Number> {
        let product = self.exact_product(&a, &b)?;
        if self.met.has(Signals::INVALID) { Ok(product) } else { self.add(product, c) }
    }

    /// The quotient of any kind of division, if the dividend is not finite or the divisor is NaN or zero.
    #[inline]
    fn irregular_quotient(&mut self, a: &Number, b: &Number) -> Result<Option<Number>> {
        Ok(Some(match self.nan(&[a, b])? {
            Some(nan) => nan,
            None if a.is_infinite() && b.is_infinite() => self.invalid()?,
            None if a.is_zero() && b.is_zero() => self.fail(Signals::UNDEFINED)?,
            None if a.is_infinite() || b.is_zero() => {
                self.met |= Signals::DIVISION_BY_ZERO.when(a.is_finite());
                Number::infinity(a.is_negative != b.is_negative)
            }
            None => return Ok(None),
        }))
    }

    pub fn divide(&mut self, a: Number, b: Number) -> Result<Number> {
        let (is_negative, ideal) = (a.is_negative != b.is_negative, a.exponent - b.exponent);
        if let Some(quotient) = self.irregular_quotient(&a, &b)? {
            return Ok(quotient);
        } else if b.is_infinite() {
            self.met |= Signals::CLAMPED;
            return Ok(Number::zero(is_negative, self.settings.etiny()));
        } else if a.is_zero() {
            return self.fit(Number::zero(is_negative, ideal));
        }
        let needed = (self.settings.precision + self.digits(&b)? - self.digits(&a)? + 1).max(0);
        // A quotient that ends does so within as many places as the divisor has bits, whatever the precision.
        let mut zeros = if needed > FEW_ZEROS { needed.min(big::bits(&b.coefficient) as i64) } else { needed };
        loop {
            let dividend = shifted(self.cx, a.coefficient.clone(), zeros)?;
            let (quotient, remainder) = big::div_rem(self.cx, &dividend, &b.coefficient)?;
            let quotient = Number::finite(is_negative, quotient, ideal - zeros);
            if remainder.is_zero() {
                return reduced(self.cx, quotient, zeros).and_then(|quotient| self.fit(quotient));
            } else if zeros == needed {
                return self.fit_inexact(quotient);
            }
            zeros = needed;
        }
    }

    /// There is none if the quotient has more digits than the precision.
    fn divide_whole(&mut self, a: Number, b: Number) -> Result<Option<Division>> {
        let exponent = a.exponent.min(b.exponent);
        let gap = a.adjusted(self.cx)? - b.adjusted(self.cx)?;
        if b.is_infinite() || a.is_zero() || gap < -1 {
            let remainder = if b.is_infinite() { a } else { Rounding::Down.rescale(self.cx, a, exponent)?.0 };
            // It stands for any divisor that is more than twice the remainder.
            let divisor = &remainder.coefficient * 2_u8 + IBig::ONE;
            return Ok(Some(Division { quotient: IBig::ZERO, remainder, divisor }));
        } else if gap > self.settings.precision {
            return Ok(None);
        }
        let dividend = shifted(self.cx, a.coefficient, a.exponent - exponent)?;
        let divisor = shifted(self.cx, b.coefficient, b.exponent - exponent)?;
        let (quotient, remainder) = big::div_rem(self.cx, &dividend, &divisor)?;
        let fits = digit_count(self.cx, &quotient)? <= self.settings.precision;
        Ok(fits.then_some(Division {
            quotient,
            remainder: Number::finite(a.is_negative, remainder, exponent),
            divisor,
        }))
    }

    pub fn divide_int(&mut self, a: Number, b: Number) -> Result<Number> {
        let is_negative = a.is_negative != b.is_negative;
        if let Some(quotient) = self.irregular_quotient(&a, &b)? {
            return Ok(quotient);
        } else if b.is_infinite() {
            return Ok(Number::zero(is_negative, 0));
        }
        match self.divide_whole(a, b)? {
            Some(division) => self.fit(Number::finite(is_negative, division.quotient, 0)),
            None => self.fail(Signals::IMPOSSIBLE),
        }
    }

    fn remainder_by(&mut self, a: Number, b: Number, is_nearest: bool) -> Result<Number> {
        if let Some(nan) = self.nan(&[&a, &b])? {
            return Ok(nan);
        } else if a.is_infinite() || b.is_zero() {
            return self.fail(if a.is_zero() { Signals::UNDEFINED } else { Signals::INVALID });
        }
        let Some(Division { quotient, mut remainder, divisor }) = self.divide_whole(a, b)? else {
            return self.fail(Signals::IMPOSSIBLE);
        };
        if is_nearest && &remainder.coefficient * 2_u8 + u8::from(quotient.bit(0)) > divisor {
            if digit_count(self.cx, &(quotient + IBig::ONE))? > self.settings.precision {
                return self.fail(Signals::IMPOSSIBLE);
            }
            remainder = Number::finite(!remainder.is_negative, divisor - remainder.coefficient, remainder.exponent);
        }
        self.fit(remainder)
    }

    pub fn remainder(&mut self, a: Number, b: Number) -> Result<Number> {
        self.remainder_by(a, b, false)
    }

    pub fn remainder_near(&mut self, a: Number, b: Number) -> Result<Number> {
        self.remainder_by(a, b, true)
    }

    pub fn divmod(&mut self, a: Number, b: Number) -> Result<(Number, Number)> {
        Ok((self.divide_int(a.clone(), b.clone())?, self.remainder(a, b)?))
    }

    pub fn sqrt(&mut self, a: Number) -> Result<Number> {
        if let Some(nan) = self.nan(&[&a])? {
            return Ok(nan);
        } else if a.is_negative && !a.is_zero() {
            return self.invalid();
        } else if a.is_infinite() {
            return Ok(a);
        }
        self.settings.rounding = Rounding::HalfEven;
        let (square, ideal) = (shifted(self.cx, a.coefficient, a.exponent & 1)?, a.exponent >> 1);
        let root = big::sqrt(self.cx, &square)?;
        if big::mul(self.cx, &root, &root)? == square {
            return self.fit(Number::finite(a.is_negative, root, ideal));
        }
        let places = (self.settings.precision + 1 - digit_count(self.cx, &root)?).max(0);
        let root = shifted(self.cx, square, 2 * places).and_then(|square| big::sqrt(self.cx, &square))?;
        self.fit_inexact(Number::finite(false, root, ideal - places))
    }
}
