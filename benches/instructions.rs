//! Instruction counts: `cargo bench -p heddle-benches --bench instructions`.
//!
//! It needs valgrind, and `cargo install iai-callgrind-runner --version 0.16.1`.

use iai_callgrind::{library_benchmark, library_benchmark_group, main};

macro_rules! group {
    ($group:ident, $folder:expr, $($name:ident)*) => {
        #[library_benchmark]
        $(#[bench::$name(heddle_benches::source($folder, stringify!($name)))])*
        fn $group(source: String) {
            heddle_benches::run(&source);
        }
    };
}

heddle_benches::for_each_group!(group);

library_benchmark_group!(name = all; benchmarks = workloads, families);
main!(library_benchmark_groups = all);
