//! The class `datetime`: its fields, its text and its arithmetic. `instant` ties it to UTC.

use heddle::bytecode::CompareOp;
use heddle::text::TextBuf;
use heddle::*;

use super::calendar::DAY;
use super::date::{DATE, pickled};
use super::format::Zoned;
use super::instant::InstantMembers;
use super::time::{FOLD_PROTOCOL, read_slots};
use super::zone::difference;
use super::{Date, Day, Delta, Time, TimeOfDay, Zone, by_difference, comparisons, hash_of, instance_of, iso, parse};

/// A date with a time.
#[record(DATE_TIME)]
pub(super) struct DateTime<'v> {}

pub(super) static DATE_TIME: ClassDef = ClassDef::new("datetime")
    .module("datetime")
    .extends(&DATE)
    .fields(Time::FIELDS)
    .members(&[DateTimeMembers::ALL, InstantMembers::ALL, DateTimeComparisons::ALL, Zoned::ALL]);

comparisons!(DateTimeComparisons for DateTime);

/// The fields of a [`DateTime`].
#[derive(Clone, Copy)]
pub(super) struct Stamp<'v> {
    pub day: Day,
    pub time: TimeOfDay,
    pub zone: Zone<'v>,
}

impl<'v> Stamp<'v> {
    pub fn naive(day: Day, time: TimeOfDay) -> Self {
        Self { day, time, zone: Zone::NONE }
    }

    /// The microseconds since the start of day 0, by its own clock.
    #[inline]
    pub fn reading(self) -> i64 {
        self.day.ordinal() * DAY + self.time.elapsed()
    }

    /// The reverse of [`Stamp::reading`], for the outcome of arithmetic.
    #[inline]
    pub fn reached(cx: &Context, reading: i128, zone: Zone<'v>) -> Result<Self> {
        let reading = i64::try_from(reading).unwrap_or(0);
        Ok(Self { day: Day::reached(cx, reading / DAY)?, time: TimeOfDay::after(reading % DAY), zone })
    }

    pub fn with_fold(self, fold: i64) -> Self {
        Self { time: TimeOfDay { fold, ..self.time }, ..self }
    }

    #[inline]
    fn slots(self) -> [Value<'v>; 9] {
        let ([year, month, day], [hour, minute, second, fraction, zone, fold]) =
            (self.day.slots(), self.time.slots(self.zone.0));
        [year, month, day, hour, minute, second, fraction, zone, fold]
    }

