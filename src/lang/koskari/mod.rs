//! Koskari: a Lisp with optional layout, whose values are Python objects.

#![forbid(unsafe_code)]
#![allow(dead_code, unused_imports)]

mod data;
mod library;
mod macros;
mod read;
