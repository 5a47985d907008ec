//! The `heddle` command. Each subcommand has a file, and `docs/command-line.md` is the manual.

mod bench;
mod dis;
mod display;
#[cfg(feature = "kiwi")]
mod kiwi;
mod options;
mod profile;
mod repl;
mod run;
mod session;
mod target;

use std::process::ExitCode;

use clap::Command;

use self::session::Outcome;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn command() -> Command {
    run::arguments(Command::new("heddle"))
        .about("Runs a program, or starts a REPL if none is named")
        .version(env!("CARGO_PKG_VERSION"))
        .args_conflicts_with_subcommands(true)
        .disable_help_subcommand(true)
        .subcommand(Command::new("run").about("Run a program").defer(run::arguments))
        .subcommand(Command::new("dis").about("List a program's bytecode").defer(dis::arguments))
        .subcommand(
            Command::new("profile").about("Run a program, and report where its time goes").defer(profile::arguments),
        )
        .subcommand(Command::new("bench").about("Time a suite of programs").defer(bench::arguments))
        .subcommands(
            cfg!(feature = "kiwi").then(|| Command::new("kiwi").about("Run a Kiwi program, with Kiwi's own flags")),
        )
}

/// The words for Kiwi's own command line, if that is the one in use. Its flags are not such as `clap` reads.
#[cfg(feature = "kiwi")]
fn kiwi_words() -> Option<Vec<std::ffi::OsString>> {
    let mut words = std::env::args_os();
    let is_kiwi = std::path::Path::new(&words.next()?).file_stem()? == "kiwi" || words.next()? == "kiwi";
    is_kiwi.then(|| words.collect())
}

fn dispatch() -> Outcome {
    #[cfg(feature = "kiwi")]
    if let Some(words) = kiwi_words() {
        return kiwi::main(words);
    }
    let matches = command().get_matches();
    match matches.subcommand() {
        Some(("dis", matches)) => dis::main(matches),
        Some(("profile", matches)) => profile::main(matches),
        Some(("bench", matches)) => bench::main(matches),
        Some((_, matches)) => run::main(matches),
        None => run::main(&matches),
    }
}

fn main() -> ExitCode {
    dispatch().unwrap_or_else(session::Failure::report)
}

#[test]
fn the_command_is_well_formed() {
    command().debug_assert();
}
