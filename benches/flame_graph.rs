//! Plugs `pprof` into criterion's `--profile-time`. The crate's own adapter is for an older criterion.

use std::fs::{self, File};
use std::path::Path;

use criterion::profiler::Profiler;
use pprof::{ProfilerGuard, ProfilerGuardBuilder};

#[derive(Default)]
pub struct FlameGraph(Option<ProfilerGuard<'static>>);

impl Profiler for FlameGraph {
    fn start_profiling(&mut self, _: &str, _: &Path) {
        // Unwinding from a signal is not safe inside these.
        let sampler = ProfilerGuardBuilder::default().blocklist(&["libc", "libgcc", "pthread", "vdso"]);
        self.0 = Some(sampler.frequency(997).build().expect("no other sampler is running"));
    }

    fn stop_profiling(&mut self, _: &str, folder: &Path) {
        let guard = self.0.take().expect("criterion starts before it stops");
        let file = fs::create_dir_all(folder).and_then(|()| File::create(folder.join("flamegraph.svg")));
        let report = guard.report().build().expect("the samples can be read");
        report.flamegraph(file.expect("criterion's folder is writable")).expect("the graph can be written");
    }
}
