//! Turns stack depths into slots, and each instruction into operations on them.

use super::Purpose;
use super::assignment::Assignment;
use super::ir::Operand::{Absent, Flag, Number, Reach, Read, Run, Write};
use super::ir::Slot::{Temporary, Variable};
use super::ir::{Block, BlockId, Exit, FrameLayout, Graph, Literal, Op, Operand, Pause, Slot};
use crate::bytecode::{
    Arguments, Bytecode, Cell, CellOrigin, ExtentKind, FunctionId, FunctionKind, Instruction, Local, NameId, Order,
    Statement, stack_depths,
};
use crate::heap::ShapeId;
use crate::isa::Opcode::{self, *};

/// How many instructions may follow one another, with no back edge, before the limits get a look.
const MAX_UNPOLLED: u32 = 512;

const NONE: Operand = Operand::Literal(Literal::None);
const UNBOUND: Operand = Operand::Literal(Literal::Unbound);

fn name(id: NameId) -> Operand {
    Operand::Literal(Literal::Name(id))
}

struct Translator<'a> {
    function: &'a Bytecode,
    purpose: Purpose,
    makes_tail_calls: bool,
    /// The locals that hold nothing of use at this statement, if the function is resumable.
    idle: Option<u64>,
    graph: Graph,
    /// The block being filled, unless control cannot reach here.
    current: Option<BlockId>,
    /// The position and the depths that new operations get.
    template: Op,
}

pub(super) fn assign(
    function: &Bytecode,
    statements: &[Statement],
    assignment: &Assignment,
    purpose: Purpose,
    keeps_frame: bool,
) -> Graph {
    let depths = stack_depths(function, statements, function.labels);
    let mut reached = statements.iter().zip(&depths).filter(|(_, depth)| depth.is_some());
    let saves =
        reached.any(|(statement, _)| matches!(statement.instruction, Instruction::Save | Instruction::ReturnSaved));
    let blocks = vec![Block::default(); function.labels as usize];
    let graph = Graph { blocks, order: Vec::new(), frame: FrameLayout::new(function, saves) };
    let span = function.span;
    let template = Op {
        opcode: Jump,
        operands: Vec::new(),
        result: None,
        is_negated: false,
        depths: (0, 0),
        span,
        extent: None,
        pause: None,
    };
    let makes_tail_calls =
        !keeps_frame && !graph.frame.is_generator && matches!(purpose, Purpose::Call | Purpose::Resume);
    let mut translator = Translator { function, purpose, makes_tail_calls, idle: None, graph, current: None, template };

    translator.graph.frame.temporaries = depths.iter().flatten().max().map_or(0, |&deepest| deepest) + 1;
    translator.prologue(assignment, saves);
    let (mut unpolled, mut unpolled_at) = (0, vec![0; function.labels as usize]);
    for (at, (statement, depth)) in statements.iter().zip(depths).enumerate() {
        let Some(depth) = depth else { continue };
        let (needs, leaves) = statement.instruction.stack_effect();
        let template = &mut translator.template;
        template.depths = (depth, (u64::from(depth) - needs + leaves) as u32);
        (template.span, template.extent) = (statement.span, statement.extent);
        unpolled += 1;
        match statement.instruction {
            Instruction::Label(label) => unpolled = unpolled.max(unpolled_at[label.index()]),
            Instruction::TailReturn => {}
            _ if unpolled > MAX_UNPOLLED => {
                translator.emit(Poll, &[], None).depths = (depth, depth);
                unpolled = 0;
            }
            _ => {}
        }
        if let Some((target, _)) = statement.instruction.jump() {
            unpolled_at[target.index()] = unpolled.max(unpolled_at[target.index()]);
        }
        translator.idle = assignment.idle.get(at).copied();
        translator.translate(statement.instruction, assignment.needs_check[at]);
    }
    translator.graph
}

