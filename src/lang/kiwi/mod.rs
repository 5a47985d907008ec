//! Kiwi: a scripting language with blocks that close with `end`.

#![forbid(unsafe_code)]
#![allow(dead_code, unused_imports, reason = "the compiler that uses these is on its way")]

mod packages;
mod runtime;
mod value;
