//! Exponentials, logarithms and powers, correctly rounded.

use dashu_base::{BitTest, Sign};
use dashu_int::IBig;
use heddle::*;

use super::fixed::{Fixed, within_reach};
use super::{Calculator, Settings, compare_values};
use crate::lang::python::numbers::decimal::number::{
    FAR_EXPONENT, Number, digit_count, power_of_ten, reduced, shifted,
};
use crate::lang::python::numbers::decimal::rounding::Rounding;
use crate::lang::python::numbers::decimal::signals::Signals;

/// The exponential of an argument whose leading digit has this exponent is out of every context's range.
const HOPELESS: i64 = 20;
/// Covers the error of a logarithm that is multiplied by an exponent below [`HOPELESS`].
const GUARD_BITS: usize = 160;

/// A finite number without trailing zeros, if it is an integer.
fn integral(cx: &mut Context, number: &Number) -> Result<Option<Number>> {
    let whole = if number.is_zero() { Number::zero(false, 0) } else { reduced(cx, number.clone(), FAR_EXPONENT)? };
    Ok(Some(whole).filter(|whole| whole.is_finite() && whole.exponent >= 0))
}

fn is_odd(whole: &Number) -> bool {
    whole.exponent == 0 && whole.coefficient.bit(0)
}

impl Calculator<'_, '_> {
    /// Ziv's strategy: works with more bits until both ends of the error agree on one digit past the precision.
    ///
    /// `estimate` gives a fixed-point number and a power of ten. If the true value may end within those digits
    /// the ends never agree, so then it is taken to do so once they are very close. `extra` bits count as noise.
    fn approximate(
        &mut self,
        extra: usize,
        may_end: bool,
        estimate: impl Fn(&mut Fixed) -> Result<(IBig, i64)>,
    ) -> Result<Number> {
        let wanted = self.settings.precision + 1;
        self.cx.reserve(wanted as usize, 4)?;
        let mut bits = (wanted as usize * 7 / 2).saturating_add(extra + GUARD_BITS);
        loop {
            let mut fixed = Fixed { cx: self.cx, bits };
            let (noise, (value, tens)) = (fixed.noise() + extra, estimate(&mut fixed)?);
            let (places, error) = (bits as i64 * 3 / 10, IBig::ONE << noise);
            let (sign, magnitude) = value.into_parts();
            let low = shifted(self.cx, magnitude.as_ibig() - &error, places)? >> bits;
            let high = (shifted(self.cx, magnitude.as_ibig() + error, places)? >> bits) + IBig::ONE;
            let surplus = digit_count(self.cx, &low)? - wanted;
            if low.sign() == Sign::Positive && surplus > 0 {
                let is_close = big::bits(&high) > big::bits(&(&high - &low)) + 7 * wanted as usize + GUARD_BITS;
                let (low, high) = (shifted(self.cx, low, -surplus)?, shifted(self.cx, high, -surplus)?);
                if low == high || may_end && is_close {
                    let digits = &high * 10_u8 + u8::from(low == high);
                    return Ok(Number::finite(sign.into(), digits, tens - places + surplus - 1));
                }
            }
            bits *= 2;
        }
    }

    /// Stands in for the exponential of an argument too large or too small to compute with. The argument's
    /// leading digit has the exponent `size` or the next.
    fn extreme_exp(&mut self, is_negative: bool, size: i64) -> Result<Option<Number>> {
        let places = self.settings.precision + 2;
        Ok(if size >= HOPELESS {
            Some(Number::finite(false, IBig::ONE, if is_negative { -FAR_EXPONENT } else { FAR_EXPONENT }))
        } else if size + 2 < -places {
            Some(Number::finite(false, power_of_ten(self.cx, places)? + if is_negative { -1 } else { 1 }, -places))
        } else {
            None
        })
    }

    pub fn exp(&mut self, a: Number) -> Result<Number> {
        if let Some(nan) = self.nan(&[&a])? {
            return Ok(nan);
        } else if a.is_infinite() {
            return Ok(if a.is_negative { Number::zero(false, 0) } else { a });
        } else if a.is_zero() {
            return Ok(Number::ONE);
        }
        self.settings.rounding = Rounding::HalfEven;
        let size = a.adjusted(self.cx)?;
        let result = match self.extreme_exp(a.is_negative, size)? {
            Some(result) => result,
            None => self.approximate(0, false, |fixed| {
                let (argument, ln_10) = (fixed.convert(&a)?, fixed.ln_10()?);
                fixed.exp(&argument, &ln_10)
            })?,
        };
        self.fit(result)
    }

    fn logarithm(&mut self, a: Number, is_decimal: bool) -> Result<Number> {
        if let Some(nan) = self.nan(&[&a])? {
            return Ok(nan);
        } else if a.is_negative && !a.is_zero() {
            return self.invalid();
        } else if a.is_infinite() || a.is_zero() {
            return Ok(Number::infinity(a.is_zero()));
        }
        self.settings.rounding = Rounding::HalfEven;
        let a = reduced(self.cx, a, FAR_EXPONENT)?;
        let result = match (a.coefficient.is_one(), is_decimal) {
            (true, false) if a.exponent == 0 => return Ok(Number::zero(false, 0)),
            (true, true) => Number::integer(a.exponent),
            _ => self.approximate(0, false, |fixed| {
                let ln_10 = fixed.ln_10()?;
                let ln = fixed.ln(&a, &ln_10)?;
                Ok((if is_decimal { fixed.divide(&ln, &ln_10)? } else { ln }, 0))
            })?,
        };
        self.fit(result)
    }

