//! From a tree to instructions.

use foldhash::HashMap;

use super::class::Class;
use super::program::{Id, Instruction, NO_MAX, Regex, Run};
use super::search::Start;
use super::{Encoding, Greed, Node, Poll, Set, Stopped, Tree, UNBOUNDED, descend, guard};
use crate::text::TextBuf;

/// Stands for a target that is not known yet.
const LATER: Id = Id::MAX;

impl Regex {
    /// Compiles a tree.
    pub fn new(tree: &Tree, poll: Poll) -> Result<Self, Stopped> {
        let mut regex = Self {
            instructions: Vec::new(),
            literals: Vec::new(),
            classes: Vec::new(),
            runs: Vec::new(),
            guards: Vec::new(),
            start: Start::Anywhere,
            opening: None,
            leading_class: None,
            groups: tree.groups,
            registers: 0,
            encoding: tree.encoding,
        };
        regex.registers = regex.last_group_register() + 1;
        Compiler { regex: &mut regex, classes: HashMap::default(), poll }.node(&tree.root)?;
        regex.instructions.push(Instruction::Accept);
        let first_bytes = guard::install(&mut regex, poll)?;
        regex.plan_search(first_bytes);
        Ok(regex)
    }
}

struct Compiler<'a> {
    regex: &'a mut Regex,
    classes: HashMap<Set, Id>,
    poll: Poll<'a>,
}

