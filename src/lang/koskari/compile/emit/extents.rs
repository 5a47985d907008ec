//! Handlers, clean-up, marks and prompts. Entering any but a mark costs nothing.

use heddle::bytecode::ExtentKind;
use heddle::bytecode::Instruction::*;
use heddle::{Result, classes};

use super::super::embed;
use super::super::tree::{Node, Protect, Temp, Try};
use super::flow::Exit;
use super::{Emitter, Want};
use crate::lang::koskari::control::FAILURE;

impl Want {
    /// No call inside an extent is a tail call.
    fn inside_extent(self) -> Self {
        if self == Self::Result { Self::Value } else { self }
    }
}

impl<'t> Emitter<'t, '_> {
    /// Emits code in an extent that keeps all that is on the stack.
    fn in_extent(&mut self, kind: ExtentKind, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let outer = self.frame.code.enter(kind, self.frame.code.depth());
        body(self).map(|()| self.frame.code.set_extent(outer))
    }

    /// An escape is an exception to the core, but no handler takes it.
    pub(super) fn attempt(&mut self, attempt: &'t Try, want: Want) -> Result<()> {
        let ([raised, unhandled, end], outside, inner) = (self.labels(), self.level(), want.inside_extent());
        let body = if attempt.otherwise.is_some() { Want::Nothing } else { inner };
        self.in_extent(ExtentKind::Catch(raised), |this| this.node(&attempt.body, body))?;
        attempt.otherwise.iter().try_for_each(|otherwise| self.node(otherwise, inner))?;
        self.emit_all([Jump(end), Label(raised)]);
        self.in_extent(ExtentKind::Handling, |this| {
            let (handling, escape) = (this.level(), *this.cx.class(&classes::ESCAPE));
            let escape = embed::object(this.cx, escape);
            this.load_global(&escape);
            this.emit_all([MatchException, Branch(true, unhandled), Dup]);
            this.holding(attempt.raised, |this| {
                for (classes, body) in &attempt.handlers {
                    let [next] = this.labels();
                    if let Some(classes) = classes {
                        this.node(classes, Want::Value)?;
                        this.emit_all([MatchException, Branch(false, next)]);
                    }
                    this.node(body, inner)?;
                    this.frame.code.set_extent(outside.extent);
                    this.emit_all((inner == Want::Value).then_some(Swap).into_iter().chain([Pop, Jump(end)]));
                    this.resume_at(handling);
                    this.emit(Label(next));
                }
                Ok(())
            })
        })?;
        self.emit_all([Label(unhandled), Reraise, Label(end)]);
        self.settle(outside.depth, want);
        Ok(())
    }

    pub(super) fn protect(&mut self, protect: &'t Protect, want: Want) -> Result<()> {
        let ([raised, swallowed, end], outside, inner) = (self.labels(), self.level(), want.inside_extent());
        self.within(Exit::Cleanup { cleanup: &protect.cleanup, outside }, |this| {
            this.in_extent(ExtentKind::Catch(raised), |this| this.node(&protect.body, inner))
        })?;
        self.node(&protect.cleanup, Want::Nothing)?;
        self.emit_all([Jump(end), Label(raised)]);
        self.in_extent(ExtentKind::Handling, |this| {
            if let Some(raised) = protect.raised {
                this.emit_all([Dup, StoreLocal(this.frame.temps[&raised])]);
            }
            match protect.may_swallow {
                true => this.branch(&protect.cleanup, true, swallowed),
                false => this.node(&protect.cleanup, Want::Nothing),
            }
        })?;
        self.emit(Reraise);
        if protect.may_swallow {
            self.emit_all([Label(swallowed), Pop]);
            self.settle(outside.depth, inner);
        }
        self.emit(Label(end));
        self.settle(outside.depth, want);
        Ok(())
    }

    pub(super) fn marked(&mut self, [mark, body]: &'t [Node; 2]) -> Result<()> {
        self.node(mark, Want::Value)?;
        self.emit(EnterMark);
        self.within(Exit::Mark(self.level()), |this| {
            this.in_extent(ExtentKind::Mark, |this| this.node(body, Want::Value))
        })?;
        self.emit_all([Swap, LeaveMark]);
        Ok(())
    }

    pub(super) fn prompt(&mut self, [tag, body]: &'t [Node; 2]) -> Result<()> {
        let [end, sound] = self.labels();
        self.node(tag, Want::Value)?;
        let outside = self.level();
        self.frame.code.enter(ExtentKind::Prompt(end), outside.depth);
        let inside = self.level();
        self.within(Exit::Prompt(outside), |this| this.node(body, Want::Value))?;
        self.frame.code.set_extent(outside.extent);
        self.emit_all([Label(end), Dup]);
        let failure = *self.cx.class(&FAILURE);
        let (failure, exception) = (embed::object(self.cx, failure), self.frame.code.name("exception"));
        self.load_global(&failure);
        self.emit_all([HasClass, Branch(false, sound)]);
        // A resumed copy of the frame ends at the prompt, which an exception finds only from inside.
        self.frame.code.set_extent(inside.extent);
        self.emit_all([GetAttr(exception), Reraise]);
        self.frame.code.set_extent(outside.extent);
        self.emit_all([Label(sound), LeavePrompt]);
        Ok(())
    }

    pub(super) fn capture(&mut self, frames: Temp, [tag, body]: &'t [Node; 2]) -> Result<()> {
        let [resumed] = self.labels();
        self.node(tag, Want::Value)?;
        self.emit(Capture(resumed));
        self.holding(frames, |this| this.node(body, Want::Value))?;
        self.emit(Label(resumed));
        Ok(())
    }
}
