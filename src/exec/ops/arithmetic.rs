//! Arithmetic. The selector is a constant in each handler, so only its own arm is compiled there.

use super::require;
use crate::exec::prelude::*;

pub fn generic(
    cx: &mut Context<'static>,
    op: BinaryOp,
    in_place: bool,
    left: Raw,
    right: Raw,
) -> Result<Step<'static>> {
    match (op, Str::exact(left), Str::exact(right)) {
        (BinaryOp::Add, Some(left), Some(right)) => left.concat(cx, right).into_step(cx),
        _ if let Some(dialect) = cx.dialect => (dialect.binary)(cx, op, left, right),
        _ if in_place => cx.start_in_place(op, left, right),
        _ => cx.start_binary(op, left, right),
    }
}

macro_rules! floored {
    ($name:ident, $type:ty) => {
        /// The floored quotient or the remainder.
        #[inline(always)]
        fn $name(truncates: bool, op: BinaryOp, left: $type, right: $type) -> Option<$type> {
            let (quotient, remainder) = (left.checked_div(right)?, left.checked_rem(right)?);
            let overshoots = remainder != 0 && (remainder ^ right) < 0;
            Some(match op {
                BinaryOp::FloorDiv => quotient - <$type>::from(overshoots),
                _ => remainder + if overshoots && !truncates { right } else { 0 },
            })
        }
    };
}

floored!(divide, i64);
floored!(divide_wide, i128);

/// A result that outgrows 48 bits is a miss, so that such a site moves on to the wide case.
#[inline(always)]
pub fn int(cx: &Context, op: BinaryOp, left: Small, right: Small) -> Fast<Raw> {
    let tagged = match op {
        BinaryOp::Add => left.0.checked_add(right.0),
        BinaryOp::Sub => left.0.checked_sub(right.0),
        BinaryOp::Mul => left.0.checked_mul(right.get()),
        BinaryOp::Div => return float(op, left.to_float(), right.to_float()).map(Value::computed_float),
        BinaryOp::FloorDiv => {
            divide(cx.truncates_remainder(), op, left.get(), right.get()).ok_or(Bail::Slow)?.checked_mul(1 << 16)
        }
        BinaryOp::Mod => Some(divide(cx.truncates_remainder(), op, left.get(), right.get()).ok_or(Bail::Slow)? << 16),
        BinaryOp::Pow => left
            .get()
            .checked_pow(right.get().try_into().map_err(|_| Bail::Slow)?)
            .and_then(|power| power.checked_mul(1 << 16)),
        BinaryOp::Shl => (0..48)
            .contains(&right.get())
            .then(|| left.0 << right.get())
            .filter(|shifted| shifted >> right.get() == left.0),
        BinaryOp::Shr => require((0..64).contains(&right.get())).map(|()| Some(left.get() >> right.get() << 16))?,
        BinaryOp::And => Some(left.0 & right.0),
        BinaryOp::Or => Some(left.0 | right.0),
        BinaryOp::Xor => Some(left.0 ^ right.0),
        BinaryOp::MatMul | BinaryOp::DivMod => None,
    };
    tagged.map(|bits| Value::from_bits(bits as u64)).ok_or(Bail::Miss)
}

#[inline(always)]
pub fn float(op: BinaryOp, left: f64, right: f64) -> Fast<f64> {
    Ok(match op {
        BinaryOp::Add => left + right,
        BinaryOp::Sub => left - right,
        BinaryOp::Mul => left * right,
        BinaryOp::Div => require(right != 0.0).map(|()| left / right)?,
        // Whatever is not finite may be an error, or complex.
        BinaryOp::Pow => Some(if right == 2.0 { left * left } else { left.powf(right) })
            .filter(|power| power.is_finite())
            .ok_or(Bail::Slow)?,
        _ => return Err(Bail::Slow),
    })
}

#[inline(always)]
pub fn number(cx: &Context, op: BinaryOp, left: Raw, right: Raw) -> Fast<Raw> {
    match (Small::check(left), Small::check(right), left.as_real(), right.as_real()) {
        (Some(left), Some(right), ..) if let Ok(result) = int(cx, op, left, right) => Ok(result),
        (None, _, Some(left), Some(right)) | (_, None, Some(left), Some(right)) => {
            float(op, left, right).map(Value::computed_float)
        }
        _ => match wide(cx, op, left, right) {
            Some(result) => Ok(result),
            None if Number::check(left).is_some() && Number::check(right).is_some() => Err(Bail::Slow),
            None => Err(Bail::Miss),
        },
    }
}

