//! The forms for pragmas, fences and help.

use heddle::*;

use super::hygiene::lay_out_result;
use super::{call_of, headed, no_match, opened_items};
use crate::lang::koskari::control::call_demanded;
use crate::lang::koskari::data::errors::{SPECIAL_ERROR, syntax_error};
use crate::lang::koskari::data::pragma::{self, Pragma};
use crate::lang::koskari::data::{Identifier, Keyword, PAIR, Pair, Spine, Symbol, is_symbol, symbol};
use crate::lang::koskari::library;

/// The globals of the module that a macro's function is running for.
static COMPILING: Key = Key::new();

pub(super) fn while_compiling<'v, T>(
    cx: &mut Context<'v>,
    globals: Dict,
    action: impl FnOnce(&mut Context<'v>) -> T,
) -> T {
    let outer = cx.stored(&COMPILING).unwrap_or(Value::NONE);
    cx.store(&COMPILING, *globals);
    let outcome = action(cx);
    cx.store(&COMPILING, outer);
    outcome
}

fn arguments<'v>(cx: &Context<'v>, form: Pair) -> Vec<Value<'v>> {
    opened_items(cx, form.cdr(cx))
}

/// The name of a symbol as a string. Any other form is itself.
fn spelled<'v>(cx: &Context<'v>, form: Value<'v>) -> Value<'v> {
    Symbol::of(cx, form).map_or(form, |symbol| *symbol.name(cx))
}

/// Rewrites `(pragma)`, `(pragma key)` or `(pragma [key value]…)`.
pub(super) fn pragma<'v>(
    cx: &mut Context<'v>,
    form: Pair<'v>,
    globals: Dict<'v>,
    is_inherited: bool,
) -> Result<Value<'v>> {
    let settings = arguments(cx, form);
    let mut operands = vec![*globals];
    if settings.len() < 2
        && settings.iter().all(|&key| Symbol::of(cx, key).is_some())
        && !(is_inherited && settings.is_empty())
    {
        operands.extend(settings.first().map(|&key| spelled(cx, key)));
        return Ok(call_of(cx, Helpers::ALL, "read_pragma", &operands));
    }
    operands.push(Value::bool(is_inherited));
    for setting in settings {
        let [key, ref values @ ..] = Spine::of(cx, setting).items(cx)[..] else { return Err(no_match(cx, *form)) };
        let value = match *values {
            [] => Identifier::of(cx, key).map_or(Value::TRUE, |key| pragma::bare_value(cx, key.name())),
            [value] => value,
            _ => headed(cx, "#tuple", values),
        };
        operands.push(headed(cx, "#tuple", &[spelled(cx, key), value]));
    }
    Ok(call_of(cx, Helpers::ALL, "change_pragma", &operands))
}

pub(super) fn active_pragma<'v>(cx: &mut Context<'v>, form: Pair<'v>) -> Result<Value<'v>> {
    let keys: Vec<_> = arguments(cx, form).into_iter().map(|key| spelled(cx, key)).collect();
    Ok(call_of(cx, Functions::ALL, "active-pragma", &keys))
}

#[natives]
impl Helpers {
    fn read_pragma<'v>(cx: &mut Context<'v>, globals: Dict<'v>, key: OrNone<Value<'v>>) -> Result<Value<'v>> {
        let pragma = *Pragma::of_module(cx, globals);
        key.0.map_or(Ok(pragma), |key| cx.get_item(pragma, key))
    }

    fn change_pragma<'v>(
        cx: &mut Context<'v>,
        globals: Dict<'v>,
        is_inherited: bool,
        changes: &[Value<'v>],
    ) -> Result<()> {
        let changed = cx.call_method(*Pragma::of_module(cx, globals), "rebuild", changes)?;
        globals.set_str(cx, pragma::GLOBAL, changed);
        if is_inherited {
            globals.set_str(cx, pragma::INHERITED, changed);
        }
        Ok(())
    }
}

