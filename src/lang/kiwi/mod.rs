//! Kiwi: a scripting language with blocks that close with `end`.

#![forbid(unsafe_code)]
