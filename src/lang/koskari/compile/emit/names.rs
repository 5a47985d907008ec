//! Variables: their slots, the entry to their scopes, and reads and writes.
//!
//! A variable that can be bound to a ref keeps that ref in its slot. All others are as plain as Python's.

use heddle::Result;
use heddle::bytecode::Instruction::*;
use heddle::bytecode::{Cell, CellOrigin, Constant, Local, Order};

use super::super::Rebound;
use super::super::scope::{ScopeId, ScopeKind, Scopes, Start, Storage, VariableId};
use super::super::tree::{Effects, Kind, Lambda, Let, Node, Pattern};
use super::flow::Exit;
use super::{Emitter, Frame, Want};
use crate::lang::python::compile::Helper;

#[derive(Clone, Copy)]
pub(super) enum Slot {
    Local(Local),
    Cell(Cell),
}

impl Frame<'_> {
    /// The slot of one of its own variables. A parameter has its local already.
    fn own_slot(&mut self, scopes: &Scopes, variable: VariableId, parameter: Option<Local>) -> Slot {
        let (name, code) = (scopes[variable].name.name(), &mut self.code);
        *self.slots.entry(variable).or_insert_with(|| match scopes.storage(variable) {
            Storage::Cell => Slot::Cell(code.cell(name, parameter.map_or(CellOrigin::Empty, CellOrigin::Parameter))),
            storage => {
                let local = parameter.unwrap_or_else(|| code.local(name));
                if storage == Storage::SharedLocal {
                    code.share(local);
                }
                Slot::Local(local)
            }
        })
    }
}

