//! Whole programs, through the binary. Each prints its `.out`, which came from CPython.

#![cfg(feature = "cli")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

fn programs(folder: &str) -> Vec<PathBuf> {
    let entries =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut programs: Vec<_> =
        entries.filter(|path| path.extension().is_some_and(|extension| extension == "py")).collect();
    programs.sort();
    assert!(!programs.is_empty(), "{folder} has no programs");
    programs
}

fn run(program: &Path, options: &[&str], is_stressed: bool) -> Output {
    let mut heddle = Command::new(env!("CARGO_BIN_EXE_heddle"));
    heddle
        .arg("run")
        .args(options)
        .arg(program.file_name().unwrap())
        .current_dir(program.parent().unwrap())
        .stdin(Stdio::null());
    heddle.env_remove("HEDDLE_GC_STRESS").envs(is_stressed.then_some(("HEDDLE_GC_STRESS", "1"))).output().unwrap()
}

fn check(folders: &[&str], tier: &str, is_stressed: bool) {
    let mut failures = Vec::new();
    for program in folders.iter().flat_map(|folder| programs(folder)) {
        let output = run(&program, &["--tier", tier], is_stressed);
        let (printed, expected) =
            (String::from_utf8_lossy(&output.stdout), fs::read(program.with_extension("out")).unwrap());
        if !output.status.success() || output.stdout != expected {
            let expected = String::from_utf8_lossy(&expected);
            let difference = printed.lines().zip(expected.lines()).find(|(printed, expected)| printed != expected);
            failures.push(format!(
                "{}: {}, {difference:?}\n{}",
                program.display(),
                output.status,
                String::from_utf8_lossy(&output.stderr)
            ));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

const BEHAVIOUR: &[&str] = &["tests/cases", "tests/python"];

#[test]
fn at_tier_0() {
    check(BEHAVIOUR, "0", false);
}

#[test]
fn at_tier_1() {
    check(BEHAVIOUR, "1", false);
}

#[test]
fn at_tier_2() {
    check(BEHAVIOUR, "2", false);
}

#[test]
fn under_collector_stress() {
    check(BEHAVIOUR, "2", true);
}

#[test]
fn the_workloads() {
    check(&["perf/workloads"], "2", false);
}

/// A program's first line lists the ways that it may end.
#[test]
fn hostile_programs_end_as_they_may() {
    for program in programs("tests/hostile") {
        let output = run(&program, &["--time-limit", "2", "--memory-limit", "256MB"], false);
        let (source, errors) = (fs::read_to_string(&program).unwrap(), String::from_utf8_lossy(&output.stderr));
        let allowed = source.strip_prefix("# expect: ").unwrap().split(" -- ").next().unwrap();
        let is_met = |outcome: &str| match outcome.strip_prefix("prints ") {
            Some(text) => {
                output.status.success() && output.stdout == format!("{}\n", text.trim_matches('"')).as_bytes()
            }
            None => {
                output.status.code() == Some(if outcome.ends_with(" limit") { 3 } else { 1 })
                    && errors
                        .lines()
                        .last()
                        .unwrap_or_default()
                        .contains(&outcome.replace("a regex error", "PatternError"))
            }
        };
        assert!(allowed.split(" | ").any(is_met), "{}: {}\n{errors}", program.display(), output.status);
    }
}
