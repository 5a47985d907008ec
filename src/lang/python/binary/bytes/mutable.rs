//! What only `bytearray` has.

use heddle::*;

use super::construct::{collect, contents, literal};
use super::operators::{addend, repeat_count};
use super::{Buffer, Byte, Sequence};
use crate::lang::python::binary::buffer::{
    check_resizable, insertion_point, pickled_state, position, repeat_in_place, splice,
};

/// The slice that a subscript is, or else the position that it picks.
enum Subscript {
    Index(i64),
    Slice(SliceBounds),
}

fn subscript(cx: &mut Context, array: ByteArray, key: Value) -> Result<Subscript> {
    if let Some(slice) = Slice::of(cx, key) {
        return slice.bounds(cx).map(Subscript::Slice);
    }
    cx.try_subscript(key)?.map(Subscript::Index).ok_or_else(|| cx.wrong_subscript(*array, key))
}

fn checked_position(cx: &Context, array: ByteArray, index: i64, subject: &str) -> Result<usize> {
    position(index, array.bytes(cx).len())
        .ok_or_else(|| cx.error(&classes::INDEX_ERROR, format!("{subject} index out of range")))
}

fn remove_at(cx: &mut Context, array: ByteArray, position: usize) -> u8 {
    cx.spend(array.bytes(cx).len() - position);
    array.bytes_mut(cx).remove(position)
}

fn append_all(cx: &mut Context, array: ByteArray, bytes: &[u8]) -> Result<()> {
    if bytes.is_empty() { Ok(()) } else { check_resizable(cx, array).and_then(|()| array.extend(cx, bytes)) }
}

fn assign_slice(cx: &mut Context, array: ByteArray, bounds: SliceBounds, bytes: &[u8]) -> Result<()> {
    if bounds.select(array.bytes(cx).len()).count != bytes.len() {
        check_resizable(cx, array)?;
    }
    let selection = bounds.select(array.bytes(cx).len());
    if let Some(range) = selection.contiguous() {
        return splice(cx, array, range, bytes);
    }
    cx.spend(array.bytes(cx).len());
    let contents = array.bytes_mut(cx);
    match bytes.len() {
        0 => selection.remove_from(contents),
        given if given == selection.count => selection.indices().zip(bytes).for_each(|(at, &byte)| contents[at] = byte),
        given => {
            let wanted = selection.count;
            return Err(
                cx.value_error(format!("attempt to assign bytes of size {given} to extended slice of size {wanted}"))
            );
        }
    }
    Ok(())
}

