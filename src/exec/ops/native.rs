//! Calls of natives, and of instances that a native makes callable.

use super::call::{Cache, Call};
use super::guard;
use crate::exec::capture;
use crate::exec::conclude::{conclude, run_generic, safepoint};
use crate::exec::prelude::*;

pub fn is_native(callee: Raw) -> bool {
    Native::exact(callee).is_some_and(|native| native.definition().intrinsic != Some(Intrinsic::Next))
}

/// With `IS_RESUMABLE`, an [`Interop`] sees what it gives.
#[inline(never)]
fn run<const IS_RESUMABLE: bool>(
    at: Position,
    cx: &mut Context<'static>,
    native: Native<'static>,
    values: &[Raw],
    names: Raw,
) -> Position {
    // Its slot may have been given to the receiver, so the native itself is not used after the call.
    let (definition, args) = (native.definition(), Args { values, names });
    run_generic(cx, at, Conclusion::Store, |cx| {
        let step = (definition.entry)(cx, args);
        if IS_RESUMABLE && definition.gives_any_object() { cx.import_result(step?) } else { step }
    })
}

#[inline(always)]
fn run_for(cx: &mut Context<'static>, call: Call, native: Native<'static>, values: &[Raw]) -> Transfer {
    Transfer::Resume(match call.is_resumable {
        true => run::<true>(call.at, cx, native, values, call.names),
        false => run::<false>(call.at, cx, native, values, call.names),
    })
}

#[inline(always)]
pub fn call(cx: &mut Context<'static>, call: Call) -> Fast<Transfer> {
    let native = Native::exact(call.callee).filter(|_| is_native(call.callee)).ok_or(Bail::Miss)?;
    let mut values = call.values();
    if let Some(fixed) = native.receiver() {
        // The slot before the values is the callee's, or a method's unused receiver.
        let first = call.first_value().plus(-1);
        first.set(0, fixed);
        values = first.first(values.len() + 1);
    }
    Ok(run_for(cx, call, native, values))
}

/// An instance whose `__call__` is a native. The cache's capacity tells whether that may only resume a continuation.
pub fn find_callable(cx: &Context<'static>, election: &Election, call: Call, cache: &mut Cache) -> bool {
    let instance = Instance::exact(call.callee).filter(|_| !call.has_receiver());
    let method = instance.and_then(|instance| cx.overridden(*instance, Special::Call));
    let Some(method) = method.filter(|&method| method.shape() == ShapeId::NATIVE_METHOD && is_native(method)) else {
        return false;
    };
    let resumes = matches!(method.intrinsic(), Some(Intrinsic::Resume | Intrinsic::Jump))
        && (call.count == 1 && call.names.is_none() && call.is_resumable);
    election.watch(cx, *cx.class_of(call.callee));
    (cache.shape, cache.function, cache.capacity) = (call.callee.shape(), method, resumes.into());
    true
}

#[inline(always)]
pub fn callable(cx: &mut Context<'static>, call: Call, cache: &Cache) -> Fast<Transfer> {
    guard(call.callee.header().is_some_and(|header| header.shape.get() == cache.shape) && !call.has_receiver())?;
    // SAFETY: `find_callable` checked the kind.
    let method = unsafe { Native::assume(cache.function) };
    let call = call.with_receiver(call.callee);
    Ok(match cache.capacity {
        0 => run_for(cx, call, method, call.values()),
        _ => Transfer::Resume(resume(call.at, cx, method, call.receiver_slot())),
    })
}

/// Does what an [`Intrinsic::Resume`] or an [`Intrinsic::Jump`] promises, or else calls it.
#[inline(never)]
fn resume(at: Position, cx: &mut Context<'static>, method: Native<'static>, values: Slots) -> Position {
    let plan = || {
        let &[continuation, obstacle, ..] = Instance::exact(values.get(0))?.slots(cx) else { return None };
        let is_plain = |continuation: &Continuation| {
            (obstacle.is_none() || obstacle.is(Value::FALSE)) && continuation.body(cx).is_plain()
        };
        let continuation = Continuation::exact(continuation).filter(is_plain)?;
        let caller = match method.definition().intrinsic {
            Some(Intrinsic::Jump) => capture::replaceable(cx, at, continuation)?,
            // The generic body counts the call that ends here.
            _ if at.is_tail_call() => cx.engine.counters.is_none().then(|| at.frame.header().caller)?,
            _ => at,
        };
        Some((continuation, caller))
    };
    let Some((continuation, caller)) = plan() else { return run::<true>(at, cx, method, values.first(2), Value::NONE) };
    let value = values.get(1);
    cx.engine.stack.position = at;
    match capture::reinstate(cx, caller, continuation).map(|top| top.with_item(value)) {
        Ok(to) if cx.heap.countdown.tick() => safepoint(cx, to),
        Ok(to) => to,
        Err(thrown) => conclude(cx, at, Conclusion::Store, Err(thrown)),
    }
}
