//! `date`.

use heddle::bytecode::CompareOp;
use heddle::text::TextBuf;
use heddle::*;

use super::calendar::DAY;
use super::format::{Formatting, Reading};
use super::local::{Timestamp, now};
use super::{DateTime, Day, Delta, TimeOfDay, Zone, comparisons, hash_of, holds, instance_of, iso, parse};
use crate::lang::python::containers::{named_tuple, new_named_tuple};

/// A day in the Gregorian calendar.
#[record(DATE)]
pub(super) struct Date<'v> {
    /// From 1 to 9999.
    #[read_only]
    year: i64,
    /// From 1 to 12.
    #[read_only]
    month: i64,
    /// From 1 to the length of the month.
    #[read_only]
    day: i64,
}

pub(super) static DATE: ClassDef = ClassDef::new("date").module("datetime").fields(Date::FIELDS).members(&[
    DateMembers::ALL,
    DateComparisons::ALL,
    Formatting::ALL,
]);

comparisons!(DateComparisons for Date);

named_tuple!(static ISO_DATE = "datetime"."IsoCalendarDate" { year, week, weekday } with [IsoDateMembers::ALL]);

#[natives]
impl IsoDateMembers {
    /// Describes a plain tuple, since the class has no public name.
    fn __reduce__<'v>(cx: &Context<'v>, this: Tuple<'v>) -> (Class<'v>, (Tuple<'v>,)) {
        (cx.class(&classes::TUPLE), (this,))
    }
}

impl<'v> IntoValue<'v> for Day {
    fn into_value(self, cx: &Context<'v>) -> Value<'v> {
        *Date::create(cx, &self.slots())
    }
}

impl Day {
    fn as_instance_of<'v>(self, cx: &mut Context<'v>, class: Class) -> Result<Value<'v>> {
        instance_of::<Date>(cx, class, &self.slots())
    }

    /// The day with those fields that are given replaced, and then checked.
    pub fn with(self, cx: &Context, [year, month, day]: [Option<i64>; 3]) -> Result<Self> {
        Self { year: year.unwrap_or(self.year), month: month.unwrap_or(self.month), day: day.unwrap_or(self.day) }
            .checked(cx)
    }

    /// The day that a constructor's first three arguments give.
    #[inline]
    pub fn from_arguments(cx: &mut Context, year: Value, month: Option<Value>, day: Option<i64>) -> Result<Self> {
        let missing =
            |cx: &Context, name, at| cx.type_error(format!("function missing required argument '{name}' (pos {at})"));
        let year = cx.index_i64(year)?;
        let month = cx.index_i64(month.ok_or_else(|| missing(cx, "month", 2))?)?;
        Self { year, month, day: day.ok_or_else(|| missing(cx, "day", 3))? }.checked(cx)
    }
}

/// The bytes from a pickle, if that is what a constructor's first argument is.
pub(super) fn pickled<const N: usize>(first: Value) -> Option<[u8; N]> {
    Bytes::of(first)?.bytes().try_into().ok()
}

impl<'v> Date<'v> {
    #[inline]
    pub(super) fn get(self, cx: &Context) -> Day {
        Day { year: self.year(cx), month: self.month(cx), day: self.day(cx) }
    }

    /// The other operand, unless either has a time too.
    fn peer(self, cx: &Context, other: Value<'v>) -> Option<Self> {
        Self::of(cx, other).filter(|_| DateTime::of(cx, other).is_none() && DateTime::of(cx, *self).is_none())
    }

    fn compare(self, cx: &Context, other: Value<'v>, op: CompareOp) -> Result<Option<bool>> {
        Ok(self.peer(cx, other).map(|other| holds(op, self.get(cx).cmp(&other.get(cx)))))
    }

