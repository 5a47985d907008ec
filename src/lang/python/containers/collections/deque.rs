//! The members of `deque`, and its iterators.

use heddle::bytecode::{BinaryOp, CompareOp};
use heddle::*;

use super::queue::{Deque, End};
use crate::lang::python::containers::members::{
    OwnIterator, builtin, comparisons, count_equal, from_front, or_end, position_in, search_range, state_of,
    write_items,
};
use crate::lang::python::text;

#[record(DEQUE_ITERATOR)]
struct DequeIterator<'v> {
    deque: Deque<'v>,
    version: i64,
    /// How many items it has yet to give.
    left: usize,
    is_reversed: bool,
}

static DEQUE_ITERATOR: ClassDef = ClassDef::new("_deque_iterator")
    .module("collections")
    .fields(DequeIterator::FIELDS)
    .members(&[DequeIteratorMembers::ALL, OwnIterator::ALL])
    .sealed();

fn iterate<'v>(cx: &Context<'v>, deque: Deque, is_reversed: bool) -> DequeIterator<'v> {
    DequeIterator::create(
        cx,
        &[*deque, *cx.int(deque.version(cx)), deque.len(cx).into_value(cx), Value::bool(is_reversed)],
    )
}

fn check_version(cx: &Context, deque: Deque, version: i64, class: &'static ClassDef) -> Result<()> {
    if deque.version(cx) == version { Ok(()) } else { Err(cx.error(class, "deque mutated during iteration")) }
}

#[natives]
impl DequeIteratorMembers {
    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: DequeIterator<'v>) -> Result<Value<'v>> {
        let deque = this.deque(cx);
        check_version(cx, deque, this.version(cx), &classes::RUNTIME_ERROR).inspect_err(|_| this.set_left(cx, 0))?;
        let Some(left) = this.left(cx).checked_sub(1) else { return Ok(Value::UNBOUND) };
        this.set_left(cx, left);
        Ok(or_end(deque.get(cx, if this.is_reversed(cx) { left } else { deque.len(cx) - 1 - left })))
    }

    /// How many items are left.
    fn __length_hint__<'v>(cx: &Context<'v>, this: DequeIterator<'v>) -> usize {
        this.left(cx)
    }

    fn __reduce__<'v>(cx: &mut Context<'v>, this: DequeIterator<'v>) -> Result<(Value<'v>, (List<'v>,))> {
        let fields: Vec<_> = (0..DequeIterator::FIELDS.len()).map(|index| this.instance().slot(cx, index)).collect();
        Ok((builtin(cx, "iter")?, (cx.list_of(*DequeIterator::create(cx, &fields))?,)))
    }
}

/// A list of the items as they are now.
fn snapshot<'v>(cx: &mut Context<'v>, deque: Deque) -> Result<List<'v>> {
    cx.reserve(deque.len(cx), size_of::<Value>())?;
    cx.spend(deque.len(cx));
    Ok(List::new(cx, deque.items(cx)))
}

fn extend(cx: &mut Context, deque: Deque, end: End, iterable: Value) -> Result<()> {
    let iterable = if iterable.is(*deque) { *snapshot(cx, deque)? } else { iterable };
    cx.for_each(iterable, |cx, item| deque.push(cx, end, item))
}

/// The first of some positions that holds a value. A change meanwhile raises an error of this class.
fn find(
    cx: &mut Context,
    deque: Deque,
    value: Value,
    among: std::ops::Range<usize>,
    class: &'static ClassDef,
) -> Result<Option<usize>> {
    let (version, head) = (deque.version(cx), deque.head(cx));
    let found =
        cx.find_item(*deque.buffer(cx), value, among.start.saturating_add(head)..among.end.saturating_add(head))?;
    check_version(cx, deque, version, class).map(|()| found.map(|index| index - head))
}

fn position_of(cx: &mut Context, deque: Deque, index: Value) -> Result<usize> {
    let refusal =
        |cx: &Context| cx.type_error(format!("sequence index must be integer, not '{}'", cx.type_name(index)));
    let index = cx.try_subscript(index)?.ok_or_else(|| refusal(cx))?;
    position_in(index, deque.len(cx)).ok_or_else(|| cx.error(&classes::INDEX_ERROR, "deque index out of range"))
}

fn compare<'v>(cx: &mut Context<'v>, op: CompareOp, this: Deque, other: Value) -> Result<Option<Value<'v>>> {
    match Deque::of(cx, other) {
        Some(other) if op.is_equality() && this.len(cx) != other.len(cx) => Ok(Some(Value::bool(op == CompareOp::Ne))),
        Some(other) => {
            let (this, other) = (snapshot(cx, this)?, snapshot(cx, other)?);
            cx.primitive_compare(op, *this, *other)
        }
        None => Ok(None),
    }
}

