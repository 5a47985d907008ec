//! `type.__new__`: from a name, bases and a namespace to a class.

use heddle::*;

use super::super::object::AttributeDict;
use super::super::support::{caller_module, find, get};
use super::super::weak::{WeakAttribute, takes_weak_references};
use crate::lang::python::text::repr;

/// The metaclass that descends from this one and from those of all the bases.
pub fn derive_metaclass<'v>(cx: &Context<'v>, metaclass: Class<'v>, bases: Tuple) -> Result<Class<'v>> {
    bases.items().iter().try_fold(metaclass, |winner, &base| match cx.class_of(base) {
        rival if winner.is_subclass(cx, rival) => Ok(winner),
        rival if rival.is_subclass(cx, winner) => Ok(rival),
        _ => Err(cx.type_error(
            "metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass \
             of the metaclasses of all its bases",
        )),
    })
}

pub fn checked_name<'v>(cx: &Context, name: Str<'v>) -> Result<Str<'v>> {
    match name.text().as_bytes().contains(&0) {
        true => Err(cx.value_error("type name must not contain null characters")),
        false => Ok(name),
    }
}

/// `type.__new__(metaclass, name, bases, namespace, **keywords)`.
pub fn new_class<'v>(cx: &mut Context<'v>, metaclass: Class<'v>, args: Args<'_, 'v>) -> Result<Value<'v>> {
    let (name, bases, namespace) = (argument(cx, args, 0)?, argument(cx, args, 1)?, argument::<Dict>(cx, args, 2)?);
    let classes = base_classes(cx, bases)?;
    let winner = derive_metaclass(cx, metaclass, bases)?;
    let new = |class: Class| class.lookup(cx, cx.special(Special::New)).map(Value::bits);
    if !winner.is(*metaclass) && new(winner) != new(cx.class(&classes::TYPE)) {
        let new = get(cx, *winner, "__new__")?;
        return args.prepended(&[*winner], |args| cx.call_with(new, args));
    }

    let (name, members) = (checked_name(cx, name)?, namespace.copy(cx)?);
    let qualified_name = take::<Str>(cx, members, "__qualname__", "type __qualname__ must be a str")?;
    let cell = take::<Cell>(cx, members, "__classcell__", "__classcell__ must be a nonlocal cell")?;
    let layout = Layout::new(cx, name, &classes, members)?;
    let accessors = layout.add_accessors(cx, &classes, members);
    add_implied_members(cx, members);
    let (slots, has_attributes) = (&layout.slots, layout.adds_dict);
    let class = Class::new(cx, ClassSpec { metaclass: winner, name, bases: &classes, members, slots, has_attributes })?;

    accessors.into_iter().for_each(|accessor| accessor.set_owner(cx, class));
    if let Some(qualified_name) = qualified_name.filter(|qualified| qualified.text() != name.text()) {
        class.annex(cx).set_str(cx, "__qualname__", qualified_name);
    }
    cell.inspect(|cell| cell.set(cx, Some(*class)));
    apply_custom_order(cx, class)?;
    announce_names(cx, class)?;
    if let Some(hook) = class.lookup_after(cx, class, cx.name("__init_subclass__")) {
        let hook = cx.start_bind(hook, None, class).and_then(|step| cx.finish(step))?;
        cx.call_with(hook, args.skip(3))?;
    }
    Ok(*class)
}

fn argument<'v, T: FromValue<'v>>(cx: &mut Context<'v>, args: Args<'_, 'v>, index: usize) -> Result<T> {
    let value = args.positional()[index];
    T::from_value(cx, value)?.ok_or_else(|| {
        let (position, wanted, found) = (index + 1, T::expected(), cx.type_name(value));
        cx.type_error(format!("type.__new__() argument {position} must be {wanted}, not {found}"))
    })
}

