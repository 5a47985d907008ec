//! The refs to parameters and to environment variables.

use heddle::*;

use crate::lang::koskari::control;
use crate::lang::koskari::data::{DYNAMIC_REF, strip_marks};
use crate::lang::python::{system, text};

/// A ref to the innermost binding of a parameter. Its own variable holds the default.
pub(super) static PARAM_REF: ClassDef =
    ClassDef::new("ParamRef").module("koskari.lib").extends(&REFERENCE).members(&[ParamMembers::ALL]);

fn value_of<'v>(cx: &Context<'v>, this: Reference) -> Option<Value<'v>> {
    let held = |reference: Reference| reference.cell(cx)?.get(cx);
    control::parameter(cx, this.name(cx)).and_then(held).or_else(|| held(this))
}

#[natives]
impl ParamMembers {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        name: Value<'v>,
        default: Option<Value<'v>>,
    ) -> Result<Reference<'v>> {
        cls.check_layout(cx, &PARAM_REF)?;
        Reference::with_variable(cx, cls, strip_marks(cx, name), default)
    }

    /// Returns the value of the innermost binding, or else the default.
    fn deref<'v>(cx: &mut Context<'v>, this: Reference<'v>) -> Result<Value<'v>> {
        let name = this.name(cx);
        value_of(cx, this).ok_or_else(|| {
            let message = format!("Param {name} has no binding and no default");
            cx.name_error(&classes::NAME_ERROR, &name.to_string(), message)
        })
    }

    /// Changes the innermost binding, or makes one that lies outside every parameterize.
    fn store<'v>(cx: &mut Context<'v>, this: Reference<'v>, value: Value<'v>) -> Result<Step<'v>> {
        let name = this.name(cx);
        control::parameter(cx, name).unwrap_or_else(|| control::root_parameter(cx, name)).start_set(cx, Some(value))
    }

    /// Empties the innermost binding.
    fn clear<'v>(cx: &mut Context<'v>, this: Reference<'v>) -> Result<Step<'v>> {
        control::parameter(cx, this.name(cx)).map_or(Ok(Step::done(Value::NONE)), |binding| binding.start_set(cx, None))
    }

    /// Whether reading it would fail.
    #[getter]
    fn empty(cx: &Context, this: Reference) -> bool {
        value_of(cx, this).is_none()
    }
}

/// A ref to an environment variable, which reads as the default, if there is one, while that is not set.
pub(super) fn environ_ref<'v>(cx: &mut Context<'v>, key: Value<'v>, default: Option<Value<'v>>) -> Result<Value<'v>> {
    let key = *text::to_str(cx, key)?;
    let os = system::import_module(cx, "os")?;
    let environment = cx.get_attr(os, cx.name("environ"))?;
    let Some(default) = default else { return cx.call(*cx.class(&ITEM_REFERENCE), &[key, environment, key]) };
    let mut arguments = vec![key];
    for (method, fixed) in [("get", &[key, default][..]), ("__setitem__", &[key]), ("__delitem__", &[key])] {
        let method = cx.get_attr(environment, cx.name(method))?;
        arguments.push(cx.call(*cx.class(&super::partial::PARTIAL), &[&[method], fixed].concat())?);
    }
    cx.call(*cx.class(&DYNAMIC_REF), &arguments)
}
