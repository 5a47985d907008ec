//! The runs of sites that tier 2 fuses into one handler. `generate::variant` explains the names.
//!
//! `perf/choose_runs.py` writes this list from the counts of the workloads and of pyperformance.

pub const RUNS: &[&str] = &["LoadGlobal_Cached Move_s"];
