//! Storing attributes.

use super::lookup::{self, Offset, Resolution, Shapes};
use crate::exec::prelude::*;

/// Where to store, and the shape that the instance has afterwards.
#[derive(Clone, Copy)]
pub struct Destination {
    pub place: u16,
    pub shape: ShapeId,
}

pub type Cache = Shapes<Destination>;

fn resolve(cx: &Context<'static>, election: Option<&Election>, object: Shaped, name: Name) -> Option<Resolution> {
    Resolution::new(cx, election, object, name, Special::SetAttr)
        .filter(|_| object.value.kind() == Kind::Instance)
        .map(|found| found.for_field(cx))
}

/// The inline slot that a store goes to, whether or not the attribute is new.
pub(super) fn inline_destination(
    cx: &Context<'static>,
    election: Option<&Election>,
    object: Shaped,
    name: Name,
) -> Option<Destination> {
    let found = resolve(cx, election, object, name)?;
    if let Some((Offset(place), true)) = found.reserved(cx) {
        return Some(Destination { place, shape: object.shape });
    }
    let (place, shape) = match found.own().filter(|_| found.class.has_attributes(cx))? {
        Place::Absent => {
            let (shape, position) = found.class.successor(cx, object.shape, name)?;
            (Instance::exact(object.value)?.place_at(cx, position), shape)
        }
        place => (place, object.shape),
    };
    if let Place::Inline(index) = place { Some(Destination { place: Offset::of(index)?.0, shape }) } else { None }
}

pub fn find_own(cx: &Context<'static>, election: &Election, object: Shaped, name: Name, cache: &mut Cache) -> bool {
    inline_destination(cx, Some(election), object, name).is_some_and(|found| cache.add(election, object.shape, found))
}

pub fn find_spilled(cx: &Context<'static>, election: &Election, object: Shaped, name: Name, cache: &mut Cache) -> bool {
    let Some(Place::Spilled(index)) = resolve(cx, Some(election), object, name).and_then(|found| found.own()) else {
        return false;
    };
    cache.add(election, object.shape, Destination { place: index as u16, shape: object.shape })
}

pub fn find_in_dict(cx: &Context<'static>, election: &Election, object: Shaped, name: Name, cache: &mut Cache) -> bool {
    let Some(Place::InDict(dict)) = resolve(cx, Some(election), object, name).and_then(|found| found.own()) else {
        return false;
    };
    lookup::position_in(cx, dict, name)
        .is_some_and(|place| cache.add(election, object.shape, Destination { place, shape: object.shape }))
}

#[inline(always)]
pub(super) fn write(cx: &Context, object: Shaped, value: Raw, destination: Destination) {
    Offset(destination.place).slot(object).set(0, value);
    // SAFETY: a shaped value is an object.
    unsafe { &*object.value.address::<Object<()>>() }.header.shape.set(destination.shape);
    cx.heap.note_store(object.value);
}

#[inline(always)]
pub fn own(cx: &Context, object: Shaped, value: Raw, cache: &Cache) -> Fast<()> {
    cache.first(object).map(|destination| write(cx, object, value, destination))
}

#[inline(always)]
pub fn own_of_many(cx: &Context, object: Shaped, value: Raw, cache: &Cache) -> Fast<()> {
    cache.any(object).map(|destination| write(cx, object, value, destination))
}

#[inline(always)]
pub fn spilled(cx: &mut Context, object: Shaped, value: Raw, cache: &Cache) -> Fast<()> {
    let (place, list) = (cache.first(object)?.place, lookup::spilled(cx, object)?);
    list.body_mut(cx).items.get_mut(usize::from(place)).map(|slot| *slot = value).ok_or(Bail::Miss)
}

#[inline(always)]
pub fn in_dict(cx: &mut Context, object: Shaped, name: Name, value: Raw, cache: &Cache) -> Fast<()> {
    let place = cache.first(object)?.place;
    let (dict, _) = lookup::entry_at(cx, object, name, place)?;
    dict.body_mut(cx).entries.get_mut(usize::from(place)).map(|entry| entry.value = value).ok_or(Bail::Miss)
}

#[inline(always)]
pub fn in_annex(cx: &mut Context, class: Class, name: Name, value: Raw) -> Fast<()> {
    let annex = Dict::exact(class.body(cx).annex).ok_or(Bail::Slow)?;
    super::item::find(cx, annex, name.raw())?.ok_or(Bail::Slow)?;
    super::item::store_entry(cx, annex, name.raw(), value)
}
