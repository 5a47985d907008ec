//! The methods of lists that call no guest code. Most copy the lists and hashmaps that go in or out.

use heddle::text::{Text, TextBuf};
use heddle::*;

use super::{index_to_remove, indices_to_swap, invalid_index, slice_range, within};
use crate::lang::kiwi::value::{self, Descent, Integer, Number, append, deep_copy, hashmap, identical, write};

/// The first of some indices at which a list holds a value.
fn find(cx: &mut Context, list: List, wanted: Value, mut among: impl Iterator<Item = usize>) -> Result<Option<usize>> {
    value::search(cx, list, wanted, &mut among, identical)
}

fn insert_at(cx: &mut Context, list: List, index: usize, item: Value) -> Result<()> {
    list.reserve(cx, 1)?;
    cx.spend(list.len(cx) - index);
    let item = cx.pin(item);
    list.items_mut(cx).insert(index, item);
    Ok(())
}

fn take_out<'v>(cx: &mut Context<'v>, list: List, index: usize) -> Result<Value<'v>> {
    list.remove(cx, index).map_or(Ok(Value::NONE), |item| deep_copy(cx, item))
}

pub(super) fn part<'v>(cx: &mut Context<'v>, list: List, range: std::ops::Range<usize>) -> Result<List<'v>> {
    cx.reserve(range.len(), size_of::<Value>())?;
    cx.spend(range.len());
    Ok(List::new(cx, &list.items(cx)[range]))
}

fn flatten_into(cx: &mut Context, flat: List, list: List, path: Descent) -> Result<()> {
    let path = path.enter(cx, *list, Value::NONE)?;
    for index in 0..list.len(cx) {
        cx.poll()?;
        cx.scope(|cx| {
            let item = cx.pin(list.items(cx)[index]);
            match List::exact(item) {
                Some(inner) => flatten_into(cx, flat, inner, path),
                None => flat.push(cx, item),
            }
        })?;
    }
    Ok(())
}

