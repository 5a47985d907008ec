//! The members of `dict`, and reading the entries of any mapping.

use heddle::bytecode::CompareOp;
use heddle::text::TextBuf;
use heddle::*;

use super::members::{comparisons, cursor_over};
use super::views::{Items, Keys, Values};
use crate::lang::python::text;

/// The dict that a value is, unless its class iterates in a way of its own.
pub(super) fn plain_dict<'v>(cx: &Context, value: Value<'v>) -> Option<Dict<'v>> {
    let iterate = |value| cx.lookup_special(value, Special::Iter).map(Value::bits);
    Dict::of(value).filter(|dict| dict.is(value) || iterate(**dict) == iterate(value))
}

/// Visits the keys and values of a mapping. Returns whether it is one, which it is if it has `keys`.
pub(super) fn for_each_entry(
    cx: &mut Context,
    mapping: Value,
    mut visit: impl for<'w> FnMut(&mut Context<'w>, Value<'w>, Value<'w>) -> Result<()>,
) -> Result<bool> {
    if let Some(dict) = plain_dict(cx, mapping) {
        return dict.all(cx, |cx, key, _, value| visit(cx, key, value).map(|()| true));
    }
    let Some(keys) = cx.find_attr(mapping, cx.name("keys"))? else { return Ok(false) };
    let keys = cx.call(keys, &[])?;
    if !cx.is_iterable(keys) {
        let (class, found) = (cx.type_name(mapping), cx.type_name(keys));
        return Err(cx.type_error(format!("{class}.keys() returned a non-iterable (type {found})")));
    }
    let keys = cx.list_of(keys)?;
    cx.for_each(*keys, |cx, key| cx.get_item(mapping, key).and_then(|value| visit(cx, key, value))).map(|()| true)
}

/// Adds the entries of a mapping to a dict. Returns whether it is one.
pub(super) fn merge_mapping(cx: &mut Context, dict: Dict, mapping: Value) -> Result<bool> {
    match plain_dict(cx, mapping) {
        Some(other) => dict.merge(cx, other).map(|()| true),
        None => for_each_entry(cx, mapping, |cx, key, value| dict.insert(cx, key, value)),
    }
}

/// `dict.update(source)`, from a mapping or from pairs.
pub(crate) fn update_dict<'v>(cx: &mut Context<'v>, dict: Dict<'v>, source: Value<'v>) -> Result<()> {
    if merge_mapping(cx, dict, source)? {
        return Ok(());
    }
    for_each_pair(cx, source, |cx, key, value| dict.insert(cx, key, value))
}

/// Visits the keys and values that an iterable of pairs gives.
pub(super) fn for_each_pair(
    cx: &mut Context,
    source: Value,
    mut visit: impl for<'w> FnMut(&mut Context<'w>, Value<'w>, Value<'w>) -> Result<()>,
) -> Result<()> {
    let mut index = 0;
    cx.for_each(source, |cx, pair| {
        let items = cx.tuple_of(pair).map_err(|thrown| explain_pair(cx, thrown, pair, index))?.items();
        let &[key, value] = items else {
            let len = items.len();
            return Err(
                cx.value_error(format!("dictionary update sequence element #{index} has length {len}; 2 is required"))
            );
        };
        index += 1;
        visit(cx, key, value)
    })
}

#[cold]
fn explain_pair(cx: &mut Context, thrown: Thrown, pair: Value, index: usize) -> Thrown {
    let noted = cx.catch(thrown, &classes::TYPE_ERROR).and_then(|mut error| {
        if !cx.is_iterable(pair) {
            error = Exception::new(cx, &classes::TYPE_ERROR, &[*cx.str("object is not iterable")]);
        }
        let note = cx.str(format!("Cannot convert dictionary update sequence element #{index} to a sequence"));
        cx.call_method(*error, "add_note", &[*note]).map(|_| error)
    });
    noted.map_or_else(|thrown| thrown, |error| cx.raise(error))
}

/// Whether two dicts have equal entries, in any order.
pub(super) fn dicts_equal(cx: &mut Context, this: Dict, other: Dict) -> Result<bool> {
    cx.check_depth()?;
    Ok(this.len(cx) == other.len(cx)
        && this.all(cx, |cx, key, hash, value| {
            other.get_hashed(cx, key, hash)?.map_or(Ok(false), |found| cx.same_or_equal(value, found))
        })?)
}

