//! What a host can do with a VM that it is inside.

use std::sync::Arc;

use super::{Arguments, Error, FromGuest, Handle, HostFunction, HostType, IntoGuest, Result, class, convert, function};
use crate::bytecode::{Source, Verified};
use crate::lang::{FrontEnd, Invocation, Program};
use crate::object::{self, Code, Context, Pending, Value, classes};

/// A VM from the inside: in [`Vm::visit`](super::Vm::visit), in a [`Run`](super::Run), or in a
/// [`HostFunction`] that calls back.
///
/// Once a limit has been met, the call that is under way ends with it, even if a host function drops the error.
pub struct Guest<'a, 'v> {
    cx: &'a mut Context<'v>,
}

/// A compiled program. It belongs to the VM that compiled it.
#[derive(Clone, Debug)]
pub struct Script(Handle);

/// What can be called: the name of a global, or a [`Handle`].
pub trait Callee: Send {
    /// The value to call.
    fn find<'v>(self, cx: &mut Context<'v>) -> object::Result<Value<'v>>;
}

impl Callee for &str {
    fn find<'v>(self, cx: &mut Context<'v>) -> object::Result<Value<'v>> {
        let (front_end, name) = (front_end(cx)?, cx.name(self));
        if let Some(global) = front_end.globals(cx)?.get_name(cx, name) {
            return Ok(global);
        }
        let builtin = front_end.builtins(cx)?.get_name(cx, name);
        builtin.ok_or_else(|| cx.name_error(&classes::NAME_ERROR, self, format!("name '{self}' is not defined")))
    }
}

impl Callee for &Handle {
    #[inline]
    fn find<'v>(self, cx: &mut Context<'v>) -> object::Result<Value<'v>> {
        self.value(cx)
    }
}

#[inline]
fn front_end(cx: &Context) -> object::Result<&'static dyn FrontEnd> {
    let lacking = || cx.error(&classes::RUNTIME_ERROR, "the VM has no front end: make it with `Vm::with`");
    cx.embedding.front_end.ok_or_else(lacking)
}

fn set_global(cx: &mut Context, name: &str, value: Value) -> object::Result<()> {
    front_end(cx)?.globals(cx).map(|globals| globals.set_str(cx, name, value))
}

#[inline]
fn call<T: FromGuest>(cx: &mut Context, callee: Value, arguments: impl Arguments) -> object::Result<T> {
    let result = arguments.lend(cx, |cx, arguments| front_end(cx)?.call(cx, callee, arguments))?;
    convert::export(cx, result)
}

impl<'a, 'v> Guest<'a, 'v> {
    /// The host's view of a native's context.
    #[inline]
    pub fn new(cx: &'a mut Context<'v>) -> Self {
        Self { cx }
    }

    /// Runs an outermost call of the host's, and leaves the VM ready for the next.
    #[inline]
    pub(super) fn receive<T>(&mut self, action: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.cx.pending.set(Pending::Nothing);
        let prepared = if self.cx.embedding.is_prepared { Ok(()) } else { self.prepare() };
        let outcome = prepared.and_then(|()| action(self));
        let flushed = self.cx.embedding.front_end.map_or(Ok(()), |front_end| front_end.flush(self.cx));
        if let Some(halt) = self.cx.halted() {
            let error = Error::halted(self.cx, halt);
            self.cx.pending.set(Pending::Nothing);
            return Err(error);
        }
        outcome.and_then(|value| flushed.map(|()| value).map_err(Error::from))
    }

    #[cold]
    fn prepare(&mut self) -> Result<()> {
        let invocation = Invocation { folder: Some(".".into()), ..Program::Text(String::new()).into() };
        self.attempt(|cx| cx.embedding.front_end.map_or(Ok(()), |front_end| front_end.prepare(cx, &invocation)))?;
        self.cx.embedding.is_prepared = true;
        Ok(())
    }

