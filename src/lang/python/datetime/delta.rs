//! `timedelta`.

use dashu_base::{Abs, BitTest, DivRemEuclid};
use dashu_int::IBig;
use heddle::bytecode::{BinaryOp, CompareOp};
use heddle::*;

use super::calendar::{DAY, SECOND, TimeOfDay};
use super::{comparisons, hash_of, holds};
use crate::lang::python::numbers::float_to_int;

const MAX_DAYS: i128 = 999_999_999;

/// A length of time.
#[record(DELTA)]
pub(super) struct Delta<'v> {
    /// Whole days. Only this can be negative.
    #[read_only]
    days: i64,
    /// Seconds beyond the days.
    #[read_only]
    seconds: i64,
    /// Microseconds beyond the seconds.
    #[read_only]
    microseconds: i64,
}

pub(super) static DELTA: ClassDef = ClassDef::new("timedelta")
    .module("datetime")
    .fields(Delta::FIELDS)
    .members(&[DeltaMembers::ALL, DeltaComparisons::ALL]);

comparisons!(DeltaComparisons for Delta);

#[cold]
fn too_large(cx: &Context) -> Thrown {
    cx.error(&classes::OVERFLOW_ERROR, "Python int too large to convert to C int")
}

#[inline]
fn slots(cx: &Context, length: i128) -> Result<[Value<'static>; 3]> {
    // Most lengths fit 64 bits, which divide much faster.
    let (days, rest) = match i64::try_from(length) {
        Ok(length) => (length.div_euclid(DAY).into(), length.rem_euclid(DAY)),
        Err(_) => (length.div_euclid(DAY.into()), length.rem_euclid(DAY.into()) as i64),
    };
    match i32::try_from(days) {
        Ok(whole) if days.abs() <= MAX_DAYS => {
            Ok([whole, (rest / SECOND) as i32, (rest % SECOND) as i32].map(Value::int))
        }
        Ok(_) => Err(cx.error(&classes::OVERFLOW_ERROR, format!("days={days}; must have magnitude <= {MAX_DAYS}"))),
        Err(_) => Err(too_large(cx)),
    }
}

impl<'v> Delta<'v> {
    pub(super) const MIN: i128 = -MAX_DAYS * DAY as i128;
    pub(super) const MAX: i128 = (MAX_DAYS + 1) * DAY as i128 - 1;

    #[inline]
    pub(super) fn new(cx: &Context<'v>, length: i128) -> Result<Self> {
        Ok(Self::create(cx, &slots(cx, length)?))
    }

    fn from_int(cx: &Context<'v>, length: Value) -> Result<Value<'v>> {
        Ok(*Self::new(cx, Int::of(length).and_then(Int::to_i128).ok_or_else(|| too_large(cx))?)?)
    }

    /// Its microseconds in all.
    #[inline]
    pub(super) fn length(self, cx: &Context) -> i128 {
        i128::from(self.days(cx)) * i128::from(DAY) + i128::from(self.seconds(cx) * SECOND + self.microseconds(cx))
    }

    fn compare(self, cx: &Context, other: Value, op: CompareOp) -> Result<Option<bool>> {
        Ok(Delta::of(cx, other).map(|other| holds(op, self.length(cx).cmp(&other.length(cx)))))
    }

    /// Applies an operator to two lengths, if the other operand is a `timedelta` too.
    fn with_length(self, cx: &mut Context<'v>, op: BinaryOp, other: Value) -> Result<Option<Value<'v>>> {
        let other = Delta::of(cx, other).map(|other| cx.int(other.length(cx)));
        other.map(|other| cx.binary(op, *cx.int(self.length(cx)), *other)).transpose()
    }

    /// Multiplies or divides by an integer or a float, exactly, and rounds a half to even.
    fn scaled(self, cx: &mut Context<'v>, factor: Value<'v>, divides: bool) -> Result<Value<'v>> {
        let mut ratio = match (Int::of(factor), factor.payload().as_float()) {
            (Some(int), _) => [int.to_big().into_owned(), IBig::ONE],
            (_, Some(float)) => {
                let pair = Tuple::from_slot(cx.call_method(Value::float(float), "as_integer_ratio", &[])?);
                [0, 1].map(|index| Int::from_slot(pair.items()[index]).to_big().into_owned())
            }
            _ => return Ok(Value::NOT_IMPLEMENTED),
        };
        ratio.rotate_left(divides.into());
        let [numerator, denominator] = ratio;
        if denominator.is_zero() {
            return Err(cx.division_by_zero());
        }
        let (dividend, divisor) = (numerator * self.length(cx) * denominator.signum(), denominator.abs());
        let (quotient, remainder) = dividend.div_rem_euclid(&divisor);
        let rounds_up = IBig::from(remainder) * 2 + u8::from(quotient.bit(0)) > divisor;
        Self::from_int(cx, *cx.big_int(quotient + u8::from(rounds_up)))
    }
}

/// Adds up the arguments of the constructor. Fractions of a microsecond are rounded once, at the end.
#[derive(Default)]
struct Sum {
    whole: i128,
    fraction: f64,
}

impl Sum {
    fn add(&mut self, cx: &Context, name: &str, unit: i64, amount: Value) -> Result<()> {
        let (count, extra) = match (Int::of(amount), amount.payload().as_float()) {
            (Some(int), _) => (int, 0.0),
            (_, Some(float)) => (float_to_int(cx, float)?, float.fract() * unit as f64),
            _ => {
                return Err(
                    cx.type_error(format!("unsupported type for timedelta {name} component: {}", cx.type_name(amount)))
                );
            }
        };
        let scaled =
            count.to_i128().and_then(|count| count.checked_mul(unit.into())?.checked_add((extra as i64).into()));
        self.whole = scaled.and_then(|scaled| scaled.checked_add(self.whole)).ok_or_else(|| too_large(cx))?;
        self.fraction += extra.fract();
        Ok(())
    }

