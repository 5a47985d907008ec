//! The members of `range`.

use heddle::bytecode::{BinaryOp, CompareOp};
use heddle::*;

use super::members::{OwnIterator, builtin, call_repr, comparisons, count_equal, find_equal};

/// The iterator over a range whose bounds are too large for a [`Cursor`].
#[record(LONG_RANGE_ITERATOR)]
struct LongRangeIterator<'v> {
    next: Int<'v>,
    stop: Int<'v>,
    step: Int<'v>,
}

static LONG_RANGE_ITERATOR: ClassDef = ClassDef::new("longrange_iterator")
    .fields(LongRangeIterator::FIELDS)
    .members(&[LongRangeIteratorMembers::ALL, OwnIterator::ALL])
    .sealed();

impl LongRangeIterator<'_> {
    fn rest<'w>(self, cx: &Context<'w>) -> Result<Range<'w>> {
        Range::new(cx, self.next(cx), self.stop(cx), self.step(cx))
    }
}

#[natives]
impl LongRangeIteratorMembers {
    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: LongRangeIterator<'v>) -> Result<Value<'v>> {
        let (item, step) = (*this.next(cx), this.step(cx));
        if !cx.compare(if step.is_negative() { CompareOp::Gt } else { CompareOp::Lt }, item, *this.stop(cx))? {
            return Ok(Value::UNBOUND);
        }
        cx.binary(BinaryOp::Add, item, *step).map(|next| this.set_next(cx, next)).map(|()| item)
    }

    fn __length_hint__<'v>(cx: &mut Context<'v>, this: LongRangeIterator<'v>) -> Result<Int<'v>> {
        this.rest(cx)?.count(cx)
    }

    fn __reduce__<'v>(cx: &mut Context<'v>, this: LongRangeIterator<'v>) -> Result<(Value<'v>, (Range<'v>,), ())> {
        Ok((builtin(cx, "iter")?, (this.rest(cx)?,), ()))
    }
}

/// What equal ranges share: the length, and the start and the step where they matter.
fn essence<'v>(cx: &mut Context<'v>, range: Range<'v>) -> Result<Value<'v>> {
    let (len, [start, _, step]) = (range.count(cx)?, range.bounds(cx));
    Ok((len, (len.saturate() > 0).then_some(start), (len.saturate() > 1).then_some(step)).into_value(cx))
}

fn compare_ranges<'v>(cx: &mut Context<'v>, op: CompareOp, this: Range<'v>, other: Value<'v>) -> Result<Option<bool>> {
    let Some(other) = Range::exact(other) else { return Ok(None) };
    let (this, other) = (essence(cx, this)?, essence(cx, other)?);
    cx.compare(op, this, other).map(Some)
}

comparisons!(RangeComparisons, Range<'v>, compare_ranges, __eq__ Eq __ne__ Ne);

/// The integer that a plain integer or a boolean is. Other values may be equal to anything.
fn plain_int(value: Value<'_>) -> Option<Int<'_>> {
    Int::of(value).filter(|_| Instance::exact(value).is_none())
}

fn tuple_of_bounds<'v>(cx: &Context<'v>, range: Range<'v>, count: usize) -> Tuple<'v> {
    Tuple::new(cx, &range.bounds(cx).map(|bound| *bound)[..count])
}

#[natives]
impl RangeMembers {
    /// Counts from a start to just before a stop, by a step.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        first: Index<'v>,
        stop: Option<Index<'v>>,
        step: Option<Index<'v>>,
    ) -> Result<Range<'v>> {
        cls.check_layout(cx, &classes::RANGE)?;
        let (start, stop) = stop.map_or((cx.int(0), first.0), |stop| (first.0, stop.0));
        Range::new(cx, start, stop, step.map_or(cx.int(1), |step| step.0))
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Range<'v>) -> Result<Str<'v>> {
        let shown = if this.bounds(cx)[2].is(Value::int(1)) { 2 } else { 3 };
        call_repr(cx, *this, "range", *tuple_of_bounds(cx, this, shown), None)
    }

    fn __reduce__<'v>(cx: &Context<'v>, this: Range<'v>) -> (Class<'v>, Tuple<'v>) {
        (cx.class_of(*this), tuple_of_bounds(cx, this, 3))
    }

    fn __hash__<'v>(cx: &mut Context<'v>, this: Range<'v>) -> Result<i64> {
        essence(cx, this).and_then(|essence| cx.hash(essence))
    }

    fn __len__<'v>(cx: &mut Context<'v>, this: Range<'v>) -> Result<i64> {
        let len = this.count(cx)?.to_i64();
        len.ok_or_else(|| cx.error(&classes::OVERFLOW_ERROR, "Python int too large to convert to C ssize_t"))
    }

    fn __bool__<'v>(cx: &mut Context<'v>, this: Range<'v>) -> Result<bool> {
        Ok(this.count(cx)?.saturate() > 0)
    }

    fn __getitem__<'v>(cx: &mut Context<'v>, this: Range<'v>, key: Value<'v>) -> Result<Option<Value<'v>>> {
        cx.primitive_get_item(*this, key)
    }

    fn __contains__<'v>(cx: &mut Context<'v>, this: Range<'v>, item: Value<'v>) -> Result<bool> {
        match plain_int(item) {
            Some(int) => Ok(this.position(cx, int)?.is_some()),
            None => cx.iteration_finds(*this, item),
        }
    }

    fn __iter__<'v>(cx: &Context<'v>, this: Range<'v>) -> Value<'v> {
        let long = || *LongRangeIterator::create(cx, &this.bounds(cx).map(|bound| *bound));
        Cursor::over(cx, *this).map_or_else(long, |cursor| *cursor)
    }

    fn __reversed__<'v>(cx: &mut Context<'v>, this: Range<'v>) -> Result<Value<'v>> {
        let reversed = match this.small(cx) {
            Some((start, step, len)) => {
                Range::new(cx, cx.int(start + (len - 1) * step), cx.int(start - step), cx.int(-step))?
            }
            None => this.slice(cx, [Value::NONE, Value::NONE, Value::int(-1)])?,
        };
        Ok(Self::__iter__(cx, reversed))
    }

    /// How many items are equal to a value.
    fn count<'v>(cx: &mut Context<'v>, this: Range<'v>, value: Value<'v>) -> Result<usize> {
        if plain_int(value).is_some() {
            return Self::__contains__(cx, this, value).map(usize::from);
        }
        count_equal(cx, *this, value)
    }

    /// Where the item that is equal to a value lies.
    fn index<'v>(cx: &mut Context<'v>, this: Range<'v>, value: Value<'v>) -> Result<Int<'v>> {
        match plain_int(value) {
            Some(int) => this.position(cx, int)?.ok_or_else(|| cx.value_error("range.index(x): x not in range")),
            None => find_equal(cx, *this, value).map(|index| cx.int(index)),
        }
    }

    #[getter]
    fn start<'v>(cx: &Context<'v>, this: Range<'v>) -> Int<'v> {
        this.bounds(cx)[0]
    }

    #[getter]
    fn stop<'v>(cx: &Context<'v>, this: Range<'v>) -> Int<'v> {
        this.bounds(cx)[1]
    }

    #[getter]
    fn step<'v>(cx: &Context<'v>, this: Range<'v>) -> Int<'v> {
        this.bounds(cx)[2]
    }
}
