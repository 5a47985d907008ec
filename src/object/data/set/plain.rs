//! Operations on two sets whose keys can be compared without guest code. Each declines otherwise.

use super::{SHORT_SCAN, SetBody, Slot, digest, place, slots_above};
use crate::bytecode::CompareOp;
use crate::object::*;

impl SetBody {
    #[inline(always)]
    fn plainly_holds(&self, slot: &Slot) -> Option<bool> {
        if self.digests & digest(slot.hash) == 0 {
            return Some(false);
        }
        self.holds(slot.hash, |found| if found.is(slot.key) { Some(true) } else { plain_equal(found, slot.key) })
    }

    /// Adds a key that is not there, and grows as [`Set::insert_hashed`] does. None has been removed.
    #[inline(always)]
    fn add_distinct(&mut self, slot: Slot) {
        if self.slots.is_empty() {
            self.slots = self.rehashed(slots_above(0));
        }
        place(&mut self.slots, slot);
        self.digests |= digest(slot.hash);
        (self.live, self.filled) = (self.live + 1, self.filled + 1);
        if self.is_crowded() {
            self.slots = self.rehashed(slots_above(self.roomy()));
        }
    }
}

impl Set<'_> {
    /// Whether it holds every key of another.
    #[inline]
    pub fn plainly_covers(self, cx: &Context, other: Set) -> Option<bool> {
        if self.surely_lacks(cx, other) {
            return Some(false);
        }
        cx.spend(other.body(cx).slots.len());
        for slot in other.body(cx).keys() {
            if !self.body(cx).plainly_holds(slot)? {
                return Some(false);
            }
        }
        Some(true)
    }

    /// Whether the digests show that another set has a key which this one lacks.
    #[inline(always)]
    pub(crate) fn surely_lacks(self, cx: &Context, other: Set) -> bool {
        let other = other.body(cx);
        other.digests & !self.body(cx).digests != 0 && !other.has_lost_keys
    }

    /// A comparison by inclusion.
    pub(crate) fn plainly_compare(self, cx: &Context, op: CompareOp, other: Set) -> Option<bool> {
        let (inner, outer) = if matches!(op, CompareOp::Gt | CompareOp::Ge) { (other, self) } else { (self, other) };
        let lengths_allow = op.holds(&self.len(cx), &other.len(cx));
        Some(match op {
            CompareOp::Ne => lengths_allow || !outer.plainly_covers(cx, inner)?,
            _ => lengths_allow && outer.plainly_covers(cx, inner)?,
        })
    }

    /// A new set of its keys that another holds, or of those that it lacks. It declines a long table.
    pub fn plainly_sift<'w>(self, cx: &mut Context<'w>, other: Set, are_held: bool, frozen: bool) -> Option<Set<'w>> {
        let source = Some(self.body(cx)).filter(|source| source.slots.len() <= SHORT_SCAN)?;
        let mut kept = SetBody::default();
        for slot in source.keys() {
            if other.body(cx).plainly_holds(slot)? == are_held {
                kept.add_distinct(*slot);
            }
        }
        cx.spend(source.slots.len());
        cx.heap.charge(size_of_val(&*kept.slots));
        let set = Set::new(cx, frozen);
        *set.body_mut(cx) = kept;
        Some(set)
    }
}
