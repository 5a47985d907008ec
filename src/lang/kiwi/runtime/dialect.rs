//! What the core's instructions mean in Kiwi: overloads first, and then the rules of `value`.

use heddle::*;

use super::{bind, globals, lookup, package, structs};
use crate::lang::kiwi::value::{self, View, hashmap, invalid_operation, view};

pub(super) static DIALECT: Dialect = Dialect {
    wraps_integers: true,
    truncates_remainder: true,
    absent_is_none: true,
    binary: |cx, op, left, right| match overload(cx, left, Special::binary(op)) {
        Some(method) => cx.start_call(method, Args::new(&[left, right])),
        None => value::binary(cx, op, left, right).map(Step::done),
    },
    unary: |cx, op, operand| value::unary(cx, op, operand).into_step(cx),
    compare: |cx, op, left, right| match overload(cx, left, Special::compare(op)) {
        Some(method) => cx.start_call(method, Args::new(&[left, right])),
        None => value::compare(cx, op, left, right).into_step(cx),
    },
    contains: |cx, container, item| value::contains(cx, container, item).into_step(cx),
    get_item: |cx, container, key| value::get_item(cx, container, key).into_step(cx),
    set_item: |cx, container, key, item| value::set_item(cx, container, key, item).into_step(cx),
    iter: |cx, source| iterate(cx, source).map(Step::done),
    get_field: |cx, object, name| get_field(cx, object, name).into_step(cx),
    set_field: |cx, object, name, item| set_field(cx, object, name, item).into_step(cx),
    missing_method: lookup::missing_method,
    missing_global: globals::missing_global,
    bind: bind::bind,
    refuse_arguments: value::refuse_arguments,
};

#[inline]
fn overload<'v>(cx: &Context<'v>, left: Value, special: Special) -> Option<Value<'v>> {
    Instance::exact(left)?;
    cx.lookup_special(left, special).filter(|&method| Function::exact(method).is_some())
}

/// A list is followed live, and a hashmap by the keys that it has now. Anything that holds no items has none.
fn iterate<'v>(cx: &mut Context<'v>, source: Value<'v>) -> Result<Value<'v>> {
    let items = match view(cx, source) {
        View::Generator => return Ok(source),
        View::List(_) | View::String(_) | View::Bytes(_) => source,
        View::Hashmap(entries) => *hashmap::keys(cx, entries)?,
        _ => *List::new(cx, &[]),
    };
    Ok(*Cursor::over(cx, items).expect("a sequence has a cursor"))
}

/// Only a host's class has those.
fn is_property(cx: &Context, object: Value, name: Name) -> bool {
    cx.class_of(object).lookup(cx, name).is_some_and(|member| Property::of(cx, member).is_some())
}

fn get_field<'v>(cx: &mut Context<'v>, object: Value<'v>, name: Name<'v>) -> Result<Option<Value<'v>>> {
    match view(cx, object) {
        View::Object(_) if is_property(cx, object, name) => cx.get_attr(object, name).map(Some),
        View::Object(_) => Ok(None),
        View::Hashmap(entries) => Ok(entries.get_name(cx, name)),
        View::Struct(class) => Ok(class.existing_annex(cx).and_then(|statics| statics.get_name(cx, name))),
        _ if let Some(handle) = package::Handle::of(cx, object) => handle.member(cx, name),
        _ => Err(invalid_operation(cx, format!("Cannot access member '{name}' on this type."))),
    }
}

fn set_field<'v>(cx: &mut Context<'v>, object: Value<'v>, name: Name<'v>, item: Value<'v>) -> Result<()> {
    match view(cx, object) {
        View::Hashmap(entries) => entries.insert(cx, *name, item),
        View::Struct(class) => structs::statics(cx, class).insert(cx, *name, item),
        View::Object(_) if is_property(cx, object, name) => cx.set_attr(object, name, item),
        View::Package => Ok(()),
        _ => Err(invalid_operation(cx, format!("Cannot set member '{name}' on this type."))),
    }
}

/// The operators and literals that have no instruction.
#[natives]
impl Operators {
    fn unsigned_shift<'v>(cx: &mut Context<'v>, left: Value<'v>, right: Value<'v>) -> Result<i64> {
        value::unsigned_shift(cx, left, right)
    }

    fn slice<'v>(
        cx: &mut Context<'v>,
        whole: Value<'v>,
        start: Value<'v>,
        stop: Value<'v>,
        step: Value<'v>,
    ) -> Result<Value<'v>> {
        value::slice(cx, whole, [start, stop, step])
    }

    fn set_slice<'v>(
        cx: &mut Context<'v>,
        whole: Value<'v>,
        start: Value<'v>,
        stop: Value<'v>,
        step: Value<'v>,
        items: Value<'v>,
    ) -> Result<()> {
        value::set_slice(cx, whole, [start, stop, step], items)
    }

    fn range<'v>(cx: &mut Context<'v>, first: Value<'v>, last: Value<'v>) -> Result<List<'v>> {
        value::range(cx, first, last)
    }

    fn bytes<'v>(cx: &mut Context<'v>, literal: Bytes<'v>) -> Result<ByteArray<'v>> {
        cx.reserve(literal.bytes().len(), 1)?;
        Ok(ByteArray::new(cx, literal.bytes().to_vec()))
    }

    /// What `a, b = source` assigns. A value that is no list goes to the first name.
    fn first_items<'v>(cx: &mut Context<'v>, source: Value<'v>, count: i64) -> Result<Tuple<'v>> {
        let count = usize::try_from(count).unwrap_or(0);
        cx.reserve(count, size_of::<Value>())?;
        let single = [source];
        let items = List::exact(source).map_or(&single[..], |list| list.items(cx));
        Ok(match items.get(..count) {
            Some(enough) => Tuple::new(cx, enough),
            None => Tuple::joined(cx, items, &vec![Value::NONE; count - items.len()]),
        })
    }
}
