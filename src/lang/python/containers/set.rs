//! The members of `set` and `frozenset`.

use heddle::bytecode::CompareOp;
use heddle::*;

use super::members::{comparisons, cursor_over, refuse_keywords, state_of, write_items};
use super::set_algebra::{self as algebra, Combine, Update};
use crate::lang::python::text;

/// An argument that is a set and is not frozen.
#[derive(Clone, Copy)]
struct Mutable<'v> {
    set: Set<'v>,
    object: Value<'v>,
}

impl<'v> FromValue<'v> for Mutable<'v> {
    fn expected() -> &'static str {
        "set"
    }

    #[inline]
    fn from_value(_: &mut Context<'v>, object: Value<'v>) -> Result<Option<Self>> {
        Ok(Set::of(object).filter(|set| !set.is_frozen()).map(|set| Self { set, object }))
    }
}

/// The hash to search for a key by. A set that has none stands for the frozen set that equals it.
fn search_hash(cx: &mut Context, key: Value) -> Result<i64> {
    match Set::of(key) {
        Some(set) if cx.lookup_special(key, Special::Hash).is_some_and(Value::is_none) => Ok(set.frozen_hash(cx)),
        _ => Set::hash_key(cx, key),
    }
}

fn take_out(cx: &mut Context, set: Set, key: Value) -> Result<bool> {
    search_hash(cx, key).and_then(|hash| set.remove_hashed(cx, key, hash))
}

fn compare(cx: &mut Context, op: CompareOp, this: Set, other: Value) -> Result<Option<bool>> {
    let Some(other) = Set::of(other) else { return Ok(None) };
    let lengths = [this.len(cx), other.len(cx)];
    algebra::compare_by_inclusion(op, [this, other], lengths, |inner, outer| algebra::covers(cx, outer, *inner))
        .map(Some)
}

comparisons!(SetComparisons, Set<'v>, compare);

fn operate<'v>(cx: &mut Context<'v>, left: Value, combine: Combine, right: Value) -> Result<Value<'v>> {
    match Set::of(left).zip(Set::of(right)) {
        Some((left, right)) => combine(cx, left, *right).map(|set| *set),
        None => Ok(Value::NOT_IMPLEMENTED),
    }
}

macro_rules! operators {
    ($($name:ident $reflected:ident $in_place:ident $combine:ident $update:ident;)*) => {
        #[natives]
        impl SetOperators {
            $(fn $name<'v>(cx: &mut Context<'v>, this: Set<'v>, other: Value<'v>) -> Result<Value<'v>> {
                operate(cx, *this, algebra::$combine, other)
            }

            fn $reflected<'v>(cx: &mut Context<'v>, this: Set<'v>, other: Value<'v>) -> Result<Value<'v>> {
                operate(cx, other, algebra::$combine, *this)
            })*
        }

        #[natives]
        impl InPlaceSetOperators {
            $(fn $in_place<'v>(cx: &mut Context<'v>, this: Mutable<'v>, other: Value<'v>) -> Result<Value<'v>> {
                let Some(other) = Set::of(other) else { return Ok(Value::NOT_IMPLEMENTED) };
                algebra::$update(cx, this.set, *other).map(|()| this.object)
            })*
        }
    };
}

operators! {
    __or__ __ror__ __ior__ union add_all;
    __and__ __rand__ __iand__ intersection keep_only;
    __sub__ __rsub__ __isub__ difference remove_all;
    __xor__ __rxor__ __ixor__ symmetric_difference toggle_all;
}

fn update_each(cx: &mut Context, set: Set, update: Update, others: &[Value]) -> Result<()> {
    others.iter().try_for_each(|&other| cx.scope(|cx| update(cx, set, other)))
}

