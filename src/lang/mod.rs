//! The front ends. Each reaches the core only through its public API.

#[cfg(feature = "python")]
pub mod python;
