//! The lowering that a frame goes on in once it has been captured.
//!
//! Its shared variables then live in a list, and their slots are a cache of that: each write goes
//! through, and the slots are read again wherever another copy of the frame may have run. Slots and
//! pauses are those of the first lowering, so a frame changes over by changing its site.

use super::ir::Operand::{Number, Read};
use super::ir::Slot::Variable;
use super::ir::{Block, Exit, Graph, Literal, Op, Operand};
use crate::bytecode::{Bytecode, Local};
use crate::isa::Opcode;

pub(super) fn share(graph: &mut Graph, function: &Bytecode) {
    let sharing = Sharing { function, home: Read(Variable(graph.frame.home)) };
    let mut is_landing = vec![false; graph.blocks.len()];
    function.extents.iter().filter_map(|extent| extent.kind.label()).for_each(|label| is_landing[label.index()] = true);

    for id in std::mem::take(&mut graph.order) {
        graph.order.push(id);
        let block = &mut graph.blocks[id];
        let (old, branches) = (std::mem::take(&mut block.ops), matches!(block.exit, Exit::Branch(..)));
        block
            .ops
            .extend(old.first().or(block.jump.as_ref()).filter(|_| is_landing[id]).and_then(|op| sharing.refresh(op)));
        for (at, op) in old.iter().enumerate() {
            if matches!(op.opcode, Opcode::Yield | Opcode::Finish) {
                block.ops.push(beside(op, Opcode::CheckOwner, Vec::new()));
            }
            block.ops.push(op.clone());
            // What would follow a branch goes on its edges, and nothing follows a tail call.
            if old.get(at + 1).map_or(!branches, |next| next.opcode != Opcode::ReturnAfterTail) {
                block.ops.extend(sharing.after(op));
            }
        }
        if let (Exit::Branch(yes, no), Some(test @ Op { pause: Some(_), .. })) = (block.exit, old.last()) {
            let jump = block.jump.clone();
            let edges = [(yes, sharing.after(test)), (no, sharing.refresh(test).into_iter().collect())];
            let [yes, no] = edges.map(|(target, ops)| {
                graph.blocks.push(Block { ops, exit: Exit::Goto(target), jump: jump.clone() });
                graph.blocks.len() - 1
            });
            graph.blocks[id].exit = Exit::Branch(yes, no);
            graph.order.extend([no, yes]);
        }
    }
}

/// An operation with the position of another, at which all of that one's temporaries count as live.
fn beside(op: &Op, opcode: Opcode, operands: Vec<Operand>) -> Op {
    let depth = op.depths.0.max(op.depths.1);
    Op { opcode, operands, result: None, is_negated: false, depths: (depth, depth), pause: None, ..*op }
}

struct Sharing<'a> {
    function: &'a Bytecode,
    home: Operand,
}

impl Sharing<'_> {
    fn refresh(&self, op: &Op) -> Option<Op> {
        let operands = vec![self.home, Operand::Literal(Literal::Shared)];
        (!self.function.shared.is_empty()).then(|| beside(op, Opcode::Refresh, operands))
    }

    /// What has to follow an operation.
    fn after(&self, op: &Op) -> Vec<Op> {
        let operands = op.operands.iter().copied().chain(op.result.map(Operand::Write));
        let written = operands.flat_map(|operand| match operand {
            Operand::Write(Variable(variable)) => variable..variable + 1,
            Operand::Variables(first, count) => first..first + count,
            _ => 0..0,
        });
        let publish = |variable| {
            let index = self.function.shared.binary_search(&Local(variable)).ok()?;
            Some(beside(op, Opcode::Publish, vec![self.home, Read(Variable(variable)), Number(index as u32)]))
        };
        let refresh = self.refresh(op).filter(|_| op.pause.is_some() || op.opcode == Opcode::Yield);
        written.filter_map(publish).chain(refresh).collect()
    }
}
