//! Guards: the marks that stand for a `finally`, a `with` or a wind.
//!
//! Every copy of a frame has the same guard, which counts the entries that have not been matched by
//! an exit. So clean-up runs once for each entry, however many copies go on to leave the extent.

use heddle::*;

use super::continuation::{self, Jump};
use super::waiting::start_await;
use crate::lang::python::errors::exception_triple;

static GUARD: ClassDef = ClassDef::new("guard").fields(Guard::FIELDS).sealed();

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// Its clean-up is in the code around it.
    Finally,
    Wind,
    Manager,
    AsyncManager,
}

impl FromSlot<'_> for Role {
    fn from_slot(value: Value) -> Self {
        [Self::Finally, Self::Wind, Self::Manager, Self::AsyncManager][usize::from_slot(value)]
    }
}

#[record(GUARD)]
struct Guard<'v> {
    role: Role,
    entries: usize,
    /// Whether a continuation can enter it again.
    reenters: bool,
    enter: Option<Value<'v>>,
    exit: Option<Value<'v>>,
    was_reentered: bool,
}

impl<'v> Guard<'v> {
    fn new(cx: &Context<'v>, role: Role, reenters: bool, [enter, exit]: [Value; 2]) -> Self {
        Self::create(cx, &[Value::int(role as i32), Value::int(0), Value::bool(reenters), enter, exit])
    }

    fn start_call(self, cx: &mut Context<'v>, callee: Option<Value>, args: &[Value]) -> Result<Step<'v>> {
        let Some(callee) = callee else { return Ok(Step::done(Value::NONE)) };
        let step = cx.start_resumable_call(callee, Args::new(args));
        if self.role(cx) == Role::AsyncManager {
            step.then(cx, &[], |cx, result, _| start_await(cx, result?))
        } else {
            step
        }
    }

    fn start_enter(self, cx: &mut Context<'v>) -> Result<Step<'v>> {
        self.start_call(cx, self.enter(cx), &[]).then(cx, &[*self], |cx, entered, [this, ..]| {
            let this = Guard::from_slot(this);
            entered.inspect(|_| this.set_entries(cx, this.entries(cx) + 1)).map(Step::done)
        })
    }
}

/// Enters the guards among a continuation's marks, from the `first` on, and then resumes it.
pub(super) fn start_rewind<'v>(
    cx: &mut Context<'v>,
    frames: Continuation<'v>,
    first: usize,
    value: Value<'v>,
) -> Result<Step<'v>> {
    for (index, &mark) in frames.marks(cx).iter().enumerate().skip(first) {
        let Some(guard) = Guard::of(cx, mark).filter(|guard| guard.reenters(cx)) else { continue };
        guard.set_was_reentered(cx, true);
        let step = guard.start_enter(cx)?;
        if step.value().is_none() {
            return Ok(step).then(
                cx,
                &[*frames, (index + 1).into_value(cx), value],
                |cx, entered, [frames, next, value]| {
                    entered
                        .and_then(|_| start_rewind(cx, Continuation::from_slot(frames), usize::from_slot(next), value))
                },
            );
        }
    }
    frames.start_resume(cx, value)
}

#[natives]
impl Helpers {
    /// A guard that has been entered.
    #[intrinsic(Domestic)]
    fn guard_finally<'v>(cx: &mut Context<'v>) -> Guard<'v> {
        let guard = Guard::new(cx, Role::Finally, true, [Value::NONE; 2]);
        guard.set_entries(cx, 1);
        guard
    }

    fn guard_wind<'v>(cx: &Context<'v>, before: Value<'v>, after: Value<'v>) -> Guard<'v> {
        Guard::new(cx, Role::Wind, true, [before, after])
    }

    /// The asynchronous protocol is preferred.
    fn guard_with<'v>(cx: &mut Context<'v>, manager: Value<'v>, reenters: bool) -> Result<Guard<'v>> {
        let class = cx.class_of(manager);
        for (role, names) in
            [(Role::AsyncManager, ["__aenter__", "__aexit__"]), (Role::Manager, ["__enter__", "__exit__"])]
        {
            if let [Some(enter), Some(exit)] = names.map(|name| class.lookup(cx, cx.name(name))) {
                let mut bind = |method| cx.start_bind(method, Some(manager), class).and_then(|step| cx.finish(step));
                let methods = [bind(enter)?, bind(exit)?];
                return Ok(Guard::new(cx, role, reenters, methods));
            }
        }
        Err(cx.type_error(format!("'{}' object does not support the context manager protocol", cx.type_name(manager))))
    }

    #[intrinsic(Domestic)]
    fn guard_enter<'v>(cx: &mut Context<'v>, guard: Guard<'v>) -> Result<Step<'v>> {
        guard.start_enter(cx)
    }

    /// Leaves a guard's extent, whose mark is already off the chain. For a `finally`, it tells whether the
    /// clean-up is due. Otherwise it does the clean-up, and tells whether that stops the exception.
    #[intrinsic(Domestic)]
    fn guard_leave<'v>(cx: &mut Context<'v>, guard: Guard<'v>, raised: OrNone<Exception<'v>>) -> Result<Step<'v>> {
        let escape = raised.0.and_then(|raised| Escape::of(cx, *raised));
        let jump = escape.and_then(|escape| Jump::of(cx, escape.value(cx)));
        if guard.entries(cx) == 0 || jump.is_some_and(|jump| jump.kept(cx) > cx.marks().len()) {
            return Ok(Step::done(Value::FALSE));
        }
        guard.set_entries(cx, guard.entries(cx) - 1);
        let error = raised.0.filter(|_| escape.is_none());
        let step = match (guard.role(cx), error) {
            (Role::Finally, _) => {
                // A resumption that only stops at another `shift` has not finished with the extent.
                let is_pausing = escape.is_some_and(|escape| continuation::is_delimited(cx, escape));
                return Ok(Step::done(Value::bool(!(is_pausing && guard.was_reentered(cx)))));
            }
            (Role::Wind, _) => guard.start_call(cx, guard.exit(cx), &[]),
            (_, Some(error)) => return guard.start_call(cx, guard.exit(cx), &exception_triple(cx, error)),
            (_, None) => guard.start_call(cx, guard.exit(cx), &[Value::NONE; 3]),
        };
        step.then(cx, &[], |_, outcome, _| outcome.map(|_| Step::done(Value::FALSE)))
    }
}
