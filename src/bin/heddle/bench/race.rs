//! Running every program under every command, and checking what it prints.
//!
//! A round runs the whole suite once, so a spell of noise spoils one run of several programs and
//! not every run of one. The commands take turns to go first.

use std::io::{self, IsTerminal, Write};

use super::contender::Contender;
use super::process::{Runner, Usage};
use super::results::{Column, Results, Timing, geometric_mean};
use super::suite::{Program, Suite};
use crate::display::{printable, shortened};

/// A clock can read zero for a very short run, and no ratio could be taken of that.
const SHORTEST_SECONDS: f64 = 1e-6;

/// Gives none if it is interrupted.
pub fn run(suite: &Suite, contenders: &[Contender], rounds: u32, runner: &Runner) -> Option<Results> {
    let column = |contender: &Contender| Column {
        label: contender.label.clone(),
        timings: vec![Ok(Timing::default()); suite.programs.len()],
    };
    let mut columns: Vec<_> = contenders.iter().map(column).collect();
    let mut parts = vec![None; suite.programs.len()];
    let mut progress = Progress { done: 0, total: rounds as usize * suite.programs.len() * contenders.len() };
    for round in 0..rounds as usize {
        for (row, program) in suite.programs.iter().enumerate() {
            for index in (0..contenders.len()).map(|turn| (turn + round) % contenders.len()) {
                progress.advance(&format!("{}: {}", program.name, contenders[index].label));
                let cell = &mut columns[index].timings[row];
                let Ok(timing) = cell else { continue };
                match run_once(suite, program, &contenders[index], runner, &mut parts[row]) {
                    Ok(usage) => {
                        timing.seconds.push(usage.seconds.max(SHORTEST_SECONDS));
                        timing.peak_bytes = timing.peak_bytes.max(usage.peak_bytes);
                    }
                    Err(fault) => *cell = Err(fault),
                }
                if runner.is_interrupted() {
                    return None;
                }
            }
        }
    }
    let programs = suite.programs.iter().map(|program| program.name.clone()).collect();
    Some(Results { programs, columns, rounds, is_self_timed: suite.programs[0].output.is_none() })
}

/// `parts` has the names under which a program that times itself first reported.
fn run_once(
    suite: &Suite,
    program: &Program,
    contender: &Contender,
    runner: &Runner,
    parts: &mut Option<Vec<String>>,
) -> Result<Usage, String> {
    let mut command = contender.command(program)?;
    command.envs(suite.environment.iter().cloned());
    let (output, usage) = runner.run(command).map_err(|error| error.to_string())?;
    if let Some(expected) = &program.output {
        return if output == *expected { Ok(usage) } else { Err(difference(&output, expected)) };
    }
    let text = String::from_utf8_lossy(&output);
    let report = |line: &str| {
        let (name, seconds) = line.split_once(' ')?;
        let seconds = seconds.parse::<f64>().ok().filter(|seconds| seconds.is_finite() && *seconds >= 0.0)?;
        Some((name.to_owned(), seconds.max(SHORTEST_SECONDS)))
    };
    let (names, times): (Vec<_>, Vec<_>) = text.lines().filter_map(report).unzip();
    let seconds = geometric_mean(times).ok_or("wrong output: it has no line of NAME SECONDS")?;
    match parts.get_or_insert_with(|| names.clone()) {
        first if *first == names => Ok(Usage { seconds, ..usage }),
        first => Err(format!("wrong output: it timed {}, and the first run {}", names.join(", "), first.join(", "))),
    }
}

fn difference(output: &[u8], expected: &[u8]) -> String {
    let same = output.iter().zip(expected).take_while(|(a, b)| a == b).count();
    let line = output[..same].iter().filter(|&&byte| byte == b'\n').count();
    let [got, wanted] = [output, expected].map(|text| match text.split_inclusive(|&byte| byte == b'\n').nth(line) {
        Some(line) => format!("{:?}", shortened(&String::from_utf8_lossy(line), 60)),
        None => "nothing".into(),
    });
    format!("wrong output: line {} has {got}, not {wanted}", line + 1)
}

/// A bar on standard error, if that is a terminal.
struct Progress {
    done: usize,
    total: usize,
}

impl Progress {
    const WIDTH: usize = 24;

    fn advance(&mut self, next: &str) {
        let bar = "█".repeat(Self::WIDTH * self.done / self.total);
        self.done += 1;
        let (width, next) = (Self::WIDTH, shortened(&printable(next), 40));
        Self::show(&format!("{bar:░<width$} {}/{} {next}", self.done, self.total));
    }

    fn show(line: &str) {
        if io::stderr().is_terminal() {
            _ = write!(io::stderr(), "\r\x1b[K{line}");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        Self::show("");
    }
}
