//! The hooks for calls, lines and returns.

use crate::bytecode::Span;
use crate::exec::prelude::*;
use crate::isa::Opcode;
use crate::profile::{Event, EventKind};

type Hook = Box<dyn FnMut(&Context, &Event) + Send>;

pub(super) struct Tracer {
    hook: Hook,
    /// The frames whose calls have been announced and have not ended, innermost last.
    frames: Vec<Traced>,
}

struct Traced {
    /// The site that it ran last.
    at: Position,
    line: usize,
}

/// Whether a site ends a call. None of these can fail.
pub(super) fn returns(site: Site) -> bool {
    matches!(site.form().opcode, Opcode::Return | Opcode::ReturnAfterTail | Opcode::Answer | Opcode::MakeGenerator)
}

impl Tracer {
    fn announce(&mut self, cx: &Context, kind: EventKind, code: Code, span: Span) {
        let function = code.bytecode();
        (self.hook)(cx, &Event { kind, function, span, line: function.source.line_number(span.start) });
    }

    fn is_innermost(&self, frame: Frame) -> bool {
        self.frames.last().is_some_and(|traced| traced.at.frame == frame)
    }
}

/// Lends out the tracer, if there is one, with the code and the span of a place.
fn with_tracer(cx: &mut Context<'static>, at: Position, action: impl FnOnce(&mut Tracer, &Context, Code, Span)) {
    let Some(mut tracer) = cx.engine.counters.as_mut().and_then(|counters| counters.tracer.take()) else { return };
    let outer = std::mem::replace(&mut cx.engine.stack.position, at);
    let (code, routine) = at.locate(cx);
    cx.scope(|cx| action(&mut tracer, cx, code, routine.row(at.site).span));
    cx.engine.stack.position = outer;
    cx.engine.counters.as_mut().expect("the tracer came from them").tracer = Some(tracer);
}

/// Announces what a site that is about to run begins or ends.
pub(super) fn step(cx: &mut Context<'static>, at: Position) {
    let opcode = at.site.form().opcode;
    // A generator's body is announced when it first runs.
    if opcode == Opcode::MakeGenerator {
        return;
    }
    with_tracer(cx, at.entered(), |tracer, cx, code, span| {
        let before = if tracer.is_innermost(at.frame) { tracer.frames.pop() } else { None };
        if before.is_none() {
            tracer.announce(cx, EventKind::Call, code, code.bytecode().span);
        }
        let line = code.bytecode().source.line_number(span.start);
        if before.is_none_or(|before| before.line != line || at.site <= before.at.site) {
            tracer.announce(cx, EventKind::Line, code, span);
        }
        if returns(at.site) || matches!(opcode, Opcode::Yield | Opcode::Finish) {
            tracer.announce(cx, EventKind::Return, code, span);
        } else {
            tracer.frames.push(Traced { at, line });
        }
    });
}

/// Announces that a frame goes, other than by a site of its own.
pub fn leave(cx: &mut Context<'static>, at: Position, how: EventKind) {
    with_tracer(cx, at, |tracer, cx, code, span| {
        // A frame can be left before it has run a site, as when an exception is thrown into a generator.
        if tracer.is_innermost(at.frame) {
            tracer.frames.pop();
            tracer.announce(cx, how, code, span);
        }
    });
}

impl Context<'_> {
    /// Has a hook told of each call, line and return of guest code. It turns exact counts on too.
    ///
    /// The hook can read the VM, as with [`Context::caller_variables`], but cannot run guest code.
    ///
    /// # Panics
    /// If any code has run.
    pub fn set_trace_hook(&mut self, hook: impl FnMut(&Context, &Event) + Send + 'static) {
        self.count_opcodes();
        self.engine.counters.get_or_insert_default().tracer = Some(Tracer { hook: Box::new(hook), frames: Vec::new() });
    }
}
