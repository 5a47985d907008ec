//! `Generic`, the base of classes that take type arguments, and `Unpack`.

use heddle::*;

use super::super::support::{find, set, subscripts};
use super::alias::{Alias, typing_alias};
use super::parameters::{assign, collect, push_assigned};
use super::variables::{TYPE_VAR_TUPLE, Variable};
use crate::lang::python::text::repr;

pub static GENERIC: ClassDef = ClassDef::new("Generic").module("typing").members(&[GenericMembers::ALL]);
pub static UNPACK: ClassDef = ClassDef::new("Unpack").module("typing").members(&[UnpackMembers::ALL]).sealed();

/// `Unpack[value]`.
pub fn unpacked<'v>(cx: &Context<'v>, value: Value) -> Result<Value<'v>> {
    typing_alias(cx, *cx.class(&UNPACK), Tuple::new(cx, &[value]))
}

/// Type parameters as they are written among arguments.
pub fn with_tuples_unpacked<'v>(cx: &Context<'v>, parameters: Tuple<'v>) -> Result<Tuple<'v>> {
    let written =
        |&parameter| if cx.is_a(parameter, &TYPE_VAR_TUPLE) { unpacked(cx, parameter) } else { Ok(parameter) };
    Ok(Tuple::new(cx, &parameters.items().iter().map(written).collect::<Result<Vec<_>>>()?))
}

/// Whether a subscript of the class declares type variables, and does not fill them in.
fn declares_variables(cx: &Context, class: Class) -> bool {
    let is_protocol = || {
        class.name(cx).text() == "Protocol" && class.widest_base(cx).is_some_and(|base| base.is(*cx.class(&GENERIC)))
    };
    class.definition(cx).is_some() || is_protocol()
}

fn check_declaration(cx: &mut Context, class: Class, parameters: Tuple) -> Result<()> {
    let is_variable = |&parameter| {
        Variable::of(cx, parameter).is_some()
            || Alias::of(cx, parameter).is_some_and(|alias| alias.has_origin(cx, &UNPACK))
    };
    let name = class.name(cx);
    let complaint = if parameters.items().is_empty() {
        format!("Parameter list to {name}[...] cannot be empty")
    } else if !parameters.items().iter().all(is_variable) {
        format!("Parameters to {name}[...] must all be type variables or parameter specification variables.")
    } else if collect(cx, parameters)?.items().len() < parameters.items().len() {
        format!("Parameters to {name}[...] must all be unique")
    } else {
        return Ok(());
    };
    Err(cx.type_error(complaint))
}

/// The variables of a class with these bases: those that `Generic[…]` lists, or else all that appear.
fn variables_of<'v>(cx: &mut Context<'v>, bases: Tuple<'v>) -> Result<Tuple<'v>> {
    let used = collect(cx, bases)?;
    let aliases = bases.items().iter().filter_map(|&base| Alias::of(cx, base));
    let declarations: Vec<_> = aliases.filter(|alias| alias.has_origin(cx, &GENERIC)).collect();
    let declared = match declarations[..] {
        [] => return Ok(used),
        [declaration] => collect(cx, declaration.arguments(cx))?,
        _ => return Err(cx.type_error("Cannot inherit from Generic[...] multiple times.")),
    };
    let missing: Vec<_> =
        used.items().iter().copied().filter(|&used| !declared.items().iter().any(|listed| listed.is(used))).collect();
    if missing.is_empty() {
        return Ok(declared);
    }
    let mut listing = |variables: &[Value]| {
        variables
            .iter()
            .map(|&variable| Ok(repr(cx, variable)?.to_string()))
            .collect::<Result<Vec<_>>>()
            .map(|shown| shown.join(", "))
    };
    let (missing, declared) = (listing(&missing)?, listing(declared.items())?);
    Err(cx.type_error(format!("Some type variables ({missing}) are not listed in Generic[{declared}]")))
}

#[natives]
impl GenericMembers {
    /// Declares type variables, or for a subclass fills them in.
    fn __class_getitem__<'v>(cx: &mut Context<'v>, cls: Class<'v>, key: Value<'v>) -> Result<Value<'v>> {
        if declares_variables(cx, cls) {
            let parameters = subscripts(cx, key);
            return check_declaration(cx, cls, parameters).and_then(|()| typing_alias(cx, *cls, parameters));
        }
        let variables = find(cx, *cls, "__parameters__")?.and_then(Tuple::of).unwrap_or_else(|| Tuple::new(cx, &[]));
        let (values, mut arguments) = (assign(cx, *cls, variables, key)?, Vec::new());
        variables
            .items()
            .iter()
            .zip(values)
            .for_each(|(&variable, value)| push_assigned(cx, &mut arguments, variable, value));
        typing_alias(cx, *cls, Tuple::new(cx, &arguments))
    }

    /// Finds a subclass's type variables.
    fn __init_subclass__<'v>(cx: &mut Context<'v>, cls: Class<'v>, args: Args<'_, 'v>) -> Result<()> {
        let generic = cx.class(&GENERIC);
        if let Some(next) = cls.lookup_after(cx, generic, cx.name("__init_subclass__")) {
            let next = cx.start_bind(next, None, cls).and_then(|step| cx.finish(step))?;
            cx.call_with(next, args)?;
        }
        let bases = cls.own_member(cx, cx.name("__orig_bases__")).and_then(Tuple::of).unwrap_or_else(|| cls.bases(cx));
        if bases.items().iter().any(|base| base.is(*generic)) && !declares_variables(cx, cls) {
            return Err(cx.type_error("Cannot inherit from plain Generic"));
        }
        let variables = variables_of(cx, bases)?;
        set(cx, *cls, "__parameters__", *variables)
    }
}

#[natives]
impl UnpackMembers {
    /// Marks a type as spread over several arguments.
    fn __class_getitem__<'v>(cx: &Context<'v>, _cls: Class<'v>, value: Value<'v>) -> Result<Value<'v>> {
        unpacked(cx, value)
    }
}
