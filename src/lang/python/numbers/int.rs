//! `int` and `bool`.

use dashu_base::{Abs, BitTest};
use dashu_int::{IBig, UBig};
use heddle::bytecode::BinaryOp;
use heddle::text::Text;
use heddle::*;

use super::receivers::Bool;
use super::{float_to_int, int_text, operators, overflow, start_as, start_named};
use crate::lang::python::binary::Buffer;
use crate::lang::python::text;

/// The bits that `sys.int_info` says a digit has.
pub(super) const DIGIT_BITS: usize = 30;

#[natives]
impl IntMembers {
    /// Converts a number, or a numeral in some base, to an integer.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        value: Option<Value<'v>>,
        #[named] base: Option<Clamped>,
    ) -> Result<Value<'v>> {
        let int = match (value, base) {
            (None, None) => cx.int(0),
            (Some(value), None) => convert(cx, value)?,
            (None, Some(_)) => return Err(cx.type_error("int() missing string argument")),
            (Some(value), Some(Clamped(base @ (0 | 2..=36)))) => {
                let is_numeral =
                    Str::of(value).is_some() || Bytes::of(value).is_some() || ByteArray::of(value).is_some();
                let int = if is_numeral { int_text::parse(cx, value, base as u32)? } else { None };
                int.ok_or_else(|| cx.type_error("int() can't convert non-string with explicit base"))?
            }
            (Some(_), Some(_)) => return Err(cx.value_error("int() base must be >= 2 and <= 36, or 0")),
        };
        Instance::wrapping(cx, cls, *int)
    }

    /// The decimal digits.
    fn __repr__<'v>(cx: &mut Context<'v>, this: Int<'v>) -> Result<Str<'v>> {
        int_text::int_literal(cx, this, "", 10)
    }

    /// Lays the integer out by a format specification.
    fn __format__<'v>(cx: &mut Context<'v>, this: Original<'v, Int<'v>>, format_spec: Str<'v>) -> Result<Str<'v>> {
        if format_spec.count() == 0 { text::to_str(cx, this.1) } else { text::format_int(cx, this.0, format_spec) }
    }

    /// The value modulo a prime, as for any equal number.
    fn __hash__<'v>(cx: &mut Context<'v>, this: Int<'v>) -> Result<i64> {
        cx.hash(*this)
    }

    /// Whether it is other than zero.
    fn __bool__(this: Int) -> bool {
        !this.is(Value::int(0))
    }

    /// The nearest float.
    fn __float__(cx: &Context, this: Int) -> Result<f64> {
        cx.int_to_float(this)
    }

    /// Rounds to a power of ten, with ties going to the even multiple.
    fn __round__<'v>(cx: &mut Context<'v>, this: Int<'v>, ndigits: OrNone<Clamped>) -> Result<Int<'v>> {
        let Some(Clamped(places @ ..0)) = ndigits.0 else { return Ok(this) };
        round_to_tens(cx, &this.to_big(), places.unsigned_abs(), false).map(|rounded| cx.big_int(rounded))
    }

    /// The arguments that make a copy.
    fn __getnewargs__<'v>(this: Int<'v>) -> (Int<'v>,) {
        (this,)
    }

    /// The bytes that an integer of this size is reckoned to take.
    fn __sizeof__(this: Int) -> usize {
        24 + 4 * big::bits(&this.to_big()).div_ceil(DIGIT_BITS).max(1)
    }

    /// How many binary digits the magnitude has.
    fn bit_length(this: Int) -> usize {
        big::bits(&this.to_big())
    }

    /// How many of the magnitude's binary digits are ones.
    fn bit_count(cx: &Context, this: Int) -> u64 {
        let int = this.to_big();
        cx.spend(big::words(&int));
        int.as_sign_words().1.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The integer and 1.
    fn as_integer_ratio<'v>(this: Int<'v>) -> (Int<'v>, i32) {
        (this, 1)
    }

    /// Always true.
    fn is_integer(_this: Int) -> bool {
        true
    }

    /// The integer in so many bytes, in two's complement if it is signed.
    fn to_bytes<'v>(
        cx: &mut Context<'v>,
        this: Int<'v>,
        #[named] length: Option<i64>,
        #[named] byteorder: Option<&'v Text>,
        #[named_only] signed: Option<bool>,
    ) -> Result<Bytes<'v>> {
        let is_big_endian = is_big_endian(cx, byteorder)?;
        let length =
            usize::try_from(length.unwrap_or(1)).map_err(|_| cx.value_error("length argument must be non-negative"))?;
        let (int, signed) = (this.to_big(), signed == Some(true));
        if this.is_negative() && !signed {
            return Err(overflow(cx, "can't convert negative int to unsigned"));
        }
        cx.reserve(length, 3)?;
        cx.spend(length);
        let magnitude_bits = if this.is_negative() { big::bits(&!&*int) } else { big::bits(&int) };
        if (magnitude_bits + usize::from(signed && !int.is_zero())).div_ceil(8) > length {
            return Err(overflow(cx, "int too big to convert"));
        }
        let mut bytes = this.to_i128().map_or_else(|| int.to_le_bytes().into_vec(), |wide| wide.to_le_bytes().to_vec());
        bytes.resize(length, if this.is_negative() { u8::MAX } else { 0 });
        if is_big_endian {
            bytes.reverse();
        }
        Ok(Bytes::new(cx, &bytes))
    }

    /// The integer that some bytes stand for, in two's complement if it is signed.
    fn from_bytes<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] bytes: Value<'v>,
        #[named] byteorder: Option<&'v Text>,
        #[named_only] signed: Option<bool>,
    ) -> Result<Step<'v>> {
        let is_big_endian = is_big_endian(cx, byteorder)?;
        let buffer = to_buffer(cx, bytes)?;
        let len = buffer.bytes(cx).len();
        big::account(cx, len / 8)?;
        let bytes = buffer.bytes(cx);
        let int = match (signed == Some(true), is_big_endian) {
            (true, true) => IBig::from_be_bytes(&bytes),
            (true, false) => IBig::from_le_bytes(&bytes),
            (false, true) => UBig::from_be_bytes(&bytes).into(),
            (false, false) => UBig::from_le_bytes(&bytes).into(),
        };
        start_as(cx, cls, *cx.big_int(int))
    }

    /// The integer itself.
    #[getter]
    fn real<'v>(this: Int<'v>) -> Int<'v> {
        this
    }

    /// Zero.
    #[getter]
    fn imag(_this: Int) -> i32 {
        0
    }

    /// The integer itself.
    #[getter]
    fn numerator<'v>(this: Int<'v>) -> Int<'v> {
        this
    }

    /// One.
    #[getter]
    fn denominator(_this: Int) -> i32 {
        1
    }
}