    pub fn as_instance_of(self, cx: &mut Context<'v>, class: Class) -> Result<Value<'v>> {
        instance_of::<DateTime>(cx, class, &self.slots())
    }

    /// The zone's offset for this reading with a fold.
    fn offset_with_fold(self, cx: &mut Context<'v>, fold: i64) -> Result<Option<i64>> {
        let is_asked = !self.zone.0.is_none() && !self.zone.is_fixed(cx);
        self.zone.offset(cx, is_asked.then(|| self.with_fold(fold)).into_value(cx))
    }
}

impl<'v> IntoValue<'v> for Stamp<'_> {
    fn into_value(self, cx: &Context<'v>) -> Value<'v> {
        *DateTime::create(cx, &self.slots())
    }
}

impl<'v> DateTime<'v> {
    #[inline]
    pub(super) fn get(self, cx: &Context<'v>) -> Stamp<'v> {
        let (time, zone) = read_slots(cx, self.instance(), DATE_TIME.first_field());
        Stamp { day: Date::from_instance(self.instance()).get(cx), time, zone }
    }

    /// This many microseconds later, by its own clock.
    pub(super) fn shifted(self, cx: &mut Context<'v>, length: i128) -> Result<Value<'v>> {
        let stamp = self.get(cx);
        Stamp::reached(cx, i128::from(stamp.reading()) + length, stamp.zone)?.as_instance_of(cx, cx.class_of(*self))
    }

    fn since(self, cx: &mut Context<'v>, other: Self) -> Result<Option<i64>> {
        let readings = [self, other].map(|it| (it.get(cx), *it)).map(|(stamp, it)| (stamp.reading(), stamp.zone, it));
        difference(cx, readings)
    }

    fn depends_on_fold(self, cx: &mut Context<'v>) -> Result<bool> {
        let stamp = self.get(cx);
        Ok(stamp.offset_with_fold(cx, 0)? != stamp.offset_with_fold(cx, 1)?)
    }

    fn compare(self, cx: &mut Context<'v>, other: Value<'v>, op: CompareOp) -> Result<Option<bool>> {
        let Some(other) = Self::of(cx, other) else { return Ok(None) };
        let difference = self.since(cx, other)?;
        // The hash ignores the fold, so a time whose offset depends on that equals none in another zone.
        let is_doubtful = difference == Some(0)
            && matches!(op, CompareOp::Eq | CompareOp::Ne)
            && !self.get(cx).zone.0.is(other.get(cx).zone.0)
            && (self.depends_on_fold(cx)? || other.depends_on_fold(cx)?);
        by_difference(cx, op, difference.filter(|_| !is_doubtful), "datetimes").map(Some)
    }
}

#[natives]
impl DateTimeMembers {
    /// Checks the fields. Those of the time are zero by default.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] year: Value<'v>,
        #[named] month: Option<Value<'v>>,
        #[named] day: Option<i64>,
        #[named] hour: Option<i64>,
        #[named] minute: Option<i64>,
        #[named] second: Option<i64>,
        #[named] microsecond: Option<i64>,
        #[named] tzinfo: Option<Zone<'v>>,
        #[named_only] fold: Option<i64>,
    ) -> Result<DateTime<'v>> {
        let stamp = match pickled::<10>(year).filter(|_| day.is_none()) {
            Some([high, low, folded_month, day, time @ ..]) => Stamp {
                day: Day::from_bytes([high, low, folded_month & 0x7f, day]).checked(cx)?,
                time: TimeOfDay::from_bytes(time, folded_month >> 7).checked(cx)?,
                zone: Zone::checked(cx, month.unwrap_or(Value::NONE))?,
            },
            None => Stamp {
                day: Day::from_arguments(cx, year, month, day)?,
                time: TimeOfDay::default().with(cx, [hour, minute, second, microsecond, fold])?,
                zone: tzinfo.unwrap_or(Zone::NONE),
            },
        };
        DateTime::create_as(cx, cls, &stamp.slots())
    }

