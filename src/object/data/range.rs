//! Ranges and slices.

use crate::object::*;
use crate::record;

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
}

/// What `start:stop:step` makes.
#[record(classes::SLICE)]
pub struct Slice<'v> {
    /// The first index.
    #[read_only]
    start: Value<'v>,
    /// The index to stop before.
    #[read_only]
    stop: Value<'v>,
    /// The distance between indices.
    #[read_only]
    step: Value<'v>,
}
