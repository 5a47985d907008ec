//! `await`, in any function: what the awaitable yields suspends every frame above the nearest coroutine.

use heddle::*;

use super::defer::Defer;
use super::event_loop;
use crate::lang::koskari::data::errors;
use crate::lang::python::objects::{start_awaitable, start_close_any, start_throw};

fn violation(cx: &Context) -> Thrown {
    cx.error(&errors::SYNC_VIOLATION, "async suspension is not allowed in demand_sync")
}

/// Resumes an awaitable's iterator with the outcome of its last suspension, and goes on until it ends.
fn resume<'v>(cx: &mut Context<'v>, outcome: Result<Value<'v>>, [iterator, ..]: [Value<'v>; 3]) -> Result<Step<'v>> {
    let step = match outcome.map_err(|thrown| cx.catch_any(thrown)) {
        Ok(sent) => cx.start_send(iterator, sent),
        Err(Ok(exit)) if cx.is_a(*exit, &classes::GENERATOR_EXIT) => return abandon(cx, iterator, exit),
        Err(exception) => start_throw(cx, iterator, exception?),
    };
    step.then(cx, &[iterator], |cx, yielded, [iterator, ..]| {
        let Some(payload) = yielded?.bound() else { return Ok(Step::done(cx.take_returned())) };
        match cx.start_suspend(payload)? {
            Some(step) => Ok(step).then(cx, &[iterator], resume),
            None => cx.catch_any(violation(cx)).and_then(|error| abandon(cx, iterator, error)),
        }
    })
}

/// Closes an iterator, and then raises an exception.
fn abandon<'v>(cx: &mut Context<'v>, iterator: Value, reason: Exception) -> Result<Step<'v>> {
    start_close_any(cx, iterator).then(cx, &[*reason], |cx, closed, [reason, ..]| {
        closed.and_then(|_| Err(cx.reraise(Exception::from_slot(reason))))
    })
}

/// Awaits a value. One that cannot be awaited is its own result.
pub(super) fn start_await<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Step<'v>> {
    if let Some(step) = Defer::of(cx, value).and_then(|handle| handle.start_in_place(cx)) {
        return step;
    }
    let Some(step) = start_awaitable(cx, value)? else { return Ok(Step::done(value)) };
    Ok(step).then(cx, &[], |cx, iterator, _| resume(cx, Ok(Value::NONE), [iterator?, Value::NONE, Value::NONE]))
}

/// Awaits the result of a call, unless it is a handle on something that is meant to run later.
pub(super) fn await_implicitly<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Step<'v>> {
    let is_left_alone = Generator::exact(value).is_none()
        && (cx.lookup_special(value, Special::Await).is_none()
            || Defer::of(cx, value).is_some()
            || event_loop::is_future(cx, value)?);
    if is_left_alone { Ok(Step::done(value)) } else { start_await(cx, value) }
}

#[natives]
impl Helpers {
    /// With nothing to await, it lets other tasks run.
    #[name("await")]
    #[intrinsic(Domestic)]
    fn wait<'v>(cx: &mut Context<'v>, awaitable: Option<Value<'v>>) -> Result<Step<'v>> {
        if let Some(awaitable) = awaitable {
            return start_await(cx, awaitable);
        }
        cx.start_suspend(Value::NONE)?
            .ok_or_else(|| violation(cx))
            .then(cx, &[], |_, sent, _| sent.map(|_| Step::done(Value::NONE)))
    }

    #[intrinsic(Domestic)]
    fn payload<'v>(cx: &Context<'v>, suspension: Continuation<'v>) -> Value<'v> {
        suspension.payload(cx)
    }

    fn raise_in<'v>(cx: &mut Context<'v>, suspension: Continuation<'v>, exception: Exception<'v>) -> Result<Step<'v>> {
        suspension.start_raise(cx, exception)
    }
}