#[natives]
impl Lists {
    #[intrinsic(AppendScalar)]
    fn push<'v>(cx: &mut Context<'v>, this: List<'v>, value: Value<'v>) -> Result<List<'v>> {
        let copy = deep_copy(cx, value)?;
        this.push(cx, copy).map(|()| this)
    }

    #[intrinsic(AppendScalar)]
    fn append<'v>(cx: &mut Context<'v>, this: List<'v>, value: Value<'v>) -> Result<List<'v>> {
        Self::push(cx, this, value)
    }

    #[intrinsic(AppendScalar)]
    fn enqueue<'v>(cx: &mut Context<'v>, this: List<'v>, value: Value<'v>) -> Result<List<'v>> {
        Self::push(cx, this, value)
    }

    fn unshift<'v>(cx: &mut Context<'v>, this: List<'v>, value: Value<'v>) -> Result<List<'v>> {
        let copy = deep_copy(cx, value)?;
        insert_at(cx, this, 0, copy).map(|()| this)
    }

    /// Puts a value before an item that exists.
    fn insert<'v>(cx: &mut Context, this: List<'v>, index: Integer, value: Value) -> Result<List<'v>> {
        let index = within(index.0, this.len(cx)).ok_or_else(|| invalid_index(cx))?;
        insert_at(cx, this, index, value).map(|()| this)
    }

    fn concat<'v>(cx: &mut Context<'v>, this: List<'v>, first: Value<'v>, others: &[Value<'v>]) -> Result<List<'v>> {
        for &addition in std::iter::once(&first).chain(others) {
            let copy = deep_copy(cx, addition)?;
            if List::exact(copy).is_some() { cx.extend(this, copy) } else { this.push(cx, copy) }?;
        }
        Ok(this)
    }

    fn pop<'v>(cx: &mut Context<'v>, this: List) -> Result<Value<'v>> {
        take_out(cx, this, this.len(cx).saturating_sub(1))
    }

    fn shift<'v>(cx: &mut Context<'v>, this: List) -> Result<Value<'v>> {
        take_out(cx, this, 0)
    }

    fn dequeue<'v>(cx: &mut Context<'v>, this: List) -> Result<Value<'v>> {
        take_out(cx, this, 0)
    }

    fn remove<'v>(cx: &mut Context, this: List<'v>, value: Value) -> Result<List<'v>> {
        find(cx, this, value, 0..this.len(cx))?.map(|index| this.remove(cx, index));
        Ok(this)
    }

    fn remove_at<'v>(cx: &mut Context, this: List<'v>, index: Integer) -> Result<List<'v>> {
        this.remove(cx, index_to_remove(cx, index.0, this.len(cx))?);
        Ok(this)
    }

    fn clear<'v>(cx: &mut Context, this: List<'v>) -> List<'v> {
        *this.items_mut(cx) = Vec::new();
        this
    }

    fn get<'v>(cx: &Context<'v>, this: List, index: Integer, default: Option<Value<'v>>) -> Result<Value<'v>> {
        let item = usize::try_from(index.0).ok().and_then(|index| this.get(cx, index));
        item.or(default).ok_or_else(|| invalid_index(cx))
    }

    fn set<'v>(cx: &mut Context<'v>, this: List<'v>, index: Integer, value: Value<'v>) -> Result<List<'v>> {
        let index = within(index.0, this.len(cx)).ok_or_else(|| invalid_index(cx))?;
        this.items_mut(cx)[index] = deep_copy(cx, value)?;
        Ok(this)
    }

    fn swap<'v>(cx: &mut Context, this: List<'v>, index1: Number, index2: Number) -> Result<List<'v>> {
        let (first, second) = indices_to_swap(cx, index1.0, index2.0, this.len(cx))?;
        this.items_mut(cx).swap(first, second);
        Ok(this)
    }

    fn reverse<'v>(cx: &mut Context, this: List<'v>) -> List<'v> {
        cx.spend(this.len(cx));
        this.items_mut(cx).reverse();
        this
    }

    /// Moves each item to the right, or for a negative count to the left.
    fn rotate<'v>(cx: &mut Context, this: List<'v>, n: Integer) -> List<'v> {
        let len = this.len(cx);
        cx.spend(len);
        this.items_mut(cx).rotate_right(n.0.checked_rem_euclid(len as i64).unwrap_or(0) as usize);
        this
    }

    fn first<'v>(cx: &Context<'v>, this: List, default: Option<Value<'v>>) -> Option<Value<'v>> {
        this.get(cx, 0).or(default)
    }

    fn last<'v>(cx: &Context<'v>, this: List, default: Option<Value<'v>>) -> Option<Value<'v>> {
        this.get(cx, this.len(cx).saturating_sub(1)).or(default)
    }

    fn contains(cx: &mut Context, this: List, value: Value) -> Result<bool> {
        Ok(find(cx, this, value, 0..this.len(cx))?.is_some())
    }

    pub fn index(cx: &mut Context, this: List, value: Value) -> Result<i64> {
        Ok(find(cx, this, value, 0..this.len(cx))?.map_or(-1, |index| index as i64))
    }

    pub fn lastindex(cx: &mut Context, this: List, value: Value) -> Result<i64> {
        Ok(find(cx, this, value, (0..this.len(cx)).rev())?.map_or(-1, |index| index as i64))
    }

    fn count(cx: &mut Context, this: List, value: Value) -> Result<usize> {
        let (mut rest, mut count) = (0..this.len(cx), 0);
        while find(cx, this, value, &mut rest)?.is_some() {
            count += 1;
        }
        Ok(count)
    }

    fn slice<'v>(cx: &mut Context<'v>, this: List, start: Number, end: Number) -> Result<List<'v>> {
        part(cx, this, slice_range(cx, start.0, end.0, this.len(cx))?)
    }

    fn replace<'v>(cx: &mut Context<'v>, this: List, search: Value, replacement: Value<'v>) -> Result<List<'v>> {
        let (replaced, mut rest) = (part(cx, this, 0..this.len(cx))?, 0..this.len(cx));
        while let Some(index) = find(cx, this, search, &mut rest)? {
            replaced.items_mut(cx)[index] = replacement;
        }
        Ok(replaced)
    }

    fn flatten<'v>(cx: &mut Context<'v>, this: List) -> Result<List<'v>> {
        let flat = List::new(cx, &[]);
        flatten_into(cx, flat, this, Descent::TOP).map(|()| flat)
    }

    pub fn unique<'v>(cx: &mut Context<'v>, this: List) -> Result<List<'v>> {
        hashmap::set_of(cx, this).and_then(|set| hashmap::keys(cx, set))
    }

    fn zip<'v>(cx: &mut Context<'v>, this: List, other: List) -> Result<List<'v>> {
        let pairs = List::new(cx, &[]);
        for index in 0..this.len(cx).min(other.len(cx)) {
            cx.poll()?;
            cx.scope(|cx| pairs.push(cx, *List::new(cx, &[this.items(cx)[index], other.items(cx)[index]])))?;
        }
        Ok(pairs)
    }

    fn join<'v>(cx: &mut Context<'v>, this: List, separator: Option<&Text>) -> Result<Str<'v>> {
        let (mut out, len) = (TextBuf::new(), this.len(cx));
        cx.reserve(len, 16)?;
        for index in 0..len {
            cx.poll()?;
            if let Some(separator) = separator.filter(|_| index > 0) {
                append(cx, &mut out, separator)?;
            }
            cx.scope(|cx| write(cx, &mut out, cx.pin(this.items(cx)[index])))?;
        }
        Ok(cx.string(out))
    }
}
