//! Comparing primitive values.

use crate::bytecode::CompareOp;
use crate::object::*;

impl<'v> Context<'v> {
    /// A comparison of two plain numbers, strings, sequences of bytes, tuples or lists.
    pub fn primitive_compare(&mut self, op: CompareOp, left: Value, right: Value) -> Result<Option<Value<'v>>> {
        Ok(self.number_order(left, right).map(|order| Value::bool(op.accepts(order))))
    }
}
