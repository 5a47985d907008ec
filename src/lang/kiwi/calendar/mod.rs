//! Dates as text, in .NET's formats and its invariant culture, and the local clock.

mod format;
mod parse;
mod pattern;

use std::time::Duration;

use heddle::*;
use jiff::civil::DateTime;
use jiff::tz::Offset;

pub(super) use self::format::format;
pub(super) use self::parse::{parse, parse_exact};
use super::value::{Ticks, raise};
use crate::lang::zone::{MONTHS, local_zone, nearest_timestamp};

const WEEKDAYS: [&str; 7] = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

pub(super) fn read_clock(cx: &mut Context, clock: Clock) -> Result<Duration> {
    cx.host().time(clock).map_err(|error| raise(cx, "SystemError", format!("Cannot read the clock: {error}")))
}

pub(super) fn now(cx: &mut Context) -> Result<Ticks> {
    let elapsed = read_clock(cx, Clock::Wall)?;
    local_date(cx, elapsed).ok_or_else(|| out_of_range(cx))
}

pub(super) fn local_date(cx: &mut Context, since_1970: Duration) -> Option<Ticks> {
    to_local(cx, Ticks::UNIX_EPOCH.plus((since_1970.as_nanos() / 100).try_into().ok()?, 1)?)
}

/// Sunday is 0.
pub(super) fn weekday(date: Ticks) -> u8 {
    ((date.count() / Ticks::DAY + 1) % 7) as u8
}

#[cold]
pub(super) fn out_of_range(cx: &Context) -> Thrown {
    raise(cx, "RangeError", "The date is outside the years 1 to 9999.")
}

/// The date with this year, month, day, hour, minute and second, if there is one.
pub(super) fn from_fields([year, month, day, hour, minute, second]: [i64; 6]) -> Option<Ticks> {
    let [month, day, hour, minute, second] = [month, day, hour, minute, second].map(|it| it.try_into().unwrap_or(-1));
    Ticks::from_civil(DateTime::new(year.try_into().ok()?, month, day, hour, minute, second, 0).ok()?)
}

fn to_local(cx: &mut Context, utc: Ticks) -> Option<Ticks> {
    let seconds = (utc.count() - Ticks::UNIX_EPOCH.count()).div_euclid(Ticks::SECOND);
    let offset = local_zone(cx).to_offset(nearest_timestamp(seconds));
    Ticks::new(utc.count() + i64::from(offset.seconds()) * Ticks::SECOND)
}

/// The offset from UTC that a local date has, and whether it is in summer time.
pub(super) fn local_rules(cx: &mut Context, date: Ticks) -> (Offset, bool) {
    let zone = local_zone(cx);
    let rules = zone.to_offset_info(zone.to_timestamp(date.civil()).unwrap_or(jiff::Timestamp::MAX));
    (rules.offset(), rules.dst().is_dst())
}
