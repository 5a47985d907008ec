//! All the classes of a VM, and the class of any value.

use std::cell::RefCell;

use super::shape::Shapes;
use crate::heap::is_marked;
use crate::object::*;

#[derive(Default)]
pub(crate) struct Classes {
    /// By the address of their definitions. They never die.
    built_in: StaticMap<Class<'static>>,
    /// Weak.
    pub(super) all: RefCell<Vec<Class<'static>>>,
    pub shapes: Shapes,
    /// Whether the classes with fixed shapes have been made.
    has_fixed: std::cell::Cell<bool>,
}

impl Classes {
    /// The class of a shape.
    #[inline(always)]
    pub fn core(&self, shape: ShapeId) -> Class<'static> {
        self.shapes.class(shape)
    }

    pub fn trace(&self, marker: &mut Marker) {
        self.built_in.for_each(|class| marker.mark(*class));
    }
}

impl Value<'_> {
    /// A number that no other live value has: an object's address, or else an odd number.
    pub fn identity(self) -> i128 {
        if self.is_object() { (self.bits() >> 16).into() } else { i128::from(self.bits().rotate_right(16)) << 1 | 1 }
    }

    #[inline(always)]
    pub(crate) fn shape(self) -> ShapeId {
        match self.header() {
            Some(header) => header.shape.get(),
            None if self.as_small_int().is_some() => ShapeId::INT,
            None if self.as_float().is_some() => ShapeId::FLOAT,
            None if self.as_bool().is_some() => ShapeId::BOOL,
            None if self.is(Value::NOT_IMPLEMENTED) => ShapeId::NOT_IMPLEMENTED_TYPE,
            None if self.is(Value::ELLIPSIS) => ShapeId::ELLIPSIS,
            None => ShapeId::NONE_TYPE,
        }
    }
}

impl<'v> Context<'v> {
    pub(crate) fn define_core_classes(&self) {
        for (number, definition) in classes::FIXED.iter().enumerate() {
            assert_eq!(self.class(definition).root_shape(self), ShapeId(number as u32), "a base follows its subclass");
        }
        self.classes.has_fixed.set(true);
    }

    /// This VM's class for a definition.
    #[inline]
    pub fn class(&self, definition: &'static ClassDef) -> Class<'v> {
        match definition.shape.filter(|_| self.classes.has_fixed.get()) {
            Some(shape) => self.classes.core(shape),
            None => self.classes.built_in.get(definition).unwrap_or_else(|| self.define_class(definition)),
        }
    }

    #[cold]
    fn define_class(&self, definition: &'static ClassDef) -> Class<'static> {
        let class = Class::built_in(self, definition).erase();
        self.classes.built_in.insert(definition, class);
        class
    }

    /// The class of a value.
    #[inline]
    pub fn class_of(&self, value: Value) -> Class<'v> {
        self.unrooted_class_of(value).pin(self)
    }

    #[inline(always)]
    pub(crate) fn unrooted_class_of(&self, value: Value) -> Class<'static> {
        self.classes.shapes.class(value.shape())
    }

    /// The definition of a value's own class, if the value is an [`Instance`] and that is built in.
    #[inline]
    pub fn record_class(&self, value: Value) -> Option<&'static ClassDef> {
        self.unrooted_class_of(*Instance::exact(value)?).definition(self)
    }

    /// The [full name](Class::full_name) of a value's class, for a message.
    pub fn type_name(&self, value: Value) -> Str<'v> {
        self.unrooted_class_of(value).full_name(self)
    }

    /// The name of a value's class, without its module.
    pub fn short_type_name(&self, value: Value) -> Str<'v> {
        self.unrooted_class_of(value).name(self)
    }

    /// Whether a value's class is, or descends from, this one. It asks no guest code.
    #[inline]
    pub fn is_instance(&self, value: Value, class: Class) -> bool {
        self.unrooted_class_of(value).is_subclass(self, class)
    }

    /// [`Context::is_instance`] for a built-in class.
    #[inline]
    pub fn is_a(&self, value: Value, class: &'static ClassDef) -> bool {
        self.unrooted_class_of(value).extends(self, class)
    }

    /// `isinstance` for a class or a flat tuple of them, unless guest code could have a say.
    #[inline(never)]
    pub fn plain_instance_check(&self, value: Value, named: Value) -> Option<bool> {
        let own = self.unrooted_class_of(value);
        for &class in Tuple::exact(named).map_or(std::slice::from_ref(&named), Tuple::items) {
            if own.is_subclass(self, Class::exact(class).filter(|class| class.shape() == ShapeId::TYPE)?) {
                return Some(true);
            } else if !own.is_candid(self) {
                return None;
            }
        }
        Some(false)
    }

    /// A special method of a value's class.
    #[inline]
    pub fn lookup_special(&self, value: Value, special: Special) -> Option<Value<'v>> {
        self.unrooted_class_of(value).special(self, special).map(|member| self.pin(member))
    }

    /// The value's payload if its class leaves a special method as the payload's has it, or else the value.
    #[inline]
    pub fn stand_in<'a>(&self, value: Value<'a>, special: Special) -> Value<'a> {
        #[inline(never)]
        fn ask<'a>(cx: &Context, value: Value<'a>, special: Special) -> Value<'a> {
            let method = |value| cx.unrooted_class_of(value).special(cx, special).map(Value::bits);
            if method(value.payload()) != method(value) {
                return value;
            }
            let known = &cx.unrooted_class_of(value).body(cx).left_to_payload;
            known.set(known.get() | 1 << special as u8);
            value.payload()
        }
        if value.payload().is(value) {
            value
        } else {
            self.known_stand_in(value, special).unwrap_or_else(|| ask(self, value, special))
        }
    }

    /// The payload, if [`Context::stand_in`] has given one since the class last changed.
    #[inline(always)]
    pub(crate) fn known_stand_in<'a>(&self, value: Value<'a>, special: Special) -> Option<Value<'a>> {
        let class = self.classes.shapes.class(value.header()?.shape.get());
        (class.body(self).left_to_payload.get() >> special as u8 & 1 == 1).then(|| value.payload())
    }

    /// [`Class::overridden`] for a value's class.
    #[inline]
    pub fn overridden(&self, value: Value, special: Special) -> Option<Value<'v>> {
        self.unrooted_class_of(value).overridden(self, special)
    }

    pub(crate) fn forget_dead_classes(&mut self) {
        let mut all = self.classes.all.take();
        let before = all.len();
        all.extract_if(.., |class| !is_marked(**class)).for_each(|class| class.body(self).shapes.release(self));
        if all.len() < before {
            all.iter()
                .for_each(|class| class.body(self).subclasses.borrow_mut().retain(|subclass| is_marked(**subclass)));
        }
        self.classes.all.replace(all);
    }
}
