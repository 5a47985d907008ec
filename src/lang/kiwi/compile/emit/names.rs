//! Loading and storing names.

use heddle::bytecode::Instruction::*;
use heddle::bytecode::{self, Arguments};

use super::Emitter;
use crate::lang::kiwi::compile::outline::Binding;
use crate::lang::kiwi::compile::{CLASS_OF, Flavor, THIS};
use crate::lang::kiwi::syntax::Outcome;

/// Where a variable lives.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Local(bytecode::Local),
    Cell(bytecode::Cell),
}

impl<'t> Emitter<'t> {
    pub(super) fn package_name(&self) -> &str {
        self.packages.last().map_or("", |(name, _)| name)
    }

    /// The name that a definition in the current package has outside it.
    pub(super) fn qualified(&self, name: &str) -> String {
        match self.package_name() {
            "" => name.to_owned(),
            package => format!("{package}::{name}"),
        }
    }

    /// The same for a definition that stands directly in the package, and otherwise the plain name.
    pub(super) fn defined_name(&self, name: &str) -> String {
        if self.unit.flavor == Flavor::TopLevel { self.qualified(name) } else { name.to_owned() }
    }

    /// The member of a package around here that a bare name means.
    fn member(&self, name: &str) -> Option<String> {
        let is_global = self.surroundings.is_global;
        // In a program, a global function hides a package's own. A standard package cannot see the program.
        let is_hidden = || {
            let is_primitive = matches!(name, "typeof" | "serialize" | "deserialize");
            !self.surroundings.is_library && (is_primitive || self.outline.functions.contains(name))
        };
        self.packages.iter().rev().find_map(|(package, scope)| {
            let full_name = format!("{package}::{name}");
            let is_member = match scope.members.get(name) {
                Some(Binding::Function) => !is_hidden(),
                Some(_) => true,
                None => !self.outline.globals.contains(name) && !is_hidden() && is_global(&full_name),
            };
            is_member.then_some(full_name)
        })
    }

    pub(super) fn global_name(&self, name: &str) -> String {
        self.member(name).unwrap_or_else(|| name.to_owned())
    }

    pub(super) fn is_variable(&self, name: &str) -> bool {
        self.unit.variables.contains_key(name)
    }

    /// Whether a bare name is known to mean a method of `@`. Other methods are found as the program runs.
    pub(super) fn is_own_method(&self, name: &'t str) -> bool {
        self.method.is_some_and(|(_, owner)| self.outline.is_in_family(owner, name))
            && !self.is_variable(name)
            && !self.outline.globals.contains(name)
            && !(self.surroundings.is_global)(name)
            && self.member(name).is_none()
    }

    pub(super) fn load(&mut self, name: &str) {
        match self.unit.variables.get(name) {
            Some(&Slot::Local(local)) => self.emit(LoadLocal(local)),
            Some(&Slot::Cell(cell)) => self.emit(LoadCell(cell)),
            None => self.named(LoadGlobal, &self.global_name(name)),
        }
    }

    pub(super) fn store(&mut self, name: &str) {
        match self.unit.variables.get(name) {
            Some(&Slot::Local(local)) => self.emit(StoreLocal(local)),
            Some(&Slot::Cell(cell)) => self.emit(StoreCell(cell)),
            None => {
                let global = self.global_name(name);
                if self.may_be_constant(&global) {
                    self.string(&global);
                    self.helper_on_top("check_assignable", 1);
                    self.emit(Pop);
                }
                self.named(StoreGlobal, &global);
            }
        }
    }

    /// Code that has run before, or that this file loads, may have made a constant too.
    fn may_be_constant(&self, global: &str) -> bool {
        let name = global.rsplit("::").next().unwrap_or(global);
        !name.contains(char::is_lowercase)
            && (self.outline.constants.contains(name)
                || self.outline.loads_code
                || (self.surroundings.is_global)(global))
    }

    /// Outside a method, `@` is the instance of the decorated method that is being called.
    pub(super) fn load_this(&mut self) -> Outcome<()> {
        if self.unit.flavor == Flavor::Method {
            // It never changes, so the method itself need not go through a cell.
            self.emit(LoadLocal(bytecode::Local(0)));
        } else if self.is_variable(THIS) {
            self.load(THIS);
        } else {
            self.helper("decorated_instance", |_| Ok(()))?;
        }
        Ok(())
    }

    /// In a static method, `@` is the struct itself.
    pub(super) fn load_own_struct(&mut self) -> Outcome<()> {
        match self.method {
            Some((method, _)) if method.modifiers.is_static && method.name != "new" => self.load_this(),
            Some(_) => {
                self.named(LoadGlobal, CLASS_OF);
                self.load_this().map(|()| self.emit(Call(Arguments::positional(1))))
            }
            None => self.helper("struct_of", Self::load_this),
        }
    }
}
