//! Peephole compression of stack bytecode.

use crate::bytecode::Instruction::{self, *};
use crate::bytecode::{Bytecode, Order, Statement, label_positions};

/// How far a call is followed in search of its return. The jumps may go round in a cycle.
const MAX_HOPS: usize = 256;

/// The function's statements, with short runs replaced by shorter ones.
pub(super) fn compress(function: &Bytecode) -> Vec<Statement> {
    let mut output: Vec<Statement> = Vec::with_capacity(function.statements.len());
    let has_tail_calls = function.statements.iter().any(|statement| statement.instruction == TailReturn);
    let places = if has_tail_calls { label_positions(&function.statements, function.labels) } else { Vec::new() };
    for (at, &statement) in function.statements.iter().enumerate() {
        output.push(statement);
        let is_call = matches!(statement.instruction, Call(_) | CallMethod(_) | CallSpread);
        if has_tail_calls && is_call && statement.extent.is_none() && leads_to_tail_return(function, &places, at + 1) {
            output.push(Statement { instruction: TailReturn, ..statement });
        }
        while let Some((length, replacement)) = shorten(function, &output) {
            let last = output[output.len() - 1];
            output.truncate(output.len() - length);
            output.extend(replacement.into_iter().flatten().map(|instruction| Statement { instruction, ..last }));
        }
    }
    // The verifier does not look at a label's own extent, which the jump before it would get.
    for at in (1..output.len()).rev() {
        if let Label(_) = output[at - 1].instruction {
            output[at - 1].extent = output[at].extent;
        }
    }
    output
}

/// Whether only a few labels and jumps lie between a statement and a `TailReturn`.
fn leads_to_tail_return(function: &Bytecode, places: &[Option<usize>], from: usize) -> bool {
    let instruction = |at: usize| function.statements.get(at).map(|statement| statement.instruction);
    let onward = |&at: &usize| match instruction(at)? {
        Label(_) => Some(at + 1),
        Jump(target) => places[target.index()],
        _ => None,
    };
    std::iter::successors(Some(from), onward).take(MAX_HOPS).any(|at| instruction(at) == Some(TailReturn))
}

/// How many statements at the end can be replaced, and by what.
fn shorten(function: &Bytecode, statements: &[Statement]) -> Option<(usize, [Option<Instruction>; 2])> {
    let (last, earlier) = statements.split_last()?;
    let mut before = earlier.iter().rev().map_while(|other| (other.extent == last.extent).then_some(other.instruction));
    let (previous, first) = (before.next()?, before.next());
    let one = |instruction| (2, [Some(instruction), None]);
    Some(match (previous, last.instruction) {
        (Constant(_) | Dup | Pick(_), Pop) | (Swap, Swap) => (2, [None, None]),
        (Constant(id), Branch(when, target)) => {
            (2, [(function.constants[id.index()].is_true() == when).then_some(Jump(target)), None])
        }
        (Not, Branch(when, target)) => one(Branch(!when, target)),
        (Is(truth), Not) => one(Is(!truth)),
        (Contains(truth), Not) => one(Contains(!truth)),
        (Swap, SetAttr(name, Order::ValueFirst)) => one(SetAttr(name, Order::ValueLast)),
        (Rotate(3), SetItem(Order::ValueFirst)) => one(SetItem(Order::ValueLast)),
        (BuildTuple(2), Unpack(2)) => one(Swap),
        (StoreLocal(a), StoreLocal(b)) if a != b && first == Some(Swap) => {
            (3, [Some(StoreLocal(b)), Some(StoreLocal(a))])
        }
        _ => return None,
    })
}
