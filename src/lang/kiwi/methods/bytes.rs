//! The methods of bytes.

use std::ops::Range;

use heddle::*;

use super::{index_to_remove, indices_to_swap, invalid_index, slice_range, within};
use crate::lang::kiwi::value::{Integer, Number, Type, integer_of, invalid_operation};

pub(super) fn byte(cx: &Context, integer: i64) -> Result<u8> {
    let refuse = |_| invalid_operation(cx, format!("Byte range is from 0 to 255 inclusive, but received {integer}"));
    integer.try_into().map_err(refuse)
}

pub(super) fn copy_of<'v>(cx: &mut Context<'v>, bytes: ByteArray) -> Result<ByteArray<'v>> {
    cx.reserve(bytes.bytes(cx).len(), 1)?;
    cx.spend(bytes.bytes(cx).len());
    Ok(ByteArray::new(cx, bytes.bytes(cx).to_vec()))
}

pub(super) fn list_of_bytes<'v>(cx: &mut Context<'v>, bytes: ByteArray, range: Range<usize>) -> Result<List<'v>> {
    cx.reserve(range.len(), size_of::<Value>())?;
    cx.spend(range.len());
    Ok(List::from_vec(cx, bytes.bytes(cx)[range].iter().map(|&byte| Value::int(byte.into())).collect()))
}

#[natives]
impl ByteSequences {
    fn push<'v>(cx: &mut Context, this: ByteArray<'v>, value: Integer) -> Result<ByteArray<'v>> {
        this.extend(cx, &[byte(cx, value.0)?]).map(|()| this)
    }

    fn append<'v>(cx: &mut Context, this: ByteArray<'v>, value: Integer) -> Result<ByteArray<'v>> {
        Self::push(cx, this, value)
    }

    fn pop(cx: &mut Context, this: ByteArray) -> Option<u8> {
        this.bytes_mut(cx).pop()
    }

    fn clear<'v>(cx: &mut Context, this: ByteArray<'v>) -> ByteArray<'v> {
        *this.bytes_mut(cx) = Vec::new();
        this
    }

    fn first(cx: &Context, this: ByteArray) -> Option<u8> {
        this.bytes(cx).first().copied()
    }

    fn last(cx: &Context, this: ByteArray) -> Option<u8> {
        this.bytes(cx).last().copied()
    }

    fn get(cx: &Context, this: ByteArray, index: Integer, default: Option<Value>) -> Result<u8> {
        match (within(index.0, this.bytes(cx).len()), default.and_then(integer_of)) {
            (Some(index), _) => Ok(this.bytes(cx)[index]),
            (None, Some(default)) => byte(cx, default),
            (None, None) => Err(invalid_index(cx)),
        }
    }

    fn set<'v>(cx: &mut Context, this: ByteArray<'v>, index: Integer, value: Integer) -> Result<ByteArray<'v>> {
        let index = within(index.0, this.bytes(cx).len()).ok_or_else(|| invalid_index(cx))?;
        this.bytes_mut(cx)[index] = byte(cx, value.0)?;
        Ok(this)
    }

    fn swap<'v>(cx: &mut Context, this: ByteArray<'v>, index1: Number, index2: Number) -> Result<ByteArray<'v>> {
        let (first, second) = indices_to_swap(cx, index1.0, index2.0, this.bytes(cx).len())?;
        this.bytes_mut(cx).swap(first, second);
        Ok(this)
    }

    fn contains(cx: &Context, this: ByteArray, value: Integer) -> Result<bool> {
        cx.spend(this.bytes(cx).len());
        Ok(this.bytes(cx).contains(&byte(cx, value.0)?))
    }

    fn count(cx: &Context, this: ByteArray, value: Integer) -> Result<usize> {
        cx.spend(this.bytes(cx).len());
        Ok(memchr::memchr_iter(byte(cx, value.0)?, this.bytes(cx)).count())
    }

    fn slice<'v>(cx: &mut Context<'v>, this: ByteArray, start: Number, end: Number) -> Result<List<'v>> {
        list_of_bytes(cx, this, slice_range(cx, start.0, end.0, this.bytes(cx).len())?)
    }

    // These three leave the receiver as it is.

    fn concat<'v>(cx: &mut Context<'v>, this: ByteArray, first: Value, others: &[Value]) -> Result<ByteArray<'v>> {
        let joined = copy_of(cx, this)?;
        for &part in std::iter::once(&first).chain(others) {
            let part = ByteArray::exact(part).ok_or_else(|| {
                let found = Type::of(cx, part).title();
                invalid_operation(
                    cx,
                    format!("Expected bytes when concatenating bytes, but instead received `{found}`."),
                )
            })?;
            joined.reserve(cx, part.bytes(cx).len())?;
            let mut bytes = std::mem::take(joined.bytes_mut(cx));
            bytes.extend_from_slice(part.bytes(cx));
            cx.spend(part.bytes(cx).len());
            *joined.bytes_mut(cx) = bytes;
        }
        Ok(joined)
    }

    fn reverse<'v>(cx: &mut Context<'v>, this: ByteArray) -> Result<ByteArray<'v>> {
        copy_of(cx, this).inspect(|copy| copy.bytes_mut(cx).reverse())
    }

    fn remove_at<'v>(cx: &mut Context<'v>, this: ByteArray, index: Integer) -> Result<ByteArray<'v>> {
        let index = index_to_remove(cx, index.0, this.bytes(cx).len())?;
        copy_of(cx, this).inspect(|copy| _ = copy.bytes_mut(cx).remove(index))
    }
}