/// Out of line, since 128-bit arithmetic needs registers that the common cases should not have to save.
#[inline(never)]
fn wide(cx: &Context, op: BinaryOp, left: Raw, right: Raw) -> Option<Raw> {
    let (left, right) = (left.as_i128()?, right.as_i128()?);
    let is_narrow = i128::from(left as i64) == left && i128::from(right as i64) == right;
    let wraps = cx.dialect.is_some_and(|dialect| dialect.wraps_integers);
    let shifts = 0..if cx.dialect.is_some() { 64 } else { 128 };
    let result = match op {
        BinaryOp::Add => left.checked_add(right),
        BinaryOp::Sub => left.checked_sub(right),
        BinaryOp::Mul if is_narrow => Some(i128::from(left as i64) * i128::from(right as i64)),
        BinaryOp::Mul => left.checked_mul(right),
        BinaryOp::FloorDiv | BinaryOp::Mod if is_narrow && right > 0 => {
            divide(cx.truncates_remainder(), op, left as i64, right as i64).map(i128::from)
        }
        BinaryOp::FloorDiv | BinaryOp::Mod => divide_wide(cx.truncates_remainder(), op, left, right),
        BinaryOp::Shl if shifts.contains(&right) && left << right >> right == left => Some(left << right),
        BinaryOp::Shr if shifts.contains(&right) => Some(left >> right),
        BinaryOp::And => Some(left & right),
        BinaryOp::Or => Some(left | right),
        BinaryOp::Xor => Some(left ^ right),
        _ => None,
    };
    cx.try_int(if wraps { (result? as i64).into() } else { result? })
}

/// A positive constant divisor, and the multiplier that divides by it.
pub struct Divisor {
    multiplier: u64,
    divisor: u32,
    shift: u32,
}

impl Divisor {
    /// With `s` = ⌊log2(d − 1)⌋ and `m` = ⌈2^(64+s) / d⌉, which fits 64 bits, `n·m >> (64+s)` is
    /// `n / d` for each `n` below 2^63.
    fn new(divisor: u32) -> Self {
        let shift = (divisor - 1).ilog2();
        Self { multiplier: (1_u128 << (64 + shift)).div_ceil(divisor.into()) as u64, divisor, shift }
    }
}

pub fn find_divisor(right: Raw, cache: &mut Divisor) -> bool {
    let divisor = right.as_small_int().and_then(|divisor| u32::try_from(divisor).ok()).filter(|&divisor| divisor > 1);
    divisor.map(|divisor| *cache = Divisor::new(divisor)).is_some()
}

#[inline(always)]
pub fn by_constant(truncates: bool, op: BinaryOp, left: Small, cache: &Divisor) -> Fast<Raw> {
    let divide = |dividend: i64| {
        (((u128::from(dividend as u64) * u128::from(cache.multiplier)) >> 64) as u64).wrapping_shr(cache.shift) as i64
    };
    let quotient = if left.0 >= 0 {
        divide(left.get())
    } else {
        std::hint::cold_path();
        // Complementing a negative dividend, and then its quotient, rounds down.
        if truncates && op == BinaryOp::Mod { -divide(-left.get()) } else { !divide(!left.get()) }
    };
    Ok(Value::truncated_int(if op == BinaryOp::FloorDiv {
        quotient
    } else {
        left.get() - quotient * i64::from(cache.divisor)
    }))
}

#[inline(always)]
pub fn unary(op: UnaryOp, operand: Raw) -> Fast<Raw> {
    let result = match (op, operand.as_small_int(), operand.as_float()) {
        (UnaryOp::Pos, ..) => Some(operand),
        (UnaryOp::Neg, Some(int), _) => Value::small_int(-int),
        (UnaryOp::Invert, Some(int), _) => Value::small_int(!int),
        (UnaryOp::Abs, Some(int), _) => Value::small_int(int.abs()),
        (UnaryOp::Neg, _, Some(float)) => Some(Value::computed_float(-float)),
        (UnaryOp::Abs, _, Some(float)) => Some(Value::computed_float(float.abs())),
        _ => None,
    };
    result.ok_or(Bail::Slow)
}

#[test]
fn a_constant_divisor_divides_as_the_instruction_does() {
    let limit = (1_i64 << 47) - 1;
    for divisor in [2, 3, 4, 5, 7, 10, 255, 256, 257, 1_000_003, 1 << 31, u32::MAX] {
        let cache = Divisor::new(divisor);
        let edges = [0, i64::from(divisor), limit, limit / i64::from(divisor) * i64::from(divisor)];
        for left in edges.into_iter().flat_map(|edge| [edge, edge - 1, -edge, -edge - 1, 1 - edge]) {
            for (op, truncates) in
                [BinaryOp::FloorDiv, BinaryOp::Mod].into_iter().flat_map(|op| [(op, false), (op, true)])
            {
                let answer = by_constant(truncates, op, Small(left << 16), &cache).ok().and_then(Value::as_small_int);
                assert_eq!(answer, divide(truncates, op, left, divisor.into()));
            }
        }
    }
}
