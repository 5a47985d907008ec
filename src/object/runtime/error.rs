//! Raising and catching. The error itself waits in the context, so results stay in registers.

use std::fmt;

use crate::object::*;
use crate::record;

/// Proof that an exception or a [`Halt`] is waiting in the context.
#[derive(Debug)]
#[must_use]
pub struct Thrown(pub(crate) ());

/// The outcome of anything that can raise.
pub type Result<T> = std::result::Result<T, Thrown>;

/// Why a run was stopped. Guest code cannot catch one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Halt {
    /// The time limit passed.
    Time,
    /// Live data outgrew the memory limit.
    Memory,
    /// The fuel ran out.
    Fuel,
    /// A native ended the run with this exit status.
    Exit(i32),
    /// Another thread called [`InterruptHandle::stop`].
    Stopped,
    /// The task or the paused run was dropped.
    Cancelled,
}

impl fmt::Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time => f.write_str("time limit exceeded"),
            Self::Memory => f.write_str("memory limit exceeded"),
            Self::Fuel => f.write_str("fuel limit exceeded"),
            Self::Exit(status) => write!(f, "exit with status {status}"),
            Self::Stopped => f.write_str("stopped by the host"),
            Self::Cancelled => f.write_str("cancelled"),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Pending {
    Nothing,
    /// Not yet linked to the exception that was being handled.
    Raised(Raw),
    Propagating(Raw),
    Halted(Halt),
}

impl Pending {
    pub fn exception(self) -> Option<Raw> {
        match self {
            Self::Raised(exception) | Self::Propagating(exception) => Some(exception),
            Self::Nothing | Self::Halted(_) => None,
        }
    }
}

/// An instance of [`classes::BASE_EXCEPTION`].
#[record(classes::BASE_EXCEPTION)]
pub struct Exception<'v> {
    /// What it was made with.
    arguments: Tuple<'v>,
    /// The outermost call that it has reached.
    traceback: Option<Traceback<'v>>,
    /// The exception that was being handled when it was raised.
    context: Option<Exception<'v>>,
    /// The exception that was given as its reason.
    cause: Option<Exception<'v>>,
    /// Whether reports leave the context out.
    suppresses_context: bool,
}

/// An instance of [`classes::STOP_ITERATION`].
#[record(classes::STOP_ITERATION)]
pub struct StopIteration<'v> {
    /// What the iterator returned.
    #[attribute]
    value: Value<'v>,
}

/// An instance of [`classes::NAME_ERROR`].
#[record(classes::NAME_ERROR)]
pub struct NameError<'v> {
    /// The name that was not found.
    #[attribute]
    name: Value<'v>,
}

/// An instance of [`classes::ATTRIBUTE_ERROR`].
#[record(classes::ATTRIBUTE_ERROR)]
pub struct AttributeError<'v> {
    /// The name that was not found.
    #[attribute]
    name: Value<'v>,
    /// The object that lacks it.
    #[attribute]
    obj: Value<'v>,
}

/// One call that an exception passed through.
#[record(classes::TRACEBACK)]
pub struct Traceback<'v> {
    /// The call that this one made.
    next: Option<Traceback<'v>>,
    /// The function that was running.
    function: Function<'v>,
    /// The offset in its source where the failing expression starts.
    start: usize,
    /// The offset where that ends.
    end: usize,
}

impl<'v> Exception<'v> {
    /// Makes an exception of a built-in class, without running its constructor.
    ///
    /// # Panics
    /// If the class is no exception class.
    pub fn new(cx: &Context<'v>, class: &'static ClassDef, arguments: &[Value]) -> Self {
        Self::create_as(cx, cx.class(class), &[*Tuple::new(cx, arguments)]).expect("an exception class")
    }

    /// Makes `handled` this exception's context, and cuts the link that would close a cycle.
    pub(crate) fn follow(self, cx: &mut Context<'v>, handled: Self) {
        if self.is(*handled) {
            return;
        }
        // Only an exception that has been raised before is likely to be in the chain. Not walking
        // for the others keeps a long chain linear to build.
        if self.traceback(cx).is_some() {
            let (mut link, mut laggard, mut steps) = (handled, handled, 0);
            while let Some(next) = link.context(cx).filter(|next| !next.is(*laggard)) {
                if next.is(*self) {
                    link.set_context(cx, ());
                    break;
                }
                (link, steps) = (next, steps + 1_usize);
                if steps.is_power_of_two() {
                    laggard = link;
                }
            }
        }
        self.set_context(cx, handled);
    }
}

impl<'v> Context<'v> {
    fn throw(&self, pending: Pending) -> Thrown {
        if self.halted().is_none() {
            self.pending.set(pending);
        }
        Thrown(())
    }

    /// Raises an exception.
    pub fn raise(&self, exception: Exception) -> Thrown {
        self.throw(Pending::Raised(exception.raw()))
    }

