//! Sets. The table probes and grows as CPython's does, because programs depend on its order.

use crate::object::*;

const MIN_SLOTS: usize = 8;
const LINEAR_PROBES: usize = 9;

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

    /// Whether its class is the frozen one.
    pub fn is_frozen(self) -> bool {
        self.shape() == ShapeId::FROZEN_SET
    }

    /// The number of keys.
    pub fn len(self, cx: &Context) -> usize {
        self.body(cx).live as usize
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

    /// The slot that holds a key, or else the one where it belongs. The table has slots.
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

    /// Rebuilds the table with more than `wanted` slots.
    fn resize(self, cx: &mut Context, wanted: usize) -> Result<()> {
        let count = (wanted + 1).next_power_of_two().max(MIN_SLOTS);
        cx.reserve(count, size_of::<Slot>())?;
        cx.heap.charge(count * size_of::<Slot>());
        let body = self.body_mut(cx);
        let old = std::mem::replace(&mut body.slots, vec![EMPTY; count].into());
        for slot in old.iter().filter(|slot| !slot.key.is(Value::UNBOUND)) {
            let mut probes = Probes::new(slot.hash, count);
            let free = std::iter::repeat_with(|| probes.next()).find(|&at| body.slots[at].key.is(Value::UNBOUND));
            body.slots[free.expect("the search has no end")] = *slot;
        }
        (body.filled, body.version) = (body.live, body.version.wrapping_add(1));
        Ok(())
    }

    /// Adds a key. Returns whether it is new.
    pub fn insert(self, cx: &mut Context, key: Value) -> Result<bool> {
        let hash = cx.hash_key(key, "set element")?;
        let Err(at) = self.find(cx, key, hash)? else { return Ok(false) };
        let body = self.body_mut(cx);
        body.filled += u32::from(body.slots[at].hash == EMPTY.hash);
        body.slots[at] = Slot { hash, key: key.raw() };
        (body.live, body.version) = (body.live + 1, body.version.wrapping_add(1));
        if body.filled as usize * 5 >= (body.slots.len() - 1) * 3 {
            let live = body.live as usize;
            self.resize(cx, if live > 50_000 { live * 2 } else { live * 4 })?;
        }
        Ok(true)
    }

    /// Whether it holds a key.
    pub fn contains(self, cx: &mut Context, key: Value) -> Result<bool> {
        let hash = cx.hash_key(key, "set element")?;
        Ok(self.find(cx, key, hash)?.is_ok())
    }

    /// Removes a key. Returns whether it was there.
    pub fn remove(self, cx: &mut Context, key: Value) -> Result<bool> {
        let hash = cx.hash_key(key, "set element")?;
        let Ok(at) = self.find(cx, key, hash)? else { return Ok(false) };
        let body = self.body_mut(cx);
        body.slots[at] = REMOVED;
        (body.live, body.version) = (body.live - 1, body.version.wrapping_add(1));
        Ok(true)
    }
}
