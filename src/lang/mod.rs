//! The front ends. Each reaches the core only through its public API.

#[cfg(feature = "kiwi")]
pub mod kiwi;
#[cfg(feature = "koskari")]
pub mod koskari;
#[cfg(feature = "python")]
pub mod python;
