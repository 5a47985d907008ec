//! Tail calls. Those with no case here drop their frame as they are staged.

use super::call::{self, Cache, Call};
use super::{guard, require};
use crate::exec::prelude::*;

pub fn find(cx: &Context, election: &Election, call: Call, cache: &mut Cache) -> bool {
    let is_found = call.at.is_tail_call() && call::find_arity(cx, call, call.callee, call.has_receiver(), cache);
    if is_found {
        cache.capacity = election.code(cx).bytecode().parameters.count().try_into().unwrap_or(u16::MAX);
    }
    is_found && cache.capacity < u16::MAX
}

/// The arguments move down to where the frame's own parameters start, and the header to just above them.
#[inline(always)]
pub fn function(cx: &Context, call: Call, cache: &Cache) -> Fast<Transfer> {
    let code = Function::exact(call.callee).ok_or(Bail::Miss)?.body(cx).code.fixed();
    guard(code.arity.get() == cache.arity.with_receiver(call.has_receiver()))?;
    // The generic body counts the call that ends here.
    require(cx.engine.counters.is_none())?;
    let arguments = call.values();
    let vacancy = call.at.frame.successor(arguments.len() as isize - cache.capacity as isize).ok_or(Bail::Slow)?;
    vacancy.parameters(arguments.len()).copy_from(call.first_value(), arguments.len());
    Ok(call::enter(vacancy, call.callee, code.entry.get()))
}
