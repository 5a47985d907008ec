//! The methods of `datetime` that go to or from UTC.

use heddle::*;

use super::calendar::EPOCH;
use super::local::{Timestamp, now};
use super::{DateTime, Stamp, Zone};

/// The time in a zone, or the naive local time if there is none.
fn in_zone<'v>(cx: &mut Context<'v>, class: Class, instant: Timestamp, zone: Option<Zone<'v>>) -> Result<Value<'v>> {
    let Some(zone) = zone.filter(|zone| !zone.0.is_none()) else {
        return instant.in_local_zone(cx)?.as_instance_of(cx, class);
    };
    let utc = Stamp { zone, ..instant.in_utc(cx)? }.as_instance_of(cx, class)?;
    cx.call_method(zone.0, "fromutc", &[utc])
}

/// When it is. Without an offset it is taken to be local.
fn instant_of<'v>(cx: &mut Context<'v>, object: DateTime<'v>) -> Result<Timestamp> {
    let stamp = object.get(cx);
    let offset = stamp.zone.offset(cx, *object)?.unwrap_or_else(|| stamp.local_offset(cx));
    Ok(Timestamp(stamp.reading() - offset - EPOCH))
}

#[natives]
impl InstantMembers {
    /// The present, in a zone or else as a naive local time.
    fn now<'v>(cx: &mut Context<'v>, cls: Class<'v>, #[named] tz: Option<Zone<'v>>) -> Result<Value<'v>> {
        now(cx).and_then(|instant| in_zone(cx, cls, instant, tz))
    }

    /// The present, as a naive time in UTC.
    fn utcnow<'v>(cx: &mut Context<'v>, cls: Class<'v>) -> Result<Value<'v>> {
        now(cx)?.in_utc(cx)?.as_instance_of(cx, cls)
    }

    /// The time at some seconds since 1970, in a zone or else as a naive local time.
    fn fromtimestamp<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] timestamp: Value<'v>,
        #[named] tz: Option<Zone<'v>>,
    ) -> Result<Value<'v>> {
        Timestamp::read(cx, timestamp, f64::round_ties_even).and_then(|instant| in_zone(cx, cls, instant, tz))
    }

    /// The naive time in UTC at some seconds since 1970.
    fn utcfromtimestamp<'v>(cx: &mut Context<'v>, cls: Class<'v>, timestamp: Value<'v>) -> Result<Value<'v>> {
        Timestamp::read(cx, timestamp, f64::round_ties_even)?.in_utc(cx)?.as_instance_of(cx, cls)
    }

    /// The seconds since 1970.
    fn timestamp<'v>(cx: &mut Context<'v>, this: DateTime<'v>) -> Result<f64> {
        instant_of(cx, this).map(Timestamp::seconds)
    }

    /// The same instant in another zone, by default the local one.
    fn astimezone<'v>(cx: &mut Context<'v>, this: DateTime<'v>, #[named] tz: Option<Zone<'v>>) -> Result<Value<'v>> {
        let given = tz.and_then(|zone| zone.0.some());
        if given.is_some_and(|zone| zone.is(this.get(cx).zone.0)) {
            return Ok(*this);
        }
        let instant = instant_of(cx, this)?;
        let zone = given.map_or_else(|| instant.local_timezone(cx), Ok)?;
        let utc = Stamp::reached(cx, (instant.0 + EPOCH).into(), Zone(zone))?.as_instance_of(cx, cx.class_of(*this))?;
        cx.call_method(zone, "fromutc", &[utc])
    }

    /// The fields as a `time.struct_time`.
    fn timetuple<'v>(cx: &mut Context<'v>, this: DateTime<'v>) -> Result<Value<'v>> {
        let Stamp { day, time, zone } = this.get(cx);
        let is_summer = zone.summer_offset(cx, *this)?.map_or(-1, |offset| (offset.length(cx) != 0).into());
        day.at(time, is_summer).into_struct(cx)
    }

    /// The fields in UTC, as a `time.struct_time`.
    fn utctimetuple<'v>(cx: &mut Context<'v>, this: DateTime<'v>) -> Result<Value<'v>> {
        let stamp = this.get(cx);
        let reading = stamp.reading() - stamp.zone.offset(cx, *this)?.unwrap_or(0);
        let Stamp { day, time, .. } = Stamp::reached(cx, reading.into(), Zone::NONE)?;
        day.at(time, 0).into_struct(cx)
    }
}
