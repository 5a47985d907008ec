//! Bound methods.

use heddle::*;

use super::super::support::{AttributeName, find, get, reduce_to_getattr, verdict};
use crate::lang::python::text::repr;

#[natives]
impl MethodMembers {
    /// Binds a callable to an object.
    fn __new__<'v>(cx: &Context<'v>, _cls: Class<'v>, function: Value<'v>, instance: Value<'v>) -> Result<Method<'v>> {
        if !cx.is_callable(function) {
            Err(cx.type_error("first argument must be callable"))
        } else if instance.is_none() {
            Err(cx.type_error("instance must not be None"))
        } else {
            Ok(Method::new(cx, function, instance))
        }
    }

    /// Reads an attribute of the function.
    fn __getattr__<'v>(cx: &mut Context<'v>, this: Method<'v>, name: AttributeName<'v>) -> Result<Step<'v>> {
        cx.start_get_attr(this.function(cx), name.0)
    }

    /// Gives the method, which is bound already.
    fn __get__<'v>(this: Method<'v>, _object: Value<'v>, _owner: Option<Value<'v>>) -> Method<'v> {
        this
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Method<'v>) -> Result<String> {
        let function = this.function(cx);
        let name = find(cx, function, "__qualname__")?
            .map_or_else(|| find(cx, function, "__name__"), |name| Ok(Some(name)))?;
        let name = name.and_then(Str::of).unwrap_or_else(|| cx.str("?"));
        Ok(format!("<bound method {name} of {}>", repr(cx, this.receiver(cx))?))
    }

    fn __eq__<'v>(cx: &mut Context<'v>, this: Method<'v>, other: Value<'v>) -> Result<Value<'v>> {
        let Some(other) = Method::exact(other) else { return Ok(verdict(None)) };
        Ok(Value::bool(
            this.receiver(cx).is(other.receiver(cx)) && cx.same_or_equal(this.function(cx), other.function(cx))?,
        ))
    }

    fn __hash__<'v>(cx: &mut Context<'v>, this: Method<'v>) -> Result<i64> {
        Ok(cx.hash(this.function(cx))? ^ Context::identity_hash(this.receiver(cx)))
    }

    fn __reduce__<'v>(cx: &mut Context<'v>, this: Method<'v>) -> Result<Value<'v>> {
        let name = get(cx, this.function(cx), "__name__")?;
        Ok(reduce_to_getattr(cx, this.receiver(cx), name))
    }

    /// The callable that is bound.
    #[getter]
    fn __func__<'v>(cx: &Context<'v>, this: Method<'v>) -> Value<'v> {
        this.function(cx)
    }

    /// The object that it is bound to.
    #[getter]
    fn __self__<'v>(cx: &Context<'v>, this: Method<'v>) -> Value<'v> {
        this.receiver(cx)
    }

    #[getter]
    fn __doc__<'v>(cx: &mut Context<'v>, this: Method<'v>) -> Result<Value<'v>> {
        get(cx, this.function(cx), "__doc__")
    }
}
