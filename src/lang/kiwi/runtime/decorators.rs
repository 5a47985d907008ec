//! Decorated methods. Their decorators see a function with no `@`, so the instance travels as a mark.

use heddle::*;

use super::{bound_helper, globals};
use crate::lang::kiwi::compile::{self, THIS};

/// What stands in a struct for a method that decorators have replaced with another value.
pub(super) fn forwarder<'v>(cx: &mut Context<'v>, method: Function<'v>, decorated: Value) -> Result<Function<'v>> {
    let code = method.code(cx);
    let code = Code::new(cx, compile::forwarder(code.bytecode()), code.globals(), code.builtins());
    Function::new(cx, code, &[Cell::new(cx, Some(decorated))])
}

/// The `@` of the innermost guest call, if it is a method or has captured that.
pub(in crate::lang::kiwi) fn instance_of_caller<'v>(cx: &Context<'v>) -> Option<Value<'v>> {
    let own = cx.caller_variables(0).into_iter().find(|(name, _)| name.text() == THIS);
    own.map(|(_, instance)| instance).or_else(|| Decorators::decorated_instance(cx).some())
}

#[natives]
impl Decorators {
    fn decorated_instance<'v>(cx: &Context<'v>) -> Value<'v> {
        cx.marks().last().map_or(Value::NONE, |&instance| cx.pin(instance))
    }

    /// In a struct, an `@name` that names no function lists a field, and changes nothing.
    fn decorator_or_field<'v>(cx: &mut Context<'v>, name: Str<'v>) -> Result<Value<'v>> {
        let decorator = globals::resolve_for_caller(cx, name)?.filter(|&found| cx.is_callable(found));
        Ok(decorator.unwrap_or_else(|| bound_helper(cx, "unchanged", *name)))
    }

    fn unchanged<'v>(_field: Value<'v>, method: Value<'v>) -> Value<'v> {
        method
    }

    /// A method as its decorators see it.
    fn without_instance<'v>(cx: &Context<'v>, method: Function<'v>) -> Value<'v> {
        bound_helper(cx, "method_call", *method)
    }

    fn method_call<'v>(cx: &mut Context<'v>, method: Value<'v>, args: Args<'_, 'v>) -> Result<Step<'v>> {
        cx.start_call_on(method, Some(Self::decorated_instance(cx)), args)
    }
}
