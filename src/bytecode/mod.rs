//! The public stack bytecode: what a front end emits.
//!
//! A [`Builder`] collects instructions, labels, extents and positions, and [`Builder::finish`]
//! verifies them. A [`Verified`] can be made in no other way, so whatever holds one may rely on
//! its stack depths, jump targets and indices. It belongs to no VM and can be shared among them.
//!
//! [`assembly`] is the same code as text. `docs/front-ends.md` walks through a compiler.

pub mod assembly;
mod builder;
mod constant;
mod function;
mod instruction;
mod listing;
mod operator;
mod source;
mod verify;

pub use builder::Builder;
pub use constant::Constant;
pub use function::{
    Bytecode, CellOrigin, CellVariable, Extent, ExtentKind, FunctionKind, Parameters, Statement, Verified,
};
pub use instruction::{Arguments, Cell, ConstantId, ExtentId, FunctionId, Instruction, Label, Local, NameId, Order};
#[cfg(all(test, feature = "python"))]
pub(crate) use listing::write_statements;
pub use operator::{BinaryOp, CompareOp, UnaryOp};
pub use source::{Location, Source, SourceError, Span};
pub use verify::{Fault, VerifyError};
pub(crate) use verify::{label_positions, stack_depths};
