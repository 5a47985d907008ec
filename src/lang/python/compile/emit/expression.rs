//! Expressions, and those kinds of them that need no file of their own.

use heddle::bytecode::Instruction::*;
use heddle::bytecode::{BinaryOp, Constant, NameId, UnaryOp};
use ruff_python_ast::{self as ast, Expr, Number, Operator};
use ruff_text_size::{Ranged, TextRange};

use super::Emitter;
use crate::lang::python::compile::literal::MAX_DECIMAL_DIGITS;
use crate::lang::python::compile::{Helper, descend};

pub(super) fn binary_op(op: Operator) -> BinaryOp {
    match op {
        Operator::Add => BinaryOp::Add,
        Operator::Sub => BinaryOp::Sub,
        Operator::Mult => BinaryOp::Mul,
        Operator::MatMult => BinaryOp::MatMul,
        Operator::Div => BinaryOp::Div,
        Operator::Mod => BinaryOp::Mod,
        Operator::Pow => BinaryOp::Pow,
        Operator::LShift => BinaryOp::Shl,
        Operator::RShift => BinaryOp::Shr,
        Operator::BitOr => BinaryOp::Or,
        Operator::BitXor => BinaryOp::Xor,
        Operator::BitAnd => BinaryOp::And,
        Operator::FloorDiv => BinaryOp::FloorDiv,
    }
}

impl<'a> Emitter<'_, 'a> {
    /// Pushes an expression's value, and leaves its span current.
    pub(super) fn expr(&mut self, expr: &'a Expr) {
        self.at(expr);
        match self.fold(expr) {
            Some(constant) => self.push(constant),
            None => descend(|| self.evaluate(expr)),
        }
        self.at(expr);
    }

    /// Pushes an operand's value, and keeps the current span.
    pub(super) fn operand(&mut self, operand: &'a Expr) {
        let span = self.code.span();
        self.expr(operand);
        self.code.set_span(span);
    }

    pub(super) fn operand_or_none(&mut self, operand: Option<&'a Expr>) {
        match operand {
            Some(operand) => self.operand(operand),
            None => self.push(Constant::None),
        }
    }

    fn evaluate(&mut self, expr: &'a Expr) {
        match expr {
            Expr::Name(name) => self.load(&name.id),
            Expr::Attribute(attribute) => {
                let name = self.attribute_operand(attribute);
                self.emit(GetAttr(name));
            }
            Expr::Subscript(subscript) => self.subscript(subscript),
            Expr::Slice(slice) => {
                self.slice_bounds(slice);
                self.emit(BuildSlice);
            }
            Expr::Call(call) => self.call(call),
            Expr::BinOp(binary) => {
                self.operand(&binary.left);
                self.operand(&binary.right);
                self.emit(Binary(binary_op(binary.op)));
            }
            Expr::UnaryOp(unary) => self.unary(unary),
            Expr::BoolOp(logic) => self.logical(logic),
            Expr::Compare(comparison) => self.comparison(comparison),
            Expr::If(choice) => self.conditional(choice),
            Expr::Named(named) => {
                self.operand(&named.value);
                self.emit(Dup);
                self.assign(&named.target);
            }
            Expr::Lambda(lambda) => self.lambda(lambda),
            Expr::Tuple(tuple) => self.tuple(&tuple.elts),
            Expr::List(list) => self.list(&list.elts),
            Expr::Set(set) => self.set(&set.elts, false),
            Expr::Dict(dict) => self.dict(&dict.items),
            Expr::ListComp(list) => self.comprehension(expr, BuildList(0), &list.generators, None, &list.elt),
            Expr::SetComp(set) => self.comprehension(expr, BuildSet(0), &set.generators, None, &set.elt),
            Expr::DictComp(dict) => {
                self.comprehension(expr, BuildDict(0), &dict.generators, dict.key.as_deref(), &dict.value)
            }
            Expr::Generator(generator) => self.generator(generator),
            Expr::FString(string) => self.formatted_string(string),
            Expr::TString(template) => self.template(template),
            Expr::Yield(suspension) => {
                self.operand_or_none(suspension.value.as_deref());
                self.emit(Yield);
            }
            Expr::YieldFrom(ast::ExprYieldFrom { value, .. }) | Expr::Await(ast::ExprAwait { value, .. }) => {
                let helper = if expr.is_await_expr() { Helper::Awaitable } else { Helper::Delegate };
                self.call_helper(helper, |this| this.expr(value));
                self.delegate();
            }
            Expr::NumberLiteral(ast::ExprNumberLiteral { value: Number::Complex { real, imag }, .. }) => {
                self.call_helper(Helper::MakeComplex, |this| {
                    [real, imag].into_iter().for_each(|part| this.push(Constant::float(*part)))
                });
            }
            Expr::NumberLiteral(_) => {
                self.refuse(
                    expr,
                    format!("Exceeds the limit ({MAX_DECIMAL_DIGITS} digits) for integer string conversion"),
                );
            }
            Expr::Starred(_) => self.refuse(expr, "can't use starred expression here"),
            // The other literals always fold.
            _ => self.refuse(expr, "invalid syntax"),
        }
    }

    fn refuse(&mut self, expr: &Expr, message: impl Into<String>) {
        self.fail(expr, message);
        self.push(Constant::None);
    }

    fn unary(&mut self, unary: &'a ast::ExprUnaryOp) {
        self.operand(&unary.operand);
        self.emit(match unary.op {
            ast::UnaryOp::Not => Not,
            ast::UnaryOp::Invert => Unary(UnaryOp::Invert),
            ast::UnaryOp::UAdd => Unary(UnaryOp::Pos),
            ast::UnaryOp::USub => Unary(UnaryOp::Neg),
        });
    }

    /// Pushes the object of an attribute access, and gives the attribute's name.
    pub(super) fn attribute_operand(&mut self, attribute: &'a ast::ExprAttribute) -> NameId {
        self.expr(&attribute.value);
        self.at_link(attribute, attribute.range);
        self.attribute(&attribute.attr)
    }

    /// Attributes what follows to `whole`, or to its end if a chain has brought the name to a later line.
    pub(super) fn at_link(&mut self, attribute: &ast::ExprAttribute, whole: TextRange) {
        let line = |offset: ruff_text_size::TextSize| self.session.source.line_number(offset.into());
        let name = attribute.attr.start();
        self.at(if line(name) == line(whole.start()) { whole } else { TextRange::new(name, whole.end()) });
    }

    fn subscript(&mut self, subscript: &'a ast::ExprSubscript) {
        if let Expr::Slice(slice) = &*subscript.slice {
            self.operand(&subscript.value);
            self.slice_bounds(slice);
            self.emit(Slice);
        } else {
            self.subscript_operands(subscript);
            self.emit(GetItem);
        }
    }

    pub(super) fn subscript_operands(&mut self, subscript: &'a ast::ExprSubscript) {
        self.expr(&subscript.value);
        self.expr(&subscript.slice);
        self.at(subscript);
    }

    fn slice_bounds(&mut self, slice: &'a ast::ExprSlice) {
        [&slice.lower, &slice.upper, &slice.step].into_iter().for_each(|bound| self.operand_or_none(bound.as_deref()));
    }
}
