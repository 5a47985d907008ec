//! Generators. Resuming one copies its slots into a new frame, and a yield copies the live ones back.
//!
//! The first slot above the header holds the generator. Its header's capacity is one if the frame is small.

use super::require;
use crate::exec::frame::Vacancy;
use crate::exec::outlet;
use crate::exec::prelude::*;
use crate::exec::stack::MAX_SMALL_FRAME;
use crate::lower::HEADER_BYTES;

#[inline(always)]
fn saved_slots(generator: Generator) -> Slots {
    Slots(generator.tail::<GeneratorBody, Raw>())
}

#[inline(always)]
fn running(at: Position) -> Generator<'static> {
    // SAFETY: `Yield` and `Finish` run only in frames that `revive` made.
    unsafe { Generator::assume(at.frame.locals().get(0)) }
}

#[inline(always)]
pub fn make(
    cx: &mut Context,
    at: Position,
    shape: ShapeId,
    parameters: usize,
    slots: usize,
    needs_closing: Raw,
) -> Transfer {
    #[inline(never)]
    fn allocate(cx: &Context, at: Position, shape: ShapeId, parameters: u32, slots: usize) -> Raw {
        let function = at.frame.function().expect("the frame is a call's");
        let body = GeneratorBody {
            function,
            resume: at.site,
            annex: Value::NONE,
            saved: parameters,
            state: GeneratorState::Created,
        };
        let is_small = HEADER_BYTES as usize + (1 + slots) * 8 <= MAX_SMALL_FRAME;
        cx.allocate_with_tail(shape, is_small.into(), slots * 8, body)
    }
    let generator = allocate(cx, at, shape, parameters as u32, slots);
    Slots(generator.tail::<GeneratorBody, Raw>()).copy_from(at.frame.slots(0).plus(-(parameters as isize)), parameters);
    if needs_closing.is(Value::TRUE) {
        cx.finalize_when_dead(generator);
    }
    super::call::leave(at, generator)
}

#[inline(always)]
fn revive(_: &mut Context, vacancy: Vacancy, generator: Generator) -> Position {
    // SAFETY: the context is borrowed exclusively. Only the state changes, which needs no barrier.
    let body = unsafe { &mut *generator.body_pointer::<GeneratorBody>() };
    body.state = GeneratorState::Running;
    let (site, saved, frame) = (body.resume, body.saved as usize, vacancy.occupy(*body.function));
    frame.locals().set(0, *generator);
    frame.locals().plus(1).copy_from(saved_slots(generator), saved);
    Position { site, frame }
}

/// Gives a waiting generator a frame, at the end of the site where it stopped.
pub fn enter(cx: &mut Context, caller: Position, generator: Generator) -> Result<Position> {
    let body = generator.body(cx);
    assert!(body.state < GeneratorState::Running, "a step is used before anything else is started");
    let vacancy = cx.make_vacancy(caller, 1, 0, body.function.locate(cx, body.resume).1.frame_bytes)?;
    Ok(revive(cx, vacancy, generator))
}

#[inline(always)]
pub fn resume(cx: &mut Context, at: Position, reach: Reach, generator: Generator, sent: Raw) -> Fast<Transfer> {
    let state = generator.body(cx).state;
    require(state == GeneratorState::Suspended || (state == GeneratorState::Created && sent.is_none()))?;
    require(generator.header().is_some_and(|header| header.capacity != 0))?;
    let to = revive(cx, at.vacancy(reach).ok_or(Bail::Slow)?, generator);
    Ok(Transfer::Result(to, sent))
}

#[inline(always)]
pub fn suspend(cx: &mut Context, at: Position, value: Raw, live: usize) -> Transfer {
    if outlet::takes(cx, at.frame.header().caller, value) {
        return Transfer::Result(at, Value::NONE);
    }
    let generator = running(at);
    let body = generator.body_mut(cx);
    (body.resume, body.saved, body.state) = (at.site, live as u32, GeneratorState::Suspended);
    saved_slots(generator).copy_from(at.frame.locals().plus(1), live);
    Transfer::Poll(at.frame.header().caller.with_item(value))
}

#[inline(always)]
pub fn finish(cx: &mut Context, at: Position, value: Raw) -> Transfer {
    running(at).body_mut(cx).state = GeneratorState::Finished;
    cx.returned = value;
    Transfer::Resume(at.frame.header().caller.with_end())
}
