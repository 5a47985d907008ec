//! Built-in methods that compile to instructions, behind a test of the receiver's type.
//!
//! No program can replace these methods, so the test is all that they need. A loop in bytecode gives each
//! lambda a call site of its own, where the native would enter the interpreter again for every item.
//! Each form has to agree with its native in `methods`, which serves every other call.

use heddle::bytecode::Instruction::*;
use heddle::bytecode::{Arguments, BinaryOp, Constant, Local};

use super::Emitter;
use crate::lang::kiwi::syntax::Outcome;
use crate::lang::kiwi::syntax::tree::{Argument, Kind, Passing, argument_values};

#[derive(Clone, Copy)]
pub(super) enum Inlined {
    Empty,
    HasKey,
    /// A walk over a list, and how many parameters its lambda has.
    Walk(Walk, usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Walk {
    All,
    Each,
    Filter,
    Map,
    Reduce,
}

impl Inlined {
    pub fn of(method: &str, arguments: &[Argument]) -> Option<Self> {
        if arguments.iter().any(|argument| argument.passing != Passing::Positional) {
            return None;
        }
        let walk = match (method, arguments.len()) {
            ("empty", 0) => return Some(Self::Empty),
            ("has_key", 1) => return Some(Self::HasKey),
            ("all", 1) => Walk::All,
            ("each", 1) => Walk::Each,
            ("filter", 1) => Walk::Filter,
            ("map", 1) => Walk::Map,
            ("reduce", 2) => Walk::Reduce,
            _ => return None,
        };
        let Kind::Lambda(lambda) = &arguments.last()?.value.kind else { return None };
        lambda.rest.is_none().then_some(Self::Walk(walk, lambda.parameters.len()))
    }

    fn receivers(self) -> &'static [&'static str] {
        match self {
            Self::Empty => &["list", "string", "hashmap"],
            Self::HasKey => &["hashmap"],
            Self::Walk(..) => &["list"],
        }
    }
}

impl<'t> Emitter<'t> {
    /// Calls a method of the value on top.
    pub(super) fn inlined_call(&mut self, form: Inlined, method: &str, arguments: &'t [Argument]) -> Outcome<()> {
        let held = argument_values(arguments).map(|value| self.hold(value, "<argument>"));
        let held = held.collect::<Outcome<Vec<_>>>()?;
        let [inline, end] = self.labels();
        form.receivers().iter().try_for_each(|name| self.branch_on_type(name, |this| this.emit(Dup), inline))?;
        self.named(LoadMethod, method);
        self.emit_all(held.iter().copied().map(LoadLocal));
        self.emit_all([CallMethod(Arguments::positional(held.len() as u32)), Jump(end), Label(inline)]);
        match form {
            Inlined::Empty => self.emit(Not),
            Inlined::HasKey => self.emit_all([LoadLocal(held[0]), Swap, Contains(true)]),
            Inlined::Walk(walk, parameters) => self.walk(walk, parameters, &held),
        }
        self.emit(Label(end));
        Ok(())
    }

    /// Replaces the list on top with the result of a walk.
    fn walk(&mut self, walk: Walk, parameters: usize, arguments: &[Local]) {
        let (total, lambda, item) = (arguments[0], arguments[arguments.len() - 1], self.unit.code.local("<item>"));
        let position = (walk == Walk::Each && parameters > 1).then(|| self.start_counting());
        let offered = match walk {
            Walk::Reduce => vec![total, item],
            _ => [item].into_iter().chain(position).collect(),
        };
        if matches!(walk, Walk::Filter | Walk::Map) {
            self.emit_all([BuildList(0), Swap]);
        }

        let [next, exhausted, end] = self.labels();
        self.emit_all([Iter, Label(next), ForNext(exhausted), StoreLocal(item)]);
        position.into_iter().for_each(|position| self.count_up(position));
        self.emit(LoadLocal(lambda));
        self.emit_all(offered.iter().take(parameters).copied().map(LoadLocal));
        (offered.len()..parameters).for_each(|_| self.constant(Constant::None));
        self.emit(Call(Arguments::positional(parameters as u32)));
        match walk {
            Walk::All => {
                self.emit_all([Branch(true, next), Pop]);
                self.constant(Constant::Bool(false));
                self.emit(Jump(end));
            }
            Walk::Each => self.emit_all([Pop, Jump(next)]),
            Walk::Filter => self.emit_all([Branch(false, next), LoadLocal(item), Collect(1), Jump(next)]),
            Walk::Map => self.emit_all([Collect(1), Jump(next)]),
            Walk::Reduce => {
                self.emit_all([StoreLocal(item), LoadLocal(item)]);
                self.branch_on_null(true, next);
                self.emit_all([LoadLocal(item), StoreLocal(total), Jump(next)]);
            }
        }

        self.emit(Label(exhausted));
        match walk {
            Walk::All => self.constant(Constant::Bool(true)),
            Walk::Each => self.constant(Constant::None),
            Walk::Reduce => self.emit(LoadLocal(total)),
            Walk::Filter | Walk::Map => {}
        }
        self.emit(Label(end));
    }

    /// A local that is 0 after its first [`Self::count_up`].
    pub(super) fn start_counting(&mut self) -> Local {
        self.constant(Constant::int(-1));
        self.hold_top("<position>")
    }

    pub(super) fn count_up(&mut self, position: Local) {
        self.emit(LoadLocal(position));
        self.constant(Constant::int(1));
        self.emit_all([Binary(BinaryOp::Add), StoreLocal(position)]);
    }
}
