//! `Decimal` and `DecimalTuple`.

use dashu_int::IBig;
use heddle::*;

use super::context::DecimalContext;
use super::number::{FAR_EXPONENT, Form, Number};
use super::operations::{DecimalComparisons, DecimalOperations, DecimalOperators, DecimalTests};
use super::rounding::Rounding;
use super::short::Short;
use super::{convert, notation};
use crate::lang::python::containers::{named_tuple, new_named_tuple};
use crate::lang::python::numbers::{Complex, start_as};
use crate::lang::python::text;

/// An instance of `Decimal`.
#[record(DECIMAL)]
pub struct Decimal<'v> {
    coefficient: Int<'v>,
    exponent: i64,
    /// The form, and the sign in the lowest bit.
    tag: usize,
}

pub(super) static DECIMAL: ClassDef = ClassDef::new("Decimal").module("decimal").fields(Decimal::FIELDS).members(&[
    Members::ALL,
    DecimalOperators::ALL,
    DecimalComparisons::ALL,
    DecimalOperations::ALL,
    DecimalTests::ALL,
]);

impl<'v> Decimal<'v> {
    #[inline(always)]
    pub(super) fn short(self, cx: &Context) -> Option<Short> {
        let (tag, coefficient) = (self.tag(cx), self.coefficient(cx).to_i128()? as u128);
        (tag >> 1 == Form::Finite as usize).then(|| Short {
            is_negative: tag & 1 == 1,
            coefficient,
            exponent: self.exponent(cx),
        })
    }

    #[inline(always)]
    pub(super) fn from_short(cx: &Context<'v>, short: Short) -> Option<Self> {
        let coefficient = cx.int(i128::try_from(short.coefficient).ok()?);
        Some(Self::create(cx, &[*coefficient, *cx.int(short.exponent), Value::int(short.is_negative.into())]))
    }

    #[inline]
    pub(super) fn number(self, cx: &Context) -> Number {
        let (tag, coefficient) = (self.tag(cx), self.coefficient(cx).to_big().into_owned());
        let form = [Form::Finite, Form::Infinite, Form::Signaling, Form::Quiet][tag >> 1];
        Number { form, is_negative: tag & 1 == 1, coefficient, exponent: self.exponent(cx) }
    }
}

#[inline]
fn slots<'v>(cx: &Context<'v>, number: Number) -> [Value<'v>; 3] {
    let tag = (number.form as i32) << 1 | i32::from(number.is_negative);
    [*cx.big_int(number.coefficient), *cx.int(number.exponent), Value::int(tag)]
}

