//! Running scripts in an application.
//!
//! ```
//! # #[cfg(feature = "python")] {
//! use heddle::lang::python::Python;
//! use heddle::{Limits, Vm};
//!
//! let mut vm = Vm::with(&Python);
//! vm.set_limits(Limits { fuel: Some(1_000_000), memory: Some(16 << 20), time: None });
//! vm.register("tax", |price: f64| price * 0.25)?;
//! vm.exec("def total(prices): return sum(price + tax(price) for price in prices)")?;
//! assert_eq!(vm.call::<f64>("total", (vec![4.0, 8.0],))?, 15.0);
//! # }
//! # Ok::<(), heddle::embed::Error>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | Run code, and call it | [`Vm`], [`Script`], [`Handle`], [`Error`] |
//! | Pass values | [`IntoGuest`], [`FromGuest`] |
//! | Offer functions and classes | [`HostFunction`], [`HostType`], [`Guest`] |
//! | Grant output, modules or files | [`Grants`], [`Capture`] |
//! | Pause and resume | [`Run`], [`Ask`], [`Await`] |
//!
//! A new VM reaches nothing outside itself.

mod class;
mod convert;
mod error;
mod function;
mod guest;
mod handle;
pub(crate) mod host;
mod run;
#[cfg(feature = "serde")]
mod serde;
mod vm;

use std::any::Any;
use std::task::Waker;

pub use self::class::{ClassBuilder, HostMethod, HostType};
pub use self::convert::{Arguments, Blob, FromGuest, IntoGuest, Rest};
pub use self::error::{Error, ErrorKind, Frame, Result};
pub use self::function::HostFunction;
pub use self::guest::{Callee, Guest, Script};
pub use self::handle::Handle;
pub use self::host::capture::Capture;
#[cfg(feature = "folder")]
pub use self::host::folder::Folder;
pub use self::host::grants::Grants;
pub use self::run::{Ask, Await, Progress, Run};
#[cfg(feature = "serde")]
pub use self::serde::Serde;
pub use self::vm::{Poisoned, Vm};
use crate::lang::FrontEnd;

#[cfg(all(doctest, feature = "python", feature = "folder", feature = "serde"))]
#[doc = include_str!("../../docs/embedding.md")]
struct Manual;

/// This module's part of a context.
#[derive(Default)]
pub(crate) struct Embedding {
    front_end: Option<&'static dyn FrontEnd>,
    is_prepared: bool,
    pub handles: handle::Handles,
    /// The bytes that the conversion under way has copied out of the heap.
    exported: usize,
    /// What a run is handing to the host: a request, or its outcome.
    mail: Option<Box<dyn Any + Send>>,
    /// Set while a future is driving a run.
    waker: Option<Waker>,
}
