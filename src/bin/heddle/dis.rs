//! `heddle dis`: listings of a program's bytecode.

use std::io::{self, ErrorKind, Write};

use clap::{Arg, ArgAction, ArgMatches, Command};
use heddle::bytecode::Bytecode;
use heddle::lang::python;

use crate::options::Options;
use crate::session::{Failure, Outcome, with_program};
use crate::{run, target};

pub fn arguments(command: Command) -> Command {
    let flag = |name: &'static str| Arg::new(name).long(name).action(ArgAction::SetTrue);
    run::arguments(command)
        .arg(flag("lowered").help("List the threaded code, as it is before it runs"))
        .arg(flag("warm").conflicts_with("lowered").help("Run the program, and then list the threaded code"))
        .arg(
            flag("runs")
                .conflicts_with_all(["lowered", "warm"])
                .help("Run the program, and then count the runs of sites that tier 2 could fuse"),
        )
}

pub fn main(matches: &ArgMatches) -> Outcome {
    let invocation = target::read(matches)?.ok_or(Failure::Usage("dis needs a FILE, -c or -m".into()))?;
    let mut listing = String::new();
    let status = with_program(&Options::read(matches), &invocation, |cx, code| {
        let [lowered, warm, runs] = ["lowered", "warm", "runs"].map(|flag| matches.get_flag(flag));
        if runs {
            cx.count_opcodes();
        }
        // A program that ends in an exception, such as `SystemExit`, is listed too.
        let failure = if warm || runs { python::run(cx, code).err() } else { None };
        let exception = failure.map(|thrown| cx.catch_any(thrown)).transpose()?;
        listing = match runs {
            true => cx.run_counts().iter().map(|(run, count)| format!("run {count} {run}\n")).collect(),
            false if lowered || warm => cx.disassemble(code)?,
            false => stack_form(code.bytecode()),
        };
        exception.map_or(Ok(()), |exception| Err(cx.reraise(exception)))
    });
    match io::stdout().write_all(listing.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => status,
    }
}

/// A function and then those nested in it, in the order of the source.
fn stack_form(top: &Bytecode) -> String {
    let (mut listings, mut unlisted) = (Vec::new(), vec![top]);
    while let Some(function) = unlisted.pop() {
        listings.push(function.to_string());
        unlisted.extend(function.functions.iter().rev().map(|nested| &**nested));
    }
    listings.join("\n")
}
