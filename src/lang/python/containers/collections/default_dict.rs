//! `defaultdict`.

use heddle::*;

use crate::lang::python::containers::dict::{dict_repr, update_dict, update_with};
use crate::lang::python::text;

#[record(DEFAULT_DICT)]
struct DefaultDict<'v> {
    #[attribute]
    default_factory: Value<'v>,
}

pub(super) static DEFAULT_DICT: ClassDef = ClassDef::new("defaultdict")
    .module("collections")
    .extends(&classes::DICT)
    .fields(DefaultDict::FIELDS)
    .members(&[DefaultDictMembers::ALL]);

impl<'v> DefaultDict<'v> {
    /// An instance of the same class, with the same factory and some other entries.
    fn alike(self, cx: &mut Context<'v>, entries: Value) -> Result<Value<'v>> {
        cx.call(*cx.class_of(*self), &[self.default_factory(cx), entries])
    }

    fn union(self, cx: &mut Context<'v>, left: Value<'v>, right: Value<'v>) -> Result<Value<'v>> {
        if Dict::of(left).and(Dict::of(right)).is_none() {
            return Ok(Value::NOT_IMPLEMENTED);
        }
        let union = self.alike(cx, left)?;
        let dict = Dict::of(union).ok_or_else(|| cx.type_error("a subclass of defaultdict has to make dicts"))?;
        update_dict(cx, dict, right).map(|()| union)
    }
}

#[natives]
impl DefaultDictMembers {
    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: DefaultDict<'v>,
        factory: OrNone<Value<'v>>,
        source: Option<Value<'v>>,
        keywords: Keywords<'_, 'v>,
    ) -> Result<()> {
        if factory.0.is_some_and(|factory| !cx.is_callable(factory)) {
            return Err(cx.type_error("first argument must be callable or None"));
        }
        this.set_default_factory(cx, factory.0);
        update_with(cx, Dict::from_slot(*this), source, keywords)
    }

    /// Gives a key a value from the factory, and returns that.
    fn __missing__<'v>(cx: &mut Context<'v>, this: DefaultDict<'v>, key: Value<'v>) -> Result<Step<'v>> {
        let factory = this.default_factory(cx).some().ok_or_else(|| cx.key_error(key))?;
        cx.start_call(factory, Args::new(&[])).then(cx, &[*this, key], |cx, value, [this, key, _]| {
            let value = value?;
            match cx.class_of(this).definition(cx) {
                Some(_) => Dict::from_slot(this).insert(cx, key, value)?,
                None => cx.set_item(this, key, Some(value))?,
            }
            Ok(Step::done(value))
        })
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: DefaultDict<'v>) -> Result<String> {
        let entries = dict_repr(cx, Dict::from_slot(*this))?;
        let factory =
            text::guarded_repr(cx, *this, "...", |cx, out| text::write_repr(cx, out, this.default_factory(cx)))?;
        Ok(format!("{}({factory}, {entries})", cx.short_type_name(*this)))
    }

    fn __or__<'v>(cx: &mut Context<'v>, this: DefaultDict<'v>, other: Value<'v>) -> Result<Value<'v>> {
        this.union(cx, *this, other)
    }

    fn __ror__<'v>(cx: &mut Context<'v>, this: DefaultDict<'v>, other: Value<'v>) -> Result<Value<'v>> {
        this.union(cx, other, *this)
    }

    /// A new mapping with the same factory and entries.
    fn copy<'v>(cx: &mut Context<'v>, this: DefaultDict<'v>) -> Result<Value<'v>> {
        this.alike(cx, *this)
    }

    fn __copy__<'v>(cx: &mut Context<'v>, this: DefaultDict<'v>) -> Result<Value<'v>> {
        this.alike(cx, *this)
    }

    fn __reduce__<'v>(cx: &mut Context<'v>, this: DefaultDict<'v>) -> Result<Value<'v>> {
        let items = cx.call_method(*this, "items", &[]).and_then(|items| cx.iter(items))?;
        let arguments = Tuple::new(cx, this.default_factory(cx).some().as_slice());
        Ok((cx.class_of(*this), arguments, (), (), items).into_value(cx))
    }
}
