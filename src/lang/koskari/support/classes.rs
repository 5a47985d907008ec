//! Making a class from the names that its body has defined.

use heddle::*;

use super::caller_code;
use crate::lang::koskari::{compile, control};
use crate::lang::python::objects::{Prepared, resolve_bases};
use crate::lang::python::system::import_module;

/// The special methods whose callers can wait for a result. Python needs that of any other on the spot.
const MAY_SUSPEND: &[&str] = &["__call__", "__anext__", "__aenter__", "__aexit__"];

fn is_demanded(name: &str) -> bool {
    name.starts_with("__") && name.ends_with("__") && !MAY_SUSPEND.contains(&name)
}

/// A special method as Python can call it.
fn demand<'v>(cx: &mut Context<'v>, member: Value<'v>) -> Result<Value<'v>> {
    if Function::exact(member).is_some() {
        return control::demanded(cx, member);
    }
    let wrapped = StaticMethod::of(cx, member).map(|wrapper| wrapper.function(cx));
    match wrapped.or_else(|| Some(ClassMethod::of(cx, member)?.function(cx))).and_then(Function::exact) {
        Some(function) => {
            let twin = function.demanded(cx);
            cx.call(*cx.class_of(member), &[*twin])
        }
        None => Ok(member),
    }
}

#[natives]
impl Helpers {
    fn make_class<'v>(
        cx: &mut Context<'v>,
        name: Value<'v>,
        written: Tuple<'v>,
        meta: OrNone<Value<'v>>,
        members: Dict<'v>,
    ) -> Result<Value<'v>> {
        let (module, keywords) = (caller_code(cx)?.globals().get_str(cx, "__name__"), Dict::new(cx));
        meta.0.inspect(|&meta| keywords.set_str(cx, "metaclass", meta));
        if members.get_str(cx, "__module__").is_none() {
            members.set_str(cx, "__module__", module);
        }
        let prepared = resolve_bases(cx, written).and_then(|bases| Prepared::new(cx, name, bases, keywords))?;
        let mut position = 0;
        while let Some((name, member)) = members.next_entry(cx, &mut position) {
            cx.poll()?;
            let is_special = Str::of(name).and_then(|name| name.text().to_str()).is_some_and(is_demanded);
            let member = if is_special { demand(cx, member)? } else { member };
            cx.set_item(prepared.namespace, name, Some(member))?;
        }
        prepared.build(cx, written)
    }

    fn member_value<'v>(cx: &mut Context<'v>, members: Dict<'v>, name: Name<'v>) -> Result<Value<'v>> {
        members.get_name(cx, name).ok_or_else(|| compile::refuse_name(cx, &name.to_string(), true))
    }

    fn dataclass<'v>(cx: &mut Context<'v>, class: Value<'v>) -> Result<Value<'v>> {
        import_module(cx, "dataclasses").and_then(|module| cx.call_method(module, "dataclass", &[class]))
    }
}
