//! What the REPL needs of Kiwi.

use heddle::bytecode::Source;
use heddle::lang::{FrontEnd, Prompt};
use heddle::*;

use super::packages::Package;
use super::syntax::{self, Cause};
use super::{Kiwi, runtime, value};

pub(super) struct Session;

/// A backslash at the end of a line asks for another, and means nothing more.
fn without_continuations(entry: &str) -> String {
    entry.replace("\r\n", "\n").replace("\\\n", "\n")
}

fn show<'v>(cx: &mut Context<'v>, entry: &str) -> Result<()> {
    let bytecode = Kiwi.compile(cx, &Source::new("<repl>", without_continuations(entry)))?;
    let code = Kiwi.link(cx, bytecode)?;
    let function = Function::new(cx, code, &[])?;
    let Some(result) = cx.call(*function, &[])?.some() else { return Ok(()) };
    let quote = if Str::exact(result).is_some() { "\"" } else { "" };
    let shown = value::printed(cx, result)?;
    runtime::write_out(cx, format!("=> {quote}{shown}{quote}\n").as_bytes())
}

impl Prompt for Session {
    fn title(&self) -> &'static str {
        "Kiwi 1.4"
    }

    fn needs_more(&self, cx: &mut Context, entry: &str) -> bool {
        let text = without_continuations(entry);
        let fault = runtime::with_watch(cx, &text, |_, watch| syntax::parse(&text, watch).err());
        // An entry that meets a limit here meets it again when it is run.
        let fault = cx.tolerate(fault, &classes::BASE_EXCEPTION).ok().flatten().flatten();
        entry.trim_end_matches(['\r', '\n']).ends_with('\\')
            || fault.is_some_and(|fault| matches!(fault.cause, Cause::Unfinished | Cause::Unclosed))
    }

    fn run_entry(&self, cx: &mut Context, entry: &str) -> Result<()> {
        if matches!(entry.trim(), "exit" | ".exit") {
            return Err(cx.halt(Halt::Exit(0)));
        }
        cx.scope(|cx| {
            show(cx, entry).or_else(|thrown| cx.catch_any(thrown).and_then(|error| runtime::report(cx, error)))?;
            runtime::flush(cx)
        })
    }

    fn completions(&self, cx: &mut Context, line: &str) -> (usize, Vec<String>) {
        let start =
            line.trim_end_matches(|last: char| last.is_ascii_alphanumeric() || last == '_' || last == ':').len();
        let globals = runtime::program_globals(cx);
        let own = globals.entries(cx).filter_map(|(name, _)| Some(Str::exact(name)?.to_string()));
        let standard = Package::all().filter(|package| package.is_public()).flat_map(|package| {
            let natives = package.natives.iter().copied().flatten().map(|native| native.signature.name);
            let members = natives.filter(|name| !name.starts_with('_')).map(|name| format!("{}::{name}", package.name));
            members.chain(package.structs.iter().map(|&name| name.to_owned()))
        });
        let mut names: Vec<_> = own.chain(standard).filter(|name| name.starts_with(&line[start..])).collect();
        names.sort();
        (start, names)
    }

    fn markers(&self) -> [&'static str; 2] {
        [">> ", ".. "]
    }
}
