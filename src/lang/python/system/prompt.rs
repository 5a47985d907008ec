//! What a REPL needs of the language.

use heddle::bytecode::Source;
use heddle::*;

use super::ending::{flush, settle};
use super::evaluate::{compile_source, link};
use super::program::{main_globals, run};
use super::sys;
use crate::lang::python::builtins;
use crate::lang::python::compile::{self, Mode};
use crate::lang::python::errors::{SYSTEM_EXIT, os_error};
use crate::lang::python::objects::dir;

const BLOCK_KEYWORDS: &[&str] = &["async", "class", "def", "for", "if", "try", "while", "with"];
const OTHER_KEYWORDS: &str = "and as assert await break case continue del elif else except finally from global \
                              import in is lambda match nonlocal not or pass raise return yield";

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn opens_block(line: &str) -> bool {
    let word = line.split(|character| !is_word(character)).next().unwrap_or_default();
    line.starts_with('@') || BLOCK_KEYWORDS.contains(&word) || (word == "match" && line.trim_end().ends_with(':'))
}

/// Whether a prompt should ask for another line. A block goes on until a blank one.
pub fn needs_more(entry: &str) -> bool {
    let ends_blank = entry.lines().next_back().is_none_or(|line| line.trim().is_empty());
    match compile::compile(Source::new("<stdin>", entry), Mode::Interactive.into()) {
        Ok(_) => !ends_blank && entry.lines().any(opens_block),
        Err(error) => {
            let is_enclosed = ["never closed", "unterminated"].iter().any(|words| error.message.contains(words));
            error.incomplete && (is_enclosed || !ends_blank)
        }
    }
}

/// The next line of `sys.stdin`, so that entries and `input` share one buffer. It is empty at the end.
pub fn read_line(cx: &mut Context) -> Result<String> {
    cx.scope(|cx| {
        let input = sys::attribute(cx, "stdin")?;
        let line = cx.call_method(input, "readline", &[])?;
        Ok(Str::of(line).map(|line| line.to_string()).unwrap_or_default())
    })
}

/// Runs an entry in `__main__`, shows its values, and reports its exception. What ends the session,
/// a `SystemExit` or a halt, is handed back.
pub fn run_entry(cx: &mut Context, entry: &str) -> Result<()> {
    cx.scope(|cx| {
        let entry = if matches!(entry.trim_end(), "exit" | "quit") { "raise SystemExit" } else { entry };
        let source = Source::new("<stdin>", compile::normalize_newlines(entry.to_owned()));
        let globals = main_globals(cx)?;
        let code = compile_source(cx, &source, Mode::Interactive).and_then(|bytecode| link(cx, bytecode, globals));
        if let Err(thrown) = code.and_then(|code| run(cx, code)) {
            match cx.catch(thrown, &SYSTEM_EXIT) {
                Ok(request) => return Err(cx.reraise(request)),
                Err(thrown) => _ = settle(cx, thrown)?,
            }
        }
        flush(cx).map_err(|error| os_error(cx, &error, None))
    })
}

/// The names that may follow a dotted path, or stand alone if there is none.
fn names_after(cx: &mut Context, path: Option<&str>) -> Result<Vec<String>> {
    let (globals, builtins) = (main_globals(cx)?, builtins(cx));
    let text = |name: Value| Str::of(name).map(|name| name.to_string());
    let Some(path) = path else {
        let keywords = BLOCK_KEYWORDS.iter().copied().chain(OTHER_KEYWORDS.split(' ')).map(str::to_owned);
        let variables = globals.entries(cx).chain(builtins.entries(cx)).filter_map(|(name, _)| text(name));
        return Ok(variables.chain(keywords).collect());
    };
    let mut steps = path.split('.');
    let first = steps.next().and_then(|name| globals.get_str(cx, name).or_else(|| builtins.get_str(cx, name)));
    let Some(first) = first else { return Ok(Vec::new()) };
    let object = steps.try_fold(first, |object, name| cx.get_attr(object, cx.name(name)))?;
    Ok(dir(cx, object)?.items(cx).iter().copied().filter_map(text).collect())
}

/// The offset of the name that a line ends in, and the ways to finish that name.
pub fn completions(cx: &mut Context, line: &str) -> (usize, Vec<String>) {
    let dotted = &line[line.trim_end_matches(|character| is_word(character) || character == '.').len()..];
    let (path, stem) = dotted.rsplit_once('.').map_or((None, dotted), |(path, stem)| (Some(path), stem));
    let mut names = cx.scope(|cx| {
        let names = names_after(cx, path);
        cx.tolerate(names, &classes::BASE_EXCEPTION).ok().flatten().unwrap_or_default()
    });
    names.retain(|name| name.starts_with(stem) && !(stem.is_empty() && name.starts_with('_')));
    names.sort_unstable();
    names.dedup();
    (line.len() - stem.len(), names)
}

#[natives]
impl Helpers {
    fn display<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Step<'v>> {
        let hook = sys::attribute(cx, "displayhook")?;
        cx.start_call(hook, Args::new(&[value]))
    }
}