    fn rounded(&self) -> i128 {
        let (odd, nearest) = ((self.whole & 1) as f64, self.fraction.round());
        let is_tie = (nearest - self.fraction).abs() == 0.5;
        let carry = if is_tie { (self.fraction + odd).round_ties_even() - odd } else { nearest };
        self.whole.saturating_add((carry as i64).into())
    }
}

#[natives]
impl DeltaMembers {
    /// Adds up some integers or floats of each unit.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] days: Option<Value<'v>>,
        #[named] seconds: Option<Value<'v>>,
        #[named] microseconds: Option<Value<'v>>,
        #[named] milliseconds: Option<Value<'v>>,
        #[named] minutes: Option<Value<'v>>,
        #[named] hours: Option<Value<'v>>,
        #[named] weeks: Option<Value<'v>>,
    ) -> Result<Delta<'v>> {
        let mut sum = Sum::default();
        for (name, unit, amount) in [
            ("microseconds", 1, microseconds),
            ("milliseconds", 1000, milliseconds),
            ("seconds", SECOND, seconds),
            ("minutes", 60 * SECOND, minutes),
            ("hours", 3600 * SECOND, hours),
            ("days", DAY, days),
            ("weeks", 7 * DAY, weeks),
        ] {
            amount.map_or(Ok(()), |amount| sum.add(cx, name, unit, amount))?;
        }
        Delta::create_as(cx, cls, &slots(cx, sum.rounded())?)
    }

    /// The length in seconds.
    fn total_seconds<'v>(cx: &mut Context<'v>, this: Delta<'v>) -> Result<Value<'v>> {
        cx.binary(BinaryOp::Div, *cx.int(this.length(cx)), *cx.int(SECOND))
    }

    /// The call that would make it.
    fn __repr__(cx: &Context, this: Delta) -> String {
        let fields = [("days", this.days(cx)), ("seconds", this.seconds(cx)), ("microseconds", this.microseconds(cx))];
        let given = fields.iter().filter(|field| field.1 != 0).map(|(name, value)| format!("{name}={value}"));
        let arguments = given.collect::<Vec<_>>().join(", ");
        format!("{}({})", cx.type_name(*this), if arguments.is_empty() { "0" } else { &arguments })
    }

    /// The days, and then the rest as on a clock.
    fn __str__(cx: &Context, this: Delta) -> String {
        let days = match this.days(cx) {
            0 => String::new(),
            days => format!("{days} day{}, ", if days.abs() == 1 { "" } else { "s" }),
        };
        let clock = TimeOfDay::after(this.seconds(cx) * SECOND + this.microseconds(cx)).to_string();
        days + clock.strip_prefix('0').unwrap_or(&clock)
    }

    /// A hash of the length.
    fn __hash__(cx: &Context, this: Delta) -> i64 {
        hash_of(this.length(cx))
    }

    /// Whether it is other than zero.
    fn __bool__(cx: &Context, this: Delta) -> bool {
        this.length(cx) != 0
    }

    /// Describes how to rebuild it.
    fn __reduce__<'v>(cx: &Context<'v>, this: Delta<'v>) -> (Class<'v>, (i64, i64, i64)) {
        (cx.class_of(*this), (this.days(cx), this.seconds(cx), this.microseconds(cx)))
    }

    /// The same length.
    fn __pos__<'v>(cx: &Context<'v>, this: Delta<'v>) -> Result<Delta<'v>> {
        Delta::new(cx, this.length(cx))
    }

    /// The opposite length.
    fn __neg__<'v>(cx: &Context<'v>, this: Delta<'v>) -> Result<Delta<'v>> {
        Delta::new(cx, -this.length(cx))
    }

    /// The length without its sign.
    fn __abs__<'v>(cx: &Context<'v>, this: Delta<'v>) -> Result<Delta<'v>> {
        Delta::new(cx, this.length(cx).abs())
    }

    /// Adds another length.
    fn __add__<'v>(cx: &Context<'v>, this: Delta<'v>, other: Value<'v>) -> Result<Value<'v>> {
        let Some(other) = Delta::of(cx, other) else { return Ok(Value::NOT_IMPLEMENTED) };
        Ok(*Delta::new(cx, this.length(cx) + other.length(cx))?)
    }

    /// Adds it to another length.
    fn __radd__<'v>(cx: &Context<'v>, this: Delta<'v>, other: Value<'v>) -> Result<Value<'v>> {
        Self::__add__(cx, this, other)
    }

    /// Takes another length away.
    fn __sub__<'v>(cx: &Context<'v>, this: Delta<'v>, other: Value<'v>) -> Result<Value<'v>> {
        let Some(other) = Delta::of(cx, other) else { return Ok(Value::NOT_IMPLEMENTED) };
        Ok(*Delta::new(cx, this.length(cx) - other.length(cx))?)
    }

    /// Multiplies it by a number.
    fn __mul__<'v>(cx: &mut Context<'v>, this: Delta<'v>, factor: Value<'v>) -> Result<Value<'v>> {
        match factor.as_small_int().and_then(|small| this.length(cx).checked_mul(small.into())) {
            Some(product) => Ok(*Delta::new(cx, product)?),
            None => this.scaled(cx, factor, false),
        }
    }

    /// Multiplies a number by it.
    fn __rmul__<'v>(cx: &mut Context<'v>, this: Delta<'v>, factor: Value<'v>) -> Result<Value<'v>> {
        Self::__mul__(cx, this, factor)
    }

    /// Divides it by a number, or gives its ratio to another length.
    fn __truediv__<'v>(cx: &mut Context<'v>, this: Delta<'v>, divisor: Value<'v>) -> Result<Value<'v>> {
        this.with_length(cx, BinaryOp::Div, divisor)?.map_or_else(|| this.scaled(cx, divisor, true), Ok)
    }

    /// Divides it by an integer or by another length, and rounds down.
    fn __floordiv__<'v>(cx: &mut Context<'v>, this: Delta<'v>, divisor: Value<'v>) -> Result<Value<'v>> {
        match Int::of(divisor) {
            Some(int) => {
                cx.binary(BinaryOp::FloorDiv, *cx.int(this.length(cx)), *int).and_then(|it| Delta::from_int(cx, it))
            }
            None => Ok(this.with_length(cx, BinaryOp::FloorDiv, divisor)?.unwrap_or(Value::NOT_IMPLEMENTED)),
        }
    }

    /// What is left after dividing it by another length.
    fn __mod__<'v>(cx: &mut Context<'v>, this: Delta<'v>, divisor: Value<'v>) -> Result<Value<'v>> {
        this.with_length(cx, BinaryOp::Mod, divisor)?
            .map_or(Ok(Value::NOT_IMPLEMENTED), |rest| Delta::from_int(cx, rest))
    }

    /// How many times another length goes into it, and what is left.
    fn __divmod__<'v>(cx: &mut Context<'v>, this: Delta<'v>, divisor: Value<'v>) -> Result<Value<'v>> {
        let Some(quotient) = this.with_length(cx, BinaryOp::FloorDiv, divisor)? else {
            return Ok(Value::NOT_IMPLEMENTED);
        };
        Ok((quotient, Self::__mod__(cx, this, divisor)?).into_value(cx))
    }
}
