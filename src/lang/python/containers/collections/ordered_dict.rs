//! `OrderedDict`. The dict's own table keeps the order, so it needs no links.

use heddle::bytecode::CompareOp;
use heddle::*;

use crate::lang::python::containers::cursors::reduce_to_rest;
use crate::lang::python::containers::dict::{
    dicts_equal, for_each_entry, for_each_pair, from_keys, update_with, write_entries,
};
use crate::lang::python::containers::members::{OwnIterator, comparisons, or_end, state_of};
use crate::lang::python::containers::views::{ITEMS, Items, KEYS, Keys, VALUES, Values, View};
use crate::lang::python::{objects, text};

#[record(ORDERED_DICT)]
struct OrderedDict<'v> {}

pub(super) static ORDERED_DICT: ClassDef = ClassDef::new("OrderedDict")
    .module("collections")
    .extends(&classes::DICT)
    .members(&[OrderedDictMembers::ALL, OrderedComparisons::ALL, objects::AttributeDict::ALL])
    .with_attributes();

const fn view(name: &'static str, base: &'static ClassDef) -> ClassDef {
    ClassDef::new(name).extends(base).members(&[OrderedViewMembers::ALL]).sealed()
}

static ORDERED_KEYS: ClassDef = view("odict_keys", &KEYS);
static ORDERED_VALUES: ClassDef = view("odict_values", &VALUES);
static ORDERED_ITEMS: ClassDef = view("odict_items", &ITEMS);

/// Unlike a dict's own iterator, it notices a change that keeps the size, such as a move.
#[record(ORDERED_ITERATOR)]
struct OrderedIterator<'v> {
    cursor: Cursor<'v>,
    version: i64,
}

static ORDERED_ITERATOR: ClassDef = ClassDef::new("odict_iterator")
    .fields(OrderedIterator::FIELDS)
    .members(&[OrderedIteratorMembers::ALL, OwnIterator::ALL])
    .sealed();

fn iterate<'v>(cx: &Context<'v>, dict: Dict, part: DictPart, reversed: bool) -> OrderedIterator<'v> {
    OrderedIterator::create(cx, &[*Cursor::over_dict(cx, dict, part, reversed), *cx.int(dict.version(cx))])
}

#[natives]
impl OrderedIteratorMembers {
    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: OrderedIterator<'v>) -> Result<Value<'v>> {
        let cursor = this.cursor(cx);
        if cursor.source(cx).and_then(Dict::exact).is_some_and(|dict| i64::from(dict.version(cx)) != this.version(cx)) {
            return Err(cx.error(&classes::RUNTIME_ERROR, "OrderedDict mutated during iteration"));
        }
        cursor.next(cx).map(or_end)
    }

    fn __reduce__<'v>(cx: &mut Context<'v>, this: OrderedIterator<'v>) -> Result<Value<'v>> {
        reduce_to_rest(cx, this.cursor(cx))
    }
}

#[natives]
impl OrderedViewMembers {
    fn __iter__<'v>(cx: &Context<'v>, this: View<'v>) -> OrderedIterator<'v> {
        iterate(cx, this.dict(), this.part, false)
    }

    fn __reversed__<'v>(cx: &Context<'v>, this: View<'v>) -> OrderedIterator<'v> {
        iterate(cx, this.dict(), this.part, true)
    }
}

impl<'v> OrderedDict<'v> {
    fn dict(self) -> Dict<'v> {
        Dict::from_slot(*self)
    }

    /// Whether its class is a subclass, whose methods for subscripts have to be heard.
    fn is_derived(self, cx: &Context) -> bool {
        cx.class_of(*self).definition(cx).is_none()
    }

    /// An instance of the same class, with the entries of two dicts.
    fn union(self, cx: &mut Context<'v>, left: Value, right: Value) -> Result<Value<'v>> {
        if Dict::of(left).and(Dict::of(right)).is_none() {
            return Ok(Value::NOT_IMPLEMENTED);
        }
        let union = cx.call(*cx.class_of(*self), &[left])?;
        store_all(cx, union, right).map(|()| union)
    }
}

/// Stores the entries of a mapping or of an iterable of pairs, by subscript.
fn store_all(cx: &mut Context, target: Value, source: Value) -> Result<()> {
    if for_each_entry(cx, source, |cx, key, value| cx.set_item(target, key, Some(value)))? {
        return Ok(());
    }
    for_each_pair(cx, source, |cx, key, value| cx.set_item(target, key, Some(value)))
}

fn compare(cx: &mut Context, op: CompareOp, this: OrderedDict, other: Value) -> Result<Option<bool>> {
    let Some(dict) = Dict::of(other) else { return Ok(None) };
    let (mut is_equal, mut position) = (dicts_equal(cx, this.dict(), dict)?, 0);
    if is_equal && OrderedDict::of(cx, other).is_some() {
        is_equal = this.dict().all(cx, |cx, key, _, _| {
            dict.next_entry(cx, &mut position).map_or(Ok(false), |(other, _)| cx.same_or_equal(key, other))
        })?;
    }
    Ok(Some(is_equal == (op == CompareOp::Eq)))
}

