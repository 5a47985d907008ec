//! Calendar times, in UTC and in the local zone.

use heddle::text::TextBuf;
use heddle::*;
use jiff::civil::{Date, DateTime};
use jiff::tz::{Offset, TimeZone};

use super::{Seconds, read};
use crate::lang::python::containers::{named_tuple, new_named_tuple_with};
use crate::lang::zone::{forget_local_zone, local_zone, nearest_timestamp};

const DAY: i64 = 86_400;
/// The calendar repeats after 400 years, which are this many seconds. That lets years pass 9999.
const CYCLE: i64 = 146_097 * DAY;

named_tuple! {
    pub(super) static STRUCT_TIME = "time"."struct_time"
    { tm_year, tm_mon, tm_mday, tm_hour, tm_min, tm_sec, tm_wday, tm_yday, tm_isdst } + { tm_zone, tm_gmtoff }
}

/// The fields of a `struct_time`.
#[derive(Clone)]
pub(crate) struct Moment {
    pub year: i64,
    pub month: i64,
    pub day: i64,
    pub hour: i64,
    pub minute: i64,
    pub second: i64,
    /// Monday is 0.
    pub weekday: i64,
    /// The first is 1.
    pub day_of_year: i64,
    /// Negative if unknown.
    pub is_summer: i64,
    pub zone: Option<String>,
    /// Seconds east of UTC.
    pub offset: Option<i64>,
}

fn out_of_range(cx: &Context) -> Thrown {
    cx.error(&classes::OVERFLOW_ERROR, "timestamp out of range for platform time_t")
}

impl Moment {
    fn at(seconds: i64, zone: &TimeZone) -> Self {
        let rules = zone.to_offset_info(nearest_timestamp(seconds));
        let offset = i64::from(rules.offset().seconds());
        let local = seconds + offset;
        let civil: DateTime = Offset::UTC.to_datetime(nearest_timestamp(local.rem_euclid(CYCLE)));
        Self {
            year: i64::from(civil.year()) + 400 * local.div_euclid(CYCLE),
            month: civil.month().into(),
            day: civil.day().into(),
            hour: civil.hour().into(),
            minute: civil.minute().into(),
            second: civil.second().into(),
            weekday: civil.weekday().to_monday_zero_offset().into(),
            day_of_year: civil.day_of_year().into(),
            is_summer: rules.dst().is_dst().into(),
            zone: Some(rules.abbreviation().to_owned()),
            offset: Some(offset),
        }
    }

    /// The time that an argument gives, by default the present.
    fn given(cx: &mut Context, seconds: OrNone<Seconds>, zone: &TimeZone) -> Result<Self> {
        /// About where the year stops fitting a C `int`.
        const LIMIT: f64 = 6.7e16;
        match seconds.0.map_or_else(|| read(cx, Clock::Wall).map(|now| now.as_secs_f64()), |seconds| Ok(seconds.0))? {
            seconds if seconds.abs() < LIMIT => Ok(Self::at(seconds.floor() as i64, zone)),
            _ => Err(out_of_range(cx)),
        }
    }

    fn local(cx: &mut Context, seconds: OrNone<Seconds>) -> Result<Self> {
        let zone = local_zone(cx);
        Self::given(cx, seconds, &zone)
    }

    /// Reads a `struct_time`, or a tuple of its nine items.
    fn read(cx: &mut Context, function: &str, time: Value) -> Result<Self> {
        let items = Tuple::of(time).ok_or_else(|| cx.type_error("Tuple or struct_time argument required"))?.items();
        let mut fields = [0; 9];
        if items.len() != fields.len() {
            return Err(cx.type_error(format!("{function}(): illegal time tuple argument")));
        }
        for (field, &item) in fields.iter_mut().zip(items) {
            let too_large = |cx: &Context| cx.error(&classes::OVERFLOW_ERROR, "signed integer is greater than maximum");
            *field = i32::try_from(cx.index(item)?.saturate()).map_err(|_| too_large(cx))?.into();
        }
        let [year, month, day, hour, minute, second, weekday, day_of_year, is_summer] = fields;
        let zone = cx.find_attr(time, cx.name("tm_zone"))?.and_then(Str::of).map(|zone| zone.to_string());
        let offset =
            cx.find_attr(time, cx.name("tm_gmtoff"))?.and_then(Int::of).map(|offset| offset.saturate() as i32 as i64);
        Ok(Self { year, month, day, hour, minute, second, weekday, day_of_year, is_summer, zone, offset })
    }

    /// The time to format, by default the present. A zero stands for the first month or day.
    fn to_format(cx: &mut Context, function: &str, time: Option<Value>) -> Result<Self> {
        let Some(time) = time else { return Self::local(cx, OrNone(None)) };
        let time = Self::read(cx, function, time)?;
        let limits = [
            (time.month, 12, "month"),
            (time.day, 31, "day of month"),
            (time.hour, 23, "hour"),
            (time.minute, 59, "minute"),
            (time.second, 61, "seconds"),
            (time.weekday + 1, i64::MAX, "day of week"),
            (time.day_of_year, 366, "day of year"),
        ];
        if let Some((.., name)) = limits.iter().find(|(value, most, _)| !(0..=*most).contains(value)) {
            return Err(cx.value_error(format!("{name} out of range")));
        }
        let [month, day, day_of_year] = [time.month, time.day, time.day_of_year].map(|field| field.max(1));
        Ok(Self { month, day, day_of_year, weekday: time.weekday.rem_euclid(7), ..time })
    }

