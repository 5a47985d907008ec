//! What `for` and `repeat` count with.

use heddle::*;

use crate::lang::kiwi::value::{integer_of, raise};

static COUNTER: ClassDef = ClassDef::new("counter").fields(Counter::FIELDS).members(&[Counting::ALL]).sealed();

/// Counts where the numbers are too large for the core's cursor.
#[record(COUNTER)]
pub(super) struct Counter<'v> {
    /// None at the end.
    upcoming: Option<i64>,
    last: i64,
}

#[natives]
impl Counting {
    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Counter<'v>) -> Value<'v> {
        let Some(number) = this.upcoming(cx) else { return Value::UNBOUND };
        let step = this.last(cx).cmp(&number) as i64;
        this.set_upcoming(cx, (step != 0).then(|| number + step));
        *cx.int(number)
    }
}

/// An iterator from one number to another, both included, unless the step leads away from that.
fn counting<'v>(cx: &Context<'v>, first: i64, last: i64, step: i64) -> Result<Value<'v>> {
    let range = Range::new(cx, cx.int(first), cx.int(i128::from(last) + i128::from(step)), cx.int(step))?;
    Ok(Cursor::over(cx, *range)
        .map_or_else(|| *Counter::create(cx, &[*cx.int(first), *cx.int(last)]), |cursor| *cursor))
}

#[natives]
impl Loops {
    /// The items of `[first to last]`, with no list.
    fn count<'v>(cx: &Context<'v>, first: Value<'v>, last: Value<'v>) -> Result<Value<'v>> {
        match integer_of(first).zip(integer_of(last)) {
            Some((first, last)) => counting(cx, first, last, if last < first { -1 } else { 1 }),
            None => Err(raise(cx, "RangeError", "Range values must be integers.")),
        }
    }

    fn count_passes<'v>(cx: &Context<'v>, count: Value<'v>) -> Result<Value<'v>> {
        let count = integer_of(count).or_else(|| Some(count.as_float()? as i64));
        let count = count.ok_or_else(|| raise(cx, "ConversionError", "Expected a number of times to repeat."))?;
        counting(cx, 1, count.max(0), 1)
    }

    fn hashmap_or_null<'v>(source: Value<'v>) -> Option<Dict<'v>> {
        Dict::exact(source)
    }
}
