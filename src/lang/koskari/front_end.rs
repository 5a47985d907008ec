//! Koskari as a [`FrontEnd`]. It runs in a VM that is Python's, and leaves to Python all that the two share.

use std::io;
use std::sync::Arc;

use heddle::bytecode::{Source, Verified};
use heddle::lang::{Ending, FrontEnd, Invocation, Program, Prompt};
use heddle::*;

use super::control::event_loop;
use super::data::pragma::{self, Pragma};
use super::data::{errors, repr};
use super::read::Reader;
use super::{EXTENSION, compile, install, report, script};
use crate::lang::python::errors::{SYSTEM_EXIT, os_error};
use crate::lang::python::files::write_stderr;
use crate::lang::python::{self, Python};

/// The front end for Koskari.
#[derive(Clone, Copy, Debug)]
pub struct Koskari;

impl Koskari {
    /// Writes the report of an exception, after what the program has printed.
    fn show<'v>(self, cx: &mut Context<'v>, exception: Exception<'v>) -> Result<()> {
        _ = self.flush(cx);
        let written = self.report(cx, exception).and_then(|text| write_stderr(cx, text.as_ref()));
        cx.tolerate(written, &classes::EXCEPTION).map(drop)
    }

    /// Closes the event loop, and reports a compiler error. Any other exception is left for Python to report.
    fn wind_up(self, cx: &mut Context, outcome: Result<()>) -> Result<Ending> {
        let failure = outcome.err().map(|thrown| cx.catch_any(thrown)).transpose()?;
        event_loop::close(cx)?;
        let Some(exception) = failure else { return Ok(Ending::Exited(0)) };
        report::tidy_all(cx, exception)?;
        if cx.is_a(*exception, &errors::COMPILER_ERROR) {
            return self.show(cx, exception).map(|()| Ending::Failed);
        }
        Err(cx.reraise(exception))
    }
}

impl FrontEnd for Koskari {
    fn name(&self) -> &'static str {
        "koskari"
    }

    fn extension(&self) -> &'static str {
        EXTENSION
    }

    fn language(&self) -> &'static Language {
        &python::LANGUAGE
    }

    fn compile(&self, cx: &mut Context, source: &Arc<Source>) -> Result<Verified> {
        cx.scope(|cx| self.globals(cx).and_then(|globals| script::compile(cx, source, globals)))
    }

    fn other_imports(&self) -> &'static [&'static str] {
        &["py"]
    }

    fn builtins<'v>(&self, cx: &mut Context<'v>) -> Result<Dict<'v>> {
        install(cx)
    }

    fn globals<'v>(&self, cx: &mut Context<'v>) -> Result<Dict<'v>> {
        install(cx)?;
        Python.globals(cx)
    }

    fn prepare(&self, cx: &mut Context, invocation: &Invocation) -> Result<()> {
        // The release's command needs `--` before a program's own options, and does not pass it on.
        let mut invocation = invocation.clone();
        if let Some(at) = invocation.arguments.iter().skip(1).position(|argument| argument == "--") {
            invocation.arguments.remove(at + 1);
        }
        Python.prepare(cx, &invocation)
    }

    fn read(&self, cx: &mut Context, program: &Program) -> Result<Arc<Source>> {
        if matches!(program, Program::Text(text) if text.starts_with('(') && text.lines().count() == 1) {
            // A command of one line is a series of forms, and not one call.
            let globals = self.globals(cx)?;
            let change = ("reader/layout", false).into_value(cx);
            let changed = cx.call_method(*Pragma::of_module(cx, globals), "rebuild", &[change])?;
            globals.set_str(cx, pragma::GLOBAL, changed);
        }
        Python.read(cx, program)
    }

    fn link<'v>(&self, cx: &mut Context<'v>, bytecode: Verified) -> Result<Code<'v>> {
        let (globals, builtins) = (self.globals(cx)?, self.builtins(cx)?);
        compile::embed::restore(cx, &bytecode, globals).map(|()| Code::new(cx, bytecode, globals, builtins))
    }

    fn run<'v>(&self, cx: &mut Context<'v>, code: Code<'v>) -> Result<Value<'v>> {
        let value = Function::new(cx, code, &[]).and_then(|function| self.call(cx, *function, &[]))?;
        script::enter(cx, code.globals()).map(|()| value)
    }

    fn evaluate<'v>(&self, cx: &mut Context<'v>, source: &Arc<Source>, units: Option<List<'v>>) -> Result<Value<'v>> {
        let globals = self.globals(cx)?;
        let value = script::run(cx, source, globals, units)?;
        script::enter(cx, globals).map(|()| value)
    }

    fn call<'v>(&self, cx: &mut Context<'v>, callee: Value, arguments: &[Value]) -> Result<Value<'v>> {
        install(cx).and_then(|_| event_loop::run(cx, callee, arguments))
    }

    fn report<'v>(&self, cx: &mut Context<'v>, exception: Exception<'v>) -> Result<String> {
        report::render(cx, exception)
    }

    fn flush(&self, cx: &mut Context) -> io::Result<()> {
        Python.flush(cx)
    }

    fn conclude(&self, cx: &mut Context, outcome: Result<()>) -> Ending {
        let own = self.wind_up(cx, outcome);
        let has_failed = matches!(own, Ok(Ending::Failed));
        match Python.conclude(cx, own.map(drop)) {
            Ending::Exited(0) if has_failed => Ending::Failed,
            ending => ending,
        }
    }

    fn prompt(&self) -> Option<&'static dyn Prompt> {
        Some(&Self)
    }
}

