//! Ranges.

use crate::bytecode::{BinaryOp, CompareOp};
use crate::object::*;

/// Three plain integers. The step is not zero.
pub(crate) struct RangeBody {
    pub bounds: [Raw; 3],
}

impl Body for RangeBody {
    fn trace(&self, _: Raw, _: &Context, marker: &mut Marker) {
        marker.mark_all(&self.bounds);
    }
}

handle! {
    /// An arithmetic progression of integers.
    Range(RangeBody) = "range"
}

impl<'v> Range<'v> {
    /// The range from `start` up to but not including `stop`.
    pub fn new(cx: &Context<'v>, start: Int, stop: Int, step: Int) -> Result<Self> {
        if step.is(Value::int(0)) {
            return Err(cx.value_error("range() arg 3 must not be zero"));
        }
        Ok(Self(cx.pin(cx.allocate(ShapeId::RANGE, RangeBody { bounds: [start.raw(), stop.raw(), step.raw()] }))))
    }

    /// [`Range::new`] for fast paths, from small integers. The result is not rooted.
    #[inline(always)]
    pub(crate) fn try_new(cx: &Context, bounds: [Raw; 3]) -> Option<Raw> {
        cx.try_allocate(ShapeId::RANGE, 0, 0, || RangeBody { bounds })
    }

    /// The start, the stop and the step.
    pub fn bounds(self, cx: &Context) -> [Int<'v>; 3] {
        self.body(cx).bounds.map(|bound| Int::exact(bound).expect("a range holds integers"))
    }

    /// The start, the step and the length, if the bounds are at most 48 bits long.
    #[inline(always)]
    pub fn small(self, cx: &Context) -> Option<(i64, i64, i64)> {
        let [start, stop, step] = self.body(cx).bounds;
        let (start, stop, step) = (start.as_small_int()?, stop.as_small_int()?, step.as_small_int()?);
        let distance = if step > 0 { stop - start } else { start - stop }.max(0);
        let len = if step.abs() == 1 { distance } else { (distance + step.abs() - 1).checked_div(step.abs())? };
        Some((start, step, len))
    }

    /// The number of items, however many.
    pub fn count<'w>(self, cx: &mut Context<'w>) -> Result<Int<'w>> {
        if let Some((.., len)) = self.small(cx) {
            return Ok(cx.int(len));
        }
        // Flooring the negated quotient rounds it up.
        let [start, stop, step] = self.bounds(cx);
        let backwards = cx.calculate(BinaryOp::Sub, start, stop)?;
        let negated = cx.calculate(BinaryOp::FloorDiv, backwards, step)?;
        if negated.is_negative() { cx.calculate(BinaryOp::Sub, cx.int(0), negated) } else { Ok(cx.int(0)) }
    }

    /// The number that lies this many steps from the start, within the range or not.
    pub fn term<'w>(self, cx: &mut Context<'w>, steps: Int) -> Result<Int<'w>> {
        let [start, _, step] = self.bounds(cx);
        let offset = cx.calculate(BinaryOp::Mul, steps, step)?;
        cx.calculate(BinaryOp::Add, start, offset)
    }

    /// The item at an index, which counts from the end if it is negative.
    pub fn get<'w>(self, cx: &mut Context<'w>, index: Int) -> Result<Option<Int<'w>>> {
        if let (Some((start, step, len)), Some(index)) = (self.small(cx), index.as_small_int()) {
            let index = if index < 0 { index + len } else { index };
            return Ok((0..len).contains(&index).then(|| cx.int(start + index * step)));
        }
        let len = self.count(cx)?;
        let index = if index.is_negative() { cx.calculate(BinaryOp::Add, index, len)? } else { index };
        let is_inside = !index.is_negative() && cx.compare(CompareOp::Lt, *index, *len)?;
        is_inside.then(|| self.term(cx, index)).transpose()
    }

    /// The index of an integer, if it is an item.
    pub fn position<'w>(self, cx: &mut Context<'w>, item: Int) -> Result<Option<Int<'w>>> {
        if let (Some((start, step, len)), Some(item)) = (self.small(cx), item.as_small_int()) {
            let (index, remainder) = ((item - start) / step, (item - start) % step);
            return Ok((remainder == 0 && (0..len).contains(&index)).then(|| cx.int(index)));
        }
        let [start, _, step] = self.bounds(cx);
        let offset = cx.calculate(BinaryOp::Sub, item, start)?;
        let index = cx.calculate(BinaryOp::FloorDiv, offset, step)?;
        let Some(found) = self.get(cx, index)? else { return Ok(None) };
        Ok(cx.compare(CompareOp::Eq, *found, *item)?.then_some(index))
    }

    /// The range of the items that a slice with these bounds picks.
    pub fn slice<'w>(self, cx: &mut Context<'w>, bounds: [Value; 3]) -> Result<Range<'w>> {
        if let (Some((first, stride, len)), Some(bounds)) = (self.small(cx), SliceBounds::plain(bounds)) {
            let [start, stop, step] = bounds.within(len).map(|steps| i128::from(steps) * i128::from(stride));
            return Range::new(cx, cx.int(start + i128::from(first)), cx.int(stop + i128::from(first)), cx.int(step));
        }
        let len = self.count(cx)?;
        let [start, stop, step] = SliceBounds::exact(cx, bounds, len)?;
        let (start, stop) = (self.term(cx, start)?, self.term(cx, stop)?);
        let step = cx.calculate(BinaryOp::Mul, step, self.bounds(cx)[2])?;
        Range::new(cx, start, stop, step)
    }
}

impl<'v> Context<'v> {
    /// An operator that gives an integer for two integers.
    pub(super) fn calculate(&mut self, op: BinaryOp, left: Int, right: Int) -> Result<Int<'v>> {
        self.binary(op, *left, *right).map(Int::from_slot)
    }
}
