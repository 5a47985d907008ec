//! The header, and C programs built against it.

use std::{env, fs};
#[cfg(all(unix, feature = "python"))]
use std::{path::Path, process::Command};

#[test]
fn the_header_is_current() {
    let generated = include_str!(concat!(env!("OUT_DIR"), "/heddle.h"));
    if env::var_os("HEDDLE_BLESS").is_some() {
        fs::write("include/heddle.h", generated).unwrap();
    }
    assert!(fs::read_to_string("include/heddle.h").unwrap() == generated, "run the tests with HEDDLE_BLESS=1");
}

#[cfg(all(unix, feature = "python"))]
fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Compiles a program against a library that Cargo has put beside this test, and runs it.
#[cfg(all(unix, feature = "python"))]
fn run(source: &str, library: &str) -> String {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(source.replace(['/', '.'], "-") + library);
    let mut compiler = Command::new(env::var_os("CC").unwrap_or("cc".into()));
    compiler.args(["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Iinclude", source]);
    compiler.arg(env::current_exe().unwrap().with_file_name(library)).args(["-lpthread", "-ldl", "-lm", "-o"]);
    output_of(compiler.arg(&program));
    output_of(&mut Command::new(program))
}

#[test]
#[cfg(all(unix, feature = "python"))]
fn the_example_runs_with_the_static_library() {
    assert_eq!(run("examples/host.c", "libheddle_c.a"), include_str!("../examples/host.out"));
}

#[test]
#[cfg(all(unix, feature = "python"))]
fn the_checks_pass_with_the_shared_library() {
    let library = format!("libheddle_c{}", env::consts::DLL_SUFFIX);
    assert_eq!(run("tests/checks.c", &library).trim(), env!("CARGO_PKG_VERSION"));
}
