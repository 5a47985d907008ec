//! Koskari under each of the commands and limits, and its error reports.

use super::{Folder, Run};

const FIB: &str = "\
define-syntax twice (syntax-rules [] [(_ form) (begin form form)])
define fib [n]:
  if (< n 2):
    n
  else:
    + (fib (- n 1)) (fib (- n 2))
twice (print (fib 10) '(a b:) (reset (+ 1 (shift k (k (k 1))))))
";
const FIB_OUTPUT: &str = "55 (a b) 3\n55 (a b) 3\n";

fn run_with(options: &[&str], program: &str) -> Run {
    Folder::with(&[("main.ki", program)]).run(&[options, &["main.ki"]].concat())
}

#[test]
fn tail_calls_take_no_memory() {
    let program = "\
define even? [n] (or (== n 0) (odd? (- n 1)))
define odd? [n] (and (!= n 0) (even? (- n 1)))
print (even? 10000000)
";
    run_with(&["--memory-limit", "16MB"], program).prints("True\n");
}

#[test]
fn the_first_double_dash_is_no_argument() {
    let folder = Folder::with(&[("main.ki", "import sys\nprint (item-slice sys.argv 1)")]);
    folder.run(&["main.ki", "20", "--", "-v", "--"]).prints("['20', '-v', '--']\n");
}

#[test]
fn help_shows_how_a_built_in_form_is_written() {
    run_with(&[], "help unless").prints("compile/unless\n    Accepts\n        (unless TEST BODY…)\n");
}

#[test]
fn recursion_goes_as_deep_as_the_limit_allows() {
    let program = "\
import sys
define depth [n] (if (== n 0) 0 (+ 1 (depth (- n 1))))
print (try (depth 1000000) ([RecursionError] \"too deep\"))
sys.setrecursionlimit 1100000
print (depth 1000000)
";
    run_with(&[], program).prints("too deep\n1000000\n");
}

/// If each resumption left anything behind, the next capture would have to copy it.
#[test]
fn a_generator_of_shifts_keeps_its_continuations_small() {
    let program = "\
define emit [item] (shift k (cons item k))
print:
  let sum [[step (reset (for-each [i (range 100000)] (emit i)) nil)] [total 0]]:
    if (nil? step) total (sum ((cdr step)) (+ total (car step)))
";
    run_with(&["--memory-limit", "16MB", "--fuel", "2000000"], program).prints("4999950000\n");
}

#[test]
fn no_handler_stops_a_limit() {
    let endless = "print 1\nwhile True (try (while True 1) (except: 2))";
    run_with(&["--fuel", "10000"], endless).fails(3, "1\n", "fuel limit exceeded");
    run_with(&["--time-limit", "0.5"], "(inline-macro (while True 1))").fails(3, "", "time limit exceeded");
    let growing = "define all nil\nwhile True (try (set! all (cons 1 all)) (except: 2))";
    run_with(&["--memory-limit", "16MB"], growing).fails(3, "", "memory limit exceeded");
}

#[test]
fn the_sandbox_allows_only_imports_from_the_program_s_folder() {
    let program = "\
import near
import plain
define-environ HOME
for-each [action #({(open \"near.ki\")} {(run-process \"true\")} {HOME})]:
  print (try (action) ([PermissionError] (+ near.word plain.word)))
";
    let folder =
        Folder::with(&[("main.ki", program), ("near.ki", "define word \"de\""), ("plain.py", "word = 'nied'")]);
    folder.run(&["--sandbox", "main.ki"]).prints("denied\ndenied\ndenied\n");
}

#[test]
#[cfg(unix)]
fn a_bash_fence_is_a_function_unless_it_is_immediate() {
    let program = "define later ```bash\necho $1\n```\ndefine now ```bash immediate: True\necho now\n```\n";
    run_with(&[], &format!("{program}print (later \"$(a) b\").text now.text sep: \"\"")).prints("$(a) b\nnow\n\n");
    reports("define script ```bash slowly: True\ntrue\n```", "FenceError: fence/bash got unknown options: slowly");
}

#[test]
fn a_listing_runs_nothing_and_its_assembly_runs_again() {
    let folder = Folder::with(&[("fib.ki", FIB)]);
    let listing = folder.run(&["dis", "fib.ki"]).out;
    assert!(listing.contains("function fib(n)") && listing.contains("Capture") && !listing.contains("55"), "{listing}");
    assert!(folder.run(&["dis", "--warm", "fib.ki"]).out.contains("fib(n)"));
    folder.write("fib.hasm", folder.run(&["dis", "--assembly", "fib.ki"]).out.as_bytes());
    folder.run(&["fib.hasm"]).prints(FIB_OUTPUT);
}

#[test]
fn a_profile_counts_calls_and_shows_lines() {
    let run = run_with(&["profile"], FIB);
    assert_eq!(run.out, FIB_OUTPUT);
    let is_fib = |line: &str| line.trim_start().starts_with("354 ") && line.ends_with("main.ki:2");
    assert!(run.err.lines().any(is_fib) && run.err.contains("+ (fib (- n 1)) (fib (- n 2))"), "{run:?}");
}

#[test]
fn a_folder_of_programs_is_a_suite() {
    let folder = Folder::with(&[("suite/fib.ki", FIB), ("suite/fib.out", FIB_OUTPUT)]);
    assert!(
        matches!(folder.run(&["bench", "suite", "--runs", "2"]), run if run.status == 0 && run.out.contains("fib"))
    );
    folder.write("suite/fib.out", b"56\n");
    assert_eq!(folder.run(&["bench", "suite", "--runs", "2"]).status, 1);
}

#[test]
fn the_repl_shows_values_and_outlives_errors() {
    let session = "define double [x]:\n  * x 2\n\ndouble 4\n(car 1)\n(let)\n)\n(+ _\n 2)\n#[\"a\" 'b]\nexit\nprint 1\n";
    let run = Folder::with(&[]).feed(&["--lang", "koskari"], session);
    run.fails(0, "8\n10\n#[\"a\" b]\n", "ReaderSyntaxError");
    assert!(run.err.contains("TypeError") && run.err.contains("SyntaxMatchError"), "{run:?}");
}

/// Checks that a program prints 1, and then fails with a report that holds some text.
#[track_caller]
fn reports(program: &str, text: &str) {
    let run = run_with(&[], &format!("print 1\n{program}"));
    assert!((run.status, &*run.out) == (1, "1\n") && run.err.contains(text), "{run:?}");
}

#[test]
fn errors_show_their_place() {
    reports("print (+ 1 (car 2))", "line 2, in <module>\n    print (+ 1 (car 2))\n               ^^^^^^^\nTypeError");
    reports("print (1 2]", "File \"main.ki\", line 2\n    print (1 2]\n              ^\n");
    reports(
        "define-syntax outer (syntax-rules [] [(_ x) (let [[y]] x)])\nprint (outer 2)",
        "-> main.ki:3:7\n    print (outer 2)\n          ^^^^^^^^^\nin the expansion of 'outer'",
    );
}

#[test]
fn source_and_macros_that_never_end_are_refused() {
    reports(&"(".repeat(100_000), "forms are nested more than 2000 deep");
    for template in ["(again)", "((again))", "(+ 1 (again))"] {
        reports(&format!("define-syntax again (syntax-rules [] [(_) {template}])\n(again)"), "expansion does not end");
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let program = "when True:\n\tprint \"\"\"é\nè\"\"\"\n";
    for text in [program.into(), format!("\u{feff}{program}"), program.replace('\n', "\r\n")] {
        Folder::with(&[("dé jà.ki", &text)]).run(&["dé jà.ki"]).prints("é\nè\n");
    }
}
