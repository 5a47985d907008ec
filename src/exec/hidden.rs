//! Hidden frames, which hold the work that is left once a guest call returns.
//!
//! Each has one slot for that call's result, and a static site that the call returns to.

use super::conclude::conclude;
use super::dispatch::{self, Carried, Exit, Handler, resume};
use super::frame::Vacancy;
use super::ops::{call, generator};
use super::prelude::*;
use crate::lower::HEADER_BYTES;

pub(super) const FRAME_BYTES: usize = HEADER_BYTES as usize + 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hidden {
    /// Returns to the native, or the host, that is waiting on the native stack.
    Exit,
    /// Runs a [`Sequel`]. Its parameters are the kept values and the function's address.
    Continue,
    /// Uses the result as the caller's site wants. Its parameter is the [`Conclusion`].
    Conclude,
}

/// The end of a site that puts a result, an item or the end of items in the one slot, and then a handler.
#[repr(C)]
pub(super) struct Landing {
    ending: [i32; 4],
    handler: Handler,
    padding: u64,
}

impl Landing {
    pub const EXIT: Self = Self::new(|_, _, _, _, _| dispatch::stop());

    const fn new(handler: Handler) -> Self {
        Self { ending: [0, HEADER_BYTES, 0, HEADER_BYTES], handler, padding: 0 }
    }

    #[inline(always)]
    pub fn position(&'static self, frame: Frame) -> Position {
        // SAFETY: a landing reads as the end of one site and the start of another.
        let start = unsafe { Site::new(std::ptr::from_ref(self).cast_mut().cast()) };
        Position { site: start.plus(std::mem::offset_of!(Self, handler) as isize), frame }
    }
}

static LANDINGS: [Landing; 3] = [Landing::EXIT, Landing::new(on_continue), Landing::new(on_conclude)];

impl Hidden {
    pub fn of(frame: Frame) -> Option<Self> {
        frame.header().callee.as_small_int().map(|kind| [Self::Exit, Self::Continue, Self::Conclude][kind as usize])
    }

    pub const fn parameters(self) -> usize {
        [0, 4, 1][self as usize]
    }

    #[inline(always)]
    pub fn position(self, frame: Frame) -> Position {
        LANDINGS[self as usize].position(frame)
    }
}

pub(super) fn occupy(vacancy: Vacancy, kind: Hidden) -> Position {
    kind.position(vacancy.occupy(Value::int(kind as i32)))
}

#[inline]
pub(super) fn push(cx: &mut Context, caller: Position, kind: Hidden, parameters: &[Raw]) -> Position {
    let vacancy = cx.make_vacancy(caller, 0, parameters.len(), FRAME_BYTES).expect("a hidden frame counts as no call");
    parameters.iter().enumerate().for_each(|(index, &value)| vacancy.parameters(parameters.len()).set(index, value));
    occupy(vacancy, kind)
}

pub(super) fn push_sequel(cx: &mut Context, caller: Position, next: Sequel, [a, b, c]: [Raw; 3]) -> Position {
    let address = Value::truncated_int((next as *const ()).expose_provenance() as i64);
    push(cx, caller, Hidden::Continue, &[a, b, c, address])
}

