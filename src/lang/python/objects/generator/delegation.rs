//! The helpers behind `yield from`, `await` and `async for`.

use heddle::bytecode::FunctionKind;
use heddle::*;

use super::super::support::{native, runtime_error};
use super::Annex;
use super::asynchronous::{self, is_request};
use super::resume::{start_close_any, start_throw};

/// The key, in a function's annex, that `types.coroutine` sets.
const AWAITABLE: &str = "awaitable";

/// `types.coroutine(callable)`.
pub fn make_awaitable<'v>(cx: &mut Context<'v>, callable: Value<'v>) -> Value<'v> {
    match Function::exact(callable).map(|function| (function, function.code(cx).bytecode().kind)) {
        Some((function, FunctionKind::Generator)) => function.annex(cx).set_str(cx, AWAITABLE, true),
        Some((_, FunctionKind::Coroutine)) => {}
        _ => return *native(cx, AwaitableCall::ALL, "wrapped").bind(cx, callable),
    }
    callable
}

#[natives]
impl AwaitableCall {
    /// Calls something, and lets a generator that it gives be awaited.
    fn wrapped<'v>(cx: &mut Context<'v>, callable: Value<'v>, args: Args<'_, 'v>) -> Result<Step<'v>> {
        cx.start_call(callable, args).then(cx, &[], |cx, result, _| {
            let result = result?;
            Generator::exact(result).inspect(|&generator| Annex::get(cx, generator).set_is_awaitable(cx, true));
            Ok(Step::done(result))
        })
    }
}

fn gives_awaitables(cx: &Context, function: Function) -> bool {
    function.existing_annex(cx).is_some_and(|annex| annex.get_str(cx, AWAITABLE).is_some())
}

/// Whether a value is a coroutine, or a generator that stands in for one.
#[inline]
fn is_coroutine(cx: &Context, value: Value) -> bool {
    Generator::exact(value).is_some_and(|generator| match generator.flavor() {
        FunctionKind::Generator => {
            gives_awaitables(cx, generator.function(cx))
                || Annex::existing(cx, generator).is_some_and(|annex| annex.is_awaitable(cx))
        }
        flavor => flavor == FunctionKind::Coroutine,
    })
}

/// Starts to find the iterator that awaiting a value delegates to, if it can be awaited.
pub fn start_awaitable<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Step<'v>>> {
    if is_coroutine(cx, value) || is_request(cx, value) {
        return Ok(Some(Step::done(value)));
    }
    let Some(method) = cx.lookup_special(value, Special::Await) else { return Ok(None) };
    let step = cx.start_member(method, value, Args::new(&[])).then(cx, &[], |cx, iterator, _| match iterator? {
        iterator if is_coroutine(cx, iterator) => Err(cx.type_error("__await__() returned a coroutine")),
        iterator if cx.is_iterator(iterator) => Ok(Step::done(iterator)),
        other => Err(cx.type_error(format!("__await__() returned non-iterator of type '{}'", cx.type_name(other)))),
    });
    step.map(Some)
}

/// A resumable generator is asynchronous too, though its class is not. Any other value is itself.
pub fn as_asynchronous<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Value<'v>> {
    match Generator::exact(value).filter(|generator| generator.function(cx).code(cx).bytecode().is_resumable) {
        Some(_) => cx.call_method(value, "__aiter__", &[]),
        None => Ok(value),
    }
}

pub fn not_awaitable(cx: &Context, value: Value) -> Thrown {
    cx.type_error(format!("'{}' object can't be awaited", cx.type_name(value)))
}

#[natives]
impl DelegationHelpers {
    fn delegate<'v>(cx: &mut Context<'v>, iterable: Value<'v>) -> Result<Step<'v>> {
        if Generator::exact(iterable).is_none_or(|generator| generator.flavor() != FunctionKind::Coroutine) {
            cx.start_iter(iterable)
        } else if cx.caller(0).is_some_and(|caller| gives_awaitables(cx, caller.function)) {
            Ok(Step::done(iterable))
        } else {
            Err(cx.type_error("cannot 'yield from' a coroutine object in a non-coroutine generator"))
        }
    }

