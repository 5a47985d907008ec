//! Annotations, which are compiled into an `__annotate__(format)` function and evaluated on demand.
//!
//! That function answers in every format of `annotationlib` itself, so nothing has to run it again
//! under fake globals to get text or forward references.

use heddle::bytecode::ExtentKind::Catch;
use heddle::bytecode::Instruction::*;
use heddle::bytecode::{CompareOp, Constant, Order};
use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::{Ranged, TextRange};

use super::{Emitter, Header};
use crate::lang::python::compile::Helper;
use crate::lang::python::compile::scope::{FORMAT, REACHED_ANNOTATIONS, ScopeKind};
use crate::lang::python::compile::unparse::annotation_text;

/// `annotationlib.Format.STRING`
const STRING_FORMAT: u8 = 4;

struct Entry<'a> {
    name: &'a str,
    annotation: &'a Expr,
    /// Whether it counts only once its statement has run.
    conditional: bool,
}

/// What stands for an annotation in the set of those that have been reached.
fn token(annotation: &Expr) -> Constant {
    Constant::int(u32::from(annotation.start()))
}

impl<'a> Emitter<'_, 'a> {
    /// Makes what the annotated assignments of a class body or module write to.
    pub(super) fn prepare_annotations(&mut self) {
        if self.slot(REACHED_ANNOTATIONS).is_some() {
            self.emit(BuildSet(0));
            self.store(REACHED_ANNOTATIONS);
        } else if self.scopes().annotations_are_text && !self.scope().annotated.is_empty() {
            self.emit(BuildDict(0));
            self.store("__annotations__");
        }
    }

    pub(super) fn annotated_assignment(&mut self, assignment: &'a ast::StmtAnnAssign) {
        match (&assignment.value, &*assignment.target) {
            (Some(value), target) => {
                self.expr(value);
                self.assign(target);
            }
            (None, Expr::Attribute(attribute)) => {
                self.expr(&attribute.value);
                self.emit(Pop);
            }
            (None, Expr::Subscript(subscript)) => {
                self.subscript_operands(subscript);
                self.emit_all([Pop, Pop]);
            }
            (None, _) => {}
        }
        let Expr::Name(name) = &*assignment.target else { return };
        if !assignment.simple || self.scope().kind == ScopeKind::Function {
            return;
        }
        if self.scopes().annotations_are_text {
            self.push_annotation_text(&assignment.annotation);
            self.load("__annotations__");
            self.push_str(&self.scope().mangle(&name.id));
            self.emit(SetItem(Order::ValueFirst));
        } else if let Some(reached) = self.slot(REACHED_ANNOTATIONS) {
            self.load_slot(reached);
            self.push(token(&assignment.annotation));
            self.emit_all([Collect(0), Pop]);
        }
    }

    /// Stores the function that evaluates the annotations of a class body or module, if it has any.
    pub(super) fn store_annotate(&mut self, owner: TextRange, name: &str) {
        let entries = self.scope().annotated.iter().filter_map(|annotated| {
            let name = &annotated.statement.target.as_name_expr()?.id;
            Some(Entry { name, annotation: &annotated.statement.annotation, conditional: annotated.conditional })
        });
        if !self.scopes().annotations_are_text && self.push_annotate(owner, entries.collect()) {
            self.store(name);
        }
    }

    /// Gives the function on top its `__annotate__`, if it has annotations.
    pub(super) fn annotate_function(&mut self, function: &'a ast::StmtFunctionDef) {
        if self.scopes().omits_function_annotations {
            return;
        }
        let parameters =
            function.parameters.iter().map(|parameter| (parameter.name().as_str(), parameter.annotation()));
        let entries = parameters
            .chain([("return", function.returns.as_deref())])
            .filter_map(|(name, annotation)| Some(Entry { name, annotation: annotation?, conditional: false }));
        if self.push_annotate(function.range, entries.collect()) {
            self.set_function_attribute("__annotate__");
        }
    }

    fn push_annotate(&mut self, owner: TextRange, entries: Vec<Entry<'a>>) -> bool {
        if entries.is_empty() {
            return false;
        }
        self.closure(Header::new(self.scopes(), "__annotate__", owner, ScopeKind::Annotations), |inner| {
            inner.emit(BuildDict(0));
            entries.iter().for_each(|entry| inner.annotation_entry(entry));
            inner.emit(Return);
        });
        true
    }

    fn annotation_entry(&mut self, entry: &Entry<'a>) {
        let [skip] = self.labels();
        self.at(entry.annotation);
        if entry.conditional {
            self.push(token(entry.annotation));
            self.load(REACHED_ANNOTATIONS);
            self.emit_all([Contains(true), Branch(false, skip)]);
        }
        self.push_str(&self.scope().mangle(entry.name));
        if self.scopes().annotations_are_text {
            self.push_annotation_text(entry.annotation);
        } else {
            self.type_in_format(entry.annotation);
        }
        self.emit_all([CollectEntry(0), Label(skip)]);
    }

    fn push_annotation_text(&mut self, annotation: &Expr) {
        self.push_str(&annotation_text(annotation, self.text()));
    }

    /// Pushes a type in the format that the function's argument asks for.
    pub(super) fn type_in_format(&mut self, annotation: &'a Expr) {
        let [as_text, raised, end] = self.labels();
        let text = match annotation {
            Expr::StringLiteral(string) => Constant::str(string.value.to_str()),
            _ => Constant::Str(annotation_text(annotation, self.text()).into()),
        };
        self.load(FORMAT);
        self.push(Constant::int(STRING_FORMAT));
        self.emit_all([Compare(CompareOp::Eq), Branch(true, as_text)]);
        self.in_extent(Catch(raised), self.code.depth(), |this| match annotation {
            Expr::Starred(starred) => {
                this.expr(&starred.value);
                this.emit(Unpack(1));
            }
            _ => this.expr(annotation),
        });
        self.emit_all([Jump(end), Label(raised)]);
        self.load(FORMAT);
        self.push(text.clone());
        self.apply_helper(Helper::ForwardReference, 3);
        self.emit_all([Jump(end), Label(as_text)]);
        self.push(text);
        self.bind(end);
    }
}
