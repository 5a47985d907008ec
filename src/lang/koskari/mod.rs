//! Koskari: a Lisp with optional layout and first-class continuations, whose values are Python objects.
//!
//! | Module | Job |
//! |---|---|
//! | `data` | Pairs, symbols, datums and errors |
//! | `read` | Source text to forms |
//! | `macros` | The rules that programs define macros with |
//! | `compile` | Forms to bytecode |
//! | `support`, `namespace` | The natives that compiled code calls |
//! | `control` | Continuations, parameters, `await` and demand |
//! | `library`, `lib` | The builtins, and the modules that are written in Koskari |
//! | `script`, `report`, `front_end` | Running a source, and telling of its errors |
//!
//! ```
//! use heddle::bytecode::Source;
//! use heddle::lang::{FrontEnd, koskari::Koskari};
//!
//! let source = Source::new("<example>", "reset (+ 1 (shift k (k (k 40))))");
//! let answer = heddle::Vm::new(Koskari.language()).enter(|cx| Koskari.evaluate(cx, &source, None).unwrap().as_small_int());
//! assert_eq!(answer.unwrap(), Some(42));
//! ```

#![forbid(unsafe_code)]

mod compile;
mod control;
mod data;
mod front_end;
mod library;
mod macros;
mod namespace;
mod read;
mod report;
mod script;
mod support;

use heddle::{Context, Dict, Key, Native, Result};
use include_dir::{Dir, include_dir};

pub use self::front_end::Koskari;
pub(crate) use self::script::run_module;

pub(crate) const EXTENSION: &str = "ki";

/// The modules that Python's importer finds in its library.
pub(crate) static MODULES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/lang/koskari/lib");

static BUILTINS: Key = Key::new();

/// Readies a VM for Koskari, the first time, and gives its builtins.
fn install<'v>(cx: &mut Context<'v>) -> Result<Dict<'v>> {
    if cx.stored(&BUILTINS).is_none() {
        let builtins = Dict::new(cx);
        library::install(cx, builtins)?;
        let module = *cx.name("koskari.builtins");
        for function in control::FUNCTIONS.iter().copied().chain([namespace::Functions::ALL]).flatten() {
            builtins.set_str(cx, function.signature.name, Native::new(cx, function, module));
        }
        control::install(cx, builtins);
        data::adopt_classes(cx);
        cx.store(&BUILTINS, *builtins);
    }
    Ok(builtins(cx))
}

/// The builtins of a VM in which Koskari is running.
fn builtins<'v>(cx: &Context<'v>) -> Dict<'v> {
    cx.stored(&BUILTINS).and_then(Dict::exact).expect("each way into Koskari installs it")
}
