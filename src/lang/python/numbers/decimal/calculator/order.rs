//! Comparing numbers, and stepping from one to the next.

use std::cmp::Ordering;

use dashu_int::IBig;
use heddle::*;

use super::{Calculator, Settings};
use crate::lang::python::numbers::decimal::number::{Form, Number, shifted};
use crate::lang::python::numbers::decimal::rounding::Rounding;
use crate::lang::python::numbers::decimal::signals::Signals;

/// Neither is NaN.
fn compare_magnitudes(cx: &mut Context, a: &Number, b: &Number) -> Result<Ordering> {
    if a.form != b.form || a.exponent == b.exponent || a.is_zero() || b.is_zero() {
        return Ok(a.form.cmp(&b.form).then_with(|| a.coefficient.cmp(&b.coefficient)));
    }
    let (order, exponent) = (a.adjusted(cx)?.cmp(&b.adjusted(cx)?), a.exponent.min(b.exponent));
    let mut aligned = |number: &Number| shifted(cx, number.coefficient.clone(), number.exponent - exponent);
    Ok(if order.is_eq() { aligned(a)?.cmp(&aligned(b)?) } else { order })
}

/// The order of two numbers, given that of their magnitudes.
fn signed(a: &Number, b: &Number, magnitudes: Ordering) -> Ordering {
    b.is_negative.cmp(&a.is_negative).then(if a.is_negative { magnitudes.reverse() } else { magnitudes })
}

/// The order by value. NaNs have none.
pub fn compare_values(cx: &mut Context, a: &Number, b: &Number) -> Result<Option<Ordering>> {
    if a.is_nan() || b.is_nan() {
        return Ok(None);
    }
    Ok(Some(if a.is_zero() && b.is_zero() { Ordering::Equal } else { signed(a, b, compare_magnitudes(cx, a, b)?) }))
}

/// The order in which no two representations are equal.
pub fn compare_total(cx: &mut Context, a: &Number, b: &Number) -> Result<Ordering> {
    Ok(signed(a, b, compare_magnitudes(cx, a, b)?.then(a.exponent.cmp(&b.exponent))))
}

impl Calculator<'_, '_> {
    pub fn compare(&mut self, a: Number, b: Number) -> Result<Number> {
        let order = compare_values(self.cx, &a, &b)?.map_or(0, |order| order as i8);
        Ok(self.nan(&[&a, &b])?.unwrap_or_else(|| Number::integer(order)))
    }

    pub fn compare_signal(&mut self, a: Number, b: Number) -> Result<Number> {
        self.met |= Signals::INVALID.when(a.is_nan() || b.is_nan());
        self.compare(a, b)
    }

    pub fn compare_total(&mut self, a: Number, b: Number) -> Result<Number> {
        Ok(Number::integer(compare_total(self.cx, &a, &b)? as i8))
    }

    pub fn compare_total_mag(&mut self, a: Number, b: Number) -> Result<Number> {
        self.compare_total(a.with_sign(false), b.with_sign(false))
    }

    /// A quiet NaN stands for missing data, and so loses to any number.
    fn pick(&mut self, a: Number, b: Number, wanted: Ordering, by_magnitude: bool) -> Result<Number> {
        if a.form == Form::Quiet && !b.is_nan() || b.form == Form::Quiet && !a.is_nan() {
            return self.fit(if a.is_nan() { b } else { a });
        } else if let Some(nan) = self.nan(&[&a, &b])? {
            return Ok(nan);
        }
        let first = if by_magnitude { compare_magnitudes(self.cx, &a, &b)? } else { Ordering::Equal };
        let order = first.then(compare_total(self.cx, &a, &b)?);
        self.fit(if order == wanted { a } else { b })
    }

    pub fn max(&mut self, a: Number, b: Number) -> Result<Number> {
        self.pick(a, b, Ordering::Greater, false)
    }

    pub fn min(&mut self, a: Number, b: Number) -> Result<Number> {
        self.pick(a, b, Ordering::Less, false)
    }

    pub fn max_mag(&mut self, a: Number, b: Number) -> Result<Number> {
        self.pick(a, b, Ordering::Greater, true)
    }

    pub fn min_mag(&mut self, a: Number, b: Number) -> Result<Number> {
        self.pick(a, b, Ordering::Less, true)
    }

    fn neighbour(&mut self, a: Number, is_below: bool) -> Result<Number> {
        if let Some(nan) = self.nan(&[&a])? {
            return Ok(nan);
        } else if a.is_infinite() {
            return if a.is_negative == is_below { Ok(a) } else { self.largest(a.is_negative) };
        }
        let rounding = if is_below { Rounding::Floor } else { Rounding::Ceiling };
        let mut quiet = Calculator::new(self.cx, Settings { rounding, ..self.settings });
        let fitted = quiet.fit(a)?;
        let nudge = Number::finite(is_below, IBig::ONE, self.settings.etiny() - 1);
        if quiet.met.has(Signals::INEXACT) { Ok(fitted) } else { quiet.add(fitted, nudge) }
    }

    pub fn next_minus(&mut self, a: Number) -> Result<Number> {
        self.neighbour(a, true)
    }

    pub fn next_plus(&mut self, a: Number) -> Result<Number> {
        self.neighbour(a, false)
    }

    pub fn next_toward(&mut self, a: Number, b: Number) -> Result<Number> {
        let next = match compare_values(self.cx, &a, &b)? {
            None => return self.compare(a, b),
            Some(Ordering::Equal) => return Ok(a.with_sign(b.is_negative)),
            Some(order) => self.neighbour(a, order.is_gt())?,
        };
        if next.is_infinite() {
            self.met |= Signals::OVERFLOW | Signals::ROUNDED_OFF;
        } else if next.adjusted(self.cx)? < self.settings.emin {
            self.met |=
                Signals::UNDERFLOW | Signals::SUBNORMAL | Signals::ROUNDED_OFF | Signals::CLAMPED.when(next.is_zero());
        }
        Ok(next)
    }
}
