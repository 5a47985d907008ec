//! The arithmetic, bitwise and membership operators, for operands that do not overload them.

use heddle::bytecode::{BinaryOp, UnaryOp};
use heddle::text::Text;
use heddle::*;

use super::{
    View, deep_copy, equal, hashmap, integer_of, invalid_operation, is_copied, number_of, printed, raise, search, view,
};

/// A list that is searched over and over is hashed if it is longer than this.
const MAX_SCANNED: usize = 16;

#[cold]
fn mismatch(cx: &Context, operation: &str) -> Thrown {
    raise(cx, "ConversionError", format!("Conversion error in {operation}."))
}

#[cold]
fn zero_divisor(cx: &Context) -> Thrown {
    raise(cx, "DivideByZeroError", "Division by zero.")
}

#[cold]
fn refuse(cx: &Context, op: BinaryOp, left: Value) -> Thrown {
    let symbol = op.symbol();
    match op {
        BinaryOp::Add => mismatch(cx, "addition"),
        BinaryOp::Sub => mismatch(cx, "subtraction"),
        BinaryOp::Mul => mismatch(cx, "multiplication"),
        BinaryOp::Div => mismatch(cx, "division"),
        BinaryOp::FloorDiv => mismatch(cx, "integer division"),
        BinaryOp::Mod => mismatch(cx, "modulus"),
        BinaryOp::Pow => mismatch(cx, "exponentiation"),
        BinaryOp::And | BinaryOp::Or | BinaryOp::Xor => {
            let which = if integer_of(left).is_some() { "second" } else { "first" };
            mismatch(cx, &format!("{which} operand of bitwise {symbol} operation"))
        }
        _ => mismatch(cx, &format!("bitwise {symbol} operation")),
    }
}

pub(crate) fn binary<'v>(cx: &mut Context<'v>, op: BinaryOp, left: Value<'v>, right: Value<'v>) -> Result<Value<'v>> {
    use BinaryOp::*;
    match (op, view(cx, left), view(cx, right)) {
        (_, View::Integer(left), View::Integer(right)) => integers(cx, op, left, right),
        (And | Or | Xor, View::Integer(left), _) if let Some(right) = bits_of(right) => integers(cx, op, left, right),
        (FloorDiv, ..) if let Some((left, right)) = floor_of(left).zip(floor_of(right)) => {
            integers(cx, op, left, right)
        }
        (Add | Sub | Mul | Div | Mod | Pow, ..) if let Some((left, right)) = number_of(left).zip(number_of(right)) => {
            floats(cx, op, left, right)
        }
        (Add, View::List(list), _) => concatenate(cx, list, right),
        (Add, View::String(_), _) | (Add, _, View::String(_)) => {
            let (left, right) = (printed(cx, left)?, printed(cx, right)?);
            Ok(*left.concat(cx, right)?)
        }
        (Sub, View::List(list), _) => subtract(cx, list, right),
        (Mul, View::String(string), View::Integer(count)) => Ok(*repeat_text(cx, string.text(), count)?),
        (Mul, View::List(list), View::Integer(count)) => repeat_list(cx, list, count),
        _ => Err(refuse(cx, op, left)),
    }
}

fn floor_of(value: Value) -> Option<i64> {
    integer_of(value).or_else(|| Some(value.as_float()?.floor() as i64))
}

fn bits_of(value: Value) -> Option<i64> {
    integer_of(value).or_else(|| value.as_float().map(|float| float as i64)).or_else(|| value.as_bool().map(i64::from))
}

fn integers<'v>(cx: &Context<'v>, op: BinaryOp, left: i64, right: i64) -> Result<Value<'v>> {
    Ok(*cx.int(match op {
        BinaryOp::Add => left.wrapping_add(right),
        BinaryOp::Sub => left.wrapping_sub(right),
        BinaryOp::Mul => left.wrapping_mul(right),
        BinaryOp::Div => return floats(cx, op, left as f64, right as f64),
        BinaryOp::FloorDiv | BinaryOp::Mod if right == 0 => return Err(zero_divisor(cx)),
        BinaryOp::FloorDiv => left.wrapping_div(right) - i64::from((left ^ right) < 0 && left.wrapping_rem(right) != 0),
        BinaryOp::Mod => left.wrapping_rem(right),
        BinaryOp::Pow => (left as f64).powf(right as f64) as i64,
        BinaryOp::Shl => left.wrapping_shl(right as u32),
        BinaryOp::Shr => left.wrapping_shr(right as u32),
        BinaryOp::And => left & right,
        BinaryOp::Or => left | right,
        BinaryOp::Xor => left ^ right,
        _ => return Err(refuse(cx, op, Value::NONE)),
    }))
}

fn floats<'v>(cx: &Context<'v>, op: BinaryOp, left: f64, right: f64) -> Result<Value<'v>> {
    Ok(Value::float(match op {
        BinaryOp::Add => left + right,
        BinaryOp::Sub => left - right,
        BinaryOp::Mul => left * right,
        BinaryOp::Div | BinaryOp::Mod if right == 0.0 => return Err(zero_divisor(cx)),
        BinaryOp::Div => left / right,
        BinaryOp::Mod => left % right,
        _ => left.powf(right),
    }))
}

