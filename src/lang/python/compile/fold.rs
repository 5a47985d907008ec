//! Constant folding. It gives up on whatever would raise or grow large, and leaves that to run time.

use heddle::bytecode::Constant;
use ruff_python_ast::{Expr, Number, Operator, UnaryOp};

use super::literal;

/// How far below an expression folding looks. Every level of a tree asks, so this keeps it linear.
const MAX_DEPTH: u32 = 12;

/// The value of an expression that is made of literals.
pub(super) fn constant(expr: &Expr, source: &str) -> Option<Constant> {
    fold(expr, source, MAX_DEPTH)
}

/// A tuple of the items' values, if they are all constant.
pub(super) fn tuple(items: &[Expr], source: &str) -> Option<Constant> {
    fold_tuple(items, source, MAX_DEPTH)
}

fn fold_tuple(items: &[Expr], source: &str, depth: u32) -> Option<Constant> {
    items.iter().map(|item| fold(item, source, depth)).collect::<Option<_>>().map(Constant::Tuple)
}

fn fold(expr: &Expr, source: &str, depth: u32) -> Option<Constant> {
    let depth = depth.checked_sub(1)?;
    match expr {
        Expr::NoneLiteral(_) => Some(Constant::None),
        Expr::EllipsisLiteral(_) => Some(Constant::Ellipsis),
        Expr::BooleanLiteral(boolean) => Some(Constant::Bool(boolean.value)),
        Expr::Name(name) if name.id == "__debug__" => Some(Constant::Bool(true)),
        Expr::NumberLiteral(number) => match &number.value {
            Number::Int(value) => literal::integer(value).map(Constant::Int),
            Number::Float(value) => Some(Constant::float(*value)),
            Number::Complex { .. } => None,
        },
        Expr::StringLiteral(string) => Some(Constant::Str(literal::string(string, source))),
        Expr::BytesLiteral(bytes) => Some(Constant::Bytes(bytes.value.bytes().collect())),
        Expr::Tuple(tuple) => fold_tuple(&tuple.elts, source, depth),
        Expr::UnaryOp(unary) => fold_unary(unary.op, fold(&unary.operand, source, depth)?),
        Expr::BinOp(binary) => {
            fold_binary(binary.op, &fold(&binary.left, source, depth)?, &fold(&binary.right, source, depth)?)
        }
        _ => None,
    }
}

fn fold_unary(op: UnaryOp, operand: Constant) -> Option<Constant> {
    match (op, operand) {
        (UnaryOp::Not, operand) => Some(Constant::Bool(!operand.is_true())),
        (UnaryOp::UAdd, number @ (Constant::Int(_) | Constant::Float(_))) => Some(number),
        (UnaryOp::USub, Constant::Int(value)) => Some(Constant::Int(-value)),
        (UnaryOp::USub, Constant::Float(bits)) => Some(Constant::float(-f64::from_bits(bits))),
        (UnaryOp::Invert, Constant::Int(value)) => Some(Constant::Int(!value)),
        _ => None,
    }
}

fn fold_binary(op: Operator, left: &Constant, right: &Constant) -> Option<Constant> {
    match (left, right) {
        (Constant::Int(left), Constant::Int(right)) if op != Operator::Div => {
            fold_integers(op, left.try_into().ok()?, right.try_into().ok()?).map(Constant::int)
        }
        _ => fold_floats(op, exact_float(left)?, exact_float(right)?).map(Constant::float),
    }
}

fn exact_float(number: &Constant) -> Option<f64> {
    match number {
        Constant::Float(bits) => Some(f64::from_bits(*bits)),
        Constant::Int(value) => i32::try_from(value).ok().map(f64::from),
        _ => None,
    }
}

fn fold_integers(op: Operator, left: i128, right: i128) -> Option<i128> {
    match op {
        Operator::Add => left.checked_add(right),
        Operator::Sub => left.checked_sub(right),
        Operator::Mult => left.checked_mul(right),
        Operator::FloorDiv if right > 0 => Some(left.div_euclid(right)),
        Operator::Mod if right > 0 => Some(left.rem_euclid(right)),
        Operator::Pow => left.checked_pow(right.try_into().ok()?),
        Operator::LShift => left.checked_mul(2_i128.checked_pow(right.try_into().ok()?)?),
        Operator::RShift => left.checked_shr(right.try_into().ok()?),
        Operator::BitAnd => Some(left & right),
        Operator::BitOr => Some(left | right),
        Operator::BitXor => Some(left ^ right),
        _ => None,
    }
}

fn fold_floats(op: Operator, left: f64, right: f64) -> Option<f64> {
    let result = match op {
        Operator::Add => left + right,
        Operator::Sub => left - right,
        Operator::Mult => left * right,
        Operator::Div => left / right,
        _ => return None,
    };
    result.is_finite().then_some(result)
}
