//! Calls that collect their surplus arguments, and calls that spread a tuple.

use super::call::{self, Cache, Call};
use super::{guard, require};
use crate::exec::prelude::*;
use crate::lower::Purpose;

/// For a call with no names that gives each declared parameter a value.
pub fn find(cx: &Context, election: &Election, call: Call, cache: &mut Cache) -> bool {
    let function = Function::exact(call.callee).filter(|&function| call.enters(cx, function));
    let Some(code) = function.map(|function| function.body(cx).code) else { return false };
    let (parameters, given) = (code.bytecode().parameters, call.values().len());
    let routine = code.fixed().routines.get(Purpose::Call).filter(|routine| routine.is_small());
    let binds = cx.dialect.is_none()
        && call.names.is_none()
        && parameters.keyword_only == 0
        && !parameters.is_simple()
        && if parameters.rest { given >= parameters.declared() } else { given == parameters.declared() };
    let (Some(routine), true) = (routine, binds) else { return false };
    election.watch(cx, call.callee);
    (cache.callee, cache.entry, cache.plan.has_receiver) = (call.callee, routine.site(0), call.has_receiver());
    true
}

#[inline(always)]
pub fn call(cx: &Context, call: Call, cache: &Cache) -> Fast<Transfer> {
    /// Puts the parameters above the arguments, and gives their number.
    #[inline(never)]
    fn collect(cx: &Context, function: Function, first: Slots, given: usize) -> Option<usize> {
        let parameters = function.body(cx).code.bytecode().parameters;
        let (declared, slots) = (parameters.declared(), first.plus(given as isize));
        if parameters.rest {
            slots.set(declared, Tuple::try_new(cx, given - declared, |index| first.get(declared + index))?);
        }
        if parameters.named_rest {
            slots.set(parameters.count() - 1, cx.allocate(ShapeId::DICT, Table::default()));
        }
        slots.copy_from(first, declared);
        Some(parameters.count())
    }
    guard(call.callee.is(cache.callee) && call.has_receiver() == cache.plan.has_receiver)?;
    // There are at most two more parameters than arguments.
    let given = call.values().len();
    require(call.at.vacancy(call.reach.plus_slots(given + 2)).is_some())?;
    // SAFETY: `find` checked the kind.
    let count = collect(cx, unsafe { Function::assume(call.callee) }, call.first_value(), given).ok_or(Bail::Slow)?;
    Ok(call::enter(call.at.vacancy(call.reach.plus_slots(count)).ok_or(Bail::Slow)?, call.callee, cache.entry))
}

#[inline(always)]
fn exact_entry(cx: &Context, callee: Function, positional: Tuple, named: Raw) -> Fast<Site> {
    guard(named.is_none() || Dict::exact(named).is_some_and(|named| named.len(cx) == 0))?;
    call::direct_entry(cx, callee.raw(), positional.items().len())
}

pub fn is_exact(cx: &Context, callee: Function, positional: Tuple, named: Raw) -> bool {
    exact_entry(cx, callee, positional, named).is_ok()
}

#[inline(always)]
pub fn spread(
    cx: &Context,
    at: Position,
    reach: Reach,
    callee: Function,
    positional: Tuple,
    named: Raw,
) -> Fast<Transfer> {
    let (entry, items) = (exact_entry(cx, callee, positional, named)?, positional.items());
    let vacancy = at.vacancy(reach.plus_slots(items.len())).ok_or(Bail::Slow)?;
    vacancy.parameters(items.len()).copy_from(Slots(items.as_ptr().cast_mut().cast()), items.len());
    Ok(call::enter(vacancy, callee.raw(), entry))
}
