//! The interpreter.

pub(crate) mod bridge;
