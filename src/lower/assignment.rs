//! Definite assignment: which reads of locals need a check, and so which locals start unbound.

use crate::bytecode::Instruction::*;
use crate::bytecode::{self, Bytecode, Local, Statement, label_positions};

/// Past this many labels times locals, a function's labels assume nothing, to keep time linear.
const MAX_FACTS: usize = 1 << 26;

/// How often a statement is visited on average, at most.
const MAX_VISITS: usize = 16;

pub(super) struct Assignment {
    /// For each statement, whether it uses a local that may be unbound.
    pub needs_check: Vec<bool>,
    /// The locals that a call has to clear.
    pub cleared: Vec<Local>,
    /// For each statement of a resumable function, a bit for each of the first locals that is written before it is read.
    pub idle: Vec<u64>,
}

/// The locals that are sure to be bound.
#[derive(Clone)]
struct Bound(Vec<u64>);

impl Bound {
    fn has(&self, local: Local) -> bool {
        self.0.get(local.index() / 64).is_some_and(|word| word >> (local.0 % 64) & 1 == 1)
    }

    fn set(&mut self, local: Local, is_bound: bool) {
        if let Some(word) = self.0.get_mut(local.index() / 64) {
            *word = *word & !(1 << (local.0 % 64)) | u64::from(is_bound) << (local.0 % 64);
        }
    }
}

struct Flow {
    /// What holds at each label that has been reached.
    at_labels: Vec<Option<Bound>>,
    /// The positions of the labels whose facts have changed.
    changed: std::collections::BTreeSet<usize>,
    places: Vec<Option<usize>>,
}

impl Flow {
    fn reach(&mut self, label: bytecode::Label, bound: &Bound) {
        let mut is_news = false;
        match &mut self.at_labels[label.index()] {
            Some(known) => known.0.iter_mut().zip(&bound.0).for_each(|(known, word)| {
                is_news |= *known & !word != 0;
                *known &= word;
            }),
            unknown => (*unknown, is_news) = (Some(bound.clone()), true),
        }
        self.changed.extend(self.places[label.index()].filter(|_| is_news));
    }
}

pub(super) fn analyze(function: &Bytecode, statements: &[Statement]) -> Assignment {
    let tracked = function.locals.len().min(MAX_FACTS / (function.labels as usize + function.extents.len()).max(1));
    track(function, statements, tracked)
        .or_else(|| track(function, statements, 0))
        .expect("with no facts, each label is visited once")
}

/// Follows the first few locals, and takes the others to be unbound. Gives up if the facts settle too slowly.
fn track(function: &Bytecode, statements: &[Statement], tracked: usize) -> Option<Assignment> {
    let (labels, mut visits_left) = (function.labels as usize, MAX_VISITS * statements.len());
    let mut flow = Flow {
        at_labels: vec![None; labels],
        changed: Default::default(),
        places: label_positions(statements, function.labels),
    };
    let mut needs_check = vec![false; statements.len()];

    let mut bound = Bound(vec![0; tracked.div_ceil(64)]);
    (0..function.parameters.count()).for_each(|parameter| bound.set(Local(parameter as u32), true));

    let mut idle = vec![0; if function.is_resumable { statements.len() } else { 0 }];
    // Another copy of the frame may unbind a shared local during any call.
    let mut is_volatile = vec![false; function.locals.len()];
    for statement in statements.iter().filter(|_| !function.shared.is_empty()) {
        if let DeleteLocal(local) | ClearLocal(local) = statement.instruction {
            is_volatile[local.index()] = function.shared.binary_search(&local).is_ok();
        }
    }

    let mut start = Some(0);
    while let Some(first) = start {
        let mut reported_extent = None;
        for (at, &Statement { instruction, extent, .. }) in statements.iter().enumerate().skip(first) {
            visits_left = visits_left.checked_sub(1)?;
            if let Label(label) = instruction {
                flow.reach(label, &bound);
                break;
            }
            if let LoadLocal(local) | DeleteLocal(local) = instruction {
                needs_check[at] |= !bound.has(local) || is_volatile[local.index()];
            }
            if let (Some(idle), Some(bound)) = (idle.get_mut(at), bound.0.first()) {
                *idle = !bound;
            }
            if let DeleteLocal(local) | ClearLocal(local) = instruction {
                bound.set(local, false);
                reported_extent = None;
            }
            // Until a local is unbound again, the handler learns nothing from later statements.
            if std::mem::replace(&mut reported_extent, extent) != extent {
                function.landings(extent).for_each(|(handler, _)| flow.reach(handler, &bound));
            }
            if let LoadLocal(local) | StoreLocal(local) = instruction {
                bound.set(local, true);
            }
            instruction.jump().inspect(|&(target, _)| flow.reach(target, &bound));
            if !instruction.falls_through() {
                break;
            }
        }
        start = flow.changed.pop_first().map(|place| {
            let Label(label) = statements[place].instruction else { unreachable!("a label's place holds it") };
            bound = flow.at_labels[label.index()].clone().expect("the label has been reached");
            place + 1
        });
    }

    let mut is_cleared = vec![function.exposes_locals; function.locals.len()];
    for (statement, _) in statements.iter().zip(&needs_check).filter(|(_, needs_check)| **needs_check) {
        if let LoadLocal(local) | DeleteLocal(local) = statement.instruction {
            is_cleared[local.index()] = true;
        }
    }
    let others = || function.parameters.count()..is_cleared.len();
    let uncleared = others().filter(|&local| local < 64 && !is_cleared[local]).fold(0, |bits, local| bits | 1 << local);
    idle.iter_mut().for_each(|idle| *idle &= uncleared);
    let cleared = others().filter(|&local| is_cleared[local]).map(|local| Local(local as u32)).collect();
    Some(Assignment { needs_check, cleared, idle })
}
