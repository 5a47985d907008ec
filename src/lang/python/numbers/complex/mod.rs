//! `complex` and `cmath`.

mod arithmetic;
mod cmath;
mod elementary;

use heddle::bytecode::{BinaryOp, CompareOp, UnaryOp};
use heddle::*;

use self::arithmetic::{Parts, parts};
pub(super) use self::cmath::CMATH;
use super::operators::{ComplexComparisons, ComplexOperators};
use super::{float, float_repr, float_text, numeral, overflow, start_as, start_named};
use crate::lang::python::text;

pub(super) const IMAGINARY_HASH_FACTOR: i64 = 1_000_003;

/// An instance of `complex`.
#[record(COMPLEX)]
pub(in crate::lang::python) struct Complex<'v> {
    /// The real part.
    #[read_only]
    real: f64,
    /// The imaginary part.
    #[read_only]
    imag: f64,
}

pub(super) static COMPLEX: ClassDef = ClassDef::new("complex").fields(Complex::FIELDS).members(&[
    ComplexMembers::ALL,
    ComplexOperators::ALL,
    ComplexComparisons::ALL,
]);

impl Complex<'_> {
    #[inline]
    fn parts(self, cx: &Context) -> Parts {
        parts(self.real(cx), self.imag(cx))
    }
}

impl<'v> IntoValue<'v> for Parts {
    #[inline]
    fn into_value(self, cx: &Context<'v>) -> Value<'v> {
        *Complex::create(cx, &[Value::float(self.re), Value::float(self.im)])
    }
}

/// Any number, or whatever has `__complex__`, `__float__` or `__index__`.
impl<'v> FromValue<'v> for Parts {
    fn expected() -> &'static str {
        "complex"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        if let Some(complex) = Complex::of(cx, value) {
            return Ok(Some(complex.parts(cx)));
        }
        ask_complex(cx, value)?.map_or_else(|| cx.real(value).map(|real| parts(real, 0.0)), Ok).map(Some)
    }
}

#[natives]
impl Helpers {
    fn make_complex(real: f64, imag: f64) -> Parts {
        parts(real, imag)
    }
}

#[natives]
impl ComplexMembers {
    /// Converts a number or a numeral, or joins a real and an imaginary part.
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, args: Args<'_, 'v>) -> Result<Step<'v>> {
        // One argument means something else by position than by name, so each form has its own signature.
        let form = &Constructors::ALL[usize::from(args.positional().len() != 1 || !args.keywords().is_empty())];
        args.prepended(&[*cls], |args| (form.entry)(cx, args))
    }

    /// Converts a number, and refuses a numeral.
    fn from_number<'v>(cx: &mut Context<'v>, cls: Class<'v>, number: Original<'v, Parts>) -> Result<Step<'v>> {
        start_as(cx, cls, if is_plain(cx, number.1) { number.1 } else { number.0.into_value(cx) })
    }

    /// The number as an expression.
    fn __repr__(cx: &Context, this: Complex) -> String {
        let Parts { re, im } = this.parts(cx);
        let [real, imag] = [re, im].map(float_repr);
        let [real, imag] = [&real, &imag].map(|part| part.strip_suffix(".0").unwrap_or(part));
        let sign = if imag.starts_with('-') { "" } else { "+" };
        if real == "0" { format!("{imag}j") } else { format!("({real}{sign}{imag}j)") }
    }

    /// Lays the number out by a format specification.
    fn __format__<'v>(cx: &mut Context<'v>, this: Complex<'v>, format_spec: Str<'v>) -> Result<Str<'v>> {
        let Parts { re, im } = this.parts(cx);
        if format_spec.count() == 0 { text::to_str(cx, *this) } else { text::format_complex(cx, re, im, format_spec) }
    }

    /// A hash that agrees with that of an equal real number.
    fn __hash__<'v>(cx: &mut Context<'v>, this: Complex<'v>) -> Result<i64> {
        let (real, imag) = (cx.hash(Value::float(this.real(cx)))?, cx.hash(Value::float(this.imag(cx)))?);
        let hash = real.wrapping_add(imag.wrapping_mul(IMAGINARY_HASH_FACTOR));
        Ok(hash - i64::from(hash == -1))
    }

    /// Whether it is other than zero.
    fn __bool__(cx: &Context, this: Complex) -> bool {
        this.parts(cx) != Parts::ZERO
    }

    /// The same number, as a plain complex one.
    fn __complex__<'v>(cx: &Context<'v>, this: Complex<'v>) -> Value<'v> {
        if is_plain(cx, *this) { *this } else { this.parts(cx).into_value(cx) }
    }

    /// The arguments that make a copy.
    fn __getnewargs__(cx: &Context, this: Complex) -> (f64, f64) {
        (this.real(cx), this.imag(cx))
    }

    /// The number with the opposite imaginary part.
    fn conjugate(cx: &Context, this: Complex) -> Parts {
        parts(this.real(cx), -this.imag(cx))
    }
}

