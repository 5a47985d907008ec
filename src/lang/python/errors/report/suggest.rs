//! "Did you mean …?" for names, attributes and imports.

use heddle::*;

use super::frames::calls;
use crate::lang::python::errors::ImportError;
use crate::lang::python::objects::dir;
use crate::lang::python::system::{is_library_module, modules};

/// With more candidates, or a longer name, a guess is not worth its cost.
const MAX_CANDIDATES: usize = 750;
const MAX_LENGTH: usize = 40;
/// The cost of any edit but a change of case, which costs 1.
const EDIT: usize = 2;

fn distance(from: &[u8], to: &[u8]) -> usize {
    let mut row: Vec<usize> = (0..=to.len()).map(|length| length * EDIT).collect();
    for old in from {
        let mut diagonal = row[0];
        row[0] += EDIT;
        for (index, new) in to.iter().enumerate() {
            let change = if old.eq_ignore_ascii_case(new) { usize::from(old != new) } else { EDIT };
            let best = (diagonal + change).min(row[index].min(row[index + 1]) + EDIT);
            diagonal = std::mem::replace(&mut row[index + 1], best);
        }
    }
    row[to.len()]
}

/// The first of the nearest candidates, if at most a third of the letters differ.
fn nearest(wrong: &str, candidates: Vec<String>) -> Option<String> {
    if candidates.len() > MAX_CANDIDATES || wrong.len() > MAX_LENGTH {
        return None;
    }
    let others = candidates.into_iter().filter(|name| name != wrong && name.len() <= MAX_LENGTH);
    let costs = others.map(|name| (distance(wrong.as_bytes(), name.as_bytes()), name));
    let close = costs.filter(|(cost, name)| *cost <= (wrong.len() + name.len() + 3) * EDIT / 6);
    close.min_by_key(|&(cost, _)| cost).map(|(_, name)| name)
}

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
