//! The operations of the General Decimal Arithmetic Specification.

mod arithmetic;
mod digitwise;
mod fixed;
mod order;
mod scale;
mod transcendental;

use std::cmp::Ordering;

use dashu_int::IBig;
use heddle::*;

pub(super) use self::order::compare_values;
use super::number::{Form, Number, digit_count, power_of_ten, shifted, split};
use super::rounding::Rounding;
use super::signals::Signals;

pub(super) const MAX_PREC: i64 = 999_999_999_999_999_999;
pub(super) const MAX_EMAX: i64 = MAX_PREC;

/// What a context holds.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub precision: i64,
    /// The bounds on the exponent of a normal number's leading digit.
    pub emin: i64,
    pub emax: i64,
    pub rounding: Rounding,
    pub capitals: bool,
    /// Whether no exponent may pass [`Settings::etop`].
    pub clamps: bool,
    pub flags: Signals,
    pub traps: Signals,
}

impl Opaque for Settings {}

impl Settings {
    pub const DEFAULT: Self = Self {
        precision: 28,
        emin: -999_999,
        emax: 999_999,
        rounding: Rounding::HalfEven,
        capitals: true,
        clamps: false,
        flags: Signals::NONE,
        traps: Signals::INVALID.with(Signals::DIVISION_BY_ZERO).with(Signals::OVERFLOW),
    };
    /// Holds every number that any context does.
    pub const WIDEST: Self = Self { precision: MAX_PREC, emin: -MAX_EMAX, emax: MAX_EMAX, ..Self::DEFAULT };

    /// The least exponent.
    pub fn etiny(&self) -> i64 {
        self.emin - self.precision + 1
    }

    /// The greatest exponent of a number that has all its digits.
    pub fn etop(&self) -> i64 {
        self.emax - self.precision + 1
    }
}

/// Works under some settings, and gathers the conditions that it meets.
pub(super) struct Calculator<'a, 'v> {
    pub cx: &'a mut Context<'v>,
    pub settings: Settings,
    pub met: Signals,
}

impl<'a, 'v> Calculator<'a, 'v> {
    pub fn new(cx: &'a mut Context<'v>, settings: Settings) -> Self {
        Self { cx, settings, met: Signals::NONE }
    }

    /// The result of an operation that has none.
    pub fn fail(&mut self, condition: Signals) -> Result<Number> {
        self.met |= condition;
        Ok(Number::NAN)
    }

    fn invalid(&mut self) -> Result<Number> {
        self.fail(Signals::INVALID)
    }

    #[inline]
    fn digits(&mut self, number: &Number) -> Result<i64> {
        digit_count(self.cx, &number.coefficient)
    }

    /// The NaN that passes from some operands to the result: the first that signals, or else the first.
    #[inline]
    fn nan(&mut self, operands: &[&Number]) -> Result<Option<Number>> {
        if !operands.iter().any(|operand| operand.is_nan()) {
            return Ok(None);
        }
        let nan = operands.iter().filter(|operand| operand.is_nan()).min_by_key(|operand| operand.form);
        self.met |= Signals::INVALID.when(nan.is_some_and(|nan| nan.form == Form::Signaling));
        nan.map(|&nan| self.fit(Number { form: Form::Quiet, ..nan.clone() })).transpose()
    }

    /// Rounds an exact result to the precision, and brings it within the range of exponents.
    #[inline]
    pub fn fit(&mut self, number: Number) -> Result<Number> {
        let Settings { precision, emin, emax, clamps, .. } = self.settings;
        if !number.is_finite() {
            let payload = split(self.cx, number.coefficient, precision - i64::from(clamps))?.1;
            return Ok(Number { coefficient: payload, ..number });
        }
        let (etiny, etop) = (self.settings.etiny(), self.settings.etop());
        if number.coefficient.is_zero() {
            let exponent = number.exponent.clamp(etiny, if clamps { etop } else { emax });
            self.met |= Signals::CLAMPED.when(exponent != number.exponent);
            return Ok(Number { exponent, ..number });
        }
        let adjusted = number.adjusted(self.cx)?;
        let least_exponent = (adjusted - precision + 1).max(etiny);
        self.met |= Signals::SUBNORMAL.when(adjusted < emin);
        if adjusted > emax {
            self.overflow(number.is_negative)
        } else if number.exponent < least_exponent {
            self.shorten(number, least_exponent, adjusted < emin)
        } else if clamps && number.exponent > etop {
            self.met |= Signals::CLAMPED;
            Ok(Number::finite(number.is_negative, shifted(self.cx, number.coefficient, number.exponent - etop)?, etop))
        } else {
            Ok(number)
        }
    }

    fn shorten(&mut self, number: Number, exponent: i64, is_subnormal: bool) -> Result<Number> {
        let (mut short, is_inexact) = self.settings.rounding.rescale(self.cx, number, exponent)?;
        self.met |= Signals::ROUNDED | Signals::INEXACT.when(is_inexact) | Signals::CLAMPED.when(short.is_zero());
        self.met |= Signals::UNDERFLOW.when(is_inexact && is_subnormal);
        if self.digits(&short)? > self.settings.precision {
            short = Number::finite(short.is_negative, short.coefficient / 10_u8, exponent + 1);
        }
        if short.exponent > self.settings.etop() { self.overflow(short.is_negative) } else { Ok(short) }
    }

    fn overflow(&mut self, is_negative: bool) -> Result<Number> {
        self.met |= Signals::OVERFLOW | Signals::ROUNDED_OFF;
        let goes_on = self.settings.rounding.increments(is_negative, || 9, Ordering::Greater);
        if goes_on { Ok(Number::infinity(is_negative)) } else { self.largest(is_negative) }
    }

    /// The finite number that is furthest from zero.
    fn largest(&mut self, is_negative: bool) -> Result<Number> {
        Ok(Number::finite(
            is_negative,
            power_of_ten(self.cx, self.settings.precision)? - IBig::ONE,
            self.settings.etop(),
        ))
    }

    /// [`Calculator::fit`] for a result that is a little beyond a number with more digits than the precision.
    fn fit_inexact(&mut self, mut truncated: Number) -> Result<Number> {
        // A last digit other than 0 or 5 is all that any rounding needs to know of the rest.
        if &truncated.coefficient % 5_i8 == 0 {
            truncated.coefficient += IBig::ONE;
        }
        self.fit(truncated)
    }
}
