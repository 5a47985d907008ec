//! The arithmetic of primitive numbers.

pub mod big;
mod float;
mod integer;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;

use crate::bytecode::{BinaryOp, UnaryOp};
use crate::object::*;

#[derive(Clone, Copy)]
enum Number<'v> {
    Int(Int<'v>),
    Float(f64),
}

impl<'v> Number<'v> {
    #[inline(always)]
    fn of(value: Value<'v>) -> Option<Self> {
        match value.as_float() {
            Some(float) => Some(Self::Float(float)),
            None if value.kind() == Kind::Instance => None,
            None => Int::of(value).map(Self::Int),
        }
    }

    #[inline(always)]
    fn to_float(self, cx: &Context) -> Result<f64> {
        match self {
            Self::Int(int) => cx.int_to_float(int),
            Self::Float(float) => Ok(float),
        }
    }
}

impl<'v> Context<'v> {
    /// `left op right`, if both are plain integers, booleans or floats and the result is real.
    pub fn primitive_arithmetic(&mut self, op: BinaryOp, left: Value, right: Value) -> Result<Option<Value<'v>>> {
        let is_bitwise = matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor);
        match (Number::of(left), Number::of(right)) {
            _ if op == BinaryOp::MatMul => Ok(None),
            (Some(Number::Int(a)), Some(Number::Int(b))) => {
                let result = integer::binary(self, op, a, b)?;
                let is_logic = is_bitwise && left.as_bool().is_some() && right.as_bool().is_some();
                Ok(if is_logic { result.map(|bit| Value::bool(bit.is(Value::int(1)))) } else { result })
            }
            _ if is_bitwise || matches!(op, BinaryOp::Shl | BinaryOp::Shr) => Ok(None),
            (Some(a), Some(b)) => float::binary(self, op, a.to_float(self)?, b.to_float(self)?),
            _ => Ok(None),
        }
    }

    /// A unary operator, if the operand is a plain integer, boolean or float that has it.
    pub fn primitive_unary(&mut self, op: UnaryOp, operand: Value) -> Result<Option<Value<'v>>> {
        Ok(match (Number::of(operand), op) {
            (Some(Number::Int(int)), _) => Some(integer::unary(self, op, int)?),
            (Some(Number::Float(float)), UnaryOp::Neg) => Some(Value::float(-float)),
            (Some(Number::Float(float)), UnaryOp::Pos) => Some(Value::float(float)),
            (Some(Number::Float(float)), UnaryOp::Abs) => Some(Value::float(float.abs())),
            _ => None,
        })
    }

    /// The exact order of two plain integers, booleans or floats. The inner `None` is for NaN.
    #[inline]
    pub fn number_order(&self, left: Value, right: Value) -> Option<Option<Ordering>> {
        Some(match (Number::of(left)?, Number::of(right)?) {
            (Number::Float(left), Number::Float(right)) => left.partial_cmp(&right),
            (Number::Int(left), Number::Int(right)) => Some(integer::order(self, left, right)),
            (Number::Int(int), Number::Float(float)) => float::order_with_int(int, float),
            (Number::Float(float), Number::Int(int)) => float::order_with_int(int, float).map(Ordering::reverse),
        })
    }

    /// The nearest float. Raises `OverflowError` if there is none.
    #[inline]
    pub fn int_to_float(&self, int: Int) -> Result<f64> {
        match int.as_small_int() {
            Some(small) => Ok(small as f64),
            None => Some(int.to_i128().map_or_else(|| int.to_big().to_f64().value(), |wide| wide as f64))
                .filter(|float| float.is_finite())
                .ok_or_else(|| self.error(&classes::OVERFLOW_ERROR, "int too large to convert to float")),
        }
    }

    /// Raises the `ZeroDivisionError` of the division operators.
    #[cold]
    pub fn division_by_zero(&self) -> Thrown {
        self.error(&classes::ZERO_DIVISION_ERROR, "division by zero")
    }
}
