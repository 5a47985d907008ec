//! Kiwi as the command line and a host see it.

use std::io;
use std::sync::Arc;

use heddle::bytecode::{Source, Verified};
use heddle::lang::{FrontEnd, Invocation, Program, Prompt};
use heddle::*;

use super::prompt;
use super::runtime::{self, LANGUAGE, Settings};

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
        super::packages::finish_tasks(cx).map(|()| value)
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
