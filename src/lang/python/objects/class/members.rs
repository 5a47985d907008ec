//! The methods and attributes of `type`.

use heddle::*;

use super::super::annotations::{evaluate, required_annotate};
use super::super::mapping_proxy::members_proxy;
use super::super::object::add_member_names;
use super::super::patterns::Collection;
use super::super::support::{AttributeName, attribute_error, get, start_plain_set};
use super::{construct, subtype};
use crate::lang::python::containers::sort;

/// A class's `__qualname__`.
pub fn qualified_name<'v>(cx: &Context<'v>, class: Class) -> Str<'v> {
    let given = class.existing_annex(cx).and_then(|annex| annex.get_str(cx, "__qualname__"));
    given.and_then(Str::of).unwrap_or_else(|| class.name(cx))
}

/// A class's `__module__`. A front end that adopts one of the core's classes names its module in the annex.
pub fn module_name<'v>(cx: &Context<'v>, class: Class) -> Option<Value<'v>> {
    match class.definition(cx) {
        Some(definition) => {
            let adopter = class.existing_annex(cx).and_then(|annex| annex.get_str(cx, "__module__"));
            adopter.or_else(|| Some(*cx.name(definition.module_name())))
        }
        None => class.own_member(cx, cx.name("__module__")),
    }
}

/// A class's name as `repr` shows it: `module.qualname`, without `builtins.`.
pub fn full_name(cx: &mut Context, class: Class) -> Result<String> {
    Ok(match module_name(cx, class).and_then(Str::of).filter(|module| module.text() != "builtins") {
        Some(module) => format!("{module}.{}", qualified_name(cx, class)),
        None => class.name(cx).to_string(),
    })
}

/// Raises the error for making an instance of a class that has abstract methods.
pub fn refuse_abstract<'v>(cx: &mut Context<'v>, class: Class<'v>) -> Thrown {
    let names = get(cx, *class, "__abstractmethods__").and_then(|names| cx.list_of(names));
    let names = match names.and_then(|names| sort(cx, names, None, false).map(|()| names)) {
        Ok(names) => {
            names.items(cx).iter().filter_map(|&name| Some(format!("'{}'", Str::of(name)?))).collect::<Vec<_>>()
        }
        Err(thrown) => return thrown,
    };
    let (class, plural, names) = (class.name(cx), if names.len() > 1 { "s" } else { "" }, names.join(", "));
    cx.type_error(format!(
        "Can't instantiate abstract class {class} without an implementation for abstract method{plural} {names}"
    ))
}

