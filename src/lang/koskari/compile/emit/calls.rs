//! Calls and other operations on evaluated operands.

use heddle::Result;
use heddle::bytecode::Instruction::*;
use heddle::bytecode::{self, Arguments, Constant, ExtentKind, Instruction, Local, Order, Span};

use super::super::embed;
use super::super::tree::{Call, Callee, Effects, Node, Operation};
use super::{Emitter, Level, Want};
use crate::lang::koskari::control::JUMP;
use crate::lang::python::compile::Helper;

/// What to do when a plain instruction fails on an operand that Koskari treats in its own way. It is
/// emitted after the function's body, and so costs nothing until then.
pub(super) struct Recovery {
    entry: bytecode::Label,
    /// It gets the exception and the operand, and raises or gives the instruction's result.
    helper: &'static str,
    operand: Option<Local>,
    back: bytecode::Label,
    level: Level,
    span: Span,
}

impl<'t> Emitter<'t, '_> {
    fn load_helper(&mut self, name: &str) -> Result<()> {
        embed::helper(self.cx, name).map(|name| self.load_global(&name))
    }

    pub(super) fn call_helper(&mut self, name: &str, arguments: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.load_helper(name)?;
        let depth = self.frame.code.depth();
        arguments(self)?;
        self.emit(Instruction::Call(Arguments::positional(self.frame.code.depth() - depth)));
        Ok(())
    }

    /// Calls the callee on top with the values beneath it.
    fn apply(&mut self, count: u32) {
        self.emit_all([Rotate(count + 1), Instruction::Call(Arguments::positional(count))]);
    }

    pub(super) fn apply_helper(&mut self, name: &str, count: u32) -> Result<()> {
        self.load_helper(name).map(|()| self.apply(count))
    }

    pub(super) fn apply_python(&mut self, helper: Helper, count: u32) {
        self.push(Constant::Helper(helper.name().to_owned()));
        self.apply(count);
    }

    /// A callee or a receiver that is a plain name is read after the arguments, where that could matter.
    /// Nor may a jump leave a method waiting on the stack.
    pub(super) fn call(&mut self, call: &'t Call, want: Want) -> Result<()> {
        let (depth, effects, first) = (self.frame.code.depth(), Effects::of(&call.arguments), call.callee.operands());
        let method = match &call.callee {
            Callee::Value(_) => None,
            Callee::Method(_, name) if call.spreads => Some(GetAttr(self.frame.code.name(name))),
            Callee::Method(_, name) => Some(LoadMethod(self.frame.code.name(name))),
            Callee::Inherited(_, name) => Some(LoadSuperMethod(self.frame.code.name(name))),
        };
        let is_late = first.len() == 1 && self.may_change(&first[0], effects);
        if is_late || (method.is_some() && effects.jumps) {
            self.values(first.iter().filter(|_| !is_late))?;
            let mut held = Vec::new();
            for argument in &call.arguments {
                self.node(argument, Want::Value)?;
                held.push(self.spill());
            }
            self.values(first.iter().filter(|_| is_late))?;
            self.emit_all(method.into_iter().chain(held.iter().copied().map(LoadLocal)));
            self.frame.spare.extend(held);
        } else {
            self.values(first)?;
            self.emit_all(method);
            self.values(&call.arguments)?;
        }
        let names = Constant::Tuple(call.names.iter().map(Constant::str).collect());
        let names = (!call.names.is_empty()).then(|| self.frame.code.constant(names));
        let arguments = Arguments { count: call.arguments.len() as u32, names };
        self.emit(match method {
            _ if call.spreads => CallSpread,
            Some(_) => CallMethod(arguments),
            None => Instruction::Call(arguments),
        });
        if want == Want::Result && self.makes_tail_calls {
            self.emit(TailReturn)
        } else {
            self.settle(depth, want)
        }
        Ok(())
    }

    pub(super) fn operate(&mut self, operation: &Operation, operands: &'t [Node]) -> Result<()> {
        let depth = self.frame.code.depth();
        self.values(operands)?;
        let instruction = match operation {
            Operation::Instruction(instruction) => *instruction,
            Operation::GetAttr(name) => GetAttr(self.frame.code.name(name)),
            Operation::SetAttr(name) => SetAttr(self.frame.code.name(name), Order::ValueLast),
            Operation::DeleteAttr(name) => DeleteAttr(self.frame.code.name(name)),
            Operation::Apply | Operation::Run => Instruction::Call(Arguments::positional(operands.len() as u32 - 1)),
            Operation::Half(name) => {
                let read = GetAttr(self.frame.code.name(name));
                self.recoverably(read, depth, "refuse_half", None);
                return Ok(());
            }
            Operation::Iterate => {
                let iterable = self.spill();
                self.emit(LoadLocal(iterable));
                self.recoverably(Iter, depth, "iterate_asynchronously", Some(iterable));
                self.frame.spare.push(iterable);
                return Ok(());
            }
            Operation::Yield => return self.yield_value(),
            Operation::Delegate => return self.delegate(),
        };
        self.emit(instruction);
        Ok(())
    }

    fn recoverably(&mut self, instruction: Instruction, depth: u32, helper: &'static str, operand: Option<Local>) {
        let ([entry, back], span) = (self.labels(), self.frame.code.span());
        let extent = self.frame.code.enter(ExtentKind::Catch(entry), depth);
        self.emit(instruction);
        self.frame.code.set_extent(extent);
        self.emit_all(operand.map(|_| Label(back)));
        self.frame.recoveries.push(Recovery { entry, helper, operand, back, level: Level { depth, extent }, span });
    }

    /// Emits the recoveries. One without an operand never goes back: its helper gives an exception to raise.
    pub(super) fn recoveries(&mut self) -> Result<()> {
        let outer = self.frame.code.span();
        for Recovery { entry, helper, operand, back, level, span } in std::mem::take(&mut self.frame.recoveries) {
            self.resume_at(level);
            self.frame.code.set_span(span);
            self.emit(Label(entry));
            self.emit_all(operand.map(LoadLocal));
            self.apply_helper(helper, 1 + u32::from(operand.is_some()))?;
            self.emit(if operand.is_some() { Jump(back) } else { Raise });
        }
        self.frame.code.set_span(outer);
        Ok(())
    }

    /// `value → sent`
    fn yield_value(&mut self) -> Result<()> {
        if !self.frame.relays {
            self.emit(Yield);
            return Ok(());
        }
        let ([resumed], value, tag) = (self.labels(), self.spill(), *self.cx.class(&JUMP));
        let tag = embed::object(self.cx, tag);
        self.load_global(&tag);
        self.emit_all([Capture(resumed), LoadLocal(value)]);
        self.frame.spare.push(value);
        self.apply_helper("relay", 2).map(|()| self.emit(Label(resumed)))
    }

    /// `iterator →`, passing on all that the iterator yields and all that is sent or thrown in.
    fn delegate(&mut self) -> Result<()> {
        let ([send, suspend, thrown, end], iterator) = (self.labels(), self.frame.code.depth());
        self.push(Constant::None);
        self.emit_all([Label(send), Send(end), Label(suspend)]);
        let outer = self.frame.code.enter(ExtentKind::Catch(thrown), iterator);
        self.yield_value()?;
        self.frame.code.set_extent(outer);
        self.emit_all([Jump(send), Label(thrown), Pick(1), Swap]);
        self.apply_python(Helper::DelegateThrow, 2);
        self.emit_all([Unpack(2), Branch(false, suspend), Pop, Label(end), Pop]);
        Ok(())
    }
}
