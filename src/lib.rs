//! Heddle: a fast interpreter for Python, Koskari and Kiwi, and a back end for other compilers.
//!
//! | To | Start at |
//! |---|---|
//! | Run scripts in an application | [`Vm`], and the types in [`embed`] |
//! | Compile a language of your own | [`bytecode::Builder`] and [`lang::FrontEnd`] |
//! | Write a language's library | [`macro@natives`], [`macro@record`] and [`Context`] |
//! | See where a program's time goes | [`profile`] |

extern crate self as heddle;

pub mod bytecode;
pub mod embed;
mod exec;
mod heap;
mod isa;
pub mod lang;
mod lower;
mod object;
pub mod profile;
pub mod regex;
pub mod sort;
pub mod text;

pub use embed::host::*;
pub use embed::{Poisoned, Vm};
pub use exec::{Activation, OpcodeCount, Resumed, Task, Tier, with_stack};
/// Turns the functions of an `impl` block into a table of natives, `Table::ALL`.
///
/// A function's parameters say how it is called:
///
/// | Parameter | Meaning |
/// |---|---|
/// | `cx: &mut Context<'v>` or `&Context<'v>`, first | The VM |
/// | `this` or `cls`, next | It is a method, or a class method. `__new__` takes `cls` and is neither |
/// | Any [`FromValue`] type | One positional argument. [`Option`] and [`OrNone`] may be left out |
/// | With `#[named]` or `#[named_only]` | It may, or must, be given by name |
/// | `&[Value<'v>]`, [`Keywords`], [`Args`] | The surplus positional arguments, named ones, or both |
///
/// It returns any [`IntoStep`] type. `#[name("…")]` renames it, `#[getter]` and `#[setter]` (on
/// `set_NAME`) make it an attribute, and `#[intrinsic(…)]` gives it an [`Intrinsic`].
pub use heddle_macros::natives;
/// Turns a struct into a [`Record`]: a typed handle on the instances of a built-in class.
///
/// Each field becomes a reserved slot, with the methods `NAME(cx)` and `set_NAME(cx, value)`. Its
/// type is any [`FromSlot`] type. `#[attribute]` and `#[read_only]` show it to guest code. The class
/// is declared with `.fields(Record::FIELDS)`.
pub use heddle_macros::record;
pub use object::*;
