//! Calls and returns.

use super::guard;
use super::plan::Plan;

use crate::exec::frame::Vacancy;
use crate::exec::prelude::*;
use crate::lower::Purpose;

/// A call site's operands.
#[derive(Clone, Copy)]
pub struct Call {
    pub at: Position,
    pub callee: Raw,
    /// If it is bound, it is also in the slot below the arguments. That slot is free otherwise.
    pub receiver: Raw,
    pub count: usize,
    pub names: Raw,
    pub reach: Reach,
    /// Whether resumable code is making it.
    pub is_resumable: bool,
}

#[repr(C)]
pub struct Cache {
    /// What the site has elected to call.
    pub callee: Raw,
    pub entry: Site,
    /// A class's initializer, an instance's `__call__`, or a native's fixed argument.
    pub function: Raw,
    /// The shape of a class's new instances, or of the instance that is called.
    pub shape: ShapeId,
    /// Their capacity, or the number of parameters that a tail call replaces.
    pub capacity: u16,
    /// That of the call without its receiver.
    pub arity: Arity,
    pub plan: Plan,
}

impl Call {
    #[inline(always)]
    pub fn has_receiver(self) -> bool {
        !self.receiver.is(Value::UNBOUND)
    }

    /// The slots of the arguments, without the receiver.
    #[inline(always)]
    pub fn arguments(self) -> Slots {
        self.at.frame.slots(self.reach.bytes()).plus(-(self.count as isize))
    }

    /// The slot just below the arguments.
    #[inline(always)]
    pub fn receiver_slot(self) -> Slots {
        self.arguments().plus(-1)
    }

    /// Puts a receiver in its free slot.
    #[inline(always)]
    pub fn with_receiver(self, receiver: Raw) -> Self {
        self.receiver_slot().set(0, receiver);
        Self { receiver, ..self }
    }

    /// The slot of the receiver, or without one, of the first argument.
    #[inline(always)]
    pub fn first_value(self) -> Slots {
        self.arguments().plus(-isize::from(self.has_receiver()))
    }

    /// The arguments, with the receiver.
    #[inline(always)]
    pub fn values(self) -> &'static [Raw] {
        self.first_value().first(self.count + usize::from(self.has_receiver()))
    }

    #[inline(always)]
    pub fn vacancy(self) -> Fast<Vacancy> {
        self.at.vacancy(self.reach).ok_or(Bail::Slow)
    }

    /// Whether a function can get a frame above the caller's, and return straight to the site.
    pub fn enters(self, cx: &Context, function: Function) -> bool {
        !self.at.is_tail_call() && self.reaches(cx, function)
    }

    /// Whether no [`Interop`] stands between the site and a function.
    fn reaches(self, cx: &Context, function: Function) -> bool {
        cx.interop.is_none()
            || if self.is_resumable { function.is_domestic(cx) } else { !function.body(cx).code.fixed().is_guarded }
    }

    /// Misses unless the callee is the cached one, and has no receiver.
    #[inline(always)]
    pub fn expect(self, cache: &Cache) -> Fast<()> {
        guard(self.callee.is(cache.callee) && !self.has_receiver())
    }
}

