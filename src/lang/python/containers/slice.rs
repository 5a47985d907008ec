//! The members of `slice`.

use heddle::bytecode::CompareOp;
use heddle::*;

use super::members::{call_repr, comparisons};

fn parts<'v>(cx: &Context<'v>, slice: Slice) -> [Value<'v>; 3] {
    [slice.start(cx), slice.stop(cx), slice.step(cx)]
}

fn tuple_of_parts<'v>(cx: &Context<'v>, slice: Slice) -> Value<'v> {
    *Tuple::new(cx, &parts(cx, slice))
}

fn compare_slices<'v>(cx: &mut Context<'v>, op: CompareOp, this: Slice, other: Value) -> Result<Option<Value<'v>>> {
    let Some(other) = Slice::of(cx, other) else { return Ok(None) };
    cx.primitive_compare(op, tuple_of_parts(cx, this), tuple_of_parts(cx, other))
}

comparisons!(SliceComparisons, Slice<'v>, compare_slices);

#[natives]
impl SliceMembers {
    /// Holds the start, stop and step of a subscript.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        first: Value<'v>,
        stop: Option<Value<'v>>,
        step: Option<Value<'v>>,
    ) -> Result<Slice<'v>> {
        let (start, stop) = stop.map_or((Value::NONE, first), |stop| (first, stop));
        Slice::create_as(cx, cls, &[start, stop, step.unwrap_or(Value::NONE)])
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Slice<'v>) -> Result<Str<'v>> {
        let parts = tuple_of_parts(cx, this);
        call_repr(cx, parts, "slice", parts, None)
    }

    fn __hash__<'v>(cx: &mut Context<'v>, this: Slice<'v>) -> Result<i64> {
        cx.hash(tuple_of_parts(cx, this))
    }

    fn __reduce__<'v>(cx: &Context<'v>, this: Slice<'v>) -> (Class<'v>, Value<'v>) {
        (cx.class_of(*this), tuple_of_parts(cx, this))
    }

    /// The start, the stop and the step that it comes to in a sequence of some length.
    fn indices<'v>(cx: &mut Context<'v>, this: Slice<'v>, length: Index<'v>) -> Result<(Int<'v>, Int<'v>, Int<'v>)> {
        if length.0.is_negative() {
            return Err(cx.value_error("length should not be negative"));
        }
        SliceBounds::exact(cx, parts(cx, this), length.0).map(Into::into)
    }
}
