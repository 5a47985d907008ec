//! Errors.

use std::ffi::{CString, c_char};

use heddle::Halt;
use heddle::embed::{Error, ErrorKind};

use self::heddle_status::*;
use crate::heddle_vm;

/// How a call ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum heddle_status {
    /// It succeeded.
    HEDDLE_OK,
    /// An exception was not caught. Syntax errors and failed conversions are exceptions too.
    HEDDLE_EXCEPTION,
    /// The time limit passed.
    HEDDLE_TIME_LIMIT,
    /// Live data outgrew the memory limit.
    HEDDLE_MEMORY_LIMIT,
    /// The fuel ran out.
    HEDDLE_FUEL_LIMIT,
    /// `heddle_stop` was called, or the run that a callback is in was freed.
    HEDDLE_STOPPED,
    /// The guest ended itself without an exception.
    HEDDLE_EXITED,
    /// A rule of this interface was broken.
    HEDDLE_MISUSE,
    /// Heddle met a bug of its own. The VM can only be freed.
    HEDDLE_POISONED,
    /// A run has paused at a limit.
    HEDDLE_PAUSED,
    /// A run has paused in `heddle_ask`.
    HEDDLE_ASKED,
}

const MISUSE: &str = "<misuse>";

pub(crate) fn misuse(message: &str) -> Error {
    Error::new(MISUSE, message)
}

/// The error for a value that is NULL, which an earlier error explains.
pub(crate) fn null_value() -> Error {
    misuse(NULL_VALUE)
}

const NULL_VALUE: &str = "the value is NULL";

/// An error, with its texts as C wants them.
pub(crate) struct Failure {
    pub error: Error,
    pub status: heddle_status,
    class: CString,
    message: CString,
    traceback: CString,
}

impl Failure {
    pub fn new(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Exception if error.class() == MISUSE && error.exception().is_none() => HEDDLE_MISUSE,
            ErrorKind::Exception => HEDDLE_EXCEPTION,
            ErrorKind::Halted(Halt::Time) => HEDDLE_TIME_LIMIT,
            ErrorKind::Halted(Halt::Memory) => HEDDLE_MEMORY_LIMIT,
            ErrorKind::Halted(Halt::Fuel) => HEDDLE_FUEL_LIMIT,
            ErrorKind::Halted(Halt::Exit(_)) => HEDDLE_EXITED,
            ErrorKind::Halted(_) => HEDDLE_STOPPED,
            _ => HEDDLE_POISONED,
        };
        Self::with_status(status, error)
    }

    pub fn with_status(status: heddle_status, error: Error) -> Self {
        let c = |text: &str| CString::new(text.replace('\0', "\\0")).expect("no NUL is left");
        let (class, traceback) = match status {
            HEDDLE_MISUSE => ("", format!("{}\n", error.message())),
            _ => (error.class(), error.traceback()),
        };
        Self { status, class: c(class), message: c(error.message()), traceback: c(&traceback), error }
    }

    /// Whether it only follows from an earlier one.
    pub fn is_consequence(&self) -> bool {
        self.status == HEDDLE_MISUSE && self.error.message() == NULL_VALUE
    }
}

unsafe fn part(vm: *const heddle_vm, part: fn(&Failure) -> &CString) -> *const c_char {
    vm.as_ref().and_then(|vm| Some(part(vm.failure.borrow().as_ref()?).as_ptr())).unwrap_or(c"".as_ptr())
}

/// The status of the last call that failed. It and the texts below last until a callback starts or another call fails.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_error(vm: *const heddle_vm) -> heddle_status {
    vm.as_ref().map_or(HEDDLE_MISUSE, |vm| vm.failure.borrow().as_ref().map_or(HEDDLE_OK, |failure| failure.status))
}

/// The class of its exception, or "".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_error_class(vm: *const heddle_vm) -> *const c_char {
    part(vm, |failure| &failure.class)
}

/// What it says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_error_message(vm: *const heddle_vm) -> *const c_char {
    part(vm, |failure| &failure.message)
}

/// The lines that the language would print for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_error_traceback(vm: *const heddle_vm) -> *const c_char {
    part(vm, |failure| &failure.traceback)
}
