//! What compiled Kiwi relies on as it runs.
//!
//! A program has two dicts of globals. Its own, which `include` and `eval` share, come first. The
//! library's come second, and fill up as the program misses names. `p::f` is one name in either.

mod bind;
mod callable;
mod callback;
mod decorators;
mod dialect;
mod errors;
mod events;
mod globals;
mod hints;
mod library;
mod load;
mod lookup;
mod loops;
mod output;
mod package;
mod report;
mod structs;

pub(super) use callback::call_leniently;
pub(super) use decorators::instance_of_caller;
pub(super) use errors::describe;
pub(super) use globals::{find_global, library_globals, program_globals};
use heddle::*;
pub(super) use library::library;
pub use load::include;
pub(super) use load::{compile, raise_fault, start_in, with_watch};
pub(super) use lookup::bound_method;
pub(super) use output::{flush, flush_quietly, write_out};
pub(super) use package::defined_packages;
pub(super) use report::{render, report};
use structs::{is_enum, statics};

use super::packages::Tables;
use super::{methods, value};

/// How a program was started. A host changes these through `cx.state::<Settings>()`.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The words after the script's name.
    pub arguments: Vec<String>,
    /// The path of the script, unless the program came from a string or from standard input.
    pub script: Option<String>,
    /// Whether the packages refuse to reach files, processes and the network.
    pub safe_mode: bool,
    /// Whether the standard packages are left out.
    pub without_library: bool,
}

/// The natives that the compiler calls by name.
static HELPERS: Tables = &[
    bind::Calls::ALL,
    decorators::Decorators::ALL,
    dialect::Operators::ALL,
    errors::Errors::ALL,
    events::Events::ALL,
    globals::Constants::ALL,
    hints::Hints::ALL,
    load::Loading::ALL,
    lookup::Lookups::ALL,
    loops::Loops::ALL,
    output::Printing::ALL,
    package::Packages::ALL,
    structs::Definitions::ALL,
];

/// What a [`Vm`] needs to run Kiwi.
pub static LANGUAGE: Language = Language {
    name: "kiwi",
    members,
    helper: |name| find_native(HELPERS, name),
    format: |cx, value, _| value::printed(cx, value).into_step(cx),
    refuse_abstract: structs::refuse_abstract,
    finalize: |_, _| Ok(()),
    dialect: Some(&dialect::DIALECT),
};

fn members(class: &'static ClassDef) -> Tables {
    let callables = [&classes::FUNCTION, &classes::METHOD, &classes::NATIVE, &classes::NATIVE_METHOD];
    match class {
        _ if callables.contains(&class) => &[callable::Callables::ALL],
        _ if class == &classes::TYPE => &[structs::Enums::ALL],
        _ if class == &classes::BASE_EXCEPTION => &[errors::Exceptions::ALL],
        _ => methods::members(class),
    }
}

fn find_native(tables: Tables, name: &str) -> Option<&'static NativeDef> {
    tables.iter().copied().flatten().find(|native| native.signature.name == name)
}

/// A helper as a value, with its first argument fixed.
fn bound_helper<'v>(cx: &Context<'v>, name: &str, first: Value) -> Value<'v> {
    let definition = find_native(HELPERS, name).expect("the runtime has this helper");
    *Method::new(cx, *Native::new(cx, definition, Value::NONE), first)
}
