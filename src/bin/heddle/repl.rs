//! The REPL. On a terminal it edits lines, and otherwise it reads entries without prompting.

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use heddle::Context;
use heddle::lang::python;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};

use crate::options::Options;
use crate::session::{Outcome, with_program};
use crate::target;

const INDENT: &str = "    ";

pub fn main(options: &Options) -> Outcome {
    with_program(options, &target::empty(), |cx, _| {
        let config = Config::builder().completion_type(CompletionType::List).build();
        match io::stdin().is_terminal().then(|| Editor::with_config(config)) {
            Some(Ok(editor)) => converse(cx, editor),
            _ => follow_input(cx),
        }
    })
}

fn follow_input(cx: &mut Context) -> heddle::Result<()> {
    let mut entry = String::new();
    loop {
        let line = python::read_line(cx)?;
        entry += &line;
        if line.is_empty() {
            return python::run_entry(cx, &entry);
        } else if !python::needs_more(&entry) {
            python::run_entry(cx, &std::mem::take(&mut entry))?;
        }
    }
}

/// Lends the VM to the line editor, for completion.
struct Names<'a, 'v>(RefCell<&'a mut Context<'v>>);

impl Completer for Names<'_, '_> {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &rustyline::Context) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(match &line[..cursor] {
            before if before.trim().is_empty() => (cursor, vec![INDENT.to_owned()]),
            before => python::completions(&mut self.0.borrow_mut(), before),
        })
    }
}

impl rustyline::hint::Hinter for Names<'_, '_> {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Names<'_, '_> {}
impl rustyline::validate::Validator for Names<'_, '_> {}
impl rustyline::Helper for Names<'_, '_> {}

type LineEditor<'a, 'v> = Editor<Names<'a, 'v>, FileHistory>;

fn history_file() -> Option<PathBuf> {
    let chosen = std::env::var_os("HEDDLE_HISTORY").map(PathBuf::from);
    chosen.or_else(|| Some(std::env::home_dir()?.join(".heddle_history")))
}

fn converse<'a, 'v>(cx: &'a mut Context<'v>, mut editor: LineEditor<'a, 'v>) -> heddle::Result<()> {
    _ = writeln!(io::stderr(), "Heddle {} (Python 3.14). Ctrl-D or exit leaves.", env!("CARGO_PKG_VERSION"));
    editor.set_helper(Some(Names(RefCell::new(cx))));
    // A session works without its history, so trouble with that file is passed over.
    let history = history_file();
    _ = history.as_ref().map(|file| editor.load_history(file));
    loop {
        match read_entry(&mut editor) {
            Ok(entry) => {
                _ = editor.add_history_entry(entry.trim_end());
                _ = history.as_ref().map(|file| editor.append_history(file));
                editor.helper_mut().map_or(Ok(()), |names| python::run_entry(names.0.get_mut(), &entry))?;
            }
            Err(ReadlineError::Interrupted) => _ = writeln!(io::stderr(), "KeyboardInterrupt"),
            Err(_) => return Ok(()),
        }
    }
}

fn read_entry(editor: &mut LineEditor) -> rustyline::Result<String> {
    let mut entry = editor.readline(">>> ")? + "\n";
    while python::needs_more(&entry) {
        match editor.readline("... ") {
            Err(ReadlineError::Eof) => break,
            line => entry += &(line? + "\n"),
        }
    }
    Ok(entry)
}
