//! Instances: reserved slots, and then attributes where the shape says.

use crate::object::*;

/// The inline slots are the tail. One that is not in use is unbound.
pub(crate) struct InstanceBody {
    /// None, a private list of the attributes that do not fit inline, or a dict of all attributes.
    pub overflow: Raw,
}

impl Body for InstanceBody {
    #[inline(always)]
    fn trace(&self, object: Raw, cx: &Context, marker: &mut Marker) {
        marker.mark(*cx.unrooted_class_of(object));
        marker.mark(self.overflow);
        marker.mark_all(Instance(object).slots(cx));
    }
}

/// Where the instances of one shape keep an attribute.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    Inline(usize),
    Spilled(usize),
    /// In the dict, if anywhere.
    InDict(Dict<'static>),
    Absent,
}

handle! {
    /// An object that is of no primitive kind.
    Instance(InstanceBody) = "object"
}

impl<'v> Instance<'v> {
    /// The first slots take the given values, the other fields none, and the rest are unbound.
    pub(super) fn allocate(cx: &Context<'v>, class: Class, values: &[Value]) -> Self {
        let native = class.native_base(cx);
        assert!(!(native.is_primitive && class.definition(cx).is_some()), "the class is primitive");
        Self::allocate_as(cx, class, native, class.root(cx).1, values)
    }

    /// The same for a built-in class. Where that is a constant, so is all of its layout.
    #[inline(always)]
    pub(super) fn built_in(cx: &Context<'v>, definition: &'static ClassDef, values: &[Value]) -> Self {
        assert!(!definition.is_primitive, "the class is primitive");
        let capacity = (definition.inherited_slots() as u16).next_multiple_of(2);
        Self::allocate_as(cx, cx.class(definition), definition, capacity, values)
    }

    #[inline(always)]
    fn allocate_as(cx: &Context<'v>, class: Class, native: &'static ClassDef, capacity: u16, values: &[Value]) -> Self {
        assert!(values.len() >= native.is_wrapper.into(), "a subclass of a primitive class holds a payload");
        assert!(native != &classes::TYPE, "the class is primitive");
        let (shape, body) = (class.root_shape(cx), InstanceBody { overflow: Value::NONE });
        debug_assert_eq!(capacity, class.root(cx).1);
        let (object, fields) =
            (cx.allocate_with_tail(shape, capacity, usize::from(capacity) * 8, body), native.inherited_slots());
        for index in 0..capacity.into() {
            let value = if index < fields {
                values.get(index).map_or(Value::NONE, |value| value.raw())
            } else {
                Value::UNBOUND
            };
            // SAFETY: the tail has room for `capacity` slots. A volatile write keeps this short loop from being vectorised.
            unsafe { object.tail::<InstanceBody, Raw>().add(index).write_volatile(value) };
        }
        object.header().filter(|_| native.is_wrapper).inspect(|header| header.set(Flag::Wraps, true));
        // No core class has a finalizer. Asking would install members, which takes instances of core classes.
        let is_core = native.is_core && class.definition(cx).is_some();
        if !is_core && class.special(cx, Special::Del).is_some() {
            cx.finalize_when_dead(object);
        }
        Self(cx.pin(object))
    }

    /// An instance whose first slots hold some values and the others none, for fast paths. It is not rooted.
    ///
    /// # Safety
    /// The shape and the capacity are the [root](Class::root) of a class with no payload and no
    /// finalizer, whose reserved slots are all fields, and no fewer than the values.
    #[inline(always)]
    pub(crate) unsafe fn try_record(cx: &Context, shape: ShapeId, capacity: u16, values: &[Raw]) -> Option<Raw> {
        let (object, mut slot) = Self::try_filled(cx, shape, capacity, Value::NONE)?;
        let std::ops::Range { start: mut value, end } = values.as_ptr_range();
        while value < end {
            // SAFETY: there is a slot for each value. The loop stays small as that of `try_filled` does.
            unsafe { slot.write_volatile(*value) };
            (slot, value) = (slot.wrapping_add(1), value.wrapping_add(1));
        }
        Some(object)
    }

    /// An instance with every slot unbound, for fast paths. It is not rooted.
    ///
    /// # Safety
    /// The shape and the even capacity are the [root](Class::root) of a class with no fields.
    #[inline(always)]
    pub(crate) unsafe fn try_new(cx: &Context, shape: ShapeId, capacity: u16) -> Option<Raw> {
        Self::try_filled(cx, shape, capacity, Value::UNBOUND).map(|(object, _)| object)
    }

