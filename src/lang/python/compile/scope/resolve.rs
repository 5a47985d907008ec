//! Gives every symbol its home, and finds the variables that closures share.

use std::borrow::Cow;

use foldhash::HashSet;

use super::{CLASS_CELL, Declaration, Home, ScopeId, ScopeKind, Scopes, Symbol, Variable};
use crate::lang::python::compile::{Mode, SyntaxError};

pub(super) fn resolve(scopes: &mut Scopes<'_>, mode: Mode) -> Result<(), SyntaxError> {
    let symbols = scopes.scopes.iter().flat_map(|scope| &scope.symbols);
    let declared_global =
        symbols.filter(|symbol| symbol.is_declared_global()).map(|symbol| symbol.name.clone()).collect();
    let mut resolver = Resolver { scopes, mode, declared_global };
    for scope in (0..resolver.scopes.scopes.len()).map(ScopeId) {
        for index in 0..resolver.scopes[scope].symbols.len() {
            resolver.place(Variable { scope, index })?;
        }
    }
    Ok(())
}

impl Symbol<'_> {
    pub fn is_declared_global(&self) -> bool {
        matches!(self.declared, Some((Declaration::Global, _)))
    }

    fn is_hidden(&self) -> bool {
        self.name.starts_with('.')
    }

    /// Whether the symbol, in a scope of this kind, is a variable of that scope.
    fn is_variable_in(&self, kind: ScopeKind) -> bool {
        self.bound
            && self.declared.is_none()
            && (self.is_hidden() || !matches!(kind, ScopeKind::Module | ScopeKind::Class))
    }
}

impl Scopes<'_> {
    /// The class body whose names a scope reads: itself, or the one around a type expression.
    pub(super) fn visible_class(&self, scope: ScopeId) -> Option<ScopeId> {
        self.outwards(scope).find(|&id| !self[id].kind.sees_class()).filter(|&id| self[id].kind == ScopeKind::Class)
    }
}

struct Resolver<'s, 'a> {
    scopes: &'s mut Scopes<'a>,
    mode: Mode,
    /// A name that any scope declares global is so at the top level too.
    declared_global: HashSet<Cow<'a, str>>,
}

impl Resolver<'_, '_> {
    fn place(&mut self, user: Variable) -> Result<(), SyntaxError> {
        let (symbol, kind) = (&self.scopes[user], self.scopes[user.scope].kind);
        if symbol.is_variable_in(kind) {
            self.scopes[user].home = Home::Variable(user);
            return Ok(());
        }
        let (name, declared, hidden) = (symbol.name.clone(), symbol.declared, symbol.is_hidden());
        if symbol.is_declared_global() {
            return Ok(());
        }
        let mut owner = self.find_outer(user.scope, &name);
        if let Some((Declaration::Nonlocal, at)) = declared {
            match owner.map(|owner| self.scopes[owner.scope].kind) {
                None => return Err(SyntaxError::new(at, format!("no binding for nonlocal '{name}' found"))),
                Some(ScopeKind::TypeParameters) => {
                    return Err(SyntaxError::new(
                        at,
                        format!("nonlocal binding not allowed for type parameter '{name}'"),
                    ));
                }
                Some(_) => {}
            }
        }
        let mut in_namespace = self.mode.takes_namespace()
            && self.scopes[user.scope].frame == Scopes::MODULE
            && owner.is_none()
            && !self.declared_global.contains(&name);
        // Scopes are numbered from the outside in, so a later owner hides the class's name.
        if let Some(class) = self.scopes.visible_class(user.scope)
            && !hidden
            && owner.is_none_or(|owner| owner.scope <= class)
        {
            let in_class = self.scopes[class].symbol(&name);
            in_namespace = !in_class.is_some_and(Symbol::is_declared_global);
            if !in_namespace || in_class.is_some_and(|symbol| symbol.bound && symbol.declared.is_none()) {
                owner = None;
            }
        }
        let symbol = &mut self.scopes[user];
        symbol.home = owner.map_or(Home::Global, Home::Variable);
        symbol.reads_namespace = in_namespace;
        symbol.writes_namespace = in_namespace && declared.is_none();
        owner.into_iter().for_each(|owner| self.capture(owner, user.scope));
        Ok(())
    }

    /// The variable that a name means in the scopes around this one.
    fn find_outer(&mut self, inner: ScopeId, name: &str) -> Option<Variable> {
        let mut scope = inner;
        loop {
            scope = self.scopes[scope].parent?;
            let outer = &mut self.scopes[scope];
            if outer.kind == ScopeKind::Class && name == "__class__" {
                let variable = Variable { scope, index: outer.intern(CLASS_CELL) };
                self.scopes[variable].bound = true;
                self.scopes[variable].home = Home::Variable(variable);
                return Some(variable);
            }
            let Some(&index) = outer.indices.get(name) else { continue };
            if outer.symbols[index].is_variable_in(outer.kind) {
                return Some(Variable { scope, index });
            }
            if outer.symbols[index].is_declared_global() && outer.kind != ScopeKind::Class {
                return None;
            }
        }
    }

    /// Hands a variable down through every frame between its owner's and its user's.
    fn capture(&mut self, variable: Variable, user: ScopeId) {
        let mut frame = self.scopes[user].frame;
        while frame != self.scopes[variable.scope].frame && self.scopes[frame].free.insert(variable) {
            self.scopes[variable].captured = true;
            frame = self.scopes[self.scopes[frame].parent.unwrap_or(Scopes::MODULE)].frame;
        }
    }
}
