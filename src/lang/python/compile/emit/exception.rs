//! `raise` and `try`.
//!
//! A handler runs in a `Handling` extent with its exception on the stack, and pops it on the way out.

use heddle::bytecode::ExtentKind::{Catch, Handling};
use heddle::bytecode::Instruction::*;
use ruff_python_ast::{self as ast, ExceptHandler, ExceptHandlerExceptHandler as Clause, Stmt};
use ruff_text_size::Ranged;

use super::Emitter;
use super::control::BlockKind;
use crate::lang::python::compile::Helper;

fn clauses(attempt: &ast::StmtTry) -> impl Iterator<Item = &Clause> {
    attempt.handlers.iter().map(|ExceptHandler::ExceptHandler(clause)| clause)
}

impl<'a> Emitter<'_, 'a> {
    pub(super) fn raise(&mut self, raise: &'a ast::StmtRaise) {
        let Some(exception) = &raise.exc else {
            self.call_helper(Helper::CurrentException, |_| {});
            return self.emit(Reraise);
        };
        match &raise.cause {
            Some(cause) => self
                .call_helper(Helper::RaiseFrom, |this| [exception, cause].into_iter().for_each(|part| this.expr(part))),
            None => self.expr(exception),
        }
        self.at(raise);
        self.emit(Raise);
    }

    pub(super) fn try_statement(&mut self, attempt: &'a ast::StmtTry) {
        if attempt.finalbody.is_empty() {
            return self.try_except(attempt);
        }
        let [raised, end] = self.labels();
        let outside = self.level();
        self.in_block(BlockKind::Finally(&attempt.finalbody), outside, |this| {
            this.in_extent(Catch(raised), outside.depth, |this| this.try_except(attempt));
        });
        self.finally_copy(&attempt.finalbody);
        self.emit_all([Jump(end), Label(raised)]);
        self.in_extent(Handling, outside.depth + 1, |this| this.finally_copy(&attempt.finalbody));
        self.emit_all([Reraise, Label(end)]);
    }

    pub(super) fn finally_copy(&mut self, body: &'a [Stmt]) {
        let (Some(first), Some(last)) = (body.first(), body.last()) else { return };
        match self.session.copy_budget.checked_sub((last.end() - first.start()).into()) {
            Some(left) => self.session.copy_budget = left,
            None => self.fail(first, "too many ways out of nested 'finally' blocks"),
        }
        self.body(body);
    }

    fn try_except(&mut self, attempt: &'a ast::StmtTry) {
        if attempt.handlers.is_empty() {
            return self.body(&attempt.body);
        }
        let [raised, end] = self.labels();
        let outside = self.level();
        self.in_extent(Catch(raised), outside.depth, |this| this.body(&attempt.body));
        self.body(&attempt.orelse);
        self.emit_all([Jump(end), Label(raised)]);
        if attempt.is_star {
            let [handled] = self.labels();
            self.in_extent(Handling, outside.depth + 1, |this| this.group_handlers(attempt));
            self.emit_all([Swap, Pop]);
            self.branch_if_none(handled);
            self.emit_all([Reraise, Label(handled), Pop, Label(end)]);
            return;
        }
        self.in_extent(Handling, outside.depth + 1, |this| {
            let handling = this.level();
            for (index, clause) in clauses(attempt).enumerate() {
                let [next] = this.labels();
                match &clause.type_ {
                    Some(classes) => {
                        this.expr(classes);
                        this.emit_all([MatchException, Branch(false, next)]);
                    }
                    None if index + 1 < attempt.handlers.len() => this.fail(clause, "default 'except:' must be last"),
                    None => {}
                }
                this.handler_body(clause);
                this.drop_to(outside);
                this.emit(Jump(end));
                this.resume_at(handling);
                this.bind(next);
            }
        });
        self.emit_all([Reraise, Label(end)]);
    }

    /// Runs a clause for the exception on top, which stays.
    fn handler_body(&mut self, clause: &'a Clause) {
        let Some(name) = &clause.name else { return self.body(&clause.body) };
        let [raised, end] = self.labels();
        let level = self.level();
        self.emit(Dup);
        self.store(name);
        self.in_block(BlockKind::NamedHandler(name), level, |this| {
            this.in_extent(Catch(raised), level.depth, |this| this.body(&clause.body));
        });
        self.emit_all([Jump(end), Label(raised)]);
        self.unbind(name);
        self.emit_all([Reraise, Label(end)]);
        self.unbind(name);
    }

    /// `original → original outcome`. In between the stack holds `original raised rest matched`.
    fn group_handlers(&mut self, attempt: &'a ast::StmtTry) {
        let original = self.code.depth();
        self.emit_all([BuildList(0), Pick(1)]);
        for clause in clauses(attempt) {
            let Some(classes) = &clause.type_ else { continue };
            let [raised, next] = self.labels();
            self.expr(classes);
            self.apply_helper(Helper::GroupMatch, 2);
            self.emit(Unpack(2));
            self.branch_if_none(next);
            let level = self.level();
            self.in_extent(Handling, level.depth, |this| {
                this.in_block(BlockKind::GroupHandler, level, |this| {
                    this.in_extent(Catch(raised), level.depth, |this| this.handler_body(clause));
                });
            });
            self.emit_all([Jump(next), Label(raised), Collect(2), Label(next), Pop]);
        }
        let [no_rest, merge] = self.labels();
        self.branch_if_none(no_rest);
        self.emit_all([Collect(0), Jump(merge), Label(no_rest), Pop, Label(merge)]);
        self.pick(original);
        self.emit(Swap);
        self.apply_helper(Helper::GroupMerge, 2);
    }
}
