//! `types.SimpleNamespace`.

use heddle::bytecode::CompareOp;
use heddle::*;

use super::object::{AttributeDict, Holder};
use crate::lang::python::containers::update_dict;
use crate::lang::python::text::{guarded_repr, write_repr};

pub static SIMPLE_NAMESPACE: ClassDef = ClassDef::new("SimpleNamespace")
    .module("types")
    .with_attributes()
    .members(&[NamespaceMembers::ALL, AttributeDict::ALL]);

fn assign<'v>(cx: &mut Context<'v>, namespace: Instance, entries: Vec<(Value<'v>, Value<'v>)>) -> Result<()> {
    entries.into_iter().try_for_each(|(key, value)| match Str::of(key) {
        Some(name) => namespace.set(cx, cx.intern(name), value),
        None => Err(cx.type_error("keywords must be strings")),
    })
}

#[natives]
impl NamespaceMembers {
    /// Stores the entries of a mapping, and then the named arguments, as attributes.
    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: Holder<'v>,
        source: Option<Value<'v>>,
        named: Keywords<'_, 'v>,
    ) -> Result<()> {
        if let Some(source) = source {
            let dict = Dict::new(cx);
            update_dict(cx, dict, source)?;
            let entries = dict.entries(cx).map(|(key, value)| (cx.pin(key), cx.pin(value))).collect();
            assign(cx, this.0, entries)?;
        }
        named.iter().try_for_each(|(name, value)| this.0.set(cx, name, value))
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Holder<'v>) -> Result<Str<'v>> {
        let class = cx.class_of(*this.0);
        let name = if class.definition(cx).is_some() { cx.str("namespace") } else { class.name(cx) };
        guarded_repr(cx, *this.0, &format!("{name}(...)"), |cx, out| {
            out.push(format!("{name}("));
            let attributes = this.0.attributes(cx).into_iter().filter_map(|(key, value)| Some((Str::of(key)?, value)));
            for (index, (key, value)) in attributes.enumerate() {
                out.push(format!("{}{key}=", if index > 0 { ", " } else { "" }));
                write_repr(cx, out, value)?;
            }
            out.push(")");
            Ok(())
        })
    }

    fn __eq__<'v>(cx: &mut Context<'v>, this: Holder<'v>, other: Value<'v>) -> Result<Step<'v>> {
        let Some(other) = Instance::exact(other).filter(|other| cx.is_a(**other, &SIMPLE_NAMESPACE)) else {
            return Ok(Step::done(Value::NOT_IMPLEMENTED));
        };
        let (left, right) = (this.0.dict(cx), other.dict(cx));
        cx.start_compare(CompareOp::Eq, left, right)
    }

    #[intrinsic(Absent)]
    fn __hash__() {}

    fn __reduce__<'v>(cx: &mut Context<'v>, this: Holder<'v>) -> (Class<'v>, Tuple<'v>, Value<'v>) {
        (cx.class_of(*this.0), Tuple::new(cx, &[]), this.0.dict(cx))
    }

    /// Gives a copy with some attributes changed.
    fn __replace__<'v>(cx: &mut Context<'v>, this: Holder<'v>, changes: Keywords<'_, 'v>) -> Result<Instance<'v>> {
        let copy = cx.call(*cx.class_of(*this.0), &[])?;
        let copy = Holder::from_value(cx, copy)?.ok_or_else(|| cx.type_error("the class gave no namespace"))?;
        let mut entries = this.0.attributes(cx);
        entries.extend(changes.iter().map(|(name, value)| (*name, value)));
        assign(cx, copy.0, entries).map(|()| copy.0)
    }
}
