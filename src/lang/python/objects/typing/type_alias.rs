//! What a `type` statement makes.

use heddle::*;

use super::super::support::caller_module;
use super::alias::generic_alias;
use super::generic::with_tuples_unpacked;
use super::lazy::Lazy;
use super::union::Unionable;

pub static TYPE_ALIAS: ClassDef = ClassDef::new("TypeAliasType")
    .module("typing")
    .fields(TypeAlias::FIELDS)
    .members(&[TypeAliasMembers::ALL, Unionable::ALL])
    .sealed();

#[record(TYPE_ALIAS)]
struct TypeAlias<'v> {
    name: Str<'v>,
    parameters: Tuple<'v>,
    value: Lazy<'v>,
    module: Value<'v>,
}

pub fn type_alias<'v>(cx: &Context<'v>, name: Str, parameters: Tuple, value: Lazy) -> Value<'v> {
    *TypeAlias::create(cx, &[*name, *parameters, *value, caller_module(cx).into_value(cx)])
}

#[natives]
impl TypeAliasMembers {
    /// Gives a type a name.
    fn __new__<'v>(
        cx: &Context<'v>,
        _cls: Class<'v>,
        #[named] name: Str<'v>,
        #[named] value: Value<'v>,
        #[named_only] type_params: Option<Value<'v>>,
    ) -> Result<Value<'v>> {
        let parameters = type_params.map_or(Some(Tuple::new(cx, &[])), Tuple::of);
        let parameters = parameters.ok_or_else(|| cx.type_error("type_params must be a tuple"))?;
        Ok(type_alias(cx, name, parameters, Lazy::known(cx, value)))
    }

    fn __getitem__<'v>(cx: &mut Context<'v>, this: TypeAlias<'v>, arguments: Value<'v>) -> Result<Value<'v>> {
        match this.parameters(cx).items() {
            [] => Err(cx.type_error("Only generic type aliases are subscriptable")),
            _ => generic_alias(cx, *this, arguments),
        }
    }

    fn __repr__<'v>(cx: &Context<'v>, this: TypeAlias<'v>) -> Str<'v> {
        this.name(cx)
    }

    fn __reduce__<'v>(cx: &Context<'v>, this: TypeAlias<'v>) -> Str<'v> {
        this.name(cx)
    }

    #[getter]
    fn __name__<'v>(cx: &Context<'v>, this: TypeAlias<'v>) -> Str<'v> {
        this.name(cx)
    }

    #[getter]
    fn __module__<'v>(cx: &Context<'v>, this: TypeAlias<'v>) -> Value<'v> {
        this.module(cx)
    }

    #[getter]
    fn __value__<'v>(cx: &mut Context<'v>, this: TypeAlias<'v>) -> Result<Value<'v>> {
        this.value(cx).force(cx)
    }

    #[getter]
    fn evaluate_value<'v>(cx: &Context<'v>, this: TypeAlias<'v>) -> Value<'v> {
        this.value(cx).evaluator(cx)
    }

    #[getter]
    fn __type_params__<'v>(cx: &Context<'v>, this: TypeAlias<'v>) -> Tuple<'v> {
        this.parameters(cx)
    }

    #[getter]
    fn __parameters__<'v>(cx: &Context<'v>, this: TypeAlias<'v>) -> Result<Tuple<'v>> {
        with_tuples_unpacked(cx, this.parameters(cx))
    }
}
