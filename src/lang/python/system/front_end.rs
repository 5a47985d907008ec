//! Python as a [`FrontEnd`].

use std::io;
use std::sync::Arc;

use heddle::bytecode::{Source, Verified};
use heddle::lang::{Ending, FrontEnd, Invocation, Program, Prompt};
use heddle::*;

use super::{ending, evaluate, import, program, prompt};
use crate::lang::python::compile::Mode;
use crate::lang::python::errors::render_report;
use crate::lang::python::{LANGUAGE, builtins};

/// The front end for Python 3.14.
#[derive(Clone, Copy, Debug)]
pub struct Python;

impl FrontEnd for Python {
    fn name(&self) -> &'static str {
        "python"
    }

    fn extension(&self) -> &'static str {
        "py"
    }

    fn language(&self) -> &'static Language {
        &LANGUAGE
    }

    fn compile(&self, cx: &mut Context, source: &Arc<Source>) -> Result<Verified> {
        evaluate::compile_source(cx, source, Mode::Module)
    }

    fn other_imports(&self) -> &'static [&'static str] {
        &import::EXTENSIONS[1..]
    }

    fn builtins<'v>(&self, cx: &mut Context<'v>) -> Result<Dict<'v>> {
        Ok(builtins(cx))
    }

    fn globals<'v>(&self, cx: &mut Context<'v>) -> Result<Dict<'v>> {
        program::main_globals(cx)
    }

    fn prepare(&self, cx: &mut Context, invocation: &Invocation) -> Result<()> {
        program::describe(cx, invocation)
    }

    fn read(&self, cx: &mut Context, program: &Program) -> Result<Arc<Source>> {
        program::main_source(cx, program)
    }

    fn link<'v>(&self, cx: &mut Context<'v>, bytecode: Verified) -> Result<Code<'v>> {
        let globals = self.globals(cx)?;
        evaluate::link(cx, bytecode, globals)
    }

    fn run<'v>(&self, cx: &mut Context<'v>, code: Code<'v>) -> Result<Value<'v>> {
        program::run(cx, code)
    }

    fn report<'v>(&self, cx: &mut Context<'v>, exception: Exception<'v>) -> Result<String> {
        render_report(cx, exception)
    }

    fn flush(&self, cx: &mut Context) -> io::Result<()> {
        ending::flush(cx)
    }

    fn conclude(&self, cx: &mut Context, outcome: Result<()>) -> Ending {
        ending::conclude(cx, outcome)
    }

    fn prompt(&self) -> Option<&'static dyn Prompt> {
        Some(&Self)
    }
}

impl Prompt for Python {
    fn title(&self) -> &'static str {
        "Python 3.14"
    }

    fn needs_more(&self, _: &mut Context, entry: &str) -> bool {
        prompt::needs_more(entry)
    }

    fn run_entry(&self, cx: &mut Context, entry: &str) -> Result<()> {
        prompt::run_entry(cx, entry)
    }

    fn read_line(&self, cx: &mut Context) -> Result<String> {
        prompt::read_line(cx)
    }

    fn completions(&self, cx: &mut Context, line: &str) -> (usize, Vec<String>) {
        prompt::completions(cx, line)
    }
}
