//! Literals, operators and conditions.

use heddle::bytecode::Instruction::*;
use heddle::bytecode::{self, CompareOp, Constant, Order, Span, UnaryOp};

use super::Emitter;
use crate::lang::kiwi::compile::class_name;
use crate::lang::kiwi::syntax::Outcome;
use crate::lang::kiwi::syntax::tree::{Argument, Kind, Node, Operator, Passing, Prefix};

impl<'t> Emitter<'t> {
    pub(super) fn expression(&mut self, node: &'t Node) -> Outcome<()> {
        match &node.kind {
            Kind::Literal(literal) => {
                self.constant(literal.clone());
                // Bytes can be changed, so each evaluation makes its own.
                if let Constant::Bytes(_) = literal {
                    self.helper_on_top("bytes", 1);
                }
            }
            Kind::Text(parts) => self.text(parts)?,
            Kind::List(items) => self.push_all(items).map(|()| self.emit(BuildList(items.len() as u32)))?,
            Kind::Range(ends) => self.helper("range", |this| this.push_all(&**ends))?,
            Kind::Hashmap(entries) => self.hashmap(entries)?,
            Kind::Name(name) if self.is_own_method(name) => {
                self.helper("method", |this| this.load_this().map(|()| this.string(name)))?;
            }
            Kind::Name(name) => self.load(name),
            Kind::This => self.load_this()?,
            Kind::OwnStruct => self.load_own_struct()?,
            Kind::Field(object, name) => {
                self.push(object)?;
                self.point_at_member(object);
                self.named(GetAttr, name);
            }
            Kind::Index(pair) => self.push_all(&**pair).map(|()| self.emit(GetItem))?,
            Kind::Slice(parts) => self.helper("slice", |this| this.push_all(&**parts))?,
            Kind::Unary(prefix, operand) => {
                self.push(operand)?;
                self.emit(match prefix {
                    Prefix::Negate => Unary(UnaryOp::Neg),
                    Prefix::Invert => Unary(UnaryOp::Invert),
                    Prefix::Not => Not,
                });
            }
            Kind::Chain(first, rest) if let Some((value, name, is_equal)) = self.type_test(first, rest) => {
                self.push(value)?;
                self.named(LoadGlobal, &class_name(name));
                self.emit(HasClass);
                self.emit_all((!is_equal).then_some(Not));
            }
            Kind::Chain(first, rest) => {
                self.push(first)?;
                rest.iter().try_for_each(|(operator, operand)| self.operate(*operator, operand))?;
            }
            Kind::Logical(truth, operands) => {
                let [end] = self.labels();
                for (index, operand) in operands.iter().enumerate() {
                    self.emit_all([BranchKeep(*truth, end), Pop].into_iter().filter(|_| index > 0));
                    self.push(operand)?;
                }
                self.emit(Label(end));
            }
            Kind::Call(callee, arguments) => self.call(callee, arguments)?,
            Kind::MethodCall(object, name, arguments) => self.method_call(object, name, arguments)?,
            Kind::SuperCall(name, arguments) => self.super_call(name, arguments)?,
            Kind::Command(keyword, operands) => self.helper(keyword, |this| this.push_all(operands))?,
            Kind::Lambda(function) => self.lambda(function)?,
            _ => unreachable!("`node` emits the other kinds"),
        }
        Ok(())
    }

    /// The parts of `typeof(value) == name` or of its opposite, if the type is exactly one class.
    fn type_test(&self, first: &'t Node, rest: &'t [(Operator, Node)]) -> Option<(&'t Node, &'static str, bool)> {
        let (Kind::Call(callee, arguments), [(Operator::Comparison(op), name)]) = (&first.kind, rest) else {
            return None;
        };
        let (Kind::Name(callee), [Argument { passing: Passing::Positional, value }], Kind::Literal(name)) =
            (&callee.kind, &arguments[..], &name.kind)
        else {
            return None;
        };
        let is_typeof = callee == "typeof" && !self.is_variable(callee) && !self.outline.globals.contains("typeof");
        let mut types = ["boolean", "bytes", "float", "hashmap", "integer", "list", "string"].into_iter();
        let name = types.find(|&known| is_typeof && op.is_equality() && *name == Constant::str(known))?;
        Some((value, name, *op == CompareOp::Eq))
    }

