//! What Kiwi's packages do that a plain program test cannot show: the guards, input, arguments and signals.

#![cfg(all(unix, feature = "cli", feature = "kiwi"))]

use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output, Stdio};

/// Calls that reach outside the VM, each with the feature that safe mode refuses.
const GUARDED: &[(&str, &str)] = &[
    ("fio", "fio::read('kept.txt')"),
    ("fio", "fio::write('new.txt')"),
    ("fio", "fio::writeslice('new/file', 0, b\"a\")"),
    ("fio", "fio::copy('kept.txt', 'new.txt')"),
    ("fio", "fio::move('kept.txt', 'new.txt')"),
    ("fio", "fio::remove('kept.txt')"),
    ("fio", "fio::rmdirf('kept.txt')"),
    ("fio", "fio::mkdir('new')"),
    ("fio", "fio::listdir('.')"),
    ("fio", "fio::glob('.', ['*'])"),
    ("fio", "fio::fileinfo('kept.txt')"),
    ("fio", "fio::tmpfile()"),
    ("fio", "fio::cwd()"),
    ("fio", "Path.new('new.txt').touch()"),
    ("fio", "csv::parse_file('kept.txt')"),
    ("fio", "yaml::parse_file('kept.txt')"),
    ("fio", "xml::parse_file('kept.txt')"),
    ("fio", "dotenv::load()"),
    ("fio", "protobuf::encode_file({}, {}, 'new.txt')"),
    ("env::set", "env::set('A', 'b')"),
    ("sys", "sys::exec('touch', ['new.txt'])"),
    ("sys", "sys::spawn('touch', ['new.txt'])"),
    ("sys", "sys::pid()"),
    ("sys", "sys::processes()"),
    ("signal", "signal::trap('SIGTERM', do () end)"),
    ("ipc", "ipc::create('new')"),
    ("ipc", "ipc::connect('new')"),
];

/// Runs a script in a scratch folder, and checks that it leaves the folder as it was.
fn run(command: &[&str], source: &str, arguments: &[&str], input: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("kept.txt"), "<a/>").unwrap();
    std::fs::write(folder.path().join("script.kiwi"), source).unwrap();
    let mut heddle = Command::new(env!("CARGO_BIN_EXE_heddle"));
    heddle.args(command).arg("script.kiwi").args(arguments).current_dir(&folder).env("TMPDIR", folder.path());
    let mut child = heddle.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let mut names: Vec<_> = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["kept.txt", "script.kiwi"]);
    output
}

fn printed(command: &[&str], source: &str, arguments: &[&str], input: &str) -> String {
    let output = run(command, source, arguments, input);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// The message with which each guarded call fails.
fn refusals(command: &[&str]) -> Vec<String> {
    let attempt = |(_, call)| format!("try\n{call}\nprintln 'allowed'\ncatch error\nprintln error.message\nend\n");
    let source: String = GUARDED.iter().copied().map(attempt).collect();
    let messages: Vec<_> = printed(command, &source, &[], "").lines().map(str::to_owned).collect();
    assert_eq!(messages.len(), GUARDED.len());
    messages
}

#[test]
fn safe_mode_refuses_files_and_processes() {
    for ((feature, call), message) in GUARDED.iter().zip(refusals(&["kiwi", "-sm"])) {
        assert_eq!(message, format!("'{feature}' is not available in safe mode."), "{call}");
    }
}

#[test]
fn the_sandbox_refuses_them_too() {
    for ((_, call), message) in GUARDED.iter().zip(refusals(&["run", "--sandbox"])) {
        assert!(message.to_lowercase().contains("permission denied"), "{call}: {message}");
    }
}

#[test]
fn the_sandbox_hides_what_exists_and_lets_tasks_run() {
    let source = "println [fio::exists('kept.txt'), env::all(), env::get('TMPDIR'), task::timer(1, faker::digit) < 10]";
    assert_eq!(printed(&["run", "--sandbox"], source, &[], ""), "[false, {}, \"\", true]\n");
}

#[test]
fn every_reader_shares_standard_input() {
    let source = "println [input('> '), stdin::empty(), stdin::readline(), stdin::lines(), stdin::empty()]";
    let output = printed(&["run"], source, &[], "\u{feff}é\r\n\nthird\nfourth");
    assert_eq!(output, "> [\"é\", false, \"\", [\"third\", \"fourth\"], true]\n");
}

#[test]
fn arguments_become_options() {
    let output = printed(&["kiwi"], "println env::argv()", &["a", "-k=v", "--n", "3", "-x", "-y", "https://b"], "");
    assert_eq!(output.trim(), r#"{"a": "a", "k": "v", "n": "3", "x": "true", "y": "true", "https://b": "https://b"}"#);
}

#[test]
fn a_signal_ends_the_program_again_after_a_reset() {
    let source = "signal::trap('SIGTERM', do () end)\nsignal::reset('SIGTERM')\n\
                  sys::exec('sh', ['-c', 'kill ${sys::pid()}'])\ntask::sleep(5000)";
    assert_eq!(run(&["run"], source, &[], "").status.signal(), Some(15));
}

#[test]
fn exit_in_a_task_ends_the_program() {
    let output = run(&["run"], "spawn(do () task::sleep(9000) end)\nspawn(do () exit 7 end)\ntask::wait()", &[], "");
    assert_eq!(output.status.code(), Some(7));
}
