//! Sorting a list: the keys, the choice of a comparison for them, and the check for mutation.

use std::cmp::Ordering;

use heddle::bytecode::CompareOp;
use heddle::sort::merge_sort;
use heddle::*;

/// The standard library's sorts cannot poll, so they get no more items than they finish in a moment.
const MAX_UNPOLLED: usize = 1 << 22;
/// Strings up to this long compare in about constant time.
const SHORT_TEXT: usize = 256;

/// Sorts a list as `list.sort` does. Guest code finds the list empty meanwhile.
pub(crate) fn sort<'v>(cx: &mut Context<'v>, list: List<'v>, key: Option<Value<'v>>, reverse: bool) -> Result<()> {
    let len = list.len(cx);
    cx.spend(len.saturating_mul(16));
    if key.is_none() && len <= MAX_UNPOLLED && list.items(cx).iter().all(|item| item.as_small_int().is_some()) {
        // Equal integers are one object, so stability cannot show.
        let items = list.items_mut(cx);
        items.sort_unstable_by_key(|item| item.as_small_int());
        if reverse {
            items.reverse();
        }
        return Ok(());
    }
    cx.reserve(len, 8 * size_of::<Value>())?;
    let mut items = cx.pin_all(list.items(cx));
    *list.items_mut(cx) = Vec::new();
    let outcome = sort_items(cx, &mut items, key, reverse);
    let was_used = std::mem::replace(list.items_mut(cx), items).capacity() > 0;
    outcome.and_then(|()| if was_used { Err(cx.value_error("list modified during sort")) } else { Ok(()) })
}

/// The items stay as they were if it fails.
fn sort_items<'v>(cx: &mut Context<'v>, items: &mut [Value<'v>], key: Option<Value>, reverse: bool) -> Result<()> {
    let mut keyed = Vec::with_capacity(items.len());
    for &item in &*items {
        keyed.push(match key {
            Some(key) => (cx.scope_value(|cx| cx.poll().and_then(|()| cx.call(key, &[item])))?, item),
            None => (item, item),
        });
    }
    sort_keyed(cx, &mut keyed, reverse)?;
    items.iter_mut().zip(keyed).for_each(|(slot, (_, item))| *slot = item);
    Ok(())
}

/// Sorts pairs by their first halves. If it fails, some may be lost.
pub(super) fn sort_keyed<'v>(cx: &mut Context<'v>, keyed: &mut [(Value<'v>, Value<'v>)], reverse: bool) -> Result<()> {
    // Reversing on both sides of the sort keeps equal items in their order.
    if reverse {
        keyed.reverse();
    }
    let all = |test: fn(Value) -> bool| keyed.len() <= MAX_UNPOLLED && keyed.iter().all(|&(key, _)| test(key));
    if all(|key| key.as_small_int().is_some()) {
        keyed.sort_by_key(|(key, _)| key.as_small_int());
    } else if all(|key| key.as_float().is_some_and(|float| !float.is_nan())) {
        keyed.sort_by(|(one, _), (other, _)| one.as_float().partial_cmp(&other.as_float()).unwrap_or(Ordering::Equal));
    } else if all(|key| short_text(key).is_some()) {
        keyed.sort_by_key(|&(key, _)| short_text(key));
    } else {
        merge_sort(keyed, |(one, _), (other, _)| cx.poll().and_then(|()| is_less(cx, one, other)))?;
    }
    if reverse {
        keyed.reverse();
    }
    Ok(())
}

#[inline]
fn short_text(value: Value<'_>) -> Option<&heddle::text::Text> {
    Str::exact(value).map(Str::text).filter(|text| text.len() <= SHORT_TEXT)
}

/// The order of two small integers, ordered floats or short strings.
#[inline(always)]
fn atom_order(left: Value, right: Value) -> Option<Ordering> {
    if let (Some(left), Some(right)) = (left.as_small_int(), right.as_small_int()) {
        Some(left.cmp(&right))
    } else if let (Some(left), Some(right)) = (left.as_float(), right.as_float()) {
        left.partial_cmp(&right)
    } else {
        Some(short_text(left)?.cmp(short_text(right)?))
    }
}

/// The order of two atoms, or of two tuples that differ in one of their first few atoms.
#[inline(always)]
pub(super) fn quick_order(left: Value, right: Value) -> Option<Ordering> {
    let (Some(left), Some(right)) = (Tuple::exact(left), Tuple::exact(right)) else { return atom_order(left, right) };
    let mut orders = left.items().iter().zip(right.items()).take(8).map(|(&left, &right)| atom_order(left, right));
    orders.find(|order| *order != Some(Ordering::Equal))?
}

/// `left < right`, at its quickest for the usual keys.
#[inline]
pub(super) fn is_less(cx: &mut Context, left: Value, right: Value) -> Result<bool> {
    holds(cx, CompareOp::Lt, left, right)
}

/// The same for any comparison.
#[inline]
pub(super) fn holds(cx: &mut Context, op: CompareOp, left: Value, right: Value) -> Result<bool> {
    quick_order(left, right).map_or_else(|| cx.compare(op, left, right), |order| Ok(op.accepts(Some(order))))
}
