//! Calls and returns.

use super::guard;
use super::plan::Plan;
use crate::exec::conclude::run_generic;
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
}

#[repr(C)]
pub struct Cache {
    /// What the site has elected to call.
    pub callee: Raw,
    pub entry: Site,
    /// A class's initializer.
    pub function: Raw,
    /// The shape and the capacity of a class's new instances.
    pub root: (ShapeId, u16),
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

    /// The arguments, with the receiver.
    #[inline(always)]
    pub fn values(self) -> &'static [Raw] {
        self.arguments().plus(-isize::from(self.has_receiver())).first(self.count + usize::from(self.has_receiver()))
    }

    #[inline(always)]
    pub fn vacancy(self) -> Fast<Vacancy> {
        self.at.vacancy(self.reach).ok_or(Bail::Slow)
    }

    /// Misses unless the callee is the cached one, and has no receiver.
    #[inline(always)]
    pub fn expect(self, cache: &Cache) -> Fast<()> {
        guard(self.callee.is(cache.callee) && !self.has_receiver())
    }
}

pub fn generic(cx: &mut Context<'static>, call: Call) -> Result<Step<'static>> {
    cx.start_call(call.callee, Args { values: call.values(), names: call.names })
}

pub fn spread(cx: &mut Context<'static>, callee: Raw, positional: Raw, named: Raw) -> Result<Step<'static>> {
    let positional = cx.tuple_of(positional)?;
    let refusal = || cx.type_error(format!("argument after ** must be a dict, not {}", cx.type_name(named)));
    let named = named.some().map(|named| Dict::of(named).ok_or_else(refusal)).transpose()?;
    cx.start_spread(callee, positional.items(), named)
}

#[inline(always)]
pub fn enter(vacancy: Vacancy, function: Raw, entry: Site) -> Transfer {
    Transfer::Poll(Position { site: entry, frame: vacancy.occupy(function) })
}

#[inline(always)]
pub fn leave(at: Position, value: Raw) -> Transfer {
    Transfer::Result(at.frame.header().caller, value)
}

/// Where a call starts, if the callee is a function whose parameters are just these arguments.
#[inline(always)]
pub fn direct_entry(cx: &Context, callee: Raw, arguments: usize) -> Fast<Site> {
    let code = Function::exact(callee).ok_or(Bail::Miss)?.body(cx).code.fixed();
    guard(code.arity.get() == arguments as u32).map(|()| code.entry.get())
}

/// The guard asks for a bound receiver wherever there can be one.
pub fn find_same(cx: &Context, election: &Election, call: Call, cache: &mut Cache) -> bool {
    let (Ok(entry), true) = (direct_entry(cx, call.callee, call.values().len()), call.names.is_none()) else {
        return false;
    };
    election.watch(cx, call.callee);
    (cache.callee, cache.entry) = (call.callee, entry);
    true
}

#[inline(always)]
pub fn same(at: Position, callee: Raw, reach: Reach, cache: &Cache) -> Fast<Transfer> {
    guard(callee.is(cache.callee))?;
    Ok(enter(at.vacancy(reach).ok_or(Bail::Slow)?, callee, cache.entry))
}

pub fn find_function(cx: &Context, call: Call) -> bool {
    call.names.is_none() && direct_entry(cx, call.callee, call.values().len()).is_ok()
}

#[inline(always)]
pub fn function(cx: &Context, call: Call) -> Fast<Transfer> {
    let entry = direct_entry(cx, call.callee, call.values().len())?;
    Ok(enter(call.vacancy()?, call.callee, entry))
}

#[inline(always)]
fn method_entry(cx: &Context, call: Call) -> Fast<(&'static MethodBody, Site)> {
    let method = call.callee.body_of::<MethodBody>().filter(|_| !call.has_receiver()).ok_or(Bail::Miss)?;
    Ok((method, direct_entry(cx, method.function, call.count + 1)?))
}

pub fn find_method(cx: &Context, call: Call) -> bool {
    call.names.is_none() && method_entry(cx, call).is_ok()
}

#[inline(always)]
pub fn method(cx: &Context, call: Call) -> Fast<Transfer> {
    let ((method, entry), vacancy) = (method_entry(cx, call)?, call.vacancy()?);
    call.receiver_slot().set(0, method.receiver);
    Ok(enter(vacancy, method.function, entry))
}

pub fn find_adapted(cx: &Context<'static>, election: &Election, call: Call, cache: &mut Cache) -> bool {
    let Some(function) = Function::exact(call.callee) else { return false };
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

pub fn is_native(callee: Raw) -> bool {
    Native::exact(callee).is_some_and(|native| native.definition().intrinsic != Some(Intrinsic::Next))
}

#[inline(always)]
pub fn native(cx: &mut Context<'static>, call: Call) -> Fast<Transfer> {
    #[inline(never)]
    fn run(at: Position, cx: &mut Context<'static>, native: Native<'static>, values: &[Raw], names: Raw) -> Position {
        let (entry, args) = (native.definition().entry, Args { values, names });
        run_generic(cx, at, Conclusion::Store, |cx| match native.receiver() {
            None => entry(cx, args),
            Some(receiver) => args.prepended(&[receiver], |args| entry(cx, args)),
        })
    }
    let native = Native::exact(call.callee).filter(|_| is_native(call.callee)).ok_or(Bail::Miss)?;
    Ok(Transfer::Resume(run(call.at, cx, native, call.values(), call.names)))
}
