//! "Did you mean …?" for names, attributes and imports.

use heddle::spelling::{MAX_CANDIDATES, nearest};
use heddle::*;

use super::frames::calls;
use crate::lang::python::errors::ImportError;
use crate::lang::python::objects::dir;
use crate::lang::python::system::{is_library_module, modules};

fn strings<'a>(values: impl Iterator<Item = Value<'a>>) -> impl Iterator<Item = String> {
    values.filter_map(Str::of).take(MAX_CANDIDATES + 1).map(|name| name.to_string())
}

fn nearest_attribute(cx: &mut Context, object: Value, wrong: &str, shows_private: bool) -> Result<Option<String>> {
    let names = dir(cx, cx.pin(object))?;
    let names = strings(names.items(cx).iter().copied());
    Ok(nearest(wrong, names.filter(|name| shows_private || wrong.starts_with('_') || !name.starts_with('_')).collect()))
}

fn is_method(code: Code) -> bool {
    code.bytecode().locals.first().is_some_and(|first| first == "self")
}

/// Whether a method's class has an attribute, or has methods that store it. The frame is gone, so
/// the class is found by its name.
fn class_has(cx: &Context, method: Code, name: &str) -> Option<bool> {
    let (class, _) = method.bytecode().qualified_name.split_once('.').filter(|_| is_method(method))?;
    let class = Class::of(method.globals().get_str(cx, class)?)?;
    let stored = class.lookup(cx, cx.name("__static_attributes__")).and_then(Tuple::exact);
    let is_stored = stored.is_some_and(|stored| strings(stored.items().iter().copied()).any(|other| other == name));
    Some(is_stored || class.lookup(cx, cx.name(name)).is_some())
}

fn nearest_variable(cx: &Context, code: Code, wrong: &str) -> Option<String> {
    if class_has(cx, code, wrong) == Some(true) {
        return Some(format!("self.{wrong}"));
    }
    let variables = code.bytecode().locals.iter().chain(code.bytecode().cells.iter().map(|cell| &cell.name));
    let shared = code.globals().entries(cx).chain(code.builtins().entries(cx)).map(|(name, _)| name);
    nearest(wrong, variables.filter(|name| !name.starts_with('.')).cloned().chain(strings(shared)).collect())
}

/// What to add to an exception's message. It is usually empty.
pub(super) fn suggestion(cx: &mut Context, exception: Exception) -> Result<String> {
    let text = |value: Value| Str::of(value).map(|name| name.to_string());
    let innermost = calls(cx, exception).last().map(|call| call.function.code(cx));
    let mut module = None;
    let guess = if let Some(error) = AttributeError::of(cx, *exception)
        && let Some(wrong) = text(error.name(cx))
    {
        nearest_attribute(cx, error.obj(cx), &wrong, innermost.is_some_and(is_method))?
    } else if let Some(error) =
        NameError::of(cx, *exception).filter(|error| !cx.is_a(**error, &classes::UNBOUND_LOCAL_ERROR))
        && let Some(wrong) = text(error.name(cx))
    {
        module = is_library_module(&wrong).then(|| wrong.clone());
        innermost.and_then(|code| nearest_variable(cx, code, &wrong))
    } else if let Some(error) = ImportError::of(cx, *exception)
        && let (Some(wrong), Some(name)) = (text(error.name_from(cx)), text(error.name(cx)))
        && let Some(source) = modules(cx).get_str(cx, name)
    {
        nearest_attribute(cx, source, &wrong, false)?
    } else {
        None
    };
    Ok(match (guess, module) {
        (Some(guess), Some(module)) => format!(". Did you mean: '{guess}'? Or did you forget to import '{module}'?"),
        (Some(guess), None) => format!(". Did you mean: '{guess}'?"),
        (None, Some(module)) => format!(". Did you forget to import '{module}'?"),
        (None, None) => String::new(),
    })
}