/// Runs a frame's sequel. The outcome is for the frame's caller.
#[inline]
pub(super) fn proceed(cx: &mut Context<'static>, frame: Frame, outcome: Result<Raw>) -> Result<Step<'static>> {
    cx.engine.stack.position = Hidden::Continue.position(frame);
    let parameters = frame.slots(0).plus(-4);
    let address = std::ptr::with_exposed_provenance::<()>((parameters.get(3).bits() >> 16) as usize);
    // SAFETY: `push_sequel` put a sequel's address there, and code lies below 2^48.
    let next = unsafe { std::mem::transmute::<*const (), Sequel>(address) };
    cx.scope(|cx| next(cx.unscoped(), outcome, std::array::from_fn(|index| parameters.get(index))))
}

fn on_continue(_: Site, frame: Frame, cx: &mut Context<'static>, _: Carried<Raw>, _: Carried<f64>) -> Exit {
    #[inline(never)]
    fn run(frame: Frame, cx: &mut Context<'static>) -> Position {
        let outcome = proceed(cx, frame, Ok(frame.locals().get(0)));
        conclude(cx, frame.header().caller, Conclusion::Store, outcome)
    }
    resume(run(frame, cx), cx)
}

fn on_conclude(_: Site, frame: Frame, cx: &mut Context<'static>, _: Carried<Raw>, _: Carried<f64>) -> Exit {
    #[inline(never)]
    fn run(frame: Frame, cx: &mut Context<'static>) -> Position {
        let conclusion = Conclusion::ALL[usize::from_slot(frame.slots(-8).get(0))];
        conclude(cx, frame.header().caller, conclusion, Ok(Step(frame.locals().get(0))))
    }
    resume(run(frame, cx), cx)
}

/// Runs the staged call above an [`Hidden::Exit`] frame. An exception leaves the mark of a staged
/// call in that frame's slot.
///
/// The frame stays on top afterwards, for the native's next call. It goes when the native returns.
#[inline]
pub(super) fn run_staged(cx: &mut Context<'static>) -> Result<Raw> {
    cx.check_depth()?;
    let mut exit = cx.engine.stack.position;
    if exit.site != Hidden::Exit.position(exit.frame).site {
        exit = push_exit(cx, exit);
    }
    let start = enter_directly(cx, exit)
        .unwrap_or_else(|_| Transfer::Resume(conclude(cx, exit, Conclusion::Store, Ok(Step::STAGED))));
    cx.staged.target = None;
    run_above(cx, exit, start)
}

/// Resumes a generator for a native that has made a call already, and so has its frame in place.
/// `landing` gives the place in that frame where the generator returns.
#[inline(always)]
pub(super) fn run_generator(
    cx: &mut Context<'static>,
    target: Generator,
    landing: impl FnOnce(Frame) -> Position,
) -> Option<Result<Raw>> {
    let exit = Some(cx.engine.stack.position).filter(|top| top.site == Hidden::Exit.position(top.frame).site)?;
    if let Err(thrown) = cx.check_depth() {
        return Some(Err(thrown));
    }
    let start = generator::resume(cx, landing(exit.frame), Reach::new(FRAME_BYTES as i32), target, Value::NONE).ok()?;
    Some(run_above(cx, exit, start))
}

#[inline(always)]
fn run_above(cx: &mut Context<'static>, exit: Position, start: Transfer) -> Result<Raw> {
    dispatch::run(start, cx);
    cx.engine.stack.position = exit;
    let result = exit.frame.locals().get(0);
    exit.frame.locals().set(0, Value::NONE);
    Step(result).value().ok_or(Thrown(()))
}

#[inline(never)]
fn push_exit(cx: &mut Context, caller: Position) -> Position {
    push(cx, caller, Hidden::Exit, &[])
}

/// Enters the staged call as a fast case would.
#[inline(always)]
fn enter_directly(cx: &mut Context<'static>, exit: Position) -> Fast<Transfer> {
    let reach = Reach::new(FRAME_BYTES as i32);
    match cx.staged.target.filter(|_| cx.staged.sequels.is_empty()) {
        Some(Target::Send(target, sent)) => generator::resume(cx, exit, reach, target, sent),
        Some(Target::Call(function)) => {
            let count = cx.staged.parameters.len();
            let (entry, vacancy) =
                (call::direct_entry(cx, *function, count)?, exit.vacancy(reach.plus_slots(count)).ok_or(Bail::Slow)?);
            vacancy.parameters(count).copy_from(Slots(cx.staged.parameters.as_mut_ptr()), count);
            Ok(call::enter(vacancy, *function, entry))
        }
        _ => Err(Bail::Slow),
    }
}

impl Context<'_> {
    /// The innermost frame, but for one that is left from a call that the running native has finished.
    pub(super) fn waiting_position(&self) -> Position {
        let top = self.engine.stack.position;
        let caller = top.frame.header().caller;
        if Hidden::of(top.frame) == Some(Hidden::Exit) && caller.frame != Frame::NONE { caller } else { top }
    }
}
