//! Filling in the template of a rule.

use std::collections::BTreeSet;

use heddle::*;

use super::hygiene::{Entry, Marker, finite_spine, rebuild};
use super::matcher::{Capture, Captures};
use super::pattern::Slot;
use crate::lang::koskari::data::errors::{COMPILER_ERROR, syntax_error};
use crate::lang::koskari::data::{self, Datum, Identifier, Pair, Spine, Symbol, is_symbol};

const RAW: &str = "datumq";

pub(super) struct Filler<'a, 'v> {
    variables: &'a [Identifier],
    /// For each variable, its capture in the current passes.
    bound: Vec<Capture<'v>>,
    marker: Marker<'v>,
    /// The form that is being expanded, for errors.
    usage: Value<'v>,
}

impl<'a, 'v> Filler<'a, 'v> {
    pub fn new(cx: &mut Context<'v>, variables: &'a [Identifier], captures: Captures<'v>, usage: Value<'v>) -> Self {
        let mut bound = vec![Capture::Absent; variables.len()];
        captures.into_iter().for_each(|(slot, capture)| bound[slot] = capture);
        Self { variables, bound, marker: Marker::new(cx), usage }
    }

    fn refuse(&self, cx: &mut Context, message: &str) -> Thrown {
        syntax_error(cx, &COMPILER_ERROR, message, self.usage, None)
    }

    /// The variable that a form names, if it has captured something.
    fn slot_of(&self, cx: &Context<'v>, form: Value<'v>) -> Option<Slot> {
        let name = Symbol::of(cx, form)?.name(cx);
        cx.spend(self.variables.len());
        (0..self.variables.len()).find(|&slot| {
            let variable = &self.variables[slot];
            name.text() == variable.name()
                && !matches!(self.bound[slot], Capture::Absent)
                && Identifier::of(cx, form).as_ref() == Some(variable)
        })
    }