comparisons!(OrderedComparisons, OrderedDict<'v>, compare, __eq__ Eq __ne__ Ne);

#[natives]
impl OrderedDictMembers {
    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: OrderedDict<'v>,
        source: Option<Value<'v>>,
        keywords: Keywords<'_, 'v>,
    ) -> Result<()> {
        Self::update(cx, this, source, keywords)
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: OrderedDict<'v>) -> Result<Str<'v>> {
        text::guarded_repr(cx, *this, "...", |cx, out| {
            out.push(format!("{}(", cx.short_type_name(*this)));
            if this.dict().len(cx) > 0 {
                write_entries(cx, out, this.dict())?;
            }
            out.push(")");
            Ok(())
        })
    }

    fn __iter__<'v>(cx: &Context<'v>, this: OrderedDict<'v>) -> OrderedIterator<'v> {
        iterate(cx, this.dict(), DictPart::Keys, false)
    }

    fn __reversed__<'v>(cx: &Context<'v>, this: OrderedDict<'v>) -> OrderedIterator<'v> {
        iterate(cx, this.dict(), DictPart::Keys, true)
    }

    fn __or__<'v>(cx: &mut Context<'v>, this: OrderedDict<'v>, other: Value<'v>) -> Result<Value<'v>> {
        this.union(cx, *this, other)
    }

    fn __ror__<'v>(cx: &mut Context<'v>, this: OrderedDict<'v>, other: Value<'v>) -> Result<Value<'v>> {
        this.union(cx, other, *this)
    }

    fn __ior__<'v>(cx: &mut Context<'v>, this: OrderedDict<'v>, other: Value<'v>) -> Result<OrderedDict<'v>> {
        store_all(cx, *this, other).map(|()| this)
    }

    fn __reduce__<'v>(cx: &mut Context<'v>, this: OrderedDict<'v>) -> Result<Value<'v>> {
        let state = state_of(cx, *this)?;
        let items = cx.call_method(*this, "items", &[]).and_then(|items| cx.iter(items))?;
        Ok((cx.class_of(*this), Tuple::new(cx, &[]), state, (), items).into_value(cx))
    }

    /// Adds the entries of a mapping or of an iterable of pairs, and then the named arguments.
    fn update<'v>(
        cx: &mut Context<'v>,
        this: OrderedDict<'v>,
        source: Option<Value<'v>>,
        keywords: Keywords<'_, 'v>,
    ) -> Result<()> {
        if !this.is_derived(cx) {
            return update_with(cx, this.dict(), source, keywords);
        }
        source.map_or(Ok(()), |source| store_all(cx, *this, source))?;
        keywords.iter().try_for_each(|(name, value)| cx.set_item(*this, *name, Some(value)))
    }

    /// Makes a key the last, or the first.
    fn move_to_end<'v>(
        cx: &mut Context<'v>,
        this: OrderedDict<'v>,
        #[named] key: Value<'v>,
        #[named] last: Option<bool>,
    ) -> Result<()> {
        let hash = cx.hash(key)?;
        this.dict().move_to_end(cx, key, hash, last.unwrap_or(true))?.map(drop).ok_or_else(|| cx.key_error(key))
    }

    /// Takes out the last key, or the first, and returns it with its value.
    fn popitem<'v>(
        cx: &mut Context<'v>,
        this: OrderedDict<'v>,
        #[named] last: Option<bool>,
    ) -> Result<(Value<'v>, Value<'v>)> {
        let entry = if last.unwrap_or(true) { this.dict().pop(cx) } else { this.dict().pop_first(cx) };
        entry.ok_or_else(|| cx.error(&classes::KEY_ERROR, "dictionary is empty"))
    }

    /// Takes out a key and returns its value, or else a default if there is one.
    fn pop<'v>(
        cx: &mut Context<'v>,
        this: OrderedDict<'v>,
        #[named] key: Value<'v>,
        #[named] default: Option<Value<'v>>,
    ) -> Result<Value<'v>> {
        this.dict().remove(cx, key)?.or(default).ok_or_else(|| cx.key_error(key))
    }

    /// The value of a key, which is first given a default if it has none.
    fn setdefault<'v>(
        cx: &mut Context<'v>,
        this: OrderedDict<'v>,
        #[named] key: Value<'v>,
        #[named] default: Option<Value<'v>>,
    ) -> Result<Value<'v>> {
        let default = default.unwrap_or(Value::NONE);
        if !this.is_derived(cx) {
            this.dict().get_or_insert(cx, key, default)
        } else if cx.contains(*this, key)? {
            cx.get_item(*this, key)
        } else {
            cx.set_item(*this, key, Some(default)).map(|()| default)
        }
    }

    /// A new mapping of the same class and entries.
    fn copy<'v>(cx: &mut Context<'v>, this: OrderedDict<'v>) -> Result<Value<'v>> {
        let copy = cx.call(*cx.class_of(*this), &[])?;
        match Dict::of(copy).filter(|_| !this.is_derived(cx)) {
            Some(dict) => dict.merge(cx, this.dict())?,
            None => store_all(cx, copy, *this)?,
        }
        Ok(copy)
    }

    /// A new mapping in which each of some keys has the same value.
    fn fromkeys<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] iterable: Value<'v>,
        #[named] value: Option<Value<'v>>,
    ) -> Result<Value<'v>> {
        from_keys(cx, cls, iterable, value)
    }

    /// A live view of the keys.
    fn keys<'v>(cx: &Context<'v>, this: OrderedDict<'v>) -> Result<Keys<'v>> {
        Keys::create_as(cx, cx.class(&ORDERED_KEYS), &[*this])
    }

    /// A live view of the values.
    fn values<'v>(cx: &Context<'v>, this: OrderedDict<'v>) -> Result<Values<'v>> {
        Values::create_as(cx, cx.class(&ORDERED_VALUES), &[*this])
    }

    /// A live view of the pairs of keys and values.
    fn items<'v>(cx: &Context<'v>, this: OrderedDict<'v>) -> Result<Items<'v>> {
        Items::create_as(cx, cx.class(&ORDERED_ITEMS), &[*this])
    }
}
