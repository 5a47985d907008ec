//! `heddle profile`: where a program's time goes. `docs/profiling.md` is the manual.

mod annotate;
mod flame;
mod json;
mod native;
mod pprof;
mod report;
mod traces;

use std::io;
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use heddle::profile::{Detail, Profile};

use self::traces::Trace;
use crate::session::{Failure, Outcome, with_watched_vm};
use crate::{display, run, target};

const FILES: [&str; 3] = ["output", "flamegraph", "pprof"];

pub fn arguments(command: Command) -> Command {
    let flag = |name: &'static str| Arg::new(name).long(name).action(ArgAction::SetTrue);
    let option = |name: &'static str, value: &'static str| Arg::new(name).long(name).value_name(value);
    let file = |name, value| option(name, value).value_parser(value_parser!(PathBuf));
    run::arguments(command).next_help_heading("Profile").args([
        flag("sample").help("Take only times and stacks, at almost full speed"),
        flag("native").help("Sample the VM's own stacks too, and draw and export those"),
        flag("json").help("Give the report as JSON"),
        option("annotate", "FUNCTION")
            .conflicts_with_all(["sample", "native", "json"])
            .help("List one function's code with its counts, in place of the report"),
        option("top", "N").value_parser(value_parser!(usize)).default_value("8").help("The rows of each table"),
        file("output", "FILE").short('o').help("Write the report here, and not to standard error"),
        file("flamegraph", "OUT.svg").help("Draw the stacks"),
        file("pprof", "OUT.pb.gz").help("Export the stacks in the pprof format"),
    ])
}

pub fn main(matches: &ArgMatches) -> Outcome {
    let job = target::read(matches)?.ok_or(Failure::Usage("profile needs a FILE, -c or -m".into()))?;
    FILES.iter().filter_map(|id| matches.get_one::<PathBuf>(id)).try_for_each(|path| display::check_writable(path))?;
    let native = matches.get_flag("native").then(native::start).transpose()?;
    let detail = if matches.get_flag("sample") || native.is_some() { Detail::Samples } else { Detail::Counts };
    let mut profile = None;
    let status =
        with_watched_vm(&job, |cx| cx.start_profile(detail), |cx| job.evaluate(cx, None), |cx| profile = cx.profile());
    let native = native.map(|finish| finish()).transpose()?;
    let delivered = profile.map_or(Ok(()), |profile| deliver(matches, &profile, native));
    status.and_then(|status| delivered.map(|()| status))
}

fn deliver(matches: &ArgMatches, profile: &Profile, native: Option<Vec<Trace>>) -> Result<(), Failure> {
    let [output, flame_graph, pprof] = FILES.map(|id| matches.get_one::<PathBuf>(id));
    let text = match matches.get_one::<String>("annotate") {
        Some(name) => annotate::listing(profile, name),
        None if matches.get_flag("json") => Ok(format!("{}\n", json::document(profile, native.as_deref()))),
        None => Ok(report::text(profile, native.as_deref(), *matches.get_one("top").expect("it has a default"))),
    };
    let traces = native.unwrap_or_else(|| traces::of_guest(profile));
    flame_graph.map(|path| display::save(path, flame::graph(&traces))).transpose()?;
    pprof.map(|path| display::save(path, pprof::export(&traces, profile.elapsed)?)).transpose()?;
    match output {
        Some(path) => display::save(path, text?),
        None => Ok(display::emit(io::stderr(), &text?)?),
    }
}
