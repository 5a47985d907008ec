//! The operators of floats.

use std::cmp::Ordering;

use dashu_int::IBig;

use crate::bytecode::BinaryOp;
use crate::object::*;

/// The operators that floats lack, and a power that is not real, give `None`.
pub(super) fn binary<'v>(cx: &Context<'v>, op: BinaryOp, left: f64, right: f64) -> Result<Option<Value<'v>>> {
    use BinaryOp::*;
    Ok(Some(Value::float(match op {
        Add => left + right,
        Sub => left - right,
        Mul => left * right,
        Div | FloorDiv | Mod | DivMod if right == 0.0 => return Err(cx.division_by_zero()),
        Div => left / right,
        FloorDiv => div_mod(left, right).0,
        Mod => div_mod(left, right).1,
        DivMod => return Ok(Some(div_mod(left, right).into_value(cx))),
        Pow => return Ok(power(cx, left, right)?.map(Value::float)),
        MatMul | Shl | Shr | And | Or | Xor => return Ok(None),
    })))
}

/// The quotient comes from the exact remainder, since `left / right` may round up to a whole number.
#[inline(always)]
fn div_mod(left: f64, right: f64) -> (f64, f64) {
    let mut remainder = left % right;
    let mut quotient = (left - remainder) / right;
    if remainder == 0.0 {
        remainder = remainder.copysign(right);
    } else if (remainder < 0.0) != (right < 0.0) {
        (quotient, remainder) = (quotient - 1.0, remainder + right);
    }
    let floor = quotient.floor();
    let whole = if quotient - floor > 0.5 { floor + 1.0 } else { floor };
    (if quotient == 0.0 { quotient.copysign(left / right) } else { whole }, remainder)
}

fn power(cx: &Context, base: f64, exponent: f64) -> Result<Option<f64>> {
    const ERANGE: i32 = 34;
    let result = base.powf(exponent);
    if result.is_finite() && (base >= 0.0 || exponent == exponent.trunc()) || !base.is_finite() || !exponent.is_finite()
    {
        Ok(Some(result))
    } else if base == 0.0 {
        Err(cx.error(&classes::ZERO_DIVISION_ERROR, "zero to a negative power"))
    } else if base < 0.0 && exponent != exponent.trunc() {
        Ok(None)
    } else {
        let arguments = [Value::int(ERANGE), *cx.str("Numerical result out of range")];
        Err(cx.raise(Exception::new(cx, &classes::OVERFLOW_ERROR, &arguments)))
    }
}

/// How an integer stands to a float, without rounding either.
pub(super) fn order_with_int(int: Int, float: f64) -> Option<Ordering> {
    if let Some(small) = int.as_small_int() {
        return (small as f64).partial_cmp(&float);
    }
    match IBig::try_from(float.trunc()) {
        Ok(whole) => Some(int.to_big().as_ref().cmp(&whole).then(0.0.partial_cmp(&float.fract())?)),
        Err(_) => 0.0.partial_cmp(&float),
    }
}
