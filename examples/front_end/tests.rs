use heddle::bytecode::Source;
use heddle::lang::{FrontEnd, bare};
use heddle::{Limits, Vm};

use crate::Twine;

/// A program's value, the report of its error, or the limit that it met.
fn run(text: &str) -> String {
    let shown = Vm::new(Twine.language()).enter(|cx| {
        cx.set_limits(Limits { fuel: Some(10_000), ..Limits::default() });
        let shown = match Twine.evaluate(cx, &Source::new("test", text), None) {
            Ok(value) => bare::show(cx, value).map(|text| text.to_string()),
            Err(thrown) => cx.catch_any(thrown).and_then(|exception| Twine.report(cx, exception)),
        };
        shown.unwrap_or_else(|_| cx.halted().unwrap().to_string())
    });
    shown.unwrap()
}

#[test]
fn the_programs_run() {
    assert_eq!(run(&format!("{} product + by_two()", include_str!("tour.twine"))), "15511210043330985984000006");
    assert_eq!(run(&include_str!("fib.twine").replace("print(fib(34))", "fib(15)")), "610");
}

#[test]
fn closures_share_variables_through_any_depth() {
    assert_eq!(run("let f = fn(a) { fn() { fn() { a = a + 1 }() }() return a } f(1)"), "2");
    let each_pass = "let i = 0 while i < 3 { let j = i if i == 1 { kept = fn() { return j } } i = i + 1 } kept()";
    assert_eq!(run(each_pass), "1");
}

#[test]
fn errors_have_their_places() {
    assert_eq!(run("let x = 1\nlet = 2"), "SyntaxError: test:2:5: expected a name\n");
    assert_eq!(run("fn() {"), "SyntaxError: test:1:7: expected a value\n");
    assert!(
        ["(", "f(", "fn() { ", "if 1 { "].iter().all(|piece| run(&piece.repeat(9999)).contains("too much nesting"))
    );
    assert_eq!(run("try { 1 / 0 } catch error { error }"), "ZeroDivisionError(\"division by zero\")");
    let report = "Traceback (most recent call last):\n  test:2:1, in <program>\n    f(0)\n  test:1:26, in f\n    \
                  let f = fn(n) { return 1 / n }\nZeroDivisionError: division by zero\n";
    assert_eq!(run("let f = fn(n) { return 1 / n }\nf(0)"), report);
}

#[test]
fn limits_hold() {
    assert_eq!(run("while 1 { try { while 1 {} } catch error {} }"), "fuel limit exceeded");
}

#[test]
fn the_tutorial_quotes_this_code() {
    let code = [include_str!("main.rs"), include_str!("compile.rs")].concat();
    let quotes = include_str!("../../docs/front-ends.md").split("```rust\n").skip(1);
    let quotes: Vec<_> = quotes.filter_map(|rest| rest.split("```").next()).collect();
    assert!(!quotes.is_empty());
    quotes.iter().for_each(|quote| assert!(code.contains(quote), "{quote}"));
}
