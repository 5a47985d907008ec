//! Slices, and the indices that they pick.

use crate::bytecode::{BinaryOp, CompareOp};
use crate::object::*;
use crate::record;

const ZERO_STEP: &str = "slice step cannot be zero";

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

/// The bounds of a slice as integers. Making them may run guest code, so read the length of a
/// mutable sequence afterwards.
#[derive(Clone, Copy, Debug)]
pub struct SliceBounds {
    start: Option<i64>,
    stop: Option<i64>,
    step: i64,
}

/// The indices that a slice picks from a sequence of some length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    /// The first index. If none is picked, it is where an assignment would insert.
    pub start: usize,
    /// The distance between indices, which is not zero.
    pub step: isize,
    /// How many there are.
    pub count: usize,
}

impl Slice<'_> {
    /// Its bounds as integers.
    pub fn bounds(self, cx: &mut Context) -> Result<SliceBounds> {
        SliceBounds::new(cx, [self.start(cx), self.stop(cx), self.step(cx)])
    }

    /// What it picks from a sequence whose length cannot change. For others, use [`Slice::bounds`].
    pub fn resolve(self, cx: &mut Context, len: usize) -> Result<Selection> {
        Ok(self.bounds(cx)?.select(len))
    }
}

impl SliceBounds {
    /// Converts a start, a stop and a step.
    #[inline]
    pub fn new(cx: &mut Context, [start, stop, step]: [Value; 3]) -> Result<Self> {
        let step = Self::bound(cx, step)?.unwrap_or(1).max(-i64::MAX);
        if step == 0 {
            return Err(cx.value_error(ZERO_STEP));
        }
        Ok(Self { start: Self::bound(cx, start)?, stop: Self::bound(cx, stop)?, step })
    }

    /// The bounds, if each is a small integer or none, and the step is not zero.
    #[inline(always)]
    pub(crate) fn plain([start, stop, step]: [Value; 3]) -> Option<Self> {
        let bound = |bound: Value| if bound.is_none() { Some(None) } else { bound.as_small_int().map(Some) };
        Some(Self { start: bound(start)?, stop: bound(stop)?, step: bound(step)?.unwrap_or(1) })
            .filter(|bounds| bounds.step != 0)
    }

    /// The start, the stop and the step in a sequence of this length.
    #[inline]
    pub(crate) fn within(self, len: i64) -> [i64; 3] {
        let (lowest, highest) = if self.step > 0 { (0, len) } else { (-1, len - 1) };
        let place = |bound: i64| if bound < 0 { (bound + len).max(lowest) } else { bound.min(highest) };
        let (first, last) = if self.step > 0 { (lowest, highest) } else { (highest, lowest) };
        [self.start.map_or(first, place), self.stop.map_or(last, place), self.step]
    }

    /// One bound, brought within 64 bits, unless it is none.
    #[inline]
    pub fn bound(cx: &mut Context, bound: Value) -> Result<Option<i64>> {
        match bound.as_small_int() {
            Some(small) => Ok(Some(small)),
            None => Ok(Self::exact_bound(cx, bound)?.map(Int::saturate)),
        }
    }

    /// One bound of any size, unless it is none.
    #[inline]
    pub fn exact_bound<'v>(cx: &mut Context<'v>, bound: Value) -> Result<Option<Int<'v>>> {
        let refusal = "slice indices must be integers or None or have an __index__ method";
        bound.some().map(|bound| cx.try_index(bound)?.ok_or_else(|| cx.type_error(refusal))).transpose()
    }

    /// The start, the stop and the step that some bounds come to in a sequence of any length.
    pub fn exact<'v>(cx: &mut Context<'v>, [start, stop, step]: [Value; 3], len: Int<'v>) -> Result<[Int<'v>; 3]> {
        let step = Self::exact_bound(cx, step)?.unwrap_or(cx.int(1));
        if step.is(Value::int(0)) {
            return Err(cx.value_error(ZERO_STEP));
        }
        let lowest = cx.int(-i32::from(step.is_negative()));
        let highest = cx.calculate(BinaryOp::Add, len, lowest)?;
        let mut place = |bound, default| match Self::exact_bound(cx, bound)? {
            None => Ok(default),
            Some(bound) if bound.is_negative() => {
                cx.calculate(BinaryOp::Add, bound, len).map(|bound| if bound.is_negative() { lowest } else { bound })
            }
            Some(bound) => Ok(if cx.compare(CompareOp::Lt, *bound, *highest)? { bound } else { highest }),
        };
        let (first, last) = if step.is_negative() { (highest, lowest) } else { (lowest, highest) };
        Ok([place(start, first)?, place(stop, last)?, step])
    }

    /// What they pick from a sequence of this length.
    #[inline]
    pub fn select(self, len: usize) -> Selection {
        let [start, stop, step] = self.within(len as i64);
        let distance = if step > 0 { stop - start } else { start - stop }.max(0).unsigned_abs();
        let count = if step.abs() == 1 { distance } else { distance.div_ceil(step.unsigned_abs()) };
        Selection { start: start.max(0) as usize, step: step as isize, count: count as usize }
    }
}

impl Selection {
    /// The indices, in the order that they are picked.
    #[inline]
    pub fn indices(self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        (0..self.count).map(move |nth| self.start.wrapping_add_signed(nth as isize * self.step))
    }

    /// The indices as a range, if the step is 1.
    #[inline]
    pub fn contiguous(self) -> Option<std::ops::Range<usize>> {
        (self.step == 1).then_some(self.start..self.start + self.count)
    }

    /// The picked items of the sequence that it was made for.
    #[inline]
    pub fn pick<T: Copy>(self, items: &[T]) -> Vec<T> {
        match self.contiguous() {
            Some(range) => items[range].to_vec(),
            // A vectorised loop does not pay for a few items.
            None if self.step == -1 && self.count > 32 => {
                items[self.start + 1 - self.count..=self.start].iter().rev().copied().collect()
            }
            None => self.indices().map(|index| items[index]).collect(),
        }
    }

    /// Removes the picked items from the sequence that it was made for.
    pub fn remove_from<T: Copy>(self, items: &mut Vec<T>) {
        let Some(last) = self.indices().next_back() else { return };
        let (lowest, stride) = (self.start.min(last), self.step.unsigned_abs());
        if stride > 1 {
            for nth in 1..self.count {
                let gap = lowest + (nth - 1) * stride + 1;
                items.copy_within(gap..gap + stride - 1, gap - nth);
            }
        }
        let end = self.start.max(last) + 1;
        items.drain(end - self.count..end);
    }
}
