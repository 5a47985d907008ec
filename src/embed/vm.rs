//! The handle that a host holds on a VM.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};

use super::run::Abandoned;
use super::{Arguments, Callee, FromGuest, Guest, Handle, HostFunction, HostType, IntoGuest, Result, Script};
use crate::lang::{FRONT_ENDS, FrontEnd};
use crate::{Context, Host, InterruptHandle, Language, Limits};

/// One virtual machine. It shares nothing with any other, and can move between threads.
///
/// Its globals last from one call to the next, and it stays usable after an error or a limit. Most
/// of its methods are a [`Vm::visit`] that calls the [`Guest`] method of the same name.
pub struct Vm {
    context: Box<Context<'static>>,
    poisoned: Option<Poisoned>,
    /// What each call may use, if the host has said.
    limits: Option<Limits>,
    pub(super) abandoned: Option<Abandoned>,
}

// SAFETY: a VM owns all that its pointers reach, and natives keep only `Send` data in it. The stack
// of a waiting task holds what natives made from those, and they use no thread-locals.
unsafe impl Send for Vm {}

/// A bug made the VM, or a host function, panic. The VM cannot be used again.
#[derive(Clone, Debug)]
pub struct Poisoned(String);

impl fmt::Display for Poisoned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "internal error: {}", self.0)
    }
}

impl std::error::Error for Poisoned {}

impl fmt::Debug for Vm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Vm");
        fields.field("language", &self.context.language.name).field("poisoned", &self.poisoned).finish_non_exhaustive()
    }
}

impl Drop for Vm {
    fn drop(&mut self) {
        // A poisoned VM's tasks are unwound instead, with its context.
        _ = self.enter(|cx| cx.cancel_tasks());
    }
}

impl Vm {
    /// A VM that runs a front end's programs.
    pub fn with(front_end: &'static dyn FrontEnd) -> Self {
        let mut vm = Self::new(front_end.language());
        vm.context.embedding.front_end = Some(front_end);
        vm
    }

    /// A VM for a language, to [enter](Vm::enter). It can also compile if one of [`FRONT_ENDS`] has that language.
    pub fn new(language: &'static Language) -> Self {
        let mut context = Context::new(language);
        context.embedding.front_end = FRONT_ENDS.iter().copied().find(|known| std::ptr::eq(known.language(), language));
        Self { context, poisoned: None, limits: None, abandoned: None }
    }

