//! Scopes, and which variable each mention of a name stands for.
//!
//! A definition covers its whole scope, so mentions are only recorded during expansion, and
//! [`Scopes::resolve`] settles them all at the end.

use foldhash::HashMap;
use heddle::bytecode::Span;

use crate::lang::koskari::data::Identifier;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ScopeId(usize);
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct VariableId(usize);
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MentionId(usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScopeKind {
    Module,
    Function,
    /// A named `let` that has become a loop in the function around it.
    InlinedFunction,
    Block,
    /// No scope inside it sees its names.
    Class,
}

pub struct Scope {
    pub kind: ScopeKind,
    parent: Option<ScopeId>,
    /// The function, or the top level, in whose frame its variables live.
    pub frame: ScopeId,
    pub variables: Vec<VariableId>,
    names: HashMap<Identifier, VariableId>,
    /// Whether a continuation may be captured inside it.
    pub has_calls: bool,
    is_exposed: bool,
}

pub struct Variable {
    pub name: Identifier,
    pub scope: ScopeId,
    /// Whether it belongs to the module. In a function, it only says that writes go there.
    pub is_global: bool,
    pub start: Start,
    /// Whether its slot holds a ref, through which it is read and written.
    pub holds_ref: bool,
    /// How many places assign it, besides its scope's entry.
    pub stores: usize,
    /// How many of its mentions come between an assignment of it and the next chance of a capture.
    pub brief_mentions: usize,
    mentions: usize,
    /// How many of them [can unbox](Mention::can_unbox) it.
    unboxing_mentions: usize,
    is_captured: bool,
    is_referenced: bool,
}

/// What a variable is given as its scope is entered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    Empty,
    Value,
    Ref,
}

/// How much has been done with a name so far, whatever its marks.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    pub mentions: usize,
    pub declarations: usize,
}

/// Where a variable lives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    Global,
    /// In the dict of a class body.
    Member,
    Cell,
    /// In a slot that all copies of a captured frame share.
    SharedLocal,
    Local,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    Reference,
}

pub struct Mention {
    pub name: Identifier,
    pub span: Span,
    /// Whether it captures an item of a sequence, or opens a datum, and can do that without the datum.
    pub can_unbox: bool,
    scope: ScopeId,
    access: Access,
    variable: Option<VariableId>,
}

/// What becomes of a function's write to a name that it has not declared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Resolution {
    /// It reaches an enclosing function, and may not reach the module.
    Koskari,
    /// It may reach the module too.
    Scheme,
    /// It declares the name.
    Python,
}

/// What is known of a module's names before a form is compiled.
pub trait ModuleNames {
    fn resolution(&self) -> Resolution;
    /// Whether the module has a variable of this name.
    fn defines(&self, name: &Identifier) -> bool;
    /// Whether the name has been bound to a ref.
    fn is_bound(&self, name: &Identifier) -> bool;
}

pub struct Scopes {
    scopes: Vec<Scope>,
    variables: Vec<Variable>,
    mentions: Vec<Mention>,
    tallies: HashMap<String, Tally>,
    exposures: usize,
    pub current: ScopeId,
}

macro_rules! tables {
    ($($id:ident => $table:ident: $row:ident;)*) => {$(
        impl std::ops::Index<$id> for Scopes {
            type Output = $row;

            fn index(&self, id: $id) -> &$row {
                &self.$table[id.0]
            }
        }

        impl std::ops::IndexMut<$id> for Scopes {
            fn index_mut(&mut self, id: $id) -> &mut $row {
                &mut self.$table[id.0]
            }
        }
    )*};
}

tables! {
    ScopeId => scopes: Scope;
    VariableId => variables: Variable;
    MentionId => mentions: Mention;
}

impl Scopes {
    pub const MODULE: ScopeId = ScopeId(0);

    pub fn new() -> Self {
        let (scopes, variables, mentions, tallies) = Default::default();
        let mut all = Self { scopes, variables, mentions, tallies, exposures: 0, current: Self::MODULE };
        all.open(ScopeKind::Module);
        all
    }

    pub fn open(&mut self, kind: ScopeKind) -> ScopeId {
        let (id, parent) = (ScopeId(self.scopes.len()), Some(self.current).filter(|_| kind != ScopeKind::Module));
        let (variables, names) = Default::default();
        self.scopes.push(Scope { kind, parent, frame: id, variables, names, has_calls: false, is_exposed: false });
        self.current = id;
        id
    }

