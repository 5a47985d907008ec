//! Deep copies, which `clone` makes and the list methods make of what goes in or out.

use heddle::*;

/// Whether [`deep_copy`] gives anything but the value itself.
#[inline]
pub(crate) fn is_copied(value: Value) -> bool {
    List::exact(value).is_some() || Dict::exact(value).is_some()
}

/// Copies lists and hashmaps at every depth. Keys, instances and bytes stay shared.
#[inline]
pub(crate) fn deep_copy<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Value<'v>> {
    match value {
        _ if let Some(list) = List::exact(value) => copy_list(cx, list),
        _ if let Some(hashmap) = Dict::exact(value) => copy_hashmap(cx, hashmap),
        _ => Ok(value),
    }
}

fn copy_list<'v>(cx: &mut Context<'v>, list: List) -> Result<Value<'v>> {
    cx.check_depth()?;
    cx.poll()?;
    cx.reserve(list.len(cx), size_of::<Value>())?;
    cx.spend(list.len(cx));
    let copy = List::new(cx, list.items(cx));
    for index in 0..copy.len(cx) {
        if is_copied(copy.items(cx)[index]) {
            cx.scope(|cx| {
                let item = deep_copy(cx, cx.pin(copy.items(cx)[index]))?;
                copy.items_mut(cx)[index] = item;
                Ok(())
            })?;
        }
    }
    Ok(*copy)
}

fn copy_hashmap<'v>(cx: &mut Context<'v>, hashmap: Dict) -> Result<Value<'v>> {
    cx.check_depth()?;
    cx.poll()?;
    cx.spend(hashmap.len(cx));
    let copy = hashmap.copy(cx)?;
    if copy.entries(cx).any(|(_, value)| is_copied(value)) {
        cx.scope(|cx| {
            let mut position = 0;
            while let Some((_, value)) = copy.next_entry(cx, &mut position) {
                let value = deep_copy(cx, value)?;
                copy.replace_before(cx, position, value);
            }
            Ok(())
        })?;
    }
    Ok(*copy)
}