#[natives]
impl Constructors {
    #[name("complex")]
    fn convert<'v>(cx: &mut Context<'v>, cls: Class<'v>, value: Value<'v>) -> Result<Value<'v>> {
        if is_plain(cx, value) && cls.definition(cx) == Some(&COMPLEX) {
            return Ok(value);
        }
        let number = if let Some(string) = Str::of(value) {
            parse(cx, string)?
        } else if let Some(number) = ask_complex(cx, value)? {
            number
        } else if let Some(real) = cx.try_real(value)? {
            parts(real, 0.0)
        } else {
            let found = cx.type_name(value);
            return Err(cx.type_error(format!("complex() argument must be a string or a number, not {found}")));
        };
        instantiate(cx, cls, number)
    }

    #[name("complex")]
    fn join<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] real: Option<Value<'v>>,
        #[named] imag: Option<Value<'v>>,
    ) -> Result<Value<'v>> {
        let real = real.unwrap_or(Value::int(0));
        let real = match ask_complex(cx, real)? {
            Some(number) => Operand::Complex(number),
            None => Operand::argument(cx, real, "real")?,
        };
        let number = match (real, imag.map(|imag| Operand::argument(cx, imag, "imag")).transpose()?) {
            (real, None) => real.parts(),
            (Operand::Real(re), Some(Operand::Real(im))) => parts(re, im),
            (Operand::Complex(real), Some(Operand::Real(im))) => parts(real.re, im + real.im),
            (Operand::Real(re), Some(Operand::Complex(imag))) => parts(re - imag.im, imag.re),
            (Operand::Complex(real), Some(Operand::Complex(imag))) => parts(real.re - imag.im, imag.re + real.im),
        };
        instantiate(cx, cls, number)
    }
}

fn instantiate<'v>(cx: &Context<'v>, class: Class, number: Parts) -> Result<Value<'v>> {
    Complex::create_as(cx, class, &[Value::float(number.re), Value::float(number.im)]).map(|complex| *complex)
}

fn is_plain(cx: &Context, value: Value) -> bool {
    cx.class_of(value).definition(cx) == Some(&COMPLEX)
}

/// What `__complex__` gives, if the value has it.
fn ask_complex(cx: &mut Context, value: Value) -> Result<Option<Parts>> {
    if Instance::exact(value).is_none() {
        return Ok(None);
    }
    let Some(step) = start_named(cx, value, "__complex__", &[])? else { return Ok(None) };
    let result = cx.finish(step)?;
    let refusal = || cx.type_error(format!("__complex__ returned non-complex (type {})", cx.type_name(result)));
    Ok(Some(Complex::of(cx, result).ok_or_else(refusal)?.parts(cx)))
}

fn parse(cx: &mut Context, string: Str) -> Result<Parts> {
    let numeral = numeral::from_string(cx, string)?;
    let Some(numeral) = numeral::without_underscores(numeral::trim(&numeral), 10) else {
        let shown = text::repr(cx, *string)?;
        return Err(cx.value_error(format!("could not convert string to complex: {shown}")));
    };
    let inner = numeral.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).map_or(&*numeral, numeral::trim);
    let number = match float_text::parse_prefix(inner) {
        Some((re, "")) => Some(parts(re, 0.0)),
        Some((re, rest)) if rest.starts_with(['+', '-']) => parse_imaginary(rest).map(|im| parts(re, im)),
        _ => parse_imaginary(inner).map(|im| parts(0.0, im)),
    };
    number.ok_or_else(|| cx.value_error("complex() arg is a malformed string"))
}

fn parse_imaginary(numeral: &str) -> Option<f64> {
    match numeral.strip_suffix(['j', 'J'])? {
        "" | "+" => Some(1.0),
        "-" => Some(-1.0),
        factor => factor.parse().ok(),
    }
}

/// A real operand has no imaginary part, not even a zero that could change a sign or meet an infinity.
#[derive(Clone, Copy)]
enum Operand {
    Real(f64),
    Complex(Parts),
}

