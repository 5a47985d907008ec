//! Copying frames into continuations, and back. Nothing points into a frame, so its slots are all there is to it.
//!
//! A continuation's frames are one tuple, innermost first. Each is its parameters, its other slots,
//! and then the words of an [`Image`].

use super::extent::{Entered, base_tag};
use super::hidden::{self, Hidden};
use super::prelude::*;
use super::routine::Routine;
use super::stack::MAX_SMALL_FRAME;
use crate::bytecode::{ExtentKind, FunctionKind};
use crate::isa::Opcode;
use crate::lower::{HEADER_BYTES, Pause, Purpose, Slot};
use crate::profile::EventKind;

/// What a frame is, beside its slots. It has all that pushing the frame needs, so that nothing is looked up.
struct Image {
    callee: Raw,
    site: Site,
    parameters: usize,
    slots: usize,
    bytes: usize,
    /// Whether it may be handling an exception.
    handles: bool,
}

/// The bits that each count of an image has. The verifier's limits keep them within that.
const COUNT_BITS: u32 = 24;

impl Image {
    /// With the slots of a guest frame up to this many temporaries.
    #[inline(always)]
    fn of(at: Position, routine: Option<&Routine>, temporaries: u32) -> Self {
        let (callee, site) = (at.frame.header().callee, at.site);
        let Some(Routine { layout, frame_bytes, handles, .. }) = routine else {
            let parameters = Hidden::of(at.frame).map_or(0, Hidden::parameters);
            return Self { callee, site, parameters, slots: 0, bytes: hidden::FRAME_BYTES, handles: false };
        };
        let parameters = if layout.is_generator { 0 } else { layout.parameters as usize };
        let slots = (layout.offset(Slot::Temporary(temporaries)) - HEADER_BYTES) as usize / 8;
        Self { callee, site, parameters, slots, bytes: *frame_bytes, handles: *handles }
    }

    /// Appends a frame, and returns the position of the first slot above its header.
    #[inline(always)]
    fn save(&self, frame: Frame, words: &mut Vec<Raw>) -> usize {
        words.extend_from_slice(frame.slots(0).plus(-(self.parameters as isize)).first(self.parameters));
        let first = words.len();
        words.extend_from_slice(frame.locals().first(self.slots));
        let [counts, size] = [self.parameters << COUNT_BITS | self.slots, self.bytes | usize::from(self.handles)];
        words.extend([self.callee, self.site.to_value()]);
        words.extend([counts, size].map(|bits| Value::truncated_int(bits as i64)));
        first
    }

    /// Takes the last frame off some words, and gives it with its parameters and its other slots.
    #[inline(always)]
    fn take(words: &mut &[Raw]) -> Option<(Self, Slots)> {
        let (rest, &[callee, site, counts, size]) = words.split_last_chunk()?;
        let [counts, size] = [counts, size].map(|word| (word.bits() >> 16) as usize);
        let (parameters, slots) = (counts >> COUNT_BITS, counts % (1 << COUNT_BITS));
        // SAFETY: `save` put a site there, and the callee keeps its routine alive.
        let site = unsafe { Site::from_value(site) };
        let (rest, values) = rest.split_at(rest.len() - parameters - slots);
        *words = rest;
        let image = Self { callee, site, parameters, slots, bytes: size & !1, handles: size & 1 == 1 };
        Some((image, Slots(values.as_ptr().cast_mut())))
    }

    /// Pushes it above a caller, which takes this many bytes if that is known.
    #[inline(always)]
    fn restore(
        &self,
        cx: &mut Context<'static>,
        caller: Position,
        caller_bytes: Option<usize>,
        values: Slots,
    ) -> Position {
        let is_call = self.callee.is_object();
        let quick = caller_bytes.filter(|_| is_call && self.bytes <= MAX_SMALL_FRAME);
        let quick = quick.and_then(|bytes| caller.vacancy(Reach::new(bytes as i32).plus_slots(self.parameters)));
        let vacancy = quick.unwrap_or_else(|| {
            cx.make_vacancy(caller, is_call.into(), self.parameters, self.bytes).expect("the calls have been counted")
        });
        vacancy.parameters(self.parameters).copy_from(values, self.parameters);
        let frame = vacancy.occupy(self.callee);
        frame.locals().copy_from(values.plus(self.parameters as isize), self.slots);
        if self.handles {
            cx.engine.note_handling(frame);
        }
        Position { site: self.site, frame }
    }
}

/// The frames out to a prompt or a coroutine.
#[derive(Default)]
struct Span {
    frames: usize,
    calls: u32,
    marks: usize,
}

impl Span {
    fn finish(&self, cx: &Context, words: &[Raw], payload: Raw, delimited: Delimited) -> Raw {
        cx.spend(words.len());
        let marks = &cx.engine.marks[cx.engine.marks.len().saturating_sub(self.marks)..];
        let marks = if marks.is_empty() { Value::NONE } else { Tuple::new(cx, marks).raw() };
        let frames = Tuple::new(cx, words).raw();
        cx.allocate(ShapeId::CONTINUATION, ContinuationBody { frames, marks, payload, calls: self.calls, delimited })
    }
}

