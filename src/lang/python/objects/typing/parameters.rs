//! Finding the type variables in a type's arguments, and replacing them.

use heddle::*;

use super::super::support::{find, subscripts};
use super::alias::Alias;
use super::as_type;
use super::generic::UNPACK;
use super::variables::{PARAM_SPEC, TYPE_VAR_TUPLE, Variable};
use crate::lang::python::text::repr;

/// The items of a list or tuple that stands among the arguments, as in `Callable[[T], int]`.
fn nested<'v>(cx: &Context<'v>, argument: Value<'v>) -> Option<Tuple<'v>> {
    Tuple::of(argument).or_else(|| List::of(argument).map(|list| Tuple::new(cx, list.items(cx))))
}

/// The variables that an argument still takes. A bare generic class takes none.
fn open_variables<'v>(cx: &mut Context<'v>, argument: Value) -> Result<&'v [Value<'v>]> {
    let variables = if Class::exact(argument).is_some() { None } else { find(cx, argument, "__parameters__")? };
    Ok(variables.and_then(Tuple::of).map_or(&[], Tuple::items))
}

/// The distinct type variables in some arguments, in the order that they appear.
pub fn collect<'v>(cx: &mut Context<'v>, arguments: Tuple) -> Result<Tuple<'v>> {
    let found = Dict::new(cx);
    collect_into(cx, found, arguments)?;
    cx.tuple_of(*found)
}

fn collect_into(cx: &mut Context, found: Dict, arguments: Tuple) -> Result<()> {
    cx.check_depth()?;
    arguments.items().iter().try_for_each(|&argument| {
        cx.poll()?;
        cx.scope(|cx| match nested(cx, cx.pin(argument)) {
            Some(inner) => collect_into(cx, found, inner),
            None if Variable::of(cx, argument).is_some() => found.insert(cx, argument, Value::NONE),
            None => {
                open_variables(cx, argument)?.iter().try_for_each(|&variable| found.insert(cx, variable, Value::NONE))
            }
        })
    })
}

/// What each variable stands for, given a subscript. A `TypeVarTuple` and a `ParamSpec` stand for tuples.
pub fn assign<'v>(
    cx: &mut Context<'v>,
    subject: Value,
    variables: Tuple<'v>,
    key: Value<'v>,
) -> Result<Vec<Value<'v>>> {
    let (variables, mut given) = (variables.items(), subscripts(cx, key).items().to_vec());
    let is_signature =
        |value: Value| nested(cx, value).is_some() || value.is(Value::ELLIPSIS) || cx.is_a(value, &PARAM_SPEC);
    match variables {
        [] => {
            return Err(repr(cx, subject)
                .map_or_else(|thrown| thrown, |shown| cx.type_error(format!("{shown} is not a generic class"))));
        }
        &[only] if cx.is_a(only, &PARAM_SPEC) && !given.first().is_some_and(|&first| is_signature(first)) => {
            given = vec![*Tuple::new(cx, &given)];
        }
        _ => {}
    }
    let actual = given.len();
    let variadic = variables.iter().position(|&variable| cx.is_a(variable, &TYPE_VAR_TUPLE));
    if let Some(at) = variadic.filter(|&at| at <= actual) {
        let end = (actual + at + 1).saturating_sub(variables.len()).max(at);
        let middle: Vec<_> = given.drain(at..end).map(|item| as_type(cx, item)).collect();
        given.insert(at, *Tuple::new(cx, &middle));
    }
    let default = |cx: &Context<'v>, variable| Variable::of(cx, variable).and_then(|variable| variable.default(cx));
    while let Some(default) = variables.get(given.len()).and_then(|&variable| default(cx, variable)) {
        given.push(default.force(cx)?);
    }
    if given.len() != variables.len() {
        let optional =
            variables.iter().filter(|&&variable| default(cx, variable).is_some() || cx.is_a(variable, &TYPE_VAR_TUPLE));
        let (amount, expected) = match optional.count() {
            _ if given.len() > variables.len() => ("many", variables.len().to_string()),
            0 => ("few", variables.len().to_string()),
            optional => ("few", format!("at least {}", variables.len() - optional)),
        };
        let subject = repr(cx, subject)?;
        return Err(
            cx.type_error(format!("Too {amount} arguments for {subject}; actual {actual}, expected {expected}"))
        );
    }
    let normal = |(&variable, value)| match nested(cx, value).filter(|_| cx.is_a(variable, &PARAM_SPEC)) {
        Some(types) => *types,
        None => as_type(cx, value),
    };
    Ok(variables.iter().zip(given).map(normal).collect())
}

/// Appends what a variable stands for, spreading the types of a `TypeVarTuple`.
pub fn push_assigned<'v>(cx: &Context, out: &mut Vec<Value<'v>>, variable: Value, value: Value<'v>) {
    match Tuple::exact(value).filter(|_| cx.is_a(variable, &TYPE_VAR_TUPLE)) {
        Some(types) => out.extend(types.items()),
        None => out.push(value),
    }
}

/// The arguments of `subject[key]`, where `subject` has these arguments and variables.
pub fn substitute<'v>(
    cx: &mut Context<'v>,
    subject: Value,
    arguments: Tuple<'v>,
    variables: Tuple<'v>,
    key: Value<'v>,
) -> Result<Tuple<'v>> {
    let (values, assignment) = (assign(cx, subject, variables, key)?, Dict::new(cx));
    variables.items().iter().zip(values).try_for_each(|(&variable, value)| assignment.insert(cx, variable, value))?;
    replace(cx, arguments, assignment)
}

fn replace<'v>(cx: &mut Context<'v>, arguments: Tuple<'v>, assignment: Dict) -> Result<Tuple<'v>> {
    cx.check_depth()?;
    let mut replaced = Vec::new();
    let push = |cx: &mut Context<'v>, out: &mut Vec<Value<'v>>, variable: Value<'v>| {
        cx.reserve(out.len(), size_of::<Value>())?;
        assignment.get(cx, variable).map(|value| push_assigned(cx, out, variable, value.unwrap_or(variable)))
    };
    for &argument in arguments.items() {
        cx.poll()?;
        let unpacked = Alias::of(cx, argument).filter(|alias| alias.has_origin(cx, &UNPACK));
        let bare = unpacked.and_then(|alias| alias.arguments(cx).items().first().copied()).unwrap_or(argument);
        if Variable::of(cx, bare).is_some() {
            push(cx, &mut replaced, bare)?;
        } else if let Some(inner) = nested(cx, argument) {
            let inner = replace(cx, inner, assignment)?;
            replaced.push(if List::of(argument).is_some() { *List::new(cx, inner.items()) } else { *inner });
        } else if let open @ [_, ..] = open_variables(cx, argument)? {
            let mut key = Vec::new();
            open.iter().try_for_each(|&variable| push(cx, &mut key, variable))?;
            replaced.push(cx.get_item(argument, *Tuple::new(cx, &key))?);
        } else {
            replaced.push(argument);
        }
    }
    Ok(Tuple::new(cx, &replaced))
}