fn compare(cx: &mut Context, op: CompareOp, this: Dict, other: Value) -> Result<Option<bool>> {
    Dict::of(other).map(|other| Ok(dicts_equal(cx, this, other)? == (op == CompareOp::Eq))).transpose()
}

comparisons!(DictComparisons, Dict<'v>, compare, __eq__ Eq __ne__ Ne);

/// Appends the entries of a dict, in braces.
pub(super) fn write_entries(cx: &mut Context, out: &mut TextBuf, dict: Dict) -> Result<()> {
    let mut separator = "";
    out.push("{");
    dict.all(cx, |cx, key, _, value| {
        out.push(std::mem::replace(&mut separator, ", "));
        text::write_repr(cx, out, key)?;
        out.push(": ");
        text::write_repr(cx, out, value).map(|()| true)
    })?;
    out.push("}");
    Ok(())
}

pub(super) fn dict_repr<'v>(cx: &mut Context<'v>, dict: Dict) -> Result<Str<'v>> {
    text::guarded_repr(cx, *dict, "{...}", |cx, out| write_entries(cx, out, dict))
}

fn copy_of<'v>(cx: &mut Context<'v>, source: Value<'v>) -> Result<Dict<'v>> {
    let copy = Dict::new(cx);
    update_dict(cx, copy, source).map(|()| copy)
}

fn union<'v>(cx: &mut Context<'v>, left: Value<'v>, right: Value<'v>) -> Result<Value<'v>> {
    if Dict::of(left).and(Dict::of(right)).is_none() {
        return Ok(Value::NOT_IMPLEMENTED);
    }
    let union = copy_of(cx, left)?;
    update_dict(cx, union, right).map(|()| *union)
}

/// `dict.update(source, **keywords)`.
pub(super) fn update_with<'v>(
    cx: &mut Context<'v>,
    dict: Dict<'v>,
    source: Option<Value<'v>>,
    keywords: Keywords<'_, 'v>,
) -> Result<()> {
    if let Some(source) = source {
        update_dict(cx, dict, source)?;
    }
    keywords.iter().try_for_each(|(name, value)| dict.insert(cx, *name, value))
}

/// `class.fromkeys(keys, value)`.
pub(super) fn from_keys<'v>(
    cx: &mut Context<'v>,
    class: Class,
    keys: Value,
    value: Option<Value>,
) -> Result<Value<'v>> {
    let (mapping, value) = (cx.call(*class, &[])?, value.unwrap_or(Value::NONE));
    cx.for_each(keys, |cx, key| cx.set_item(mapping, key, Some(value))).map(|()| mapping)
}

