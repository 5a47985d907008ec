//! Python 3.14.
#![forbid(unsafe_code)]

pub mod compile;
