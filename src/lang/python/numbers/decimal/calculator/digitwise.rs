//! The operations that see a coefficient as a row of digits, as long as the precision.

use dashu_int::IBig;
use heddle::*;

use super::Calculator;
use crate::lang::python::numbers::decimal::number::{Number, shifted, split};

impl Calculator<'_, '_> {
    /// The integer whose binary digits are a number's decimal ones, if those are all 0 or 1.
    fn logical_bits(&mut self, a: &Number) -> Result<Option<IBig>> {
        let digits = big::to_digits(self.cx, &a.coefficient, 10)?;
        let is_logical =
            a.is_finite() && !a.is_negative && a.exponent == 0 && digits.bytes().all(|digit| digit <= b'1');
        let kept = &digits[digits.len().saturating_sub(self.settings.precision as usize)..];
        is_logical.then(|| big::from_digits(self.cx, kept, 2)).transpose()
    }

    fn logical(&mut self, a: Option<IBig>, b: &Number, operation: fn(IBig, IBig) -> IBig) -> Result<Number> {
        let (Some(a), Some(b)) = (a, self.logical_bits(b)?) else { return self.invalid() };
        let digits = big::to_digits(self.cx, &operation(a, b), 2)?;
        big::from_digits(self.cx, &digits, 10).map(Number::integer)
    }

    pub fn logical_and(&mut self, a: Number, b: Number) -> Result<Number> {
        self.logical_bits(&a).and_then(|a| self.logical(a, &b, |a, b| a & b))
    }

    pub fn logical_or(&mut self, a: Number, b: Number) -> Result<Number> {
        self.logical_bits(&a).and_then(|a| self.logical(a, &b, |a, b| a | b))
    }

    pub fn logical_xor(&mut self, a: Number, b: Number) -> Result<Number> {
        self.logical_bits(&a).and_then(|a| self.logical(a, &b, |a, b| a ^ b))
    }

    pub fn logical_invert(&mut self, a: Number) -> Result<Number> {
        let ones = big::shl(self.cx, &IBig::ONE, self.settings.precision as usize)? - IBig::ONE;
        self.logical(Some(ones), &a, |ones, a| ones ^ a)
    }

    /// The row moved to the left, and the digits that fell off it.
    fn shift_left(&mut self, coefficient: IBig, places: i64) -> Result<(IBig, IBig)> {
        let row = split(self.cx, coefficient, self.settings.precision)?.1;
        let (fallen, kept) = split(self.cx, row, self.settings.precision - places)?;
        Ok((shifted(self.cx, kept, places)?, fallen))
    }

    pub fn shift(&mut self, a: Number, b: Number) -> Result<Number> {
        self.by_places((a, b), self.settings.precision, |this, a, places| {
            let moved = this.shift_left(a.coefficient, places.max(0))?.0;
            Ok(Number { coefficient: shifted(this.cx, moved, places.min(0))?, ..a })
        })
    }

    pub fn rotate(&mut self, a: Number, b: Number) -> Result<Number> {
        self.by_places((a, b), self.settings.precision, |this, a, places| {
            let (moved, fallen) = this.shift_left(a.coefficient, places.rem_euclid(this.settings.precision))?;
            Ok(Number { coefficient: moved + fallen, ..a })
        })
    }
}
