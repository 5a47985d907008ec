//! Making lists of pairs, and taking them and other sequences apart.

use heddle::*;

use crate::lang::koskari::data::{self, Datum, PAIR, Pair, Spine};
use crate::lang::python::objects::Collection;

fn opened<'v>(cx: &Context<'v>, items: impl IntoIterator<Item = Value<'v>>) -> Value<'v> {
    *Tuple::new(cx, &items.into_iter().map(|item| Datum::open(cx, item)).collect::<Vec<_>>())
}

#[natives]
impl Helpers {
    /// Cells for the items of a list, in front of a tail.
    fn link_cells<'v>(cx: &mut Context<'v>, cars: List<'v>, tail: Value<'v>, is_bracketed: bool) -> Result<Value<'v>> {
        cx.reserve(cars.len(cx), Pair::BYTES)?;
        Ok(data::list_with_tail(cx, cars.items(cx), tail, is_bracketed))
    }

    /// The error to raise for the one that `car` or `cdr` has met.
    fn refuse_half<'v>(cx: &mut Context<'v>, failure: Exception<'v>) -> Exception<'v> {
        let Some(missing) = AttributeError::of(cx, *failure) else { return failure };
        let half = if Str::of(missing.name(cx)).is_some_and(|name| name.text() == data::CAR) { "CAR" } else { "CDR" };
        let found = if data::is_nil(cx, missing.obj(cx)) { cx.str("nil") } else { cx.type_name(missing.obj(cx)) };
        let message = format!("{half} at index 0 of 1 requires a non-nil pair, got {found}");
        Exception::new(cx, &classes::TYPE_ERROR, &[*cx.str(message)])
    }

    /// The items of a sequence or a proper list, outside any datums. There are none if it is neither, or is over the limit.
    #[intrinsic(Domestic)]
    fn match_items<'v>(cx: &mut Context<'v>, subject: Value<'v>, limit: Option<i64>) -> Result<Option<Value<'v>>> {
        let limit = limit.map_or(usize::MAX, |limit| limit as usize);
        if cx.is_a(subject, &PAIR) {
            let spine = Spine::of(cx, subject);
            return Ok(spine.is_proper(cx).then(|| opened(cx, spine.items(cx))));
        }
        let is_plain = cx.stored_items(subject).is_some();
        if !(is_plain || Collection::Sequence.includes(cx, subject)) || cx.len(subject)? > limit {
            return Ok(None);
        }
        let items = if is_plain { subject } else { *cx.tuple_of(subject)? };
        let all = cx.stored_items(items).unwrap_or_default();
        cx.spend(size_of_val(all));
        let has_datums = all.iter().any(|&item| Datum::of(cx, item).is_some());
        Ok(Some(if has_datums { opened(cx, cx.pin_all(all)) } else { items }))
    }

    /// The items from `start` on, but for the last so many. The whole tail of a list of pairs is in one datum.
    fn match_rest<'v>(cx: &mut Context<'v>, subject: Value<'v>, start: i64, after: i64) -> Result<Value<'v>> {
        let between = |count: usize| (start as usize).min(count)..count.saturating_sub(after as usize);
        if !cx.is_a(subject, &PAIR) {
            let items = cx.tuple_of(subject)?.items();
            return Ok(*Tuple::new(cx, items.get(between(items.len())).unwrap_or_default()));
        } else if after == 0 {
            let tail = (0..start).fold(subject, |list, _| Pair::of(cx, list).map_or(list, |cell| cell.cdr(cx)));
            return Ok(*Datum::new(cx, tail));
        }
        let cells = Spine::of(cx, subject).cells;
        let boxes: Vec<_> =
            cells.get(between(cells.len())).unwrap_or_default().iter().map(|&cell| *Datum::of_car(cx, cell)).collect();
        Ok(*Tuple::new(cx, &boxes))
    }
}
