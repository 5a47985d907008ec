//! Natives as objects: built-in functions and methods, bound or not.

use heddle::*;

use super::super::class::qualified_name;
use super::super::support::{address, binding_target, reduce_to_getattr, verdict};
use crate::lang::python::system::import_module;

/// Whether CPython would reach the method through a slot of its class, and so show it differently.
fn is_special(native: Native) -> bool {
    let ordinary = ["__reduce__", "__reduce_ex__", "__getstate__", "__format__", "__sizeof__", "__dir__", "__round__"];
    native.definition().role == Role::Method && native.name().starts_with("__") && !ordinary.contains(&native.name())
}

/// What a native is bound to, or else the class that it belongs to.
fn holder(native: Native) -> Option<Value> {
    native.receiver().filter(|_| !native.is_closure()).or_else(|| Class::exact(native.owner()).map(|class| *class))
}

#[natives]
impl NativeMembers {
    fn __reduce__<'v>(cx: &mut Context<'v>, this: Native<'v>) -> Value<'v> {
        let name = *cx.name(this.name());
        holder(this).map_or(name, |holder| reduce_to_getattr(cx, holder, name))
    }

    #[getter]
    fn __name__<'v>(this: Native<'v>) -> &'v str {
        this.name()
    }

    #[getter]
    fn __qualname__(cx: &Context, this: Native) -> String {
        let class = holder(this).map(|holder| Class::exact(holder).unwrap_or_else(|| cx.class_of(holder)));
        class.map_or_else(|| this.name().to_owned(), |class| format!("{}.{}", qualified_name(cx, class), this.name()))
    }

    #[getter]
    fn __doc__(this: Native) -> Option<&'static str> {
        Some(this.definition().doc).filter(|doc| !doc.is_empty())
    }
}

#[natives]
impl BuiltinMembers {
    fn __repr__(cx: &Context, this: Native) -> String {
        let Some(holder) = holder(this) else { return format!("<built-in function {}>", this.name()) };
        let holder = format!("{} object at {}", cx.type_name(holder), address(holder));
        match is_special(this) {
            true => format!("<method-wrapper '{}' of {holder}>", this.name()),
            false => format!("<built-in method {} of {holder}>", this.name()),
        }
    }

    fn __eq__<'v>(this: Native<'v>, other: Value<'v>) -> Value<'v> {
        let key = |native: Native| {
            (std::ptr::from_ref(native.definition().signature), native.receiver().or(holder(native)).map(Value::bits))
        };
        verdict(Native::exact(other).map(|other| key(this) == key(other)))
    }

    fn __hash__(this: Native) -> i64 {
        std::ptr::from_ref(this.definition().signature).addr() as i64 ^ holder(this).map_or(0, Context::identity_hash)
    }

    #[getter]
    fn __self__<'v>(cx: &mut Context<'v>, this: Native<'v>) -> Result<Option<Value<'v>>> {
        match (holder(this), Str::exact(this.owner())) {
            (None, Some(module)) => import_module(cx, &module.to_string()).map(Some),
            (holder, _) => Ok(holder),
        }
    }

    #[getter]
    fn __module__(this: Native) -> Option<Str> {
        Str::exact(this.owner())
    }
}

#[natives]
impl UnboundMembers {
    fn __repr__(cx: &Context, this: Native) -> String {
        let class = Class::exact(this.owner()).map_or_else(|| cx.str("object"), |class| class.name(cx));
        format!("<{} '{}' of '{class}' objects>", if is_special(this) { "slot wrapper" } else { "method" }, this.name())
    }

    /// Binds the method.
    fn __get__<'v>(
        cx: &Context<'v>,
        this: Native<'v>,
        object: Value<'v>,
        owner: OrNone<Value<'v>>,
    ) -> Result<Value<'v>> {
        let (object, class) = binding_target(cx, object, owner.0)?;
        let receiver = if this.definition().role == Role::ClassMethod { Some(class) } else { object };
        let bind =
            |receiver| if this.is_closure() { *Method::new(cx, *this, receiver) } else { *this.bind(cx, receiver) };
        Ok(receiver.map_or(*this, bind))
    }

    #[getter]
    fn __objclass__(this: Native) -> Value {
        this.owner()
    }
}
