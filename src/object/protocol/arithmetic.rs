//! The arithmetic of primitive numbers.

use std::cmp::Ordering;

use crate::bytecode::{BinaryOp, UnaryOp};
use crate::object::*;

impl<'v> Context<'v> {
    /// `left op right`, if both are plain integers, booleans or floats and the result is real.
    pub fn primitive_arithmetic(&mut self, _op: BinaryOp, _left: Value, _right: Value) -> Result<Option<Value<'v>>> {
        Ok(None)
    }

    /// A unary operator, if the operand is a plain integer, boolean or float that has it.
    pub fn primitive_unary(&mut self, _op: UnaryOp, _operand: Value) -> Result<Option<Value<'v>>> {
        Ok(None)
    }

    /// The exact order of two plain integers, booleans or floats. The inner `None` is for NaN.
    pub fn number_order(&self, _left: Value, _right: Value) -> Option<Option<Ordering>> {
        None
    }

    /// The nearest float. Raises `OverflowError` if there is none.
    pub fn int_to_float(&self, int: Int) -> Result<f64> {
        Some(int.to_big().to_f64().value())
            .filter(|float| float.is_finite())
            .ok_or_else(|| self.error(&classes::OVERFLOW_ERROR, "int too large to convert to float"))
    }
}
