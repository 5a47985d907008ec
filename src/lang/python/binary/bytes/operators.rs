//! The special methods that `bytes` and `bytearray` share.

use heddle::bytecode::{BinaryOp, CompareOp};
use heddle::*;

use super::{Buffer, Byte, Sequence};
use crate::lang::python::text::algorithms::{Side, find};
use crate::lang::python::text::percent_format_bytes;

/// The buffer that `+` or `+=` appends to a sequence.
pub(super) fn addend<'v>(cx: &mut Context<'v>, sequence: Value, other: Value<'v>) -> Result<Buffer<'v>> {
    Buffer::of(cx, other)?
        .ok_or_else(|| cx.type_error(format!("can't concat {} to {}", cx.type_name(other), cx.type_name(sequence))))
}

/// Whether the right operand has a reflected method. CPython asks that before a sequence's own.
pub(in super::super) fn defers(cx: &Context, other: Value, op: BinaryOp) -> bool {
    cx.lookup_special(other, Special::reflected(op)).is_some_and(|method| Native::exact(method).is_none())
}

/// The count that `*` repeats a sequence by, unless the other operand is to be asked.
pub(in super::super) fn repeat_count<'v>(cx: &mut Context<'v>, count: Value) -> Result<Option<Int<'v>>> {
    match cx.try_index(count)? {
        None if !defers(cx, count, BinaryOp::Mul) => {
            Err(cx.type_error(format!("can't multiply sequence by non-int of type '{}'", cx.type_name(count))))
        }
        count => Ok(count),
    }
}

#[natives]
impl Operators {
    fn __len__<'v>(cx: &Context<'v>, this: Sequence<'v>) -> usize {
        this.bytes(cx).len()
    }

    fn __iter__<'v>(cx: &Context<'v>, this: Sequence<'v>) -> Option<Cursor<'v>> {
        Cursor::over(cx, this.plain())
    }

    fn __getitem__<'v>(cx: &mut Context<'v>, this: Sequence<'v>, key: Value<'v>) -> Result<Option<Value<'v>>> {
        cx.primitive_get_item(this.plain(), key)
    }

    fn __contains__<'v>(cx: &mut Context<'v>, this: Sequence<'v>, item: Value<'v>) -> Result<bool> {
        if let Some(int) = cx.try_index(item)? {
            return Byte::of(cx, *int).map(|byte| this.scanned(cx).contains(&byte));
        }
        let needle = Buffer::required(cx, item)?;
        Ok(find(this.scanned(cx), &needle.bytes(cx), Side::Left).is_some())
    }

    fn __add__<'v>(cx: &mut Context<'v>, this: Original<'v, Sequence<'v>>, other: Value<'v>) -> Result<Value<'v>> {
        if defers(cx, other, BinaryOp::Add) {
            return Ok(Value::NOT_IMPLEMENTED);
        }
        let Original(this, object) = this;
        let other = addend(cx, object, other)?;
        cx.reserve(this.bytes(cx).len() + other.bytes(cx).len(), 1)?;
        Ok(this.like(cx, [this.bytes(cx), &other.bytes(cx)].concat()))
    }

    fn __mul__<'v>(cx: &mut Context<'v>, this: Sequence<'v>, count: Value<'v>) -> Result<Value<'v>> {
        let Some(count) = repeat_count(cx, count)? else { return Ok(Value::NOT_IMPLEMENTED) };
        Ok(cx.primitive_sequence_binary(BinaryOp::Mul, this.plain(), *count)?.unwrap_or(Value::NOT_IMPLEMENTED))
    }

    fn __rmul__<'v>(cx: &mut Context<'v>, this: Sequence<'v>, count: Value<'v>) -> Result<Value<'v>> {
        Self::__mul__(cx, this, count)
    }

    fn __mod__<'v>(cx: &mut Context<'v>, this: Sequence<'v>, arguments: Value<'v>) -> Result<Value<'v>> {
        let template = this.buffer().detached(cx);
        percent_format_bytes(cx, &template, arguments).map(|bytes| this.like(cx, bytes))
    }

    fn __rmod__<'v>(cx: &mut Context<'v>, this: Original<'v, Sequence<'v>>, template: Value<'v>) -> Result<Value<'v>> {
        match Sequence::from_value(cx, template)? {
            Some(template) => Self::__mod__(cx, template, this.1),
            None => Ok(Value::NOT_IMPLEMENTED),
        }
    }
}

fn compare<'v>(cx: &mut Context<'v>, op: CompareOp, this: Sequence<'v>, other: Value<'v>) -> Result<Value<'v>> {
    let other = match this {
        Sequence::Fixed(_) => Bytes::of(other).map(Buffer::Fixed),
        Sequence::Mutable(_) => {
            let buffer = Buffer::of(cx, other);
            cx.tolerate(buffer, &classes::EXCEPTION)?.flatten()
        }
    };
    let order = other.map(|other| this.scanned(cx).cmp(&other.bytes(cx)));
    Ok(order.map_or(Value::NOT_IMPLEMENTED, |order| Value::bool(op.accepts(Some(order)))))
}

/// Declares a table of the six comparisons, which a function of the operator and the operands decides.
macro_rules! comparisons {
    ($table:ident: $receiver:ident => $decide:ident) => {
        comparisons!($table: $receiver => $decide; __eq__ Eq, __ne__ Ne, __lt__ Lt, __le__ Le, __gt__ Gt, __ge__ Ge);
    };
    ($table:ident: $receiver:ident => $decide:ident; $($method:ident $op:ident),*) => {
        #[natives]
        impl $table {
            $(fn $method<'v>(cx: &mut Context<'v>, this: $receiver<'v>, other: Value<'v>) -> Result<Value<'v>> {
                $decide(cx, CompareOp::$op, this, other)
            })*
        }
    };
}

pub(in super::super) use comparisons;

comparisons!(Comparisons: Sequence => compare);
