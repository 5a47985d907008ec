//! Heddle's C interface.
//!
//! - Text is UTF-8, and ends in a NUL unless it comes with a length.
//! - A function that fails returns NULL, or a status other than `HEDDLE_OK`, and `heddle_error` says why.
//!   A NULL value makes a function fail in turn and keeps that error, so one check can cover several calls.
//! - Any other pointer has to be valid, and not yet freed.
//! - Free each value that you are returned. No function takes over a value that it is passed.
//! - One thread at a time may use a VM. Only `heddle_stop` may be called meanwhile.
//! - No panic leaves a function. A callback must not leave by `longjmp` or by a C++ exception.

#![expect(non_camel_case_types, reason = "the names are those of the header")]
#![expect(clippy::missing_safety_doc, reason = "the rules above are each function's contract")]
#![expect(unsafe_op_in_unsafe_fn, reason = "each pointer is valid by the rules above")]

mod callback;
mod code;
mod error;
mod run;
mod value;
mod vm;

use std::ffi::{CStr, c_char};

use heddle::embed::{Error, Result};

pub use self::callback::*;
pub use self::code::*;
pub use self::error::*;
pub use self::run::*;
pub use self::value::*;
pub use self::vm::*;

/// A pointer that goes where its VM goes.
#[derive(Clone, Copy)]
struct Carried<T>(T);

// SAFETY: the C program chooses which thread uses a VM, and so which one runs its callbacks.
unsafe impl<T> Send for Carried<T> {}

impl<T: Copy> Carried<T> {
    /// Reading the field instead would make a closure capture only that.
    fn get(&self) -> T {
        self.0
    }
}

unsafe fn text<'a>(pointer: *const c_char) -> Result<&'a str> {
    if pointer.is_null() { Err(misuse("the text is NULL")) } else { utf8(CStr::from_ptr(pointer).to_bytes()) }
}

fn utf8(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(|error| Error::new("ValueError", format!("the text is not UTF-8: {error}")))
}

unsafe fn slice<'a, T>(pointer: *const T, length: usize) -> Result<&'a [T]> {
    match length {
        0 => Ok(&[]),
        _ if pointer.is_null() => Err(misuse("the array is NULL")),
        _ => Ok(std::slice::from_raw_parts(pointer, length)),
    }
}

/// Stores a result, unless the caller does not want it.
unsafe fn put<T>(place: *mut T, result: T) {
    if !place.is_null() {
        place.write(result);
    }
}

/// Frees what `Box::into_raw` gave, or nothing.
unsafe fn free<T>(pointer: *mut T) {
    if !pointer.is_null() {
        drop(Box::from_raw(pointer));
    }
}
