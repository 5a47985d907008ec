//! Patterns, and how those of `syntax-rules` are read.

use heddle::*;

use crate::lang::koskari::data::errors::{SPECIAL_ERROR, syntax_error};
use crate::lang::koskari::data::{Datum, Identifier, PAIR, Spine, Symbol};

/// How deep a pattern may nest.
const MAX_NESTING: usize = 200;

/// An index into a rule's variables.
pub(super) type Slot = usize;
/// An index into a transformer's operands.
pub(super) type Operand = usize;

/// What matches a run of the items of a list. Most match one item.
pub(super) enum Pattern {
    Any,
    /// An item that equals a constant.
    Constant(Operand),
    /// A symbol with this name, whatever its marks.
    Word(String),
    Keyword(String),
    Kind(&'static ClassDef),
    /// An instance of a class that the rule names.
    Instance(Operand),
    Predicate(Operand),
    /// An item for which a function gives something that the pattern matches.
    Apply(Operand, Box<Pattern>),
    /// An item that equals what a variable has captured.
    Same(Slot),
    Not(Box<Pattern>),
    /// An item that is a proper list.
    List(Vec<Pattern>),
    Sequence(Vec<Pattern>),
    OneOf(Vec<Pattern>),
    /// Any items, but at least this many.
    Rest(usize),
    Repeat(Box<Repeat>),
    Capture(Slot, Box<Pattern>),
    /// Captures a dict of what the pattern captures, in place of that.
    Group(Group, Box<Pattern>),
}

/// A variable that captures a dict, and the variables whose captures are its entries.
pub(super) struct Group {
    pub slot: Slot,
    pub members: Vec<Slot>,
}

pub(super) struct Repeat {
    pub pattern: Pattern,
    pub least: usize,
    /// The variables within the pattern, which capture a list with an entry for each pass.
    pub inner: Vec<Slot>,
    /// A variable that captures a dict for each pass.
    pub passes: Option<Group>,
}

/// Reads the pattern of one rule.
pub(super) struct Parser<'a, 'v> {
    /// The forms of the values that the transformer needs.
    pub operands: &'a mut Vec<Value<'v>>,
    pub variables: Vec<Identifier>,
    /// The variables in scope, with their symbols. A macro's function takes the outermost.
    pub parameters: Vec<(Slot, Value<'v>)>,
    /// The whole pattern, for errors.
    pub form: Value<'v>,
    nesting: usize,
}

impl<'a, 'v> Parser<'a, 'v> {
    pub fn new(operands: &'a mut Vec<Value<'v>>, form: Value<'v>) -> Self {
        Self { operands, variables: Vec::new(), parameters: Vec::new(), form, nesting: 0 }
    }

    pub fn refuse(&self, cx: &mut Context, reason: impl AsRef<str>) -> Thrown {
        syntax_error(cx, &SPECIAL_ERROR, format!("invalid rule pattern: {}", reason.as_ref()), self.form, None)
    }

