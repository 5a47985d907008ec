//! A VM that runs Python snippets in one set of globals.

use heddle::bytecode::{Source, Verified};
use heddle::lang::python::{self, compile::compile};
use heddle::{Code, Context, Dict, Function, Key, Result, Tier, Value, Vm};

pub const TIERS: [Tier; 3] = [Tier::Generic, Tier::Elected, Tier::Typed];

pub fn globals<'v>(cx: &Context<'v>) -> Dict<'v> {
    static GLOBALS: Key = Key::new();
    if cx.stored(&GLOBALS).is_none() {
        cx.store(&GLOBALS, *Dict::new(cx));
    }
    cx.stored(&GLOBALS).and_then(Dict::exact).unwrap()
}

pub fn compiled(source: &str) -> Verified {
    compile(Source::new("<test>", source), Default::default()).unwrap_or_else(|error| panic!("{error:?} in\n{source}"))
}

/// The value of a program's last expression statement.
pub fn evaluate<'v>(cx: &mut Context<'v>, source: &str) -> Result<Value<'v>> {
    run(cx, compiled(source))
}

pub fn run<'v>(cx: &mut Context<'v>, bytecode: Verified) -> Result<Value<'v>> {
    let builtins = python::builtins(cx);
    let function = Function::new(cx, Code::new(cx, bytecode, globals(cx), builtins), &[])?;
    cx.call(*function, &[])
}

/// The `repr` of a value, or of an exception.
pub fn show<'v>(cx: &mut Context<'v>, outcome: Result<Value<'v>>) -> String {
    let value = outcome.unwrap_or_else(|thrown| *cx.catch_any(thrown).unwrap());
    let repr = python::builtins(cx).get_str(cx, "repr").unwrap();
    heddle::Str::of(cx.call(repr, &[value]).unwrap()).unwrap().to_string()
}

pub struct Python(pub Vm);

impl Python {
    pub fn at(tier: Tier) -> Self {
        let mut vm = Vm::new(&python::LANGUAGE);
        vm.enter(|cx| cx.set_tier(tier)).unwrap();
        Self(vm)
    }

    /// Runs a program, and shows its value or its exception.
    pub fn run(&mut self, source: &str) -> String {
        let shown = self.0.enter(|cx| {
            let outcome = evaluate(cx, source);
            show(cx, outcome)
        });
        shown.unwrap()
    }

    /// What the listing says of the first site of a global function that has this opcode.
    pub fn site(&mut self, function: &str, opcode: &str) -> String {
        let listing = self.0.enter(|cx| {
            let code = globals(cx).get_str(cx, function).and_then(Function::exact).unwrap().code(cx);
            cx.disassemble(code).unwrap()
        });
        let listing = listing.unwrap();
        let line =
            listing.lines().find(|line| line.contains(&format!(" {opcode} "))).unwrap_or_else(|| panic!("{listing}"));
        line.split_once("; ").map_or("", |(_, notes)| notes).to_owned()
    }
}
