//! Virtual machines, their limits and their grants.
//!
//! A callback calls back through the same `heddle_vm` as its caller did. So that notes who has the
//! VM, and each function borrows it from there.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ffi::{CString, c_char, c_int, c_void};
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{NonNull, null_mut};
use std::time::Duration;

use heddle::embed::{Error, Folder, Grants, Guest, Result};
use heddle::lang::bare::Bare;
use heddle::lang::{self, FrontEnd};
use heddle::{InterruptHandle, Limits, Stream, Vm};

use crate::heddle_status::{self, *};
use crate::{Carried, Failure, free, misuse, text};

/// One virtual machine. Its globals last from one call to the next, and it stays usable after an error or a limit.
pub struct heddle_vm {
    /// Taken as it is dropped, since its callbacks may still use the rest.
    vm: RefCell<Option<Vm>>,
    pub(crate) access: Cell<Access>,
    pub(crate) failure: RefCell<Option<Failure>>,
    /// A panic that is waiting for a callback to return.
    pub(crate) panic: RefCell<Option<Box<dyn Any + Send>>>,
    interrupt: InterruptHandle,
}

#[derive(Clone, Copy)]
pub(crate) enum Access {
    Idle,
    /// Rust code is using the VM.
    Busy,
    /// A callback is running, and has been lent this.
    Lent(NonNull<Guest<'static, 'static>>),
}

impl heddle_vm {
    /// Runs an action with whatever access there is, and keeps its error or its panic.
    fn operate<T>(&self, action: impl FnOnce(Access) -> Result<T>) -> Result<T, heddle_status> {
        let poisoned = || Failure::with_status(HEDDLE_POISONED, Error::new("", "internal error"));
        let outcome = if self.panic.borrow().is_some() {
            Err(poisoned())
        } else {
            let access = self.access.replace(Access::Busy);
            let outcome = catch_unwind(AssertUnwindSafe(|| action(access).map_err(Failure::new)));
            self.access.set(access);
            outcome.unwrap_or_else(|payload| {
                self.panic.replace(Some(payload));
                Err(poisoned())
            })
        };
        outcome.map_err(|failure| self.fail(failure))
    }

    pub(crate) fn fail(&self, failure: Failure) -> heddle_status {
        let mut last = self.failure.borrow_mut();
        if failure.is_consequence() { last.get_or_insert(failure).status } else { last.insert(failure).status }
    }

    fn borrow<T>(&self, action: impl FnOnce(&mut Vm) -> T) -> T {
        action(self.vm.borrow_mut().as_mut().expect("an idle VM has not been dropped"))
    }
}

/// Runs an action that cannot be taken from a callback.
pub(crate) unsafe fn outside<T>(
    vm: *mut heddle_vm,
    action: impl FnOnce(&mut Vm) -> Result<T>,
) -> Result<T, heddle_status> {
    let vm = vm.as_ref().ok_or(HEDDLE_MISUSE)?;
    vm.operate(|access| match access {
        Access::Idle => vm.borrow(action),
        _ => Err(misuse("this function cannot be called from a callback")),
    })
}

/// Runs an action inside the VM: as a call of its own, or as a part of the one that a callback is in.
pub(crate) unsafe fn inside<T>(
    vm: *mut heddle_vm,
    action: impl FnOnce(&mut Guest) -> Result<T>,
) -> Result<T, heddle_status> {
    let vm = vm.as_ref().ok_or(HEDDLE_MISUSE)?;
    let action = Carried(action);
    vm.operate(|access| match access {
        Access::Idle => vm.borrow(|vm| vm.visit(|guest| { action }.0(guest))),
        Access::Lent(mut guest) => action.0(guest.as_mut()),
        Access::Busy => Err(misuse("only a function from heddle_register can call back into the VM")),
    })
}

pub(crate) fn status(outcome: Result<(), heddle_status>) -> heddle_status {
    outcome.err().unwrap_or(HEDDLE_OK)
}

