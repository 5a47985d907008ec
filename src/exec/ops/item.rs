//! Subscripts and membership.

use super::require;
use crate::exec::prelude::*;

#[inline(always)]
fn position(len: usize, key: Small) -> Fast<usize> {
    let index = key.get() as usize;
    if index < len {
        return Ok(index);
    }
    std::hint::cold_path();
    Some(index.wrapping_add(len)).filter(|&index| index < len).ok_or(Bail::Slow)
}

#[inline(always)]
pub fn of(items: &[Value], key: Small) -> Fast<Raw> {
    Ok(items[position(items.len(), key)?].raw())
}

#[inline(always)]
pub fn of_sequence(cx: &Context, container: Raw, key: Small) -> Fast<Raw> {
    of(
        List::exact(container)
            .map(|list| list.items(cx))
            .or_else(|| Some(Tuple::exact(container)?.items()))
            .ok_or(Bail::Miss)?,
        key,
    )
}

#[inline(always)]
pub fn byte(bytes: &[u8], key: Small) -> Fast<Raw> {
    Ok(Value::int(bytes[position(bytes.len(), key)?].into()))
}

#[inline(always)]
pub fn character(cx: &Context, string: Str, key: Small) -> Fast<Raw> {
    require(string.is_ascii())?;
    let bytes = string.text().as_bytes();
    cx.strings.ascii(bytes[position(bytes.len(), key)?].into()).map(|string| *string).ok_or(Bail::Slow)
}

#[inline(always)]
pub fn store(cx: &mut Context, list: List, key: Small, value: Raw) -> Fast<()> {
    let items = &mut list.body_mut(cx).items;
    let index = position(items.len(), key)?;
    items[index] = value;
    Ok(())
}

#[inline(always)]
pub fn store_byte(cx: &mut Context, array: ByteArray, key: Small, value: Small) -> Fast<()> {
    let bytes = array.bytes_mut(cx);
    let index = position(bytes.len(), key)?;
    bytes[index] = value.get().try_into().map_err(|_| Bail::Slow)?;
    Ok(())
}

#[inline(always)]
pub fn append(cx: &mut Context, list: List, item: Raw) -> Fast<()> {
    let items = &mut list.body_mut(cx).items;
    require(items.len() != items.capacity()).map(|()| items.push(item))
}

/// Searches with no guest code, for a key that is an integer, a string or a flat tuple of them.
#[inline(always)]
fn probe(table: &Table, key: Raw) -> Probe {
    #[inline(never)]
    fn probe_object(table: &Table, key: Raw) -> Probe {
        flat_hash(key).map_or(Probe::Undecided(0), |hash| table.probe(hash, |_, found| plain_equal(found, key)))
    }
    match key.as_small_int().and(plain_hash(key)) {
        Some(hash) => {
            table.probe(hash, |_, found| if found.is(key) { Some(true) } else { found.as_small_int().map(|_| false) })
        }
        None => probe_object(table, key),
    }
}

#[inline(always)]
pub(super) fn find(cx: &Context, dict: Dict, key: Raw) -> Fast<Option<Raw>> {
    match probe(dict.body(cx), key) {
        Probe::Found(position) => dict.body(cx).entries.get(position).map(|entry| Some(entry.value)).ok_or(Bail::Slow),
        Probe::Absent => Ok(None),
        Probe::Undecided(_) => Err(Bail::Slow),
    }
}

#[inline(always)]
pub fn entry(cx: &Context, dict: Dict, key: Raw) -> Fast<Raw> {
    find(cx, dict, key)?.ok_or(Bail::Slow)
}

#[inline(always)]
pub fn int_entry(cx: &Context, dict: Dict, key: Small) -> Fast<Raw> {
    entry(cx, dict, Value::truncated_int(key.get()))
}

#[inline(always)]
pub fn has_key(cx: &Context, dict: Dict, key: Raw) -> Fast<bool> {
    find(cx, dict, key).map(|found| found.is_some())
}

#[inline(always)]
pub fn store_entry(cx: &mut Context, dict: Dict, key: Raw, value: Raw) -> Fast<()> {
    #[inline(never)]
    fn add(table: &mut Table, key: Raw, value: Raw) -> bool {
        flat_hash(key).filter(|_| !table.is_full()).map(|hash| table.push(hash, key, value)).is_some()
    }
    let table = dict.body_mut(cx);
    match probe(table, key) {
        Probe::Found(position) => table.entries.get_mut(position).map(|entry| entry.value = value).ok_or(Bail::Slow),
        Probe::Absent => {
            require(dict.header().is_some_and(|header| !header.has(Flag::Watched)) && add(table, key, value))
        }
        Probe::Undecided(_) => Err(Bail::Slow),
    }
}

#[inline(always)]
pub fn has_member(cx: &Context, set: Set, key: Raw) -> Fast<bool> {
    #[inline(never)]
    fn holds(cx: &Context, set: Set, key: Raw) -> Option<bool> {
        set.body(cx).holds(flat_hash(key)?, |found| plain_equal(found, key))
    }
    holds(cx, set, key).ok_or(Bail::Slow)
}
