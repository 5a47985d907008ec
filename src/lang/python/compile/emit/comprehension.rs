//! Comprehensions, which run in the frame around them, and generator expressions.

use heddle::bytecode::Constant;
use heddle::bytecode::Instruction::{self, *};
use ruff_python_ast::{Comprehension, Expr, ExprGenerator};

use super::names::Slot;
use super::{Emitter, Header};
use crate::lang::python::compile::descend;
use crate::lang::python::compile::scope::{ITERATOR, ScopeKind};

impl<'a> Emitter<'_, 'a> {
    pub(super) fn comprehension(
        &mut self,
        node: &Expr,
        build: Instruction,
        loops: &'a [Comprehension],
        key: Option<&'a Expr>,
        item: &'a Expr,
    ) {
        self.emit(build);
        self.outermost_iterator(loops);
        let (outer, scopes) = (self.scope, self.scopes());
        self.scope = scopes.of(node, ScopeKind::Comprehension);
        self.declare_variables();
        let slots: Vec<Slot> = scopes.variables(self.scope).map(|variable| self.slots[&variable]).collect();
        for slot in &slots {
            if let Slot::Cell(cell) = *slot {
                self.emit(FreshCell(cell));
            }
        }
        self.comprehension_loops(loops, &|this| {
            key.into_iter().chain([item]).for_each(|part| this.expr(part));
            let iterators = loops.len() as u32;
            this.emit(if key.is_some() { CollectEntry(iterators) } else { Collect(iterators) });
        });
        // The variables must neither show in `locals()` nor keep their last values alive.
        for slot in slots {
            match slot {
                Slot::Local(local) => self.emit(ClearLocal(local)),
                Slot::Cell(cell) if scopes[self.scope().frame].exposes_locals => self.emit(FreshCell(cell)),
                Slot::Cell(_) => {}
            }
        }
        self.scope = outer;
    }

    pub(super) fn generator(&mut self, generator: &'a ExprGenerator) {
        self.closure(Header::new(self.scopes(), "<genexpr>", generator, ScopeKind::Generator), |inner| {
            inner.load(ITERATOR);
            inner.comprehension_loops(&generator.generators, &|this| {
                this.expr(&generator.elt);
                this.emit(Instruction::Yield);
                this.emit(Pop);
            });
            inner.push(Constant::None);
            inner.emit(Return);
        });
        self.outermost_iterator(&generator.generators);
        self.at(generator);
        self.call_positional(1);
    }

    /// The first iterable belongs to the scope around the comprehension.
    fn outermost_iterator(&mut self, loops: &'a [Comprehension]) {
        loops.iter().take(1).for_each(|outermost| self.iterator(&outermost.iter, outermost.is_async));
    }

    /// Runs `body` inside the loops. The first one's iterator is on the stack.
    fn comprehension_loops(&mut self, loops: &'a [Comprehension], body: &dyn Fn(&mut Self)) {
        let [clause, inner @ ..] = loops else { return body(self) };
        self.each_item(&clause.iter, clause.is_async, |this, next| {
            this.assign(&clause.target);
            clause.ifs.iter().for_each(|test| this.branch(test, false, next));
            this.outermost_iterator(inner);
            descend(|| this.comprehension_loops(inner, body));
        });
    }
}
