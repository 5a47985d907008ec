//! The eight ways to drop digits.

use std::cmp::Ordering;

use dashu_int::IBig;
use heddle::*;

use super::number::{Number, power_of_ten, shifted, split};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rounding {
    Up,
    Down,
    Ceiling,
    Floor,
    HalfUp,
    HalfDown,
    HalfEven,
    /// Away from zero if that leaves a last digit other than 0 or 5.
    ZeroFiveUp,
}

impl Rounding {
    pub const ALL: [(Self, &str); 8] = [
        (Self::Up, "ROUND_UP"),
        (Self::Down, "ROUND_DOWN"),
        (Self::Ceiling, "ROUND_CEILING"),
        (Self::Floor, "ROUND_FLOOR"),
        (Self::HalfUp, "ROUND_HALF_UP"),
        (Self::HalfDown, "ROUND_HALF_DOWN"),
        (Self::HalfEven, "ROUND_HALF_EVEN"),
        (Self::ZeroFiveUp, "ROUND_05UP"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// Whether a coefficient goes up, given how the part that was dropped, which is not zero, stands to a half.
    #[inline]
    pub fn increments(self, is_negative: bool, last_digit: impl FnOnce() -> i8, dropped: Ordering) -> bool {
        match self {
            Self::Up => true,
            Self::Down => false,
            Self::Ceiling => !is_negative,
            Self::Floor => is_negative,
            Self::HalfUp => dropped.is_ge(),
            Self::HalfDown => dropped.is_gt(),
            Self::HalfEven => dropped.is_gt() || dropped.is_eq() && last_digit() % 2 == 1,
            Self::ZeroFiveUp => last_digit() % 5 == 0,
        }
    }

    /// A finite number with another exponent, and whether that changed its value.
    #[inline]
    pub fn rescale(self, cx: &mut Context, number: Number, exponent: i64) -> Result<(Number, bool)> {
        let (count, Number { is_negative, coefficient, .. }) = (exponent - number.exponent, number);
        if count <= 0 {
            return Ok((Number::finite(is_negative, shifted(cx, coefficient, -count)?, exponent), false));
        }
        let (mut kept, dropped) = split(cx, coefficient, count)?;
        if !dropped.is_zero() {
            let is_far_below = count > big::bits(&dropped) as i64 / 3 + 1;
            let order = if is_far_below { Ordering::Less } else { (&dropped << 1).cmp(&power_of_ten(cx, count)?) };
            if self.increments(is_negative, || &kept % 10_i8, order) {
                kept += IBig::ONE;
            }
        }
        Ok((Number::finite(is_negative, kept, exponent), !dropped.is_zero()))
    }
}

impl<'v> FromValue<'v> for Rounding {
    fn expected() -> &'static str {
        "str"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        let found = Str::of(value).and_then(|name| Self::ALL.iter().find(|(_, known)| name.text() == *known));
        found.map(|&(rounding, _)| Some(rounding)).ok_or_else(|| {
            cx.type_error(
                "valid values for rounding are:\n  [ROUND_CEILING, ROUND_FLOOR, ROUND_UP, ROUND_DOWN,\n   \
                 ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN,\n   ROUND_05UP]",
            )
        })
    }
}