    /// Moves the position past the dot after an object, since a chain of members may cover many lines.
    pub(super) fn point_at_member(&mut self, object: &Node) {
        let Span { end, .. } = self.unit.code.span();
        let after = self.source.text().get(object.span.end as usize..end as usize).unwrap_or_default();
        let rest = after.trim_start_matches(|blank: char| blank.is_whitespace() || blank == ')');
        if rest.starts_with('.') {
            self.unit.code.set_span(Span { start: end - rest.len() as u32 + 1, end });
        }
    }

    fn text(&mut self, parts: &'t [Node]) -> Outcome<()> {
        for part in parts {
            self.push(part)?;
            if !matches!(part.kind, Kind::Literal(Constant::Str(_))) {
                self.emit(Format);
            }
        }
        match parts.len() {
            0 => self.string(""),
            1 => {}
            count => self.emit(BuildString(count as u32)),
        }
        Ok(())
    }

    /// The core builds a dict only from keys on whose equality all languages agree.
    fn hashmap(&mut self, entries: &'t [[Node; 2]]) -> Outcome<()> {
        let is_simple = |[key, _]: &[Node; 2]| matches!(&key.kind, Kind::Literal(key) if key.is_simple_key());
        let (simple, others) = entries.split_at(entries.iter().take_while(|entry| is_simple(entry)).count());
        self.push_all(simple.iter().flatten())?;
        self.emit(BuildDict(simple.len() as u32));
        others.iter().try_for_each(|entry| {
            self.emit(Dup);
            self.push_all(entry).map(|()| self.emit(SetItem(Order::ValueLast)))
        })
    }

    /// Applies an operator to the value on top and a right operand.
    pub(super) fn operate(&mut self, operator: Operator, operand: &'t Node) -> Outcome<()> {
        self.push(operand)?;
        match operator {
            Operator::Comparison(op) if op.is_equality() && operand.is_null() && !self.outline.overloads_equality() => {
                self.emit(Is(op == CompareOp::Eq));
            }
            Operator::Comparison(op) => self.emit(Compare(op)),
            Operator::Arithmetic(op) => self.emit(Binary(op)),
            Operator::In => self.emit(Contains(true)),
            Operator::UnsignedShift => self.helper_on_top("unsigned_shift", 2),
            Operator::Coalesce => {
                let [chosen] = self.labels();
                self.emit(Pick(1));
                self.branch_on_null(false, chosen);
                self.emit_all([Swap, Label(chosen), Pop]);
            }
        }
        Ok(())
    }

    /// Pops a value, and jumps if its being null is the given truth.
    pub(super) fn branch_on_null(&mut self, truth: bool, target: bytecode::Label) {
        self.constant(Constant::None);
        self.emit_all([Is(true), Branch(truth, target)]);
    }

    /// Jumps if a condition has the given truth.
    pub(super) fn branch(&mut self, condition: &'t Node, truth: bool, target: bytecode::Label) -> Outcome<()> {
        self.at(condition.span, |this| match &condition.kind {
            Kind::Unary(Prefix::Not, operand) => this.branch(operand, !truth, target),
            Kind::Logical(decisive, operands) if let Some((last, earlier)) = operands.split_last() => {
                let [past] = this.labels();
                let decided = if *decisive == truth { target } else { past };
                earlier.iter().try_for_each(|operand| this.branch(operand, *decisive, decided))?;
                this.branch(last, truth, target).map(|()| this.emit(Label(past)))
            }
            _ => this.push(condition).map(|()| this.emit(Branch(truth, target))),
        })
    }
}
