//! Using up an iterable. A generator's items can reach an [`Outlet`] with no switch of frames.

use super::iterate::plain_generator;
use crate::object::*;

/// How many numbers a generator may yield before they are visited.
const BATCH: usize = 32;

/// What can be done with an item and cause no effect that the generator could tell from a native's.
#[derive(Clone, Copy)]
pub(crate) enum Outlet<'v> {
    /// Appends it, while the list has room.
    Items(List<'v>),
    /// The same for a small integer or a float.
    Numbers(List<'v>),
    /// Adds it to a small integer, if it is one or a boolean, and the sum is small.
    Sum(Cell<'v>),
    /// Drops it, if it is this boolean.
    Skipping(bool),
}

/// How far a generator may run ahead of a reduction, with no effect that guest code can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lookahead {
    /// Not at all.
    None,
    /// Past small integers and floats, which are visited later.
    Numbers,
    /// Past small integers and booleans, whose sum is visited in their place.
    Sum,
}

impl<'v> Context<'v> {
    /// The next item that the outlet does not take. It may take none.
    #[inline(always)]
    fn next_past(&mut self, iterator: Value, outlet: Outlet) -> Result<Option<Value<'v>>> {
        // A generator polls as it yields.
        let Some(generator) = plain_generator(iterator) else { return self.poll().and_then(|()| self.next(iterator)) };
        match self.run_generator_into(generator, outlet) {
            Some(outcome) => outcome.map(|item| self.pin(item).bound()),
            None => self.next(iterator),
        }
    }

    /// Appends each item of an iterable to a list, as it comes.
    pub(super) fn append_each(&mut self, list: List, iterable: Value) -> Result<()> {
        let iterator = self.iter(iterable)?;
        while self
            .scope(|cx| cx.next_past(iterator, Outlet::Items(list))?.map(|item| list.push(cx, item)).transpose())?
            .is_some()
        {}
        Ok(())
    }

    /// Whether some item of an iterable has this truth.
    pub fn finds_truth(&mut self, iterable: Value, wanted: bool) -> Result<bool> {
        let iterator = self.iter(iterable)?;
        loop {
            let truth = self.scope(|cx| {
                cx.next_past(iterator, Outlet::Skipping(!wanted))?.map(|item| cx.is_true(item)).transpose()
            })?;
            if truth != Some(!wanted) {
                return Ok(truth.is_some());
            }
        }
    }

    /// [`Context::for_each`] for a reduction. Each visit tells how far a generator may run before the next.
    #[inline]
    pub fn reduce(
        &mut self,
        iterable: Value,
        mut visit: impl for<'w> FnMut(&mut Context<'w>, Value<'w>) -> Result<Lookahead>,
    ) -> Result<()> {
        if plain_generator(iterable).is_none() {
            return self.for_each(iterable, |cx, item| visit(cx, item).map(drop));
        }
        let (batch, mut lookahead) = (List::new(self, &[]), Some(Lookahead::None));
        while let Some(allowed) = lookahead {
            lookahead = self.scope(|cx| {
                let item = match allowed {
                    Lookahead::None => cx.next(iterable)?,
                    Lookahead::Numbers => {
                        batch.reserve(cx, BATCH)?;
                        let item = cx.next_past(iterable, Outlet::Numbers(batch))?;
                        (0..batch.len(cx)).try_for_each(|index| visit(cx, batch.items(cx)[index].raw()).map(drop))?;
                        batch.body_mut(cx).items.clear();
                        item
                    }
                    Lookahead::Sum => {
                        let total = Cell::new(cx, Some(Value::int(0)));
                        let item = cx.next_past(iterable, Outlet::Sum(total))?;
                        visit(cx, total.body(cx).value)?;
                        item
                    }
                };
                item.map(|item| visit(cx, item)).transpose()
            })?;
        }
        Ok(())
    }
}
