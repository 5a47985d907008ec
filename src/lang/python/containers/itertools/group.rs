//! The iterators that gather items into groups: `batched`, `pairwise`, `zip_longest` and `groupby`.

use heddle::*;

use super::iterator_class;
use crate::lang::python::containers::members::{or_end, refuse_keywords};

#[record(BATCHED)]
struct Batched<'v> {
    /// None once it has ended.
    iterator: Value<'v>,
    size: usize,
    is_strict: bool,
}

iterator_class!(BATCHED = "batched", Batched, BatchedMembers);

#[natives]
impl BatchedMembers {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] iterable: Value<'v>,
        #[named] n: i64,
        #[named_only] strict: Option<bool>,
    ) -> Result<Batched<'v>> {
        if n < 1 {
            return Err(cx.value_error("n must be at least one"));
        }
        let iterator = cx.iter(iterable)?;
        Batched::create_as(cx, cls, &[iterator, *cx.int(n), Value::bool(strict.unwrap_or(false))])
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Batched<'v>) -> Result<Value<'v>> {
        let Some(iterator) = this.iterator(cx).some() else { return Ok(Value::UNBOUND) };
        let (batch, size) = (List::new(cx, &[]), this.size(cx));
        while batch.len(cx) < size {
            cx.poll()?;
            if cx.scope(|cx| cx.next(iterator)?.map(|item| batch.push(cx, item)).transpose())?.is_none() {
                break;
            }
        }
        let len = batch.len(cx);
        if len == size || (len > 0 && !this.is_strict(cx)) {
            return Ok(*cx.tuple_of(*batch)?);
        }
        this.set_iterator(cx, ());
        if len == 0 { Ok(Value::UNBOUND) } else { Err(cx.value_error("batched(): incomplete batch")) }
    }
}

#[record(PAIRWISE)]
struct Pairwise<'v> {
    /// None once it has ended.
    iterator: Value<'v>,
    /// Unbound at first.
    previous: Value<'v>,
}

iterator_class!(PAIRWISE = "pairwise", Pairwise, PairwiseMembers);

#[natives]
impl PairwiseMembers {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        iterable: Value<'v>,
        keywords: Keywords<'_, 'v>,
    ) -> Result<Pairwise<'v>> {
        refuse_keywords(cx, cls, &PAIRWISE, keywords)?;
        cx.iter(iterable).and_then(|iterator| Pairwise::create_as(cx, cls, &[iterator, Value::UNBOUND]))
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Pairwise<'v>) -> Result<Value<'v>> {
        if let Some(iterator) = this.iterator(cx).some()
            && let Some(first) = this.previous(cx).bound().map_or_else(|| cx.next(iterator), |first| Ok(Some(first)))?
            && let Some(second) = cx.next(iterator)?
        {
            this.set_previous(cx, second);
            return Ok(*Tuple::new(cx, &[first, second]));
        }
        this.set_iterator(cx, ());
        Ok(Value::UNBOUND)
    }
}

#[record(ZIP_LONGEST)]
struct ZipLongest<'v> {
    /// With none in place of each that has ended.
    iterators: List<'v>,
    filler: Value<'v>,
}

iterator_class!(ZIP_LONGEST = "zip_longest", ZipLongest, ZipLongestMembers);

#[natives]
impl ZipLongestMembers {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        iterables: &[Value<'v>],
        fillvalue: Option<Value<'v>>,
    ) -> Result<ZipLongest<'v>> {
        let iterators = iterables.iter().map(|&iterable| cx.iter(iterable)).collect::<Result<_>>()?;
        ZipLongest::create_as(cx, cls, &[*List::from_vec(cx, iterators), fillvalue.into_value(cx)])
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: ZipLongest<'v>) -> Result<Value<'v>> {
        let (iterators, filler) = (this.iterators(cx), this.filler(cx));
        let (mut row, mut has_item) = (cx.pin_all(iterators.items(cx)), false);
        for (index, cell) in row.iter_mut().enumerate() {
            let item = cell.some().map_or(Ok(None), |iterator| cx.next(iterator))?;
            if item.is_none() {
                iterators.items_mut(cx)[index] = Value::NONE;
            }
            (*cell, has_item) = (item.unwrap_or(filler), has_item || item.is_some());
        }
        Ok(or_end(has_item.then(|| *Tuple::new(cx, &row))))
    }
}

#[record(GROUP_BY)]
struct GroupBy<'v> {
    iterator: Value<'v>,
    /// None takes the items as their own keys.
    key_function: Value<'v>,
    /// The item that has been read and not passed on, or unbound.
    item: Value<'v>,
    /// The key of the last item that was read, or unbound.
    item_key: Value<'v>,
    /// The key of the last group, or unbound.
    group_key: Value<'v>,
    /// The one group that may still read.
    group: Value<'v>,
}

#[record(GROUP)]
struct Group<'v> {
    parent: GroupBy<'v>,
}

iterator_class!(GROUP_BY = "groupby", GroupBy, GroupByMembers);
iterator_class!(GROUP = "_grouper", Group, GroupMembers);

impl GroupBy<'_> {
    /// Reads one more item. Returns whether there was one.
    fn read(self, cx: &mut Context) -> Result<bool> {
        let Some(item) = cx.next(self.iterator(cx))? else { return Ok(false) };
        let key = self.key_function(cx).some().map_or(Ok(item), |function| cx.call(function, &[item]))?;
        self.set_item(cx, item);
        self.set_item_key(cx, key);
        Ok(true)
    }

    /// Whether the last item that was read belongs to the last group.
    fn continues_group(self, cx: &mut Context) -> Result<bool> {
        self.group_key(cx).bound().map_or(Ok(false), |key| cx.same_or_equal(key, self.item_key(cx)))
    }
}

#[natives]
impl GroupByMembers {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] iterable: Value<'v>,
        #[named] key: Option<Value<'v>>,
    ) -> Result<GroupBy<'v>> {
        let iterator = cx.iter(iterable)?;
        GroupBy::create_as(cx, cls, &[iterator, key.into_value(cx), Value::UNBOUND, Value::UNBOUND, Value::UNBOUND])
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: GroupBy<'v>) -> Result<Step<'v>> {
        this.set_group(cx, ());
        cx.retry(|cx| {
            if this.item(cx).bound().is_none() || this.continues_group(cx)? {
                return Ok((!this.read(cx)?).then_some(Step::done(Value::UNBOUND)));
            }
            let (key, group) = (this.item_key(cx), Group::create(cx, &[*this]));
            this.set_group_key(cx, key);
            this.set_group(cx, group);
            (key, group).into_step(cx).map(Some)
        })
    }
}

#[natives]
impl GroupMembers {
    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Group<'v>) -> Result<Value<'v>> {
        let parent = this.parent(cx);
        if !parent.group(cx).is(*this)
            || (parent.item(cx).bound().is_none() && !parent.read(cx)?)
            || !parent.continues_group(cx)?
        {
            return Ok(Value::UNBOUND);
        }
        let item = parent.item(cx);
        parent.set_item(cx, Value::UNBOUND);
        Ok(item)
    }
}
