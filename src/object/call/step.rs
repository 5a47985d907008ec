//! Steps: how a native hands a call back to the interpreter, and so keeps it off the native stack.
//!
//! Each `start_…` method of the context either finishes at once or stages one call of guest code.
//! Whoever gets the step returns it, adds to it with [`Then::then`], or runs it with
//! [`Context::finish`], and starts nothing else in between.

use crate::object::*;

/// A result, or a call of guest code that will give it.
#[derive(Clone, Copy)]
#[must_use]
pub struct Step<'v>(pub(crate) Value<'v>);

/// What to do with the outcome of a step, given three values that were kept for it.
pub type Sequel = for<'v> fn(&mut Context<'v>, Result<Value<'v>>, [Value<'v>; 3]) -> Result<Step<'v>>;

impl<'v> Step<'v> {
    pub(crate) const STAGED: Self = Self(Value::STAGED);

    /// A step with nothing left to do.
    #[inline(always)]
    pub const fn done(value: Value<'v>) -> Self {
        Self(value)
    }

    /// The result, if there is nothing left to do.
    #[inline(always)]
    pub const fn value(self) -> Option<Value<'v>> {
        if self.0.is(Value::STAGED) { None } else { Some(self.0) }
    }
}

/// Chains work after a step.
pub trait Then<'v> {
    /// Passes the outcome to `next`: at once if it is known, and otherwise from a hidden frame. So
    /// a loop must test [`Step::value`] itself, or it would recurse. At most three values can be
    /// kept, and the rest are none.
    fn then(self, cx: &mut Context<'v>, kept: &[Value], next: Sequel) -> Result<Step<'v>>;
}

impl<'v> Then<'v> for Result<Step<'v>> {
    #[inline(always)]
    fn then(self, cx: &mut Context<'v>, kept: &[Value], next: Sequel) -> Result<Step<'v>> {
        assert!(kept.len() <= 3, "at most three values can be kept");
        let values = std::array::from_fn(|index| kept.get(index).map_or(Value::NONE, |value| value.raw()));
        match self {
            Ok(step) if step.value().is_none() => {
                cx.staged.add_sequel(next, values);
                Ok(step)
            }
            outcome => {
                let values = values.map(|value| cx.pin(value));
                next(cx, outcome.map(|step| step.0), values)
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Target {
    /// Run a function with the staged parameters.
    Call(Function<'static>),
    Send(Generator<'static>, Raw),
    Throw(Generator<'static>, Exception<'static>),
    Resume(Continuation<'static>, Raw),
    /// Resume it with an exception.
    Raise(Continuation<'static>, Raw),
    /// Resume it in place of another resumption.
    Jump(Continuation<'static>, Raw, Detour),
    /// Suspend with this payload.
    Suspend(Raw),
}

/// The call that a step stands for.
#[derive(Default)]
pub(crate) struct Staged {
    pub target: Option<Target>,
    pub parameters: Vec<Raw>,
    /// Innermost first.
    pub sequels: Vec<(Sequel, [Raw; 3])>,
}

impl Staged {
    #[inline]
    pub fn stage<'v>(&mut self, target: Target) -> Step<'v> {
        self.target = Some(target);
        self.sequels.clear();
        Step::STAGED
    }

    #[inline(never)]
    fn add_sequel(&mut self, next: Sequel, kept: [Raw; 3]) {
        self.sequels.push((next, kept));
    }

    pub fn trace(&self, marker: &mut Marker) {
        match self.target {
            Some(Target::Call(function)) => {
                marker.mark(*function);
                marker.mark_all(&self.parameters);
            }
            Some(Target::Send(generator, sent)) => marker.mark_all(&[*generator, sent]),
            Some(Target::Throw(generator, exception)) => marker.mark_all(&[*generator, *exception]),
            Some(
                Target::Resume(continuation, value)
                | Target::Raise(continuation, value)
                | Target::Jump(continuation, value, _),
            ) => marker.mark_all(&[*continuation, value]),
            Some(Target::Suspend(payload)) => marker.mark(payload),
            None => return,
        }
        self.sequels.iter().for_each(|(_, kept)| marker.mark_all(kept));
    }
}

impl<'v> Context<'v> {
    /// Repeats an attempt until it gives a step. Each pass has a poll and a scope of its own.
    #[inline]
    pub fn retry(
        &mut self,
        mut attempt: impl for<'w> FnMut(&mut Context<'w>) -> Result<Option<Step<'w>>>,
    ) -> Result<Step<'v>> {
        loop {
            if let Some(result) = self.scope(|cx| attempt(cx).map(|step| step.map(|step| step.0.raw())))? {
                return Ok(Step(self.pin(result)));
            }
            self.poll()?;
        }
    }

    /// The step with which an [`Intrinsic::Next`] ends and hands a result to whoever delegates to it.
    #[inline]
    pub fn end_with(&mut self, result: Value) -> Step<'v> {
        self.returned = result.raw();
        Step::done(Value::UNBOUND)
    }

    /// Runs a step to its end, on the native stack.
    #[inline]
    pub fn finish(&mut self, step: Step<'v>) -> Result<Value<'v>> {
        match step.value() {
            Some(value) => Ok(value),
            None => self.run_staged().map(|value| self.pin(value)),
        }
    }
}
