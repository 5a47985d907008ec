//! The walk that turns the tree into bytecode. An [`Emitter`] builds one function.
//!
//! An expression leaves one value on the stack, and a statement leaves none. The first error is
//! recorded and stops the walk at the next statement, so nothing here returns one.

mod annotation;
mod assign;
mod call;
mod class;
mod comprehension;
mod condition;
mod control;
mod display;
mod exception;
mod expression;
mod function;
mod generic;
mod import;
mod names;
mod pattern;
mod statement;
mod string;
mod suspend;
mod with;

use std::sync::Arc;

use foldhash::HashMap;
use heddle::bytecode::{
    Arguments, Builder, Constant, ExtentId, ExtentKind, FunctionId, FunctionKind, Instruction, Label, Local, NameId,
    Parameters, Source, Verified,
};
use ruff_python_ast::{Expr, Mod};
use ruff_text_size::{Ranged, TextRange, TextSize};

use self::control::Block;
use self::names::Slot;
use super::error::span;
use super::scope::{Scope, ScopeId, ScopeKind, Scopes, Variable};
use super::{Helper, Mode, SyntaxError, fold};

/// What all the functions of one source share.
struct Session<'a> {
    source: &'a Arc<Source>,
    scopes: &'a Scopes<'a>,
    mode: Mode,
    poll: &'a mut dyn FnMut() -> bool,
    error: Option<SyntaxError>,
    /// How many more bytes of `finally` bodies may be compiled. Each exit path has its own copy,
    /// so nesting multiplies them.
    copy_budget: usize,
}

struct Emitter<'s, 'a> {
    session: &'s mut Session<'a>,
    code: Builder,
    /// The innermost scope: the function's own, or that of a comprehension in it.
    scope: ScopeId,
    /// What the qualified names of the definitions in this function start with.
    prefix: String,
    slots: HashMap<Variable, Slot>,
    /// The statements around this point that `break`, `continue` or `return` must know of.
    blocks: Vec<Block<'a>>,
    /// Locals that hold a value for a short while, shared by all statements.
    temporaries: Vec<Local>,
    /// How many of those are taken.
    temporaries_in_use: usize,
    /// The variable that `super()` takes for its object.
    receiver: Option<Variable>,
    /// An expression statement before this offset is sure to be followed by another. Its value
    /// cannot be the program's, and saving it would keep it alive.
    result_from: TextSize,
}

/// What is known of a function before its body is compiled.
struct Header<'n> {
    name: &'n str,
    scope: ScopeId,
    range: TextRange,
    doc: Option<Constant>,
    parameters: Parameters,
}

impl<'n> Header<'n> {
    /// A function with no documentation, whose parameters are all positional.
    fn new(scopes: &Scopes<'_>, name: &'n str, node: impl Ranged, kind: ScopeKind) -> Self {
        let scope = scopes.of(&node, kind);
        let parameters = Parameters::positional(scopes[scope].parameters as u32);
        Self { name, scope, range: node.range(), doc: None, parameters }
    }
}

pub(super) fn top_level<'a>(
    source: &'a Arc<Source>,
    tree: &'a Mod,
    scopes: &'a Scopes<'a>,
    mode: Mode,
    poll: &'a mut dyn FnMut() -> bool,
) -> Result<Verified, SyntaxError> {
    let copy_budget = (4 << 20) + 8 * source.text().len();
    let mut session = Session { source, scopes, mode, poll, error: None, copy_budget };
    let header = Header::new(scopes, "<module>", tree, ScopeKind::Module);
    let mut emitter = Emitter::new(&mut session, header, "", &HashMap::default());
    match tree {
        Mod::Module(module) => emitter.module(module),
        Mod::Expression(expression) => {
            emitter.expr(&expression.body);
            emitter.emit(Instruction::Return);
        }
    }
    let function = finish(emitter.code, tree.range());
    session.error.map_or(function, Err)
}

fn finish(code: Builder, range: TextRange) -> Result<Verified, SyntaxError> {
    code.finish()
        .map_err(|error| SyntaxError::new(range, format!("cannot compile {}: {}", error.function, error.fault)))
}

impl<'s, 'a> Emitter<'s, 'a> {
    fn new(
        session: &'s mut Session<'a>,
        header: Header<'_>,
        outer_prefix: &str,
        outer: &HashMap<Variable, Slot>,
    ) -> Self {
        let scope = &session.scopes[header.scope];
        let qualified_name = format!("{outer_prefix}{}", header.name);
        let prefix = match scope.kind {
            ScopeKind::Function => format!("{qualified_name}.<locals>."),
            ScopeKind::Class | ScopeKind::Generator => format!("{qualified_name}."),
            _ => outer_prefix.to_owned(),
        };
        let mut code = Builder::new(header.name, session.source.clone());
        code.describe(qualified_name, span(header.range), header.doc);
        code.set_span(span(TextRange::empty(header.range.start())));
        code.set_parameters(header.parameters);
        code.set_kind(match (scope.is_async, scope.yields) {
            (false, false) => FunctionKind::Plain,
            (false, true) => FunctionKind::Generator,
            (true, false) => FunctionKind::Coroutine,
            (true, true) => FunctionKind::AsyncGenerator,
        });
        if scope.exposes_locals {
            code.expose_locals();
        }
        let has_receiver = scope.kind == ScopeKind::Function && header.parameters.positional > 0;
        let mut emitter = Self {
            receiver: session.scopes.variables(header.scope).next().filter(|_| has_receiver),
            session,
            code,
            scope: header.scope,
            prefix,
            slots: HashMap::default(),
            blocks: Vec::new(),
            temporaries: Vec::new(),
            temporaries_in_use: 0,
            result_from: TextSize::default(),
        };
        emitter.declare_variables();
        emitter.declare_captures(outer);
        emitter
    }