/// The number of the pause that ends at a place, if there is one.
#[inline(always)]
fn pause_at(routine: &Routine, place: Site) -> Option<usize> {
    let number = routine.row(place).pause as usize;
    routine.pauses.get(number).filter(|&&(end, _)| end as usize == routine.offset_of(place)).map(|_| number)
}

/// The frames out to the nearest prompt with a tag, and that prompt. The search ends at the first
/// obstacle, unless it `is_thorough`.
fn search(
    cx: &Context,
    from: Position,
    tag: Raw,
    is_thorough: bool,
) -> std::result::Result<(Span, Entered), PromptSearch> {
    let (mut span, mut obstacle, mut was_guest) = (Span::default(), None, false);
    for at in from.outwards() {
        let is_under_guest = std::mem::replace(&mut was_guest, at.frame.function().is_some());
        span.frames += 1;
        let mut meet = |is_there: bool, found| obstacle = obstacle.or(is_there.then_some(found));
        meet(Hidden::of(at.frame) == Some(Hidden::Exit), PromptSearch::BeyondBarrier);
        if let Some(function) = at.frame.function() {
            span.calls += 1;
            // A frame under a guest frame is at the end of a site, which a call's opcode proves to be a pause.
            if function.is_transparent(cx) && is_under_guest && at.site.ending_here().form().opcode == Opcode::Call {
                continue;
            }
            let (code, routine) = at.locate(cx);
            meet(pause_at(routine, at.site).is_none(), PromptSearch::BeyondBarrier);
            for entered in Entered::all(at.frame, code, routine, routine.row(at.site)) {
                span.marks += usize::from(entered.extent.kind == ExtentKind::Mark);
                if matches!(entered.extent.kind, ExtentKind::Prompt(_)) && entered.tag().is(tag) {
                    return obstacle.map_or(Ok((span, entered)), Err);
                }
            }
            meet(at.generator(routine).is_some(), PromptSearch::BeyondGenerator);
            meet(code.fixed().is_demanded, PromptSearch::BeyondBarrier);
        }
        if let Some(obstacle) = obstacle.filter(|_| !is_thorough) {
            return Err(obstacle);
        }
    }
    cx.spend(span.frames);
    Err(PromptSearch::Absent)
}

/// The positions of the ones among the lowest so many bits.
#[inline(always)]
fn ones(bits: u64, count: u32) -> impl Iterator<Item = u32> {
    let rests = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
    rests.map(u64::trailing_zeros).take_while(move |&position| position < count.min(u64::BITS))
}

/// Lets go of a waiting frame's stale values. If it is to share variables with its copies, or is a
/// generator's, moves it to the routine for that. Returns its place, its routine and its pause.
fn prepare(cx: &mut Context<'static>, at: Position) -> Result<(Position, &'static Routine, Pause)> {
    let (code, routine) = at.locate(cx);
    let (layout, shared) = (&routine.layout, &code.bytecode().shared);
    let number = pause_at(routine, at.site).expect("the search has checked");
    let (pause, slot) = (routine.pauses[number].1, |slot| at.frame.slots(layout.offset(slot)));
    ones(pause.idle_variables, layout.saved).for_each(|index| slot(Slot::Variable(index)).set(0, Value::NONE));
    ones(pause.idle_temporaries, pause.live).for_each(|index| slot(Slot::Temporary(index)).set(0, Value::NONE));
    if shared.is_empty() && !layout.is_generator {
        return Ok((at, routine, pause));
    }
    let resumed = code.routine(cx, Purpose::Resume)?;
    if !std::ptr::eq(resumed, routine) && !shared.is_empty() {
        let values = shared.iter().map(|local| slot(Slot::Variable(local.0)).get(0)).collect();
        slot(Slot::Variable(layout.home)).set(0, List::unrooted(cx, values));
    }
    Ok((Position { site: resumed.site(resumed.pauses[number].0), ..at }, resumed, pause))
}