    pub fn close(&mut self) {
        self.current = self[self.current].parent.unwrap_or(Self::MODULE);
    }

    /// A scope and those around it whose names it sees, innermost first.
    fn visible_from(&self, innermost: ScopeId) -> impl Iterator<Item = ScopeId> {
        let all = std::iter::successors(Some(innermost), |&scope| self[scope].parent);
        all.filter(move |&scope| scope == innermost || self[scope].kind != ScopeKind::Class)
    }

    /// Adds a variable that no name leads to.
    pub fn add(&mut self, scope: ScopeId, name: Identifier) -> VariableId {
        let id = VariableId(self.variables.len());
        self.tallies.entry(name.name().to_owned()).or_default().declarations += 1;
        self.variables.push(Variable {
            name,
            scope,
            is_global: false,
            start: Start::Empty,
            holds_ref: false,
            stores: 0,
            brief_mentions: 0,
            mentions: 0,
            unboxing_mentions: 0,
            is_captured: false,
            is_referenced: false,
        });
        self[scope].variables.push(id);
        id
    }

    /// The variable that a scope itself has for a name.
    pub fn own(&self, scope: ScopeId, name: &Identifier) -> Option<VariableId> {
        self[scope].names.get(name).copied()
    }

    /// Finds or adds a scope's variable for a name.
    pub fn declare(&mut self, scope: ScopeId, name: &Identifier) -> VariableId {
        self.own(scope, name).unwrap_or_else(|| {
            let id = self.add(scope, name.clone());
            self[id].is_global = scope == Self::MODULE;
            self[scope].names.insert(name.clone(), id);
            id
        })
    }

    /// Adds a variable to the current scope, in place of any that has its name.
    pub fn shadow(&mut self, name: Identifier) -> VariableId {
        let scope = self.current;
        let id = self.add(scope, name.clone());
        self[scope].names.insert(name, id);
        id
    }

    /// Whether a definition of a name has been met in a scope that the current one sees.
    pub fn has_declared(&self, name: &Identifier) -> bool {
        let mut names = std::iter::successors(Some(name.clone()), Identifier::unmarked);
        names.any(|name| self.visible_from(self.current).any(|scope| self.own(scope, &name).is_some()))
    }

    pub fn mention(&mut self, name: Identifier, access: Access, span: Span) -> MentionId {
        self.tallies.entry(name.name().to_owned()).or_default().mentions += 1;
        self.mentions.push(Mention { name, span, can_unbox: false, scope: self.current, access, variable: None });
        MentionId(self.mentions.len() - 1)
    }

    pub fn mention_variable(&mut self, variable: VariableId, access: Access, span: Span) -> MentionId {
        let id = self.mention(self[variable].name.clone(), access, span);
        self[id].variable = Some(variable);
        id
    }

    /// Lets code that is compiled later reach every variable that the current scope sees.
    pub fn expose(&mut self) {
        let current = self.current;
        self[current].is_exposed = true;
        self.exposures += 1;
    }

    /// Exposing a scope counts as a mention of every name.
    pub fn tally(&self, name: &Identifier) -> Tally {
        let tally = self.tallies.get(name.name()).copied().unwrap_or_default();
        Tally { mentions: tally.mentions + self.exposures, ..tally }
    }

    /// The variables outside the module that a scope sees by an unmarked name, innermost first.
    pub fn visible_variables(&self, innermost: ScopeId) -> Vec<VariableId> {
        let mut seen = foldhash::HashSet::default();
        let scopes = self.visible_from(innermost).filter(|&scope| scope != Self::MODULE);
        let all = scopes.flat_map(|scope| &self[scope].variables).copied();
        all.filter(|&id| !self[id].name.is_marked() && seen.insert(&self[id].name) && !self[id].is_global).collect()
    }

    /// The variable that a mention stands for. Mentions must have been resolved.
    pub fn variable(&self, mention: MentionId) -> VariableId {
        self[mention].variable.expect("mentions are resolved before code is emitted")
    }

