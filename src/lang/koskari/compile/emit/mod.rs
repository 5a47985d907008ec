//! From a tree to bytecode.
//!
//! Every function is resumable. A node leaves the stack as it found it, but for its value if that is wanted.

mod calls;
mod extents;
mod flow;
mod names;

use std::sync::Arc;

use foldhash::HashMap;
use heddle::bytecode::Instruction::*;
use heddle::bytecode::{self, Builder, Constant, ExtentId, FunctionKind, Instruction, Local, Source, Verified};
use heddle::{Context, Result, Thrown, Value};

use self::calls::Recovery;
use self::flow::Exit;
use self::names::Slot;
use super::scope::{ScopeId, Scopes, VariableId};
use super::tree::{Kind, Lambda, Node, Temp};
use crate::lang::koskari::data::{Place, errors};

/// What becomes of a node's value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Want {
    Nothing,
    Value,
    /// It is returned.
    Result,
}

/// A height of the stack, and the extent that code at that height is in.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Level {
    depth: u32,
    extent: Option<ExtentId>,
}

/// A function that is being emitted.
struct Frame<'t> {
    code: Builder,
    scope: ScopeId,
    relays: bool,
    slots: HashMap<VariableId, Slot>,
    /// The dicts of the class bodies that are open.
    members: HashMap<ScopeId, Local>,
    temps: HashMap<Temp, Local>,
    spare: Vec<Local>,
    exits: Vec<Exit<'t>>,
    recoveries: Vec<Recovery>,
}

struct Emitter<'t, 'v> {
    cx: &'t mut Context<'v>,
    scopes: &'t Scopes,
    source: &'t Arc<Source>,
    frame: Frame<'t>,
    /// The functions around it, outermost first.
    outer: Vec<Frame<'t>>,
    /// How many nodes have been emitted, the copies of clean-up included.
    emitted: usize,
    makes_tail_calls: bool,
}

/// Nested clean-up is copied for each way out, which can grow exponentially.
const MAX_EMITTED: usize = 1 << 22;

/// Emits a top-level form. Its calls keep its frame, so that a traceback starts at the form.
pub fn top_level(
    cx: &mut Context,
    scopes: &Scopes,
    source: &Arc<Source>,
    unit: &Lambda,
    makes_tail_calls: bool,
) -> Result<Verified> {
    let frame = Frame::new(unit, source, unit.body.span);
    let mut emitter = Emitter { cx, scopes, source, frame, outer: Vec::new(), emitted: 0, makes_tail_calls };
    emitter.parameters(unit)?;
    emitter.node(&unit.body, Want::Value)?;
    emitter.emit(Return);
    emitter.recoveries()?;
    let Emitter { cx, frame, .. } = emitter;
    verify(cx, source, frame)
}

fn verify(cx: &mut Context, source: &Arc<Source>, frame: Frame) -> Result<Verified> {
    let place = Place { source: source.clone(), span: frame.code.span() };
    let refuse = |error: bytecode::VerifyError| {
        errors::syntax_error(cx, &errors::COMPILER_ERROR, error.to_string(), Value::NONE, Some(place))
    };
    frame.code.finish().map_err(refuse)
}

impl Frame<'_> {
    fn new(lambda: &Lambda, source: &Arc<Source>, span: bytecode::Span) -> Self {
        let mut code = Builder::new(&lambda.name, source.clone());
        code.describe(&lambda.name, span, lambda.doc.clone());
        code.set_span(span);
        code.set_resumable();
        code.set_parameters(lambda.parameters);
        code.set_kind(if lambda.yields { FunctionKind::Generator } else { FunctionKind::Plain });
        let (slots, members, temps, spare, exits, recoveries) = Default::default();
        Self { code, scope: lambda.scope, relays: lambda.relays, slots, members, temps, spare, exits, recoveries }
    }
}