#[natives]
impl ByteArrayMembers {
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, _args: Args<'_, 'v>) -> Result<Value<'v>> {
        Instance::wrapping(cx, cls, *ByteArray::new(cx, Vec::new()))
    }

    /// Makes bytes that can change, from a size, a buffer, integers or encoded text.
    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: ByteArray<'v>,
        #[named] source: Option<Value<'v>>,
        #[named] encoding: Option<Str<'v>>,
        #[named] errors: Option<Str<'v>>,
    ) -> Result<()> {
        Self::clear(cx, this)?;
        let bytes = contents(cx, &classes::BYTE_ARRAY, source, encoding, errors)?;
        cx.charge(bytes.capacity());
        *this.bytes_mut(cx) = bytes;
        Ok(())
    }

    #[intrinsic(Absent)]
    fn __hash__() {}

    fn __repr__<'v>(cx: &mut Context<'v>, this: Original<'v, ByteArray<'v>>) -> Result<String> {
        Ok(format!("{}({})", cx.type_name(this.1), literal(cx, Sequence::Mutable(this.0))?))
    }

    fn __str__<'v>(cx: &mut Context<'v>, this: Original<'v, ByteArray<'v>>) -> Result<String> {
        Self::__repr__(cx, this)
    }

    fn __setitem__<'v>(cx: &mut Context<'v>, this: ByteArray<'v>, key: Value<'v>, value: Value<'v>) -> Result<()> {
        match subscript(cx, this, key)? {
            Subscript::Index(index) => {
                let byte = Byte::of(cx, value)?;
                let position = checked_position(cx, this, index, "bytearray")?;
                this.bytes_mut(cx)[position] = byte;
                Ok(())
            }
            _ if Str::of(value).is_some() || Int::of(value).is_some() || value.as_float().is_some() => {
                Err(cx.type_error("can assign only bytes, buffers, or iterables of ints in range(0, 256)"))
            }
            Subscript::Slice(bounds) => {
                let bytes = contents(cx, &classes::BYTE_ARRAY, Some(value), None, None)?;
                assign_slice(cx, this, bounds, &bytes)
            }
        }
    }

    fn __delitem__<'v>(cx: &mut Context<'v>, this: ByteArray<'v>, key: Value<'v>) -> Result<()> {
        match subscript(cx, this, key)? {
            Subscript::Index(index) => {
                check_resizable(cx, this)?;
                let position = checked_position(cx, this, index, "bytearray")?;
                remove_at(cx, this, position);
                Ok(())
            }
            Subscript::Slice(bounds) => assign_slice(cx, this, bounds, &[]),
        }
    }

    fn __iadd__<'v>(cx: &mut Context<'v>, this: Original<'v, ByteArray<'v>>, other: Value<'v>) -> Result<Value<'v>> {
        let bytes = addend(cx, this.1, other)?.detached(cx);
        append_all(cx, this.0, &bytes).map(|()| this.1)
    }

    fn __imul__<'v>(cx: &mut Context<'v>, this: Original<'v, ByteArray<'v>>, count: Value<'v>) -> Result<Value<'v>> {
        let Some(count) = repeat_count(cx, count)? else { return Ok(Value::NOT_IMPLEMENTED) };
        let count = cx.index_i64(*count)?;
        if count != 1 {
            check_resizable(cx, this.0)?;
        }
        repeat_in_place(cx, this.0, count).map(|()| this.1)
    }

    /// Adds a byte at the end.
    fn append<'v>(cx: &mut Context<'v>, this: ByteArray<'v>, item: Byte) -> Result<()> {
        append_all(cx, this, &[item.0])
    }

    /// Adds the bytes of a buffer, or of an iterable of integers, at the end.
    fn extend<'v>(cx: &mut Context<'v>, this: ByteArray<'v>, iterable_of_ints: Value<'v>) -> Result<()> {
        let source = iterable_of_ints;
        let bytes = match Buffer::of(cx, source)? {
            Some(buffer) => buffer.detached(cx),
            None if Str::of(source).is_some_and(|string| string.count() > 0) => {
                return Err(cx.type_error("expected iterable of integers; got: 'str'"));
            }
            None if cx.is_iterable(source) => collect(cx, source, &classes::BYTE_ARRAY)?.into(),
            None => return Err(cx.type_error(format!("can't extend bytearray with {}", cx.type_name(source)))),
        };
        append_all(cx, this, &bytes)
    }

    /// Adds a byte before an index.
    fn insert<'v>(cx: &mut Context<'v>, this: ByteArray<'v>, index: i64, item: Byte) -> Result<()> {
        check_resizable(cx, this)?;
        let at = insertion_point(index, this.bytes(cx).len());
        splice(cx, this, at..at, &[item.0])
    }

    /// Takes out the byte at an index, by default the last.
    fn pop<'v>(cx: &mut Context<'v>, this: ByteArray<'v>, index: Option<i64>) -> Result<u8> {
        check_resizable(cx, this)?;
        if this.bytes(cx).is_empty() {
            return Err(cx.error(&classes::INDEX_ERROR, "pop from empty bytearray"));
        }
        checked_position(cx, this, index.unwrap_or(-1), "pop").map(|position| remove_at(cx, this, position))
    }

    /// Takes out the first occurrence of a byte.
    fn remove<'v>(cx: &mut Context<'v>, this: ByteArray<'v>, value: Byte) -> Result<()> {
        check_resizable(cx, this)?;
        let position = memchr::memchr(value.0, Sequence::Mutable(this).scanned(cx));
        remove_at(cx, this, position.ok_or_else(|| cx.value_error("value not found in bytearray"))?);
        Ok(())
    }

    /// Takes out all the bytes.
    fn clear<'v>(cx: &mut Context<'v>, this: ByteArray<'v>) -> Result<()> {
        Self::resize(cx, this, 0)
    }

    /// Cuts the array to a length, or fills it out with zeros.
    fn resize<'v>(cx: &mut Context<'v>, this: ByteArray<'v>, size: i64) -> Result<()> {
        let refusal = |_| cx.value_error(format!("Can only resize to positive sizes, got {size}"));
        let len = usize::try_from(size).map_err(refusal)?;
        if len != this.bytes(cx).len() {
            check_resizable(cx, this)?;
        }
        let growth = len.saturating_sub(this.bytes(cx).len());
        this.reserve(cx, growth)?;
        cx.spend(growth);
        this.bytes_mut(cx).resize(len, 0);
        Ok(())
    }

    /// Gives a copy.
    fn copy<'v>(cx: &Context<'v>, this: ByteArray<'v>) -> Value<'v> {
        Sequence::Mutable(this).like(cx, this.bytes(cx))
    }

    /// Reverses the order of the bytes.
    fn reverse<'v>(cx: &mut Context<'v>, this: ByteArray<'v>) {
        cx.spend(this.bytes(cx).len());
        this.bytes_mut(cx).reverse();
    }

    /// Gives the number of bytes that there is room for.
    fn __alloc__<'v>(cx: &mut Context<'v>, this: ByteArray<'v>) -> usize {
        this.bytes_mut(cx).capacity()
    }

    fn __reduce__<'v>(cx: &mut Context<'v>, this: Original<'v, ByteArray<'v>>) -> Result<Value<'v>> {
        Self::__reduce_ex__(cx, this, Some(2))
    }

    fn __reduce_ex__<'v>(
        cx: &mut Context<'v>,
        this: Original<'v, ByteArray<'v>>,
        protocol: Option<i64>,
    ) -> Result<Value<'v>> {
        let arguments = match this.0.bytes(cx) {
            [] => *Tuple::new(cx, &[]),
            bytes if protocol >= Some(3) => (Bytes::new(cx, bytes),).into_value(cx),
            bytes => (bytes.iter().copied().map(char::from).collect::<String>(), "latin-1").into_value(cx),
        };
        Ok((cx.class_of(this.1), arguments, pickled_state(cx, this.1)?).into_value(cx))
    }

    fn __release_buffer__<'v>(cx: &mut Context<'v>, _this: ByteArray<'v>, buffer: Value<'v>) -> Result<()> {
        cx.call_method(buffer, "release", &[]).map(drop)
    }
}