#[natives]
impl TypeMethods {
    /// Gives an object's class, or makes a class from a name, bases and a namespace.
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, args: Args<'_, 'v>) -> Result<Value<'v>> {
        let is_type = cls.definition(cx) == Some(&classes::TYPE);
        match *args.positional() {
            [object] if is_type && args.keywords().is_empty() => Ok(*cx.class_of(object)),
            [_] if is_type => Err(cx.type_error("type() takes no keyword arguments")),
            [_, _, _] => construct::new_class(cx, cls, args),
            _ if is_type => Err(cx.type_error("type() takes 1 or 3 arguments")),
            ref given => {
                Err(cx.type_error(format!("type.__new__() takes exactly 3 arguments ({} given)", given.len())))
            }
        }
    }

    /// Checks the number of arguments.
    fn __init__<'v>(cx: &Context<'v>, _this: Class<'v>, args: Args<'_, 'v>) -> Result<()> {
        match args.positional().len() {
            1 if !args.keywords().is_empty() => Err(cx.type_error("type.__init__() takes no keyword arguments")),
            1 | 3 => Ok(()),
            _ => Err(cx.type_error("type.__init__() takes 1 or 3 arguments")),
        }
    }

    /// Makes an instance, with `__new__` and then `__init__`.
    #[intrinsic(Default)]
    fn __call__<'v>(cx: &mut Context<'v>, this: Class<'v>, args: Args<'_, 'v>) -> Result<Step<'v>> {
        cx.start_construct(this, args)
    }

    /// Stores a member.
    #[intrinsic(Default)]
    fn __setattr__<'v>(
        cx: &mut Context<'v>,
        this: Class<'v>,
        name: AttributeName<'v>,
        value: Value<'v>,
    ) -> Result<Step<'v>> {
        start_plain_set(cx, *this, name.0, Some(value))
    }

    /// Deletes a member.
    #[intrinsic(Default)]
    fn __delattr__<'v>(cx: &mut Context<'v>, this: Class<'v>, name: AttributeName<'v>) -> Result<Step<'v>> {
        start_plain_set(cx, *this, name.0, None)
    }

    /// Gives the namespace for a class body.
    fn __prepare__<'v>(cx: &Context<'v>, _cls: Class<'v>, _args: Args<'_, 'v>) -> Dict<'v> {
        Dict::new(cx)
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Class<'v>) -> Result<String> {
        Ok(format!("<class '{}'>", full_name(cx, this)?))
    }

    /// Tells whether an object's class descends from this one.
    #[intrinsic(Default)]
    fn __instancecheck__<'v>(cx: &mut Context<'v>, this: Class<'v>, instance: Value<'v>) -> Result<bool> {
        subtype::is_real_instance(cx, instance, this)
    }

    /// Tells whether a class descends from this one.
    #[intrinsic(Default)]
    fn __subclasscheck__<'v>(cx: &Context<'v>, this: Class<'v>, subclass: Value<'v>) -> Result<bool> {
        Ok(subtype::required_class(cx, subclass)?.is_subclass(cx, this))
    }

    /// Lists the class and its bases in the order in which they are searched.
    fn mro<'v>(cx: &Context<'v>, this: Class<'v>) -> Result<Vec<Class<'v>>> {
        this.default_order(cx)
    }

    /// Lists the living direct subclasses.
    fn __subclasses__<'v>(cx: &Context<'v>, this: Class<'v>) -> Vec<Class<'v>> {
        this.subclasses(cx)
    }

    /// Lists the names of the members of the class and of its bases.
    fn __dir__<'v>(cx: &mut Context<'v>, this: Class<'v>) -> Result<List<'v>> {
        let names = Dict::new(cx);
        add_member_names(cx, this, names)?;
        cx.list_of(*names)
    }
}

/// The value for an attribute that a built-in class does not take, and that cannot be deleted.
fn assignable<'v>(cx: &Context, class: Class, attribute: &str, value: Option<Value<'v>>) -> Result<Value<'v>> {
    let verb = if value.is_some() { "set" } else { "delete" };
    value.filter(|_| class.definition(cx).is_none()).ok_or_else(|| {
        cx.type_error(format!("cannot {verb} '{attribute}' attribute of immutable type '{}'", class.name(cx)))
    })
}

fn assignable_str<'v>(cx: &Context, class: Class, attribute: &str, value: Option<Value<'v>>) -> Result<Str<'v>> {
    let value = assignable(cx, class, attribute, value)?;
    Str::of(value).ok_or_else(|| {
        let (class, found) = (class.name(cx), cx.type_name(value));
        cx.type_error(format!("can only assign string to {class}.{attribute}, not '{found}'"))
    })
}

fn assign(cx: &mut Context, class: Class, attribute: &str, value: Option<Value>) -> Result<()> {
    let value = assignable(cx, class, attribute, value)?;
    class.set_member(cx, cx.name(attribute), value);
    Ok(())
}

/// The first of these members that a class that guest code defined has itself, bound to the class.
fn own<'v>(cx: &mut Context<'v>, class: Class, names: &[&str]) -> Result<Option<Value<'v>>> {
    let member = names.iter().find_map(|name| class.own_member(cx, cx.name(name)));
    let member = member.filter(|_| class.definition(cx).is_none());
    member.map(|member| cx.start_bind(member, None, class).and_then(|step| cx.finish(step))).transpose()
}

fn forget(cx: &mut Context, class: Class, names: &[&str]) -> bool {
    names.iter().filter_map(|name| class.remove_member(cx, cx.name(name))).count() > 0
}

