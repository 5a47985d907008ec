//! Kiwi: a scripting language with blocks that close with `end`.
//!
//! `syntax` parses, `compile` emits bytecode, and `runtime` is the [`Dialect`](heddle::Dialect) and the
//! helpers that the bytecode calls. `value` and `methods` give the core's values Kiwi's meaning, and
//! `packages` is the standard library.
//!
//! ```
//! use heddle::bytecode::Source;
//! use heddle::lang::FrontEnd;
//! use heddle::lang::kiwi::Kiwi;
//!
//! let source = Source::new("<example>", "[1 to 6].map(do (n) => n * 2).sum()");
//! let sum = heddle::Vm::new(Kiwi.language()).enter(|cx| Kiwi.evaluate(cx, &source, None).ok()?.as_small_int());
//! assert_eq!(sum.unwrap(), Some(42));
//! ```

#![forbid(unsafe_code)]

mod calendar;
mod compile;
mod front_end;
mod inspect;
mod methods;
mod packages;
mod prompt;
mod regex;
mod runtime;
mod syntax;
mod value;

pub use front_end::Kiwi;
pub use inspect::{check, list_tokens, list_tree};
pub use runtime::{LANGUAGE, Settings, include};

/// The release of Kiwi that this follows.
pub const VERSION: &str = "1.4.3";