impl Translator<'_> {
    fn new_block(&mut self) -> BlockId {
        self.graph.blocks.push(Block::default());
        self.graph.blocks.len() - 1
    }

    fn begin(&mut self, block: BlockId) {
        self.graph.order.push(block);
        self.current = Some(block);
    }

    fn end(&mut self, exit: Exit) {
        if let Some(block) = self.current.take() {
            (self.graph.blocks[block].exit, self.graph.blocks[block].jump) = (exit, Some(self.template.clone()));
        }
    }

    fn emit(&mut self, opcode: Opcode, operands: &[Operand], result: Option<Slot>) -> &mut Op {
        let ops = &mut self.graph.blocks[self.current.expect("the instruction is reachable")].ops;
        ops.push_mut(Op { opcode, operands: operands.to_vec(), result, ..self.template.clone() })
    }

    fn effect(&mut self, opcode: Opcode, operands: &[Operand]) {
        self.emit(opcode, operands, None);
    }

    /// An operation whose result is the top of the stack after the instruction.
    fn value(&mut self, opcode: Opcode, operands: &[Operand]) -> &mut Op {
        self.emit(opcode, operands, Some(Temporary(self.template.depths.1 - 1)))
    }

    /// A [`Translator::value`] in which the frame waits, and can be captured.
    fn pausing(&mut self, opcode: Opcode, operands: &[Operand]) {
        let live = self.template.depths.1 - 1;
        self.value(opcode, operands).pause =
            self.idle.map(|idle_variables| Pause { live, idle_variables, idle_temporaries: 0 });
    }

    fn store(&mut self, variable: u32, source: Operand) {
        self.emit(Move, &[source], Some(Variable(variable)));
    }

    /// The value that lies under this many others before the instruction.
    fn under(&self, others: u32) -> Operand {
        Read(Temporary(self.template.depths.0 - 1 - others))
    }

    /// The topmost values before the instruction, in the order that they were pushed.
    fn top<const N: usize>(&self) -> [Operand; N] {
        std::array::from_fn(|index| self.under((N - 1 - index) as u32))
    }

    fn prologue(&mut self, assignment: &Assignment, saves: bool) {
        let (function, frame, entry) = (self.function, self.graph.frame.clone(), self.new_block());
        self.begin(entry);
        if frame.is_generator {
            // A coroutine's handler around a lone yield only forwards to what it awaits, which is closed in its own right.
            let forwards = |statement: &Statement| {
                function.kind == FunctionKind::Coroutine && statement.instruction == Instruction::Yield
            };
            let needs_closing = function
                .statements
                .iter()
                .any(|statement| !forwards(statement) && function.handler(statement.extent).is_some());
            let shape = match function.kind {
                FunctionKind::Coroutine => ShapeId::COROUTINE,
                FunctionKind::AsyncGenerator => ShapeId::ASYNC_GENERATOR,
                _ => ShapeId::GENERATOR,
            };
            let (slots, needs_closing) =
                (frame.variables + frame.temporaries, Operand::Literal(Literal::Bool(needs_closing)));
            self.emit(
                MakeGenerator,
                &[Number(frame.parameters), Number(slots), needs_closing, Number(shape.0)],
                Some(Temporary(0)),
            );
        }
        assignment.cleared.iter().for_each(|local| self.store(local.0, UNBOUND));
        if saves {
            self.store(frame.saved, NONE);
        }
        for (cell, place) in function.cells.iter().zip(frame.cells) {
            let value = if let CellOrigin::Parameter(local) = cell.origin { Read(Variable(local.0)) } else { UNBOUND };
            if let Ok(variable) = place {
                self.emit(MakeCell, &[value], Some(Variable(variable)));
            }
        }
    }

    fn translate(&mut self, instruction: Instruction, needs_check: bool) {
        use Instruction as I;
        let depth = self.template.depths.0;
        match instruction {
            I::Label(label) => {
                self.end(Exit::Goto(label.index()));
                self.begin(label.index());
            }
            I::Constant(id) => _ = self.value(Move, &[Operand::Literal(Literal::Constant(id))]),
            I::LoadLocal(local) => {
                self.check(local, needs_check);
                self.value(Move, &[Read(Variable(local.0))]);
            }
            I::StoreLocal(local) => self.store(local.0, self.under(0)),
            I::DeleteLocal(local) | I::ClearLocal(local) => {
                self.check(local, needs_check);
                self.store(local.0, UNBOUND);
            }
            I::LoadCell(cell) => self.load_cell(cell),
            I::StoreCell(cell) => self.store_cell(cell, self.under(0)),
            I::DeleteCell(cell) => {
                self.load_cell(cell);
                self.store_cell(cell, UNBOUND);
            }
            I::FreshCell(cell) => {
                _ = self.emit(MakeCell, &[UNBOUND], self.graph.frame.cells[cell.index()].ok().map(Variable))
            }
            I::PushCell(cell) => match self.graph.frame.cells[cell.index()] {
                Ok(variable) => _ = self.value(Move, &[Read(Variable(variable))]),
                Err(position) => _ = self.value(CapturedCell, &[Number(position)]),
            },
            I::LoadGlobal(id) => _ = self.value(LoadGlobal, &[name(id)]),
            I::StoreGlobal(id) => self.effect(StoreGlobal, &[self.under(0), name(id)]),
            I::DeleteGlobal(id) => self.effect(DeleteGlobal, &[name(id)]),

            I::Pop | I::Rotate(0 | 1) => {}
            I::Dup => _ = self.value(Move, &[self.under(0)]),
            I::Pick(others) => _ = self.value(Move, &[self.under(others)]),
            I::Swap => self.effect(Rotate, &[Run(depth - 2, 2), Number(2)]),
            I::Rotate(count) => self.effect(Rotate, &[Run(depth - count, count), Number(count)]),

            I::Jump(target) => self.end(Exit::Goto(target.index())),
            I::Branch(when, target) | I::BranchKeep(when, target) => {
                self.effect(Test, &[self.under(0)]);
                self.branch(when, target.index());
            }

            I::Unary(op) => _ = self.value(Opcode::UNARY[op as usize], &[self.under(0)]),
            I::Not => self.value(Test, &[self.under(0)]).is_negated = true,
            I::Binary(op) | I::InPlace(op) => {
                let in_place = Flag(matches!(instruction, I::InPlace(_)));
                self.value(Opcode::BINARY[op as usize], &[self.under(1), self.under(0), in_place]);
            }
            I::Compare(op) => _ = self.value(Opcode::COMPARE[op as usize], &self.top::<2>()),
            I::Is(truth) => self.value(Is, &self.top::<2>()).is_negated = !truth,
            I::HasClass => _ = self.value(HasClass, &self.top::<2>()),
            I::Contains(truth) => self.value(Contains, &self.top::<2>()).is_negated = !truth,

            I::GetAttr(id) => _ = self.value(GetAttr, &[self.under(0), name(id), Reach(depth, 0)]),
            I::SetAttr(id, Order::ValueFirst) => self.effect(SetAttr, &[self.under(0), self.under(1), name(id)]),
            I::SetAttr(id, Order::ValueLast) => self.effect(SetAttr, &[self.under(1), self.under(0), name(id)]),
            I::DeleteAttr(id) => self.effect(DeleteAttr, &[self.under(0), name(id)]),
            I::LoadMethod(id) => {
                self.emit(LoadMethod, &[self.under(0), Write(Temporary(depth)), name(id)], Some(Temporary(depth - 1)));
            }
            I::LoadSuperMethod(id) => {
                let operands = [self.under(1), self.under(0), Write(Temporary(depth - 1)), name(id)];
                self.emit(LoadSuperMethod, &operands, Some(Temporary(depth - 2)));
            }
            I::GetItem => _ = self.value(GetItem, &self.top::<2>()),
            I::SetItem(Order::ValueFirst) => self.effect(SetItem, &[self.under(1), self.under(0), self.under(2)]),
            I::SetItem(Order::ValueLast) => self.effect(SetItem, &self.top::<3>()),
            I::DeleteItem => self.effect(DeleteItem, &self.top::<2>()),
            I::Slice => _ = self.value(Slice, &self.top::<4>()),

            I::BuildSlice => self.build(BuildSlice, 3),
            I::BuildList(count) => self.build(BuildList, count),
            I::BuildTuple(2) => _ = self.value(BuildPair, &self.top::<2>()),
            I::BuildTuple(count) => self.build(BuildTuple, count),
            I::BuildSet(count) => self.build(BuildSet, count),
            I::BuildDict(pairs) => self.build(BuildDict, 2 * pairs),
            I::BuildString(count) => self.build(BuildString, count),
            I::Format => _ = self.value(Format, &[self.under(0)]),
            I::FormatWith => _ = self.value(FormatWith, &self.top::<2>()),
            I::Collect(others) => self.effect(Collect, &[self.under(others + 1), self.under(0)]),
            I::CollectEntry(others) => self.effect(SetItem, &[self.under(others + 2), self.under(1), self.under(0)]),
            I::Unpack(2) => {
                self.effect(UnpackPair, &[self.under(0), Write(Temporary(depth)), Write(Temporary(depth - 1))])
            }
            I::Unpack(count) => self.effect(Unpack, &[self.under(0), Run(depth - 1, 0), Number(count)]),
            I::UnpackStar(before, after) => {
                self.effect(UnpackStar, &[self.under(0), Run(depth - 1, 0), Number(before), Number(after)]);
            }

            I::Spread(limit) => self.effect(Spread, &[self.under(0), Run(depth - 1, 0), Number(limit)]),

            I::Iter => _ = self.value(Iter, &[self.under(0)]),
            I::ForNext(end) => {
                self.pausing(Next, &[self.under(0), Reach(depth + 1, 0)]);
                self.branch(false, end.index());
            }
            I::Send(end) => self.send(end.index()),
            I::Yield => self.suspend(),

            I::MakeFunction(id) => self.make_function(id, Absent),
            I::MakeFunctionWithDefaults(id) => self.make_function(id, self.under(0)),
            I::Call(arguments) => self.call(self.under(arguments.count), Absent, arguments),
            I::CallMethod(arguments) => {
                self.call(self.under(arguments.count + 1), self.under(arguments.count), arguments)
            }
            I::CallSpread => self.pausing(
                CallSpread,
                &[&self.top::<3>()[..], &[Reach(depth, 0), Flag(self.function.is_resumable)]].concat(),
            ),
            I::TailReturn if self.follows_tail_call() => {
                self.effect(ReturnAfterTail, &[self.under(0)]);
                self.end(Exit::Leave);
            }
            I::Return | I::TailReturn => self.leave(self.under(0)),
            I::Save => self.store(self.graph.frame.saved, self.under(0)),
            I::ReturnSaved => self.leave(Read(Variable(self.graph.frame.saved))),

            I::Raise | I::Reraise => {
                self.effect(if instruction == I::Raise { Raise } else { Reraise }, &[self.under(0)]);
                self.end(Exit::Leave);
            }
            I::MatchException => _ = self.value(Matches, &self.top::<2>()),

            I::Capture(resumption) => {
                self.pausing(Capture, &[self.under(0)]);
                self.branch(true, resumption.index());
            }
            I::Abort => {
                self.effect(Abort, &self.top::<2>());
                self.end(Exit::Leave);
            }
            I::LeavePrompt => _ = self.value(LeavePrompt, &self.top::<2>()),
            I::EnterMark => self.effect(EnterMark, &[self.under(0)]),
            I::LeaveMark => self.effect(LeaveMark, &[]),
        }
    }

    /// Whether the top of the stack is the result of the last operation, a call that can replace the frame.
    fn follows_tail_call(&self) -> bool {
        let last = self.current.and_then(|block| self.graph.blocks[block].ops.last());
        self.makes_tail_calls
            && last.is_some_and(|last| {
                matches!(last.opcode, Call | CallSpread)
                    && (last.depths.1, last.extent) == (self.template.depths.0, None)
            })
    }

    fn check(&mut self, local: Local, needs_check: bool) {
        if needs_check {
            self.effect(CheckBound, &[Read(Variable(local.0)), Number(local.0)]);
        }
    }

    fn load_cell(&mut self, cell: Cell) {
        let result = Some(Temporary(self.template.depths.0));
        match self.graph.frame.cells[cell.index()] {
            Ok(variable) => self.emit(LoadCell, &[Read(Variable(variable)), Number(cell.0)], result),
            Err(position) => self.emit(LoadCaptured, &[Number(position), Number(cell.0)], result),
        };
    }

    fn store_cell(&mut self, cell: Cell, value: Operand) {
        match self.graph.frame.cells[cell.index()] {
            Ok(variable) => self.effect(StoreCell, &[Read(Variable(variable)), value]),
            Err(position) => self.effect(StoreCaptured, &[Number(position), value]),
        }
    }

    /// Ends the block with a choice between `target`, when the last operation gives `when`, and a new block.
    fn branch(&mut self, when: bool, target: BlockId) {
        let next = self.new_block();
        self.end(if when { Exit::Branch(target, next) } else { Exit::Branch(next, target) });
        self.begin(next);
    }

    fn build(&mut self, opcode: Opcode, count: u32) {
        self.value(opcode, &[Run(self.template.depths.0 - count, count), Number(count)]);
    }

    fn send(&mut self, end: BlockId) {
        let (depth, yielded) = (self.template.depths.0, self.new_block());
        self.pausing(Send, &[self.under(1), self.under(0), Reach(depth, 0)]);
        self.branch(true, yielded);
        self.template.depths = (depth - 2, depth - 1);
        self.value(TakeReturned, &[]);
        self.end(Exit::Goto(end));
        self.begin(yielded);
    }

    fn suspend(&mut self) {
        let marks = self.function.enclosing(self.template.extent).filter(|extent| extent.kind == ExtentKind::Mark);
        let marks: Vec<_> = marks.map(|extent| Read(Temporary(extent.depth - 1))).collect();
        marks.iter().for_each(|_| self.effect(LeaveMark, &[]));
        self.value(Yield, &[self.under(0), Number(self.graph.frame.variables + self.template.depths.0 - 1)]);
        marks.iter().rev().for_each(|&mark| self.effect(EnterMark, &[mark]));
        if self.function.enclosing(self.template.extent).any(|extent| extent.kind == ExtentKind::Handling) {
            self.effect(NoteHandling, &[]);
        }
    }

    fn make_function(&mut self, id: FunctionId, defaults: Operand) {
        self.value(
            MakeFunction,
            &[defaults, Operand::Literal(Literal::Code(id)), Operand::Literal(Literal::Captures(id))],
        );
    }

    fn call(&mut self, callee: Operand, receiver: Operand, Arguments { count, names }: Arguments) {
        let names = names.map_or(NONE, |names| Operand::Literal(Literal::Constant(names)));
        let (reach, is_resumable) = (Reach(self.template.depths.0, count), Flag(self.function.is_resumable));
        self.pausing(Call, &[callee, receiver, Number(count), names, reach, is_resumable]);
    }

    fn leave(&mut self, value: Operand) {
        if self.purpose == Purpose::Initialize {
            self.effect(CheckNone, &[value]);
            self.effect(Return, &[Read(Variable(0))]);
        } else if self.purpose == Purpose::Answer {
            self.effect(Answer, &[value]);
        } else {
            self.effect(if self.graph.frame.is_generator { Finish } else { Return }, &[value]);
        }
        self.end(Exit::Leave);
    }
}
