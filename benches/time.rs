//! Times: `cargo bench -p heddle-benches --bench time [FILTER]`.

use criterion::{Criterion, SamplingMode};

#[cfg(feature = "pprof")]
mod flame_graph;

fn main() {
    let criterion = Criterion::default().sample_size(10);
    #[cfg(feature = "pprof")]
    let criterion = criterion.with_profiler(flame_graph::FlameGraph::default());
    let mut criterion = criterion.configure_from_args();
    macro_rules! group {
        ($group:ident, $folder:expr, $($name:ident)*) => {
            let mut group = criterion.benchmark_group(stringify!($group));
            group.sampling_mode(SamplingMode::Flat);
            for name in [$(stringify!($name)),*] {
                let source = heddle_benches::source($folder, name);
                group.bench_function(name, |bencher| bencher.iter(|| heddle_benches::run(&source)));
            }
            group.finish();
        };
    }
    heddle_benches::for_each_group!(group);
    criterion.final_summary();
}