macro_rules! identities {
    ($($name:ident)*) => {
        #[natives]
        impl IntIdentities {$(
            /// The same number, as a plain integer.
            fn $name<'v>(this: Int<'v>) -> Int<'v> {
                this
            }
        )*}
    };
}

identities!(__index__ __int__ __trunc__ __floor__ __ceil__ conjugate);

#[natives]
impl BoolMembers {
    /// The truth of a value.
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, value: Option<Value<'v>>) -> Result<Step<'v>> {
        cls.check_layout(cx, &classes::BOOL)?;
        cx.start_truth(value.unwrap_or(Value::FALSE))
    }

    /// `True` or `False`.
    fn __repr__(this: Bool) -> &'static str {
        if this.is(Value::TRUE) { "True" } else { "False" }
    }
}

/// `int(value)`.
fn convert<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Int<'v>> {
    if let Some(int) = Int::exact(value) {
        return Ok(int);
    } else if let Some(float) = value.as_float() {
        return float_to_int(cx, float);
    } else if Str::exact(value).is_none() {
        if let Some(result) = cx.call_special(value, Special::Int, &[])? {
            let refusal = || cx.type_error(format!("__int__ returned non-int (type {})", cx.type_name(result)));
            return Int::of(result).ok_or_else(refusal);
        } else if let Some(int) = cx.try_index(value)? {
            return Ok(int);
        }
    }
    int_text::parse(cx, value, 10)?.ok_or_else(|| {
        let found = cx.type_name(value);
        cx.type_error(format!("int() argument must be a string, a bytes-like object or a real number, not '{found}'"))
    })
}

