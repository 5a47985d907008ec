//! Branches and loops.

use heddle::bytecode::{CompareOp, Constant, Instruction};
use heddle::*;

use super::super::tree::{Kind, Loop, Node, Operation, Pattern, Target};
use super::Expander;
use super::build::Held;
use super::form::Form;

impl<'v> Expander<'_, 'v> {
    /// Clauses of which the last may be `else:`. `test` gets the others' items, and gives what is left of them.
    pub(super) fn clauses(
        &mut self,
        clauses: &[Form<'v>],
        mut test: impl for<'f> FnMut(&mut Self, &'f [Form<'v>]) -> Result<(Node, &'f [Form<'v>])>,
    ) -> Result<Node> {
        let (mut arms, mut otherwise) = (Vec::new(), None);
        for &clause in clauses {
            let (items, outer) = (self.list(clause)?, self.span);
            match items[..] {
                _ if otherwise.is_some() => return Err(self.refuse_part(clause, "else: must be last clause")),
                [] => return Err(self.mismatch()),
                [key, ..] if self.key(key) == Some("else") => otherwise = Some(self.nonempty(&items[1..])?),
                [first, ..] => {
                    self.span = first.span;
                    let (test, body) = test(self, &items)?;
                    self.span = outer;
                    arms.push((test, self.nonempty(body)?));
                }
            }
        }
        Ok(self.node(Kind::Cond(arms, otherwise.unwrap_or_else(|| self.none()).into())))
    }

    pub(super) fn cond(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        self.clauses(forms, |this, items| Ok((this.expand(items[0])?, &items[1..])))
    }

    /// Whether a value equals a key. Only a symbol equals a symbol.
    pub(super) fn equals(&mut self, value: Node, key: Form<'v>) -> Result<Node> {
        let is_atom =
            matches!(self.shape(key), ("quote", quoted) if matches!(quoted[..], [atom] if self.word(atom).is_some()));
        let test = if is_atom { Instruction::Is(true) } else { Instruction::Compare(CompareOp::Eq) };
        self.expand(key).map(|key| self.instruction(test, [value, key]))
    }

    pub(super) fn switch(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let ((&subject, clauses), mut held) = (forms.split_first().ok_or_else(|| self.mismatch())?, Held::new());
        let subject = self.expand(subject).map(|subject| self.hold(&mut held, subject))?;
        let choice = self.clauses(clauses, |this, items| {
            let keys = this.items(items[0].value).filter(|keys| !keys.is_empty());
            let keys = keys.ok_or_else(|| this.refuse_part(items[0], "switch compare must be a list of values"))?;
            let tests = keys.into_iter().map(|key| this.equals(subject.clone(), key)).collect::<Result<Vec<_>>>()?;
            Ok((this.until(true, tests), &items[1..]))
        })?;
        Ok(self.holding(held, choice))
    }

    /// Expands something that `break`, and perhaps `continue`, may leave.
    fn in_loop(&mut self, targets: (Target, Option<Target>), forms: &[Form<'v>]) -> Result<Node> {
        self.body.loops.push(targets);
        self.begin(forms).inspect(|_| _ = self.body.loops.pop())
    }

    fn looping(&mut self, end: Target, source: Node, item: Option<Pattern>, forms: &[Form<'v>]) -> Result<Node> {
        let last = *forms.last().ok_or_else(|| self.mismatch())?;
        let (otherwise, next) = (self.clause(last, "else"), self.target());
        let body = self.in_loop((end, Some(next)), &forms[..forms.len() - usize::from(otherwise.is_some())])?;
        let otherwise = otherwise.map(|forms| self.begin(&forms)).transpose()?;
        let repeat = Loop { source, item, body: self.node(Kind::Block(next, body.into())), otherwise };
        Ok(self.node(Kind::Block(end, self.node(Kind::Loop(repeat.into())).into())))
    }

    pub(super) fn while_loop(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let ((test, body), end) = (forms.split_at_checked(1).ok_or_else(|| self.mismatch())?, self.target());
        self.in_loop((end, None), test).and_then(|test| self.looping(end, test, None, body))
    }

    pub(super) fn for_each(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let ((&header, body), end) = (forms.split_first().ok_or_else(|| self.mismatch())?, self.target());
        let (pattern, items) = self.binding(header)?;
        let iterator = Node::new(Kind::Operate(Operation::Iterate, vec![self.expand(items)?]), items.span);
        self.unpacking(pattern, true).and_then(|item| self.looping(end, iterator, Some(item), body))
    }

    /// Outside a loop it fails only when it is reached.
    pub(super) fn loop_exit(&mut self, forms: &[Form<'v>], is_break: bool) -> Result<Node> {
        if forms.len() > 1 {
            return Err(self.mismatch());
        }
        let value = self.expand_or(forms.first(), Constant::None)?;
        Ok(match self.body.loops.last().and_then(|&(end, next)| if is_break { Some(end) } else { next }) {
            Some(target) => self.node(Kind::Leave(target, value.into())),
            None => self.raise(&classes::RUNTIME_ERROR, vec![self.text(&format!("{} outside loop", self.head()))]),
        })
    }

    pub(super) fn next(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        if !(1..=2).contains(&forms.len()) {
            return Err(self.mismatch());
        }
        self.expand_all(forms).and_then(|arguments| self.run("next", arguments))
    }
}
