//! The module `_collections`: the native parts of `collections`.

mod default_dict;
mod deque;
mod ordered_dict;
mod queue;

use heddle::*;

use super::members::{call_repr, plus_one};
use crate::lang::python::ModuleDef;

pub(super) static MODULE: ModuleDef = ModuleDef {
    functions: &[Functions::ALL],
    classes: &[&queue::DEQUE, &default_dict::DEFAULT_DICT, &ordered_dict::ORDERED_DICT, &classes::TUPLE_FIELD],
    ..ModuleDef::new("_collections", "The native parts of collections.")
};

pub(super) const FIELD_MEMBERS: &[&[NativeDef]] = &[TupleGetterMembers::ALL];

#[natives]
impl TupleGetterMembers {
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, index: i64, doc: Value<'v>) -> Result<TupleField<'v>> {
        TupleField::create_as(cx, cls, &[*cx.int(index as u64), doc])
    }

    fn __get__<'v>(
        cx: &Context<'v>,
        this: TupleField<'v>,
        object: Value<'v>,
        _owner: Option<Value<'v>>,
    ) -> Result<Value<'v>> {
        let index = this.index(cx);
        match Tuple::of(object).map(|tuple| tuple.items().get(index)) {
            Some(item) => item.copied().ok_or_else(|| cx.error(&classes::INDEX_ERROR, "tuple index out of range")),
            None if object.is_none() => Ok(*this),
            None => {
                let found = cx.type_name(object);
                Err(cx.type_error(format!(
                    "descriptor for index '{index}' for tuple subclasses doesn't apply to '{found}' object"
                )))
            }
        }
    }

    fn __set__<'v>(cx: &Context<'v>, _this: TupleField<'v>, _object: Value<'v>, _value: Value<'v>) -> Result<()> {
        Err(cx.error(&classes::ATTRIBUTE_ERROR, "can't set attribute"))
    }

    fn __delete__<'v>(cx: &Context<'v>, _this: TupleField<'v>, _object: Value<'v>) -> Result<()> {
        Err(cx.error(&classes::ATTRIBUTE_ERROR, "can't delete attribute"))
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: TupleField<'v>) -> Result<Str<'v>> {
        let (_, arguments) = Self::__reduce__(cx, this);
        call_repr(cx, *this, "_tuplegetter", arguments, None)
    }

    fn __reduce__<'v>(cx: &Context<'v>, this: TupleField<'v>) -> (Class<'v>, Value<'v>) {
        (cx.class_of(*this), (this.index(cx), this.__doc__(cx)).into_value(cx))
    }
}

#[natives]
impl Functions {
    /// Adds one to a mapping's value for each item of an iterable.
    fn _count_elements<'v>(cx: &mut Context<'v>, mapping: Value<'v>, iterable: Value<'v>) -> Result<()> {
        let member = |value| cx.class_of(value).lookup(cx, cx.name("get")).map(Value::bits);
        let inherits_get = member(mapping) == member(mapping.payload());
        if let Some(dict) = Dict::exact(cx.stand_in(mapping, Special::SetItem)).filter(|_| inherits_get) {
            return cx.for_each(iterable, |cx, key| {
                let hash = Dict::hash_key(cx, key)?;
                let count = dict.get_hashed(cx, key, hash)?.map_or(Ok(Value::int(1)), |count| plus_one(cx, count))?;
                dict.insert_hashed(cx, key, hash, count)
            });
        }
        let get = cx.get_attr(mapping, cx.name("get"))?;
        cx.for_each(iterable, |cx, key| {
            let count = cx.call(get, &[key, Value::int(0)]).and_then(|count| plus_one(cx, count))?;
            cx.set_item(mapping, key, Some(count))
        })
    }
}
