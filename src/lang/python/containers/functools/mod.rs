//! The module `_functools`: the parts of `functools` that run in hot loops.

mod cache;
pub(super) mod partial;

use heddle::bytecode::CompareOp;
use heddle::*;

use super::members::{Unhashable, comparisons};
use crate::lang::python::ModuleDef;

pub(super) static MODULE: ModuleDef = ModuleDef {
    functions: &[Functions::ALL],
    classes: &[&partial::PARTIAL, &partial::PLACEHOLDER, &cache::CACHED_FUNCTION],
    finish: |cx, globals| {
        let placeholder = partial::placeholder(cx)?;
        globals.set_str(cx, "Placeholder", placeholder);
        Ok(())
    },
    ..ModuleDef::new("_functools", "The native parts of functools.")
};

/// A key that orders objects by a comparison function. Calling one wraps another object.
#[record(KEY_WRAPPER)]
struct KeyWrapper<'v> {
    comparison: Value<'v>,
    #[attribute]
    obj: Value<'v>,
}

static KEY_WRAPPER: ClassDef = ClassDef::new("KeyWrapper")
    .module("functools")
    .fields(KeyWrapper::FIELDS)
    .members(&[KeyWrapperMembers::ALL, KeyComparisons::ALL, Unhashable::ALL])
    .sealed();

fn compare<'v>(cx: &mut Context<'v>, op: CompareOp, this: KeyWrapper, other: Value) -> Result<Option<Value<'v>>> {
    let other = KeyWrapper::of(cx, other).ok_or_else(|| cx.type_error("other argument must be K instance"))?;
    let order = cx.call(this.comparison(cx), &[this.obj(cx), other.obj(cx)])?;
    cx.start_compare(op, order, Value::int(0)).and_then(|step| cx.finish(step)).map(Some)
}

comparisons!(KeyComparisons, KeyWrapper<'v>, compare);

#[natives]
impl KeyWrapperMembers {
    fn __call__<'v>(cx: &Context<'v>, this: KeyWrapper<'v>, #[named] obj: Value<'v>) -> KeyWrapper<'v> {
        KeyWrapper::create(cx, &[this.comparison(cx), obj])
    }
}

#[natives]
impl Functions {
    /// Folds the items of an iterable into one value, from the left.
    fn reduce<'v>(
        cx: &mut Context<'v>,
        function: Value<'v>,
        iterable: Value<'v>,
        #[named] initial: Option<Value<'v>>,
    ) -> Result<Value<'v>> {
        if !cx.is_iterable(iterable) {
            return Err(cx.type_error("reduce() arg 2 must support iteration"));
        }
        let total = cx.root(initial.unwrap_or(Value::UNBOUND));
        cx.for_each(iterable, |cx, item| {
            let next = total.get(cx).bound().map_or(Ok(item), |total| cx.call(function, &[total, item]));
            next.map(|next| total.set(cx, next))
        })?;
        total.get(cx).bound().ok_or_else(|| cx.type_error("reduce() of empty iterable with no initial value"))
    }

    /// Turns a function that compares two objects into a key function.
    fn cmp_to_key<'v>(cx: &Context<'v>, #[named] mycmp: Value<'v>) -> KeyWrapper<'v> {
        KeyWrapper::create(cx, &[mycmp])
    }
}