fn entry_source(entry: &str) -> Arc<Source> {
    Source::new("<stdin>", python::compile::normalize_newlines(entry.to_owned()))
}

/// Whether an entry ends inside a form.
fn is_unfinished(cx: &mut Context, entry: &str) -> Result<bool> {
    let (mut reader, globals) = (Reader::new(entry_source(entry)), Koskari.globals(cx)?);
    let read = std::iter::from_fn(|| reader.next(cx, globals).transpose()).try_for_each(|form| form.map(drop));
    Ok(cx.tolerate(read, &errors::READER_EOF)?.is_none())
}

fn run_and_show(cx: &mut Context, entry: &str) -> Result<()> {
    let globals = Koskari.globals(cx)?;
    let Some(value) = script::run(cx, &entry_source(entry), globals, None)?.some() else { return Ok(()) };
    globals.set_str(cx, "_", value);
    let (shown, print) = (repr(cx, value)?, compile::embed::helper_value(cx, "print")?);
    cx.call(print, &[*shown]).map(drop)
}

impl Prompt for Koskari {
    fn title(&self) -> &'static str {
        "Koskari"
    }

    /// A block goes on until a blank line.
    fn needs_more(&self, cx: &mut Context, entry: &str) -> bool {
        let opens_block = |line: &str| {
            line.split(';').next().is_some_and(|code| code.trim_end().ends_with(':') || code.starts_with('@'))
        };
        let is_blank = entry.lines().next_back().is_none_or(|line| line.trim().is_empty());
        (!is_blank && entry.lines().any(opens_block))
            || cx.scope(|cx| {
                let is_unfinished = is_unfinished(cx, entry);
                matches!(cx.tolerate(is_unfinished, &classes::BASE_EXCEPTION), Ok(Some(true)))
            })
    }

    fn run_entry(&self, cx: &mut Context, entry: &str) -> Result<()> {
        cx.scope(|cx| {
            let entry = if matches!(entry.trim_end(), "exit" | "quit") { "raise SystemExit" } else { entry };
            if let Err(thrown) = run_and_show(cx, entry) {
                match cx.catch_any(thrown)? {
                    request if cx.is_a(*request, &SYSTEM_EXIT) => return Err(cx.reraise(request)),
                    exception => self.show(cx, exception)?,
                }
            }
            self.flush(cx).map_err(|error| os_error(cx, &error, None))
        })
    }

    fn read_line(&self, cx: &mut Context) -> Result<String> {
        Python.read_line(cx)
    }

    fn completions(&self, cx: &mut Context, line: &str) -> (usize, Vec<String>) {
        let stem =
            line.rsplit(|next: char| next.is_whitespace() || "()[]{}\"'`,;".contains(next)).next().unwrap_or_default();
        if stem.contains('.') {
            return Python.completions(cx, line);
        }
        let mut names: Vec<_> = compile::form_names().map(str::to_owned).collect();
        cx.scope(|cx| {
            for dict in [self.globals(cx).ok(), self.builtins(cx).ok()].into_iter().flatten() {
                let keys = dict.entries(cx).filter_map(|(name, _)| Str::of(name)).map(|name| name.to_string());
                names.extend(keys.map(|name| name.strip_prefix("compile/").unwrap_or(&name).to_owned()));
            }
        });
        names.retain(|name| {
            name.starts_with(stem) && !name.starts_with('(') && !(stem.is_empty() && name.starts_with('_'))
        });
        names.sort_unstable();
        names.dedup();
        (line.len() - stem.len(), names)
    }
}
