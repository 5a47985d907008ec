//! Comparing primitive values.

use super::hash::atoms_equal;
use super::sequence::{bytes_of, items_of};
use crate::bytecode::CompareOp;
use crate::object::*;

impl<'v> Context<'v> {
    /// A comparison of two plain numbers, strings, sequences of bytes, tuples or lists.
    pub fn primitive_compare(&mut self, op: CompareOp, left: Value, right: Value) -> Result<Option<Value<'v>>> {
        let (left, right) = match (left.kind(), right.kind()) {
            (Kind::Tuple, Kind::Tuple)
                if op.is_equality()
                    && let Some(is_equal) = plain_equal(left, right) =>
            {
                return Ok(Some(Value::bool(is_equal == (op == CompareOp::Eq))));
            }
            (Kind::Tuple, Kind::Tuple) | (Kind::List, Kind::List) => {
                return self.compare_sequences(op, left, right).map(Some);
            }
            (Kind::Str, Kind::Str) | (Kind::Bytes | Kind::ByteArray, Kind::Bytes | Kind::ByteArray) => {
                (bytes_of(self, left), bytes_of(self, right))
            }
            _ => return Ok(self.number_order(left, right).map(|order| Value::bool(op.accepts(order)))),
        };
        self.spend(left.len().min(right.len()));
        Ok(Some(Value::bool(op.holds(left, right))))
    }

    /// The tuple that a value is, or that it holds if its class hashes and compares as tuples do.
    #[inline(always)]
    pub(super) fn plain_tuple<'a>(&self, value: Value<'a>) -> Option<Tuple<'a>> {
        Tuple::exact(value).or_else(|| Tuple::of(value).filter(|_| self.unrooted_class_of(value).keys_as_tuple(self)))
    }

    /// Whether two rooted values that are not one object are equal.
    pub(super) fn distinct_equal(&mut self, left: Value, right: Value) -> Result<bool> {
        let (Some(left), Some(right)) = (self.plain_tuple(left), self.plain_tuple(right)) else {
            return self.compare(CompareOp::Eq, left, right);
        };
        self.check_depth()?;
        self.poll()?;
        self.spend(left.items().len());
        for (&one, &other) in left.items().iter().zip(right.items()) {
            if !atoms_equal(one, other).map_or_else(|| self.distinct_equal(one, other), Ok)? {
                return Ok(false);
            }
        }
        Ok(left.items().len() == right.items().len())
    }

    /// The first items that differ decide. Guest code may change a list meanwhile.
    fn compare_sequences(&mut self, op: CompareOp, left: Value, right: Value) -> Result<Value<'v>> {
        let lengths = |cx: &Context| (items_of(cx, left).len(), items_of(cx, right).len());
        let (left_len, right_len) = lengths(self);
        if op.is_equality() && left_len != right_len && left.kind() == Kind::List {
            return Ok(Value::bool(op == CompareOp::Ne));
        }
        self.check_depth()?;
        self.spend(left_len.min(right_len));
        let pair =
            |cx: &Context, at: usize| Some((items_of(cx, left).get(at)?.raw(), items_of(cx, right).get(at)?.raw()));
        let mut index = 0;
        while let Some((one, other)) = pair(self, index)
            && self.scanned_equal(one, other)?
        {
            index += 1;
        }
        let Some((one, other)) = pair(self, index) else {
            let (left_len, right_len) = lengths(self);
            return Ok(Value::bool(op.holds(&left_len, &right_len)));
        };
        if op.is_equality() {
            return Ok(Value::bool(op == CompareOp::Ne));
        } else if let (Some(one), Some(other)) = (one.as_small_int(), other.as_small_int()) {
            return Ok(Value::bool(op.holds(&one, &other)));
        } else if let (Some(one), Some(other)) = (one.as_bool(), other.as_bool()) {
            return Ok(Value::bool(op.holds(&one, &other)));
        }
        let step = self.start_compare(op, self.pin(one), self.pin(other))?;
        self.finish(step)
    }

    /// [`Context::same_or_equal`] for one pass of a scan. It polls unless the answer is immediate.
    /// The values need not be rooted.
    #[inline(always)]
    pub(super) fn scanned_equal(&mut self, left: Raw, right: Raw) -> Result<bool> {
        if left.is(right) {
            return Ok(true);
        } else if left.as_small_int().and(right.as_small_int()).is_some()
            || left.as_bool().and(right.as_bool()).is_some()
        {
            return Ok(false);
        } else if let (Some(left), Some(right)) = (left.as_float(), right.as_float()) {
            return Ok(left == right);
        } else if let (Some(left), Some(right)) = (Bytes::exact(left), Bytes::exact(right))
            && left.bytes().len() < 256
        {
            return Ok(same_bytes(left.bytes(), right.bytes()));
        } else if let (Some(left), Some(right)) = (Str::exact(left), Str::exact(right))
            && left.text().len() < 256
        {
            return Ok(left.text() == right.text());
        } else if self.compare_by_identity(left, right) {
            return Ok(false);
        }
        self.scope(|cx| {
            let (left, right) = (cx.pin(left), cx.pin(right));
            cx.poll()?;
            cx.distinct_equal(left, right)
        })
    }
}
