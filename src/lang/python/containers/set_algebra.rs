//! Unions, intersections and differences of a set and any iterable.
//!
//! Which operand is walked, and when a table grows, decide the order of the result. Both follow
//! CPython, because programs print sets of small integers.

use std::ops::ControlFlow;

use heddle::bytecode::CompareOp;
use heddle::*;

/// Changes a set by the items of an iterable.
pub(super) type Update = fn(&mut Context, Set, Value) -> Result<()>;
/// Makes a set, as frozen as the first operand, from two.
pub(super) type Combine = for<'v> fn(&mut Context<'v>, Set, Value) -> Result<Set<'v>>;

/// Whether every item of an iterable, with its hash, passes a test. It reuses stored hashes.
pub(super) fn all_keys(
    cx: &mut Context,
    iterable: Value,
    mut test: impl for<'w> FnMut(&mut Context<'w>, Value<'w>, i64) -> Result<bool>,
) -> Result<bool> {
    if let Some(set) = Set::of(iterable) {
        return set.all(cx, test);
    } else if let Some(dict) = Dict::exact(iterable) {
        return dict.all(cx, |cx, key, hash, _| test(cx, key, hash));
    }
    let failure = cx.try_for_each(iterable, |cx, key| {
        let hash = Set::hash_key(cx, key)?;
        Ok(if test(cx, key, hash)? { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    });
    Ok(failure?.is_none())
}

/// A new set of the items of an iterable.
pub(super) fn collect<'v>(cx: &mut Context<'v>, iterable: Value, frozen: bool) -> Result<Set<'v>> {
    let set = Set::new(cx, frozen);
    add_all(cx, set, iterable).map(|()| set)
}

pub(super) fn copy<'v>(cx: &mut Context<'v>, set: Set) -> Result<Set<'v>> {
    collect(cx, *set, set.is_frozen())
}

pub(super) fn add_all(cx: &mut Context, set: Set, iterable: Value) -> Result<()> {
    if let Some(other) = Set::of(iterable) {
        return set.merge(cx, other);
    } else if let Some(dict) = Dict::exact(iterable) {
        set.reserve(cx, dict.len(cx))?;
    }
    all_keys(cx, iterable, |cx, key, hash| set.insert_hashed(cx, key, hash).map(|_| true)).map(drop)
}

pub(super) fn remove_all(cx: &mut Context, set: Set, iterable: Value) -> Result<()> {
    let doomed = match Set::of(iterable) {
        Some(other) if other.is(*set) => {
            set.clear(cx);
            return Ok(());
        }
        Some(other) if other.len(cx) / 8 > set.len(cx) => *intersection(cx, set, iterable)?,
        _ => iterable,
    };
    all_keys(cx, doomed, |cx, key, hash| set.remove_hashed(cx, key, hash).map(|_| true))?;
    set.compact(cx)
}

pub(super) fn toggle_all(cx: &mut Context, set: Set, iterable: Value) -> Result<()> {
    let distinct = match Set::of(iterable) {
        Some(other) if other.is(*set) => return remove_all(cx, set, iterable),
        None if Dict::exact(iterable).is_none() => *collect(cx, iterable, false)?,
        _ => iterable,
    };
    let toggled = all_keys(cx, distinct, |cx, key, hash| {
        if !set.remove_hashed(cx, key, hash)? {
            set.insert_hashed(cx, key, hash)?;
        }
        Ok(true)
    });
    toggled.map(drop)
}

pub(super) fn keep_only(cx: &mut Context, set: Set, iterable: Value) -> Result<()> {
    intersection(cx, set, iterable).map(|common| set.replace(cx, common))
}

pub(super) fn union<'v>(cx: &mut Context<'v>, set: Set, other: Value) -> Result<Set<'v>> {
    let union = copy(cx, set)?;
    if !other.payload().is(*set) {
        add_all(cx, union, other)?;
    }
    Ok(union)
}

/// The operand to search and the one to walk, which is the smaller if both are sets.
pub(super) fn searched_and_walked<'a>(cx: &Context, set: Set<'a>, other: Value<'a>) -> (Set<'a>, Value<'a>) {
    match Set::of(other) {
        Some(larger) if larger.len(cx) > set.len(cx) => (larger, *set),
        _ => (set, other),
    }
}

pub(super) fn intersection<'v>(cx: &mut Context<'v>, set: Set, other: Value) -> Result<Set<'v>> {
    if other.payload().is(*set) {
        return copy(cx, set);
    }
    let (searched, walked) = searched_and_walked(cx, set, other);
    if let Some(common) = Set::of(walked).and_then(|walked| walked.plainly_sift(cx, searched, true, set.is_frozen())) {
        return Ok(common);
    }
    let common = Set::new(cx, set.is_frozen());
    all_keys(cx, walked, |cx, key, hash| {
        let is_new = searched.contains_hashed(cx, key, hash)? && common.insert_hashed(cx, key, hash)?;
        Ok(!is_new || common.len(cx) < searched.len(cx))
    })?;
    Ok(common)
}

pub(super) fn difference<'v>(cx: &mut Context<'v>, set: Set, other: Value) -> Result<Set<'v>> {
    let (other_set, other_dict) = (Set::of(other), Dict::exact(other));
    let len = other_set.map(|set| set.len(cx)).or(other_dict.map(|dict| dict.len(cx)));
    if len.is_none_or(|len| set.len(cx) / 4 > len) {
        let rest = copy(cx, set)?;
        return remove_all(cx, rest, other).map(|()| rest);
    } else if let Some(rest) = other_set.and_then(|other| set.plainly_sift(cx, other, false, set.is_frozen())) {
        return Ok(rest);
    }
    let rest = Set::new(cx, set.is_frozen());
    set.all(cx, |cx, key, hash| {
        let is_shared = match other_set {
            Some(other) => other.contains_hashed(cx, key, hash)?,
            None => Dict::from_slot(other).get_hashed(cx, key, hash)?.is_some(),
        };
        if !is_shared {
            rest.insert_hashed(cx, key, hash)?;
        }
        Ok(true)
    })?;
    Ok(rest)
}

pub(super) fn symmetric_difference<'v>(cx: &mut Context<'v>, set: Set, other: Value) -> Result<Set<'v>> {
    let unshared = collect(cx, other, set.is_frozen())?;
    toggle_all(cx, unshared, *set).map(|()| unshared)
}

/// Whether every item of an iterable is in a set.
pub(super) fn covers(cx: &mut Context, set: Set, iterable: Value) -> Result<bool> {
    cx.check_depth()?;
    let fits = Set::of(iterable).is_none_or(|other| other.len(cx) <= set.len(cx));
    if let Some(answer) =
        Set::of(iterable).and_then(|other| if fits { set.plainly_covers(cx, other) } else { Some(false) })
    {
        return Ok(answer);
    }
    Ok(fits && all_keys(cx, iterable, |cx, key, hash| set.contains_hashed(cx, key, hash))?)
}

/// Compares two collections of distinct items, given a test of whether one lies within another.
pub(super) fn compare_by_inclusion<T>(
    op: CompareOp,
    [left, right]: [T; 2],
    [left_len, right_len]: [usize; 2],
    is_within: impl FnOnce(T, T) -> Result<bool>,
) -> Result<bool> {
    Ok(match op {
        CompareOp::Ne => left_len != right_len || !is_within(left, right)?,
        CompareOp::Gt | CompareOp::Ge => op.holds(&left_len, &right_len) && is_within(right, left)?,
        _ => op.holds(&left_len, &right_len) && is_within(left, right)?,
    })
}
