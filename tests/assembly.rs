//! The text assembly, both ways, and what the verifier says of it. It needs no feature.

use heddle::bytecode::assembly::{self, Assembly, assemble};
use heddle::bytecode::{Builder, Constant, Fault, Instruction, Source};
use heddle::lang::{self, bare};
use heddle::text::TextBuf;
use heddle::{Limits, Tier, Vm};

fn file(language: &str, body: &str) -> String {
    format!("hasm 1\nlanguage {language}\nfunction main()\n{}\nend\n", body.replace(" / ", "\n"))
}

/// The value of a file, the last line of its report, or the limit that it met. The tiers have to agree.
fn run_file(text: &str) -> String {
    let source = Source::new("test.hasm", text);
    let front_end = lang::for_assembly(&source).unwrap();
    let [generic, elected, typed] = [Tier::Generic, Tier::Elected, Tier::Typed].map(|tier| {
        let shown = Vm::new(front_end.language()).enter(|cx| {
            cx.set_tier(tier);
            cx.set_limits(Limits { fuel: Some(100_000), ..Limits::default() });
            let code = front_end.assemble(cx, &source).and_then(|bytecode| front_end.link(cx, bytecode));
            let shown = match code.and_then(|code| front_end.run(cx, code)) {
                Ok(value) => bare::show(cx, value).map(|text| text.to_string()),
                Err(thrown) => cx.catch_any(thrown).and_then(|exception| front_end.report(cx, exception)),
            };
            shown.unwrap_or_else(|_| cx.halted().unwrap().to_string())
        });
        shown.unwrap().lines().last().unwrap_or_default().to_owned()
    });
    assert!(generic == elected && generic == typed, "{generic}\n{elected}\n{typed}");
    generic
}

/// ` / ` stands for a line break.
fn run(body: &str) -> String {
    run_file(&file("bare", body))
}

fn error(body: &str) -> String {
    assemble(&Source::new("", file("bare", body))).unwrap_err().to_string()
}

/// Writes a program and reads it back, which must give the same text again.
fn round_trip(program: &Assembly) -> Assembly {
    let text = program.to_string();
    let again = assemble(&Source::new("again.hasm", &text)).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    assert_eq!(again.to_string(), text);
    again
}

#[test]
fn the_smallest_instruction_set_has_direct_spellings() {
    let cases = [
        ("Constant 1 / StoreGlobal x / LoadGlobal x / DeleteGlobal x / Return", "1"),
        ("local x / Constant 1 / StoreLocal x / LoadLocal x / DeleteLocal x / Return", "1"),
        ("Constant 1 / Save / Constant 2 / Pop / ReturnSaved", "1"),
        ("ReturnSaved", "none"),
        ("Constant 1 / Dup / Constant 2 / Swap / Constant 3 / Rotate 3 / BuildList 4 / Return", "[1, 3, 2, 1]"),
        ("Constant 0 / BranchKeep false, out / Pop / Constant 1 / Jump out / out: / Return", "0"),
        ("Constant 7 / Constant true / Binary Add / Constant 2 / Binary Sub / Unary Neg / Return", "-6"),
        ("Constant 2 / Constant \"ab\" / Binary Mul / Return", "abab"),
        ("Constant () / Not / Return", "true"),
        ("Constant 1 / Constant \"1\" / Compare Eq / Constant true / Compare Ne / Return", "true"),
        ("Constant (1) / Constant (1, 2) / Compare Lt / Constant 1 / Compare Le / Return", "true"),
        ("Constant \"b\" / Constant \"a\" / Compare Gt / Constant 2 / Compare Ge / Return", "false"),
        ("Constant 1 / Constant (1) / Contains true / Constant (true) / Contains false / Return", "false"),
        ("Constant 1 / Constant true / Is true / Constant false / Is false / Return", "false"),
        ("function id(x) / LoadLocal x / Return / end / MakeFunction id / Constant 5 / Call 1 / Return", "5"),
        ("Constant 1 / BuildTuple 1 / Constant 2 / Constant (1) / Constant 3 / BuildDict 2 / Return", "{(1): 3}"),
        ("Constant (4, 5) / Iter / next: / ForNext done / Save / Jump next / done: / ReturnSaved", "5"),
        ("Constant (4, 5) / Constant -1 / GetItem / Return", "5"),
        ("Constant \"héllo\" / Constant 1 / Constant none / Constant 2 / Slice / Return", "él"),
        ("BuildDict 0 / Dup / Constant 1 / Constant 2 / SetItem ValueLast / Return", "{1: 2}"),
        ("Constant 1 / BuildList 1 / Dup / Constant 0 / DeleteItem / Return", "[]"),
    ];
    for (body, value) in cases {
        assert_eq!(run(body), value, "{body}");
    }
    if cfg!(feature = "python") {
        let appends = "BuildList 0 / Dup / GetAttr append / Constant 1 / Call 1 / Pop / Return";
        assert_eq!(run_file(&file("python", appends)), "[1]");
    }
}

