//! Finding what to call for `object.name(…)`, without making a bound method.

use super::attribute::inline_offset;
use super::guard;
use super::lookup::{self, Offset, Resolution, Shapes};
use crate::exec::prelude::*;

/// By shape, a member or a place. A case for one object keeps that, and the receiver, after its member.
pub type Cache = Shapes<Raw>;

pub fn load(cx: &mut Context<'static>, object: Raw, receiver: Slots, name: Name<'static>) -> Result<Step<'static>> {
    if let Some(dialect) = cx.dialect {
        return super::dialect::load_method(cx, dialect, object, receiver, name);
    }
    let method = cx.class_of(object).lookup(cx, name).filter(|member| {
        matches!(member.shape(), ShapeId::FUNCTION | ShapeId::NATIVE_METHOD)
            && object.kind() != Kind::Class
            && cx.own_attribute(object, name).is_none()
            && cx.overridden(object, Special::GetAttribute).is_none()
    });
    receiver.set(0, method.map_or(Value::UNBOUND, |_| object));
    method.map_or_else(|| cx.start_get_attr(object, name), |method| Ok(Step::done(method)))
}

/// The member that takes each object of a shape as its first argument.
pub(super) fn plain_method(
    cx: &Context<'static>,
    election: Option<&Election>,
    object: Shaped,
    name: Name,
) -> Option<Raw> {
    if let (Binding::Method, member) = Resolution::call(cx, election, object, name)?.inherited()? {
        Some(member)
    } else {
        None
    }
}

pub fn find(cx: &Context<'static>, election: &Election, object: Shaped, name: Name, cache: &mut Cache) -> bool {
    plain_method(cx, Some(election), object, name).is_some_and(|method| cache.add(election, object.shape, method))
}

#[inline(always)]
pub fn one(object: Shaped, receiver: Slots, cache: &Cache) -> Fast<Raw> {
    cache.first(object).inspect(|_| receiver.set(0, object.value))
}

#[inline(always)]
pub fn one_of_many(object: Shaped, receiver: Slots, cache: &Cache) -> Fast<Raw> {
    cache.any(object).inspect(|_| receiver.set(0, object.value))
}

fn remember_place(election: &Election, object: Shaped, place: Option<u16>, cache: &mut Cache) -> bool {
    place.is_some_and(|place| cache.add(election, object.shape, Value::int(place.into())))
}

#[inline(always)]
fn place(object: Shaped, cache: &Cache) -> Fast<u16> {
    cache.first(object).map(|place| (place.bits() >> 16) as u16)
}

pub fn find_own(cx: &Context<'static>, election: &Election, object: Shaped, name: Name, cache: &mut Cache) -> bool {
    let offset = Resolution::call(cx, Some(election), object, name)
        .and_then(|found| inline_offset(&found).or_else(|| Some(found.reserved(cx)?.0.0)));
    remember_place(election, object, offset, cache)
}

#[inline(always)]
pub fn own(object: Shaped, receiver: Slots, cache: &Cache) -> Fast<Raw> {
    Offset(place(object, cache)?)
        .slot(object)
        .get(0)
        .bound()
        .ok_or(Bail::Slow)
        .inspect(|_| receiver.set(0, Value::UNBOUND))
}

pub fn find_in_dict(cx: &Context<'static>, election: &Election, object: Shaped, name: Name, cache: &mut Cache) -> bool {
    let Some(Place::InDict(dict)) = Resolution::call(cx, Some(election), object, name).and_then(|found| found.own())
    else {
        return false;
    };
    remember_place(election, object, lookup::position_in(cx, dict, name), cache)
}

#[inline(always)]
pub fn in_dict(cx: &Context, object: Shaped, receiver: Slots, name: Name, cache: &Cache) -> Fast<Raw> {
    lookup::entry_at(cx, object, name, place(object, cache)?)
        .map(|(_, value)| value)
        .inspect(|_| receiver.set(0, Value::UNBOUND))
}

pub fn find_behind_dict(
    cx: &Context<'static>,
    election: &Election,
    object: Shaped,
    name: Name,
    cache: &mut Cache,
) -> bool {
    match Resolution::call(cx, Some(election), object, name) {
        Some(Resolution { member: Some((Binding::Method, address)), place: Place::InDict(_), .. }) => {
            cache.add(election, object.shape, lookup::read(address))
        }
        _ => false,
    }
}

