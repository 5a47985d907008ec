//! The methods of lists that go through the items, most of them with a lambda.

use heddle::bytecode::CompareOp;
use heddle::sort::merge_sort;
use heddle::*;

use super::list::part;
use crate::lang::kiwi::runtime::call_leniently;
use crate::lang::kiwi::value::{self, Callable, Integer, compare, integer_of, printed};

/// Visits each item, with its index, until the action gives true, and returns where that was. The
/// list may change meanwhile.
#[inline]
pub(crate) fn visit(
    cx: &mut Context,
    list: List,
    mut action: impl for<'w> FnMut(&mut Context<'w>, Value<'w>, usize) -> Result<bool>,
) -> Result<Option<usize>> {
    for index in 0.. {
        cx.poll()?;
        match cx.scope(|cx| list.get(cx, index).map(|item| action(cx, item, index)).transpose())? {
            Some(true) => return Ok(Some(index)),
            Some(false) => {}
            None => break,
        }
    }
    Ok(None)
}

impl Callable<'_> {
    /// Whether it gives something true for these arguments.
    #[inline]
    pub fn accepts(self, cx: &mut Context, args: &[Value]) -> Result<bool> {
        let answer = call_leniently(cx, self.0, args)?;
        cx.is_true(answer)
    }
}

/// The items for which a test gives the wanted answer.
pub(crate) fn select<'v>(cx: &mut Context<'v>, list: List, test: Callable, wanted: bool) -> Result<List<'v>> {
    let selected = List::new(cx, &[]);
    visit(cx, list, |cx, item, _| {
        if test.accepts(cx, &[item])? == wanted {
            selected.push(cx, item)?;
        }
        Ok(false)
    })?;
    Ok(selected)
}

/// The first item that no later one beats.
fn extreme<'v>(cx: &mut Context<'v>, list: List, beats: CompareOp) -> Result<Option<Value<'v>>> {
    cx.spend(list.len(cx));
    let mut best = 0;
    for index in 1..list.len(cx) {
        if cx.scope(|cx| compare(cx, beats, cx.pin(list.items(cx)[index]), cx.pin(list.items(cx)[best])))? {
            best = index;
        }
    }
    Ok(list.get(cx, best))
}

#[natives]
impl Callbacks {
    fn each(cx: &mut Context, this: List, lambda: Callable) -> Result<()> {
        visit(cx, this, |cx, item, index| call_leniently(cx, lambda.0, &[item, index.into_value(cx)]).map(|_| false))
            .map(drop)
    }

    fn map<'v>(cx: &mut Context<'v>, this: List, lambda: Callable) -> Result<List<'v>> {
        let mapped = List::new(cx, &[]);
        mapped.reserve(cx, this.len(cx))?;
        visit(cx, this, |cx, item, _| {
            let result = call_leniently(cx, lambda.0, &[item])?;
            mapped.push(cx, result).map(|()| false)
        })?;
        Ok(mapped)
    }

    fn filter<'v>(cx: &mut Context<'v>, this: List, lambda: Callable) -> Result<List<'v>> {
        select(cx, this, lambda, true)
    }

    pub fn all(cx: &mut Context, this: List, predicate: Callable) -> Result<bool> {
        Ok(visit(cx, this, |cx, item, _| Ok(!predicate.accepts(cx, &[item])?))?.is_none())
    }

    fn none(cx: &mut Context, this: List, lambda: Callable) -> Result<bool> {
        Ok(select(cx, this, lambda, true)?.len(cx) == 0)
    }

    /// A lambda that gives null keeps the accumulator, which it may have changed in place.
    fn reduce<'v>(cx: &mut Context<'v>, this: List, accumulator: Value, lambda: Callable) -> Result<Value<'v>> {
        let total = cx.root(accumulator);
        visit(cx, this, |cx, item, _| {
            if let Some(next) = call_leniently(cx, lambda.0, &[total.get(cx), item])?.some() {
                total.set(cx, next);
            }
            Ok(false)
        })?;
        Ok(total.get(cx))
    }

    /// Sorts in place. A lambda tells whether its first argument comes before its second.
    fn sort<'v>(cx: &mut Context<'v>, this: List<'v>, lambda: Option<Callable>) -> Result<List<'v>> {
        let Some(is_before) = lambda else { return value::sort(cx, this).map(|()| this) };
        cx.reserve(this.len(cx), 3 * size_of::<Value>())?;
        let mut items = cx.pin_all(this.items(cx));
        merge_sort(&mut items, |one, other| {
            cx.scope(|cx| cx.poll().and_then(|()| is_before.accepts(cx, &[one, other])))
        })?;
        *this.items_mut(cx) = items;
        Ok(this)
    }

    /// The sum of the numbers. Anything else is passed over.
    fn sum<'v>(cx: &Context<'v>, this: List) -> Value<'v> {
        let items = this.items(cx);
        cx.spend(items.len());
        if items.iter().any(|item| item.as_float().is_some()) {
            return Value::float(items.iter().filter_map(|&item| value::number_of(item)).fold(0.0, |sum, it| sum + it));
        }
        let sum: i128 = items.iter().filter_map(|&item| integer_of(item)).map(i128::from).sum();
        *cx.int(sum.clamp(i64::MIN.into(), i64::MAX.into()))
    }

    fn min<'v>(cx: &mut Context<'v>, this: List) -> Result<Option<Value<'v>>> {
        extreme(cx, this, CompareOp::Lt)
    }

    fn max<'v>(cx: &mut Context<'v>, this: List) -> Result<Option<Value<'v>>> {
        extreme(cx, this, CompareOp::Gt)
    }

    fn skip<'v>(cx: &mut Context<'v>, this: List, n: Integer) -> Result<List<'v>> {
        part(cx, this, n.0.clamp(0, this.len(cx) as i64) as usize..this.len(cx))
    }

    fn take<'v>(cx: &mut Context<'v>, this: List, n: Integer) -> Result<List<'v>> {
        part(cx, this, 0..n.0.clamp(0, this.len(cx) as i64) as usize)
    }

    /// The hashmaps that have a field, by the printed form of its value.
    fn group_by_field<'v>(cx: &mut Context<'v>, this: List, field: Name) -> Result<Dict<'v>> {
        let groups = Dict::new(cx);
        visit(cx, this, |cx, row, _| {
            if let Some(value) = Dict::exact(row).and_then(|row| row.get_name(cx, field)) {
                let key = printed(cx, value)?;
                match groups.get(cx, *key)?.and_then(List::exact) {
                    Some(group) => group.push(cx, row)?,
                    None => groups.insert(cx, *key, *List::new(cx, &[row]))?,
                }
            }
            Ok(false)
        })?;
        Ok(groups)
    }
}
