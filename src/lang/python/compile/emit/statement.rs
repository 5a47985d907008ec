//! The top level, and the statements that need no file of their own.

use heddle::bytecode::Constant;
use heddle::bytecode::Instruction::*;
use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::Ranged;

use super::Emitter;
use crate::lang::python::compile::scope::ScopeKind;
use crate::lang::python::compile::{Helper, Mode, SyntaxError, SyntaxErrorKind, descend, literal};

impl<'a> Emitter<'_, 'a> {
    pub(super) fn module(&mut self, module: &'a ast::ModModule) {
        if let (Some(doc), _) = literal::split_docstring(&module.body)
            && self.session.mode != Mode::Interactive
        {
            self.push(Constant::Str(literal::docstring(doc, self.text())));
            self.store("__doc__");
        }
        self.prepare_annotations();
        self.store_annotate(module.range, "__annotate__");
        let last_expression = module.body.iter().rfind(|stmt| stmt.is_expr_stmt());
        self.result_from = last_expression.map(Ranged::start).unwrap_or_default();
        self.body(&module.body);
        self.emit(ReturnSaved);
    }

    pub(super) fn body(&mut self, body: &'a [Stmt]) {
        for stmt in body {
            if self.session.error.is_some() {
                return;
            }
            if !(self.session.poll)() {
                self.session.error = Some(SyntaxError::new(stmt, "interrupted").of_kind(SyntaxErrorKind::Interrupted));
            }
            let temporaries = self.temporaries_in_use;
            self.at(stmt);
            descend(|| self.statement(stmt));
            self.temporaries_in_use = temporaries;
        }
    }

    fn statement(&mut self, stmt: &'a Stmt) {
        match stmt {
            Stmt::Expr(statement) => self.expression_statement(&statement.value),
            Stmt::Assign(assignment) => self.assignment(assignment),
            Stmt::AugAssign(assignment) => self.augmented_assignment(assignment),
            Stmt::AnnAssign(assignment) => self.annotated_assignment(assignment),
            Stmt::Delete(deletion) => deletion.targets.iter().for_each(|target| self.delete_target(target)),
            Stmt::If(branch) => self.if_statement(branch),
            Stmt::While(repeat) => self.while_loop(repeat),
            Stmt::For(repeat) => self.for_loop(repeat),
            Stmt::Break(_) | Stmt::Continue(_) => self.loop_exit(stmt),
            Stmt::Return(exit) => self.return_statement(exit),
            Stmt::Raise(raise) => self.raise(raise),
            Stmt::Assert(assertion) => self.assertion(assertion),
            Stmt::Try(attempt) => self.try_statement(attempt),
            Stmt::With(with) => self.with_items(with, &with.items),
            Stmt::Match(choice) => self.match_statement(choice),
            Stmt::FunctionDef(function) => self.function_definition(function),
            Stmt::ClassDef(class) => self.class_definition(class),
            Stmt::TypeAlias(alias) => self.type_alias(alias),
            Stmt::Import(import) => import.names.iter().for_each(|alias| self.import(alias)),
            Stmt::ImportFrom(import) => self.import_from(import),
            Stmt::Global(_) | Stmt::Nonlocal(_) | Stmt::Pass(_) => {}
            Stmt::IpyEscapeCommand(_) => self.fail(stmt, "invalid syntax"),
        }
    }

    fn expression_statement(&mut self, value: &'a ast::Expr) {
        match (self.scope().kind, self.session.mode) {
            (ScopeKind::Module, Mode::Module) if value.start() >= self.result_from => {
                self.expr(value);
                self.emit(Save);
            }
            (ScopeKind::Module, Mode::Interactive) => {
                self.call_helper(Helper::Display, |this| this.expr(value));
                self.emit(Pop);
            }
            _ if value.is_literal_expr() => {}
            _ => {
                self.expr(value);
                self.emit(Pop);
            }
        }
    }

    fn if_statement(&mut self, branch: &'a ast::StmtIf) {
        let [end] = self.labels();
        let rest = branch.elif_else_clauses.iter().map(|clause| (clause.test.as_ref(), &clause.body));
        let mut clauses = std::iter::once((Some(&*branch.test), &branch.body)).chain(rest).peekable();
        while let Some((test, body)) = clauses.next() {
            let next = clauses.peek().map(|_| self.code.label());
            if let Some(test) = test {
                self.branch(test, false, next.unwrap_or(end));
            }
            self.body(body);
            if let Some(next) = next {
                self.emit_all([Jump(end), Label(next)]);
            }
        }
        self.bind(end);
    }

    fn assertion(&mut self, assertion: &'a ast::StmtAssert) {
        let [holds] = self.labels();
        self.branch(&assertion.test, true, holds);
        self.at(&*assertion.test);
        self.call_helper(Helper::AssertionError, |this| assertion.msg.iter().for_each(|message| this.expr(message)));
        self.emit_all([Raise, Label(holds)]);
    }
}
