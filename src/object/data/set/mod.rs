//! Sets. The table probes and grows as CPython's does, because programs depend on its order.

mod plain;

use crate::object::*;

const MIN_SLOTS: usize = 8;
const LINEAR_PROBES: usize = 9;
/// A table up to this size is cheap to scan, however few keys it has.
const SHORT_SCAN: usize = 1024;

/// An empty slot has an unbound key and the hash 0. A removed one has the hash -1, which no key has.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub hash: i64,
    pub key: Raw,
}

const EMPTY: Slot = Slot { hash: 0, key: Value::UNBOUND };
const REMOVED: Slot = Slot { hash: -1, key: Value::UNBOUND };

#[derive(Default)]
pub(crate) struct SetBody {
    /// A power of two of them, or none.
    pub slots: Box<[Slot]>,
    pub live: u32,
    /// How many slots are not empty.
    filled: u32,
    /// Changes whenever a key comes or goes.
    version: u32,
    /// Where [`Set::pop`] looks first.
    finger: u32,
    /// The hash of a frozen set, or zero until it is computed.
    hash: i64,
    /// The [`digest`] of each key that has been there since the table was made.
    digests: u64,
    /// Whether any of those keys has gone.
    has_lost_keys: bool,
}

/// One bit that stands for a hash.
#[inline(always)]
fn digest(hash: i64) -> u64 {
    1 << (hash & 63)
}

impl Body for SetBody {
    fn trace(&self, _: Raw, _: &Context, marker: &mut Marker) {
        marker.count(size_of_val(&*self.slots));
        self.slots.iter().for_each(|slot| marker.mark(slot.key));
    }
}

/// The slots that a search for a hash visits, in order.
#[derive(Clone, Copy)]
struct Probes {
    start: usize,
    offset: usize,
    perturbation: usize,
    mask: usize,
}

impl Probes {
    #[inline(always)]
    fn new(hash: i64, slots: usize) -> Self {
        Self { start: hash as usize & (slots - 1), offset: 0, perturbation: hash as usize, mask: slots - 1 }
    }

    #[inline(always)]
    fn next(&mut self) -> usize {
        if self.offset > if self.start + LINEAR_PROBES <= self.mask { LINEAR_PROBES } else { 0 } {
            self.perturbation >>= 5;
            (self.start, self.offset) = ((self.start * 5 + 1).wrapping_add(self.perturbation) & self.mask, 0);
        }
        self.offset += 1;
        self.start + self.offset - 1
    }
}

/// Puts a key that is not there into a table that has no removed slots.
#[inline(always)]
fn place(slots: &mut [Slot], slot: Slot) {
    let mut probes = Probes::new(slot.hash, slots.len());
    let free = std::iter::repeat_with(|| probes.next()).find(|&at| slots[at].key.is(Value::UNBOUND));
    slots[free.expect("the search has no end")] = slot;
}

/// The size of a table with more than `wanted` slots.
fn slots_above(wanted: usize) -> usize {
    (wanted + 1).next_power_of_two().max(MIN_SLOTS)
}

impl SetBody {
    /// Whether the set holds a key, if `equal` can tell.
    #[inline(always)]
    pub fn holds(&self, hash: i64, equal: impl Fn(Raw) -> Option<bool>) -> Option<bool> {
        let mut probes = Probes::new(hash, self.slots.len().max(1));
        while let Some(slot) = self.slots.get(probes.next()) {
            if slot.key.is(Value::UNBOUND) {
                if slot.hash == EMPTY.hash {
                    break;
                }
            } else if slot.hash == hash && equal(slot.key)? {
                return Some(true);
            }
        }
        Some(false)
    }

    #[inline]
    fn keys(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(|slot| !slot.key.is(Value::UNBOUND))
    }

    fn mask(&self) -> usize {
        self.slots.len().max(MIN_SLOTS) - 1
    }

    fn is_crowded(&self) -> bool {
        self.filled as usize * 5 >= self.mask() * 3
    }

    /// How many slots give its keys room to multiply.
    fn roomy(&self) -> usize {
        self.live as usize * if self.live > 50_000 { 2 } else { 4 }
    }

