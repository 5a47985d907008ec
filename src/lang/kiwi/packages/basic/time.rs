//! The `time` package, and the `date` package, which offers some of it as methods.

use heddle::*;
use jiff::Span;

use crate::lang::kiwi::calendar::{self, now, out_of_range};
use crate::lang::kiwi::methods::DateParts;
use crate::lang::kiwi::value::{Integer, Number, Ticks, lossy};

fn later(cx: &Context, date: Ticks, Number(count): Number, unit: i64) -> Result<Ticks> {
    let whole = date.plus(count as i64, unit).filter(|_| count.is_finite());
    whole.and_then(|date| date.plus((count.fract() * unit as f64) as i64, 1)).ok_or_else(|| out_of_range(cx))
}

fn is_leap(year: i64) -> bool {
    year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
}

#[natives]
impl Arithmetic {
    fn add_years(cx: &Context, this: Ticks, n: Number) -> Result<Ticks> {
        Self::add_months(cx, this, Number(n.0.trunc() * 12.0))
    }

    /// A day that the new month lacks becomes its last.
    fn add_months(cx: &Context, this: Ticks, n: Number) -> Result<Ticks> {
        let moved = Span::new().try_months(n.0 as i64).and_then(|months| this.civil().checked_add(months));
        moved.ok().and_then(Ticks::from_civil).ok_or_else(|| out_of_range(cx))
    }

    fn add_days(cx: &Context, this: Ticks, n: Number) -> Result<Ticks> {
        later(cx, this, n, Ticks::DAY)
    }

    fn add_hours(cx: &Context, this: Ticks, n: Number) -> Result<Ticks> {
        later(cx, this, n, Ticks::HOUR)
    }

    fn add_minutes(cx: &Context, this: Ticks, n: Number) -> Result<Ticks> {
        later(cx, this, n, Ticks::MINUTE)
    }

    fn add_seconds(cx: &Context, this: Ticks, n: Number) -> Result<Ticks> {
        later(cx, this, n, Ticks::SECOND)
    }

    fn add_milliseconds(cx: &Context, this: Ticks, n: Number) -> Result<Ticks> {
        later(cx, this, n, Ticks::MILLISECOND)
    }
}

#[natives]
impl Calendar {
    fn weekday(this: Ticks) -> u8 {
        calendar::weekday(this)
    }

    fn yearday(this: Ticks) -> i32 {
        this.civil().day_of_year().into()
    }

    fn ampm(this: Ticks) -> &'static str {
        if DateParts::hour(this) < 12 { "AM" } else { "PM" }
    }

    fn isdst(cx: &mut Context, this: Ticks) -> bool {
        calendar::local_rules(cx, this).1
    }
}

macro_rules! parts {
    ($($table:ident::$name:ident -> $type:ty,)*) => {
        /// Each tells of a date, or of the present.
        #[natives]
        impl Parts {
            $(fn $name(cx: &mut Context, dt: OrNone<Ticks>) -> Result<$type> {
                dt.0.map_or_else(|| now(cx), Ok).map($table::$name)
            })*

            fn isdst(cx: &mut Context, dt: OrNone<Ticks>) -> Result<bool> {
                dt.0.map_or_else(|| now(cx), Ok).map(|date| Calendar::isdst(cx, date))
            }
        }
    };
}

parts! {
    DateParts::year -> i32,
    DateParts::month -> i32,
    DateParts::day -> i32,
    DateParts::hour -> i64,
    DateParts::minute -> i64,
    DateParts::second -> i64,
    DateParts::millisecond -> i64,
    Calendar::weekday -> u8,
    Calendar::yearday -> i32,
    Calendar::ampm -> &'static str,
}

#[natives]
impl Clocks {
    fn now(cx: &mut Context) -> Result<Ticks> {
        now(cx)
    }

    fn first_day(cx: &mut Context) -> Result<Option<Ticks>> {
        Ok(calendar::from_fields([now(cx)?.civil().year().into(), 1, 1, 0, 0, 0]))
    }

    fn last_day(cx: &mut Context) -> Result<Option<Ticks>> {
        Ok(calendar::from_fields([now(cx)?.civil().year().into(), 12, 31, 0, 0, 0]))
    }

    fn timestamp(cx: &mut Context, format: OrNone<Str>) -> Result<String> {
        let now = now(cx)?;
        calendar::format(cx, now, &format.0.map_or("u".into(), lossy))
    }

    /// Nanoseconds since some fixed moment.
    fn ticks(cx: &mut Context) -> Result<f64> {
        Ok(calendar::read_clock(cx, Clock::Monotonic)?.as_nanos() as f64)
    }

    fn ticksms(ticks: Number) -> f64 {
        ticks.0 / 1e6
    }

    fn leapyear(year: Integer) -> bool {
        is_leap(year.0)
    }

    fn monthdays(year: Integer, month: Integer) -> i64 {
        match month.0 {
            2 => 28 + i64::from(is_leap(year.0)),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        }
    }

    fn valid_day(year: Integer, month: Integer, day: Integer) -> bool {
        (1..=12).contains(&month.0) && (1..=Self::monthdays(year, month)).contains(&day.0)
    }
}
