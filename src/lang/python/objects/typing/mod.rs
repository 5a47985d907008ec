//! The module `_typing`: what the syntax for types makes at run time, and what `typing` builds on.

mod alias;
mod forward;
mod generic;
mod lazy;
mod parameters;
mod show;
mod type_alias;
mod union;
mod variables;

pub use alias::{GENERIC_ALIAS, generic_alias};
use heddle::*;
use lazy::Lazy;
pub(crate) use union::Unionable;
pub use union::{UNION, union_members};
use variables::{PARAM_SPEC, TYPE_VAR, TYPE_VAR_TUPLE, Variable};

use crate::lang::python::ModuleDef;

pub static TYPING: ModuleDef = ModuleDef {
    functions: &[TypingFunctions::ALL],
    classes: &[
        &TYPE_VAR,
        &TYPE_VAR_TUPLE,
        &PARAM_SPEC,
        &variables::PARAM_SPEC_ARGS,
        &variables::PARAM_SPEC_KWARGS,
        &type_alias::TYPE_ALIAS,
        &generic::GENERIC,
        &generic::UNPACK,
        &alias::TYPING_ALIAS,
        &forward::FORWARD_REF,
        &UNION,
    ],
    finish: |cx, globals| variables::no_default(cx).map(|absent| globals.set_str(cx, "NoDefault", absent)),
    ..ModuleDef::new("_typing", "The classes behind the syntax for types.")
};

/// `annotationlib.Format.FORWARDREF`
const FORWARD_FORMAT: i32 = 3;
/// `annotationlib.Format.STRING`
const STRING_FORMAT: i32 = 4;

/// The type that a value stands for as an argument: `None` for its class, and a string for a forward reference.
fn as_type<'v>(cx: &Context<'v>, value: Value<'v>) -> Value<'v> {
    match Str::of(value) {
        Some(source) => forward::forward_ref(cx, source, None),
        None if value.is_none() => *cx.class_of(value),
        None => value,
    }
}

/// `__class_getitem__`, for a built-in class that is generic.
#[natives]
impl Subscriptable {
    /// Gives the class with type arguments.
    fn __class_getitem__<'v>(cx: &mut Context<'v>, cls: Class<'v>, arguments: Value<'v>) -> Result<Value<'v>> {
        generic_alias(cx, *cls, arguments)
    }
}

#[natives]
impl TypingFunctions {
    /// Gives its argument.
    fn _idfunc(value: Value) -> Value {
        value
    }
}

#[natives]
impl TypingHelpers {
    /// What the core calls for `type[…]`.
    fn __class_getitem__<'v>(cx: &mut Context<'v>, origin: Value<'v>, arguments: Value<'v>) -> Result<Value<'v>> {
        generic_alias(cx, origin, arguments)
    }

    fn forward_reference<'v>(
        cx: &Context<'v>,
        exception: Exception<'v>,
        format: Value<'v>,
        source: Str<'v>,
    ) -> Result<Value<'v>> {
        let is_wanted = Int::of(format).and_then(Int::to_i64) == Some(FORWARD_FORMAT.into());
        match is_wanted && cx.is_a(*exception, &classes::NAME_ERROR) {
            true => Ok(forward::forward_ref(cx, source, super::support::caller_globals(cx))),
            false => Err(cx.reraise(exception)),
        }
    }

    fn make_type_var<'v>(
        cx: &mut Context<'v>,
        name: Str<'v>,
        bound: OrNone<Value<'v>>,
        constraints: OrNone<Value<'v>>,
        default: OrNone<Value<'v>>,
    ) -> Result<Variable<'v>> {
        let variable = Variable::declared(cx, &TYPE_VAR, name, default.0)?;
        variable.set_bound(cx, bound.0.map(|bound| Lazy::deferred(cx, bound)));
        variable.set_constraints(cx, constraints.0.map(|constraints| Lazy::deferred(cx, constraints)));
        Ok(variable)
    }

    fn make_type_var_tuple<'v>(
        cx: &mut Context<'v>,
        name: Str<'v>,
        default: OrNone<Value<'v>>,
    ) -> Result<Variable<'v>> {
        Variable::declared(cx, &TYPE_VAR_TUPLE, name, default.0)
    }

    fn make_param_spec<'v>(cx: &mut Context<'v>, name: Str<'v>, default: OrNone<Value<'v>>) -> Result<Variable<'v>> {
        Variable::declared(cx, &PARAM_SPEC, name, default.0)
    }

    fn make_type_alias<'v>(cx: &Context<'v>, name: Str<'v>, parameters: Tuple<'v>, value: Value<'v>) -> Value<'v> {
        type_alias::type_alias(cx, name, parameters, Lazy::deferred(cx, value))
    }

    fn generic_base<'v>(cx: &mut Context<'v>, parameters: Tuple<'v>) -> Result<Value<'v>> {
        let parameters = generic::with_tuples_unpacked(cx, parameters)?;
        alias::typing_alias(cx, *cx.class(&generic::GENERIC), parameters)
    }
}
