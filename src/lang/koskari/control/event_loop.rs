//! The event loop that a program runs in, which is made only once something has imported `asyncio`.
//!
//! A program is one coroutine. It is resumed directly until then. At the next chance it suspends, and
//! a task on the loop takes it over for the rest of its life.

use heddle::*;

use super::continuation::{Purpose, Root};
use super::{call_demanded, routines};
use crate::lang::python::system::{import_module, modules};
use crate::lang::python::text::repr;

static RUNNER: Key = Key::new();

pub(super) fn asyncio<'v>(cx: &mut Context<'v>) -> Result<Value<'v>> {
    import_module(cx, "asyncio")
}

fn loaded<'v>(cx: &Context<'v>) -> Option<Value<'v>> {
    modules(cx).get_str(cx, "asyncio").and_then(Value::some)
}

pub(super) fn is_future(cx: &mut Context, value: Value) -> Result<bool> {
    let Some(asyncio) = loaded(cx) else { return Ok(false) };
    Ok(cx
        .find_attr(asyncio, cx.name("Future"))?
        .and_then(Class::exact)
        .is_some_and(|class| cx.is_instance(value, class)))
}

/// Whether a loop is running.
fn is_running(cx: &mut Context) -> Result<bool> {
    loaded(cx)
        .map_or(Ok(false), |asyncio| cx.call_method(asyncio, "_get_running_loop", &[]).map(|found| !found.is_none()))
}

/// Lets the loop take the program over, if it is wanted and the program's own coroutine is the nearest.
pub fn start_join<'v>(cx: &mut Context<'v>) -> Result<Step<'v>> {
    let nearest = || Root::all(cx).map(|root| root.purpose(cx)).find(|&purpose| purpose != Purpose::Form);
    let is_due = loaded(cx).is_some() && nearest() == Some(Purpose::Program) && !is_running(cx)?;
    Ok(if is_due { cx.start_suspend(Value::NONE)? } else { None }.unwrap_or(Step::done(Value::NONE)))
}

fn run_as_task<'v>(cx: &mut Context<'v>, asyncio: Value, coroutine: Generator) -> Result<Value<'v>> {
    let runner = cx.stored(&RUNNER).and_then(Value::some).map_or_else(|| cx.call_method(asyncio, "Runner", &[]), Ok)?;
    cx.store(&RUNNER, runner);
    cx.call_method(runner, "run", &[*coroutine])
}

/// Resumes the coroutine until it ends or the loop is wanted. With no other task, it has nothing to wait for.
fn drive<'v>(cx: &mut Context<'v>, coroutine: Generator<'v>) -> Result<Value<'v>> {
    let signal = cx.root(Value::NONE);
    let step = cx.retry(|cx| {
        let step = match (signal.get(cx).some(), loaded(cx)) {
            (None, Some(asyncio)) => return run_as_task(cx, asyncio, coroutine).map(|result| Some(Step::done(result))),
            (None, None) => coroutine.start_send(cx, Value::NONE)?,
            (Some(unknown), _) => {
                let message = format!("Task got bad yield: {}", repr(cx, unknown)?);
                coroutine.start_throw(cx, Exception::new(cx, &classes::RUNTIME_ERROR, &[*cx.str(message)]))?
            }
        };
        let yielded = cx.finish(step)?.bound();
        signal.set(cx, yielded.unwrap_or(Value::NONE));
        Ok(yielded.is_none().then(|| Step::done(cx.take_returned())))
    })?;
    cx.finish(step)
}

/// Makes a call as a program, and gives its result. One program inside another cannot suspend.
pub fn run<'v>(cx: &mut Context<'v>, callee: Value, args: &[Value]) -> Result<Value<'v>> {
    if !cx.marks().is_empty() || is_running(cx)? {
        return call_demanded(cx, callee, args);
    }
    let operands = [*Root::new(cx, Purpose::Program), callee, *Tuple::new(cx, args), Value::NONE];
    let rooted = routines::rooted(cx)?;
    let coroutine = routines::start_coroutine(cx, *rooted, Args::new(&operands)).and_then(|step| cx.finish(step))?;
    drive(cx, Generator::from_slot(coroutine))
}

/// Cancels the tasks that are left, and closes the loop if there is one.
pub fn close(cx: &mut Context) -> Result<()> {
    let Some(runner) = cx.stored(&RUNNER).and_then(Value::some) else { return Ok(()) };
    cx.store(&RUNNER, Value::NONE);
    cx.call_method(runner, "close", &[]).map(drop)
}
