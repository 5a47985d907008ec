//! The local time zone and the names of the months, for the front ends that have dates.

use heddle::{Context, ZoneRules};
use jiff::Timestamp;
use jiff::tz::TimeZone;

pub(crate) const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// The local zone, once it has been read.
#[derive(Default)]
struct Local(Option<TimeZone>);

pub(crate) fn local_zone(cx: &mut Context) -> TimeZone {
    if let Some(zone) = &cx.state::<Local>().0 {
        return zone.clone();
    }
    let zone = match cx.host().time_zone() {
        Ok(ZoneRules::Posix(rule)) => TimeZone::posix(&rule).ok(),
        Ok(ZoneRules::Tzif(data)) => TimeZone::tzif("local", &data).ok(),
        Err(_) => None,
    };
    cx.state::<Local>().0.insert(zone.unwrap_or(TimeZone::UTC)).clone()
}

/// Has the zone read again when it is next wanted.
#[cfg(feature = "python")]
pub(crate) fn forget_local_zone(cx: &mut Context) {
    cx.state::<Local>().0 = None;
}

/// The nearest time that a zone's rules can be asked about.
pub(crate) fn nearest_timestamp(seconds: i64) -> Timestamp {
    Timestamp::from_second(seconds).unwrap_or(if seconds < 0 { Timestamp::MIN } else { Timestamp::MAX })
}
