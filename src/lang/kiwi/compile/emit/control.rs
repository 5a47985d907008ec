//! Branches, loops, and the jumps that leave them.

use heddle::bytecode::Instruction::*;
use heddle::bytecode::{self, CompareOp, Constant, ExtentId};

use super::names::Slot;
use super::{Emitter, Fate};
use crate::lang::kiwi::compile::Flavor;
use crate::lang::kiwi::syntax::tree::{Block, Case, Kind, Node, Pattern};
use crate::lang::kiwi::syntax::{Fault, Outcome};

/// Something around a statement that a jump out of it has to deal with.
#[derive(Clone, Copy)]
pub(super) enum Exit<'t> {
    /// Where `next` and `break` go, each with the depth of the stack there, and the extent around the loop.
    Loop([(bytecode::Label, u32); 2], Option<ExtentId>),
    /// The clause, and the extent around its `try`.
    Finally(&'t [Node], Option<ExtentId>),
}

impl<'t> Emitter<'t> {
    pub(super) fn conditional(
        &mut self,
        branches: &'t [(Node, Block)],
        otherwise: &'t [Node],
        fate: Fate,
    ) -> Outcome<()> {
        let arms = branches.iter().map(|(condition, body)| (condition, body));
        self.choice(arms, otherwise, fate, |this, condition, skipped| this.branch(condition, false, skipped))
    }

