//! Statements: branches, loops, extents and jumps.

use heddle::bytecode::Instruction::*;
use heddle::bytecode::{self, Arguments, ExtentKind};

use super::Generator;

impl Generator<'_> {
    pub(super) fn block(&mut self) {
        for _ in 0..=self.random.below(5) {
            if self.random.one_in(4) { self.statement() } else { self.guarded() }
        }
    }

    /// Runs `inside` on top of the present stack, which it leaves alone but for `results` more values.
    pub(super) fn above(&mut self, results: u32, inside: impl FnOnce(&mut Self)) {
        let depth = self.code.depth();
        let floor = std::mem::replace(&mut self.floor, depth);
        inside(self);
        self.settle(depth + results);
        self.floor = floor;
    }

    fn within(&mut self, kind: ExtentKind, results: u32, inside: impl FnOnce(&mut Self)) {
        let depth = self.code.depth();
        let outside = self.code.enter(kind, depth);
        self.above(results, inside);
        self.code.set_extent(outside);
    }

    /// Places a label. Its extent is never checked, so at times it gets one that would not fit.
    fn bind(&mut self, label: bytecode::Label) {
        let (outside, depth) = (self.code.extent(), self.code.depth());
        if self.random.one_in(10) {
            self.code.enter(ExtentKind::Handling, depth + 4_000_000);
        }
        self.code.bind(label);
        self.code.set_extent(outside);
    }

    /// A statement whose exception is caught.
    fn guarded(&mut self) {
        let handler = self.code.label();
        self.within(ExtentKind::Catch(handler), 1, Self::statement);
        self.bind(handler);
        if self.random.one_in(8) {
            self.within(ExtentKind::Handling, 0, Self::statement);
        }
        self.consume();
    }

    pub(super) fn repeat(&mut self, passes: u32) {
        self.code.push_constant(bytecode::Constant::str("x".repeat(passes as usize)));
        self.iterate();
    }

    fn iterate(&mut self) {
        let (next, end) = (self.code.label(), self.code.label());
        self.emit(Iter);
        let depth = self.code.depth();
        self.bind(next);
        let sends = self.random.one_in(6);
        self.targets.extend([(next, depth), (end, depth - u32::from(!sends))]);
        let floor = std::mem::replace(&mut self.floor, depth);
        if sends {
            self.constant();
            self.emit_as_is(Send(end));
        } else {
            self.emit_as_is(ForNext(end));
        }
        self.consume();
        self.above(0, Self::block);
        self.floor = floor;
        self.targets.truncate(self.targets.len() - 2);
        self.emit_as_is(Jump(next));
        self.bind(end);
    }

    pub(super) fn statement(&mut self) {
        let Some(budget) = self.budget.checked_sub(1) else { return self.operation() };
        self.budget = budget;
        match self.random.below(24) {
            0 | 1 => self.branch(),
            2 => self.repeat(3),
            3 | 4 => {
                self.expression();
                self.iterate();
            }
            5 => self.prompt(),
            6 => self.capture(),
            7 => {
                self.operand();
                self.emit(EnterMark);
                self.within(ExtentKind::Mark, 0, Self::block);
                self.emit(LeaveMark);
            }
            8 => self.wander(),
            9 | 10 if self.can_yield => self.emit(Yield),
            11..15 => (0..=self.random.below(5)).for_each(|_| self.operation()),
            _ => {
                self.expression();
                self.consume();
            }
        }
    }

    /// Runs something, or else skips it.
    fn perhaps(&mut self, inside: impl FnOnce(&mut Self)) {
        let (skip, when) = (self.code.label(), self.random.one_in(2));
        self.expression();
        let test = *self.random.pick(&[Branch(when, skip), BranchKeep(when, skip)]);
        self.emit(test);
        let depth = self.code.depth();
        self.targets.push((skip, depth));
        inside(self);
        self.settle(depth);
        self.targets.pop();
        self.bind(skip);
    }

    fn branch(&mut self) {
        self.perhaps(|this| this.above(0, Self::block));
    }

    /// Leaves by a jump, a return, an exception or an escape, and never tidies its extents.
    fn wander(&mut self) {
        let target = self.random.pick_any(&self.targets).copied();
        self.perhaps(|this| match (this.random.below(6), target) {
            (0..3, Some((label, depth))) => {
                let extent = this.code.extent();
                this.code.set_extent(None);
                this.settle(depth);
                this.emit_as_is(Jump(label));
                this.code.set_extent(extent);
            }
            (3, _) => {
                this.tag();
                this.operand();
                this.emit(Abort);
            }
            (4, _) => {
                this.operand();
                let raise = *this.random.pick(&[Raise, Reraise]);
                this.emit(raise);
            }
            _ => this.leave(),
        });
    }

    pub(super) fn leave(&mut self) {
        self.expression();
        let exit = *self.random.pick(&[Return, Return, TailReturn, ReturnSaved]);
        self.emit(exit);
    }

    fn tag(&mut self) {
        self.code.push_constant(bytecode::Constant::Bool(self.random.one_in(8)));
    }

    fn prompt(&mut self) {
        let landing = self.code.label();
        self.tag();
        self.within(ExtentKind::Prompt(landing), 1, |this| {
            this.block();
            this.capture();
            // In a copy of the frame, this shows what stands for the tag.
            let tag = Pick(this.code.depth() - this.floor);
            this.random.one_in(4).then(|| this.emit_as_is(tag));
            (this.floor..this.code.depth()).for_each(|_| this.consume());
        });
        self.bind(landing);
        self.emit(LeavePrompt);
    }

    fn capture(&mut self) {
        let resumed = self.code.label();
        self.tag();
        self.emit(Capture(resumed));
        if self.random.one_in(2) {
            self.operand();
            self.emit(Call(Arguments::positional(1)));
        } else {
            self.emit(Dup);
            self.consume();
        }
        self.bind(resumed);
    }
}
