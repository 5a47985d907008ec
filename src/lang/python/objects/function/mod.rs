//! Functions, and what they are made of and bound into.

mod cell;
mod code;
mod frame;
mod members;
mod method;
mod native;

pub use code::is_real;
pub use frame::{FRAME, Frame, new_frame};
use heddle::*;
pub use members::name;

use crate::lang::python::area::Tables;

pub const FUNCTION_MEMBERS: Tables = &[members::FunctionMembers::ALL, members::FunctionAttributes::ALL, Callable::ALL];
pub const CODE_MEMBERS: Tables = &[code::CodeMembers::ALL];
pub const CELL_MEMBERS: Tables = &[cell::CellMembers::ALL];
pub const METHOD_MEMBERS: Tables = &[method::MethodMembers::ALL, Callable::ALL];
pub const NATIVE_MEMBERS: Tables = &[native::BuiltinMembers::ALL, native::NativeMembers::ALL, Callable::ALL];
pub const NATIVE_METHOD_MEMBERS: Tables = &[native::UnboundMembers::ALL, native::NativeMembers::ALL, Callable::ALL];

/// `__call__`, for the classes whose instances the core calls without it.
#[natives]
impl Callable {
    /// Calls it.
    fn __call__<'v>(cx: &mut Context<'v>, this: Value<'v>, args: Args<'_, 'v>) -> Result<Step<'v>> {
        cx.start_call(this, args)
    }
}
