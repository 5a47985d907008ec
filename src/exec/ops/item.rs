//! Subscripts and membership.

use super::require;
use crate::exec::prelude::*;

/// Longer work is left to the generic body, which accounts for it.
const MAX_SCANNED: usize = 256;

/// Only Python's own operators count from the end.
#[inline(always)]
fn position(dialect: Option<&Dialect>, len: usize, key: Small) -> Fast<usize> {
    let index = key.get() as usize;
    if index < len {
        return Ok(index);
    }
    std::hint::cold_path();
    let from_end = index.wrapping_add(len);
    if from_end < len && dialect.is_none() { Ok(from_end) } else { Err(Bail::Slow) }
}

#[inline(always)]
pub fn of(cx: &Context, items: &[Value], key: Small) -> Fast<Raw> {
    items.get(position(cx.dialect, items.len(), key)?).map(|item| item.raw()).ok_or(Bail::Slow)
}

#[inline(always)]
pub fn of_sequence(cx: &Context, container: Raw, key: Small) -> Fast<Raw> {
    of(
        cx,
        List::exact(container)
            .map(|list| list.items(cx))
            .or_else(|| Some(Tuple::exact(container)?.items()))
            .ok_or(Bail::Miss)?,
        key,
    )
}

#[inline(always)]
pub fn byte(cx: &Context, bytes: &[u8], key: Small) -> Fast<Raw> {
    Ok(Value::int(bytes[position(cx.dialect, bytes.len(), key)?].into()))
}

#[inline(always)]
pub fn character(cx: &Context, string: Str, key: Small) -> Fast<Raw> {
    require(string.is_ascii())?;
    let bytes = string.text().as_bytes();
    cx.strings.ascii(bytes[position(cx.dialect, bytes.len(), key)?].into()).map(|string| *string).ok_or(Bail::Slow)
}

#[inline(always)]
pub fn store(cx: &mut Context, list: List, key: Small, value: Raw) -> Fast<()> {
    let index = position(cx.dialect, list.len(cx), key)?;
    let items = &mut list.body_mut(cx).items;
    items.get_mut(index).map(|item| *item = value).ok_or(Bail::Slow)
}

#[inline(always)]
pub fn store_byte(cx: &mut Context, array: ByteArray, key: Small, value: Small) -> Fast<()> {
    let (index, byte) =
        (position(cx.dialect, array.bytes(cx).len(), key)?, value.get().try_into().map_err(|_| Bail::Slow)?);
    array.bytes_mut(cx).get_mut(index).map(|old| *old = byte).ok_or(Bail::Slow)
}

#[inline(always)]
pub fn append(cx: &mut Context, list: List, item: Raw) -> Fast<()> {
    let items = &mut list.body_mut(cx).items;
    require(items.len() != items.capacity()).map(|()| items.push(item))
}

/// Searches with no guest code, for a key that is an integer, a string or a flat tuple of them.
/// A dialect has its own equality for all but the first two.
#[inline(always)]
fn probe(cx: &Context, dict: Dict, key: Raw) -> Probe {
    #[inline(never)]
    fn probe_string(table: &Table, key: Str) -> Probe {
        let bytes = key.text().as_bytes();
        table.probe(key.hash(), |_, found| {
            Some(found.is(*key) || same_bytes(Str::exact(found)?.text().as_bytes(), bytes))
        })
    }
    #[inline(never)]
    fn probe_object(cx: &Context, table: &Table, key: Raw) -> Probe {
        flat_hash(key)
            .filter(|_| cx.dialect.is_none())
            .map_or(Probe::Undecided(0), |hash| table.probe(hash, |_, found| plain_equal(found, key)))
    }
    let table = dict.body(cx);
    match key.as_small_int().and(plain_hash(key)) {
        Some(hash) => {
            table.probe(hash, |_, found| if found.is(key) { Some(true) } else { found.as_small_int().map(|_| false) })
        }
        None => Str::exact(key).map_or_else(|| probe_object(cx, table, key), |key| probe_string(table, key)),
    }
}