    /// A table of `count` slots with the same keys.
    fn rehashed(&self, count: usize) -> Box<[Slot]> {
        let mut slots = vec![EMPTY; count];
        for slot in self.keys() {
            place(&mut slots, *slot);
        }
        slots.into()
    }

    /// Takes over a table that has no removed slots.
    fn install(&mut self, slots: Box<[Slot]>, live: u32) {
        let digest_of = |slot: &Slot| u64::from(!slot.key.is(Value::UNBOUND)) * digest(slot.hash);
        self.digests = slots.iter().fold(0, |digests, slot| digests | digest_of(slot));
        self.has_lost_keys = false;
        (self.slots, self.live, self.filled, self.version) = (slots, live, live, self.version.wrapping_add(1));
    }

    #[inline]
    fn vacate(&mut self, at: usize) -> Raw {
        (self.live, self.version, self.has_lost_keys) = (self.live - 1, self.version.wrapping_add(1), true);
        std::mem::replace(&mut self.slots[at], REMOVED).key
    }
}

handle! {
    /// A set, mutable or frozen. Only the language keeps a frozen one from changing.
    Set(SetBody) = "set"
}

impl<'v> Set<'v> {
    /// An empty set.
    pub fn new(cx: &Context<'v>, frozen: bool) -> Self {
        Self(cx.pin(cx.allocate(if frozen { ShapeId::FROZEN_SET } else { ShapeId::SET }, SetBody::default())))
    }

