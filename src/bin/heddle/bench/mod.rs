//! `heddle bench`: whether it is faster, and whether to trust that. `docs/benchmarking.md` is the manual.

mod chart;
mod contender;
mod json;
mod process;
mod race;
mod report;
mod results;
mod suite;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use signal_hook::consts::SIGINT;

use self::contender::Contender;
use self::process::Runner;
use self::suite::Suite;
use crate::display;
use crate::session::Outcome;

pub fn arguments(command: Command) -> Command {
    let option = |name: &'static str, value: &'static str| Arg::new(name).long(name).value_name(value);
    let file = |name, value| option(name, value).value_parser(value_parser!(PathBuf));
    command.args([
        Arg::new("suite")
            .value_name("SUITE")
            .value_parser(value_parser!(PathBuf))
            .default_value("python")
            .help("A built-in suite's name, a folder of programs with their .out files, or a manifest"),
        option("against", "COMMAND")
            .action(ArgAction::Append)
            .allow_hyphen_values(true)
            .help("Compare with a command, such as python3.14 or 'heddle --tier 1'. It can be repeated"),
        option("filter", "TEXT")
            .action(ArgAction::Append)
            .help("Run only the programs whose names hold this. It can be repeated"),
        option("runs", "N").value_parser(value_parser!(u32).range(2..)).default_value("5").help("Runs of each program"),
        option("timeout", "SECONDS")
            .value_parser(value_parser!(u32).range(1..))
            .default_value("120")
            .help("Fail a run that takes longer"),
        Arg::new("json")
            .long("json")
            .action(ArgAction::SetTrue)
            .help("Print JSON, and put the table on standard error"),
        file("markdown", "OUT.md").help("Write the table as Markdown"),
        file("chart", "OUT.svg").help("Draw a chart"),
        file("baseline", "FILE").help("Compare with what --json printed for an earlier run"),
        option("threshold", "PERCENT")
            .value_parser(percent)
            .default_value("5")
            .requires("baseline")
            .help("Fail if a program is this much slower than in the baseline, beyond the noise"),
    ])
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).parse::<f64>().ok();
    number.filter(|number| *number >= 0.0).ok_or("expected a percentage, such as 5 or 2.5")
}

fn setting<'a, T: Clone + Send + Sync + 'static>(matches: &'a ArgMatches, id: &str) -> &'a T {
    matches.get_one(id).expect("it has a default")
}

pub fn main(matches: &ArgMatches) -> Outcome {
    let [markdown, chart, baseline] = ["markdown", "chart", "baseline"].map(|id| matches.get_one::<PathBuf>(id));
    [markdown, chart].into_iter().flatten().try_for_each(|path| display::check_writable(path))?;
    let words = |id| matches.get_many::<String>(id).into_iter().flatten();
    let scratch = tempfile::Builder::new().prefix("heddle-bench").tempdir()?;
    let mut suite = Suite::find(setting::<PathBuf>(matches, "suite"), scratch.path())?;
    suite.keep_matching(&words("filter").collect::<Vec<_>>())?;
    let baseline = baseline.map(|path| json::read_baseline(path, &suite)).transpose()?;
    let mut contenders = vec![Contender::new("heddle", ".".as_ref())?];
    contenders.append(&mut suite.against);
    for command in words("against") {
        contenders.push(Contender::new(command, ".".as_ref())?);
    }

    let runner = Runner::new(Duration::from_secs((*setting::<u32>(matches, "timeout")).into()))?;
    let Some(mut results) = race::run(&suite, &contenders, *setting(matches, "runs"), &runner) else {
        return Ok(ExitCode::from(128 + SIGINT as u8));
    };
    let mut faults = results.faults();
    if let Some(baseline) = baseline {
        results.columns.push(baseline);
        faults.extend(results.regressions(*setting(matches, "threshold")));
    }

    let (table, notes) = (report::table(&results), report::notes(&results));
    if matches.get_flag("json") {
        display::emit(io::stderr(), &format!("{table}\n{notes}"))?;
        display::emit(io::stdout(), &format!("{:#}\n", json::document(&results)))?;
    } else {
        display::emit(io::stdout(), &format!("{table}\n{notes}"))?;
    }
    markdown.map(|path| display::save(path, format!("{}\n{notes}", table.markdown()))).transpose()?;
    chart.map(|path| display::save(path, chart::draw(&results))).transpose()?;
    for fault in &faults {
        display::emit(io::stderr(), &format!("heddle: {}\n", display::printable(fault)))?;
    }
    Ok(if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
