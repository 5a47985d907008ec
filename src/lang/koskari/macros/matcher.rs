//! Matching a form against a pattern.
//!
//! Within one list, a pattern of variable width takes the most items that let the rest match. A
//! pattern inside it, or inside a capture, keeps its first match.

use heddle::*;

use super::pattern::{Group, Pattern, Repeat, Slot};
use crate::lang::koskari::control::call_demanded;
use crate::lang::koskari::data::{Datum, Identifier, Keyword, Pair, Spine, is_symbol, nil, strip_marks};
use crate::lang::python::objects;

/// What a variable has matched.
#[derive(Clone)]
pub(super) enum Capture<'v> {
    /// A pass of a repetition did not reach the variable.
    Absent,
    /// The car of a cell.
    Item(Pair<'v>),
    /// The rest of a list.
    Tail(Value<'v>),
    /// Some items that do not end their list.
    Run(Vec<Capture<'v>>),
    /// One for each pass of a repetition.
    Passes(Vec<Capture<'v>>),
    Group(Captures<'v>),
}

pub(super) type Captures<'v> = Vec<(Slot, Capture<'v>)>;

pub(super) fn find<'a, 'v>(captures: &'a [(Slot, Capture<'v>)], slot: Slot) -> Option<&'a Capture<'v>> {
    captures.iter().rev().find(|(captured, _)| *captured == slot).map(|(_, capture)| capture)
}

impl Group {
    fn gather<'v>(&self, captures: &[(Slot, Capture<'v>)]) -> Capture<'v> {
        Capture::Group(self.members.iter().filter_map(|&slot| Some((slot, find(captures, slot)?.clone()))).collect())
    }
}

impl<'v> Capture<'v> {
    /// What a macro's function gets for the variable in a slot.
    pub fn to_value(&self, cx: &mut Context<'v>, variables: &[Identifier], slot: Slot) -> Result<Value<'v>> {
        cx.poll()?;
        let mut all = |captures: &[Self]| -> Result<Vec<_>> {
            captures.iter().map(|capture| capture.to_value(cx, variables, slot)).collect()
        };
        let boxed = match self {
            Self::Absent => return Ok(Value::NONE),
            Self::Run(items) => return all(items).map(|items| *Tuple::new(cx, &items)),
            Self::Passes(passes) => return all(passes).map(|passes| passes.into_value(cx)),
            Self::Group(members) => {
                let group = Dict::new(cx);
                for (slot, member) in members {
                    let member = member.to_value(cx, variables, *slot)?;
                    group.set_str(cx, variables[*slot].name(), member);
                }
                return Ok(*group);
            }
            Self::Item(cell) => Datum::of(cx, cell.car(cx)).unwrap_or_else(|| Datum::of_car(cx, *cell)),
            Self::Tail(rest) => Datum::new(cx, *rest),
        };
        if boxed.binding(cx).is_none() {
            boxed.set_binding(cx, variables[slot].name());
        }
        Ok(*boxed)
    }
}

pub(super) struct Matcher<'v> {
    pub operands: &'v [Value<'v>],
    /// A failed attempt takes back what it added.
    pub captures: Captures<'v>,
}

impl<'v> Matcher<'v> {
    /// Whether a pattern matches a form.
    pub fn matches(&mut self, cx: &mut Context<'v>, pattern: &Pattern, form: Value) -> Result<bool> {
        let cell = Pair::new(cx, form, nil(cx), false);
        Ok(self.sequence(cx, std::slice::from_ref(pattern), &[cell], true)?.is_some())
    }

