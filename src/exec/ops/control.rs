//! Prompts, marks, and the variables that copies of a frame share.

use super::{call, require};
use crate::exec::conclude::{conclude, run_generic, safepoint};
use crate::exec::extent::base_tag;
use crate::exec::prelude::*;
use crate::exec::span::open_prompt;

#[inline(always)]
pub fn capture(cx: &mut Context<'static>, at: Position, tag: Raw) -> Transfer {
    #[inline(never)]
    fn run(mut at: Position, cx: &mut Context<'static>, tag: Raw) -> Position {
        cx.engine.stack.position = at;
        match cx.scope(|cx| crate::exec::capture::capture(cx.unscoped(), &mut at, tag)) {
            Ok(continuation) => at.with_result(continuation),
            Err(thrown) => conclude(cx, at, Conclusion::Discard, Err(thrown)),
        }
    }
    Transfer::Resume(run(at, cx, tag))
}

/// An escape that meets nothing on its way needs no exception.
#[inline(always)]
pub fn abort(cx: &mut Context<'static>, at: Position, tag: Raw, value: Raw) -> Transfer {
    #[inline(never)]
    fn run(at: Position, cx: &mut Context<'static>, tag: Raw, value: Raw) -> Position {
        match open_prompt(cx, at, tag).and_then(|prompt| prompt.land(value)) {
            Some(handler) if cx.heap.countdown.tick() => safepoint(cx, handler),
            Some(handler) => handler,
            None => run_generic(cx, at, Conclusion::Discard, |cx| Err(cx.escape(tag, value))),
        }
    }
    Transfer::Resume(run(at, cx, tag, value))
}

#[inline(always)]
pub fn leave_prompt(at: Position, tag: Raw, value: Raw) -> Transfer {
    if base_tag(tag).is_some() { call::leave(at, value) } else { Transfer::Result(at, value) }
}

pub fn enter_mark(cx: &mut Context, mark: Raw) {
    cx.heap.charge(size_of_val(&*cx.engine.marks));
    cx.engine.marks.push(mark);
}

#[inline(always)]
pub fn enter_mark_in_place(cx: &mut Context, mark: Raw) -> Fast<()> {
    let marks = &mut cx.engine.marks;
    require(marks.len() != marks.capacity()).map(|()| marks.push(mark))
}

/// A home is a private list with an item for each shared variable.
#[inline(always)]
pub fn publish(cx: &mut Context, home: List, index: usize, value: Raw) {
    Slots(home.body_mut(cx).items.as_mut_ptr()).set(index, value);
}

#[inline(always)]
pub fn refresh(cx: &Context, frame: Frame, home: List, places: Bytes) {
    let mut value = Slots(home.items(cx).as_ptr().cast_mut().cast());
    for_few(places.bytes().as_chunks().0, |place| {
        frame.slots(i32::from_ne_bytes(place)).set(0, value.get(0));
        value = value.plus(1);
    });
}

pub fn not_owner(cx: &Context) -> Result<()> {
    Err(cx.error(&classes::RUNTIME_ERROR, "a continuation cannot yield from the generator that it was captured in"))
}
