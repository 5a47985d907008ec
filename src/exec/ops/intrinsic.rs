//! The library calls that the core makes itself. Operands that a case does not cover go to the native.

use super::arithmetic;
use super::call::{Cache, Call};
use super::{guard, item, require};
use crate::exec::prelude::*;

#[derive(Clone, Copy)]
pub enum Known {
    Len,

    Append,
    AppendScalar,
    DictGet,
    IsInstance,
    HasInstance,
    Sqrt,
    Abs,
    Min,
    Max,
    Ord,
    Range,
    Type,
    Convert,
    Pop,
    Await,
}

pub fn find(cx: &Context, election: &Election, call: Call, known: Known, cache: &mut Cache) -> bool {
    let is = |intrinsic| call.callee.intrinsic() == Some(intrinsic);
    let is_class = |class| call.callee.is(*cx.class(class));
    let has_new = || Class::exact(call.callee).is_some_and(|class| class.overridden(cx, Special::New).is_some());
    let (is_callee, has_receiver, counts) = match known {
        Known::Len if call.has_receiver() => (is(Intrinsic::Len), true, 0..=0),
        Known::Len => (is(Intrinsic::Len), false, 1..=1),
        Known::Append => (is(Intrinsic::Append), true, 1..=1),

        Known::AppendScalar => (is(Intrinsic::AppendScalar), true, 1..=1),
        Known::DictGet => (is(Intrinsic::DictGet), true, 1..=2),
        Known::IsInstance => (is(Intrinsic::IsInstance), false, 2..=2),
        Known::HasInstance => {
            let native = Native::exact(call.callee).filter(|native| native.receiver().is_some());
            (native.is_some_and(|native| native.definition().intrinsic == Some(Intrinsic::HasInstance)), false, 1..=1)
        }
        Known::Sqrt => (is(Intrinsic::Sqrt), false, 1..=1),
        Known::Abs => (is(Intrinsic::Abs), false, 1..=1),
        Known::Min => (is(Intrinsic::Min), false, 2..=2),
        Known::Max => (is(Intrinsic::Max), false, 2..=2),
        Known::Await => (is(Intrinsic::Await), false, 1..=1),
        Known::Ord => (is(Intrinsic::Ord), false, 1..=1),
        Known::Range => (is_class(&classes::RANGE), false, 1..=3),
        Known::Pop => (is(Intrinsic::Pop), true, 0..=0),
        Known::Convert => {
            let is_real = call.count == 1 && call.arguments().get(0).as_real().is_some();
            (
                is_real && cx.dialect.is_none() && (is_class(&classes::INT) || is_class(&classes::FLOAT)) && has_new(),
                false,
                1..=1,
            )
        }
        Known::Type => (is_class(&classes::TYPE), false, 1..=1),
    };
    let suits =
        is_callee && call.has_receiver() == has_receiver && counts.contains(&call.count) && call.names.is_none();
    if suits {
        election.watch(cx, call.callee);
        cache.callee = call.callee;
        cache.function = Native::exact(call.callee).and_then(Native::receiver).unwrap_or(Value::NONE);
    }
    suits
}

/// The last two slots of the arguments, if the callee is the cached one.
#[inline(always)]
fn arguments(call: Call, cache: &Cache) -> Fast<[Raw; 2]> {
    let first = call.at.frame.slots(call.reach.bytes()).plus(-2);
    call.expect(cache).map(|()| [first.get(0), first.get(1)])
}

/// A function's one argument and a method's receiver are in the same slot. An unbound receiver has no length.
#[inline(always)]
pub fn len(cx: &Context, call: Call, cache: &Cache) -> Fast<Raw> {
    guard(call.callee.is(cache.callee) && !(call.has_receiver() && call.count == 1))?;
    let container = call.at.frame.slots(call.reach.bytes() - 8).get(0);
    let len = List::exact(container)
        .map(|list| list.len(cx))
        .or_else(|| cx.primitive_len(container))
        .or_else(|| Some(List::exact(cx.known_stand_in(container, Special::Len)?)?.len(cx)));
    len.and_then(|len| Value::small_int(len as i64)).ok_or(Bail::Slow)
}

#[inline(always)]
pub fn append(cx: &mut Context, call: Call, cache: &Cache) -> Fast<Raw> {
    guard(call.callee.is(cache.callee))?;
    let list = List::of(call.receiver).ok_or(Bail::Slow)?;
    item::append(cx, list, call.at.frame.slots(call.reach.bytes() - 8).get(0)).map(|()| Value::NONE)
}

#[inline(always)]
pub fn append_scalar(cx: &mut Context, call: Call, cache: &Cache) -> Fast<Raw> {
    let item = call.at.frame.slots(call.reach.bytes() - 8).get(0);
    guard(call.callee.is(cache.callee))?;
    require(!matches!(item.kind(), Kind::List | Kind::Dict))?;
    append(cx, call, cache).map(|_| call.receiver)
}

/// An item out of a container, unless an [`Interop`] may have to see it.
#[inline(always)]
fn taken(cx: &Context, call: Call, item: Raw) -> Fast<Raw> {
    require(!(call.is_resumable && cx.may_be_foreign(item))).map(|()| item)
}

