//! Operators, and the other forms that stand for one instruction or one call of a builtin.

use heddle::bytecode::{BinaryOp, CompareOp, Constant, Instruction, UnaryOp};
use heddle::*;

use super::super::tree::{Effects, Kind, Node, Operation};
use super::Expander;
use super::build::Held;
use super::form::Form;
use crate::lang::koskari::data::errors;

pub(super) fn binary_operator(name: &str) -> Option<BinaryOp> {
    BinaryOp::ALL.into_iter().find(|op| op.symbol() == name)
}

impl<'v> Expander<'_, 'v> {
    /// The name of the built-in form that is being expanded.
    pub(super) fn head(&self) -> &'static str {
        self.current.1.map_or("", |entry| entry.name)
    }

    /// Whether some arguments are named or spread, so that only a real call can take them.
    pub(super) fn has_keywords(&self, forms: &[Form<'v>]) -> bool {
        forms.iter().any(|&form| self.key(form).is_some())
    }

    /// Calls the builtin function that has the current form's name.
    pub(super) fn twin(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        self.call_builtin(self.head(), forms)
    }

    pub(super) fn operation<const N: usize>(&mut self, operation: Operation, forms: &[Form<'v>]) -> Result<Node> {
        let forms: [_; N] = self.exactly(forms)?;
        self.expand_all(&forms).map(|operands| self.operate(operation, operands))
    }

    pub(super) fn primitive(&mut self, instruction: Instruction, forms: &[Form<'v>]) -> Result<Node> {
        if forms.len() as u64 != instruction.stack_effect().0 {
            return Err(self.mismatch());
        }
        self.expand_all(forms).map(|operands| self.instruction(instruction, operands))
    }

    pub(super) fn helper_call<const N: usize>(&mut self, helper: &str, forms: &[Form<'v>]) -> Result<Node> {
        let forms: [_; N] = self.exactly(forms)?;
        self.expand_all(&forms).and_then(|arguments| self.apply(helper, arguments))
    }

    /// Two or more operands. All are evaluated before any are combined, wherever that could be noticed.
    fn operands(&mut self, held: &mut Held, forms: &[Form<'v>]) -> Result<Vec<Node>> {
        if forms.len() < 2 {
            return Err(self.refuse(&errors::SPECIAL_ERROR, format!("{} requires at least two arguments", self.head())));
        }
        let operands = self.expand_all(forms)?;
        if !Effects::of(&operands[2..]).may_assign() {
            return Ok(operands);
        }
        Ok(operands.into_iter().map(|operand| self.hold(held, operand)).collect())
    }

    fn fold(&mut self, op: BinaryOp, forms: &[Form<'v>]) -> Result<Node> {
        if self.has_keywords(forms) {
            return self.twin(forms);
        }
        let mut held = Held::new();
        let operands = self.operands(&mut held, forms)?;
        Ok(self.holding(held, self.node(Kind::Fold(Instruction::Binary(op), operands))))
    }

    pub(super) fn arithmetic(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        binary_operator(self.head()).ok_or_else(|| self.mismatch()).and_then(|op| self.fold(op, forms))
    }

    pub(super) fn signed(&mut self, unary: UnaryOp, binary: BinaryOp, forms: &[Form<'v>]) -> Result<Node> {
        if forms.len() == 1 { self.primitive(Instruction::Unary(unary), forms) } else { self.fold(binary, forms) }
    }

    pub(super) fn power(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        if forms.len() > 2 { self.twin(forms) } else { self.fold(BinaryOp::Pow, forms) }
    }

    /// A chain evaluates all its operands, and then compares until one comparison fails.
    pub(super) fn comparison(&mut self, op: CompareOp, forms: &[Form<'v>]) -> Result<Node> {
        if self.has_keywords(forms) {
            return self.twin(forms);
        }
        let (compare, mut held) = (Instruction::Compare(op), Held::new());
        let operands = self.operands(&mut held, forms)?;
        if operands.len() == 2 {
            return Ok(self.instruction(compare, operands));
        }
        let is_steady = !Effects::of(&operands).may_assign();
        let hold = if is_steady { Self::hold_unless_name } else { Self::hold };
        let operands: Vec<_> = operands.into_iter().map(|operand| hold(self, &mut held, operand)).collect();
        let links: Vec<_> = operands.windows(2).map(|pair| self.instruction(compare, pair)).collect();
        Ok(self.holding(held, self.until(false, links)))
    }

    pub(super) fn class_test(&mut self, test: &str, forms: &[Form<'v>]) -> Result<Node> {
        let [subject, first, others @ ..] = forms else { return Err(self.mismatch()) };
        let subject = self.expand(*subject)?;
        let classes = if others.is_empty() { self.expand(*first)? } else { self.display(&forms[1..], true)? };
        self.apply(test, [subject, classes])
    }

    pub(super) fn is_nil(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let ([value], mut held) = (self.exactly(forms)?, Held::new());
        let value = self.expand(value).map(|value| self.hold_unless_name(&mut held, value))?;
        let tests = [false, true].map(|is_bracketed| {
            let operands = [value.clone(), self.nil(is_bracketed)];
            self.instruction(Instruction::Is(true), operands)
        });
        Ok(self.holding(held, self.until(true, tests)))
    }

    pub(super) fn format(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let &[value, specification] = forms else { return self.primitive(Instruction::Format, forms) };
        let value = self.expand(value)?;
        let specification = match self.shape(specification) {
            ("quote", quoted)
                if let [symbol] = quoted[..]
                    && let Some(text) = self.word(symbol) =>
            {
                self.text(text)
            }
            _ => self.expand(specification)?,
        };
        match specification.kind {
            Kind::Constant(Constant::Str(_)) => Ok(self.instruction(Instruction::FormatWith, [value, specification])),
            _ => self.apply("format", [value, specification]),
        }
    }

    pub(super) fn concatenation(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        if self.has_keywords(forms) {
            return self.twin(forms);
        }
        let mut strings = Vec::new();
        for part in self.expand_all(forms)? {
            strings.push(match part.kind {
                Kind::Constant(Constant::Str(_))
                | Kind::Operate(Operation::Instruction(Instruction::Format | Instruction::FormatWith), _) => part,
                _ => self.apply("str", [part])?,
            });
        }
        Ok(if strings.len() == 1 { strings.remove(0) } else { self.gather(Instruction::BuildString, strings) })
    }

    pub(super) fn item_slice(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let (&sequence, bounds) = forms.split_first().ok_or_else(|| self.mismatch())?;
        self.expand(sequence).and_then(|sequence| self.slice(Some(sequence), bounds))
    }

    /// A slice, or that part of a sequence. A lone bound is the start.
    pub(super) fn slice(&mut self, sequence: Option<Node>, bounds: &[Form<'v>]) -> Result<Node> {
        if bounds.len() > 3 || self.has_keywords(bounds) {
            let slice = self.call_builtin("build-slice", bounds)?;
            return Ok(match sequence {
                Some(sequence) => self.instruction(Instruction::GetItem, [sequence, slice]),
                None => slice,
            });
        }
        let instruction = if sequence.is_some() { Instruction::Slice } else { Instruction::BuildSlice };
        let bounds = (0..3).map(|index| self.expand_or(bounds.get(index), Constant::None));
        let operands: Vec<_> = sequence.map(Ok).into_iter().chain(bounds).collect::<Result<_>>()?;
        Ok(self.instruction(instruction, operands))
    }

    pub(super) fn unsupported(&mut self, _: &[Form<'v>]) -> Result<Node> {
        Err(self.refuse(
            &errors::SPECIAL_ERROR,
            format!("{} needs the release's own bytecode, and is not supported", self.head()),
        ))
    }
}
