//! What dates, times and datetimes have in common: `strftime`, and questions for their zones.

use heddle::text::{Text, TextBuf};
use heddle::*;

use super::iso::offset_text;
use super::{Date, DateTime, Day, Delta, Stamp, Time, TimeOfDay};
use crate::lang::python::files::time::Moment;
use crate::lang::python::text::output::append;
use crate::lang::python::text::start_str;

impl Day {
    /// The fields that the module `time` works with.
    pub fn at(self, TimeOfDay { hour, minute, second, .. }: TimeOfDay, is_summer: i64) -> Moment {
        let (Self { year, month, day }, weekday, day_of_year) = (self, self.weekday(), self.day_of_year());
        Moment { year, month, day, hour, minute, second, weekday, day_of_year, is_summer, zone: None, offset: None }
    }
}

/// A date, a time or a datetime, with defaults for the fields that it lacks.
pub(super) struct Reading<'v> {
    stamp: Stamp<'v>,
    /// What its zone is asked about.
    about: Value<'v>,
}

impl<'v> FromValue<'v> for Reading<'v> {
    fn expected() -> &'static str {
        "datetime"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        Ok(Self::of(cx, value))
    }
}

impl<'v> Reading<'v> {
    fn of(cx: &Context<'v>, value: Value<'v>) -> Option<Self> {
        if let Some(both) = DateTime::of(cx, value) {
            return Some(Self { stamp: both.get(cx), about: value });
        }
        let date = Date::of(cx, value).map(|date| Stamp::naive(date.get(cx), TimeOfDay::default()));
        let time = Time::of(cx, value).map(|time| time.get(cx)).map(|(time, zone)| Stamp {
            day: Day::new_year(1900),
            time,
            zone,
        });
        date.or(time).map(|stamp| Self { stamp, about: Value::NONE })
    }

    /// What stands in for a directive that `time.strftime` lacks or writes otherwise, and the directive's length.
    fn stand_in(&self, cx: &mut Context<'v>, directive: &[u8]) -> Result<(String, usize)> {
        let zone = self.stamp.zone;
        Ok(match directive {
            [b'f', ..] => (format!("{:06}", self.stamp.time.microsecond), 1),
            [b'z', ..] => (offset_text(zone.offset(cx, self.about)?, ""), 1),
            [b':', b'z', ..] => (offset_text(zone.offset(cx, self.about)?, ":"), 2),
            [b'Z', ..] => {
                (zone.name(cx, self.about)?.map(|name| name.to_string().replace('%', "%%")).unwrap_or_default(), 1)
            }
            [b'Y', ..] => ("%4Y".into(), 1),
            [b'G', ..] => ("%4G".into(), 1),
            [b'C', ..] => ("%2C".into(), 1),
            [b'F', ..] => ("%4Y-%m-%d".into(), 1),
            [b'%', ..] => ("%%".into(), 1),
            _ => ("%".into(), 0),
        })
    }

    pub fn format(&self, cx: &mut Context<'v>, mut format: &Text) -> Result<TextBuf> {
        let mut plain = TextBuf::new();
        while let Some(at) = format.find("%".as_ref()) {
            cx.poll()?;
            let (stand_in, len) = self.stand_in(cx, &format.as_bytes()[at + 1..])?;
            append(cx, plain.encoded_mut(), &format.as_bytes()[..at])?;
            append(cx, plain.encoded_mut(), stand_in.as_bytes())?;
            format = format.slice(at + 1 + len..);
        }
        append(cx, plain.encoded_mut(), format.as_bytes())?;
        self.stamp.day.at(self.stamp.time, -1).format(cx, &plain)
    }
}

#[natives]
impl Formatting {
    /// Writes it by a format.
    fn strftime<'v>(cx: &mut Context<'v>, this: Reading<'v>, #[named] format: Str<'v>) -> Result<TextBuf> {
        this.format(cx, format.text())
    }

    /// Writes it as `strftime` does, or as `str` does if the format is empty.
    fn __format__<'v>(cx: &mut Context<'v>, this: Value<'v>, format: Str<'v>) -> Result<Step<'v>> {
        if format.count() == 0 {
            start_str(cx, this)
        } else {
            cx.call_method(this, "strftime", &[*format]).map(Step::done)
        }
    }

    /// What `isoformat` gives.
    fn __str__<'v>(cx: &mut Context<'v>, this: Value<'v>) -> Result<Value<'v>> {
        cx.call_method(this, "isoformat", &[])
    }

    /// What `replace` gives.
    fn __replace__<'v>(cx: &mut Context<'v>, this: Value<'v>, changes: Args<'_, 'v>) -> Result<Step<'v>> {
        let replace = cx.get_attr(this, cx.name("replace"))?;
        cx.start_call(replace, changes)
    }
}

#[natives]
impl Zoned {
    /// How far ahead of UTC it is, or `None` if it is naive.
    fn utcoffset<'v>(cx: &mut Context<'v>, this: Reading<'v>) -> Result<Option<Delta<'v>>> {
        this.stamp.zone.utc_offset(cx, this.about)
    }

    /// How much of its offset is due to summer time, if its zone knows.
    fn dst<'v>(cx: &mut Context<'v>, this: Reading<'v>) -> Result<Option<Delta<'v>>> {
        this.stamp.zone.summer_offset(cx, this.about)
    }

    /// The name of its zone, if there is one.
    fn tzname<'v>(cx: &mut Context<'v>, this: Reading<'v>) -> Result<Option<Str<'v>>> {
        this.stamp.zone.name(cx, this.about)
    }
}
