//! A syntax tree to bytecode, in three passes: the outline of the file, the scopes, and the emitter.
//!
//! What has no instruction becomes a call of a helper in `runtime`. Hot code uses none.

mod emit;
mod forwarder;
mod outline;
mod scope;
mod traits;

use std::sync::Arc;

pub(super) use forwarder::forwarder;
use heddle::bytecode::{Source, Verified};
pub(super) use traits::{Flavor, Traits};

use super::syntax::{self, Outcome, Watch};

/// The variable that holds a method's instance.
pub(super) const THIS: &str = "@";
/// The member that a struct's `new` is installed as, so that calling the struct runs it.
pub(super) const INITIALIZER: &str = "__init__";
/// The global that holds the core's class of classes. Calling it gives the class of a value.
pub(super) const CLASS_OF: &str = "<class of>";
/// The global that holds the class of Kiwi's errors. It is called with a name and a message, both strings.
pub(super) const ERROR_CLASS: &str = "<error class>";
/// The name of the error that `throw` makes of anything but a hashmap.
pub(super) const PLAIN_ERROR: &str = "KiwiError";

/// The member that a private method is installed as. No program can spell it.
pub(super) fn private_name(method: &str) -> String {
    format!("private {method}")
}

/// The global that holds the class of a type or a struct, for hints. No program can spell it.
pub(super) fn class_name(type_name: &str) -> String {
    format!("<{type_name}>")
}

/// What the compiler has to know beyond the text.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    /// Whether the text is that of a standard package.
    pub is_library: bool,
    /// Whether a global, such as `typeof` or `math::sqrt`, exists already or can be loaded.
    pub is_global: &'a dyn Fn(&str) -> bool,
    pub watch: Watch<'a>,
}

/// The top level of a program, which gives its last statement's value.
pub(super) fn compile(source: &Arc<Source>, surroundings: Surroundings) -> Outcome<Verified> {
    let program = syntax::parse(source.text(), surroundings.watch)?;
    let outline = outline::Outline::of(&program);
    let scopes = scope::analyze(&program, &outline, surroundings)?;
    emit::program(source, &program, &outline, &scopes, surroundings)
}
