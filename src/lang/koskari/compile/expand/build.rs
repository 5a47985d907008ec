//! Making nodes, at the span of the form that is being expanded.

use heddle::bytecode::{Constant, Instruction};
use heddle::*;

use super::super::embed;
use super::super::scope::{Access, Scopes, Start};
use super::super::tree::{Kind, Node, Operation, Target, Temp};
use super::Expander;
use crate::lang::koskari::data::{self, Identifier};
use crate::lang::python::compile::Helper;

/// Values that are evaluated once, in order, for a node that uses them later or more than once.
pub(super) type Held = Vec<(Temp, Node)>;

fn literal(value: Value) -> Option<Constant> {
    Some(match value {
        _ if value.is_none() => Constant::None,
        _ if value.is(Value::ELLIPSIS) => Constant::Ellipsis,
        _ if let Some(truth) = value.as_bool() => Constant::Bool(truth),
        _ if let Some(float) = value.as_float() => Constant::float(float),
        _ if let Some(int) = Int::exact(value) => Constant::Int(int.to_big().into_owned()),
        _ if let Some(string) = Str::exact(value) => Constant::str(string),
        _ => Constant::Bytes(Bytes::exact(value)?.bytes().to_vec()),
    })
}

impl<'v> Expander<'_, 'v> {
    pub(super) fn node(&self, kind: Kind) -> Node {
        Node::new(kind, self.span)
    }

    /// A node that runs other code.
    pub(super) fn calling(&mut self, kind: Kind) -> Node {
        self.calls += 1;
        self.node(kind)
    }

    pub(super) fn constant(&self, constant: Constant) -> Node {
        self.node(Kind::Constant(constant))
    }

    pub(super) fn none(&self) -> Node {
        self.constant(Constant::None)
    }

    pub(super) fn truth(&self, truth: bool) -> Node {
        self.constant(Constant::Bool(truth))
    }

    pub(super) fn text(&self, text: &str) -> Node {
        self.constant(Constant::str(text))
    }

    pub(super) fn number(&self, number: usize) -> Node {
        self.constant(Constant::int(number))
    }

    /// Any value as a constant.
    pub(super) fn object(&mut self, value: Value<'v>) -> Node {
        if let Some(constant) = literal(value) {
            return self.constant(constant);
        }
        let Some(inputs) = self.inputs.as_mut().filter(|_| !embed::is_lasting(self.cx, value)) else {
            let name = embed::object(self.cx, value);
            return self.node(Kind::Embedded(name));
        };
        let variable = self.scopes.add(Scopes::MODULE, Identifier::new(".input"));
        self.scopes[variable].start = Start::Value;
        inputs.push((variable, value));
        let mention = self.scopes.mention_variable(variable, Access::Read, self.span);
        self.node(Kind::Load(mention))
    }

    pub(super) fn class(&mut self, class: &'static ClassDef) -> Node {
        self.object(*self.cx.class(class))
    }

    pub(super) fn nil(&mut self, is_bracketed: bool) -> Node {
        self.object(data::nil_of(self.cx, is_bracketed))
    }

    pub(super) fn helper(&mut self, name: &str) -> Result<Node> {
        embed::helper(self.cx, name).map(|name| self.node(Kind::Embedded(name)))
    }

    /// A helper as a value, for a macro to put in a form.
    pub(super) fn builtin(&mut self, name: &str) -> Result<Value<'v>> {
        embed::helper_value(self.cx, name)
    }

    pub(super) fn operate(&self, operation: Operation, operands: impl Into<Vec<Node>>) -> Node {
        self.node(Kind::Operate(operation, operands.into()))
    }

    pub(super) fn instruction(&self, instruction: Instruction, operands: impl Into<Vec<Node>>) -> Node {
        self.operate(Operation::Instruction(instruction), operands)
    }

    /// An instruction that is told how many operands it has.
    pub(super) fn gather(&self, build: fn(u32) -> Instruction, operands: Vec<Node>) -> Node {
        self.instruction(build(operands.len() as u32), operands)
    }

    /// Calls a helper that runs no Koskari code, unless on demand.
    pub(super) fn apply(&mut self, helper: &str, arguments: impl IntoIterator<Item = Node>) -> Result<Node> {
        let operands: Vec<_> = [self.helper(helper)?].into_iter().chain(arguments).collect();
        Ok(self.operate(Operation::Apply, operands))
    }

    /// Calls one that may.
    pub(super) fn run(&mut self, helper: &str, arguments: impl IntoIterator<Item = Node>) -> Result<Node> {
        let operands = [self.helper(helper)?].into_iter().chain(arguments).collect();
        Ok(self.calling(Kind::Operate(Operation::Run, operands)))
    }

    pub(super) fn apply_python(&self, helper: Helper, arguments: impl IntoIterator<Item = Node>) -> Node {
        let helper = self.constant(Constant::Helper(helper.name().to_owned()));
        self.operate(Operation::Apply, [helper].into_iter().chain(arguments).collect::<Vec<_>>())
    }

    pub(super) fn is_instance(&mut self, value: Node, class: &'static ClassDef) -> Result<Node> {
        let class = self.class(class);
        self.apply("isinstance", [value, class])
    }

    pub(super) fn is_none(&self, value: Node, truth: bool) -> Node {
        self.instruction(Instruction::Is(truth), [value, self.none()])
    }

    pub(super) fn raise(&mut self, class: &'static ClassDef, arguments: Vec<Node>) -> Node {
        let operands: Vec<_> = [self.class(class)].into_iter().chain(arguments).collect();
        self.instruction(Instruction::Raise, [self.operate(Operation::Apply, operands)])
    }

    pub(super) fn sequence(&self, nodes: impl Into<Vec<Node>>) -> Node {
        let mut nodes = nodes.into();
        match nodes.pop() {
            Some(last) if !nodes.is_empty() => self.node(Kind::Sequence(nodes.into_iter().chain([last]).collect())),
            only => only.unwrap_or_else(|| self.none()),
        }
    }

    pub(super) fn choose(&self, test: Node, then: Node, otherwise: Node) -> Node {
        self.node(Kind::Cond(vec![(test, then)], otherwise.into()))
    }

    /// `or` stops at a true operand, and `and` at a false one.
    pub(super) fn until(&self, truth: bool, operands: impl Into<Vec<Node>>) -> Node {
        let mut operands = operands.into();
        match operands.len() {
            0 | 1 => operands.pop().unwrap_or_else(|| self.truth(!truth)),
            _ => self.node(Kind::Until(truth, operands)),
        }
    }

    pub(super) fn target(&mut self) -> Target {
        self.labels += 1;
        Target(self.labels)
    }

    pub(super) fn temp(&mut self) -> Temp {
        Temp(self.target().0)
    }

    pub(super) fn load_temp(&self, temp: Temp) -> Node {
        self.node(Kind::Temp(temp))
    }

    /// A node that can be used any number of times for a value, inside [`Expander::holding`].
    pub(super) fn hold(&mut self, held: &mut Held, value: Node) -> Node {
        if value.is_fixed() {
            return value;
        }
        let temp = self.temp();
        held.push((temp, value));
        self.load_temp(temp)
    }

    /// The same, but a plain name is read anew at each use.
    pub(super) fn hold_unless_name(&mut self, held: &mut Held, value: Node) -> Node {
        if matches!(value.kind, Kind::Load(_)) { value } else { self.hold(held, value) }
    }

    pub(super) fn holding(&self, held: Held, body: Node) -> Node {
        if held.is_empty() { body } else { self.node(Kind::With(held, body.into())) }
    }
}
