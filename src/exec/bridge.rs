//! All that the data model asks of the interpreter.

use crate::bytecode::Span;
use crate::object::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Site(*mut u64);
impl Site {
    pub const NOWHERE: Self = Self(std::ptr::null_mut());
}
#[derive(Default)]
pub(crate) struct Routines;
impl Routines {
    pub fn bytes(&self) -> usize {
        0
    }
}
pub(crate) struct Engine;
impl Engine {
    pub fn new() -> Self {
        Self
    }
    pub fn trace(&mut self, _: &mut Marker) {}
    pub fn reset(&mut self, _: Site) {}
    pub fn forget_shared_lookups(&mut self) {}
}

/// A call of a guest function that is under way, or a generator's that is waiting.
#[derive(Clone, Copy)]
pub struct Activation<'v> {
    /// The function.
    pub function: Function<'v>,
    /// The expression that it has reached.
    pub span: Span,
}

impl<'v> Context<'v> {
    pub(crate) fn run_staged(&mut self) -> Result<Raw> {
        unimplemented!()
    }
    pub(crate) fn sample(&mut self) {}
    pub(crate) fn collection_started(&mut self) {}
    pub(crate) fn collection_ended(&mut self, (): ()) {}
    pub(crate) fn detach_running_calls(&mut self, _: Function) -> Result<()> {
        Ok(())
    }
    /// The innermost exception that guest code is handling.
    pub fn handled_exception(&mut self) -> Option<Exception<'v>> {
        None
    }
    /// The guest call that lies this far below the innermost one.
    pub fn caller(&self, _depth: usize) -> Option<Activation<'v>> {
        None
    }
    /// The guest calls that are under way, innermost first.
    pub fn callers(&self) -> Vec<Activation<'v>> {
        Vec::new()
    }
    /// The names and values of the bound variables of [`Context::caller`]: its parameters and
    /// cells, and its other locals if it exposes them.
    pub fn caller_variables(&self, _depth: usize) -> Vec<(Name<'v>, Value<'v>)> {
        Vec::new()
    }
    /// How many guest calls may be under way.
    pub fn recursion_limit(&self) -> u32 {
        1000
    }
    /// Sets that limit. Raises `RecursionError` if more are under way already.
    pub fn set_recursion_limit(&mut self, _limit: u32) -> Result<()> {
        Ok(())
    }
}

impl Generator<'_> {
    /// Where it is waiting, unless it is running or has finished.
    pub fn activation<'w>(self, _cx: &Context<'w>) -> Option<Activation<'w>> {
        None
    }
    /// What it is delegating to, if it is waiting in a `Send` loop.
    pub fn delegate<'w>(self, _cx: &Context<'w>) -> Option<Value<'w>> {
        None
    }
}
