//! The operations that `Decimal` and `Context` both offer, and the operators.

use heddle::bytecode::{BinaryOp, CompareOp, UnaryOp};
use heddle::*;

use super::calculator::Settings;
use super::context::DecimalContext;
use super::number::{Form, Number};
use super::rounding::Rounding;
use super::short::Short;
use super::{Decimal, convert};
use crate::lang::python::numbers::operators::{comparisons, operators};

/// Declares natives over the methods of `Calculator`. A context has them all, and a number those marked `shared`.
macro_rules! operations {
    (
        shared unary { $($(#[$unary_doc:meta])* $unary:ident -> $unary_result:ty;)* }
        shared binary { $($(#[$binary_doc:meta])* $binary:ident -> $binary_result:ty;)* }
        shared rounding { $($(#[$rounding_doc:meta])* $rounding:ident = $rounder:ident;)* }
        unary { $($(#[$own_unary_doc:meta])* $own_unary:ident;)* }
        binary { $($(#[$own_binary_doc:meta])* $own_binary:ident -> $own_result:ty;)* }
    ) => {
        #[natives]
        impl DecimalOperations {
            $(
                $(#[$unary_doc])*
                fn $unary<'v>(
                    cx: &mut Context<'v>,
                    this: Decimal<'v>,
                    #[named] context: OrNone<Value<'v>>,
                ) -> Result<$unary_result> {
                    let context = DecimalContext::given(cx, context)?;
                    context.calculate(cx, |calculator| calculator.$unary(this.number(calculator.cx)))
                }
            )*
            $(
                $(#[$binary_doc])*
                fn $binary<'v>(
                    cx: &mut Context<'v>,
                    this: Decimal<'v>,
                    #[named] other: Number,
                    #[named] context: OrNone<Value<'v>>,
                ) -> Result<$binary_result> {
                    let (context, this) = (DecimalContext::given(cx, context)?, this.number(cx));
                    context.calculate(cx, |calculator| calculator.$binary(this, other))
                }
            )*
            $(
                $(#[$rounding_doc])*
                fn $rounding<'v>(
                    cx: &mut Context<'v>,
                    this: Decimal<'v>,
                    #[named] rounding: OrNone<Rounding>,
                    #[named] context: OrNone<Value<'v>>,
                ) -> Result<Number> {
                    DecimalContext::given(cx, context)?.calculate(cx, |calculator| {
                        calculator.settings.rounding = rounding.0.unwrap_or(calculator.settings.rounding);
                        calculator.$rounder(this.number(calculator.cx))
                    })
                }
            )*
        }

        context_operations! {
            unary {
                $($(#[$unary_doc])* $unary = $unary -> $unary_result;)*
                $($(#[$rounding_doc])* $rounding = $rounder -> Number;)*
                $($(#[$own_unary_doc])* $own_unary = $own_unary -> Number;)*
            }
            binary {
                $($(#[$binary_doc])* $binary -> $binary_result;)*
                $($(#[$own_binary_doc])* $own_binary -> $own_result;)*
            }
        }
    };
}

macro_rules! context_operations {
    (
        unary { $($(#[$unary_doc:meta])* $unary:ident = $operation:ident -> $unary_result:ty;)* }
        binary { $($(#[$binary_doc:meta])* $binary:ident -> $binary_result:ty;)* }
    ) => {
        #[natives]
        impl ContextOperations {
            /// The first number, rounded to the exponent of the second.
            fn quantize<'v>(cx: &mut Context<'v>, this: DecimalContext<'v>, x: Value<'v>, y: Value<'v>) -> Result<Value<'v>> {
                this.quantize(cx, [x, y], None)
            }

            $(
                $(#[$unary_doc])*
                fn $unary(cx: &mut Context, this: DecimalContext, x: Number) -> Result<$unary_result> {
                    this.calculate(cx, |calculator| calculator.$operation(x))
                }
            )*
            $(
                $(#[$binary_doc])*
                fn $binary(cx: &mut Context, this: DecimalContext, x: Number, y: Number) -> Result<$binary_result> {
                    this.calculate(cx, |calculator| calculator.$binary(x, y))
                }
            )*
        }
    };
}

operations! {
    shared unary {
        /// `e` to the power of a number.
        exp -> Number;
        /// The natural logarithm.
        ln -> Number;
        /// The logarithm to base 10.
        log10 -> Number;
        /// The exponent of the leading digit.
        logb -> Number;
        /// The square root.
        sqrt -> Number;
        /// The number rounded, and without trailing zeros.
        normalize -> Number;
        /// The nearest number below that the context can hold.
        next_minus -> Number;
        /// The nearest number above that the context can hold.
        next_plus -> Number;
        /// Turns each 0 into 1 and each 1 into 0.
        logical_invert -> Number;
        /// Whether a number is finite, not zero and not subnormal.
        is_normal -> bool;
        /// Whether a number other than zero is below the context's normal range.
        is_subnormal -> bool;
        /// The sign and the kind of a number, such as `+Normal`.
        number_class -> String;
    }
    shared binary {
        /// -1, 0 or 1 by the order of two values, or NaN.
        compare -> Number;
        /// Like `compare`, but any NaN signals.
        compare_signal -> Number;
        /// -1, 0 or 1 by the order of two representations.
        compare_total -> Number;
        /// Like `compare_total`, but ignoring signs.
        compare_total_mag -> Number;
        /// The first number with the sign of the second.
        copy_sign -> Number;
        /// Whether two numbers have the same exponent.
        same_quantum -> bool;
        /// The larger number, rounded.
        max -> Number;
        /// The number further from zero, rounded.
        max_mag -> Number;
        /// The smaller number, rounded.
        min -> Number;
        /// The number nearer to zero, rounded.
        min_mag -> Number;
        /// The neighbour of the first number that lies towards the second.
        next_toward -> Number;
        /// What is left by the nearest whole quotient.
        remainder_near -> Number;
        /// The first number times ten to the power of the second.
        scaleb -> Number;
        /// Moves the digits to the left by some places, and brings those that fall off back in.
        rotate -> Number;
        /// Moves the digits to the left by some places, and fills in with zeros.
        shift -> Number;
        /// The `and` of two rows of zeros and ones.
        logical_and -> Number;
        /// The `or` of two rows of zeros and ones.
        logical_or -> Number;
        /// The exclusive `or` of two rows of zeros and ones.
        logical_xor -> Number;
    }
    shared rounding {
        /// Rounds to an integer, and signals if that drops digits.
        to_integral_exact = round_to_integer;
        /// Rounds to an integer, and signals nothing.
        to_integral_value = round_quietly;
        /// The older name of `to_integral_value`.
        to_integral = round_quietly;
    }
    unary {
        /// The magnitude, rounded.
        abs;
        /// The opposite, rounded.
        minus;
        /// The number, rounded.
        plus;
    }
    binary {
        /// The sum.
        add -> Number;
        /// The difference.
        subtract -> Number;
        /// The product.
        multiply -> Number;
        /// The quotient.
        divide -> Number;
        /// The integer part of the quotient.
        divide_int -> Number;
        /// What `divide_int` leaves, which has the sign of the dividend.
        remainder -> Number;
        /// The pair of `divide_int` and `remainder`.
        divmod -> (Number, Number);

    }
}

/// Declares what both classes tell of a number without a context.
macro_rules! tests {
    ($($(#[$doc:meta])* $name:ident -> $result:ty = $test:expr;)*) => {
        #[natives]
        impl DecimalTests {$(
            $(#[$doc])*
            fn $name(cx: &Context, this: Decimal) -> $result {
                ContextTests::$name(DecimalContext::current(cx), this.number(cx))
            }
        )*}

        #[natives]
        impl ContextTests {$(
            $(#[$doc])*
            fn $name(_this: DecimalContext, x: Number) -> $result {
                let test: fn(Number) -> $result = $test;
                test(x)
            }
        )*}
    };
}

tests! {
    /// Whether a number is neither infinite nor NaN.
    is_finite -> bool = |x| x.is_finite();
    /// Whether a number is infinite.
    is_infinite -> bool = |x| x.is_infinite();
    /// Whether a number is a NaN of either kind.
    is_nan -> bool = |x| x.is_nan();
    /// Whether a number is a quiet NaN.
    is_qnan -> bool = |x| x.form == Form::Quiet;
    /// Whether a number is a signaling NaN.
    is_snan -> bool = |x| x.form == Form::Signaling;
    /// Whether a number has a minus sign, as even a zero or a NaN can.
    is_signed -> bool = |x| x.is_negative;
    /// Whether a number is a zero.
    is_zero -> bool = |x| x.is_zero();
    /// The magnitude, not rounded.
    copy_abs -> Number = |x| x.with_sign(false);
    /// The opposite, not rounded.
    copy_negate -> Number = Number::negated;
}

operators! {
    DecimalOperators for Decimal
    by binary {
        Add __add__ __radd__  Sub __sub__ __rsub__  Mul __mul__ __rmul__  Div __truediv__ __rtruediv__
        FloorDiv __floordiv__ __rfloordiv__  Mod __mod__ __rmod__  DivMod __divmod__ __rdivmod__
    }
    power by power;
    unary by unary { Neg __neg__ Pos __pos__ Abs __abs__ }
}

comparisons!(DecimalComparisons for Decimal by compare);

impl DecimalContext<'_> {
    /// The first operand, rounded to the exponent of the second.
    pub fn quantize<'v>(
        self,
        cx: &mut Context<'v>,
        operands: [Value; 2],
        rounding: Option<Rounding>,
    ) -> Result<Value<'v>> {
        let rounding = rounding.unwrap_or(self.settings(cx).rounding);
        let quick =
            |a: Short, b: Short, settings: &Settings| a.quantize(b.exponent, &Settings { rounding, ..*settings });
        self.calculate_short(cx, operands, quick).unwrap_or_else(|| {
            let number = |value| Number::operand(cx, value).ok_or_else(|| convert::unsupported(cx, value));
            let (a, b) = (number(operands[0])?, number(operands[1])?);
            let result = self.calculate(cx, |calculator| {
                calculator.settings.rounding = rounding;
                calculator.quantize(a, b)
            });
            Ok(result?.into_value(cx))
        })
    }
}

#[inline]
fn compare(cx: &mut Context, op: CompareOp, this: Decimal, other: Value) -> Result<Option<bool>> {
    match this.short(cx).and_then(|this| this.compare(Short::operand(cx, other)?)) {
        Some(order) => Ok(Some(op.accepts(Some(order)))),
        None => convert::compare(cx, op, this, other),
    }
}

fn binary<'v>(cx: &mut Context<'v>, op: BinaryOp, left: Value, right: Value) -> Result<Option<Value<'v>>> {
    match DecimalContext::current(cx).calculate_short(cx, [left, right], |a, b, settings| a.binary(op, b, settings)) {
        Some(result) => result.map(Some),
        None => general_binary(cx, op, left, right),
    }
}

#[inline(never)]
fn general_binary<'v>(cx: &mut Context<'v>, op: BinaryOp, left: Value, right: Value) -> Result<Option<Value<'v>>> {
    let (Some(a), Some(b)) = (Number::operand(cx, left), Number::operand(cx, right)) else { return Ok(None) };
    DecimalContext::current(cx).calculate(cx, |calculator| {
        let result = match op {
            BinaryOp::Add => calculator.add(a, b),
            BinaryOp::Sub => calculator.subtract(a, b),
            BinaryOp::Mul => calculator.multiply(a, b),
            BinaryOp::Div => calculator.divide(a, b),
            BinaryOp::FloorDiv => calculator.divide_int(a, b),
            BinaryOp::Mod => calculator.remainder(a, b),
            BinaryOp::Pow => calculator.power(a, b),
            BinaryOp::DivMod => return Ok(Some(calculator.divmod(a, b)?.into_value(calculator.cx))),
            _ => return Ok(None),
        };
        Ok(Some(result?.into_value(calculator.cx)))
    })
}

fn unary<'v>(cx: &mut Context<'v>, op: UnaryOp, operand: Value<'v>) -> Result<Option<Value<'v>>> {
    let a = Decimal::from_slot(operand).number(cx);
    let result = DecimalContext::current(cx).calculate(cx, |calculator| match op {
        UnaryOp::Neg => calculator.minus(a).map(Some),
        UnaryOp::Pos => calculator.plus(a).map(Some),
        UnaryOp::Abs => calculator.abs(a).map(Some),
        UnaryOp::Invert => Ok(None),
    })?;
    Ok(result.map(|number| number.into_value(cx)))
}

/// `pow` with a decimal result, or `NotImplemented`.
pub fn power<'v>(cx: &mut Context<'v>, base: Value, exponent: Value, modulus: Option<Value>) -> Result<Value<'v>> {
    let Some(modulus) = modulus else {
        return Ok(binary(cx, BinaryOp::Pow, base, exponent)?.unwrap_or(Value::NOT_IMPLEMENTED));
    };
    let [Some(base), Some(exponent), Some(modulus)] =
        [base, exponent, modulus].map(|operand| Number::operand(cx, operand))
    else {
        return Ok(Value::NOT_IMPLEMENTED);
    };
    let power =
        DecimalContext::current(cx).calculate(cx, |calculator| calculator.power_modulo(base, exponent, modulus))?;
    Ok(power.into_value(cx))
}