    /// Runs an action on the [`Context`] that natives get, and turns what it raises into an [`Error`].
    #[inline]
    pub fn attempt<T>(&mut self, action: impl for<'w> FnOnce(&mut Context<'w>) -> object::Result<T>) -> Result<T> {
        self.cx.scope(|cx| action(cx).map_err(|thrown| Error::catch(cx, thrown)))
    }

    /// Runs a program, and gives the value of its last top-level expression statement.
    pub fn eval<T: FromGuest>(&mut self, source: &str) -> Result<T> {
        self.attempt(|cx| {
            let value = front_end(cx)?.evaluate(cx, &plain("<string>", source), None)?;
            convert::export(cx, value)
        })
    }

    /// Compiles a program. Tracebacks give it this name.
    pub fn compile(&mut self, name: &str, source: &str) -> Result<Script> {
        let bytecode = self.attempt(|cx| front_end(cx)?.compile(cx, &plain(name, source)))?;
        self.link(bytecode)
    }

    /// The same for [assembly](crate::bytecode::assembly) that names the VM's language.
    pub fn assemble(&mut self, name: &str, text: &str) -> Result<Script> {
        let bytecode = self.attempt(|cx| front_end(cx)?.assemble(cx, &plain(name, text)))?;
        self.link(bytecode)
    }

    /// Makes a script of bytecode from a [`Builder`](crate::bytecode::Builder).
    pub fn link(&mut self, bytecode: Verified) -> Result<Script> {
        self.attempt(|cx| front_end(cx)?.link(cx, bytecode).map(|code| Script(Handle::new(cx, *code))))
    }

    /// Runs a compiled program, and gives its value.
    pub fn run<T: FromGuest>(&mut self, script: &Script) -> Result<T> {
        self.attempt(|cx| {
            let code = Code::exact(script.0.value(cx)?).expect("a script holds code");
            let value = front_end(cx)?.run(cx, code)?;
            convert::export(cx, value)
        })
    }

    /// Reads a global, or else a builtin.
    pub fn get<T: FromGuest>(&mut self, name: &str) -> Result<T> {
        self.attempt(|cx| Callee::find(name, cx).and_then(|value| convert::export(cx, value)))
    }

    /// Assigns a global.
    pub fn set(&mut self, name: &str, value: impl IntoGuest) -> Result<()> {
        self.attempt(|cx| value.into_guest(cx).and_then(|value| set_global(cx, name, value)))
    }

    /// Calls a global by its name, or a [`Handle`].
    #[inline]
    pub fn call<T: FromGuest>(&mut self, callee: impl Callee, arguments: impl Arguments) -> Result<T> {
        self.attempt(|cx| callee.find(cx).and_then(|callee| call(cx, callee, arguments)))
    }

    /// Calls a method of an object.
    pub fn call_method<T: FromGuest>(&mut self, object: &Handle, name: &str, arguments: impl Arguments) -> Result<T> {
        self.attempt(|cx| {
            let method = front_end(cx)?.method(cx, object.value(cx)?, cx.name(name))?;
            call(cx, method, arguments)
        })
    }

    /// Reads an attribute of an object.
    pub fn attribute<T: FromGuest>(&mut self, object: &Handle, name: &str) -> Result<T> {
        self.attempt(|cx| cx.get_attr(object.value(cx)?, cx.name(name)).and_then(|value| convert::export(cx, value)))
    }

    /// Takes a value into the guest and out again: from a [`Handle`] to Rust data, or the reverse.
    pub fn convert<T: FromGuest>(&mut self, value: impl IntoGuest) -> Result<T> {
        self.attempt(|cx| value.into_guest(cx).and_then(|value| convert::export(cx, value)))
    }

    /// Makes a Rust closure a global function.
    pub fn register<Signature>(&mut self, name: &str, function: impl HostFunction<Signature>) -> Result<()> {
        self.attempt(|cx| set_global(cx, name, *function::native(cx, name, function.erase())))
    }

    /// Makes a Rust type a global class.
    pub fn register_class<T: HostType>(&mut self) -> Result<()> {
        self.attempt(|cx| class::class_of::<T>(cx).and_then(|class| set_global(cx, T::NAME, *class)))
    }

    /// Lends the Rust value inside an instance of a [`HostType`].
    pub fn borrow<T: HostType, R>(&mut self, object: &Handle, action: impl FnOnce(&mut T) -> R) -> Result<R> {
        self.attempt(|cx| class::lend(cx, object.value(cx)?, action))
    }
}

fn plain(name: &str, text: &str) -> Arc<Source> {
    Source::decode(name, text.as_bytes()).expect("a string is UTF-8")
}