fn base_classes<'v>(cx: &mut Context<'v>, bases: Tuple<'v>) -> Result<Vec<Class<'v>>> {
    let as_class = |&base: &Value<'v>| match Class::exact(base) {
        Some(class) => Ok(class),
        None if find(cx, base, "__mro_entries__")?.is_some() => {
            Err(cx.type_error("type() doesn't support MRO entry resolution; use types.new_class()"))
        }
        None => derive_metaclass(cx, cx.class(&classes::TYPE), bases)
            .and_then(|_| Err(cx.type_error("bases must be types"))),
    };
    bases.items().iter().map(as_class).collect()
}

/// Removes an entry of the namespace that is a message to `type`, and not a member.
fn take<'v, T: FromValue<'v>>(cx: &mut Context<'v>, members: Dict, name: &str, rule: &str) -> Result<Option<T>> {
    let Some(value) = members.remove_name(cx, cx.name(name)) else { return Ok(None) };
    if let Some(value) = T::from_value(cx, value)? {
        return Ok(Some(value));
    }
    let found = repr(cx, *cx.class_of(value))?;
    let found = if name == "__qualname__" { cx.type_name(value) } else { found };
    Err(cx.type_error(format!("{rule}, not {found}")))
}

fn add_implied_members(cx: &mut Context, members: Dict) {
    let function = |cx: &Context<'_>, name| members.get_str(cx, name).and_then(Function::exact).is_some();
    for name in ["__new__", "__init_subclass__", "__class_getitem__"] {
        if function(cx, name) {
            let function = members.get_str(cx, name);
            let wrapper = match name {
                "__new__" => *StaticMethod::create(cx, function.as_slice()),
                _ => *ClassMethod::create(cx, function.as_slice()),
            };
            members.set_str(cx, name, wrapper);
        }
    }
    let unhashable = members.get_str(cx, "__eq__").map(|_| Value::NONE);
    for (name, default) in [("__module__", caller_module(cx)), ("__doc__", Some(Value::NONE)), ("__hash__", unhashable)]
    {
        if let (None, Some(default)) = (members.get_str(cx, name), default) {
            members.set_str(cx, name, default);
        }
    }
}

/// What a class adds to the instances of its bases.
struct Layout<'v> {
    slots: Vec<Name<'v>>,
    adds_dict: bool,
    adds_weak_references: bool,
}

impl<'v> Layout<'v> {
    fn new(cx: &mut Context<'v>, name: Str, bases: &[Class], members: Dict) -> Result<Self> {
        let extended = |wanted: &[&'static ClassDef]| {
            bases.iter().find(|base| wanted.iter().any(|wanted| base.extends(cx, wanted))).map(|base| base.name(cx))
        };
        let variable_sized = extended(&[&classes::TYPE, &classes::INT, &classes::TUPLE, &classes::BYTES]);
        let may_add_dict = extended(&[&classes::TYPE]).is_none() && !bases.iter().any(|base| base.has_attributes(cx));
        let may_add_weak = variable_sized.is_none() && !bases.iter().any(|&base| takes_weak_references(cx, base));
        let Some(declared) = members.get_str(cx, "__slots__") else {
            return Ok(Self { slots: Vec::new(), adds_dict: may_add_dict, adds_weak_references: may_add_weak });
        };
        let declared = if Str::of(declared).is_some() { Tuple::new(cx, &[declared]) } else { cx.tuple_of(declared)? };
        if let Some(base) = variable_sized.filter(|_| !declared.items().is_empty()) {
            return Err(cx.type_error(format!("nonempty __slots__ not supported for subtype of '{base}'")));
        }
        let mut layout = Self { slots: Vec::new(), adds_dict: false, adds_weak_references: false };
        for &slot in declared.items() {
            cx.poll()?;
            match slot_name(cx, name, slot)? {
                slot if slot.text() == "__dict__" => claim(cx, &mut layout.adds_dict, may_add_dict, slot)?,
                slot if slot.text() == "__weakref__" => {
                    claim(cx, &mut layout.adds_weak_references, may_add_weak, slot)?
                }
                slot if members.get_name(cx, slot).is_some() => {
                    return Err(cx.value_error(format!("'{slot}' in __slots__ conflicts with class variable")));
                }
                slot => layout.slots.push(slot),
            }
        }
        layout.slots.sort_by_key(|slot| slot.text().as_bytes());
        Ok(layout)
    }

