//! `object`: what every class inherits.

use heddle::*;

use super::class::{full_name, qualified_name};
use super::reduce::slot_names;
use super::support::{AttributeName, address, find, start_plain_get, start_plain_set, verdict};
use crate::lang::python::text::start_str;

/// The bytes of an object's header and its first word.
const BASE_SIZE: usize = 16;

#[natives]
impl ObjectMembers {
    /// Makes an instance of a class.
    #[intrinsic(Default)]
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, args: Args<'_, 'v>) -> Result<Instance<'v>> {
        if !args.is_empty() && cls.overridden(cx, Special::New).is_some() {
            return Err(cx.type_error("object.__new__() takes exactly one argument (the type to instantiate)"));
        } else if !args.is_empty() && cls.overridden(cx, Special::Init).is_none() {
            return Err(cx.type_error(format!("{}() takes no arguments", cls.name(cx))));
        }
        cx.new_object(cls)
    }

    /// Prepares a new instance.
    #[intrinsic(Default)]
    fn __init__<'v>(cx: &Context<'v>, this: Value<'v>, args: Args<'_, 'v>) -> Result<()> {
        if args.is_empty() {
            return Ok(());
        }
        let culprit = match (cx.overridden(this, Special::Init), cx.overridden(this, Special::New)) {
            (Some(_), _) => cx.str("object"),
            (None, None) => cx.short_type_name(this),
            (None, Some(_)) => return Ok(()),
        };
        Err(cx.type_error(format!("{culprit}.__init__() takes exactly one argument (the instance to initialize)")))
    }

    /// Gives `repr(self)`.
    fn __repr__<'v>(cx: &mut Context<'v>, this: Value<'v>) -> Result<String> {
        Ok(format!("<{} object at {}>", full_name(cx, cx.class_of(this))?, address(this)))
    }

    /// Gives `str(self)`.
    fn __str__<'v>(cx: &mut Context<'v>, this: Value<'v>) -> Result<Step<'v>> {
        cx.start_special(this, Special::Repr, &[])?.map_or_else(|| Self::__repr__(cx, this).into_step(cx), Ok)
    }

    /// Gives `str(self)`, for an empty specification.
    fn __format__<'v>(cx: &mut Context<'v>, this: Value<'v>, specification: Str<'v>) -> Result<Step<'v>> {
        if specification.count() > 0 {
            let class = cx.type_name(this);
            return Err(cx.type_error(format!("unsupported format string passed to {class}.__format__")));
        }
        start_str(cx, this)
    }

    /// Gives `hash(self)`.
    #[intrinsic(Default)]
    fn __hash__(this: Value) -> i64 {
        Context::identity_hash(this)
    }

    /// Gives `self == other`.
    #[intrinsic(Default)]
    fn __eq__<'v>(this: Value<'v>, other: Value<'v>) -> Value<'v> {
        verdict(this.is(other).then_some(true))
    }

    /// Gives the opposite of `__eq__`.
    fn __ne__<'v>(cx: &mut Context<'v>, this: Value<'v>, other: Value<'v>) -> Result<Step<'v>> {
        let equal = cx.start_special(this, Special::Eq, &[other])?.unwrap_or(Step::done(Value::NOT_IMPLEMENTED));
        Ok(equal).then(cx, &[], |cx, equal, _| match equal? {
            equal if equal.is(Value::NOT_IMPLEMENTED) => Ok(Step::done(equal)),
            equal => (!cx.is_true(equal)?).into_step(cx),
        })
    }

    /// Declines `self < other`.
    #[intrinsic(Default)]
    fn __lt__<'v>(_this: Value<'v>, _other: Value<'v>) -> Value<'v> {
        Value::NOT_IMPLEMENTED
    }

    /// Declines `self <= other`.
    #[intrinsic(Default)]
    fn __le__<'v>(_this: Value<'v>, _other: Value<'v>) -> Value<'v> {
        Value::NOT_IMPLEMENTED
    }

    /// Declines `self > other`.
    #[intrinsic(Default)]
    fn __gt__<'v>(_this: Value<'v>, _other: Value<'v>) -> Value<'v> {
        Value::NOT_IMPLEMENTED
    }

    /// Declines `self >= other`.
    #[intrinsic(Default)]
    fn __ge__<'v>(_this: Value<'v>, _other: Value<'v>) -> Value<'v> {
        Value::NOT_IMPLEMENTED
    }

    /// Reads an attribute.
    #[intrinsic(Default)]
    fn __getattribute__<'v>(cx: &mut Context<'v>, this: Value<'v>, name: AttributeName<'v>) -> Result<Step<'v>> {
        start_plain_get(cx, this, name.0)
    }

    /// Stores an attribute.
    #[intrinsic(Default)]
    fn __setattr__<'v>(
        cx: &mut Context<'v>,
        this: Value<'v>,
        name: AttributeName<'v>,
        value: Value<'v>,
    ) -> Result<Step<'v>> {
        refuse_class(cx, this, "__setattr__")?;
        start_plain_set(cx, this, name.0, Some(value))
    }

    /// Deletes an attribute.
    #[intrinsic(Default)]
    fn __delattr__<'v>(cx: &mut Context<'v>, this: Value<'v>, name: AttributeName<'v>) -> Result<Step<'v>> {
        refuse_class(cx, this, "__delattr__")?;
        start_plain_set(cx, this, name.0, None)
    }

    /// Lists the names of its attributes and of its class's.
    fn __dir__<'v>(cx: &mut Context<'v>, this: Value<'v>) -> Result<List<'v>> {
        let own = find(cx, this, "__dict__")?.and_then(Dict::of);
        let names = own.map_or(Ok(Dict::new(cx)), |own| own.copy(cx))?;
        if let Some(class) = find(cx, this, "__class__")?.and_then(Class::exact) {
            add_member_names(cx, class, names)?;
        }
        cx.list_of(*names)
    }

    /// Estimates the bytes that the object itself takes.
    fn __sizeof__<'v>(cx: &Context<'v>, this: Value<'v>) -> usize {
        let payload = this.payload();
        let is_text = Str::exact(payload).is_some() || Bytes::exact(payload).is_some();
        let item_size = if is_text || ByteArray::exact(payload).is_some() { 1 } else { size_of::<Value>() };
        BASE_SIZE + cx.primitive_len(payload).filter(|_| Range::exact(payload).is_none()).unwrap_or(0) * item_size
    }

    /// Is called for each new subclass, and does nothing.
    fn __init_subclass__<'v>(cx: &Context<'v>, cls: Class<'v>, args: Args<'_, 'v>) -> Result<()> {
        let complaint = match args.positional().len() {
            _ if args.is_empty() => return Ok(()),
            given if args.keywords().is_empty() => format!("no arguments ({given} given)"),
            _ => "no keyword arguments".to_owned(),
        };
        Err(cx.type_error(format!("{}.__init_subclass__() takes {complaint}", qualified_name(cx, cls))))
    }

    /// Leaves `issubclass` to its usual rules.
    fn __subclasshook__<'v>(_cls: Class<'v>, _subclass: Value<'v>) -> Value<'v> {
        Value::NOT_IMPLEMENTED
    }

    /// The object's class.
    #[getter]
    fn __class__<'v>(cx: &Context<'v>, this: Value<'v>) -> Class<'v> {
        cx.class_of(this)
    }

    #[setter]
    fn set___class__<'v>(cx: &mut Context<'v>, this: Value<'v>, class: Option<Value<'v>>) -> Result<()> {
        let class = class.ok_or_else(|| cx.type_error("can't delete __class__ attribute"))?;
        let Some(class) = Class::exact(class) else {
            let found = cx.type_name(class);
            return Err(cx.type_error(format!("__class__ must be set to a class, not '{found}' object")));
        };
        let slots = |class| slot_names(cx, class).iter().map(|name| name.bits()).collect::<Vec<_>>();
        let is_mutable = |class: Class| class.definition(cx).is_none_or(|built_in| built_in.module_name() == "abc");
        match (Instance::exact(this), Class::exact(this)) {
            (Some(_), _) if slots(cx.class_of(this)) != slots(class) => {
                let (new, old) = (class.name(cx), cx.type_name(this));
                Err(cx.type_error(format!("__class__ assignment: '{new}' object layout differs from '{old}'")))
            }
            (Some(instance), _) => instance.set_class(cx, class),
            (_, Some(this)) if is_mutable(cx.class_of(*this)) && is_mutable(class) => this.set_metaclass(cx, class),
            _ => Err(cx.type_error("__class__ assignment only supported for mutable types or ModuleType subclasses")),
        }
    }
}