    /// Joins a date and a time, in the time's zone unless another is given.
    fn combine<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] date: Date<'v>,
        #[named] time: Time<'v>,
        #[named] tzinfo: Option<Zone<'v>>,
    ) -> Result<Value<'v>> {
        let (time, zone) = time.get(cx);
        Stamp { day: date.get(cx), time, zone: tzinfo.unwrap_or(zone) }.as_instance_of(cx, cls)
    }

    /// Reads a date, and perhaps a time, in a form of ISO 8601.
    fn fromisoformat<'v>(cx: &mut Context<'v>, cls: Class<'v>, text: Value<'v>) -> Result<Value<'v>> {
        iso::read(cx, text, iso::date_and_time)?.as_instance_of(cx, cls)
    }

    /// Reads a date and a time by a format.
    fn strptime<'v>(cx: &mut Context<'v>, cls: Class<'v>, text: Str<'v>, format: Str<'v>) -> Result<Value<'v>> {
        let fields = parse::read(cx, text, format)?;
        Stamp { day: fields.day.checked(cx)?, time: fields.time.checked(cx)?, zone: fields.zone(cx)? }
            .as_instance_of(cx, cls)
    }

    /// The same with some fields changed.
    fn replace<'v>(
        cx: &mut Context<'v>,
        this: DateTime<'v>,
        #[named] year: Option<i64>,
        #[named] month: Option<i64>,
        #[named] day: Option<i64>,
        #[named] hour: Option<i64>,
        #[named] minute: Option<i64>,
        #[named] second: Option<i64>,
        #[named] microsecond: Option<i64>,
        #[named] tzinfo: Option<Zone<'v>>,
        #[named_only] fold: Option<i64>,
    ) -> Result<Value<'v>> {
        let old = this.get(cx);
        let (day, time) =
            (old.day.with(cx, [year, month, day])?, old.time.with(cx, [hour, minute, second, microsecond, fold])?);
        Stamp { day, time, zone: tzinfo.unwrap_or(old.zone) }.as_instance_of(cx, cx.class_of(*this))
    }

    /// The date alone.
    fn date<'v>(cx: &Context<'v>, this: DateTime<'v>) -> Day {
        this.get(cx).day
    }

    /// The time, without its zone.
    fn time<'v>(cx: &Context<'v>, this: DateTime<'v>) -> Time<'v> {
        Time::create(cx, &this.get(cx).time.slots(Value::NONE))
    }

    /// The time, with its zone.
    fn timetz<'v>(cx: &Context<'v>, this: DateTime<'v>) -> Time<'v> {
        let Stamp { time, zone, .. } = this.get(cx);
        Time::create(cx, &time.slots(zone.0))
    }

    /// The date and the time as ISO 8601 writes them, with a character between.
    fn isoformat<'v>(
        cx: &mut Context<'v>,
        this: DateTime<'v>,
        #[named] sep: Option<Str<'v>>,
        #[named] timespec: Option<Str<'v>>,
    ) -> Result<TextBuf> {
        if let Some(count) = sep.map(Str::count).filter(|&count| count != 1) {
            let rule = "isoformat() argument 1 must be a unicode character";
            return Err(cx.type_error(format!("{rule}, not a string of length {count}")));
        }
        let Stamp { day, time, zone } = this.get(cx);
        let mut text = TextBuf::from(day.to_string());
        text.push(sep.map_or("T".as_ref(), Str::text));
        text.push(time.to_precision(cx, timespec)?);
        text.push(iso::offset_text(zone.offset(cx, *this)?, ":"));
        Ok(text)
    }

    /// What `isoformat` gives, with a space before the time.
    fn __str__<'v>(cx: &mut Context<'v>, this: DateTime<'v>) -> Result<Value<'v>> {
        cx.call_method(*this, "isoformat", &[*cx.str(" ")])
    }

    /// The call that would make it.
    fn __repr__<'v>(cx: &mut Context<'v>, this: DateTime<'v>) -> Result<TextBuf> {
        let Stamp { day: Day { year, month, day }, time, zone } = this.get(cx);
        let (name, fold) = (cx.type_name(*this), if time.fold == 1 { ", fold=1" } else { "" });
        let mut text = TextBuf::from(format!("{name}({year}, {month}, {day}, {}{fold}", time.arguments()));
        zone.write_argument(cx, &mut text)?;
        text.push(")");
        Ok(text)
    }

    /// A hash of the time in UTC, or as it is if it has no offset.
    fn __hash__<'v>(cx: &mut Context<'v>, this: DateTime<'v>) -> Result<i64> {
        let stamp = this.get(cx);
        Ok(hash_of((stamp.reading() - stamp.offset_with_fold(cx, 0)?.unwrap_or(0)).into()))
    }

    /// Describes how to rebuild it, for a `pickle` protocol.
    fn __reduce_ex__<'v>(cx: &Context<'v>, this: DateTime<'v>, protocol: i64) -> (Class<'v>, Tuple<'v>) {
        let Stamp { day, time, zone } = this.get(cx);
        let mut bytes = [&day.to_bytes()[..], &time.to_bytes()].concat();
        bytes[2] |= u8::from(time.fold == 1 && protocol >= FOLD_PROTOCOL) << 7;
        zone.reduce(cx, *this, &bytes)
    }

    /// Describes how to rebuild it.
    fn __reduce__<'v>(cx: &Context<'v>, this: DateTime<'v>) -> (Class<'v>, Tuple<'v>) {
        Self::__reduce_ex__(cx, this, 0)
    }

    /// Goes forward by a `timedelta`.
    fn __add__<'v>(cx: &mut Context<'v>, this: DateTime<'v>, other: Value<'v>) -> Result<Value<'v>> {
        Delta::of(cx, other).map_or(Ok(Value::NOT_IMPLEMENTED), |delta| this.shifted(cx, delta.length(cx)))
    }

    /// Goes forward by a `timedelta`.
    fn __radd__<'v>(cx: &mut Context<'v>, this: DateTime<'v>, other: Value<'v>) -> Result<Value<'v>> {
        Self::__add__(cx, this, other)
    }

    /// Goes back by a `timedelta`, or gives the time since another `datetime`.
    fn __sub__<'v>(cx: &mut Context<'v>, this: DateTime<'v>, other: Value<'v>) -> Result<Value<'v>> {
        let Some(earlier) = DateTime::of(cx, other) else {
            return Delta::of(cx, other)
                .map_or(Ok(Value::NOT_IMPLEMENTED), |delta| this.shifted(cx, -delta.length(cx)));
        };
        let length = this.since(cx, earlier)?;
        let length = length.ok_or_else(|| cx.type_error("can't subtract offset-naive and offset-aware datetimes"))?;
        Ok(*Delta::new(cx, length.into())?)
    }
}
