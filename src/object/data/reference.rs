//! Refs: values that stand for a variable, an attribute or an item.
//!
//! A class that extends [`REFERENCE`] says what its instances stand for by overriding `deref`,
//! `store`, `clear` and `empty`. Every operation is a [`Step`], so none uses the native stack.

use crate::object::*;
use crate::{natives, record};

/// The class of all refs. Its own instances stand for a variable.
pub static REFERENCE: ClassDef = ClassDef::new("Ref").fields(Reference::FIELDS).members(&[ReferenceMembers::ALL]);
/// The class of refs to attributes.
pub static ATTRIBUTE_REFERENCE: ClassDef =
    ClassDef::new("AttributeRef").extends(&REFERENCE).members(&[AttributeMembers::ALL]);
/// The class of refs to items.
pub static ITEM_REFERENCE: ClassDef = ClassDef::new("ItemRef").extends(&REFERENCE).members(&[ItemMembers::ALL]);

/// An instance of [`REFERENCE`].
#[record(REFERENCE)]
pub struct Reference<'v> {
    /// What messages call it.
    #[read_only]
    name: Name<'v>,
    /// The variable's cell, its dict of globals, or the object that has the attribute or the item.
    holder: Value<'v>,
    /// The attribute's name, the item's key, or a dict in which a missing global is looked for.
    key: Value<'v>,
}

