//! `match`. A pattern becomes a test that stores its captures as it goes, so those of a failed arm stay.

use heddle::bytecode::{Constant, Instruction};
use heddle::*;

use super::super::scope::MentionId;
use super::super::tree::{Kind, Node, Operation};
use super::Expander;
use super::build::Held;
use super::form::Form;
use super::sequences::View;
use crate::lang::koskari::data::{DATUM, Identifier, KEYWORD, PAIR, Pair, SYMBOL, is_nil};
use crate::lang::python::compile::Helper;

/// The attribute that opens a datum.
pub(super) const INSIDE: &str = "datum";

/// What a pattern is tried on. Its nodes are cheap to evaluate again.
#[derive(Clone)]
pub(super) struct Subject {
    /// What tests look at: the value outside any datum.
    pub opened: Node,
    /// What captures and predicates get.
    pub whole: Node,
    /// For an item of a sequence, what an [unboxed](super::super::scope::Scopes::is_unboxed) capture gets: what would be
    /// in its datum, or if it would have none, itself in one.
    pub unboxed: Option<Node>,
}

/// The names that one arm has captured so far.
pub(super) type Captures = Vec<Identifier>;

/// The classes whose names mean them in a pattern, whatever variables there are.
fn core_class(name: &str) -> Option<&'static ClassDef> {
    [&PAIR, &SYMBOL, &KEYWORD, &classes::INT, &classes::STR, &classes::TUPLE, &classes::LIST]
        .into_iter()
        .find(|class| class.name() == name)
}

