//! Encodes the blocks as sites, and builds the table of their positions and extents.

use super::ir::{BlockId, Exit, Graph, Literal, Op, Operand, Pause, Slot};
use crate::bytecode::{Bytecode, ExtentId, Span};
use crate::isa::{self, Conclusion, Encoding, Opcode};

/// What is known of one site.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    /// Where the site starts, in bytes.
    pub offset: u32,
    pub span: Span,
    pub extent: Option<ExtentId>,
    /// How many temporaries may be in use while it runs.
    pub depth: u32,
    /// How many pauses come before it, and so the number of its own if it has one.
    pub pause: u32,
}

/// Threaded code whose handlers and literals have still to be filled in.
#[derive(Default)]
pub(crate) struct Encoded {
    pub bytes: Vec<u8>,
    pub rows: Vec<Row>,
    /// The offset where each literal belongs, in order.
    pub literals: Vec<(u32, Literal)>,
    /// For each extent, where its handler starts, if it has one that can be reached.
    pub handlers: Vec<Option<u32>>,
    /// The end of each site where a frame can be captured, in order.
    pub pauses: Vec<(u32, Pause)>,
}

struct Encoder<'a> {
    graph: &'a Graph,
    output: Encoded,
    starts: Vec<Option<u32>>,
    /// Where each jump's offset belongs, the end of its site, and its target.
    jumps: Vec<(usize, usize, BlockId)>,
    /// The size and the result of the last site, if it can fall through.
    previous: Option<(usize, Option<Slot>)>,
}

pub(crate) fn finalize(graph: &Graph, function: &Bytecode) -> Encoded {
    let mut encoder = Encoder {
        graph,
        output: Encoded::default(),
        starts: vec![None; graph.blocks.len()],
        jumps: Vec::new(),
        previous: None,
    };
    for (place, &id) in graph.order.iter().enumerate() {
        encoder.block(id, graph.order.get(place + 1).copied());
    }
    for (at, end, target) in std::mem::take(&mut encoder.jumps) {
        let start = encoder.starts[target].expect("a jump's target is laid out");
        encoder.write(at, (start as i32 - end as i32).to_ne_bytes());
        encoder.mark_target(start);
    }
    let handlers = function.extents.iter().map(|extent| encoder.starts[extent.kind.label()?.index()]);
    let handlers: Vec<_> = handlers.collect();
    handlers.iter().flatten().for_each(|&start| encoder.mark_target(start));
    // The last site has a neighbour to look at too.
    encoder.output.bytes.extend([0; 16]);
    Encoded { handlers, ..encoder.output }
}

impl Operand {
    fn encoding(self) -> Encoding {
        match self {
            Self::Read(_) | Self::Write(_) | Self::Run(..) | Self::Variables(..) => Encoding::Slot,
            Self::Literal(_) => Encoding::Constant,
            Self::Absent => Encoding::Absent,
            Self::Number(_) => Encoding::Number,
            Self::Reach(..) => Encoding::Reach,
            Self::Flag(_) => Encoding::Flag,
        }
    }
}

