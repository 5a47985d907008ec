//! Calls that are put off: `defer` handles, coroutine functions and tasks.

use heddle::*;

use super::parameter::Bindings;
use super::{event_loop, routines};
use crate::lang::koskari::compile::embed;
use crate::lang::python::objects::{start_awaitable, start_close_any, start_throw};

pub(super) static DEFER: ClassDef =
    ClassDef::new("defer").module("koskari.lib").fields(Defer::FIELDS).members(&[DeferMembers::ALL]).sealed();

/// A call that can be awaited once.
#[record(DEFER)]
pub(super) struct Defer<'v> {
    /// A Koskari function that has not been called yet.
    callee: Option<Value<'v>>,
    /// Its arguments, packed. Otherwise the first is the call's result, if that has not been given out.
    values: Option<Value<'v>>,
    names: Value<'v>,
    /// What awaiting the result delegates to.
    iterator: Option<Value<'v>>,
    is_spent: bool,
}

impl<'v> Defer<'v> {
    fn take_call(self, cx: &mut Context<'v>) -> Option<(Value<'v>, Args<'v, 'v>)> {
        let call = (self.callee(cx)?, Args::unpack([self.values(cx)?, self.names(cx)]));
        self.set_callee(cx, ());
        Some(call)
    }

    /// Makes the call in the frame that awaits it, if it has not been made.
    pub fn start_in_place(self, cx: &mut Context<'v>) -> Option<Result<Step<'v>>> {
        let (callee, args) = self.take_call(cx)?;
        self.set_is_spent(cx, true);
        Some(cx.start_resumable_call(callee, args))
    }

    fn settle(self, cx: &mut Context<'v>, callee: Value, args: Args) -> Result<()> {
        let result = cx.call_with(callee, args)?;
        let iterator = start_awaitable(cx, result)?.map(|step| cx.finish(step)).transpose()?;
        self.set_values(cx, result);
        self.set_iterator(cx, iterator);
        Ok(())
    }

    /// Takes one step. At the end it gives [`Value::UNBOUND`], as a generator does.
    fn start_step(self, cx: &mut Context<'v>, resumed: std::result::Result<Value, Exception>) -> Result<Step<'v>> {
        if self.is_spent(cx) {
            return Err(cx.error(&classes::RUNTIME_ERROR, "cannot reuse already awaited defer"));
        }
        self.take_call(cx).map_or(Ok(()), |(callee, args)| self.settle(cx, callee, args))?;
        let step = match (self.iterator(cx), resumed) {
            (Some(iterator), Ok(sent)) => cx.start_send(iterator, sent),
            (Some(iterator), Err(exception)) => start_throw(cx, iterator, exception),
            (None, Ok(_)) => Ok(cx.end_with(self.values(cx).into_value(cx))),
            (None, Err(exception)) => Err(cx.raise(exception)),
        };
        step.then(cx, &[*self], |cx, yielded, [this, ..]| {
            Defer::from_slot(this).set_is_spent(cx, !matches!(yielded, Ok(item) if item.bound().is_some()));
            yielded.map(Step::done)
        })
    }

    fn start_method(self, cx: &mut Context<'v>, resumed: std::result::Result<Value, Exception>) -> Result<Step<'v>> {
        self.start_step(cx, resumed).then(cx, &[], |cx, item, _| cx.item_or_stop(item?).map(Step::done))
    }
}

#[natives]
impl DeferMembers {
    /// Makes a handle on a call, whose result is had by awaiting it. A Koskari function does not start until then.
    fn __new__<'v>(cx: &mut Context<'v>, _cls: Class<'v>, callee: Value<'v>, args: Args<'_, 'v>) -> Result<Defer<'v>> {
        if is_koskari_function(cx, callee) {
            let [values, names] = args.pack(cx);
            return Ok(Defer::create(cx, &[callee, values, names]));
        }
        let handle = Defer::create(cx, &[]);
        handle.settle(cx, callee, args).map(|()| handle)
    }

    fn __await__(this: Defer) -> Defer {
        this
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Defer<'v>) -> Result<Step<'v>> {
        this.start_step(cx, Ok(Value::NONE))
    }

    /// Resumes the call with a value, and gives what it next suspends with.
    fn send<'v>(cx: &mut Context<'v>, this: Defer<'v>, value: Value<'v>) -> Result<Step<'v>> {
        this.start_method(cx, Ok(value))
    }

