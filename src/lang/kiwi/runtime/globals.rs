//! The two dicts of globals, constants, and what a name means when neither dict has it.

use foldhash::HashSet;
use heddle::*;

use super::{decorators, library, lookup, package};
use crate::lang::kiwi::compile::Traits;
use crate::lang::kiwi::value::{invalid_operation, raise};

pub(in crate::lang::kiwi) fn program_globals<'v>(cx: &Context<'v>) -> Dict<'v> {
    static PROGRAM: Key = Key::new();
    cx.stored_dict(&PROGRAM)
}

pub(in crate::lang::kiwi) fn library_globals<'v>(cx: &Context<'v>) -> Dict<'v> {
    static LIBRARY: Key = Key::new();
    cx.stored_dict(&LIBRARY)
}

/// A global of some code's own, or else of the library.
pub(in crate::lang::kiwi) fn find_global<'v>(cx: &mut Context<'v>, own: Dict, name: &str) -> Result<Option<Value<'v>>> {
    own.get_str(cx, name).map_or_else(|| library::find(cx, name), |value| Ok(Some(value)))
}

/// A member of the package that some code is written in, or of one around that.
fn sibling<'v>(cx: &mut Context<'v>, code: Code<'v>, name: &str) -> Result<Option<Value<'v>>> {
    let innermost = Traits::of(code.bytecode()).package().to_str().filter(|package| !package.is_empty());
    for package in std::iter::successors(innermost, |package| Some(package.rsplit_once("::")?.0)) {
        if let Some(member) = find_global(cx, code.globals(), &format!("{package}::{name}"))? {
            return Ok(Some(member));
        }
    }
    Ok(None)
}

/// What some code means by a name that has no value yet, unless it means a method or a package.
fn resolve<'v>(cx: &mut Context<'v>, code: Code<'v>, name: &str) -> Result<Option<Value<'v>>> {
    find_global(cx, code.globals(), name)?.map_or_else(|| sibling(cx, code, name), |value| Ok(Some(value)))
}

/// The same for the code that has called a helper.
pub(super) fn resolve_for_caller<'v>(cx: &mut Context<'v>, name: Str) -> Result<Option<Value<'v>>> {
    let code = cx.caller(0).map(|caller| caller.function.code(cx));
    code.map_or(Ok(None), |code| resolve(cx, code, &name.to_string()))
}

pub(super) fn missing_global<'v>(cx: &mut Context<'v>, code: Code<'v>, name: Name<'v>) -> Result<Value<'v>> {
    let text = name.text().to_string_lossy();
    if let Some(value) = resolve(cx, code, &text)? {
        return Ok(value);
    } else if let Some(instance) = decorators::instance_of_caller(cx)
        && lookup::has_method(cx, instance, name)
    {
        return lookup::bound_method(cx, instance, name);
    } else if let Some(handle) = package::Handle::find(cx, &text) {
        library_globals(cx).set_name(cx, name, *handle);
        return Ok(*handle);
    }
    let undeclared = || raise(cx, "VariableUndefinedError", format!("The variable has not been declared: '{name}'"));
    package::bare_variable(cx, &text).ok_or_else(undeclared)
}

#[derive(Default)]
struct ConstantNames(HashSet<String>);

#[natives]
impl Constants {
    fn make_constant(cx: &mut Context, name: &text::Text) {
        cx.state::<ConstantNames>().0.insert(name.to_string());
    }

    fn check_assignable(cx: &mut Context, name: &text::Text) -> Result<()> {
        match cx.state::<ConstantNames>().0.contains(&*name.to_string_lossy()) {
            true => Err(invalid_operation(cx, format!("Cannot reassign constant '{name}'."))),
            false => Ok(()),
        }
    }
}
