//! Iteration. An iterator's end is [`Value::UNBOUND`], so no exception is made for it.

use std::ops::ControlFlow;

use crate::bytecode::FunctionKind;
use crate::object::*;
use crate::record;

/// The iterator over an object that has `__getitem__` and no `__iter__`.
#[record(classes::INDEXER)]
pub struct Indexer<'v> {
    /// The object, or none once it is exhausted.
    source: Value<'v>,
    /// The next index.
    position: i64,
}

impl<'v> Indexer<'v> {
    /// Starts to fetch the next item.
    pub fn start_next(self, cx: &mut Context<'v>) -> Result<Step<'v>> {
        let Some(source) = self.source(cx).some() else { return Ok(Step::done(Value::UNBOUND)) };
        cx.start_get_item(source, *cx.int(self.position(cx))).then(cx, &[*self], |cx, item, [this, ..]| {
            let this = Indexer::from_slot(this);
            let item = cx.tolerate(item, &classes::INDEX_ERROR);
            let item = cx.tolerate(item, &classes::STOP_ITERATION)?.flatten();
            match item {
                Some(_) => this.set_position(cx, this.position(cx) + 1),
                None => this.set_source(cx, ()),
            }
            Ok(Step::done(item.unwrap_or(Value::UNBOUND)))
        })
    }
}

pub(super) fn plain_generator(value: Value) -> Option<Generator> {
    Generator::exact(value).filter(|generator| generator.flavor() == FunctionKind::Generator)
}

impl<'v> Context<'v> {
    /// Starts `iter(iterable)`.
    pub fn start_iter(&mut self, iterable: Value) -> Result<Step<'v>> {
        if let Some(cursor) = Cursor::over(self, self.stand_in(iterable, Special::Iter)) {
            return Ok(Step::done(*cursor));
        } else if iterable.kind() == Kind::Cursor || plain_generator(iterable).is_some() {
            return iterable.into_step(self);
        }
        match self.lookup_special(iterable, Special::Iter) {
            Some(method)
                if Function::exact(method)
                    .is_some_and(|method| method.body(self).code.bytecode().kind == FunctionKind::Generator) =>
            {
                self.start_member(method, iterable, Args::new(&[]))
            }
            Some(method) if !method.is_none() => {
                self.start_member(method, iterable, Args::new(&[])).then(self, &[], |cx, iterator, _| match iterator? {
                    iterator if cx.is_iterator(iterator) => Ok(Step::done(iterator)),
                    other => {
                        Err(cx.type_error(format!("iter() returned non-iterator of type '{}'", cx.type_name(other))))
                    }
                })
            }
            _ if self.is_iterable(iterable) => Ok(Step::done(*Indexer::create(self, &[iterable, Value::int(0)]))),
            _ => Err(self.type_error(format!("'{}' object is not iterable", self.type_name(iterable)))),
        }
    }

