//! Branches, loops, and the jumps that leave a block early.
//!
//! A jump runs its own copy of whatever must happen as it leaves each extent on its way.

use heddle::Result;
use heddle::bytecode::Instruction::*;
use heddle::bytecode::{self, Constant};

use super::super::tree::{Kind, Let, Loop, Node, Operation, Target};
use super::{Emitter, Level, Want};

/// Something that encloses the code being emitted, and that a jump has to know of.
#[derive(Clone, Copy)]
pub(super) enum Exit<'t> {
    Block {
        target: Target,
        want: Want,
        end: bytecode::Label,
        outside: Level,
    },
    Restart {
        block: &'t Let,
        start: bytecode::Label,
    },
    Cleanup {
        cleanup: &'t Node,
        outside: Level,
    },
    /// At this level the mark is on top.
    Mark(Level),
    /// At this level the tag is on top.
    Prompt(Level),
}

impl<'t> Emitter<'t, '_> {
    pub(super) fn within(&mut self, exit: Exit<'t>, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.frame.exits.push(exit);
        body(self).map(|()| _ = self.frame.exits.pop())
    }

    /// Jumps if a node's truth is the given one.
    pub(super) fn branch(&mut self, test: &'t Node, truth: bool, to: bytecode::Label) -> Result<()> {
        self.visit(test, |this| {
            match &test.kind {
                Kind::Constant(constant) => this.emit_all((constant.is_true() == truth).then_some(Jump(to))),
                Kind::Operate(Operation::Instruction(Not), operands) => this.branch(&operands[0], !truth, to)?,
                Kind::With(held, body) => this.with(held, |this| this.branch(body, truth, to))?,
                Kind::Spread(temps, parts) => this.spread(temps, parts, |this, body| this.branch(body, truth, to))?,
                Kind::Sequence(nodes) if let Some((last, earlier)) = nodes.split_last() => {
                    earlier.iter().try_for_each(|node| this.node(node, Want::Nothing))?;
                    this.branch(last, truth, to)?;
                }
                Kind::Until(stop, operands) if *stop == truth => {
                    operands.iter().try_for_each(|operand| this.branch(operand, truth, to))?;
                }
                Kind::Until(stop, operands) if let Some((last, earlier)) = operands.split_last() => {
                    let [stopped] = this.labels();
                    earlier.iter().try_for_each(|operand| this.branch(operand, *stop, stopped))?;
                    this.branch(last, truth, to)?;
                    this.emit(Label(stopped));
                }
                _ => this.node(test, Want::Value).map(|()| this.emit(Branch(truth, to)))?,
            }
            Ok(())
        })
    }

    pub(super) fn cond(&mut self, arms: &'t [(Node, Node)], otherwise: &'t Node, want: Want) -> Result<()> {
        let ([end], level) = (self.labels(), self.level());
        for (test, body) in arms {
            let [next] = self.labels();
            self.branch(test, false, next)?;
            self.node(body, want)?;
            self.emit_all((want != Want::Result).then_some(Jump(end)));
            self.resume_at(level);
            self.emit(Label(next));
        }
        self.node(otherwise, want)?;
        self.emit_all((want != Want::Result).then_some(Label(end)));
        Ok(())
    }

    pub(super) fn until(&mut self, truth: bool, operands: &'t [Node], want: Want) -> Result<()> {
        let (last, earlier) = operands.split_last().expect("the expander folds an empty `and` or `or`");
        let [end] = self.labels();
        for operand in earlier {
            if want == Want::Nothing {
                self.branch(operand, truth, end)?;
            } else {
                self.node(operand, Want::Value)?;
                self.emit_all([BranchKeep(truth, end), Pop]);
            }
        }
        self.node(last, want)?;
        self.emit(Label(end));
        self.emit_all((want == Want::Result && !earlier.is_empty()).then_some(Return));
        Ok(())
    }

    /// The value of the last pass is kept only if it is the loop's, and can be other than none.
    pub(super) fn repeat(&mut self, repeat: &'t Loop, want: Want) -> Result<()> {
        let ([next, exhausted], outside) = (self.labels(), self.level());
        let last_value = (want != Want::Nothing && repeat.otherwise.is_none() && !repeat.body.is_void).then(|| {
            self.push(Constant::None);
            self.spill()
        });
        if let Some(item) = &repeat.item {
            self.node(&repeat.source, Want::Value)?;
            self.emit_all([Label(next), ForNext(exhausted)]);
            self.assign(item)?;
        } else {
            self.emit(Label(next));
            self.branch(&repeat.source, false, exhausted)?;
        }
        self.node(&repeat.body, if last_value.is_some() { Want::Value } else { Want::Nothing })?;
        self.emit_all(last_value.map(StoreLocal).into_iter().chain([Jump(next)]));
        self.resume_at(outside);
        self.emit_all([Label(exhausted)].into_iter().chain(last_value.map(LoadLocal)));
        self.frame.spare.extend(last_value);
        match &repeat.otherwise {
            Some(otherwise) => self.node(otherwise, want)?,
            None => self.settle(outside.depth, want),
        }
        Ok(())
    }

    pub(super) fn block(&mut self, target: Target, body: &'t Node, want: Want) -> Result<()> {
        let ([end], outside) = (self.labels(), self.level());
        self.within(Exit::Block { target, want, end, outside }, |this| this.node(body, want))?;
        self.emit_all((want != Want::Result && body.effects.jumps).then_some(Label(end)));
        Ok(())
    }

    pub(super) fn leave(&mut self, target: Target, value: &'t Node) -> Result<()> {
        let found = self.frame.exits.iter().enumerate().rev().find_map(|(index, exit)| match *exit {
            Exit::Block { target: own, want, end, outside } if own == target => Some((index, want, end, outside)),
            _ => None,
        });
        let ((index, want, end, outside), here) = (found.expect("a block is left only from inside"), self.level());
        let is_plain = |exit: &Exit| matches!(exit, Exit::Block { .. } | Exit::Restart { .. });
        if self.frame.exits[index..].iter().all(is_plain) && (here == outside || want == Want::Result) {
            self.node(value, want)?;
        } else {
            self.node(value, Want::Value)?;
            let result = self.spill();
            self.unwind(index, result)?;
            self.drop_to(outside);
            self.emit(LoadLocal(result));
            self.frame.spare.push(result);
            self.settle(outside.depth, want);
        }
        self.emit_all((want != Want::Result).then_some(Jump(end)));
        self.resume_at(here);
        Ok(())
    }

    /// Leaves all but the outermost `kept` exits, each outside those within it.
    fn unwind(&mut self, kept: usize, result: bytecode::Local) -> Result<()> {
        let mut left = Vec::new();
        while self.frame.exits.len() > kept
            && let Some(exit) = self.frame.exits.pop()
        {
            match exit {
                Exit::Block { .. } | Exit::Restart { .. } => {}
                Exit::Cleanup { cleanup, outside } => {
                    self.drop_to(outside);
                    self.node(cleanup, Want::Nothing)?;
                }
                Exit::Mark(level) => {
                    self.drop_to(level);
                    self.emit(LeaveMark);
                }
                Exit::Prompt(level) => {
                    self.drop_to(level);
                    self.emit_all([LoadLocal(result), LeavePrompt, Pop]);
                }
            }
            left.push(exit);
        }
        self.frame.exits.extend(left.into_iter().rev());
        Ok(())
    }

    fn drop_to(&mut self, level: Level) {
        self.frame.code.set_extent(level.extent);
        (level.depth..self.frame.code.depth()).for_each(|_| self.emit(Pop));
    }
}
