//! Sampled stacks by name, whether they are the guest's or the VM's.

use std::path::Path;
use std::time::Duration;

use heddle::profile::{FunctionProfile, Place, Profile};

/// A stack, and its share of the run.
pub struct Trace {
    /// Outermost first.
    pub calls: Vec<Call>,
    pub samples: u64,
    pub time: Duration,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Lines {
    /// Where the function is defined, or zero if that is not known.
    pub first: usize,
    pub current: usize,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Call {
    pub name: String,
    /// Empty if it is not known.
    pub file: String,
    pub lines: Lines,
}

/// A line of a file, without the file's folder.
pub fn short_place(file: &str, line: usize) -> String {
    format!("{}:{line}", Path::new(file).file_name().map_or(file.into(), |name| name.to_string_lossy()))
}

pub fn of_guest(profile: &Profile) -> Vec<Trace> {
    let call = |place: &Place| {
        let FunctionProfile { name, source, line, .. } = &profile.functions[place.function];
        Call { name: name.clone(), file: source.name().into(), lines: Lines { first: *line, current: place.line } }
    };
    let mut traces = Vec::new();
    for stack in &profile.stacks {
        // With no guest frame, the program is being compiled or wound up.
        let label = if stack.is_collecting { Some("(collector)") } else { stack.places.is_empty().then_some("(host)") };
        let innermost = label.map(|name| Call { name: name.into(), ..Call::default() });
        let calls = stack.places.iter().map(call).chain(innermost).collect();
        traces.push(Trace { calls, samples: stack.samples, time: stack.time });
    }
    traces
}
