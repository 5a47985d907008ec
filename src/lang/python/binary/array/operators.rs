//! The special methods of `array.array`, and its iterator.

use heddle::bytecode::{BinaryOp, CompareOp};
use heddle::*;

use super::Array;
use super::methods::Methods;
use crate::lang::python::binary::buffer::{find_index, position, repeat_in_place};
use crate::lang::python::binary::bytes::operators::{comparisons, defers, repeat_count};
use crate::lang::python::{builtins, text};

fn subscript(cx: &mut Context, key: Value) -> Result<i64> {
    cx.try_subscript(key)?.ok_or_else(|| cx.type_error("array indices must be integers"))
}

fn mismatch(cx: &Context) -> Thrown {
    cx.type_error("bad argument type for built-in operation")
}

impl Array<'_> {
    #[inline]
    fn assigned_position(self, cx: &Context, index: i64) -> Result<usize> {
        position(index, self.len(cx))
            .ok_or_else(|| cx.error(&classes::INDEX_ERROR, "array assignment index out of range"))
    }

    fn pick(self, cx: &Context, selection: Selection) -> Vec<u8> {
        let (bytes, size) = (self.bytes(cx), self.element(cx).size);
        match selection.contiguous() {
            Some(range) => bytes[range.start * size..range.end * size].to_vec(),
            None => selection.indices().flat_map(|index| &bytes[index * size..][..size]).copied().collect(),
        }
    }

    /// Replaces the items of a slice. With no bytes it removes them.
    fn assign_slice(self, cx: &mut Context, slice: Slice, bytes: &[u8]) -> Result<()> {
        let (selection, size) = (slice.bounds(cx)?.select(self.len(cx)), self.element(cx).size);
        if let Some(range) = selection.contiguous() {
            return self.replace(cx, range, bytes);
        } else if bytes.is_empty() {
            let mut kept: Vec<_> = self.bytes(cx).chunks(size).collect();
            selection.remove_from(&mut kept);
            let kept = kept.concat();
            return self.replace(cx, 0..self.len(cx), &kept);
        } else if bytes.len() != selection.count * size {
            let (given, wanted) = (bytes.len() / size, selection.count);
            return Err(
                cx.value_error(format!("attempt to assign array of size {given} to extended slice of size {wanted}"))
            );
        }
        let stored = self.storage(cx).bytes_mut(cx);
        selection
            .indices()
            .zip(bytes.chunks(size))
            .for_each(|(at, item)| stored[at * size..][..size].copy_from_slice(item));
        Ok(())
    }
}

#[natives]
impl Operators {
    fn __len__(cx: &Context, this: Array) -> usize {
        this.len(cx)
    }