impl<'v> IntoValue<'v> for Number {
    #[inline]
    fn into_value(self, cx: &Context<'v>) -> Value<'v> {
        *Decimal::create(cx, &slots(cx, self))
    }
}

fn to_string(cx: &mut Context, decimal: Decimal, context: DecimalContext, is_engineering: bool) -> Result<String> {
    notation::to_string(cx, &decimal.number(cx), context.settings(cx).capitals, is_engineering)
}

#[natives]
impl Members {
    /// The exact value of a numeral, an integer, a float, or a sign, digits and an exponent.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] value: Option<Value<'v>>,
        #[named] context: OrNone<Value<'v>>,
    ) -> Result<Decimal<'v>> {
        let (context, value) = (DecimalContext::given(cx, context)?, value.unwrap_or(Value::int(0)));
        if cls.definition(cx) == Some(&DECIMAL) && cx.class_of(value).is(*cls) {
            return Ok(Decimal::from_slot(value));
        }
        let number = context.calculate(cx, |calculator| {
            convert::from_any(calculator, value, true).and_then(|number| convert::exactly(calculator, number))
        })?;
        Decimal::create_as(cx, cls, &slots(cx, number))
    }

    /// The exact value of a float or an integer.
    fn from_float<'v>(cx: &mut Context<'v>, cls: Class<'v>, f: Value<'v>) -> Result<Step<'v>> {
        start_as(cx, cls, convert::from_real(cx, f)?.into_value(cx))
    }

    /// The exact value of a float, an integer or a decimal number.
    fn from_number<'v>(cx: &mut Context<'v>, cls: Class<'v>, number: Value<'v>) -> Result<Step<'v>> {
        let exact = Number::operand(cx, number).or_else(|| number.payload().as_float().map(Number::from_float));
        start_as(cx, cls, exact.ok_or_else(|| convert::unsupported(cx, number))?.into_value(cx))
    }

    /// The number, with an exponent if it needs one.
    fn __str__<'v>(cx: &mut Context<'v>, this: Decimal<'v>) -> Result<String> {
        to_string(cx, this, DecimalContext::current(cx), false)
    }

    /// The call that makes the number.
    fn __repr__<'v>(cx: &mut Context<'v>, this: Decimal<'v>) -> Result<String> {
        Ok(format!("Decimal('{}')", Self::__str__(cx, this)?))
    }

    /// The number with an exponent that is a multiple of three, if it needs one.
    fn to_eng_string<'v>(
        cx: &mut Context<'v>,
        this: Decimal<'v>,
        #[named] context: OrNone<Value<'v>>,
    ) -> Result<String> {
        to_string(cx, this, DecimalContext::given(cx, context)?, true)
    }

    /// Lays the number out by a format specification, and rounds as the current context does.
    fn __format__<'v>(cx: &mut Context<'v>, this: Decimal<'v>, format_spec: Str<'v>) -> Result<Str<'v>> {
        notation::format(cx, this.number(cx), DecimalContext::current(cx).settings(cx), format_spec)
    }

    /// The value modulo a prime, as for any equal number.
    fn __hash__(cx: &mut Context, this: Decimal) -> Result<i64> {
        convert::hash(cx, this)
    }

    /// Whether it is other than zero.
    fn __bool__(cx: &Context, this: Decimal) -> bool {
        !this.number(cx).is_zero()
    }

    /// The nearest float.
    fn __float__(cx: &mut Context, this: Decimal) -> Result<f64> {
        convert::to_float(cx, &this.number(cx))
    }

    /// The nearest complex number.
    fn __complex__<'v>(cx: &mut Context<'v>, this: Decimal<'v>) -> Result<Complex<'v>> {
        Self::__float__(cx, this).map(|real| Complex::create(cx, &[Value::float(real), Value::float(0.0)]))
    }

    /// The integer part.
    fn __int__(cx: &mut Context, this: Decimal) -> Result<IBig> {
        convert::to_int(cx, this.number(cx), Rounding::Down)
    }

    /// The integer part.
    fn __trunc__(cx: &mut Context, this: Decimal) -> Result<IBig> {
        Self::__int__(cx, this)
    }

    /// The largest integer that is not above it.
    fn __floor__(cx: &mut Context, this: Decimal) -> Result<IBig> {
        convert::to_int(cx, this.number(cx), Rounding::Floor)
    }

    /// The smallest integer that is not below it.
    fn __ceil__(cx: &mut Context, this: Decimal) -> Result<IBig> {
        convert::to_int(cx, this.number(cx), Rounding::Ceiling)
    }

    /// The nearest integer, or the number quantized to some places.
    fn __round__<'v>(cx: &mut Context<'v>, this: Decimal<'v>, ndigits: Option<Value<'v>>) -> Result<Value<'v>> {
        let Some(places) = ndigits else {
            return Ok(convert::to_int(cx, this.number(cx), Rounding::HalfEven)?.into_value(cx));
        };
        let places = Int::of(places).ok_or_else(|| cx.type_error("optional arg must be an integer"))?;
        let unit = Number::zero(false, -places.saturate().clamp(-FAR_EXPONENT, FAR_EXPONENT));
        DecimalContext::current(cx).quantize(cx, [*this, unit.into_value(cx)], None)
    }

    /// The number, rounded to the exponent of another.
    fn quantize<'v>(
        cx: &mut Context<'v>,
        this: Decimal<'v>,
        #[named] exp: Value<'v>,
        #[named] rounding: OrNone<Rounding>,
        #[named] context: OrNone<Value<'v>>,
    ) -> Result<Value<'v>> {
        DecimalContext::given(cx, context)?.quantize(cx, [*this, exp], rounding.0)
    }

    /// `self * other + third`, rounded once.
    fn fma<'v>(
        cx: &mut Context<'v>,
        this: Decimal<'v>,
        #[named] other: Number,
        #[named] third: Number,
        #[named] context: OrNone<Value<'v>>,
    ) -> Result<Number> {
        DecimalContext::given(cx, context)?
            .calculate(cx, |calculator| calculator.fma(this.number(calculator.cx), other, third))
    }

    /// The exponent of the leading digit.
    fn adjusted(cx: &mut Context, this: Decimal) -> Result<i64> {
        let number = this.number(cx);
        if number.is_finite() { number.adjusted(cx) } else { Ok(0) }
    }

    /// The exact value as a numerator and a denominator in lowest terms.
    fn as_integer_ratio(cx: &mut Context, this: Decimal) -> Result<(IBig, IBig)> {
        convert::to_ratio(cx, this.number(cx))
    }

    /// The sign, the digits and the exponent.
    fn as_tuple<'v>(cx: &mut Context<'v>, this: Decimal<'v>) -> Result<Value<'v>> {
        let number = this.number(cx);
        let digits = if number.is_nan() && number.coefficient.is_zero() {
            String::new()
        } else {
            notation::digits(cx, &number)?
        };
        cx.reserve(digits.len(), 2 * size_of::<Value>())?;
        let digits: Vec<_> = digits.bytes().map(|digit| Value::int((digit - b'0').into())).collect();
        let exponent = match number.form {
            Form::Finite => *cx.int(number.exponent),
            Form::Infinite => *cx.str("F"),
            Form::Signaling => *cx.str("N"),
            Form::Quiet => *cx.str("n"),
        };
        new_named_tuple(
            cx,
            &DECIMAL_TUPLE,
            &[Value::int(number.is_negative.into()), *Tuple::new(cx, &digits), exponent],
        )
    }

    /// The class, and the numeral that makes a copy.
    fn __reduce__<'v>(cx: &mut Context<'v>, this: Decimal<'v>) -> Result<(Class<'v>, (String,))> {
        Ok((cx.class_of(*this), (Self::__str__(cx, this)?,)))
    }

    /// The number itself, since it never changes.
    fn __copy__<'v>(this: Decimal<'v>) -> Decimal<'v> {
        this
    }

    /// The number itself, since it never changes.
    fn __deepcopy__<'v>(this: Decimal<'v>, _memo: Value<'v>) -> Decimal<'v> {
        this
    }

    /// The number itself.
    fn canonical<'v>(this: Decimal<'v>) -> Decimal<'v> {
        this
    }

    /// Always true.
    fn is_canonical(_this: Decimal) -> bool {
        true
    }

    /// Ten.
    fn radix(_this: Decimal) -> Number {
        Number::integer(10)
    }

    /// The number itself.
    fn conjugate<'v>(this: Decimal<'v>) -> Decimal<'v> {
        this
    }

    /// The number itself.
    #[getter]
    fn real<'v>(this: Decimal<'v>) -> Decimal<'v> {
        this
    }

    /// Zero.
    #[getter]
    fn imag(_this: Decimal) -> Number {
        Number::zero(false, 0)
    }
}

