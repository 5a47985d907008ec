//! Patterns over sequences and lists of pairs.
//!
//! A repeated or optional part takes all that it can, but for one item for each plain part after it,
//! and never gives any back.

use heddle::bytecode::{BinaryOp, CompareOp, Constant, Instruction};
use heddle::*;

use super::super::tree::{Kind, Loop, Node, Temp};
use super::Expander;
use super::build::Held;
use super::form::Form;
use super::patterns::{Captures, Subject};
use crate::lang::koskari::data::{BRACKET_PAIR, PAIR};

/// The temporaries that hold a subject's items.
pub(super) struct View {
    sequence: Node,
    /// The items outside any datum, or none if it is no sequence or is too long.
    items: Temp,
    /// Their number, or a negative one.
    size: Temp,
    /// Whether it is a cell of a list, whose items are captured in datums.
    is_list: Temp,
    /// The most items that any pattern takes.
    limit: Option<usize>,
}

enum Part<'v> {
    One(Form<'v>),
    Optional(Form<'v>),
    /// It takes no item, and passes unless there is a next one that matches.
    Not(Form<'v>),
    /// With a name, each pass gives that a dict of its captures. Otherwise each capture is a list.
    Repeat(Option<Form<'v>>, Form<'v>),
    Rest(Form<'v>),
}

impl View {
    pub fn new(expander: &mut Expander, subject: &Subject) -> Self {
        let [items, size, is_list] = [(); 3].map(|()| expander.temp());
        Self { sequence: subject.opened.clone(), items, size, is_list, limit: Some(0) }
    }

    /// Fills the temporaries, once every pattern that uses them is known.
    pub fn hold(self, expander: &mut Expander, held: &mut Held) -> Result<()> {
        let limit = self.limit.map(|limit| expander.number(limit));
        held.push((self.items, expander.apply("match_items", [self.sequence.clone()].into_iter().chain(limit))?));
        let items = expander.load_temp(self.items);
        let (is_absent, size) = (expander.is_none(items.clone(), true), expander.apply("len", [items])?);
        held.push((self.size, expander.choose(is_absent, expander.constant(Constant::int(-1)), size)));
        let is_cell = [&PAIR, &BRACKET_PAIR].map(|class| {
            let operands = [self.sequence.clone(), expander.class(class)];
            expander.instruction(Instruction::HasClass, operands)
        });
        held.push((self.is_list, expander.until(true, is_cell)));
        Ok(())
    }
}

impl<'v> Expander<'_, 'v> {
    pub(super) fn nested_sequence(
        &mut self,
        forms: &[Form<'v>],
        subject: &Subject,
        captures: &mut Captures,
    ) -> Result<Node> {
        let mut held = Held::new();
        let subject = Subject { opened: self.hold(&mut held, subject.opened.clone()), whole: subject.whole.clone() };
        let mut view = View::new(self, &subject);
        let test = self.sequence_pattern(forms, &mut view, captures)?;
        view.hold(self, &mut held).map(|()| self.holding(held, test))
    }

    fn parts(&mut self, forms: &[Form<'v>]) -> Result<Vec<Part<'v>>> {
        let (mut forms, mut parts, mut has_rest) = (forms.iter().copied(), Vec::new(), false);
        while let Some(form) = forms.next() {
            let (head, operands) = self.shape(form);
            let part = match (head, &operands[..]) {
                _ if self.key(form) == Some("*") => Part::Rest(forms.next().unwrap_or(form)),
                ("REST", &[name]) => Part::Rest(name),
                ("NOT", &[pattern]) => Part::Not(pattern),
                ("OPTIONAL", &[pattern]) => Part::Optional(pattern),
                ("REPEAT", &[pattern]) => Part::Repeat(None, pattern),
                ("REPEAT", &[name, pattern]) => Part::Repeat(Some(name), pattern),
                _ => Part::One(form),
            };
            if matches!(part, Part::Rest(_)) && std::mem::replace(&mut has_rest, true) {
                return Err(self.refuse_part(form, "a sequence pattern has at most one rest"));
            }
            parts.push(part);
        }
        Ok(parts)
    }

    fn element(&mut self, view: &View, index: &Node) -> Result<Subject> {
        let item = |of| self.instruction(Instruction::GetItem, [of, index.clone()]);
        let (opened, original) = (item(self.load_temp(view.items)), item(view.sequence.clone()));
        let boxed = self.apply("new_datum", [opened.clone()])?;
        Ok(Subject { opened, whole: self.choose(self.load_temp(view.is_list), boxed, original) })
    }

    fn compare(&self, op: CompareOp, left: Node, right: Node) -> Node {
        self.instruction(Instruction::Compare(op), [left, right])
    }

    pub(super) fn sequence_pattern(
        &mut self,
        forms: &[Form<'v>],
        view: &mut View,
        captures: &mut Captures,
    ) -> Result<Node> {
        let parts = self.parts(forms)?;
        let mut left = parts.iter().filter(|part| matches!(part, Part::One(_))).count();
        let (is_fixed, size) = (left == parts.len(), self.load_temp(view.size));
        view.limit = view.limit.filter(|_| is_fixed).map(|limit| limit.max(left));
        let mut tests =
            vec![self.compare(if is_fixed { CompareOp::Eq } else { CompareOp::Ge }, size.clone(), self.number(left))];
        let cursor = self.temp();
        let next = self.instruction(Instruction::Binary(BinaryOp::Add), [self.load_temp(cursor), self.number(1)]);
        let advance = self.node(Kind::SetTemp(cursor, next.into()));
        for (position, part) in parts.into_iter().enumerate() {
            let index = if is_fixed { self.number(position) } else { self.load_temp(cursor) };
            let end = self.instruction(Instruction::Binary(BinaryOp::Sub), [size.clone(), self.number(left)]);
            let mut try_item = |this: &mut Self, pattern| {
                this.element(view, &index).and_then(|item| this.pattern(pattern, &item, captures))
            };
            let has_room = self.compare(CompareOp::Lt, index.clone(), end.clone());
            match part {
                Part::One(pattern) => {
                    tests.push(try_item(self, pattern)?);
                    tests.extend((!is_fixed).then(|| self.succeeding(advance.clone())));
                    left -= 1;
                }
                Part::Optional(pattern) => {
                    let steps = [has_room, try_item(self, pattern)?, advance.clone()];
                    tests.push(self.succeeding(self.until(false, steps)));
                }
                Part::Not(pattern) => {
                    let has_next = self.compare(CompareOp::Lt, index.clone(), size.clone());
                    let steps = [has_next, try_item(self, pattern)?];
                    tests.push(self.instruction(Instruction::Not, [self.until(false, steps)]));
                }
                Part::Repeat(name, pattern) => {
                    let (item, first) = (self.element(view, &index)?, captures.len());
                    let test =
                        self.pattern(pattern, &item, captures).map(|test| self.until(false, [has_room, test]))?;
                    tests.push(self.repetition(test, advance.clone(), name, first, captures)?);
                }
                Part::Rest(name) => {
                    let rest = self.apply("match_rest", [view.sequence.clone(), index, self.number(left)])?;
                    tests.extend([
                        self.capture(name, rest, captures)?,
                        self.succeeding(self.node(Kind::SetTemp(cursor, end.into()))),
                    ]);
                }
            }
        }
        if is_fixed {
            return Ok(self.until(false, tests));
        }
        tests.push(self.compare(CompareOp::Eq, self.load_temp(cursor), size));
        Ok(self.holding(vec![(cursor, self.number(0))], self.until(false, tests)))
    }

    /// Repeats a test, and gathers the captures from `first` on, which are the ones that it makes.
    fn repetition(
        &mut self,
        test: Node,
        advance: Node,
        name: Option<Form<'v>>,
        first: usize,
        captures: &mut Captures,
    ) -> Result<Node> {
        let (names, mut held) = (captures[first..].to_vec(), Held::new());
        let (mut each_pass, mut afterwards) = (vec![advance], Vec::new());
        let mut gather = |this: &mut Self, value| {
            let list = this.hold(&mut held, this.instruction(Instruction::BuildList(0), []));
            each_pass.push(this.instruction(Instruction::Collect(0), [list.clone(), value]));
            list
        };
        if let Some(name) = name {
            let entries: Vec<_> =
                names.iter().flat_map(|own| [self.text(own.name()), self.load(own.clone())]).collect();
            let dict = self.instruction(Instruction::BuildDict(names.len() as u32), entries);
            let list = gather(self, dict);
            afterwards.push(self.capture(name, list, captures)?);
        } else {
            for own in names {
                let (target, value) = (self.declare(&own)?, self.load(own));
                let list = gather(self, value);
                afterwards.push(self.store(target, list));
            }
        }
        let repeat = Loop {
            source: test,
            item: None,
            body: self.sequence(each_pass),
            otherwise: Some(self.sequence(afterwards)),
        };
        Ok(self.holding(held, self.succeeding(self.node(Kind::Loop(repeat.into())))))
    }
}
