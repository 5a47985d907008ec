//! What happens after a generic body: its result is used, its staged call is entered, or its
//! exception unwinds.

use super::hidden::{self, Hidden};
use super::ops::generator;
use super::prelude::*;
use super::unwind::{self, Landing};
use super::{capture, extent};
use crate::lower::Purpose;
use crate::profile::EventKind;

/// The next site to run, and whether a safepoint comes before it.
pub(super) struct Onward {
    pub to: Position,
    pub polls: bool,
}

/// Runs a generic body in a scope of its own, and returns where to go on.
#[inline(always)]
pub(super) fn run_generic(
    cx: &mut Context<'static>,
    at: Position,
    conclusion: Conclusion,
    body: impl FnOnce(&mut Context<'static>) -> Result<Step<'static>>,
) -> Position {
    cx.engine.stack.position = at;
    match (cx.scope(|cx| body(cx.unscoped())), conclusion) {
        (Ok(step), Conclusion::Store) if step.value().is_some() => {
            at.store(step.0);
            at
        }
        (Ok(step), Conclusion::Discard) if step.value().is_some() => at,
        (outcome, _) => conclude(cx, at, conclusion, outcome),
    }
}

/// The slow path of a safepoint before a site.
#[inline(never)]
pub(super) fn safepoint(cx: &mut Context<'static>, before: Position) -> Position {
    pause(cx, before).unwrap_or_else(|thrown| conclude(cx, before.entered(), Conclusion::Discard, Err(thrown)))
}

fn pause(cx: &mut Context<'static>, before: Position) -> Result<Position> {
    cx.engine.stack.position = before.entered();
    cx.scope(|cx| cx.safepoint()).map(|()| before)
}

/// Takes the outcome of the site that ends at `at` as far as the next site to run.
#[inline(never)]
pub(super) fn conclude(
    cx: &mut Context<'static>,
    mut at: Position,
    mut conclusion: Conclusion,
    mut outcome: Result<Step<'static>>,
) -> Position {
    loop {
        cx.engine.stack.position = at;
        let onward = match outcome.map(Step::value) {
            Ok(Some(value)) => match apply(at, conclusion, value) {
                Some(onward) => Ok(onward),
                None => {
                    outcome = cx.scope(|cx| cx.start_truth(cx.pin(value)).map(|step| Step(step.0.raw())));
                    continue;
                }
            },
            Ok(None) => enter_staged(cx, &mut at, conclusion),
            Err(thrown) => match unwind::unwind(cx, at, thrown) {
                Landing::Handler(to) => Ok(Onward { to, polls: true }),
                Landing::Host(exit) => return exit,
                Landing::Sequel(frame, thrown) => {
                    (at, conclusion, outcome) =
                        (frame.header().caller, Conclusion::Store, hidden::proceed(cx, frame, Err(thrown)));
                    continue;
                }
            },
        };
        outcome = match onward {
            Ok(Onward { to, polls }) if polls && cx.heap.countdown.tick() => match pause(cx, to) {
                Ok(to) => return to,
                Err(thrown) => {
                    at = to.entered();
                    Err(thrown)
                }
            },
            Ok(Onward { to, .. }) => return to,
            Err(thrown) => Err(thrown),
        };
    }
}

/// Uses a result, unless its truth is wanted and it is no boolean.
#[inline(always)]
pub(super) fn apply(at: Position, conclusion: Conclusion, value: Raw) -> Option<Onward> {
    let to = match conclusion {
        Conclusion::Discard => at,
        Conclusion::Store | Conclusion::StoreNegation => {
            at.store(if conclusion == Conclusion::Store { value } else { Value::bool(!value.as_bool()?) });
            at
        }
        Conclusion::JumpIfTrue | Conclusion::JumpIfFalse => {
            if value.as_bool()? == (conclusion == Conclusion::JumpIfTrue) { at.jumped() } else { at }
        }
        Conclusion::Next => value.bound().map_or(at, |item| at.with_item(item)),
    };
    Some(Onward { to, polls: to.site < at.site })
}

/// Pushes the hidden frames that a staged call needs, and then its own. On failure, `at` is where
/// the exception is raised.
fn enter_staged(cx: &mut Context<'static>, at: &mut Position, conclusion: Conclusion) -> Result<Onward> {
    let target = cx.staged.target.take().expect("a step is used once, before anything else is started");
    // A return stores a result, and a yield hands over an item. Any other use needs a frame to make it.
    let is_call = !matches!(target, Target::Send(..) | Target::Throw(..)) || !cx.staged.sequels.is_empty();
    if is_call && cx.staged.sequels.is_empty() && at.is_tail_call() {
        leave_for_tail_call(cx, at);
    }
    if at.frame.function().is_some() && conclusion != if is_call { Conclusion::Store } else { Conclusion::Next } {
        *at = hidden::push(cx, *at, Hidden::Conclude, &[Value::int(conclusion as i32)]);
    }
    while let Some((sequel, kept)) = cx.staged.sequels.pop() {
        *at = hidden::push_sequel(cx, *at, sequel, kept);
    }
    match target {
        Target::Call(function) => {
            let routine = function.body(cx).code.routine(cx, Purpose::Call)?;
            let count = cx.staged.parameters.len();
            let vacancy = cx.make_vacancy(*at, 1, count, routine.frame_bytes)?;
            vacancy.parameters(count).copy_from(Slots(cx.staged.parameters.as_mut_ptr()), count);
            Ok(Onward { to: Position { site: routine.site(0), frame: vacancy.occupy(*function) }, polls: true })
        }
        Target::Send(generator, sent) => {
            let to = generator::enter(cx, *at, generator)?;
            to.store(sent);
            Ok(Onward { to, polls: false })
        }
        Target::Throw(generator, exception) => {
            *at = generator::enter(cx, *at, generator)?;
            cx.engine.note_handling(at.frame);
            extent::enter_marks(cx, *at);
            cx.scope(|cx| {
                let (exception, handled) = (Exception::from_slot(cx.pin(*exception)), cx.handled_at(*at));
                handled.into_iter().for_each(|handled| exception.follow(cx, handled));
            });
            Err(cx.reraise(exception))
        }
        Target::Resume(continuation, value)
        | Target::Raise(continuation, value)
        | Target::Jump(continuation, value, _) => resume(cx, at, target, continuation, value),
        Target::Suspend(payload) => Ok(Onward { to: capture::suspend(cx, *at, payload)?, polls: false }),
    }
}

/// Pushes the frames of a target's continuation, and hands them its value.
#[inline(never)]
fn resume(
    cx: &mut Context<'static>,
    at: &mut Position,
    target: Target,
    continuation: Continuation<'static>,
    value: Raw,
) -> Result<Onward> {
    cx.engine.stack.position = *at;
    let caller = match target {
        Target::Jump(.., detour) => capture::replaceable(cx, *at, continuation)
            .ok_or_else(|| cx.scope(|cx| detour(cx, continuation.pin(cx), cx.pin(value))))?,
        _ => *at,
    };
    *at = capture::reinstate(cx, caller, continuation)?;
    if let Target::Raise(..) = target {
        return Err(cx.scope(|cx| cx.raise(Exception::from_slot(value))));
    }
    let to = if continuation.is_suspension(cx) { at.with_result(value) } else { at.with_item(value) };
    Ok(Onward { to, polls: to.frame.function().is_some() })
}

/// Drops a frame, so that its caller gets the result of the call that it is making.
#[cold]
fn leave_for_tail_call(cx: &mut Context<'static>, at: &mut Position) {
    if cx.engine.counters.is_some() {
        super::counters::count_ending(cx, *at, EventKind::Return);
    }
    *at = at.frame.header().caller;
    cx.engine.stack.position = *at;
}
