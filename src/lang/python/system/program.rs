//! Starting a program as the module `__main__`.

use std::path::Path;
use std::sync::Arc;

use heddle::bytecode::Source;
use heddle::lang::{Invocation, Program};
use heddle::*;

use super::evaluate::{compile_source, decode_source, link, start_code};
use super::import::{self, modules};
use super::sys::sys;
use crate::lang::python::compile::{Mode, normalize_newlines};
use crate::lang::python::files::os_str_value;
use crate::lang::python::objects::new_module;

/// The globals of `__main__`, which last from one program or entry to the next.
pub(super) fn main_globals<'v>(cx: &mut Context<'v>) -> Result<Dict<'v>> {
    static GLOBALS: Key = Key::new();
    if let Some(globals) = cx.stored(&GLOBALS) {
        return Ok(Dict::from_slot(globals));
    }
    let globals = import::blank_globals(cx, *cx.name("__main__"));
    let (builtins, module) = (import::builtins_module(cx)?, new_module(cx, globals)?);
    globals.set_str(cx, "__builtins__", builtins);
    modules(cx).set_str(cx, "__main__", module);
    cx.store(&GLOBALS, *globals);
    Ok(globals)
}

pub(super) fn describe(cx: &mut Context, invocation: &Invocation) -> Result<()> {
    let globals = sys(cx)?;
    let arguments: Vec<_> = invocation.arguments.iter().map(|word| os_str_value(cx, word)).collect();
    globals.set_str(cx, "argv", arguments);
    if let Some(executable) = &invocation.executable {
        globals.set_str(cx, "executable", os_str_value(cx, executable.as_os_str()));
    }
    if let (Some(folder), Some(path)) = (&invocation.folder, globals.get_str(cx, "path").and_then(List::of)) {
        path.push(cx, *os_str_value(cx, folder.as_os_str()))?;
        path.items_mut(cx).rotate_right(1);
    }
    Ok(())
}

fn file_source<'v>(cx: &mut Context<'v>, globals: Dict, path: &Path, contents: &[u8]) -> Result<(String, String)> {
    globals.set_str(cx, "__file__", os_str_value(cx, path.as_os_str()));
    globals.set_str(cx, "__cached__", ());
    let name = path.to_string_lossy();
    decode_source(cx, &name, contents).map(|text| (name.into_owned(), text))
}

/// The text of `__main__`. Finding a module runs the packages around it.
pub(super) fn main_source(cx: &mut Context, program: &Program) -> Result<Arc<Source>> {
    let globals = main_globals(cx)?;
    let (name, text) = match program {
        Program::Text(text) => ("<string>".to_owned(), normalize_newlines(text.clone())),
        Program::File { path, contents } => file_source(cx, globals, path, contents)?,
        Program::Module(name) => {
            let (path, contents) = import::adopt_as_main(cx, name, globals)?;
            if let Some(arguments) = sys(cx)?.get_str(cx, "argv").filter(|_| name != "__main__") {
                cx.set_item(arguments, Value::int(0), Some(*os_str_value(cx, path.as_os_str())))?;
            }
            file_source(cx, globals, &path, &contents)?
        }
    };
    Ok(Source::new(name, text))
}

/// Compiles a program as `__main__`. Finding a module runs the packages around it.
pub fn load<'v>(cx: &mut Context<'v>, invocation: &Invocation) -> Result<Code<'v>> {
    describe(cx, invocation)?;
    let source = main_source(cx, &invocation.program)?;
    let (bytecode, globals) = (compile_source(cx, &source, Mode::Module)?, main_globals(cx)?);
    link(cx, bytecode, globals)
}

/// Runs what [`load`] gave. The result is the value of the last expression statement at its top level.
pub fn run<'v>(cx: &mut Context<'v>, code: Code<'v>) -> Result<Value<'v>> {
    let step = start_code(cx, code, &[], *code.globals())?;
    cx.finish(step)
}
