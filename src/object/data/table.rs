//! The insertion-ordered hash table behind a dict. It runs no guest code.
//!
//! Invariant: entries move only in [`Table::rebuild`], [`Table::push_front`] and [`Table::clear`], so
//! a site may cache the address of a value until then. The index always has an empty slot.

use crate::object::*;

/// A table with room for at most this many entries has no index, and is searched in order.
const MAX_UNINDEXED: usize = 8;
const EMPTY: u32 = u32::MAX;
const TOMBSTONE: u32 = u32::MAX - 1;

/// A removed entry has an unbound key.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub hash: i64,
    pub key: Raw,
    pub value: Raw,
}

/// No key has the hash -1, so a search never offers a removed entry.
const REMOVED: Entry = Entry { hash: -1, key: Value::UNBOUND, value: Value::UNBOUND };

#[derive(Default)]
pub(crate) struct Table {
    pub entries: Vec<Entry>,
    /// Positions in `entries`, probed linearly. Its length is a power of two.
    index: Box<[u32]>,
    pub live: u32,
    /// How many slots of the index are not empty.
    filled: u32,
    /// No entry before this one is live, which keeps a table that is used as a queue linear.
    pub first: u32,
    /// Changes whenever a key comes or goes.
    pub version: u32,
}

/// The outcome of a search.
pub(crate) enum Probe {
    Found(usize),
    Absent,
    /// The test could not tell whether this entry's key is the one.
    Undecided(usize),
}

impl Body for Table {
    fn trace(&self, _: Raw, _: &Context, marker: &mut Marker) {
        marker.count(self.bytes());
        for entry in &self.entries {
            marker.mark(entry.key);
            marker.mark(entry.value);
        }
    }
}

impl Table {
    pub fn bytes(&self) -> usize {
        self.entries.capacity() * size_of::<Entry>() + size_of_val(&*self.index)
    }

