//! The methods of dates.

use heddle::*;

use crate::lang::kiwi::calendar;
use crate::lang::kiwi::value::{Ticks, View, invalid_operation, lossy, view};

/// Reads a string, which gives the zero date if it is none, or counts milliseconds from 1970.
pub(crate) fn to_date(cx: &mut Context, value: Value, format: Option<Value>) -> Result<Ticks> {
    let date = match (view(cx, value), format.map(Str::exact)) {
        (View::String(text), None) => Some(calendar::parse(cx, &lossy(text))?.unwrap_or_default()),
        (View::String(text), Some(Some(format))) => {
            Some(calendar::parse_exact(cx, &lossy(text), &lossy(format))?.unwrap_or_default())
        }
        (View::Integer(milliseconds), None) => Ticks::UNIX_EPOCH.plus(milliseconds, Ticks::MILLISECOND),
        _ => None,
    };
    date.ok_or_else(|| invalid_operation(cx, "Invalid date expression."))
}

#[natives]
impl DateParts {
    pub fn year(this: Ticks) -> i32 {
        this.civil().year().into()
    }

    pub fn month(this: Ticks) -> i32 {
        this.civil().month().into()
    }

    pub fn day(this: Ticks) -> i32 {
        this.civil().day().into()
    }

    pub fn hour(this: Ticks) -> i64 {
        this.count() / Ticks::HOUR % 24
    }

    pub fn minute(this: Ticks) -> i64 {
        this.count() / Ticks::MINUTE % 60
    }

    pub fn second(this: Ticks) -> i64 {
        this.count() / Ticks::SECOND % 60
    }

    pub fn millisecond(this: Ticks) -> i64 {
        this.count() / Ticks::MILLISECOND % 1000
    }
}

#[natives]
impl DateTruth {
    fn __bool__(this: Ticks) -> bool {
        this != Ticks::default()
    }
}
