//! Imports, `sys`, and running programs.

mod atexit;
mod ending;
mod evaluate;
mod front_end;
mod import;
mod program;
mod prompt;
mod site;
mod sys;

pub use self::ending::{conclude, flush};
pub use self::front_end::Python;
pub(crate) use self::import::{describe_missing_attribute, import_module, is_library_module, modules};
pub use self::program::{load, run};
pub use self::prompt::{completions, needs_more, read_line, run_entry};
pub(super) use self::sys::sys;
use super::{Area, ModuleDef};

pub(super) static AREA: Area = Area {
    helpers: &[import::Helpers::ALL, prompt::Helpers::ALL],
    functions: &[import::Functions::ALL, evaluate::Functions::ALL, site::Functions::ALL],
    modules: &[&BUILTINS, &sys::MODULE, &atexit::MODULE],
    ..Area::EMPTY
};

/// Its globals exist before it does: see [`builtins`](super::builtins).
static BUILTINS: ModuleDef = ModuleDef::new("builtins", "The names that every module can use without an import.");