    /// The hashes of integers are the integers, so they are scattered first.
    #[inline(always)]
    fn home(&self, hash: i64) -> usize {
        ((hash as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize & (self.index.len() - 1)
    }

    /// Offers `matches` each live entry with this hash, and its position, in a fixed order.
    #[inline(always)]
    pub fn probe(&self, hash: i64, mut matches: impl FnMut(usize, Raw) -> Option<bool>) -> Probe {
        macro_rules! consider {
            ($position:expr, $entry:expr) => {
                if $entry.hash == hash {
                    match matches($position, $entry.key) {
                        Some(true) => return Probe::Found($position),
                        None => return Probe::Undecided($position),
                        Some(false) => {}
                    }
                }
            };
        }
        if self.index.is_empty() {
            for (position, entry) in self.entries.iter().enumerate() {
                consider!(position, entry);
            }
            return Probe::Absent;
        }
        let mut slot = self.home(hash);
        loop {
            // SAFETY: slots are masked to the length of the index.
            let position = unsafe { *self.index.get_unchecked(slot) };
            match self.entries.get(position as usize) {
                Some(entry) => consider!(position as usize, entry),
                None if position == EMPTY => return Probe::Absent,
                None => {}
            }
            slot = (slot + 1) & (self.index.len() - 1);
        }
    }

    /// The position of a string key. Keys of other kinds never match.
    #[inline]
    pub fn find_str(&self, key: Str) -> Option<usize> {
        let is_key = |found: Raw| found.is(*key) || Str::of(found).is_some_and(|found| found.text() == key.text());
        match self.probe(key.hash(), |_, found| Some(is_key(found))) {
            Probe::Found(position) => Some(position),
            _ => None,
        }
    }

    /// Whether [`Table::push`] needs a [`Table::rebuild`] first.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.entries.len() == self.entries.capacity() || self.filled as usize > self.index.len() / 3 * 2
    }

    /// The capacity that a full table should be rebuilt with.
    pub fn next_capacity(&self) -> usize {
        match self.live as usize {
            0..4 => 4,
            4..MAX_UNINDEXED => MAX_UNINDEXED,
            live => (live * 2).next_power_of_two() / 3 * 2 * if live < 1024 { 2 } else { 1 },
        }
        .max(self.live as usize * 3 / 2)
    }

    /// Drops removed entries, and makes room for `capacity` in all.
    pub fn rebuild(&mut self, capacity: usize) {
        if self.entries.len() != self.live as usize {
            self.entries.retain(|entry| !entry.key.is(Value::UNBOUND));
        }
        self.entries.reserve_exact(capacity - self.entries.len());
        self.entries.shrink_to(capacity);
        let slots = if capacity <= MAX_UNINDEXED { 0 } else { (capacity + capacity / 2).next_power_of_two() };
        self.index = vec![EMPTY; slots].into();
        (self.filled, self.first, self.version) = (0, 0, self.version.wrapping_add(1));
        (0..self.entries.len()).for_each(|position| self.link(self.entries[position].hash, position));
    }

    #[inline(always)]
    fn link(&mut self, hash: i64, position: usize) {
        if self.index.is_empty() {
            return;
        }
        let mut slot = self.home(hash);
        while self.index[slot] < TOMBSTONE {
            slot = (slot + 1) & (self.index.len() - 1);
        }
        self.filled += u32::from(self.index[slot] == EMPTY);
        self.index[slot] = position as u32;
    }

    /// Adds a key that is absent to a table that is not full.
    #[inline]
    pub fn push(&mut self, hash: i64, key: Value, value: Value) {
        self.link(hash, self.entries.len());
        self.entries.push(Entry { hash, key: key.raw(), value: value.raw() });
        (self.live, self.version) = (self.live + 1, self.version.wrapping_add(1));
    }

    /// Adds a key that is absent before all the others. Entries may move.
    pub fn push_front(&mut self, hash: i64, key: Value, value: Value) {
        if self.first == 0 || self.filled as usize > self.index.len() / 3 * 2 {
            let gap = self.live / 2 + 1;
            self.rebuild((self.live + 2 * gap) as usize);
            self.entries.splice(..0, std::iter::repeat_n(REMOVED, gap as usize));
            self.index.iter_mut().filter(|position| **position < TOMBSTONE).for_each(|position| *position += gap);
            self.first = gap;
        }
        self.first -= 1;
        self.link(hash, self.first as usize);
        self.entries[self.first as usize] = Entry { hash, key: key.raw(), value: value.raw() };
        (self.live, self.version) = (self.live + 1, self.version.wrapping_add(1));
    }

    /// Removes the live entry at a position.
    pub fn remove(&mut self, position: usize) -> Entry {
        let entry = std::mem::replace(&mut self.entries[position], REMOVED);
        if !self.index.is_empty() {
            let mut slot = self.home(entry.hash);
            while self.index[slot] != position as u32 {
                slot = (slot + 1) & (self.index.len() - 1);
            }
            self.index[slot] = TOMBSTONE;
        }
        while self.entries.pop_if(|last| last.key.is(Value::UNBOUND)).is_some() {}
        self.first = self.next_live(0).unwrap_or(self.entries.len()) as u32;
        (self.live, self.version) = (self.live - 1, self.version.wrapping_add(1));
        entry
    }

    /// The position of the first live entry at or after `from`.
    #[inline(always)]
    pub fn next_live(&self, from: usize) -> Option<usize> {
        (from.max(self.first as usize)..self.entries.len())
            .find(|&position| !self.entries[position].key.is(Value::UNBOUND))
    }

    pub fn clear(&mut self) {
        *self = Self { version: self.version.wrapping_add(1), ..Self::default() };
    }

    pub fn duplicate(&self) -> Self {
        let mut entries = Vec::with_capacity(self.entries.capacity());
        entries.extend_from_slice(&self.entries);
        Self { entries, index: self.index.clone(), ..*self }
    }
}
