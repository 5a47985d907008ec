//! `heddle run`, which is also what `heddle` does with no subcommand.

use clap::{ArgMatches, Command};

use crate::options::Options;
use crate::session::{Failure, Job, Outcome, with_vm};
use crate::{repl, target};

pub fn arguments(command: Command) -> Command {
    command.args(Options::arguments()).args(target::arguments())
}

pub fn main(matches: &ArgMatches) -> Outcome {
    let options = Options::read(matches);
    match target::read(matches)? {
        Some(named) => job(&named),
        None if options.is_assembly => Err(Failure::Usage("assembly has no REPL".into())),
        None => repl::main(target::default_front_end(matches), options),
    }
}

pub fn job(job: &Job) -> Outcome {
    with_vm(job, |cx| job.evaluate(cx, None))
}
