//! Bytecode that no compiler would write, but that is likely to pass the verifier and to run for a while.
//!
//! Most instructions would raise on random operands, so most statements catch what they raise, and go on.

mod control;
mod value;

use std::sync::{Arc, LazyLock};

use heddle::bytecode::Instruction::{self, *};
use heddle::bytecode::assembly::Assembly;
use heddle::bytecode::{
    self, Builder, CellOrigin, FunctionId, FunctionKind, Parameters, Source, Span, Verified, VerifyError,
};

use crate::corpus::Shelf;
use crate::random::Random;

const GLOBALS: [&str; 4] = ["a", "b", "c", "d"];
static SOURCE: LazyLock<Arc<Source>> = LazyLock::new(|| Source::new("generated", "first = line\n\tsécond(𝒳)\n"));

/// The assembly of a program, or the verifier's reason to refuse it.
pub fn program(random: &mut Random, shelf: &Shelf) -> String {
    match Generator::function(random, shelf, 0, &[]) {
        Ok(main) => Assembly { language: shelf.front_end.name().into(), main }.to_string(),
        Err(error) => error.to_string(),
    }
}

struct Generator<'a> {
    random: &'a mut Random,
    shelf: &'a Shelf,
    code: Builder,
    can_yield: bool,
    locals: Vec<bytecode::Local>,
    /// Locals that only arithmetic writes, so that they keep their sites on the fast paths.
    numbers: [bytecode::Local; 2],
    cells: Vec<bytecode::Cell>,
    own_cells: Vec<bytecode::Cell>,
    /// Each with the number of its positional parameters.
    functions: Vec<(FunctionId, u32)>,
    /// The labels that a jump may go to from here, each with its depth.
    targets: Vec<(bytecode::Label, u32)>,
    /// How many values an extent, a loop or a waiting method needs left alone.
    floor: u32,
    /// How many more constructs may be opened.
    budget: u32,
}

impl<'a> Generator<'a> {
    fn function(
        random: &'a mut Random,
        shelf: &'a Shelf,
        level: u32,
        outer_cells: &[bytecode::Cell],
    ) -> Result<Verified, VerifyError> {
        let (code, budget) = (Builder::new("f", SOURCE.clone()), 4 + random.below(30) as u32);
        let (locals, cells, own_cells, functions, targets) = Default::default();
        let mut this = Self {
            random,
            shelf,
            code,
            can_yield: false,
            locals,
            numbers: [bytecode::Local(0); 2],
            cells,
            own_cells,
            functions,
            targets,
            floor: 0,
            budget,
        };
        this.declare(level > 0, outer_cells);
        for _ in 0..this.random.below([5, 3, 0][level as usize]) {
            let nested = Generator::function(this.random, shelf, level + 1, &this.cells)?;
            let arity = nested.parameters.positional;
            this.functions.push((this.code.function(nested), arity));
        }
        if level == 0 {
            this.bind_globals();
            // Enough passes for the sites to elect, and at times to be demoted and to elect again.
            let passes = if this.random.one_in(30) { 400 } else { *this.random.pick(&[1, 4, 12]) };
            this.repeat(passes);
        } else {
            this.block();
        }
        this.leave();
        this.code.finish()
    }

    fn declare(&mut self, is_nested: bool, outer_cells: &[bytecode::Cell]) {
        let (random, code) = (&mut *self.random, &mut self.code);
        let mut parameters = Parameters::positional(if is_nested { random.count() } else { 0 });
        if is_nested && random.one_in(5) {
            parameters.positional_only = random.below(parameters.positional as usize + 1) as u32;
            (parameters.keyword_only, parameters.rest, parameters.named_rest) =
                (random.below(2) as u32, random.one_in(2), random.one_in(2));
        }
        code.set_parameters(parameters);
        self.can_yield = is_nested && random.one_in(3);
        if self.can_yield {
            use FunctionKind::*;
            code.set_kind(*random.pick(&[Generator, Generator, Coroutine, AsyncGenerator]));
        }
        random.one_in(2).then(|| code.set_resumable());
        random.one_in(8).then(|| code.expose_locals());
        for index in 0..parameters.count() + 1 + random.count() as usize {
            let local = code.local(*random.pick(&GLOBALS));
            random.one_in(3).then(|| code.share(local));
            self.locals.push(local);
            if random.one_in(4) {
                let origin = if index < parameters.count() { CellOrigin::Parameter(local) } else { CellOrigin::Empty };
                self.own_cells.push(code.cell(*random.pick(&["a", "__class__"]), origin));
            }
        }
        self.cells.extend(&self.own_cells);
        self.cells.extend(outer_cells.iter().take(3).map(|&outer| code.cell("b", CellOrigin::Captured(outer))));
        for &local in self.locals.iter().skip(parameters.count()).filter(|_| !random.one_in(5)) {
            code.push_constant(bytecode::Constant::int(local.0));
            code.emit(StoreLocal(local));
        }
        self.numbers = [bytecode::Constant::int(3), bytecode::Constant::float(1.5)].map(|start| {
            let local = code.local("n");
            code.push_constant(start);
            code.emit(StoreLocal(local));
            local
        });
    }

    fn bind_globals(&mut self) {
        for (index, name) in GLOBALS.into_iter().enumerate() {
            match self.functions.get(index) {
                Some(&(function, _)) => self.emit(MakeFunction(function)),
                None => self.constant(),
            }
            let name = self.code.name(name);
            self.emit(StoreGlobal(name));
        }
    }

    /// Pushes operands for as long as the instruction lacks them.
    fn emit(&mut self, instruction: Instruction) {
        while u64::from(self.code.depth()) < u64::from(self.floor) + instruction.stack_effect().0 {
            self.operand();
        }
        self.emit_as_is(instruction);
    }

    fn emit_as_is(&mut self, instruction: Instruction) {
        if self.random.one_in(8) {
            let [start, end] = [(); 2].map(|()| self.random.below(SOURCE.text().len() + 1) as u32);
            self.code.set_span(Span { start, end });
        }
        self.code.emit(instruction);
    }

    /// Pushes or pops until the stack has this depth.
    fn settle(&mut self, depth: u32) {
        while self.code.depth() != depth {
            if self.code.depth() < depth { self.constant() } else { self.consume() }
        }
    }
}
