//! Feeder fusion. A load folds into the operation that uses it, a store into the one that produces
//! it, and a test into its branch.
//!
//! A move to a temporary is held back, and its source is used in its place. It is made after all
//! when that source is about to change, or when something needs the value in the slot itself.

use std::collections::BTreeMap;

use super::ir::Slot::{Temporary, Variable};
use super::ir::{Exit, FrameLayout, Graph, Literal, Op, Operand, Slot};
use crate::bytecode::{Bytecode, Constant, Local};
use crate::isa::{Conclusion, Encoding, Opcode};

/// Holding back more moves than this gains nothing, and would make long displays quadratic.
const MAX_HELD: usize = 16;

struct Fuser<'a> {
    function: &'a Bytecode,
    output: Vec<Op>,
    /// By the temporary that each is for. Its source is a literal, a variable or a lower temporary.
    held: BTreeMap<u32, Op>,
}

pub(super) fn fuse(graph: &mut Graph, function: &Bytecode) {
    for &id in &graph.order {
        let block = &mut graph.blocks[id];
        let mut fuser = Fuser { function, output: Vec::new(), held: BTreeMap::new() };
        let mut ops = std::mem::take(&mut block.ops);
        fold_unpacking(&mut ops, &graph.frame);
        let last = ops.pop_if(|_| matches!(block.exit, Exit::Branch(..)));
        ops.into_iter().for_each(|op| fuser.add(op, false));
        match last {
            Some(test) => fuser.add_branch(test, &mut block.exit),
            None if block.exit == Exit::Leave => {}
            None => {
                let depth = block.jump.as_ref().map_or(0, |jump| jump.depths.0);
                fuser.release(|temporary, _| temporary < depth);
            }
        }
        block.ops = fuser.output;
    }
    for &id in &graph.order {
        fold_loop_variable(graph.blocks.as_mut_slice(), id);
    }
}

/// Has each `Unpack` or `Spread` whose results all go to neighbouring variables put them there itself.
fn fold_unpacking(ops: &mut Vec<Op>, frame: &FrameLayout) {
    let mut rest = std::mem::take(ops).into_iter();
    while let Some(mut op) = rest.next() {
        // The stores take the results from the top: the first item of one, and the last of the other.
        if let (Opcode::Unpack | Opcode::Spread, &[source, _, Operand::Number(number)]) = (op.opcode, &op.operands[..])
            && let (opcode, count @ 1.., step) = match op.opcode {
                Opcode::Unpack => (Opcode::UnpackInto, number, 8),
                spread => (spread, number + 2, -8),
            }
            && let Some(stores) = rest.as_slice().get(..count as usize)
            && let (Some(first @ Variable(one)), Some(Variable(other))) =
                (stores[0].result, stores[stores.len() - 1].result)
            && stores.iter().zip(0..).all(|(store, index)| {
                stored_temporary(store) == Some(Temporary(op.depths.1 - 1 - index))
                    && store
                        .result
                        .is_some_and(|result| frame.offset(result) == frame.offset(first) + step * index as i32)
            })
        {
            (op.opcode, op.operands) =
                (opcode, vec![source, Operand::Variables(one.min(other), count), Operand::Number(number)]);
            op.depths.1 -= count;
            rest.nth(count as usize - 1);
        }
        ops.push(op);
    }
}

/// The block that takes a loop's item has no other way in, so its first store can fold too.
fn fold_loop_variable(blocks: &mut [super::ir::Block], id: usize) {
    if let (Exit::Branch(body, _), Some(Op { opcode: Opcode::Next, result: Some(item), .. })) =
        (blocks[id].exit, blocks[id].ops.last())
        && let Some(store) = blocks[body].ops.first()
        && stored_temporary(store) == Some(*item)
    {
        let variable = blocks[body].ops.remove(0).result;
        blocks[id].ops.last_mut().expect("the block ends in `Next`").result = variable;
    }
}

/// The temporary that an operation pops into a variable.
fn stored_temporary(op: &Op) -> Option<Slot> {
    match (op.opcode, op.operands.first()?, op.result?) {
        (Opcode::Move, &Operand::Read(source @ Temporary(depth)), Variable(_)) if depth >= op.depths.1 => Some(source),
        _ => None,
    }
}

impl Op {
    fn writes(&mut self) -> impl Iterator<Item = &mut Slot> {
        let others = self
            .operands
            .iter_mut()
            .filter_map(|operand| if let Operand::Write(slot) = operand { Some(slot) } else { None });
        self.result.iter_mut().chain(others)
    }

    /// Whether the table has a form with constants where this operation has literals.
    fn has_form(&self) -> bool {
        let fits = |(operand, (encoding, _)): (&Operand, &(Encoding, usize))| {
            matches!(operand, Operand::Literal(_)) == (*encoding == Encoding::Constant)
        };
        self.opcode.forms().any(|(_, form)| self.operands.iter().zip(form.operands).all(fits))
    }
}

