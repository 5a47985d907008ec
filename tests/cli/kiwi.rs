//! Kiwi's own command line, and its error reports.

use super::Folder;

const MEAN: &str = "fn mean(values)\n  values.sum() / values.size()\nend\nprintln \"before\"\nprintln mean([])\n";

#[test]
fn a_script_needs_no_extension_and_gets_the_words_after_it() {
    let folder = Folder::with(&[("greet.kiwi", "println env::args()")]);
    assert_eq!(folder.run(&["kiwi", "greet", "-sm", "a b"]).out, "[\"-sm\", \"a b\"]\n");
    assert_eq!(folder.run(&["kiwi", "-e", "println env::argv()", "-k=v"]).out, "{\"k\": \"v\"}\n");
    assert_eq!(folder.feed(&["kiwi"], "println 6 * 7").out, "42\n");
}

#[test]
#[cfg(unix)]
fn the_binary_can_be_called_kiwi() {
    let folder = Folder::with(&[]);
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_heddle"), folder.0.join("kiwi")).unwrap();
    let output = std::process::Command::new(folder.0.join("kiwi")).args(["-e", "println 1.0"]).output().unwrap();
    assert_eq!(output.stdout, b"1\n");
}

#[test]
fn the_status_tells_how_it_ended() {
    let folder = Folder::with(&[]);
    let status = |words: &[&str]| folder.run(&[&["kiwi"], words].concat()).status;
    assert_eq!([status(&["-e", "exit 7"]), status(&["-e", "exit"]), status(&["-e", "throw 1"])], [7, 1, 1]);
    assert_eq!([status(&["missing"]), status(&["-zz"]), status(&["-e"]), status(&["-d", "x"])], [2; 4]);
    assert_eq!(status(&["--fuel", "1000", "-e", "while true do try while true do end catch end end"]), 3);
}

#[test]
fn an_uncaught_error_shows_its_place_and_its_callers() {
    let folder = Folder::with(&[("mean.kiwi", MEAN)]);
    let run = folder.run(&["kiwi", "-cd", "mean"]);
    let expected = "[DivideByZeroError]: Division by zero.\nFile: F:2:3\n  values.sum() / values.size()\n  \
                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^\nat mean in F:2:3\nat <main> in F:5:9\n";
    assert_eq!((run.status, &*run.out, &*run.err.replace("mean.kiwi", "F")), (1, "before\n", expected));
    assert!(std::fs::read_to_string(folder.0.join("kiwi_crash.log")).unwrap().starts_with("[DivideByZeroError]"));

    let chained = folder.run(&["kiwi", "-e", "[1]\n  .reverse()\n  .nothing()"]).err;
    assert!(chained.contains("File: <string>:3:4\n  .nothing()\n   ^^^^^^^^^\n"), "{chained}");
}

#[test]
fn a_check_reports_every_syntax_error_and_runs_nothing() {
    let folder = Folder::with(&[("mean.kiwi", MEAN), ("bad.kiwi", "println 1\nx = 1 + *\ny = 2 + /\n")]);
    assert_eq!(folder.run(&["kiwi", "-c", "mean.kiwi"]).out, "No syntax errors found in: mean.kiwi\n");
    for (words, errors) in [(&["kiwi", "-c", "bad"][..], 2), (&["kiwi", "bad"], 1)] {
        let run = folder.run(words);
        assert_eq!(
            (run.status, &*run.out, run.err.matches("[SyntaxError]: Unexpected token").count()),
            (1, "", errors)
        );
        assert!(run.err.contains("bad.kiwi:2:9\nx = 1 + *\n        ^\n"), "{run:?}");
    }
}

#[test]
fn lines_may_end_in_any_way() {
    for ending in ["\n", "\r\n", "\r"] {
        let source = "\u{feff}# sum\nx = 2\n-1\nprintln \"${x}\n\".size()\n".replace('\n', ending);
        assert_eq!(Folder::with(&[("é.kiwi", &source)]).run(&["é.kiwi"]).out, "2\n");
    }
}

#[test]
fn the_library_can_be_left_out_or_replaced() {
    let folder = Folder::with(&[("own/more/hello.kiwi", "fn hello() \"hi\" end")]);
    let run = folder.run(&["kiwi", "-ns", "-e", "println typeof(1) println math::sqrt(4)"]);
    assert!(run.out == "integer\n" && run.err.starts_with("[VariableUndefinedError]"), "{run:?}");
    assert_eq!(folder.run(&["kiwi", "-p", "own", "-e", "println hello()"]).out, "hi\n");
}

#[test]
fn safe_mode_and_the_sandbox_refuse_files() {
    let main = "include \"part\"\ninclude \"../outside\"";
    let folder =
        Folder::with(&[("app/main.kiwi", main), ("app/part.kiwi", "println 1"), ("outside.kiwi", "println 2")]);
    assert_eq!(folder.run(&["kiwi", "app/main"]).out, "1\n2\n");
    let run = folder.run(&["kiwi", "--sandbox", "app/main"]);
    assert!(run.out == "1\n" && run.err.contains("File not found"), "{run:?}");
    assert!(folder.run(&["kiwi", "-sm", "-e", "fio::read(\"outside.kiwi\")"]).err.starts_with("[SafeModeError]"));
}

#[test]
fn source_can_be_listed() {
    let folder = Folder::with(&[("one.kiwi", "println -x")]);
    assert_eq!(folder.run(&["kiwi", "-a", "one"]).out, "println\n  unary Negate\n    name x\n");
    assert!(folder.run(&["kiwi", "-t", "one"]).out.contains("   1:10   Identifier     x\n"));
    let listed = folder.command(&["kiwi", "-e", "println 42"]).env("KIWI_DISASM", "1").output().unwrap().stdout;
    assert!(listed.starts_with(b"function <main>()\n") && listed.ends_with(b"\n42\n"));
}

#[test]
fn a_new_script_replaces_nothing() {
    let folder = Folder::with(&[]);
    assert_eq!([0, 1].map(|_| folder.run(&["kiwi", "-n", "app"]).status), [0, 1]);
    assert!(folder.0.join("app.kiwi").is_file());
}

#[test]
fn the_repl_shows_values_and_outlives_errors() {
    let folder = Folder::with(&[("start.kiwi", "base = 40")]);
    let run =
        folder.feed(&["kiwi", "-i", "start"], "fn f(n)\n  base + n\nend\n1 / 0\nf(2)\n\"s\"\nprintln 1\nexit\n3\n");
    assert_eq!((run.status, &*run.out), (0, "=> 42\n=> \"s\"\n1\n"));
    assert!(run.err.starts_with("[DivideByZeroError]"), "{run:?}");
}

#[test]
fn a_report_tells_why_a_package_is_incomplete() {
    let run = Folder::with(&[]).run(&["kiwi", "-e", "package p v = 1 / 0 end println p::v"]);
    assert!(run.err.contains("the package `p` did not finish loading:\n[DivideByZeroError]"), "{run:?}");
}
