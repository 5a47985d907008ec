//! The emitter. This file has its state and the dispatch over nodes.

mod assign;
mod call;
mod control;
mod definition;
mod exception;
mod expression;
mod function;
mod hint;
mod inline;
mod names;

use std::sync::Arc;

use foldhash::HashMap;
use heddle::bytecode::Instruction::{self, *};
use heddle::bytecode::{self, Arguments, Builder, Constant, NameId, Source, Span, Verified};

use super::outline::Outline;
use super::scope::Scope;
use super::{Flavor, Surroundings, Traits};
use crate::lang::kiwi::syntax::tree::{Function, Kind, Node, Struct};
use crate::lang::kiwi::syntax::{Fault, Outcome};

/// Each way out of a `try` has a copy of its `finally`, so nested ones multiply. These bound the nodes emitted.
const NODES_PER_BYTE: usize = 4;
const SPARE_NODES: usize = 100_000;

/// What becomes of a node's value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Pushed,
    Dropped,
    Returned,
}

/// The function that is being emitted.
struct Unit<'t> {
    code: Builder,
    flavor: Flavor,
    function: &'t Function,
    variables: HashMap<&'t str, names::Slot>,
    /// The loops and `finally` clauses around the current node, innermost last.
    exits: Vec<control::Exit<'t>>,
    is_generator: bool,
}

struct Emitter<'t> {
    source: &'t Arc<Source>,
    outline: &'t Outline<'t>,
    scopes: &'t HashMap<usize, Scope<'t>>,
    surroundings: Surroundings<'t>,
    unit: Unit<'t>,
    /// The full names and the scopes of the packages around the current node, innermost last.
    packages: Vec<(String, &'t Scope<'t>)>,
    /// The innermost method around the current node, and its struct.
    method: Option<(&'t Function, &'t Struct)>,
    nodes_left: usize,
}

pub(super) fn program(
    source: &Arc<Source>,
    program: &[Node],
    outline: &Outline,
    scopes: &HashMap<usize, Scope>,
    surroundings: Surroundings,
) -> Outcome<Verified> {
    let header = Function { name: "<main>".to_owned(), ..Function::default() };
    let mut emitter = Emitter {
        source,
        outline,
        scopes,
        surroundings,
        unit: Unit::new(source, &header, Flavor::TopLevel),
        packages: Vec::new(),
        method: None,
        nodes_left: source.text().len().saturating_mul(NODES_PER_BYTE) + SPARE_NODES,
    };
    emitter.unit.code.describe("<main>", Span::default(), Some(Traits::encode(Flavor::TopLevel, "", "", &header)));
    let is_hoisted = |node: &Node| matches!(&node.kind, Kind::Function(function) if function.decorators.is_empty());
    program.iter().filter(|node| is_hoisted(node)).try_for_each(|node| emitter.node(node, Fate::Dropped))?;
    for (index, node) in program.iter().enumerate().filter(|(_, node)| !is_hoisted(node)) {
        emitter.node(node, if index + 1 == program.len() { Fate::Returned } else { Fate::Dropped })?;
    }
    if program.last().is_none_or(is_hoisted) {
        emitter.null(Fate::Returned)?;
    }
    emitter.unit.finish()
}

impl<'t> Unit<'t> {
    fn new(source: &Arc<Source>, function: &'t Function, flavor: Flavor) -> Self {
        let code = Builder::new(function.title(), source.clone());
        Self { code, flavor, function, variables: HashMap::default(), exits: Vec::new(), is_generator: false }
    }

    fn finish(self) -> Outcome<Verified> {
        let complaint = |error: bytecode::VerifyError| format!("This cannot be compiled: {}.", error.fault);
        self.code.finish().map_err(|error| Fault::malformed(complaint(error), self.function.span))
    }
}

impl<'t> Emitter<'t> {
    fn emit(&mut self, instruction: Instruction) {
        self.unit.code.emit(instruction);
    }

    fn emit_all(&mut self, instructions: impl IntoIterator<Item = Instruction>) {
        instructions.into_iter().for_each(|instruction| self.emit(instruction));
    }

    fn constant(&mut self, constant: Constant) {
        self.unit.code.push_constant(constant);
    }

    fn string(&mut self, text: &str) {
        self.constant(Constant::str(text));
    }

    /// Appends an instruction that names a global or a member.
    fn named(&mut self, instruction: impl FnOnce(NameId) -> Instruction, name: &str) {
        let name = self.unit.code.name(name);
        self.emit(instruction(name));
    }

