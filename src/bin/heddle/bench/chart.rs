//! A bar chart: of the ratios if there is anything to compare with, and otherwise of the times.

use super::report::{clock, seconds};
use super::results::{Column, Ratio, Results};
use crate::display::svg::{CHARACTER, Picture};
use crate::display::{printable, shortened};

const WIDTH: f64 = 900.0;
const MARGIN: f64 = 16.0;
const BAR: f64 = 16.0;
const GAP: f64 = 10.0;
/// What is kept free beyond the longest bar, for its label.
const LABEL_ROOM: f64 = 110.0;
const COLOURS: [&str; 6] = ["#5b9bd5", "#f0a640", "#5fb58a", "#cc79a7", "#9b8fd0", "#b0b0b0"];

struct Bar {
    /// The length, and the two ends of the whisker.
    extent: [f64; 3],
    label: String,
}

/// A name, and a bar for each series that has one.
type Group = (String, Vec<Option<Bar>>);

fn ratio_bar(ratio: Ratio) -> Bar {
    let label = format!("{:.2}x{}", ratio.value, if ratio.is_noise() { " noise" } else { "" });
    Bar { extent: [ratio.value, ratio.low, ratio.high], label }
}

fn groups(results: &Results, series: &[Column]) -> Vec<Group> {
    let is_comparison = results.columns.len() > 1;
    let bar = |column: &Column, row: usize| match &column.timings[row] {
        _ if is_comparison => results.ratio(column, row).map(ratio_bar),
        Ok(timing) => {
            Some(Bar { extent: [timing.best(), timing.best(), timing.worst()], label: seconds(timing.best()) })
        }
        Err(_) => None,
    };
    let group = |(row, name): (usize, &String)| {
        (shortened(&printable(name), 32), series.iter().map(|column| bar(column, row)).collect())
    };
    let mut groups: Vec<Group> = results.programs.iter().enumerate().map(group).collect();
    if is_comparison {
        let means = series.iter().map(|column| results.mean_ratio(column).map(|(ratio, _)| ratio_bar(ratio)));
        groups.push(("geometric mean".into(), means.collect()));
    }
    groups
}

/// A round distance between grid lines, which gives at most ten of them.
fn grid_step(longest: f64) -> f64 {
    let power = 10_f64.powf((longest / 10.0).log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power).find(|step| longest / step <= 10.0).unwrap_or(10.0 * power)
}

pub fn draw(results: &Results) -> String {
    let is_comparison = results.columns.len() > 1;
    let series = &results.columns[usize::from(is_comparison)..];
    let (groups, mut picture) = (groups(results, series), Picture::default());
    let measure = format!("{} time, best of {} runs", clock(results), results.rounds);
    let heading = if is_comparison {
        format!("How many times as fast Heddle is ({measure})")
    } else {
        format!("Heddle's {measure}")
    };
    picture.text([MARGIN, 24.0], "start", &format!("{heading}. Whiskers show the spread."));
    let mut top = 38.0;
    for (column, colour) in series.iter().zip(COLOURS.iter().cycle()).filter(|_| is_comparison) {
        picture.rectangle([MARGIN, top, 12.0, 12.0], colour, &column.label);
        picture.text([MARGIN + 18.0, top + 10.5], "start", &format!("against {}", column.label));
        top += 18.0;
    }

    let left = 2.0 * MARGIN + CHARACTER * groups.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0) as f64;
    let ends = groups.iter().flat_map(|(_, bars)| bars.iter().flatten()).map(|bar| bar.extent[2]);
    let longest = ends.fold(if is_comparison { 1.0 } else { 1e-3 }, f64::max);
    let x = |value: f64| left + (WIDTH - left - LABEL_ROOM) * value / longest;
    let group_height = series.len() as f64 * BAR + GAP;
    let (bottom, step) = (top + GAP + groups.len() as f64 * group_height, grid_step(longest));
    for value in (0..=10).map(|line| f64::from(line) * step).filter(|&value| value <= longest) {
        picture.line([x(value), top], [x(value), bottom], "#e4e4e4");
        let label = format!("{}{}", (value * 1e6).round() / 1e6, if is_comparison { "x" } else { " s" });
        picture.text([x(value), bottom + 16.0], "middle", &label);
    }
    if is_comparison {
        picture.line([x(1.0), top], [x(1.0), bottom], "#777777");
    }

    for (index, (name, bars)) in groups.iter().enumerate() {
        let first = top + GAP + index as f64 * group_height;
        picture.text([left - 8.0, first + (group_height - GAP) / 2.0 + 3.0], "end", name);
        for ((bar, colour), place) in bars.iter().zip(COLOURS.iter().cycle()).zip(0..) {
            let y = first + f64::from(place) * BAR;
            let Some(Bar { extent: [value, low, high], label }) = bar else {
                picture.text([left + 6.0, y + 11.0], "start", "no time");
                continue;
            };
            picture.rectangle([left, y, x(*value) - left, BAR - 2.0], colour, &format!("{name}: {label}"));
            picture.line([x(*low), y + 7.0], [x(*high), y + 7.0], "#1a1a1a");
            [low, high].into_iter().for_each(|&end| picture.line([x(end), y + 4.0], [x(end), y + 10.0], "#1a1a1a"));
            picture.text([x(*high) + 6.0, y + 11.0], "start", label);
        }
    }
    picture.finish(WIDTH, bottom + 30.0)
}