    /// Settles every mention. Fails at one that writes a module's variable from a function, without `global`.
    pub fn resolve(&mut self, module: &impl ModuleNames) -> Result<(), MentionId> {
        for index in 1..self.scopes.len() {
            if let Scope { kind, parent: Some(parent), .. } = self.scopes[index]
                && kind != ScopeKind::Function
            {
                self.scopes[index].frame = self[parent].frame;
            }
        }
        if module.resolution() == Resolution::Python {
            (0..self.mentions.len()).for_each(|index| self.declare_if_written(MentionId(index)));
        }
        for id in (0..self.mentions.len()).map(MentionId) {
            let variable = self[id].variable.map_or_else(|| self.find(id, module), Ok)?;
            self[id].variable = Some(variable);
            self[variable].unboxing_mentions += usize::from(self[id].can_unbox);
            self.note_access(variable, self[id].scope, self[id].access);
        }
        for scope in (0..self.scopes.len()).map(ScopeId) {
            if self[scope].is_exposed {
                self.visible_variables(scope).into_iter().for_each(|id| self.note_access(id, scope, Access::Reference));
            }
        }
        for variable in self.variables.iter_mut().filter(|variable| variable.is_global) {
            variable.holds_ref |= variable.scope == Self::MODULE && module.is_bound(&variable.name);
        }
        Ok(())
    }

    /// Gives a name that is written a variable in the innermost function, unless it has one by there.
    fn declare_if_written(&mut self, id: MentionId) {
        let Mention { name, scope, access: Access::Write, variable: None, .. } = &self[id] else { return };
        let home = self.visible_from(*scope).find(|&scope| self.is_function(scope) || self.own(scope, name).is_some());
        if let Some(home) = home {
            self.declare(home, &name.clone());
        }
    }

    fn is_function(&self, scope: ScopeId) -> bool {
        matches!(self[scope].kind, ScopeKind::Function | ScopeKind::InlinedFunction)
    }

    /// A name that a macro introduced, and did not define, means what it would without that macro's mark.
    fn find(&mut self, id: MentionId, module: &impl ModuleNames) -> Result<VariableId, MentionId> {
        let (mut name, from, mut may_write) = (self[id].name.clone(), self[id].scope, false);
        loop {
            let scopes = self.visible_from(from).filter(|&scope| scope != Self::MODULE);
            let found = { scopes }.find_map(|scope| self.own(scope, &name));
            match found {
                Some(variable) if !self[variable].is_global => return Ok(variable),
                found => may_write |= found.is_some(),
            }
            match name.unmarked() {
                Some(plainer) if self.own(Self::MODULE, &name).is_none() && !module.defines(&name) => name = plainer,
                _ => break,
            }
        }
        let is_stray = self[id].access == Access::Write
            && !may_write
            && self.visible_from(from).any(|scope| self.is_function(scope));
        if is_stray && module.resolution() != Resolution::Scheme {
            return Err(id);
        }
        Ok(self.declare(Self::MODULE, &name))
    }

    fn note_access(&mut self, id: VariableId, from: ScopeId, access: Access) {
        let is_foreign = self[from].frame != self[self[id].scope].frame;
        let variable = &mut self[id];
        variable.mentions += 1;
        variable.is_captured |= is_foreign;
        variable.is_referenced |= access == Access::Reference;
        variable.stores += usize::from(access != Access::Read);
    }

    /// Whether a mention's variable only ever captures items and has them opened, so that no datum need be made.
    pub fn is_unboxed(&self, mention: MentionId) -> bool {
        let id = self.variable(mention);
        let Variable { start, holds_ref, mentions, unboxing_mentions, .. } = self[id];
        let is_private = !matches!(self.storage(id), Storage::Global | Storage::Member);
        is_private && start == Start::Empty && !holds_ref && unboxing_mentions == mentions
    }

    /// All copies of a captured frame share a function's variables, and those of each entry to a block.
    pub fn storage(&self, id: VariableId) -> Storage {
        let (variable, scope) = (&self[id], &self[self[id].scope]);
        let may_differ = variable.stores > 0 && scope.has_calls && variable.brief_mentions < variable.mentions;
        match scope.kind {
            _ if variable.is_global && !variable.holds_ref => Storage::Global,
            ScopeKind::Class if !variable.holds_ref => Storage::Member,
            _ if variable.is_captured || (variable.is_referenced && !variable.holds_ref) => Storage::Cell,
            ScopeKind::Module | ScopeKind::Function if may_differ => Storage::SharedLocal,
            _ if may_differ => Storage::Cell,
            _ => Storage::Local,
        }
    }
}
