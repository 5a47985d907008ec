//! `sys`.
//!
//! Its globals come in two parts. The streams, the search path and the hooks are made when the
//! runtime first wants one. The rest waits until a program imports the module.

mod facts;
mod functions;
mod hooks;

use heddle::*;

pub(super) use self::functions::{Settings, request_exit};
use super::import;
use crate::lang::python::area::define;
use crate::lang::python::files::standard_streams;
use crate::lang::python::objects::AsyncGeneratorHooks;
use crate::lang::python::{ModuleDef, errors};

pub(super) static MODULE: ModuleDef = ModuleDef {
    functions: &[functions::Functions::ALL, AsyncGeneratorHooks::ALL],
    finish: |cx, globals| {
        globals.set_str(cx, "modules", import::modules(cx));
        globals.set_str(cx, "meta_path", vec![import::default_finder(cx)]);
        globals.set_str(cx, "path_hooks", List::new(cx, &[]));
        globals.set_str(cx, "path_importer_cache", Dict::new(cx));
        import::builtins_module(cx)?;
        facts::define(cx, globals)
    },
    ..ModuleDef::new("sys", "The state of the interpreter, and facts about it.")
};

/// The globals of `sys`.
pub(crate) fn sys<'v>(cx: &mut Context<'v>) -> Result<Dict<'v>> {
    static GLOBALS: Key = Key::new();
    if let Some(globals) = cx.stored(&GLOBALS) {
        return Ok(Dict::from_slot(globals));
    }
    let globals = import::blank_globals(cx, *cx.name("sys"));
    let [input, output, error] = standard_streams(cx)?;
    for (name, stream) in [("stdin", input), ("stdout", output), ("stderr", error)] {
        globals.set_str(cx, name, stream);
    }
    define(cx, globals, "sys", &[hooks::Hooks::ALL, errors::Hooks::ALL], &[]);
    for name in ["stdin", "stdout", "stderr", "displayhook", "breakpointhook", "excepthook", "unraisablehook"] {
        globals.set_str(cx, format!("__{name}__"), globals.get_str(cx, name));
    }
    let path = import::default_path(cx);
    globals.set_str(cx, "path", path);
    globals.set_str(cx, "argv", vec![""]);
    globals.set_str(cx, "executable", "");
    cx.store(&GLOBALS, *globals);
    Ok(globals)
}

/// A global of `sys` that the runtime cannot do without.
pub(super) fn attribute<'v>(cx: &mut Context<'v>, name: &str) -> Result<Value<'v>> {
    sys(cx)?.get_str(cx, name).ok_or_else(|| cx.error(&classes::RUNTIME_ERROR, format!("lost sys.{name}")))
}
