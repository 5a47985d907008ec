//! Whole programs, through the binary. Each prints its `.out`.

#![cfg(feature = "cli")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use heddle::lang;

/// The programs in one language that some folders hold. A language need not have every folder.
fn programs(language: &str, folders: &[&str]) -> Vec<PathBuf> {
    let entries = folders.iter().flat_map(|folder| fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)));
    let mut programs: Vec<_> = entries.flatten().map(|entry| entry.unwrap().path()).collect();
    programs.retain(|path| lang::for_file(path).is_some_and(|front_end| front_end.name() == language));
    programs.sort();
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

fn check(language: &str, folders: &[&str], tier: &str, is_stressed: bool) {
    let (programs, mut failures) = (programs(language, folders), Vec::new());
    assert!(!programs.is_empty() || lang::named(language).is_none(), "{folders:?} have no programs in {language}");
    for program in programs {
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

/// A program's first line is a comment that lists the ways that it may end.
fn check_hostile(language: &str) {
    for program in programs(language, &["tests/hostile"]) {
        let source = fs::read_to_string(&program).unwrap();
        let allowed = source.lines().next().unwrap().split_once(" expect: ").unwrap().1.split(" -- ").next().unwrap();
        // A busy machine must not turn another ending into a time limit.
        let seconds = if allowed.contains("time limit") { "1" } else { "60" };
        let output = run(&program, &["--time-limit", seconds, "--memory-limit", "256MB"], false);
        let errors = String::from_utf8_lossy(&output.stderr);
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

#[cfg(feature = "python")]
#[test]
fn the_workloads_as_assembly() {
    let folder = tempfile::tempdir().unwrap();
    for workload in programs("python", &["perf/workloads"]) {
        let written = Command::new(env!("CARGO_BIN_EXE_heddle")).args(["dis", "--assembly"]).arg(&workload).output();
        let assembly = folder.path().join("workload.hasm");
        fs::write(&assembly, written.unwrap().stdout).unwrap();
        let expected = fs::read(workload.with_extension("out")).unwrap();
        assert!(run(&assembly, &[], false).stdout == expected, "{}", workload.display());
    }
}

macro_rules! suites {
    ($($(#[$feature:meta])* $language:ident: $folders:expr;)*) => {$(
        $(#[$feature])*
        mod $language {
            const LANGUAGE: &str = stringify!($language);

            #[test]
            fn at_tier_0() {
                super::check(LANGUAGE, &$folders, "0", false);
            }

            #[test]
            fn at_tier_1() {
                super::check(LANGUAGE, &$folders, "1", false);
            }

            #[test]
            fn at_tier_2() {
                super::check(LANGUAGE, &$folders, "2", false);
            }

            #[test]
            fn under_collector_stress() {
                super::check(LANGUAGE, &$folders, "2", true);
            }

            #[test]
            fn the_workloads() {
                super::check(LANGUAGE, &["perf/workloads"], "2", false);
            }

            #[test]
            fn hostile_programs_end_as_they_may() {
                super::check_hostile(LANGUAGE);
            }
        }
    )*};
}

suites! {
    #[cfg(feature = "python")]
    python: ["tests/cases", "tests/python"];
    #[cfg(feature = "koskari")]
    koskari: ["tests/cases/koskari"];
    #[cfg(feature = "kiwi")]
    kiwi: ["tests/cases/kiwi", "tests/kiwi"];
}
