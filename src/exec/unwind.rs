//! The unwinder. It finds handlers in the extent tables, so entering a `try` costs nothing.

use super::bridge::Engine;
use super::extent::Entered;
use super::hidden::Hidden;
use super::prelude::*;

use crate::bytecode::{ExtentKind, FunctionKind};
use crate::lower::{Row, Slot};
use crate::profile::EventKind;

/// Where an exception stops.
pub(super) enum Landing {
    /// The start of a handler, which has the exception on its stack.
    Handler(Position),
    /// A hidden frame whose sequel has to see it.
    Sequel(Frame, Thrown),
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

/// Takes an exception outwards, or a halt, which no handler catches.
pub(super) fn unwind(cx: &mut Context<'static>, mut at: Position, thrown: Thrown) -> Landing {
    let mut is_traced = std::mem::take(&mut cx.engine.is_reraising);
    cx.scope(|cx| {
        let cx = cx.unscoped();
        let mut exception = cx.catch_any(thrown).ok();
        let escape = exception.filter(|exception| cx.unrooted_class_of(**exception).is(cx.engine.escape_class));
        let escape = escape.map(|escape| Escape::from_instance(escape.instance()));
        let may_skip = escape.is_some() && cx.engine.counters.is_none();
        let onward = |cx: &Context, mut at: Position| {
            while may_skip && at.waiting(cx).is_plain {
                at = at.frame.header().caller;
            }
            at
        };
        at = onward(cx, at);
        while Hidden::of(at.frame).is_none_or(|kind| kind == Hidden::Conclude) {
            if let Some(handler) =
                at.frame.function().and_then(|function| pass(cx, at, function, &mut exception, escape, is_traced))
            {
                return Landing::Handler(handler);
            }
            (at, is_traced) = (onward(cx, at.frame.header().caller), false);
        }
        let thrown = exception.map_or(Thrown(()), |exception| cx.reraise(exception));
        if Hidden::of(at.frame) == Some(Hidden::Continue) {
            return Landing::Sequel(at.frame, thrown);
        }
        at.frame.locals().set(0, Value::STAGED);
        Landing::Host(Hidden::Exit.position(at.frame))
    })
}

/// Takes it through one guest frame, and gives the handler that stops it there, if one does.
#[inline(always)]
fn pass(
    cx: &mut Context<'static>,
    at: Position,
    function: Function,
    exception: &mut Option<Exception<'static>>,
    escape: Option<Escape>,
    is_traced: bool,
) -> Option<Position> {
    let routine = function.locate(cx, at.site).1;
    let row = routine.row(at.site);
    // Nothing is collected on the way out of a deep stack, so its traceback ends where memory may.
    if let Some(exception) = exception.filter(|_| !is_traced && escape.is_none() && !cx.heap.is_overdrawn()) {
        cx.scope(|cx| add_traceback(cx.unscoped(), exception, function, row));
    }
    for entered in Entered::all(at.frame, routine, row.extent) {
        let caught = match entered.region.kind {
            ExtentKind::Catch(_) => {
                exception.map(|exception| *exception).inspect(|_| cx.engine.note_handling(at.frame))
            }
            ExtentKind::Prompt(_) => {
                escape.filter(|escape| entered.delimits(escape.tag(cx))).map(|escape| escape.value(cx))
            }
            ExtentKind::Mark => cx.engine.marks.pop().and(None),
            ExtentKind::Handling => None,
        };
        if let Some(handler) = caught.and_then(|caught| entered.land(caught)) {
            return Some(handler);
        }
    }
    if cx.engine.counters.is_some() {
        super::counters::count_ending(cx, at, EventKind::Unwind);
    }
    if let Some(generator) = at.generator(routine) {
        *exception = end_generator(cx, generator, *exception);
    }
    None
}

fn add_traceback(cx: &mut Context<'static>, exception: Exception, function: Function, row: &Row) {
    let inner = exception.traceback(cx).map_or(Value::NONE, |inner| *inner);
    let [start, end] = [row.span.start, row.span.end].map(|offset| Value::truncated_int(offset.into()));
    let fields = [inner, function.raw(), start, end];
    // SAFETY: a traceback has these four fields and no more slots.
    let quick = unsafe { Instance::try_record(cx, ShapeId::TRACEBACK, 4, &fields) };
    let traceback = quick.unwrap_or_else(|| *Traceback::create(cx, &fields));
    exception.set_traceback(cx, traceback);
}

/// An exception that would read as the end of the items becomes a `RuntimeError` as it leaves.
fn end_generator(
    cx: &mut Context<'static>,
    generator: Generator,
    exception: Option<Exception<'static>>,
) -> Option<Exception<'static>> {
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
