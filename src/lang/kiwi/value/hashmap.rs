//! Hashmaps: the core's dicts, with keys that are strictly typed and hashed by content.
//!
//! Strings and small integers keep the core's hashes, so sites and [`Dict`]'s own methods find them.
//! Every other key has a hash that none of those can have, and goes through this module.

use heddle::*;

use super::{Descent, View, identical, view};

/// Instances often refer to each other in cycles, so only this many levels of them are hashed.
const INSTANCE_LEVELS: i32 = 2;

#[inline]
fn is_plain(key: Value) -> bool {
    key.as_small_int().is_some() || Str::exact(key).is_some()
}

fn mix(hash: u64, part: u64) -> u64 {
    let product = u128::from(hash ^ part) * 0x9e37_79b9_7f4a_7c15;
    (product as u64 ^ (product >> 64) as u64).wrapping_add(hash.rotate_left(23))
}

fn content_hash(cx: &mut Context, value: Value, levels: i32, path: Descent) -> Result<u64> {
    let seen = view(cx, value);
    let content = match seen {
        View::Integer(integer) => integer as u64,
        // Both zeros are one key, and so are all NaNs.
        View::Float(float) if float.is_nan() || float == 0.0 => 0,
        View::Float(float) => float.to_bits(),
        View::String(string) => string.hash() as u64,
        View::Date(date) => date.count() as u64,
        View::Bytes(bytes) => {
            cx.spend(bytes.bytes(cx).len());
            Bytes::hash(bytes.bytes(cx)) as u64
        }
        View::List(_) | View::Hashmap(_) | View::Object(_) => {
            let path = path.enter(cx, value, Value::int(levels))?;
            cx.scope(|cx| compound_hash(cx, seen, levels, path))?
        }
        View::Lambda => 0,
        _ => value.bits(),
    };
    Ok(mix(mix(1, seen.kind() as u64), content))
}

fn compound_hash(cx: &mut Context, compound: View, levels: i32, path: Descent) -> Result<u64> {
    let (entries, levels) = match compound {
        View::List(list) => {
            let len = list.len(cx);
            cx.spend(len);
            let add = |hash, index| Ok(mix(hash, content_hash(cx, cx.pin(list.items(cx)[index]), levels, path)?));
            return (0..len).try_fold(1, add);
        }
        View::Hashmap(hashmap) => (entries(cx, hashmap), levels),
        View::Object(instance) if levels > 0 => (instance.attributes(cx), levels - 1),
        _ => return Ok(0),
    };
    cx.spend(entries.len());
    // A sum, since the order of the entries does not count.
    entries.into_iter().try_fold(0, |sum: u64, (key, value)| {
        Ok(sum.wrapping_add(mix(content_hash(cx, key, levels, path)?, content_hash(cx, value, levels, path)?)))
    })
}

fn custom<'k>(cx: &mut Context, key: Value<'k>) -> Result<CustomKey<'k>> {
    let hash = (content_hash(cx, key, INSTANCE_LEVELS, Descent::TOP)? >> 2 | 1 << 62) as i64;
    Ok(CustomKey { key, hash, equal: identical })
}

#[inline]
pub(crate) fn get<'v>(cx: &mut Context<'v>, hashmap: Dict, key: Value) -> Result<Option<Value<'v>>> {
    if is_plain(key) { hashmap.get(cx, key) } else { custom(cx, key).and_then(|key| hashmap.get_custom(cx, key)) }
}

#[inline]
pub(crate) fn insert(cx: &mut Context, hashmap: Dict, key: Value, value: Value) -> Result<()> {
    if is_plain(key) {
        return hashmap.insert(cx, key, value);
    }
    custom(cx, key).and_then(|key| hashmap.insert_custom(cx, key, value))
}

#[inline]
pub(crate) fn remove<'v>(cx: &mut Context<'v>, hashmap: Dict, key: Value) -> Result<Option<Value<'v>>> {
    if is_plain(key) { hashmap.remove(cx, key) } else { custom(cx, key).and_then(|key| hashmap.remove_custom(cx, key)) }
}

/// The keys and values as they are now, rooted.
pub(crate) fn entries<'v>(cx: &Context<'v>, hashmap: Dict) -> Vec<(Value<'v>, Value<'v>)> {
    hashmap.entries(cx).map(|(key, value)| (cx.pin(key), cx.pin(value))).collect()
}

/// A new list of the keys.
pub(crate) fn keys<'v>(cx: &mut Context<'v>, hashmap: Dict) -> Result<List<'v>> {
    cx.reserve(hashmap.len(cx), size_of::<Value>())?;
    cx.spend(hashmap.len(cx));
    Ok(List::from_vec(cx, hashmap.entries(cx).map(|(key, _)| key).collect()))
}

/// A hashmap whose keys are the items of a list.
pub(crate) fn set_of<'v>(cx: &mut Context<'v>, list: List) -> Result<Dict<'v>> {
    let set = Dict::new(cx);
    for index in 0..list.len(cx) {
        cx.poll()?;
        cx.scope(|cx| insert(cx, set, cx.pin(list.items(cx)[index]), Value::NONE))?;
    }
    Ok(set)
}

/// A hashmap with these string keys.
pub(crate) fn record<'v>(cx: &mut Context<'v>, fields: &[(&str, Value)]) -> Dict<'v> {
    let hashmap = Dict::new(cx);
    fields.iter().for_each(|&(name, value)| hashmap.set_str(cx, name, value));
    hashmap
}
