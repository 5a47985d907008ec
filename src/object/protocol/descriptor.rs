//! How a member of a class behaves when it is reached through an instance or through the class.

use crate::object::*;
use crate::record;

/// An attribute that natives compute.
#[record(classes::ACCESSOR)]
pub struct Accessor<'v> {
    /// The attribute's name.
    name: Name<'v>,
    /// The class that it belongs to.
    owner: Class<'v>,
    /// What reads it.
    getter: Native<'v>,
    /// What stores it.
    setter: Option<Native<'v>>,
}

/// An attribute that lives in a reserved slot.
#[record(classes::SLOT)]
pub struct Slot<'v> {
    /// The attribute's name.
    name: Name<'v>,
    /// The class that reserves the slot.
    owner: Class<'v>,
    /// Which slot it is.
    index: usize,
    /// Whether guest code may store in it.
    is_writable: bool,
}

/// An attribute that guest functions compute. It is none where a function is missing.
#[record(classes::PROPERTY)]
pub struct Property<'v> {
    /// What reads it.
    #[read_only]
    fget: Value<'v>,
    /// What stores it.
    #[read_only]
    fset: Value<'v>,
    /// What deletes it.
    #[read_only]
    fdel: Value<'v>,
    /// Its documentation.
    doc: Value<'v>,
    /// Its name, for messages.
    name: Value<'v>,
}

/// A member that does not bind.
#[record(classes::STATIC_METHOD)]
pub struct StaticMethod<'v> {
    /// The member.
    function: Value<'v>,
}

/// A member that binds to the class.
#[record(classes::CLASS_METHOD)]
pub struct ClassMethod<'v> {
    /// The member.
    function: Value<'v>,
}

