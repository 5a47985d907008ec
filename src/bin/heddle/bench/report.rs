//! The table of results.

use std::time::Duration;

use super::results::{Column, Ratio, Results, geometric_mean};
use crate::display::{Table, duration, size};

pub fn seconds(seconds: f64) -> String {
    duration(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn ratio_cells(ratio: Option<Ratio>) -> [String; 2] {
    ratio.map_or_else(Default::default, |ratio @ Ratio { value, low, high }| {
        [format!("{value:.2}x"), format!("{low:.2}–{high:.2}{}", if ratio.is_noise() { " noise" } else { "" })]
    })
}

/// A program's time, its spread, and its peak memory.
fn timing_cells(column: &Column, row: usize) -> [String; 3] {
    match &column.timings[row] {
        Ok(timing) => [
            seconds(timing.best()),
            format!("+{:.0}%", 100.0 * (timing.worst() / timing.best() - 1.0)),
            if timing.peak_bytes > 0 { size(timing.peak_bytes) } else { String::new() },
        ],
        Err(_) => ["no time".into(), String::new(), String::new()],
    }
}

pub fn table(results: &Results) -> Table {
    let (ours, others) = results.columns.split_first().expect("Heddle has a column");
    let mut headings = ["<program", ">heddle", ">worst", ">memory"].map(String::from).to_vec();
    for column in others {
        headings.extend([format!(">{}", column.label), ">memory".into(), ">ratio".into(), "<spread".into()]);
    }
    let mut table = Table::new(&headings);
    for (row, name) in results.programs.iter().enumerate() {
        let theirs = others.iter().flat_map(|column| {
            let ([time, _, memory], [ratio, spread]) =
                (timing_cells(column, row), ratio_cells(results.ratio(column, row)));
            [time, memory, ratio, spread]
        });
        table.push([name.clone()].into_iter().chain(timing_cells(ours, row)).chain(theirs));
    }
    // A mean time over some of the programs could be mistaken for one over all.
    let mean_time = |column: &Column| {
        let times: Option<Vec<_>> = column.timings.iter().map(|timing| Some(timing.as_ref().ok()?.best())).collect();
        times.and_then(geometric_mean).map_or(String::new(), seconds)
    };
    let theirs = others.iter().flat_map(|column| {
        let mean = results.mean_ratio(column);
        let [ratio, mut spread] = ratio_cells(mean.map(|(ratio, _)| ratio));
        if let Some((_, programs)) = mean.filter(|&(_, programs)| programs < results.programs.len()) {
            spread += &format!(" ({programs} of {})", results.programs.len());
        }
        [mean_time(column), String::new(), ratio, spread]
    });
    table.push(["geometric mean".into(), mean_time(ours), String::new(), String::new()].into_iter().chain(theirs));
    table
}

/// What the times are.
pub fn clock(results: &Results) -> &'static str {
    match results.is_self_timed {
        true => "self-reported",
        false if cfg!(unix) => "CPU",
        false => "wall-clock",
    }
}

/// How to read the table.
pub fn notes(results: &Results) -> String {
    let times =
        format!("Each time is the least {} time of {} runs, and memory is the peak.\n", clock(results), results.rounds);
    let ratios =
        "A ratio above 1 means that Heddle is faster. It is within the noise if the two sets of runs overlap.\n";
    times + if results.columns.len() > 1 { ratios } else { "" }
}