    /// Lets a caught exception go on, with its context unchanged.
    pub fn reraise(&self, exception: Exception) -> Thrown {
        self.throw(Pending::Propagating(exception.raw()))
    }

    /// Raises an exception of a built-in class, with a message.
    #[cold]
    pub fn error(&self, class: &'static ClassDef, message: impl AsRef<crate::text::Text>) -> Thrown {
        self.raise(Exception::new(self, class, &[*self.str(message)]))
    }

    /// Raises a `TypeError`.
    #[cold]
    pub fn type_error(&self, message: impl AsRef<crate::text::Text>) -> Thrown {
        self.error(&classes::TYPE_ERROR, message)
    }

    /// Raises a `ValueError`.
    #[cold]
    pub fn value_error(&self, message: impl AsRef<crate::text::Text>) -> Thrown {
        self.error(&classes::VALUE_ERROR, message)
    }

    /// Raises a `KeyError` for a key.
    pub fn key_error(&self, key: Value) -> Thrown {
        self.raise(Exception::new(self, &classes::KEY_ERROR, &[key]))
    }

    /// Raises the `StopIteration` that carries an iterator's result.
    pub fn stop_iteration(&mut self, result: Value) -> Thrown {
        let stop = Exception::new(self, &classes::STOP_ITERATION, result.some().as_slice());
        StopIteration::from_instance(stop.0).set_value(self, result);
        self.raise(stop)
    }

    /// Raises a `NameError`, or one of a subclass, about a name.
    #[cold]
    pub fn name_error(&mut self, class: &'static ClassDef, name: &str, message: String) -> Thrown {
        let error = Exception::new(self, class, &[*self.str(message)]);
        NameError::from_instance(error.0).set_name(self, name);
        self.raise(error)
    }

    /// Raises the `AttributeError` for an attribute that an object lacks.
    #[cold]
    pub fn missing_attribute(&mut self, object: Value, name: Name) -> Thrown {
        let message = match Class::of(object) {
            Some(class) => format!("type object '{}' has no attribute '{name}'", class.full_name(self)),
            None => format!("'{}' object has no attribute '{name}'", self.type_name(object)),
        };
        let error = Exception::new(self, &classes::ATTRIBUTE_ERROR, &[*self.str(message)]);
        let details = AttributeError::from_instance(error.0);
        details.set_name(self, name);
        details.set_obj(self, object);
        self.raise(error)
    }

    /// Stops the run.
    pub fn halt(&self, reason: Halt) -> Thrown {
        self.heap.countdown.expire();
        self.throw(Pending::Halted(reason))
    }

    /// Why the run has been stopped, if it has.
    pub fn halted(&self) -> Option<Halt> {
        if let Pending::Halted(reason) = self.pending.get() { Some(reason) } else { None }
    }

    /// Takes the waiting exception. A halt is handed back.
    pub fn catch_any(&mut self, thrown: Thrown) -> Result<Exception<'v>> {
        let pending = self.pending.get();
        let exception =
            Exception::of(self, self.pin(pending.exception().ok_or(thrown)?)).expect("only exceptions are raised");
        self.pending.set(Pending::Nothing);
        if let Pending::Raised(_) = pending
            && let Some(handled) = self.handled_exception()
        {
            exception.follow(self, handled);
        }
        Ok(exception)
    }

    /// Takes the waiting exception if it is of this class, and otherwise hands it back.
    pub fn catch(&mut self, thrown: Thrown, class: &'static ClassDef) -> Result<Exception<'v>> {
        match self.pending.get().exception() {
            Some(exception) if self.is_a(exception, class) => self.catch_any(thrown),
            _ => Err(thrown),
        }
    }

    /// Turns an exception of this class into `None`.
    pub fn tolerate<T>(&mut self, outcome: Result<T>, class: &'static ClassDef) -> Result<Option<T>> {
        outcome.map(Some).or_else(|thrown| self.catch(thrown, class).map(|_| None))
    }

    /// The exception itself, or a new instance of an exception class.
    pub fn instantiate_exception(&mut self, value: Value) -> Result<Exception<'v>> {
        let is_class = Class::of(value).is_some_and(|class| class.extends(self, &classes::BASE_EXCEPTION));
        let made = if is_class { self.call(value, &[])? } else { self.pin(value) };
        Exception::of(self, made).ok_or_else(|| self.type_error("exceptions must derive from BaseException"))
    }

    /// Whether an `except` clause that names this class, or this tuple of them, takes an exception.
    pub fn matches_exception(&self, exception: Value, named: Value) -> Result<bool> {
        let mut matches = false;
        for &class in Tuple::of(named).map_or(std::slice::from_ref(&named), Tuple::items) {
            let class = Class::of(class).filter(|class| class.extends(self, &classes::BASE_EXCEPTION));
            let refusal = "catching classes that do not inherit from BaseException is not allowed";
            matches |= self.is_instance(exception, class.ok_or_else(|| self.type_error(refusal))?);
        }
        Ok(matches)
    }
}
