//! The handle that a host holds on a VM.

pub(crate) mod host;

use std::fmt;
use std::panic::{self, AssertUnwindSafe};

use crate::object::{Context, Language};

/// One virtual machine. It shares nothing with any other.
pub struct Vm {
    context: Box<Context<'static>>,
    poisoned: Option<Poisoned>,
}

// SAFETY: a VM owns all that its pointers reach, and natives keep only `Send` data in it.
unsafe impl Send for Vm {}

/// A bug made the VM panic, and it cannot be used again.
#[derive(Clone, Debug)]
pub struct Poisoned(String);

impl fmt::Display for Poisoned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "internal error: {}", self.0)
    }
}

impl std::error::Error for Poisoned {}

impl Drop for Vm {
    fn drop(&mut self) {
        // A poisoned VM's tasks are unwound instead, with its context.
        let _ = self.enter(|cx| cx.cancel_tasks());
    }
}

impl Vm {
    /// A VM for a language.
    pub fn new(language: &'static Language) -> Self {
        Self { context: Context::new(language), poisoned: None }
    }

    /// Runs an action in a new scope. Being `Send`, the action cannot bring in another VM's values.
    pub fn enter<T>(&mut self, action: impl for<'v> FnOnce(&mut Context<'v>) -> T + Send) -> Result<T, Poisoned> {
        if let Some(poisoned) = &self.poisoned {
            return Err(poisoned.clone());
        }
        self.context.measure_stack();
        panic::catch_unwind(AssertUnwindSafe(|| self.context.scope(action))).map_err(|payload| {
            let message =
                payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
            self.poisoned.insert(Poisoned(message.unwrap_or("a panic").to_owned())).clone()
        })
    }
}
