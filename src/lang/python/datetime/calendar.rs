//! The Gregorian calendar and the clock, as plain values. Lengths of time are in microseconds.

use std::fmt;

use heddle::*;

pub(super) const MAX_YEAR: i64 = 9999;
pub(super) const SECOND: i64 = 1_000_000;
pub(super) const DAY: i64 = 86_400 * SECOND;
/// From the start of day 0 to the start of 1970.
pub(super) const EPOCH: i64 = 719_163 * DAY;
/// The ordinal of the first of March in year 0. Counting years from March puts the leap day last.
const MARCH_OF_YEAR_0: i64 = -305;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Day {
    pub year: i64,
    pub month: i64,
    pub day: i64,
}

#[inline]
fn check(cx: &Context, name: &str, value: i64, least: i64, most: i64) -> Result<()> {
    if (least..=most).contains(&value) {
        return Ok(());
    }
    Err(match i32::try_from(value) {
        Ok(_) => cx.value_error(format!("{name} must be in {least}..{most}, not {value}")),
        Err(_) if value < 0 => cx.error(&classes::OVERFLOW_ERROR, "signed integer is less than minimum"),
        Err(_) => cx.error(&classes::OVERFLOW_ERROR, "signed integer is greater than maximum"),
    })
}

fn days_in_years(years: i64) -> i64 {
    years * 365 + years.div_euclid(4) - years.div_euclid(100) + years.div_euclid(400)
}

/// The days in the first months of a year that starts in March.
fn days_in_months(months: i64) -> i64 {
    (153 * months + 2) / 5
}

impl Day {
    pub const MIN: Self = Self::new_year(1);
    pub const MAX: Self = Self { year: MAX_YEAR, month: 12, day: 31 };

    pub const fn new_year(year: i64) -> Self {
        Self { year, month: 1, day: 1 }
    }

    #[inline]
    pub fn checked(self, cx: &Context) -> Result<Self> {
        let Self { year, month, day } = self;
        check(cx, "year", year, 1, MAX_YEAR)?;
        check(cx, "month", month, 1, 12)?;
        let last = Self { month: month + 1, day: 1, year }.ordinal() - Self { day: 1, ..self }.ordinal();
        if (1..=last).contains(&day) {
            return Ok(self);
        }
        Err(cx.value_error(format!("day {day} must be in range 1..{last} for month {month} in year {year}")))
    }

    /// Its number, counting the first day of year 1 as 1.
    #[inline]
    pub fn ordinal(self) -> i64 {
        let (years, months) =
            if self.month < 3 { (self.year - 1, self.month + 9) } else { (self.year, self.month - 3) };
        MARCH_OF_YEAR_0 + days_in_years(years) + days_in_months(months) + self.day - 1
    }

    /// The reverse of [`Day::ordinal`]. The year may be out of range.
    pub fn from_ordinal(ordinal: i64) -> Self {
        let days = ordinal - MARCH_OF_YEAR_0;
        // The mean length of a year gives the answer, or one too many.
        let guess = ((days + 2) * 400).div_euclid(days_in_years(400));
        let years = guess - i64::from(days_in_years(guess) > days);
        let days = days - days_in_years(years);
        let months = (5 * days + 2) / 153;
        Self {
            year: years + i64::from(months > 9),
            month: (months + 2) % 12 + 1,
            day: days - days_in_months(months) + 1,
        }
    }

    /// The day that arithmetic has led to.
    pub fn reached(cx: &Context, ordinal: i64) -> Result<Self> {
        match (1..=Self::MAX.ordinal()).contains(&ordinal) {
            true => Ok(Self::from_ordinal(ordinal)),
            false => Err(cx.error(&classes::OVERFLOW_ERROR, "date value out of range")),
        }
    }

    /// Monday is 0.
    pub fn weekday(self) -> i64 {
        (self.ordinal() + 6).rem_euclid(7)
    }

    /// The first is 1.
    pub fn day_of_year(self) -> i64 {
        self.ordinal() - Self::new_year(self.year).ordinal() + 1
    }

    /// The year, the week and the weekday, as ISO 8601 counts them. A week is in the year of its Thursday.
    pub fn iso(self) -> [i64; 3] {
        let thursday = Self::from_ordinal(self.ordinal() - self.weekday() + 3);
        [thursday.year, (thursday.day_of_year() + 6) / 7, self.weekday() + 1]
    }

