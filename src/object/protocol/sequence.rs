//! What the primitive sequences share: lists, tuples, strings and sequences of bytes.

use crate::bytecode::BinaryOp;
use crate::object::*;

impl<'v> Context<'v> {
    /// Concatenation of two plain sequences, or repetition of one by an integer on either side.
    pub fn primitive_sequence_binary(
        &mut self,
        _op: BinaryOp,
        _left: Value,
        _right: Value,
    ) -> Result<Option<Value<'v>>> {
        Ok(None)
    }

    /// `sequence[key]`, by index or by slice, if it is a plain sequence.
    pub fn primitive_get_item(&mut self, _sequence: Value, _key: Value) -> Result<Option<Value<'v>>> {
        Ok(None)
    }

    /// `sequence[start:stop:step]`, if it is a plain sequence.
    pub fn primitive_slice(&mut self, _sequence: Value, _bounds: [Value; 3]) -> Result<Option<Value<'v>>> {
        Ok(None)
    }

    /// `item in sequence`, if it is a plain list or tuple, or both are plain strings.
    pub fn primitive_contains(&mut self, _sequence: Value, _item: Value) -> Result<Option<bool>> {
        Ok(None)
    }
}
