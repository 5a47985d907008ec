//! What natives can learn of the calls that are under way.

use super::frame::Room;
use super::hidden::Hidden;
use super::prelude::*;
use crate::bytecode::{ExtentKind, Span};
use crate::isa::Opcode;
use crate::lower::{HEADER_BYTES, Slot};

/// A call of a guest function that is under way, or a generator's that is waiting.
#[derive(Clone, Copy)]
pub struct Activation<'v> {
    /// The function.
    pub function: Function<'v>,
    /// The expression that it has reached.
    pub span: Span,
}

impl<'v> Context<'v> {
    fn guest_positions(&self) -> impl Iterator<Item = (Function<'static>, Position)> + use<> {
        self.engine.stack.position.outwards().filter_map(|at| Some((at.frame.function()?, at)))
    }

    fn activation(&self, function: Function, place: Site) -> Activation<'v> {
        Activation { function: function.pin(self), span: function.locate(self, place).1.row(place).span }
    }

    /// The guest call that lies this far below the innermost one.
    pub fn caller(&self, depth: usize) -> Option<Activation<'v>> {
        self.guest_positions().nth(depth).map(|(function, at)| self.activation(function, at.site))
    }

    /// The guest calls that are under way, innermost first.
    pub fn callers(&self) -> Vec<Activation<'v>> {
        self.guest_positions().map(|(function, at)| self.activation(function, at.site)).collect()
    }

    /// The names and values of the bound variables of [`Context::caller`]: its parameters and
    /// cells, and its other locals if it exposes them.
    pub fn caller_variables(&self, depth: usize) -> Vec<(Name<'v>, Value<'v>)> {
        let Some((function, at)) = self.guest_positions().nth(depth) else { return Vec::new() };
        let (code, routine) = at.locate(self);
        let bytecode = code.bytecode();
        let variable = |index| at.frame.slots(routine.layout.offset(Slot::Variable(index))).get(0);
        let shown = if bytecode.exposes_locals { bytecode.locals.len() } else { bytecode.parameters.count() };
        let mut variables: Vec<_> = bytecode.locals[..shown].iter().zip((0..).map(variable)).collect();
        for (cell, place) in bytecode.cells.iter().zip(&routine.layout.cells) {
            let holder = place
                .map_or_else(|captured| Some(function.cells()[captured as usize]), |own| Cell::exact(variable(own)));
            let value = holder.map_or(Value::UNBOUND, |holder| holder.body(self).value);
            match cell.origin {
                crate::bytecode::CellOrigin::Parameter(local) => variables[local.index()].1 = value,
                _ => variables.push((&cell.name, value)),
            }
        }
        variables.into_iter().filter_map(|(name, value)| Some((self.name(name), self.pin(value.bound()?)))).collect()
    }

    /// How many guest calls may be under way.
    pub fn recursion_limit(&self) -> u32 {
        self.engine.stack.call_limit
    }

    /// Sets that limit. Raises `RecursionError` if as many are under way already.
    pub fn set_recursion_limit(&mut self, limit: u32) -> Result<()> {
        let (old, limit) = (self.recursion_limit(), limit.min(i32::MAX as u32));
        let depth = |frame: Frame| old - frame.header().room.calls();
        let now = depth(self.engine.stack.position.frame);
        if now >= limit {
            let message =
                format!("cannot set the recursion limit to {limit} at the recursion depth {now}: the limit is too low");
            return Err(self.error(&classes::RECURSION_ERROR, message));
        }
        for Position { frame, .. } in self.engine.stack.position.outwards() {
            frame.set_room(Room::new(limit - depth(frame), frame.header().room.bytes()));
        }
        (self.engine.stack.call_limit, self.engine.outermost_handler) = (limit, Some(limit));
        Ok(())
    }

    /// Lets go of the stale values between frames, for a collection that the program will observe.
    pub(crate) fn clear_dead_temporaries(&mut self) {
        for inner in self.engine.stack.position.outwards().filter(|at| at.frame.header().caller.frame != Frame::NONE) {
            let outer = inner.frame.header().caller;
            let parameters = Hidden::of(inner.frame)
                .map_or_else(|| inner.locate(self).1.layout.parameters as usize, Hidden::parameters);
            let (live_end, frame_end) = (outer.live_end(self), outer.frame_end(self));
            let is_adjacent =
                (outer.frame.slots(0)..frame_end.plus(parameters as isize)).contains(&inner.frame.slots(0));
            let end = if is_adjacent { inner.frame.slots(0).plus(-(parameters as isize)) } else { frame_end };
            (0..end.0.addr().saturating_sub(live_end.0.addr()) / 8).for_each(|index| live_end.set(index, Value::NONE));
        }
    }
}

impl Generator<'_> {
    /// Where it is waiting, unless it is running or has finished.
    pub fn activation<'w>(self, cx: &Context<'w>) -> Option<Activation<'w>> {
        let body = self.body(cx);
        (body.state < GeneratorState::Running).then(|| cx.activation(body.function, body.resume))
    }

    /// What it is delegating to, if it is waiting in a `Send` loop.
    pub fn delegate<'w>(self, cx: &Context<'w>) -> Option<Value<'w>> {
        let body = Some(self.body(cx)).filter(|body| body.state == GeneratorState::Suspended)?;
        let (code, routine) = body.function.locate(cx, body.resume);
        let row = routine.row(body.resume);
        let sends = |other: &crate::lower::Row| {
            other.span == row.span && routine.site(other.offset).form().opcode == Opcode::Send
        };
        let extent =
            code.bytecode().enclosing(row.extent).next().filter(|extent| extent.kind != ExtentKind::Handling)?;
        let offset = routine.layout.offset(Slot::Temporary(extent.depth.checked_sub(1)?)) - HEADER_BYTES - 8;
        routine
            .rows
            .iter()
            .any(sends)
            .then(|| cx.pin(Slots(self.tail::<GeneratorBody, Raw>()).get(offset as usize / 8)))?
            .bound()
    }
}
