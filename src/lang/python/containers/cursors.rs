//! The members of the core's iterators.

use heddle::*;

use super::members::{builtin, or_end};

/// What `__reduce__` gives for an iterator that `maker` makes from a sequence, and that stands at an index.
pub(super) fn reduce_indexed<'v>(
    cx: &mut Context<'v>,
    maker: Value<'v>,
    source: Option<Value<'v>>,
    index: i64,
) -> Value<'v> {
    match source {
        Some(source) => (maker, (source,), index).into_value(cx),
        None => (maker, (Tuple::new(cx, &[]),)).into_value(cx),
    }
}

/// What `__reduce__` gives for an iterator that is best described by the items that it has left.
pub(super) fn reduce_to_rest<'v>(cx: &mut Context<'v>, cursor: Cursor) -> Result<Value<'v>> {
    let rest = cx.list_of(*cursor.fork(cx))?;
    Ok((builtin(cx, "iter")?, (rest,)).into_value(cx))
}

#[natives]
impl CursorMembers {
    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Cursor<'v>) -> Result<Value<'v>> {
        this.next(cx).map(or_end)
    }

    /// How many items are left.
    fn __length_hint__<'v>(cx: &Context<'v>, this: Cursor<'v>) -> usize {
        this.remaining(cx)
    }

    fn __reduce__<'v>(cx: &mut Context<'v>, this: Cursor<'v>) -> Result<Value<'v>> {
        let maker = builtin(cx, if cx.is_a(*this, &classes::REVERSED_LIST_CURSOR) { "reversed" } else { "iter" })?;
        match (this.rest_of_range(cx), this.source(cx)) {
            (Some(range), _) => Ok((maker, (range,), ()).into_value(cx)),
            (_, Some(source)) if Dict::exact(source).is_some() || Set::exact(source).is_some() => {
                reduce_to_rest(cx, this)
            }
            (_, source) => Ok(reduce_indexed(cx, maker, source, this.index(cx))),
        }
    }

    fn __setstate__<'v>(cx: &mut Context<'v>, this: Cursor<'v>, index: i64) {
        this.seek(cx, index);
    }
}

#[natives]
impl IndexerMembers {
    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Indexer<'v>) -> Result<Step<'v>> {
        this.start_next(cx)
    }

    /// How many items are left, if the object has a length.
    fn __length_hint__<'v>(cx: &mut Context<'v>, this: Indexer<'v>) -> Result<Value<'v>> {
        Ok(match this.source(cx).some() {
            Some(source) if cx.lookup_special(source, Special::Len).is_none() => Value::NOT_IMPLEMENTED,
            Some(source) => (cx.len(source)? as i64 - this.position(cx)).max(0).into_value(cx),
            None => Value::int(0),
        })
    }

    fn __reduce__<'v>(cx: &mut Context<'v>, this: Indexer<'v>) -> Result<Value<'v>> {
        let maker = builtin(cx, "iter")?;
        Ok(reduce_indexed(cx, maker, this.source(cx).some(), this.position(cx)))
    }

    fn __setstate__<'v>(cx: &mut Context<'v>, this: Indexer<'v>, index: i64) {
        // The upper bound leaves more room to count on than any program can use.
        this.set_position(cx, index.clamp(0, i64::MAX / 2));
    }
}
