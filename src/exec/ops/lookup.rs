//! What the attribute, method and store caches share: how a name resolves, and lists of shapes.

use crate::exec::prelude::*;

/// Up to four shapes, and what a site knows of each.
#[repr(C)]
pub struct Shapes<T> {
    pub shapes: [ShapeId; 4],
    pub facts: [T; 4],
}

impl<T: Copy> Shapes<T> {
    /// Adds a shape, after those that the case which missed knew. Returns whether there was room.
    pub fn add(&mut self, election: &Election, shape: ShapeId, fact: T) -> bool {
        if election.missed.is_none() {
            self.shapes = [ShapeId::NONE; 4];
        }
        let Some(free) = self.shapes.iter().position(|&known| known == ShapeId::NONE) else { return false };
        (self.shapes[free], self.facts[free]) = (shape, fact);
        true
    }

    #[inline(always)]
    pub fn first(&self, object: Shaped) -> Fast<T> {
        object.expect(self.shapes[0]).map(|()| self.facts[0])
    }

    #[inline(always)]
    pub fn any(&self, object: Shaped) -> Fast<T> {
        self.shapes.iter().position(|&shape| shape == object.shape).map(|index| self.facts[index]).ok_or(Bail::Miss)
    }
}

/// The offset of an inline slot from its instance.
#[derive(Clone, Copy)]
pub struct Offset(pub u16);

impl Offset {
    pub fn of(index: usize) -> Option<Self> {
        (size_of::<Object<InstanceBody>>() + index * 8).try_into().ok().map(Self)
    }

    /// The slot, in an object of the shape that the offset was found for.
    #[inline(always)]
    pub fn slot(self, object: Shaped) -> Slots {
        Slots(object.value.address::<Raw>().wrapping_byte_add(self.0.into()))
    }
}

/// How a name resolves for every object of one shape.
pub struct Resolution {
    pub class: Class<'static>,
    /// The class's member, and its address.
    pub member: Option<(Binding<'static>, *const Raw)>,
    /// Where the object keeps an attribute of its own.
    pub place: Place,
}

impl Resolution {
    /// Resolves a name unless the class overrides `hook`, and has the site, if any, watch what that relies on.
    pub fn new(
        cx: &Context<'static>,
        election: Option<&Election>,
        object: Shaped,
        name: Name,
        hook: Special,
    ) -> Option<Self> {
        let class = cx.class_of(object.value);
        if class.overridden(cx, hook).is_some() || object.value.kind() == Kind::Function {
            return None;
        }
        let place = Instance::exact(object.value).map_or(Place::Absent, |instance| instance.place(cx, name));
        Some(Self { class, member: member_of(cx, election, class, name), place })
    }

    /// For reading an attribute of an object that is no class.
    pub fn read(cx: &Context<'static>, election: Option<&Election>, object: Shaped, name: Name) -> Option<Self> {
        let found = Self::new(cx, election, object, name, Special::GetAttribute)?;
        (object.value.kind() != Kind::Class).then(|| found.for_field(cx))
    }

    /// The same, for calling it. Under a dialect, only a class has methods.
    pub fn call(cx: &Context<'static>, election: Option<&Election>, object: Shaped, name: Name) -> Option<Self> {
        let found = Self::new(cx, election, object, name, Special::GetAttribute)?;
        let place = if cx.dialect.is_some() { Place::Absent } else { found.place };
        let member = found
            .member
            .filter(|(binding, _)| cx.dialect.is_none() || matches!(binding, Binding::Method | Binding::Static(_)));
        (object.value.kind() != Kind::Class).then_some(Self { place, member, ..found })
    }

    /// Under a dialect, a class has no say in its instances' fields.
    pub fn for_field(self, cx: &Context) -> Self {
        Self { member: self.member.filter(|_| cx.dialect.is_none()), ..self }
    }

    /// Where the object's own attribute is, unless the class takes the access over.
    pub fn own(&self) -> Option<Place> {
        Some(self.place).filter(|_| !self.member.is_some_and(|(binding, _)| binding.takes_writes()))
    }

    /// The class's member, if no attribute of the object's own can hide it.
    pub fn inherited(&self) -> Option<(Binding<'static>, Raw)> {
        let (binding, address) =
            self.member.filter(|(binding, _)| binding.hides_own() || matches!(self.place, Place::Absent))?;
        Some((binding, read(address)))
    }

    /// The reserved slot that the name stands for, and whether it is writable.
    pub fn reserved(&self, cx: &Context<'static>) -> Option<(Offset, bool)> {
        match self.member? {
            (Binding::Slot(slot), _) if self.class.is_subclass(cx, slot.owner(cx)) => {
                Some((Offset::of(slot.index(cx))?, slot.is_writable(cx)))
            }
            _ => None,
        }
    }
}

/// A class's member and its address, which stays valid until the site is reset.
pub fn member_of(
    cx: &Context,
    election: Option<&Election>,
    class: Class,
    name: Name,
) -> Option<(Binding<'static>, *const Raw)> {
    election.inspect(|election| election.watch(cx, *class));
    let address = class.address_of(cx, name)?;
    let member = read(address);
    if let (Some(election), Kind::Instance | Kind::Class) = (election, member.kind()) {
        election.watch(cx, *cx.class_of(member));
    }
    Some((Binding::of(cx, member), address))
}

/// A member that is reached through the class itself, where its metaclass has no say.
pub fn class_member(
    cx: &Context<'static>,
    election: &Election,
    object: Shaped,
    name: Name,
) -> Option<(Binding<'static>, *const Raw)> {
    let class = Class::exact(object.value)?;
    Resolution::new(cx, Some(election), object, name, Special::GetAttribute)?.own()?;
    member_of(cx, Some(election), class, name)
        .filter(|(binding, _)| cx.dialect.is_none() || matches!(binding, Binding::Static(_)))
}

#[inline(always)]
pub fn read(address: *const Raw) -> Raw {
    // SAFETY: the address is from `member_of`.
    unsafe { *address }
}

/// The overflow of an object whose shape is an instance's.
#[inline(always)]
pub fn overflow(cx: &Context, object: Shaped) -> Raw {
    // SAFETY: a shape fixes the kind.
    unsafe { Instance::assume(object.value) }.body(cx).overflow
}

/// The position of a name in an instance's dict. A key that only equals the name is replaced by it.
pub fn position_in(cx: &Context, dict: Dict, name: Name) -> Option<u16> {
    dict.intern_key(cx, name)?.try_into().ok()
}

/// An instance's dict and the value at a position of it, if the name is still there.
#[inline(always)]
pub fn entry_at(cx: &Context, object: Shaped, name: Name, position: u16) -> Fast<(Dict<'static>, Raw)> {
    let dict = Dict::exact(overflow(cx, object)).ok_or(Bail::Miss)?;
    let entry = dict.body(cx).entries.get(usize::from(position));
    entry.filter(|entry| entry.key.is(*name)).map(|entry| (dict, entry.value)).ok_or(Bail::Miss)
}

/// The attributes that do not fit in an instance, whose shape says that it has some.
#[inline(always)]
pub fn spilled(cx: &Context, object: Shaped) -> Fast<List<'static>> {
    List::exact(overflow(cx, object)).ok_or(Bail::Miss)
}

#[inline(always)]
pub fn spilled_at(cx: &Context, object: Shaped, index: u16) -> Fast<Raw> {
    spilled(cx, object)?.body(cx).items.get(usize::from(index)).copied().ok_or(Bail::Miss)
}
