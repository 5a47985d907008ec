//! Run-time values in code. Each is kept in the builtins, under a name that the reader never gives, so that
//! it is one cached load away and the core's intrinsics elect on it.

use heddle::*;

use crate::lang::koskari::data::{Identifier, Keyword, is_nil};
use crate::lang::koskari::{builtins, support};
use crate::lang::python;

/// Whether a value lives as long as the VM does anyway.
pub fn is_lasting(cx: &Context, value: Value) -> bool {
    Identifier::of(cx, value).is_some_and(|symbol| !symbol.is_marked())
        || Keyword::of(cx, value).is_some()
        || is_nil(cx, value)
        || Class::exact(value).is_some_and(|class| class.definition(cx).is_some())
}

/// The name under which code finds a value.
pub fn object(cx: &mut Context, value: Value) -> String {
    let name = match (Identifier::of(cx, value), Keyword::of(cx, value), Class::exact(value)) {
        (Some(symbol), ..) if !symbol.is_marked() => format!("(quote {symbol})"),
        (_, Some(keyword), _) => format!("(keyword {})", keyword.name(cx)),
        (.., Some(class)) => format!("(class {} {:x})", class.name(cx), value.identity()),
        _ => format!("({} {:x})", cx.short_type_name(value), value.identity()),
    };
    let builtins = builtins(cx);
    if builtins.get_str(cx, &name).is_none() {
        builtins.set_str(cx, &name, value);
    }
    name
}

/// One of the natives that compiled code needs, or a builtin that no global can hide.
pub fn helper_value<'v>(cx: &mut Context<'v>, name: &str) -> Result<Value<'v>> {
    let (key, builtins) = (helper_key(name), builtins(cx));
    if let Some(known) = builtins.get_str(cx, &key) {
        return Ok(known);
    }
    let found = support::helper(cx, name).or_else(|| builtins.get_str(cx, name));
    let found = found.or_else(|| python::builtins(cx).get_str(cx, name));
    let found = found.ok_or_else(|| cx.error(&classes::SYSTEM_ERROR, format!("koskari has no helper '{name}'")))?;
    builtins.set_str(cx, key, found);
    Ok(found)
}

/// The name under which code finds a helper.
pub fn helper(cx: &mut Context, name: &str) -> Result<String> {
    helper_value(cx, name).map(|_| helper_key(name))
}

fn helper_key(name: &str) -> String {
    format!("(helper {name})")
}