impl Operand {
    #[inline]
    fn of(cx: &Context, value: Value) -> Result<Option<Self>> {
        if let Some(complex) = Complex::of(cx, value) {
            return Ok(Some(Self::Complex(complex.parts(cx))));
        }
        let real = value.payload().as_float().map(Ok).or_else(|| Int::of(value).map(|int| cx.int_to_float(int)));
        Ok(real.transpose()?.map(Self::Real))
    }

    /// One of the two arguments of `complex`.
    fn argument(cx: &mut Context, value: Value, name: &str) -> Result<Self> {
        if let Some(complex) = Complex::of(cx, value) {
            return Ok(Self::Complex(complex.parts(cx)));
        }
        float::to_real(cx, value)?.map(Self::Real).ok_or_else(|| {
            cx.type_error(format!("complex() argument '{name}' must be a real number, not {}", cx.type_name(value)))
        })
    }

    fn parts(self) -> Parts {
        match self {
            Self::Real(real) => parts(real, 0.0),
            Self::Complex(parts) => parts,
        }
    }
}

#[inline]
pub(super) fn binary<'v>(cx: &Context<'v>, op: BinaryOp, left: Value, right: Value) -> Result<Option<Value<'v>>> {
    use BinaryOp::{Add, Div, Mul, Sub};
    use Operand::{Complex, Real};
    let (Some(left), Some(right)) = (Operand::of(cx, left)?, Operand::of(cx, right)?) else { return Ok(None) };
    let result = match (left, op, right) {
        (Complex(a), Add, Complex(b)) => Some(parts(a.re + b.re, a.im + b.im)),
        (Complex(a), Add, Real(b)) | (Real(b), Add, Complex(a)) => Some(parts(a.re + b, a.im)),
        (Complex(a), Sub, Complex(b)) => Some(parts(a.re - b.re, a.im - b.im)),
        (Complex(a), Sub, Real(b)) => Some(parts(a.re - b, a.im)),
        (Real(a), Sub, Complex(b)) => Some(parts(a - b.re, -b.im)),
        (Complex(a), Mul, Complex(b)) => Some(a * b),
        (Complex(a), Mul, Real(b)) | (Real(b), Mul, Complex(a)) => Some(a.map(|part| part * b)),
        (Complex(a), Div, Complex(b)) => a.divide(b),
        (Complex(a), Div, Real(b)) => (b != 0.0).then(|| a.map(|part| part / b)),
        (Real(a), Div, Complex(b)) => b.divide_into(a),
        _ => return Ok(None),
    };
    Ok(Some(result.ok_or_else(|| cx.division_by_zero())?.into_value(cx)))
}

pub(super) fn unary<'v>(cx: &Context<'v>, op: UnaryOp, operand: Value<'v>) -> Result<Option<Value<'v>>> {
    let number = Complex::from_slot(operand).parts(cx);
    Ok(match op {
        UnaryOp::Neg => Some((-number).into_value(cx)),
        UnaryOp::Pos => Some(if is_plain(cx, operand) { operand } else { number.into_value(cx) }),
        UnaryOp::Abs => Some(Value::float(number.magnitude().ok_or_else(|| overflow(cx, "absolute value too large"))?)),
        UnaryOp::Invert => None,
    })
}

pub(super) fn compare(cx: &Context, op: CompareOp, this: Complex, other: Value) -> Result<Option<bool>> {
    let this = this.parts(cx);
    let is_equal = match Complex::of(cx, other) {
        Some(other) => Some(this == other.parts(cx)),
        None => (cx.number_order(Value::float(this.re), other.payload()))
            .map(|order| CompareOp::Eq.accepts(order) && this.im == 0.0),
    };
    Ok(is_equal.map(|is_equal| is_equal == (op == CompareOp::Eq)))
}

/// `pow` with a complex result, or `NotImplemented`.
pub(super) fn power<'v>(cx: &Context<'v>, base: Value, exponent: Value, modulus: Option<Value>) -> Result<Value<'v>> {
    let (Some(base), Some(exponent)) = (Operand::of(cx, base)?, Operand::of(cx, exponent)?) else {
        return Ok(Value::NOT_IMPLEMENTED);
    };
    match base.parts().power(exponent.parts()) {
        _ if modulus.is_some() => Err(cx.value_error("complex modulo")),
        None => Err(cx.error(&classes::ZERO_DIVISION_ERROR, "zero to a negative or complex power")),
        Some(power) if power.is_infinite() => Err(overflow(cx, "complex exponentiation")),
        Some(power) => Ok(power.into_value(cx)),
    }
}
