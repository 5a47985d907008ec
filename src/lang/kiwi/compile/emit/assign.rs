//! Assignments and declarations.

use heddle::bytecode::Instruction::*;
use heddle::bytecode::{Arguments, CompareOp, Constant, Order};

use super::hint::evident_type;
use super::{Emitter, Fate};
use crate::lang::kiwi::syntax::Outcome;
use crate::lang::kiwi::syntax::tree::{Declaration, Kind, Node, Update};

impl<'t> Emitter<'t> {
    pub(super) fn assignment(&mut self, update: Update, [target, value]: &'t [Node; 2], fate: Fate) -> Outcome<()> {
        let keeps_value = fate != Fate::Dropped;
        match &target.kind {
            Kind::Name(name) => {
                self.new_value(update, value, |this| this.load(name))?;
                self.emit_all(keeps_value.then_some(Dup));
                self.store(name);
            }
            Kind::Field(object, name) if update == Update::Replace => {
                self.push(value)?;
                self.emit_all(keeps_value.then_some(Dup));
                self.push(object)?;
                self.named(|name| SetAttr(name, Order::ValueFirst), name);
            }
            Kind::Field(object, name) => {
                self.push(object)?;
                self.new_value(update, value, |this| {
                    this.emit(Dup);
                    this.named(GetAttr, name);
                })?;
                self.emit_all([Dup, Rotate(3)].into_iter().filter(|_| keeps_value));
                self.named(|name| SetAttr(name, Order::ValueLast), name);
            }
            Kind::Index(pair) => {
                self.push_all(&**pair)?;
                self.new_value(update, value, |this| this.emit_all([Pick(1), Pick(1), GetItem]))?;
                self.emit(SetItem(Order::ValueLast));
                return self.null(fate);
            }
            _ => {
                self.helper("set_slice", |this| this.push_all(target.kind.operands().into_iter().chain([value])))?;
                return self.settle(fate);
            }
        }
        if keeps_value { self.settle(fate) } else { Ok(()) }
    }

    fn new_value(&mut self, update: Update, value: &'t Node, load_old: impl FnOnce(&mut Self)) -> Outcome<()> {
        match update {
            Update::Replace => self.push(value),
            Update::Combine(operator) => {
                load_old(self);
                self.operate(operator, value)
            }
            Update::KeepIf(truth) => {
                let [kept] = self.labels();
                load_old(self);
                self.emit_all([BranchKeep(truth, kept), Pop]);
                self.push(value).map(|()| self.emit(Label(kept)))
            }
        }
    }

    pub(super) fn unpacking(&mut self, names: &'t [String], values: &'t [Node]) -> Outcome<()> {
        if let [list] = values {
            self.push(list)?;
            self.fit_to_length(names.len())?;
            self.emit(Unpack(names.len() as u32));
            names.iter().for_each(|name| self.store(name));
        } else {
            self.push_all(values)?;
            (values.len()..names.len()).for_each(|_| self.constant(Constant::None));
            names.iter().rev().for_each(|name| self.store(name));
        }
        Ok(())
    }

    /// Replaces the value on top with so many items, unless it is a list of that length.
    fn fit_to_length(&mut self, length: usize) -> Outcome<()> {
        let [listed, unfit, fitted] = self.labels();
        self.branch_on_type("list", |this| this.emit(Dup), listed)?;
        self.emit_all([Jump(unfit), Label(listed), Dup]);
        self.named(LoadMethod, "size");
        self.emit(CallMethod(Arguments::positional(0)));
        self.constant(Constant::int(length));
        self.emit_all([Compare(CompareOp::Eq), Branch(true, fitted), Label(unfit)]);
        self.constant(Constant::int(length));
        self.helper_on_top("first_items", 2);
        self.emit(Label(fitted));
        Ok(())
    }

    pub(super) fn variable(&mut self, variable: &'t Declaration) -> Outcome<()> {
        self.at(variable.span, |this| {
            this.initial_value(variable)?;
            let fits = |value: &Node| variable.hint.iter().any(|name| Some(name.as_str()) == evident_type(value));
            if variable.value.as_ref().is_some_and(|value| !value.is_null() && !fits(value)) {
                this.check_hint(&variable.hint, None, || format!("variable `{}`", variable.name))?;
            }
            this.store(&variable.name);
            Ok(())
        })
    }

    /// The initializer, or else the zero of the first type in the hint.
    pub(super) fn initial_value(&mut self, variable: &'t Declaration) -> Outcome<()> {
        match (&variable.value, variable.hint.first().map_or("", String::as_str)) {
            (Some(value), _) => self.push(value)?,
            (_, "boolean") => self.constant(Constant::Bool(false)),
            (_, "integer") => self.constant(Constant::int(0)),
            (_, "float") => self.constant(Constant::float(0.0)),
            (_, "string") => self.string(""),
            (_, "list") => self.emit(BuildList(0)),
            (_, "hashmap") => self.emit(BuildDict(0)),
            _ => self.constant(Constant::None),
        }
        Ok(())
    }

    pub(super) fn constant_definition(&mut self, name: &str, value: &'t Node) -> Outcome<()> {
        let name = self.defined_name(name);
        self.push(value)?;
        self.named(StoreGlobal, &name);
        self.string(&name);
        self.helper_on_top("make_constant", 1);
        self.settle(Fate::Dropped)
    }
}
