//! What the library needs of Koskari's calling convention.

use heddle::*;

/// Calls something that may not suspend.
pub fn call_demanded<'v>(cx: &mut Context<'v>, callee: Value, args: &[Value]) -> Result<Value<'v>> {
    let step = cx.start_resumable_call(callee, Args::new(args))?;
    cx.finish(step)
}

/// A callable that Python may call for its result.
pub fn demanded<'v>(cx: &mut Context<'v>, callee: Value) -> Result<Value<'v>> {
    Ok(match Function::exact(callee) {
        Some(function) => *function.demanded(cx),
        None => cx.pin(callee),
    })
}

/// An iterator, as `for-each` gets one.
pub fn iter<'v>(cx: &mut Context<'v>, iterable: Value) -> Result<Value<'v>> {
    cx.iter(iterable)
}

/// The ref of the innermost binding of a parameter.
pub fn parameter<'v>(_cx: &mut Context<'v>, _name: Value) -> Option<Value<'v>> {
    None
}
