//! Programs, globals and calls.

use std::ffi::c_char;
use std::ptr::null_mut;

use heddle::embed::{Error, Guest, Handle, Rest, Result, Script};

use crate::{Content, content, handle, handles, heddle_status, heddle_value, heddle_vm, inside, produce, status, text};

impl Content {
    pub(crate) fn call(&self, guest: &mut Guest, arguments: Vec<Handle>) -> Result<Handle> {
        match self {
            Self::Value(callee) => guest.call(callee, Rest(arguments)),
            Self::Program(script) if arguments.is_empty() => guest.run(script),
            Self::Program(_) => Err(Error::new("TypeError", "a program takes no arguments")),
        }
    }
}

unsafe fn program(vm: *mut heddle_vm, action: impl FnOnce(&mut Guest) -> Result<Script>) -> *mut heddle_value {
    inside(vm, action).map_or(null_mut(), |script| Content::Program(script).into_raw())
}

/// Runs a program, and gives the value of its last top-level expression statement.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_eval(vm: *mut heddle_vm, source: *const c_char) -> *mut heddle_value {
    produce(vm, |guest| guest.eval(text(source)?))
}

/// Compiles a program, to be called any number of times with no arguments. Tracebacks give it this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_compile(
    vm: *mut heddle_vm,
    name: *const c_char,
    source: *const c_char,
) -> *mut heddle_value {
    program(vm, |guest| guest.compile(text(name)?, text(source)?))
}

/// The same for text assembly that names the VM's language. It is verified, so any text is safe to run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_assemble(
    vm: *mut heddle_vm,
    name: *const c_char,
    assembly: *const c_char,
) -> *mut heddle_value {
    program(vm, |guest| guest.assemble(text(name)?, text(assembly)?))
}

/// Reads a global, or else a builtin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_get(vm: *mut heddle_vm, name: *const c_char) -> *mut heddle_value {
    produce(vm, |guest| guest.get(text(name)?))
}

/// Assigns a global.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_set(
    vm: *mut heddle_vm,
    name: *const c_char,
    value: *const heddle_value,
) -> heddle_status {
    status(inside(vm, |guest| guest.set(text(name)?, handle(value)?)))
}

/// Calls a value, or runs a compiled program.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_call(
    vm: *mut heddle_vm,
    callee: *const heddle_value,
    arguments: *const *const heddle_value,
    count: usize,
) -> *mut heddle_value {
    produce(vm, |guest| content(callee)?.call(guest, handles(arguments, count)?))
}

/// Calls a method of an object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_call_method(
    vm: *mut heddle_vm,
    object: *const heddle_value,
    name: *const c_char,
    arguments: *const *const heddle_value,
    count: usize,
) -> *mut heddle_value {
    produce(vm, |guest| guest.call_method(handle(object)?, text(name)?, Rest(handles(arguments, count)?)))
}
