//! `heddle profile`.

use std::io::Read;

use crate::{Folder, json};

const SHAPES: &str = "
def measure(self, before): [setattr(self, name, 1) for name in [*'abcde'[:before], 'size']]
shapes = [type(name, (), {'__init__': measure})(n) for n, name in enumerate('Circle Square Line Star Ring Cross'.split())]
def total():
    sum = 0
    for shape in shapes * 200:
        sum += shape.size
        pair = [sum] + [0]
    return sum
print(total())
";

/// It stays busy for a twentieth of a second, under a name that is markup in several formats.
const BUSY: &str = r#"
import time
def busy():
    end = time.monotonic() + 0.05
    while time.monotonic() < end: pass
busy.__code__ = busy.__code__.replace(co_qualname='<b>&"\x1b[2J')
busy()
"#;

#[test]
fn the_report_names_the_line_and_the_types_of_a_site_that_sees_many() {
    let texts = ["main.py:7", "| sum += shape.size", "more shapes", "Circle", "Square", "Line", "Star", "Ring"];
    let run = Folder::with(&[("main.py", SHAPES)]).run("profile main.py").expect(0, &texts);
    assert_eq!(run.out, "1200\n");
    let sites = run.err.split_once("\nSites\n").unwrap().1;
    assert!(sites.find("never specialised").unwrap() < sites.find("more shapes").unwrap(), "{sites}");
}

#[test]
fn json_is_versioned_and_goes_to_a_file() {
    let folder = Folder::with(&[("main.py", SHAPES)]);
    assert_eq!(folder.run("profile --json --output out.json main.py").expect(0, &[]).err, "");
    let profile = json(&folder.read("out.json"));
    assert_eq!((profile["format"].as_str(), profile["version"].as_u64()), (Some("heddle-profile"), Some(1)));
    let site = profile["sites"].as_array().unwrap().iter().find(|site| site["opcode"] == "GetAttr").unwrap();
    assert_eq!((site["line"].as_u64(), site["runs"].as_u64()), (Some(7), Some(1200)));
    let function = &profile["functions"][site["function"].as_u64().unwrap() as usize];
    assert_eq!((function["name"].as_str(), function["calls"].as_u64()), (Some("total"), Some(1)));
}

#[test]
fn one_function_is_annotated() {
    let folder = Folder::with(&[("main.py", SHAPES)]);
    folder.run("profile --annotate total main.py").expect(0, &["   7 | sum += shape.size", "1,200", "GetAttr"]);
    folder.run("profile --annotate otal main.py").expect(2, &["no function named 'otal' ran"]);
}

#[test]
fn samples_find_the_busy_function_and_its_name_stays_text() {
    let folder = Folder::with(&[("main.py", BUSY)]);
    for mode in ["", "--sample"] {
        let run = folder.run(&format!("profile {mode} --flamegraph out.svg --pprof out.pb.gz main.py"));
        let report = run.expect(0, &[r#"<b>&"\u{1b}[2J"#]).err;
        assert_eq!(report.contains("Opcodes"), mode.is_empty());
        let picture = folder.read("out.svg");
        assert!(picture.contains(r#"&lt;b&gt;&amp;"\u{1b}[2J (main.py:3)"#), "{picture}");
        assert!(!picture.contains("<b>") && !picture.contains('\x1b') && !report.contains('\x1b'));
        let (file, mut export) = (std::fs::File::open(folder.0.path().join("out.pb.gz")).unwrap(), Vec::new());
        flate2::read::GzDecoder::new(file).read_to_end(&mut export).unwrap();
        assert!(export.starts_with(b"\x32\x00\x32\x07samples") && String::from_utf8_lossy(&export).contains("<b>&"));
    }
}

#[test]
fn the_report_comes_after_a_failure_or_a_limit() {
    let folder = Folder::with(&[("fail.py", "def f(): 1 / 0\nf()"), ("spin.py", "def f():\n  while 1: pass\nf()")]);
    folder.run("profile fail.py").expect(1, &["ZeroDivisionError", "Profile:", "fail.py:1"]);
    folder.run("profile --fuel 1000 spin.py").expect(3, &["fuel limit", "Profile:", "spin.py:2"]);
    folder.run("profile -c 'raise SystemExit(7)'").expect(7, &["Profile:"]);
    folder.run("profile -c 'def'").expect(1, &["SyntaxError", "Profile:"]);
    assert_eq!(folder.run("profile -o no/where -c 'print(1)'").expect(2, &["can't write 'no/where'"]).out, "");
}

#[cfg(unix)]
#[test]
fn the_report_comes_after_an_interrupt() {
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    let folder = Folder::with(&[("main.py", "print(flush=True)\nwhile True: pass")]);
    let mut child = folder.command("profile main.py").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    crate::Run::from(child.wait_with_output().unwrap()).expect(130, &["KeyboardInterrupt", "Profile:"]);
}