comparisons!(DequeComparisons, Deque<'v>, compare);

#[natives]
impl DequeMembers {
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, _args: Args<'_, 'v>) -> Result<Deque<'v>> {
        Deque::empty(cx, cls)
    }

    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: Deque<'v>,
        #[named] iterable: Option<Value<'v>>,
        #[named] maxlen: OrNone<i64>,
    ) -> Result<()> {
        if maxlen.0.is_some_and(i64::is_negative) {
            return Err(cx.value_error("maxlen must be non-negative"));
        }
        this.set_maxlen(cx, maxlen.0);
        this.clear(cx);
        iterable.map_or(Ok(()), |iterable| extend(cx, this, End::Right, iterable))
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Deque<'v>) -> Result<Str<'v>> {
        text::guarded_repr(cx, *this, "[...]", |cx, out| {
            out.push(format!("{}([", cx.short_type_name(*this)));
            let items = cx.list_of(*this)?;
            write_items(cx, out, *items)?;
            out.push(this.maxlen(cx).map_or("])".to_owned(), |most| format!("], maxlen={most})")));
            Ok(())
        })
    }

    fn __reduce__<'v>(cx: &mut Context<'v>, this: Deque<'v>) -> Result<(Class<'v>, Value<'v>, Value<'v>, Value<'v>)> {
        let nothing = *Tuple::new(cx, &[]);
        let arguments = this.maxlen(cx).map_or(nothing, |most| (nothing, most).into_value(cx));
        Ok((cx.class_of(*this), arguments, state_of(cx, *this)?, cx.iter(*this)?))
    }

    fn __len__<'v>(cx: &Context<'v>, this: Deque<'v>) -> usize {
        this.len(cx)
    }

    fn __iter__<'v>(cx: &Context<'v>, this: Deque<'v>) -> DequeIterator<'v> {
        iterate(cx, this, false)
    }

    fn __reversed__<'v>(cx: &Context<'v>, this: Deque<'v>) -> DequeIterator<'v> {
        iterate(cx, this, true)
    }

    fn __contains__<'v>(cx: &mut Context<'v>, this: Deque<'v>, value: Value<'v>) -> Result<bool> {
        Ok(find(cx, this, value, 0..this.len(cx), &classes::RUNTIME_ERROR)?.is_some())
    }

    fn __getitem__<'v>(cx: &mut Context<'v>, this: Deque<'v>, index: Value<'v>) -> Result<Option<Value<'v>>> {
        position_of(cx, this, index).map(|position| this.get(cx, position))
    }

    fn __setitem__<'v>(cx: &mut Context<'v>, this: Deque<'v>, index: Value<'v>, item: Value<'v>) -> Result<()> {
        position_of(cx, this, index).map(|position| this.items_mut(cx)[position] = item)
    }

    fn __delitem__<'v>(cx: &mut Context<'v>, this: Deque<'v>, index: Value<'v>) -> Result<()> {
        position_of(cx, this, index).and_then(|position| this.remove(cx, position))
    }

    fn __add__<'v>(cx: &mut Context<'v>, this: Deque<'v>, other: Value<'v>) -> Result<Value<'v>> {
        if Deque::of(cx, other).is_some() {
            return Self::copy(cx, this).and_then(|sum| Self::__iadd__(cx, sum, other)).map(|sum| *sum);
        } else if Instance::exact(other).is_some() && cx.lookup_special(other, Special::RAdd).is_some() {
            return Ok(Value::NOT_IMPLEMENTED);
        }
        Err(cx.type_error(format!("can only concatenate deque (not \"{}\") to deque", cx.type_name(other))))
    }

    fn __iadd__<'v>(cx: &mut Context<'v>, this: Deque<'v>, iterable: Value<'v>) -> Result<Deque<'v>> {
        extend(cx, this, End::Right, iterable).map(|()| this)
    }

    fn __mul__<'v>(cx: &mut Context<'v>, this: Deque<'v>, count: i64) -> Result<Deque<'v>> {
        Self::copy(cx, this).and_then(|product| Self::__imul__(cx, product, count))
    }

    fn __rmul__<'v>(cx: &mut Context<'v>, this: Deque<'v>, count: i64) -> Result<Deque<'v>> {
        Self::__mul__(cx, this, count)
    }

    fn __imul__<'v>(cx: &mut Context<'v>, this: Deque<'v>, count: i64) -> Result<Deque<'v>> {
        let useful = this.maxlen(cx).map_or(i64::MAX, |most| most.div_ceil(this.len(cx).max(1)) as i64);
        let items = snapshot(cx, this)?;
        let repeated = cx.binary(BinaryOp::Mul, *items, *cx.int(count.min(useful)))?;
        this.clear(cx);
        Self::__iadd__(cx, this, repeated)
    }

    fn __copy__<'v>(cx: &mut Context<'v>, this: Deque<'v>) -> Result<Deque<'v>> {
        Self::copy(cx, this)
    }

    /// A new deque of the same class, items and bound.
    fn copy<'v>(cx: &mut Context<'v>, this: Deque<'v>) -> Result<Deque<'v>> {
        let arguments = Tuple::joined(cx, &[*this], this.maxlen(cx).into_value(cx).some().as_slice());
        let copy = cx.call(*cx.class_of(*this), arguments.items())?;
        let refusal = || format!("{}() must return a deque, not {}", cx.type_name(*this), cx.type_name(copy));
        Deque::of(cx, copy).ok_or_else(|| cx.type_error(refusal()))
    }

    /// Adds an item at the right end.
    fn append<'v>(cx: &mut Context<'v>, this: Deque<'v>, item: Value<'v>) -> Result<()> {
        this.push(cx, End::Right, item)
    }

    /// Adds an item at the left end.
    fn appendleft<'v>(cx: &mut Context<'v>, this: Deque<'v>, item: Value<'v>) -> Result<()> {
        this.push(cx, End::Left, item)
    }

    /// Takes out the item at the right end.
    fn pop<'v>(cx: &mut Context<'v>, this: Deque<'v>) -> Result<Value<'v>> {
        this.pop(cx, End::Right)
    }

    /// Takes out the item at the left end.
    fn popleft<'v>(cx: &mut Context<'v>, this: Deque<'v>) -> Result<Value<'v>> {
        this.pop(cx, End::Left)
    }

    /// Adds each item of an iterable at the right end.
    fn extend<'v>(cx: &mut Context<'v>, this: Deque<'v>, iterable: Value<'v>) -> Result<()> {
        extend(cx, this, End::Right, iterable)
    }

    /// Adds each item of an iterable at the left end, which reverses them.
    fn extendleft<'v>(cx: &mut Context<'v>, this: Deque<'v>, iterable: Value<'v>) -> Result<()> {
        extend(cx, this, End::Left, iterable)
    }

    /// Adds an item before an index.
    fn insert<'v>(cx: &mut Context<'v>, this: Deque<'v>, index: i64, item: Value<'v>) -> Result<()> {
        let len = this.len(cx);
        if this.maxlen(cx) == Some(len) {
            return Err(cx.error(&classes::INDEX_ERROR, "deque already at its maximum size"));
        }
        this.insert(cx, from_front(index, len).min(len), item)
    }

    /// Takes out the first item that is equal to a value.
    fn remove<'v>(cx: &mut Context<'v>, this: Deque<'v>, value: Value<'v>) -> Result<()> {
        let found = find(cx, this, value, 0..this.len(cx), &classes::INDEX_ERROR)?;
        this.remove(cx, found.ok_or_else(|| cx.value_error("deque.remove(x): x not in deque"))?)
    }

    /// Where the first item that is equal to a value lies, between optional bounds.
    fn index<'v>(
        cx: &mut Context<'v>,
        this: Deque<'v>,
        value: Value<'v>,
        start: Option<Value<'v>>,
        stop: Option<Value<'v>>,
    ) -> Result<usize> {
        let among = search_range(cx, [start, stop], |cx| this.len(cx))?;
        find(cx, this, value, among, &classes::RUNTIME_ERROR)?
            .ok_or_else(|| cx.value_error("deque.index(x): x not in deque"))
    }

    /// How many items are equal to a value.
    fn count<'v>(cx: &mut Context<'v>, this: Deque<'v>, value: Value<'v>) -> Result<usize> {
        count_equal(cx, *iterate(cx, this, false), value)
    }

    /// Moves some items, by default one, from the right end to the left. A negative count goes the other way.
    fn rotate<'v>(cx: &mut Context<'v>, this: Deque<'v>, steps: Option<i64>) -> Result<()> {
        this.rotate(cx, steps.unwrap_or(1))
    }

    /// Puts the items in the opposite order.
    fn reverse<'v>(cx: &mut Context<'v>, this: Deque<'v>) {
        cx.spend(this.len(cx));
        this.items_mut(cx).reverse();
        this.touch(cx);
    }

    /// Takes out every item.
    fn clear<'v>(cx: &mut Context<'v>, this: Deque<'v>) {
        this.clear(cx);
    }
}