    /// Runs the body of the first arm whose test does not jump past it.
    fn choice<T>(
        &mut self,
        arms: impl ExactSizeIterator<Item = (T, &'t Block)>,
        otherwise: &'t [Node],
        fate: Fate,
        mut test: impl FnMut(&mut Self, T, bytecode::Label) -> Outcome<()>,
    ) -> Outcome<()> {
        let ([end], count) = (self.labels(), arms.len());
        for (index, (guard, body)) in arms.enumerate() {
            let [skipped] = self.labels();
            test(self, guard, skipped)?;
            self.block(body, fate)?;
            let ends_here = index + 1 == count && otherwise.is_empty() && fate == Fate::Dropped;
            self.emit_all((!ends_here && fate != Fate::Returned).then_some(Jump(end)));
            self.emit(Label(skipped));
        }
        self.block(otherwise, fate).map(|()| self.emit(Label(end)))
    }

    pub(super) fn case(&mut self, case: &'t Case, fate: Fate) -> Outcome<()> {
        let subject = case.subject.as_ref().map(|subject| self.hold(subject, "<subject>")).transpose()?;
        if let Some((subject, alias)) = subject.zip(case.alias.as_ref()) {
            self.emit(LoadLocal(subject));
            self.store(alias);
        }
        let arms = case.arms.iter().map(|(patterns, body)| (patterns, body));
        self.choice(arms, &case.otherwise, fate, |this, patterns, skipped| {
            let [matched] = this.labels();
            for (index, pattern) in patterns.iter().enumerate() {
                let is_last = index + 1 == patterns.len();
                this.test_pattern(subject, pattern, !is_last, if is_last { skipped } else { matched })?;
            }
            this.emit(Label(matched));
            Ok(())
        })
    }

    /// Evaluates a node into a local of its own.
    pub(super) fn hold(&mut self, node: &'t Node, name: &str) -> Outcome<bytecode::Local> {
        self.push(node).map(|()| self.hold_top(name))
    }

    pub(super) fn hold_top(&mut self, name: &str) -> bytecode::Local {
        let local = self.unit.code.local(name);
        self.emit(StoreLocal(local));
        local
    }

    /// Jumps if a pattern's matching is the given truth.
    fn test_pattern(
        &mut self,
        subject: Option<bytecode::Local>,
        (low, high): &'t Pattern,
        truth: bool,
        target: bytecode::Label,
    ) -> Outcome<()> {
        let Some(subject) = subject else {
            let complaint = |high: &Node| Fault::malformed("A range needs a `case` with a value.", high.span);
            return high.as_ref().map_or_else(|| self.branch(low, truth, target), |high| Err(complaint(high)));
        };
        let [past] = self.labels();
        let mut test = |op, bound, truth, target| {
            self.emit(LoadLocal(subject));
            self.push(bound).map(|()| self.emit_all([Compare(op), Branch(truth, target)]))
        };
        if let Some(high) = high {
            test(CompareOp::Ge, low, false, if truth { past } else { target })?;
            test(CompareOp::Le, high, truth, target)?;
        } else {
            test(CompareOp::Eq, low, truth, target)?;
        }
        self.emit(Label(past));
        Ok(())
    }

    /// A loop. `head` starts each pass or jumps to the end, where `held` fewer values are on the stack.
    fn looping(
        &mut self,
        held: u32,
        body: &'t [Node],
        head: impl FnOnce(&mut Self, bytecode::Label) -> Outcome<()>,
    ) -> Outcome<()> {
        let ([next, end], depth) = (self.labels(), self.unit.code.depth());
        self.emit(Label(next));
        head(self, end)?;
        self.unit.exits.push(Exit::Loop([(next, depth), (end, depth - held)], self.unit.code.extent()));
        self.block(body, Fate::Dropped)?;
        self.unit.exits.pop();
        self.emit_all([Jump(next), Label(end)]);
        Ok(())
    }

    pub(super) fn while_loop(&mut self, condition: &'t Node, body: &'t [Node]) -> Outcome<()> {
        self.looping(0, body, |this, end| this.branch(condition, false, end))
    }

    pub(super) fn repeat_loop(&mut self, alias: Option<&str>, count: &'t Node, body: &'t [Node]) -> Outcome<()> {
        self.helper("count_passes", |this| this.push(count))?;
        self.looping(1, body, |this, end| {
            this.emit(ForNext(end));
            match alias {
                Some(alias) => this.store(alias),
                None => this.emit(Pop),
            }
            Ok(())
        })
    }

    pub(super) fn for_loop(&mut self, names: &'t [String], source: &'t Node, body: &'t [Node]) -> Outcome<()> {
        let is_range = matches!(source.kind, Kind::Range(_));
        if is_range {
            self.at(source.span, |this| this.helper("count", |this| this.push_all(source.kind.operands())))?;
        } else {
            self.push(source)?;
        }
        let counters = match names.get(1) {
            Some(second) => Some((second, self.hold_if_hashmap()?, self.start_counting())),
            None => None,
        };
        self.emit_all((!is_range).then_some(Iter));
        self.looping(1, body, |this, end| {
            this.emit(ForNext(end));
            this.store_afresh(&names[0]);
            if let Some((second, hashmap, position)) = counters {
                this.second_loop_value(&names[0], hashmap, position);
                this.store_afresh(second);
            }
            Ok(())
        })
    }

    /// A local with the value on top if that is a hashmap, and otherwise with null.
    fn hold_if_hashmap(&mut self) -> Outcome<bytecode::Local> {
        let [chosen] = self.labels();
        self.emit(Dup);
        self.branch_on_type("hashmap", |this| this.emit(Dup), chosen)?;
        self.emit(Pop);
        self.constant(Constant::None);
        self.emit(Label(chosen));
        Ok(self.hold_top("<hashmap>"))
    }

    /// The value of the key if the loop is over a hashmap, and otherwise the next position.
    fn second_loop_value(&mut self, key: &str, hashmap: bytecode::Local, position: bytecode::Local) {
        let [counted, done] = self.labels();
        self.emit(LoadLocal(hashmap));
        self.branch_on_null(true, counted);
        self.emit(LoadLocal(hashmap));
        self.load(key);
        self.emit_all([GetItem, Jump(done), Label(counted)]);
        self.count_up(position);
        self.emit_all([LoadLocal(position), Label(done)]);
    }

    /// Closures of earlier passes keep the variable that they captured.
    fn store_afresh(&mut self, name: &str) {
        if let Some(&Slot::Cell(cell)) = self.unit.variables.get(name) {
            self.emit(FreshCell(cell));
        }
        self.store(name);
    }

    /// `break` or `next`. Outside a loop they do nothing.
    pub(super) fn leave_pass(&mut self, is_break: bool) -> Outcome<()> {
        let innermost = self.unit.exits.iter().enumerate().rev().find_map(|(index, exit)| match *exit {
            Exit::Loop(targets, extent) => Some((index, targets[usize::from(is_break)], extent)),
            Exit::Finally(..) => None,
        });
        let Some((index, (target, depth), extent)) = innermost else { return Ok(()) };
        self.jump_out(index + 1, 0, |this| {
            this.unit.code.set_extent(extent);
            (depth..this.unit.code.depth()).for_each(|_| this.emit(Pop));
            this.emit(Jump(target));
        })
    }

    pub(super) fn return_top(&mut self) -> Outcome<()> {
        let function = self.unit.function;
        if self.unit.flavor == Flavor::Method && function.name == "new" {
            self.emit(Pop);
            self.constant(Constant::None);
        } else if !self.unit.is_generator && !function.modifiers.is_abstract {
            self.check_hint(&function.returns, None, || format!("return type of `{}`", function.title()))?;
        }
        self.jump_out(0, 1, |this| this.emit(Return))
    }

    /// Runs the `finally` clauses of all but the outermost exits, and then a jump that takes some values along.
    fn jump_out(&mut self, kept: usize, taken: u32, jump: impl FnOnce(&mut Self)) -> Outcome<()> {
        let (extent, depth, exits) = (self.unit.code.extent(), self.unit.code.depth(), self.unit.exits.clone());
        for (index, exit) in exits.iter().enumerate().skip(kept).rev() {
            if let Exit::Finally(clause, outside) = *exit {
                self.unit.exits.truncate(index);
                self.unit.code.set_extent(outside);
                self.block(clause, Fate::Dropped)?;
            }
        }
        jump(self);
        self.unit.exits = exits;
        self.unit.code.set_extent(extent);
        self.unit.code.set_depth(depth - taken);
        Ok(())
    }

    pub(super) fn yield_value(&mut self, value: &'t Node) -> Outcome<()> {
        if self.unit.flavor == Flavor::TopLevel {
            return Err(Fault::malformed("`yield` can only be used in a function.", self.unit.code.span()));
        }
        self.push(value).map(|()| self.emit_all([Yield, Pop]))
    }
}