    fn shifted(self, cx: &mut Context<'v>, delta: Value, sign: i64) -> Result<Value<'v>> {
        let Some(delta) = Delta::of(cx, delta) else { return Ok(Value::NOT_IMPLEMENTED) };
        Day::reached(cx, self.get(cx).ordinal() + sign * delta.days(cx))?.as_instance_of(cx, cx.class_of(*self))
    }
}

#[natives]
impl DateMembers {
    /// Checks a year, a month and a day.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] year: Value<'v>,
        #[named] month: Option<Value<'v>>,
        #[named] day: Option<i64>,
    ) -> Result<Date<'v>> {
        let day = match pickled(year).filter(|_| month.is_none()) {
            Some(bytes) => Day::from_bytes(bytes).checked(cx)?,
            None => Day::from_arguments(cx, year, month, day)?,
        };
        Date::create_as(cx, cls, &day.slots())
    }

    /// The present, in the local zone.
    fn today<'v>(cx: &mut Context<'v>, cls: Class<'v>) -> Result<Value<'v>> {
        let seconds = now(cx)?.seconds();
        cx.call_method(*cls, "fromtimestamp", &[Value::float(seconds)])
    }

    /// The local date at some seconds since 1970.
    fn fromtimestamp<'v>(cx: &mut Context<'v>, cls: Class<'v>, timestamp: Value<'v>) -> Result<Value<'v>> {
        Timestamp::read(cx, timestamp, f64::floor)?.in_local_zone(cx)?.day.as_instance_of(cx, cls)
    }

    /// The day with a number, counting the first day of year 1 as 1.
    fn fromordinal<'v>(cx: &mut Context<'v>, cls: Class<'v>, ordinal: i64) -> Result<Value<'v>> {
        if ordinal < 1 {
            return Err(cx.value_error("ordinal must be >= 1"));
        }
        let too_large = |_| cx.error(&classes::OVERFLOW_ERROR, "signed integer is greater than maximum");
        Day::from_ordinal(i32::try_from(ordinal).map_err(too_large)?.into()).checked(cx)?.as_instance_of(cx, cls)
    }

    /// The day with a year, a week and a weekday, as ISO 8601 counts them.
    fn fromisocalendar<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] year: i64,
        #[named] week: i64,
        #[named] day: i64,
    ) -> Result<Value<'v>> {
        Day::from_iso(cx, [year, week, day])?.as_instance_of(cx, cls)
    }

    /// Reads a date in a form of ISO 8601.
    fn fromisoformat<'v>(cx: &mut Context<'v>, cls: Class<'v>, text: Value<'v>) -> Result<Value<'v>> {
        iso::read(cx, text, iso::date)?.as_instance_of(cx, cls)
    }

    /// Reads a date by a format.
    fn strptime<'v>(cx: &mut Context<'v>, cls: Class<'v>, text: Str<'v>, format: Str<'v>) -> Result<Value<'v>> {
        parse::read(cx, text, format)?.day.checked(cx)?.as_instance_of(cx, cls)
    }

    /// The date with some fields changed.
    fn replace<'v>(
        cx: &mut Context<'v>,
        this: Date<'v>,
        #[named] year: Option<i64>,
        #[named] month: Option<i64>,
        #[named] day: Option<i64>,
    ) -> Result<Value<'v>> {
        this.get(cx).with(cx, [year, month, day])?.as_instance_of(cx, cx.class_of(*this))
    }

    /// Its number, counting the first day of year 1 as 1.
    fn toordinal(cx: &Context, this: Date) -> i64 {
        this.get(cx).ordinal()
    }

    /// The day of the week, from 0 for Monday.
    fn weekday(cx: &Context, this: Date) -> i64 {
        this.get(cx).weekday()
    }

    /// The day of the week, from 1 for Monday.
    fn isoweekday(cx: &Context, this: Date) -> i64 {
        this.get(cx).weekday() + 1
    }

    /// The year, the week and the weekday, as ISO 8601 counts them.
    fn isocalendar<'v>(cx: &mut Context<'v>, this: Date<'v>) -> Result<Value<'v>> {
        new_named_tuple(cx, &ISO_DATE, &this.get(cx).iso().map(|field| *cx.int(field)))
    }

    /// The date as YYYY-MM-DD.
    fn isoformat(cx: &Context, this: Date) -> String {
        this.get(cx).to_string()
    }

    /// As in "Thu Jan  1 00:00:00 1970".
    fn ctime<'v>(cx: &mut Context<'v>, this: Reading<'v>) -> Result<TextBuf> {
        this.format(cx, "%a %b %e %T %Y".as_ref())
    }

    /// The fields as a `time.struct_time`.
    fn timetuple<'v>(cx: &mut Context<'v>, this: Date<'v>) -> Result<Value<'v>> {
        this.get(cx).at(TimeOfDay::default(), -1).into_struct(cx)
    }

    /// The call that would make it.
    fn __repr__(cx: &Context, this: Date) -> String {
        let Day { year, month, day } = this.get(cx);
        format!("{}({year}, {month}, {day})", cx.type_name(*this))
    }

    /// A hash of the day.
    fn __hash__(cx: &Context, this: Date) -> i64 {
        hash_of(this.get(cx).ordinal().into())
    }

    /// Describes how to rebuild it.
    fn __reduce__<'v>(cx: &Context<'v>, this: Date<'v>) -> (Class<'v>, Tuple<'v>) {
        Zone::NONE.reduce(cx, *this, &this.get(cx).to_bytes())
    }

    /// Goes forward by the days of a `timedelta`.
    fn __add__<'v>(cx: &mut Context<'v>, this: Date<'v>, other: Value<'v>) -> Result<Value<'v>> {
        this.shifted(cx, other, 1)
    }

    /// Goes forward by the days of a `timedelta`.
    fn __radd__<'v>(cx: &mut Context<'v>, this: Date<'v>, other: Value<'v>) -> Result<Value<'v>> {
        this.shifted(cx, other, 1)
    }

    /// Goes back by the days of a `timedelta`, or gives the time since another date.
    fn __sub__<'v>(cx: &mut Context<'v>, this: Date<'v>, other: Value<'v>) -> Result<Value<'v>> {
        match this.peer(cx, other) {
            Some(other) => Ok(*Delta::new(cx, ((this.get(cx).ordinal() - other.get(cx).ordinal()) * DAY).into())?),
            None => this.shifted(cx, other, -1),
        }
    }
}
