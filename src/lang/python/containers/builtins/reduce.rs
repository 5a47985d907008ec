//! The builtins that reduce an iterable to one value.

use heddle::bytecode::{BinaryOp, CompareOp};
use heddle::*;

use crate::lang::python::containers::sort::holds;

/// A running sum. It only moves down this list, so rounding happens where it does in CPython.
#[derive(Clone, Copy)]
enum Total {
    Int(i64),
    /// Neumaier's summation: the sum, and what rounding has lost from it.
    Float(f64, f64),
    /// It is in the root.
    Other,
}

impl Total {
    fn starting_at(start: Value) -> Self {
        match (Int::exact(start).and_then(Int::to_i64), start.as_float()) {
            (Some(int), _) => Self::Int(int),
            (_, Some(float)) => Self::Float(float, 0.0),
            _ => Self::Other,
        }
    }

    /// The total with one more item, if that needs no operator.
    #[inline(always)]
    fn plus(self, item: Value) -> Option<Self> {
        let int =
            || item.as_small_int().or_else(|| Int::of(item).filter(|_| Instance::exact(item).is_none())?.to_i64());
        match self {
            Self::Int(sum) => sum.checked_add(int()?).map(Self::Int),
            Self::Float(sum, lost) => {
                let term = item.as_float().or_else(|| Some(Int::of(item)?.to_i128()? as f64))?;
                let next = sum + term;
                Some(Self::Float(
                    next,
                    lost + if sum.abs() >= term.abs() { (sum - next) + term } else { (term - next) + sum },
                ))
            }
            Self::Other => None,
        }
    }

    fn value<'v>(self, cx: &Context<'v>, other: Root) -> Value<'v> {
        match self {
            Self::Int(sum) => *cx.int(sum),
            Self::Float(sum, lost) => Value::float(if lost != 0.0 && lost.is_finite() { sum + lost } else { sum }),
            Self::Other => other.get(cx),
        }
    }
}

fn refuse_to_sum(cx: &Context, start: Value) -> Result<()> {
    let (kind, joiner) = match start {
        _ if Str::of(start).is_some() => ("strings", "''"),
        _ if Bytes::of(start).is_some() => ("bytes", "b''"),
        _ if ByteArray::of(start).is_some() => ("bytearray", "b''"),
        _ => return Ok(()),
    };
    Err(cx.type_error(format!("sum() can't sum {kind} [use {joiner}.join(seq) instead]")))
}

/// The first of some values that no later one beats, if they are all small integers or all floats.
fn extreme_number<'a>(op: CompareOp, mut values: impl Iterator<Item = Value<'a>>) -> Option<Value<'a>> {
    let first = values.next().filter(|first| first.as_real().is_some())?;
    values.try_fold(first, |best, next| {
        let beats = match (next.as_small_int(), best.as_small_int()) {
            (Some(next), Some(best)) => op.holds(&next, &best),
            _ => op.holds(&next.as_real()?, &best.as_real()?),
        };
        Some(if beats { next } else { best })
    })
}

fn extreme<'v>(
    cx: &mut Context<'v>,
    op: CompareOp,
    arguments: &[Value<'v>],
    key: Option<Value>,
    default: Option<Value<'v>>,
) -> Result<Value<'v>> {
    let name = if op == CompareOp::Lt { "min" } else { "max" };
    let stored = match arguments {
        [] => return Err(cx.type_error(format!("{name} expected at least 1 argument, got 0"))),
        &[iterable] => cx.stored_items(iterable).inspect(|items| cx.spend(items.len())),
        _ if default.is_none() => Some(arguments),
        _ => {
            return Err(
                cx.type_error(format!("Cannot specify a default for {name}() with multiple positional arguments"))
            );
        }
    };
    let number = match stored {
        _ if key.is_some() => None,
        Some(values) => extreme_number(op, values.iter().copied()),
        None => Set::exact(arguments[0]).and_then(|set| extreme_number(op, set.keys(cx))),
    };
    if let Some(number) = number {
        return Ok(cx.pin(number));
    }
    let iterable = if let &[iterable] = arguments { iterable } else { *Tuple::new(cx, arguments) };
    let (best, best_rank) = (cx.root(Value::UNBOUND), cx.root(Value::UNBOUND));
    cx.reduce(iterable, |cx, item| {
        let rank = key.map_or(Ok(item), |key| cx.call(key, &[item]))?;
        if best_rank.get(cx).bound().map_or(Ok(true), |best_rank| holds(cx, op, rank, best_rank))? {
            best.set(cx, item);
            best_rank.set(cx, rank);
        }
        let is_plain = key.is_none() && best_rank.get(cx).as_real().is_some();
        Ok(if is_plain { Lookahead::Numbers } else { Lookahead::None })
    })?;
    best.get(cx).bound().or(default).ok_or_else(|| cx.value_error(format!("{name}() iterable argument is empty")))
}

#[natives]
impl Reductions {
    /// A start, by default 0, plus each item of an iterable.
    fn sum<'v>(cx: &mut Context<'v>, iterable: Value<'v>, #[named] start: Option<Value<'v>>) -> Result<Value<'v>> {
        let start = start.unwrap_or(Value::int(0));
        refuse_to_sum(cx, start)?;
        let (mut total, other) = (Total::starting_at(start), cx.root(start));
        if let Some(items) = cx.stored_items(iterable).inspect(|items| cx.spend(items.len())) {
            let is_of_floats =
                matches!(total, Total::Int(0)) && items.first().is_some_and(|item| item.as_float().is_some());
            let first = if is_of_floats { Total::Float(0.0, 0.0) } else { total };
            if let Some(total) = items.iter().try_fold(first, |total, &item| total.plus(item)) {
                return Ok(total.value(cx, other));
            }
        }
        cx.reduce(iterable, |cx, item| {
            if let Some(next) = total.plus(item) {
                total = next;
                return Ok(if matches!(total, Total::Int(_)) { Lookahead::Sum } else { Lookahead::Numbers });
            }
            let sum = cx.binary(BinaryOp::Add, total.value(cx, other), item)?;
            other.set(cx, sum);
            total = match (total, sum.as_float()) {
                (Total::Int(_), Some(float)) => Total::Float(float, 0.0),
                _ => Total::Other,
            };
            Ok(Lookahead::None)
        })?;
        Ok(total.value(cx, other))
    }

    /// The smallest item of an iterable, or the smallest of several arguments.
    #[intrinsic(Min)]
    fn min<'v>(
        cx: &mut Context<'v>,
        arguments: &[Value<'v>],
        key: OrNone<Value<'v>>,
        default: Option<Value<'v>>,
    ) -> Result<Value<'v>> {
        extreme(cx, CompareOp::Lt, arguments, key.0, default)
    }

    /// The largest item of an iterable, or the largest of several arguments.
    #[intrinsic(Max)]
    fn max<'v>(
        cx: &mut Context<'v>,
        arguments: &[Value<'v>],
        key: OrNone<Value<'v>>,
        default: Option<Value<'v>>,
    ) -> Result<Value<'v>> {
        extreme(cx, CompareOp::Gt, arguments, key.0, default)
    }

    /// Whether some item of an iterable is true.
    fn any<'v>(cx: &mut Context<'v>, iterable: Value<'v>) -> Result<bool> {
        cx.finds_truth(iterable, true)
    }

    /// Whether every item of an iterable is true.
    fn all<'v>(cx: &mut Context<'v>, iterable: Value<'v>) -> Result<bool> {
        Ok(!cx.finds_truth(iterable, false)?)
    }
}
