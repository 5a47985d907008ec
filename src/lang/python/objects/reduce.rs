//! How an object describes itself to `copy` and `pickle`, and the module `copyreg` that rebuilds it.

use heddle::*;

use super::class::full_name;
use super::support::{find, get, stored_dict};
use crate::lang::python::ModuleDef;
use crate::lang::python::system::import_module;

/// The first protocol that can call `__new__`.
const NEW_OBJECT_PROTOCOL: i64 = 2;

static DISPATCH_TABLE: Key = Key::new();

pub static COPYREG: ModuleDef = ModuleDef {
    functions: &[CopyregFunctions::ALL],
    finish: |cx, globals| {
        globals.set_str(cx, "dispatch_table", stored_dict(cx, &DISPATCH_TABLE));
        Ok(())
    },
    ..ModuleDef::new("copyreg", "Functions with which `copy` and `pickle` rebuild objects.")
};

#[natives]
impl CopyregFunctions {
    /// Registers the function that reduces the instances of a class.
    fn pickle<'v>(
        cx: &mut Context<'v>,
        #[named] ob_type: Value<'v>,
        #[named] pickle_function: Value<'v>,
        #[named] constructor_ob: OrNone<Value<'v>>,
    ) -> Result<()> {
        if !cx.is_callable(pickle_function) {
            return Err(cx.type_error("reduction functions must be callable"));
        }
        stored_dict(cx, &DISPATCH_TABLE).insert(cx, ob_type, pickle_function)?;
        constructor_ob.0.map_or(Ok(()), |constructor| Self::constructor(cx, constructor))
    }

    /// Checks that a constructor can be called.
    fn constructor(cx: &Context, object: Value) -> Result<()> {
        if cx.is_callable(object) { Ok(()) } else { Err(cx.type_error("constructors must be callable")) }
    }

    /// Gives `kind.__new__(kind, *arguments)`.
    fn __newobj__<'v>(cx: &mut Context<'v>, kind: Value<'v>, arguments: &[Value<'v>]) -> Result<Step<'v>> {
        let new = cx.get_attr(kind, cx.special(Special::New))?;
        cx.start_call_on(new, Some(kind), Args::new(arguments))
    }

    /// Gives `kind.__new__(kind, *positional, **named)`.
    fn __newobj_ex__<'v>(
        cx: &mut Context<'v>,
        kind: Value<'v>,
        positional: Tuple<'v>,
        named: Dict<'v>,
    ) -> Result<Step<'v>> {
        let new = cx.get_attr(kind, cx.special(Special::New))?;
        cx.start_spread(new, &[&[kind], positional.items()].concat(), Some(named))
    }

    /// Makes an instance of a class from the value of its built-in base.
    fn _reconstructor<'v>(
        cx: &mut Context<'v>,
        kind: Value<'v>,
        base: Class<'v>,
        state: Value<'v>,
    ) -> Result<Value<'v>> {
        if base.definition(cx) == Some(&classes::OBJECT) {
            return cx.call_method(*base, "__new__", &[kind]);
        }
        let object = cx.call_method(*base, "__new__", &[kind, state])?;
        if base.overridden(cx, Special::Init).is_some() {
            cx.call_method(*base, "__init__", &[object, state])?;
        }
        Ok(object)
    }

    /// Lists the names in the `__slots__` of a class and of its bases.
    fn _slotnames<'v>(cx: &Context<'v>, kind: Class<'v>) -> Vec<Name<'v>> {
        slot_names(cx, kind)
    }
}

#[natives]
impl ReduceMembers {
    /// Describes how to rebuild the object, for a `pickle` protocol.
    fn __reduce_ex__<'v>(cx: &mut Context<'v>, this: Value<'v>, protocol: i64) -> Result<Value<'v>> {
        if overrides(cx, this, "__reduce__") {
            cx.call_method(this, "__reduce__", &[])
        } else if protocol >= NEW_OBJECT_PROTOCOL {
            reduce_through_new(cx, this)
        } else {
            Self::__reduce__(cx, this)
        }
    }

    /// Describes how to rebuild the object, for the oldest protocols.
    fn __reduce__<'v>(cx: &mut Context<'v>, this: Value<'v>) -> Result<Value<'v>> {
        let class = cx.class_of(this);
        let (native, base) = (class.native_base(cx), cx.class(class.native_base(cx)));
        let value = match native == &classes::OBJECT {
            true => Value::NONE,
            false if base.is(*class) => return Err(cannot_pickle(cx, class)),
            false => cx.call(*base, &[this])?,
        };
        if !overrides(cx, this, "__getstate__") && !slot_names(cx, class).is_empty() {
            return Err(cx.type_error("a class that defines __slots__ without defining __getstate__ cannot be pickled"));
        }
        let (rebuild, state) = (copyreg(cx, "_reconstructor")?, cx.call_method(this, "__getstate__", &[])?);
        let parts = [rebuild, (class, base, value).into_value(cx), state];
        let count = if cx.is_true(state)? { 3 } else { 2 };
        Ok(*Tuple::new(cx, &parts[..count]))
    }

