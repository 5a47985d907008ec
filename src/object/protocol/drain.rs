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
    /// Drops it, if it is this boolean.
    Skipping(bool),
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

    /// [`Context::for_each`] for a reduction. The visitor tells whether visiting more small integers and
    /// floats would have no effect that guest code can see. While it says so, a generator may run ahead of it.
    #[inline]
    pub fn reduce(
        &mut self,
        iterable: Value,
        mut visit: impl for<'w> FnMut(&mut Context<'w>, Value<'w>) -> Result<bool>,
    ) -> Result<()> {
        if plain_generator(iterable).is_none() {
            return self.for_each(iterable, |cx, item| visit(cx, item).map(drop));
        }
        let (batch, mut may_run_ahead) = (List::new(self, &[]), false);
        loop {
            let has_ended = self.scope(|cx| {
                let item = if may_run_ahead {
                    batch.reserve(cx, BATCH)?;
                    cx.next_past(iterable, Outlet::Numbers(batch))?
                } else {
                    cx.next(iterable)?
                };
                for index in 0..batch.len(cx) {
                    let number = batch.items(cx)[index].raw();
                    visit(cx, number)?;
                }
                batch.body_mut(cx).items.clear();
                may_run_ahead = item.map_or(Ok(false), |item| visit(cx, item))?;
                Ok(item.is_none())
            })?;
            if has_ended {
                return Ok(());
            }
        }
    }
}
