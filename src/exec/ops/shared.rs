//! The tables for sites that see more than four shapes, and for those that call special methods.
//! Any change to a class or to a function's code empties them, and so does each collection, so they
//! need no watching.

use std::hash::BuildHasher;

use super::attribute::inline_offset;
use super::lookup::{self, Offset, Resolution};
use super::special::Dispatch;
use super::store::{self, Destination};
use super::{guard, method};
use crate::exec::prelude::*;

const ENTRIES: usize = 1024;
/// Two hot entries that share a place would otherwise push each other out for ever.
const MAX_EVICTIONS: u64 = 4096;
const SPILLED: u64 = 1;
const DISPATCHES: usize = 256;

#[derive(Clone, Copy)]
enum Access {
    Read,
    Store,
    Call,
}

#[derive(Clone, Copy)]
struct Entry {
    /// The bits of the name, plus the access.
    key: u64,
    shape: ShapeId,
    /// A read's place is zero if it goes to the class's member.
    destination: Destination,
    /// The method, the address of the member, or for an attribute that is spilled, [`SPILLED`].
    member: u64,
}

const EMPTY: Entry =
    Entry { key: 0, shape: ShapeId::NONE, destination: Destination { place: 0, shape: ShapeId::NONE }, member: 0 };

#[derive(Default)]
pub struct SharedLookups {
    entries: Option<Box<[Entry; ENTRIES]>>,
    /// The entries that are in use, so that emptying the table costs no more than filling it did.
    used: Vec<u16>,
    /// How many entries have been pushed out. Each [`MAX_EVICTIONS`] of them deal all places anew.
    evictions: u64,
    scatter: u64,
    dispatches: Option<Box<[Dispatch; DISPATCHES]>>,
    used_dispatches: Vec<u16>,
}

impl SharedLookups {
    #[inline(always)]
    fn dispatch_index(site: Site, shape: ShapeId) -> usize {
        (site.address() / 8 + shape.0 as usize * 37) % DISPATCHES
    }

    /// The entry that a site would have for a shape. It may be another's.
    #[inline(always)]
    pub(super) fn dispatch(&self, site: Site, shape: ShapeId) -> Fast<&Dispatch> {
        Ok(&self.dispatches.as_ref().ok_or(Bail::Miss)?[Self::dispatch_index(site, shape)])
    }

    pub(super) fn learn_dispatch(&mut self, learnt: Dispatch) {
        let index = Self::dispatch_index(learnt.site, learnt.shapes[0]);
        let entry = &mut self.dispatches.get_or_insert_with(|| Box::new([Dispatch::NONE; DISPATCHES]))[index];
        self.used_dispatches.extend((entry.site == Site::NOWHERE).then_some(index as u16));
        *entry = learnt;
    }

    pub fn clear(&mut self) {
        if let Some(dispatches) = &mut self.dispatches {
            self.used_dispatches.drain(..).for_each(|index| dispatches[usize::from(index)] = Dispatch::NONE);
        }
        if let Some(entries) = &mut self.entries {
            self.used.drain(..).for_each(|index| entries[usize::from(index)] = EMPTY);
        }
    }

    #[inline(always)]
    fn index(&self, object: Shaped, key: u64) -> usize {
        ((key ^ u64::from(object.shape.0) << 2).wrapping_mul(self.scatter) >> (u64::BITS - ENTRIES.ilog2())) as usize
    }

    #[inline(always)]
    fn get(&self, object: Shaped, name: Name, access: Access) -> Fast<&Entry> {
        let key = name.bits() + access as u64;
        let entry = &self.entries.as_ref().ok_or(Bail::Miss)?[self.index(object, key)];
        guard(entry.key == key && entry.shape == object.shape).map(|()| entry)
    }

    fn learn(&mut self, object: Shaped, name: Name, access: Access, found: Option<Entry>) -> bool {
        let Some(found) = found else { return false };
        let key = name.bits() + access as u64;
        if self.evictions.is_multiple_of(MAX_EVICTIONS) {
            self.evictions += 1;
            self.scatter = foldhash::quality::FixedState::default().hash_one(self.evictions) | 1;
        }
        let index = self.index(object, key);
        let entry = &mut self.entries.get_or_insert_with(|| Box::new([EMPTY; ENTRIES]))[index];
        if entry.key == EMPTY.key {
            self.used.push(index as u16)
        } else {
            self.evictions += 1
        }
        *entry = Entry { key, shape: object.shape, ..found };
        true
    }
}

pub fn learn_attribute(cx: &mut Context<'static>, object: Shaped, name: Name) -> bool {
    let found = Resolution::read(cx, None, object, name).and_then(|found| match found.inherited() {
        Some((Binding::Plain, _)) => Some(Entry { member: found.member?.1.expose_provenance() as u64, ..EMPTY }),
        _ if let Some(Place::Spilled(index)) = found.own() => Some(Entry {
            destination: Destination { place: index as u16, shape: object.shape },
            member: SPILLED,
            ..EMPTY
        }),
        _ => {
            let place = inline_offset(&found).or_else(|| Some(found.reserved(cx)?.0.0))?;
            Some(Entry { destination: Destination { place, shape: object.shape }, ..EMPTY })
        }
    });
    cx.engine.shared.learn(object, name, Access::Read, found)
}

#[inline(always)]
pub fn attribute(cx: &Context, object: Shaped, name: Name) -> Fast<Raw> {
    let entry = *cx.engine.shared.get(object, name, Access::Read)?;
    match entry.destination.place {
        index if entry.member == SPILLED => lookup::spilled_at(cx, object, index),
        0 => Ok(lookup::read(std::ptr::with_exposed_provenance(entry.member as usize))),
        place => Offset(place).slot(object).get(0).bound().ok_or(Bail::Slow),
    }
}

pub fn learn_store(cx: &mut Context<'static>, object: Shaped, name: Name) -> bool {
    let found = store::inline_destination(cx, None, object, name).map(|destination| Entry { destination, ..EMPTY });
    cx.engine.shared.learn(object, name, Access::Store, found)
}

#[inline(always)]
pub fn store(cx: &Context, object: Shaped, name: Name, value: Raw) -> Fast<()> {
    cx.engine.shared.get(object, name, Access::Store).map(|entry| store::write(cx, object, value, entry.destination))
}

pub fn learn_method(cx: &mut Context<'static>, object: Shaped, name: Name) -> bool {
    let found = method::plain_method(cx, None, object, name).map(|method| Entry { member: method.bits(), ..EMPTY });
    cx.engine.shared.learn(object, name, Access::Call, found)
}

#[inline(always)]
pub fn method(cx: &Context, object: Shaped, receiver: Slots, name: Name) -> Fast<Raw> {
    let entry = cx.engine.shared.get(object, name, Access::Call)?;
    receiver.set(0, object.value);
    Ok(Value::from_bits(entry.member))
}
