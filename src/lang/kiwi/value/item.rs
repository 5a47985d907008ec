//! Indexing, slices and range literals.

use heddle::*;

use super::{View, hashmap, integer_of, invalid_operation, raise, rounded_integer, view};

#[inline]
fn checked_index(cx: &Context, key: Value, len: usize, container: &str) -> Result<usize> {
    let index = usize::try_from(rounded_integer(cx, key)?).ok().filter(|&index| index < len);
    index.ok_or_else(|| raise(cx, "IndexError", format!("{container} index out of bounds.")))
}

/// `container[key]`.
pub(crate) fn get_item<'v>(cx: &mut Context<'v>, container: Value, key: Value) -> Result<Value<'v>> {
    Ok(match view(cx, container) {
        View::Hashmap(hashmap) => hashmap::get(cx, hashmap, key)?.unwrap_or(Value::NONE),
        View::List(list) => cx.pin(list.items(cx)[checked_index(cx, key, list.len(cx), "List")?]),
        View::String(string) => {
            let index = checked_index(cx, key, string.count(), "String")?;
            *cx.str(string.part(index, index + 1))
        }
        View::Bytes(bytes) => {
            let bytes = bytes.bytes(cx);
            Value::int(bytes[checked_index(cx, key, bytes.len(), "Bytes")?].into())
        }
        _ => return Err(invalid_operation(cx, "Cannot index this type.")),
    })
}

/// `container[key] = value`.
pub(crate) fn set_item(cx: &mut Context, container: Value, key: Value, value: Value) -> Result<()> {
    match view(cx, container) {
        View::Hashmap(hashmap) => hashmap::insert(cx, hashmap, key, value)?,
        View::List(list) => {
            let (index, value) = (checked_index(cx, key, list.len(cx), "List")?, cx.pin(value));
            list.items_mut(cx)[index] = value;
        }
        _ => return Err(invalid_operation(cx, "Cannot index-assign this type.")),
    }
    Ok(())
}

/// The start, the stop and the step, of which the first two count from the end if they are negative.
fn resolve(cx: &Context, [start, stop, step]: [Value; 3], len: i64) -> Result<[i64; 3]> {
    let read = |bound: Value, default: i64, role: &str| {
        let integer = bound.some().map_or(Some(default), integer_of);
        integer.ok_or_else(|| raise(cx, "IndexError", format!("{role} must be an integer.")))
    };
    let (start, stop) = (read(start, 0, "Start index")?, read(stop, len, "Stop index")?);
    let step = read(step, 1, "Step value")?;
    if step == 0 {
        return Err(raise(cx, "IndexError", "Step value must not be zero."));
    }
    let start = if start < 0 { (start + len).max(0) } else { start };
    let stop = if stop < 0 { stop + len } else { stop.min(len) };
    Ok([start, if step < 0 && stop == len { -1 } else { stop }, step])
}

/// The indices that a slice picks. Going backwards, a start of 0 is the last, and the stop is included.
fn select(cx: &Context, bounds: [Value; 3], len: usize) -> Result<Selection> {
    let [start, stop, step] = resolve(cx, bounds, len as i64)?;
    let (first, span) = match start {
        _ if step > 0 => (start, stop.saturating_sub(start)),
        0 => (len as i64 - 1, len as i64 - stop.max(0)),
        _ if start < len as i64 => (start, start + 1 - stop.max(0)),
        _ => (0, 0),
    };
    let count = (span.max(0) as u64).div_ceil(step.unsigned_abs()) as usize;
    cx.spend(count);
    Ok(Selection {
        start: if count == 0 { 0 } else { first as usize },
        step: if count < 2 { 1 } else { step as isize },
        count,
    })
}

/// `container[start:stop:step]`, where null stands for a bound that is left out.
pub(crate) fn slice<'v>(cx: &mut Context<'v>, container: Value, bounds: [Value; 3]) -> Result<Value<'v>> {
    Ok(match view(cx, container) {
        View::List(list) => {
            let selection = select(cx, bounds, list.len(cx))?;
            *List::from_vec(cx, selection.pick(list.items(cx)))
        }
        View::Bytes(bytes) => {
            let selection = select(cx, bounds, bytes.bytes(cx).len())?;
            *ByteArray::new(cx, selection.pick(bytes.bytes(cx)))
        }
        View::String(string) => {
            let selection = select(cx, bounds, string.count())?;
            match selection.contiguous() {
                Some(range) => *cx.str(string.part(range.start, range.end)),
                None => *cx.string(selection.indices().filter_map(|index| string.code_point(index)).collect()),
            }
        }
        _ => return Err(invalid_operation(cx, "Cannot slice this type.")),
    })
}

/// `container[start:stop:step] = items`, which only does something for two lists. It overwrites from
/// the start on, as far as the items last; an empty range takes them in.
pub(crate) fn set_slice(cx: &mut Context, container: Value, bounds: [Value; 3], items: Value) -> Result<()> {
    let Some((list, items)) = List::exact(container).zip(List::exact(items)) else { return Ok(()) };
    let (len, items) = (list.len(cx) as i64, cx.pin_all(items.items(cx)));
    let [start, stop, step] = resolve(cx, bounds, len)?;
    cx.spend(len as usize + items.len());
    if step == 1 && start >= stop {
        list.reserve(cx, items.len())?;
        let at = start.min(len) as usize;
        list.items_mut(cx).splice(at..at, items);
        return Ok(());
    }
    let indices = std::iter::successors(Some(start), |index| index.checked_add(step));
    let indices = indices.take_while(|&index| (0..len).contains(&index) && (step == 1 || index != stop));
    indices.zip(items).for_each(|(index, item)| list.items_mut(cx)[index as usize] = item);
    Ok(())
}

/// `[first to last]`.
pub(crate) fn range<'v>(cx: &mut Context<'v>, first: Value, last: Value) -> Result<List<'v>> {
    let bounds = integer_of(first).zip(integer_of(last));
    let (first, last) = bounds.ok_or_else(|| raise(cx, "RangeError", "Range values must be integers."))?;
    let count = (first.abs_diff(last) as usize).saturating_add(1);
    cx.reserve(count, size_of::<Value>())?;
    cx.spend(count);
    let step = if last < first { -1 } else { 1 };
    Ok(List::from_vec(cx, (0..count as i64).map(|index| *cx.int(first + index * step)).collect()))
}
