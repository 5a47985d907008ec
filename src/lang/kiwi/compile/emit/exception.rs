//! `try` and `throw`.

use heddle::bytecode::Instruction::*;
use heddle::bytecode::{Arguments, Constant, ExtentId, ExtentKind};

use super::control::Exit;
use super::hint::evident_type;
use super::{Emitter, Fate};
use crate::lang::kiwi::compile::{ERROR_CLASS, PLAIN_ERROR};
use crate::lang::kiwi::syntax::Outcome;
use crate::lang::kiwi::syntax::tree::{Kind, Node, Try};

impl<'t> Emitter<'t> {
    pub(super) fn attempt(&mut self, attempt: &'t Try) -> Outcome<()> {
        if attempt.finally.is_empty() {
            return self.body_and_catch(attempt);
        }
        let body = |this: &mut Self, outside| {
            this.unit.exits.push(Exit::Finally(&attempt.finally, outside));
            this.body_and_catch(attempt).map(|()| _ = this.unit.exits.pop())
        };
        self.guarded(body, |this| this.block(&attempt.finally, Fate::Dropped).map(|()| this.emit(Reraise)))?;
        self.block(&attempt.finally, Fate::Dropped)
    }

    /// Emits a body, which is told the extent around it, and a handler that starts with the exception on top.
    fn guarded(
        &mut self,
        body: impl FnOnce(&mut Self, Option<ExtentId>) -> Outcome<()>,
        handler: impl FnOnce(&mut Self) -> Outcome<()>,
    ) -> Outcome<()> {
        let ([caught, end], depth) = (self.labels(), self.unit.code.depth());
        let outside = self.unit.code.enter(ExtentKind::Catch(caught), depth);
        body(self, outside)?;
        self.unit.code.set_extent(outside);
        self.emit_all([Jump(end), Label(caught)]);
        handler(self).map(|()| self.emit(Label(end)))
    }

    fn body_and_catch(&mut self, attempt: &'t Try) -> Outcome<()> {
        let Some((names, handler)) = &attempt.catch else { return self.block(&attempt.body, Fate::Dropped) };
        let catch = |this: &mut Self| {
            this.helper_on_top(if names.len() == 1 { "caught_as_hashmap" } else { "caught" }, 1);
            this.emit_all(match names.len() {
                0 => Some(Pop),
                1 => None,
                _ => Some(Unpack(2)),
            });
            names.iter().for_each(|name| this.store(name));
            this.block(handler, Fate::Dropped)
        };
        self.guarded(|this, _| this.block(&attempt.body, Fate::Dropped), catch)
    }

    pub(super) fn throw(&mut self, value: &'t Node) -> Outcome<()> {
        let is = |key: &Node, word: &str| matches!(&key.kind, Kind::Literal(key) if *key == Constant::str(word));
        let is_string = |part| evident_type(part) == Some("string");
        // The usual forms need no hashmap and no helper.
        match &value.kind {
            Kind::Hashmap(entries)
                if let [[first, name], [second, message]] = &entries[..]
                    && is(first, "error")
                    && is(second, "message")
                    && is_string(name)
                    && is_string(message) =>
            {
                self.named(LoadGlobal, ERROR_CLASS);
                self.push_all([name, message]).map(|()| self.emit(Call(Arguments::positional(2))))?;
            }
            _ if is_string(value) => {
                self.named(LoadGlobal, ERROR_CLASS);
                self.string(PLAIN_ERROR);
                self.push(value).map(|()| self.emit(Call(Arguments::positional(2))))?;
            }
            _ => self.helper("error", |this| this.push(value))?,
        }
        self.emit(Raise);
        Ok(())
    }
}