    /// Fills in a template. Within `(... template)`, an ellipsis is only itself. `(datumq form)`
    /// gives the form as it was written, without marks, which is how a template captures a name on purpose.
    pub fn fill(&mut self, cx: &mut Context<'v>, template: Value<'v>, is_escaped: bool) -> Result<Value<'v>> {
        let Some(list) = Pair::of(cx, template) else { return self.atom(cx, template) };
        cx.check_depth()?;
        cx.poll()?;
        let spine = finite_spine(cx, template)?;
        let is_ellipsis = |cx: &Context, cell: &Pair| !is_escaped && cell.car(cx).is(Value::ELLIPSIS);
        if let [first, escaped] = spine.cells[..]
            && is_ellipsis(cx, &first)
        {
            return self.fill(cx, escaped.car(cx), true);
        }
        if is_symbol(cx, list.car(cx), RAW) {
            let [_, raw] = spine.cells[..] else {
                return Err(self.refuse(cx, "datumq in a template takes exactly one form"));
            };
            return Ok(raw.car(cx));
        }
        let (mut cells, mut entries) = (&spine.cells[..], Vec::new());
        while let [cell, rest @ ..] = cells {
            let ellipses = rest.iter().take_while(|cell| is_ellipsis(cx, cell)).count();
            self.item(cx, *cell, ellipses, is_escaped, &mut entries)?;
            cells = &rest[ellipses..];
        }
        let tail = self.atom(cx, spine.tail)?;
        cx.reserve(entries.len(), Pair::BYTES)?;
        Ok(rebuild(cx, list, &entries, tail))
    }

    fn atom(&mut self, cx: &mut Context<'v>, atom: Value<'v>) -> Result<Value<'v>> {
        let Some(slot) = self.slot_of(cx, atom) else { return Ok(self.marker.atom(cx, atom)) };
        match &self.bound[slot] {
            Capture::Item(cell) => Ok(Datum::open(cx, cell.car(cx))),
            Capture::Tail(rest) => Ok(*rest),
            Capture::Passes(_) => Err(self.refuse(cx, "ellipsis variable used at insufficient ellipsis depth")),
            run @ Capture::Run(_) => {
                let items = run.to_value(cx, self.variables, slot)?;
                let items: Vec<_> = Tuple::from_slot(items).items().iter().map(|&item| Datum::open(cx, item)).collect();
                Ok(data::list(cx, &items))
            }
            other => other.to_value(cx, self.variables, slot),
        }
    }

    /// Adds what the car of a template's cell gives when this many ellipses follow it.
    fn item(
        &mut self,
        cx: &mut Context<'v>,
        own: Pair<'v>,
        ellipses: usize,
        is_escaped: bool,
        entries: &mut Vec<Entry<'v>>,
    ) -> Result<()> {
        let template = own.car(cx);
        if ellipses == 0 {
            let captured = self.slot_of(cx, template).map(|slot| &self.bound[slot]);
            let original = if let Some(&Capture::Item(cell)) = captured { Some(cell) } else { None };
            entries.push(Entry { form: self.fill(cx, template, is_escaped)?, own, original });
            return Ok(());
        }
        cx.check_depth()?;
        let drivers = self.drivers(cx, template)?;
        let count = drivers[0].1.len();
        if drivers.iter().any(|(_, passes)| passes.len() != count) {
            return Err(self.refuse(cx, "incompatible ellipsis repetition lengths"));
        }
        let outer: Vec<_> =
            drivers.iter().map(|&(slot, _)| std::mem::replace(&mut self.bound[slot], Capture::Absent)).collect();
        for pass in 0..count {
            cx.poll()?;
            drivers.iter().for_each(|(slot, passes)| self.bound[*slot] = passes[pass].clone());
            self.item(cx, own, ellipses - 1, is_escaped, entries)?;
        }
        drivers.iter().zip(outer).for_each(|(&(slot, _), outer)| self.bound[slot] = outer);
        Ok(())
    }

    /// The variables that an ellipsis steps through, with their captures for each pass. They are those
    /// that repeat, or failing that, those that hold a list.
    fn drivers(&self, cx: &mut Context<'v>, template: Value<'v>) -> Result<Vec<(Slot, Vec<Capture<'v>>)>> {
        let mut slots = BTreeSet::new();
        self.collect(cx, template, &mut slots)?;
        let repeats = |&slot: &Slot| matches!(self.bound[slot], Capture::Passes(_));
        if slots.iter().any(repeats) {
            slots.retain(repeats);
        }
        let passes = |slot: Slot| {
            let list = match &self.bound[slot] {
                Capture::Passes(passes) | Capture::Run(passes) => return Some((slot, passes.clone())),
                Capture::Item(cell) => Datum::open(cx, cell.car(cx)),
                Capture::Tail(rest) => *rest,
                Capture::Absent | Capture::Group(_) => return None,
            };
            let spine = Spine::of(cx, list);
            spine.is_proper(cx).then(|| (slot, spine.cells.into_iter().map(Capture::Item).collect()))
        };
        let drivers: Vec<_> = slots.into_iter().filter_map(passes).collect();
        let refusal = "template ellipsis follows no pattern variable; write a literal ellipsis as (... ...)";
        if drivers.is_empty() { Err(self.refuse(cx, refusal)) } else { Ok(drivers) }
    }

    /// Gathers the variables that a template uses.
    fn collect(&self, cx: &mut Context<'v>, template: Value<'v>, slots: &mut BTreeSet<Slot>) -> Result<()> {
        cx.check_depth()?;
        cx.poll()?;
        let spine = finite_spine(cx, template)?;
        if spine.cells.first().is_some_and(|head| is_symbol(cx, head.car(cx), RAW)) {
            return Ok(());
        }
        slots.extend(self.slot_of(cx, spine.tail));
        spine.items(cx).into_iter().try_for_each(|item| self.collect(cx, item, slots))
    }
}
