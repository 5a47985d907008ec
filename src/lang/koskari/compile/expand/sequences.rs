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
use crate::lang::koskari::data::PAIR;

/// The temporaries that hold a subject's items, outside any datum.
///
/// Each row starts with their number, which is negative if there is no match, and whether they are those of a
/// list of pairs, which are captured in datums. A row that no pattern needs is empty.
pub(super) struct View {
    sequence: Node,
    /// For patterns of a fixed length. It goes on with as many items as the longest takes.
    spread: Vec<Temp>,
    /// For the others. It ends with a list or tuple of all the items.
    gathered: Vec<Temp>,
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
    pub fn new(subject: &Subject) -> Self {
        Self { sequence: subject.opened.clone(), spread: Vec::new(), gathered: Vec::new() }
    }

    /// Fills the temporaries for a body, once every pattern that uses them is known.
    pub fn around(self, expander: &mut Expander, mut body: Node) -> Result<Node> {
        if !self.spread.is_empty() {
            let operands = [self.sequence.clone(), expander.number(self.spread.len() - 2)];
            let parts = [self.sequence.clone(), expander.apply("match_items", operands)?, body];
            body = expander.node(Kind::Spread(self.spread, parts.into()));
        }
        let [size, is_list, items] = self.gathered[..] else { return Ok(body) };
        let is_absent = expander.is_none(expander.load_temp(items), true);
        let length = expander.apply("len", [expander.load_temp(items)])?;
        let held = vec![
            (items, expander.apply("match_items", [self.sequence.clone()])?),
            (size, expander.choose(is_absent, expander.constant(Constant::int(-1)), length)),
            (is_list, expander.is_instance(self.sequence, &PAIR)?),
        ];
        Ok(expander.holding(held, body))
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
        let subject = Subject { opened: self.hold(&mut held, subject.opened.clone()), ..subject.clone() };
        let mut view = View::new(&subject);
        let test = self.sequence_pattern(forms, &mut view, captures)?;
        view.around(self, test).map(|test| self.holding(held, test))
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

    /// The item at an index, which is `opened` outside any datum.
    fn element(&mut self, sequence: &Node, is_list: Temp, index: &Node, opened: Node) -> Result<Subject> {
        let original = self.instruction(Instruction::GetItem, [sequence.clone(), index.clone()]);
        let (boxed, wrapped) =
            (self.apply("new_datum", [opened.clone()])?, self.apply("new_datum", [original.clone()])?);
        let (whole, unboxed) = (
            self.choose(self.load_temp(is_list), boxed, original),
            self.choose(self.load_temp(is_list), opened.clone(), wrapped),
        );
        Ok(Subject { opened, whole, unboxed: Some(unboxed) })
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
        let is_fixed = left == parts.len();
        let (row, width) = if is_fixed { (&mut view.spread, left) } else { (&mut view.gathered, 1) };
        row.resize_with(row.len().max(2 + width), || self.temp());
        let (size, is_list, items, sequence) = (self.load_temp(row[0]), row[1], &row[2..], &view.sequence);
        let mut tests =
            vec![self.compare(if is_fixed { CompareOp::Eq } else { CompareOp::Ge }, size.clone(), self.number(left))];
        let cursor = self.temp();
        let next = self.instruction(Instruction::Binary(BinaryOp::Add), [self.load_temp(cursor), self.number(1)]);
        let advance = self.node(Kind::SetTemp(cursor, next.into()));
        for (position, part) in parts.into_iter().enumerate() {
            let index = if is_fixed { self.number(position) } else { self.load_temp(cursor) };
            let opened = match is_fixed {
                true => self.load_temp(items[position]),
                false => self.instruction(Instruction::GetItem, [self.load_temp(items[0]), index.clone()]),
            };
            let item = self.element(sequence, is_list, &index, opened)?;
            let end = self.instruction(Instruction::Binary(BinaryOp::Sub), [size.clone(), self.number(left)]);
            let mut try_item = |this: &mut Self, pattern| this.pattern(pattern, &item, captures);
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
                Part::Not(pattern) if self.shape(pattern).0 == "OPTIONAL" => tests.push(self.truth(false)),
                Part::Not(pattern) => {
                    let has_next = self.compare(CompareOp::Lt, index.clone(), size.clone());
                    let steps = [has_next, try_item(self, pattern)?];
                    tests.push(self.instruction(Instruction::Not, [self.until(false, steps)]));
                }
                Part::Repeat(name, pattern) => {
                    let first = captures.len();
                    let test =
                        self.pattern(pattern, &item, captures).map(|test| self.until(false, [has_room, test]))?;
                    tests.push(self.repetition(test, advance.clone(), name, first, captures)?);
                }
                Part::Rest(name) => {
                    let rest = self.apply("match_rest", [sequence.clone(), index, self.number(left)])?;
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