    /// Runs an action on the [`Context`] that natives get, in a new scope. Being `Send`, the action
    /// cannot bring in another VM's values.
    #[inline]
    pub fn enter<T>(&mut self, action: impl for<'v> FnOnce(&mut Context<'v>) -> T + Send) -> Result<T, Poisoned> {
        if let Some(poisoned) = &self.poisoned {
            return Err(poisoned.clone());
        }
        self.context.measure_stack();
        if let Some(limits) = self.limits {
            self.context.set_limits(limits);
        }
        let (context, abandoned) = (&mut self.context, &self.abandoned);
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
            context.scope(|cx| {
                abandoned.iter().for_each(|abandoned| abandoned.cancel(cx));
                action(cx)
            })
        }));
        outcome.map_err(|payload| self.poison(&*payload))
    }

    #[cold]
    fn poison(&mut self, payload: &dyn std::any::Any) -> Poisoned {
        let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        self.poisoned.insert(Poisoned(message.unwrap_or("a panic").to_owned())).clone()
    }

    /// Runs several operations as one call: within one set of limits, and with one flush of the output at the end.
    ///
    /// ```
    /// # #[cfg(feature = "python")] {
    /// # let mut vm = heddle::Vm::with(&heddle::lang::python::Python);
    /// let sum = vm.visit(|guest| Ok(guest.eval::<i32>("1")? + guest.call::<i32>("abs", (-2,))?))?;
    /// assert_eq!(sum, 3);
    /// # }
    /// # Ok::<(), heddle::embed::Error>(())
    /// ```
    #[inline]
    pub fn visit<T>(&mut self, action: impl FnOnce(&mut Guest) -> Result<T> + Send) -> Result<T> {
        self.enter(|cx| Guest::new(cx).receive(action))?
    }

    /// Sets what each later call, or each stretch of a [`Run`](super::Run), may use. Time and fuel start afresh each time.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = Some(limits);
    }

    /// A handle with which another thread can stop what this VM is running.
    pub fn interrupt_handle(&self) -> InterruptHandle {
        self.context.interrupt_handle()
    }

    /// All the fuel that this VM has used.
    pub fn fuel_used(&self) -> u64 {
        self.context.fuel_used()
    }

    /// Collects garbage, and gives the bytes that are still in use, as the memory limit counts them.
    pub fn collect_garbage(&mut self) -> Result<usize> {
        self.visit(|guest| guest.attempt(|cx| cx.collect_garbage().map(|()| cx.heap_bytes())))
    }

    /// Replaces what guest code may reach: usually with some [`Grants`](super::Grants).
    pub fn set_host(&mut self, host: impl Host + 'static) {
        self.context.set_host(host);
    }

    /// Runs a program, and gives the value of its last top-level expression statement.
    pub fn eval<T: FromGuest>(&mut self, source: &str) -> Result<T> {
        self.visit(|guest| guest.eval(source))
    }

    /// Runs a program for its effects.
    pub fn exec(&mut self, source: &str) -> Result<()> {
        self.eval(source)
    }

    /// Compiles a program, to [run](Vm::run) any number of times. Tracebacks give it this name.
    pub fn compile(&mut self, name: &str, source: &str) -> Result<Script> {
        self.visit(|guest| guest.compile(name, source))
    }

    /// The same for [assembly](crate::bytecode::assembly) that names the VM's language.
    pub fn assemble(&mut self, name: &str, text: &str) -> Result<Script> {
        self.visit(|guest| guest.assemble(name, text))
    }

    /// Runs a compiled program, and gives its value.
    pub fn run<T: FromGuest>(&mut self, script: &Script) -> Result<T> {
        self.visit(|guest| guest.run(script))
    }

    /// Reads a global, or else a builtin.
    pub fn get<T: FromGuest>(&mut self, name: &str) -> Result<T> {
        self.visit(|guest| guest.get(name))
    }

    /// Assigns a global.
    pub fn set(&mut self, name: &str, value: impl IntoGuest) -> Result<()> {
        self.visit(|guest| guest.set(name, value))
    }

    /// Calls a global by its name, or a [`Handle`], which is quicker.
    #[inline]
    pub fn call<T: FromGuest>(&mut self, callee: impl Callee, arguments: impl Arguments) -> Result<T> {
        self.visit(|guest| guest.call(callee, arguments))
    }

    /// Calls a method of an object.
    pub fn call_method<T: FromGuest>(&mut self, object: &Handle, name: &str, arguments: impl Arguments) -> Result<T> {
        self.visit(|guest| guest.call_method(object, name, arguments))
    }

    /// Reads an attribute of an object.
    pub fn attribute<T: FromGuest>(&mut self, object: &Handle, name: &str) -> Result<T> {
        self.visit(|guest| guest.attribute(object, name))
    }

    /// Takes a value into the guest and out again: from a [`Handle`] to Rust data, or the reverse.
    pub fn convert<T: FromGuest>(&mut self, value: impl IntoGuest) -> Result<T> {
        self.visit(|guest| guest.convert(value))
    }

    /// Makes a Rust closure a global function. [`HostFunction`] says which ones can be.
    pub fn register<Signature>(&mut self, name: &str, function: impl HostFunction<Signature>) -> Result<()> {
        self.visit(|guest| guest.register(name, function))
    }

    /// Makes a Rust type a global class, under its [`HostType::NAME`].
    pub fn register_class<T: HostType>(&mut self) -> Result<()> {
        self.visit(|guest| guest.register_class::<T>())
    }

    /// Lends the Rust value inside an instance of a [`HostType`].
    pub fn borrow<T: HostType, R>(&mut self, object: &Handle, action: impl FnOnce(&mut T) -> R + Send) -> Result<R> {
        self.visit(|guest| guest.borrow(object, action))
    }
}
