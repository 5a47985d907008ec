//! `datetime`.
//!
//! `calendar` has the plain values and their arithmetic. Each class keeps the same fields in slots,
//! so that reading one is as fast as any attribute.

mod calendar;
mod date;
mod delta;
mod format;
mod instant;
mod iso;
mod local;
mod parse;
mod stamp;
mod time;
mod zone;

use std::cmp::Ordering;

use heddle::bytecode::CompareOp;
use heddle::*;

use self::calendar::{Day, MAX_YEAR, TimeOfDay};
use self::date::Date;
use self::delta::Delta;
pub(super) use self::parse::parse_moment;
use self::stamp::{DateTime, Stamp};
use self::time::Time;
use self::zone::Zone;
use super::{Area, ModuleDef};

pub(super) static AREA: Area = Area { modules: &[&MODULE], ..Area::EMPTY };

static MODULE: ModuleDef = ModuleDef {
    classes: &[&date::DATE, &stamp::DATE_TIME, &time::TIME, &delta::DELTA, &zone::TZINFO, &zone::TIMEZONE],
    finish: |cx, globals| {
        globals.set_str(cx, "MINYEAR", 1);
        globals.set_str(cx, "MAXYEAR", MAX_YEAR);
        globals.set_str(cx, "UTC", zone::utc(cx));
        let public = vec!["date", "datetime", "time", "timedelta", "timezone", "tzinfo", "MINYEAR", "MAXYEAR", "UTC"];
        globals.set_str(cx, "__all__", public);
        define_limits(cx)
    },
    ..ModuleDef::new("datetime", "Dates, times, durations and time zones.")
};

/// Gives each class its `min` and `max`, and its `resolution` or `utc`.
fn define_limits<'v>(cx: &mut Context<'v>) -> Result<()> {
    let (days, times) = ([Day::MIN, Day::MAX], [TimeOfDay::default(), TimeOfDay::MAX]);
    let (tick, day) = (*Delta::new(cx, 1)?, *Delta::new(cx, calendar::DAY.into())?);
    let widest = calendar::DAY - 60 * calendar::SECOND;
    let limits = [
        (&date::DATE, days.map(|day| day.into_value(cx)), ("resolution", day)),
        (&time::TIME, times.map(|time| *Time::create(cx, &time.slots(Value::NONE))), ("resolution", tick)),
        (&stamp::DATE_TIME, [0, 1].map(|end| Stamp::naive(days[end], times[end]).into_value(cx)), ("resolution", tick)),
        (&delta::DELTA, [*Delta::new(cx, Delta::MIN)?, *Delta::new(cx, Delta::MAX)?], ("resolution", tick)),
        (&zone::TIMEZONE, [zone::fixed(cx, -widest, None)?, zone::fixed(cx, widest, None)?], ("utc", zone::utc(cx))),
    ];
    for (class, [min, max], other) in limits {
        let class = cx.class(class);
        [("min", min), ("max", max), other].into_iter().for_each(|(name, it)| class.set_member(cx, cx.name(name), it));
    }
    Ok(())
}

/// Declares a table of the six comparisons, for a record with a method `compare`.
macro_rules! comparisons {
    ($table:ident for $record:ident) => {
        $crate::lang::python::datetime::comparisons!($table $record __eq__ Eq __ne__ Ne __lt__ Lt __le__ Le __gt__ Gt __ge__ Ge);
    };
    ($table:ident $record:ident $($name:ident $op:ident)*) => {
        #[natives]
        impl $table {$(
            /// Compares it with another of its kind.
            fn $name<'v>(cx: &mut Context<'v>, this: $record<'v>, other: Value<'v>) -> Result<Value<'v>> {
                Ok(this.compare(cx, other, CompareOp::$op)?.map_or(Value::NOT_IMPLEMENTED, Value::bool))
            }
        )*}
    };
}

use comparisons;

fn holds(op: CompareOp, order: Ordering) -> bool {
    match op {
        CompareOp::Lt => order.is_lt(),
        CompareOp::Le => order.is_le(),
        CompareOp::Eq => order.is_eq(),
        CompareOp::Ne => order.is_ne(),
        CompareOp::Gt => order.is_gt(),
        CompareOp::Ge => order.is_ge(),
    }
}

/// Compares by a difference. There is none between a naive and an aware one of these things.
fn by_difference(cx: &Context, op: CompareOp, difference: Option<i64>, things: &str) -> Result<bool> {
    match (difference, op) {
        (Some(difference), _) => Ok(holds(op, difference.cmp(&0))),
        (None, CompareOp::Eq | CompareOp::Ne) => Ok(op == CompareOp::Ne),
        (None, _) => Err(cx.type_error(format!("can't compare offset-naive and offset-aware {things}"))),
    }
}

/// Makes an instance with these slots. A subclass is called with them, since it may have a constructor.
fn instance_of<'v, R: Record<'v> + IntoValue<'v>>(
    cx: &mut Context<'v>,
    class: Class,
    slots: &[Value<'v>],
) -> Result<Value<'v>> {
    /// With this many slots or more, the last is `fold`, which goes by name.
    const WITH_FOLD: usize = 6;
    if class.definition(cx) == Some(R::definition()) {
        return Ok(R::create_as(cx, class, slots)?.into_value(cx));
    }
    let arguments = match slots.split_last().filter(|_| slots.len() >= WITH_FOLD) {
        Some((fold, others)) if fold.is(Value::int(0)) => Args::new(others),
        Some(_) => Args::with_names(cx, slots, &[cx.name("fold")]),
        None => Args::new(slots),
    };
    cx.call_with(*class, arguments)
}

fn hash_of(microseconds: i128) -> i64 {
    let mixed = (microseconds as u64 ^ (microseconds >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    // It is kept small enough not to be boxed.
    (mixed >> 18) as i64
}
