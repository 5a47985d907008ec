//! `time`.

use heddle::bytecode::CompareOp;
use heddle::text::TextBuf;
use heddle::*;

use super::date::pickled;
use super::format::{Formatting, Zoned};
use super::zone::difference;
use super::{TimeOfDay, Zone, by_difference, comparisons, hash_of, instance_of, iso, parse};

/// The first protocol whose pickles keep the fold, in the top bit of a small field.
pub(super) const FOLD_PROTOCOL: i64 = 4;

/// A time of day, in a zone or in none.
#[record(TIME)]
pub(super) struct Time<'v> {
    /// From 0 to 23.
    #[read_only]
    hour: i64,
    /// From 0 to 59.
    #[read_only]
    minute: i64,
    /// From 0 to 59.
    #[read_only]
    second: i64,
    /// From 0 to 999999.
    #[read_only]
    microsecond: i64,
    /// The zone, or none.
    #[read_only]
    tzinfo: Value<'v>,
    /// 1 for the second of two times that read the same.
    #[read_only]
    fold: i64,
}

pub(super) static TIME: ClassDef = ClassDef::new("time").module("datetime").fields(Time::FIELDS).members(&[
    TimeMembers::ALL,
    TimeComparisons::ALL,
    Formatting::ALL,
    Zoned::ALL,
]);

comparisons!(TimeComparisons for Time);

/// Reads the slots of a [`Time`], which start at `first` in any instance that has them.
#[inline]
pub(super) fn read_slots<'v>(cx: &Context<'v>, instance: Instance, first: usize) -> (TimeOfDay, Zone<'v>) {
    let [hour, minute, second, microsecond, fold] =
        [0, 1, 2, 3, 5].map(|at| i64::from_slot(instance.slot(cx, first + at)));
    (TimeOfDay { hour, minute, second, microsecond, fold }, Zone(instance.slot(cx, first + 4)))
}

impl<'v> Time<'v> {
    pub(super) fn get(self, cx: &Context<'v>) -> (TimeOfDay, Zone<'v>) {
        read_slots(cx, self.instance(), TIME.first_field())
    }

    fn compare(self, cx: &mut Context<'v>, other: Value<'v>, op: CompareOp) -> Result<Option<bool>> {
        let Some(other) = Self::of(cx, other) else { return Ok(None) };
        let readings = [self, other].map(|it| it.get(cx)).map(|(time, zone)| (time.elapsed(), zone, Value::NONE));
        difference(cx, readings).and_then(|difference| by_difference(cx, op, difference, "times")).map(Some)
    }
}

#[natives]
impl TimeMembers {
    /// Checks the fields, which are zero by default.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] hour: Option<Value<'v>>,
        #[named] minute: Option<Value<'v>>,
        #[named] second: Option<i64>,
        #[named] microsecond: Option<i64>,
        #[named] tzinfo: Option<Zone<'v>>,
        #[named_only] fold: Option<i64>,
    ) -> Result<Time<'v>> {
        if let Some(mut bytes) = hour.and_then(pickled::<6>) {
            let fold = bytes[0] >> 7;
            bytes[0] &= 0x7f;
            let zone = Zone::checked(cx, minute.unwrap_or(Value::NONE))?;
            return Time::create_as(cx, cls, &TimeOfDay::from_bytes(bytes, fold).checked(cx)?.slots(zone.0));
        }
        let mut int = |field: Option<Value>| field.map(|field| cx.index_i64(field)).transpose();
        let fields = [int(hour)?, int(minute)?, second, microsecond, fold];
        Time::create_as(cx, cls, &TimeOfDay::default().with(cx, fields)?.slots(tzinfo.unwrap_or(Zone::NONE).0))
    }

    /// Reads a time in a form of ISO 8601.
    fn fromisoformat<'v>(cx: &mut Context<'v>, cls: Class<'v>, text: Value<'v>) -> Result<Value<'v>> {
        let (time, zone, _) = iso::read(cx, text, |cx, text| iso::time(cx, text.strip_prefix(b"T").unwrap_or(text)))?;
        instance_of::<Time>(cx, cls, &time.slots(zone.0))
    }

    /// Reads a time by a format.
    fn strptime<'v>(cx: &mut Context<'v>, cls: Class<'v>, text: Str<'v>, format: Str<'v>) -> Result<Value<'v>> {
        let fields = parse::read(cx, text, format)?;
        let slots = fields.time.checked(cx)?.slots(fields.zone(cx)?.0);
        instance_of::<Time>(cx, cls, &slots)
    }

    /// The time with some fields changed.
    fn replace<'v>(
        cx: &mut Context<'v>,
        this: Time<'v>,
        #[named] hour: Option<i64>,
        #[named] minute: Option<i64>,
        #[named] second: Option<i64>,
        #[named] microsecond: Option<i64>,
        #[named] tzinfo: Option<Zone<'v>>,
        #[named_only] fold: Option<i64>,
    ) -> Result<Value<'v>> {
        let (time, zone) = this.get(cx);
        let slots = time.with(cx, [hour, minute, second, microsecond, fold])?.slots(tzinfo.unwrap_or(zone).0);
        instance_of::<Time>(cx, cx.class_of(*this), &slots)
    }

    /// The time as HH:MM:SS, with any fraction and offset.
    fn isoformat<'v>(cx: &mut Context<'v>, this: Time<'v>, #[named] timespec: Option<Str<'v>>) -> Result<String> {
        let (time, zone) = this.get(cx);
        Ok(time.to_precision(cx, timespec)? + &iso::offset_text(zone.offset(cx, Value::NONE)?, ":"))
    }

    /// The call that would make it.
    fn __repr__<'v>(cx: &mut Context<'v>, this: Time<'v>) -> Result<TextBuf> {
        let (time, zone) = this.get(cx);
        let mut text = TextBuf::from(format!("{}({}", cx.type_name(*this), time.arguments()));
        zone.write_argument(cx, &mut text)?;
        text.push(if time.fold == 1 { ", fold=1)" } else { ")" });
        Ok(text)
    }

    /// A hash of the time in UTC, or as it is if it has no offset.
    fn __hash__<'v>(cx: &mut Context<'v>, this: Time<'v>) -> Result<i64> {
        let (time, zone) = this.get(cx);
        Ok(hash_of((time.elapsed() - zone.offset(cx, Value::NONE)?.unwrap_or(0)).into()))
    }

    /// Describes how to rebuild it, for a `pickle` protocol.
    fn __reduce_ex__<'v>(cx: &Context<'v>, this: Time<'v>, protocol: i64) -> (Class<'v>, Tuple<'v>) {
        let (time, zone) = this.get(cx);
        let mut bytes = time.to_bytes();
        bytes[0] |= u8::from(time.fold == 1 && protocol >= FOLD_PROTOCOL) << 7;
        zone.reduce(cx, *this, &bytes)
    }

    /// Describes how to rebuild it.
    fn __reduce__<'v>(cx: &Context<'v>, this: Time<'v>) -> (Class<'v>, Tuple<'v>) {
        Self::__reduce_ex__(cx, this, 0)
    }
}