    /// Gives the object's attributes, with those in slots if it has any.
    fn __getstate__<'v>(cx: &mut Context<'v>, this: Value<'v>) -> Result<Value<'v>> {
        let (attributes, slots) = (Dict::new(cx), Dict::new(cx));
        for (name, value) in Instance::exact(this).map(|instance| instance.attributes(cx)).unwrap_or_default() {
            attributes.insert(cx, name, value)?;
        }
        for name in slot_names(cx, cx.class_of(this)) {
            if let Some(value) = cx.find_attr(this, name)? {
                slots.set_name(cx, name, value);
            }
        }
        let attributes = Some(attributes).filter(|attributes| attributes.len(cx) > 0);
        Ok(if slots.len(cx) > 0 { (attributes, slots).into_value(cx) } else { attributes.into_value(cx) })
    }
}

/// The names in the `__slots__` of a class and of its bases.
pub fn slot_names<'v>(cx: &Context<'v>, class: Class) -> Vec<Name<'v>> {
    let defined = class.ancestry(cx).filter(|class| class.definition(cx).is_none());
    let members = defined.flat_map(|class| class.own_members(cx));
    members.filter_map(|(_, member)| Some(Slot::of(cx, member)?.name(cx))).collect()
}

fn copyreg<'v>(cx: &mut Context<'v>, function: &str) -> Result<Value<'v>> {
    let module = import_module(cx, "copyreg")?;
    get(cx, module, function)
}

/// Whether an object's class has a method other than the one of `object`.
fn overrides(cx: &Context, object: Value, method: &str) -> bool {
    let member = |class: Class| class.lookup(cx, cx.name(method)).map(Value::bits);
    member(cx.class_of(object)) != member(cx.class(&classes::OBJECT))
}

fn cannot_pickle(cx: &mut Context, class: Class) -> Thrown {
    full_name(cx, class).map_or_else(|thrown| thrown, |name| cx.type_error(format!("cannot pickle '{name}' object")))
}

/// What the object says that `__new__` needs, if it says.
fn arguments_of_new<'v>(cx: &mut Context<'v>, object: Value) -> Result<Option<(Tuple<'v>, Option<Dict<'v>>)>> {
    let class = cx.class_of(object);
    if class.lookup(cx, cx.name("__getnewargs_ex__")).is_some() {
        return match Tuple::of(cx.call_method(object, "__getnewargs_ex__", &[])?).map(Tuple::items) {
            Some(&[positional, named])
                if let (Some(positional), Some(named)) = (Tuple::of(positional), Dict::of(named)) =>
            {
                Ok(Some((positional, Some(named).filter(|named| named.len(cx) > 0))))
            }
            _ => Err(cx.type_error("__getnewargs_ex__ should return a tuple and a dict")),
        };
    } else if class.lookup(cx, cx.name("__getnewargs__")).is_none() {
        return Ok(None);
    }
    let positional = cx.call_method(object, "__getnewargs__", &[])?;
    let refusal = || cx.type_error(format!("__getnewargs__ should return a tuple, not '{}'", cx.type_name(positional)));
    Ok(Some((Tuple::of(positional).ok_or_else(refusal)?, None)))
}

fn reduce_through_new<'v>(cx: &mut Context<'v>, object: Value<'v>) -> Result<Value<'v>> {
    let (class, arguments) = (cx.class_of(object), arguments_of_new(cx, object)?);
    let (is_list, is_dict) = (List::of(object).is_some(), Dict::of(object).is_some());
    let hides_state = class.native_base(cx) != &classes::OBJECT && !is_list && !is_dict;
    if hides_state && arguments.is_none() && !overrides(cx, object, "__getstate__") {
        return Err(cannot_pickle(cx, class));
    }
    let (rebuild, arguments) = match arguments {
        Some((positional, Some(named))) => ("__newobj_ex__", (class, positional, named).into_value(cx)),
        Some((positional, None)) => ("__newobj__", *Tuple::new(cx, &[&[*class], positional.items()].concat())),
        None => ("__newobj__", (class,).into_value(cx)),
    };
    let (rebuild, state) = (copyreg(cx, rebuild)?, cx.call_method(object, "__getstate__", &[])?);
    let items = is_list.then(|| cx.iter(object)).transpose()?;
    let entries = match if is_dict { find(cx, object, "items")? } else { None } {
        Some(method) => Some(cx.call(method, &[]).and_then(|entries| cx.iter(entries))?),
        None => None,
    };
    Ok((rebuild, arguments, state, items, entries).into_value(cx))
}