    pub fn nested<T>(
        &mut self,
        cx: &mut Context<'v>,
        read: impl FnOnce(&mut Self, &mut Context<'v>) -> Result<T>,
    ) -> Result<T> {
        cx.poll()?;
        cx.check_depth()?;
        if self.nesting == MAX_NESTING {
            return Err(self.refuse(cx, "it is nested too deep"));
        }
        self.nesting += 1;
        let outcome = read(self, cx);
        self.nesting -= 1;
        outcome
    }

    pub fn operand(&mut self, form: Value<'v>) -> Operand {
        self.operands.push(form);
        self.operands.len() - 1
    }

    pub fn constant(&mut self, cx: &mut Context<'v>, value: Value<'v>) -> Pattern {
        Pattern::Constant(self.operand(super::headed(cx, "quote", &[value])))
    }

    fn find(&self, cx: &Context, name: &Identifier) -> Option<Slot> {
        cx.spend(self.parameters.len());
        self.parameters.iter().map(|&(slot, _)| slot).find(|&slot| self.variables[slot] == *name)
    }

    /// The variable for a symbol, which is new unless the pattern has had it.
    pub fn variable(&mut self, cx: &mut Context<'v>, symbol: Value<'v>) -> Result<Slot> {
        let name = Identifier::of(cx, symbol).ok_or_else(|| self.refuse(cx, "a slot name must be a symbol"))?;
        Ok(self.find(cx, &name).unwrap_or_else(|| {
            self.parameters.push((self.variables.len(), symbol));
            self.variables.push(name);
            self.variables.len() - 1
        }))
    }

    pub fn capture(&mut self, cx: &mut Context<'v>, symbol: Value<'v>, pattern: Pattern) -> Result<Pattern> {
        Ok(Pattern::Capture(self.variable(cx, symbol)?, Box::new(pattern)))
    }

    /// Reads the pattern of a repetition.
    pub fn repeat(
        &mut self,
        cx: &mut Context<'v>,
        least: usize,
        read: impl FnOnce(&mut Self, &mut Context<'v>) -> Result<Pattern>,
    ) -> Result<Box<Repeat>> {
        let first = self.variables.len();
        let pattern = read(self, cx)?;
        Ok(Box::new(Repeat { pattern, least, inner: (first..self.variables.len()).collect(), passes: None }))
    }

    /// The items of a list, and what follows its dot.
    pub fn parts(&self, cx: &mut Context<'v>, list: Value) -> Result<(Vec<Value<'v>>, Option<Value<'v>>)> {
        let spine = Spine::of(cx, list);
        if spine.loops_to(cx).is_some() {
            return Err(self.refuse(cx, "it is circular"));
        }
        let open = |form| Datum::open(cx, form);
        Ok((spine.items(cx).into_iter().map(open).collect(), spine.dotted_tail(cx).map(open)))
    }

    /// Reads a whole pattern of `syntax-rules`. Its head is a variable, unless it is the macro's name.
    pub fn rule(&mut self, cx: &mut Context<'v>, name: &str, literals: &[Identifier]) -> Result<Pattern> {
        let (items, tail) = self.parts(cx, self.form)?;
        let head = match items.first().map(|&head| (head, Identifier::of(cx, head))) {
            Some((_, Some(head))) if head.name() == name => Pattern::Any,
            Some((head, _)) => self.implicit(cx, head, literals)?,
            None => return Err(self.refuse(cx, "it must be a list that starts with the macro's name")),
        };
        let mut patterns = vec![head];
        patterns.extend(self.implicit_items(cx, &items[1..], tail, literals)?);
        Ok(Pattern::List(patterns))
    }

    fn implicit(&mut self, cx: &mut Context<'v>, form: Value<'v>, literals: &[Identifier]) -> Result<Pattern> {
        self.nested(cx, |this, cx| match Identifier::of(cx, form) {
            Some(word) if literals.contains(&word) => Ok(Pattern::Word(word.name().into())),
            Some(name) => this
                .find(cx, &name)
                .map_or_else(|| this.capture(cx, form, Pattern::Any), |slot| Ok(Pattern::Same(slot))),
            None if cx.is_a(form, &PAIR) => {
                let (items, tail) = this.parts(cx, form)?;
                this.implicit_items(cx, &items, tail, literals).map(Pattern::List)
            }
            None => Ok(this.constant(cx, form)),
        })
    }

    fn implicit_items(
        &mut self,
        cx: &mut Context<'v>,
        mut items: &[Value<'v>],
        tail: Option<Value<'v>>,
        literals: &[Identifier],
    ) -> Result<Vec<Pattern>> {
        let mut patterns = Vec::new();
        while let &[item, ref rest @ ..] = items {
            if item.is(Value::ELLIPSIS) {
                return Err(self.refuse(cx, "an ellipsis must follow a pattern"));
            }
            let repeats = rest.first().is_some_and(|next| next.is(Value::ELLIPSIS));
            let read = |this: &mut Self, cx: &mut Context<'v>| this.implicit(cx, item, literals);
            patterns.push(if repeats { Pattern::Repeat(self.repeat(cx, 0, read)?) } else { read(self, cx)? });
            items = &rest[usize::from(repeats)..];
        }
        match tail {
            Some(tail) if Symbol::of(cx, tail).is_some() => patterns.push(self.capture(cx, tail, Pattern::Rest(0))?),
            Some(_) => return Err(self.refuse(cx, "only a name may follow a dot")),
            None => {}
        }
        Ok(patterns)
    }
}