#[test]
fn values_of_the_wrong_kind_raise() {
    let cases = [
        ("LoadGlobal x / Return", "NameError"),
        ("DeleteGlobal x / ReturnSaved", "NameError"),
        ("Constant 1 / Call 0 / Return", "TypeError"),
        ("function f() / ReturnSaved / end / MakeFunction f / Dup / Call 1 / Return", "TypeError"),
        ("Constant (1) / ForNext done / Return / done: / ReturnSaved", "TypeError"),
        ("BuildList 0 / Dup / BuildDict 1 / Return", "TypeError"),
        ("Constant 1 / GetAttr x / Return", "AttributeError"),
        ("Constant () / Constant 0 / GetItem / Return", "IndexError"),
        ("BuildDict 0 / Constant 0 / DeleteItem / ReturnSaved", "KeyError"),
        ("Constant () / Constant none / Dup / Constant 0 / Slice / Return", "ValueError"),
        ("Constant @missing / Return", "SystemError"),
        ("LoadGlobal error / Constant 7 / Call 1 / Raise", "Exception: 7"),
        ("BuildList 0 / Dup / Collect 0 / Format / Return", "RecursionError"),
        ("again: / Jump again", "fuel limit"),
    ];
    for (body, start) in cases {
        assert!(run(body).starts_with(start), "{body}: {}", run(body));
    }
}

#[test]
fn the_verifier_names_the_function_and_the_instruction() {
    const METHOD: &str = "a method must go from its load to its call untouched";
    let marks: String = (1..1000).map(|n| format!("extent e{n} mark depth 1 inside e{} / ", n - 1)).collect();
    let marks = format!("extent e0 mark depth 1 / {marks}Constant 1 / within e999 / ");
    let cases = [
        ("Constant 1 / Binary Add", ":5:1: in main, instruction 1 (Binary): stack underflow"),
        ("Constant 1 / Call 1", "(Call): stack underflow"),
        ("BuildList 1", "(BuildList): stack underflow"),
        ("BuildDict 2147483648", "(BuildDict): stack underflow"),
        ("function f() / Return / end", ":5:1: in f, instruction 0 (Return): stack underflow"),
        ("MakeFunction f", ":4:14: in main, instruction 0 (MakeFunction): no function f is defined before here"),
        ("Jump nowhere", ":4:6: in main: the label nowhere has no place"),
        ("grow: / Constant 1 / Jump grow", "(Jump): paths arrive with different stacks"),
        ("Constant 1", "(Constant): control runs past the last instruction"),
        ("", ":3:10: in main: control runs past the last instruction"),
        ("Constant 1 / Unpack 4294967295", "(Unpack): too many stack entries"),
        ("Constant 1 / Dup / Call 1, (1)", "(Call): invalid argument names"),
        ("Constant {1.5} / Return", "in main: invalid constant"),
        ("extent e handling depth 1 / Constant 1 / within e / Return", "removes a value that its extent keeps"),
        ("Constant 1 / LoadMethod m / Dup", METHOD),
        ("Constant 1 / Dup / CallMethod 0", METHOD),
        ("extent e catch h depth 1 / Constant 1 / LoadMethod m / within e / h: / ReturnSaved", METHOD),
        ("extent e mark depth 2 / Constant 1 / LoadMethod m / within e / ReturnSaved", METHOD),
        (&(marks.clone() + &"Dup / Pop / ".repeat(3000)), "too many instructions in deeply nested extents"),
        (&(marks + "kind Generator / Dup / " + &"Yield / ".repeat(20)), "too many yields in nested marks"),
    ];
    for (body, ending) in cases {
        assert!(error(body).ends_with(ending), "{body:.80}: {}", error(body));
    }
    let mut code = Builder::new("text", Source::new("", ""));
    code.constant(Constant::Str(TextBuf::from_encoded(vec![0xff])));
    assert_eq!(code.finish().unwrap_err().fault, Fault::InvalidConstant);
}

