//! `yield`, `yield-from` and `await`.

use heddle::bytecode::Instruction;
use heddle::*;

use super::super::tree::{Kind, Loop, Node, Operation, Try};
use super::Expander;
use super::form::Form;
use crate::lang::koskari::control::JUMP;

impl<'v> Expander<'_, 'v> {
    fn note_yield(&mut self) -> Result<()> {
        if !self.body.is_function {
            return Err(self.refuse_part(self.form(self.current.0), "yield outside function"));
        }
        self.body.yields = true;
        self.body.relays |= self.body.prompts > 0;
        Ok(())
    }

    pub(super) fn yield_form(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        self.note_yield()?;
        self.packed(forms).map(|value| self.calling(Kind::Operate(Operation::Yield, vec![value])))
    }

    pub(super) fn yield_from(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let [items] = self.exactly(forms)?;
        self.note_yield()?;
        let iterator = self.expand(items).and_then(|items| self.run("delegate", [items]))?;
        Ok(self.calling(Kind::Operate(Operation::Delegate, vec![iterator])))
    }

    /// The body of a generator that yields inside a `reset`, where a copy of its frame may be what is running.
    ///
    /// Only the frame itself can yield. So each yield captures the frames out to a prompt around the body, and
    /// jumps there. The loop after the prompt yields for it, and resumes the frames with what it is sent.
    pub(super) fn relaying(&mut self, body: Node) -> Result<Node> {
        let (outcome, raised, tag) = (self.temp(), self.temp(), self.class(&JUMP));
        let (first, jump) = (self.node(Kind::Prompt([tag, body].into())), self.load_temp(outcome));
        let value = self.operate(Operation::GetAttr("value".into()), [jump.clone()]);
        let sent = self.tuple(vec![self.instruction(Instruction::Yield, [value])]);
        let answer = Try { body: sent, raised, handlers: vec![(None, self.load_temp(raised))], otherwise: None };
        let resumed = self.run("answer_relay", [jump.clone(), self.node(Kind::Try(answer.into()))])?;
        let (source, body) =
            (self.is_instance(jump.clone(), &JUMP)?, self.node(Kind::SetTemp(outcome, resumed.into())));
        let relay = Loop { source, item: None, body, otherwise: Some(jump) };
        Ok(self.holding(vec![(outcome, first)], self.node(Kind::Loop(relay.into()))))
    }

    pub(super) fn await_form(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        if forms.len() > 1 {
            return Err(self.mismatch());
        }
        self.expand_all(forms).and_then(|awaitable| self.run("await", awaitable))
    }
}