impl<'t> Emitter<'t, '_> {
    fn emit(&mut self, instruction: Instruction) {
        self.frame.code.emit(instruction);
    }

    fn emit_all(&mut self, instructions: impl IntoIterator<Item = Instruction>) {
        instructions.into_iter().for_each(|instruction| self.emit(instruction));
    }

    fn push(&mut self, constant: Constant) {
        self.frame.code.push_constant(constant);
    }

    fn labels<const N: usize>(&mut self) -> [bytecode::Label; N] {
        std::array::from_fn(|_| self.frame.code.label())
    }

    fn level(&self) -> Level {
        Level { depth: self.frame.code.depth(), extent: self.frame.code.extent() }
    }

    /// Carries on at a level, in code that the last instruction does not lead to.
    fn resume_at(&mut self, level: Level) {
        self.frame.code.set_depth(level.depth);
        self.frame.code.set_extent(level.extent);
    }

    /// A local for the compiler's own use, to be given back to `spare`.
    fn borrow_local(&mut self) -> Local {
        self.frame.spare.pop().unwrap_or_else(|| self.frame.code.local(".temporary"))
    }

    /// Pops a value into a borrowed local.
    fn spill(&mut self) -> Local {
        let local = self.borrow_local();
        self.emit(StoreLocal(local));
        local
    }

    /// Emits something that needs a temporary to hold the value on top.
    fn holding(&mut self, temp: Temp, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let local = self.spill();
        self.frame.temps.insert(temp, local);
        body(self).map(|()| self.frame.spare.push(local))
    }

    fn with(&mut self, held: &'t [(Temp, Node)], body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let mut locals = Vec::new();
        for (temp, value) in held {
            self.node(value, Want::Value)?;
            let local = self.spill();
            self.frame.temps.insert(*temp, local);
            locals.push(local);
        }
        body(self).map(|()| self.frame.spare.extend(locals))
    }

    /// The locals are neighbours, so that lowering can fill them all in one step.
    fn spread(
        &mut self,
        temps: &[Temp],
        [subject, stand_in, body]: &'t [Node; 3],
        emit: impl FnOnce(&mut Self, &'t Node) -> Result<()>,
    ) -> Result<()> {
        let Frame { spare, code, .. } = &mut self.frame;
        spare.sort_unstable();
        let is_row = |locals: &[Local]| locals[0].index() + temps.len() == locals[temps.len() - 1].index() + 1;
        let locals: Vec<_> = match spare.windows(temps.len()).position(is_row) {
            Some(first) => spare.drain(first..first + temps.len()).collect(),
            None => temps.iter().map(|_| code.local(".temporary")).collect(),
        };
        let fill = |this: &mut Self, subject| {
            this.node(subject, Want::Value)?;
            this.emit(Spread(temps.len() as u32 - 2));
            this.emit_all(locals.iter().rev().copied().map(StoreLocal));
            Ok(())
        };
        let [known] = self.labels();
        fill(self, subject)?;
        self.emit(LoadLocal(locals[0]));
        self.push(Constant::None);
        self.emit_all([Is(true), Branch(false, known)]);
        fill(self, stand_in)?;
        self.emit(Label(known));
        self.frame.temps.extend(temps.iter().copied().zip(locals.iter().copied()));
        emit(self, body).map(|()| self.frame.spare.extend(locals))
    }

    fn values(&mut self, nodes: impl IntoIterator<Item = &'t Node>) -> Result<()> {
        nodes.into_iter().try_for_each(|node| self.node(node, Want::Value))
    }

    fn fail(&mut self, message: &str) -> Thrown {
        let place = Place { source: self.source.clone(), span: self.frame.code.span() };
        errors::syntax_error(self.cx, &errors::COMPILER_ERROR, message, Value::NONE, Some(place))
    }

    /// Emits a node's instructions, which get its span.
    fn visit(&mut self, node: &Node, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.emitted += 1;
        if self.emitted > MAX_EMITTED {
            return Err(self.fail("the form is too large, or has too many ways out of nested clean-up"));
        }
        self.cx.check_depth()?;
        self.cx.poll()?;
        if self.emitted.is_power_of_two() {
            self.cx.reserve(self.emitted, 2 * size_of::<bytecode::Statement>())?;
        }
        let outer = self.frame.code.span();
        self.frame.code.set_span(node.span);
        body(self).map(|()| self.frame.code.set_span(outer))
    }

    fn node(&mut self, node: &'t Node, want: Want) -> Result<()> {
        let depth = self.frame.code.depth();
        self.visit(node, |this| match &node.kind {
            _ if want == Want::Nothing && node.is_fixed() => Ok(()),
            Kind::Sequence(nodes) if let Some((last, earlier)) = nodes.split_last() => {
                earlier.iter().try_for_each(|node| this.node(node, Want::Nothing))?;
                this.node(last, want)
            }
            Kind::With(held, body) => this.with(held, |this| this.node(body, want)),
            Kind::Spread(temps, parts) => this.spread(temps, parts, |this, body| this.node(body, want)),
            Kind::IfUnboxed(mention, parts) => this.node(&parts[usize::from(!this.scopes.is_unboxed(*mention))], want),
            Kind::Let(scope) => this.block_scope(scope, want),
            Kind::Cond(arms, otherwise) => this.cond(arms, otherwise, want),
            Kind::Until(truth, operands) => this.until(*truth, operands, want),
            Kind::Loop(repeat) => this.repeat(repeat, want),
            Kind::Block(target, body) => this.block(*target, body, want),
            Kind::Leave(target, value) => this.leave(*target, value),
            Kind::Again(scope, values) => this.again(*scope, values),
            Kind::Call(call) => this.call(call, want),
            Kind::Try(attempt) => this.attempt(attempt, want),
            Kind::Protect(protect) => this.protect(protect, want),
            _ => this.produce(node).map(|()| this.settle(depth, want)),
        })?;
        self.frame.code.set_depth(depth + u32::from(want == Want::Value));
        Ok(())
    }

    /// Does what is wanted with the value above a depth. Where there is no such value, it is none.
    fn settle(&mut self, depth: u32, want: Want) {
        match (self.frame.code.depth() > depth, want) {
            (true, Want::Nothing) => self.emit(Pop),
            (false, Want::Value | Want::Result) => self.push(Constant::None),
            _ => {}
        }
        if want == Want::Result {
            self.emit(Return);
        }
    }

    /// Emits a node that does the same whatever is wanted of it.
    fn produce(&mut self, node: &'t Node) -> Result<()> {
        match &node.kind {
            Kind::Constant(constant) => self.push(constant.clone()),
            Kind::Embedded(name) => self.load_global(name),
            Kind::Temp(temp) => self.emit(LoadLocal(self.frame.temps[temp])),
            Kind::SetTemp(temp, value) => {
                self.node(value, Want::Value)?;
                self.emit(StoreLocal(self.frame.temps[temp]));
            }
            Kind::Load(mention) => self.load(self.scopes.variable(*mention))?,
            Kind::Store(pattern, value) => self.node(value, Want::Value).and_then(|()| self.assign(pattern))?,
            Kind::Clear(mention) => self.clear(self.scopes.variable(*mention))?,
            Kind::RefTo(mention) => self.ref_to(self.scopes.variable(*mention))?,
            Kind::Bind(mention, reference) => self.bind(self.scopes.variable(*mention), reference)?,
            Kind::Variables(scope) => self.variables(*scope)?,
            Kind::Members(scope, body) => self.class_body(*scope, body)?,
            Kind::Operate(operation, operands) => self.operate(operation, operands)?,
            Kind::Fold(instruction, operands) => {
                for (index, operand) in operands.iter().enumerate() {
                    self.node(operand, Want::Value)?;
                    self.emit_all((index > 0).then_some(*instruction));
                }
            }
            Kind::Lambda(lambda) => self.closure(lambda)?,
            Kind::Marked(parts) => self.marked(parts)?,
            Kind::Prompt(parts) => self.prompt(parts)?,
            Kind::Capture(temp, parts) => self.capture(*temp, parts)?,
            _ => {}
        }
        Ok(())
    }

    fn closure(&mut self, lambda: &'t Lambda) -> Result<()> {
        let inner = Frame::new(lambda, self.source, self.frame.code.span());
        self.outer.push(std::mem::replace(&mut self.frame, inner));
        self.parameters(lambda)?;
        self.node(&lambda.body, Want::Result)?;
        self.recoveries()?;
        let outer = self.outer.pop().expect("it was pushed above");
        let function = verify(self.cx, self.source, std::mem::replace(&mut self.frame, outer))?;
        let function = self.frame.code.function(function);
        if lambda.defaults.is_empty() {
            self.emit(MakeFunction(function));
        } else {
            self.values(&lambda.defaults)?;
            self.emit_all([BuildTuple(lambda.defaults.len() as u32), MakeFunctionWithDefaults(function)]);
        }
        Ok(())
    }
}
