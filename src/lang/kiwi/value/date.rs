//! Dates: a time of day on a day of the years 1 to 9999, in no particular zone.

use std::fmt;

use heddle::*;
use jiff::SignedDuration;
use jiff::civil::DateTime;

use crate::lang::kiwi::methods;

/// A date as a count of 100 nanoseconds since the start of the year 1. It is always in range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ticks(i64);

const ORIGIN: DateTime = DateTime::constant(1, 1, 1, 0, 0, 0, 0);

impl Ticks {
    pub const MILLISECOND: i64 = 10_000;
    pub const SECOND: i64 = 1000 * Self::MILLISECOND;
    pub const MINUTE: i64 = 60 * Self::SECOND;
    pub const HOUR: i64 = 60 * Self::MINUTE;
    pub const DAY: i64 = 24 * Self::HOUR;
    pub const UNIX_EPOCH: Self = Self(719_162 * Self::DAY);
    pub const MAX: Self = Self(3_652_059 * Self::DAY - 1);

    pub fn new(count: impl Into<i128>) -> Option<Self> {
        i64::try_from(count.into()).ok().filter(|count| (0..=Self::MAX.0).contains(count)).map(Self)
    }

    pub fn count(self) -> i64 {
        self.0
    }

    /// The date so many units later, if that is in range.
    pub fn plus(self, count: i64, unit: i64) -> Option<Self> {
        Self::new(i128::from(self.0) + i128::from(count) * i128::from(unit))
    }

    pub fn from_civil(civil: DateTime) -> Option<Self> {
        Self::new(civil.duration_since(ORIGIN).as_nanos().div_euclid(100))
    }

    pub fn civil(self) -> DateTime {
        ORIGIN.saturating_add(SignedDuration::new(self.0 / Self::SECOND, (self.0 % Self::SECOND * 100) as i32))
    }
}

impl fmt::Display for Ticks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let civil = self.civil();
        write!(f, "{:02}/{:02}/{:04} ", civil.month(), civil.day(), civil.year())?;
        write!(f, "{:02}:{:02}:{:02}", civil.hour(), civil.minute(), civil.second())
    }
}

/// A date in the heap. Natives take and give [`Ticks`].
#[record(DATE)]
pub(crate) struct Date<'v> {
    count: i64,
}

static DATE: ClassDef = ClassDef::new("date").fields(Date::FIELDS).members(methods::DATE).sealed();

impl Date<'_> {
    pub fn get(self, cx: &Context) -> Ticks {
        Ticks(self.count(cx))
    }
}

impl<'v> FromValue<'v> for Ticks {
    fn expected() -> &'static str {
        "date"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        Ok(Date::of(cx, value).map(|date| date.get(cx)))
    }
}

impl<'v> IntoValue<'v> for Ticks {
    fn into_value(self, cx: &Context<'v>) -> Value<'v> {
        *Date::create(cx, &[*cx.int(self.0)])
    }
}
