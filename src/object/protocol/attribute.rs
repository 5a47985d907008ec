//! Reading, storing and deleting attributes.

use crate::object::*;

impl<'v> Context<'v> {
    /// Starts `object.name`.
    pub fn start_get_attr(&mut self, object: Value, name: Name) -> Result<Step<'v>> {
        match self.start_find_attr(object, name)? {
            step if step.0.is(Value::UNBOUND) => Err(self.missing_attribute(object, name)),
            step => Ok(step),
        }
    }

    /// `object.name`.
    pub fn get_attr(&mut self, object: Value, name: Name) -> Result<Value<'v>> {
        let step = self.start_get_attr(object, name)?;
        self.finish(step)
    }

    /// `object.name`, unless that raises `AttributeError`.
    pub fn find_attr(&mut self, object: Value, name: Name) -> Result<Option<Value<'v>>> {
        let outcome = self.start_find_attr(object, name).and_then(|step| self.finish(step));
        Ok(self.tolerate(outcome, &classes::ATTRIBUTE_ERROR)?.and_then(Value::bound))
    }

    /// Gives [`Value::UNBOUND`] at once where no guest code is needed to tell that it is missing.
    fn start_find_attr(&mut self, object: Value, name: Name) -> Result<Step<'v>> {
        let step = match self.overridden(object, Special::GetAttribute) {
            Some(hook) => self.start_member(hook, object, Args::new(&[*name])),
            None => self.start_default_get(object, name),
        };
        if step.as_ref().is_ok_and(|step| step.value().and_then(Value::bound).is_some()) {
            return step;
        }
        let Some(fallback) = self.lookup_special(object, Special::GetAttr) else { return step };
        step.then(self, &[fallback, object, *name], |cx, outcome, [fallback, object, name]| {
            match cx.tolerate(outcome, &classes::ATTRIBUTE_ERROR)?.and_then(Value::bound) {
                Some(value) => Ok(Step::done(value)),
                None => cx.start_member(fallback, object, Args::new(&[name])),
            }
        })
    }

    /// What the default `__getattribute__` does, except that a missing attribute gives
    /// [`Value::UNBOUND`] at once.
    pub fn start_default_get(&mut self, object: Value, name: Name) -> Result<Step<'v>> {
        let class = self.class_of(object);
        let member = class.lookup(self, name).map(|member| (Binding::of(self, member), member));
        if !member.is_some_and(|(binding, _)| binding.hides_own()) {
            if let Some(class) = Class::exact(object) {
                if let Some(inherited) = class.lookup(self, name) {
                    return self.start_bind(inherited, None, class);
                }
            } else if let Some(own) = self.own_attribute(object, name) {
                return Ok(Step::done(own));
            }
        }
        match member {
            Some((binding, member)) => self.start_bind_as(binding, member, Some(object), class),
            None => Ok(Step::done(Value::UNBOUND)),
        }
    }

    #[inline]
    pub(crate) fn own_attribute(&self, object: Value, name: Name) -> Option<Value<'v>> {
        match Instance::exact(object) {
            Some(instance) => instance.get(self, name),
            None => Function::exact(object)?.existing_attributes(self)?.get_name(self, name),
        }
    }

    /// The class whose resolution order `super(class, object)` follows.
    pub fn super_start(&mut self, class: Class, object: Value) -> Result<Class<'v>> {
        if let Some(start) = Class::exact(object).filter(|start| start.is_subclass(self, class)) {
            return Ok(start.pin(self));
        } else if self.is_instance(object, class) {
            return Ok(self.class_of(object));
        }
        let claimed = self.find_attr(object, self.special(Special::Class))?.and_then(Class::exact);
        claimed.filter(|claimed| claimed.is_subclass(self, class)).ok_or_else(|| {
            let found = match Class::exact(object) {
                Some(other) => format!("type {}", other.name(self)),
                None => format!("instance of {}", self.type_name(object)),
            };
            let wanted = class.name(self);
            self.type_error(format!(
                "super(type, obj): obj ({found}) is not an instance or subtype of type ({wanted})."
            ))
        })
    }

    /// Starts `super(class, object).name`. A missing attribute gives [`Value::UNBOUND`] at once.
    pub fn start_super_get(&mut self, class: Class, object: Value, name: Name) -> Result<Step<'v>> {
        let start = self.super_start(class, object)?;
        match start.lookup_after(self, class, name) {
            Some(member) => self.start_bind(member, Some(object).filter(|object| !object.is(*start)), start),
            None => Ok(Step::done(Value::UNBOUND)),
        }
    }

    /// Starts `object.name = value`, or `del object.name`. The result means nothing.
    pub fn start_set_attr(&mut self, object: Value, name: Name, value: Option<Value>) -> Result<Step<'v>> {
        match (self.overridden(object, if value.is_some() { Special::SetAttr } else { Special::DelAttr }), value) {
            (Some(hook), Some(value)) => self.start_member(hook, object, Args::new(&[*name, value])),
            (Some(hook), None) => self.start_member(hook, object, Args::new(&[*name])),
            (None, _) => self.start_default_set(object, name, value),
        }
    }

    /// `object.name = value`.
    pub fn set_attr(&mut self, object: Value, name: Name, value: Value) -> Result<()> {
        let step = self.start_set_attr(object, name, Some(value))?;
        self.finish(step).map(drop)
    }

    /// What the default `__setattr__` does, or with no value the default `__delattr__`.
    pub fn start_default_set(&mut self, object: Value, name: Name, value: Option<Value>) -> Result<Step<'v>> {
        if let Some(class) = Class::exact(object).filter(|class| class.definition(self).is_some()) {
            return Err(
                self.type_error(format!("cannot set '{name}' attribute of immutable type '{}'", class.name(self)))
            );
        }
        let member = self.class_of(object).lookup(self, name);
        match member.map(|member| (Binding::of(self, member), member)) {
            Some((Binding::Slot(slot), _)) => slot.set(self, object, value)?,
            Some((Binding::Accessor(accessor), _)) => return accessor.start_set(self, object, value),
            Some((Binding::Property(property), _)) => return property.start_set(self, object, value),
            Some((Binding::Custom { writes: true, .. }, member)) => {
                let (special, step) = match value {
                    Some(value) => (Special::Set, self.start_special(member, Special::Set, &[object, value])?),
                    None => (Special::Delete, self.start_special(member, Special::Delete, &[object])?),
                };
                return step.ok_or_else(|| self.error(&classes::ATTRIBUTE_ERROR, special.text()));
            }
            _ => self.set_own_attribute(object, name, value, member.is_some())?,
        }
        Ok(Step::done(Value::NONE))
    }

    fn set_own_attribute(&mut self, object: Value, name: Name, value: Option<Value>, is_member: bool) -> Result<()> {
        let open = Instance::exact(object).filter(|_| self.unrooted_class_of(object).has_attributes(self));
        let removed = if let Some(instance) = open {
            match value {
                Some(value) => return instance.set(self, name, value),
                None => instance.remove(self, name),
            }
        } else if let Some(class) = Class::exact(object) {
            value.inspect(|&value| class.set_member(self, name, value)).or_else(|| class.remove_member(self, name))
        } else if let Some(function) = Function::exact(object) {
            let attributes = function.attributes(self);
            value
                .inspect(|&value| attributes.set_name(self, name, value))
                .or_else(|| attributes.remove_name(self, name))
        } else {
            let complaint = match is_member {
                true => format!("attribute '{name}' is read-only"),
                false => format!("has no attribute '{name}' and no __dict__ for setting new attributes"),
            };
            return Err(
                self.error(&classes::ATTRIBUTE_ERROR, format!("'{}' object {complaint}", self.type_name(object)))
            );
        };
        removed.map(drop).ok_or_else(|| self.missing_attribute(object, name))
    }
}