/// The ways of binding. Only the very built-in classes count, since a subclass may override `__get__`.
#[derive(Clone, Copy)]
pub(crate) enum Binding<'v> {
    Plain,
    /// A function or a native method, which takes the instance as its first argument.
    Method,
    NativeClassMethod(Native<'v>),
    Accessor(Accessor<'v>),
    Slot(Slot<'v>),
    Property(Property<'v>),
    Static(StaticMethod<'v>),
    Class(ClassMethod<'v>),
    /// An object with special methods for it.
    Custom {
        reads: bool,
        writes: bool,
    },
}

impl<'v> Binding<'v> {
    #[inline]
    pub fn of(cx: &Context, member: Value<'v>) -> Self {
        let Some(instance) = Instance::exact(member) else {
            return match (member.shape(), Native::exact(member)) {
                (ShapeId::FUNCTION | ShapeId::NATIVE_METHOD, _) => Self::Method,
                (ShapeId::NATIVE_CLASS_METHOD, Some(native)) => Self::NativeClassMethod(native),
                _ if member.kind() == Kind::Class => Self::custom(cx, member),
                _ => Self::Plain,
            };
        };
        match cx.unrooted_class_of(member).definition(cx) {
            Some(class) if class == &classes::PROPERTY => Self::Property(Property::from_instance(instance)),
            Some(class) if class == &classes::SLOT => Self::Slot(Slot::from_instance(instance)),
            Some(class) if class == &classes::ACCESSOR => Self::Accessor(Accessor::from_instance(instance)),
            Some(class) if class == &classes::STATIC_METHOD => Self::Static(StaticMethod::from_instance(instance)),
            Some(class) if class == &classes::CLASS_METHOD => Self::Class(ClassMethod::from_instance(instance)),
            _ => Self::custom(cx, member),
        }
    }

    fn custom(cx: &Context, member: Value) -> Self {
        let has = |special| cx.unrooted_class_of(member).special(cx, special).is_some();
        match (has(Special::Get), has(Special::Set) || has(Special::Delete)) {
            (false, false) => Self::Plain,
            (reads, writes) => Self::Custom { reads, writes },
        }
    }

    /// Whether a store goes to the member, and not to the instance.
    pub fn takes_writes(self) -> bool {
        matches!(self, Self::Accessor(_) | Self::Slot(_) | Self::Property(_) | Self::Custom { writes: true, .. })
    }

    /// Whether the member hides an attribute of the instance's own.
    pub fn hides_own(self) -> bool {
        self.takes_writes() && !matches!(self, Self::Custom { reads: false, .. })
    }
}

fn check_owner(cx: &Context, object: Value, owner: Class, name: Name) -> Result<()> {
    if cx.is_instance(object, owner) {
        return Ok(());
    }
    let (owner, found) = (owner.name(cx), cx.type_name(object));
    Err(cx.type_error(format!("descriptor '{name}' for '{owner}' objects doesn't apply to a '{found}' object")))
}

impl<'v> Accessor<'v> {
    /// Reads the attribute of an object.
    pub fn start_get(self, cx: &mut Context<'v>, object: Value) -> Result<Step<'v>> {
        check_owner(cx, object, self.owner(cx), self.name(cx))?;
        cx.start_call(*self.getter(cx), Args::new(&[object]))
    }

    /// Stores the attribute of an object, or deletes it.
    pub fn start_set(self, cx: &mut Context<'v>, object: Value, value: Option<Value>) -> Result<Step<'v>> {
        let (name, owner) = (self.name(cx), self.owner(cx));
        check_owner(cx, object, owner, name)?;
        match self.setter(cx) {
            Some(setter) if value.is_some() || setter.definition().signature.required == 1 => {
                cx.start_call_on(*setter, Some(object), Args::new(value.as_slice()))
            }
            Some(_) => Err(cx.type_error(format!("cannot delete attribute '{name}'"))),
            None => {
                let message = format!("attribute '{name}' of '{}' objects is not writable", owner.name(cx));
                Err(cx.error(&classes::ATTRIBUTE_ERROR, message))
            }
        }
    }
}

impl<'v> Slot<'v> {
    fn holder<'o>(self, cx: &Context<'v>, object: Value<'o>) -> Result<Instance<'o>> {
        check_owner(cx, object, self.owner(cx), self.name(cx))
            .map(|()| Instance::exact(object).expect("its class has slots"))
    }

    /// Reads the attribute of an object.
    pub fn get(self, cx: &mut Context<'v>, object: Value) -> Result<Value<'v>> {
        let value = self.holder(cx, object)?.slot(cx, self.index(cx));
        value.bound().ok_or_else(|| cx.missing_attribute(object, self.name(cx)))
    }

    /// Stores the attribute of an object, or deletes it.
    pub fn set(self, cx: &mut Context<'v>, object: Value, value: Option<Value>) -> Result<()> {
        let instance = self.holder(cx, object)?;
        if !self.is_writable(cx) {
            return Err(cx.error(&classes::ATTRIBUTE_ERROR, "readonly attribute"));
        } else if value.is_none() {
            self.get(cx, object)?;
        }
        let deleted = if self.owner(cx).definition(cx).is_some() { Value::NONE } else { Value::UNBOUND };
        instance.set_slot(cx, self.index(cx), value.unwrap_or(deleted));
        Ok(())
    }
}

impl<'v> Property<'v> {
    fn start(
        self,
        cx: &mut Context<'v>,
        role: &str,
        function: Value,
        object: Value,
        args: &[Value],
    ) -> Result<Step<'v>> {
        if function.is_none() {
            let name = Str::of(self.name(cx)).map_or(String::new(), |name| format!(" '{name}'"));
            let message = format!("property{name} of '{}' object has no {role}", cx.type_name(object));
            return Err(cx.error(&classes::ATTRIBUTE_ERROR, message));
        }
        cx.start_call_on(function, Some(object), Args::new(args))
    }

    /// Reads the attribute of an object.
    pub fn start_get(self, cx: &mut Context<'v>, object: Value) -> Result<Step<'v>> {
        self.start(cx, "getter", self.fget(cx), object, &[])
    }

    /// Stores the attribute of an object, or deletes it.
    pub fn start_set(self, cx: &mut Context<'v>, object: Value, value: Option<Value>) -> Result<Step<'v>> {
        match value {
            Some(value) => self.start(cx, "setter", self.fset(cx), object, &[value]),
            None => self.start(cx, "deleter", self.fdel(cx), object, &[]),
        }
    }

    /// Replaces its three functions, and tells the sites that have cached one.
    pub fn set_functions(self, cx: &mut Context<'v>, [get, set, delete]: [Value; 3]) {
        self.set_fget(cx, get);
        self.set_fset(cx, set);
        self.set_fdel(cx, delete);
        cx.changed(*self);
    }
}

impl<'v> Context<'v> {
    /// What a member of `class` gives when it is reached through an object, or through the class itself.
    pub fn start_bind(&mut self, member: Value, object: Option<Value>, class: Class) -> Result<Step<'v>> {
        let member = self.pin(member);
        self.start_bind_as(Binding::of(self, member), member, object, class)
    }

    pub(super) fn start_bind_as(
        &mut self,
        binding: Binding<'v>,
        member: Value<'v>,
        object: Option<Value>,
        class: Class,
    ) -> Result<Step<'v>> {
        Ok(Step::done(match (binding, object) {
            (Binding::Method, Some(object)) => match Native::exact(member).filter(|native| native.receiver().is_none())
            {
                Some(native) => *native.bind(self, object),
                None => *Method::new(self, member, object),
            },
            (Binding::NativeClassMethod(native), _) => *native.bind(self, *class),
            (Binding::Static(wrapper), _) => wrapper.function(self),
            (Binding::Class(wrapper), _) => *Method::new(self, wrapper.function(self), *class),
            (Binding::Slot(slot), Some(object)) => slot.get(self, object)?,
            (Binding::Accessor(accessor), Some(object)) => return accessor.start_get(self, object),
            (Binding::Property(property), Some(object)) => return property.start_get(self, object),
            (Binding::Custom { reads: true, .. }, _) => {
                let step = self.start_special(member, Special::Get, &[object.unwrap_or(Value::NONE), *class])?;
                return Ok(step.unwrap_or(Step::done(member)));
            }
            _ => member,
        }))
    }
}

/// A name for one item of the tuples of some class. The language's `__get__` gives that item.
#[record(classes::TUPLE_FIELD)]
pub struct TupleField<'v> {
    /// Which item it is.
    index: usize,
    /// Its documentation.
    #[attribute]
    __doc__: Value<'v>,
}
