//! `heddle bench`. Where times matter, the programs report made-up ones.

use crate::{Folder, json};

const MANIFEST: &str = r#"{
    "self_timed": true,
    "programs": [{ "file": "quick.py", "arguments": ["1"] }, { "name": "a|<b>", "file": "quick.py", "arguments": ["4"] }],
    "against": [{ "command": "heddle --tier 0", "files": ["missing.py", "slow.py"] }]
}"#;

fn self_timed() -> Folder {
    let program = |factor| format!("import sys\nprint('part', int(sys.argv[1]) * {factor})");
    Folder::with(&[("suite.json", MANIFEST), ("quick.py", &program(1)), ("slow.py", &program(3))])
}

#[test]
fn a_wrong_or_failed_run_is_reported_and_never_timed() {
    let folder = Folder::with(&[("good.py", "print(1)"), ("wrong.py", "print(2)"), ("fails.py", "print(1); 1 / 0")]);
    ["good.out", "wrong.out", "fails.out"].iter().for_each(|name| folder.write(name, "1\n"));
    let faults =
        [r#"wrong under heddle: wrong output: line 1 has "2\n", not "1\n""#, "fails under heddle", "ZeroDivisionError"];
    let results = json(&folder.run("bench . --runs 2 --json").expect(1, &faults).out);
    let programs = results["commands"][0]["programs"].as_array().unwrap();
    let runs: Vec<_> = programs.iter().map(|program| program["seconds"].as_array().map(Vec::len)).collect();
    assert_eq!(runs, [None, Some(2), None]);
    folder.run("bench . --runs 2 --filter good").expect(0, &[]);
    folder.run("bench . --runs 2 --filter good --against ./absent").expect(1, &["can't be started"]);
}

#[test]
fn a_run_that_hangs_is_ended() {
    let folder = Folder::with(&[("nap.py", "import time; time.sleep(60)"), ("nap.out", "")]);
    folder.run("bench . --timeout 1").expect(1, &["it took more than 1 s"]);
}

#[test]
fn ratios_come_with_their_mean_and_the_noise() {
    let folder = self_timed();
    let run = folder.run("bench suite.json --runs 2 --against heddle --json --markdown out.md --chart out.svg");
    let results = json(&run.expect(0, &["geometric mean", "3.00x", "1.00–1.00 noise"]).out);
    let [slower, same] = [1, 2].map(|index| &results["commands"][index]["mean_ratio"]);
    assert!(
        (slower["value"].as_f64().unwrap() - 3.0).abs() < 1e-9 && slower["noise"] == false && same["noise"] == true
    );
    assert!(folder.read("out.md").contains(r"| a\|\<b\> | 4.00 s |"));
    assert!(folder.read("out.svg").contains(">a|&lt;b&gt;</text>"));
}

#[test]
fn a_baseline_fails_past_its_threshold() {
    let folder = self_timed();
    folder.write("saved.json", &folder.run("bench suite.json --runs 2 --json").expect(0, &[]).out);
    folder.write("quick.py", &folder.read("quick.py").replace("* 1", "* 1.2"));
    folder.run("bench suite.json --runs 2 --baseline saved.json").expect(1, &["quick is 20.0% slower"]);
    folder.run("bench suite.json --runs 2 --baseline saved.json --threshold 25").expect(0, &[]);
}

#[test]
fn the_built_in_suite_needs_no_files() {
    let run = Folder::with(&[]).run("bench --filter sieve --runs 2").expect(0, &[]);
    assert!(run.out.lines().nth(1).unwrap().starts_with("  sieve "), "{run:?}");
}

#[test]
fn bad_input_is_refused_before_anything_runs() {
    let folder =
        Folder::with(&[("typo.json", r#"{ "program": [] }"#), ("unset.json", r#"{ "folder": "${HEDDLE_UNSET}" }"#)]);
    for (words, message) in [
        ("ruby", "no folder, manifest or built-in suite (python"),
        (".", "no program with an .out file"),
        ("typo.json", r#""program" is not one of"#),
        ("unset.json", "the environment variable HEDDLE_UNSET"),
        ("--filter nothing", "no program matches"),
        ("--filter fib --baseline typo.json", "it is not version 1"),
        ("--against '--tier 1'", "try 'heddle --tier 1'"),
    ] {
        folder.run(&format!("bench {words}")).expect(2, &[message]);
    }
}