    /// `iter(iterable)`.
    pub fn iter(&mut self, iterable: Value) -> Result<Value<'v>> {
        let step = self.start_iter(iterable)?;
        self.finish(step)
    }

    /// Whether a value's class has a method for iterating over it.
    pub fn is_iterable(&self, value: Value) -> bool {
        match self.lookup_special(value, Special::Iter) {
            Some(method) => !method.is_none(),
            None => self.lookup_special(value, Special::GetItem).is_some(),
        }
    }

    /// Whether a value is an iterator.
    pub fn is_iterator(&self, value: Value) -> bool {
        value.kind() == Kind::Cursor || self.lookup_special(value, Special::Next).is_some()
    }

    /// Starts to fetch an iterator's next item. At the end the result is [`Value::UNBOUND`].
    pub fn start_next(&mut self, iterator: Value) -> Result<Step<'v>> {
        if let Some(cursor) = Cursor::exact(iterator) {
            return Ok(Step::done(cursor.next(self)?.unwrap_or(Value::UNBOUND)));
        } else if let Some(generator) = plain_generator(iterator) {
            return generator.start_send(self, Value::NONE);
        }
        let Some(method) = self.lookup_special(iterator, Special::Next) else {
            return Err(self.type_error(format!("'{}' object is not an iterator", self.type_name(iterator))));
        };
        let step = match Native::exact(method).filter(|_| method.intrinsic() == Some(Intrinsic::Next)) {
            Some(native) => self.check_depth().and_then(|()| self.start_native(native, Args::new(&[iterator]))),
            None => self.start_member(method, iterator, Args::new(&[])),
        };
        step.then(self, &[], |cx, outcome, _| cx.item_or_end(outcome).map(Step::done))
    }

    /// Turns `StopIteration` into [`Value::UNBOUND`], and keeps its value for [`Context::take_returned`].
    #[inline]
    pub fn item_or_end(&mut self, outcome: Result<Value<'v>>) -> Result<Value<'v>> {
        outcome.or_else(|thrown| {
            let stop = self.catch(thrown, &classes::STOP_ITERATION)?;
            self.returned = StopIteration::from_slot(*stop).value(self).raw();
            Ok(Value::UNBOUND)
        })
    }

    /// The reverse of [`Context::item_or_end`].
    #[inline]
    pub fn item_or_stop(&mut self, item: Value<'v>) -> Result<Value<'v>> {
        item.bound().ok_or_else(|| {
            let result = self.take_returned();
            self.stop_iteration(result)
        })
    }

    /// The result of the iterator that has just ended.
    pub fn take_returned(&mut self) -> Value<'v> {
        let returned = std::mem::replace(&mut self.returned, Value::NONE);
        self.pin(returned)
    }

    /// Starts to send a value to a generator, a coroutine or an iterator. It ends as [`Context::start_next`] does.
    pub fn start_send(&mut self, receiver: Value, sent: Value) -> Result<Step<'v>> {
        self.returned = Value::NONE;
        if let Some(generator) = Generator::exact(receiver) {
            return generator.start_send(self, sent);
        } else if sent.is_none() && self.is_iterator(receiver) {
            return self.start_next(receiver);
        }
        let send = self.get_attr(receiver, self.name("send"))?;
        self.start_call(send, Args::new(&[sent]))
            .then(self, &[], |cx, outcome, _| cx.item_or_end(outcome).map(Step::done))
    }

    /// An iterator's next item.
    #[inline]
    pub fn next(&mut self, iterator: Value) -> Result<Option<Value<'v>>> {
        if let Some(cursor) = Cursor::exact(iterator) {
            return cursor.next(self);
        }
        if let Some(outcome) = plain_generator(iterator).and_then(|generator| self.run_generator(generator)) {
            return outcome.map(|item| self.pin(item).bound());
        }
        let step = self.start_next(iterator)?;
        self.finish(step).map(Value::bound)
    }

    /// Visits the items of an iterable until the visitor breaks. Each has a poll and a scope of its own.
    #[inline]
    pub fn try_for_each<T>(
        &mut self,
        iterable: Value,
        mut visit: impl for<'w> FnMut(&mut Context<'w>, Value<'w>) -> Result<ControlFlow<T>>,
    ) -> Result<Option<T>> {
        let iterator = self.iter(iterable)?;
        loop {
            self.poll()?;
            match self.scope(|cx| cx.next(iterator)?.map(|item| visit(cx, item)).transpose())? {
                Some(ControlFlow::Continue(())) => {}
                outcome => return Ok(outcome.and_then(ControlFlow::break_value)),
            }
        }
    }

    /// Visits every item of an iterable, on the terms of [`Context::try_for_each`].
    #[inline]
    pub fn for_each(
        &mut self,
        iterable: Value,
        mut visit: impl for<'w> FnMut(&mut Context<'w>, Value<'w>) -> Result<()>,
    ) -> Result<()> {
        self.try_for_each::<()>(iterable, |cx, item| visit(cx, item).map(ControlFlow::Continue)).map(drop)
    }

    /// Appends the items of an iterable to a list.
    pub fn extend(&mut self, list: List, iterable: Value) -> Result<()> {
        if let Some(len) = self.primitive_len(iterable) {
            list.reserve(self, len)?;
        }
        let items = match (List::exact(iterable), Tuple::exact(iterable)) {
            (Some(source), _) => Value::raw_slice(source.items(self)),
            (_, Some(source)) => Value::raw_slice(source.items()),
            _ => return self.append_each(list, iterable),
        };
        self.spend(items.len());
        // SAFETY: the list has room for the items, so even if they are its own they stay where they are.
        let items = unsafe { &*std::ptr::from_ref(items) };
        list.body_mut(self).items.extend_from_slice(items);
        Ok(())
    }

    /// A new list of the items of an iterable.
    pub fn list_of(&mut self, iterable: Value) -> Result<List<'v>> {
        let list = List::new(self, &[]);
        self.extend(list, iterable).map(|()| list)
    }

    /// A tuple of the items of an iterable.
    pub fn tuple_of(&mut self, iterable: Value) -> Result<Tuple<'v>> {
        if let Some(tuple) = Tuple::exact(iterable) {
            return Ok(tuple.pin(self));
        }
        let list = List::exact(iterable).map_or_else(|| self.list_of(iterable), Ok)?;
        self.reserve(list.len(self), size_of::<Raw>())?;
        Ok(Tuple::new(self, list.items(self)))
    }

    /// The items of an iterable that has to have `before` of them, or with `after`, at least the two together.
    pub fn unpack(&mut self, iterable: Value, before: usize, after: Option<usize>) -> Result<List<'v>> {
        if self.primitive_len(iterable).is_none() && !self.is_iterable(iterable) {
            return Err(self.type_error(format!("cannot unpack non-iterable {} object", self.type_name(iterable))));
        }
        let items = List::new(self, &[]);
        self.try_for_each(iterable, |cx, item| {
            items.push(cx, item)?;
            Ok(if after.is_none() && items.len(cx) > before {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        })?;
        let (got, wanted) = (items.len(self), before + after.unwrap_or(0));
        let size =
            self.primitive_len(iterable).filter(|_| matches!(iterable.kind(), Kind::List | Kind::Tuple | Kind::Dict));
        Err(self.value_error(match (after, size) {
            (Some(_), _) if got < wanted => {
                format!("not enough values to unpack (expected at least {wanted}, got {got})")
            }
            (None, _) if got < wanted => format!("not enough values to unpack (expected {wanted}, got {got})"),
            (None, Some(size)) if got > wanted => format!("too many values to unpack (expected {wanted}, got {size})"),
            (None, None) if got > wanted => format!("too many values to unpack (expected {wanted})"),
            _ => return Ok(items),
        }))
    }
}