    /// Raises an exception where the call is waiting.
    fn throw<'v>(cx: &mut Context<'v>, this: Defer<'v>, exception: Value<'v>) -> Result<Step<'v>> {
        cx.instantiate_exception(exception).and_then(|exception| this.start_method(cx, Err(exception)))
    }

    /// Abandons the call.
    fn close<'v>(cx: &mut Context<'v>, this: Defer<'v>) -> Result<Step<'v>> {
        this.set_callee(cx, ());
        this.set_is_spent(cx, true);
        this.iterator(cx).map_or(Ok(Step::done(Value::NONE)), |iterator| start_close_any(cx, iterator))
    }

    fn __repr__(cx: &Context, this: Defer) -> &'static str {
        let is_done = this.is_spent(cx) || (this.callee(cx).is_none() && this.iterator(cx).is_none());
        if is_done { "<koskari defer done>" } else { "<koskari defer delegating>" }
    }
}

fn is_koskari_function(cx: &Context, callee: Value) -> bool {
    let function = Function::exact(Method::exact(callee).map_or(callee, |method| method.function(cx)));
    function.is_some_and(|function| function.code(cx).bytecode().is_resumable && !function.is_demanded(cx))
}

/// A Python coroutine function that calls a callee, and has its name.
pub fn coroutine_function<'v>(cx: &mut Context<'v>, callee: Value<'v>) -> Result<Function<'v>> {
    let function = routines::coroutine_function(cx, callee)?;
    for name in ["__module__", "__name__", "__qualname__", "__doc__"].map(|name| cx.name(name)) {
        cx.find_attr(callee, name)?.map_or(Ok(()), |value| cx.set_attr(*function, name, value))?;
    }
    cx.set_attr(*function, cx.name("__wrapped__"), callee).map(|()| function)
}

fn start_task<'v>(
    cx: &mut Context<'v>,
    joined: Result<Value<'v>>,
    [awaitable, ..]: [Value<'v>; 3],
) -> Result<Step<'v>> {
    let (asyncio, marked) = (joined.and_then(|_| event_loop::asyncio(cx))?, routines::marked(cx)?);
    let operands = [Bindings::in_force(cx, 0).into_value(cx), embed::helper_value(cx, "await")?, awaitable];
    let coroutine = routines::start_coroutine(cx, *marked, Args::new(&operands)).and_then(|step| cx.finish(step))?;
    cx.call_method(asyncio, "create_task", &[coroutine]).map(Step::done)
}

#[natives]
impl Functions {
    /// Tells whether a value came from `defer`.
    #[name("defer?")]
    fn is_defer(cx: &Context, value: Value) -> bool {
        cx.is_a(value, &DEFER)
    }

    /// Returns a Python coroutine function that calls a function.
    #[name("coroutine-fn")]
    fn coroutine_function<'v>(cx: &mut Context<'v>, callee: Value<'v>) -> Result<Function<'v>> {
        coroutine_function(cx, callee)
    }

    /// Schedules an awaitable on the event loop, with the parameters that are bound here, and returns its task.
    #[name("create-task")]
    fn create_task<'v>(cx: &mut Context<'v>, awaitable: Value<'v>) -> Result<Step<'v>> {
        if cx.lookup_special(awaitable, Special::Await).is_none() {
            return Err(cx.type_error(format!("'{}' object can't be awaited", cx.type_name(awaitable))));
        }
        event_loop::asyncio(cx)?;
        event_loop::start_join(cx).then(cx, &[awaitable], start_task)
    }
}
