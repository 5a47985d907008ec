//! The operators of integers: in 128 bits where operands and result fit, and otherwise as big ones.

use std::cmp::Ordering;

use dashu_base::Abs;
use dashu_int::IBig;

use super::{big, float};
use crate::bytecode::{BinaryOp, UnaryOp};
use crate::object::*;

/// Integers up to this magnitude are floats exactly.
const EXACT_IN_FLOAT: u128 = 1 << f64::MANTISSA_DIGITS;

#[inline]
pub(super) fn binary<'v>(cx: &mut Context<'v>, op: BinaryOp, left: Int, right: Int) -> Result<Option<Value<'v>>> {
    if let (Some(left), Some(right)) = (left.to_i128(), right.to_i128())
        && let Some(result) = wide_binary(cx, op, left, right)
    {
        return Ok(Some(result));
    }
    big_binary(cx, op, left, right)
}

/// Gives `None` for whatever overflows or raises.
#[inline(always)]
fn wide_binary<'v>(cx: &Context<'v>, op: BinaryOp, left: i128, right: i128) -> Option<Value<'v>> {
    use BinaryOp::*;
    Some(*cx.int(match op {
        Add => left.checked_add(right)?,
        Sub => left.checked_sub(right)?,
        Mul => left.checked_mul(right)?,
        Div => {
            let is_exact = right != 0 && left.unsigned_abs().max(right.unsigned_abs()) <= EXACT_IN_FLOAT;
            return is_exact.then(|| Value::float(left as i64 as f64 / right as i64 as f64));
        }
        FloorDiv => wide_div_mod(left, right)?.0,
        Mod => wide_div_mod(left, right)?.1,
        DivMod => return Some(wide_div_mod(left, right)?.into_value(cx)),
        Pow => left.checked_pow(right.try_into().ok()?)?,
        Shl => left.checked_shl(right.try_into().ok()?).filter(|shifted| shifted >> right == left)?,
        Shr => left >> u128::try_from(right).ok()?.min(127),
        And => left & right,
        Or => left | right,
        Xor => left ^ right,
        MatMul => return None,
    }))
}

#[inline(always)]
fn wide_div_mod(left: i128, right: i128) -> Option<(i128, i128)> {
    // The processor divides 64 bits itself, while 128 take a call.
    let quotient = match (i64::try_from(left), i64::try_from(right)) {
        (Ok(left), Ok(right)) => left.checked_div(right)?.into(),
        _ => left.checked_div(right)?,
    };
    let remainder = left - quotient * right;
    Some(if remainder != 0 && (remainder ^ right) < 0 {
        (quotient - 1, remainder + right)
    } else {
        (quotient, remainder)
    })
}

#[inline(never)]
fn big_binary<'v>(cx: &mut Context<'v>, op: BinaryOp, left: Int, right: Int) -> Result<Option<Value<'v>>> {
    use BinaryOp::*;
    if op == Pow && right.is_negative() {
        return float::binary(cx, op, cx.int_to_float(left)?, cx.int_to_float(right)?);
    }
    cx.pin(*left);
    cx.pin(*right);
    let (a, b) = (&*left.to_big(), &*right.to_big());
    big::account(cx, big::words(a).max(big::words(b)))?;
    let result = match op {
        Add => a + b,
        Sub => a - b,
        Mul => big::mul(cx, a, b)?,
        Div => return Ok(Some(Value::float(true_divide(cx, a, b)?))),
        FloorDiv => big::div_mod(cx, a, b)?.0,
        Mod => big::modulo(cx, a, b)?,
        DivMod => return Ok(Some(big::div_mod(cx, a, b)?.into_value(cx))),
        Pow => big::pow(cx, a, b)?,
        Shl | Shr if right.is_negative() => return Err(cx.value_error("negative shift count")),
        Shl if a.is_zero() => IBig::ZERO,
        Shl => big::shl(cx, a, usize::try_from(b).map_err(|_| big::too_many_digits(cx))?)?,
        Shr => a >> (right.saturate() as u64).min(big::bits(a) as u64 + 1) as usize,
        And => a & b,
        Or => a | b,
        Xor => a ^ b,
        MatMul => return Ok(None),
    };
    Ok(Some(*cx.big_int(result)))
}

fn true_divide(cx: &mut Context, dividend: &IBig, divisor: &IBig) -> Result<f64> {
    Some(big::ratio_to_float(cx, dividend, divisor)?)
        .filter(|quotient| quotient.is_finite())
        .ok_or_else(|| cx.error(&classes::OVERFLOW_ERROR, "integer division result too large for a float"))
}

pub(super) fn unary<'v>(cx: &mut Context<'v>, op: UnaryOp, operand: Int) -> Result<Value<'v>> {
    let same = cx.pin(*operand);
    let wide = operand.to_i128();
    let wide = match op {
        UnaryOp::Pos => return Ok(same),
        UnaryOp::Abs if !operand.is_negative() => return Ok(same),
        UnaryOp::Neg | UnaryOp::Abs => wide.and_then(i128::checked_neg),
        UnaryOp::Invert => wide.map(|wide| !wide),
    };
    if let Some(wide) = wide {
        return Ok(*cx.int(wide));
    }
    let operand = &*operand.to_big();
    big::account(cx, big::words(operand))?;
    Ok(*cx.big_int(match op {
        UnaryOp::Invert => !operand,
        UnaryOp::Neg => -operand,
        UnaryOp::Pos | UnaryOp::Abs => operand.abs(),
    }))
}

#[inline]
pub(super) fn order(cx: &Context, left: Int, right: Int) -> Ordering {
    if let (Some(left), Some(right)) = (left.to_i128(), right.to_i128()) {
        return left.cmp(&right);
    }
    let (left, right) = (left.to_big(), right.to_big());
    cx.spend(big::words(&left).min(big::words(&right)));
    left.cmp(&right)
}
