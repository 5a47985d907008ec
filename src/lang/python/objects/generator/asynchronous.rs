//! Asynchronous generators, and the awaitables that drive them.
//!
//! The generator's frame suspends both to `await` and to `yield`. It wraps what it awaits, and a
//! request passes that on to the event loop until it sees a bare value. `async for` makes a request
//! only once the generator has to wait.

use heddle::*;

use super::super::support::runtime_error;
use super::resume::{exception_to_throw, generator_exit, or_stop};
use super::{Annex, OwnAwaitable};
use crate::lang::python::containers::{named_tuple, new_named_tuple};

static AWAITED: ClassDef = ClassDef::new("async_generator_wrapped_value").fields(Awaited::FIELDS).sealed();
static SEND_REQUEST: ClassDef = ClassDef::new("async_generator_asend")
    .fields(Request::FIELDS)
    .members(&[RequestMembers::ALL, OwnAwaitable::ALL])
    .sealed();
static THROW_REQUEST: ClassDef = ClassDef::new("async_generator_athrow").extends(&SEND_REQUEST).sealed();

named_tuple!(static HOOKS = "builtins"."asyncgen_hooks" { firstiter, finalizer });

static FIRST_ITERATION_HOOK: Key = Key::new();
static FINALIZER_HOOK: Key = Key::new();

#[record(AWAITED)]
struct Awaited<'v> {
    value: Value<'v>,
}

pub fn mark_awaited<'v>(cx: &Context<'v>, value: Value) -> Value<'v> {
    *Awaited::create(cx, &[value])
}

/// Starts a step of `async for`. It gives the item, or the generator if a request has to take over.
pub fn start_advance<'v>(cx: &mut Context<'v>, generator: Generator<'v>) -> Result<Step<'v>> {
    let annex = announced(cx, generator)?;
    if annex.is_driven(cx) {
        return Ok(Step::done(*generator));
    }
    annex.set_is_driven(cx, true);
    generator.start_send(cx, Value::NONE).then(cx, &[*generator, *annex], |cx, outcome, [generator, annex, _]| {
        let annex = Annex::from_slot(annex);
        if let Ok(value) = outcome
            && (value.is(generator) || Awaited::of(cx, value).is_some())
        {
            let request = Request::create(cx, &[generator, Value::int(Action::Replay as i32), value, Value::TRUE]);
            annex.set_unfinished(cx, request);
            return Ok(Step::done(generator));
        }
        annex.set_is_driven(cx, false);
        outcome?.bound().map(Step::done).ok_or_else(|| stop_async_iteration(cx))
    })
}

/// The request that [`start_advance`] has just left with an iterator.
pub fn take_unfinished<'v>(cx: &mut Context<'v>, iterator: Value) -> Option<Value<'v>> {
    let annex = Annex::existing(cx, Generator::exact(iterator)?)?;
    annex.unfinished(cx).some().inspect(|_| annex.set_unfinished(cx, ()))
}

/// A generator's annex, once the event loop's hooks have seen it.
#[inline]
fn announced<'v>(cx: &mut Context<'v>, generator: Generator<'v>) -> Result<Annex<'v>> {
    let annex = Annex::get(cx, generator);
    if !annex.is_announced(cx) {
        annex.set_is_announced(cx, true);
        annex.set_finalizer(cx, cx.stored(&FINALIZER_HOOK));
        if let Some(hook) = cx.stored(&FIRST_ITERATION_HOOK).and_then(Value::some) {
            cx.call(hook, &[*generator])?;
        }
    }
    Ok(annex)
}

pub fn is_request(cx: &Context, value: Value) -> bool {
    Request::of(cx, value).is_some()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Send,
    Throw,
    Close,
    /// Send, after passing on what the generator has suspended with already.
    Replay,
}

impl FromSlot<'_> for Action {
    fn from_slot(value: Value) -> Self {
        [Self::Send, Self::Throw, Self::Close, Self::Replay][usize::from_slot(value)]
    }
}

/// What `asend`, `athrow` and `aclose` give.
#[record(SEND_REQUEST)]
struct Request<'v> {
    generator: Generator<'v>,
    action: Action,
    /// The value to send or to replay, or the exception to throw.
    argument: Value<'v>,
    has_started: bool,
    has_ended: bool,
}

