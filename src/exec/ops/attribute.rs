//! Reading attributes.

use super::lookup::{self, Offset, Resolution, Shapes};
use super::{call, guard};
use crate::bytecode::Instruction::{GetAttr, LoadLocal, Return};
use crate::bytecode::{FunctionKind, Local};
use crate::exec::prelude::*;

#[repr(C)]
pub struct Cache {
    /// By shape, the offset of an inline slot, an index among the spilled ones, or a position in the dict.
    places: Shapes<u16>,
    /// The class that is the object, or the function to bind or call.
    subject: Raw,
    /// Where the member is. For `OwnOfMany`, it is the [`peers`](peer_bit) of the first shape.
    address: usize,
}

/// The peers of a site that knows one shape.
const FIRST_PEER: usize = 1 << (usize::BITS / 2);

type Finder = fn(&Context<'static>, &Resolution, Name, &mut Cache) -> Option<u16>;

fn find(
    cx: &Context<'static>,
    election: &Election,
    object: Shaped,
    name: Name,
    cache: &mut Cache,
    finder: Finder,
) -> bool {
    let place = Resolution::read(cx, Some(election), object, name).and_then(|found| finder(cx, &found, name, cache));
    place.is_some_and(|place| cache.places.add(election, object.shape, place))
}

macro_rules! finders {
    ($($name:ident = $finder:expr;)*) => {$(
        pub fn $name(cx: &Context<'static>, election: &Election, object: Shaped, name: Name, cache: &mut Cache) -> bool {
            find(cx, election, object, name, cache, $finder)
        }
    )*};
}

pub(super) fn inline_offset(found: &Resolution) -> Option<u16> {
    if let Place::Inline(index) = found.own()? { Some(Offset::of(index)?.0) } else { None }
}

finders! {
    find_own = |_, found, _, cache| inline_offset(found).inspect(|_| cache.address = FIRST_PEER);
    find_reserved = |cx, found, _, cache| found.reserved(cx).map(|(offset, _)| offset.0).inspect(|_| cache.address = FIRST_PEER);
    find_spilled = |_, found, _, _| if let Place::Spilled(index) = found.own()? { index.try_into().ok() } else { None };
    find_in_dict = |cx, found, name, _| if let Place::InDict(dict) = found.own()? { lookup::position_in(cx, dict, name) } else { None };
    find_inherited = |_, found, _, cache| {
        let (Binding::Plain, _) = found.inherited()? else { return None };
        cache.address = found.member?.1.expose_provenance();
        Some(0)
    };
    find_tuple_item = |cx, found, _, _| TupleField::of(cx, found.inherited()?.1)?.index(cx).try_into().ok();
    find_bound = |_, found, _, cache| {
        cache.subject = *Function::exact(found.inherited()?.1)?;
        Some(0)
    };
}

#[inline(always)]
pub fn own(object: Shaped, cache: &Cache) -> Fast<Raw> {
    Ok(Offset(cache.places.first(object)?).slot(object).get(0))
}

/// A field of a record, or a slot that a class has reserved. It may be unbound.
#[inline(always)]
pub fn reserved(object: Shaped, cache: &Cache) -> Fast<Raw> {
    own(object, cache)?.bound().ok_or(Bail::Slow)
}

/// Shapes that are made at about the same time tend to keep an attribute in the same place. Each of
/// those near the first has a bit, so a site can know many, and finds them without a search.
#[inline(always)]
fn peer_bit(object: Shaped, cache: &Cache) -> Option<u32> {
    Some(object.shape.0.wrapping_sub(cache.places.shapes[0].0).wrapping_add(usize::BITS / 2))
        .filter(|&bit| bit < usize::BITS)
}

pub fn find_own_or_reserved(
    cx: &Context<'static>,
    election: &Election,
    object: Shaped,
    name: Name,
    cache: &mut Cache,
) -> bool {
    let found = Resolution::read(cx, Some(election), object, name);
    let Some(place) = found.and_then(|found| inline_offset(&found).or_else(|| Some(found.reserved(cx)?.0.0))) else {
        return false;
    };
    let is_peer = election.missed.is_some() && place == cache.places.facts[0] && peer_bit(object, cache).is_some();
    if !is_peer && !cache.places.add(election, object.shape, place) {
        return false;
    }
    if election.missed.is_none() {
        cache.address = FIRST_PEER;
    }
    cache.address |= peer_bit(object, cache).filter(|_| is_peer).map_or(0, |bit| 1 << bit);
    true
}

/// A reserved slot may be unbound.
#[inline(always)]
pub fn own_of_many(object: Shaped, cache: &Cache) -> Fast<Raw> {
    let is_peer = peer_bit(object, cache).is_some_and(|bit| cache.address >> bit & 1 == 1);
    let place = if is_peer { cache.places.facts[0] } else { cache.places.any(object)? };
    Offset(place).slot(object).get(0).bound().ok_or(Bail::Slow)
}

#[inline(always)]
pub fn spilled(cx: &Context, object: Shaped, cache: &Cache) -> Fast<Raw> {
    lookup::spilled_at(cx, object, cache.places.first(object)?)
}

#[inline(always)]
pub fn in_dict(cx: &Context, object: Shaped, name: Name, cache: &Cache) -> Fast<Raw> {
    lookup::entry_at(cx, object, name, cache.places.first(object)?).map(|(_, value)| value)
}

#[inline(always)]
pub fn inherited(object: Shaped, cache: &Cache) -> Fast<Raw> {
    cache.places.first(object).map(|_| lookup::read(std::ptr::with_exposed_provenance(cache.address)))
}

#[inline(always)]
pub fn bound(cx: &Context, object: Shaped, cache: &Cache) -> Fast<Raw> {
    cache.places.first(object)?;
    cx.try_allocate(ShapeId::METHOD, 0, 0, || MethodBody { function: cache.subject, receiver: object.value })
        .ok_or(Bail::Slow)
}

pub fn find_of_class(
    cx: &Context<'static>,
    election: &Election,
    object: Shaped,
    name: Name,
    cache: &mut Cache,
) -> bool {
    let address = match (cx.dialect, lookup::class_member(cx, election, object, name)) {
        (Some(_), _) => Class::exact(object.value).and_then(|class| class.existing_annex(cx)).and_then(|annex| {
            election.watch(cx, object.value);
            election.watch_name(cx, annex, name);
            Some(annex.address_of(cx, name)?.cast_const())
        }),
        (None, Some((Binding::Plain | Binding::Method, address))) => Some(address),
        _ => None,
    };
    address.map(|address| (cache.subject, cache.address) = (object.value, address.expose_provenance())).is_some()
}

#[inline(always)]
pub fn of_class(object: Shaped, cache: &Cache) -> Fast<Raw> {
    guard(object.value.is(cache.subject)).map(|()| lookup::read(std::ptr::with_exposed_provenance(cache.address)))
}

/// The function of a property, if the site can call it. A class with `__getattr__` would have to see its `AttributeError`.
fn getter_of(cx: &Context<'static>, election: &Election, object: Shaped, name: Name) -> Option<Function<'static>> {
    let (Binding::Property(property), _) = Resolution::read(cx, Some(election), object, name)?.inherited()? else {
        return None;
    };
    let getter = property.fget(cx);
    call::direct_entry(cx, getter, 1).ok().filter(|_| cx.lookup_special(object.value, Special::GetAttr).is_none())?;
    [*property, getter].into_iter().for_each(|watched| election.watch(cx, watched));
    Function::exact(getter)
}

/// For a property that only returns an attribute of the object's own.
pub fn find_field(cx: &Context<'static>, election: &Election, object: Shaped, name: Name, cache: &mut Cache) -> bool {
    let offset = getter_of(cx, election, object, name).and_then(|getter| {
        let bytecode = getter.code(cx).bytecode();
        let [load, read, end] = bytecode.statements.first_chunk()?.map(|statement| statement.instruction);
        let (LoadLocal(Local(0)), GetAttr(field), Return, FunctionKind::Plain) = (load, read, end, bytecode.kind)
        else {
            return None;
        };
        inline_offset(&Resolution::read(cx, Some(election), object, cx.name(&bytecode.names[field.index()]))?)
    });
    offset.is_some_and(|offset| cache.places.add(election, object.shape, offset))
}

/// It uses the fuel of the call that it stands for. A profile or a trace gets the call itself.
#[inline(always)]
pub fn field(cx: &Context, object: Shaped, cache: &Cache) -> Fast<Raw> {
    own(object, cache)
        .and_then(|value| super::require(cx.engine.counters.is_none() && cx.heap.countdown.try_tick()).map(|()| value))
}

pub fn find_getter(cx: &Context<'static>, election: &Election, object: Shaped, name: Name, cache: &mut Cache) -> bool {
    getter_of(cx, election, object, name).map(|getter| cache.subject = *getter).is_some()
        && cache.places.add(election, object.shape, 0)
}

#[inline(always)]
pub fn getter(cx: &Context, at: Position, reach: Reach, object: Shaped, cache: &Cache) -> Fast<Transfer> {
    cache.places.first(object)?;
    // SAFETY: `find_getter` checked the kind.
    let entry = unsafe { Function::assume(cache.subject) }.body(cx).code.fixed().entry.get();
    let vacancy = at.vacancy(reach.plus_slots(1)).ok_or(Bail::Slow)?;
    vacancy.parameters(1).set(0, object.value);
    Ok(call::enter(vacancy, cache.subject, entry))
}

#[inline(always)]
pub fn tuple_item(object: Shaped, cache: &Cache) -> Fast<Raw> {
    let index = usize::from(cache.places.first(object)?);
    Tuple::of(object.value).and_then(|tuple| tuple.items().get(index)).copied().ok_or(Bail::Slow)
}