    fn labels<const N: usize>(&mut self) -> [bytecode::Label; N] {
        std::array::from_fn(|_| self.unit.code.label())
    }

    /// Calls a helper with whatever `operands` pushes.
    fn helper(&mut self, name: &str, operands: impl FnOnce(&mut Self) -> Outcome<()>) -> Outcome<()> {
        self.constant(Constant::Helper(name.to_owned()));
        let depth = self.unit.code.depth();
        operands(self)?;
        let count = self.unit.code.depth() - depth;
        self.emit(Call(Arguments::positional(count)));
        Ok(())
    }

    /// Calls a helper with the values that are on top already.
    fn helper_on_top(&mut self, name: &str, count: u32) {
        self.constant(Constant::Helper(name.to_owned()));
        self.emit_all([if count == 1 { Swap } else { Rotate(count + 1) }, Call(Arguments::positional(count))]);
    }

    /// Runs an action with a span for its instructions.
    fn at(&mut self, span: Span, action: impl FnOnce(&mut Self) -> Outcome<()>) -> Outcome<()> {
        Fault::unless_allowed(self.surroundings.watch, span)?;
        let too_much = || Fault::malformed("Too many `finally` blocks are nested here.", span);
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or_else(too_much)?;
        let outer = self.unit.code.span();
        self.unit.code.set_span(span);
        action(self).map(|()| self.unit.code.set_span(outer))
    }

    fn push(&mut self, node: &'t Node) -> Outcome<()> {
        self.node(node, Fate::Pushed)
    }

    fn push_all(&mut self, nodes: impl IntoIterator<Item = &'t Node>) -> Outcome<()> {
        nodes.into_iter().try_for_each(|node| self.push(node))
    }

    fn block(&mut self, block: &'t [Node], fate: Fate) -> Outcome<()> {
        let Some((last, earlier)) = block.split_last() else { return self.null(fate) };
        earlier.iter().try_for_each(|node| self.node(node, Fate::Dropped))?;
        self.node(last, fate)
    }

    /// Deals with the value on top.
    fn settle(&mut self, fate: Fate) -> Outcome<()> {
        match fate {
            Fate::Pushed => {}
            Fate::Dropped => self.emit(Pop),
            Fate::Returned => self.return_top()?,
        }
        Ok(())
    }

    fn null(&mut self, fate: Fate) -> Outcome<()> {
        if fate == Fate::Dropped {
            return Ok(());
        }
        self.constant(Constant::None);
        self.settle(fate)
    }

    fn node(&mut self, node: &'t Node, fate: Fate) -> Outcome<()> {
        self.at(node.span, |this| match &node.kind {
            Kind::Assign(update, pair) => this.assignment(*update, pair, fate),
            Kind::If(branches, otherwise) => this.conditional(branches, otherwise, fate),
            Kind::Case(case) => this.case(case, fate),
            _ if this.statement(node)? => this.null(fate),
            _ => this.expression(node).and_then(|()| this.settle(fate)),
        })
    }

    /// Emits a node if it is of a kind that has no value, and tells whether it is.
    fn statement(&mut self, node: &'t Node) -> Outcome<bool> {
        let outcome = match &node.kind {
            Kind::Unpack(names, values) => self.unpacking(names, values),
            Kind::Var(variables) => variables.iter().try_for_each(|variable| self.variable(variable)),
            Kind::Const(name, value) => self.constant_definition(name, value),
            Kind::Do(body) => self.block(body, Fate::Dropped),
            Kind::While(condition, body) => self.while_loop(condition, body),
            Kind::For(names, source, body) => self.for_loop(names, source, body),
            Kind::Repeat(alias, count, body) => self.repeat_loop(alias.as_deref(), count, body),
            Kind::Try(attempt) => self.attempt(attempt),
            Kind::Return(value) => self.node(value, Fate::Returned),
            Kind::Yield(value) => self.yield_value(value),
            Kind::Throw(value) => self.throw(value),
            Kind::Break | Kind::Next => self.leave_pass(matches!(node.kind, Kind::Break)),
            Kind::Function(function) => self.function_definition(function),
            Kind::Struct(definition) => self.struct_definition(definition),
            Kind::Enum(name, members) => self.enum_definition(name, members),
            Kind::Package(body) => self.package_definition(body),
            _ => return Ok(false),
        };
        outcome.map(|()| true)
    }
}
