//! `aiter` and `anext`.

use heddle::*;

use super::OwnAwaitable;
use super::delegation::{as_asynchronous, not_awaitable, start_awaitable};
use super::resume::{exception_to_throw, or_stop, start_close_any, start_throw};

static NEXT_OR_DEFAULT: ClassDef = ClassDef::new("anext_awaitable")
    .fields(NextOrDefault::FIELDS)
    .members(&[NextOrDefaultMembers::ALL, OwnAwaitable::ALL])
    .sealed();

/// Awaits the next item, and gives a default at the end.
#[record(NEXT_OR_DEFAULT)]
struct NextOrDefault<'v> {
    awaitable: Value<'v>,
    default: Value<'v>,
    /// What awaiting delegates to, once that has started.
    iterator: Value<'v>,
}

impl<'v> NextOrDefault<'v> {
    fn delegate(self, cx: &mut Context<'v>) -> Result<Value<'v>> {
        if self.iterator(cx).is_none() {
            let awaitable = self.awaitable(cx);
            let step = start_awaitable(cx, awaitable)?.ok_or_else(|| not_awaitable(cx, awaitable))?;
            let iterator = cx.finish(step)?;
            self.set_iterator(cx, iterator);
        }
        Ok(self.iterator(cx))
    }

    fn resume(
        self,
        cx: &mut Context<'v>,
        start: impl FnOnce(&mut Context<'v>, Value<'v>) -> Result<Step<'v>>,
    ) -> Result<Step<'v>> {
        let delegate = self.delegate(cx)?;
        start(cx, delegate).then(cx, &[self.default(cx)], |cx, outcome, [default, ..]| {
            Ok(cx.tolerate(outcome, &classes::STOP_ASYNC_ITERATION)?.map_or_else(|| cx.end_with(default), Step::done))
        })
    }
}

#[natives]
impl NextOrDefaultMembers {
    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: NextOrDefault<'v>) -> Result<Step<'v>> {
        this.resume(cx, |cx, delegate| cx.start_send(delegate, Value::NONE))
    }

    /// Resumes it with a value.
    fn send<'v>(cx: &mut Context<'v>, this: NextOrDefault<'v>, value: Value<'v>) -> Result<Step<'v>> {
        let step = this.resume(cx, |cx, delegate| cx.start_send(delegate, value));
        or_stop(cx, step)
    }

    /// Raises an exception where it is waiting.
    fn throw<'v>(
        cx: &mut Context<'v>,
        this: NextOrDefault<'v>,
        kind: Value<'v>,
        value: OrNone<Value<'v>>,
        traceback: OrNone<Value<'v>>,
    ) -> Result<Step<'v>> {
        let exception = exception_to_throw(cx, kind, value, traceback)?;
        let step = this.resume(cx, |cx, delegate| start_throw(cx, delegate, exception));
        or_stop(cx, step)
    }

    /// Closes what it is waiting for.
    fn close<'v>(cx: &mut Context<'v>, this: NextOrDefault<'v>) -> Result<Step<'v>> {
        let delegate = this.delegate(cx)?;
        start_close_any(cx, delegate)
    }
}

#[natives]
impl AsyncFunctions {
    /// Gives an asynchronous iterator over an object.
    fn aiter<'v>(cx: &mut Context<'v>, iterable: Value<'v>) -> Result<Value<'v>> {
        let iterable = as_asynchronous(cx, iterable)?;
        match cx.call_special(iterable, Special::AsyncIter, &[])? {
            Some(iterator) if cx.lookup_special(iterator, Special::AsyncNext).is_some() => Ok(iterator),
            Some(other) => {
                Err(cx.type_error(format!("aiter() returned not an async iterator of type '{}'", cx.type_name(other))))
            }
            None => Err(cx.type_error(format!("'{}' object is not an async iterable", cx.type_name(iterable)))),
        }
    }

    /// Gives an awaitable for an asynchronous iterator's next item, or for the default at its end.
    fn anext<'v>(cx: &mut Context<'v>, iterator: Value<'v>, default: Option<Value<'v>>) -> Result<Value<'v>> {
        let iterator = as_asynchronous(cx, iterator)?;
        let awaitable = cx.call_special(iterator, Special::AsyncNext, &[])?;
        let refusal = || cx.type_error(format!("'{}' object is not an async iterator", cx.type_name(iterator)));
        let awaitable = awaitable.ok_or_else(refusal)?;
        Ok(default.map_or(awaitable, |default| *NextOrDefault::create(cx, &[awaitable, default])))
    }
}
