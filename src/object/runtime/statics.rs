//! What a VM keeps for each of some `static`s, by address.

use std::cell::{Cell, RefCell};

use foldhash::HashMap;

const RECENT: usize = 64;

/// A map with a direct-mapped cache in front. Where the key is a constant, so is its place there.
pub(crate) struct StaticMap<V> {
    recent: [Cell<Option<(usize, V)>>; RECENT],
    all: RefCell<HashMap<usize, V>>,
}

impl<V: Copy> Default for StaticMap<V> {
    fn default() -> Self {
        Self { recent: [const { Cell::new(None) }; RECENT], all: RefCell::default() }
    }
}

impl<V: Copy> StaticMap<V> {
    #[inline(always)]
    fn place<K>(&self, key: &'static K) -> (usize, &Cell<Option<(usize, V)>>) {
        let address = std::ptr::from_ref(key).addr();
        (address, &self.recent[address / size_of::<K>().next_power_of_two().div_ceil(2) % RECENT])
    }

    #[inline(always)]
    pub fn get<K>(&self, key: &'static K) -> Option<V> {
        let (address, place) = self.place(key);
        match place.get() {
            Some((known, value)) if known == address => Some(value),
            _ => self.recall(address, place),
        }
    }

    #[inline(never)]
    fn recall(&self, address: usize, place: &Cell<Option<(usize, V)>>) -> Option<V> {
        self.all.borrow().get(&address).copied().inspect(|&value| place.set(Some((address, value))))
    }

    pub fn insert<K>(&self, key: &'static K, value: V) {
        let (address, place) = self.place(key);
        place.set(Some((address, value)));
        self.all.borrow_mut().insert(address, value);
    }

    pub fn for_each(&self, visit: impl FnMut(V)) {
        self.all.borrow().values().copied().for_each(visit);
    }
}
