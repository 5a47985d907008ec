//! The stack along every path through a function.

use super::{Fault, MAX_SLOTS, place_of, require};
use crate::bytecode::{Bytecode, ExtentId, ExtentKind, Instruction, Statement};

/// What a function may spend on something whose cost is the product of two of its counts. It keeps
/// verifying and lowering linear, and is far more than a compiler's output needs.
struct Allowance(usize, &'static str);

impl Allowance {
    fn spend(&mut self) -> Result<(), Fault> {
        self.0 = self.0.checked_sub(1).ok_or(Fault::TooLarge(self.1))?;
        Ok(())
    }
}

/// What the verifier knows of the stack before an instruction.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Stack {
    pub depth: u32,
    /// The position of the load whose method is the topmost one still waiting for its call.
    method: Option<u32>,
}

/// Follows every path through a function.
struct Tracer<'a> {
    function: &'a Bytecode,
    statements: &'a [Statement],
    places: &'a [Option<usize>],
    stacks: Vec<Option<Stack>>,
    unvisited: Vec<usize>,
    /// For the extents and the waiting methods that an exception passes, from each instruction.
    unwinding: Allowance,
    /// For the marks that each yield leaves and enters again.
    yielding: Allowance,
}

pub(super) fn trace_stacks(
    function: &Bytecode,
    statements: &[Statement],
    places: &[Option<usize>],
) -> Result<Vec<Option<Stack>>, (usize, Fault)> {
    // A rewriting gets the allowances of the original, and spends no more than that did.
    let length = function.statements.len();
    let mut tracer = Tracer {
        function,
        statements,
        places,
        stacks: vec![None; statements.len()],
        unvisited: Vec::new(),
        unwinding: Allowance((1 << 22) + 32 * length, "instructions in deeply nested extents"),
        yielding: Allowance((1 << 14) + 2 * length, "yields in nested marks"),
    };
    tracer.reach(0, Stack::default()).map_err(|fault| (0, fault))?;
    while let Some(at) = tracer.unvisited.pop() {
        tracer.visit(at).map_err(|fault| (at, fault))?;
    }
    Ok(tracer.stacks)
}

impl Tracer<'_> {
    fn reach(&mut self, at: usize, stack: Stack) -> Result<(), Fault> {
        let known = self.stacks.get_mut(at).ok_or(Fault::MissingReturn)?;
        if known.is_none() {
            self.unvisited.push(at);
        }
        require(*known.get_or_insert(stack) == stack, Fault::StackMismatch)
    }

    fn before(&self, at: usize) -> Stack {
        self.stacks[at].expect("the instruction has been reached")
    }

    /// The depth just above the topmost waiting method, and the stack beneath that method.
    fn waiting(&self, stack: Stack) -> Option<(u32, Stack)> {
        let load = stack.method? as usize;
        let before = self.before(load);
        let depth = before.depth - self.statements[load].instruction.stack_effect().0 as u32;
        Some((depth + 2, Stack { depth, ..before }))
    }

    /// Follows what is raised in an extent to each place where it may land.
    fn unwind(&mut self, mut stack: Stack, innermost: Option<ExtentId>) -> Result<(), Fault> {
        let (function, mut is_caught) = (self.function, false);
        for extent in function.enclosing(innermost) {
            self.unwinding.spend()?;
            // Only a catch has no use for its top value.
            let is_catch = matches!(extent.kind, ExtentKind::Catch(_));
            while let Some((top, beneath)) = self.waiting(stack).filter(|&(top, _)| top >= extent.depth) {
                if is_catch && top == extent.depth {
                    break;
                }
                require(beneath.depth >= extent.depth, Fault::MisusedMethod)?;
                self.unwinding.spend()?;
                stack = beneath;
            }
            if let Some(label) = extent.kind.label().filter(|_| !is_caught) {
                self.reach(place_of(label, self.places)?, Stack { depth: extent.depth + 1, ..stack })?;
            }
            is_caught |= is_catch;
            if is_caught && stack.method.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn visit(&mut self, at: usize) -> Result<(), Fault> {
        let Statement { instruction, extent, .. } = self.statements[at];
        let mut stack = self.before(at);
        if let Instruction::Label(_) = instruction {
            return self.reach(at + 1, stack);
        }
        let (depth, (needs, leaves)) = (stack.depth, instruction.stack_effect());
        let floor = u64::from(depth).checked_sub(needs).ok_or(Fault::StackUnderflow)?;
        require(floor + leaves <= MAX_SLOTS as u64, Fault::TooLarge("stack entries"))?;
        let kept = extent.map_or(0, |extent| self.function.extents[extent.index()].depth);
        require(u64::from(depth) - instruction.disturbs() >= kept.into(), Fault::ExtentUnderflow)?;
        self.unwind(stack, extent)?;

        match (instruction, self.waiting(stack)) {
            (Instruction::CallMethod(_), Some((_, beneath))) if u64::from(beneath.depth) == floor => stack = beneath,
            (Instruction::CallMethod(_), _) => return Err(Fault::MisusedMethod),
            (_, waiting) => require(waiting.is_none_or(|(top, _)| floor >= top.into()), Fault::MisusedMethod)?,
        }
        if let Instruction::LoadMethod(_) | Instruction::LoadSuperMethod(_) = instruction {
            stack.method = Some(at as u32);
        } else if instruction == Instruction::Yield {
            for extent in self.function.enclosing(extent) {
                if extent.kind == ExtentKind::Mark { self.yielding.spend()? } else { self.unwinding.spend()? }
            }
        }
        if let Some((target, dropped)) = instruction.jump() {
            self.reach(place_of(target, self.places)?, Stack { depth: depth - dropped, ..stack })?;
        }
        if instruction.falls_through() {
            self.reach(at + 1, Stack { depth: (floor + leaves) as u32, ..stack })?;
        }
        Ok(())
    }
}