/// A class's attributes are for the methods of `type` to change.
fn refuse_class(cx: &Context, object: Value, method: &str) -> Result<()> {
    let refusal = |_| Err(cx.type_error(format!("can't apply this {method} to {} object", cx.type_name(object))));
    Class::exact(object).map_or(Ok(()), refusal)
}

/// Makes the names of all a class's members keys of a dict.
pub fn add_member_names(cx: &mut Context, class: Class, names: Dict) -> Result<()> {
    class.ancestry(cx).try_for_each(|ancestor| {
        cx.poll()?;
        cx.scope(|cx| {
            ancestor.own_members(cx).into_iter().try_for_each(|(name, _)| names.insert(cx, name, Value::NONE))
        })
    })
}

/// The dict that is being given to `__dict__`.
pub fn required_dict<'v>(cx: &Context, value: Value<'v>) -> Result<Original<'v, Dict<'v>>> {
    let refusal = || cx.type_error(format!("__dict__ must be set to a dictionary, not a '{}'", cx.type_name(value)));
    Dict::of(value).map(|dict| Original(dict, value)).ok_or_else(refusal)
}

/// An instance as the holder of attributes, even if it wraps a built-in value.
pub struct Holder<'v>(pub Instance<'v>);

impl<'v> FromValue<'v> for Holder<'v> {
    fn expected() -> &'static str {
        "object"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        Ok(Instance::exact(value).filter(|_| cx.class_of(value).has_attributes(cx)).map(Self))
    }
}

/// `__dict__`, for a class whose instances take any attribute.
#[natives]
impl AttributeDict {
    /// The object's own attributes.
    #[getter]
    fn __dict__<'v>(cx: &mut Context<'v>, this: Holder<'v>) -> Value<'v> {
        this.0.dict(cx)
    }

    #[setter]
    fn set___dict__<'v>(cx: &mut Context<'v>, this: Holder<'v>, dict: Option<Value<'v>>) -> Result<()> {
        let dict = required_dict(cx, dict.unwrap_or_else(|| *Dict::new(cx)))?;
        this.0.set_dict(cx, dict);
        Ok(())
    }
}