    fn __getitem__<'v>(cx: &mut Context<'v>, this: Array<'v>, key: Value<'v>) -> Result<Value<'v>> {
        if let Some(slice) = Slice::of(cx, key) {
            let selection = slice.bounds(cx)?.select(this.len(cx));
            return Ok(*this.like(cx, this.pick(cx, selection)));
        }
        let index = subscript(cx, key)?;
        this.get(cx, index)?.ok_or_else(|| cx.error(&classes::INDEX_ERROR, "array index out of range"))
    }

    fn __setitem__<'v>(cx: &mut Context<'v>, this: Array<'v>, key: Value<'v>, value: Value<'v>) -> Result<()> {
        if let Some(slice) = Slice::of(cx, key) {
            let refusal = || format!("can only assign array (not \"{}\") to array slice", cx.type_name(value));
            let other = Array::of(cx, value).ok_or_else(|| cx.type_error(refusal()))?;
            let bytes = (other.code(cx) == this.code(cx)).then(|| other.snapshot(cx)).ok_or_else(|| mismatch(cx))?;
            return this.assign_slice(cx, slice, &bytes);
        }
        let (index, encoded, size) = (subscript(cx, key)?, this.encode(cx, value)?, this.element(cx).size);
        let at = this.assigned_position(cx, index)? * size;
        this.storage(cx).bytes_mut(cx)[at..at + size].copy_from_slice(&encoded[..size]);
        Ok(())
    }

    fn __delitem__<'v>(cx: &mut Context<'v>, this: Array<'v>, key: Value<'v>) -> Result<()> {
        if let Some(slice) = Slice::of(cx, key) {
            return this.assign_slice(cx, slice, &[]);
        }
        let at = subscript(cx, key).and_then(|index| this.assigned_position(cx, index))?;
        this.replace(cx, at..at + 1, &[])
    }

    fn __contains__(cx: &mut Context, this: Array, value: Value) -> Result<bool> {
        Ok(this.find(cx, value, [None; 2])?.is_some())
    }

    fn __iter__<'v>(cx: &Context<'v>, this: Array<'v>) -> Items<'v> {
        Items::create(cx, &[*this, Value::int(0)])
    }

    fn __add__<'v>(cx: &mut Context<'v>, this: Array<'v>, other: Value<'v>) -> Result<Value<'v>> {
        let other = match Array::of(cx, other) {
            Some(other) if other.code(cx) == this.code(cx) => other,
            Some(_) => return Err(mismatch(cx)),
            None if defers(cx, other, BinaryOp::Add) => return Ok(Value::NOT_IMPLEMENTED),
            None => {
                return Err(cx.type_error(format!("can only append array (not \"{}\") to array", cx.type_name(other))));
            }
        };
        cx.reserve(this.bytes(cx).len() + other.bytes(cx).len(), 1)?;
        Ok(*this.like(cx, [this.bytes(cx), other.bytes(cx)].concat()))
    }

    fn __iadd__<'v>(cx: &mut Context<'v>, this: Array<'v>, other: Value<'v>) -> Result<Array<'v>> {
        if Array::of(cx, other).is_none() {
            return Err(cx.type_error(format!("can only extend array with array (not \"{}\")", cx.type_name(other))));
        }
        Methods::extend(cx, this, other).map(|()| this)
    }

    fn __mul__<'v>(cx: &mut Context<'v>, this: Array<'v>, count: Value<'v>) -> Result<Value<'v>> {
        Self::__imul__(cx, this.like(cx, this.snapshot(cx)), count)
    }

    fn __rmul__<'v>(cx: &mut Context<'v>, this: Array<'v>, count: Value<'v>) -> Result<Value<'v>> {
        Self::__mul__(cx, this, count)
    }

    fn __imul__<'v>(cx: &mut Context<'v>, this: Array<'v>, count: Value<'v>) -> Result<Value<'v>> {
        let Some(count) = repeat_count(cx, count)? else { return Ok(Value::NOT_IMPLEMENTED) };
        let count = cx.index_i64(*count)?;
        if count != 1 {
            this.check_resizable(cx)?;
        }
        repeat_in_place(cx, this.storage(cx), count).map(|()| *this)
    }

    #[intrinsic(Absent)]
    fn __hash__() {}

    fn __repr__<'v>(cx: &mut Context<'v>, this: Array<'v>) -> Result<String> {
        let (class, code) = (cx.short_type_name(*this), char::from(this.element(cx).code));
        if this.len(cx) == 0 {
            return Ok(format!("{class}('{code}')"));
        }
        let items = this.initializer(cx)?;
        Ok(format!("{class}('{code}', {})", text::repr(cx, items)?))
    }

    fn __release_buffer__<'v>(cx: &mut Context<'v>, _this: Array<'v>, buffer: Value<'v>) -> Result<()> {
        cx.call_method(buffer, "release", &[]).map(drop)
    }
}

fn compare<'v>(cx: &mut Context<'v>, op: CompareOp, this: Array<'v>, other: Value<'v>) -> Result<Value<'v>> {
    let Some(other) = Array::of(cx, other) else { return Ok(Value::NOT_IMPLEMENTED) };
    let differs = |cx: &mut Context, index: usize| match other.get(cx, index as i64)? {
        Some(item) => this.holds_at(cx, index, item).map(|is_equal| !is_equal),
        None => Ok(false),
    };
    let first = find_index(cx, this.len(cx).min(other.len(cx)), [None; 2], differs)?;
    let item = |array: Array| first.map_or(Ok(None), |index| array.get(cx, index as i64));
    match item(this)?.zip(item(other)?) {
        Some((left, right)) => cx.compare(op, left, right).map(Value::bool),
        None => Ok(Value::bool(op.accepts(Some(this.len(cx).cmp(&other.len(cx)))))),
    }
}

comparisons!(Comparisons: Array => compare);

#[record(ITEMS)]
struct Items<'v> {
    /// None once it has ended.
    array: Option<Array<'v>>,
    index: i64,
}

static ITEMS: ClassDef =
    ClassDef::new("arrayiterator").module("array").fields(Items::FIELDS).members(&[ItemsMembers::ALL]).sealed();

#[natives]
impl ItemsMembers {
    fn __iter__<'v>(this: Items<'v>) -> Items<'v> {
        this
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Items<'v>) -> Result<Value<'v>> {
        let index = this.index(cx);
        let item = this.array(cx).map_or(Ok(None), |array| array.get(cx, index))?;
        match item {
            Some(_) => this.set_index(cx, index + 1),
            None => this.set_array(cx, ()),
        }
        Ok(item.unwrap_or(Value::UNBOUND))
    }

    fn __reduce__<'v>(cx: &mut Context<'v>, this: Items<'v>) -> Value<'v> {
        let iter = builtins(cx).get_str(cx, "iter");
        match this.array(cx) {
            Some(array) => (iter, (array,), this.index(cx)).into_value(cx),
            None => (iter, (Tuple::new(cx, &[]),)).into_value(cx),
        }
    }

    fn __setstate__<'v>(cx: &mut Context<'v>, this: Items<'v>, index: i64) {
        let len = this.array(cx).map_or(0, |array| array.len(cx));
        this.set_index(cx, index.clamp(0, len as i64));
    }
}
