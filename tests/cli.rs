//! The `heddle` command, as a user runs it.

#![cfg(feature = "cli")]

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

#[cfg(feature = "kiwi")]
#[path = "cli/kiwi.rs"]
mod kiwi;
#[cfg(feature = "koskari")]
#[path = "cli/koskari.rs"]
mod koskari;

/// A scratch folder to run the command in.
struct Folder(PathBuf);

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let test = std::thread::current().name().unwrap_or("main").to_owned();
        let folder = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{test}-{}", std::process::id())));
        fs::create_dir_all(&folder.0).unwrap();
        files.iter().for_each(|(name, text)| folder.write(name, text.as_bytes()));
        folder
    }

    fn write(&self, name: &str, contents: &[u8]) {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn command(&self, words: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_heddle"));
        command.args(words).current_dir(&self.0).env_remove("PYTHONPATH").env_remove("PYTHONBREAKPOINT");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn feed(&self, words: &[&str], input: &str) -> Run {
        let mut child = self.command(words).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        self.finish(child)
    }

    fn run(&self, words: &[&str]) -> Run {
        self.feed(words, "")
    }

    /// Paths in the output become relative to the folder.
    fn finish(&self, child: Child) -> Run {
        let (output, prefix) = (child.wait_with_output().unwrap(), self.0.canonicalize().unwrap().join(""));
        let text = |bytes| String::from_utf8(bytes).unwrap().replace(prefix.to_str().unwrap(), "");
        Run {
            status: output.status.code().expect("no signal ends it"),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// Starts a program, and waits for its first line.
    fn start(&self, code: &str) -> Child {
        let mut child = self.command(&["-c", code]).spawn().unwrap();
        BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        child
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.0);
    }
}

impl Run {
    #[track_caller]
    fn prints(&self, out: &str) {
        assert_eq!((self.status, &*self.out, &*self.err), (0, out, ""));
    }

    #[track_caller]
    fn fails(&self, status: i32, out: &str, last_words: &str) {
        assert_eq!((self.status, &*self.out), (status, out), "{}", self.err);
        assert!(self.err.lines().last().is_some_and(|line| line.contains(last_words)), "{}", self.err);
    }
}

fn run(words: &[&str]) -> Run {
    Folder::with(&[]).run(words)
}

#[test]
fn words_after_the_program_are_its_own() {
    let show = "import sys; print(__name__, sys.argv)";
    let folder = Folder::with(&[("show.py", show), ("run", show), ("app/__main__.py", show)]);
    let cases: [(&[&str], &str); 10] = [
        (&["show.py"], "show.py"),
        (&["run", "--lang", "python", "show.py"], "show.py"),
        (&["run", "run"], "run"),
        (&["app"], "app"),
        (&["-c", show], "-c"),
        (&["run", "-c", show], "-c"),
        (&["-m", "show"], "show.py"),
        (&["-mshow"], "show.py"),
        (&["-m", "app"], "app/__main__.py"),
        (&["-"], "-"),
    ];
    for (words, name) in cases {
        let ran =
            folder.feed(&[words, &["run", "--fuel", "-c", "--help"]].concat(), if name == "-" { show } else { "" });
        ran.prints(&format!("__main__ ['{name}', 'run', '--fuel', '-c', '--help']\n"));
    }
    folder.run(&["show.py", "--version", "--", "x"]).prints("__main__ ['show.py', '--version', '--', 'x']\n");
    folder.run(&["-c", show, "--version", "--", "x"]).prints("__main__ ['-c', '--version', '--', 'x']\n");
}

#[test]
fn wrong_usage_has_status_two() {
    run(&["--version"]).prints(concat!("heddle ", env!("CARGO_PKG_VERSION"), "\n"));
    run(&["missing.py"]).fails(2, "", "can't open file 'missing.py'");
    run(&["dis"]).fails(2, "", "needs a FILE");
    for words in
        [&["--unknown"][..], &["-c"], &["--tier", "3", "-"], &["--memory-limit", "lots", "-"], &["--lang", "c", "-"]]
    {
        run(words).fails(2, "", "--help");
    }
}

#[test]
fn a_program_chooses_its_status() {
    run(&["-c", "exit()"]).prints("");
    run(&["-c", "print('out'); raise SystemExit('why')"]).fails(1, "out\n", "why");
    let ran = run(&["-c", "import sys; print(1); sys.exit(42)"]);
    assert_eq!((ran.status, &*ran.out, &*ran.err), (42, "1\n", ""));
    run(&["-m", "missing"]).fails(1, "", "No module named 'missing'");
    run(&["-c", "breakpoint()"]).fails(1, "", "no debugger");
}

#[test]
fn last_calls_and_finalizers_run_after_an_error() {
    let code = "import atexit\nclass A:\n  def __del__(self): print('del')\na = A()\natexit.register(print, 'exit')\n\
                file = open('kept', 'w'); file.write('unflushed')\n1 / 0";
    let folder = Folder::with(&[]);
    folder.run(&["-c", code]).fails(1, "exit\ndel\n", "ZeroDivisionError");
    assert_eq!(fs::read_to_string(folder.0.join("kept")).unwrap(), "unflushed");
}

#[test]
fn a_traceback_shows_each_call() {
    let folder = Folder::with(&[
        ("main.py", "import shapes\nprint('before')\nprint(shapes.area(2))\n"),
        ("shapes.py", "def area(radius):\n    return 3 * raduis ** 2\n"),
    ]);
    let report = r#"Traceback (most recent call last):
  File "main.py", line 3, in <module>
    print(shapes.area(2))
          ~~~~~~~~~~~^^^
  File "shapes.py", line 2, in area
    return 3 * raduis ** 2
               ^^^^^^
NameError: name 'raduis' is not defined. Did you mean: 'radius'?
"#;
    let ran = folder.run(&["main.py"]);
    assert_eq!((ran.status, &*ran.out, &*ran.err), (1, "before\n", report));
    run(&["-c", "from math import sqr"]).fails(1, "", "Did you mean: 'sqrt'?");
}

#[test]
fn a_program_can_replace_the_report() {
    let ran = run(&["-c", "import sys; sys.excepthook = lambda *info: print(info[1]); raise ValueError('mine')"]);
    assert_eq!((ran.status, &*ran.out, &*ran.err), (1, "mine\n", ""));
    assert_eq!(run(&["-c", "import sys; sys.excepthook = lambda *_: sys.exit(7); 1 / 0"]).status, 7);
    run(&["-c", "import sys; sys.excepthook = lambda *_: 1 / 0; raise ValueError('mine')"]).fails(
        1,
        "",
        "ValueError: mine",
    );
}

#[test]
fn a_syntax_error_runs_nothing() {
    let ran = Folder::with(&[("bad.py", "print('ran')\nprint('é', (1,\n")]).run(&["bad.py"]);
    let report = "  File \"bad.py\", line 2\n    print('é', (1,\n               ^\nSyntaxError: '(' was never closed\n";
    assert_eq!((ran.status, &*ran.out, &*ran.err), (1, "", report));
}

#[test]
fn limits_cannot_be_caught_and_keep_the_output() {
    let guarded = |body: &str| {
        format!("print('out')\nkept = []\nwhile True:\n  try:\n    while True: {body}\n  except BaseException: pass")
    };
    run(&["--time-limit", "0.3", "-c", &guarded("pass")]).fails(3, "out\n", "time limit");
    run(&["--fuel", "10000", "-c", &guarded("pass")]).fails(3, "out\n", "fuel limit");
    run(&["--memory-limit", "8MB", "-c", &guarded("kept.append([0] * 1000)")]).fails(3, "out\n", "memory limit");
    run(&["--fuel", "1000", "-c", "compile('x = 1\\n' * 5000, 'f', 'exec')"]).fails(3, "", "fuel limit");
    run(&["--fuel", "1000", "-c", "import atexit; atexit.register(sum, range(10**12), 0.5)"]).fails(
        3,
        "",
        "fuel limit",
    );
    run(&["--time-limit", "60", "--fuel", "10000", "--memory-limit", "8MB", "-c", "print(1)"]).prints("1\n");
}

#[test]
fn the_sandbox_admits_only_imports_beside_the_script() {
    let folder = Folder::with(&[("outside.py", ""), ("app/near/by.py", "print('near')"), ("app/data.txt", "secret")]);
    let attempt = |code: &str| {
        folder.write("app/main.py", format!("import math, sys, near.by\n{code}").as_bytes());
        folder.run(&["--sandbox", "app/main.py"])
    };
    attempt("").prints("near\n");
    attempt("open('app/data.txt')").fails(1, "near\n", "PermissionError");
    attempt("open(__file__)").fails(1, "near\n", "PermissionError");
    attempt("open('new', 'w')").fails(1, "near\n", "PermissionError");
    attempt("sys.path.append(sys.path[0] + '/..'); import outside").fails(1, "near\n", "No module named 'outside'");
    folder.run(&["--sandbox", "-c", "import outside"]).fails(1, "", "No module named 'outside'");
}

#[test]
fn imports_search_the_script_then_the_variable_then_the_library() {
    let folder = Folder::with(&[
        ("app/main.py", "import sys; sys.path.append('late'); import struct, both, extra, math; print(math.sqrt(4))"),
        ("app/struct.py", "print('own')"),
        ("app/both.py", "print('script')"),
        ("app/math/notes.txt", ""),
        ("more/both.py", "print('variable')"),
        ("more/extra.py", "print(__file__)"),
        ("late/math.py", "print('late')"),
    ]);
    let child = folder.command(&["app/main.py"]).env("PYTHONPATH", "more").spawn().unwrap();
    folder.finish(child).prints("own\nscript\nmore/extra.py\n2.0\n");
}

#[test]
fn a_module_runs_inside_its_package() {
    let tool = "from . import NAME; print(NAME, __name__, __package__, __spec__.name)";
    let folder = Folder::with(&[("kit/__init__.py", "NAME = 'kit'"), ("kit/tool.py", tool)]);
    folder.run(&["-m", "kit.tool"]).prints("kit __main__ kit kit.tool\n");
    folder.run(&["-m", "kit"]).fails(1, "", "No module named 'kit.__main__'");
}

#[test]
fn files_are_read_as_editors_save_them() {
    let folder = Folder::with(&[("dé jà/vu.py", "\u{feff}TEXT = '''é\r\nè'''\r\n")]);
    let program = "import vu\nif True:\n    print(vu.TEXT, 'ç')\n";
    let latin = [b"# coding: latin-1\n", &*program.chars().map(|letter| letter as u8).collect::<Vec<_>>()].concat();
    let texts = [
        format!("\u{feff}{program}"),
        program.replace('\n', "\r\n"),
        program.replace('\n', "\r"),
        program.trim().into(),
    ];
    for contents in texts.iter().map(String::as_bytes).chain([&*latin]) {
        folder.write("dé jà/naïve script", contents);
        folder.run(&["dé jà/naïve script"]).prints("é\nè ç\n");
    }
    folder.write("undeclared.py", b"print('\xe9')");
    folder.run(&["undeclared.py"]).fails(1, "", "Non-UTF-8 code");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with(&[]);
    let mut child = folder.start("while True: print('line')");
    drop(child.stdout.take());
    let ran = folder.finish(child);
    assert_eq!((ran.status, &*ran.err), (1, ""));
}

#[cfg(unix)]
#[test]
fn control_c_raises_keyboard_interrupt() {
    let folder = Folder::with(&[]);
    for waiting in ["while True: pass", "sum(iter(int, 1))", "input()"] {
        let mut child = folder.start(&format!("try:\n  print(flush=True)\n  {waiting}\nfinally:\n  print('tidied')"));
        let _open_input = child.stdin.take();
        assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
        folder.finish(child).fails(130, "tidied\n", "KeyboardInterrupt");
    }
}

#[test]
fn the_repl_reads_a_pipe() {
    let session =
        "1 + 1\n_ * 2\ndef f(x):\n    return [x,\n\n  'b']\n\nf(input())\na\nNone\n1 / 0\n)\nif f:\n    'end'";
    let ran = Folder::with(&[]).feed(&[], session);
    ran.fails(0, "2\n4\n['a', 'b']\n'end'\n", "SyntaxError: unmatched ')'");
    assert!(ran.err.contains("ZeroDivisionError"));
    assert_eq!(Folder::with(&[]).feed(&[], "exit(4)\nprint('never')\n").status, 4);
}

#[test]
fn tiers_and_collector_stress_change_nothing() {
    let (folder, code) = (Folder::with(&[]), "print(sum(len(str(n)) for n in range(300)))");
    ["0", "1", "2"].into_iter().for_each(|tier| folder.run(&["--tier", tier, "-c", code]).prints("790\n"));
    folder.finish(folder.command(&["-c", code]).env("HEDDLE_GC_STRESS", "1").spawn().unwrap()).prints("790\n");
}

#[test]
fn only_a_warm_listing_runs_the_program() {
    let program = "def outer(a):\n    return lambda b: a + b\nprint(sum(map(outer(1), range(100))))";
    let folder = Folder::with(&[("sum.py", program)]);
    let listings = [&["dis", "sum.py"][..], &["dis", "--lowered", "sum.py"], &["dis", "--warm", "sum.py"]]
        .map(|words| folder.run(words).out);
    assert!(listings.iter().all(|listing| listing.contains("function outer.<locals>.<lambda>(b)")), "{listings:#?}");
    let [stack, lowered, warm] = &listings;
    assert!(stack.starts_with("function <module>") && lowered.starts_with("function <module>") && stack != lowered);
    assert!(warm.strip_prefix("5050\n").is_some_and(|listing| listing != lowered), "{warm}");
}

#[test]
#[cfg(target_os = "linux")]
fn recursion_that_exhausts_the_address_space_raises_memory_error() {
    let program = "import sys
sys.setrecursionlimit(2**31 - 1)
def down(n): return down(n + 1) + 1
try: down(0)
except MemoryError: print('caught')";
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -v 2000000; exec \"$0\" -c \"$1\"", env!("CARGO_BIN_EXE_heddle"), program]);
    let output = shell.output().unwrap();
    assert_eq!(output.stdout, b"caught\n", "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn the_manual_of_the_assembly_runs() {
    let examples: Vec<_> = include_str!("../docs/assembly.md").split("```hasm\n").skip(1).collect();
    assert!(!examples.is_empty());
    for example in examples.iter().filter_map(|rest| rest.split("```").next()) {
        let printed = example.lines().find_map(|line| line.split_once("; prints ")).unwrap().1;
        let folder = Folder::with(&[("example.hasm", example)]);
        folder.run(&["example.hasm"]).prints(&format!("{printed}\n"));
        folder.feed(&["--lang", "assembly", "--sandbox", "-"], example).prints(&format!("{printed}\n"));
    }
}

#[test]
fn assembly_keeps_the_positions_of_its_source() {
    let folder = Folder::with(&[("p.py", "import sys\nprint(sys.argv[1:])\ndef f(x):\n    return 1 / x\nf(0)\n")]);
    let (direct, text) = (folder.run(&["p.py", "a"]), folder.run(&["dis", "--assembly", "p.py"]).out);
    let assembled = Folder::with(&[("p.hasm", &text)]).run(&["p.hasm", "a"]);
    assembled.fails(1, "['a']\n", "ZeroDivisionError");
    assert!(direct.err.contains("return 1 / x") && direct.err == assembled.err, "{}", assembled.err);
}

#[test]
fn malformed_assembly_runs_nothing() {
    let text = "hasm 1\nlanguage python\nfunction main()\nLoadGlobal print\nCall 0\n  Swap\nend\n";
    let folder = Folder::with(&[("a.HASM", text), ("b.hasm", "print(1)")]);
    folder.run(&["a.HASM"]).fails(1, "", "a.HASM:6:3: in main, instruction 2 (Swap): stack underflow");
    folder.run(&["b.hasm"]).fails(1, "", "b.hasm:1:1: expected 'hasm 1', not 'print'");
    folder.run(&["--lang", "python", "b.hasm"]).prints("1\n");
    folder.run(&["--lang", "assembly"]).fails(2, "", "no REPL");
}
