//! `tzinfo`, and `timezone` with its fixed offset.

use heddle::text::TextBuf;
use heddle::*;

use super::calendar::DAY;
use super::iso::offset_text;
use super::{DateTime, Delta, hash_of};
use crate::lang::python::text::{repr, write_repr};

pub(super) static TZINFO: ClassDef = ClassDef::new("tzinfo").module("datetime").members(&[TzinfoMembers::ALL]);

pub(super) static TIMEZONE: ClassDef = ClassDef::new("timezone")
    .module("datetime")
    .extends(&TZINFO)
    .fields(Fixed::FIELDS)
    .members(&[FixedMembers::ALL])
    .sealed();

/// A zone whose offset never changes.
#[record(TIMEZONE)]
struct Fixed<'v> {
    offset: Delta<'v>,
    name: Option<Str<'v>>,
}

/// A `tzinfo` or none. Its methods are asked about a `datetime`, or about none for a `time`.
#[derive(Clone, Copy)]
pub(super) struct Zone<'v>(pub Value<'v>);

impl<'v> FromValue<'v> for Zone<'v> {
    fn expected() -> &'static str {
        "tzinfo"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        Self::checked(cx, value).map(Some)
    }
}

fn out_of_range(cx: &mut Context, offset: Delta) -> Thrown {
    let rule = "offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24)";
    repr(cx, *offset).map_or_else(|thrown| thrown, |found| cx.value_error(format!("{rule}, not {found}")))
}

fn checked_offset<'v>(cx: &mut Context, offset: Delta<'v>) -> Result<Delta<'v>> {
    if offset.length(cx).abs() < DAY.into() { Ok(offset) } else { Err(out_of_range(cx, offset)) }
}

impl<'v> Zone<'v> {
    pub const NONE: Self = Self(Value::NONE);

    pub fn checked(cx: &Context, value: Value<'v>) -> Result<Self> {
        if value.is_none() || cx.is_a(value, &TZINFO) {
            return Ok(Self(value));
        }
        let found = cx.type_name(value);
        Err(cx.type_error(format!("tzinfo argument must be None or of a tzinfo subclass, not type '{found}'")))
    }

