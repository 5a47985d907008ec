//! Both kinds of iteration, each made to serve as the other.
//!
//! A Koskari generator is a plain one of the core's, since awaiting suspends it along with its consumer.
//! It gets the methods of an asynchronous generator here, and an asynchronous iterator gets those of a plain one.

use heddle::bytecode::FunctionKind;
use heddle::*;

use super::routines;
use super::waiting::start_await;
use crate::lang::python::objects::{start_close_any, start_throw};

static AWAITING: ClassDef = ClassDef::new("async_iterator")
    .module("koskari.lib")
    .fields(Awaiting::FIELDS)
    .members(&[AwaitingMembers::ALL])
    .sealed();

/// A plain iterator that awaits each item of an asynchronous one.
#[record(AWAITING)]
struct Awaiting<'v> {
    source: Value<'v>,
}

pub(super) fn install(cx: &mut Context) {
    let class = cx.class(&classes::GENERATOR);
    class.set_member(cx, cx.special(Special::GetAttr), *Native::new(cx, &Fallback::ALL[0], *class));
}

#[natives]
impl Fallback {
    fn __getattr__<'v>(cx: &mut Context<'v>, this: Generator<'v>, name: Name<'v>) -> Result<Value<'v>> {
        let is_koskari = this.function(cx).code(cx).bytecode().is_resumable;
        let Some(method) = Asynchronous::ALL.iter().find(|method| is_koskari && name.text() == method.signature.name)
        else {
            return Err(cx.missing_attribute(*this, name));
        };
        let native = Native::new(cx, method, Value::NONE);
        let function = if name.text() == "__aiter__" { *native } else { *routines::resumable(cx, native)? };
        Ok(*Method::new(cx, function, *this))
    }
}

fn or_stop<'v>(cx: &mut Context<'v>, item: Result<Value<'v>>, _: [Value<'v>; 3]) -> Result<Step<'v>> {
    item?.bound().map(Step::done).ok_or_else(|| cx.raise(Exception::new(cx, &classes::STOP_ASYNC_ITERATION, &[])))
}

#[natives]
impl Asynchronous {
    fn __aiter__<'v>(cx: &Context<'v>, generator: Generator<'v>) -> Awaiting<'v> {
        Awaiting::create(cx, &[*generator])
    }

    fn __anext__<'v>(cx: &mut Context<'v>, generator: Generator<'v>) -> Result<Step<'v>> {
        Self::asend(cx, generator, Value::NONE)
    }

    /// Resumes it with a value, and gives what it yields next.
    fn asend<'v>(cx: &mut Context<'v>, generator: Generator<'v>, value: Value<'v>) -> Result<Step<'v>> {
        generator.start_send(cx, value).then(cx, &[], or_stop)
    }

    /// Raises an exception where it is waiting, and gives what it yields next.
    fn athrow<'v>(cx: &mut Context<'v>, generator: Generator<'v>, exception: Value<'v>) -> Result<Step<'v>> {
        let exception = cx.instantiate_exception(exception)?;
        start_throw(cx, *generator, exception).then(cx, &[], or_stop)
    }

    /// Raises `GeneratorExit` where it is waiting.
    fn aclose<'v>(cx: &mut Context<'v>, generator: Generator<'v>) -> Result<Step<'v>> {
        start_close_any(cx, *generator).then(cx, &[], |_, closed, _| closed.map(|_| Step::done(Value::NONE)))
    }
}

#[natives]
impl Stepping {
    fn step<'v>(cx: &mut Context<'v>, iterator: Value<'v>) -> Result<Step<'v>> {
        cx.start_next(iterator).then(cx, &[], or_stop)
    }
}

/// Lets Python's `async for` drive a plain iterator whose steps may suspend.
#[natives]
impl AsyncIteration {
    fn __aiter__<'v>(this: Value<'v>) -> Value<'v> {
        this
    }

    fn __anext__<'v>(cx: &mut Context<'v>, this: Value<'v>) -> Result<Step<'v>> {
        let step = Native::new(cx, &Stepping::ALL[0], Value::NONE);
        routines::resumable(cx, step).and_then(|step| cx.start_call(*step, Args::new(&[this])))
    }
}

