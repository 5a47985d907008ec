//! Taking a short sequence apart for a pattern.

use crate::exec::prelude::*;

/// The count of something that has too many items, or is no sequence.
const NO_MATCH: Raw = Value::int(-1);

/// The part that a value plays in linked lists, and its fields.
#[inline(always)]
fn part<'a>(cx: &'a Context, value: Raw) -> Option<(ListPart, &'a [Raw])> {
    let instance = Instance::exact(value)?;
    Some((cx.unrooted_class_of(value).body(cx).native.list_part?, instance.slots(cx)))
}

#[inline(always)]
fn opened(cx: &Context, mut value: Raw) -> Raw {
    while let Some((ListPart::Box, &[inside, ..])) = part(cx, value) {
        value = inside;
    }
    value
}

/// Fills some slots as [`Instruction::Spread`](crate::bytecode::Instruction::Spread) says.
#[inline(always)]
pub fn spread(cx: &Context, source: Raw, slots: Slots, limit: usize) {
    let (first, end) = (slots.plus(2), slots.plus(2 + limit as isize));
    let (mut next, mut rest) = (first, source);
    let placed = move |next: Slots| Value::truncated_int((next.0.addr() - first.0.addr()) as i64 / 8);
    let count = if source.kind() == Kind::Instance {
        loop {
            match part(cx, rest) {
                Some((ListPart::Cell, &[item, tail, ..])) if next < end => {
                    next.set(0, opened(cx, item));
                    (next, rest) = (next.plus(1), tail);
                }
                Some((ListPart::End, _)) => break placed(next),
                None if next == first => break Value::NONE,
                _ => break NO_MATCH,
            }
        }
    } else {
        match cx.stored_items(source) {
            Some(items) if items.len() <= limit => {
                for item in items {
                    next.set(0, opened(cx, item.raw()));
                    next = next.plus(1);
                }
                placed(next)
            }
            None if source.is_object() => Value::NONE,
            _ => NO_MATCH,
        }
    };
    slots.set(0, count);
    slots.set(1, Value::bool(source.kind() == Kind::Instance));
    while next < end {
        next.set(0, Value::NONE);
        next = next.plus(1);
    }
}
