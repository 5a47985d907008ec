//! The API for hosts, seen through Python.

#![cfg(feature = "python")]

#[path = "../../examples/async_host.rs"]
mod async_host;
mod calls;
mod classes;
mod conversions;
mod counting;
#[path = "../../examples/embed.rs"]
mod embed;
mod grants;
mod languages;
mod limits;
mod memory;
mod runs;

use heddle::embed::{Error, ErrorKind};
use heddle::lang::python::Python;
use heddle::{Halt, Limits, Vm};

#[test]
fn the_examples_run() -> Result<(), Error> {
    embed::main().and(async_host::main())
}

fn python() -> Vm {
    Vm::with(&Python)
}

/// A VM that collects at every safepoint, and poisons what it frees.
fn stressed() -> Vm {
    let mut vm = python();
    vm.enter(|cx| cx.stress_collector()).unwrap();
    vm
}

/// What a program fails with.
#[track_caller]
fn failure(vm: &mut Vm, source: &str) -> String {
    vm.exec(source).unwrap_err().to_string()
}

#[track_caller]
fn halt_of<T>(outcome: Result<T, Error>) -> Halt {
    match outcome.err().expect("the call should have failed") {
        error if let ErrorKind::Halted(halt) = error.kind() => halt,
        error => panic!("{error:?}"),
    }
}

fn fuel(fuel: u64) -> Limits {
    Limits { fuel: Some(fuel), ..Limits::default() }
}

fn megabytes(count: usize) -> Limits {
    Limits { memory: Some(count << 20), ..Limits::default() }
}

fn milliseconds(count: u64) -> Limits {
    Limits { time: Some(std::time::Duration::from_millis(count)), ..Limits::default() }
}