impl Compiler<'_> {
    fn here(&self) -> Id {
        self.regex.instructions.len() as Id
    }

    fn emit(&mut self, instruction: Instruction) -> Id {
        self.regex.instructions.push(instruction);
        self.here() - 1
    }

    /// Emits a choice between going to `body` and to a place that is patched later.
    fn fork(&mut self, body: Id, greed: Greed) -> Id {
        let (first, second) = if greed == Greed::Lazy { (LATER, body) } else { (body, LATER) };
        self.emit(Instruction::Fork { first, second, guard: LATER })
    }

    /// Makes the open target of an instruction the next one to be emitted.
    fn patch(&mut self, at: Id) {
        let here = self.here();
        match &mut self.regex.instructions[at as usize] {
            Instruction::Fork { first: target @ LATER, .. }
            | Instruction::Fork { second: target, .. }
            | Instruction::Jump(target)
            | Instruction::TestCount { exit: target, .. }
            | Instruction::Enter { resume: Some(target), .. }
            | Instruction::IfMatched { otherwise: target, .. } => *target = here,
            _ => unreachable!("only an instruction with a target is patched"),
        }
    }

    fn register_pair(&mut self) -> Id {
        self.regex.registers += 2;
        self.regex.registers as Id - 2
    }

    fn class(&mut self, set: &Set) -> Id {
        self.classes.get(set).copied().unwrap_or_else(|| {
            let id = self.regex.classes.len() as Id;
            self.regex.classes.push(Class::new(set, self.regex.encoding));
            self.classes.insert(set.clone(), id);
            id
        })
    }

    fn node(&mut self, node: &Node) -> Result<(), Stopped> {
        (self.poll)(size_of_val(&*self.regex.classes))?;
        descend(|| self.node_here(node))
    }

    fn node_here(&mut self, node: &Node) -> Result<(), Stopped> {
        let last = match *node {
            Node::Char(_) => return self.sequence(std::slice::from_ref(node)),
            Node::Sequence(ref parts) => return self.sequence(parts),
            Node::Choice(ref options) => return self.choice(options),
            Node::Repeat { ref body, min, max, greed } => return self.repeat(body, min, max, greed),
            Node::Atomic(ref body) => return self.atomic(|this| this.node(body)),
            Node::Look { ref body, back, negated } => return self.look(body, back, negated),
            Node::Conditional { group, ref yes, ref no } => return self.conditional(group as Id, yes, no),
            Node::Set(ref set) => Instruction::One(self.class(set)),
            Node::Back => Instruction::Back(1),
            Node::Anchor(anchor) => Instruction::Anchor(anchor),
            Node::Boundary { ref word, negated } => Instruction::Boundary { word: self.class(word), negated },
            Node::Reference { group, folding, .. } => Instruction::Reference { group: group as Id, folding },
            Node::Group { number, ref body } => {
                self.emit(Instruction::Mark(2 * number as Id));
                self.node(body)?;
                Instruction::Close(number as Id)
            }
        };
        self.emit(last);
        Ok(())
    }

    fn sequence(&mut self, parts: &[Node]) -> Result<(), Stopped> {
        let as_char = |node: &Node| if let Node::Char(point) = *node { Some(point) } else { None };
        for stretch in parts.chunk_by(|left, right| as_char(left).and(as_char(right)).is_some()) {
            match stretch[0] {
                Node::Char(_) => self.literal(stretch.iter().filter_map(as_char)),
                _ => self.node(&stretch[0])?,
            }
        }
        Ok(())
    }

    fn literal(&mut self, points: impl Iterator<Item = u32>) {
        let literals = &mut self.regex.literals;
        let start = literals.len();
        match self.regex.encoding {
            Encoding::Bytes => literals.extend(points.map(|point| point as u8)),
            Encoding::Text => literals.extend_from_slice(TextBuf::from_iter(points).as_bytes()),
        }
        let instruction = match literals[start..] {
            [byte] => Instruction::Byte(byte),
            _ => Instruction::Literal { start: start as Id, end: literals.len() as Id },
        };
        self.emit(instruction);
    }

    fn choice(&mut self, options: &[Node]) -> Result<(), Stopped> {
        let Some((last, others)) = options.split_last() else {
            self.emit(Instruction::Fail);
            return Ok(());
        };
        let mut exits = Vec::with_capacity(others.len());
        for option in others {
            let fork = self.fork(self.here() + 1, Greed::Greedy);
            self.node(option)?;
            exits.push(self.emit(Instruction::Jump(LATER)));
            self.patch(fork);
        }
        self.node(last)?;
        exits.into_iter().for_each(|exit| self.patch(exit));
        Ok(())
    }

    fn conditional(&mut self, group: Id, yes: &Node, no: &Node) -> Result<(), Stopped> {
        let test = self.emit(Instruction::IfMatched { group, otherwise: LATER });
        self.node(yes)?;
        let exit = self.emit(Instruction::Jump(LATER));
        self.patch(test);
        self.node(no)?;
        self.patch(exit);
        Ok(())
    }

    fn atomic(&mut self, body: impl FnOnce(&mut Self) -> Result<(), Stopped>) -> Result<(), Stopped> {
        let register = self.register_pair();
        self.emit(Instruction::Enter { register, resume: None });
        body(self)?;
        self.emit(Instruction::Commit(register));
        Ok(())
    }

    fn look(&mut self, body: &Node, back: usize, negated: bool) -> Result<(), Stopped> {
        let register = self.register_pair();
        let enter = self.emit(Instruction::Enter { register, resume: Some(LATER) });
        // A negated body that matches drops this way out, and then fails.
        let way_out = negated.then(|| self.fork(self.here() + 1, Greed::Greedy));
        if back > 0 {
            self.emit(Instruction::Back(back));
        }
        self.node(body)?;
        self.emit(Instruction::Commit(register));
        self.emit(if negated { Instruction::Fail } else { Instruction::Rewind(register) });
        way_out.into_iter().chain([enter]).for_each(|at| self.patch(at));
        Ok(())
    }

    fn repeat(&mut self, body: &Node, min: usize, max: usize, greed: Greed) -> Result<(), Stopped> {
        let class = match *body {
            Node::Char(point) => self.class(&Set::of_ranges(vec![(point, point)])),
            Node::Set(ref set) => self.class(set),
            _ if greed == Greed::Possessive => return self.atomic(|this| this.repeat_any(body, min, max, greed)),
            _ => return self.repeat_any(body, min, max, greed),
        };
        let extra = if max == UNBOUNDED { max } else { max.saturating_sub(min) };
        let next = self.emit(Instruction::Run(self.regex.runs.len() as Id)) + 1;
        self.regex.runs.push(Run { class, min, extra, greed, next, follow: LATER });
        Ok(())
    }

    fn repeat_any(&mut self, body: &Node, min: usize, max: usize, greed: Greed) -> Result<(), Stopped> {
        let pass = |this: &mut Self| match greed {
            Greed::Possessive => this.atomic(|this| this.node(body)),
            _ => this.node(body),
        };
        let needs_no_count = min <= 1 && (max == 1 || max == UNBOUNDED && body.width().min > 0);
        let exits = if needs_no_count {
            let skip = (min == 0).then(|| self.fork(self.here() + 1, greed));
            let top = self.here();
            pass(self)?;
            [skip, (max > 1).then(|| self.fork(top, greed))]
        } else {
            let register = self.register_pair();
            let [min, max] = [min, max].map(|count| count.try_into().unwrap_or(NO_MAX));
            self.emit(Instruction::BeginCount(register));
            let test = self.emit(Instruction::TestCount { register, min, max, required: self.here() + 3, exit: LATER });
            let fork = self.fork(self.here() + 1, greed);
            self.emit(Instruction::Mark(register + 1));
            self.emit(Instruction::Count(register));
            pass(self)?;
            self.emit(Instruction::Jump(test));
            [Some(test), Some(fork)]
        };
        exits.into_iter().flatten().for_each(|exit| self.patch(exit));
        Ok(())
    }
}
