//! `heddle run`, which is also what `heddle` does with no subcommand.

use clap::{ArgMatches, Command};

use crate::options::Options;
use crate::session::{Job, Outcome, with_vm};
use crate::{repl, target};

pub fn arguments(command: Command) -> Command {
    command.args(Options::arguments()).args(target::arguments())
}

pub fn main(matches: &ArgMatches) -> Outcome {
    match target::read(matches)? {
        Some(named) => job(&named),
        None => repl::main(target::default_front_end(matches), Options::read(matches)),
    }
}

pub fn job(job: &Job) -> Outcome {
    with_vm(job, |cx| job.evaluate(cx, None))
}