#[natives]
impl Functions {
    /// Returns the pragma of the module that a macro is running for, or one of its settings.
    #[name("active-pragma")]
    fn active_pragma<'v>(cx: &mut Context<'v>, #[named] key: OrNone<Value<'v>>) -> Result<Value<'v>> {
        let globals = cx.stored(&COMPILING).and_then(Dict::of).unwrap_or_else(|| Dict::new(cx));
        Helpers::read_pragma(cx, globals, key)
    }
}

/// The variable of a fence's handler. The name may have its prefix already.
fn handler_name(fence: &Identifier) -> String {
    format!("fence/{}", fence.name().trim_start_matches("fence/"))
}

/// Rewrites `(define-fence name [text facts] body…)`.
pub(super) fn define_fence<'v>(cx: &mut Context<'v>, form: Pair<'v>) -> Result<Value<'v>> {
    let parts = arguments(cx, form);
    let (Some(name), Some(2)) = (
        parts.first().and_then(|&name| Identifier::of(cx, name)),
        parts.get(1).map(|&formals| Spine::of(cx, formals).cells.len()),
    ) else {
        return Err(no_match(cx, *form));
    };
    let (binding, handler) = (symbol(cx, handler_name(&name)), headed(cx, "function", &parts));
    Ok(headed(cx, "define", &[binding, handler]))
}

/// A dict of a list of keywords and values.
fn to_dict<'v>(cx: &mut Context<'v>, properties: Value, into: Dict<'v>) -> Dict<'v> {
    for property in Spine::of(cx, properties).items(cx).chunks_exact(2) {
        if let Some(key) = Keyword::of(cx, property[0]) {
            into.set_name(cx, key.name(cx), property[1]);
        }
    }
    into
}

/// Rewrites `(apply-fence name text facts)` to what the fence's handler makes of the text.
pub(super) fn apply_fence<'v>(cx: &mut Context<'v>, form: Pair<'v>, globals: Dict<'v>) -> Result<Value<'v>> {
    let (name, text, properties) = match arguments(cx, form)[..] {
        [name, text] => (name, text, Value::NONE),
        [name, text, properties] if cx.is_a(properties, &PAIR) => (name, text, properties),
        _ => return Err(no_match(cx, *form)),
    };
    let (Some(name), Some(_)) = (Identifier::of(cx, name), Str::of(text)) else { return Err(no_match(cx, *form)) };
    let binding = handler_name(&name);
    let Some(handler) = globals.get_str(cx, &binding).or_else(|| library::function(cx, &binding)) else {
        return Err(syntax_error(cx, &SPECIAL_ERROR, format!("unknown fence: {binding}"), *form, None));
    };
    let facts = Dict::new(cx);
    facts.set_str(cx, "name", name.name());
    let options = to_dict(cx, properties, facts).get_str(cx, "options").into_value(cx);
    let options = to_dict(cx, options, Dict::new(cx));
    facts.set_str(cx, "options", options);
    let result = while_compiling(cx, globals, |cx| call_demanded(cx, handler, &[text, *facts]))?;
    lay_out_result(cx, result, globals)
}

/// Rewrites `(help name)` so that the name is not evaluated, since it may be a form's.
pub(super) fn help<'v>(cx: &mut Context<'v>, form: Pair<'v>) -> Result<Value<'v>> {
    let help = symbol(cx, "help");
    let element = match arguments(cx, form)[..] {
        [] => help,
        [element] => element,
        [element, namespace] => return Ok(headed(cx, "call", &[help, element, namespace])),
        _ => return Err(no_match(cx, *form)),
    };
    let operands = match opened_items(cx, element)[..] {
        [head, key] if is_symbol(cx, head, "pragma") => return Ok(headed(cx, "help-pragma-key", &[spelled(cx, key)])),
        _ if is_symbol(cx, element, "pragma") => [help, headed(cx, "pragma", &[]), Value::NONE],
        _ if Symbol::of(cx, element).is_some() => [help, headed(cx, "quote", &[element]), headed(cx, "locals", &[])],
        _ => [help, element, Value::NONE],
    };
    Ok(headed(cx, "call", &operands))
}
