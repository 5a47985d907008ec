//! The members that only lists have.

use heddle::*;

use super::members::{from_front, position_in, write_items};
use super::sort;
use crate::lang::python::text;

/// `list[key] = value`, or `del list[key]`.
fn store(cx: &mut Context, list: List, key: Value, value: Option<Value>) -> Result<()> {
    if let Some(slice) = Slice::of(cx, key) {
        let bounds = slice.bounds(cx)?;
        let Some(value) = value else {
            let selection = bounds.select(list.len(cx));
            cx.spend(list.len(cx) - selection.start);
            selection.remove_from(list.items_mut(cx));
            return Ok(());
        };
        return assign_slice(cx, list, bounds, value);
    }
    let index = cx.try_subscript(key)?.ok_or_else(|| cx.wrong_subscript(*list, key))?;
    let position = position_in(index, list.len(cx));
    let position = position.ok_or_else(|| cx.error(&classes::INDEX_ERROR, "list assignment index out of range"))?;
    match value {
        Some(value) => list.items_mut(cx)[position] = value,
        None => drop(list.remove(cx, position)),
    }
    Ok(())
}

fn assign_slice(cx: &mut Context, list: List, bounds: SliceBounds, value: Value) -> Result<()> {
    if cx.primitive_len(value).is_none() && !cx.is_iterable(value) {
        return Err(cx.type_error("must assign iterable to extended slice"));
    }
    let items = cx.tuple_of(value)?.items();
    let selection = bounds.select(list.len(cx));
    cx.spend(items.len());
    match selection.contiguous() {
        Some(range) if range.len() == items.len() => list.items_mut(cx)[range].copy_from_slice(items),
        Some(range) => {
            list.reserve(cx, items.len().saturating_sub(range.len()))?;
            cx.spend(list.len(cx) - range.start);
            list.items_mut(cx).splice(range, items.iter().copied());
        }
        None if selection.count == items.len() => {
            let target = list.items_mut(cx);
            selection.indices().zip(items).for_each(|(index, &item)| target[index] = item);
        }
        None => {
            let (given, wanted) = (items.len(), selection.count);
            return Err(cx.value_error(format!(
                "attempt to assign sequence of size {given} to extended slice of size {wanted}"
            )));
        }
    }
    Ok(())
}

/// Adds an item at a position, or at the end if there is no such position.
pub(super) fn insert(cx: &mut Context, list: List, position: usize, item: Value) -> Result<()> {
    list.reserve(cx, 1)?;
    let position = position.min(list.len(cx));
    cx.spend(list.len(cx) - position);
    list.items_mut(cx).insert(position, item);
    Ok(())
}