impl Fuser<'_> {
    /// Makes the held moves that a test picks, given each one's temporary and source.
    fn release(&mut self, is_needed: impl Fn(u32, Operand) -> bool) {
        let due = self.held.extract_if(.., |&temporary, op| is_needed(temporary, op.operands[0]));
        self.output.extend(due.map(|(_, op)| op));
    }

    fn add(&mut self, mut op: Op, ends_block: bool) {
        self.held.split_off(&op.depths.0);
        // A comparison can give any value, so negating it twice does not cancel.
        if op.is_negated
            && self.output.last().is_some_and(|last| !last.is_negated || last.opcode == Opcode::Test)
            && let Some(producer) = self.take_tested(&op)
        {
            return self.output.push(Op { is_negated: !producer.is_negated, ..producer });
        }
        // A handler may be reached from any site in the extent, even a move that feeding releases.
        let kept = op.extent.map_or(0, |extent| self.function.extents[extent.index()].depth);
        self.release(|temporary, _| temporary < kept);
        self.feed(&mut op);
        let depth = op.depths.1;
        if let (Opcode::Move, Some(Temporary(temporary))) = (op.opcode, op.result) {
            self.held.insert(temporary, op);
            if self.held.len() > MAX_HELD {
                self.output.extend(self.held.pop_first().map(|(_, op)| op));
            }
            return;
        } else if op.opcode == Opcode::CheckNone && self.is_none(op.operands[0]) {
            return;
        }
        // Whatever the operation disturbs is dead unless it is below the depth that remains.
        let written: Vec<_> = op.writes().map(|slot| *slot).collect();
        let first_result =
            written.iter().fold(depth, |lowest, slot| if let Temporary(at) = *slot { lowest.min(at) } else { lowest });
        let first_result = op.operands.iter().fold(first_result, |lowest, operand| {
            if let Operand::Run(at, _) = *operand { lowest.min(at) } else { lowest }
        });
        self.held.split_off(&first_result);
        self.release(|_, source| ends_block || written.iter().any(|&slot| source == Operand::Read(slot)));
        if op.pause.is_some() || op.opcode == Opcode::Yield {
            let is_shared = |index| self.function.shared.binary_search(&Local(index)).is_ok();
            self.release(|_, source| matches!(source, Operand::Read(Variable(index)) if is_shared(index)));
        }
        if let Some(pause) = &mut op.pause {
            pause.idle_temporaries = self.held.range(..64).fold(0, |bits, (temporary, _)| bits | 1 << temporary);
        }
        if !self.fold_store(&op) {
            self.output.push(op);
        }
    }

    fn is_none(&self, operand: Operand) -> bool {
        matches!(operand, Operand::Literal(Literal::Constant(id)) if self.function.constants[id.index()] == Constant::None)
    }

    /// Replaces reads of held temporaries by their sources.
    fn feed(&mut self, op: &mut Op) {
        for index in (0..op.operands.len()).rev() {
            match op.operands[index] {
                read @ Operand::Read(Temporary(temporary)) if let Some(held) = self.held.get(&temporary) => {
                    op.operands[index] = held.operands[0];
                    let vanishes = op.opcode == Opcode::CheckNone && self.is_none(op.operands[index]);
                    if !vanishes && !op.has_form() {
                        op.operands[index] = read;
                        self.release(|other, _| other == temporary);
                    }
                }
                Operand::Run(first, count) => self.release(|other, _| (first..first + count).contains(&other)),
                Operand::Variables(first, count) => {
                    let source = op.depths.1;
                    self.release(|other, held| {
                        other < source
                            && matches!(held, Operand::Read(Variable(read)) if (first..first + count).contains(&read))
                    });
                }
                Operand::Reach(end, count) => self.release(|other, _| (end - count..end).contains(&other)),
                _ => {}
            }
        }
    }

    /// Has the last operation write a variable in place of the temporary that `store` pops into it.
    fn fold_store(&mut self, store: &Op) -> bool {
        let (Some(temporary), Some(variable), Some(last)) =
            (stored_temporary(store), store.result, self.output.last_mut())
        else {
            return false;
        };
        let can_fold = !last.writes().any(|slot| *slot == variable) && last.opcode != Opcode::MakeGenerator;
        let Some(slot) = last.writes().find(|slot| can_fold && **slot == temporary) else { return false };
        *slot = variable;
        last.depths.1 = store.depths.1;
        true
    }

    /// Takes back the last operation, if it gives a truth that only `test` uses.
    fn take_tested(&mut self, test: &Op) -> Option<Op> {
        let depth = test
            .depths
            .0
            .checked_sub(1)
            .filter(|depth| test.opcode == Opcode::Test && !self.held.contains_key(depth))?;
        let consumes = test.depths.1 == depth + u32::from(test.result.is_some());
        self.output.pop_if(|last| {
            consumes
                && (last.result, last.extent, last.depths.1) == (Some(Temporary(depth)), test.extent, depth + 1)
                && last.opcode.forms().any(|(_, form)| form.conclusion == Conclusion::StoreNegation)
        })
    }

    fn add_branch(&mut self, test: Op, exit: &mut Exit) {
        let Some(mut producer) = self.take_tested(&test) else { return self.add(test, true) };
        if let (true, Exit::Branch(yes, no)) = (producer.is_negated, *exit) {
            *exit = Exit::Branch(no, yes);
        }
        self.release(|temporary, _| temporary < test.depths.1);
        (producer.result, producer.is_negated, producer.depths.1) = (None, false, test.depths.1);
        self.output.push(producer);
    }
}
