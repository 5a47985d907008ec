//! Functions: their variables, their prologue and their decorators.

use heddle::bytecode::Instruction::*;
use heddle::bytecode::{CellOrigin, Constant, FunctionKind, Parameters};

use super::names::Slot;
use super::{Emitter, Fate, Unit};
use crate::lang::kiwi::compile::scope::Scope;
use crate::lang::kiwi::compile::{Flavor, THIS, Traits};
use crate::lang::kiwi::syntax::Outcome;
use crate::lang::kiwi::syntax::tree::{Function, Kind};

impl<'t> Emitter<'t> {
    pub(super) fn lambda(&mut self, function: &'t Function) -> Outcome<()> {
        self.closure(function, Flavor::Lambda, "<lambda>".to_owned())
    }

    pub(super) fn function_definition(&mut self, function: &'t Function) -> Outcome<()> {
        let name = self.defined_name(&function.name);
        self.closure(function, Flavor::Function, name.clone())?;
        self.decorate(function, false)?;
        if self.unit.flavor == Flavor::TopLevel {
            self.named(StoreGlobal, &name)
        } else {
            self.store(&name)
        }
        Ok(())
    }

    /// Passes the value on top through a function's decorators, the nearest first.
    pub(super) fn decorate(&mut self, function: &'t Function, is_method: bool) -> Outcome<()> {
        function.decorators.iter().rev().try_for_each(|(decorator, arguments)| {
            self.at(decorator.span, |this| {
                match &decorator.kind {
                    Kind::Name(name) if is_method && arguments.is_empty() && !this.is_variable(name) => {
                        this.string(&this.global_name(name));
                        this.helper_on_top("decorator_or_field", 1);
                    }
                    _ => this.push(decorator)?,
                }
                this.emit(Swap);
                this.call_top(1, arguments, false)
            })
        })
    }

    /// Compiles a function, and pushes it.
    pub(super) fn closure(&mut self, function: &'t Function, flavor: Flavor, full_name: String) -> Outcome<()> {
        let mut inner = Unit::new(self.source, function, flavor);
        let owner = self.method.map_or("", |(_, owner)| &owner.name);
        inner.code.describe(
            full_name,
            function.span,
            Some(Traits::encode(flavor, self.package_name(), owner, function)),
        );
        inner.code.set_span(function.span);
        let scope = &self.scopes[&function.id];
        for &name in &scope.captures {
            let Slot::Cell(outer) = self.unit.variables[name] else { unreachable!("a captured variable has a cell") };
            inner.variables.insert(name, Slot::Cell(inner.code.cell(name, CellOrigin::Captured(outer))));
        }
        let outer = std::mem::replace(&mut self.unit, inner);
        self.lay_out(scope);
        self.receive_arguments()?;
        self.block(&function.body, Fate::Returned)?;
        let finished = std::mem::replace(&mut self.unit, outer).finish()?;
        let id = self.unit.code.function(finished);
        // The core passes null for these, and the prologue replaces it.
        match function.parameters.iter().rev().take_while(|parameter| parameter.value.is_some()).count() {
            0 => self.emit(MakeFunction(id)),
            optional => {
                self.constant(Constant::Tuple(vec![Constant::None; optional]));
                self.emit(MakeFunctionWithDefaults(id));
            }
        }
        Ok(())
    }

    /// Gives each variable its slot, and null to those that need it.
    fn lay_out(&mut self, scope: &'t Scope<'t>) {
        let Unit { code, function, flavor, is_generator, .. } = &mut self.unit;
        let positional = function.parameters.len() as u32 + u32::from(*flavor == Flavor::Method);
        let parameters = Parameters { rest: function.rest.is_some(), ..Parameters::positional(positional) };
        code.set_parameters(parameters);
        *is_generator = scope.is_generator;
        if scope.is_generator {
            code.set_kind(FunctionKind::Generator);
        }
        for (index, variable) in scope.variables.iter().enumerate() {
            let (code, name) = (&mut self.unit.code, variable.name);
            let local = (index < parameters.count() || !variable.is_captured).then(|| code.local(name));
            let slot = match local {
                Some(local) if !variable.is_captured => Slot::Local(local),
                Some(local) if name != THIS => Slot::Cell(code.cell(name, CellOrigin::Parameter(local))),
                _ => Slot::Cell(code.cell(name, CellOrigin::Empty)),
            };
            self.unit.variables.insert(name, slot);
            if let Some(local) = local.filter(|_| name == THIS && variable.is_captured) {
                self.emit(LoadLocal(local));
                self.store(name);
            } else if variable.may_be_unset {
                self.constant(Constant::None);
                self.store(name);
            }
        }
    }

    /// Replaces null with a default, and checks whatever else was passed against its hint.
    fn receive_arguments(&mut self) -> Outcome<()> {
        let function = self.unit.function;
        function.parameters.iter().enumerate().try_for_each(|(index, parameter)| {
            self.at(parameter.span, |this| {
                let [given, received] = this.labels();
                if let Some(default) =
                    parameter.value.as_ref().filter(|value| !value.is_null() || !parameter.hint.is_empty())
                {
                    this.load(&parameter.name);
                    this.branch_on_null(false, given);
                    this.push(default)?;
                    this.store(&parameter.name);
                    this.emit_all([Jump(received), Label(given)]);
                }
                let subject = || format!("parameter {} of `{}`", index + 1, function.title());
                this.check_hint(&parameter.hint, Some(&parameter.name), subject)?;
                this.emit_all(parameter.value.is_some().then_some(Label(received)));
                Ok(())
            })
        })
    }
}