#[derive(Clone, Copy)]
enum Referent<'v> {
    Cell(Cell<'v>),
    Global(Dict<'v>),
    Attribute(Value<'v>, Name<'v>),
    Item(Value<'v>, Value<'v>),
}

impl<'v> Reference<'v> {
    /// A ref to the variable that lives in a cell.
    pub fn to_cell(cx: &Context<'v>, name: Name, cell: Cell) -> Self {
        Self::create(cx, &[*name, *cell])
    }

    /// A ref to a global. While there is no such global, it reads the builtin of that name.
    pub fn to_global(cx: &Context<'v>, name: Name, globals: Dict, builtins: Option<Dict>) -> Self {
        Self::create(cx, &[*name, *globals, builtins.map_or(Value::NONE, |builtins| *builtins)])
    }

    /// A ref to an attribute.
    pub fn to_attribute(cx: &Context<'v>, object: Value, name: Name) -> Result<Self> {
        Self::create_as(cx, cx.class(&ATTRIBUTE_REFERENCE), &[*name, object, *name])
    }

    /// A ref to an item.
    pub fn to_item(cx: &Context<'v>, container: Value, key: Value) -> Result<Self> {
        Self::create_as(cx, cx.class(&ITEM_REFERENCE), &[*cx.name("<ItemRef>"), container, key])
    }

    /// A ref of a subclass, with a variable of its own. Its name is what the language prints for `name`, and
    /// `None` names it after its kind.
    pub fn with_variable(cx: &mut Context<'v>, class: Class, name: Value<'v>, value: Option<Value>) -> Result<Self> {
        let name =
            if name.is_none() { cx.name(format!("<{}>", class.native_base(cx).name())) } else { spell(cx, name)? };
        Self::create_as(cx, class, &[*name, *Cell::new(cx, value)])
    }

    /// The value as a ref, or else a `TypeError`.
    pub fn require(cx: &Context, value: Value<'v>) -> Result<Self> {
        Self::of(cx, value).ok_or_else(|| cx.type_error(format!("expected a ref, not '{}'", cx.type_name(value))))
    }

    /// The native behind a `Constant::Helper` that works on refs in any language.
    pub fn helper(name: &str) -> Option<&'static NativeDef> {
        ReferenceHelpers::ALL.iter().find(|native| native.signature.name == name)
    }

    /// The cell of the variable that it stands for, or that its subclass keeps.
    pub fn cell<'w>(self, cx: &Context<'w>) -> Option<Cell<'w>> {
        if let Referent::Cell(cell) = self.referent(cx) { Some(cell) } else { None }
    }

    fn referent<'w>(self, cx: &Context<'w>) -> Referent<'w> {
        let (base, holder) = (cx.unrooted_class_of(*self).native_base(cx), self.holder(cx));
        // Guest code can move an instance to another subclass, so the class alone proves nothing.
        let referent = match base {
            _ if base == &ATTRIBUTE_REFERENCE => {
                Name::exact(self.key(cx)).map(|name| Referent::Attribute(holder, name))
            }
            _ if base == &ITEM_REFERENCE => None,
            _ => Cell::exact(holder).map(Referent::Cell).or_else(|| Dict::of(holder).map(Referent::Global)),
        };
        referent.unwrap_or_else(|| Referent::Item(holder, self.key(cx)))
    }

    /// Whether its class is one of the core's, and so overrides nothing.
    #[inline]
    fn is_plain(self, cx: &Context) -> bool {
        let definition = cx.unrooted_class_of(*self).definition(cx);
        definition.is_some_and(|own| [&REFERENCE, &ATTRIBUTE_REFERENCE, &ITEM_REFERENCE].contains(&own))
    }

    fn start_method<'w>(self, cx: &mut Context<'w>, name: &str, args: &[Value]) -> Result<Step<'w>> {
        let name = cx.name(name);
        let method = cx.unrooted_class_of(*self).lookup(cx, name).ok_or_else(|| cx.missing_attribute(*self, name))?;
        cx.start_member(method, *self, Args::new(args))
    }

    /// Starts to read what it stands for.
    pub fn start_get<'w>(self, cx: &mut Context<'w>) -> Result<Step<'w>> {
        if self.is_plain(cx) { self.start_own_get(cx) } else { self.start_method(cx, "deref", &[]) }
    }

    /// Starts to store in what it stands for, or to empty that. The result is none.
    pub fn start_set<'w>(self, cx: &mut Context<'w>, value: Option<Value>) -> Result<Step<'w>> {
        if self.is_plain(cx) {
            return self.start_own_set(cx, value);
        }
        let step = self.start_method(cx, if value.is_some() { "store" } else { "clear" }, value.as_slice());
        step.then(cx, &[], discard)
    }

    /// Starts to read what it stands for, and then to empty that.
    pub fn start_take<'w>(self, cx: &mut Context<'w>) -> Result<Step<'w>> {
        self.start_get(cx).then(cx, &[*self], |cx, taken, [this, ..]| {
            let taken = taken?;
            let cleared = Reference::from_slot(this).start_set(cx, None);
            cleared.then(cx, &[taken], |_, outcome, [taken, ..]| outcome.map(|_| Step::done(taken)))
        })
    }

    /// Starts to find out whether it holds a value, which gives a boolean.
    pub fn start_has_value<'w>(self, cx: &mut Context<'w>) -> Result<Step<'w>> {
        let is_empty =
            if self.is_plain(cx) { self.start_own_is_empty(cx) } else { cx.start_get_attr(*self, cx.name("empty")) };
        is_empty.then(cx, &[], |cx, is_empty, _| Ok(Step::done(Value::bool(!cx.is_true(is_empty?)?))))
    }

    fn variable<'w>(self, cx: &Context<'w>) -> Option<Value<'w>> {
        match self.referent(cx) {
            Referent::Cell(cell) => cell.get(cx),
            Referent::Global(globals) => {
                let name = self.name(cx);
                globals.get_name(cx, name).or_else(|| Dict::of(self.key(cx))?.get_name(cx, name))
            }
            Referent::Attribute(..) | Referent::Item(..) => None,
        }
    }

    fn start_own_get<'w>(self, cx: &mut Context<'w>) -> Result<Step<'w>> {
        match self.referent(cx) {
            Referent::Attribute(object, name) => cx.start_get_attr(object, name),
            Referent::Item(container, key) => cx.start_get_item(container, key),
            Referent::Cell(_) | Referent::Global(_) => self.variable(cx).map(Step::done).ok_or_else(|| {
                let name = self.name(cx).to_string();
                cx.name_error(&classes::NAME_ERROR, &name, format!("Empty reference: {name}"))
            }),
        }
    }

    fn start_own_set<'w>(self, cx: &mut Context<'w>, value: Option<Value>) -> Result<Step<'w>> {
        match (self.referent(cx), value) {
            (Referent::Attribute(object, name), _) => {
                return cx.start_set_attr(object, name, value).then(cx, &[], discard);
            }
            (Referent::Item(container, key), _) => {
                return cx.start_set_item(container, key, value).then(cx, &[], discard);
            }
            (Referent::Cell(cell), _) => cell.set(cx, value),
            (Referent::Global(globals), Some(value)) => globals.set_name(cx, self.name(cx), value),
            (Referent::Global(globals), None) => _ = globals.remove_name(cx, self.name(cx)),
        }
        Ok(Step::done(Value::NONE))
    }

    fn start_own_is_empty<'w>(self, cx: &mut Context<'w>) -> Result<Step<'w>> {
        fn raised<'v>(cx: &mut Context<'v>, outcome: Result<Value>, class: &'static ClassDef) -> Result<Step<'v>> {
            Ok(Step::done(Value::bool(cx.tolerate(outcome, class)?.is_none())))
        }
        match self.referent(cx) {
            Referent::Cell(_) | Referent::Global(_) => Ok(Step::done(Value::bool(self.variable(cx).is_none()))),
            Referent::Attribute(..) => {
                self.start_own_get(cx).then(cx, &[], |cx, outcome, _| raised(cx, outcome, &classes::ATTRIBUTE_ERROR))
            }
            Referent::Item(..) => {
                self.start_own_get(cx).then(cx, &[], |cx, outcome, _| raised(cx, outcome, &classes::LOOKUP_ERROR))
            }
        }
    }
}

