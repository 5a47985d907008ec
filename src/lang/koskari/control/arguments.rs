//! The errors for calling a Koskari function with arguments that do not suit it.

use heddle::*;

use crate::lang::python::text;

/// The first fault in the order of the formals. The names that suit a formal are taken out of `named`.
fn fault<'v>(cx: &mut Context<'v>, function: Function<'v>, given: usize, named: Dict<'v>) -> Result<String> {
    let bytecode = function.code(cx).bytecode();
    let (parameters, positional) = (bytecode.parameters, bytecode.parameters.positional as usize);
    if given > positional && !parameters.rest {
        return Ok("too many positional arguments".into());
    }
    let required = positional.saturating_sub(function.defaults(cx).map_or(0, |defaults| defaults.items().len()));
    let colon = if named.len(cx) == 0 { ":" } else { "" };
    for (index, formal) in bytecode.locals[..parameters.declared()].iter().enumerate() {
        let is_named = named.remove_name(cx, cx.name(formal)).is_some();
        let has_default = || function.keyword_defaults(cx).is_some_and(|all| all.get_str(cx, formal).is_some());
        return Ok(match is_named {
            true if index < given.min(positional) => format!("got multiple values for argument {formal}"),
            false if (given..required).contains(&index) => format!("missing positional argument{colon} {formal}"),
            false if index >= positional && !has_default() => format!("missing keyword-only argument {formal}"),
            _ => continue,
        });
    }
    Ok(format!("unexpected keyword arguments {}", text::repr(cx, *named)?))
}

pub(super) fn refuse<'v>(cx: &mut Context<'v>, function: Function<'v>, given: usize, named: Dict<'v>) -> Thrown {
    match fault(cx, function, given, named) {
        Ok(fault) => cx.type_error(format!("{}() {fault}", function.qualified_name(cx))),
        Err(thrown) => thrown,
    }
}