/// `pow` for integers, or `NotImplemented`.
pub(super) fn power<'v>(
    cx: &mut Context<'v>,
    base: Value,
    exponent: Value,
    modulus: Option<Value>,
) -> Result<Value<'v>> {
    let Some(modulus) = modulus else {
        return Ok(operators::int_binary(cx, BinaryOp::Pow, base, exponent)?.unwrap_or(Value::NOT_IMPLEMENTED));
    };
    let (Some(base), Some(exponent), Some(modulus)) = (Int::of(base), Int::of(exponent), Int::of(modulus)) else {
        return Ok(Value::NOT_IMPLEMENTED);
    };
    if modulus.is(Value::int(0)) {
        return Err(cx.value_error("pow() 3rd argument cannot be 0"));
    }
    let magnitude = (&*modulus.to_big()).abs();
    let power = if exponent.is_negative() {
        let inverse = big::inverse_mod(cx, &base.to_big(), &magnitude)?;
        let inverse = inverse.ok_or_else(|| cx.value_error("base is not invertible for the given modulus"))?;
        big::pow_mod(cx, &inverse, &-&*exponent.to_big(), &magnitude)?
    } else {
        big::pow_mod(cx, &base.to_big(), &exponent.to_big(), &magnitude)?
    };
    Ok(*cx.big_int(if modulus.is_negative() && !power.is_zero() { power - magnitude } else { power }))
}

/// Rounds to a multiple of `10^zeros`, with `zeros` above 0. `is_above` adds a fraction to the integer.
pub(super) fn round_to_tens(cx: &mut Context, int: &IBig, zeros: u64, is_above: bool) -> Result<IBig> {
    if zeros > big::bits(int) as u64 {
        return Ok(IBig::ZERO);
    }
    let unit = big::pow(cx, &10.into(), &zeros.into())?;
    let (quotient, remainder) = big::div_mod(cx, int, &unit)?;
    let order = (&remainder << 1).cmp(&unit);
    let rounds_up = order.is_gt() || order.is_eq() && (is_above || quotient.bit(0));
    Ok(if rounds_up { int - remainder + unit } else { int - remainder })
}

fn is_big_endian(cx: &Context, order: Option<&Text>) -> Result<bool> {
    match order.map(Text::as_bytes) {
        None | Some(b"big") => Ok(true),
        Some(b"little") => Ok(false),
        _ => Err(cx.value_error("byteorder must be either 'little' or 'big'")),
    }
}

/// The bytes of a buffer, of an object with `__bytes__`, or of an iterable of integers.
fn to_buffer<'v>(cx: &mut Context<'v>, source: Value<'v>) -> Result<Buffer<'v>> {
    let converted = if Bytes::exact(source).is_some() {
        source
    } else if let Some(step) = start_named(cx, source, "__bytes__", &[])? {
        let bytes = cx.finish(step)?;
        let refusal = || cx.type_error(format!("__bytes__ returned non-bytes (type {})", cx.type_name(bytes)));
        *Bytes::of(bytes).ok_or_else(refusal)?
    } else if Buffer::of(cx, source)?.is_none() && Str::of(source).is_none() && cx.is_iterable(source) {
        let items = cx.iter(source)?;
        cx.call(*cx.class(&classes::BYTES), &[items])?
    } else {
        source
    };
    Buffer::of(cx, converted)?
        .ok_or_else(|| cx.type_error(format!("cannot convert '{}' object to bytes", cx.type_name(source))))
}