#[natives]
impl ListMembers {
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, _args: Args<'_, 'v>) -> Result<Value<'v>> {
        Instance::wrapping(cx, cls, *List::new(cx, &[]))
    }

    /// Holds the items of an iterable, in a sequence that can change.
    fn __init__<'v>(cx: &mut Context<'v>, this: List<'v>, iterable: Option<Value<'v>>) -> Result<()> {
        Self::clear(cx, this);
        iterable.map_or(Ok(()), |iterable| cx.extend(this, iterable))
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: List<'v>) -> Result<Str<'v>> {
        text::guarded_repr(cx, *this, "[...]", |cx, out| {
            out.push("[");
            write_items(cx, out, *this).map(|()| out.push("]"))
        })
    }

    fn __setitem__<'v>(cx: &mut Context<'v>, this: List<'v>, key: Value<'v>, value: Value<'v>) -> Result<()> {
        store(cx, this, key, Some(value))
    }

    fn __delitem__<'v>(cx: &mut Context<'v>, this: List<'v>, key: Value<'v>) -> Result<()> {
        store(cx, this, key, None)
    }

    fn __reversed__<'v>(cx: &Context<'v>, this: List<'v>) -> Cursor<'v> {
        Cursor::over_reversed(cx, this)
    }

    fn __iadd__<'v>(cx: &mut Context<'v>, this: Original<'v, List<'v>>, iterable: Value<'v>) -> Result<Value<'v>> {
        // An object that knows how to be added to a list is asked first.
        if Instance::exact(iterable).is_some()
            && iterable.payload().is(iterable)
            && let Some(sum) = cx.call_special(iterable, Special::RAdd, &[this.1])?
            && !sum.is(Value::NOT_IMPLEMENTED)
        {
            return Ok(sum);
        }
        Self::extend(cx, this, iterable).map(|()| this.1)
    }

    fn __imul__<'v>(cx: &mut Context<'v>, this: Original<'v, List<'v>>, count: Value<'v>) -> Result<Value<'v>> {
        let Some(count) = cx.try_index(count)? else { return Ok(Value::NOT_IMPLEMENTED) };
        let Original(list, object) = this;
        let len = list.len(cx).saturating_mul(cx.index_i64(*count)?.max(0) as usize);
        list.reserve(cx, len.saturating_sub(list.len(cx)))?;
        cx.spend(len);
        let items = list.items_mut(cx);
        items.truncate(len);
        while items.len() < len {
            items.extend_from_within(..items.len().min(len - items.len()));
        }
        Ok(object)
    }

    /// Adds an item at the end.
    #[intrinsic(Append)]
    fn append<'v>(cx: &mut Context<'v>, this: List<'v>, item: Value<'v>) -> Result<()> {
        this.push(cx, item)
    }

    /// Adds the items of an iterable at the end.
    fn extend<'v>(cx: &mut Context<'v>, this: Original<'v, List<'v>>, iterable: Value<'v>) -> Result<()> {
        cx.extend(this.0, if iterable.is(this.1) { *this.0 } else { iterable })
    }

    /// Adds an item before an index.
    fn insert<'v>(cx: &mut Context<'v>, this: List<'v>, index: i64, item: Value<'v>) -> Result<()> {
        insert(cx, this, from_front(index, this.len(cx)), item)
    }

    /// Takes out the item at an index, by default the last.
    #[intrinsic(Pop)]
    fn pop<'v>(cx: &mut Context<'v>, this: List<'v>, index: Option<i64>) -> Result<Value<'v>> {
        let len = this.len(cx);
        position_in(index.unwrap_or(-1), len).and_then(|position| this.remove(cx, position)).ok_or_else(|| {
            cx.error(&classes::INDEX_ERROR, if len == 0 { "pop from empty list" } else { "pop index out of range" })
        })
    }

    /// Takes out the first item that is equal to a value.
    fn remove<'v>(cx: &mut Context<'v>, this: List<'v>, value: Value<'v>) -> Result<()> {
        let found = cx.find_item(*this, value, 0..usize::MAX)?;
        this.remove(cx, found.ok_or_else(|| cx.value_error("list.remove(x): x not in list"))?);
        Ok(())
    }

    /// Takes out every item.
    fn clear<'v>(cx: &mut Context<'v>, this: List<'v>) {
        let items = this.items_mut(cx);
        items.clear();
        // Some room stays, which is how a sort tells that the list has been used.
        items.shrink_to(16);
    }

    /// A new list of the same items.
    fn copy<'v>(cx: &mut Context<'v>, this: List<'v>) -> Result<List<'v>> {
        cx.list_of(*this)
    }

    /// Puts the items in the opposite order.
    fn reverse<'v>(cx: &mut Context<'v>, this: List<'v>) {
        cx.spend(this.len(cx));
        this.items_mut(cx).reverse();
    }

    /// Sorts the items, and keeps equal ones in their order.
    fn sort<'v>(
        cx: &mut Context<'v>,
        this: List<'v>,
        #[named_only] key: OrNone<Value<'v>>,
        #[named_only] reverse: Option<bool>,
    ) -> Result<()> {
        sort(cx, this, key.0, reverse.unwrap_or(false))
    }
}
