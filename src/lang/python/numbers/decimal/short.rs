//! Quick arithmetic on finite numbers whose coefficients fit 128 bits.
//!
//! Each operation gives what `Calculator` would, or declines: when a step would not fit, or a result
//! comes near the bounds on exponents. So it meets no condition other than rounding.

use std::cmp::Ordering;

use heddle::bytecode::BinaryOp;
use heddle::*;

use super::Decimal;
use super::calculator::Settings;
use super::context::DecimalContext;
use super::number::{POWERS_OF_TEN, short_digit_count};
use super::rounding::Rounding;
use super::signals::Signals;

/// `coefficient * 10^exponent`, with a sign.
#[derive(Clone, Copy)]
pub(super) struct Short {
    pub is_negative: bool,
    pub coefficient: u128,
    pub exponent: i64,
}

/// A result, and the conditions that it met.
type Outcome = Option<(Short, Signals)>;

#[inline(always)]
fn power_of_ten(count: i64) -> Option<u128> {
    POWERS_OF_TEN.get(count as usize).copied()
}

/// Division of one word takes one instruction, and of two a call.
#[inline(always)]
fn div_rem(dividend: u128, divisor: u128) -> (u128, u128) {
    let quotient = match (u64::try_from(dividend), u64::try_from(divisor)) {
        (Ok(dividend), Ok(divisor)) => (dividend / divisor).into(),
        _ => dividend / divisor,
    };
    (quotient, dividend - quotient * divisor)
}

impl Short {
    /// What an operator takes, if it is short.
    #[inline(always)]
    pub fn operand(cx: &Context, value: Value) -> Option<Self> {
        match value.as_small_int() {
            Some(int) => Some(Self { is_negative: int < 0, coefficient: int.unsigned_abs().into(), exponent: 0 }),
            None => Decimal::of(cx, value)?.short(cx),
        }
    }

    #[inline(always)]
    fn digits(self) -> i64 {
        short_digit_count(self.coefficient)
    }

    /// The coefficient at an exponent that is not above its own.
    #[inline(always)]
    fn at(self, exponent: i64) -> Option<u128> {
        match self.exponent - exponent {
            0 => Some(self.coefficient),
            gap => self.coefficient.checked_mul(power_of_ten(gap)?),
        }
    }

    /// The signed coefficients of two numbers at the lesser of their exponents, and that exponent.
    #[inline(always)]
    fn aligned(self, other: Self) -> Option<(i128, i128, i64)> {
        let exponent = self.exponent.min(other.exponent);
        let signed = |number: Self| {
            let magnitude = i128::try_from(number.at(exponent)?).ok()?;
            Some(if number.is_negative { -magnitude } else { magnitude })
        };
        Some((signed(self)?, signed(other)?, exponent))
    }

    #[inline(always)]
    pub fn compare(self, other: Self) -> Option<Ordering> {
        self.aligned(other).map(|(one, other, _)| one.cmp(&other))
    }

    /// Rounds off a positive number of digits.
    #[inline(always)]
    fn dropping(self, count: i64, rounding: Rounding) -> Outcome {
        let scale = power_of_ten(count)?;
        let (kept, dropped) = div_rem(self.coefficient, scale);
        let goes_up =
            dropped != 0 && rounding.increments(self.is_negative, || (kept % 10) as i8, dropped.cmp(&(scale / 2)));
        let rounded = Self { coefficient: kept + u128::from(goes_up), exponent: self.exponent + count, ..self };
        Some((rounded, Signals::ROUNDED | Signals::INEXACT.when(dropped != 0)))
    }

    /// Its digits, if it is normal and would still be after a carry.
    #[inline(always)]
    fn digits_within(self, settings: &Settings) -> Option<i64> {
        let digits = self.digits();
        (!settings.clamps && (settings.emin..settings.emax).contains(&(self.exponent + digits - 1))).then_some(digits)
    }

    /// Rounds an exact result to the precision.
    #[inline(always)]
    fn fit(self, settings: &Settings) -> Outcome {
        let excess = self.digits_within(settings)? - settings.precision;
        if excess <= 0 {
            return Some((self, Signals::NONE));
        }
        let (mut rounded, met) = self.dropping(excess, settings.rounding)?;
        if rounded.coefficient == power_of_ten(settings.precision)? {
            (rounded.coefficient, rounded.exponent) = (rounded.coefficient / 10, rounded.exponent + 1);
        }
        Some((rounded, met))
    }

