//! `with` and `async with`. The bound exit method stays on the stack under the body.

use heddle::bytecode::Constant;
use heddle::bytecode::ExtentKind::{Catch, Handling};
use heddle::bytecode::Instruction::*;
use ruff_python_ast::{StmtWith, WithItem};
use ruff_text_size::{Ranged, TextRange};

use super::Emitter;
use super::control::BlockKind;
use crate::lang::python::compile::{Helper, descend};

impl<'a> Emitter<'_, 'a> {
    /// Runs the statement's body inside the managers of `items`.
    pub(super) fn with_items(&mut self, with: &'a StmtWith, items: &'a [WithItem]) {
        let [item, inner @ ..] = items else { return self.body(&with.body) };
        let (manager, is_async) = (item.context_expr.range(), with.is_async);
        let [raised, end] = self.labels();
        self.expr(&item.context_expr);
        self.at(manager);
        let level = self.level();
        self.emit(Dup);
        self.context_method(if is_async { "__aexit__" } else { "__exit__" });
        self.emit(Swap);
        self.context_method(if is_async { "__aenter__" } else { "__enter__" });
        self.call_positional(0);
        self.await_if(is_async, "__aenter__");
        self.in_block(BlockKind::With { manager, is_async }, level, |this| {
            this.in_extent(Catch(raised), level.depth, |this| {
                match &item.optional_vars {
                    Some(target) => this.assign(target),
                    None => this.emit(Pop),
                }
                descend(|| this.with_items(with, inner));
            });
        });
        self.exit_quietly(manager, is_async);
        self.emit_all([Jump(end), Label(raised)]);
        self.exit_with_exception(is_async);
        self.bind(end);
    }

    fn context_method(&mut self, name: &str) {
        self.push_str(name);
        self.apply_helper(Helper::ContextMethod, 2);
    }

    fn await_if(&mut self, is_async: bool, method: &str) {
        if is_async {
            self.push_str(method);
            self.apply_helper(Helper::Awaitable, 2);
            self.delegate();
        }
    }

    /// `exit →`
    pub(super) fn exit_quietly(&mut self, manager: TextRange, is_async: bool) {
        self.at(manager);
        (0..3).for_each(|_| self.push(Constant::None));
        self.call_positional(3);
        self.await_if(is_async, "__aexit__");
        self.emit(Pop);
    }

    /// `exit exception →`, unless the exception goes on.
    fn exit_with_exception(&mut self, is_async: bool) {
        let [suppressed] = self.labels();
        let exception = self.code.depth();
        self.in_extent(Handling, exception, |this| {
            this.emit(Pick(1));
            this.call_helper(Helper::ExitArguments, |this| this.pick(exception));
            this.push(Constant::None);
            this.emit(CallSpread);
            this.await_if(is_async, "__aexit__");
            this.emit(Branch(true, suppressed));
        });
        self.emit_all([Reraise, Label(suppressed), Pop, Pop]);
    }
}
