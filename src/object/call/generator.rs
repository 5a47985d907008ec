//! Generators and coroutines: frames that have been copied out of the arena.

use crate::bytecode::FunctionKind;
use crate::exec::bridge::Site;
use crate::object::*;

/// Where a generator is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum GeneratorState {
    /// It is waiting at a yield.
    Suspended,
    /// It has not started.
    Created,
    /// Its frame is in the arena.
    Running,
    /// It has returned or raised.
    Finished,
}

/// The slots of its frame are the tail.
#[repr(C)]
pub(crate) struct GeneratorBody {
    pub function: Function<'static>,
    /// Where it goes on.
    pub resume: Site,
    pub annex: Raw,
    /// How many slots of the tail are in use.
    pub saved: u32,
    pub state: GeneratorState,
}

impl Body for GeneratorBody {
    fn trace(&self, object: Raw, _: &Context, marker: &mut Marker) {
        marker.mark_all(&[*self.function, self.annex]);
        if self.state < GeneratorState::Running {
            // SAFETY: a generator that is waiting has filled this many slots.
            marker.mark_all(unsafe { std::slice::from_raw_parts(object.tail::<Self, Raw>(), self.saved as usize) });
        }
    }
}

handle! {
    /// A call of a generator, coroutine or asynchronous generator function.
    Generator(GeneratorBody) = "generator"
}

impl<'v> Generator<'v> {
    /// Where it is in its life.
    pub fn state(self, cx: &Context) -> GeneratorState {
        self.body(cx).state
    }

    /// The function that it is a call of.
    pub fn function<'w>(self, cx: &Context<'w>) -> Function<'w> {
        self.body(cx).function.pin(cx)
    }

    /// Which of the three kinds it is.
    pub fn flavor(self) -> FunctionKind {
        match self.shape() {
            ShapeId::COROUTINE => FunctionKind::Coroutine,
            ShapeId::ASYNC_GENERATOR => FunctionKind::AsyncGenerator,
            _ => FunctionKind::Generator,
        }
    }

    /// What messages call it.
    pub fn noun(self) -> &'static str {
        match self.flavor() {
            FunctionKind::Coroutine => "coroutine",
            FunctionKind::AsyncGenerator => "async generator",
            _ => "generator",
        }
    }

    /// A value that the language keeps with it. It starts as none.
    pub fn annex<'w>(self, cx: &Context<'w>) -> Value<'w> {
        cx.pin(self.body(cx).annex)
    }

    /// Replaces that value.
    pub fn set_annex(self, cx: &mut Context, annex: Value) {
        self.body_mut(cx).annex = annex.raw();
    }

    /// Ends a generator that is not running, without running any more of it.
    pub fn abandon(self, cx: &mut Context) {
        if self.state(cx) != GeneratorState::Running {
            self.body_mut(cx).state = GeneratorState::Finished;
        }
    }

    fn check_not_running(self, cx: &Context) -> Result<()> {
        match self.state(cx) {
            GeneratorState::Running => Err(cx.value_error(format!("{} already executing", self.noun()))),
            _ => Ok(()),
        }
    }

    /// Resumes it with a value. Gives what it yields, or [`Value::UNBOUND`] when it returns, and
    /// then [`Context::take_returned`] has its result.
    pub fn start_send<'w>(self, cx: &mut Context<'w>, sent: Value) -> Result<Step<'w>> {
        self.check_not_running(cx)?;
        match self.state(cx) {
            GeneratorState::Finished if self.flavor() == FunctionKind::Coroutine => {
                Err(cx.error(&classes::RUNTIME_ERROR, "cannot reuse already awaited coroutine"))
            }
            GeneratorState::Finished => {
                cx.returned = Value::NONE;
                Ok(Step::done(Value::UNBOUND))
            }
            GeneratorState::Created if !sent.is_none() => {
                Err(cx.type_error(format!("can't send non-None value to a just-started {}", self.noun())))
            }
            _ => Ok(cx.staged.stage(Target::Send(self.erase(), sent.raw()))),
        }
    }

    /// Raises an exception where it is waiting. The outcome is as for [`Generator::start_send`].
    pub fn start_throw<'w>(self, cx: &mut Context<'w>, exception: Exception) -> Result<Step<'w>> {
        self.check_not_running(cx)?;
        if self.state(cx) == GeneratorState::Finished {
            return Err(cx.reraise(exception));
        }
        let exception = Exception::of(cx, exception.raw()).expect("it is still an exception");
        Ok(cx.staged.stage(Target::Throw(self.erase(), exception)))
    }
}
