//! Kiwi as a library, which needs neither Python nor the command line.

#![cfg(feature = "kiwi")]

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, io};

use heddle::bytecode::Source;
use heddle::lang::kiwi::Kiwi;
use heddle::lang::{Ending, FrontEnd, Program};
use heddle::{Clock, FileKind, Host, Stream, SystemHost, Vm};

/// Keeps standard output, and grants source files and the clock.
#[derive(Clone, Default)]
struct Recorder(Arc<Mutex<Vec<u8>>>);

impl Host for Recorder {
    fn write_stream(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        self.0.lock().unwrap().extend(bytes.iter().filter(|_| stream == Stream::Output));
        Ok(())
    }

    fn read_source(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        fs::read(path)
    }

    fn source_kind(&mut self, path: &Path) -> io::Result<FileKind> {
        SystemHost::new().source_kind(path)
    }

    fn time(&mut self, clock: Clock) -> io::Result<Duration> {
        SystemHost::new().time(clock)
    }

    fn sleep(&mut self, duration: Duration) -> io::Result<()> {
        SystemHost::new().sleep(duration)
    }
}

fn run(path: PathBuf) -> (Ending, String) {
    let recorder = Recorder::default();
    let invocation = Program::File { contents: fs::read(&path).unwrap(), path }.into();
    let ending = Vm::new(Kiwi.language()).enter(|cx| {
        cx.set_host(recorder.clone());
        let source = Kiwi.prepare(cx, &invocation).and_then(|()| Kiwi.read(cx, &invocation.program));
        let outcome = source.and_then(|source| Kiwi.evaluate(cx, &source, None).map(drop));
        Kiwi.conclude(cx, outcome)
    });
    (ending.unwrap(), String::from_utf8_lossy(&recorder.0.lock().unwrap()).into_owned())
}

#[test]
fn the_cases_run_in_a_host() {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/kiwi")).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let cases: Vec<_> = paths.filter(|path| path.extension().is_some_and(|extension| extension == "kiwi")).collect();
    assert!(!cases.is_empty());
    for case in cases {
        let expected = fs::read_to_string(case.with_extension("out")).unwrap();
        assert_eq!(run(case.clone()), (Ending::Exited(0), expected), "{}", case.display());
    }
}

#[test]
fn a_small_native_stack_gives_an_error() {
    let source = Source::new("<deep>", format!("{}1{}", "[with () do ".repeat(120), " end]".repeat(120)));
    let compile = move || Vm::new(Kiwi.language()).enter(|cx| Kiwi.compile(cx, &source).is_err());
    assert!(std::thread::Builder::new().stack_size(160 << 10).spawn(compile).unwrap().join().unwrap().unwrap());
}

/// Plain functions must compile to nothing that Python's would not have.
#[test]
fn hot_code_needs_no_helper_and_no_null() {
    let text = "struct P fn new(x) @x = x end end\n\
                fn f(items, n)\n  total = 0\n  for item in items do\n    next when item == null\n    \
                total += P.new(item).x % n\n  end\n  total\nend";
    let listing = Vm::new(Kiwi.language()).enter(|cx| {
        let main = Kiwi.compile(cx, &Source::new("<hot>", text)).ok().unwrap();
        main.functions.iter().find(|function| function.name == "f").unwrap().to_string()
    });
    let listing = listing.unwrap();
    assert!(!listing.contains('@') && !listing.contains("LoadMethod") && !listing.contains("Cell"), "{listing}");
    assert_eq!(listing.matches("Constant none").count(), 1, "{listing}");
}
