//! Kiwi as the command line and a host see it.

use std::io;
use std::sync::Arc;

use heddle::bytecode::{Source, Verified};
use heddle::lang::{FrontEnd, Invocation, Program, Prompt};
use heddle::*;

use super::runtime::{self, LANGUAGE, Settings};
use super::value::{named_error, raise};
use super::{packages, prompt};

/// How many calls may be under way.
const CALL_LIMIT: u32 = 10_000;

/// The Kiwi front end.
pub struct Kiwi;

impl FrontEnd for Kiwi {
    fn name(&self) -> &'static str {
        LANGUAGE.name
    }

    fn extension(&self) -> &'static str {
        "kiwi"
    }

    fn language(&self) -> &'static Language {
        &LANGUAGE
    }

    fn compile(&self, cx: &mut Context, source: &Arc<Source>) -> Result<Verified> {
        runtime::compile(cx, source, runtime::program_globals(cx))
    }

    fn builtins<'v>(&self, cx: &mut Context<'v>) -> Result<Dict<'v>> {
        Ok(runtime::library_globals(cx))
    }

    fn globals<'v>(&self, cx: &mut Context<'v>) -> Result<Dict<'v>> {
        Ok(runtime::program_globals(cx))
    }

    fn prepare(&self, cx: &mut Context, invocation: &Invocation) -> Result<()> {
        let settings = cx.state::<Settings>();
        settings.arguments =
            invocation.arguments.iter().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
        if let Program::File { path, .. } = &invocation.program {
            settings.script = Some(path.to_string_lossy().into_owned()).filter(|path| !path.starts_with('<'));
        }
        let folder = cx.host().current_directory().ok();
        runtime::start_in(cx, folder);
        cx.set_recursion_limit(CALL_LIMIT)
    }

    /// Lists the bytecode first if `KIWI_DISASM` is 1, and waits for the program's tasks afterwards.
    fn run<'v>(&self, cx: &mut Context<'v>, code: Code<'v>) -> Result<Value<'v>> {
        if cx.host().variable("KIWI_DISASM".as_ref()).is_some_and(|setting| setting == "1") {
            code.bytecode()
                .with_nested()
                .try_for_each(|function| runtime::write_out(cx, format!("{function}\n").as_bytes()))?;
        }
        let function = Function::new(cx, code, &[])?;
        let value = cx.call(*function, &[])?;
        packages::finish_tasks(cx).map(|()| value)
    }

    fn method<'v>(&self, cx: &mut Context<'v>, object: Value<'v>, name: Name<'v>) -> Result<Value<'v>> {
        runtime::bound_method(cx, object, name)
    }

    fn adopt<'v>(&self, cx: &mut Context<'v>, value: Value<'v>) -> Result<Value<'v>> {
        if Tuple::exact(value).is_some() || Set::exact(value).is_some() {
            cx.list_of(value).map(|list| *list)
        } else if let Some(bytes) = Bytes::exact(value) {
            cx.reserve(bytes.bytes().len(), 1).map(|()| *ByteArray::new(cx, bytes.bytes().to_vec()))
        } else if Int::exact(value).is_some_and(|integer| integer.to_i64().is_none()) {
            Err(raise(cx, "RangeError", "An integer has to fit in 64 bits."))
        } else {
            Ok(value)
        }
    }

    fn exception<'v>(&self, cx: &mut Context<'v>, name: Name<'v>, message: Str<'v>) -> Result<Exception<'v>> {
        Ok(named_error(cx, name.as_str(), message))
    }

    fn summarize<'v>(&self, cx: &mut Context<'v>, exception: Exception<'v>) -> Result<(Str<'v>, Str<'v>)> {
        Ok(runtime::describe(cx, exception))
    }

    fn report<'v>(&self, cx: &mut Context<'v>, exception: Exception<'v>) -> Result<String> {
        runtime::render(cx, exception)
    }

    fn flush(&self, cx: &mut Context) -> io::Result<()> {
        runtime::flush_quietly(cx)
    }

    fn prompt(&self) -> Option<&'static dyn Prompt> {
        Some(&prompt::Session)
    }
}