    pub fn from_iso(cx: &Context, [year, week, weekday]: [i64; 3]) -> Result<Self> {
        check(cx, "year", year, 1, MAX_YEAR)?;
        if !(1..=Self { year, month: 12, day: 28 }.iso()[1]).contains(&week) {
            return Err(cx.value_error(format!("Invalid week: {week}")));
        } else if !(1..=7).contains(&weekday) {
            return Err(cx.value_error(format!("Invalid weekday: {weekday} (range is [1, 7])")));
        }
        let in_first_week = Self { year, month: 1, day: 4 };
        Self::from_ordinal(in_first_week.ordinal() - in_first_week.weekday() + 7 * (week - 1) + weekday - 1).checked(cx)
    }

    pub fn slots(self) -> [Value<'static>; 3] {
        [self.year, self.month, self.day].map(|field| Value::int(field as i32))
    }

    /// As in a pickle.
    pub fn to_bytes(self) -> [u8; 4] {
        [self.year >> 8, self.year, self.month, self.day].map(|field| field as u8)
    }

    pub fn from_bytes(bytes: [u8; 4]) -> Self {
        let [high, low, month, day] = bytes.map(i64::from);
        Self { year: high << 8 | low, month, day }
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct TimeOfDay {
    pub hour: i64,
    pub minute: i64,
    pub second: i64,
    pub microsecond: i64,
    /// 1 for the second of two times that read the same.
    pub fold: i64,
}

impl TimeOfDay {
    pub const MAX: Self = Self::after(DAY - 1);

    /// The time this long after midnight.
    pub const fn after(elapsed: i64) -> Self {
        let seconds = elapsed / SECOND;
        Self {
            hour: seconds / 3600,
            minute: seconds / 60 % 60,
            second: seconds % 60,
            microsecond: elapsed % SECOND,
            fold: 0,
        }
    }

    pub fn elapsed(self) -> i64 {
        ((self.hour * 60 + self.minute) * 60 + self.second) * SECOND + self.microsecond
    }

    /// The time with those fields that are given replaced, and then checked.
    #[inline]
    pub fn with(self, cx: &Context, [hour, minute, second, microsecond, fold]: [Option<i64>; 5]) -> Result<Self> {
        let changed = Self {
            hour: hour.unwrap_or(self.hour),
            minute: minute.unwrap_or(self.minute),
            second: second.unwrap_or(self.second),
            microsecond: microsecond.unwrap_or(self.microsecond),
            fold: fold.unwrap_or(self.fold),
        };
        changed.checked(cx)
    }

    #[inline]
    pub fn checked(self, cx: &Context) -> Result<Self> {
        check(cx, "hour", self.hour, 0, 23)?;
        check(cx, "minute", self.minute, 0, 59)?;
        check(cx, "second", self.second, 0, 59)?;
        check(cx, "microsecond", self.microsecond, 0, SECOND - 1)?;
        match self.fold {
            0 | 1 => Ok(self),
            other => Err(cx.value_error(format!("fold must be either 0 or 1, not {other}"))),
        }
    }

    pub fn slots(self, zone: Value) -> [Value; 6] {
        let int = |field| Value::int(field as i32);
        [int(self.hour), int(self.minute), int(self.second), int(self.microsecond), zone, int(self.fold)]
    }

    /// As in a pickle, but for the fold.
    pub fn to_bytes(self) -> [u8; 6] {
        let fraction = self.microsecond;
        [self.hour, self.minute, self.second, fraction >> 16, fraction >> 8, fraction].map(|field| field as u8)
    }

    pub fn from_bytes(bytes: [u8; 6], fold: u8) -> Self {
        let [hour, minute, second, high, middle, low] = bytes.map(i64::from);
        Self { hour, minute, second, microsecond: high << 16 | middle << 8 | low, fold: fold.into() }
    }

    /// The positional arguments that would make it, without the zeros that may be left out.
    pub fn arguments(self) -> String {
        let Self { hour, minute, second, microsecond, .. } = self;
        match (second, microsecond) {
            (0, 0) => format!("{hour}, {minute}"),
            (_, 0) => format!("{hour}, {minute}, {second}"),
            _ => format!("{hour}, {minute}, {second}, {microsecond}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ordinal_names_the_day_after_the_last() {
        let mut expected = jiff::civil::date(1, 1, 1);
        for ordinal in 1..=Day::MAX.ordinal() {
            let found @ Day { year, month, day } = Day::from_ordinal(ordinal);
            assert_eq!(jiff::civil::date(year as i16, month as i8, day as i8), expected);
            assert_eq!(found.ordinal(), ordinal);
            expected = expected.tomorrow().unwrap_or(expected);
        }
    }
}
