//! Making continuations of frames, and frames of continuations.

use super::image::{Image, MAX_WORDS};
use super::prelude::*;
use super::span::{Span, open_prompt};
use crate::lower::{Purpose, Slot};
use crate::profile::EventKind;

/// Copies a span's frames, of which `top` is the innermost. Gives the continuation, and the copy of the outermost.
#[inline(always)]
fn pack(cx: &Context, top: Position, span: &Span, payload: Raw, delimited: Delimited) -> Result<(Raw, Frame)> {
    if span.words > MAX_WORDS {
        return Err(cx.too_deep());
    }
    cx.spend(span.words);
    let marks = &cx.engine.marks[cx.engine.marks.len().saturating_sub(span.marks)..];
    let marks = if marks.is_empty() { Value::NONE } else { Tuple::new(cx, marks).raw() };
    let body = ContinuationBody::new(Image::NONE, marks, payload, delimited);
    let continuation = cx.allocate_with_tail(ShapeId::CONTINUATION, 0, span.words * 8, body);
    let words = Slots(continuation.tail::<ContinuationBody, Raw>());
    let image = Image::pack(cx, top, span, words);
    // SAFETY: the object is a continuation, to which nothing else refers yet.
    unsafe { (*continuation.body_pointer::<ContinuationBody>()).frames = image };
    Ok((continuation, image.outermost(words)))
}

/// Changes the frames that need it over to the routine for sharing variables with their copies.
#[inline(never)]
fn prepare(cx: &mut Context<'static>, top: &mut Position, frames: usize) -> Result<()> {
    let (mut at, mut inner) = (*top, None::<Frame>);
    for _ in 0..frames {
        let waiting = at.waiting(cx);
        if let Some(pause) = waiting.pause.filter(|_| waiting.must_move) {
            let code = at.locate(cx).0;
            let (moved, shared) = (code.routine(cx, Purpose::Resume)?, &code.bytecode().shared);
            let variable = |index| at.frame.slots(moved.layout.offset(Slot::Variable(index)));
            if !shared.is_empty() {
                waiting.clear_idle(waiting.start(at.frame));
                let values = shared.iter().map(|local| variable(local.0).get(0)).collect();
                variable(moved.layout.home).set(0, List::unrooted(cx, values));
            }
            let site = moved.site(moved.pauses[pause].0);
            match inner {
                Some(inner) => inner.set_return_site(site),
                None => top.site = site,
            }
        }
        (inner, at) = (Some(at.frame), at.frame.header().caller);
    }
    Ok(())
}

/// Copies the frames from `top` out to a prompt. Gives the continuation or none, and moves `top` if
/// its frame changes routine.
#[inline(always)]
pub(super) fn capture(cx: &mut Context<'static>, top: &mut Position, tag: Raw) -> Result<Raw> {
    let mut span = Span::default();
    let Ok(prompt) = span.reach_prompt::<false>(cx, *top, tag) else { return Ok(Value::NONE) };
    if span.must_move {
        prepare(cx, top, span.frames)?;
    }
    let (continuation, outermost) = pack(cx, *top, &span, tag, Delimited::ByPrompt)?;
    // A frame that ends at its prompt already is a copy itself, and so belongs to no generator either.
    if !prompt.is_base() {
        let base = ContinuationBody::new(Image::NONE, Value::NONE, tag, Delimited::Base);
        outermost.slots(prompt.region.above - 8).set(0, cx.allocate(ShapeId::CONTINUATION, base));
        if prompt.routine.layout.is_generator {
            outermost.locals().set(0, Value::NONE);
        }
    }
    Ok(continuation)
}

/// Takes the frames from `top` off, and hands them to the coroutine beneath. Gives its place.
#[inline(never)]
pub(super) fn suspend(cx: &mut Context<'static>, top: Position, payload: Raw) -> Result<Position> {
    let mut span = Span::default();
    let refusal = || cx.error(&classes::RUNTIME_ERROR, "cannot suspend under a native call");
    let coroutine = span.reach_coroutine(cx, top).ok_or_else(refusal)?;
    let (continuation, _) = cx.scope(|cx| pack(cx, top, &span, payload, Delimited::ByCoroutine))?;
    if cx.engine.counters.is_some() {
        for at in top.outwards().take(span.frames).filter(|at| at.frame.function().is_some()) {
            super::counters::trace_leaving(cx, at, EventKind::Return);
        }
    }
    cx.engine.marks.truncate(cx.engine.marks.len().saturating_sub(span.marks));
    Ok(coroutine.with_result(continuation))
}

/// Pushes a continuation's frames, and gives the end of the site that the innermost waits in.
#[inline(always)]
pub(super) fn reinstate(
    cx: &mut Context<'static>,
    caller: Position,
    continuation: Continuation<'static>,
) -> Result<Position> {
    // SAFETY: the handle proves the kind, and the body does not change before this borrow's last use.
    let image = unsafe { &(*continuation.body_pointer::<ContinuationBody>()).frames };
    let words = continuation.words(cx);
    let top = image.unpack(cx, caller, words)?;
    cx.spend(words.len());
    continuation.body(cx).has_resumed.set(true);
    if !continuation.body(cx).is_plain() {
        let marks = continuation.marks(cx);
        cx.engine.marks.extend_from_slice(marks);
        if continuation.is_suspension(cx) {
            continuation.body_mut(cx).frames = Image::NONE;
        }
    }
    Ok(top)
}

/// Where a continuation's frames go, if they can simply take the place of those that another has pushed
/// for the same prompt.
#[inline(always)]
pub(super) fn replaceable(cx: &Context, top: Position, continuation: Continuation<'static>) -> Option<Position> {
    let tag = Some(continuation.body(cx)).filter(|body| body.is_plain())?.payload;
    let prompt = open_prompt(cx, top, tag)?;
    prompt.is_base().then(|| prompt.caller())
}
