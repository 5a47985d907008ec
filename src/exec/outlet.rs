//! Outlets, through which a generator hands items to a waiting native without leaving its frame.
//!
//! The native's hidden frame has the outlet's operand in its one slot, and the generator's frame
//! returns to a landing that names the outlet. An item that the outlet refuses is yielded as usual.

use super::hidden::{self, Hidden, Landing};
use super::ops::item;
use super::prelude::*;

static LANDINGS: [Landing; 3] = [const { Landing::EXIT }; 3];
const ITEMS: usize = 0;
const NUMBERS: usize = 1;
const SKIPPED: usize = 2;

/// [`hidden::run_generator`] with an outlet. A profile or a trace has to see every yield, and gets none.
#[inline(always)]
pub(super) fn run_generator(cx: &mut Context<'static>, target: Generator, outlet: Outlet) -> Option<Result<Raw>> {
    let (landing, operand) = match outlet {
        Outlet::Items(list) => (ITEMS, list.raw()),
        Outlet::Numbers(list) => (NUMBERS, list.raw()),
        Outlet::Skipping(truth) => (SKIPPED, Value::bool(truth)),
    };
    let is_open = cx.engine.counters.is_none();
    hidden::run_generator(cx, target, |exit| {
        exit.locals().set(0, operand);
        if is_open { LANDINGS[landing].position(exit) } else { Hidden::Exit.position(exit) }
    })
}

/// Whether a generator's caller has an outlet, and that has taken an item. It uses a yield's fuel.
#[inline(always)]
pub(super) fn takes(cx: &mut Context, caller: Position, value: Raw) -> bool {
    let offset = caller.site.address().wrapping_sub(LANDINGS.as_ptr().addr());
    if offset >= size_of_val(&LANDINGS) {
        return false;
    }
    let (landing, operand) = (offset / size_of::<Landing>(), caller.frame.locals().get(0));
    if landing == SKIPPED {
        return value.is(operand) && cx.heap.countdown.try_tick();
    }
    // SAFETY: `run_generator` put a list there, and only leaving the generator's frame replaces it.
    let list = unsafe { List::assume(operand) };
    let items = &list.body(cx).items;
    let fits = items.len() != items.capacity() && (landing == ITEMS || value.as_real().is_some());
    fits && cx.heap.countdown.try_tick() && item::append(cx, list, value).is_ok()
}
