//! Loading, storing and deleting names.

use heddle::bytecode::Instruction::*;
use heddle::bytecode::{Cell, CellOrigin, Constant, Local, Order};

use super::Emitter;
use crate::lang::python::compile::scope::{CLASS_CELL, Home, Symbol, Variable};
use crate::lang::python::compile::{Helper, NAMESPACE};

/// Where a function keeps a variable.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Local(Local),
    Cell(Cell),
}

/// Where a name is stored.
enum Place {
    Slot(Slot),
    Global,
    Namespace,
}

impl<'a> Emitter<'_, 'a> {
    /// Gives slots to the variables of the current scope.
    pub(super) fn declare_variables(&mut self) {
        for (index, variable) in self.scopes().variables(self.scope).enumerate() {
            let name = self.variable_name(variable);
            let slot = match (self.scopes()[variable].captured, index < self.scope().parameters) {
                (false, _) => Slot::Local(self.code.local(name)),
                (true, false) => Slot::Cell(self.code.cell(name, CellOrigin::Empty)),
                (true, true) => {
                    let parameter = self.code.local(name);
                    Slot::Cell(self.code.cell(name, CellOrigin::Parameter(parameter)))
                }
            };
            self.slots.insert(variable, slot);
        }
    }

    /// Captures the function's free variables, in the order that `__closure__` shows them.
    pub(super) fn declare_captures(&mut self, outer: &foldhash::HashMap<Variable, Slot>) {
        let mut free: Vec<Variable> = self.scope().free.iter().copied().collect();
        free.sort_by_key(|&variable| (self.variable_name(variable), variable.scope));
        for variable in free {
            let Slot::Cell(cell) = outer[&variable] else { unreachable!("a captured variable is in a cell") };
            let cell = self.code.cell(self.variable_name(variable), CellOrigin::Captured(cell));
            self.slots.insert(variable, Slot::Cell(cell));
        }
    }

    fn variable_name(&self, variable: Variable) -> &'a str {
        match &*self.scopes()[variable].name {
            CLASS_CELL => "__class__",
            name => name,
        }
    }

    fn symbol(&self, name: &str) -> Option<&'a Symbol<'a>> {
        self.scope().symbol(&self.scope().mangle(name))
    }

    /// The slot of the variable that a name means, if it means one.
    pub(super) fn slot(&self, name: &str) -> Option<Slot> {
        match self.symbol(name)?.home {
            Home::Variable(variable) => Some(self.slots[&variable]),
            Home::Global => None,
        }
    }

    /// Whether a name means a local that no closure shares.
    pub(super) fn is_local(&self, name: &str) -> bool {
        matches!(self.slot(name), Some(Slot::Local(_)))
    }

    pub(super) fn is_declared_global(&self, name: &str) -> bool {
        let definer =
            self.scopes().outwards(self.scope).map(|id| &self.scopes()[id]).find(|scope| !scope.kind.sees_class());
        definer.and_then(|scope| scope.symbol(&scope.mangle(name))).is_some_and(Symbol::is_declared_global)
    }

    /// Whether the function keeps its names in a mapping.
    pub(super) fn has_namespace(&self) -> bool {
        self.scopes()[self.scope().frame].symbol(NAMESPACE).is_some()
    }

    /// Whether an access goes to the namespace. The names that only the compiler binds, such as
    /// `__doc__`, have no symbol, and go there whenever there is one.
    fn uses_namespace(&self, name: &str, access: fn(&Symbol<'_>) -> bool) -> bool {
        self.symbol(name).map_or_else(|| self.has_namespace(), access)
    }

    fn place(&self, name: &str) -> Place {
        if self.uses_namespace(name, |symbol| symbol.writes_namespace) {
            Place::Namespace
        } else {
            self.slot(name).map_or(Place::Global, Place::Slot)
        }
    }

    pub(super) fn load_slot(&mut self, slot: Slot) {
        self.emit(match slot {
            Slot::Local(local) => LoadLocal(local),
            Slot::Cell(cell) => LoadCell(cell),
        });
    }

    pub(super) fn load_namespace(&mut self) {
        let inner = self.scope;
        self.scope = self.scope().frame;
        self.load_from_home(NAMESPACE);
        self.scope = inner;
    }

    fn push_namespace_and_key(&mut self, name: &str) {
        self.load_namespace();
        self.push_str(&self.scope().mangle(name));
    }

    fn load_from_home(&mut self, name: &str) {
        match self.slot(name) {
            Some(slot) => self.load_slot(slot),
            None => {
                let name = self.attribute(name);
                self.emit(LoadGlobal(name));
            }
        }
    }

    pub(super) fn load(&mut self, name: &str) {
        if !self.uses_namespace(name, |symbol| symbol.reads_namespace) {
            return self.load_from_home(name);
        }
        let [found, end] = self.labels();
        self.call_helper(Helper::NamespaceLookup, |this| this.push_namespace_and_key(name));
        self.emit_all([BranchKeep(true, found), Pop]);
        self.load_from_home(name);
        self.emit_all([Jump(end), Label(found), Unpack(1), Label(end)]);
    }

    pub(super) fn store(&mut self, name: &str) {
        let store = match self.place(name) {
            Place::Slot(Slot::Local(local)) => StoreLocal(local),
            Place::Slot(Slot::Cell(cell)) => StoreCell(cell),
            Place::Global => StoreGlobal(self.attribute(name)),
            Place::Namespace => {
                self.push_namespace_and_key(name);
                SetItem(Order::ValueFirst)
            }
        };
        self.emit(store);
    }

    pub(super) fn delete(&mut self, name: &str) {
        let delete = match self.place(name) {
            Place::Slot(Slot::Local(local)) => DeleteLocal(local),
            Place::Slot(Slot::Cell(cell)) => DeleteCell(cell),
            Place::Global => DeleteGlobal(self.attribute(name)),
            Place::Namespace => {
                self.call_helper(Helper::NamespaceDelete, |this| this.push_namespace_and_key(name));
                Pop
            }
        };
        self.emit(delete);
    }

    /// Unbinds a name, bound or not.
    pub(super) fn unbind(&mut self, name: &str) {
        if let Place::Slot(Slot::Local(local)) = self.place(name) {
            return self.emit(ClearLocal(local));
        }
        self.push(Constant::None);
        self.store(name);
        self.delete(name);
    }
}
