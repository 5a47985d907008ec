//! Structs, enums and packages.

use heddle::bytecode::Instruction::*;
use heddle::bytecode::{BinaryOp, Constant, Order};

use super::{Emitter, Fate};
use crate::lang::kiwi::compile::Flavor;
use crate::lang::kiwi::syntax::Outcome;
use crate::lang::kiwi::syntax::tree::{Declaration, Function, Struct};

impl<'t> Emitter<'t> {
    pub(super) fn struct_definition(&mut self, definition: &'t Struct) -> Outcome<()> {
        self.helper("define_struct", |this| {
            this.string(&definition.name);
            this.constant(definition.base.as_deref().map_or(Constant::None, Constant::str));
            this.constant(Constant::Bool(definition.is_abstract));
            definition.methods.iter().try_for_each(|method| this.method_definition(method, definition))
        })?;
        self.publish(&definition.name);
        for variable in &definition.statics {
            self.initial_value(variable)?;
            self.emit(Pick(1));
            self.named(|name| SetAttr(name, Order::ValueFirst), &variable.name);
        }
        self.settle(Fate::Dropped)
    }

    /// Pushes a method, or a pair of it and what its decorators make of it.
    fn method_definition(&mut self, method: &'t Function, owner: &'t Struct) -> Outcome<()> {
        let outer = self.method.replace((method, owner));
        self.closure(method, Flavor::Method, format!("{}.{}", owner.name, method.name))?;
        self.method = outer;
        if !method.decorators.is_empty() {
            self.emit(Dup);
            self.helper_on_top("without_instance", 1);
            self.decorate(method, true)?;
            self.emit(BuildTuple(2));
        }
        Ok(())
    }

    /// Makes the struct or enum on top a global, and a member of the current package.
    fn publish(&mut self, name: &str) {
        self.emit(Dup);
        self.named(StoreGlobal, name);
        if !self.packages.is_empty() {
            self.emit(Dup);
            self.named(StoreGlobal, &self.qualified(name));
        }
    }

    pub(super) fn enum_definition(&mut self, name: &str, members: &'t [Declaration]) -> Outcome<()> {
        self.constant(Constant::int(-1));
        let previous = self.hold_top("<previous>");
        self.string(name);
        for member in members {
            self.string(&member.name);
            if let Some(value) = &member.value {
                self.push(value)?;
            } else {
                self.emit(LoadLocal(previous));
                self.constant(Constant::int(1));
                self.emit(Binary(BinaryOp::Add));
            }
            self.emit_all([Dup, StoreLocal(previous)]);
        }
        self.emit(BuildDict(members.len() as u32));
        self.helper_on_top("define_enum", 2);
        self.publish(name);
        self.settle(Fate::Dropped)
    }

    pub(super) fn package_definition(&mut self, body: &'t Function) -> Outcome<()> {
        let name = self.qualified(&body.name);
        self.helper("define_package", |this| {
            this.string(&name);
            this.packages.push((name.clone(), &this.scopes[&body.id]));
            this.closure(body, Flavor::TopLevel, name).map(|()| _ = this.packages.pop())
        })?;
        self.settle(Fate::Dropped)
    }
}