#[inline(always)]
pub(super) fn find(cx: &Context, dict: Dict, key: Raw) -> Fast<Option<Raw>> {
    match probe(cx, dict, key) {
        Probe::Found(position) => dict.body(cx).entries.get(position).map(|entry| Some(entry.value)).ok_or(Bail::Slow),
        Probe::Absent => Ok(None),
        Probe::Undecided(_) => Err(Bail::Slow),
    }
}

#[inline(always)]
pub fn entry(cx: &Context, dict: Dict, key: Raw) -> Fast<Raw> {
    if let Some(found) = find(cx, dict, key)? {
        return Ok(found);
    }
    let is_plain = key.as_small_int().is_some() || key.kind() == Kind::Str;
    super::require(is_plain && cx.dialect.is_some_and(|dialect| dialect.absent_is_none)).map(|()| Value::NONE)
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
    let (found, table) = (probe(cx, dict, key), dict.body_mut(cx));
    match found {
        Probe::Found(position) => table.entries.get_mut(position).map(|entry| entry.value = value).ok_or(Bail::Slow),
        Probe::Absent => {
            require(dict.header().is_some_and(|header| !header.has(Flag::Watched)) && add(table, key, value))
        }
        Probe::Undecided(_) => Err(Bail::Slow),
    }
}

/// Whether a value is an instance of a subclass that leaves a special method to a payload of some kind.
pub fn extends(cx: &Context, value: Raw, special: Special, kind: Kind) -> bool {
    cx.dialect.is_none() && value.kind() == Kind::Instance && cx.stand_in(value, special).kind() == kind
}

#[inline(always)]
pub fn of_extended(cx: &Context, container: Raw, key: Raw) -> Fast<Raw> {
    let payload = cx.known_stand_in(container, Special::GetItem).ok_or(Bail::Miss)?;
    match Dict::exact(payload) {
        Some(dict) => entry(cx, dict, key),
        None => of_sequence(cx, payload, Small::check(key).ok_or(Bail::Slow)?),
    }
}

#[inline(always)]
pub fn store_in_extended(cx: &mut Context, container: Raw, key: Raw, value: Raw) -> Fast<()> {
    store_entry(cx, cx.known_stand_in(container, Special::SetItem).and_then(Dict::exact).ok_or(Bail::Miss)?, key, value)
}

#[inline(always)]
pub fn has_member(cx: &Context, set: Set, key: Raw) -> Fast<bool> {
    #[inline(never)]
    fn holds(cx: &Context, set: Set, key: Raw) -> Option<bool> {
        set.body(cx).holds(flat_hash(key)?, |found| plain_equal(found, key))
    }
    holds(cx, set, key).ok_or(Bail::Slow)
}

/// Compares no further than the generic body would without using fuel.
#[inline(always)]
pub fn has_item(items: &[Value], item: Raw) -> Fast<bool> {
    #[inline(never)]
    fn has_object(items: &[Value], item: Raw) -> Option<bool> {
        let text = Str::exact(item).map(Str::text).filter(|text| text.len() < 256);
        for &other in items {
            if other.is(item) || Str::exact(other)?.text() == text? {
                return Some(true);
            }
        }
        Some(false)
    }
    require(items.len() <= MAX_SCANNED)?;
    if item.as_small_int().is_none() {
        return has_object(items, item).ok_or(Bail::Slow);
    }
    let mut rest = items;
    while let [other, later @ ..] = rest {
        if other.is(item) {
            return Ok(true);
        }
        require(other.as_small_int().is_some())?;
        rest = later;
    }
    Ok(false)
}

/// The type code of a packed array, and its bytes.
#[inline(always)]
fn packed<'a>(cx: &'a mut Context, array: Instance) -> Fast<(u8, &'a mut [u8])> {
    let fields = Slots(array.tail::<InstanceBody, Raw>());
    let storage = ByteArray::exact(fields.get(0)).ok_or(Bail::Slow)?;
    Ok(((fields.get(1).bits() >> 16) as u8, storage.bytes_mut(cx)))
}

