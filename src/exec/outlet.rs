//! Outlets, through which a generator hands items to a waiting native without leaving its frame.
//!
//! The native's hidden frame has the outlet's operand in its one slot, and the generator's frame
//! returns to a landing that names the outlet. An item that the outlet refuses is yielded as usual.

use super::hidden::{self, Hidden, Landing};
use super::ops::item;
use super::prelude::*;

static LANDINGS: [Landing; 4] = [const { Landing::EXIT }; 4];
const ITEMS: usize = 0;
const NUMBERS: usize = 1;
const SUM: usize = 2;
const SKIPPED: usize = 3;

/// [`hidden::run_generator`] with an outlet. A profile or a trace has to see every yield, and gets none.
#[inline(always)]
pub(super) fn run_generator(cx: &mut Context<'static>, target: Generator, outlet: Outlet) -> Option<Result<Raw>> {
    let (landing, operand) = match outlet {
        Outlet::Items(list) => (ITEMS, list.raw()),
        Outlet::Numbers(list) => (NUMBERS, list.raw()),
        Outlet::Sum(total) => (SUM, total.raw()),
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
    let operand = caller.frame.locals().get(0);
    // SAFETY: `run_generator` put the landing's operand there, and only leaving the generator's frame replaces it.
    unsafe {
        match offset / size_of::<Landing>() {
            SUM => add(cx, Cell::assume(operand), value).is_some(),
            SKIPPED => value.is(operand) && cx.heap.countdown.try_tick(),
            landing => (landing == ITEMS || value.as_real().is_some()) && append(cx, List::assume(operand), value),
        }
    }
}

#[inline(always)]
fn add(cx: &mut Context, total: Cell, value: Raw) -> Option<()> {
    let term = value.as_small_int().or_else(|| value.as_bool().map(i64::from))?;
    let sum = Value::small_int(total.body(cx).value.as_small_int()? + term)?;
    cx.heap.countdown.try_tick().then(|| total.set(cx, Some(sum)))
}

#[inline(always)]
fn append(cx: &mut Context, list: List, value: Raw) -> bool {
    let items = &list.body(cx).items;
    items.len() != items.capacity() && cx.heap.countdown.try_tick() && item::append(cx, list, value).is_ok()
}
