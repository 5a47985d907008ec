//! Listings of typical code, and errors with their positions.

use heddle::bytecode::{Source, Verified};

use super::{Mode, Options, SyntaxError, SyntaxErrorKind, compile, decode};

fn build(text: &str, mode: Mode) -> Result<Verified, SyntaxError> {
    compile(Source::new("<test>", text), mode.into())
}

/// The listing of the first function in a module, and of those inside it.
fn listing(text: &str) -> String {
    fn list(function: &Verified) -> String {
        std::iter::once(function.to_string()).chain(function.functions.iter().map(list)).collect::<Vec<_>>().join("\n")
    }
    list(&build(text, Mode::Module).unwrap().functions[0])
}

fn error(text: &str) -> SyntaxError {
    build(text, Mode::Module).expect_err(text)
}

#[test]
fn conditions_become_branches() {
    insta::assert_snapshot!(listing(
        "def f(a, b, n):\n    while 0 <= a < n and not (b or a in [1, -2]):\n        a, b = b, a + 2 ** 4\n"
    ));
}

#[test]
fn comprehensions_run_inline_with_fresh_variables() {
    insta::assert_snapshot!(listing("def f(x):\n    return [lambda: x for x in x if x], x\n"));
}

#[test]
fn each_way_out_runs_the_finally_body() {
    insta::assert_snapshot!(listing(
        "def f(items):\n    for item in items:\n        try:\n            return item()\n        \
         except E as e:\n            continue\n        finally:\n            done()\n"
    ));
}

#[test]
fn methods_reach_super_and_private_names() {
    insta::assert_snapshot!(listing("class A(B):\n    def f(self):\n        self.__x = super().f(key=1)\n"));
}

#[test]
fn errors_have_cpythons_words_and_positions() {
    let sources = [
        "return",
        "class A:\n  break",
        "def f():\n  await x",
        "def f():\n  [(yield) for x in y]",
        "def f():\n  [x async for x in y]",
        "async def f():\n  yield\n  return 1",
        "def f(a, a): pass",
        "def f(a=1, b): pass",
        "def f():\n  x = 1\n  global x",
        "def f():\n  nonlocal x",
        "def f():\n  from a import *",
        "[i := 0 for i in x]",
        "f(a=1, a=2)",
        "f(a=1, 2)",
        "f() = 1",
        "None = 1",
        "a + 1 += 1",
        "del f()",
        "*a, *b = c",
        "x = (1,\ny = 2",
        "x = [1)",
        "x = 1)",
        "x = [1 2]",
        "x = 'abc",
        "x = 012",
        "x = 1 +",
        "x = 1 € 2",
        "print 'a'",
        "if x\n  pass",
        "if x = 1:\n  pass",
        "if x:\npass",
        "x\n  y",
        "if x:\n    a\n  b",
        "if x:\n\ta\n        b",
        "try:\n  a\nb",
        "try: a\nexcept: b\nexcept E: c",
        "for x in y:\n  try: a\n  except* E: break",
        "match x:\n  case a: pass\n  case 1: pass",
        "match x:\n  case [a, a]: pass",
        "match x:\n  case [a] | [b]: pass",
        "x = 1\nfrom __future__ import annotations",
        "def f[T, T](): pass",
    ];
    let report = sources.map(|text| {
        let error = error(text);
        let place = Source::new("", text).locate(error.span.start);
        format!("{text:?}\n    {}:{} {:?}: {error}", place.line, place.column + 1, error.kind)
    });
    insta::assert_snapshot!(report.join("\n"));
}

#[test]
fn unfinished_input_is_told_from_wrong_input() {
    for text in
        ["if x:\n", "f(1,\n", "x = [1 +\n", "'''a\n", "f'''a\n", "x = \\\n", "try:\n  a\n", "@d\n", "match x:\n"]
    {
        assert!(error(text).incomplete, "{text:?}");
    }
    for text in ["1 +\n", "'a\n", "f(1 2,\n", "if x:\ny\n", ")\n", "if x\n"] {
        assert!(!error(text).incomplete, "{text:?}");
    }
}

#[test]
fn deep_source_compiles_or_is_refused_on_a_small_stack() {
    let check = || {
        let chains = [("", "+x"), ("-", ""), ("not ", ""), ("", ".a"), ("", "()"), ("", "**x"), ("x if x else ", "")];
        for (before, after) in chains {
            let chain = |length| format!("{}x{}", before.repeat(length), after.repeat(length));
            assert!(build(&chain(3000), Mode::Eval).is_ok(), "{before}x{after}");
            assert_eq!(error(&chain(100_000)).message, "expression is nested too deeply");
        }
        assert_eq!(error(&format!("{}x", "lambda a, b: ".repeat(3000))).message, "too many nested scopes");
        assert_eq!(error(&format!("with {}x: pass", "x, ".repeat(3000))).message, "too many statically nested blocks");
        let brackets = error(&"[".repeat(5000));
        assert_eq!((brackets.message.as_str(), brackets.span.start), ("too many nested parentheses", 200));
        assert!(build(&format!("if x: pass\n{}", "elif x: pass\n".repeat(20_000)), Mode::Module).is_ok());
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(check).unwrap().join().unwrap();
}

#[test]
fn nested_finally_bodies_cannot_multiply_without_bound() {
    let levels = (0..60).map(|depth| format!("{0}try: x\n{0}finally:\n", " ".repeat(depth)));
    let text = levels.collect::<String>() + &" ".repeat(60) + "x";
    assert_eq!(error(&text).message, "too many ways out of nested 'finally' blocks");
}

#[test]
fn a_poll_can_stop_compiling() {
    let mut left = 2;
    let mut poll = || {
        left -= 1;
        left > 0
    };
    let result = compile(Source::new("<test>", "a\nb\nc"), Options { poll: Some(&mut poll), ..Options::default() });
    assert_eq!((result.unwrap_err().kind, left), (SyntaxErrorKind::Interrupted, 0));
}

#[test]
fn surrogate_escapes_survive() {
    let function = build(r"'\ud800\\ud801\ufffd' f'\U0000dfff'", Mode::Eval).unwrap();
    let expected = [0xd800].into_iter().chain(r"\ud801".chars().map(u32::from)).chain([0xfffd, 0xdfff]);
    assert_eq!(function.constants, [heddle::bytecode::Constant::Str(expected.collect())]);
}

#[test]
fn files_are_decoded_by_mark_and_comment() {
    assert_eq!(decode(b"\xef\xbb\xbfa\r\nb\rc").unwrap(), "a\nb\nc");
    assert_eq!(decode(b"#!python\n# -*- coding: latin-1 -*-\n\xe9").unwrap().chars().last(), Some('é'));
    assert_eq!(decode(b"a\n\xe9").unwrap_err().line, 2);
    assert_eq!(decode(b"# coding=klingon").unwrap_err().message, "unknown encoding: klingon");
    assert_eq!(decode(b"a\0").unwrap_err().message, "source code cannot contain null bytes");
}
