//! Results as JSON, and a baseline from that. `docs/benchmarking.md` gives the shape.

use std::path::Path;

use serde_json::{Value, json};

use super::report::clock;
use super::results::{Column, Ratio, Results, Timing};
use super::suite::{Suite, read_json};
use crate::session::Failure;

const FORMAT: &str = "heddle-bench";
/// It goes up when a field is removed or changes its meaning.
const VERSION: u32 = 1;

fn ratio(ratio: Ratio) -> Value {
    json!({ "value": ratio.value, "low": ratio.low, "high": ratio.high, "noise": ratio.is_noise() })
}

pub fn document(results: &Results) -> Value {
    let command = |(index, column): (usize, &Column)| {
        let program = |(row, name): (usize, &String)| match &column.timings[row] {
            Ok(timing) => json!({
                "name": name,
                "seconds": timing.seconds,
                "peak_bytes": timing.peak_bytes,
                "ratio": results.ratio(column, row).filter(|_| index > 0).map(ratio),
            }),
            Err(fault) => json!({ "name": name, "fault": fault }),
        };
        json!({
            "command": column.label,
            "programs": results.programs.iter().enumerate().map(program).collect::<Value>(),
            "mean_ratio": results.mean_ratio(column).filter(|_| index > 0).map(|(mean, _)| ratio(mean)),
        })
    };
    json!({
        "format": FORMAT,
        "version": VERSION,
        "heddle": env!("CARGO_PKG_VERSION"),
        "clock": clock(results),
        "runs": results.rounds,
        "commands": results.columns.iter().enumerate().map(command).collect::<Value>(),
    })
}

/// Heddle's own times in a saved run, for the programs of a suite.
pub fn read_baseline(path: &Path, suite: &Suite) -> Result<Column, Failure> {
    let refusal = |reason: String| Failure::Usage(format!("can't use the baseline '{}': {reason}", path.display()));
    let document = read_json(path).map_err(refusal)?;
    let saved = document["commands"][0]["programs"]
        .as_array()
        .filter(|_| document["format"] == FORMAT && document["version"] == VERSION);
    let saved =
        saved.ok_or_else(|| refusal(format!("it is not version {VERSION} of what `heddle bench --json` prints")))?;
    let timing = |name: &str| {
        let program = saved.iter().find(|program| program["name"] == name)?;
        let runs = program["seconds"].as_array().filter(|runs| !runs.is_empty())?;
        let seconds = runs.iter().map(|run| run.as_f64().filter(|seconds| *seconds > 0.0)).collect::<Option<_>>()?;
        Some(Timing { seconds, peak_bytes: program["peak_bytes"].as_u64().unwrap_or(0) })
    };
    let timings: Vec<_> =
        suite.programs.iter().map(|program| timing(&program.name).ok_or("it is not in the baseline".into())).collect();
    if timings.iter().all(Result::is_err) {
        return Err(refusal("it has no times for these programs".into()));
    }
    Ok(Column { label: "baseline".into(), timings })
}
