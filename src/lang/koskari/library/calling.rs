//! What the library needs of Koskari's calling convention.

use heddle::*;

pub use crate::lang::koskari::control::{call_demanded, demanded, iter};
use crate::lang::koskari::{control, data::Symbol};

/// The ref of the innermost binding of a parameter.
pub fn parameter<'v>(cx: &mut Context<'v>, name: Value) -> Option<Value<'v>> {
    control::parameter(cx, Symbol::of(cx, name)?.name(cx)).map(|binding| *binding)
}
