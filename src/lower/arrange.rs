//! Orders the blocks: jumps to jumps are shortened, and each loop gets its test at the bottom.

use super::ir::{BlockId, Exit, Graph};
use crate::bytecode::Bytecode;
use crate::isa::Opcode;

/// How many empty blocks a jump is followed through. There may be a cycle of them.
const MAX_HOPS: usize = 8;

pub(super) fn arrange(graph: &mut Graph, function: &Bytecode) {
    thread_jumps(graph);
    drop_unreachable(graph, function);
    rotate_loops(graph);
}

fn thread_jumps(graph: &mut Graph) {
    for &id in &graph.order {
        let mut exit = graph.blocks[id].exit;
        for target in exit.targets() {
            for _ in 0..MAX_HOPS {
                match graph.blocks[*target].exit {
                    Exit::Goto(next) if graph.blocks[*target].ops.is_empty() => *target = next,
                    _ => break,
                }
            }
        }
        graph.blocks[id].exit = exit;
        // A jump to a lone return becomes that return.
        if let Exit::Goto(target) = exit
            && let [only] = &graph.blocks[target].ops[..]
            && only.opcode == Opcode::Return
        {
            let only = only.clone();
            graph.blocks[id].ops.push(only);
            graph.blocks[id].exit = Exit::Leave;
        }
    }
}

fn drop_unreachable(graph: &mut Graph, function: &Bytecode) {
    let mut is_reached = vec![false; graph.blocks.len()];
    let mut unvisited = vec![graph.order[0]];
    unvisited.extend(function.extents.iter().filter_map(|extent| Some(extent.kind.label()?.index())));
    while let Some(id) = unvisited.pop() {
        if !std::mem::replace(&mut is_reached[id], true) {
            unvisited.extend(graph.blocks[id].exit.targets().map(|target| *target));
        }
    }
    graph.order.retain(|&id| is_reached[id]);
}

/// Moves a block that tests, and that later blocks jump back to, to just after the last of them.
fn rotate_loops(graph: &mut Graph) {
    let mut places = vec![0; graph.blocks.len()];
    graph.order.iter().enumerate().for_each(|(place, &id)| places[id] = place);
    let mut last_source = places.clone();
    for (place, &id) in graph.order.iter().enumerate() {
        graph.blocks[id].exit.targets().for_each(|&mut target| last_source[target] = last_source[target].max(place));
    }
    let key = |id: BlockId| match graph.blocks[id].exit {
        Exit::Branch(yes, no) if last_source[id] > places[id] && id != graph.order[0] => {
            // A test that stays in the loop either way would only add a jump.
            let leaves = [yes, no].iter().any(|&target| !(places[id]..=last_source[id]).contains(&places[target]));
            let is_end = graph.blocks[id].ops.last().is_some_and(|op| matches!(op.opcode, Opcode::Next | Opcode::Send));
            if leaves || is_end { (last_source[id], usize::MAX - places[id]) } else { (places[id], 0) }
        }
        _ => (places[id], 0),
    };
    let mut order = graph.order.clone();
    order.sort_by_cached_key(|&id| key(id));
    graph.order = order;
}