impl<'v> Expander<'_, 'v> {
    pub(super) fn match_form(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let ((&value, clauses), mut held) = (forms.split_first().ok_or_else(|| self.mismatch())?, Held::new());
        let whole = self.expand(value).map(|value| self.hold(&mut held, value))?;
        let subject = self.subject(whole);
        let subject = Subject { opened: self.hold(&mut held, subject.opened), ..subject };
        // The arms that take the subject apart share one look at its items.
        let mut view = View::new(&subject);
        let choice = self.clauses(clauses, |this, items| {
            let pattern = this.items(items[0].value).filter(|parts| !parts.is_empty());
            let pattern =
                pattern.ok_or_else(|| this.refuse_part(items[0], "a case's pattern must be in a list of its own"))?;
            let captures = &mut Captures::new();
            let test = match pattern[..] {
                [only] if let ("#list" | "#tuple", parts) = this.shape(only) => {
                    this.sequence_pattern(&parts, &mut view, captures)?
                }
                [only] => this.pattern(only, &subject, captures)?,
                _ => this.constrained(items[0], &pattern, &subject, captures)?,
            };
            let (guard, body) = match (items.get(1).and_then(|&key| this.key(key)), items) {
                (Some("when"), [_, _, guard, body @ ..]) => (this.expand(*guard)?, body),
                (Some("unless"), [_, _, guard, body @ ..]) => (this.primitive(Instruction::Not, &[*guard])?, body),
                (Some("when" | "unless"), _) => return Err(this.refuse_part(items[1], "a guard needs an expression")),
                _ => return Ok((test, &items[1..])),
            };
            Ok((this.until(false, [test, guard]), body))
        })?;
        view.around(self, choice).map(|choice| self.holding(held, choice))
    }

    /// A value that may be a datum.
    fn subject(&mut self, whole: Node) -> Subject {
        let operands = [whole.clone(), self.class(&DATUM)];
        let is_boxed = self.instruction(Instruction::HasClass, operands);
        let inside = self.operate(Operation::GetAttr(INSIDE.into()), [whole.clone()]);
        Subject { opened: self.choose(is_boxed, inside, whole.clone()), whole, unboxed: None }
    }

    /// A test that always passes.
    pub(super) fn succeeding(&self, step: Node) -> Node {
        self.sequence([step, self.truth(true)])
    }

    pub(super) fn capture(&mut self, name: Form<'v>, value: Node, captures: &mut Captures) -> Result<Node> {
        self.capture_target(name, captures).map(|target| self.succeeding(self.store(target, value)))
    }

    fn capture_subject(&mut self, name: Form<'v>, subject: &Subject, captures: &mut Captures) -> Result<Node> {
        let Some(unboxed) = subject.unboxed.clone() else { return self.capture(name, subject.whole.clone(), captures) };
        let target = self.capture_target(name, captures)?;
        let value = self.if_unboxed(target, unboxed, subject.whole.clone());
        Ok(self.succeeding(self.store(target, value)))
    }

    /// `NAME.datum`, given the plain way to get that.
    pub(super) fn open_capture(&mut self, name: MentionId, plain: Node) -> Node {
        let [held, inside] =
            [self.node(Kind::Load(name)), self.operate(Operation::GetAttr(INSIDE.into()), [plain.clone()])];
        let operands = [held.clone(), self.class(&DATUM)];
        let unboxed = self.choose(self.instruction(Instruction::HasClass, operands), inside, held);
        self.if_unboxed(name, unboxed, plain)
    }

    fn if_unboxed(&mut self, mention: MentionId, unboxed: Node, boxed: Node) -> Node {
        self.scopes[mention].can_unbox = true;
        self.node(Kind::IfUnboxed(mention, [unboxed, boxed].into()))
    }

    fn capture_target(&mut self, name: Form<'v>, captures: &mut Captures) -> Result<MentionId> {
        let identifier =
            Identifier::of(self.cx, name.value).ok_or_else(|| self.refuse_part(name, "expected a name"))?;
        if captures.contains(&identifier) {
            return Err(self.refuse_part(name, format!("a pattern captures '{}' twice", identifier.name())));
        }
        let target = self.declare(&identifier)?;
        captures.push(identifier);
        Ok(target)
    }

    pub(super) fn pattern(&mut self, form: Form<'v>, subject: &Subject, captures: &mut Captures) -> Result<Node> {
        self.nested(|this| match Pair::of(this.cx, form.value) {
            Some(_) => this.compound(form, subject, captures),
            None if this.word(form).is_some() => this.capture_subject(form, subject, captures),
            None if is_nil(this.cx, form.value) => {
                Err(this.refuse_part(form, "nil is no pattern: an empty list is #[]"))
            }
            None if form.value.is_none() => Ok(this.is_none(subject.opened.clone(), true)),
            None => this.equals(subject.opened.clone(), form),
        })
    }

    fn compound(&mut self, form: Form<'v>, subject: &Subject, captures: &mut Captures) -> Result<Node> {
        let ((head, parts), items) = (self.shape(form), self.items(form.value).unwrap_or_default());
        match (head, &parts[..]) {
            ("#list" | "#tuple", parts) => self.nested_sequence(parts, subject, captures),
            ("FORM", &[inner]) if let ("MATCH", parts) = self.shape(inner) => {
                self.nested_sequence(&parts, subject, captures)
            }
            ("#dict", entries) => self.mapping_pattern(entries, subject, captures),
            _ if items.iter().take(2).any(|&item| self.key(item) == Some("")) => {
                self.constrained(form, &items, subject, captures)
            }
            ("quote", &[atom]) if Pair::of(self.cx, atom.value).is_none() => self.equals(subject.opened.clone(), form),
            ("LITERAL", &[literal]) => {
                let quoted = self.quotation(&[literal], false, false)?;
                Ok(self.instruction(Instruction::Compare(bytecode::CompareOp::Eq), [subject.opened.clone(), quoted]))
            }
            ("item", [class, fields @ ..]) => self.class_pattern(*class, fields, subject, captures),
            ("or" | "ONEOF", alternatives) => self.alternatives(alternatives, subject, captures),
            ("not" | "NOT", &[inner]) => {
                let mut inside = Captures::new();
                let test = self.pattern(inner, subject, &mut inside)?;
                match inside.is_empty() {
                    true => Ok(self.instruction(Instruction::Not, [test])),
                    false => Err(self.refuse_part(form, "a pattern under `not` cannot capture")),
                }
            }
            ("?" | "PREDICATE", &[predicate]) => {
                self.expand(predicate).map(|test| self.plain_call(test, vec![subject.whole.clone()]))
            }
            ("app" | "APP", &[function, inner]) => {
                let mut held = Held::new();
                let result =
                    self.expand(function).map(|function| self.plain_call(function, vec![subject.whole.clone()]))?;
                let result = self.hold(&mut held, result);
                let result = self.subject(result);
                let test = self.pattern(inner, &result, captures)?;
                Ok(self.holding(held, test))
            }
            ("TYPE", &[class]) => {
                self.class_named(class).and_then(|class| self.apply("isinstance", [subject.opened.clone(), class]))
            }
            ("CAPTURE", &[name, inner]) => {
                let tests = [self.pattern(inner, subject, captures)?, self.capture_subject(name, subject, captures)?];
                Ok(self.until(false, tests))
            }
            ("SYMBOL" | "KEYWORD" | "PAIR" | "VALUE", &[name]) => {
                let test =
                    core_class(&head.to_lowercase()).map(|class| self.is_instance(subject.opened.clone(), class));
                let tests = test.into_iter().chain([self.capture_subject(name, subject, captures)]);
                tests.collect::<Result<Vec<_>>>().map(|tests| self.until(false, tests))
            }
            _ => Err(self.refuse_part(form, "unknown case pattern; sequence patterns use #[...] or #(...)")),
        }
    }

    /// `[NAME] :: CONSTRAINT`, where that is a class or another pattern.
    fn constrained(
        &mut self,
        form: Form<'v>,
        parts: &[Form<'v>],
        subject: &Subject,
        captures: &mut Captures,
    ) -> Result<Node> {
        let (name, constraint) = match *parts {
            [key, constraint] if self.key(key) == Some("") => (None, constraint),
            [name, key, constraint] if self.key(key) == Some("") => (Some(name), constraint),
            _ => return Err(self.refuse_part(form, "invalid case pattern; sequence patterns use #[...] or #(...)")),
        };
        let test = match self.word(constraint).is_some() || matches!(self.shape(constraint).0, "attr" | "#tuple") {
            true => self
                .class_named(constraint)
                .and_then(|class| self.apply("isinstance", [subject.opened.clone(), class]))?,
            false => self.pattern(constraint, subject, captures)?,
        };
        let capture = name.map(|name| self.capture_subject(name, subject, captures)).transpose()?;
        Ok(self.until(false, [test].into_iter().chain(capture).collect::<Vec<_>>()))
    }

    fn class_named(&mut self, name: Form<'v>) -> Result<Node> {
        match self.word(name).and_then(core_class) {
            Some(class) => Ok(self.class(class)),
            None => self.expand(name),
        }
    }

    /// Each alternative may capture the same names.
    fn alternatives(&mut self, forms: &[Form<'v>], subject: &Subject, captures: &mut Captures) -> Result<Node> {
        let (earlier, mut tests) = (captures.clone(), Vec::new());
        for &form in forms {
            let mut own = earlier.clone();
            tests.push(self.pattern(form, subject, &mut own)?);
            own.retain(|name| !captures.contains(name));
            captures.extend(own);
        }
        Ok(self.until(true, tests))
    }

    /// Tries patterns on the items of a tuple, which is none if there is nothing to try them on.
    fn each_of(&mut self, tuple: Node, patterns: &[Form<'v>], captures: &mut Captures) -> Result<Node> {
        let mut held = Held::new();
        let tuple = self.hold(&mut held, tuple);
        let mut tests = vec![self.is_none(tuple.clone(), false)];
        for (index, &pattern) in patterns.iter().enumerate() {
            let item = self.subject(self.instruction(Instruction::GetItem, [tuple.clone(), self.number(index)]));
            tests.push(self.pattern(pattern, &item, captures)?);
        }
        Ok(self.holding(held, self.until(false, tests)))
    }

    fn mapping_pattern(&mut self, entries: &[Form<'v>], subject: &Subject, captures: &mut Captures) -> Result<Node> {
        let (mut keys, mut patterns) = (Vec::new(), Vec::new());
        for &entry in entries {
            let (head, parts) = self.shape(entry);
            let ("#tuple", &[key, pattern]) = (head, &parts[..]) else {
                return Err(self.refuse_part(entry, "an entry of a #{...} pattern must be a key: value pair"));
            };
            keys.push(self.expand(key)?);
            patterns.push(pattern);
        }
        let values = self.apply_python(Helper::MatchMapping, [subject.opened.clone(), self.tuple(keys)]);
        self.each_of(values, &patterns, captures)
    }

    fn class_pattern(
        &mut self,
        class: Form<'v>,
        fields: &[Form<'v>],
        subject: &Subject,
        captures: &mut Captures,
    ) -> Result<Node> {
        let (positional, named) =
            fields.split_at(fields.iter().take_while(|&&field| self.key(field).is_none()).count());
        let (mut named, mut names, mut patterns) = (named.iter().copied(), Vec::new(), positional.to_vec());
        while let Some(field) = named.next() {
            // After a keyword, a lone name captures the field of that name.
            let entry = self.key(field).map_or(self.word(field).zip(Some(field)), |name| Some(name).zip(named.next()));
            let (name, pattern) =
                entry.ok_or_else(|| self.refuse_part(field, "expected a name, or a keyword and a pattern"))?;
            names.push(Constant::str(name));
            patterns.push(pattern);
        }
        let shape = [self.number(positional.len()), self.constant(Constant::Tuple(names))];
        let operands = [subject.opened.clone(), self.class_named(class)?].into_iter().chain(shape);
        self.each_of(self.apply_python(Helper::MatchClass, operands), &patterns, captures)
    }
}
