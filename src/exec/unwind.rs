//! The unwinder. It finds handlers in the extent tables, so entering a `try` costs nothing.

use super::bridge::Engine;
use super::hidden::Hidden;
use super::prelude::*;
use super::routine::Routine;
use crate::bytecode::{ExtentKind, FunctionKind};
use crate::lower::{Row, Slot};

/// Where an exception stops.
pub(super) enum Landing {
    /// The start of a handler, which has the exception on its stack.
    Handler(Position),
    /// A hidden frame whose continuation has to see it.
    Continuation(Frame, Thrown),
    /// The way out to the native that is waiting.
    Host(Position),
}

impl Engine {
    /// Notes that a frame may be handling an exception.
    #[inline(always)]
    pub(super) fn note_handling(&mut self, frame: Frame) {
        self.outermost_handler = self.outermost_handler.max(Some(frame.header().room.calls()));
    }
}

pub(super) fn unwind(cx: &mut Context<'static>, from: Position, thrown: Thrown) -> Landing {
    let adds_traceback = !std::mem::take(&mut cx.engine.is_reraising);
    cx.scope(|cx| {
        let cx = cx.unscoped();
        let exception = cx.catch_any(thrown).ok();
        propagate(cx, from, exception, adds_traceback)
    })
}

/// Takes an exception outwards, or with none, a halt, which no handler catches.
fn propagate(
    cx: &mut Context<'static>,
    mut at: Position,
    mut exception: Option<Exception<'static>>,
    mut adds_traceback: bool,
) -> Landing {
    loop {
        match (at.frame.function(), Hidden::of(at.frame)) {
            (Some(function), _) => {
                let (code, routine) = function.locate(cx, at.site);
                let row = routine.row(at.site);
                if let Some(exception) = exception {
                    // Nothing is collected on the way out of a deep stack, so its traceback ends where memory may.
                    if adds_traceback && !cx.heap.is_overdrawn() {
                        cx.scope(|cx| add_traceback(cx.unscoped(), exception, function, row));
                    }
                    if let Some(handler) = catch(cx, at.frame, code, routine, row, exception) {
                        return Landing::Handler(handler);
                    }
                }
                if cx.engine.counters.is_some() {
                    super::counters::count_unwinding(cx, at);
                }
                if routine.is_generating(at.site) {
                    exception = end_generator(cx, at.frame, exception);
                }
            }
            (_, Some(Hidden::Conclude)) => {}
            (_, kind) => {
                let thrown = exception.map_or(Thrown(()), |exception| cx.reraise(exception));
                if kind == Some(Hidden::Continue) {
                    return Landing::Continuation(at.frame, thrown);
                }
                at.frame.locals().set(0, Value::STAGED);
                return Landing::Host(Hidden::Exit.position(at.frame));
            }
        }
        (at, adds_traceback) = (at.frame.header().caller, true);
    }
}

fn add_traceback(cx: &mut Context<'static>, exception: Exception, function: Function, row: &Row) {
    let inner = exception.traceback(cx).map_or(Value::NONE, |inner| *inner);
    let [start, end] = [row.span.start, row.span.end].map(|offset| Value::truncated_int(offset.into()));
    let fields = [inner, *function, start, end];
    // SAFETY: a traceback has these four fields and no more slots, and they are filled at once.
    let quick = unsafe { Instance::try_new(cx, ShapeId::TRACEBACK, 4) }.inspect(|traceback| {
        (0..4).for_each(|index| Slots(traceback.tail::<InstanceBody, Raw>()).set(index, fields[index]));
    });
    let traceback = quick.unwrap_or_else(|| *Traceback::create(cx, &fields));
    exception.set_traceback(cx, traceback);
}

fn catch(
    cx: &mut Context,
    frame: Frame,
    code: Code,
    routine: &Routine,
    row: &Row,
    exception: Exception,
) -> Option<Position> {
    let extents = &code.bytecode().extents;
    let mut enclosing = std::iter::successors(row.extent, |id| extents[id.index()].parent);
    let (id, handler) = enclosing.find_map(|id| Some((id, routine.handlers[id.index()]?)))?;
    frame.slots(routine.layout.offset(Slot::Temporary(extents[id.index()].depth))).set(0, *exception);
    cx.engine.note_handling(frame);
    Some(Position { site: routine.site(handler), frame })
}

/// An exception that would read as the end of the items becomes a `RuntimeError` as it leaves.
fn end_generator(
    cx: &mut Context<'static>,
    frame: Frame,
    exception: Option<Exception<'static>>,
) -> Option<Exception<'static>> {
    let generator = Generator::from_slot(frame.locals().get(0));
    generator.body_mut(cx).state = GeneratorState::Finished;
    let exception = exception?;
    let is_async = generator.flavor() == FunctionKind::AsyncGenerator;
    let mut stops =
        [&classes::STOP_ITERATION, &classes::STOP_ASYNC_ITERATION].into_iter().take(1 + usize::from(is_async));
    let Some(stop) = stops.find(|stop| cx.is_a(*exception, stop)) else { return Some(exception) };
    let error =
        Exception::new(cx, &classes::RUNTIME_ERROR, &[*cx.str(format!("{} raised {}", generator.noun(), stop.name()))]);
    error.set_cause(cx, exception);
    error.set_context(cx, exception);
    error.set_suppresses_context(cx, true);
    Some(error)
}

impl<'v> Context<'v> {
    /// The innermost exception that guest code is handling.
    pub fn handled_exception(&mut self) -> Option<Exception<'v>> {
        let (outermost, innermost) = (self.engine.outermost_handler?, self.engine.stack.position);
        let mut frames = innermost.outwards().take_while(|at| at.frame.header().room.calls() <= outermost);
        let found = frames.find_map(|at| self.handled_at(at));
        // The innermost frame may have caught an exception and not yet have reached its extent.
        if found.is_none() {
            self.engine.outermost_handler = Some(outermost.min(innermost.frame.header().room.calls()));
        }
        found
    }

    /// The exception that one frame is handling.
    #[inline]
    pub(super) fn handled_at(&self, at: Position) -> Option<Exception<'v>> {
        let (code, routine) = at.frame.function()?.locate(self, at.site);
        let innermost = routine.handles.then(|| routine.row(at.site).extent)?;
        let extent = code.bytecode().enclosing(innermost).find(|extent| extent.kind == ExtentKind::Handling)?;
        Exception::of(self, self.pin(at.frame.slots(routine.layout.offset(Slot::Temporary(extent.depth - 1))).get(0)))
    }
}
