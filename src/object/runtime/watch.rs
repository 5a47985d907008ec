//! Which sites depend on which objects.
//!
//! Caches are not traced, and do not check that a class or a table is as they found it. In return,
//! an elector registers its site with each object that its cache relies on, and the site goes back
//! to its elector when that object changes or dies.

use foldhash::{HashMap, HashSet};

use crate::exec::bridge::{Engine, Site};
use crate::heap::is_marked;
use crate::object::*;

/// A site, and the code that owns its memory.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Watcher {
    pub site: Site,
    pub code: u64,
}

/// For each object's bits, the watchers by the hash of the key that they care about, if any.
#[derive(Default)]
pub(crate) struct Watchlist(HashMap<u64, HashMap<Option<i64>, HashSet<Watcher>>>);

impl Watchlist {
    pub(super) fn forget_the_dead(&mut self, engine: &mut Engine) {
        self.0.retain(|&object, groups| {
            groups.retain(|_, watchers| {
                watchers.retain(|watcher| is_marked(Value::from_bits(watcher.code)));
                !watchers.is_empty()
            });
            let survives = is_marked(Value::from_bits(object));
            if !survives {
                groups.values().flatten().for_each(|watcher| engine.reset(watcher.site));
            }
            survives && !groups.is_empty()
        });
    }
}

impl Context<'_> {
    /// Resets a site when the object changes as a whole or dies, or when its key with this hash changes.
    pub(crate) fn watch(&self, object: Value, key: Option<i64>, watcher: Watcher) {
        let Some(header) = object.header() else { return };
        header.set(Flag::Watched, true);
        self.watchlist.borrow_mut().0.entry(object.bits()).or_default().entry(key).or_default().insert(watcher);
    }

    /// Reports a change to a whole object.
    #[inline]
    pub(crate) fn changed(&mut self, object: Value) {
        if let Some(header) = object.header().filter(|header| header.has(Flag::Watched)) {
            header.set(Flag::Watched, false);
            self.reset_watchers(object);
        }
    }

    #[cold]
    fn reset_watchers(&mut self, object: Value) {
        let groups = self.watchlist.get_mut().0.remove(&object.bits()).unwrap_or_default();
        groups.values().flatten().for_each(|watcher| self.engine.reset(watcher.site));
    }

    /// Reports that a key has come or gone.
    #[cold]
    pub(crate) fn key_changed(&mut self, object: Value, key: i64) {
        let watchers = self.watchlist.get_mut().0.get_mut(&object.bits()).and_then(|groups| groups.remove(&Some(key)));
        watchers.iter().flatten().for_each(|watcher| self.engine.reset(watcher.site));
    }
}