/// A method of an instance that keeps its attributes in a dict, which must not hide it.
#[inline(always)]
pub fn behind_dict(cx: &Context, object: Shaped, receiver: Slots, name: Name, cache: &Cache) -> Fast<Raw> {
    let method = cache.first(object)?;
    let table = Dict::exact(lookup::overflow(cx, object)).ok_or(Bail::Miss)?.body(cx);
    guard(matches!(table.probe(name.as_str().sizes().hash.get().into(), |_, _| None), Probe::Absent))?;
    receiver.set(0, object.value);
    Ok(method)
}

/// What to call for a member that does not bind to an instance, and its first argument.
fn without_instance(
    cx: &Context<'static>,
    election: &Election,
    class: Value,
    binding: Binding,
    member: Raw,
) -> Option<[Raw; 2]> {
    election.watch(cx, member);
    match binding {
        Binding::Plain | Binding::Method if cx.is_callable(member) => Some([member, Value::UNBOUND]),
        Binding::Static(wrapper) => Some([wrapper.function(cx), Value::UNBOUND]),
        Binding::Class(wrapper) => Some([wrapper.function(cx), class.raw()]),
        Binding::NativeClassMethod(_) => Some([member, class.raw()]),
        _ => None,
    }
}

pub fn find_of_class(
    cx: &Context<'static>,
    election: &Election,
    object: Shaped,
    name: Name,
    cache: &mut Cache,
) -> bool {
    let found = lookup::class_member(cx, election, object, name)
        .and_then(|(binding, address)| without_instance(cx, election, object.value, binding, lookup::read(address)));
    found.map(|[callee, receiver]| cache.facts = [callee, receiver, object.value, Value::NONE]).is_some()
}

#[inline(always)]
pub fn of_class(object: Shaped, receiver: Slots, cache: &Cache) -> Fast<Raw> {
    guard(object.value.is(cache.facts[2]))?;
    receiver.set(0, cache.facts[1]);
    Ok(cache.facts[0])
}

pub fn find_unbound(cx: &Context<'static>, election: &Election, object: Shaped, name: Name, cache: &mut Cache) -> bool {
    let found = Resolution::call(cx, Some(election), object, name).and_then(|found| {
        let (binding, member) = found.inherited().filter(|(binding, _)| !matches!(binding, Binding::Method))?;
        without_instance(cx, election, *found.class, binding, member)
    });
    let Some([callee, receiver]) = found else { return false };
    cache.facts[1] = receiver;
    cache.add(election, object.shape, callee)
}

/// A static method or a class method that is reached through an instance.
#[inline(always)]
pub fn unbound(object: Shaped, receiver: Slots, cache: &Cache) -> Fast<Raw> {
    cache.first(object).inspect(|_| receiver.set(0, cache.facts[1]))
}

pub struct SuperCache {
    class: Raw,
    methods: Cache,
}

fn method_after(cx: &Context<'static>, class: Raw, object: Raw, name: Name) -> Option<Raw> {
    let member = cx.class_of(object).lookup_after(cx, Class::exact(class)?, name)?;
    let is_subclass = Class::exact(object).is_some_and(|start| start.is_subclass(cx, Class::from_slot(class)));
    (matches!(Binding::of(cx, member), Binding::Method) && !is_subclass).then_some(member)
}

pub fn load_super(
    cx: &mut Context<'static>,
    class: Raw,
    object: Raw,
    receiver: Slots,
    name: Name,
) -> Result<Step<'static>> {
    if let Some(method) = method_after(cx, class, object, name) {
        receiver.set(0, object);
        return Ok(Step::done(method));
    }
    let refusal = || cx.type_error(format!("super() argument 1 must be a type, not {}", cx.type_name(class)));
    let (class, object) = (Class::exact(class).ok_or_else(refusal)?, cx.pin(object));
    receiver.set(0, Value::UNBOUND);
    match cx.start_super_get(class, object, name)? {
        step if step.0.is(Value::UNBOUND) => {
            Err(cx.error(&classes::ATTRIBUTE_ERROR, format!("'super' object has no attribute '{name}'")))
        }
        step => Ok(step),
    }
}

pub fn find_inherited(
    cx: &Context<'static>,
    election: &Election,
    class: Raw,
    object: Shaped,
    name: Name,
    cache: &mut SuperCache,
) -> bool {
    let method = method_after(cx, class, object.value, name).filter(|_| object.value.kind() != Kind::Class);
    let Some(method) = method.filter(|_| election.missed.is_none() || class.is(cache.class)) else { return false };
    election.watch(cx, *cx.class_of(object.value));
    cache.class = class;
    cache.methods.add(election, object.shape, method)
}

#[inline(always)]
pub fn inherited(class: Raw, object: Shaped, receiver: Slots, cache: &SuperCache) -> Fast<Raw> {
    guard(class.is(cache.class))?;
    one_of_many(object, receiver, &cache.methods)
}