    /// The seconds since 1970, if the fields are in a zone. Fields that are out of range carry over.
    pub fn to_seconds(&self, zone: &TimeZone) -> i64 {
        let months = (self.year - 1970) * 12 + self.month - 1;
        let (cycles, month) = (months.div_euclid(400 * 12), months.rem_euclid(400 * 12));
        let first = Date::constant(1970 + (month / 12) as i16, 1 + (month % 12) as i8, 1);
        let start = cycles * CYCLE + first.duration_since(Date::constant(1970, 1, 1)).as_secs();
        let local = start + (self.day - 1) * DAY + self.hour * 3600 + self.minute * 60 + self.second;
        let rules = |seconds| zone.to_offset_info(nearest_timestamp(seconds));
        let offset = |seconds| i64::from(rules(seconds).offset().seconds());
        // The offsets in force on either side of the time, and in the other season.
        let candidates = [-1, 1, -91, 91, -182, 182].map(|days| local + days * DAY);
        let fits = |&near: &i64| match self.is_summer {
            ..0 => offset(local - offset(near)) == offset(near),
            is_summer => rules(near).dst().is_dst() == (is_summer > 0),
        };
        local - offset(candidates.into_iter().find(fits).unwrap_or(candidates[0]))
    }

    pub fn into_struct<'v>(self, cx: &mut Context<'v>) -> Result<Value<'v>> {
        let Self { year, month, day, hour, minute, second, weekday, day_of_year, is_summer, zone, offset } = self;
        let items =
            [year, month, day, hour, minute, second, weekday, day_of_year, is_summer].map(|field| *cx.int(field));
        new_named_tuple_with(cx, &STRUCT_TIME, &items, &[zone.into_value(cx), offset.into_value(cx)])
    }
}

/// The local zone's standard time and its summer time, in this year.
pub(crate) fn seasons(cx: &mut Context) -> [Moment; 2] {
    const YEAR: i64 = CYCLE / 400;
    let (zone, now) = (local_zone(cx), cx.host().time(Clock::Wall).unwrap_or_default().as_secs() as i64);
    let mut seasons = [0, YEAR / 2].map(|later| Moment::at(now / YEAR * YEAR + later, &zone));
    seasons.sort_by_key(|season| season.offset);
    seasons
}

#[natives]
impl Calendar {
    /// Gives the calendar time in UTC for some seconds since 1970, by default the present.
    fn gmtime<'v>(cx: &mut Context<'v>, seconds: OrNone<Seconds>) -> Result<Value<'v>> {
        Moment { zone: Some("GMT".into()), ..Moment::given(cx, seconds, &TimeZone::UTC)? }.into_struct(cx)
    }

    /// Gives the local calendar time for some seconds since 1970, by default the present.
    fn localtime<'v>(cx: &mut Context<'v>, seconds: OrNone<Seconds>) -> Result<Value<'v>> {
        Moment::local(cx, seconds)?.into_struct(cx)
    }

    /// Gives the seconds since 1970 for a local calendar time.
    fn mktime(cx: &mut Context, time: Value) -> Result<f64> {
        Ok(Moment::read(cx, "mktime", time)?.to_seconds(&local_zone(cx)) as f64)
    }

    /// Writes a calendar time, by default the present, by a format.
    fn strftime(cx: &mut Context, format: Str, time: Option<Value>) -> Result<TextBuf> {
        Moment::to_format(cx, "strftime", time)?.format(cx, format.text())
    }

    /// Writes a calendar time, by default the present, as in "Thu Jan  1 00:00:00 1970".
    fn asctime(cx: &mut Context, time: Option<Value>) -> Result<TextBuf> {
        Moment::to_format(cx, "asctime", time)?.format(cx, "%c".as_ref())
    }

    /// Writes some seconds since 1970 as `asctime` would their local time.
    fn ctime(cx: &mut Context, seconds: OrNone<Seconds>) -> Result<TextBuf> {
        Moment::local(cx, seconds)?.format(cx, "%c".as_ref())
    }

    /// Reads the local zone again, from the variable TZ.
    fn tzset(cx: &mut Context) {
        forget_local_zone(cx);
    }

    /// Gives the facts about the local zone, which is read only if they are wanted.
    fn __getattr__<'v>(cx: &mut Context<'v>, name: Str<'v>) -> Result<Value<'v>> {
        let fact: fn(&Context<'v>, [Moment; 2]) -> Value<'v> = match name.text().as_bytes() {
            b"timezone" => |cx, [standard, _]| standard.offset.map(|east| -east).into_value(cx),
            b"altzone" => |cx, [_, summer]| summer.offset.map(|east| -east).into_value(cx),
            b"daylight" => |_, [standard, summer]| Value::int((standard.offset != summer.offset).into()),
            b"tzname" => |cx, [standard, summer]| (standard.zone, summer.zone).into_value(cx),
            _ => return Err(cx.error(&classes::ATTRIBUTE_ERROR, format!("module 'time' has no attribute '{name}'"))),
        };
        let seasons = seasons(cx);
        Ok(fact(cx, seasons))
    }
}