fn stop_async_iteration(cx: &Context) -> Thrown {
    cx.raise(Exception::new(cx, &classes::STOP_ASYNC_ITERATION, &[]))
}

impl<'v> Request<'v> {
    fn new(cx: &mut Context<'v>, generator: Generator<'v>, action: Action, argument: Value) -> Result<Self> {
        announced(cx, generator)?;
        let class = cx.class(if action == Action::Send { &SEND_REQUEST } else { &THROW_REQUEST });
        Self::create_as(cx, class, &[*generator, Value::int(action as i32), argument])
    }

    /// Takes hold of the generator, and tells whether this is the request's first step.
    fn begin(self, cx: &mut Context<'v>) -> Result<bool> {
        let (action, annex) = (self.action(cx), Annex::get(cx, self.generator(cx)));
        if self.has_ended(cx) {
            let methods = if action == Action::Send { "__anext__()/asend()" } else { "aclose()/athrow()" };
            return Err(runtime_error(cx, format!("cannot reuse already awaited {methods}")));
        } else if self.has_started(cx) {
            return Ok(false);
        } else if annex.is_driven(cx) {
            self.set_has_ended(cx, true);
            let method = ["anext(): ", "athrow(): ", "aclose(): "][action as usize];
            return Err(runtime_error(cx, format!("{method}asynchronous generator is already running")));
        }
        self.set_has_started(cx, true);
        annex.set_is_driven(cx, true);
        Ok(true)
    }

    fn end(self, cx: &mut Context<'v>) {
        self.set_has_ended(cx, true);
        Annex::get(cx, self.generator(cx)).set_is_driven(cx, false);
    }

    fn start_send(self, cx: &mut Context<'v>, sent: Value) -> Result<Step<'v>> {
        let (is_first, generator, argument) = (self.begin(cx)?, self.generator(cx), self.argument(cx));
        let step = match self.action(cx) {
            Action::Replay => {
                self.set_action(cx, Action::Send as usize);
                Ok(Step::done(argument))
            }
            _ if !is_first => generator.start_send(cx, sent),
            Action::Send => generator.start_send(cx, sent.some().unwrap_or(argument)),
            _ if generator.state(cx) == GeneratorState::Finished => {
                self.end(cx);
                return Ok(cx.end_with(Value::NONE));
            }
            _ if !sent.is_none() => Err(runtime_error(cx, "can't send non-None value to a just-started coroutine")),
            action => {
                Annex::get(cx, generator).set_is_closed(cx, action == Action::Close);
                generator.start_throw(cx, Exception::from_slot(argument))
            }
        };
        step.then(cx, &[*self], Self::settle)
    }

    fn start_throw(self, cx: &mut Context<'v>, exception: Exception) -> Result<Step<'v>> {
        self.begin(cx)?;
        self.generator(cx).start_throw(cx, exception).then(cx, &[*self], Self::settle)
    }

    /// Passes on what the generator awaits, and ends the request at anything else.
    fn settle<'w>(cx: &mut Context<'w>, outcome: Result<Value<'w>>, [this, ..]: [Value<'w>; 3]) -> Result<Step<'w>> {
        let this = Request::from_slot(this);
        let yielded = match outcome.map(Value::bound) {
            Ok(Some(value)) => match Awaited::of(cx, value) {
                Some(awaited) => return Ok(Step::done(awaited.value(cx))),
                None => Ok(Some(value)),
            },
            other => other,
        };
        this.end(cx);
        let is_closing = this.action(cx) == Action::Close;
        match yielded {
            Ok(Some(_)) if is_closing => Err(runtime_error(cx, "async generator ignored GeneratorExit")),
            Ok(Some(item)) => Ok(cx.end_with(item)),
            Ok(None) if is_closing => Ok(cx.end_with(Value::NONE)),
            Ok(None) => Err(stop_async_iteration(cx)),
            Err(thrown) if is_closing => cx.catch(thrown, &classes::GENERATOR_EXIT).map(|_| cx.end_with(Value::NONE)),
            Err(thrown) => Err(thrown),
        }
    }
}

