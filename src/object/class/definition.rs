//! Built-in classes as static data. A VM makes the class object when it is first wanted.

use crate::object::*;

/// Whether guest code sees a record's field as an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exposure {
    /// It does not.
    Hidden,
    /// It can read it.
    ReadOnly,
    /// It can store anything in it.
    Writable,
}

/// A slot that a built-in class reserves in its instances. It starts as none.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Its name.
    pub name: &'static str,
    /// Whether it is an attribute.
    pub exposure: Exposure,
    /// Whether its type has no room for none, so that only its class's own constructor may fill it.
    pub is_required: bool,
}

/// What the instances of a class are to [`Instruction::Spread`](crate::bytecode::Instruction::Spread).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListPart {
    /// A cell of a linked list. Its first field is an item, and its second the rest of the list.
    Cell,
    /// The empty list, with which every proper one ends.
    End,
    /// A wrapper that patterns look through. Its first field, which never changes, is what it holds.
    Box,
    /// No sequence of any kind.
    Atom,
}

/// A built-in class. Declare it as a `static`, since its address is its identity.
pub struct ClassDef {
    name: &'static str,
    pub(super) module: &'static str,
    pub(super) base: Option<&'static ClassDef>,
    pub(super) mixin: Option<&'static ClassDef>,
    first_field: usize,
    pub(super) fields: &'static [Field],
    pub(super) members: &'static [&'static [NativeDef]],
    pub(super) has_attributes: bool,
    pub(super) is_final: bool,
    /// Whether its own instances are of a kind other than [`Instance`].
    pub(super) is_primitive: bool,
    /// Whether it is primitive, or descends from a class that is.
    pub(super) is_wrapper: bool,
    /// The shape of its instances, if that is the same in every VM.
    pub(super) shape: Option<ShapeId>,
    /// Whether the language supplies its members.
    pub(super) is_core: bool,
    pub(crate) is_domestic: bool,
    pub(crate) list_part: Option<ListPart>,
}

impl ClassDef {
    pub(super) const ROOT: Self = Self {
        name: "object",
        module: "builtins",
        base: None,
        mixin: None,
        first_field: 0,
        fields: &[],
        members: &[],
        has_attributes: false,
        is_final: false,
        is_primitive: false,
        is_wrapper: false,
        shape: None,
        is_core: true,
        is_domestic: false,
        list_part: None,
    };

    /// A class that extends `object`.
    pub const fn new(name: &'static str) -> Self {
        Self { name, base: Some(&classes::OBJECT), is_core: false, ..Self::ROOT }
    }

    /// Gives it another base. An instance of a subclass of a primitive class, such as `dict` or
    /// `tuple`, holds the primitive value in its first slot: see [`Instance::wrapping`].
    pub const fn extends(self, base: &'static ClassDef) -> Self {
        Self {
            base: Some(base),
            first_field: base.inherited_slots(),
            has_attributes: base.has_attributes,
            is_wrapper: base.is_wrapper,
            ..self
        }
    }

    /// Gives it a second base, which adds no fields or members to an ancestor of the first.
    pub const fn mixing_in(self, mixin: &'static ClassDef) -> Self {
        assert!(mixin.fields.is_empty() && mixin.members.is_empty(), "a mixin only classifies");
        Self { mixin: Some(mixin), ..self }
    }

    /// Names the module that it belongs to.
    pub const fn module(self, module: &'static str) -> Self {
        Self { module, ..self }
    }

    /// Reserves the slots of a `#[record]`.
    pub const fn fields(self, fields: &'static [Field]) -> Self {
        Self { fields, ..self }
    }

    /// Gives it the natives of some `#[natives]` tables.
    pub const fn members(self, members: &'static [&'static [NativeDef]]) -> Self {
        Self { members, ..self }
    }

    /// Lets its instances take any attribute.
    pub const fn with_attributes(self) -> Self {
        Self { has_attributes: true, ..self }
    }

    /// Forbids subclasses.
    pub const fn sealed(self) -> Self {
        Self { is_final: true, ..self }
    }

    /// Has resumable code take its own instances as they come: [`Interop::foreign_result`] does not see them.
    pub const fn domestic(self) -> Self {
        Self { is_domestic: true, ..self }
    }

    /// Gives its instances a part in linked lists. A built-in subclass does not inherit that.
    pub const fn list_part(self, part: ListPart) -> Self {
        Self { list_part: Some(part), ..self }
    }

    pub(super) const fn core(name: &'static str) -> Self {
        Self { is_core: true, ..Self::new(name) }
    }

    pub(super) const fn primitive(name: &'static str) -> Self {
        Self { is_primitive: true, is_wrapper: true, ..Self::core(name) }
    }

    pub(super) const fn with_shape(self, shape: ShapeId) -> Self {
        Self { shape: Some(shape), ..self }
    }

    /// Its name.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The name of its module.
    pub const fn module_name(&self) -> &'static str {
        self.module
    }

    /// Whether it forbids subclasses.
    pub const fn is_sealed(&self) -> bool {
        self.is_final
    }

    /// The slot of its first field.
    #[inline(always)]
    pub const fn first_field(&self) -> usize {
        self.first_field
    }

    /// Whether its instances are [`Instance`]s that hold no payload.
    pub(crate) const fn is_record(&self) -> bool {
        !self.is_wrapper
    }

    /// How many slots a subclass has before its own.
    pub(crate) const fn inherited_slots(&self) -> usize {
        self.first_field + self.fields.len() + self.is_primitive as usize
    }

    /// It and its bases, nearest first.
    #[inline]
    pub fn lineage(&'static self) -> impl Iterator<Item = &'static Self> {
        std::iter::successors(Some(self), |definition| definition.base)
    }
}

impl PartialEq for ClassDef {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// A typed handle on the instances of a built-in class. `#[record]` implements it.
pub trait Record<'v>: Sized {
    /// The class.
    fn definition() -> &'static ClassDef;

    /// The handle on an instance that is known to be of the class.
    fn from_instance(instance: Instance<'v>) -> Self;

    /// The handle, if the value is an instance of the class or of a subclass.
    #[inline]
    fn of(cx: &Context, value: Value<'v>) -> Option<Self> {
        let instance = Instance::exact(value)?;
        if Self::definition().shape == Some(value.shape()) {
            return Some(Self::from_instance(instance));
        }
        let mut lineage = cx.unrooted_class_of(value).body(cx).native.lineage();
        lineage.any(|definition| definition == Self::definition()).then(|| Self::from_instance(instance))
    }

    /// An instance whose first slots, those of its bases included, hold these values.
    #[inline]
    fn create(cx: &Context<'v>, slots: &[Value]) -> Self {
        Self::from_instance(Instance::built_in(cx, Self::definition(), slots))
    }

    /// The same for a class that guest code chose, as in `__new__`. It has to be a subclass that
    /// adds no [required](Field::is_required) field.
    fn create_as(cx: &Context<'v>, class: Class, slots: &[Value]) -> Result<Self> {
        class.check_maker(cx, Self::definition(), slots.len())?;
        Ok(Self::from_instance(Instance::allocate(cx, class, slots)))
    }
}
