//! Cursors. A case that finds the end lets go of the container, as the generic body does.

use super::{build, require};
use crate::exec::prelude::*;

#[inline(always)]
pub fn over(cx: &Context, shape: ShapeId, source: Raw) -> Fast<Raw> {
    Cursor::try_over(cx, shape, source, 0).ok_or(Bail::Slow)
}

#[inline(always)]
pub fn itself(iterable: Raw) -> Fast<Raw> {
    let is_iterator = iterable.kind() == Kind::Cursor || matches!(iterable.shape(), ShapeId::ENUMERATE | ShapeId::ZIP);
    super::guard(is_iterator).map(|()| iterable)
}

#[inline(always)]
pub fn over_set(cx: &Context, set: Set) -> Fast<Raw> {
    Cursor::try_over(cx, ShapeId::SET_CURSOR, *set, set.len(cx)).ok_or(Bail::Slow)
}

#[inline(always)]
pub fn over_extended(cx: &Context, iterable: Raw) -> Fast<Raw> {
    let list = cx.known_stand_in(iterable, Special::Iter).and_then(List::exact).ok_or(Bail::Miss)?;
    over(cx, ShapeId::LIST_CURSOR, *list)
}

#[inline(always)]
pub fn over_range(cx: &Context, range: Range) -> Fast<Raw> {
    range.small(cx).and_then(|range| Cursor::try_counting(cx, range)).ok_or(Bail::Slow)
}

#[inline(always)]
pub fn number(cx: &mut Context, cursor: Cursor) -> Fast<Option<Raw>> {
    let body = cursor.body_mut(cx);
    let position = body.position;
    Ok((position != body.limit).then(|| {
        body.position = position + body.step;
        Value::truncated_int(position)
    }))
}

/// Moves past an item, or ends the cursor.
#[inline(always)]
fn advance(body: &mut CursorBody, step: i64, item: Option<Raw>) -> Fast<Option<Raw>> {
    match item {
        Some(_) => body.position += step,
        None => body.source = Value::NONE,
    }
    Ok(item)
}

#[inline(always)]
pub fn list_item(cx: &mut Context, cursor: Cursor, step: i64) -> Fast<Option<Raw>> {
    let CursorBody { source, position, .. } = *cursor.body(cx);
    // SAFETY: the source of such a cursor is a list until it is none.
    let items = source.is_object().then(|| &unsafe { List::assume(source) }.body(cx).items);
    let item = items.and_then(|items| items.get(position as usize)).copied();
    advance(cursor.body_mut(cx), step, item)
}

#[inline(always)]
pub fn tuple_item(cx: &mut Context, cursor: Cursor) -> Fast<Option<Raw>> {
    let body = cursor.body_mut(cx);
    advance(body, 1, Tuple::exact(body.source).and_then(|tuple| tuple.items().get(body.position as usize)).copied())
}

#[inline(always)]
pub fn character(cx: &mut Context, cursor: Cursor) -> Fast<Option<Raw>> {
    let CursorBody { source, position, .. } = *cursor.body(cx);
    let byte = Str::exact(source).and_then(|string| string.text().as_bytes().get(position as usize));
    let item = byte.map(|&byte| cx.strings.ascii(byte.into()).map(|string| *string).ok_or(Bail::Slow)).transpose()?;
    advance(cursor.body_mut(cx), 1, item)
}

#[inline(always)]
pub fn entry(cx: &mut Context, cursor: Cursor, part: DictPart) -> Fast<Option<Raw>> {
    let CursorBody { source, position, limit, step } = *cursor.body(cx);
    let table = Dict::exact(source).ok_or(Bail::Slow)?.body(cx);
    require(step == 1 && i64::from(table.live) == limit)?;
    let item = match table.entries.get(position as usize) {
        Some(entry) if entry.key.is(Value::UNBOUND) => return Err(Bail::Slow),
        Some(entry) => Some(match part {
            DictPart::Keys => entry.key,
            DictPart::Values => entry.value,
            DictPart::Items => build::pair(cx, entry.key, entry.value)?,
        }),
        None => None,
    };
    advance(cursor.body_mut(cx), 1, item)
}

#[inline(always)]
pub fn member(cx: &mut Context, cursor: Cursor) -> Fast<Option<Raw>> {
    let CursorBody { source, mut position, limit, .. } = *cursor.body(cx);
    let set = Set::exact(source).ok_or(Bail::Slow)?.body(cx);
    require(i64::from(set.live) == limit)?;
    while set.slots.get(position as usize).is_some_and(|slot| slot.key.is(Value::UNBOUND)) {
        position += 1;
    }
    let item = set.slots.get(position as usize).map(|slot| slot.key);
    cursor.body_mut(cx).position = position;
    advance(cursor.body_mut(cx), 1, item)
}

/// The next item of a cursor over a list, a tuple or a range, which is not moved yet. At the end it lets go of its source.
#[inline(always)]
fn peek(cx: &mut Context, iterator: Raw) -> Fast<Option<(Cursor<'static>, Raw)>> {
    let cursor = Cursor::exact(iterator).ok_or(Bail::Slow)?;
    let CursorBody { source, position, limit, .. } = *cursor.body(cx);
    let item = match (List::exact(source), Tuple::exact(source)) {
        (Some(list), _) => list.body(cx).items.get(position as usize).copied(),
        (_, Some(tuple)) => tuple.items().get(position as usize).copied(),
        _ if cursor.shape() == ShapeId::RANGE_CURSOR => (position != limit).then(|| Value::truncated_int(position)),
        _ => return Err(Bail::Slow),
    };
    if item.is_none() {
        cursor.body_mut(cx).source = Value::NONE;
    }
    Ok(item.map(|item| (cursor, item)))
}

#[inline(always)]
fn step(cx: &mut Context, cursor: Cursor) {
    let body = cursor.body_mut(cx);
    body.position += body.step;
}

#[inline(always)]
pub fn numbered(cx: &mut Context, enumerate: Instance) -> Fast<Option<Raw>> {
    let fields = Slots(enumerate.tail::<InstanceBody, Raw>());
    let Some((cursor, item)) = peek(cx, fields.get(0))? else { return Ok(None) };
    let count = Small::check(fields.get(1)).ok_or(Bail::Slow)?;
    let next = Value::small_int(count.get() + 1).ok_or(Bail::Slow)?;
    let pair = build::pair(cx, fields.get(1), item)?;
    fields.set(1, next);
    step(cx, cursor);
    Ok(Some(pair))
}

#[inline(always)]
pub fn zipped(cx: &mut Context, zip: Instance) -> Fast<Option<Raw>> {
    let fields = Slots(zip.tail::<InstanceBody, Raw>());
    let iterators = Tuple::exact(fields.get(0)).ok_or(Bail::Slow)?;
    let &[first, second] = iterators.items() else { return Err(Bail::Slow) };
    require(!first.is(second))?;
    let Some((first, a)) = peek(cx, first)? else { return require(!fields.get(1).is(Value::TRUE)).map(|()| None) };
    let (second, b) = peek(cx, second)?.ok_or(Bail::Slow)?;
    let pair = build::pair(cx, a, b)?;
    step(cx, first);
    step(cx, second);
    Ok(Some(pair))
}