named_tuple! {
    pub(super) static DECIMAL_TUPLE = "decimal"."DecimalTuple" { sign, digits, exponent } with [TupleMembers::ALL]
}

const PARTS: [&str; 3] = ["sign", "digits", "exponent"];

/// What sets a `collections.namedtuple` apart from a built-in one.
#[natives]
impl TupleMembers {
    /// The parts of a decimal number.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] sign: Value<'v>,
        #[named] digits: Value<'v>,
        #[named] exponent: Value<'v>,
    ) -> Result<Value<'v>> {
        cls.check_layout(cx, &DECIMAL_TUPLE)?;
        Instance::wrapping(cx, cls, *Tuple::new(cx, &[sign, digits, exponent]))
    }

    /// The call that makes it.
    fn __repr__<'v>(cx: &mut Context<'v>, this: Tuple<'v>) -> Result<String> {
        let show = |(name, &item)| Ok(format!("{name}={}", text::repr(cx, item)?));
        Ok(format!(
            "DecimalTuple({})",
            PARTS.iter().zip(this.items()).map(show).collect::<Result<Vec<_>>>()?.join(", ")
        ))
    }

    /// The class, and the arguments that make a copy.
    fn __reduce__<'v>(cx: &Context<'v>, this: Original<'v, Tuple<'v>>) -> (Class<'v>, Tuple<'v>) {
        (cx.class_of(this.1), this.0)
    }

    /// A dict of the parts.
    fn _asdict<'v>(cx: &mut Context<'v>, this: Tuple<'v>) -> Dict<'v> {
        let dict = Dict::new(cx);
        PARTS.iter().zip(this.items()).for_each(|(name, &item)| dict.set_str(cx, name, item));
        dict
    }

    /// A copy with some parts changed.
    fn _replace<'v>(
        cx: &mut Context<'v>,
        this: Original<'v, Tuple<'v>>,
        changes: Keywords<'_, 'v>,
    ) -> Result<Step<'v>> {
        let parts = Self::_asdict(cx, this.0);
        changes.iter().for_each(|(name, value)| parts.set_name(cx, name, value));
        cx.start_spread(*cx.class_of(this.1), &[], Some(parts))
    }

    /// The names of the parts.
    #[getter]
    fn _fields(_this: Tuple) -> (&'static str, &'static str, &'static str) {
        PARTS.into()
    }
}