    #[intrinsic(Await)]
    fn awaitable<'v>(cx: &mut Context<'v>, value: Value<'v>, method: Option<Str<'v>>) -> Result<Step<'v>> {
        if let Some(coroutine) =
            Generator::exact(value).filter(|generator| generator.flavor() == FunctionKind::Coroutine)
        {
            return match coroutine.state(cx) {
                GeneratorState::Suspended => Err(runtime_error(cx, "coroutine is being awaited already")),
                _ => Ok(Step::done(value)),
            };
        }
        start_awaitable(cx, value)?.ok_or_else(|| match method {
            Some(method) => cx.type_error(format!(
                "'async with' received an object from {method} that does not implement __await__: {}",
                cx.type_name(value)
            )),
            None => not_awaitable(cx, value),
        })
    }

    fn delegate_throw<'v>(cx: &mut Context<'v>, delegate: Value<'v>, exception: Exception<'v>) -> Result<Step<'v>> {
        // Catching it put this call in the traceback. It goes there again if it comes back out.
        exception.set_traceback(cx, exception.traceback(cx).and_then(|traceback| traceback.next(cx)));
        if cx.is_a(*exception, &classes::GENERATOR_EXIT) {
            return start_close_any(cx, delegate).then(cx, &[*exception], |cx, closed, [exit, ..]| {
                closed.and_then(|_| Err(cx.reraise(Exception::from_slot(exit))))
            });
        }
        start_throw(cx, delegate, exception).then(cx, &[], |cx, yielded, _| match yielded?.bound() {
            Some(yielded) => (false, yielded).into_step(cx),
            None => (true, cx.take_returned()).into_step(cx),
        })
    }

    fn async_iter<'v>(cx: &mut Context<'v>, iterable: Value<'v>) -> Result<Step<'v>> {
        let iterable = as_asynchronous(cx, iterable)?;
        let step = cx.start_special(iterable, Special::AsyncIter, &[])?.ok_or_else(|| {
            cx.type_error(format!(
                "'async for' requires an object with __aiter__ method, got {}",
                cx.type_name(iterable)
            ))
        });
        step.then(cx, &[], |cx, iterator, _| match iterator? {
            iterator if cx.lookup_special(iterator, Special::AsyncNext).is_some() => Ok(Step::done(iterator)),
            other => Err(cx.type_error(format!(
                "'async for' received an object from __aiter__ that does not implement __anext__: {}",
                cx.type_name(other)
            ))),
        })
    }

    fn async_advance<'v>(cx: &mut Context<'v>, iterator: Value<'v>) -> Result<Step<'v>> {
        match Generator::exact(iterator).filter(|generator| generator.flavor() == FunctionKind::AsyncGenerator) {
            Some(generator) => asynchronous::start_advance(cx, generator),
            None => Ok(Step::done(iterator)),
        }
    }

    fn async_next<'v>(cx: &mut Context<'v>, iterator: Value<'v>) -> Result<Step<'v>> {
        if let Some(request) = asynchronous::take_unfinished(cx, iterator) {
            return Ok(Step::done(request));
        }
        let step = cx.start_special(iterator, Special::AsyncNext, &[])?.ok_or_else(|| {
            cx.type_error(format!(
                "'async for' requires an iterator with __anext__ method, got {}",
                cx.type_name(iterator)
            ))
        });
        step.then(cx, &[], |cx, awaitable, _| {
            let awaitable = awaitable?;
            start_awaitable(cx, awaitable)?.ok_or_else(|| {
                cx.type_error(format!(
                    "'async for' received an invalid object from __anext__: {}",
                    cx.type_name(awaitable)
                ))
            })
        })
    }

    fn ends_async_loop(cx: &Context, exception: Value) -> bool {
        cx.is_a(exception, &classes::STOP_ASYNC_ITERATION)
    }

    fn mark_awaited<'v>(cx: &Context<'v>, value: Value<'v>) -> Value<'v> {
        asynchronous::mark_awaited(cx, value)
    }
}
