//! What `for` and `repeat` count with.

use heddle::*;

use crate::lang::kiwi::value::{integer_of, raise};

static COUNTER: ClassDef = ClassDef::new("counter").fields(Counter::FIELDS).members(&[Counting::ALL]).sealed();

/// Counts where the numbers are too large for the core's cursor, or where there are none.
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

#[natives]
impl Loops {
    /// The items of `[first to last]`, with no list.
    fn count<'v>(cx: &Context<'v>, first: Value<'v>, last: Value<'v>) -> Result<Value<'v>> {
        match Cursor::between(cx, first, last) {
            Some(cursor) => Ok(*cursor),
            None if integer_of(first).and(integer_of(last)).is_some() => Ok(*Counter::create(cx, &[first, last])),
            None => Err(raise(cx, "RangeError", "Range values must be integers.")),
        }
    }

    fn count_passes<'v>(cx: &Context<'v>, count: Value<'v>) -> Result<Value<'v>> {
        let count = integer_of(count).or_else(|| Some(count.as_float()? as i64));
        let count = count.ok_or_else(|| raise(cx, "ConversionError", "Expected a number of times to repeat."))?;
        if count < 1 { Ok(*Counter::create(cx, &[])) } else { Self::count(cx, Value::int(1), *cx.int(count)) }
    }
}
