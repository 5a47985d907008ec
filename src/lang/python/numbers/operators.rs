//! The operator methods of the numeric classes.

use heddle::bytecode::{BinaryOp, CompareOp, UnaryOp};
use heddle::*;

use super::complex::{self, Complex};
use super::receivers::{Bool, Float};
use super::{float, int};

/// Declares the methods of some operators.
///
/// `$binary(cx, op, left, right)` gets the operands in the order of the expression, and may decline them.
macro_rules! operators {
    (
        $table:ident for $this:ident
        $(by $binary:path { $($op:ident $forward:ident $reflected:ident)* })?
        $(power by $power:path;)?
        $(unary by $unary:path { $($unary_op:ident $unary_name:ident)* })?
    ) => {
        #[natives]
        impl $table {
            $($(
                /// Applies the operator, with this number on the left.
                fn $forward<'v>(
                    cx: &mut Context<'v>, this: Original<'v, $this<'v>>, value: Value<'v>,
                ) -> Result<Value<'v>> {
                    Ok($binary(cx, BinaryOp::$op, this.1, value)?.unwrap_or(Value::NOT_IMPLEMENTED))
                }

                /// Applies the operator, with this number on the right.
                fn $reflected<'v>(
                    cx: &mut Context<'v>, this: Original<'v, $this<'v>>, value: Value<'v>,
                ) -> Result<Value<'v>> {
                    Ok($binary(cx, BinaryOp::$op, value, this.1)?.unwrap_or(Value::NOT_IMPLEMENTED))
                }
            )*)?
            $(
                /// Raises this number to a power, modulo a third if one is given.
                fn __pow__<'v>(
                    cx: &mut Context<'v>, this: $this<'v>, value: Value<'v>, r#mod: OrNone<Value<'v>>,
                ) -> Result<Value<'v>> {
                    $power(cx, *this, value, r#mod.0)
                }

                /// Raises another number to this power, modulo a third if one is given.
                fn __rpow__<'v>(
                    cx: &mut Context<'v>, this: $this<'v>, value: Value<'v>, r#mod: OrNone<Value<'v>>,
                ) -> Result<Value<'v>> {
                    $power(cx, value, *this, r#mod.0)
                }
            )?
            $($(
                /// Applies the unary operator.
                fn $unary_name<'v>(cx: &mut Context<'v>, this: $this<'v>) -> Result<Option<Value<'v>>> {
                    $unary(cx, UnaryOp::$unary_op, *this)
                }
            )*)?
        }
    };
}

/// Declares the methods of some comparisons, for which `$compare(cx, op, this, other)` may have no answer.
macro_rules! comparisons {
    ($table:ident for $this:ident by $compare:path) => {
        $crate::lang::python::numbers::operators::comparisons!(
            $table for $this by $compare { Lt __lt__ Le __le__ Eq __eq__ Ne __ne__ Gt __gt__ Ge __ge__ }
        );
    };
    ($table:ident for $this:ident by $compare:path { $($op:ident $name:ident)* }) => {
        #[natives]
        impl $table {$(
            /// Compares this number with another.
            fn $name<'v>(cx: &mut Context<'v>, this: $this<'v>, value: Value<'v>) -> Result<Value<'v>> {
                Ok($compare(cx, CompareOp::$op, this, value)?.map_or(Value::NOT_IMPLEMENTED, Value::bool))
            }
        )*}
    };
}

pub(super) use {comparisons, operators};

operators! {
    IntOperators for Int
    by int_binary {
        Add __add__ __radd__  Sub __sub__ __rsub__  Mul __mul__ __rmul__  Div __truediv__ __rtruediv__
        FloorDiv __floordiv__ __rfloordiv__  Mod __mod__ __rmod__  DivMod __divmod__ __rdivmod__
        Shl __lshift__ __rlshift__  Shr __rshift__ __rrshift__
        And __and__ __rand__  Or __or__ __ror__  Xor __xor__ __rxor__
    }
    power by int::power;
    unary by Context::primitive_unary { Neg __neg__ Pos __pos__ Invert __invert__ Abs __abs__ }
}

operators! {
    BoolOperators for Bool
    by real_binary { And __and__ __rand__  Or __or__ __ror__  Xor __xor__ __rxor__ }
    unary by Context::primitive_unary { Invert __invert__ }
}

operators! {
    FloatOperators for Float
    by real_binary {
        Add __add__ __radd__  Sub __sub__ __rsub__  Mul __mul__ __rmul__  Div __truediv__ __rtruediv__
        FloorDiv __floordiv__ __rfloordiv__  Mod __mod__ __rmod__  DivMod __divmod__ __rdivmod__
    }
    power by float::power;
    unary by Context::primitive_unary { Neg __neg__ Pos __pos__ Abs __abs__ }
}

operators! {
    ComplexOperators for Complex
    by complex::binary {
        Add __add__ __radd__  Sub __sub__ __rsub__  Mul __mul__ __rmul__  Div __truediv__ __rtruediv__
    }
    power by complex::power;
    unary by complex::unary { Neg __neg__ Pos __pos__ Abs __abs__ }
}

comparisons!(IntComparisons for Int by int_compare);
comparisons!(FloatComparisons for Float by float_compare);
comparisons!(ComplexComparisons for Complex by complex::compare { Eq __eq__ Ne __ne__ });

pub(super) fn int_binary<'v>(
    cx: &mut Context<'v>,
    op: BinaryOp,
    left: Value,
    right: Value,
) -> Result<Option<Value<'v>>> {
    match (Int::of(left), Int::of(right)) {
        (Some(left), Some(right)) => cx.primitive_arithmetic(op, *left, *right),
        _ => Ok(None),
    }
}

fn real_binary<'v>(cx: &mut Context<'v>, op: BinaryOp, left: Value, right: Value) -> Result<Option<Value<'v>>> {
    cx.primitive_arithmetic(op, left.payload(), right.payload())
}

fn int_compare(cx: &Context, op: CompareOp, this: Int, other: Value) -> Result<Option<bool>> {
    Ok(Int::of(other).and_then(|other| cx.number_order(*this, *other)).map(|order| op.accepts(order)))
}

fn float_compare(cx: &Context, op: CompareOp, this: Float, other: Value) -> Result<Option<bool>> {
    Ok(cx.number_order(*this, other.payload()).map(|order| op.accepts(order)))
}
