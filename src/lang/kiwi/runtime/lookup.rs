//! Finding the methods that `LoadMethod` does not: private ones, `new`, and those that packages add to types.

use heddle::*;

use super::errors::undefined_function;
use super::{globals, package, program_globals, structs};
use crate::lang::kiwi::compile::{INITIALIZER, Traits, private_name};
use crate::lang::kiwi::methods;
use crate::lang::kiwi::value::{Type, View, raise, view};

/// A member as something to call without the receiver.
fn bound<'v>(cx: &mut Context<'v>, member: Value<'v>, receiver: Value<'v>) -> Result<Value<'v>> {
    if let Some(wrapper) = StaticMethod::of(cx, member) {
        return Ok(wrapper.function(cx));
    }
    let receiver = match Class::exact(receiver) {
        // Called on its struct, an ordinary method gets a blank instance.
        Some(class) if Function::exact(member).is_some() => *cx.new_object(class)?,
        _ => receiver,
    };
    Ok(*Method::new(cx, member, receiver))
}

/// A member that is a method. Classes have a few others.
fn method_of<'v>(cx: &Context<'v>, class: Class, name: Name) -> Option<Value<'v>> {
    class.lookup(cx, name).filter(|&member| cx.is_callable(member) || StaticMethod::of(cx, member).is_some())
}

fn private_method<'v>(cx: &Context<'v>, class: Class, name: Name) -> Option<Value<'v>> {
    method_of(cx, class, cx.name(private_name(&name.to_string())))
}

pub(super) fn has_method(cx: &Context, receiver: Value, name: Name) -> bool {
    let class = structs::struct_of(cx, receiver);
    name.text() == "new" || method_of(cx, class, name).or_else(|| private_method(cx, class, name)).is_some()
}

/// What `receiver.name(…)` calls.
pub(in crate::lang::kiwi) fn bound_method<'v>(
    cx: &mut Context<'v>,
    receiver: Value<'v>,
    name: Name<'v>,
) -> Result<Value<'v>> {
    let own = Class::exact(receiver).and_then(|class| method_of(cx, class, name));
    let own = own.filter(|&member| Native::exact(member).is_none());
    match own.or_else(|| method_of(cx, cx.class_of(receiver), name)) {
        Some(member) => bound(cx, member, receiver),
        None => missing_method(cx, receiver, name),
    }
}

pub(super) fn missing_method<'v>(cx: &mut Context<'v>, receiver: Value<'v>, name: Name<'v>) -> Result<Value<'v>> {
    match view(cx, receiver) {
        View::Object(_) | View::Struct(_) => struct_method(cx, receiver, name),
        _ if let Some(handle) = package::Handle::of(cx, receiver) => {
            handle.member(cx, name)?.ok_or_else(|| undefined_function(cx, name))
        }
        _ => extension(cx, receiver, name),
    }
}

fn struct_method<'v>(cx: &mut Context<'v>, receiver: Value<'v>, name: Name<'v>) -> Result<Value<'v>> {
    let class = structs::struct_of(cx, receiver);
    if name.text() == "new" {
        return Ok(*class);
    } else if let Some(member) = method_of(cx, class, name) {
        return bound(cx, member, receiver);
    }
    let Some(member) = private_method(cx, class, name) else {
        let is_builtin = methods::is_builtin(name.text()) && Instance::exact(receiver).is_some();
        return Err(if is_builtin {
            methods::wrong_receiver(cx, receiver, name.text())
        } else {
            unimplemented_method(cx, class, name)
        });
    };
    let caller = cx.caller(0).map(|caller| Traits::of(caller.function.code(cx).bytecode()).owner());
    if class.ancestry(cx).any(|class| Some(class.name(cx).text()) == caller) {
        return bound(cx, member, receiver);
    }
    let message = format!("The method `{name}` is private to the struct `{}`.", class.name(cx));
    Err(raise(cx, "InvalidContextError", message))
}

pub(super) fn unimplemented_method(cx: &Context, class: Class, name: impl std::fmt::Display) -> Thrown {
    raise(cx, "UnimplementedMethodError", format!("Struct `{}` has an unimplemented method `{name}`", class.name(cx)))
}

/// For each function that has been made a method of a type, by its full name, the class and the method's name.
fn extensions<'v>(cx: &Context<'v>) -> Dict<'v> {
    static EXTENSIONS: Key = Key::new();
    cx.stored_dict(&EXTENSIONS)
}

/// A function of the package that is named after the receiver's type. It becomes a member of the
/// class, so that sites can cache it.
fn extension<'v>(cx: &mut Context<'v>, receiver: Value<'v>, name: Name<'v>) -> Result<Value<'v>> {
    let package = Type::of(cx, receiver).name();
    let full_name = format!("{}::{name}", if package == "null" { "none" } else { package });
    let function =
        globals::find_global(cx, program_globals(cx), &full_name)?.filter(|&function| cx.is_callable(function));
    let function = function.ok_or_else(|| match methods::is_builtin(name.text()) {
        true => methods::wrong_receiver(cx, receiver, name.text()),
        false => undefined_function(cx, name),
    })?;
    let binds = Native::exact(function)
        .map_or(Function::exact(function).is_some(), |native| native.definition().role == Role::Method);
    if binds {
        let class = cx.class_of(receiver);
        class.set_member(cx, name, function);
        extensions(cx).set_str(cx, full_name, (class, name));
    }
    Ok(*Method::new(cx, function, receiver))
}

/// Takes the packages' functions out of the classes again, since a package may have replaced one.
pub(super) fn forget_extensions(cx: &mut Context) {
    while let Some((_, place)) = extensions(cx).pop(cx) {
        if let &[class, name] = Tuple::from_slot(place).items() {
            Class::from_slot(class).remove_member(cx, Name::from_slot(name));
        }
    }
}

#[natives]
impl Lookups {
    fn method<'v>(cx: &mut Context<'v>, receiver: Value<'v>, name: Name<'v>) -> Result<Value<'v>> {
        bound_method(cx, receiver, name)
    }

    fn super_method<'v>(
        cx: &mut Context<'v>,
        owner: Class<'v>,
        receiver: Value<'v>,
        name: Name<'v>,
    ) -> Result<Value<'v>> {
        let fail = |cx: &Context, message: String| raise(cx, "RuntimeError", message);
        let Some(base) = owner.direct_bases(cx).pop().filter(|base| base.definition(cx).is_none()) else {
            return Err(fail(cx, format!("Struct '{}' has no base struct; cannot call super.", owner.name(cx))));
        };
        let member = method_of(cx, base, if name.text() == "new" { cx.name(INITIALIZER) } else { name });
        match member.or_else(|| private_method(cx, base, name)) {
            Some(member) => bound(cx, member, receiver),
            None => Err(fail(cx, format!("Method '{name}' not found in base of '{}'.", owner.name(cx)))),
        }
    }

    /// What `@@` is outside a method. With no instance, every static reads as null.
    fn struct_of<'v>(cx: &Context<'v>, receiver: Value<'v>) -> Value<'v> {
        if receiver.is_none() { *Dict::new(cx) } else { *structs::struct_of(cx, receiver) }
    }
}