/// Combines a set with the first of some iterables, and updates the result with the rest.
fn fold<'v>(cx: &mut Context<'v>, set: Set, combine: Combine, update: Update, others: &[Value]) -> Result<Set<'v>> {
    let Some((&first, rest)) = others.split_first() else { return algebra::copy(cx, set) };
    let result = combine(cx, set, first)?;
    update_each(cx, result, update, rest).map(|()| result)
}

#[natives]
impl AnySetMembers {
    fn __len__<'v>(cx: &Context<'v>, this: Set<'v>) -> usize {
        this.len(cx)
    }

    fn __iter__<'v>(cx: &Context<'v>, this: Set<'v>) -> Cursor<'v> {
        cursor_over(cx, *this)
    }

    fn __contains__<'v>(cx: &mut Context<'v>, this: Set<'v>, key: Value<'v>) -> Result<bool> {
        search_hash(cx, key).and_then(|hash| this.contains_hashed(cx, key, hash))
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Original<'v, Set<'v>>) -> Result<Str<'v>> {
        let (Original(set, object), name) = (this, cx.type_name(this.1));
        if set.len(cx) == 0 {
            return Ok(cx.str(format!("{name}()")));
        }
        let is_bare = set.is(object) && !set.is_frozen();
        text::guarded_repr(cx, object, &format!("{name}(...)"), |cx, out| {
            out.push(if is_bare { "{".to_owned() } else { format!("{name}({{") });
            let keys = cx.list_of(object)?;
            write_items(cx, out, *keys).map(|()| out.push(if is_bare { "}" } else { "})" }))
        })
    }

    fn __reduce__<'v>(
        cx: &mut Context<'v>,
        this: Original<'v, Set<'v>>,
    ) -> Result<(Class<'v>, (List<'v>,), Value<'v>)> {
        Ok((cx.class_of(this.1), (cx.list_of(this.1)?,), state_of(cx, this.1)?))
    }

    /// A set of the same keys.
    fn copy<'v>(cx: &mut Context<'v>, this: Original<'v, Set<'v>>) -> Result<Set<'v>> {
        if this.0.is_frozen() && this.0.is(this.1) { Ok(this.0) } else { algebra::copy(cx, this.0) }
    }

    /// A new set of the keys that are in this set or in any of the iterables.
    fn union<'v>(cx: &mut Context<'v>, this: Set<'v>, others: &[Value<'v>]) -> Result<Set<'v>> {
        fold(cx, this, algebra::union, algebra::add_all, others)
    }

    /// A new set of the keys that are in this set and in all of the iterables.
    fn intersection<'v>(cx: &mut Context<'v>, this: Set<'v>, others: &[Value<'v>]) -> Result<Set<'v>> {
        fold(cx, this, algebra::intersection, algebra::keep_only, others)
    }

    /// A new set of the keys that are in this set and in none of the iterables.
    fn difference<'v>(cx: &mut Context<'v>, this: Set<'v>, others: &[Value<'v>]) -> Result<Set<'v>> {
        fold(cx, this, algebra::difference, algebra::remove_all, others)
    }

    /// A new set of the keys that are in this set or in an iterable, but not in both.
    fn symmetric_difference<'v>(cx: &mut Context<'v>, this: Set<'v>, other: Value<'v>) -> Result<Set<'v>> {
        algebra::symmetric_difference(cx, this, other)
    }

    /// Whether an iterable has every key of this set.
    fn issubset<'v>(cx: &mut Context<'v>, this: Set<'v>, other: Value<'v>) -> Result<bool> {
        match Set::of(other) {
            Some(other) => algebra::covers(cx, other, *this),
            None => Ok(algebra::intersection(cx, this, other)?.len(cx) == this.len(cx)),
        }
    }

    /// Whether this set has every item of an iterable.
    fn issuperset<'v>(cx: &mut Context<'v>, this: Set<'v>, other: Value<'v>) -> Result<bool> {
        algebra::covers(cx, this, other)
    }

    /// Whether this set has no item of an iterable.
    fn isdisjoint<'v>(cx: &mut Context<'v>, this: Set<'v>, other: Value<'v>) -> Result<bool> {
        let (searched, walked) = algebra::searched_and_walked(cx, this, other);
        algebra::all_keys(cx, walked, |cx, key, hash| Ok(!searched.contains_hashed(cx, key, hash)?))
    }
}

