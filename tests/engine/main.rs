//! The engine, seen through Python.

#![cfg(feature = "python")]

mod collector;
mod control;
mod election;
mod growth;
mod random;
mod references;
mod support;
mod tail_calls;
mod tasks;
#[cfg(tier_2)]
mod typed;
