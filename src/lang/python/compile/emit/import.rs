//! `import` statements.

use heddle::bytecode::Constant;
use heddle::bytecode::Instruction::*;
use ruff_python_ast::{Alias, StmtImportFrom};

use super::Emitter;
use crate::lang::python::compile::Helper;

impl Emitter<'_, '_> {
    pub(super) fn import(&mut self, alias: &Alias) {
        self.import_module(&alias.name, Constant::None, 0);
        let mut path = alias.name.split('.');
        let package = path.next().unwrap_or_default();
        let Some(name) = &alias.asname else { return self.store(package) };
        for submodule in path {
            self.push_str(submodule);
            self.apply_helper(Helper::ImportFrom, 2);
        }
        self.store(name);
    }

    pub(super) fn import_from(&mut self, import: &StmtImportFrom) {
        let names = import.names.iter().map(|alias| Constant::str(alias.name.as_str())).collect();
        self.import_module(import.module.as_deref().unwrap_or_default(), Constant::Tuple(names), import.level);
        let module = self.code.depth();
        for alias in &import.names {
            if alias.name.as_str() == "*" {
                self.call_helper(Helper::ImportStar, |this| {
                    this.pick(module);
                    if this.has_namespace() { this.load_namespace() } else { this.push(Constant::None) }
                });
                self.emit(Pop);
            } else {
                self.call_helper(Helper::ImportFrom, |this| {
                    this.pick(module);
                    this.push_str(&this.scope().mangle(&alias.name));
                });
                self.store(alias.asname.as_ref().unwrap_or(&alias.name));
            }
        }
        self.emit(Pop);
    }

    fn import_module(&mut self, name: &str, names: Constant, level: u32) {
        self.call_helper(Helper::ImportName, |this| {
            this.push_str(&this.scope().mangle(name));
            this.push(names);
            this.push(Constant::int(level));
        });
    }
}
