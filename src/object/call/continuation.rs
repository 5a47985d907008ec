//! Continuations: frames that have been copied out of the arena, and the escapes that end prompts.

use crate::object::*;
use crate::record;

/// How a continuation came about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Delimited {
    /// It was captured out to a prompt, and can be resumed any number of times.
    ByPrompt,
    /// It was taken off above a coroutine, and can be resumed once.
    ByCoroutine,
    /// It has no frames. It stands in for a tag, its payload, at the prompt where a copied frame ends.
    Base,
}

#[derive(Clone, Copy)]
pub(crate) struct ContinuationBody {
    /// A private tuple in the form that `exec::capture` gives it, or none once it is used up.
    pub frames: Raw,
    /// A tuple, or none for an empty one.
    pub marks: Raw,
    pub payload: Raw,
    /// How many of the frames are not hidden.
    pub calls: u32,
    pub delimited: Delimited,
}

impl Body for ContinuationBody {
    fn trace(&self, _: Raw, _: &Context, marker: &mut Marker) {
        marker.mark_all(&[self.frames, self.marks, self.payload]);
    }
}

handle! {
    /// The rest of a computation. Calling it with one value resumes it.
    Continuation(ContinuationBody) = "continuation"
}

/// An instance of [`classes::ESCAPE`]: a value on its way to a prompt. It has no traceback.
#[record(classes::ESCAPE)]
pub struct Escape<'v> {
    /// The tag of the prompt.
    tag: Value<'v>,
    /// What the prompt gets.
    value: Value<'v>,
}

/// What lies between the running code and the nearest prompt with some tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PromptSearch {
    /// Nothing that cannot be captured.
    Reachable,
    /// A running generator or coroutine, which an escape can pass.
    BeyondGenerator,
    /// A native, or a function that is demanded or not resumable, which an escape can pass.
    BeyondBarrier,
    /// There is no such prompt.
    Absent,
}

impl<'v> Continuation<'v> {
    /// The marks that resuming it puts on the dynamic chain, outermost first.
    pub fn marks(self, cx: &Context) -> &'v [Value<'v>] {
        Tuple::exact(self.body(cx).marks).map_or(&[], Tuple::items)
    }

    /// What was given to [`Context::start_suspend`], or the tag of its prompt.
    pub fn payload(self, cx: &Context) -> Value<'v> {
        self.body(cx).payload
    }

    /// Whether it came from [`Context::start_suspend`].
    pub fn is_suspension(self, cx: &Context) -> bool {
        self.body(cx).delimited == Delimited::ByCoroutine
    }

    /// Pushes copies of its frames, and goes on in the innermost with a value.
    pub fn start_resume<'w>(self, cx: &mut Context<'w>, value: Value) -> Result<Step<'w>> {
        Ok(cx.staged.stage(Target::Resume(self.erase(), value.raw())))
    }

    /// The same, but raises an exception there.
    pub fn start_raise<'w>(self, cx: &mut Context<'w>, exception: Exception) -> Result<Step<'w>> {
        Ok(cx.staged.stage(Target::Raise(self.erase(), exception.raw())))
    }

    pub(super) fn start_call<'w>(self, cx: &mut Context<'w>, args: Args) -> Result<Step<'w>> {
        match (args.values, args.names.is_none()) {
            (&[value], true) => self.start_resume(cx, value),
            _ => Err(cx.type_error("a continuation takes one positional argument")),
        }
    }
}

impl<'v> Context<'v> {
    /// Raises the [`Escape`] that takes a value to the nearest prompt with a tag.
    pub fn escape(&mut self, tag: Value, value: Value) -> Thrown {
        let escape = Escape::create(self, &[*Tuple::new(self, &[])]);
        escape.set_tag(self, tag);
        escape.set_value(self, value);
        self.engine.escape_class = self.unrooted_class_of(*escape).raw();
        self.reraise(Exception::from_instance(escape.instance()))
    }

    /// The dynamic chain, outermost first.
    pub fn marks(&self) -> &[Value<'_>] {
        &self.engine.marks
    }

    /// Puts another mark at a place on the dynamic chain, if there is such a place. Continuations keep the old one.
    pub fn replace_mark(&mut self, index: usize, mark: Value) {
        if let Some(place) = self.engine.marks.get_mut(index) {
            *place = mark.raw();
        }
    }

    /// Suspends every frame above the nearest resumable coroutine's, unless a barrier is in the way.
    ///
    /// The call that the coroutine is making gives a [`Continuation`] with this payload. Resuming that
    /// gives the step its outcome.
    pub fn start_suspend(&mut self, payload: Value) -> Result<Option<Step<'v>>> {
        Ok(self.can_suspend().then(|| self.staged.stage(Target::Suspend(payload.raw()))))
    }
}
