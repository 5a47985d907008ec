//! The module `heapq`. Programs print their heaps, so items move as they do in CPython.

use heddle::*;

use super::members::{OwnIterator, export_public_names};
use super::sort::{is_less, quick_order, sort_keyed};
use crate::lang::python::ModuleDef;

pub(super) static MODULE: ModuleDef = ModuleDef {
    functions: &[MinHeaps::ALL, MaxHeaps::ALL, Functions::ALL],
    finish: export_public_names,
    ..ModuleDef::new("heapq", "Priority queues kept in lists.")
};

/// A list in which each item comes out no later than its two children.
#[derive(Clone, Copy)]
struct Heap<'v> {
    list: List<'v>,
    largest_first: bool,
}

impl Heap<'_> {
    fn precedes(self, cx: &mut Context, one: Value, other: Value) -> Result<bool> {
        if self.largest_first { is_less(cx, other, one) } else { is_less(cx, one, other) }
    }

    /// The same by index. Guest code must leave the length as it is.
    #[inline(always)]
    fn precedes_at(self, cx: &mut Context, one: usize, other: usize) -> Result<bool> {
        let (items, len) = (self.list.items(cx), self.list.len(cx));
        if let Some(order) = quick_order(items[one], items[other]) {
            return Ok(if self.largest_first { order.is_gt() } else { order.is_lt() });
        }
        let precedes = cx.scope(|cx| {
            let [one, other] = [one, other].map(|index| cx.pin(self.list.items(cx)[index]));
            cx.poll().and_then(|()| self.precedes(cx, one, other))
        })?;
        let is_intact = self.list.len(cx) == len;
        if is_intact {
            Ok(precedes)
        } else {
            Err(cx.error(&classes::RUNTIME_ERROR, "list changed size during iteration"))
        }
    }

    /// Moves an item towards the root, as far as `top`.
    fn lift(self, cx: &mut Context, mut index: usize, top: usize) -> Result<()> {
        while index > top && self.precedes_at(cx, index, (index - 1) / 2)? {
            self.list.items_mut(cx).swap(index, (index - 1) / 2);
            index = (index - 1) / 2;
        }
        Ok(())
    }

    /// Moves an item down to a leaf and lifts it from there, which saves comparisons, since most belong low.
    fn settle(self, cx: &mut Context, top: usize) -> Result<()> {
        let (mut index, len) = (top, self.list.len(cx));
        while index < len / 2 {
            let left = 2 * index + 1;
            let child = left + usize::from(left + 1 < len && !self.precedes_at(cx, left, left + 1)?);
            self.list.items_mut(cx).swap(index, child);
            index = child;
        }
        self.lift(cx, index, top)
    }

    fn build(self, cx: &mut Context) -> Result<()> {
        (0..self.list.len(cx) / 2).rev().try_for_each(|top| cx.poll().and_then(|()| self.settle(cx, top)))
    }

    fn push(self, cx: &mut Context, item: Value) -> Result<()> {
        self.list.push(cx, item)?;
        self.lift(cx, self.list.len(cx) - 1, 0)
    }

    fn root<'v>(self, cx: &Context<'v>) -> Result<Value<'v>> {
        self.list.get(cx, 0).ok_or_else(|| cx.error(&classes::INDEX_ERROR, "index out of range"))
    }

    fn pop<'v>(self, cx: &mut Context<'v>) -> Result<Value<'v>> {
        let root = self.root(cx)?;
        self.list.items_mut(cx).swap_remove(0);
        self.settle(cx, 0).map(|()| root)
    }

    fn replace<'v>(self, cx: &mut Context<'v>, item: Value) -> Result<Value<'v>> {
        let root = self.root(cx)?;
        self.list.items_mut(cx)[0] = item;
        self.settle(cx, 0).map(|()| root)
    }

    fn push_pop<'v>(self, cx: &mut Context<'v>, item: Value<'v>) -> Result<Value<'v>> {
        match self.list.get(cx, 0) {
            Some(root) if self.precedes(cx, root, item)? => self.replace(cx, item),
            _ => Ok(item),
        }
    }
}

macro_rules! heaps {
    ($table:ident, $largest_first:literal, $heapify:ident $push:ident $pop:ident $replace:ident $push_pop:ident) => {
        #[natives]
        impl $table {
            /// Rearranges a list into a heap, in linear time.
            fn $heapify<'v>(cx: &mut Context<'v>, list: List<'v>) -> Result<()> {
                Heap { list, largest_first: $largest_first }.build(cx)
            }

            /// Adds an item to a heap.
            fn $push<'v>(cx: &mut Context<'v>, list: List<'v>, item: Value<'v>) -> Result<()> {
                Heap { list, largest_first: $largest_first }.push(cx, item)
            }

            /// Takes the top item out of a heap.
            fn $pop<'v>(cx: &mut Context<'v>, list: List<'v>) -> Result<Value<'v>> {
                Heap { list, largest_first: $largest_first }.pop(cx)
            }

            /// Takes the top item out of a heap, and then adds an item.
            fn $replace<'v>(cx: &mut Context<'v>, list: List<'v>, item: Value<'v>) -> Result<Value<'v>> {
                Heap { list, largest_first: $largest_first }.replace(cx, item)
            }

            /// Adds an item to a heap, and then takes the top item out.
            fn $push_pop<'v>(cx: &mut Context<'v>, list: List<'v>, item: Value<'v>) -> Result<Value<'v>> {
                Heap { list, largest_first: $largest_first }.push_pop(cx, item)
            }
        }
    };
}

