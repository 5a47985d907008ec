//! `heddle run`, which is also what `heddle` does with no subcommand.

use clap::{ArgMatches, Command};
use heddle::lang::python;

use crate::options::Options;
use crate::session::{Outcome, with_program};
use crate::{repl, target};

pub fn arguments(command: Command) -> Command {
    command.args(Options::arguments()).args(target::arguments())
}

pub fn main(matches: &ArgMatches) -> Outcome {
    let options = Options::read(matches);
    match target::read(matches)? {
        Some(invocation) => with_program(&options, &invocation, |cx, code| python::run(cx, code).map(drop)),
        None => repl::main(&options),
    }
}
