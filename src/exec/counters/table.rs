//! The table that the trampoline looks each site up in, by the low bits of its address.
//!
//! Invariant: the slots number a power of two, and the gate holds that number less one, or zero.
//! So closing the gate sends nearly every site to a wrong slot, and from there to the slow path,
//! without a test of its own on the fast one.

use std::cell::{Cell, UnsafeCell};

use crate::exec::site::Site;
use crate::profile::Gate;

/// No two sites are closer than this, in bytes.
const SPACING: usize = 16;
const FIRST_SLOTS: usize = 1 << 15;

#[derive(Clone)]
#[repr(align(16))]
struct Slot {
    /// [`Site::NOWHERE`] if the slot is free.
    site: Cell<Site>,
    runs: Cell<u64>,
}

pub(super) struct Table {
    slots: UnsafeCell<Box<[Slot]>>,
    taken: Cell<usize>,
    gate: Gate,
}

fn free_slots(count: usize) -> Box<[Slot]> {
    vec![Slot { site: Site::NOWHERE.into(), runs: 0.into() }; count].into()
}

/// Where the search for a site starts, before it is masked.
#[inline(always)]
fn home(site: Site) -> usize {
    site.address() / SPACING
}

/// A site's slot, or the free one that it would take.
fn probe(slots: &[Slot], site: Site) -> &Slot {
    let mut index = home(site);
    loop {
        let slot = &slots[index & (slots.len() - 1)];
        if slot.site.get() == site || slot.site.get() == Site::NOWHERE {
            return slot;
        }
        // A long step leaves the routine's neighbourhood, so that no other site of it is displaced.
        index += 4099;
    }
}

impl Default for Table {
    fn default() -> Self {
        let table = Self { slots: free_slots(FIRST_SLOTS).into(), taken: 0.into(), gate: Gate::default() };
        table.reopen();
        table
    }
}

impl Table {
    #[inline(always)]
    fn slots(&self) -> &[Slot] {
        // SAFETY: only `grow` writes the box, and no borrow outlives the method of the table that took it.
        unsafe { &*self.slots.get() }
    }

    /// Counts a run, unless the site was displaced or the gate is closed. Returns whether it has.
    #[inline(always)]
    pub fn count_at_home(&self, site: Site) -> bool {
        // SAFETY: by the module's invariant.
        let slot = unsafe { self.slots().get_unchecked(home(site) & self.gate.mask()) };
        (slot.site.get() == site).then(|| slot.runs.set(slot.runs.get() + 1)).is_some()
    }

    /// Counts a run, and gives the site's runs so far. A displaced site takes its home from a colder one,
    /// whose own search goes on from there by the same steps.
    pub fn count(&self, site: Site) -> u64 {
        let slots = self.slots();
        let (slot, home) = (probe(slots, site), &slots[home(site) & (slots.len() - 1)]);
        let runs = slot.runs.get() + 1;
        slot.runs.set(runs);
        if runs > 2 * home.runs.get() && slot.site.get() == site {
            slot.site.swap(&home.site);
            slot.runs.swap(&home.runs);
        }
        runs
    }

    pub fn runs(&self, site: Site) -> u64 {
        probe(self.slots(), site).runs.get()
    }

    /// Gives a site a slot, unless it has one.
    pub fn admit(&self, site: Site) {
        let slot = probe(self.slots(), site);

        self.taken.set(self.taken.get() + usize::from(slot.site.replace(site) != site));
        if self.taken.get() > self.slots().len() / 8 {
            self.grow();
        }
    }

    fn grow(&self) {
        let larger = free_slots(self.slots().len() * 2);
        for old in self.slots().iter().filter(|slot| slot.site.get() != Site::NOWHERE) {
            let new = probe(&larger, old.site.get());
            new.site.set(old.site.get());
            new.runs.set(old.runs.get());
        }
        // SAFETY: the borrows above have ended.
        unsafe { *self.slots.get() = larger };
        self.gate.open(self.slots().len() - 1);
    }

    pub fn gate(&self) -> Gate {
        self.gate.clone()
    }

    /// Opens the gate. Returns whether it was closed.
    pub fn reopen(&self) -> bool {
        let was_closed = self.gate.mask() == 0;
        if was_closed {
            self.gate.open(self.slots().len() - 1);
        }
        was_closed
    }
}

#[test]
fn a_hot_site_takes_its_home_from_a_cold_one() {
    let table = Table::default();
    let sites = [1, 2, 3].map(|lap| Site::NOWHERE.plus((SPACING * (lap * FIRST_SLOTS + 7)) as isize));
    sites.iter().for_each(|&site| table.admit(site));
    table.count(sites[0]);
    assert!(!table.count_at_home(sites[2]));
    assert_eq!([(); 3].map(|()| table.count(sites[2])), [1, 2, 3]);
    assert!(table.count_at_home(sites[2]));
    assert_eq!(sites.map(|site| table.runs(site)), [1, 0, 4]);
}
