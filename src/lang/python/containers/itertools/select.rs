//! The iterators that pass on some of the items of another.

use heddle::*;

use super::iterator_class;
use crate::lang::python::containers::members::{or_end, refuse_keywords};

/// The next item of an iterator that passes a test, or the end.
fn first_passing<'v>(
    cx: &mut Context<'v>,
    iterator: Value,
    mut passes: impl FnMut(&mut Context, Value) -> Result<bool>,
) -> Result<Step<'v>> {
    cx.retry(|cx| match cx.next(iterator)? {
        Some(item) => Ok(passes(cx, item)?.then_some(Step::done(item))),
        None => Ok(Some(Step::done(Value::UNBOUND))),
    })
}

fn satisfies(cx: &mut Context, predicate: Value, item: Value) -> Result<bool> {
    cx.call(predicate, &[item]).and_then(|verdict| cx.is_true(verdict))
}

/// Declares an iterator that is made from a predicate and an iterable, given its `__next__`.
macro_rules! by_predicate {
    ($class:ident = $name:literal, $record:ident, $table:ident, $next:ident) => {
        #[record($class)]
        struct $record<'v> {
            predicate: Value<'v>,
            iterator: Value<'v>,
            /// Whether the predicate has been false, for those that then change their ways.
            has_turned: bool,
        }

        iterator_class!($class = $name, $record, $table);

        #[natives]
        impl $table {
            fn __new__<'v>(
                cx: &mut Context<'v>,
                cls: Class<'v>,
                predicate: Value<'v>,
                iterable: Value<'v>,
                keywords: Keywords<'_, 'v>,
            ) -> Result<$record<'v>> {
                refuse_keywords(cx, cls, &$class, keywords)?;
                let iterator = cx.iter(iterable)?;
                $record::create_as(cx, cls, &[predicate, iterator])
            }

            #[intrinsic(Next)]
            fn __next__<'v>(cx: &mut Context<'v>, this: $record<'v>) -> Result<Step<'v>> {
                $next(cx, this)
            }
        }
    };
}

by_predicate!(FILTER_FALSE = "filterfalse", FilterFalse, FilterFalseMembers, next_false);
by_predicate!(DROP_WHILE = "dropwhile", DropWhile, DropWhileMembers, next_after_dropping);
by_predicate!(TAKE_WHILE = "takewhile", TakeWhile, TakeWhileMembers, next_taken);

fn next_false<'v>(cx: &mut Context<'v>, this: FilterFalse) -> Result<Step<'v>> {
    let predicate = this.predicate(cx);
    first_passing(cx, this.iterator(cx), |cx, item| {
        Ok(!if predicate.is_none() { cx.is_true(item)? } else { satisfies(cx, predicate, item)? })
    })
}

fn next_after_dropping<'v>(cx: &mut Context<'v>, this: DropWhile) -> Result<Step<'v>> {
    if this.has_turned(cx) {
        return cx.start_next(this.iterator(cx));
    }
    first_passing(cx, this.iterator(cx), |cx, item| {
        satisfies(cx, this.predicate(cx), item).map(|drops| !drops).inspect(|&turns| this.set_has_turned(cx, turns))
    })
}

fn next_taken<'v>(cx: &mut Context<'v>, this: TakeWhile) -> Result<Step<'v>> {
    if !this.has_turned(cx)
        && let Some(item) = cx.next(this.iterator(cx))?
    {
        if satisfies(cx, this.predicate(cx), item)? {
            return Ok(Step::done(item));
        }
        this.set_has_turned(cx, true);
    }
    Ok(Step::done(Value::UNBOUND))
}

#[record(COMPRESS)]
struct Compress<'v> {
    data: Value<'v>,
    selectors: Value<'v>,
}

iterator_class!(COMPRESS = "compress", Compress, CompressMembers);

#[natives]
impl CompressMembers {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] data: Value<'v>,
        #[named] selectors: Value<'v>,
    ) -> Result<Compress<'v>> {
        let iterators = [cx.iter(data)?, cx.iter(selectors)?];
        Compress::create_as(cx, cls, &iterators)
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Compress<'v>) -> Result<Step<'v>> {
        cx.retry(|cx| {
            if let Some(item) = cx.next(this.data(cx))?
                && let Some(selector) = cx.next(this.selectors(cx))?
            {
                return Ok(cx.is_true(selector)?.then_some(Step::done(item)));
            }
            Ok(Some(Step::done(Value::UNBOUND)))
        })
    }
}

#[record(ISLICE)]
struct Islice<'v> {
    /// None once it has ended.
    iterator: Value<'v>,
    /// How many items the iterator has given.
    consumed: i64,
    /// The index of the next item to pass on.
    next: i64,
    stop: Option<i64>,
    step: i64,
}

iterator_class!(ISLICE = "islice", Islice, IsliceMembers);

/// A bound of an `islice`, which is none or an integer from `least` up.
fn bound(cx: &mut Context, value: Option<Value>, least: i64, complaint: &str) -> Result<Option<i64>> {
    let Some(value) = value.and_then(Value::some) else { return Ok(None) };
    let bound = cx.try_index(value)?.and_then(Int::to_i64).filter(|&bound| bound >= least);
    bound.map(Some).ok_or_else(|| cx.value_error(complaint))
}

impl Islice<'_> {
    fn advance<'v>(self, cx: &mut Context<'v>, iterator: Value) -> Result<Option<Value<'v>>> {
        let (next, stop) = (self.next(cx), self.stop(cx).unwrap_or(i64::MAX));
        for _ in self.consumed(cx)..next {
            if cx.scope(|cx| cx.poll().and_then(|()| Ok(cx.next(iterator)?.is_none())))? {
                return Ok(None);
            }
        }
        if next >= stop {
            return Ok(None);
        }
        self.set_consumed(cx, next + 1);
        self.set_next(cx, next.saturating_add(self.step(cx)).min(stop));
        cx.next(iterator)
    }
}

#[natives]
impl IsliceMembers {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        iterable: Value<'v>,
        first: Value<'v>,
        stop: Option<Value<'v>>,
        step: Option<Value<'v>>,
        keywords: Keywords<'_, 'v>,
    ) -> Result<Islice<'v>> {
        refuse_keywords(cx, cls, &ISLICE, keywords)?;
        let (start, stop) = stop.map_or((None, first), |stop| (Some(first), stop));
        let stop =
            bound(cx, Some(stop), 0, "Stop argument for islice() must be None or an integer: 0 <= x <= sys.maxsize.")?;
        let start = bound(cx, start, 0, "Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize.")?;
        let step = bound(cx, step, 1, "Step for islice() must be a positive integer or None.")?;
        let iterator = cx.iter(iterable)?;
        let [start, stop, step] = [start.or(Some(0)), stop, step.or(Some(1))].map(|bound| bound.into_value(cx));
        Islice::create_as(cx, cls, &[iterator, Value::int(0), start, stop, step])
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Islice<'v>) -> Result<Value<'v>> {
        let item = this.iterator(cx).some().map_or(Ok(None), |iterator| this.advance(cx, iterator));
        if !matches!(item, Ok(Some(_))) {
            this.set_iterator(cx, ());
        }
        item.map(or_end)
    }
}