    /// Adds `__dict__` and `__weakref__` where they are due. They learn their owner once it exists.
    fn add_accessors(&self, cx: &mut Context<'v>, bases: &[Class], members: Dict) -> Vec<Accessor<'v>> {
        let inherits_bare_dict = bases.iter().any(|base| base.has_attributes(cx))
            && bases.iter().all(|base| base.lookup(cx, cx.name("__dict__")).is_none());
        let wanted = [
            (self.adds_dict || inherits_bare_dict, AttributeDict::ALL),
            (self.adds_weak_references, WeakAttribute::ALL),
        ];
        let mut accessors = Vec::new();
        for (_, natives) in wanted.into_iter().filter(|(is_due, _)| *is_due) {
            let name = cx.name(natives[0].signature.name);
            if members.get_name(cx, name).is_none() {
                let native =
                    |index| natives.get(index).map(|native| Native::new(cx, native, Value::NONE)).into_value(cx);
                let accessor = Accessor::create(cx, &[*name, *cx.class(&classes::OBJECT), native(0), native(1)]);
                members.set_name(cx, name, *accessor);
                accessors.push(accessor);
            }
        }
        accessors
    }
}

fn claim(cx: &Context, claimed: &mut bool, is_allowed: bool, slot: Name) -> Result<()> {
    match std::mem::replace(claimed, true) || !is_allowed {
        true => Err(cx.type_error(format!("{slot} slot disallowed: we already got one"))),
        false => Ok(()),
    }
}

/// An item of `__slots__`, mangled if it is private.
fn slot_name<'v>(cx: &mut Context<'v>, class: Str, slot: Value) -> Result<Name<'v>> {
    let refusal = || cx.type_error(format!("__slots__ items must be strings, not '{}'", cx.type_name(slot)));
    let slot = Str::of(slot).ok_or_else(refusal)?;
    if !cx.call_method(*slot, "isidentifier", &[])?.is(Value::TRUE) {
        return Err(cx.type_error("__slots__ must be identifiers"));
    }
    let (class, text) = (class.text().to_string_lossy(), slot.text().as_bytes());
    Ok(match class.trim_start_matches('_') {
        class if !class.is_empty() && text.starts_with(b"__") && !text.ends_with(b"__") => {
            cx.name(format!("_{class}{slot}"))
        }
        _ => cx.intern(slot),
    })
}

/// Lets a metaclass that overrides `mro` choose the resolution order.
pub fn apply_custom_order(cx: &mut Context, class: Class) -> Result<()> {
    let method = cx.class_of(*class).lookup(cx, cx.name("mro"));
    let Some(method) = method.filter(|&method| Native::exact(method).is_none()) else { return Ok(()) };
    let order = cx.start_member(method, *class, Args::new(&[])).and_then(|step| cx.finish(step))?;
    let order = cx.tuple_of(order)?.items().iter().map(|&entry| {
        Class::exact(entry)
            .ok_or_else(|| cx.type_error(format!("mro() returned a non-class ('{}')", cx.type_name(entry))))
    });
    match &order.collect::<Result<Vec<_>>>()?[..] {
        [] => Err(cx.type_error("type MRO must not be empty")),
        order => class.set_order(cx, order),
    }
}

/// Calls the `__set_name__` of each member that has one.
fn announce_names(cx: &mut Context, class: Class) -> Result<()> {
    let set_name = cx.name("__set_name__");
    for (name, member) in class.own_members(cx) {
        let Some(hook) = cx.class_of(member).lookup(cx, set_name) else { continue };
        if let Err(thrown) = cx.start_member(hook, member, Args::new(&[*class, name])).and_then(|step| cx.finish(step))
        {
            let error = cx.catch_any(thrown)?;
            let (kind, name, class) = (cx.short_type_name(member), repr(cx, name)?, class.name(cx));
            let note = cx.str(format!("Error calling __set_name__ on '{kind}' instance {name} in '{class}'"));
            cx.call_method(*error, "add_note", &[*note])?;
            return Err(cx.reraise(error));
        }
    }
    Ok(())
}