    /// A frozen set of keys that can be hashed and compared without a call, if these can.
    pub(crate) fn of_simple_keys(cx: &Context<'v>, keys: &[Value]) -> Option<Self> {
        let (mut slots, mut live) = (vec![EMPTY; (keys.len() * 4).next_power_of_two().max(MIN_SLOTS)], 0);
        'keys: for &key in keys {
            let hash = flat_hash(key)?;
            let mut probes = Probes::new(hash, slots.len());
            let mut at = probes.next();
            while let Some(present) = slots[at].key.bound() {
                if slots[at].hash == hash && plain_equal(present, key)? {
                    continue 'keys;
                }
                at = probes.next();
            }
            (slots[at], live) = (Slot { hash, key: key.raw() }, live + 1);
        }
        cx.heap.charge(size_of_val(&*slots));
        let mut body = SetBody::default();
        body.install(slots.into(), live);
        Some(Self(cx.pin(cx.allocate(ShapeId::FROZEN_SET, body))))
    }

    /// Whether its class is the frozen one.
    pub fn is_frozen(self) -> bool {
        self.shape() == ShapeId::FROZEN_SET
    }

    /// The number of keys.
    pub fn len(self, cx: &Context) -> usize {
        self.body(cx).live as usize
    }

    /// The keys, in order. Pin one to keep it past the borrow.
    pub fn keys<'a>(self, cx: &'a Context) -> impl Iterator<Item = Value<'a>> + use<'a> {
        cx.spend(self.body(cx).slots.len());
        self.body(cx).keys().map(|slot| slot.key)
    }

    /// The first key at or after a position, which is then moved past it, and its hash. Start at 0.
    pub fn next_entry<'w>(self, cx: &Context<'w>, position: &mut usize) -> Option<(Value<'w>, i64)> {
        loop {
            let slot = self.body(cx).slots.get(*position)?;
            *position += 1;
            if let Some(key) = slot.key.bound() {
                return Some((cx.pin(key), slot.hash));
            }
        }
    }

    /// The slot that holds a key, or else the one where it belongs.
    #[inline]
    fn find(self, cx: &mut Context, key: Value, hash: i64) -> Result<std::result::Result<usize, usize>> {
        'search: loop {
            if self.body(cx).slots.is_empty() {
                self.resize(cx, 0)?;
            }
            let (mut probes, mut reusable) = (Probes::new(hash, self.body(cx).slots.len()), None);
            loop {
                let (at, version) = (probes.next(), self.body(cx).version);
                let slot = self.body(cx).slots[at];
                if slot.key.is(Value::UNBOUND) {
                    if slot.hash == EMPTY.hash {
                        return Ok(Err(reusable.unwrap_or(at)));
                    }
                    reusable = Some(at);
                } else if slot.hash == hash {
                    let is_equal = match plain_equal(slot.key, key) {
                        Some(answer) => answer,
                        None => cx.scope(|cx| {
                            let candidate = cx.pin(slot.key);
                            cx.poll()?;
                            cx.same_or_equal(candidate, key)
                        })?,
                    };
                    if self.body(cx).version != version {
                        continue 'search;
                    } else if is_equal {
                        return Ok(Ok(at));
                    }
                }
            }
        }
    }

    fn claim_slots(cx: &mut Context, count: usize) -> Result<()> {
        cx.reserve(count, size_of::<Slot>())?;
        cx.heap.charge(count * size_of::<Slot>());
        cx.spend(count);
        Ok(())
    }

    /// Rebuilds the table with more than `wanted` slots.
    fn resize(self, cx: &mut Context, wanted: usize) -> Result<()> {
        let count = slots_above(wanted);
        Self::claim_slots(cx, count)?;
        let body = self.body_mut(cx);
        body.install(body.rehashed(count), body.live);
        Ok(())
    }

    /// Rebuilds the table with room for its keys to multiply.
    fn refit(self, cx: &mut Context) -> Result<()> {
        self.resize(cx, self.body(cx).roomy())
    }

    /// Grows the table once, ahead of many insertions.
    pub fn reserve(self, cx: &mut Context, additional: usize) -> Result<()> {
        let body = self.body(cx);
        let is_short = (body.filled as usize + additional) * 5 >= body.mask() * 3;
        if is_short { self.resize(cx, (self.len(cx) + additional) * 2) } else { Ok(()) }
    }

    /// Rebuilds the table if removals have left much of it unusable.
    pub fn compact(self, cx: &mut Context) -> Result<()> {
        let body = self.body(cx);
        if (body.filled - body.live) as usize > body.mask() / 4 { self.refit(cx) } else { Ok(()) }
    }

    /// The hash of a key, with an error that speaks of sets if it has none.
    #[inline]
    pub fn hash_key(cx: &mut Context, key: Value) -> Result<i64> {
        cx.hash_key(key, "set element")
    }

    /// Adds a key. Returns whether it is new.
    #[inline]
    pub fn insert(self, cx: &mut Context, key: Value) -> Result<bool> {
        Self::hash_key(cx, key).and_then(|hash| self.insert_hashed(cx, key, hash))
    }

    /// [`Set::insert`] for a key whose hash is known.
    pub fn insert_hashed(self, cx: &mut Context, key: Value, hash: i64) -> Result<bool> {
        let Err(at) = self.find(cx, key, hash)? else { return Ok(false) };
        let body = self.body_mut(cx);
        // Growth may have failed before, and a search needs an empty slot to end at.
        if body.filled as usize >= body.mask() {
            return self.refit(cx).and_then(|()| self.insert_hashed(cx, key, hash));
        }
        body.filled += u32::from(body.slots[at].hash == EMPTY.hash);
        body.slots[at] = Slot { hash, key: key.raw() };
        body.digests |= digest(hash);
        (body.live, body.version) = (body.live + 1, body.version.wrapping_add(1));
        if body.is_crowded() {
            self.refit(cx)?;
        }
        Ok(true)
    }

    /// Whether it holds a key.
    #[inline]
    pub fn contains(self, cx: &mut Context, key: Value) -> Result<bool> {
        Self::hash_key(cx, key).and_then(|hash| self.contains_hashed(cx, key, hash))
    }

    /// [`Set::contains`] for a key whose hash is known.
    pub fn contains_hashed(self, cx: &mut Context, key: Value, hash: i64) -> Result<bool> {
        Ok(self.len(cx) > 0 && self.find(cx, key, hash)?.is_ok())
    }

    /// Removes a key. Returns whether it was there.
    pub fn remove(self, cx: &mut Context, key: Value) -> Result<bool> {
        Self::hash_key(cx, key).and_then(|hash| self.remove_hashed(cx, key, hash))
    }

    /// [`Set::remove`] for a key whose hash is known.
    pub fn remove_hashed(self, cx: &mut Context, key: Value, hash: i64) -> Result<bool> {
        Ok(self.find(cx, key, hash)?.map(|at| self.body_mut(cx).vacate(at)).is_ok())
    }

    /// Removes the key that follows the one that was popped last, in amortised constant time.
    pub fn pop<'w>(self, cx: &mut Context<'w>) -> Result<Option<Value<'w>>> {
        while self.len(cx) > 0 {
            let body = self.body_mut(cx);
            let from = body.finger as usize & body.mask();
            if let Some(offset) = body.slots[from..].iter().position(|slot| !slot.key.is(Value::UNBOUND)) {
                body.finger = (from + offset + 1) as u32;
                let key = body.vacate(from + offset);
                cx.spend(offset);
                return Ok(Some(cx.pin(key)));
            }
            body.finger = 0;
            // Each lap has to find enough keys to pay for itself.
            if body.slots.len() > SHORT_SCAN.max(body.live as usize * 16) {
                self.refit(cx)?;
            }
        }
        Ok(None)
    }

    /// Removes every key.
    pub fn clear(self, cx: &mut Context) {
        self.body_mut(cx).install(Box::default(), 0);
    }

    /// Takes the keys of another set in place of its own, and leaves that one empty.
    pub fn replace(self, cx: &mut Context, other: Set) {
        let (taken, own) = (std::mem::take(other.body_mut(cx)), self.body_mut(cx));
        *own = SetBody { version: own.version.wrapping_add(1), finger: own.finger, ..taken };
    }

    /// Adds the keys of another set.
    pub fn merge(self, cx: &mut Context, other: Set) -> Result<()> {
        if self.is(*other) || other.len(cx) == 0 {
            return Ok(());
        }
        self.reserve(cx, other.len(cx))?;
        if self.body(cx).filled > 0 {
            return other.all(cx, |cx, key, hash| self.insert_hashed(cx, key, hash).map(|_| true)).map(drop);
        }
        let count = self.body(cx).mask() + 1;
        Self::claim_slots(cx, count)?;
        let source = other.body(cx);
        let is_alike = source.slots.len() == count && source.filled == source.live;
        let (slots, live) = (if is_alike { source.slots.clone() } else { source.rehashed(count) }, source.live);
        cx.spend(source.slots.len());
        self.body_mut(cx).install(slots, live);
        Ok(())
    }

    /// Whether every key, with its hash, passes a test. Each has a poll and a scope of its own.
    #[inline]
    pub fn all(
        self,
        cx: &mut Context,
        mut test: impl for<'w> FnMut(&mut Context<'w>, Value<'w>, i64) -> Result<bool>,
    ) -> Result<bool> {
        cx.spend(self.body(cx).slots.len());
        let mut position = 0;
        loop {
            cx.poll()?;
            match cx.scope(|cx| self.next_entry(cx, &mut position).map(|(key, hash)| test(cx, key, hash))) {
                None => return Ok(true),
                Some(Ok(true)) => {}
                Some(outcome) => return outcome,
            }
        }
    }

    /// The hash that a frozen set of these keys has. It mixes as CPython's does, which shows in
    /// the order of a set of sets.
    pub fn frozen_hash(self, cx: &mut Context) -> i64 {
        let body = self.body_mut(cx);
        if body.hash != 0 {
            return body.hash;
        }
        let scatter = |hash: u64| (hash ^ 89_869_747 ^ hash << 16).wrapping_mul(3_644_798_167);
        let sized = (u64::from(body.live) + 1).wrapping_mul(1_927_868_237);
        let mixed = body.keys().fold(sized, |mixed, slot| mixed ^ scatter(slot.hash as u64));
        let hash = match (mixed ^ mixed >> 11 ^ mixed >> 25).wrapping_mul(69_069).wrapping_add(907_133_923) as i64 {
            -1 => 590_923_713,
            hash => hash,
        };
        if self.is_frozen() {
            body.hash = hash;
        }
        cx.spend(self.body(cx).slots.len());
        hash
    }
}
