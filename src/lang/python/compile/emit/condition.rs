//! Comparisons and logic. A condition becomes branches, with no boolean in between.

use heddle::bytecode::Instruction::*;
use heddle::bytecode::{self, CompareOp, Constant};
use ruff_python_ast::{self as ast, BoolOp, CmpOp, Expr};

use super::Emitter;
use crate::lang::python::compile::{descend, fold};

impl<'a> Emitter<'_, 'a> {
    /// Jumps if the test's truth is `when`.
    pub(super) fn branch(&mut self, test: &'a Expr, when: bool, target: bytecode::Label) {
        self.at(test);
        descend(|| match test {
            _ if let Some(constant) = self.fold(test) => {
                if constant.is_true() == when {
                    self.emit(Jump(target));
                }
            }
            Expr::UnaryOp(unary) if unary.op == ast::UnaryOp::Not => self.branch(&unary.operand, !when, target),
            Expr::BoolOp(logic) if let [first @ .., last] = &logic.values[..] => {
                let [skip] = self.labels();
                let decisive = logic.op == BoolOp::Or;
                first
                    .iter()
                    .for_each(|value| self.branch(value, decisive, if decisive == when { target } else { skip }));
                self.branch(last, when, target);
                self.bind(skip);
            }
            Expr::If(choice) => self.choose(choice, |this, arm| this.branch(arm, when, target)),
            Expr::Compare(chain) if chain.ops.len() > 1 => self.branch_on_chain(chain, when, target),
            _ => {
                self.expr(test);
                self.emit(Branch(when, target));
            }
        });
    }

    pub(super) fn conditional(&mut self, choice: &'a ast::ExprIf) {
        self.choose(choice, Self::expr);
    }

    fn choose(&mut self, choice: &'a ast::ExprIf, arm: impl Fn(&mut Self, &'a Expr)) {
        let [otherwise, end] = self.labels();
        let depth = self.code.depth();
        self.branch(&choice.test, false, otherwise);
        arm(self, &choice.body);
        self.emit(Jump(end));
        self.bind_at_depth(otherwise, depth);
        arm(self, &choice.orelse);
        self.bind(end);
    }

    pub(super) fn logical(&mut self, logic: &'a ast::ExprBoolOp) {
        let [end] = self.labels();
        for (index, value) in logic.values.iter().enumerate() {
            if index > 0 {
                self.emit_all([BranchKeep(logic.op == BoolOp::Or, end), Pop]);
            }
            self.expr(value);
        }
        self.bind(end);
    }

    pub(super) fn comparison(&mut self, chain: &'a ast::ExprCompare) {
        let mut failed = None;
        self.operand(&chain.left);
        for (index, (&op, right)) in chain.ops.iter().zip(&chain.comparators).enumerate() {
            if index + 1 == chain.ops.len() {
                self.compare_with(op, right);
            } else {
                let failed = *failed.get_or_insert_with(|| self.code.label());
                self.compare_keeping(op, right);
                self.emit_all([BranchKeep(false, failed), Pop]);
            }
        }
        if let Some(failed) = failed {
            let [end] = self.labels();
            self.emit_all([Jump(end), Label(failed), Swap, Pop, Label(end)]);
        }
    }

    fn branch_on_chain(&mut self, chain: &'a ast::ExprCompare, when: bool, target: bytecode::Label) {
        let [end] = self.labels();
        let failed = if when { end } else { target };
        let mut failed_with_operand = None;
        self.operand(&chain.left);
        for (index, (&op, right)) in chain.ops.iter().zip(&chain.comparators).enumerate() {
            if index + 1 == chain.ops.len() {
                self.compare_with(op, right);
                self.emit(Branch(when, target));
            } else if self.is_repeatable(right) {
                self.compare_with(op, right);
                self.emit(Branch(false, failed));
                self.operand(right);
            } else {
                let failed = *failed_with_operand.get_or_insert_with(|| self.code.label());
                self.compare_keeping(op, right);
                self.emit(Branch(false, failed));
            }
        }
        if let Some(label) = failed_with_operand {
            self.emit_all([Jump(end), Label(label), Pop, Jump(failed)]);
        }
        self.bind(end);
    }

    /// Whether evaluating an operand again after a comparison gives the same value, with no effect.
    fn is_repeatable(&self, operand: &Expr) -> bool {
        operand.is_literal_expr() || operand.as_name_expr().is_some_and(|name| self.is_local(&name.id))
    }

    /// `left → result`
    fn compare_with(&mut self, op: CmpOp, right: &'a Expr) {
        match (op, right) {
            (CmpOp::In | CmpOp::NotIn, Expr::Set(set))
                if let Some(Constant::Tuple(keys)) = fold::tuple(&set.elts, self.text())
                    && keys.iter().all(Constant::is_simple_key) =>
            {
                self.push(Constant::FrozenSet(keys))
            }
            (CmpOp::In | CmpOp::NotIn, Expr::Set(_)) => self.iterable(right),
            (CmpOp::In | CmpOp::NotIn, Expr::List(list)) if let Some(items) = fold::tuple(&list.elts, self.text()) => {
                self.push(items)
            }
            _ => self.operand(right),
        }
        self.emit(instruction(op));
    }

    /// `left → right result`
    fn compare_keeping(&mut self, op: CmpOp, right: &'a Expr) {
        self.operand(right);
        self.emit_all([Dup, Rotate(3), instruction(op)]);
    }
}

fn instruction(op: CmpOp) -> bytecode::Instruction {
    match op {
        CmpOp::Eq => Compare(CompareOp::Eq),
        CmpOp::NotEq => Compare(CompareOp::Ne),
        CmpOp::Lt => Compare(CompareOp::Lt),
        CmpOp::LtE => Compare(CompareOp::Le),
        CmpOp::Gt => Compare(CompareOp::Gt),
        CmpOp::GtE => Compare(CompareOp::Ge),
        CmpOp::Is | CmpOp::IsNot => Is(op == CmpOp::Is),
        CmpOp::In | CmpOp::NotIn => Contains(op == CmpOp::In),
    }
}