impl Encoder<'_> {
    fn write<const N: usize>(&mut self, at: usize, bytes: [u8; N]) {
        self.output.bytes[at..at + N].copy_from_slice(&bytes);
    }

    fn mark_target(&mut self, start: u32) {
        let at = start as usize + isa::FORM_AT;
        let bits = u16::from_ne_bytes([self.output.bytes[at], self.output.bytes[at + 1]]);
        self.write(at, (bits | isa::TARGET_BIT).to_ne_bytes());
    }

    /// The bits that tie a site to the one before it.
    fn link(&mut self, op: &Op, size: usize) -> u16 {
        let falls_through = !matches!(
            op.opcode,
            Opcode::Jump
                | Opcode::Return
                | Opcode::ReturnAfterTail
                | Opcode::Abort
                | Opcode::Answer
                | Opcode::Finish
                | Opcode::Raise
                | Opcode::Reraise
        );
        let Some((before, result)) = std::mem::replace(&mut self.previous, falls_through.then_some((size, op.result)))
        else {
            return 0;
        };
        let consumes = result == op.result || matches!(result, Some(Slot::Temporary(depth)) if depth >= op.depths.1);
        ((before / 8) as u16) << isa::PREVIOUS_SHIFT | if consumes { isa::CONSUMES_BIT } else { 0 }
    }

    fn write_slot(&mut self, at: usize, slot: Slot) {
        self.write(at, self.graph.frame.offset(slot).to_ne_bytes());
    }

    fn block(&mut self, id: BlockId, next: Option<BlockId>) {
        self.starts[id] = Some(self.output.bytes.len() as u32);
        let block = &self.graph.blocks[id];
        let (straight, test) =
            block.ops.split_at(block.ops.len() - usize::from(matches!(block.exit, Exit::Branch(..))));
        for op in straight {
            let stores = if op.is_negated { Conclusion::StoreNegation } else { Conclusion::Store };
            self.site(op, if op.result.is_some() { stores } else { Conclusion::Discard }, None);
        }
        let onward = match (block.exit, test) {
            (Exit::Branch(yes, no), [test]) => {
                let is_behind = |target: BlockId| self.starts[target].is_some();
                let (conclusion, target, onward) = match test.opcode {
                    Opcode::Next | Opcode::Send | Opcode::Capture => (Conclusion::Next, yes, no),
                    _ if next == Some(yes) || (next != Some(no) && is_behind(no)) => (Conclusion::JumpIfFalse, no, yes),
                    _ => (Conclusion::JumpIfTrue, yes, no),
                };
                self.site(test, conclusion, Some(target));
                onward
            }
            (Exit::Goto(onward), _) => onward,
            _ => return,
        };
        if Some(onward) != next {
            self.site(block.jump.as_ref().expect("the block has an end"), Conclusion::JumpIfTrue, Some(onward));
        }
    }

    fn site(&mut self, op: &Op, conclusion: Conclusion, target: Option<BlockId>) {
        let is_back_edge = target.is_some_and(|target| self.starts[target].is_some());
        let found = op.opcode.forms().find(|(_, form)| {
            (form.conclusion, form.is_back_edge) == (conclusion, is_back_edge)
                && form
                    .operands
                    .iter()
                    .map(|&(encoding, _)| encoding)
                    .eq(op.operands.iter().map(|operand| operand.encoding()))
        });
        let (mut number, form) = found.unwrap_or_else(|| panic!("the table has no form for {op:?}"));
        let (start, end) = (self.output.bytes.len(), self.output.bytes.len() + form.size);
        self.output.bytes.resize(end, 0);

        self.output.rows.push(Row {
            offset: start as u32,
            span: op.span,
            extent: op.extent,
            depth: op.depths.0.max(op.depths.1),
            pause: self.output.pauses.len() as u32,
        });
        self.output.pauses.extend(op.pause.map(|pause| (end as u32, pause)));
        for (&operand, &(_, offset)) in op.operands.iter().zip(form.operands) {
            let at = start + offset;
            match operand {
                Operand::Read(slot) | Operand::Write(slot) => self.write_slot(at, slot),
                Operand::Run(first, _) => self.write_slot(at, Slot::Temporary(first)),
                Operand::Variables(first, _) => self.write_slot(at, Slot::Variable(first)),
                Operand::Literal(literal) => self.output.literals.push((at as u32, literal)),
                Operand::Number(number) => self.write(at, number.to_ne_bytes()),
                Operand::Reach(end, _) => {
                    self.write(at, (1 << 32 | self.graph.frame.offset(Slot::Temporary(end)) as u64).to_ne_bytes());
                }
                Operand::Flag(flag) => number |= if flag { isa::FLAG_BIT } else { 0 },
                Operand::Absent => {}
            }
        }
        number |= self.link(op, form.size);
        self.write(start + isa::FORM_AT, number.to_ne_bytes());
        if let Some(result) = op.result {
            self.write_slot(end - isa::OUTCOME_BEFORE, result);
        }
        if conclusion == Conclusion::Next {
            self.write_slot(end - isa::SPARE_BEFORE, Slot::Temporary(op.depths.1 - 1));
        }
        let before = if conclusion == Conclusion::Next { isa::TARGET_BEFORE } else { isa::OUTCOME_BEFORE };
        self.jumps.extend(target.map(|target| (end - before, end, target)));
    }
}