    pub fn ln(&mut self, a: Number) -> Result<Number> {
        self.logarithm(a, false)
    }

    pub fn log10(&mut self, a: Number) -> Result<Number> {
        self.logarithm(a, true)
    }

    pub fn power(&mut self, base: Number, exponent: Number) -> Result<Number> {
        if let Some(nan) = self.nan(&[&base, &exponent])? {
            return Ok(nan);
        }
        let whole = integral(self.cx, &exponent)?;
        if base.is_zero() && exponent.is_zero() || base.is_negative && !base.is_zero() && whole.is_none() {
            return self.invalid();
        } else if exponent.is_zero() {
            return Ok(Number::ONE);
        }
        let is_negative = base.is_negative && whole.as_ref().is_some_and(is_odd);
        let base = base.with_sign(false);
        let to_one = compare_values(self.cx, &base, &Number::ONE)?.expect("neither is NaN");
        let grows = to_one.is_gt() != exponent.is_negative;
        if base.is_zero() || base.is_infinite() || exponent.is_infinite() && to_one.is_ne() {
            return Ok(if grows { Number::infinity(is_negative) } else { Number::zero(is_negative, 0) });
        } else if let Some(whole) = &whole
            && let Some(result) = self.whole_power(base.clone().with_sign(is_negative), whole)?
        {
            return Ok(result);
        }
        let magnitude = if to_one.is_eq() {
            let places = self.settings.precision - 1;
            Number::finite(false, power_of_ten(self.cx, places)?, -places)
        } else {
            self.general_power(&base, &exponent, grows, whole.is_none())?
        };
        // The specification calls any power with a fractional exponent inexact.
        let result = self.fit(magnitude.with_sign(is_negative))?;
        self.met |= Signals::ROUNDED_OFF | Signals::UNDERFLOW.when(self.met.has(Signals::SUBNORMAL));
        Ok(result)
    }

    /// The power by multiplication, unless it surely has more digits than the precision.
    /// The base has the sign of the result.
    fn whole_power(&mut self, base: Number, exponent: &Number) -> Result<Option<Number>> {
        let count = shifted(self.cx, exponent.coefficient.clone(), exponent.exponent.min(HOPELESS))?;
        let short = reduced(self.cx, base.clone(), FAR_EXPONENT)?;
        // The inverse of a power of five has a digit for each 7.8 of its bits, and any other result has more.
        let room = IBig::from(self.settings.precision + 3) * 8_u8;
        if &count * (big::bits(&short.coefficient) - 1) > room {
            return Ok(None);
        }
        let digits = big::pow(self.cx, &short.coefficient, &count)?;
        let power = Number::finite(base.is_negative, digits, within_reach(&count * short.exponent));
        if exponent.is_negative {
            return self.divide(Number::ONE, power).map(Some);
        }
        // The base's trailing zeros come back, as far as they show that the result was rounded.
        let room = (self.settings.precision + 1 - self.digits(&power)?).max(0);
        let zeros = within_reach(count * (short.exponent - base.exponent)).min(room);
        let padded = Rounding::Down.rescale(self.cx, power.clone(), power.exponent - zeros)?.0;
        self.fit(padded).map(Some)
    }

    /// `exp(exponent * ln(base))`, for a positive base other than one.
    fn general_power(&mut self, base: &Number, exponent: &Number, grows: bool, may_end: bool) -> Result<Number> {
        let rough = Calculator::new(self.cx, Settings { precision: 3, ..Settings::WIDEST }).ln(base.clone())?;
        let exponent_size = exponent.adjusted(self.cx)?;
        let size = rough.adjusted(self.cx)? + exponent_size;
        if let Some(result) = self.extreme_exp(!grows, size)? {
            return Ok(result);
        }
        self.approximate(4 * (exponent_size + 1).max(0) as usize, may_end, |fixed| {
            let ln_10 = fixed.ln_10()?;
            let argument = fixed.ln(base, &ln_10).and_then(|ln| fixed.scale(&ln, exponent))?;
            fixed.exp(&argument, &ln_10)
        })
    }

    pub fn power_modulo(&mut self, base: Number, exponent: Number, modulus: Number) -> Result<Number> {
        if let Some(nan) = self.nan(&[&base, &exponent, &modulus])? {
            return Ok(nan);
        }
        let is_negative = base.is_negative;
        let (Some(base), Some(exponent), Some(modulus)) =
            (integral(self.cx, &base)?, integral(self.cx, &exponent)?, integral(self.cx, &modulus)?)
        else {
            return self.invalid();
        };
        let is_too_long = modulus.adjusted(self.cx)? >= self.settings.precision;
        if is_too_long || modulus.is_zero() || exponent.is_negative || base.is_zero() && exponent.is_zero() {
            return self.invalid();
        }
        let (ten, modulus) = (IBig::from(10), shifted(self.cx, modulus.coefficient, modulus.exponent)?);
        let scale = big::pow_mod(self.cx, &ten, &base.exponent.into(), &modulus)?;
        let residue = big::mul(self.cx, &base.coefficient, &scale)?;
        let mut power = big::pow_mod(self.cx, &residue, &exponent.coefficient, &modulus)?;
        for _ in 0..exponent.exponent {
            self.cx.poll()?;
            power = big::pow_mod(self.cx, &power, &ten, &modulus)?;
        }
        Ok(Number::finite(is_negative && is_odd(&exponent), power, 0))
    }
}
