//! Run-time values in code. Each is kept in the builtins, under a name that the reader never gives, so that
//! it is one cached load away and the core's intrinsics elect on it.

use heddle::bytecode::Bytecode;
use heddle::*;

use crate::lang::koskari::data::{Identifier, Keyword, is_bracketed, is_nil, keyword, symbol};
use crate::lang::koskari::{builtins, library, read, support};
use crate::lang::python;

/// Whether a value lives as long as the VM does anyway.
pub fn is_lasting(cx: &Context, value: Value) -> bool {
    Identifier::of(cx, value).is_some_and(|symbol| !symbol.is_marked())
        || Keyword::of(cx, value).is_some()
        || is_nil(cx, value)
        || Class::exact(value).is_some_and(|class| class.definition(cx).is_some())
}

/// What a helper would be called if the value were one.
fn helper_name(cx: &Context, value: Value) -> Option<&'static str> {
    let native = Native::exact(value).map(|native| native.definition().signature.name);
    let nil = is_nil(cx, value).then(|| if is_bracketed(cx, value) { "bracket-nil" } else { "nil" });
    native.or(nil).or_else(|| Some(Class::exact(value)?.definition(cx)?.name()))
}

/// The name under which code finds a value. It means the same in every VM, where the value has such a name.
pub fn object(cx: &mut Context, value: Value) -> String {
    let helper = helper_name(cx, value).filter(|name| find_helper(cx, name).is_some_and(|helper| helper.is(value)));
    let name = match (Identifier::of(cx, value), Keyword::of(cx, value), helper) {
        (Some(symbol), ..) if !symbol.is_marked() => format!("(quote {symbol})"),
        (_, Some(keyword), _) => format!("(keyword {})", keyword.name(cx)),
        (.., Some(helper)) => helper_key(helper),
        _ => format!("({} {:x})", cx.short_type_name(value), value.identity()),
    };
    let builtins = builtins(cx);
    if builtins.get_str(cx, &name).is_none() {
        builtins.set_str(cx, &name, value);
    }
    name
}

/// Provides the values that bytecode names, for a VM other than the one that compiled it.
pub fn restore(cx: &mut Context, top: &Bytecode, globals: Dict) -> Result<()> {
    let mut pending = vec![top];
    while let Some(function) = pending.pop() {
        pending.extend(function.functions.iter().map(|nested| &**nested));
        for name in &function.names {
            cx.poll()?;
            library::provide(cx, builtins(cx), name)?;
            if name == read::READER_GLOBAL {
                read::provide_reader(cx, globals);
            }
            let value = match name.strip_prefix('(').and_then(|name| name.strip_suffix(')')?.split_once(' ')) {
                Some(("quote", text)) => Some(symbol(cx, text)),
                Some(("keyword", text)) => Some(keyword(cx, text)),
                Some(("helper", helper)) => find_helper(cx, helper),
                _ => None,
            };
            value.inspect(|&value| builtins(cx).set_str(cx, name, value));
        }
    }
    Ok(())
}

fn find_helper<'v>(cx: &mut Context<'v>, name: &str) -> Option<Value<'v>> {
    let builtins = builtins(cx);
    let found = builtins.get_str(cx, helper_key(name)).or_else(|| support::helper(cx, name));
    found.or_else(|| builtins.get_str(cx, name)).or_else(|| python::builtins(cx).get_str(cx, name))
}

/// One of the natives that compiled code needs, or a builtin that no global can hide.
pub fn helper_value<'v>(cx: &mut Context<'v>, name: &str) -> Result<Value<'v>> {
    let found = find_helper(cx, name)
        .ok_or_else(|| cx.error(&classes::SYSTEM_ERROR, format!("koskari has no helper '{name}'")))?;
    builtins(cx).set_str(cx, helper_key(name), found);
    Ok(found)
}

/// The name under which code finds a helper.
pub fn helper(cx: &mut Context, name: &str) -> Result<String> {
    helper_value(cx, name).map(|_| helper_key(name))
}

fn helper_key(name: &str) -> String {
    format!("(helper {name})")
}
