//! `yield`, `yield from`, `await` and the steps of `async for`.

use heddle::bytecode::ExtentKind::Catch;
use heddle::bytecode::Instruction::*;
use heddle::bytecode::{self, Constant};
use ruff_python_ast::Expr;

use super::Emitter;
use crate::lang::python::compile::Helper;

impl<'a> Emitter<'_, 'a> {
    /// `iterator → result`, passing on all that the iterator yields and all that is sent or thrown in.
    pub(super) fn delegate(&mut self) {
        let [send, suspend, thrown, end] = self.labels();
        let iterator = self.code.depth();
        self.push(Constant::None);
        self.emit_all([Label(send), Send(end), Label(suspend)]);
        if self.scope().is_async && self.scope().yields {
            self.apply_helper(Helper::MarkAwaited, 1);
        }
        self.in_extent(Catch(thrown), iterator, |this| this.emit(Yield));
        self.emit_all([Jump(send), Label(thrown), Pick(1), Swap]);
        self.apply_helper(Helper::DelegateThrow, 2);
        self.emit_all([Unpack(2), Branch(false, suspend), Swap, Pop, Label(end)]);
    }

    pub(super) fn async_iterator(&mut self, iterable: &'a Expr) {
        self.at(iterable);
        self.call_helper(Helper::AsyncIter, |this| this.expr(iterable));
    }

    /// `ForNext` for an asynchronous iterator.
    pub(super) fn async_next(&mut self, exhausted: bytecode::Label) {
        let [raised, stopped, fetched] = self.labels();
        let iterator = self.code.depth();
        self.in_extent(Catch(raised), iterator, |this| {
            this.call_helper(Helper::AsyncAdvance, |this| this.pick(iterator));
            this.emit_all([Dup, Pick(2), Is(true), Branch(false, fetched), Pop]);
            this.call_helper(Helper::AsyncNext, |this| this.pick(iterator));
            this.delegate();
        });
        self.emit_all([Jump(fetched), Label(raised)]);
        self.call_helper(Helper::EndsAsyncLoop, |this| this.pick(iterator + 1));
        self.emit_all([Branch(true, stopped), Reraise, Label(stopped), Pop, Pop, Jump(exhausted), Label(fetched)]);
    }
}
