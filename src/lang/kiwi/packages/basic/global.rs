//! Functions that belong to no package.

use heddle::text::MAX_CODE_POINT;
use heddle::*;

use crate::lang::kiwi::value::{Integer, Number, Ticks, View, hashmap, integer_of, lossy, printed, raise, view};
use crate::lang::kiwi::{calendar, methods};

/// The character with a code point, or an error.
pub(super) fn character<'v>(cx: &mut Context<'v>, point: Option<i64>, written: Value<'v>) -> Result<Str<'v>> {
    match point.and_then(|point| u32::try_from(point).ok()).filter(|&point| point <= MAX_CODE_POINT) {
        Some(point) => Ok(cx.character(point)),
        None => printed(cx, written)
            .and_then(|written| Err(raise(cx, "ValueError", format!("Invalid code point: {written}")))),
    }
}

#[natives]
impl Globals {
    /// The character with a code point, which a string gives in hexadecimal.
    fn char<'v>(cx: &mut Context<'v>, code: Value<'v>) -> Result<Str<'v>> {
        let point = integer_of(code).or_else(|| {
            let text = lossy(Str::exact(code)?).trim().to_ascii_uppercase();
            i64::from_str_radix(text.trim_start_matches("0X").trim_start_matches("U+"), 16).ok()
        });
        character(cx, point, code)
    }

    /// A date from its fields or from a string, or else this second. One that does not exist is the zero date.
    fn d(
        cx: &mut Context,
        year: OrNone<Value>,
        month: OrNone<Integer>,
        day: OrNone<Integer>,
        hour: OrNone<Integer>,
        minute: OrNone<Integer>,
        second: OrNone<Integer>,
        millisecond: OrNone<Integer>,
    ) -> Result<Ticks> {
        let or = |field: OrNone<Integer>, default| field.0.map_or(default, |field| field.0);
        let date = match year.0.map(|year| (year, view(cx, year))) {
            None => calendar::now(cx).map(|now| now.plus(-(now.count() % Ticks::SECOND), 1))?,
            Some((_, View::Integer(year))) => {
                calendar::from_fields([year, or(month, 1), or(day, 1), or(hour, 0), or(minute, 0), or(second, 0)])
                    .and_then(|date| date.plus(or(millisecond, 0), Ticks::MILLISECOND))
            }
            Some((text, _)) => Some(methods::to_date(cx, text, None)?),
        };
        Ok(date.unwrap_or_default())
    }

    fn clamp(cx: &Context, value: Number, min: Number, max: Number) -> Result<f64> {
        methods::clamp(cx, value.0, min.0, max.0)
    }

    fn __time_now__(cx: &mut Context) -> Result<Ticks> {
        calendar::now(cx)
    }

    /// The size of the heap, under each of the names for a size. There are no generations to count.
    fn __memusage__<'v>(cx: &mut Context<'v>) -> Dict<'v> {
        let sizes = ["working_set", "gc_heap", "gc_total_allocated"].map(|name| (name, cx.heap_bytes().into_value(cx)));
        let counts = ["gen0_collections", "gen1_collections", "gen2_collections"].map(|name| (name, Value::int(0)));
        hashmap::record(cx, &[sizes, counts].concat())
    }
}