#[natives]
impl DictMembers {
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, _args: Args<'_, 'v>) -> Result<Value<'v>> {
        Instance::wrapping(cx, cls, *Dict::new(cx))
    }

    /// Maps keys to values, starting with those of a mapping, of pairs, or of keywords.
    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: Dict<'v>,
        source: Option<Value<'v>>,
        keywords: Keywords<'_, 'v>,
    ) -> Result<()> {
        update_with(cx, this, source, keywords)
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Dict<'v>) -> Result<Str<'v>> {
        dict_repr(cx, this)
    }

    fn __len__<'v>(cx: &Context<'v>, this: Dict<'v>) -> usize {
        this.len(cx)
    }

    fn __getitem__<'v>(cx: &mut Context<'v>, this: Original<'v, Dict<'v>>, key: Value<'v>) -> Result<Step<'v>> {
        match this.0.get(cx, key)? {
            Some(value) => Ok(Step::done(value)),
            None => cx.start_special(this.1, Special::Missing, &[key])?.ok_or_else(|| cx.key_error(key)),
        }
    }

    fn __setitem__<'v>(cx: &mut Context<'v>, this: Dict<'v>, key: Value<'v>, value: Value<'v>) -> Result<()> {
        this.insert(cx, key, value)
    }

    fn __delitem__<'v>(cx: &mut Context<'v>, this: Dict<'v>, key: Value<'v>) -> Result<()> {
        this.remove(cx, key)?.map(drop).ok_or_else(|| cx.key_error(key))
    }

    fn __contains__<'v>(cx: &mut Context<'v>, this: Dict<'v>, key: Value<'v>) -> Result<bool> {
        Ok(this.get(cx, key)?.is_some())
    }

    fn __iter__<'v>(cx: &Context<'v>, this: Dict<'v>) -> Cursor<'v> {
        cursor_over(cx, *this)
    }

    fn __reversed__<'v>(cx: &Context<'v>, this: Dict<'v>) -> Cursor<'v> {
        Cursor::over_dict(cx, this, DictPart::Keys, true)
    }

    fn __or__<'v>(cx: &mut Context<'v>, this: Original<'v, Dict<'v>>, other: Value<'v>) -> Result<Value<'v>> {
        union(cx, this.1, other)
    }

    fn __ror__<'v>(cx: &mut Context<'v>, this: Original<'v, Dict<'v>>, other: Value<'v>) -> Result<Value<'v>> {
        union(cx, other, this.1)
    }

    fn __ior__<'v>(cx: &mut Context<'v>, this: Original<'v, Dict<'v>>, other: Value<'v>) -> Result<Value<'v>> {
        update_dict(cx, this.0, other).map(|()| this.1)
    }

    /// The value of a key, or else a default.
    #[intrinsic(DictGet)]
    fn get<'v>(
        cx: &mut Context<'v>,
        this: Dict<'v>,
        key: Value<'v>,
        default: Option<Value<'v>>,
    ) -> Result<Option<Value<'v>>> {
        Ok(this.get(cx, key)?.or(default))
    }

    /// The value of a key, which is first given a default if it has none.
    fn setdefault<'v>(
        cx: &mut Context<'v>,
        this: Dict<'v>,
        key: Value<'v>,
        default: Option<Value<'v>>,
    ) -> Result<Value<'v>> {
        this.get_or_insert(cx, key, default.unwrap_or(Value::NONE))
    }

    /// Takes out a key and returns its value, or else a default if there is one.
    fn pop<'v>(cx: &mut Context<'v>, this: Dict<'v>, key: Value<'v>, default: Option<Value<'v>>) -> Result<Value<'v>> {
        let removed = if this.len(cx) == 0 { None } else { this.remove(cx, key)? };
        removed.or(default).ok_or_else(|| cx.key_error(key))
    }

    /// Takes out the newest key, and returns it with its value.
    fn popitem<'v>(cx: &mut Context<'v>, this: Dict<'v>) -> Result<(Value<'v>, Value<'v>)> {
        this.pop(cx).ok_or_else(|| cx.error(&classes::KEY_ERROR, "popitem(): dictionary is empty"))
    }

    /// Adds the entries of a mapping or of an iterable of pairs, and then the named arguments.
    fn update<'v>(
        cx: &mut Context<'v>,
        this: Dict<'v>,
        source: Option<Value<'v>>,
        keywords: Keywords<'_, 'v>,
    ) -> Result<()> {
        update_with(cx, this, source, keywords)
    }

    /// Takes out every entry.
    fn clear<'v>(cx: &mut Context<'v>, this: Dict<'v>) {
        this.clear(cx);
    }

    /// A new dict of the same entries.
    fn copy<'v>(cx: &mut Context<'v>, this: Original<'v, Dict<'v>>) -> Result<Dict<'v>> {
        copy_of(cx, this.1)
    }

    /// A new mapping in which each of some keys has the same value.
    fn fromkeys<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        keys: Value<'v>,
        value: Option<Value<'v>>,
    ) -> Result<Value<'v>> {
        from_keys(cx, cls, keys, value)
    }

    /// A live view of the keys.
    fn keys<'v>(cx: &Context<'v>, this: Original<'v, Dict<'v>>) -> Keys<'v> {
        Keys::create(cx, &[this.1])
    }

    /// A live view of the values.
    fn values<'v>(cx: &Context<'v>, this: Original<'v, Dict<'v>>) -> Values<'v> {
        Values::create(cx, &[this.1])
    }

    /// A live view of the pairs of keys and values.
    fn items<'v>(cx: &Context<'v>, this: Original<'v, Dict<'v>>) -> Items<'v> {
        Items::create(cx, &[this.1])
    }
}