    /// How many cells some patterns match. With `is_whole`, that has to be all.
    fn sequence(
        &mut self,
        cx: &mut Context<'v>,
        patterns: &[Pattern],
        cells: &[Pair<'v>],
        is_whole: bool,
    ) -> Result<Option<usize>> {
        let patterns: Vec<_> = patterns.iter().collect();
        self.attempt(cx, &patterns, cells, is_whole)
    }

    fn attempt(
        &mut self,
        cx: &mut Context<'v>,
        patterns: &[&Pattern],
        cells: &[Pair<'v>],
        is_whole: bool,
    ) -> Result<Option<usize>> {
        cx.check_depth()?;
        cx.poll()?;
        let (height, mut taken) = (self.captures.len(), 0);
        let mut patterns = patterns.iter();
        let count = loop {
            let Some(pattern) = patterns.next() else {
                break Some(taken).filter(|_| !is_whole || taken == cells.len());
            };
            let (left, after) = (&cells[taken..], patterns.as_slice());
            let rest = match pattern {
                Pattern::Sequence(parts) => {
                    self.attempt(cx, &parts.iter().chain(after.iter().copied()).collect::<Vec<_>>(), left, is_whole)?
                }
                Pattern::OneOf(choices) => self.choose(cx, choices, after, left, is_whole)?,
                Pattern::Repeat(repeat) => self.repeat(cx, repeat, after, left, is_whole)?,
                Pattern::Rest(least) => self.rest(cx, None, *least, after, left, is_whole)?,
                Pattern::Capture(slot, inner) if let Pattern::Rest(least) = **inner => {
                    self.rest(cx, Some(*slot), least, after, left, is_whole)?
                }
                _ => match self.single(cx, pattern, left)? {
                    Some(width) => {
                        taken += width;
                        continue;
                    }
                    None => None,
                },
            };
            break rest.map(|rest| taken + rest);
        };
        if count.is_none() {
            self.captures.truncate(height);
        }
        Ok(count)
    }

    fn choose(
        &mut self,
        cx: &mut Context<'v>,
        choices: &[Pattern],
        after: &[&Pattern],
        cells: &[Pair<'v>],
        is_whole: bool,
    ) -> Result<Option<usize>> {
        for choice in choices {
            if let Some(count) = self.attempt(cx, &[&[choice], after].concat(), cells, is_whole)? {
                return Ok(Some(count));
            }
        }
        Ok(None)
    }

    fn rest(
        &mut self,
        cx: &mut Context<'v>,
        slot: Option<Slot>,
        least: usize,
        after: &[&Pattern],
        cells: &[Pair<'v>],
        is_whole: bool,
    ) -> Result<Option<usize>> {
        for width in (least..=cells.len()).rev() {
            let Some(rest) = self.attempt(cx, after, &cells[width..], is_whole)? else { continue };
            let capture = match cells.first() {
                Some(&first) if width == cells.len() && after.is_empty() => Capture::Tail(*first),
                _ if width == 0 => Capture::Tail(nil(cx)),
                _ => Capture::Run(cells[..width].iter().copied().map(Capture::Item).collect()),
            };
            self.captures.extend(slot.zip(Some(capture)));
            return Ok(Some(width + rest));
        }
        Ok(None)
    }

    fn repeat(
        &mut self,
        cx: &mut Context<'v>,
        repeat: &Repeat,
        after: &[&Pattern],
        cells: &[Pair<'v>],
        is_whole: bool,
    ) -> Result<Option<usize>> {
        let (height, mut ends, mut passes) = (self.captures.len(), vec![0], Vec::new());
        while let Some(width @ 1..) = self.attempt(cx, &[&repeat.pattern], &cells[ends[passes.len()]..], false)? {
            ends.push(ends[passes.len()] + width);
            passes.push(self.captures.split_off(height));
        }
        self.captures.truncate(height);
        for count in (repeat.least..=passes.len()).rev() {
            let Some(rest) = self.attempt(cx, after, &cells[ends[count]..], is_whole)? else { continue };
            passes.truncate(count);
            for &slot in &repeat.inner {
                cx.poll()?;
                let entry = |pass: &Captures<'v>| find(pass, slot).cloned().unwrap_or(Capture::Absent);
                self.captures.push((slot, Capture::Passes(passes.iter().map(entry).collect())));
            }
            if let Some(group) = &repeat.passes {
                self.captures
                    .push((group.slot, Capture::Passes(passes.iter().map(|pass| group.gather(pass)).collect())));
            }
            return Ok(Some(ends[count] + rest));
        }
        Ok(None)
    }

    /// The width of the first match of a pattern that is never tried again.
    fn single(&mut self, cx: &mut Context<'v>, pattern: &Pattern, cells: &[Pair<'v>]) -> Result<Option<usize>> {
        let (Pattern::Capture(slot, inner) | Pattern::Group(Group { slot, .. }, inner)) = pattern else {
            let Some(&cell) = cells.first() else { return Ok(None) };
            return Ok(self.accepts(cx, pattern, cell)?.then_some(1));
        };
        let height = self.captures.len();
        let Some(width) = self.attempt(cx, &[inner], cells, false)? else { return Ok(None) };
        let capture = match (pattern, &cells[..width]) {
            (Pattern::Group(group, _), _) => group.gather(&self.captures.split_off(height)),
            (_, &[only]) => Capture::Item(only),
            (_, run) => Capture::Run(run.iter().copied().map(Capture::Item).collect()),
        };
        self.captures.push((*slot, capture));
        Ok(Some(width))
    }

    /// Whether a pattern for one item matches the car of a cell.
    fn accepts(&mut self, cx: &mut Context<'v>, pattern: &Pattern, cell: Pair<'v>) -> Result<bool> {
        let (form, operands) = (Datum::open(cx, cell.car(cx)), self.operands);
        let apply =
            |cx: &mut Context<'v>, function: usize| call_demanded(cx, operands[function], &[*Datum::of_car(cx, cell)]);
        Ok(match pattern {
            Pattern::Constant(constant) => cx.same_or_equal(form, operands[*constant])?,
            Pattern::Word(word) => is_symbol(cx, form, word),
            Pattern::Keyword(word) => Keyword::of(cx, form).is_some_and(|keyword| keyword.name(cx).text() == &**word),
            Pattern::Kind(class) => cx.is_a(form, class),
            Pattern::Instance(class) => objects::is_instance(cx, form, operands[*class])?,
            Pattern::Predicate(test) => apply(cx, *test).and_then(|verdict| cx.is_true(verdict))?,
            Pattern::Apply(function, inner) => {
                apply(cx, *function).and_then(|result| self.matches(cx, inner, result))?
            }
            Pattern::Same(slot) => match find(&self.captures, *slot) {
                Some(Capture::Item(earlier)) => {
                    cx.same_or_equal(strip_marks(cx, Datum::open(cx, earlier.car(cx))), strip_marks(cx, form))?
                }
                _ => false,
            },
            Pattern::Not(inner) => self.attempt(cx, &[inner], &[cell], true)?.is_none(),
            Pattern::List(parts) => {
                let spine = Spine::of(cx, form);
                spine.is_proper(cx) && self.sequence(cx, parts, &spine.cells, true)?.is_some()
            }
            _ => true,
        })
    }
}
