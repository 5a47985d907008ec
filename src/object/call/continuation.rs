//! Continuations: frames that have been copied out of the arena, and the escapes that end prompts.

use crate::exec::bridge::Image;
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

/// The words of its frames are the tail.
pub(crate) struct ContinuationBody {
    pub frames: Image,
    /// A tuple, or none for an empty one.
    pub marks: Raw,
    pub payload: Raw,
    pub delimited: Delimited,
    pub has_resumed: std::cell::Cell<bool>,
}

impl ContinuationBody {
    #[inline(always)]
    pub fn new(frames: Image, marks: Raw, payload: Raw, delimited: Delimited) -> Self {
        Self { frames, marks, payload, delimited, has_resumed: false.into() }
    }

    /// Whether it was captured out to a prompt, and has no marks.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.delimited == Delimited::ByPrompt && self.marks.is_none()
    }
}

impl Body for ContinuationBody {
    fn trace(&self, object: Raw, cx: &Context, marker: &mut Marker) {
        marker.mark_all(&[self.marks, self.payload]);
        marker.mark_all(Continuation(object).words(cx));
    }
}

/// What [`Continuation::start_jump`] falls back on.
pub type Detour = for<'v> fn(&mut Context<'v>, Continuation<'v>, Value<'v>) -> Thrown;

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
    #[inline(always)]
    pub(crate) fn words(self, cx: &Context) -> &'v [Raw] {
        // SAFETY: the tail holds that many words, which do not change once it has been captured.
        unsafe { std::slice::from_raw_parts(self.0.tail::<ContinuationBody, Raw>(), self.body(cx).frames.words()) }
    }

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

    /// Whether its frames have ever been pushed.
    pub fn has_resumed(self, cx: &Context) -> bool {
        self.body(cx).has_resumed.get()
    }

    /// Pushes copies of its frames, and goes on in the innermost with a value.
    pub fn start_resume<'w>(self, cx: &mut Context<'w>, value: Value) -> Result<Step<'w>> {
        Ok(cx.staged.stage(Target::Resume(self.erase(), value.raw())))
    }

    /// The same, but raises an exception there.
    pub fn start_raise<'w>(self, cx: &mut Context<'w>, exception: Exception) -> Result<Step<'w>> {
        Ok(cx.staged.stage(Target::Raise(self.erase(), exception.raw())))
    }

    /// Drops the frames that a resumption has pushed for the nearest prompt with its tag, and resumes in their place.
    ///
    /// That needs it to have no marks, and an escape to meet nothing on its way to that prompt. Otherwise the
    /// step ends in what `detour` raises, which is usually that escape.
    pub fn start_jump<'w>(self, cx: &mut Context<'w>, value: Value, detour: Detour) -> Result<Step<'w>> {
        Ok(cx.staged.stage(Target::Jump(self.erase(), value.raw(), detour)))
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
