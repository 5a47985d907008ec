//! How a `deque` keeps its items: in a private list, after a gap that lets it grow to the left.
//!
//! Opening or trimming the gap moves every item, but only after as many operations have paid for it.

use heddle::*;

use super::deque::{DequeComparisons, DequeMembers};
use crate::lang::python::containers::members::{Generic, Unhashable};

/// A gap up to this long is never trimmed.
const SHORT_GAP: usize = 32;

#[record(DEQUE)]
pub(super) struct Deque<'v> {
    buffer: List<'v>,
    /// The length of the gap, which is full of none.
    head: usize,
    /// Counts the changes that an iterator cannot follow.
    version: i64,
    #[read_only]
    maxlen: Option<usize>,
}

pub(super) static DEQUE: ClassDef = ClassDef::new("deque").module("collections").fields(Deque::FIELDS).members(&[
    DequeMembers::ALL,
    DequeComparisons::ALL,
    Unhashable::ALL,
    Generic::ALL,
]);

#[derive(Clone, Copy)]
pub(super) enum End {
    Left,
    Right,
}

impl End {
    fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

impl<'v> Deque<'v> {
    pub fn empty(cx: &Context<'v>, class: Class) -> Result<Self> {
        Self::create_as(cx, class, &[*List::new(cx, &[]), Value::int(0), Value::int(0)])
    }

    #[inline]
    pub fn items<'a>(self, cx: &'a Context) -> &'a [Value<'a>] {
        &self.buffer(cx).items(cx)[self.head(cx)..]
    }

    pub fn items_mut<'a>(self, cx: &'a mut Context) -> &'a mut [Value<'a>] {
        let head = self.head(cx);
        &mut self.buffer(cx).items_mut(cx)[head..]
    }

    #[inline]
    pub fn len(self, cx: &Context) -> usize {
        self.items(cx).len()
    }

    #[inline]
    pub fn get<'w>(self, cx: &Context<'w>, index: usize) -> Option<Value<'w>> {
        self.items(cx).get(index).map(|&item| cx.pin(item))
    }

    #[inline]
    pub fn touch(self, cx: &mut Context) {
        self.set_version(cx, self.version(cx) + 1);
    }

    pub fn clear(self, cx: &mut Context) {
        *self.buffer(cx).items_mut(cx) = Vec::new();
        self.set_head(cx, 0);
        self.touch(cx);
    }

    /// Gives the gap a length in proportion to the number of items.
    #[cold]
    fn refit_gap(self, cx: &mut Context) -> Result<()> {
        let (buffer, head, len) = (self.buffer(cx), self.head(cx), self.len(cx));
        let gap = len / 2 + 4;
        buffer.reserve(cx, gap.saturating_sub(head))?;
        cx.spend(len);
        let items = buffer.items_mut(cx);
        items.splice(..head, std::iter::repeat_n(Value::NONE, gap));
        items.shrink_to(4 * (len + SHORT_GAP));
        self.set_head(cx, gap);
        Ok(())
    }

    /// Adds an item at one end. If that makes too many, one leaves at the other.
    #[inline]
    pub fn push(self, cx: &mut Context, end: End, item: Value) -> Result<()> {
        match end {
            End::Right => self.buffer(cx).push(cx, item)?,
            End::Left => {
                if self.head(cx) == 0 {
                    self.refit_gap(cx)?;
                }
                self.set_head(cx, self.head(cx) - 1);
                self.items_mut(cx)[0] = item;
            }
        }
        self.touch(cx);
        if self.maxlen(cx).is_some_and(|most| self.len(cx) > most) {
            self.pop(cx, end.opposite())?;
        }
        Ok(())
    }

    #[inline]
    pub fn pop<'w>(self, cx: &mut Context<'w>, end: End) -> Result<Value<'w>> {
        let (buffer, head) = (self.buffer(cx), self.head(cx));
        let Some(left) = (buffer.len(cx) - head).checked_sub(1) else {
            return Err(cx.error(&classes::INDEX_ERROR, "pop from an empty deque"));
        };
        let item = cx.pin(buffer.items(cx)[if let End::Left = end { head } else { head + left }]);
        match end {
            End::Right => buffer.items_mut(cx).truncate(head + left),
            End::Left => {
                buffer.items_mut(cx)[head] = Value::NONE;
                self.set_head(cx, head + 1);
            }
        }
        self.touch(cx);
        if head > left + SHORT_GAP {
            self.refit_gap(cx)?;
        }
        Ok(item)
    }

    /// Adds an item at a position from 0 to the length, by moving those on the shorter side.
    pub fn insert(self, cx: &mut Context, position: usize, item: Value) -> Result<()> {
        let after = self.len(cx) - position;
        cx.spend(position.min(after));
        if position < after {
            self.push(cx, End::Left, item).map(|()| self.items_mut(cx)[..=position].rotate_left(1))
        } else {
            self.push(cx, End::Right, item).map(|()| self.items_mut(cx)[position..].rotate_right(1))
        }
    }

    /// Takes out the item at a position, in the same way.
    pub fn remove(self, cx: &mut Context, position: usize) -> Result<()> {
        let after = self.len(cx) - position;
        cx.spend(position.min(after));
        if position < after {
            self.items_mut(cx)[..=position].rotate_right(1);
        } else {
            self.items_mut(cx)[position..].rotate_left(1);
        }
        self.pop(cx, if position < after { End::Left } else { End::Right }).map(drop)
    }

    /// Moves items from the right end to the left, in a time that grows with their number.
    pub fn rotate(self, cx: &mut Context, steps: i64) -> Result<()> {
        let len = self.len(cx);
        let Some(right) = steps.checked_rem_euclid(len as i64).map(|right| right as usize) else { return Ok(()) };
        let (from, count) = if right <= len / 2 { (End::Right, right) } else { (End::Left, len - right) };
        cx.spend(count * 32);
        // Moving every item at once is far quicker for each than moving them singly.
        if count * 32 > len {
            self.items_mut(cx).rotate_right(right);
            self.touch(cx);
            return Ok(());
        }
        (0..count)
            .try_for_each(|_| cx.scope(|cx| self.pop(cx, from).and_then(|item| self.push(cx, from.opposite(), item))))
    }
}