#[natives]
impl RequestMembers {
    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Request<'v>) -> Result<Step<'v>> {
        this.start_send(cx, Value::NONE)
    }

    /// Resumes the generator with a value.
    fn send<'v>(cx: &mut Context<'v>, this: Request<'v>, value: Value<'v>) -> Result<Step<'v>> {
        let step = this.start_send(cx, value);
        or_stop(cx, step)
    }

    /// Raises an exception where the generator is waiting.
    fn throw<'v>(
        cx: &mut Context<'v>,
        this: Request<'v>,
        kind: Value<'v>,
        value: OrNone<Value<'v>>,
        traceback: OrNone<Value<'v>>,
    ) -> Result<Step<'v>> {
        let step = exception_to_throw(cx, kind, value, traceback).and_then(|exception| this.start_throw(cx, exception));
        or_stop(cx, step)
    }

    /// Raises `GeneratorExit` where the generator is waiting.
    fn close<'v>(cx: &mut Context<'v>, this: Request<'v>) -> Result<Step<'v>> {
        if this.has_ended(cx) {
            return Ok(Step::done(Value::NONE));
        }
        this.start_throw(cx, generator_exit(cx)).then(cx, &[], |cx, outcome, _| {
            let outcome = cx.tolerate(outcome, &classes::GENERATOR_EXIT);
            match cx.tolerate(outcome, &classes::STOP_ASYNC_ITERATION)?.flatten().and_then(Value::bound) {
                Some(_) => Err(runtime_error(cx, "coroutine ignored GeneratorExit")),
                None => Ok(Step::done(Value::NONE)),
            }
        })
    }
}

#[natives]
impl AsyncGeneratorMembers {
    fn __aiter__(this: Generator) -> Generator {
        this
    }

    fn __anext__<'v>(cx: &mut Context<'v>, this: Generator<'v>) -> Result<Request<'v>> {
        Request::new(cx, this, Action::Send, Value::NONE)
    }

    /// Gives an awaitable that resumes it with a value.
    fn asend<'v>(cx: &mut Context<'v>, this: Generator<'v>, value: Value<'v>) -> Result<Request<'v>> {
        Request::new(cx, this, Action::Send, value)
    }

    /// Gives an awaitable that raises an exception where it is waiting.
    fn athrow<'v>(
        cx: &mut Context<'v>,
        this: Generator<'v>,
        kind: Value<'v>,
        value: OrNone<Value<'v>>,
        traceback: OrNone<Value<'v>>,
    ) -> Result<Request<'v>> {
        let exception = exception_to_throw(cx, kind, value, traceback)?;
        Request::new(cx, this, Action::Throw, *exception)
    }

    /// Gives an awaitable that raises `GeneratorExit` where it is waiting.
    fn aclose<'v>(cx: &mut Context<'v>, this: Generator<'v>) -> Result<Request<'v>> {
        Request::new(cx, this, Action::Close, *generator_exit(cx))
    }
}

/// The functions of `sys` by which an event loop keeps track of asynchronous generators.
#[natives]
impl AsyncGeneratorHooks {
    /// Sets what is called when an asynchronous generator starts, and when one is abandoned.
    fn set_asyncgen_hooks(
        cx: &Context,
        #[named] firstiter: Option<Value>,
        #[named] finalizer: Option<Value>,
    ) -> Result<()> {
        for (key, name, hook) in
            [(&FINALIZER_HOOK, "finalizer", finalizer), (&FIRST_ITERATION_HOOK, "firstiter", firstiter)]
        {
            match hook {
                Some(hook) if hook.is_none() || cx.is_callable(hook) => cx.store(key, hook),
                Some(other) => {
                    return Err(cx.type_error(format!("callable {name} expected, got {}", cx.type_name(other))));
                }
                None => {}
            }
        }
        Ok(())
    }

    /// Gives those two hooks.
    fn get_asyncgen_hooks<'v>(cx: &mut Context<'v>) -> Result<Value<'v>> {
        let hooks = [&FIRST_ITERATION_HOOK, &FINALIZER_HOOK].map(|key| cx.stored(key).into_value(cx));
        new_named_tuple(cx, &HOOKS, &hooks)
    }
}
