//! Deep copies, which `clone` makes and the list methods make of what goes in or out.

use heddle::*;

use super::Descent;

/// Whether [`deep_copy`] gives anything but the value itself.
#[inline]
pub(crate) fn is_copied(value: Value) -> bool {
    List::exact(value).is_some() || Dict::exact(value).is_some()
}

/// Copies lists and hashmaps at every depth. Keys, instances and bytes stay shared.
#[inline]
pub(crate) fn deep_copy<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Value<'v>> {
    copy_within(cx, value, Descent::TOP)
}

#[inline]
fn copy_within<'v>(cx: &mut Context<'v>, value: Value<'v>, path: Descent) -> Result<Value<'v>> {
    match value {
        _ if let Some(list) = List::exact(value) => copy_list(cx, list, path),
        _ if let Some(hashmap) = Dict::exact(value) => copy_hashmap(cx, hashmap, path),
        _ => Ok(value),
    }
}

fn copy_list<'v>(cx: &mut Context<'v>, list: List, path: Descent) -> Result<Value<'v>> {
    let path = path.enter(cx, *list, Value::NONE)?;
    cx.reserve(list.len(cx), size_of::<Value>())?;
    cx.spend(list.len(cx));
    let copy = List::new(cx, list.items(cx));
    for index in 0..copy.len(cx) {
        if is_copied(copy.items(cx)[index]) {
            cx.scope(|cx| {
                let item = copy_within(cx, cx.pin(copy.items(cx)[index]), path)?;
                copy.items_mut(cx)[index] = item;
                Ok(())
            })?;
        }
    }
    Ok(*copy)
}

fn copy_hashmap<'v>(cx: &mut Context<'v>, hashmap: Dict, path: Descent) -> Result<Value<'v>> {
    let path = path.enter(cx, *hashmap, Value::NONE)?;
    cx.spend(hashmap.len(cx));
    let copy = hashmap.copy(cx)?;
    if copy.entries(cx).any(|(_, value)| is_copied(value)) {
        cx.scope(|cx| {
            let mut position = 0;
            while let Some((_, value)) = copy.next_entry(cx, &mut position) {
                let value = copy_within(cx, value, path)?;
                copy.replace_before(cx, position, value);
            }
            Ok(())
        })?;
    }
    Ok(*copy)
}
