//! `class` statements.

use heddle::bytecode::Constant;
use heddle::bytecode::Instruction::*;
use ruff_python_ast::StmtClassDef;
use ruff_text_size::{Ranged, TextRange};

use super::names::Slot;
use super::{Emitter, Header};
use crate::lang::python::compile::scope::{CLASS_CELL, ScopeKind, TYPE_PARAMETERS};
use crate::lang::python::compile::{Helper, literal};

impl<'a> Emitter<'_, 'a> {
    pub(super) fn class_definition(&mut self, class: &'a StmtClassDef) {
        let arguments = class.arguments.as_deref();
        self.define(&class.name, &class.decorator_list, |this| match &class.type_params {
            None => {
                this.start_build(class);
                match arguments {
                    Some(arguments) => this.call_with(2, arguments),
                    None => this.call_positional(2),
                }
            }
            Some(type_parameters) => this.generic(&class.name, type_parameters, |inner| {
                inner.start_build(class);
                inner.collection(2, arguments.map_or(&[], |arguments| &arguments.args), BuildList);
                inner.call_helper(Helper::GenericBase, |inner| inner.load(TYPE_PARAMETERS));
                inner.emit(Collect(0));
                inner.call_spread(arguments.map_or(&[], |arguments| &arguments.keywords));
            }),
        });
    }

    /// `→ __build_class__ body name`
    fn start_build(&mut self, class: &'a StmtClassDef) {
        let build = self.code.name("__build_class__");
        self.emit(LoadGlobal(build));
        self.closure(Header::new(self.scopes(), &class.name, class, ScopeKind::Class), |inner| inner.class_body(class));
        self.push_str(&class.name);
        // The statement's own range starts at its decorators.
        let keyword = self.text()[..class.name.start().into()].rfind("class").unwrap_or_default();
        self.at(TextRange::new((keyword as u32).into(), class.end()));
    }

    fn class_body(&mut self, class: &'a StmtClassDef) {
        let (doc, body) = literal::split_docstring(&class.body);
        let module_name = self.code.name("__name__");
        self.emit(LoadGlobal(module_name));
        self.store("__module__");
        self.store_constant("__qualname__", Constant::str(self.prefix.trim_end_matches('.')));
        self.store_constant("__firstlineno__", Constant::int(self.session.source.line_number(class.start().into())));
        if class.type_params.is_some() {
            self.load(TYPE_PARAMETERS);
            self.store("__type_params__");
        }
        if let Some(doc) = doc {
            self.store_constant("__doc__", Constant::Str(literal::docstring(doc, self.text())));
        }
        self.prepare_annotations();
        self.body(body);
        self.store_annotate(class.range, "__annotate_func__");

        let mut attributes = self.scope().static_attributes.clone();
        attributes.sort_unstable();
        attributes.dedup();
        self.store_constant(
            "__static_attributes__",
            Constant::Tuple(attributes.into_iter().map(Constant::str).collect()),
        );
        if let Some(Slot::Cell(cell)) = self.slot(CLASS_CELL) {
            self.emit_all([PushCell(cell), Dup]);
            self.store("__classcell__");
        } else {
            self.push(Constant::None);
        }
        self.emit(Return);
    }

    fn store_constant(&mut self, name: &str, value: Constant) {
        self.push(value);
        self.store(name);
    }
}
