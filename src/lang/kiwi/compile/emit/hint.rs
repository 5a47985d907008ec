//! Checks of type hints. The common types are tested inline, and a helper decides whatever fails those tests.

use heddle::bytecode::Instruction::*;
use heddle::bytecode::{self, Constant};

use super::{Emitter, Fate};
use crate::lang::kiwi::compile::class_name;
use crate::lang::kiwi::syntax::tree::{Kind, Node};
use crate::lang::kiwi::syntax::{Outcome, TYPE_NAMES};

/// The type that a node is sure to give, if its form shows one.
pub(super) fn evident_type(node: &Node) -> Option<&'static str> {
    Some(match node.kind {
        Kind::Literal(Constant::Int(_)) => "integer",
        Kind::Literal(Constant::Float(_)) => "float",
        Kind::Literal(Constant::Bool(_)) => "boolean",
        Kind::Literal(Constant::Str(_)) | Kind::Text(_) => "string",
        Kind::List(_) | Kind::Range(_) => "list",
        Kind::Hashmap(_) => "hashmap",
        _ => return None,
    })
}

impl Emitter<'_> {
    /// Checks a variable, or else the value on top, which stays there.
    pub(super) fn check_hint(
        &mut self,
        hint: &[String],
        variable: Option<&str>,
        subject: impl FnOnce() -> String,
    ) -> Outcome<()> {
        if hint.is_empty() || hint.iter().any(|name| name == "any") {
            return Ok(());
        }
        let depth = self.unit.code.depth();
        let load = |this: &mut Self| match (variable, this.unit.code.depth() - depth) {
            (Some(variable), _) => this.load(variable),
            (None, 0) => this.emit(Dup),
            (None, above) => this.emit(Pick(above)),
        };
        let [passed] = self.labels();
        hint.iter().try_for_each(|name| self.branch_on_type(name, load, passed))?;
        self.helper("check_hint", |this| {
            load(this);
            this.constant(Constant::str(hint.join("|").as_str()));
            this.string(&subject());
            Ok(())
        })?;
        self.settle(Fate::Dropped).map(|()| self.emit(Label(passed)))
    }

    pub(super) fn branch_on_type(
        &mut self,
        name: &str,
        load: impl Fn(&mut Self),
        target: bytecode::Label,
    ) -> Outcome<()> {
        match name {
            "pointer" => {}
            "object" => {
                load(self);
                self.helper_on_top("is_object", 1);
                self.emit(Branch(true, target));
            }
            "null" => {
                load(self);
                self.branch_on_null(true, target);
            }
            _ => {
                let class = class_name(name.rsplit("::").next().unwrap_or(name));
                let operands = |this: &mut Self| {
                    load(this);
                    this.named(LoadGlobal, &class);
                };
                operands(self);
                self.emit_all([HasClass, Branch(true, target)]);
                // A struct may have descendants.
                if !TYPE_NAMES.contains(&name) {
                    self.helper("is_instance", |this| {
                        operands(this);
                        Ok(())
                    })?;
                    self.emit(Branch(true, target));
                }
            }
        }
        Ok(())
    }
}