fn refuse_built_in(cx: &mut Context, class: Class, attribute: &str) -> Result<()> {
    class.definition(cx).map_or(Ok(()), |_| Err(cx.missing_attribute(*class, cx.name(attribute))))
}

const ANNOTATIONS: &[&str] = &["__annotations__", "__annotations_cache__"];
const ANNOTATE: &[&str] = &["__annotate__", "__annotate_func__"];

#[natives]
impl TypeAttributes {
    #[getter]
    fn __name__<'v>(cx: &Context<'v>, this: Class<'v>) -> Str<'v> {
        this.name(cx)
    }

    #[setter]
    fn set___name__<'v>(cx: &mut Context<'v>, this: Class<'v>, name: Option<Value<'v>>) -> Result<()> {
        let name = construct::checked_name(cx, assignable_str(cx, this, "__name__", name)?)?;
        this.annex(cx).set_str(cx, "__qualname__", qualified_name(cx, this));
        this.set_name(cx, name);
        Ok(())
    }

    #[getter]
    fn __qualname__<'v>(cx: &Context<'v>, this: Class<'v>) -> Str<'v> {
        qualified_name(cx, this)
    }

    #[setter]
    fn set___qualname__<'v>(cx: &mut Context<'v>, this: Class<'v>, name: Option<Value<'v>>) -> Result<()> {
        let name = assignable_str(cx, this, "__qualname__", name)?;
        this.annex(cx).set_str(cx, "__qualname__", name);
        Ok(())
    }

    #[getter]
    fn __module__<'v>(cx: &Context<'v>, this: Class<'v>) -> Result<Value<'v>> {
        module_name(cx, this).ok_or_else(|| attribute_error(cx, "__module__"))
    }

    #[setter]
    fn set___module__<'v>(cx: &mut Context<'v>, this: Class<'v>, module: Option<Value<'v>>) -> Result<()> {
        assign(cx, this, "__module__", module).map(|()| _ = forget(cx, this, &["__firstlineno__"]))
    }

    #[getter]
    fn __doc__<'v>(cx: &mut Context<'v>, this: Class<'v>) -> Result<Option<Value<'v>>> {
        if this.definition(cx).is_some() {
            // Where the member is no string, it is the getter for its instances' documentation.
            return Ok(this.own_member(cx, cx.name("__doc__")).filter(|&doc| Str::exact(doc).is_some()));
        }
        own(cx, this, &["__doc__"])
    }

    #[setter]
    fn set___doc__<'v>(cx: &mut Context<'v>, this: Class<'v>, doc: Option<Value<'v>>) -> Result<()> {
        assign(cx, this, "__doc__", doc)
    }

    #[getter]
    fn __dict__<'v>(cx: &Context<'v>, this: Class<'v>) -> Value<'v> {
        members_proxy(cx, this)
    }

    #[getter]
    fn __mro__<'v>(cx: &Context<'v>, this: Class<'v>) -> Tuple<'v> {
        this.order(cx)
    }

    #[getter]
    fn __base__<'v>(cx: &Context<'v>, this: Class<'v>) -> Option<Class<'v>> {
        this.widest_base(cx)
    }

    #[getter]
    fn __bases__<'v>(cx: &Context<'v>, this: Class<'v>) -> Tuple<'v> {
        this.bases(cx)
    }

    #[setter]
    fn set___bases__<'v>(cx: &mut Context<'v>, this: Class<'v>, bases: Option<Value<'v>>) -> Result<()> {
        let (bases, name) = (assignable(cx, this, "__bases__", bases)?, this.name(cx));
        let bases = match Tuple::of(bases).map(Tuple::items) {
            None => Err(format!("can only assign tuple to {name}.__bases__, not {}", cx.type_name(bases))),
            Some([]) => Err(format!("can only assign non-empty tuple to {name}.__bases__, not ()")),
            Some(bases) => {
                (bases.iter().map(|&base| Class::exact(base).ok_or(base)).collect::<std::result::Result<Vec<_>, _>>())
                    .map_err(|odd| format!("{name}.__bases__ must be tuple of classes, not '{}'", cx.type_name(odd)))
            }
        };
        let bases = bases.map_err(|complaint| cx.type_error(complaint))?;
        this.set_bases(cx, &bases)?;
        construct::apply_custom_order(cx, this)
    }

    /// The bits of CPython's type flags that mean something here.
    #[getter]
    fn __flags__<'v>(cx: &Context<'v>, this: Class<'v>) -> i64 {
        let definition = this.definition(cx);
        let (is_immutable, is_base) = (definition.is_some(), !definition.is_some_and(ClassDef::is_sealed));
        let flags = [(is_immutable, 8), (!is_immutable, 9), (is_base, 10), (this.is_abstract(cx), 20)];
        let collection = Collection::of(cx, this).map_or(0, |kind| kind as i64);
        flags.into_iter().fold(collection, |flags, (is_set, bit)| flags | i64::from(is_set) << bit)
    }

    #[getter]
    fn __abstractmethods__<'v>(cx: &mut Context<'v>, this: Class<'v>) -> Result<Value<'v>> {
        own(cx, this, &["__abstractmethods__"])?.ok_or_else(|| attribute_error(cx, "__abstractmethods__"))
    }

    #[setter]
    fn set___abstractmethods__<'v>(cx: &mut Context<'v>, this: Class<'v>, names: Option<Value<'v>>) -> Result<()> {
        let is_abstract = names.map_or(Ok(false), |names| cx.is_true(names))?;
        if names.is_some() || this.definition(cx).is_some() {
            assign(cx, this, "__abstractmethods__", names)?;
        } else if !forget(cx, this, &["__abstractmethods__"]) {
            return Err(attribute_error(cx, "__abstractmethods__"));
        }
        this.set_abstract(cx, is_abstract);
        Ok(())
    }

    #[getter]
    fn __type_params__<'v>(cx: &mut Context<'v>, this: Class<'v>) -> Result<Value<'v>> {
        Ok(own(cx, this, &["__type_params__"])?.unwrap_or_else(|| *Tuple::new(cx, &[])))
    }

    #[setter]
    fn set___type_params__<'v>(cx: &mut Context<'v>, this: Class<'v>, parameters: Option<Value<'v>>) -> Result<()> {
        assign(cx, this, "__type_params__", parameters)
    }

    #[getter]
    fn __annotations__<'v>(cx: &mut Context<'v>, this: Class<'v>) -> Result<Value<'v>> {
        refuse_built_in(cx, this, "__annotations__")?;
        if let Some(known) = own(cx, this, ANNOTATIONS)? {
            return Ok(known);
        }
        let annotate = get(cx, *this, "__annotate__")?;
        let annotations = evaluate(cx, Some(annotate))?;
        assign(cx, this, "__annotations_cache__", Some(annotations)).map(|()| annotations)
    }

    #[setter]
    fn set___annotations__<'v>(cx: &mut Context<'v>, this: Class<'v>, annotations: Option<Value<'v>>) -> Result<()> {
        assignable(cx, this, "__annotations__", Some(Value::NONE))?;
        if annotations.is_some() {
            let is_explicit = this.own_member(cx, cx.name(ANNOTATIONS[0])).is_some();
            assign(cx, this, ANNOTATIONS[usize::from(!is_explicit)], annotations)?;
        } else if !forget(cx, this, ANNOTATIONS) {
            return Err(attribute_error(cx, "__annotations__"));
        }
        forget(cx, this, ANNOTATE);
        Ok(())
    }

    #[getter]
    fn __annotate__<'v>(cx: &mut Context<'v>, this: Class<'v>) -> Result<Option<Value<'v>>> {
        refuse_built_in(cx, this, "__annotate__")?;
        own(cx, this, ANNOTATE)
    }

    #[setter]
    fn set___annotate__<'v>(cx: &mut Context<'v>, this: Class<'v>, annotate: Option<Value<'v>>) -> Result<()> {
        let annotate = required_annotate(cx, annotate)?;
        assign(cx, this, "__annotate_func__", Some(annotate))?;
        if !annotate.is_none() {
            forget(cx, this, &["__annotations_cache__"]);
        }
        Ok(())
    }
}
