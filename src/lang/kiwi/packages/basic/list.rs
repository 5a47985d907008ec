//! The `list` package, whose functions are also methods of lists.

use heddle::*;

use crate::lang::kiwi::methods::{Callbacks, Lists, select, visit};
use crate::lang::kiwi::value::{Callable, integer_of};

fn position(cx: &mut Context, list: List, predicate: Callable) -> Result<Option<usize>> {
    visit(cx, list, |cx, item, _| predicate.accepts(cx, &[item]))
}

#[natives]
impl Searches {
    fn all(cx: &mut Context, this: List, predicate: Callable) -> Result<bool> {
        Callbacks::all(cx, this, predicate)
    }

    fn any(cx: &mut Context, this: List, predicate: Callable) -> Result<bool> {
        Ok(position(cx, this, predicate)?.is_some())
    }

    fn none(cx: &mut Context, this: List, predicate: Callable) -> Result<bool> {
        Ok(position(cx, this, predicate)?.is_none())
    }

    fn one(cx: &mut Context, this: List, predicate: Callable) -> Result<bool> {
        Ok(Self::count(cx, this, predicate)? == 1)
    }

    fn count(cx: &mut Context, this: List, predicate: Callable) -> Result<usize> {
        Ok(select(cx, this, predicate, true)?.len(cx))
    }

    fn reject<'v>(cx: &mut Context<'v>, this: List, predicate: Callable) -> Result<List<'v>> {
        select(cx, this, predicate, false)
    }

    /// The index of the first item that passes, or -1.
    fn find(cx: &mut Context, this: List, predicate: Callable) -> Result<i64> {
        Ok(position(cx, this, predicate)?.map_or(-1, |index| index as i64))
    }

    fn first_where<'v>(cx: &mut Context<'v>, this: List, predicate: Callable) -> Result<Option<Value<'v>>> {
        Ok(position(cx, this, predicate)?.and_then(|index| this.get(cx, index)))
    }

    fn last_where<'v>(cx: &mut Context<'v>, this: List, predicate: Callable) -> Result<Option<Value<'v>>> {
        cx.reserve(this.len(cx), size_of::<Value>())?;
        cx.spend(this.len(cx));
        Self::first_where(cx, List::from_vec(cx, this.items(cx).iter().rev().copied().collect()), predicate)
    }

    fn index_of(cx: &mut Context, this: List, value: Value) -> Result<i64> {
        Lists::index(cx, this, value)
    }

    fn last_index_of(cx: &mut Context, this: List, value: Value) -> Result<i64> {
        Lists::lastindex(cx, this, value)
    }

    fn is_unique(cx: &mut Context, this: List) -> Result<bool> {
        Ok(Lists::unique(cx, this)?.len(cx) == this.len(cx))
    }

    fn sum_integer(cx: &Context, this: List) -> i64 {
        cx.spend(this.len(cx));
        this.items(cx).iter().filter_map(|&item| integer_of(item)).fold(0, i64::saturating_add)
    }

    fn sum_float(cx: &Context, this: List) -> f64 {
        cx.spend(this.len(cx));
        this.items(cx).iter().filter_map(|item| item.as_float()).fold(0.0, |sum, float| sum + float)
    }
}
