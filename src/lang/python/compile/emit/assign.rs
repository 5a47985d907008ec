//! Assignment and deletion.

use heddle::bytecode::Instruction::*;
use heddle::bytecode::Order;
use ruff_python_ast::{self as ast, Expr};

use super::Emitter;
use super::expression::binary_op;
use crate::lang::python::compile::descend;
use crate::lang::python::compile::unparse::describe;

/// The most values that `a, b = c, d` keeps on the stack and not in a tuple.
const MAX_PARALLEL: usize = 16;

/// The items of a tuple or list display.
fn items(expr: &Expr) -> Option<&[Expr]> {
    match expr {
        Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => Some(elts),
        _ => None,
    }
}

impl<'a> Emitter<'_, 'a> {
    pub(super) fn assignment(&mut self, assignment: &'a ast::StmtAssign) {
        if let [target] = &assignment.targets[..]
            && let (Some(targets), Some(values)) = (items(target), items(&assignment.value))
            && targets.len() == values.len()
            && targets.len() <= MAX_PARALLEL
            && !targets.iter().chain(values).any(Expr::is_starred_expr)
        {
            return self.parallel_assignment(targets, values);
        }
        self.expr(&assignment.value);
        for (index, target) in assignment.targets.iter().enumerate() {
            if index + 1 < assignment.targets.len() {
                self.emit(Dup);
            }
            self.assign(target);
        }
    }

    fn parallel_assignment(&mut self, targets: &'a [Expr], values: &'a [Expr]) {
        values.iter().for_each(|value| self.expr(value));
        let name = |target: &'a Expr| target.as_name_expr().map(|name| name.id.as_str());
        let is_new_local = |(index, target)| {
            name(target)
                .is_some_and(|id| self.is_local(id) && targets[..index].iter().all(|other| name(other) != Some(id)))
        };
        // Nothing can see the order in which distinct locals are stored.
        if targets.iter().enumerate().all(is_new_local) {
            return targets.iter().rev().for_each(|target| self.assign(target));
        }
        for count in (2..=targets.len() as u32).rev() {
            self.emit(if count == 2 { Swap } else { Rotate(count) });
        }
        targets.iter().for_each(|target| self.assign(target));
    }

    /// Pops a value into a target.
    pub(super) fn assign(&mut self, target: &'a Expr) {
        self.at(target);
        match target {
            Expr::Name(name) => self.store(&name.id),
            Expr::Attribute(attribute) => {
                let name = self.attribute_operand(attribute);
                self.emit(SetAttr(name, Order::ValueFirst));
            }
            Expr::Subscript(subscript) => {
                self.subscript_operands(subscript);
                self.emit(SetItem(Order::ValueFirst));
            }
            Expr::Starred(_) => self.fail(target, "starred assignment target must be in a list or tuple"),
            _ if let Some(targets) = items(target) => descend(|| self.unpack(target, targets)),
            _ => self.fail(target, format!("cannot assign to {}", describe(target))),
        }
    }

    fn unpack(&mut self, whole: &Expr, targets: &'a [Expr]) {
        if targets.iter().filter(|target| target.is_starred_expr()).count() > 1 {
            self.fail(whole, "multiple starred expressions in assignment");
        }
        self.unpack_around(targets.len(), targets.iter().position(Expr::is_starred_expr));
        for target in targets {
            self.assign(target.as_starred_expr().map_or(target, |starred| &starred.value));
        }
    }

    /// Unpacks the top value into `count`, of which the one at `star` is a list of the surplus.
    pub(super) fn unpack_around(&mut self, count: usize, star: Option<usize>) {
        self.emit(star.map_or(Unpack(count as u32), |star| UnpackStar(star as u32, (count - star - 1) as u32)));
    }

    pub(super) fn augmented_assignment(&mut self, assignment: &'a ast::StmtAugAssign) {
        let target = &*assignment.target;
        let store = match target {
            Expr::Attribute(attribute) => {
                let name = self.attribute_operand(attribute);
                self.emit_all([Dup, GetAttr(name)]);
                Some(SetAttr(name, Order::ValueLast))
            }
            Expr::Subscript(subscript) => {
                self.subscript_operands(subscript);
                self.emit_all([Pick(1), Pick(1), GetItem]);
                Some(SetItem(Order::ValueLast))
            }
            _ => {
                self.expr(target);
                None
            }
        };
        self.expr(&assignment.value);
        self.at(assignment);
        self.emit(InPlace(binary_op(assignment.op)));
        self.at(target);
        match store {
            Some(store) => self.emit(store),
            None => self.assign(target),
        }
    }

    pub(super) fn delete_target(&mut self, target: &'a Expr) {
        self.at(target);
        match target {
            Expr::Name(name) => self.delete(&name.id),
            Expr::Attribute(attribute) => {
                let name = self.attribute_operand(attribute);
                self.emit(DeleteAttr(name));
            }
            Expr::Subscript(subscript) => {
                self.subscript_operands(subscript);
                self.emit(DeleteItem);
            }
            _ if let Some(targets) = items(target) => {
                descend(|| targets.iter().for_each(|target| self.delete_target(target)))
            }
            _ => self.fail(target, format!("cannot delete {}", describe(target))),
        }
    }
}