#[inline(always)]
pub fn dict_get(cx: &Context, call: Call, cache: &Cache) -> Fast<Raw> {
    guard(call.callee.is(cache.callee))?;
    let found = item::find(cx, Dict::of(call.receiver).ok_or(Bail::Slow)?, call.arguments().get(0))?;
    taken(cx, call, found.unwrap_or_else(|| if call.count == 2 { call.arguments().get(1) } else { Value::NONE }))
}

#[inline(always)]
pub fn is_instance(cx: &Context, call: Call, cache: &Cache) -> Fast<Raw> {
    arguments(call, cache).and_then(|[object, classes]| instance_check(cx, object, classes))
}

#[inline(always)]
pub fn has_instance(cx: &Context, call: Call, cache: &Cache) -> Fast<Raw> {
    arguments(call, cache).and_then(|[_, object]| instance_check(cx, object, cache.function))
}

#[inline(always)]
fn instance_check(cx: &Context, object: Raw, classes: Raw) -> Fast<Raw> {
    if cx.unrooted_class_of(object).is(classes) {
        return Ok(Value::TRUE);
    }
    cx.plain_instance_check(object, classes).map(Value::bool).ok_or(Bail::Slow)
}

#[inline(always)]
pub fn sqrt(_: &Context, call: Call, cache: &Cache) -> Fast<Raw> {
    let [_, operand] = arguments(call, cache)?;
    operand.as_real().filter(|&real| real >= 0.0).map(|real| Value::computed_float(real.sqrt())).ok_or(Bail::Slow)
}

#[inline(always)]
pub fn abs(_: &Context, call: Call, cache: &Cache) -> Fast<Raw> {
    arguments(call, cache).and_then(|[_, operand]| arithmetic::unary(UnaryOp::Abs, operand))
}

/// The second argument if it beats the first, and otherwise the first.
#[inline(always)]
fn extreme(op: CompareOp, call: Call, cache: &Cache) -> Fast<Raw> {
    let [first, second] = arguments(call, cache)?;
    let beats = match (Small::check(second), Small::check(first)) {
        (Some(second), Some(first)) => op.holds(&second, &first),
        _ => op.holds(&second.as_real().ok_or(Bail::Slow)?, &first.as_real().ok_or(Bail::Slow)?),
    };
    Ok(if beats { second } else { first })
}

#[inline(always)]
pub fn min(_: &Context, call: Call, cache: &Cache) -> Fast<Raw> {
    extreme(CompareOp::Lt, call, cache)
}

#[inline(always)]
pub fn max(_: &Context, call: Call, cache: &Cache) -> Fast<Raw> {
    extreme(CompareOp::Gt, call, cache)
}

#[inline(always)]
pub fn ord(_: &Context, call: Call, cache: &Cache) -> Fast<Raw> {
    let [_, string] = arguments(call, cache)?;
    if let &[byte] = Str::exact(string).ok_or(Bail::Slow)?.text().as_bytes() {
        Ok(Value::int(byte.into()))
    } else {
        Err(Bail::Slow)
    }
}

#[inline(always)]
pub fn range(cx: &Context, call: Call, cache: &Cache) -> Fast<Raw> {
    call.expect(cache)?;
    let argument = |index| call.arguments().get(index);
    let [start, stop, step] = match call.count {
        1 => [Value::int(0), argument(0), Value::int(1)],
        2 => [argument(0), argument(1), Value::int(1)],
        _ => [argument(0), argument(1), argument(2)],
    };
    require(start.as_small_int().and(stop.as_small_int()).and(step.as_small_int()).is_some_and(|step| step != 0))?;
    Range::try_new(cx, [start, stop, step]).ok_or(Bail::Slow)
}

#[inline(always)]
pub fn class_of(cx: &Context, call: Call, cache: &Cache) -> Fast<Raw> {
    arguments(call, cache).map(|[_, object]| *cx.unrooted_class_of(object))
}

#[inline(always)]
pub fn awaitable(cx: &Context, call: Call, cache: &Cache) -> Fast<Raw> {
    let [_, value] = arguments(call, cache)?;
    let coroutine = Generator::exact(value).filter(|_| value.shape() == ShapeId::COROUTINE).ok_or(Bail::Slow)?;
    require(coroutine.state(cx) == GeneratorState::Created).map(|()| value)
}

/// `int(x)` or `float(x)`, for a float or a small integer.
#[inline(always)]
pub fn convert(cx: &Context, call: Call, cache: &Cache) -> Fast<Raw> {
    let [_, number] = arguments(call, cache)?;
    let real = number.as_real().ok_or(Bail::Miss)?;
    if call.callee.is(*cx.classes.core(ShapeId::FLOAT)) {
        return Ok(Value::computed_float(real));
    }
    require(real.abs() < (1_i64 << 47) as f64).map(|()| Value::truncated_int(real as i64))
}

#[inline(always)]
pub fn pop(cx: &mut Context, call: Call, cache: &Cache) -> Fast<Raw> {
    guard(call.callee.is(cache.callee))?;
    let list = List::of(call.receiver).ok_or(Bail::Slow)?;
    taken(cx, call, list.items(cx).last().ok_or(Bail::Slow)?.raw())?;
    list.body_mut(cx).items.pop().ok_or(Bail::Slow)
}
