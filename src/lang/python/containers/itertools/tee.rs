//! `tee`. The copies walk one chain of chunks, so whatever they have all passed is garbage.

use heddle::*;

use super::iterator_class;

/// A full chunk has this many items, and then the next chunk.
const CHUNK: usize = 63;

#[record(TEE)]
struct Tee<'v> {
    /// Shared by the copies. It holds the iterator, and is empty while that runs.
    source: List<'v>,
    chunk: List<'v>,
    position: usize,
}

iterator_class!(TEE = "_tee", Tee, TeeMembers);

#[natives]
impl TeeMembers {
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, iterable: Value<'v>) -> Result<Tee<'v>> {
        let iterator = cx.iter(iterable)?;
        match Tee::of(cx, iterator) {
            Some(tee) => Ok(Self::__copy__(cx, tee)),
            None => Tee::create_as(cx, cls, &[*List::new(cx, &[iterator]), *List::new(cx, &[]), Value::int(0)]),
        }
    }

    fn __copy__<'v>(cx: &Context<'v>, this: Tee<'v>) -> Tee<'v> {
        Tee::create(cx, &[*this.source(cx), *this.chunk(cx), this.position(cx).into_value(cx)])
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Tee<'v>) -> Result<Value<'v>> {
        let (source, chunk, position) = (this.source(cx), this.chunk(cx), this.position(cx));
        if position == chunk.len(cx) {
            let iterator = source.remove(cx, 0);
            let iterator =
                iterator.ok_or_else(|| cx.error(&classes::RUNTIME_ERROR, "cannot re-enter the tee iterator"))?;
            let item = cx.next(iterator);
            source.items_mut(cx).push(iterator);
            let Some(item) = item? else { return Ok(Value::UNBOUND) };
            chunk.push(cx, item)?;
            if chunk.len(cx) == CHUNK {
                chunk.push(cx, *List::new(cx, &[]))?;
            }
        }
        if position + 1 == CHUNK {
            this.set_chunk(cx, chunk.get(cx, CHUNK));
        }
        this.set_position(cx, (position + 1) % CHUNK);
        Ok(cx.pin(chunk.items(cx)[position]))
    }
}

#[natives]
impl Functions {
    /// Some iterators, by default two, that each give all the items of an iterable.
    fn tee<'v>(cx: &mut Context<'v>, iterable: Value<'v>, n: Option<i64>) -> Result<Tuple<'v>> {
        let count = usize::try_from(n.unwrap_or(2)).map_err(|_| cx.value_error("n must be >= 0"))?;
        if count == 0 {
            return Ok(Tuple::new(cx, &[]));
        }
        let first = TeeMembers::__new__(cx, cx.class(&TEE), iterable)?;
        let copies = List::new(cx, &[*first]);
        copies.reserve(cx, count)?;
        for _ in 1..count {
            cx.poll()?;
            cx.scope(|cx| copies.push(cx, *TeeMembers::__copy__(cx, Tee::from_slot(cx.pin(*first)))))?;
        }
        cx.tuple_of(*copies)
    }
}