    #[inline(always)]
    fn sum(self, other: Self, rounding: Rounding) -> Option<Self> {
        let (left, right, exponent) = self.aligned(other)?;
        let sum = left.checked_add(right)?;
        let is_negative = match sum {
            0 if self.is_negative == other.is_negative => self.is_negative,
            0 => rounding == Rounding::Floor,
            _ => sum < 0,
        };
        Some(Self { is_negative, coefficient: sum.unsigned_abs(), exponent })
    }

    #[inline(always)]
    fn product(self, other: Self) -> Option<Self> {
        Some(Self {
            is_negative: self.is_negative != other.is_negative,
            coefficient: self.coefficient.checked_mul(other.coefficient)?,
            exponent: self.exponent + other.exponent,
        })
    }

    /// The exact quotient, or one with a digit to spare that rounds as the exact one does.
    #[inline(always)]
    fn quotient(self, divisor: Self, precision: i64) -> Option<Self> {
        if divisor.coefficient == 0 {
            return None;
        }
        let mut zeros = (precision + divisor.digits() - self.digits() + 1).max(0);
        let (mut coefficient, remainder) = div_rem(self.at(self.exponent - zeros)?, divisor.coefficient);
        if remainder != 0 {
            coefficient += u128::from(div_rem(coefficient, 5).1 == 0);
        } else {
            for count in [32, 16, 8, 4, 2, 1] {
                if count <= zeros
                    && let (shorter, 0) = div_rem(coefficient, power_of_ten(count)?)
                {
                    (coefficient, zeros) = (shorter, zeros - count);
                }
            }
        }
        let exponent = self.exponent - divisor.exponent - zeros;
        Some(Self { is_negative: self.is_negative != divisor.is_negative, coefficient, exponent })
    }

    /// The integer part of a quotient, and the remainder.
    #[inline(always)]
    fn whole_division(self, divisor: Self, precision: i64) -> Option<(Self, Self)> {
        let exponent = self.exponent.min(divisor.exponent);
        let (whole, rest) = div_rem(self.at(exponent)?, divisor.at(exponent).filter(|&divisor| divisor != 0)?);
        let whole = Self { is_negative: self.is_negative != divisor.is_negative, coefficient: whole, exponent: 0 };
        (whole.digits() <= precision).then_some((whole, Self { coefficient: rest, exponent, ..self }))
    }

    #[inline(always)]
    pub fn binary(self, op: BinaryOp, other: Self, settings: &Settings) -> Outcome {
        let exact = match op {
            BinaryOp::Add => self.sum(other, settings.rounding)?,
            BinaryOp::Sub => self.sum(Self { is_negative: !other.is_negative, ..other }, settings.rounding)?,
            BinaryOp::Mul => self.product(other)?,
            BinaryOp::Div => self.quotient(other, settings.precision)?,
            BinaryOp::FloorDiv => self.whole_division(other, settings.precision)?.0,
            BinaryOp::Mod => self.whole_division(other, settings.precision)?.1,
            _ => return None,
        };
        exact.fit(settings)
    }

    #[inline(always)]
    pub fn quantize(self, exponent: i64, settings: &Settings) -> Outcome {
        let (result, met) = match exponent - self.exponent {
            count if count > 0 && self.coefficient != 0 => self.dropping(count, settings.rounding)?,
            1.. => (Self { exponent, ..self }, Signals::NONE),
            _ => (Self { coefficient: self.at(exponent)?, exponent, ..self }, Signals::NONE),
        };
        (result.digits_within(settings)? <= settings.precision).then_some((result, met))
    }
}

impl DecimalContext<'_> {
    /// Applies an operation to two operands and reports what it met, unless either is long or it declines.
    #[inline(always)]
    pub fn calculate_short<'w>(
        self,
        cx: &mut Context<'w>,
        [left, right]: [Value; 2],
        operation: impl FnOnce(Short, Short, &Settings) -> Outcome,
    ) -> Option<Result<Value<'w>>> {
        let (result, met) = operation(Short::operand(cx, left)?, Short::operand(cx, right)?, &self.settings(cx))?;
        let decimal = Decimal::from_short(cx, result)?;
        Some(self.report(cx, met).map(|()| *decimal))
    }
}
