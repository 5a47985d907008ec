//! Why bytecode is refused.

use std::fmt;

/// What is wrong with a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// An instruction needs more values than the stack holds.
    StackUnderflow,
    /// Two paths reach an instruction with different stacks.
    StackMismatch,
    /// An instruction removes a value that an extent around it keeps.
    ExtentUnderflow,
    /// A method is used by something other than its `CallMethod`, or that finds none.
    MisusedMethod,
    /// Control can run past the last instruction.
    MissingReturn,
    /// An instruction refers to no function, or to one that captures a cell that is not there.
    InvalidFunction,
    /// A label has no place, or two.
    InvalidLabel,
    /// An index is outside the table that is named here.
    InvalidIndex(&'static str),
    /// A call's argument names are not a tuple of distinct strings, one to an argument.
    InvalidArgumentNames,
    /// A constant string is malformed, or a constant set has a key that is not simple.
    InvalidConstant,
    /// A plain function yields.
    YieldInPlainFunction,
    /// The function is over a limit on the thing that is named here.
    TooLarge(&'static str),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StackUnderflow => f.write_str("stack underflow"),
            Self::StackMismatch => f.write_str("paths arrive with different stacks"),
            Self::ExtentUnderflow => f.write_str("removes a value that its extent keeps"),
            Self::MisusedMethod => f.write_str("a method must go from its load to its call untouched"),
            Self::MissingReturn => f.write_str("control runs past the last instruction"),
            Self::InvalidFunction => f.write_str("invalid function"),
            Self::InvalidLabel => f.write_str("a label must have exactly one place"),
            Self::InvalidIndex(table) => write!(f, "no such {table}"),
            Self::InvalidArgumentNames => f.write_str("invalid argument names"),
            Self::InvalidConstant => f.write_str("invalid constant"),
            Self::YieldInPlainFunction => f.write_str("a plain function cannot yield"),
            Self::TooLarge(what) => write!(f, "too many {what}"),
        }
    }
}

/// Why bytecode was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifyError {
    /// The name of the function.
    pub function: String,
    /// The position of the instruction at fault, unless the fault is in a table.
    pub instruction: Option<usize>,
    /// That instruction's mnemonic.
    pub mnemonic: Option<&'static str>,
    /// What is wrong.
    pub fault: Fault,
}

impl fmt::Display for VerifyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.instruction.zip(self.mnemonic) {
            Some((at, mnemonic)) => write!(f, "in {}, instruction {at} ({mnemonic}): {}", self.function, self.fault),
            None => write!(f, "in {}: {}", self.function, self.fault),
        }
    }
}

impl std::error::Error for VerifyError {}