fn discard<'v>(_: &mut Context<'v>, outcome: Result<Value<'v>>, _: [Value<'v>; 3]) -> Result<Step<'v>> {
    outcome.map(|_| Step::done(Value::NONE))
}

fn spell<'v>(cx: &mut Context<'v>, name: Value<'v>) -> Result<Name<'v>> {
    let step = (cx.language.format)(cx, name, None)?;
    let text = cx.finish(step)?;
    Ok(cx.intern(Str::of(text).ok_or_else(|| cx.type_error("a ref's name must be a string"))?))
}

#[natives]
impl ReferenceMembers {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        name: Option<Value<'v>>,
        value: Option<Value<'v>>,
    ) -> Result<Reference<'v>> {
        cls.check_layout(cx, &REFERENCE)?;
        if cls.native_base(cx) != &REFERENCE {
            return Err(cx.type_error(format!("Ref.__new__({}) is not safe", cls.name(cx))));
        }
        Reference::with_variable(cx, cls, name.unwrap_or(Value::NONE), value)
    }

    /// Returns the value that the ref holds.
    fn deref<'v>(cx: &mut Context<'v>, this: Reference<'v>) -> Result<Step<'v>> {
        this.start_own_get(cx)
    }

    /// Puts a value in the ref.
    fn store<'v>(cx: &mut Context<'v>, this: Reference<'v>, value: Value<'v>) -> Result<Step<'v>> {
        this.start_own_set(cx, Some(value))
    }

    /// Empties the ref.
    fn clear<'v>(cx: &mut Context<'v>, this: Reference<'v>) -> Result<Step<'v>> {
        this.start_own_set(cx, None)
    }

    /// Whether the ref holds no value.
    #[getter]
    fn empty<'v>(cx: &mut Context<'v>, this: Reference<'v>) -> Result<Step<'v>> {
        this.start_own_is_empty(cx)
    }

    fn __bool__<'v>(cx: &mut Context<'v>, this: Reference<'v>) -> Result<Step<'v>> {
        this.start_has_value(cx)
    }

    /// Refs to one variable's cell are equal.
    fn __eq__<'v>(cx: &Context<'v>, this: Reference<'v>, other: Value<'v>) -> Value<'v> {
        let cells = this.cell(cx).zip(Reference::of(cx, other).and_then(|other| other.cell(cx)));
        cells.map_or(Value::NOT_IMPLEMENTED, |(own, other)| Value::bool(own.is(*other)))
    }

    fn __hash__(cx: &Context, this: Reference) -> usize {
        this.cell(cx).map_or(*this, |cell| *cell).identity() as usize
    }

    fn __repr__(cx: &Context, this: Reference) -> String {
        format!("<{} '{}' at {:#x}>", cx.short_type_name(*this), this.name(cx), this.identity())
    }
}