/// Copies the frames from `top` out to a prompt. Gives the continuation or none, and moves `top` if
/// its frame changes routine.
pub(super) fn capture(cx: &mut Context<'static>, top: &mut Position, tag: Raw) -> Result<Raw> {
    let Ok((span, prompt)) = search(cx, *top, tag, false) else { return Ok(Value::NONE) };
    let (mut words, mut at, mut inner) = (Vec::with_capacity(span.frames * 12), *top, None::<Frame>);
    for left in (0..span.frames).rev() {
        let prepared = at.frame.function().map(|_| prepare(cx, at)).transpose()?;
        at = prepared.map_or(at, |(moved, ..)| moved);
        match inner {
            Some(inner) => inner.set_return_site(at.site),
            None => *top = at,
        }
        let routine = prepared.map(|(_, routine, _)| routine);
        let first = Image::of(at, routine, prepared.map_or(0, |(.., pause)| pause.live)).save(at.frame, &mut words);
        if left == 0 {
            let body = ContinuationBody {
                frames: Value::NONE,
                marks: Value::NONE,
                payload: tag,
                calls: 0,
                delimited: Delimited::Base,
            };
            let slot = first + (prompt.above.0.addr() - at.frame.locals().0.addr()) / 8 - 1;
            if base_tag(words[slot]).is_none() {
                words[slot] = cx.allocate(ShapeId::CONTINUATION, body);
            }
            if routine.is_some_and(|routine| routine.layout.is_generator) {
                words[first] = Value::NONE;
            }
        }
        (inner, at) = (Some(at.frame), at.frame.header().caller);
    }
    Ok(span.finish(cx, &words, tag, Delimited::ByPrompt))
}

/// The frames above the nearest resumable coroutine, and the end of the call that it is making.
fn above_coroutine(cx: &Context, from: Position) -> Option<(Span, Position)> {
    let mut span = Span::default();
    for at in from.outwards().take_while(|at| Hidden::of(at.frame) != Some(Hidden::Exit)) {
        if at.frame.function().is_some() {
            let (code, routine) = at.locate(cx);
            if !code.bytecode().is_resumable || code.fixed().is_demanded {
                return None;
            } else if at.generator(routine).is_some_and(|generator| generator.flavor() == FunctionKind::Coroutine) {
                let is_calling = pause_at(routine, at.site).is_some()
                    && matches!(at.site.ending_here().form().opcode, Opcode::Call | Opcode::CallSpread);
                return is_calling.then_some((span, at));
            }
            span.calls += 1;
            span.marks += Entered::at(cx, at).filter(|entered| entered.extent.kind == ExtentKind::Mark).count();
        }
        span.frames += 1;
    }
    None
}

/// Takes the frames from `top` off, and hands them to the coroutine beneath. Gives its place.
pub(super) fn suspend(cx: &mut Context<'static>, top: Position, payload: Raw) -> Result<Position> {
    let refusal = || cx.error(&classes::RUNTIME_ERROR, "cannot suspend under a native call");
    let (span, coroutine) = above_coroutine(cx, top).ok_or_else(refusal)?;
    let mut words = Vec::with_capacity(span.frames * 12);
    for at in top.outwards().take(span.frames) {
        let routine = at.frame.function().map(|_| at.locate(cx).1);
        Image::of(at, routine, routine.map_or(0, |routine| routine.row(at.site).depth)).save(at.frame, &mut words);
        if routine.is_some() && cx.engine.counters.is_some() {
            super::counters::trace_leaving(cx, at, EventKind::Return);
        }
    }
    let continuation = cx.scope(|cx| span.finish(cx, &words, payload, Delimited::ByCoroutine));
    cx.engine.marks.truncate(cx.engine.marks.len().saturating_sub(span.marks));
    Ok(coroutine.with_result(continuation))
}

/// Pushes a continuation's frames, and gives the end of the site that the innermost waits in.
pub(super) fn reinstate(
    cx: &mut Context<'static>,
    caller: Position,
    continuation: Continuation<'static>,
) -> Result<Position> {
    let ContinuationBody { frames, calls, delimited, .. } = *continuation.body(cx);
    let frames = Tuple::exact(frames)
        .ok_or_else(|| cx.error(&classes::RUNTIME_ERROR, "the continuation cannot be resumed again"))?;
    if calls > caller.frame.header().room.calls() {
        return Err(cx.too_deep());
    } else if delimited == Delimited::ByCoroutine {
        continuation.body_mut(cx).frames = Value::NONE;
    }
    let (mut words, mut at, mut bytes) = (frames.items(), caller, None);
    cx.spend(words.len());
    while let Some((image, values)) = Image::take(&mut words) {
        (at, bytes) = (image.restore(cx, at, bytes, values), Some(image.bytes));
    }
    let marks = continuation.marks(cx);
    cx.engine.marks.extend_from_slice(marks);
    Ok(at)
}

/// Puts the marks of a frame's extents on the chain, where it does not come back through its own code.
pub(super) fn enter_marks(cx: &mut Context, at: Position) {
    let (marks, first) =
        (Entered::at(cx, at).filter(|entered| entered.extent.kind == ExtentKind::Mark), cx.engine.marks.len());
    cx.engine.marks.extend(marks.map(Entered::top));
    cx.engine.marks[first..].reverse();
}

impl Context<'_> {
    /// Looks for the nearest prompt with a tag, from the call of the running native.
    pub fn find_prompt(&self, tag: Value) -> PromptSearch {
        search(self, self.waiting_position(), tag.raw(), true).err().unwrap_or(PromptSearch::Reachable)
    }

    /// Whether [`Context::start_suspend`] would find a coroutine.
    pub fn can_suspend(&self) -> bool {
        above_coroutine(self, self.waiting_position()).is_some()
    }
}
