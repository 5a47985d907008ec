//! `heddle dis`: listings of a program's bytecode.

use std::io::{self, ErrorKind, Write};

use clap::{Arg, ArgAction, ArgMatches, Command};
use heddle::bytecode::Bytecode;
use heddle::bytecode::assembly::Assembly;
use heddle::{Code, Context, List};

use crate::session::{Failure, Job, Outcome, with_vm};
use crate::{run, target};

pub fn arguments(command: Command) -> Command {
    let flag = |name: &'static str| Arg::new(name).long(name).action(ArgAction::SetTrue);
    run::arguments(command)
        .arg(
            flag("assembly")
                .conflicts_with_all(["lowered", "warm", "runs"])
                .help("Write assembly, which runs as a .hasm file"),
        )
        .arg(flag("lowered").help("List the threaded code, as it is before it runs"))
        .arg(flag("warm").conflicts_with("lowered").help("Run the program, and then list the threaded code"))
        .arg(
            flag("runs")
                .conflicts_with_all(["lowered", "warm"])
                .help("Run the program, and then count the runs of sites that tier 2 could fuse"),
        )
}

pub fn main(matches: &ArgMatches) -> Outcome {
    let job = target::read(matches)?.ok_or(Failure::Usage("dis needs a FILE, -c or -m".into()))?;
    let mut listing = String::new();
    let status = with_vm(&job, |cx| {
        let [lowered, warm, runs] = ["lowered", "warm", "runs"].map(|flag| matches.get_flag(flag));
        if warm || runs {
            return list_after_running(cx, &job, runs, &mut listing);
        }
        let code = job.load(cx)?;
        listing = if lowered {
            cx.disassemble(code)?
        } else if matches.get_flag("assembly") {
            Assembly { language: job.front_end.name().into(), main: code.bytecode().clone() }.to_string()
        } else {
            code.bytecode().with_nested().map(Bytecode::to_string).collect::<Vec<_>>().join("\n")
        };
        Ok(())
    });
    match io::stdout().write_all(listing.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => status,
    }
}

fn list_after_running(cx: &mut Context, job: &Job, counts_runs: bool, listing: &mut String) -> heddle::Result<()> {
    if counts_runs {
        cx.count_opcodes();
    }
    let units = List::new(cx, &[]);
    // A program that ends in an exception, such as `SystemExit`, is listed too.
    let exception = job.evaluate(cx, Some(units)).err().map(|thrown| cx.catch_any(thrown)).transpose()?;
    *listing = if counts_runs {
        cx.run_counts().iter().map(|(run, count)| format!("run {count} {run}\n")).collect()
    } else {
        let units = cx.pin_all(units.items(cx)).into_iter().filter_map(Code::exact);
        units.map(|code| cx.disassemble(code)).collect::<heddle::Result<Vec<_>>>()?.join("\n")
    };
    exception.map_or(Ok(()), |exception| Err(cx.reraise(exception)))
}
