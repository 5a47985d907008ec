//! Which variables each function has, which of them closures capture, and which have to start as null.

use foldhash::HashMap;

use super::outline::{Binding, Names, Outline, bindings, each_binding};
use super::{Flavor, Surroundings, THIS};
use crate::lang::kiwi::syntax::tree::{Function, Kind, Node, Update, initializers};
use crate::lang::kiwi::syntax::{Fault, Outcome};

pub(super) struct Variable<'t> {
    pub name: &'t str,
    pub is_captured: bool,
    /// Whether it can be read, or captured, before it is assigned.
    pub may_be_unset: bool,
    /// Whether it is sure to be assigned where the analysis stands.
    is_set: bool,
}

#[derive(Default)]
pub(super) struct Scope<'t> {
    /// `@`, then the parameters, then the rest.
    pub variables: Vec<Variable<'t>>,
    positions: HashMap<&'t str, usize>,
    /// The variables of enclosing functions that it, or a function within it, uses.
    pub captures: Vec<&'t str>,
    captured: Names<'t>,
    /// For the body of a package, which has no variables of its own: what it binds.
    pub members: HashMap<&'t str, Binding>,
    pub is_generator: bool,
    /// The variables that have become set, in order.
    assignments: Vec<usize>,
}

impl<'t> Scope<'t> {
    fn declare(&mut self, name: &'t str, is_set: bool) {
        self.positions.entry(name).or_insert_with(|| {
            self.variables.push(Variable { name, is_captured: false, may_be_unset: false, is_set });
            self.variables.len() - 1
        });
    }
}

struct Analysis<'a, 't> {
    outline: &'a Outline<'t>,
    surroundings: Surroundings<'a>,
    /// The functions around the current node, innermost last.
    open: Vec<Scope<'t>>,
    /// By the functions' ids.
    closed: HashMap<usize, Scope<'t>>,
}

/// The scope of each function, by its id.
pub(super) fn analyze<'t>(
    program: &'t [Node],
    outline: &Outline<'t>,
    surroundings: Surroundings,
) -> Outcome<HashMap<usize, Scope<'t>>> {
    let mut analysis = Analysis { outline, surroundings, open: Vec::new(), closed: HashMap::default() };
    analysis.sequence(program).map(|()| analysis.closed)
}

