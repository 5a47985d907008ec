//! Small pieces that the whole area uses.

use heddle::*;

use crate::lang::python::builtins;

/// An argument that names an attribute.
#[derive(Clone, Copy)]
pub struct AttributeName<'v>(pub Name<'v>);

impl<'v> FromValue<'v> for AttributeName<'v> {
    fn expected() -> &'static str {
        "str"
    }

    #[inline]
    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        match Str::of(value) {
            Some(name) => Ok(Some(Self(cx.intern(name)))),
            None => Err(cx.type_error(format!("attribute name must be string, not '{}'", cx.type_name(value)))),
        }
    }
}

/// `object.name`.
pub fn get<'v>(cx: &mut Context<'v>, object: Value, name: &str) -> Result<Value<'v>> {
    cx.get_attr(object, cx.name(name))
}

/// `object.name`, if there is one.
pub fn find<'v>(cx: &mut Context<'v>, object: Value, name: &str) -> Result<Option<Value<'v>>> {
    cx.find_attr(object, cx.name(name))
}

/// `object.name = value`.
pub fn set(cx: &mut Context, object: Value, name: &str, value: Value) -> Result<()> {
    cx.set_attr(object, cx.name(name), value)
}

/// Whether an object has this attribute, and it is true.
pub fn has_flag(cx: &mut Context, object: Value, name: &str) -> Result<bool> {
    find(cx, object, name)?.map_or(Ok(false), |flag| cx.is_true(flag))
}

pub fn attribute_error(cx: &Context, message: impl AsRef<text::Text>) -> Thrown {
    cx.error(&classes::ATTRIBUTE_ERROR, message)
}

pub fn runtime_error(cx: &Context, message: impl AsRef<text::Text>) -> Thrown {
    cx.error(&classes::RUNTIME_ERROR, message)
}

/// The address that a `repr` shows.
pub fn address(value: Value) -> String {
    format!("{:#x}", value.identity())
}

/// What a comparison method returns, given its answer if the other operand suits it.
pub fn verdict<'v>(answer: Option<bool>) -> Value<'v> {
    answer.map_or(Value::NOT_IMPLEMENTED, Value::bool)
}

/// The items of a tuple, or else the value alone: how a subscript gives several arguments.
pub fn subscripts<'v>(cx: &Context<'v>, key: Value<'v>) -> Tuple<'v> {
    Tuple::exact(key).unwrap_or_else(|| Tuple::new(cx, &[key]))
}

/// The string that is being given to an attribute that takes nothing else.
pub fn required_str<'v>(cx: &Context, attribute: &str, value: Option<Value<'v>>) -> Result<Value<'v>> {
    let string = value.filter(|&value| Str::of(value).is_some());
    string.ok_or_else(|| cx.type_error(format!("{attribute} must be set to a string object")))
}

/// The globals of the guest function that is calling a native.
pub fn caller_globals<'v>(cx: &Context<'v>) -> Option<Dict<'v>> {
    cx.caller(0).map(|caller| caller.function.code(cx).globals())
}

/// The name of the module whose code is calling a native.
pub fn caller_module<'v>(cx: &Context<'v>) -> Option<Value<'v>> {
    caller_globals(cx)?.get_str(cx, "__name__")
}

/// The dict that a VM keeps under a key.
pub fn stored_dict<'v>(cx: &Context<'v>, key: &'static Key) -> Dict<'v> {
    cx.stored(key).and_then(Dict::exact).unwrap_or_else(|| {
        let dict = Dict::new(cx);
        cx.store(key, *dict);
        dict
    })
}

/// A native of a table, as a value.
pub fn native<'v>(cx: &Context<'v>, table: &'static [NativeDef], name: &str) -> Native<'v> {
    let definition = table.iter().find(|native| native.signature.name == name).expect("the table has it");
    Native::new(cx, definition, Value::NONE)
}

/// The arguments of a descriptor's `__get__`: the instance, if any, and the class.
pub fn binding_target<'v>(
    cx: &Context<'v>,
    object: Value<'v>,
    owner: Option<Value<'v>>,
) -> Result<(Option<Value<'v>>, Value<'v>)> {
    match (object.some(), owner) {
        (None, None) => Err(cx.type_error("__get__(None, None) is invalid")),
        (instance, owner) => Ok((instance, owner.unwrap_or_else(|| *cx.class_of(object)))),
    }
}

/// Starts to read an attribute as the default `__getattribute__` does.
pub fn start_plain_get<'v>(cx: &mut Context<'v>, object: Value, name: Name) -> Result<Step<'v>> {
    match cx.start_default_get(object, name)? {
        step if is_missing(step) => Err(cx.missing_attribute(object, name)),
        step => Ok(step),
    }
}

/// Starts to store or delete an attribute as the default `__setattr__` and `__delattr__` do.
pub fn start_plain_set<'v>(cx: &mut Context<'v>, object: Value, name: Name, value: Option<Value>) -> Result<Step<'v>> {
    let step = cx.start_default_set(object, name, value);
    then_none(cx, step)
}

/// Whether a search for an attribute has ended with nothing.
pub fn is_missing(step: Step) -> bool {
    step.value().is_some_and(|value| value.is(Value::UNBOUND))
}

/// Discards the result of a step.
pub fn then_none<'v>(cx: &mut Context<'v>, step: Result<Step<'v>>) -> Result<Step<'v>> {
    step.then(cx, &[], |_, outcome, _| outcome.map(|_| Step::done(Value::NONE)))
}

/// The `__reduce__` of whatever is rebuilt by reading an attribute.
pub fn reduce_to_getattr<'v>(cx: &mut Context<'v>, object: Value, name: Value) -> Value<'v> {
    (builtins(cx).get_str(cx, "getattr"), (object, name)).into_value(cx)
}
