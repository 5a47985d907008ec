//! Instants, the clock, and the local zone.

use heddle::*;
use jiff::civil;
use jiff::tz::AmbiguousOffset;

use super::calendar::{DAY, EPOCH, SECOND};
use super::{Day, Stamp, TimeOfDay, zone};
use crate::lang::python::files::time::read;
use crate::lang::zone::{local_zone, nearest_timestamp};

/// Microseconds since 1970 began in UTC.
#[derive(Clone, Copy)]
pub(super) struct Timestamp(pub i64);

pub(super) fn now(cx: &mut Context) -> Result<Timestamp> {
    Ok(Timestamp(read(cx, Clock::Wall)?.as_micros() as i64))
}

impl Timestamp {
    /// Reads a number of seconds, and rounds it to microseconds.
    pub fn read(cx: &mut Context, seconds: Value, round: fn(f64) -> f64) -> Result<Self> {
        /// Far beyond the last year, and well within 64 bits as microseconds.
        const LIMIT: i64 = 1 << 42;
        let (whole, fraction) = match seconds.payload().as_float() {
            Some(float) if float.is_nan() => return Err(cx.value_error("Invalid value NaN (not a number)")),
            Some(float) => (float as i64, round(float.fract() * SECOND as f64) as i64),
            None => match cx.try_index(seconds)? {
                Some(int) => (int.saturate(), 0),
                None => {
                    return Err(cx.type_error(format!("argument must be int or float, not {}", cx.type_name(seconds))));
                }
            },
        };
        match (-LIMIT..LIMIT).contains(&whole) {
            true => Ok(Self(whole * SECOND + fraction)),
            false => Err(cx.error(&classes::OVERFLOW_ERROR, "timestamp out of range for platform time_t")),
        }
    }

    pub fn seconds(self) -> f64 {
        self.0.div_euclid(SECOND) as f64 + self.0.rem_euclid(SECOND) as f64 / SECOND as f64
    }

    fn for_rules(self) -> jiff::Timestamp {
        nearest_timestamp(self.0.div_euclid(SECOND))
    }

    pub fn in_utc<'v>(self, cx: &Context) -> Result<Stamp<'v>> {
        let reading = self.0 + EPOCH;
        Ok(Stamp::naive(
            Day::from_ordinal(reading.div_euclid(DAY)).checked(cx)?,
            TimeOfDay::after(reading.rem_euclid(DAY)),
        ))
    }

    pub fn in_local_zone<'v>(self, cx: &mut Context) -> Result<Stamp<'v>> {
        let offset = i64::from(local_zone(cx).to_offset(self.for_rules()).seconds()) * SECOND;
        let stamp = Self(self.0 + offset).in_utc(cx)?;
        Ok(stamp.with_fold((stamp.local_offset(cx) != offset).into()))
    }

    /// A `timezone` with the local offset and name at this instant.
    pub fn local_timezone<'v>(self, cx: &mut Context<'v>) -> Result<Value<'v>> {
        let local = local_zone(cx);
        let rules = local.to_offset_info(self.for_rules());
        zone::fixed(cx, i64::from(rules.offset().seconds()) * SECOND, Some(cx.str(rules.abbreviation())))
    }
}

impl Stamp<'_> {
    /// The local zone's offset when its clocks show this. Where they jump, the fold picks the side.
    pub fn local_offset(self, cx: &mut Context) -> i64 {
        let (Day { year, month, day }, TimeOfDay { hour, minute, second, fold, .. }) = (self.day, self.time);
        let shown = civil::datetime(year as i16, month as i8, day as i8, hour as i8, minute as i8, second as i8, 0);
        let offset = match local_zone(cx).to_ambiguous_timestamp(shown).offset() {
            AmbiguousOffset::Unambiguous { offset } => offset,
            AmbiguousOffset::Gap { before, after } | AmbiguousOffset::Fold { before, after } => {
                [before, after][fold as usize]
            }
        };
        i64::from(offset.seconds()) * SECOND
    }
}
