//! What a front end tells the core.

use crate::bytecode::{BinaryOp, CompareOp, UnaryOp};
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
    /// What its operators mean, unless they are Python's.
    pub dialect: Option<&'static Dialect>,
}

/// Operators that are not Python's.
///
/// A site still elects the cases on which languages agree, and leaves all else to these functions.
/// Tier 0 runs only the functions, so they have to be complete, and give what those cases do:
///
/// - Arithmetic on integers and floats, but for a zero divisor, a negative power, and a shift by a
///   count outside `0..64`. A boolean is no number.
/// - The order of numbers and of strings, and the equality of those, booleans and none.
/// - The item of a sequence at an index in `0..len`, and a dict's entry for a string or a small integer.
/// - Iteration over a list, a tuple, a range or a generator.
/// - An operator for which the left operand's class has a guest special method.
/// - A call with no parameter that collects, which Python's rules bind without an error.
///
/// Fields and methods are apart. `GetAttr` and `SetAttr` see an instance's own attributes, a dict's
/// entries, and those that a class has in its [annex](Class::annex). `LoadMethod` sees the functions, native methods and static methods of a class. Truth is the core's.
pub struct Dialect {
    /// Whether integers wrap at 64 bits.
    pub wraps_integers: bool,
    /// Whether a remainder has the sign of the dividend.
    pub truncates_remainder: bool,
    /// Whether a string or a small integer that a dict lacks reads as none, as an item or as a field.
    pub absent_is_none: bool,
    /// `Binary` and `InPlace`.
    pub binary: for<'v> fn(&mut Context<'v>, BinaryOp, Value<'v>, Value<'v>) -> Result<Step<'v>>,
    /// `Unary`.
    pub unary: for<'v> fn(&mut Context<'v>, UnaryOp, Value<'v>) -> Result<Step<'v>>,
    /// `Compare`.
    pub compare: for<'v> fn(&mut Context<'v>, CompareOp, Value<'v>, Value<'v>) -> Result<Step<'v>>,
    /// `Contains`, given the container and then the item.
    pub contains: for<'v> fn(&mut Context<'v>, Value<'v>, Value<'v>) -> Result<Step<'v>>,
    /// `GetItem`, given the container and the key.
    pub get_item: for<'v> fn(&mut Context<'v>, Value<'v>, Value<'v>) -> Result<Step<'v>>,
    /// `SetItem`, given the container, the key and the value.
    pub set_item: for<'v> fn(&mut Context<'v>, Value<'v>, Value<'v>, Value<'v>) -> Result<Step<'v>>,
    /// `Iter`.
    pub iter: for<'v> fn(&mut Context<'v>, Value<'v>) -> Result<Step<'v>>,
    /// `GetAttr`, unless the object has an attribute of its own with the name.
    pub get_field: for<'v> fn(&mut Context<'v>, Value<'v>, Name<'v>) -> Result<Step<'v>>,
    /// `SetAttr`, unless the object is an instance that takes attributes.
    pub set_field: for<'v> fn(&mut Context<'v>, Value<'v>, Name<'v>, Value<'v>) -> Result<Step<'v>>,
    /// What to call, without the receiver, where `LoadMethod` finds nothing.
    pub missing_method: for<'v> fn(&mut Context<'v>, Value<'v>, Name<'v>) -> Result<Value<'v>>,
    /// The value of a name that is in neither the globals nor the builtins of some code.
    pub missing_global: for<'v> fn(&mut Context<'v>, Code<'v>, Name<'v>) -> Result<Value<'v>>,
    /// A value for each parameter, where the arguments are not just those in order.
    pub bind: for<'v> fn(&mut Context<'v>, Function<'v>, Args<'_, 'v>) -> Result<Vec<Value<'v>>>,
    /// Raises the error for a call of a native whose arguments do not suit it.
    pub refuse_arguments: fn(&Context, &Signature, Refusal) -> Thrown,
}

/// How calls cross between [resumable](crate::bytecode::Bytecode::is_resumable) code and all other code.
pub struct Interop {
    /// Stands in for a call of a plain resumable function that is not made by resumable code.
    pub call_from_outside: for<'v> fn(&mut Context<'v>, Function<'v>, Args<'_, 'v>) -> Result<Step<'v>>,
    /// Gives the result of a call that resumable code has made, if that is an instance or a generator
    /// of any kind. It is not asked after a resumable function that is no coroutine, a continuation, a
    /// class whose metaclass leaves calls alone, or an [`Intrinsic`] that takes nothing out of a container.
    pub foreign_result: for<'v> fn(&mut Context<'v>, Value<'v>) -> Result<Step<'v>>,
    /// Raises the error for a variable of resumable code that has no value.
    pub empty_variable: fn(&mut Context, &str) -> Thrown,
}

/// Raises the error for a call that cannot be bound, given how many positional arguments it has, and its named ones.
pub type CallRefusal = for<'v> fn(&mut Context<'v>, Function<'v>, usize, Dict<'v>) -> Thrown;

impl Context<'_> {
    /// Sets how calls cross into and out of resumable code, before any of that has run.
    pub fn set_interop(&mut self, interop: &'static Interop) {
        self.interop = Some(interop);
    }

    /// Sets what refuses the arguments of a resumable function. Otherwise the words are Python's.
    pub fn set_call_refusal(&mut self, refuse: CallRefusal) {
        self.call_refusal = Some(refuse);
    }

    #[inline(always)]
    pub(crate) fn truncates_remainder(&self) -> bool {
        self.dialect.is_some_and(|dialect| dialect.truncates_remainder)
    }
}