impl<'t> Analysis<'_, 't> {
    fn function(&mut self, function: &'t Function, flavor: Flavor) -> Outcome<()> {
        let mut scope = Scope::default();
        let parameters = function.parameters.iter().map(|parameter| parameter.name.as_str());
        let receiver = (flavor == Flavor::Method).then_some(THIS);
        receiver
            .into_iter()
            .chain(parameters)
            .chain(function.rest.as_deref())
            .for_each(|name| scope.declare(name, true));
        each_binding(function.inside(), |name, binding| match binding {
            _ if flavor == Flavor::TopLevel => _ = scope.members.entry(name).or_insert(binding),
            Binding::Constant => {}
            Binding::Assigned if self.is_outer_variable(name) || self.is_shared(name) => {}
            Binding::Unpacked if self.is_outer_variable(name) => {}
            _ => scope.declare(name, false),
        });
        self.open.push(scope);
        initializers(&function.parameters).try_for_each(|default| self.branch(&[], [default]))?;
        self.sequence(&function.body)?;
        self.closed.extend(self.open.pop().map(|scope| (function.id, scope)));
        Ok(())
    }

    /// The depth of the scope that has a variable, unless a package's member hides it.
    fn owner(&self, name: &str) -> Option<usize> {
        let binds = |scope: &Scope| scope.positions.contains_key(name) || scope.members.contains_key(name);
        self.open.iter().rposition(binds).filter(|&depth| self.open[depth].positions.contains_key(name))
    }

    fn is_outer_variable(&self, name: &str) -> bool {
        self.owner(name).is_some()
    }

    fn is_shared(&self, name: &str) -> bool {
        let is_variable = |binding: &Binding| !matches!(binding, Binding::Function | Binding::Temporary);
        self.outline.shared.contains(name)
            || self.open.iter().any(|scope| scope.members.get(name).is_some_and(is_variable))
    }

    /// Notes a use of a name, and tells whether it is a variable.
    fn read(&mut self, name: &'t str) -> bool {
        let Some(depth) = self.owner(name) else { return false };
        let (outer, inner) = self.open.split_at_mut(depth + 1);
        let position = outer[depth].positions[name];
        let variable = &mut outer[depth].variables[position];
        variable.may_be_unset |= !variable.is_set;
        variable.is_captured |= !inner.is_empty();
        inner.iter_mut().for_each(|scope| scope.captures.extend(scope.captured.insert(name).then_some(name)));
        true
    }

    fn write(&mut self, name: &'t str) {
        if let Some(scope) = self.open.last_mut()
            && let Some(&position) = scope.positions.get(name)
        {
            let was_set = std::mem::replace(&mut scope.variables[position].is_set, true);
            scope.assignments.extend((!was_set).then_some(position));
        } else {
            self.read(name);
        }
    }

    fn sequence(&mut self, nodes: impl IntoIterator<Item = &'t Node>) -> Outcome<()> {
        nodes.into_iter().try_for_each(|node| self.node(node))
    }

    /// Code that may not run, after assignments to some names. What it assigns does not count beyond it.
    fn branch(&mut self, names: &'t [String], nodes: impl IntoIterator<Item = &'t Node>) -> Outcome<()> {
        let before = self.open.last().map_or(0, |scope| scope.assignments.len());
        names.iter().for_each(|name| self.write(name));
        self.sequence(nodes)?;
        if let Some(scope) = self.open.last_mut() {
            scope.assignments.drain(before..).for_each(|position| scope.variables[position].is_set = false);
        }
        Ok(())
    }

    fn node(&mut self, node: &'t Node) -> Outcome<()> {
        Fault::unless_allowed(self.surroundings.watch, node.span)?;
        match &node.kind {
            Kind::Name(name) => self.name(name),
            Kind::This | Kind::OwnStruct => _ = self.read(THIS),
            Kind::Assign(Update::Replace, pair) if let Kind::Name(name) = &pair[0].kind => {
                self.node(&pair[1])?;
                self.write(name);
            }
            Kind::Var(variables) => variables
                .iter()
                .try_for_each(|variable| self.sequence(&variable.value).map(|()| self.write(&variable.name)))?,
            Kind::If(branches, otherwise) => {
                for (condition, body) in branches {
                    self.branch(&[], [condition].into_iter().chain(body))?;
                }
                self.branch(&[], otherwise)?;
            }
            Kind::While(condition, body) => self.branch(&[], [&**condition].into_iter().chain(body))?,
            Kind::For(names, source, body) => self.node(source).and_then(|()| self.branch(names, body))?,
            Kind::Repeat(alias, count, body) => self.node(count).and_then(|()| self.branch(alias.as_slice(), body))?,
            Kind::Try(attempt) => {
                self.branch(&[], &attempt.body)?;
                attempt.catch.iter().try_for_each(|(names, handler)| self.branch(names, handler))?;
                self.branch(&[], &attempt.finally)?;
            }
            _ => self.other(node)?,
        }
        Ok(())
    }

    /// A name that nothing else explains may be a method, so it needs `@`.
    fn name(&mut self, name: &'t str) {
        let may_be_method = !self.read(name) && !name.contains("::") && !self.outline.globals.contains(name);
        if may_be_method && self.is_outer_variable(THIS) && !(self.surroundings.is_global)(name) {
            self.read(THIS);
        }
    }

    fn other(&mut self, node: &'t Node) -> Outcome<()> {
        node.kind.operands().into_iter().try_for_each(|operand| self.branch(&[], [operand]))?;
        let flavor = match &node.kind {
            Kind::Package(_) => Flavor::TopLevel,
            Kind::Struct(_) => Flavor::Method,
            _ => Flavor::Function,
        };
        node.kind.functions().iter().try_for_each(|function| self.function(function, flavor))?;
        match (&node.kind, self.open.last_mut()) {
            (Kind::SuperCall(..), _) => _ = self.read(THIS),
            (Kind::Yield(_), Some(scope)) => scope.is_generator = true,
            (Kind::Const(..), _) => {}
            _ => bindings(node).into_iter().for_each(|(name, _)| self.write(name)),
        }
        Ok(())
    }
}
