//! What can be fuzzed: how each target's inputs are made, and what must hold for them.

use std::path::Path;

use heddle::Tier;
use heddle::bytecode::Source;
use heddle::bytecode::assembly::{self, assemble};
use heddle::lang::{self, FRONT_ENDS, FrontEnd, Program};

use crate::corpus::Corpus;
use crate::random::Random;
use crate::{execute, generate, mutate};

#[derive(Clone, Copy)]
pub enum Target {
    /// Damaged assembly. What is read has to come back the same when it is written.
    Assembler,
    /// Strange bytecode, in each language. What is verified runs at each tier.
    Verifier,
    /// Damaged source. What compiles is lowered, and runs.
    Compiler(&'static dyn FrontEnd),
}

impl Target {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Assembler, Self::Verifier].into_iter().chain(FRONT_ENDS.iter().copied().map(Self::Compiler))
    }

    pub fn named(name: &str) -> Result<Self, String> {
        let names = || Self::all().map(Self::name).collect::<Vec<_>>().join(", ");
        Self::all().find(|target| target.name() == name).ok_or_else(|| format!("the targets are {}", names()))
    }

    /// Those whose inputs have a file's extension, if any do.
    pub fn for_file(file: &Path) -> Option<Vec<Self>> {
        let extension = file.extension()?;
        Some(Self::all().filter(|target| extension == target.extension()).collect())
            .filter(|found: &Vec<_>| !found.is_empty())
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Assembler => "assembler",
            Self::Verifier => "verifier",
            Self::Compiler(front_end) => front_end.name(),
        }
    }

    pub fn extension(self) -> &'static str {
        if let Self::Compiler(front_end) = self { front_end.extension() } else { assembly::EXTENSION }
    }

    pub fn input(self, corpus: &Corpus, seed: u64) -> Vec<u8> {
        let random = &mut Random(seed);
        let shelf = random.pick(&corpus.0);
        let program = |random: &mut Random| match random.pick_any(&shelf.programs) {
            Some(program) if matches!(self, Self::Compiler(_)) => mutate::excerpt(random, program).to_owned(),
            Some(program) if random.one_in(4) => program.clone(),
            _ => generate::program(random, shelf),
        };
        let text = program(random);
        match self {
            Self::Verifier if random.one_in(2) => text.into_bytes(),
            Self::Verifier => mutate::instructions(random, &text).into_bytes(),
            _ => {
                let donor = program(random);
                mutate::tokens(random, &text, &donor)
            }
        }
    }

    /// Whether the input was accepted. It panics if the input shows a fault.
    pub fn check(self, input: &[u8]) -> bool {
        match self {
            Self::Assembler => check_assembler(input),
            Self::Verifier => check_verifier(input),
            Self::Compiler(front_end) => check_compiler(front_end, input),
        }
        .is_some()
    }
}

fn check_assembler(input: &[u8]) -> Option<()> {
    let text = assemble(&Source::decode("input", input).ok()?).ok()?.to_string();
    let again = assemble(&Source::new("output", &text)).expect("what is written can be read");
    assert!(again.to_string() == text, "the text changes as it is read and written");
    Some(())
}

fn check_verifier(input: &[u8]) -> Option<()> {
    let text = Source::decode("input", input).ok()?;
    let front_end = assemble(&text).and_then(|_| lang::for_assembly(&text)).ok()?;
    let [generic, elected, typed] = [Tier::Generic, Tier::Elected, Tier::Typed].map(|tier| {
        execute::program(front_end, tier, input.len(), |cx| {
            let code = front_end.assemble(cx, &text).and_then(|main| front_end.link(cx, main))?;
            front_end.run(cx, code)
        })
    });
    // Where addresses and identities can be seen, two runs need not agree.
    let is_repeatable =
        front_end.name() == "bare" && !["BuildSet", " Is "].iter().any(|word| text.text().contains(word));
    if let (true, Some(generic), Some(elected), Some(typed)) = (is_repeatable, generic, elected, typed) {
        assert!(generic == elected && generic == typed, "the tiers disagree:\n{generic}\n{elected}\n{typed}");
    }
    Some(())
}

fn check_compiler(front_end: &'static dyn FrontEnd, input: &[u8]) -> Option<()> {
    let (program, mut is_compiled) = (Program::File { path: "input".into(), contents: input.to_vec() }, false);
    execute::program(front_end, Tier::Typed, input.len(), |cx| {
        let source = front_end.read(cx, &program)?;
        front_end.prompt().map(|prompt| prompt.needs_more(cx, source.text()));
        let bytecode = front_end.compile(cx, &source)?;
        is_compiled = true;
        let code = front_end.link(cx, bytecode)?;
        cx.disassemble(code)?;
        front_end.evaluate(cx, &source, None)
    });
    is_compiled.then_some(())
}