#[natives]
impl AttributeMembers {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        name: Value<'v>,
        object: Value<'v>,
        attribute: Value<'v>,
    ) -> Result<Reference<'v>> {
        cls.check_layout(cx, &ATTRIBUTE_REFERENCE)?;
        let (name, attribute) = (spell(cx, name)?, spell(cx, attribute)?);
        Reference::create_as(cx, cls, &[*name, object, *attribute])
    }

    /// The object that has the attribute.
    #[getter]
    fn obj<'v>(cx: &Context<'v>, this: Reference<'v>) -> Value<'v> {
        this.holder(cx)
    }

    /// The attribute's name.
    #[getter]
    fn attr<'v>(cx: &Context<'v>, this: Reference<'v>) -> Value<'v> {
        this.key(cx)
    }
}

#[natives]
impl ItemMembers {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        name: Value<'v>,
        container: Value<'v>,
        key: Value<'v>,
    ) -> Result<Reference<'v>> {
        cls.check_layout(cx, &ITEM_REFERENCE)?;
        let name = spell(cx, name)?;
        Reference::create_as(cx, cls, &[*name, container, key])
    }

    /// The container that has the item.
    #[getter]
    fn obj<'v>(cx: &Context<'v>, this: Reference<'v>) -> Value<'v> {
        this.holder(cx)
    }

    /// The item's key.
    #[getter]
    fn key<'v>(cx: &Context<'v>, this: Reference<'v>) -> Value<'v> {
        this.key(cx)
    }
}

/// What bytecode calls to make and use refs. A name that can be rebound is a variable that holds a ref.
#[natives]
impl ReferenceHelpers {
    /// A ref to the variable in a cell.
    fn ref_variable<'v>(cx: &Context<'v>, cell: Cell<'v>, name: Name<'v>) -> Reference<'v> {
        Reference::to_cell(cx, name, cell)
    }

    /// A ref to a global of the calling function.
    fn ref_global<'v>(cx: &Context<'v>, name: Name<'v>) -> Result<Reference<'v>> {
        let caller = cx.caller(0).ok_or_else(|| cx.error(&classes::RUNTIME_ERROR, "no function is running"))?;
        let code = caller.function.code(cx);
        Ok(Reference::to_global(cx, name, code.globals(), Some(code.builtins())))
    }

    /// A ref to an attribute.
    fn ref_attribute<'v>(cx: &Context<'v>, object: Value<'v>, name: Name<'v>) -> Result<Reference<'v>> {
        Reference::to_attribute(cx, object, name)
    }

    /// A ref to an item.
    fn ref_item<'v>(cx: &Context<'v>, container: Value<'v>, key: Value<'v>) -> Result<Reference<'v>> {
        Reference::to_item(cx, container, key)
    }

    /// The ref itself, for a name to be bound to. Anything else is refused.
    fn ref_bind<'v>(cx: &Context<'v>, reference: Value<'v>) -> Result<Reference<'v>> {
        Reference::require(cx, reference)
    }

    /// The value that a ref holds.
    #[intrinsic(Domestic)]
    fn ref_get<'v>(cx: &mut Context<'v>, reference: Value<'v>) -> Result<Step<'v>> {
        Reference::require(cx, reference)?.start_get(cx)
    }

    /// Puts a value in a ref.
    fn ref_store<'v>(cx: &mut Context<'v>, reference: Value<'v>, value: Value<'v>) -> Result<Step<'v>> {
        Reference::require(cx, reference)?.start_set(cx, Some(value))
    }

    /// Empties a ref, and returns the value that it held.
    #[intrinsic(Domestic)]
    fn ref_take<'v>(cx: &mut Context<'v>, reference: Value<'v>) -> Result<Step<'v>> {
        Reference::require(cx, reference)?.start_take(cx)
    }

    /// Empties a ref.
    fn ref_clear<'v>(cx: &mut Context<'v>, reference: Value<'v>) -> Result<Step<'v>> {
        Reference::require(cx, reference)?.start_set(cx, None)
    }

    /// Whether a ref holds a value.
    fn ref_has_value<'v>(cx: &mut Context<'v>, reference: Value<'v>) -> Result<Step<'v>> {
        Reference::require(cx, reference)?.start_has_value(cx)
    }
}
