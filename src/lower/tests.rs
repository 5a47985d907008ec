//! Snapshots of one function after each pass.

use std::fmt::Write;

use super::ir::{Op, Operand};
use super::*;
use crate::bytecode::{Source, Verified, write_statements};
use crate::lang::python::compile::compile;

const PROGRAM: &str = "\
def tally(items, limit):
    total = 0
    for item in items:
        if not item < limit:
            last = item
        total, limit = limit, total + (total := item)
    while total > 0:
        total -= last
    return total
";

fn function() -> Verified {
    compile(Source::new("<test>", PROGRAM), Default::default()).unwrap().functions[0].clone()
}

fn slotted(function: &Bytecode) -> Graph {
    let statements = compress::compress(function);
    slots::assign(function, &statements, &assignment::analyze(function, &statements), Purpose::Call, false)
}

fn describe(graph: &Graph, function: &Bytecode, op: &Op) -> String {
    let slot = |slot| graph.frame.describe(function, slot);
    let operands = op.operands.iter().filter_map(|&operand| match operand {
        Operand::Read(at) | Operand::Write(at) => Some(slot(at)),
        Operand::Run(first, _) => Some(slot(Slot::Temporary(first))),
        Operand::Variables(first, _) => Some(slot(Slot::Variable(first))),
        Operand::Literal(literal) => Some(literal.describe(function)),
        Operand::Number(number) => Some(number.to_string()),
        Operand::Absent | Operand::Reach(..) | Operand::Flag(_) => None,
    });
    let result = op.result.map(|result| format!("{} = {}", slot(result), if op.is_negated { "not " } else { "" }));
    format!("{}{:?} {}", result.unwrap_or_default(), op.opcode, operands.collect::<Vec<_>>().join(", "))
}

fn list(graph: &Graph, function: &Bytecode) -> String {
    let mut listing = String::new();
    for &id in &graph.order {
        writeln!(listing, "B{id}:").unwrap();
        graph.blocks[id].ops.iter().for_each(|op| writeln!(listing, "    {}", describe(graph, function, op)).unwrap());
        writeln!(listing, "    {:?}", graph.blocks[id].exit).unwrap();
    }
    listing
}

#[test]
fn compress_shortens_runs() {
    let (function, mut listing) = (function(), String::new());
    write_statements(&mut listing, &function, &compress::compress(&function)).unwrap();
    insta::assert_snapshot!(listing);
}

#[test]
fn assignment_checks_only_what_may_be_unbound() {
    let function = function();
    let assignment = assignment::analyze(&function, &function.statements);
    let checked = function.statements.iter().zip(&assignment.needs_check).filter(|(_, needs_check)| **needs_check);
    let checked: Vec<_> = checked.map(|(statement, _)| statement.instruction).collect();
    let cleared: Vec<_> = assignment.cleared.iter().map(|local| &function.locals[local.index()]).collect();
    insta::assert_snapshot!(format!("checked {checked:?}\ncleared {cleared:?}"));
}

#[test]
fn slots_replace_the_stack() {
    let function = function();
    insta::assert_snapshot!(list(&slotted(&function), &function));
}

#[test]
fn fuse_folds_feeders_but_never_across_a_write() {
    let function = function();
    let mut graph = slotted(&function);
    fuse::fuse(&mut graph, &function);
    insta::assert_snapshot!(list(&graph, &function));
}

#[test]
fn arrange_puts_tests_at_the_bottom() {
    let function = function();
    insta::assert_snapshot!(list(&lower(&function, Purpose::Call, false), &function));
}

#[test]
fn finalize_gives_each_site_a_position() {
    let function = function();
    let encoded = finalize(&lower(&function, Purpose::Call, false), &function);
    let rows = encoded.rows.iter().map(|row| {
        let text = PROGRAM[row.span.start as usize..row.span.end as usize].lines().next().unwrap_or_default();
        format!("{:>4}  depth {}  {text}\n", row.offset, row.depth)
    });
    insta::assert_snapshot!(rows.collect::<String>());
}
