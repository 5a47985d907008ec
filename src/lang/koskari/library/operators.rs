//! The operators as functions.

use heddle::bytecode::{BinaryOp, CompareOp, UnaryOp};
use heddle::*;

use crate::lang::python::{self, objects};

fn too_few(cx: &Context, name: &str, least: usize) -> Thrown {
    let plural = if least == 1 { "" } else { "s" };
    cx.type_error(format!("{name} requires at least {least} positional argument{plural}"))
}

/// Applies an operator from left to right. `unary` is what it does to one operand alone.
fn fold<'v>(cx: &mut Context<'v>, op: BinaryOp, unary: Option<UnaryOp>, operands: &[Value<'v>]) -> Result<Step<'v>> {
    match (operands, unary) {
        (&[only], Some(unary)) => cx.start_unary(unary, only),
        (&[first, second], _) => cx.start_binary(op, first, second),
        (&[first, ref middle @ .., last], _) => {
            let total = cx.root(first);
            for &operand in middle {
                cx.poll()?;
                cx.scope(|cx| cx.binary(op, total.get(cx), operand).map(|result| total.set(cx, result)))?;
            }
            cx.start_binary(op, total.get(cx), last)
        }
        _ => Err(too_few(cx, op.symbol(), if unary.is_some() { 1 } else { 2 })),
    }
}

/// Compares each operand with the next, up to the first result that is false.
fn chain<'v>(cx: &mut Context<'v>, op: CompareOp, name: &str, operands: &[Value<'v>]) -> Result<Step<'v>> {
    let [earlier @ .., before_last, last] = operands else { return Err(too_few(cx, name, 2)) };
    for (&left, &right) in earlier.iter().zip(&operands[1..]) {
        cx.poll()?;
        if !cx.compare(op, left, right)? {
            return Ok(Step::done(Value::FALSE));
        }
    }
    cx.start_compare(op, *before_last, *last)
}

macro_rules! folds {
    ($($function:ident $name:literal $op:ident $unary:expr;)*) => {
        #[natives]
        impl Folds {$(
            /// Applies the operator to its arguments, from left to right.
            #[name($name)]
            fn $function<'v>(cx: &mut Context<'v>, operands: &[Value<'v>]) -> Result<Step<'v>> {
                fold(cx, BinaryOp::$op, $unary, operands)
            }
        )*}
    };
}

folds! {
    add "+" Add Some(UnaryOp::Pos);
    subtract "-" Sub Some(UnaryOp::Neg);
    multiply "*" Mul None;
    divide "/" Div None;
    floor_divide "//" FloorDiv None;
    multiply_matrices "@" MatMul None;
    and "&" And None;
    or "|" Or None;
    xor "^" Xor None;
}

macro_rules! chains {
    ($($function:ident $name:literal $op:ident;)*) => {
        #[natives]
        impl Chains {$(
            /// Returns whether the comparison holds between each argument and the next.
            #[name($name)]
            fn $function<'v>(cx: &mut Context<'v>, operands: &[Value<'v>]) -> Result<Step<'v>> {
                chain(cx, CompareOp::$op, $name, operands)
            }
        )*}
    };
}

chains! {
    equal "==" Eq;
    unequal "!=" Ne;
    less "<" Lt;
    at_most "<=" Le;
    greater ">" Gt;
    at_least ">=" Ge;
}

/// Starts a call of one of Python's builtins.
pub(super) fn start_builtin<'v>(cx: &mut Context<'v>, name: &str, args: &[Value]) -> Result<Step<'v>> {
    let function = python::builtins(cx).get_str(cx, name).into_value(cx);
    cx.start_call(function, Args::new(args))
}

#[natives]
impl Operators {
    /// Raises a number to a power, under a modulus if there is one.
    #[name("**")]
    fn power<'v>(cx: &mut Context<'v>, operands: &[Value<'v>]) -> Result<Step<'v>> {
        match *operands {
            [base, exponent] => cx.start_binary(BinaryOp::Pow, base, exponent),
            [_, _, _] => start_builtin(cx, "pow", operands),
            _ => Err(cx.type_error("** requires 2 or 3 positional arguments")),
        }
    }

    /// Shifts to the left.
    #[name("<<")]
    fn shift_left<'v>(cx: &mut Context<'v>, value: Value<'v>, count: Value<'v>) -> Result<Step<'v>> {
        cx.start_binary(BinaryOp::Shl, value, count)
    }

    /// Shifts to the right.
    #[name(">>")]
    fn shift_right<'v>(cx: &mut Context<'v>, value: Value<'v>, count: Value<'v>) -> Result<Step<'v>> {
        cx.start_binary(BinaryOp::Shr, value, count)
    }

    /// Returns whether a container holds an item.
    #[name("in")]
    fn is_in<'v>(cx: &mut Context<'v>, item: Value<'v>, container: Value<'v>) -> Result<Step<'v>> {
        cx.start_contains(container, item)
    }

    /// Returns whether a container lacks an item.
    #[name("not-in")]
    fn is_not_in<'v>(cx: &mut Context<'v>, item: Value<'v>, container: Value<'v>) -> Result<bool> {
        cx.contains(container, item).map(|is_in| !is_in)
    }

    /// Returns whether two values are one object.
    #[name("is?")]
    fn is(left: Value, right: Value) -> bool {
        left.is(right)
    }

    /// Returns whether two values are distinct objects.
    #[name("is-not?")]
    fn is_not(left: Value, right: Value) -> bool {
        !left.is(right)
    }

    /// Returns whether a value is None.
    #[name("None?")]
    fn is_none(value: Value) -> bool {
        value.is_none()
    }

    /// Returns whether a value is an instance of any of some classes.
    #[name("instance?")]
    #[intrinsic(IsInstance)]
    fn is_instance<'v>(cx: &mut Context<'v>, value: Value<'v>, class: Value<'v>, others: &[Value<'v>]) -> Result<bool> {
        let classes = if others.is_empty() { class } else { *Tuple::joined(cx, &[class], others) };
        objects::is_instance(cx, value, classes)
    }

    /// Returns whether a class descends from any of some classes.
    #[name("subclass?")]
    fn is_subclass<'v>(
        cx: &mut Context<'v>,
        class: Value<'v>,
        base: Value<'v>,
        others: &[Value<'v>],
    ) -> Result<Step<'v>> {
        let bases = *Tuple::joined(cx, &[base], others);
        start_builtin(cx, "issubclass", &[class, bases])
    }
}