/// Heddle's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn heddle_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// A VM for "python", "koskari", "kiwi" or "bare", or NULL if this build lacks that language.
/// It has no limits, and reaches nothing outside itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_new(language: *const c_char) -> *mut heddle_vm {
    let make = || {
        let name = text(language).ok()?;
        let vm = Vm::with(if name == Bare.name() { &Bare } else { lang::named(name)? });
        let (interrupt, access) = (vm.interrupt_handle(), Cell::new(Access::Idle));
        Some(heddle_vm { vm: Some(vm).into(), access, failure: None.into(), panic: None.into(), interrupt })
    };
    catch_unwind(make).ok().flatten().map_or(null_mut(), |vm| Box::into_raw(Box::new(vm)))
}

/// Frees a VM, and ends its runs. Its values and runs may be freed before or after. It does nothing from a callback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_free(vm: *mut heddle_vm) {
    if let Some(outer) = vm.as_ref().filter(|vm| matches!(vm.access.get(), Access::Idle)) {
        outer.access.set(Access::Busy);
        _ = catch_unwind(AssertUnwindSafe(|| drop(outer.vm.take())));
        free(vm);
    }
}

/// What a call may use. Zero means no limit.
#[repr(C)]
pub struct heddle_limits {
    /// Wall-clock time.
    pub seconds: f64,
    /// Bytes of live guest data.
    pub memory: usize,
    /// Calls, passes of loops, and polls in built-in functions.
    pub fuel: u64,
}

/// Sets what each later call, or each stretch of a run, may use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_set_limits(vm: *mut heddle_vm, limits: heddle_limits) -> heddle_status {
    status(outside(vm, |vm| {
        let time =
            Duration::try_from_secs_f64(limits.seconds).map_err(|_| misuse("the time limit is not a duration"))?;
        vm.set_limits(Limits {
            time: (limits.seconds > 0.0).then_some(time),
            memory: (limits.memory > 0).then_some(limits.memory),
            fuel: (limits.fuel > 0).then_some(limits.fuel),
        });
        Ok(())
    }))
}

/// Ends the call that is under way, or else the next, with `HEDDLE_STOPPED`. Any thread, or a signal handler, may call it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_stop(vm: *const heddle_vm) {
    if !vm.is_null() {
        (*vm).interrupt.stop();
    }
}

/// Takes output. The stream is 1 for standard output, and 2 for standard error.
pub type heddle_writer =
    Option<unsafe extern "C" fn(data: *mut c_void, stream: c_int, bytes: *const c_char, length: usize)>;

/// Gives the source at a relative path such as "util.py" or "shapes/__init__.py", or NULL. It is copied at once.
pub type heddle_loader = Option<unsafe extern "C" fn(data: *mut c_void, path: *const c_char) -> *const c_char>;

/// What guest code may reach. A field that is zero grants nothing.
#[repr(C)]
pub struct heddle_grants {
    /// Passed to the two functions, which cannot call back into the VM.
    pub data: *mut c_void,
    /// Where output goes.
    pub write: heddle_writer,
    /// What imports ask first.
    pub load: heddle_loader,
    /// A folder whose files can be read, and which neither ".." nor a link leads out of.
    pub folder: *const c_char,
    /// Whether those can also be made, changed and removed.
    pub writable: bool,
    /// Whether the guest can read the clocks, and sleep.
    pub clock: bool,
    /// Whether it can have random bytes from the operating system.
    pub entropy: bool,
}

struct Writer(Carried<(heddle_writer, *mut c_void)>, Stream);

impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let (Some(write), data) = self.0.get() {
            // SAFETY: the C program gave the function along with its data.
            unsafe { write(data, self.1 as c_int, bytes.as_ptr().cast(), bytes.len()) };
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Replaces what guest code may reach.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_grant(vm: *mut heddle_vm, grants: heddle_grants) -> heddle_status {
    status(outside(vm, |vm| {
        let (writer, data) = (Carried((grants.write, grants.data)), Carried(grants.data));
        let mut host = Grants::new().output(Writer(writer, Stream::Output)).errors(Writer(writer, Stream::Error));
        if let Some(load) = grants.load {
            host = host
                .modules(move |path| text(load(data.get(), CString::new(path).ok()?.as_ptr())).ok().map(str::to_owned));
        }
        if !grants.folder.is_null() {
            let path = text(grants.folder)?;
            host = host.files(if grants.writable { Folder::writable(path) } else { Folder::read_only(path) }?);
        }
        let host = if grants.clock { host.clock() } else { host };
        vm.set_host(if grants.entropy { host.entropy() } else { host });
        Ok(())
    }))
}
