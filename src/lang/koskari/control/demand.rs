//! Demand: calling Koskari code for its result on the spot, where it cannot suspend.

use heddle::*;

use super::continuation::{Purpose, Root};
use crate::lang::python::text::repr;

pub(super) static DEMAND: ClassDef = ClassDef::new("demand")
    .module("koskari.lib")
    .fields(Demand::FIELDS)
    .members(&[DemandMembers::ALL])
    .with_attributes()
    .sealed();

#[record(DEMAND)]
struct Demand<'v> {
    #[read_only]
    __wrapped__: Value<'v>,
}

fn call_with<'v>(cx: &mut Context<'v>, callee: Value, args: Args) -> Result<Value<'v>> {
    let step = Root::new(cx, Purpose::Demand).start_call(cx, callee, args)?;
    cx.finish(step)
}

/// Calls anything, and gives its result.
pub fn call_demanded<'v>(cx: &mut Context<'v>, callee: Value, args: &[Value]) -> Result<Value<'v>> {
    call_with(cx, callee, Args::new(args))
}

/// What gives Python code a callee's result, and not a coroutine. A function's twin is as fast as the function.
pub fn demanded<'v>(cx: &mut Context<'v>, callee: Value) -> Result<Value<'v>> {
    let twin = |cx: &mut Context<'v>, callee| Function::exact(callee).map(|function| *function.demanded(cx));
    Ok(match Method::exact(callee) {
        Some(method) if let Some(function) = twin(cx, method.function(cx)) => {
            *Method::new(cx, function, method.receiver(cx))
        }
        _ if cx.lookup_special(callee, Special::Call).and_then(Function::exact).is_some() => {
            *Demand::create(cx, &[callee])
        }
        _ => twin(cx, callee).unwrap_or_else(|| cx.pin(callee)),
    })
}

#[natives]
impl DemandMembers {
    /// Wraps a callable so that any code that calls it gets its result. It cannot suspend.
    fn __new__<'v>(cx: &mut Context<'v>, _cls: Class<'v>, callee: Value<'v>) -> Result<Demand<'v>> {
        let this = Demand::create(cx, &[callee]);
        for name in ["__module__", "__doc__"].map(|name| cx.name(name)) {
            cx.find_attr(callee, name)?.map_or(Ok(()), |value| this.instance().set(cx, name, value))?;
        }
        Ok(this)
    }

    fn __call__<'v>(cx: &mut Context<'v>, this: Demand<'v>, args: Args<'_, 'v>) -> Result<Value<'v>> {
        call_with(cx, this.__wrapped__(cx), args)
    }

    fn __get__<'v>(
        cx: &Context<'v>,
        this: Demand<'v>,
        object: OrNone<Value<'v>>,
        _owner: Option<Value<'v>>,
    ) -> Value<'v> {
        object.0.map_or(*this, |object| *Method::new(cx, *this, object))
    }

    fn __getattr__<'v>(cx: &mut Context<'v>, this: Demand<'v>, name: Name<'v>) -> Result<Step<'v>> {
        cx.check_depth().and_then(|()| cx.start_get_attr(this.__wrapped__(cx), name))
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Demand<'v>) -> Result<String> {
        let wrapped = this.__wrapped__(cx);
        let name = cx.find_attr(wrapped, cx.name("__name__"))?.unwrap_or(wrapped);
        cx.check_depth().and_then(|()| repr(cx, name)).map(|name| format!("<koskari demand {name}>"))
    }
}

#[natives]
impl Functions {
    /// Calls a function on the spot. It cannot suspend.
    #[name("demand-call")]
    fn demand_call<'v>(cx: &mut Context<'v>, callee: Value<'v>, args: Args<'_, 'v>) -> Result<Value<'v>> {
        call_with(cx, callee, args)
    }

    /// The same, with a sequence of arguments and a dict of named ones.
    #[name("demand-apply")]
    fn demand_apply<'v>(
        cx: &mut Context<'v>,
        callee: Value<'v>,
        positional: Value<'v>,
        named: OrNone<Dict<'v>>,
    ) -> Result<Value<'v>> {
        let positional = cx.tuple_of(positional)?;
        cx.spread(positional.items(), named.0, |cx, args| call_with(cx, callee, args))
    }

    /// Tells whether a value came from `demand`.
    #[name("demand?")]
    fn is_demand(cx: &Context, value: Value) -> bool {
        cx.is_a(value, &DEMAND) || Function::exact(value).is_some_and(|function| function.is_demanded(cx))
    }

    /// Tells whether the running code has been demanded, and so cannot suspend.
    #[name("on-demand?")]
    fn is_on_demand(cx: &Context) -> bool {
        !cx.can_suspend() || Root::all(cx).any(|root| root.purpose(cx) == Purpose::Demand)
    }
}
