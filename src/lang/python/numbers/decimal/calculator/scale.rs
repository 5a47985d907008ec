//! The operations on a number's exponent, its sign and its class.

use heddle::*;

use super::Calculator;
use crate::lang::python::numbers::decimal::number::{FAR_EXPONENT, Form, Number, reduced};
use crate::lang::python::numbers::decimal::signals::Signals;

impl Calculator<'_, '_> {
    pub fn quantize(&mut self, a: Number, b: Number) -> Result<Number> {
        if let Some(nan) = self.nan(&[&a, &b])? {
            return Ok(nan);
        } else if a.is_infinite() || b.is_infinite() {
            return if a.form == b.form { Ok(a) } else { self.invalid() };
        }
        let (settings, exponent) = (self.settings, b.exponent);
        let is_too_long = !a.is_zero() && a.adjusted(self.cx)? - exponent >= settings.precision;
        if is_too_long || !(settings.etiny()..=settings.emax).contains(&exponent) {
            return self.invalid();
        }
        let drops_digits = exponent > a.exponent && !a.is_zero();
        let (result, is_inexact) = settings.rounding.rescale(self.cx, a, exponent)?;
        let digits = self.digits(&result)?;
        if digits > settings.precision || exponent + digits - 1 > settings.emax {
            return self.invalid();
        }
        self.met |= Signals::ROUNDED.when(drops_digits) | Signals::INEXACT.when(is_inexact);
        self.fit(result)
    }

    pub fn round_to_integer(&mut self, a: Number) -> Result<Number> {
        if !a.is_finite() || a.exponent >= 0 {
            return Ok(self.nan(&[&a])?.unwrap_or(a));
        }
        self.met |= Signals::ROUNDED.when(!a.is_zero());
        let (integral, is_inexact) = self.settings.rounding.rescale(self.cx, a, 0)?;
        self.met |= Signals::INEXACT.when(is_inexact);
        Ok(integral)
    }

    pub fn round_quietly(&mut self, a: Number) -> Result<Number> {
        self.round_to_integer(a).inspect(|_| self.met = self.met.without(Signals::ROUNDED_OFF))
    }

    pub fn normalize(&mut self, a: Number) -> Result<Number> {
        match self.nan(&[&a])?.map_or_else(|| self.fit(a), Ok)? {
            zero if zero.is_zero() => Ok(Number::zero(zero.is_negative, 0)),
            special if !special.is_finite() => Ok(special),
            fitted => {
                let greatest = if self.settings.clamps { self.settings.etop() } else { self.settings.emax };
                let most = greatest - fitted.exponent;
                reduced(self.cx, fitted, most)
            }
        }
    }

    pub fn logb(&mut self, a: Number) -> Result<Number> {
        if let Some(nan) = self.nan(&[&a])? {
            return Ok(nan);
        } else if a.is_infinite() || a.is_zero() {
            self.met |= Signals::DIVISION_BY_ZERO.when(a.is_zero());
            return Ok(Number::infinity(a.is_zero()));
        }
        a.adjusted(self.cx).and_then(|adjusted| self.fit(Number::integer(adjusted)))
    }

    /// Applies an operation that takes a count of places, up to `most` either way, to a finite number.
    pub(super) fn by_places(
        &mut self,
        (a, places): (Number, Number),
        most: i64,
        operation: impl FnOnce(&mut Self, Number, i64) -> Result<Number>,
    ) -> Result<Number> {
        if let Some(nan) = self.nan(&[&a, &places])? {
            return Ok(nan);
        }
        let is_plain = places.is_finite() && places.exponent == 0;
        match i64::try_from(places.into_signed()).ok().filter(|places| is_plain && (-most..=most).contains(places)) {
            None => self.invalid(),
            Some(_) if a.is_infinite() => Ok(a),
            Some(places) => operation(self, a, places),
        }
    }

    pub fn scaleb(&mut self, a: Number, b: Number) -> Result<Number> {
        self.by_places((a, b), 2 * (self.settings.emax + self.settings.precision), |this, a, places| {
            this.fit(Number { exponent: (a.exponent + places).clamp(-2 * FAR_EXPONENT, FAR_EXPONENT), ..a })
        })
    }

    pub fn copy_sign(&mut self, a: Number, b: Number) -> Result<Number> {
        Ok(a.with_sign(b.is_negative))
    }

    pub fn same_quantum(&mut self, a: Number, b: Number) -> Result<bool> {
        Ok(a.is_nan() && b.is_nan() || a.form == b.form && a.exponent == b.exponent)
    }

    pub fn is_subnormal(&mut self, a: Number) -> Result<bool> {
        Ok(a.is_finite() && !a.is_zero() && a.adjusted(self.cx)? < self.settings.emin)
    }

    pub fn is_normal(&mut self, a: Number) -> Result<bool> {
        Ok(a.is_finite() && !a.is_zero() && !self.is_subnormal(a)?)
    }

    pub fn number_class(&mut self, a: Number) -> Result<String> {
        let sign = if a.is_negative { "-" } else { "+" };
        Ok(match a.form {
            Form::Signaling => "sNaN".into(),
            Form::Quiet => "NaN".into(),
            Form::Infinite => format!("{sign}Infinity"),
            Form::Finite if a.is_zero() => format!("{sign}Zero"),
            Form::Finite => format!("{sign}{}", if self.is_normal(a)? { "Normal" } else { "Subnormal" }),
        })
    }
}