    /// Compiles a function inside this one. `body` must end it.
    fn nested(&mut self, header: Header<'_>, body: impl FnOnce(&mut Emitter<'_, 'a>)) -> FunctionId {
        let range = header.range;
        let is_definition = matches!(self.scopes()[header.scope].kind, ScopeKind::Function | ScopeKind::Class);
        let prefix = if is_definition && self.is_declared_global(header.name) { "" } else { &self.prefix };
        let mut inner = Emitter::new(self.session, header, prefix, &self.slots);
        body(&mut inner);
        match finish(inner.code, range) {
            Ok(function) => self.code.function(function),
            Err(error) => {
                self.session.error.get_or_insert(error);
                FunctionId(0)
            }
        }
    }

    /// Compiles a function inside this one, and pushes a closure of it.
    fn closure(&mut self, header: Header<'_>, body: impl FnOnce(&mut Emitter<'_, 'a>)) {
        let function = self.nested(header, body);
        self.emit(Instruction::MakeFunction(function));
    }

    fn scopes(&self) -> &'a Scopes<'a> {
        self.session.scopes
    }

    fn scope(&self) -> &'a Scope<'a> {
        &self.session.scopes[self.scope]
    }

    fn text(&self) -> &'a str {
        self.session.source.text()
    }

    fn fold(&self, expr: &Expr) -> Option<Constant> {
        fold::constant(expr, self.text())
    }

    fn fail(&mut self, at: impl Ranged, message: impl Into<String>) {
        self.session.error.get_or_insert_with(|| SyntaxError::new(at, message));
    }

    /// Attributes the instructions that follow to a node.
    fn at(&mut self, node: impl Ranged) {
        self.code.set_span(span(node));
    }

    fn emit(&mut self, instruction: Instruction) {
        self.code.emit(instruction);
    }

    fn emit_all<const N: usize>(&mut self, instructions: [Instruction; N]) {
        instructions.into_iter().for_each(|instruction| self.emit(instruction));
    }

    fn push(&mut self, constant: Constant) {
        self.code.push_constant(constant);
    }

    fn push_str(&mut self, text: &str) {
        self.push(Constant::str(text));
    }

    fn labels<const N: usize>(&mut self) -> [Label; N] {
        std::array::from_fn(|_| self.code.label())
    }

    fn bind(&mut self, label: Label) {
        self.code.bind(label);
    }

    /// Places a label that the code before it does not run into.
    fn bind_at_depth(&mut self, label: Label, depth: u32) {
        self.code.set_depth(depth);
        self.code.bind(label);
    }

    /// The name of an attribute, mangled if it is private.
    fn attribute(&mut self, name: &str) -> NameId {
        self.code.name(&self.scope().mangle(name))
    }

    fn call_positional(&mut self, count: usize) {
        self.emit(Instruction::Call(Arguments::positional(count as u32)));
    }

    /// Calls a helper with what `arguments` pushes. The call keeps the current span.
    fn call_helper(&mut self, helper: Helper, arguments: impl FnOnce(&mut Self)) {
        self.push(Constant::Helper(helper.name().into()));
        let (depth, span) = (self.code.depth(), self.code.span());
        arguments(self);
        self.code.set_span(span);
        self.call_positional(self.code.depth().saturating_sub(depth) as usize);
    }

    /// Replaces the top `count` values with the result of a helper for them.
    fn apply_helper(&mut self, helper: Helper, count: u32) {
        self.push(Constant::Helper(helper.name().into()));
        self.emit(if count == 1 { Instruction::Swap } else { Instruction::Rotate(count + 1) });
        self.call_positional(count as usize);
    }

    /// Pushes a copy of the value that was on top when the stack had this depth.
    fn pick(&mut self, depth: u32) {
        self.emit(Instruction::Pick(self.code.depth().saturating_sub(depth)));
    }

    /// Jumps if the top value, which stays, is `None`.
    fn branch_if_none(&mut self, target: Label) {
        self.emit(Instruction::Dup);
        self.push(Constant::None);
        self.emit_all([Instruction::Is(true), Instruction::Branch(true, target)]);
    }

    /// Emits `body` in a new extent that keeps this many values.
    fn in_extent(&mut self, kind: ExtentKind, depth: u32, body: impl FnOnce(&mut Self)) {
        let outer = self.code.enter(kind, depth);
        body(self);
        self.code.set_extent(outer);
    }

    fn level(&self) -> Level {
        Level { depth: self.code.depth(), extent: self.code.extent() }
    }

    /// Leaves extents and pops values, down to an earlier level.
    fn drop_to(&mut self, level: Level) {
        self.code.set_extent(level.extent);
        (level.depth..self.code.depth()).for_each(|_| self.emit(Instruction::Pop));
    }

    /// Takes up an earlier level again, after a jump or a return.
    fn resume_at(&mut self, level: Level) {
        self.code.set_extent(level.extent);
        self.code.set_depth(level.depth);
    }

    /// Takes a temporary. It is free again when the statement ends.
    fn temporary(&mut self) -> Local {
        if self.temporaries_in_use == self.temporaries.len() {
            self.temporaries.push(self.code.local(format!(".t{}", self.temporaries.len())));
        }
        self.temporaries_in_use += 1;
        self.temporaries[self.temporaries_in_use - 1]
    }
}

/// The stack depth and the extent at some point of a function.
#[derive(Clone, Copy)]
struct Level {
    depth: u32,
    extent: Option<ExtentId>,
}
