//! The refs to parameters and to environment variables.

use heddle::*;

use super::calling;
use crate::lang::koskari::data::{DYNAMIC_REF, symbol};
use crate::lang::python::{system, text};

/// A ref to the innermost binding of a parameter. Its own variable holds the default.
pub static PARAM_REF: ClassDef =
    ClassDef::new("ParamRef").extends(&REFERENCE).fields(ParamRef::FIELDS).members(&[ParamMembers::ALL]);

#[record(PARAM_REF)]
struct ParamRef<'v> {
    /// The symbol that bindings are made under.
    parameter: Value<'v>,
}

impl<'v> ParamRef<'v> {
    fn binding(self, cx: &mut Context<'v>) -> Option<Reference<'v>> {
        calling::parameter(cx, self.parameter(cx)).and_then(|binding| Reference::of(cx, binding))
    }

    fn default(self, cx: &Context<'v>) -> Cell<'v> {
        Cell::from_slot(Reference::from_slot(*self).holder(cx))
    }

    fn start_set(self, cx: &mut Context<'v>, value: Option<Value>) -> Result<Step<'v>> {
        match self.binding(cx) {
            Some(binding) => binding.start_set(cx, value),
            None => self.default(cx).set(cx, value).into_step(cx),
        }
    }
}

#[natives]
impl ParamMembers {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        name: Value<'v>,
        default: Option<Value<'v>>,
    ) -> Result<ParamRef<'v>> {
        cls.check_layout(cx, &PARAM_REF)?;
        let reference = Reference::with_variable(cx, cls, name, default)?;
        let (this, parameter) = (ParamRef::from_slot(*reference), symbol(cx, reference.name(cx).as_str()));
        this.set_parameter(cx, parameter);
        Ok(this)
    }

    /// Returns the value of the innermost binding, or else the default.
    fn deref<'v>(cx: &mut Context<'v>, this: ParamRef<'v>) -> Result<Step<'v>> {
        if let Some(binding) = this.binding(cx) {
            return binding.start_get(cx);
        }
        this.default(cx).get(cx).map(Step::done).ok_or_else(|| {
            let name = Reference::from_slot(*this).name(cx).to_string();
            cx.name_error(&classes::NAME_ERROR, &name, format!("Param {name} has no binding and no default"))
        })
    }

    /// Changes the innermost binding, or else the default.
    fn store<'v>(cx: &mut Context<'v>, this: ParamRef<'v>, value: Value<'v>) -> Result<Step<'v>> {
        this.start_set(cx, Some(value))
    }

    /// Empties the innermost binding, or else the default.
    fn clear<'v>(cx: &mut Context<'v>, this: ParamRef<'v>) -> Result<Step<'v>> {
        this.start_set(cx, None)
    }

    /// Whether reading it would fail.
    #[getter]
    fn empty<'v>(cx: &mut Context<'v>, this: ParamRef<'v>) -> Result<bool> {
        match this.binding(cx) {
            Some(binding) => cx.is_true(*binding).map(|has_value| !has_value),
            None => Ok(this.default(cx).get(cx).is_none()),
        }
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
