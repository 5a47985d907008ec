//! Two equalities and two orders. The operators mix integers with floats; keys and `sort` do not.

use std::cmp::Ordering;

use heddle::bytecode::CompareOp;
use heddle::sort::merge_sort;
use heddle::text::Text;
use heddle::*;

use super::{Descent, View, hashmap, is_copied, view};

/// The standard library's sorts cannot poll, so they get no more items than they finish in a moment.
const MAX_UNPOLLED: usize = 1 << 22;

type Entries<'v> = Vec<(Value<'v>, Value<'v>)>;

/// `left == right`.
#[inline]
pub(crate) fn equal(cx: &mut Context, left: Value, right: Value) -> Result<bool> {
    match (left.as_float(), right.as_float()) {
        (None, None) => identical(cx, left, right),
        _ => Ok(super::number_of(left).zip(super::number_of(right)).is_some_and(|(left, right)| left == right)),
    }
}

/// The equality of keys and of what is inside containers: of one type, and with the same content.
#[inline]
pub(crate) fn identical(cx: &mut Context, left: Value, right: Value) -> Result<bool> {
    identical_within(cx, left, right, Descent::TOP)
}

#[inline]
fn identical_within(cx: &mut Context, left: Value, right: Value, path: Descent) -> Result<bool> {
    if left.is(right) {
        return Ok(true);
    } else if left.as_small_int().is_some() || right.as_small_int().is_some() {
        return Ok(false);
    }
    same_content(cx, left, right, path)
}

/// The next of some indices at which a list holds a value, by [`equal`] or by [`identical`].
#[inline]
pub(crate) fn search(
    cx: &mut Context,
    list: List,
    wanted: Value,
    among: &mut impl Iterator<Item = usize>,
    is_same: impl Fn(&mut Context, Value, Value) -> Result<bool>,
) -> Result<Option<usize>> {
    let (integer, text) = (wanted.as_small_int(), Str::exact(wanted).map(Str::text));
    loop {
        // Most items are ruled out without rooting them.
        let (items, mut work) = (list.items(cx), 0);
        let candidate = among.find(|&index| {
            work += 1 + text.map_or(0, Text::len);
            match (integer, text) {
                (Some(_), _) => items[index].is(wanted) || items[index].as_float().is_some(),
                (_, Some(text)) => Str::exact(items[index]).is_some_and(|item| item.text() == text),
                _ => true,
            }
        });
        cx.spend(work);
        let Some(index) = candidate else { return Ok(None) };
        if cx.scope(|cx| is_same(cx, cx.pin(list.items(cx)[index]), wanted))? {
            return Ok(Some(index));
        }
    }
}

fn same_content(cx: &mut Context, left: Value, right: Value, path: Descent) -> Result<bool> {
    match (view(cx, left), view(cx, right)) {
        (View::String(left), View::String(right)) => {
            cx.spend(left.text().len().min(right.text().len()));
            Ok(left.text() == right.text())
        }
        (View::List(left), View::List(right)) => {
            Ok(left.len(cx) == right.len(cx) && cx.scope(|cx| same_items(cx, left, right, path))?)
        }
        (View::Hashmap(left), View::Hashmap(right)) => {
            let path = path.enter(cx, *left, *right)?;
            Ok(left.len(cx) == right.len(cx)
                && left.all(cx, |cx, key, _, value| {
                    hashmap::get(cx, right, key)?.map_or(Ok(false), |other| identical_within(cx, value, other, path))
                })?)
        }
        (View::Object(left), View::Object(right)) => cx.scope(|cx| same_fields(cx, left, right, path)),
        (View::Lambda, View::Lambda) => Ok(match Method::exact(left).zip(Method::exact(right)) {
            Some((left, right)) => left.function(cx).is(right.function(cx)) && left.receiver(cx).is(right.receiver(cx)),
            None => false,
        }),
        (left, right) => Ok(left.kind() == right.kind() && scalar_order(cx, left, right) == Some(Ordering::Equal)),
    }
}