impl<'t> Emitter<'t, '_> {
    /// A variable of an outer function is captured by each function on the way.
    fn slot(&mut self, variable: VariableId) -> Slot {
        let (scopes, owner) = (self.scopes, self.scopes[self.scopes[variable].scope].frame);
        let first = self.outer.iter().rposition(|frame| frame.scope == owner).unwrap_or(self.outer.len());
        let mut frames = self.outer[first..].iter_mut().chain([&mut self.frame]);
        let own = frames.next().expect("there is a current frame").own_slot(scopes, variable, None);
        frames.fold(own, |outer, Frame { slots, code, .. }| {
            let Slot::Cell(outer) = outer else { unreachable!("a captured variable has a cell") };
            let name = scopes[variable].name.name();
            *slots.entry(variable).or_insert_with(|| Slot::Cell(code.cell(name, CellOrigin::Captured(outer))))
        })
    }

    fn load_slot(&mut self, variable: VariableId) {
        match self.slot(variable) {
            Slot::Local(local) => self.emit(LoadLocal(local)),
            Slot::Cell(cell) => self.emit(LoadCell(cell)),
        }
    }

    fn store_slot(&mut self, variable: VariableId) {
        match self.slot(variable) {
            Slot::Local(local) => self.emit(StoreLocal(local)),
            Slot::Cell(cell) => self.emit(StoreCell(cell)),
        }
    }

    pub(super) fn load_global(&mut self, name: &str) {
        let name = self.frame.code.name(name);
        self.emit(LoadGlobal(name));
    }

    /// The name as a dict has it: a global keeps its marks, and a member of a class does not.
    fn push_name(&mut self, variable: VariableId) {
        let variable = &self.scopes[variable];
        let name = if variable.is_global { variable.name.to_string() } else { variable.name.name().to_owned() };
        self.push(Constant::str(name));
    }

    /// `→ dict name`
    fn push_member(&mut self, variable: VariableId) {
        self.emit(LoadLocal(self.frame.members[&self.scopes[variable].scope]));
        self.push_name(variable);
    }

    pub(super) fn load(&mut self, variable: VariableId) -> Result<()> {
        match self.scopes.storage(variable) {
            _ if self.scopes[variable].holds_ref => self.call_helper("ref_get", |this| this.ref_to(variable))?,
            Storage::Global => self.load_global(&self.scopes[variable].name.to_string()),
            Storage::Member => {
                self.push_member(variable);
                self.apply_helper("member_value", 2)?;
            }
            _ => self.load_slot(variable),
        }
        Ok(())
    }

    fn store(&mut self, variable: VariableId) -> Result<()> {
        match self.scopes.storage(variable) {
            _ if self.scopes[variable].holds_ref => {
                self.load_slot(variable);
                self.emit(Swap);
                self.apply_helper("ref_store", 2)?;
                self.emit(Pop);
            }
            Storage::Global => {
                let name = self.frame.code.name(&self.scopes[variable].name.to_string());
                self.emit(StoreGlobal(name));
            }
            Storage::Member => {
                self.push_member(variable);
                self.emit(SetItem(Order::ValueFirst));
            }
            _ => self.store_slot(variable),
        }
        Ok(())
    }

    /// `value →`
    pub(super) fn assign(&mut self, pattern: &Pattern) -> Result<()> {
        let (parts, collector) = match pattern {
            Pattern::Name(mention) => return self.store(self.scopes.variable(*mention)),
            Pattern::Items(parts, collector) => (parts, *collector),
        };
        self.cx.check_depth()?;
        let count = parts.len() as u32;
        self.emit(collector.map_or(Unpack(count), |at| UnpackStar(at as u32, count - 1 - at as u32)));
        for (index, part) in parts.iter().enumerate() {
            if collector == Some(index) {
                self.apply_python(Helper::ListToTuple, 1);
            }
            self.assign(part)?;
        }
        Ok(())
    }

    pub(super) fn clear(&mut self, variable: VariableId) -> Result<()> {
        if !self.scopes[variable].holds_ref
            && matches!(self.scopes.storage(variable), Storage::Local | Storage::SharedLocal)
            && let Slot::Local(local) = self.slot(variable)
        {
            self.emit(ClearLocal(local));
            return Ok(());
        }
        self.call_helper("ref_clear", |this| this.ref_to(variable)).map(|()| self.emit(Pop))
    }

    pub(super) fn ref_to(&mut self, variable: VariableId) -> Result<()> {
        match self.scopes.storage(variable) {
            _ if self.scopes[variable].holds_ref => self.load_slot(variable),
            Storage::Global => {
                self.push_name(variable);
                self.apply_helper("global_ref", 1)?;
            }
            Storage::Member => {
                self.push_member(variable);
                self.apply_helper("ref_item", 2)?;
            }
            _ => {
                let Slot::Cell(cell) = self.slot(variable) else { unreachable!("a referenced variable has a cell") };
                self.emit(PushCell(cell));
                self.push_name(variable);
                self.apply_helper("ref_variable", 2)?;
            }
        }
        Ok(())
    }

    /// Closures that were made earlier keep the old cell, and so the old ref.
    pub(super) fn bind(&mut self, variable: VariableId, reference: &'t Node) -> Result<()> {
        self.call_helper("ref_bind", |this| this.node(reference, Want::Value))?;
        if self.scopes[variable].is_global {
            self.push_name(variable);
            self.apply_helper("bind_global", 2)?;
        }
        let is_own = self.scopes[self.scopes[variable].scope].frame == self.frame.scope;
        if let (Slot::Cell(cell), true) = (self.slot(variable), is_own) {
            self.emit(FreshCell(cell));
        }
        self.store_slot(variable);
        Ok(())
    }

    /// `→ (refs, count)`: a dict of the variables that a scope sees, of which the first so many are its own.
    pub(super) fn variables(&mut self, scope: ScopeId) -> Result<()> {
        let visible = self.scopes.visible_variables(scope);
        for &variable in &visible {
            self.push_name(variable);
            self.ref_to(variable)?;
        }
        self.emit(BuildDict(visible.len() as u32));
        self.push(Constant::int(visible.iter().filter(|&&variable| self.scopes[variable].scope == scope).count()));
        self.emit(BuildTuple(2));
        Ok(())
    }

    /// Whether evaluating some operands could change the value of a name that comes before them.
    pub(super) fn may_change(&mut self, name: &Node, operands: Effects) -> bool {
        let Kind::Load(mention) = name.kind else { return false };
        let variable = &self.scopes[self.scopes.variable(mention)];
        // Even a lone store can run again between the capture of an operand and its resumption.
        (operands.may_assign() && variable.stores > 0)
            || (variable.is_global && operands.calls && self.cx.state::<Rebound>().0.contains(variable.name.name()))
    }

    pub(super) fn parameters(&mut self, lambda: &Lambda) -> Result<()> {
        let locals: Vec<_> =
            lambda.variables.iter().map(|&id| self.frame.code.local(self.scopes[id].name.name())).collect();
        for (&variable, local) in lambda.variables.iter().zip(locals) {
            self.frame.own_slot(self.scopes, variable, Some(local));
        }
        self.make_refs(lambda.scope)
    }

    /// Gives a first ref to each of a scope's variables that needs one.
    fn make_refs(&mut self, scope: ScopeId) -> Result<()> {
        let scopes = self.scopes;
        for &id in scopes[scope].variables.iter().filter(|&&id| scopes[id].holds_ref && scopes[id].start != Start::Ref)
        {
            self.call_helper(if scopes[id].is_global { "global_binding" } else { "new_variable" }, |this| {
                this.push_name(id);
                if scopes[id].start == Start::Value {
                    this.load_slot(id);
                }
                Ok(())
            })?;
            self.store_slot(id);
        }
        Ok(())
    }

    /// `values… →`: makes a scope's variables afresh, and fills some of them.
    fn enter_scope(&mut self, scope: ScopeId, filled: &[VariableId]) -> Result<()> {
        for &variable in &self.scopes[scope].variables {
            if matches!(self.scopes.storage(variable), Storage::Global | Storage::Member) {
                continue;
            }
            match self.slot(variable) {
                Slot::Cell(cell) => self.emit(FreshCell(cell)),
                Slot::Local(local) if self.scopes[variable].start == Start::Empty => self.emit(ClearLocal(local)),
                Slot::Local(_) => {}
            }
        }
        filled.iter().rev().for_each(|&variable| self.store_slot(variable));
        self.make_refs(scope)
    }

    pub(super) fn block_scope(&mut self, block: &'t Let, want: Want) -> Result<()> {
        self.values(&block.values)?;
        self.enter_scope(block.scope, &block.variables)?;
        if self.scopes[block.scope].kind != ScopeKind::InlinedFunction {
            return self.node(&block.body, want);
        }
        let [start] = self.labels();
        self.emit(Label(start));
        self.within(Exit::Restart { block, start }, |this| this.node(&block.body, want))
    }

    pub(super) fn again(&mut self, scope: ScopeId, values: &'t [Node]) -> Result<()> {
        let found = self.frame.exits.iter().rev().find_map(|exit| match *exit {
            Exit::Restart { block, start } if block.scope == scope => Some((block, start)),
            _ => None,
        });
        let (block, start) = found.expect("a scope is entered again only from inside");
        self.values(values)?;
        self.enter_scope(scope, &block.variables).map(|()| self.emit(Jump(start)))
    }

    pub(super) fn class_body(&mut self, scope: ScopeId, body: &'t Node) -> Result<()> {
        self.emit(BuildDict(0));
        let members = self.spill();
        self.frame.members.insert(scope, members);
        self.enter_scope(scope, &[])?;
        self.node(body, Want::Nothing)?;
        self.emit(LoadLocal(members));
        self.frame.spare.push(members);
        Ok(())
    }
}
