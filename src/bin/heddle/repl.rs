//! The REPL. On a terminal it edits lines, and otherwise it reads entries without prompting.

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use heddle::Context;
use heddle::lang::{FrontEnd, Prompt};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};

use crate::options::Options;
use crate::session::{Failure, Job, Outcome, with_vm};
use crate::target;

const INDENT: &str = "    ";

pub fn main(front_end: &'static dyn FrontEnd, options: Options) -> Outcome {
    let prompt = front_end.prompt().ok_or_else(|| Failure::Usage(format!("{} has no REPL", front_end.name())))?;
    with_vm(&Job { front_end, invocation: target::empty(), options }, |cx| session(cx, prompt))
}

/// Reads and runs entries until the input ends.
pub fn session(cx: &mut Context, prompt: &dyn Prompt) -> heddle::Result<()> {
    let config = Config::builder().completion_type(CompletionType::List).build();
    match io::stdin().is_terminal().then(|| Editor::with_config(config)) {
        Some(Ok(editor)) => converse(cx, prompt, editor),
        _ => follow_input(cx, prompt),
    }
}

fn follow_input(cx: &mut Context, prompt: &dyn Prompt) -> heddle::Result<()> {
    let mut entry = String::new();
    loop {
        let line = prompt.read_line(cx)?;
        entry += &line;
        if line.is_empty() {
            return prompt.run_entry(cx, &entry);
        } else if !prompt.needs_more(cx, &entry) {
            prompt.run_entry(cx, &std::mem::take(&mut entry))?;
        }
    }
}

/// Lends the VM to the line editor, for completion.
struct Names<'a, 'v> {
    cx: RefCell<&'a mut Context<'v>>,
    prompt: &'a dyn Prompt,
}

impl Completer for Names<'_, '_> {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &rustyline::Context) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(match &line[..cursor] {
            before if before.trim().is_empty() => (cursor, vec![INDENT.to_owned()]),
            before => self.prompt.completions(&mut self.cx.borrow_mut(), before),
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

fn converse<'a, 'v>(
    cx: &'a mut Context<'v>,
    prompt: &'a dyn Prompt,
    mut editor: LineEditor<'a, 'v>,
) -> heddle::Result<()> {
    _ = writeln!(io::stderr(), "Heddle {} ({}). Ctrl-D or exit leaves.", env!("CARGO_PKG_VERSION"), prompt.title());
    editor.set_helper(Some(Names { cx: RefCell::new(cx), prompt }));
    // A session works without its history, so trouble with that file is passed over.
    let history = history_file();
    _ = history.as_ref().map(|file| editor.load_history(file));
    loop {
        match read_entry(&mut editor, prompt) {
            Ok(entry) => {
                _ = editor.add_history_entry(entry.trim_end());
                _ = history.as_ref().map(|file| editor.append_history(file));
                editor.helper_mut().map_or(Ok(()), |names| prompt.run_entry(names.cx.get_mut(), &entry))?;
            }
            Err(ReadlineError::Interrupted) => _ = writeln!(io::stderr(), "KeyboardInterrupt"),
            Err(_) => return Ok(()),
        }
    }
}

fn read_entry(editor: &mut LineEditor, prompt: &dyn Prompt) -> rustyline::Result<String> {
    let [first, later] = prompt.markers();
    let mut entry = editor.readline(first)? + "\n";
    while editor.helper_mut().is_some_and(|names| prompt.needs_more(names.cx.get_mut(), &entry)) {
        match editor.readline(later) {
            Err(ReadlineError::Eof) => break,
            line => entry += &(line? + "\n"),
        }
    }
    Ok(entry)
}
