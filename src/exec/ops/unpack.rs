//! Unpacking. The first item goes to the highest slot, as the stack has it.

use super::require;
use crate::exec::prelude::*;

#[inline(always)]
pub fn pair(items: &[Value], first: Slots, second: Slots) -> Fast<()> {
    let &[a, b] = items else { return Err(Bail::Slow) };
    first.set(0, a);
    second.set(0, b);
    Ok(())
}

#[inline(always)]
pub fn exactly(items: &[Value], slots: Slots, count: usize) -> Fast<()> {
    require(items.len() == count).map(|()| spread(items, slots))
}

#[inline(always)]
fn spread(items: &[Value], slots: Slots) {
    let (mut rest, mut slot) = (items, slots);
    while let [earlier @ .., last] = rest {
        slot.set(0, *last);
        (rest, slot) = (earlier, slot.plus(1));
    }
}

/// A list or a tuple of the right length costs no fuel, as at the higher tiers.
fn items<'a>(cx: &'a mut Context, source: Raw, count: usize) -> Result<&'a [Value<'a>]> {
    if let Some(tuple) = Tuple::exact(cx.stand_in(source, Special::Iter)).filter(|tuple| tuple.items().len() == count) {
        return Ok(tuple.items());
    }
    let list =
        List::exact(source).filter(|list| list.len(cx) == count).map_or_else(|| cx.unpack(source, count, None), Ok)?;
    Ok(list.items(cx))
}

pub fn any_pair(cx: &mut Context, source: Raw, first: Slots, second: Slots) -> Result<()> {
    items(cx, source, 2).map(|items| [first, second].iter().zip(items).for_each(|(slot, &item)| slot.set(0, item)))
}

pub fn any(cx: &mut Context, source: Raw, slots: Slots, count: usize) -> Result<()> {
    items(cx, source, count).map(|items| spread(items, slots))
}

pub fn starred(cx: &mut Context, source: Raw, slots: Slots, before: usize, after: usize) -> Result<()> {
    let list = cx.unpack(source, before, Some(after))?;
    let items = list.items_mut(cx);
    let middle_end = items.len() - after;
    spread(&items[..before], slots.plus(after as isize + 1));
    spread(&items[middle_end..], slots);
    items.truncate(middle_end);
    items.drain(..before);
    slots.set(after, *list);
    Ok(())
}

#[inline(always)]
pub fn in_order(items: &[Value], variables: Slots, count: usize) -> Fast<()> {
    require(items.len() == count).map(|()| variables.copy_from(Slots(items.as_ptr().cast_mut().cast()), count))
}

pub fn any_in_order(cx: &mut Context, source: Raw, variables: Slots, count: usize) -> Result<()> {
    items(cx, source, count).map(|items| _ = in_order(items, variables, count))
}

#[inline(always)]
pub fn of_extended(cx: &Context, source: Raw) -> Fast<&'static [Raw]> {
    cx.known_stand_in(source, Special::Iter).and_then(Tuple::exact).map(Tuple::items).ok_or(Bail::Miss)
}
