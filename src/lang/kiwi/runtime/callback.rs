//! Calling guest functions from natives.

use heddle::{Context, Function, Result, Value};

/// Calls a function with as many of the arguments as it has parameters for, and with null for any others.
pub(in crate::lang::kiwi) fn call_leniently<'v>(
    cx: &mut Context<'v>,
    callee: Value,
    args: &[Value],
) -> Result<Value<'v>> {
    let Some(function) = Function::exact(callee) else { return cx.call(callee, args) };
    let parameters = function.code(cx).bytecode().parameters;
    let wanted = parameters.positional as usize;
    if args.len() >= wanted {
        return cx.call(callee, if parameters.rest { args } else { &args[..wanted] });
    }
    let mut padded = args.to_vec();
    padded.resize(wanted, Value::NONE);
    cx.call(callee, &padded)
}