    fn ask(self, cx: &mut Context<'v>, method: &str, about: Value) -> Result<Option<Value<'v>>> {
        Ok(self.0.some().map(|zone| cx.call_method(zone, method, &[about])).transpose()?.and_then(Value::some))
    }

    fn ask_offset(self, cx: &mut Context<'v>, method: &str, about: Value) -> Result<Option<Delta<'v>>> {
        let Some(answer) = self.ask(cx, method, about)? else { return Ok(None) };
        let refuse = || {
            cx.type_error(format!("tzinfo.{method}() must return None or timedelta, not '{}'", cx.type_name(answer)))
        };
        let offset = Delta::of(cx, answer).ok_or_else(refuse)?;
        checked_offset(cx, offset).map(Some)
    }

    pub fn utc_offset(self, cx: &mut Context<'v>, about: Value) -> Result<Option<Delta<'v>>> {
        match Fixed::of(cx, self.0) {
            Some(fixed) => Ok(Some(fixed.offset(cx))),
            None => self.ask_offset(cx, "utcoffset", about),
        }
    }

    /// The same in microseconds.
    pub fn offset(self, cx: &mut Context<'v>, about: Value) -> Result<Option<i64>> {
        Ok(self.utc_offset(cx, about)?.map(|offset| offset.length(cx) as i64))
    }

    pub fn summer_offset(self, cx: &mut Context<'v>, about: Value) -> Result<Option<Delta<'v>>> {
        self.ask_offset(cx, "dst", about)
    }

    pub fn name(self, cx: &mut Context<'v>, about: Value) -> Result<Option<Str<'v>>> {
        let Some(answer) = self.ask(cx, "tzname", about)? else { return Ok(None) };
        let refuse =
            || cx.type_error(format!("tzinfo.tzname() must return None or a string, not '{}'", cx.type_name(answer)));
        Str::of(answer).ok_or_else(refuse).map(Some)
    }

    pub fn is_fixed(self, cx: &Context) -> bool {
        Fixed::of(cx, self.0).is_some()
    }

    /// Appends the argument that gives it, unless it is none.
    pub fn write_argument(self, cx: &mut Context, out: &mut TextBuf) -> Result<()> {
        let Some(zone) = self.0.some() else { return Ok(()) };
        out.push(", tzinfo=");
        write_repr(cx, out, zone)
    }

    /// What `__reduce__` gives for an object in this zone whose other fields are these bytes.
    pub fn reduce(self, cx: &Context<'v>, object: Value, state: &[u8]) -> (Class<'v>, Tuple<'v>) {
        (cx.class_of(object), Tuple::new(cx, &[&[*Bytes::new(cx, state)], self.0.some().as_slice()].concat()))
    }
}

/// One clock's reading less another's, each with its zone and what to ask that about. There is no
/// answer if just one has an offset.
pub(super) fn difference<'v>(cx: &mut Context<'v>, [left, right]: [(i64, Zone<'v>, Value); 2]) -> Result<Option<i64>> {
    if left.1.0.is(right.1.0) {
        return Ok(Some(left.0 - right.0));
    }
    Ok(match (left.1.offset(cx, left.2)?, right.1.offset(cx, right.2)?) {
        (Some(ahead), Some(behind)) => Some((left.0 - ahead) - (right.0 - behind)),
        (None, None) => Some(left.0 - right.0),
        _ => None,
    })
}

pub(super) fn utc<'v>(cx: &Context<'v>) -> Value<'v> {
    static UTC: Key = Key::new();
    cx.stored(&UTC).unwrap_or_else(|| {
        let utc = Fixed::create(cx, &[*Delta::create(cx, &[Value::int(0); 3])]);
        cx.store(&UTC, *utc);
        *utc
    })
}

/// The `timezone` that is this many microseconds ahead of UTC.
pub(super) fn fixed<'v>(cx: &mut Context<'v>, offset: i64, name: Option<Str<'v>>) -> Result<Value<'v>> {
    FixedMembers::__new__(cx, cx.class(&TIMEZONE), Delta::new(cx, offset.into())?, name)
}

fn unimplemented(cx: &Context, method: &str) -> Result<()> {
    Err(cx.error(&classes::NOT_IMPLEMENTED_ERROR, format!("a tzinfo subclass must implement {method}()")))
}

/// Checks the argument of `fromutc`.
fn in_zone<'v>(cx: &Context<'v>, zone: Value, dt: Value<'v>) -> Result<DateTime<'v>> {
    let dt = DateTime::of(cx, dt).ok_or_else(|| cx.type_error("fromutc: argument must be a datetime"))?;
    if dt.get(cx).zone.0.is(zone) { Ok(dt) } else { Err(cx.value_error("fromutc: dt.tzinfo is not self")) }
}

#[natives]
impl TzinfoMembers {
    /// How far ahead of UTC a local time is. A subclass has to define it.
    fn utcoffset(cx: &Context, _this: Value, _dt: Value) -> Result<()> {
        unimplemented(cx, "utcoffset")
    }

    /// How much of that is due to summer time. A subclass has to define it.
    fn dst(cx: &Context, _this: Value, _dt: Value) -> Result<()> {
        unimplemented(cx, "dst")
    }

    /// The zone's name at a local time. A subclass has to define it.
    fn tzname(cx: &Context, _this: Value, _dt: Value) -> Result<()> {
        unimplemented(cx, "tzname")
    }

    /// Gives the local time for one whose fields are in UTC.
    fn fromutc<'v>(cx: &mut Context<'v>, this: Value<'v>, dt: Value<'v>) -> Result<Value<'v>> {
        let required = |cx: &Context, answer: Option<Delta>, complaint: &str| {
            answer.map(|offset| offset.length(cx)).ok_or_else(|| cx.value_error(format!("fromutc: {complaint}")))
        };
        let (utc, zone) = (in_zone(cx, this, dt)?, Zone(this));
        let total = zone.utc_offset(cx, dt).and_then(|it| required(cx, it, "non-None utcoffset() result required"))?;
        let summer = zone.summer_offset(cx, dt).and_then(|it| required(cx, it, "non-None dst() result required"))?;
        let standard = utc.shifted(cx, total - summer)?;
        let complaint = "tz.dst() gave inconsistent results; cannot convert";
        let summer = zone.summer_offset(cx, standard).and_then(|it| required(cx, it, complaint))?;
        DateTime::of(cx, standard).unwrap_or(utc).shifted(cx, summer)
    }

    /// Describes how to rebuild it, with the arguments from `__getinitargs__` if it has that.
    fn __reduce__<'v>(cx: &mut Context<'v>, this: Value<'v>) -> Result<(Class<'v>, Value<'v>, Value<'v>)> {
        let arguments = match cx.find_attr(this, cx.name("__getinitargs__"))? {
            Some(method) => cx.call(method, &[])?,
            None => *Tuple::new(cx, &[]),
        };
        Ok((cx.class_of(this), arguments, cx.call_method(this, "__getstate__", &[])?))
    }
}

fn check_argument(cx: &Context, method: &str, dt: Value) -> Result<()> {
    if dt.is_none() || DateTime::of(cx, dt).is_some() {
        return Ok(());
    }
    Err(cx.type_error(format!("{method}(dt) argument must be a datetime instance or None, not {}", cx.type_name(dt))))
}

#[natives]
impl FixedMembers {
    /// Gives the zone with an offset from UTC, and perhaps a name.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] offset: Delta<'v>,
        #[named] name: Option<Str<'v>>,
    ) -> Result<Value<'v>> {
        if checked_offset(cx, offset)?.length(cx) == 0 && name.is_none() {
            return Ok(utc(cx));
        }
        Ok(*Fixed::create_as(cx, cls, &[*offset, name.into_value(cx)])?)
    }

    /// The offset.
    fn utcoffset<'v>(cx: &Context<'v>, this: Fixed<'v>, dt: Value<'v>) -> Result<Delta<'v>> {
        check_argument(cx, "utcoffset", dt).map(|()| this.offset(cx))
    }

    /// `None`, since it knows nothing of summer time.
    fn dst(cx: &Context, _this: Fixed, dt: Value) -> Result<()> {
        check_argument(cx, "dst", dt)
    }

    /// The name.
    fn tzname<'v>(cx: &Context<'v>, this: Fixed<'v>, dt: Value<'v>) -> Result<Str<'v>> {
        check_argument(cx, "tzname", dt).map(|()| Self::__str__(cx, this))
    }

    /// Adds the offset.
    fn fromutc<'v>(cx: &mut Context<'v>, this: Fixed<'v>, dt: Value<'v>) -> Result<Value<'v>> {
        in_zone(cx, *this, dt)?.shifted(cx, this.offset(cx).length(cx))
    }

    /// The name, or one that is made from the offset.
    fn __str__<'v>(cx: &Context<'v>, this: Fixed<'v>) -> Str<'v> {
        let offset = Some(this.offset(cx).length(cx) as i64).filter(|&offset| offset != 0);
        this.name(cx).unwrap_or_else(|| cx.str(format!("UTC{}", offset_text(offset, ":"))))
    }

    /// The expression that would give it.
    fn __repr__<'v>(cx: &mut Context<'v>, this: Fixed<'v>) -> Result<String> {
        if this.is(utc(cx)) {
            return Ok("datetime.timezone.utc".into());
        }
        let arguments = Self::__getinitargs__(cx, this).items().iter().map(|&it| repr(cx, it).map(|it| it.to_string()));
        Ok(format!("datetime.timezone({})", arguments.collect::<Result<Vec<_>>>()?.join(", ")))
    }

    /// The arguments that would make it.
    fn __getinitargs__<'v>(cx: &Context<'v>, this: Fixed<'v>) -> Tuple<'v> {
        Tuple::new(cx, &[&[*this.offset(cx)], this.name(cx).map(|name| *name).as_slice()].concat())
    }

    /// Whether another has the same offset.
    fn __eq__<'v>(cx: &Context<'v>, this: Fixed<'v>, other: Value<'v>) -> Value<'v> {
        let is_same = |other: Fixed| Value::bool(this.offset(cx).length(cx) == other.offset(cx).length(cx));
        Fixed::of(cx, other).map_or(Value::NOT_IMPLEMENTED, is_same)
    }

    /// A hash of the offset.
    fn __hash__(cx: &Context, this: Fixed) -> i64 {
        hash_of(this.offset(cx).length(cx))
    }
}
