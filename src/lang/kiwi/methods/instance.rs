//! The methods that reach an instance's fields by name.

use heddle::text::Text;
use heddle::*;

use super::wrong_receiver;
use crate::lang::kiwi::value::{View, raise, view};

/// Every class inherits these methods, but only the instances of structs have them.
fn receiver<'v>(cx: &Context, this: Value<'v>, method: &str) -> Result<Instance<'v>> {
    match view(cx, this) {
        View::Object(instance) => Ok(instance),
        _ => Err(wrong_receiver(cx, this, Text::new(method))),
    }
}

pub(super) fn shallow_copy<'v>(cx: &mut Context<'v>, instance: Instance) -> Result<Value<'v>> {
    let copy = cx.new_object(cx.class_of(*instance))?;
    for (name, value) in instance.attributes(cx) {
        copy.set(cx, Name::from_slot(name), value)?;
    }
    Ok(*copy)
}

#[natives]
impl Instances {
    fn keys<'v>(cx: &Context<'v>, this: Value) -> Result<Vec<Value<'v>>> {
        Ok(receiver(cx, this, "keys")?.attributes(cx).into_iter().map(|(name, _)| name).collect())
    }

    fn values<'v>(cx: &Context<'v>, this: Value) -> Result<Vec<Value<'v>>> {
        Ok(receiver(cx, this, "values")?.attributes(cx).into_iter().map(|(_, value)| value).collect())
    }

    /// The name may have its `@`.
    fn has_key(cx: &Context, this: Value, key: Value) -> Result<bool> {
        let instance = receiver(cx, this, "has_key")?;
        let name = field_name(cx, "has_key", key)?.text();
        Ok(instance.get(cx, cx.name(name.slice(usize::from(name.as_bytes().starts_with(b"@"))..))).is_some())
    }

    fn get<'v>(cx: &Context<'v>, this: Value, key: Value, default: Option<Value<'v>>) -> Result<Option<Value<'v>>> {
        Ok(receiver(cx, this, "get")?.get(cx, field_name(cx, "get", key)?).or(default))
    }

    /// Changes a field that exists.
    fn set(cx: &mut Context, this: Value, key: Value, value: Value) -> Result<()> {
        let (instance, name) = (receiver(cx, this, "set")?, field_name(cx, "set", key)?);
        match instance.get(cx, name) {
            Some(_) => instance.set(cx, name, value),
            None => Err(raise(cx, "VariableUndefinedError", format!("The variable has not been declared: '{name}'"))),
        }
    }
}

fn field_name<'v>(cx: &Context<'v>, method: &str, key: Value) -> Result<Name<'v>> {
    let name = Str::exact(key).map(|key| cx.intern(key));
    name.ok_or_else(|| crate::lang::kiwi::value::wrong_parameter(cx, method, 0, "String", key))
}