impl<'v> Awaiting<'v> {
    /// Calls a method of the source, and awaits its result once. At the end it gives [`Value::UNBOUND`].
    fn start_method(self, cx: &mut Context<'v>, name: &str, args: &[Value]) -> Result<Step<'v>> {
        let method = cx.get_attr(self.source(cx), cx.name(name))?;
        let step = cx.start_call(method, Args::new(args)).then(cx, &[], |cx, awaitable, _| start_await(cx, awaitable?));
        step.then(cx, &[], |cx, item, _| {
            Ok(cx.tolerate(item, &classes::STOP_ASYNC_ITERATION)?.map_or_else(|| cx.end_with(Value::NONE), Step::done))
        })
    }

    fn start_or_stop(self, cx: &mut Context<'v>, name: &str, argument: Value) -> Result<Step<'v>> {
        self.start_method(cx, name, &[argument]).then(cx, &[], |cx, item, _| cx.item_or_stop(item?).map(Step::done))
    }

    fn has(self, cx: &mut Context, method: &str) -> Result<bool> {
        Ok(cx.find_attr(self.source(cx), cx.name(method))?.is_some())
    }
}

#[natives]
impl AwaitingMembers {
    fn __iter__(this: Awaiting) -> Awaiting {
        this
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Awaiting<'v>) -> Result<Step<'v>> {
        this.start_method(cx, "__anext__", &[])
    }

    fn __aiter__(this: Awaiting) -> Awaiting {
        this
    }

    fn __anext__<'v>(cx: &mut Context<'v>, this: Awaiting<'v>) -> Result<Step<'v>> {
        let method = cx.get_attr(this.source(cx), cx.name("__anext__"))?;
        cx.start_call(method, Args::new(&[]))
    }

    /// Resumes the source with a value.
    fn send<'v>(cx: &mut Context<'v>, this: Awaiting<'v>, value: Value<'v>) -> Result<Step<'v>> {
        this.start_or_stop(cx, "asend", value)
    }

    /// Raises an exception where the source is waiting, or else here.
    fn throw<'v>(cx: &mut Context<'v>, this: Awaiting<'v>, exception: Exception<'v>) -> Result<Step<'v>> {
        if this.has(cx, "athrow")? { this.start_or_stop(cx, "athrow", *exception) } else { Err(cx.reraise(exception)) }
    }

    /// Closes the source, if it can be closed.
    fn close<'v>(cx: &mut Context<'v>, this: Awaiting<'v>) -> Result<Step<'v>> {
        let step =
            if this.has(cx, "aclose")? { this.start_method(cx, "aclose", &[]) } else { Ok(Step::done(Value::NONE)) };
        step.then(cx, &[], |_, closed, _| closed.map(|_| Step::done(Value::NONE)))
    }
}

/// A plain iterator over an asynchronous iterable, if the value is one.
fn awaiting<'v>(cx: &mut Context<'v>, iterable: Value) -> Result<Option<Value<'v>>> {
    Ok(cx.call_special(iterable, Special::AsyncIter, &[])?.map(|source| *Awaiting::create(cx, &[source])))
}

fn start_iter<'v>(cx: &mut Context<'v>, iterable: Value) -> Result<Step<'v>> {
    let asynchronous = if cx.is_iterable(iterable) { None } else { awaiting(cx, iterable)? };
    asynchronous.map_or_else(|| cx.start_iter(iterable), |iterator| Ok(Step::done(iterator)))
}

/// An iterator, as `for-each` gets one.
pub fn iter<'v>(cx: &mut Context<'v>, iterable: Value) -> Result<Value<'v>> {
    start_iter(cx, iterable).and_then(|step| cx.finish(step))
}

#[natives]
impl Functions {
    /// Returns an iterator over an iterable of either kind.
    fn iter<'v>(cx: &mut Context<'v>, iterable: Value<'v>) -> Result<Step<'v>> {
        start_iter(cx, iterable)
    }

    /// Returns the next item of an iterator of either kind, or the default at its end.
    #[intrinsic(Domestic)]
    fn next<'v>(cx: &mut Context<'v>, iterator: Value<'v>, #[named] default: Option<Value<'v>>) -> Result<Step<'v>> {
        let is_asynchronous = !cx.is_iterator(iterator) && cx.lookup_special(iterator, Special::AsyncNext).is_some();
        let step = cx.start_next(if is_asynchronous { *Awaiting::create(cx, &[iterator]) } else { iterator });
        match default {
            Some(default) => {
                step.then(cx, &[default], |_, item, [default, ..]| Ok(Step::done(item?.bound().unwrap_or(default))))
            }
            None => step.then(cx, &[], |cx, item, _| cx.item_or_stop(item?).map(Step::done)),
        }
    }
}

#[natives]
impl Helpers {
    /// Recovers from the failure to iterate over something plainly.
    fn iterate_asynchronously<'v>(
        cx: &mut Context<'v>,
        failure: Exception<'v>,
        iterable: Value<'v>,
    ) -> Result<Value<'v>> {
        let asynchronous = if cx.is_iterable(iterable) { None } else { awaiting(cx, iterable)? };
        asynchronous.ok_or_else(|| {
            // Catching it put this call in the traceback, and it is about to go there again.
            failure.set_traceback(cx, failure.traceback(cx).and_then(|traceback| traceback.next(cx)));
            cx.reraise(failure)
        })
    }

    /// The iterator for `yield-from`. A callable stands for what it returns.
    fn delegate<'v>(cx: &mut Context<'v>, source: Value<'v>) -> Result<Step<'v>> {
        if Generator::exact(source).is_some_and(|source| source.flavor() == FunctionKind::Coroutine) {
            Err(cx.type_error("coroutine object is not async iterable"))
        } else if cx.is_callable(source) && !cx.is_iterable(source) {
            cx.start_resumable_call(source, Args::new(&[])).then(cx, &[], |cx, source, _| start_iter(cx, source?))
        } else {
            start_iter(cx, source)
        }
    }
}
