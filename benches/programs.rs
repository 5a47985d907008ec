//! The programs that are measured: the workloads, and a loop for each family of opcodes.

use std::path::Path;

use heddle::Vm;
use heddle::lang::python::{self, Ending, Program};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The folder of the workloads.
pub const WORKLOADS: &str = "../perf/workloads";
/// The folder of the loops over single families.
pub const FAMILIES: &str = "families";

/// The source of a program in one of those folders.
pub fn source(folder: &str, name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join(name).with_extension("py");
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// Compiles and runs a program in a new VM, whose output is discarded.
pub fn run(source: &str) {
    let program = Program::Text(source.into()).into();
    let ending = Vm::new(&python::LANGUAGE).enter(|cx| {
        let outcome = python::load(cx, &program).and_then(|code| python::run(cx, code));
        python::conclude(cx, outcome.map(drop))
    });
    assert_eq!(ending.expect("the VM does not panic"), Ending::Exited(0));
}

/// Calls a macro with each group's name, folder and programs.
#[macro_export]
macro_rules! for_each_group {
    ($group:ident) => {
        $group!(workloads, $crate::WORKLOADS, closures collatz errors fib generators mandelbrot matmul methods particles sieve trees words);
        $group!(families, $crate::FAMILIES, arithmetic attributes calls comparisons globals items iteration methods);
    };
}