#[inline(always)]
fn element<const N: usize>(bytes: &mut [u8], key: Small) -> Fast<&mut [u8; N]> {
    let elements = bytes.as_chunks_mut().0;
    elements.get_mut(position(None, elements.len(), key)?).ok_or(Bail::Slow)
}

#[inline(always)]
pub fn unpacked(cx: &mut Context, array: Instance, key: Small) -> Fast<Raw> {
    match packed(cx, array)? {
        (b'd', bytes) => Ok(Value::float(f64::from_ne_bytes(*element(bytes, key)?))),
        (b'i', bytes) => Ok(Value::int(i32::from_ne_bytes(*element(bytes, key)?))),
        (b'B', bytes) => Ok(Value::int(u8::from_ne_bytes(*element(bytes, key)?).into())),
        (b'q', bytes) => Value::small_int(i64::from_ne_bytes(*element(bytes, key)?)).ok_or(Bail::Slow),
        _ => Err(Bail::Slow),
    }
}

#[inline(always)]
pub fn pack(cx: &mut Context, array: Instance, key: Small, value: Raw) -> Fast<()> {
    let int = value.as_small_int().ok_or(Bail::Slow);
    match packed(cx, array)? {
        (b'd', bytes) => *element(bytes, key)? = value.as_real().ok_or(Bail::Slow)?.to_ne_bytes(),
        (b'i', bytes) => *element(bytes, key)? = i32::try_from(int?).map_err(|_| Bail::Slow)?.to_ne_bytes(),
        (b'B', bytes) => *element(bytes, key)? = u8::try_from(int?).map_err(|_| Bail::Slow)?.to_ne_bytes(),
        (b'q', bytes) => *element(bytes, key)? = int?.to_ne_bytes(),
        _ => return Err(Bail::Slow),
    }
    Ok(())
}

/// Replaces part of a list by as many items of another.
#[inline(always)]
pub fn store_part(cx: &mut Context, list: List, slice: Instance, items: List) -> Fast<()> {
    #[inline(never)]
    fn copy(cx: &mut Context, list: List, slice: Instance, items: List) -> Option<()> {
        let range = SliceBounds::plain(Slots(slice.tail::<InstanceBody, Raw>()).first(3).try_into().ok()?)?
            .select(list.len(cx));
        let range = range
            .contiguous()
            .filter(|range| range.len() == items.len(cx) && range.len() <= MAX_SCANNED && !list.is(*items))?;
        let source = Slots(items.body(cx).items.as_ptr().cast_mut());
        Slots(list.body_mut(cx).items.get_mut(range.clone())?.as_mut_ptr()).copy_from(source, range.len());
        Some(())
    }
    copy(cx, list, slice, items).ok_or(Bail::Slow)
}

#[inline(always)]
pub fn part(cx: &Context, list: List, start: Raw, stop: Raw, step: Raw) -> Fast<Raw> {
    #[inline(never)]
    fn pick(cx: &Context, list: List, start: Raw, stop: Raw, step: Raw) -> Option<Raw> {
        let selection = Some(SliceBounds::plain([start, stop, step])?.select(list.len(cx)))
            .filter(|part| part.count <= MAX_SCANNED)?;
        Some(List::unrooted(cx, selection.pick(&list.body(cx).items)))
    }
    pick(cx, list, start, stop, step).ok_or(Bail::Slow)
}

#[inline(always)]
pub fn substring(cx: &Context, string: Str, start: Raw, stop: Raw, step: Raw) -> Fast<Raw> {
    #[inline(never)]
    fn cut(cx: &Context, string: Str, start: Raw, stop: Raw) -> Option<Raw> {
        let bytes = string.text().as_bytes();
        let part = bytes.get(SliceBounds::plain([start, stop, Value::NONE])?.select(bytes.len()).contiguous()?)?;
        match part {
            &[byte] => Some(*cx.strings.ascii(byte.into())?),
            _ if part.is_empty() || part.len() == bytes.len() || part.len() > Str::MAX_INLINE => None,
            _ => Some(*cx.inline_str([part], part.len(), part.len())),
        }
    }
    require(string.is_ascii() && step.is_none())?;
    cut(cx, string, start, stop).ok_or(Bail::Slow)
}