fn same_items(cx: &mut Context, left: List, right: List, path: Descent) -> Result<bool> {
    let path = path.enter(cx, *left, *right)?;
    cx.spend(left.len(cx));
    for index in 0..left.len(cx) {
        let (one, other) = (left.items(cx)[index], right.items(cx)[index]);
        if !one.is(other) && !identical_within(cx, cx.pin(one), cx.pin(other), path)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn same_fields(cx: &mut Context, left: Instance, right: Instance, path: Descent) -> Result<bool> {
    if cx.class_of(*left).name(cx).text() != cx.class_of(*right).name(cx).text() {
        return Ok(false);
    }
    let path = path.enter(cx, *left, *right)?;
    let mut fields = left.attributes(cx);
    // Linked nodes mostly differ in a plain field, and are then told apart without following a cycle.
    fields.sort_by_key(|&(_, value)| is_copied(value) || Instance::exact(value).is_some());
    for &(name, value) in &fields {
        let other = Str::exact(name).and_then(|name| right.get(cx, cx.intern(name)));
        if !other.map_or(Ok(false), |other| identical_within(cx, value, other, path))? {
            return Ok(false);
        }
    }
    Ok(fields.len() == right.attributes(cx).len())
}

/// The order of two values of one type that holds no others. A NaN comes before every other float.
fn scalar_order(cx: &Context, left: View, right: View) -> Option<Ordering> {
    Some(match (left, right) {
        (View::Integer(left), View::Integer(right)) => left.cmp(&right),
        (View::Float(left), View::Float(right)) => {
            left.partial_cmp(&right).unwrap_or_else(|| right.is_nan().cmp(&left.is_nan()))
        }
        (View::Boolean(left), View::Boolean(right)) => left.cmp(&right),
        (View::Date(left), View::Date(right)) => left.cmp(&right),
        (View::String(left), View::String(right)) => {
            cx.spend(left.text().len().min(right.text().len()));
            left.text().cmp(right.text())
        }
        (View::Bytes(left), View::Bytes(right)) => {
            let (left, right) = (left.bytes(cx), right.bytes(cx));
            cx.spend(left.len().min(right.len()));
            (left.len(), left).cmp(&(right.len(), right))
        }
        (View::Null, View::Null) => Ordering::Equal,
        _ => return None,
    })
}

/// A comparison operator. Lists and hashmaps are ordered by size, and unlike values by type.
pub(crate) fn compare(cx: &mut Context, op: CompareOp, left: Value, right: Value) -> Result<bool> {
    if let Some((left, right)) = left.as_real().zip(right.as_real()) {
        return Ok(op.holds(&left, &right));
    } else if op.is_equality() {
        return Ok(equal(cx, left, right)? == (op == CompareOp::Eq));
    }
    Ok(op.accepts(match (view(cx, left), view(cx, right)) {
        (View::Float(left), View::Float(right)) => left.partial_cmp(&right),
        (View::Float(left), View::Integer(right)) => left.partial_cmp(&(right as f64)),
        (View::Integer(left), View::Float(right)) => (left as f64).partial_cmp(&right),
        (View::List(left), View::List(right)) => Some(left.len(cx).cmp(&right.len(cx))),
        (View::Hashmap(left), View::Hashmap(right)) => Some(left.len(cx).cmp(&right.len(cx))),
        (View::Bytes(_), View::Bytes(_)) => None,
        (left, right) if left.kind() == right.kind() => scalar_order(cx, left, right),
        (left, right) => Some(left.kind().cmp(&right.kind())),
    }))
}

/// The order of `sort`: by type, and then by content.
fn order(cx: &mut Context, left: Value, right: Value, path: Descent) -> Result<Ordering> {
    let (one, other) = (view(cx, left), view(cx, right));
    if left.is(right) || one.kind() != other.kind() {
        return Ok(one.kind().cmp(&other.kind()));
    }
    if let Some(outcome) = scalar_order(cx, one, other) {
        return Ok(outcome);
    }
    let path = path.enter(cx, left, right)?;
    cx.scope(|cx| compound_order(cx, one, other, path))
}

fn compound_order(cx: &mut Context, left: View, right: View, path: Descent) -> Result<Ordering> {
    match (left, right) {
        (View::List(left), View::List(right)) => {
            let common = left.len(cx).min(right.len(cx));
            cx.spend(common);
            for index in 0..common {
                let outcome = order(cx, cx.pin(left.items(cx)[index]), cx.pin(right.items(cx)[index]), path)?;
                if outcome.is_ne() {
                    return Ok(outcome);
                }
            }
            Ok(left.len(cx).cmp(&right.len(cx)))
        }
        (View::Hashmap(left), View::Hashmap(right)) => {
            entries_order(cx, hashmap::entries(cx, left), hashmap::entries(cx, right), path)
        }
        (View::Object(left), View::Object(right)) => {
            match cx.class_of(*left).name(cx).text().cmp(cx.class_of(*right).name(cx).text()) {
                Ordering::Equal => entries_order(cx, left.attributes(cx), right.attributes(cx), path),
                unequal => Ok(unequal),
            }
        }
        (View::Struct(left), View::Struct(right)) => Ok(left.name(cx).text().cmp(right.name(cx).text())),
        _ => Ok(Ordering::Equal),
    }
}

/// By number, and then entry by entry in the order of the keys.
fn entries_order<'v>(
    cx: &mut Context<'v>,
    mut left: Entries<'v>,
    mut right: Entries<'v>,
    path: Descent,
) -> Result<Ordering> {
    if left.len() != right.len() {
        return Ok(left.len().cmp(&right.len()));
    }
    for entries in [&mut left, &mut right] {
        merge_sort(entries, |(one, _), (other, _)| is_before(cx, one, other))?;
    }
    for (one, other) in left.into_iter().zip(right).flat_map(|(one, other)| [(one.0, other.0), (one.1, other.1)]) {
        let outcome = order(cx, one, other, path)?;
        if outcome.is_ne() {
            return Ok(outcome);
        }
    }
    Ok(Ordering::Equal)
}

fn is_before(cx: &mut Context, left: Value, right: Value) -> Result<bool> {
    cx.poll()?;
    Ok(order(cx, left, right, Descent::TOP)?.is_lt())
}

/// A string that compares in about constant time.
fn short_text(value: Value<'_>) -> Option<&Text> {
    Str::exact(value).map(Str::text).filter(|text| text.len() <= 256)
}

/// Sorts a list in place, by [`order`].
pub(crate) fn sort(cx: &mut Context, list: List) -> Result<()> {
    let len = list.len(cx);
    cx.spend(len.saturating_mul(16));
    if len <= MAX_UNPOLLED && list.items(cx).iter().all(|item| item.as_small_int().is_some()) {
        list.items_mut(cx).sort_unstable_by_key(|item| item.as_small_int());
        return Ok(());
    }
    cx.reserve(len, 3 * size_of::<Value>())?;
    if len <= MAX_UNPOLLED && list.items(cx).iter().all(|&item| short_text(item).is_some()) {
        list.items_mut(cx).sort_by_key(|&item| short_text(item));
        return Ok(());
    }
    let mut items = cx.pin_all(list.items(cx));
    merge_sort(&mut items, |one, other| is_before(cx, one, other))?;
    list.items_mut(cx).copy_from_slice(&items);
    Ok(())
}
