//! What a front end tells the core.

use crate::object::*;

/// The parts of a language that the core calls.
pub struct Language {
    /// Its name, in lower case.
    pub name: &'static str,
    /// The methods and accessors that it gives a class of [`classes`]. Asked on first use.
    pub members: fn(&'static ClassDef) -> &'static [&'static [NativeDef]],
    /// The native behind a `Constant::Helper`.
    pub helper: fn(&str) -> Option<&'static NativeDef>,
    /// Turns a value into a string for `Format`, or for `FormatWith` and its specification.
    pub format: for<'v> fn(&mut Context<'v>, Value<'v>, Option<Str<'v>>) -> Result<Step<'v>>,
    /// Raises the error for making an instance of an [abstract](Class::is_abstract) class.
    pub refuse_abstract: for<'v> fn(&mut Context<'v>, Class<'v>) -> Thrown,
    /// Deals with a dead instance that has a finalizer, an abandoned generator, or the
    /// [notice](Weak::new) of a cleared weak reference. An exception that it returns is dropped.
    pub finalize: for<'v> fn(&mut Context<'v>, Value<'v>) -> Result<()>,
}
