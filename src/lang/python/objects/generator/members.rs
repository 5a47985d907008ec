//! The methods and attributes of generators and coroutines.

use heddle::*;

use super::super::function::{self, new_frame};
use super::super::support::{address, required_str};
use super::Annex;
use super::resume::{exception_to_throw, forwarded, or_stop, start_close, start_throw};

static COROUTINE_WRAPPER: ClassDef = ClassDef::new("coroutine_wrapper")
    .fields(CoroutineWrapper::FIELDS)
    .members(&[GeneratorMembers::ALL, Resumable::ALL])
    .sealed();

/// What `coroutine.__await__()` gives: the coroutine as an iterator.
#[record(COROUTINE_WRAPPER)]
struct CoroutineWrapper<'v> {
    coroutine: Generator<'v>,
}

/// A generator, a coroutine, or the wrapper of one.
pub struct Resumed<'v>(Generator<'v>);

impl<'v> FromValue<'v> for Resumed<'v> {
    fn expected() -> &'static str {
        "generator"
    }

    #[inline]
    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        let generator =
            Generator::exact(value).filter(|found| found.flavor() != bytecode::FunctionKind::AsyncGenerator);
        Ok(generator.or_else(|| Some(CoroutineWrapper::of(cx, value)?.coroutine(cx))).map(Self))
    }
}

#[natives]
impl Resumable {
    /// Resumes it with a value, and gives what it yields next.
    fn send<'v>(cx: &mut Context<'v>, this: Resumed<'v>, value: Value<'v>) -> Result<Step<'v>> {
        let step = this.0.start_send(cx, value);
        or_stop(cx, step)
    }

    /// Raises an exception where it is waiting, and gives what it yields next.
    fn throw<'v>(
        cx: &mut Context<'v>,
        this: Resumed<'v>,
        kind: Value<'v>,
        value: OrNone<Value<'v>>,
        traceback: OrNone<Value<'v>>,
    ) -> Result<Step<'v>> {
        let given: Vec<_> = [Some(kind), value.0, traceback.0].into_iter().map_while(|argument| argument).collect();
        let forwarded = forwarded(cx, this.0, &given)?;
        let exception = forwarded.map_or_else(|| exception_to_throw(cx, kind, value, traceback), Ok)?;
        let step = start_throw(cx, *this.0, exception);
        or_stop(cx, step)
    }

    /// Raises `GeneratorExit` where it is waiting.
    fn close<'v>(cx: &mut Context<'v>, this: Resumed<'v>) -> Result<Step<'v>> {
        start_close(cx, this.0)
    }
}

#[natives]
impl GeneratorMembers {
    fn __iter__(this: Value) -> Value {
        this
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Resumed<'v>) -> Result<Step<'v>> {
        this.0.start_send(cx, Value::NONE)
    }
}

#[natives]
impl CoroutineMembers {
    /// Gives an iterator that drives the coroutine.
    fn __await__<'v>(cx: &Context<'v>, this: Generator<'v>) -> Value<'v> {
        *CoroutineWrapper::create(cx, &[*this])
    }

    /// Where it was made, which is never tracked.
    #[getter]
    fn cr_origin(_this: Generator) {}
}

#[natives]
impl Named {
    fn __repr__<'v>(cx: &Context<'v>, this: Generator<'v>) -> String {
        format!("<{} object {} at {}>", cx.type_name(*this), Self::__qualname__(cx, this), address(*this))
    }

    #[getter]
    fn __name__<'v>(cx: &Context<'v>, this: Generator<'v>) -> Str<'v> {
        let assigned = Annex::existing(cx, this).and_then(|annex| Str::of(annex.name(cx)));
        assigned.unwrap_or_else(|| function::name(cx, this.function(cx)))
    }

    #[setter]
    fn set___name__<'v>(cx: &mut Context<'v>, this: Generator<'v>, name: Option<Value<'v>>) -> Result<()> {
        required_str(cx, "__name__", name).map(|name| Annex::get(cx, this).set_name(cx, name))
    }

    #[getter]
    fn __qualname__<'v>(cx: &Context<'v>, this: Generator<'v>) -> Str<'v> {
        let assigned = Annex::existing(cx, this).and_then(|annex| Str::of(annex.qualified_name(cx)));
        assigned.unwrap_or_else(|| this.function(cx).qualified_name(cx))
    }

    #[setter]
    fn set___qualname__<'v>(cx: &mut Context<'v>, this: Generator<'v>, name: Option<Value<'v>>) -> Result<()> {
        required_str(cx, "__qualname__", name).map(|name| Annex::get(cx, this).set_qualified_name(cx, name))
    }
}

fn frame<'v>(cx: &mut Context<'v>, generator: Generator) -> Option<Value<'v>> {
    let function = generator.function(cx);
    let activation = match generator.state(cx) {
        GeneratorState::Finished => return None,
        GeneratorState::Running => cx.callers().into_iter().find(|caller| caller.function.is(*function)),
        GeneratorState::Suspended => generator.activation(cx),
        GeneratorState::Created => None,
    };
    let activation = activation.unwrap_or(Activation { function, span: function.code(cx).bytecode().span });
    Some(new_frame(cx, activation, Value::NONE))
}

/// The three kinds show the same things under their own prefixes.
macro_rules! attributes {
    ($table:ident: $running:ident $suspended:ident $frame:ident $code:ident $delegate:ident) => {
        #[natives]
        impl $table {
            #[getter]
            fn $running(cx: &Context, this: Generator) -> bool {
                this.state(cx) == GeneratorState::Running
                    || Annex::existing(cx, this).is_some_and(|annex| annex.is_driven(cx))
            }

            #[getter]
            fn $suspended(cx: &Context, this: Generator) -> bool {
                this.state(cx) == GeneratorState::Suspended
            }

            #[getter]
            fn $frame<'v>(cx: &mut Context<'v>, this: Generator<'v>) -> Option<Value<'v>> {
                frame(cx, this)
            }

            #[getter]
            fn $code<'v>(cx: &Context<'v>, this: Generator<'v>) -> Code<'v> {
                this.function(cx).code(cx)
            }

            /// What it is delegating to.
            #[getter]
            fn $delegate<'v>(cx: &Context<'v>, this: Generator<'v>) -> Option<Value<'v>> {
                this.delegate(cx)
            }
        }
    };
}

attributes!(GeneratorAttributes: gi_running gi_suspended gi_frame gi_code gi_yieldfrom);
attributes!(CoroutineAttributes: cr_running cr_suspended cr_frame cr_code cr_await);
attributes!(AsyncGeneratorAttributes: ag_running ag_suspended ag_frame ag_code ag_await);