    /// Gives the instance and its first slot. A root's capacity is even.
    #[inline(always)]
    fn try_filled(cx: &Context, shape: ShapeId, capacity: u16, filler: Raw) -> Option<(Raw, *mut Raw)> {
        let bytes = usize::from(capacity / 2) * 16;
        let cell = cx.try_allocate_cell(shape, capacity, bytes, || InstanceBody { overflow: Value::NONE })?;
        // An address that came out of a value is known to be small, and then the loop would be unrolled.
        let first = cell.as_ptr().wrapping_add(1).cast::<Raw>();
        let mut pair = first;
        let end = pair.wrapping_byte_add(bytes);
        while pair < end {
            // SAFETY: the tail has room for `capacity` slots. Volatile writes, and `<`, keep the loop from being unrolled.
            unsafe {
                pair.write_volatile(filler);
                pair.add(1).write_volatile(filler);
            }
            pair = pair.wrapping_add(2);
        }
        Some((Value::from_object(cell), first))
    }

    /// What a primitive class's `__new__` returns for `class`: the payload itself if that is its
    /// own class, and otherwise an instance that holds it.
    pub fn wrapping(cx: &Context<'v>, class: Class, payload: Value) -> Result<Value<'v>> {
        let own = cx.unrooted_class_of(payload);
        if own.is(*class) {
            return Ok(cx.pin(payload));
        }
        class.check_maker(cx, own.native_base(cx), 1)?;
        if class.definition(cx).is_some_and(|definition| definition.is_primitive) {
            return Err(cx.unsafe_new(own, class));
        }
        Ok(*Self::allocate(cx, class, &[payload]))
    }

    #[inline(always)]
    pub(crate) fn slots<'a>(self, _: &'a Context) -> &'a [Raw] {
        let capacity = self.header().map_or(0, |header| header.capacity.into());
        // SAFETY: the tail holds that many values, and the borrow keeps writers away.
        unsafe { std::slice::from_raw_parts(self.0.tail::<InstanceBody, Raw>(), capacity) }
    }

    /// The value in a reserved slot.
    #[inline(always)]
    pub fn slot<'w>(self, cx: &Context<'w>, index: usize) -> Value<'w> {
        cx.pin(self.slots(cx)[index])
    }

    /// The same without rooting it, for as long as nothing can be stored or collected.
    #[inline(always)]
    pub fn peek<'a>(self, cx: &'a Context, index: usize) -> Value<'a> {
        self.slots(cx)[index]
    }

    /// Stores in a reserved slot, which must not be the payload's.
    #[inline(always)]
    pub fn set_slot(self, cx: &mut Context, index: usize, value: Value) {
        assert!(index < self.slots(cx).len() && (index > 0 || self.payload().is(*self)), "no such slot");
        cx.heap.note_store(*self);
        // SAFETY: the slot is in the tail, and the context is borrowed exclusively.
        unsafe { self.0.tail::<InstanceBody, Raw>().add(index).write(value.raw()) };
    }

    /// Where a slot lies, counted from the first after the reserved ones.
    pub(crate) fn place_at(self, cx: &Context, position: usize) -> Place {
        let index = usize::from(cx.unrooted_class_of(*self).body(cx).reserved) + position;
        index.checked_sub(self.slots(cx).len()).map_or(Place::Inline(index), Place::Spilled)
    }

    pub(crate) fn place(self, cx: &Context, name: Name) -> Place {
        match Dict::of(self.body(cx).overflow) {
            Some(dict) => Place::InDict(dict),
            None => cx.classes.shapes.position(self.shape(), name).map_or(Place::Absent, |at| self.place_at(cx, at)),
        }
    }

    fn spilled(self, cx: &Context) -> List<'static> {
        List::from_slot(self.body(cx).overflow)
    }

    /// An attribute of its own.
    #[inline]
    pub fn get<'w>(self, cx: &Context<'w>, name: Name) -> Option<Value<'w>> {
        match self.place(cx, name) {
            Place::Inline(index) => Some(self.slot(cx, index)),
            Place::Spilled(index) => self.spilled(cx).get(cx, index),
            Place::InDict(dict) => dict.get_name(cx, name),
            Place::Absent => None,
        }
    }

    /// Stores an attribute of its own, whether or not its class lets guest code do so.
    pub fn set(self, cx: &mut Context, name: Name, value: Value) -> Result<()> {
        match self.place(cx, name) {
            Place::Inline(index) => self.set_slot(cx, index, value),
            Place::Spilled(index) => self.spilled(cx).items_mut(cx)[index] = value.raw(),
            Place::InDict(dict) => dict.set_name(cx, name, value),
            Place::Absent => return self.add(cx, name, value),
        }
        Ok(())
    }

    fn add(self, cx: &mut Context, name: Name, value: Value) -> Result<()> {
        let class = cx.class_of(*self);
        let Some((shape, position)) = class.successor(cx, self.shape(), name) else {
            let dict = self.own_dict(cx);
            dict.set_name(cx, name, value);
            return Ok(());
        };
        if let Place::Inline(index) = self.place_at(cx, position) {
            self.set_slot(cx, index, value);
        } else {
            if self.body(cx).overflow.is_none() {
                self.body_mut(cx).overflow = List::new(cx, &[]).raw();
            }
            self.spilled(cx).push(cx, value)?;
            class.outgrown(cx, position + 1);
        }
        self.header().inspect(|header| header.shape.set(shape));
        Ok(())
    }

    /// Removes an attribute of its own, and returns it.
    pub fn remove<'w>(self, cx: &mut Context<'w>, name: Name) -> Option<Value<'w>> {
        self.get(cx, name)?;
        self.own_dict(cx).remove_name(cx, name)
    }

    /// The names and values of its own attributes. Unlike [`Instance::dict`], this does not slow it down.
    pub fn attributes<'w>(self, cx: &Context<'w>) -> Vec<(Value<'w>, Value<'w>)> {
        if let Some(dict) = Dict::of(self.body(cx).overflow) {
            return dict.entries(cx).map(|(name, value)| (cx.pin(name), cx.pin(value))).collect();
        }
        let names = cx.classes.shapes.names(self.shape());
        names.iter().filter_map(|&name| Some((cx.pin(*name), self.get(cx, name)?))).collect()
    }

    fn own_dict<'w>(self, cx: &mut Context<'w>) -> Dict<'w> {
        Dict::from_slot(self.dict(cx))
    }

    /// The dict of its attributes, or the instance of a subclass of `dict` that it was given. It
    /// keeps them there from now on.
    pub fn dict<'w>(self, cx: &mut Context<'w>) -> Value<'w> {
        if Dict::of(self.body(cx).overflow).is_none() {
            let dict = Dict::new(cx);
            self.attributes(cx).into_iter().for_each(|(name, value)| dict.set_name(cx, Name::from_slot(name), value));
            self.set_dict(cx, Original(dict, *dict));
        }
        cx.pin(self.body(cx).overflow)
    }

    /// Makes a dict the home of its attributes, in place of those that it had.
    pub fn set_dict(self, cx: &mut Context, Original(_, dict): Original<Dict>) {
        assert!(Dict::of(dict).is_some(), "attributes live in a dict");
        let class = cx.unrooted_class_of(*self);
        (class.body(cx).reserved.into()..self.slots(cx).len())
            .for_each(|index| self.set_slot(cx, index, Value::UNBOUND));
        self.body_mut(cx).overflow = dict.raw();
        self.header().inspect(|header| header.shape.set(class.dict_shape(cx)));
    }

    /// Tells the sites that have cached what its fields held, as they do for a descriptor.
    pub fn forget_caches(self, cx: &mut Context) {
        cx.changed(*self);
    }

    /// Gives it another class with the same layout.
    pub fn set_class(self, cx: &mut Context, class: Class) -> Result<()> {
        let old = cx.class_of(*self);
        let (before, after) = (old.body(cx), class.body(cx));
        let is_built_in = |body: &ClassBody| body.definition.is_some_and(|definition| !definition.has_attributes);
        if is_built_in(before) || is_built_in(after) {
            return Err(cx.type_error("__class__ assignment only supported for mutable types or ModuleType subclasses"));
        }
        let layout = |body: &ClassBody| {
            let fields =
                body.native.lineage().find(|definition| !definition.fields.is_empty() || definition.is_primitive);
            (fields, body.reserved, body.has_attributes)
        };
        if layout(before) != layout(after) {
            let (old, new) = (old.name(cx), class.name(cx));
            return Err(cx.type_error(format!("__class__ assignment: '{new}' object layout differs from '{old}'")));
        }
        self.dict(cx);
        cx.heap.note_store(*self);
        self.header().inspect(|header| header.shape.set(class.dict_shape(cx)));
        Ok(())
    }
}

impl<'v> Context<'v> {
    /// What the default `__new__` makes. It refuses an abstract class, and one whose fields need values.
    pub fn new_object(&mut self, class: Class) -> Result<Instance<'v>> {
        let native = class.native_base(self);
        if native.inherited_slots() > 0 {
            return Err(match class.overridden(self, Special::New) {
                Some(_) => self.unsafe_new(self.class(&classes::OBJECT), class),
                None => self.type_error(format!("cannot create '{}' instances", class.name(self))),
            });
        }
        if class.is_abstract(self) {
            return Err((self.language.refuse_abstract)(self, class.pin(self)));
        }
        Ok(Instance::allocate(self, class, &[]))
    }

    #[cold]
    pub(super) fn unsafe_new(&self, maker: Class, class: Class) -> Thrown {
        let is_inherited = class.special(self, Special::New).is_some_and(|new| Native::exact(new).is_some());
        let safe = if is_inherited { class.pin(self) } else { self.class(class.native_base(self)) };
        let (maker, name, safe) = (maker.full_name(self), class.full_name(self), safe.full_name(self));
        self.type_error(format!("{maker}.__new__({name}) is not safe, use {safe}.__new__()"))
    }
}
