//! The times, and what may be concluded from them.
//!
//! Noise only adds time, so a program's time is that of its best run. A ratio's spread pairs the
//! best run of each side with the worst of the other, and so holds 1 just when their runs overlap.

pub struct Results {
    pub programs: Vec<String>,
    /// Heddle's is the first, and a baseline's the last.
    pub columns: Vec<Column>,
    pub rounds: u32,
    pub is_self_timed: bool,
}

/// One command's results.
pub struct Column {
    pub label: String,
    /// For each program, its runs or what went wrong.
    pub timings: Vec<Result<Timing, String>>,
}

#[derive(Clone, Default)]
pub struct Timing {
    /// One for each round. All are positive.
    pub seconds: Vec<f64>,
    pub peak_bytes: u64,
}

/// Another command's time over Heddle's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ratio {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value.ln(), count + 1.0));
    (count > 0.0).then(|| f64::exp(sum / count))
}

impl Timing {
    pub fn best(&self) -> f64 {
        self.seconds.iter().copied().fold(f64::INFINITY, f64::min)
    }

    pub fn worst(&self) -> f64 {
        self.seconds.iter().copied().fold(0.0, f64::max)
    }

    /// The geometric mean of some programs in each round.
    fn mean_of(all: &[&Self]) -> Self {
        let rounds = all.iter().map(|timing| timing.seconds.len()).min().unwrap_or(0);
        let mean = |round: usize| geometric_mean(all.iter().map(|timing| timing.seconds[round]));
        Self { seconds: (0..rounds).filter_map(mean).collect(), peak_bytes: 0 }
    }
}

impl Ratio {
    fn of(theirs: &Timing, ours: &Timing) -> Self {
        Self {
            value: theirs.best() / ours.best(),
            low: theirs.best() / ours.worst(),
            high: theirs.worst() / ours.best(),
        }
    }

    pub fn is_noise(self) -> bool {
        (self.low..=self.high).contains(&1.0)
    }
}

impl Results {
    fn pair<'a>(&'a self, column: &'a Column, row: usize) -> Option<(&'a Timing, &'a Timing)> {
        column.timings[row].as_ref().ok().zip(self.columns[0].timings[row].as_ref().ok())
    }

    pub fn ratio(&self, column: &Column, row: usize) -> Option<Ratio> {
        self.pair(column, row).map(|(theirs, ours)| Ratio::of(theirs, ours))
    }

    /// The geometric mean of the ratios, and how many programs have one.
    pub fn mean_ratio(&self, column: &Column) -> Option<(Ratio, usize)> {
        let (theirs, ours): (Vec<_>, Vec<_>) =
            (0..self.programs.len()).filter_map(|row| self.pair(column, row)).unzip();
        let value = geometric_mean(theirs.iter().zip(&ours).map(|(theirs, ours)| Ratio::of(theirs, ours).value))?;
        let Ratio { low, high, .. } = Ratio::of(&Timing::mean_of(&theirs), &Timing::mean_of(&ours));
        Some((Ratio { value, low: low.min(value), high: high.max(value) }, ours.len()))
    }

    /// A line for each program that was wrong or failed.
    pub fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for Column { label, timings } in &self.columns {
            match &timings[..] {
                [Err(first), _, ..] if timings.iter().all(|timing| timing.as_ref().err() == Some(first)) => {
                    faults.push(format!("every program under {label}: {first}"));
                }
                _ => faults.extend(self.programs.iter().zip(timings).filter_map(|(program, timing)| {
                    timing.as_ref().err().map(|fault| format!("{program} under {label}: {fault}"))
                })),
            }
        }
        faults
    }

    /// A line for each program, and for the mean, that is slower than in the last column by more than a percentage.
    pub fn regressions(&self, threshold: f64) -> Vec<String> {
        let baseline = self.columns.last().expect("Heddle has a column");
        let rows = self.programs.iter().enumerate().map(|(row, name)| (name.as_str(), self.ratio(baseline, row)));
        let mean = self.mean_ratio(baseline).filter(|&(_, programs)| programs > 1).map(|(ratio, _)| ratio);
        let regression = |(name, ratio): (&str, Option<Ratio>)| {
            let slowdown = 100.0 * (1.0 / ratio.filter(|ratio| !ratio.is_noise())?.value - 1.0);
            (slowdown > threshold)
                .then(|| format!("{name} is {slowdown:.1}% slower than the baseline (the threshold is {threshold}%)"))
        };
        rows.chain([("the mean", mean)]).filter_map(regression).collect()
    }
}
