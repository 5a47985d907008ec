//! Kiwi: a scripting language with blocks that close with `end`.

#![forbid(unsafe_code)]
#![allow(dead_code, unused_imports, reason = "the compiler that uses these is on its way")]

mod calendar;
mod methods;
mod packages;
mod regex;
mod runtime;
mod value;