#[test]
fn mistakes_have_their_line_and_column() {
    let cases = [
        ("  Push 1", ":4:3: there is no instruction Push"),
        ("Pop 1", ":4:5: expected the end of the line, not '1'"),
        ("Branch true x", ":4:13: in main, instruction 0 (Branch): expected ',', not 'x'"),
        ("Unary Minus", "expected one of Neg, Pos, Invert, Abs, not 'Minus'"),
        ("Pick 4294967296", "the number is too large"),
        ("Constant \"é\\q\"", ":4:12: in main, instruction 0 (Constant): invalid escape"),
        ("Constant \"open", "the string is not closed on its line"),
        ("Constant b\"Ā\"", "U+0100 cannot stand here"),
        ("Constant \"\\u{110000}\"", "U+110000 cannot stand here"),
        ("Constant (1 2)", "expected ',' or ')', not '2'"),
        ("Constant infinity", "expected a constant, not 'infinity'"),
        ("local a, a", ":4:10: the local a is defined twice"),
        ("a: / a:", ":5:1: the label a is defined twice"),
        ("capture x", ":4:1: the top level has no cell to capture"),
        ("function f() / capture x", ":5:9: no cell x is defined before here"),
        ("function f(**a, b)", ":4:17: expected ')', not 'b'"),
        ("function f() / ReturnSaved", ":3:10: the function main has no 'end'"),
        ("ReturnSaved / end / Pop", ":6:1: expected the end of the file, not 'Pop'"),
        ("Pop at 1:1", ":4:5: a position needs a function that is 'in' a source"),
        (&format!("Constant {}", "(".repeat(100_000)), "too many nested constants"),
        (&format!("Constant {}", "9".repeat(5000)), "an integer this long has to be in hexadecimal"),
        (&"function f() / ".repeat(assembly::MAX_NESTING), "too many nested functions"),
    ];
    for (body, ending) in cases {
        assert!(error(body).ends_with(ending), "{body:.80}: {}", error(body));
    }
    let header = |text: &str| lang::for_assembly(&Source::new("h", text)).err().unwrap().to_string();
    assert_eq!(header(""), "h:1:1: expected 'hasm 1', not the end of the file");
    assert_eq!(header("; new\nhasm 2"), "h:2:6: this is version 2 of the format, and Heddle reads 1");
    assert!(header("hasm 1\nlanguage cobol").starts_with("h:2:10: there is no language cobol: this build has"));
}

#[test]
fn every_constant_comes_back_the_same() {
    let text: TextBuf = [0, 9, 10, 13, 34, 39, 59, 92, 0x7f, 0x301, 0xd800, 0xdc00, 0x10_ffff].into_iter().collect();
    let floats = [0.0, -0.0, 1e300, 5e-324, f64::INFINITY, f64::NEG_INFINITY, f64::NAN, -f64::NAN];
    let huge = dashu_int::IBig::from(-7).pow(9001);
    let mut items = vec![Constant::None, Constant::Ellipsis, Constant::Bool(true), Constant::Str(text)];
    items.extend(floats.map(Constant::float));
    items.extend([Constant::Int(-&huge), Constant::Int(huge), Constant::int(i64::MIN), Constant::Tuple(Vec::new())]);
    items.extend([Constant::Bytes((0..=255).collect()), Constant::Helper("a b".into())]);
    items.push(Constant::FrozenSet(vec![Constant::int(1), Constant::str("\\ud800")]));

    let mut code = Builder::new("", Source::new("a \"file\"", "no ending\r"));
    code.push_constant(Constant::Tuple(items));
    code.emit(Instruction::Return);
    let program = Assembly { language: "bare".into(), main: code.finish().unwrap() };
    let again = round_trip(&program).main;
    assert_eq!((&again.constants, again.source.text()), (&program.main.constants, "no ending\r"));
}

#[test]
fn every_declaration_comes_back_the_same() {
    let text = r##"hasm 1
language bare

source a
    text "one\n"
    text "twö"

source a#2

function main() in a at 1:1-2:5
    cell x
    cell x#2

    function "a b"(a, /, b, *rest, key, **named) in a#2 at 1:1-1:1
        qualified outer.<end>
        doc ("text")
        kind AsyncGenerator
        resumable
        exposes_locals
        local a#2, ""
        share b, a#2
        cell end = key
        capture x = x#2
        capture x#2
        extent E0 prompt L0 depth 1
        extent E1 mark depth 1 inside E0
        extent E2 handling depth 1
        extent E3 catch L0 depth 1 inside E2
        LoadLocal ""
      within E1
        LoadCell x
      outside
    L0:
        Call 1, ("key")
        TailReturn
    end

    function "a b"#2(*, key) at 2:1-2:2
        ReturnSaved
    end

    MakeFunction "a b"#2         at 1:4-2:1
    Return
end
"##;
    for variant in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n").replace("    ", "\t"))] {
        assert_eq!(assemble(&Source::new("", variant)).unwrap().to_string(), text);
    }
}

#[test]
fn functions_nest_without_the_native_stack() {
    let depth = assembly::MAX_NESTING - 1;
    let body = "function f() / ".repeat(depth) + &"ReturnSaved / end / ".repeat(depth) + "ReturnSaved";
    let program = assemble(&Source::new("", file("bare", &body))).unwrap();
    assert_eq!(round_trip(&program).main.with_nested().count(), assembly::MAX_NESTING);
}

#[cfg(feature = "python")]
#[test]
fn python_programs_lower_to_the_same_code() {
    use heddle::lang::FrontEnd;
    use heddle::lang::python::Python;

    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap();
    let files = files.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|own| own == "py"));
    for path in files {
        let source = Source::decode("case.py", &std::fs::read(&path).unwrap()).unwrap();
        let listings = Vm::new(Python.language()).enter(|cx| {
            let program = Assembly { language: "python".into(), main: Python.compile(cx, &source).unwrap() };
            [round_trip(&program).main, program.main].map(|bytecode| {
                let code = Python.link(cx, bytecode).unwrap();
                cx.disassemble(code).unwrap()
            })
        });
        let [assembled, compiled] = listings.unwrap();
        assert!(assembled == compiled, "{}", path.display());
    }
}
