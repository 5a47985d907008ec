//! Loops, and the jumps that leave statements early.
//!
//! A jump out of a `finally`, `with` or `except … as` runs its own copy of the clean-up first.

use heddle::bytecode::Instruction::*;
use heddle::bytecode::{self, Constant};
use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::{Emitter, Level};
use crate::lang::python::compile::scope::ScopeKind;

/// How many blocks may be open in one function.
const MAX_BLOCKS: usize = 200;

/// A statement that an early exit has to deal with.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    kind: BlockKind<'a>,
    /// The level at which its clean-up runs, or at which a loop goes round.
    level: Level,
}

#[derive(Clone, Copy)]
pub(super) enum BlockKind<'a> {
    Loop {
        next: bytecode::Label,
        end: bytecode::Label,
        outside: Level,
    },
    Finally(&'a [Stmt]),
    /// The body of a `with`, whose exit method is on top at the block's level.
    With {
        manager: TextRange,
        is_async: bool,
    },
    /// The body of `except … as name`.
    NamedHandler(&'a str),
    /// The body of `except*`, which nothing may leave early.
    GroupHandler,
}

impl<'a> Emitter<'_, 'a> {
    pub(super) fn in_block(&mut self, kind: BlockKind<'a>, level: Level, body: impl FnOnce(&mut Self)) {
        if self.blocks.len() == MAX_BLOCKS {
            let at = TextRange::empty(self.code.span().start.into());
            return self.fail(at, "too many statically nested blocks");
        }
        self.blocks.push(Block { kind, level });
        body(self);
        self.blocks.pop();
    }

    pub(super) fn while_loop(&mut self, repeat: &'a ast::StmtWhile) {
        let [next, exhausted, end] = self.labels();
        let outside = self.level();
        self.bind(next);
        self.branch(&repeat.test, false, exhausted);
        self.in_block(BlockKind::Loop { next, end, outside }, outside, |this| this.body(&repeat.body));
        self.at(&*repeat.test);
        self.emit_all([Jump(next), Label(exhausted)]);
        self.body(&repeat.orelse);
        self.bind(end);
    }

    pub(super) fn for_loop(&mut self, repeat: &'a ast::StmtFor) {
        let [end] = self.labels();
        let outside = self.level();
        self.iterator(&repeat.iter, repeat.is_async);
        self.each_item(&repeat.iter, repeat.is_async, |this, next| {
            this.assign(&repeat.target);
            this.in_block(BlockKind::Loop { next, end, outside }, this.level(), |this| this.body(&repeat.body));
        });
        self.body(&repeat.orelse);
        self.bind(end);
    }

    pub(super) fn iterator(&mut self, iterable: &'a ast::Expr, is_async: bool) {
        if is_async {
            return self.async_iterator(iterable);
        }
        self.iterable(iterable);
        self.at(iterable);
        self.emit(Iter);
    }

    /// Runs `body` with each item of the iterator on top, which is then popped. `body` consumes
    /// the item, and is given the label that fetches the next.
    pub(super) fn each_item(
        &mut self,
        iterable: &ast::Expr,
        is_async: bool,
        body: impl FnOnce(&mut Self, bytecode::Label),
    ) {
        let [next, exhausted] = self.labels();
        self.at(iterable);
        self.bind(next);
        if is_async {
            self.async_next(exhausted)
        } else {
            self.emit(ForNext(exhausted))
        }
        body(self, next);
        self.at(iterable);
        self.emit_all([Jump(next), Label(exhausted)]);
    }

    /// `break` or `continue`.
    pub(super) fn loop_exit(&mut self, stmt: &Stmt) {
        let innermost = self.blocks.iter().enumerate().rev().find_map(|(index, block)| match block.kind {
            BlockKind::Loop { end, outside, .. } if stmt.is_break_stmt() => Some((index, end, outside)),
            BlockKind::Loop { next, .. } => Some((index, next, block.level)),
            _ => None,
        });
        let Some((index, target, level)) = innermost else {
            let message = if stmt.is_break_stmt() { "'break' outside loop" } else { "'continue' not properly in loop" };
            return self.fail(stmt, message);
        };
        let here = self.level();
        self.leave_blocks(index + 1, stmt.range());
        self.drop_to(level);
        self.emit(Jump(target));
        self.resume_at(here);
    }

    pub(super) fn return_statement(&mut self, exit: &'a ast::StmtReturn) {
        let scope = self.scope();
        if scope.kind != ScopeKind::Function {
            return self.fail(exit, "'return' outside function");
        }
        if scope.is_async && scope.yields && exit.value.is_some() {
            return self.fail(exit, "'return' with value in async generator");
        }
        let here = self.level();
        match &exit.value {
            Some(value) => self.expr(value),
            None => self.push(Constant::None),
        }
        self.at(exit);
        if self.blocks.iter().any(|block| !matches!(block.kind, BlockKind::Loop { .. })) {
            let result = self.temporary();
            self.emit(StoreLocal(result));
            self.leave_blocks(0, exit.range);
            self.emit(LoadLocal(result));
        }
        self.emit(Return);
        self.resume_at(here);
    }

    /// Runs the clean-up of all but the outermost `kept` blocks, each outside those within it.
    fn leave_blocks(&mut self, kept: usize, exit: TextRange) {
        let all = self.blocks.clone();
        for (index, block) in all.iter().enumerate().skip(kept).rev() {
            self.blocks.truncate(index);
            self.drop_to(block.level);
            match block.kind {
                BlockKind::Loop { .. } => {}
                BlockKind::Finally(body) => self.finally_copy(body),
                BlockKind::With { manager, is_async } => self.exit_quietly(manager, is_async),
                BlockKind::NamedHandler(name) => self.unbind(name),
                BlockKind::GroupHandler => {
                    self.fail(exit, "'break', 'continue' and 'return' cannot appear in an except* block")
                }
            }
        }
        self.blocks = all;
        self.at(exit);
    }
}
