//! Seeded random programs, which have to give the same result, for the same fuel, at every tier.
//!
//! To compare 10,000 of them with CPython too:
//! `CPYTHON=python3.14 cargo test --release --test engine -- --ignored random`

mod program;

use std::io::Write;
use std::process::{Command, Stdio};

use crate::support::{Python, TIERS};

fn outcome(source: &str, tier: heddle::Tier, is_stressed: bool) -> (String, u64) {
    let mut python = Python::at(tier);
    python.0.enter(|cx| is_stressed.then(|| cx.stress_collector())).unwrap();
    (python.run(&format!("{source}\nmain()")), python.0.enter(|cx| cx.fuel_used()).unwrap())
}

fn agreed_outcome(seed: u64, source: &str) -> String {
    let [generic, elected, typed] = TIERS.map(|tier| outcome(source, tier, seed.is_multiple_of(50)));
    assert!(generic == elected && generic == typed, "seed {seed}:\n{source}\n{generic:?}\n{elected:?}\n{typed:?}");
    assert!(generic.0.starts_with('['), "seed {seed}:\n{source}\n{}", generic.0);
    generic.0
}

#[test]
fn every_tier_agrees() {
    (0..300).for_each(|seed| _ = agreed_outcome(seed, &program::generate(seed)));
}

#[test]
#[ignore = "needs CPython 3.14"]
fn cpython_agrees() {
    const RUNNER: &str = "import sys\nfor text in sys.stdin.read().split('\\0'):\n exec(text, g := {'__name__': 'builtins'})\n print(repr(g['main']()))";
    let sources: Vec<_> = (0..10_000).map(program::generate).collect();
    let mut cpython = Command::new(std::env::var("CPYTHON").unwrap());
    let mut cpython =
        cpython.args(["-W", "ignore", "-c", RUNNER]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    cpython.stdin.take().unwrap().write_all(sources.join("\0").as_bytes()).unwrap();
    let expected = String::from_utf8(cpython.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(expected.lines().count(), sources.len());
    for ((seed, source), expected) in (0..).zip(&sources).zip(expected.lines()) {
        assert_eq!(agreed_outcome(seed, source), expected, "seed {seed}:\n{source}");
    }
}