#[inline(always)]
fn start(cx: &mut Context<'static>, callee: Raw, args: Args, is_resumable: bool) -> Result<Step<'static>> {
    if is_resumable { cx.start_resumable_call(callee, args) } else { cx.start_call(callee, args) }
}

pub fn generic(cx: &mut Context<'static>, call: Call) -> Result<Step<'static>> {
    start(cx, call.callee, Args { values: call.values(), names: call.names }, call.is_resumable)
}

pub fn spread(
    cx: &mut Context<'static>,
    callee: Raw,
    positional: Raw,
    named: Raw,
    is_resumable: bool,
) -> Result<Step<'static>> {
    let positional = cx.tuple_of(positional)?;
    let refusal = || cx.type_error(format!("argument after ** must be a dict, not {}", cx.type_name(named)));
    let named = named.some().map(|named| Dict::of(named).ok_or_else(refusal)).transpose()?;
    cx.spread(positional.items(), named, |cx, args| start(cx, callee, args, is_resumable))
}

#[inline(always)]
pub fn enter(vacancy: Vacancy, function: Raw, entry: Site) -> Transfer {
    Transfer::Poll(Position { site: entry, frame: vacancy.occupy(function) })
}

#[inline(always)]
pub fn leave(at: Position, value: Raw) -> Transfer {
    Transfer::Result(at.frame.header().caller, value)
}

/// Where a call starts, if the callee is a function with this arity.
#[inline(always)]
fn entry(cx: &Context, callee: Raw, arity: Arity) -> Fast<Site> {
    let code = Function::exact(callee).ok_or(Bail::Miss)?.body(cx).code.fixed();
    guard(code.arity.get() == arity).map(|()| code.entry.get())
}

/// The same, if any code can call it, and its parameters are just these arguments.
#[inline(always)]
pub fn direct_entry(cx: &Context, callee: Raw, arguments: usize) -> Fast<Site> {
    entry(cx, callee, Arity::new(arguments, false).ok_or(Bail::Miss)?)
}

/// Caches the arity of a call whose arguments are just a function's parameters. Every function with
/// that arity has to be within the site's reach.
pub fn find_arity(cx: &Context, call: Call, callee: Raw, has_receiver: bool, cache: &mut Cache) -> bool {
    let Some(function) = Function::exact(callee).filter(|&function| call.reaches(cx, function)) else { return false };
    let is_guarded = function.body(cx).code.fixed().is_guarded;
    let arity = Arity::new(call.count, is_guarded).filter(|arity| {
        call.names.is_none()
            && (is_guarded || !call.is_resumable || cx.interop.is_none())
            && entry(cx, callee, arity.with_receiver(has_receiver)).is_ok()
    });
    arity.map(|arity| cache.arity = arity).is_some()
}

/// The guard asks for a bound receiver wherever there can be one.
pub fn find_same(cx: &Context, election: &Election, call: Call, cache: &mut Cache) -> bool {
    let function = Function::exact(call.callee).filter(|&function| call.names.is_none() && call.enters(cx, function));
    let arity =
        function.and_then(|function| Arity::new(call.values().len(), function.body(cx).code.fixed().is_guarded));
    let Some(Ok(entry)) = arity.map(|arity| entry(cx, call.callee, arity)) else { return false };
    election.watch(cx, call.callee);
    (cache.callee, cache.entry) = (call.callee, entry);
    true
}

#[inline(always)]
pub fn same(at: Position, callee: Raw, reach: Reach, cache: &Cache) -> Fast<Transfer> {
    guard(callee.is(cache.callee))?;
    Ok(enter(at.vacancy(reach).ok_or(Bail::Slow)?, callee, cache.entry))
}

pub fn find_function(cx: &Context, _: &Election, call: Call, cache: &mut Cache) -> bool {
    !call.at.is_tail_call() && find_arity(cx, call, call.callee, call.has_receiver(), cache)
}

#[inline(always)]
pub fn function(cx: &Context, call: Call, cache: &Cache) -> Fast<Transfer> {
    let entry = entry(cx, call.callee, cache.arity.with_receiver(call.has_receiver()))?;
    Ok(enter(call.vacancy()?, call.callee, entry))
}

#[inline(always)]
fn bound_method(call: Call) -> Fast<&'static MethodBody> {
    call.callee.body_of::<MethodBody>().filter(|_| !call.has_receiver()).ok_or(Bail::Miss)
}

pub fn find_method(cx: &Context, _: &Election, call: Call, cache: &mut Cache) -> bool {
    !call.at.is_tail_call() && bound_method(call).is_ok_and(|method| find_arity(cx, call, method.function, true, cache))
}

#[inline(always)]
pub fn method(cx: &Context, call: Call, cache: &Cache) -> Fast<Transfer> {
    let method = bound_method(call)?;
    let (entry, vacancy) = (entry(cx, method.function, cache.arity.with_receiver(true))?, call.vacancy()?);
    call.receiver_slot().set(0, method.receiver);
    Ok(enter(vacancy, method.function, entry))
}

pub fn find_adapted(cx: &Context<'static>, election: &Election, call: Call, cache: &mut Cache) -> bool {
    let Some(function) = Function::exact(call.callee).filter(|&function| call.enters(cx, function)) else {
        return false;
    };
    let routine = function.body(cx).code.fixed().routines.get(Purpose::Call).filter(|routine| routine.is_small());
    let Some(routine) = routine else { return false };
    let Some(plan) = Plan::new(cx, election, function, call, call.has_receiver()) else { return false };
    (cache.callee, cache.entry, cache.plan) = (call.callee, routine.site(0), plan);
    true
}

/// A call that needs defaults, or has named arguments.
#[inline(always)]
pub fn adapted(call: Call, cache: &Cache) -> Fast<Transfer> {
    guard(call.callee.is(cache.callee) && call.has_receiver() == cache.plan.has_receiver)?;
    let vacancy = cache.plan.vacancy(call)?;
    cache.plan.fill(call, vacancy);
    Ok(enter(vacancy, call.callee, cache.entry))
}
