//! The builtins that look into objects and into the running call.

use heddle::bytecode::CellOrigin;
use heddle::*;

use super::support::{AttributeName, caller_globals, find, then_none};
use crate::lang::python::compile::NAMESPACE;
use crate::lang::python::containers::{sort, update_dict};

fn sorted<'v>(cx: &mut Context<'v>, names: Value) -> Result<List<'v>> {
    let names = cx.list_of(names)?;
    sort(cx, names, None, false).map(|()| names)
}

/// `dir(object)`.
pub fn dir<'v>(cx: &mut Context<'v>, object: Value<'v>) -> Result<List<'v>> {
    let class = cx.class_of(object);
    let method =
        class.lookup(cx, cx.name("__dir__")).ok_or_else(|| cx.type_error("object does not provide __dir__"))?;
    let names = cx.start_member(method, object, Args::new(&[])).and_then(|step| cx.finish(step))?;
    sorted(cx, names)
}

/// What `locals()` gives in the guest call that lies this far below the innermost one.
pub fn caller_locals<'v>(cx: &mut Context<'v>, depth: usize) -> Result<Value<'v>> {
    let Some(caller) = cx.caller(depth) else { return Ok(*Dict::new(cx)) };
    let (code, mut variables) = (caller.function.code(cx), cx.caller_variables(depth));
    let bytecode = code.bytecode();
    let namespace = match bytecode.locals.first() {
        Some(first) if first == NAMESPACE => {
            variables.iter().find(|(name, _)| name.text() == NAMESPACE).map(|found| found.1)
        }
        _ => (bytecode.name == "<module>").then(|| *code.globals()),
    };
    variables.retain(|(name, _)| !name.text().as_bytes().starts_with(b"."));
    let locals = Dict::new(cx);
    if let Some(namespace) = namespace {
        // The only variables of such a body that count are those of a comprehension under way.
        let captured = || bytecode.cells.iter().filter(|cell| matches!(cell.origin, CellOrigin::Captured(_)));
        variables.retain(|(name, _)| name.text() != "__class__" && !captured().any(|cell| name.text() == &*cell.name));
        if variables.is_empty() {
            return Ok(namespace);
        }
        update_dict(cx, locals, namespace)?;
    }
    variables.into_iter().for_each(|(name, value)| locals.set_name(cx, name, value));
    Ok(*locals)
}

#[natives]
impl ReflectionFunctions {
    /// Reads an attribute, or gives the default if there is none.
    fn getattr<'v>(
        cx: &mut Context<'v>,
        object: Value<'v>,
        name: AttributeName<'v>,
        default: Option<Value<'v>>,
    ) -> Result<Step<'v>> {
        match default {
            Some(default) => Ok(Step::done(cx.find_attr(object, name.0)?.unwrap_or(default))),
            None => cx.start_get_attr(object, name.0),
        }
    }

    /// Tells whether an attribute can be read.
    fn hasattr<'v>(cx: &mut Context<'v>, object: Value<'v>, name: AttributeName<'v>) -> Result<bool> {
        Ok(cx.find_attr(object, name.0)?.is_some())
    }

    /// Stores an attribute.
    fn setattr<'v>(
        cx: &mut Context<'v>,
        object: Value<'v>,
        name: AttributeName<'v>,
        value: Value<'v>,
    ) -> Result<Step<'v>> {
        let step = cx.start_set_attr(object, name.0, Some(value));
        then_none(cx, step)
    }

    /// Deletes an attribute.
    fn delattr<'v>(cx: &mut Context<'v>, object: Value<'v>, name: AttributeName<'v>) -> Result<Step<'v>> {
        let step = cx.start_set_attr(object, name.0, None);
        then_none(cx, step)
    }

    /// Tells whether an object can be called.
    fn callable(cx: &Context, object: Value) -> bool {
        cx.is_callable(object)
    }

    /// Gives a number that no other living object has.
    fn id(object: Value) -> i128 {
        object.identity()
    }

    /// Gives a number that is the same for equal objects.
    fn hash(cx: &mut Context, object: Value) -> Result<i64> {
        cx.hash(object)
    }

    /// Lists an object's attributes in order, or else the local names.
    fn dir<'v>(cx: &mut Context<'v>, object: Option<Value<'v>>) -> Result<List<'v>> {
        if let Some(object) = object {
            return dir(cx, object);
        }
        let locals = caller_locals(cx, 0)?;
        let names = cx.call_method(locals, "keys", &[])?;
        sorted(cx, names)
    }

    /// Gives an object's `__dict__`, or else the local variables.
    fn vars<'v>(cx: &mut Context<'v>, object: Option<Value<'v>>) -> Result<Value<'v>> {
        let Some(object) = object else { return caller_locals(cx, 0) };
        find(cx, object, "__dict__")?.ok_or_else(|| cx.type_error("vars() argument must have __dict__ attribute"))
    }

    /// Gives the dict of the global variables.
    fn globals<'v>(cx: &Context<'v>) -> Dict<'v> {
        caller_globals(cx).unwrap_or_else(|| Dict::new(cx))
    }

    /// Gives a mapping of the local variables.
    fn locals<'v>(cx: &mut Context<'v>) -> Result<Value<'v>> {
        caller_locals(cx, 0)
    }
}
