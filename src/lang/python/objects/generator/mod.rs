//! Generators, coroutines and asynchronous generators, and delegation to them.

mod asynchronous;
mod delegation;
mod iteration;
mod members;
mod resume;

#[cfg(feature = "koskari")]
pub(crate) use self::{
    delegation::start_awaitable,
    resume::{start_close_any, start_throw},
};
pub(crate) use asynchronous::AsyncGeneratorHooks;
pub(crate) use delegation::DelegationHelpers;
pub use delegation::make_awaitable;
use heddle::bytecode::FunctionKind;
use heddle::*;
pub(crate) use iteration::AsyncFunctions;
use members::*;

use super::typing::Subscriptable;
use crate::lang::python::area::Tables;

pub const GENERATOR_MEMBERS: Tables =
    &[GeneratorMembers::ALL, GeneratorAttributes::ALL, Resumable::ALL, Named::ALL, Subscriptable::ALL];
pub const COROUTINE_MEMBERS: Tables =
    &[CoroutineMembers::ALL, CoroutineAttributes::ALL, Resumable::ALL, Named::ALL, Subscriptable::ALL];
pub const ASYNC_GENERATOR_MEMBERS: Tables =
    &[asynchronous::AsyncGeneratorMembers::ALL, AsyncGeneratorAttributes::ALL, Named::ALL, Subscriptable::ALL];

static ANNEX: ClassDef = ClassDef::new("generator_annex").fields(Annex::FIELDS).sealed();

/// What only some generators need kept.
#[record(ANNEX)]
struct Annex<'v> {
    name: Value<'v>,
    qualified_name: Value<'v>,
    /// Whether a plain generator may be awaited.
    is_awaitable: bool,
    /// Whether an awaitable is driving this asynchronous generator.
    is_driven: bool,
    /// Whether it has been told to close.
    is_closed: bool,
    /// Whether the event loop's hooks have seen it.
    is_announced: bool,
    finalizer: Value<'v>,
    /// The request that is to finish a step of `async for`.
    unfinished: Value<'v>,
}

impl<'v> Annex<'v> {
    fn existing(cx: &Context<'v>, generator: Generator) -> Option<Self> {
        generator.annex(cx).some().map(Self::from_slot)
    }

    fn get(cx: &mut Context<'v>, generator: Generator) -> Self {
        Self::existing(cx, generator).unwrap_or_else(|| {
            let annex = Self::create(cx, &[]);
            generator.set_annex(cx, *annex);
            annex
        })
    }
}

/// Lets a generator that nothing refers to run its `finally` clauses.
pub fn finalize<'v>(cx: &mut Context<'v>, generator: Generator<'v>) -> Result<()> {
    if generator.state(cx) != GeneratorState::Suspended {
        return Ok(());
    }
    let annex = Annex::existing(cx, generator).filter(|_| generator.flavor() == FunctionKind::AsyncGenerator);
    let step = match annex.filter(|annex| !annex.is_closed(cx)).and_then(|annex| annex.finalizer(cx).some()) {
        Some(finalizer) => cx.start_call(finalizer, Args::new(&[*generator]))?,
        None => resume::start_close(cx, generator)?,
    };
    cx.finish(step).map(drop)
}

/// `__iter__` and `__await__`, for an iterator that is its own awaitable.
#[natives]
impl OwnAwaitable {
    fn __iter__(this: Value) -> Value {
        this
    }

    fn __await__(this: Value) -> Value {
        this
    }
}
