//! Imports: from a name to a module in `sys.modules`.
//!
//! `find` turns a name into a spec, `load` turns a spec into a module, and `statement` has what
//! the compiled statements call. `library` holds the modules that come with Heddle.

mod diagnose;
mod find;
mod library;
mod load;
mod spec;
mod statement;

use heddle::*;

pub(crate) use self::diagnose::describe_missing_attribute;
pub(super) use self::find::{default_finder, default_path};
pub(crate) use self::library::is_library_module;
pub(super) use self::library::{is_library_file, library_modules};
pub(super) use self::load::{adopt_as_main, blank_globals, builtins_module};
pub(super) use self::statement::{Functions, Helpers};
use crate::lang::python::errors::{ImportError, MODULE_NOT_FOUND_ERROR};

/// Those of the files that can be imported, in order of preference.
pub(super) const EXTENSIONS: &[&str] = &[
    "py",
    #[cfg(feature = "koskari")]
    crate::lang::koskari::EXTENSION,
];

/// `sys.modules`.
pub(crate) fn modules<'v>(cx: &Context<'v>) -> Dict<'v> {
    static MODULES: Key = Key::new();
    cx.stored(&MODULES).map(Dict::from_slot).unwrap_or_else(|| {
        let modules = Dict::new(cx);
        cx.store(&MODULES, *modules);
        modules
    })
}

fn not_found(cx: &mut Context, name: &str, message: String) -> Thrown {
    ImportError::new(cx, &MODULE_NOT_FOUND_ERROR, message, *cx.str(name)).raise(cx)
}

fn imported<'v>(cx: &mut Context<'v>, name: &str) -> Result<Option<Value<'v>>> {
    match modules(cx).get_str(cx, name) {
        Some(module) if module.is_none() => {
            Err(not_found(cx, name, format!("import of {name} halted; None in sys.modules")))
        }
        found => Ok(found),
    }
}

/// Imports the package that a module is in, if it is in one.
fn import_parent<'v>(cx: &mut Context<'v>, name: &str) -> Result<Option<Value<'v>>> {
    name.rsplit_once('.').map(|(parent, _)| import_module(cx, parent)).transpose()
}

/// The spec of a module whose package, if any, is `parent`.
fn locate<'v>(cx: &mut Context<'v>, name: &str, parent: Option<Value<'v>>) -> Result<Value<'v>> {
    let mut folders = None;
    if let (Some(parent), Some((parent_name, _))) = (parent, name.rsplit_once('.')) {
        let Some(path) = cx.find_attr(parent, cx.name("__path__"))? else {
            return Err(not_found(cx, name, format!("No module named '{name}'; '{parent_name}' is not a package")));
        };
        folders = Some(path);
    }
    find::find_spec(cx, name, folders)?.ok_or_else(|| not_found(cx, name, format!("No module named '{name}'")))
}

/// `importlib.import_module(name)`.
pub(crate) fn import_module<'v>(cx: &mut Context<'v>, name: &str) -> Result<Value<'v>> {
    if let Some(module) = imported(cx, name)? {
        return Ok(module);
    } else if name.is_empty() {
        return Err(cx.value_error("Empty module name"));
    }
    cx.check_depth()?;
    cx.spend(name.len());
    cx.poll()?;
    cx.scope_value(|cx| {
        let parent = import_parent(cx, name)?;
        // Running the package may have imported the module.
        if let Some(module) = imported(cx, name)? {
            return Ok(module);
        }
        let spec = locate(cx, name, parent)?;
        let module = load::load(cx, name, spec)?;
        if let (Some(parent), Some((_, child))) = (parent, name.rsplit_once('.')) {
            let bound = cx.set_attr(parent, cx.name(child), module);
            cx.tolerate(bound, &classes::ATTRIBUTE_ERROR)?;
        }
        Ok(module)
    })
}