fn concatenate<'v>(cx: &mut Context<'v>, list: List, other: Value) -> Result<Value<'v>> {
    let len = list.len(cx) + List::exact(other).map_or(1, |other| other.len(cx));
    cx.reserve(len, size_of::<Value>())?;
    cx.spend(len);
    let added = List::exact(other).map_or(std::slice::from_ref(&other), |other| other.items(cx));
    Ok(*List::from_vec(cx, [list.items(cx), added].concat()))
}

/// Drops every item of another list, or the first that equals anything else.
fn subtract<'v>(cx: &mut Context<'v>, list: List, other: Value) -> Result<Value<'v>> {
    let Some(unwanted) = List::exact(other) else {
        let rest = List::new(cx, list.items(cx));
        position(cx, list, other)?.map(|index| rest.remove(cx, index));
        return Ok(*rest);
    };
    // Without floats the two equalities agree, so a hashmap can answer.
    let has_floats = |list: List| list.items(cx).iter().any(|item| item.as_float().is_some());
    let is_hashed = unwanted.len(cx) > MAX_SCANNED && !has_floats(list) && !has_floats(unwanted);
    let (set, rest) = (is_hashed.then(|| hashmap::set_of(cx, unwanted)).transpose()?, List::new(cx, &[]));
    for index in 0..list.len(cx) {
        cx.scope(|cx| {
            let item = cx.pin(list.items(cx)[index]);
            cx.poll()?;
            if contains(cx, set.map_or(*unwanted, |set| *set), item)? { Ok(()) } else { rest.push(cx, item) }
        })?;
    }
    Ok(*rest)
}

fn position(cx: &mut Context, list: List, wanted: Value) -> Result<Option<usize>> {
    search(cx, list, wanted, &mut (0..list.len(cx)), equal)
}

/// Some text over and over. A negative count is none.
pub(crate) fn repeat_text<'v>(cx: &mut Context<'v>, text: &Text, count: i64) -> Result<Str<'v>> {
    let count = usize::try_from(count).unwrap_or(0);
    cx.reserve(count, text.len())?;
    cx.spend(count * text.len());
    Ok(cx.string(text.repeat(count)))
}

fn repeat_list<'v>(cx: &mut Context<'v>, list: List, count: i64) -> Result<Value<'v>> {
    if count < 1 {
        return Err(raise(cx, "SyntaxError", "List multiplier must be a positive non-zero integer."));
    } else if list.len(cx) == 0 {
        return Err(raise(cx, "SyntaxError", "Cannot multiply an empty list."));
    }
    cx.reserve(count as usize, size_of_val(list.items(cx)))?;
    let repeated = *List::from_vec(cx, list.items(cx).repeat(count as usize));
    cx.spend(count as usize * list.len(cx));
    if list.items(cx).iter().any(|&item| is_copied(item)) { deep_copy(cx, repeated) } else { Ok(repeated) }
}

/// `-` or `~`.
pub(crate) fn unary<'v>(cx: &Context<'v>, op: UnaryOp, operand: Value) -> Result<Value<'v>> {
    match (op, view(cx, operand)) {
        (UnaryOp::Invert, _) => Ok(*cx.int(!bits_of(operand).ok_or_else(|| mismatch(cx, "bitwise ~ operation"))?)),
        (_, View::Integer(integer)) => Ok(*cx.int(integer.wrapping_neg())),
        (_, View::Float(float)) => Ok(Value::float(-float)),
        _ => Err(raise(cx, "ConversionError", "Unary minus applied to a non-numeric value.")),
    }
}

/// `>>>`, which works on the low 32 bits.
pub(crate) fn unsigned_shift(cx: &Context, left: Value, right: Value) -> Result<i64> {
    let (bits, count) = integer_of(left).zip(integer_of(right)).ok_or_else(|| mismatch(cx, "bitwise >>> operation"))?;
    Ok(if count >= 32 { 0 } else { ((bits as u32).wrapping_shr(count as u32) as i32).into() })
}

/// `item in container`.
pub(crate) fn contains(cx: &mut Context, container: Value, item: Value) -> Result<bool> {
    let refuse = |cx: &Context, wanted: &str, found: &str| {
        let message = format!("Left operand must be {wanted} when right operand is {found} for 'in' operator.");
        raise(cx, "ConversionError", message)
    };
    match view(cx, container) {
        View::List(list) => Ok(position(cx, list, item)?.is_some()),
        View::Hashmap(hashmap) => Ok(hashmap::get(cx, hashmap, item)?.is_some()),
        View::String(string) => {
            let part = Str::exact(item).ok_or_else(|| refuse(cx, "a string", "a string"))?;
            cx.spend(string.text().len());
            Ok(string.text().find(part.text()).is_some())
        }
        View::Bytes(bytes) => {
            let byte = integer_of(item).and_then(|integer| u8::try_from(integer).ok());
            let byte = byte.ok_or_else(|| refuse(cx, "an integer between 0 and 255", "bytes"))?;
            cx.spend(bytes.bytes(cx).len());
            Ok(bytes.bytes(cx).contains(&byte))
        }
        _ => Err(invalid_operation(cx, "The 'in' operator is not supported for the provided types.")),
    }
}