#[natives]
impl FrozenSetMembers {
    /// Holds the distinct items of an iterable, in a set that cannot change.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        iterable: Option<Value<'v>>,
        keywords: Keywords<'_, 'v>,
    ) -> Result<Value<'v>> {
        refuse_keywords(cx, cls, &classes::FROZEN_SET, keywords)?;
        let set = match iterable {
            Some(iterable) if let Some(frozen) = Set::exact(iterable).filter(|set| set.is_frozen()) => frozen,
            Some(iterable) => algebra::collect(cx, iterable, true)?,
            None => Set::new(cx, true),
        };
        Instance::wrapping(cx, cls, *set)
    }

    fn __hash__<'v>(cx: &mut Context<'v>, this: Set<'v>) -> i64 {
        this.frozen_hash(cx)
    }
}

#[natives]
impl SetMembers {
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, _args: Args<'_, 'v>) -> Result<Value<'v>> {
        Instance::wrapping(cx, cls, *Set::new(cx, false))
    }

    /// Holds the distinct items of an iterable, in a set that can change.
    fn __init__<'v>(cx: &mut Context<'v>, this: Mutable<'v>, iterable: Option<Value<'v>>) -> Result<()> {
        this.set.clear(cx);
        iterable.map_or(Ok(()), |iterable| algebra::add_all(cx, this.set, iterable))
    }

    /// Adds a key, unless it is there.
    fn add<'v>(cx: &mut Context<'v>, this: Mutable<'v>, key: Value<'v>) -> Result<()> {
        this.set.insert(cx, key).map(drop)
    }

    /// Takes out a key, if it is there.
    fn discard<'v>(cx: &mut Context<'v>, this: Mutable<'v>, key: Value<'v>) -> Result<()> {
        take_out(cx, this.set, key).map(drop)
    }

    /// Takes out a key, which has to be there.
    fn remove<'v>(cx: &mut Context<'v>, this: Mutable<'v>, key: Value<'v>) -> Result<()> {
        if take_out(cx, this.set, key)? { Ok(()) } else { Err(cx.key_error(key)) }
    }

    /// Takes out some key, and returns it.
    fn pop<'v>(cx: &mut Context<'v>, this: Mutable<'v>) -> Result<Value<'v>> {
        this.set.pop(cx)?.ok_or_else(|| cx.error(&classes::KEY_ERROR, "pop from an empty set"))
    }

    /// Takes out every key.
    fn clear<'v>(cx: &mut Context<'v>, this: Mutable<'v>) {
        this.set.clear(cx);
    }

    /// Adds the items of the iterables.
    fn update<'v>(cx: &mut Context<'v>, this: Mutable<'v>, others: &[Value<'v>]) -> Result<()> {
        update_each(cx, this.set, algebra::add_all, others)
    }

    /// Keeps only the keys that are in all of the iterables.
    fn intersection_update<'v>(cx: &mut Context<'v>, this: Mutable<'v>, others: &[Value<'v>]) -> Result<()> {
        AnySetMembers::intersection(cx, this.set, others).map(|common| this.set.replace(cx, common))
    }

    /// Takes out the items of the iterables.
    fn difference_update<'v>(cx: &mut Context<'v>, this: Mutable<'v>, others: &[Value<'v>]) -> Result<()> {
        update_each(cx, this.set, algebra::remove_all, others)
    }

    /// Takes out the items of an iterable that are there, and adds the others.
    fn symmetric_difference_update<'v>(cx: &mut Context<'v>, this: Mutable<'v>, other: Value<'v>) -> Result<()> {
        algebra::toggle_all(cx, this.set, other)
    }
}