heaps!(MinHeaps, false, heapify heappush heappop heapreplace heappushpop);
heaps!(MaxHeaps, true, heapify_max heappush_max heappop_max heapreplace_max heappushpop_max);

/// The first `count` items of a stable sort. It holds a few times that many, and sorts them now and then.
fn select<'v>(
    cx: &mut Context<'v>,
    count: i64,
    iterable: Value,
    key: Option<Value>,
    largest_first: bool,
) -> Result<List<'v>> {
    let (keys, items, count) = (List::new(cx, &[]), List::new(cx, &[]), count.max(0) as usize);
    let prune = |cx: &mut Context| {
        cx.reserve(keys.len(cx), 8 * size_of::<Value>())?;
        let mut keyed: Vec<_> = cx.pin_all(keys.items(cx)).into_iter().zip(cx.pin_all(items.items(cx))).collect();
        sort_keyed(cx, &mut keyed, largest_first)?;
        keyed.truncate(count);
        let (best_keys, best_items) = keyed.into_iter().unzip();
        *keys.items_mut(cx) = best_keys;
        *items.items_mut(cx) = best_items;
        Ok(())
    };
    if count == 0 {
        return Ok(items);
    }
    let mut is_pruned = false;
    cx.for_each(iterable, |cx, item| {
        let rank = key.map_or(Ok(item), |key| cx.call(key, &[item]))?;
        if let Some(worst) = keys.get(cx, count - 1).filter(|_| is_pruned)
            && !(Heap { list: keys, largest_first }).precedes(cx, rank, worst)?
        {
            return Ok(());
        }
        keys.push(cx, rank)?;
        items.push(cx, item)?;
        if items.len(cx) / 2 > count.max(16) {
            is_pruned = true;
            prune(cx)?;
        }
        Ok(())
    })?;
    prune(cx).map(|()| items)
}

/// What `merge` gives.
#[record(MERGE)]
struct Merge<'v> {
    /// The iterables, until the first item is asked for.
    sources: Option<Tuple<'v>>,
    /// For each iterator that has not ended: its item's key, a number that breaks ties, the item, and itself.
    entries: List<'v>,
    key: Value<'v>,
    largest_first: bool,
}

static MERGE: ClassDef = ClassDef::new("merge")
    .module("heapq")
    .fields(Merge::FIELDS)
    .members(&[MergeMembers::ALL, OwnIterator::ALL])
    .sealed();

impl Merge<'_> {
    /// The entry for an iterator's next item.
    fn read<'v>(self, cx: &mut Context<'v>, iterator: Value, order: Value) -> Result<Option<Value<'v>>> {
        let Some(item) = cx.next(iterator)? else { return Ok(None) };
        let rank = self.key(cx).some().map_or(Ok(item), |key| cx.call(key, &[item]))?;
        Ok(Some(*Tuple::new(cx, &[rank, order, item, iterator])))
    }
}

#[natives]
impl MergeMembers {
    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Merge<'v>) -> Result<Value<'v>> {
        let heap = Heap { list: this.entries(cx), largest_first: this.largest_first(cx) };
        let top = |cx: &Context<'v>| heap.list.get(cx, 0).map(|entry| Tuple::from_slot(entry).items());
        if let Some(sources) = this.sources(cx) {
            this.set_sources(cx, ());
            for (&source, index) in sources.items().iter().zip(0_i64..) {
                let (iterator, order) = (cx.iter(source)?, cx.int(if heap.largest_first { -index } else { index }));
                if let Some(entry) = this.read(cx, iterator, *order)? {
                    heap.push(cx, entry)?;
                }
            }
        } else if let Some(&[_, order, _, iterator]) = top(cx) {
            match this.read(cx, iterator, order)? {
                Some(entry) => heap.replace(cx, entry)?,
                None => heap.pop(cx)?,
            };
        }
        Ok(top(cx).map_or(Value::UNBOUND, |entry| entry[2]))
    }
}

#[natives]
impl Functions {
    /// An iterator over the items of some sorted iterables, in order.
    fn merge<'v>(
        cx: &Context<'v>,
        iterables: &[Value<'v>],
        key: Option<Value<'v>>,
        reverse: Option<bool>,
    ) -> Merge<'v> {
        let (sources, entries) = (Tuple::new(cx, iterables), List::new(cx, &[]));
        Merge::create(cx, &[*sources, *entries, key.into_value(cx), Value::bool(reverse.unwrap_or(false))])
    }

    /// A list of the `n` smallest items of an iterable, from the smallest.
    fn nsmallest<'v>(
        cx: &mut Context<'v>,
        #[named] n: Clamped,
        #[named] iterable: Value<'v>,
        #[named] key: OrNone<Value<'v>>,
    ) -> Result<List<'v>> {
        select(cx, n.0, iterable, key.0, false)
    }

    /// A list of the `n` largest items of an iterable, from the largest.
    fn nlargest<'v>(
        cx: &mut Context<'v>,
        #[named] n: Clamped,
        #[named] iterable: Value<'v>,
        #[named] key: OrNone<Value<'v>>,
    ) -> Result<List<'v>> {
        select(cx, n.0, iterable, key.0, true)
    }
}
