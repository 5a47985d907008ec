//! Scopes, and where each name in them lives.
//!
//! `collect` records what every scope does with each name, and `resolve` then gives each a [`Home`].
//! Each scope has a frame of its own, except that a list, set or dict comprehension uses its parent's.

mod collect;
mod declare;
mod future;
mod resolve;

use std::borrow::Cow;
use std::ops::{Index, IndexMut};

use foldhash::{HashMap, HashSet};
use ruff_python_ast::{Mod, Parameter, Parameters, StmtAnnAssign};
use ruff_text_size::{Ranged, TextRange};

use super::{Mode, SyntaxError};

/// A class body's variable that methods see as `__class__`.
pub(super) const CLASS_CELL: &str = ".class";
/// The set of the positions of those conditional annotations that have been reached.
pub(super) const REACHED_ANNOTATIONS: &str = ".annotated";
/// The tuple of a generic definition's type parameters.
pub(super) const TYPE_PARAMETERS: &str = ".type_params";
/// A generator expression's parameter: its outermost iterator.
pub(super) const ITERATOR: &str = ".0";
/// The parameter of a function that evaluates annotations.
pub(super) const FORMAT: &str = ".format";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ScopeId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum ScopeKind {
    Module,
    Class,
    /// A `def` or a lambda.
    Function,
    Comprehension,
    Generator,
    /// The annotations of a function, class or module.
    Annotations,
    TypeParameters,
    /// A type parameter's bound or default, or an alias's value.
    LazyType,
}

impl ScopeKind {
    fn is_comprehension(self) -> bool {
        matches!(self, Self::Comprehension | Self::Generator)
    }

    /// Whether the scope can read the names of a class body directly around it.
    pub fn sees_class(self) -> bool {
        matches!(self, Self::Annotations | Self::TypeParameters | Self::LazyType)
    }
}

/// A symbol whose value is in a frame or a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Variable {
    pub scope: ScopeId,
    index: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Home {
    #[default]
    Global,
    Variable(Variable),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Declaration {
    Global,
    Nonlocal,
}

/// What one scope does with one name.
#[derive(Debug, Default)]
pub(super) struct Symbol<'a> {
    pub name: Cow<'a, str>,
    pub home: Home,
    /// Whether a load tries the namespace mapping before the home.
    pub reads_namespace: bool,
    /// Whether stores and deletions go to the namespace mapping.
    pub writes_namespace: bool,
    /// Whether another frame uses it.
    pub captured: bool,
    used: bool,
    bound: bool,
    annotated: bool,
    declared: Option<(Declaration, TextRange)>,
}

/// An annotated name in a class body or a module.
#[derive(Debug)]
pub(super) struct Annotated<'a> {
    pub statement: &'a StmtAnnAssign,
    /// Whether the annotations may be asked for without the statement having run.
    pub conditional: bool,
}

#[derive(Debug)]
pub(super) struct Scope<'a> {
    pub kind: ScopeKind,
    pub parent: Option<ScopeId>,
    /// The scope whose frame holds this one's variables.
    pub frame: ScopeId,
    /// The class whose name mangles private names.
    class_name: Option<&'a str>,
    symbols: Vec<Symbol<'a>>,
    indices: HashMap<Cow<'a, str>, usize>,
    /// How many of the first symbols are parameters.
    pub parameters: usize,
    /// The variables of other frames that this frame, or one nested in it, uses.
    pub free: HashSet<Variable>,
    pub annotated: Vec<Annotated<'a>>,
    /// The attributes that a class's functions store on `self`.
    pub static_attributes: Vec<&'a str>,
    pub is_async: bool,
    pub yields: bool,
    pub exposes_locals: bool,
}

impl<'a> Scope<'a> {
    /// The name that a private one stands for here.
    pub fn mangle<'n>(&self, name: &'n str) -> Cow<'n, str> {
        if !name.starts_with("__") || name.ends_with("__") || name.contains('.') {
            return name.into();
        }
        match self.class_name.map(|class| class.trim_start_matches('_')) {
            None | Some("") => name.into(),
            Some(class) => format!("_{class}{name}").into(),
        }
    }

    pub fn symbol(&self, mangled: &str) -> Option<&Symbol<'a>> {
        self.indices.get(mangled).map(|&index| &self.symbols[index])
    }

    /// The position of a name's symbol, which is added if it is new.
    fn intern(&mut self, name: &'a str) -> usize {
        *self.indices.entry(self.mangle(name)).or_insert_with_key(|name| {
            self.symbols.push(Symbol { name: name.clone(), ..Symbol::default() });
            self.symbols.len() - 1
        })
    }
}

/// Every scope of one source, parents first.
#[derive(Debug, Default)]
pub(super) struct Scopes<'a> {
    scopes: Vec<Scope<'a>>,
    by_node: HashMap<(TextRange, ScopeKind), ScopeId>,
    /// Whether `from __future__ import annotations` is in force.
    pub annotations_are_text: bool,
    /// Whether the annotations of parameters and results are left out, and so have no scopes.
    pub omits_function_annotations: bool,
    /// Whether anything binds the name `super`.
    pub rebinds_super: bool,
}

impl Scopes<'_> {
    pub const MODULE: ScopeId = ScopeId(0);

    /// The scope of this kind that a node opens.
    pub fn of(&self, node: impl Ranged, kind: ScopeKind) -> ScopeId {
        self.by_node[&(node.range(), kind)]
    }

    /// The variables that belong to a scope, parameters first.
    pub fn variables(&self, scope: ScopeId) -> impl Iterator<Item = Variable> {
        let all = (0..self[scope].symbols.len()).map(move |index| Variable { scope, index });
        all.filter(|&variable| self[variable].home == Home::Variable(variable))
    }

    /// A scope and those around it, innermost first.
    pub fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self[scope].parent)
    }
}

impl<'a> Index<ScopeId> for Scopes<'a> {
    type Output = Scope<'a>;

    fn index(&self, id: ScopeId) -> &Scope<'a> {
        &self.scopes[id.0]
    }
}

impl<'a> IndexMut<ScopeId> for Scopes<'a> {
    fn index_mut(&mut self, id: ScopeId) -> &mut Scope<'a> {
        &mut self.scopes[id.0]
    }
}

impl<'a> Index<Variable> for Scopes<'a> {
    type Output = Symbol<'a>;

    fn index(&self, variable: Variable) -> &Symbol<'a> {
        &self[variable.scope].symbols[variable.index]
    }
}

impl<'a> IndexMut<Variable> for Scopes<'a> {
    fn index_mut(&mut self, variable: Variable) -> &mut Symbol<'a> {
        &mut self[variable.scope].symbols[variable.index]
    }
}

/// Parameters in the order of their slots.
fn in_slot_order(parameters: &Parameters) -> impl Iterator<Item = &Parameter> {
    let declared = parameters.iter_non_variadic_params().map(|declared| &declared.parameter);
    declared.chain(parameters.vararg.as_deref()).chain(parameters.kwarg.as_deref())
}

pub(super) fn analyze(tree: &Mod, mode: Mode, omits_function_annotations: bool) -> Result<Scopes<'_>, SyntaxError> {
    let mut scopes = collect::collect(tree, mode, omits_function_annotations)?;
    resolve::resolve(&mut scopes, mode)?;
    Ok(scopes)
}
