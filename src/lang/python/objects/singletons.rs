//! The classes of `None`, `NotImplemented` and `...`.

use heddle::*;

fn only_instance<'v>(cx: &Context, instance: Value<'v>, class: &str, args: Args) -> Result<Value<'v>> {
    if args.is_empty() { Ok(instance) } else { Err(cx.type_error(format!("{class} takes no arguments"))) }
}

#[natives]
impl NoneMembers {
    fn __new__<'v>(cx: &Context<'v>, _cls: Class<'v>, args: Args<'_, 'v>) -> Result<Value<'v>> {
        only_instance(cx, Value::NONE, "NoneType", args)
    }

    fn __repr__(_this: Value) -> &'static str {
        "None"
    }

    fn __bool__(_this: Value) -> bool {
        false
    }
}

#[natives]
impl NotImplementedMembers {
    fn __new__<'v>(cx: &Context<'v>, _cls: Class<'v>, args: Args<'_, 'v>) -> Result<Value<'v>> {
        only_instance(cx, Value::NOT_IMPLEMENTED, "NotImplementedType", args)
    }

    fn __repr__(_this: Value) -> &'static str {
        "NotImplemented"
    }

    fn __reduce__(this: Value) -> &'static str {
        Self::__repr__(this)
    }

    fn __bool__(cx: &Context, _this: Value) -> Result<bool> {
        Err(cx.type_error("NotImplemented should not be used in a boolean context"))
    }
}

#[natives]
impl EllipsisMembers {
    fn __new__<'v>(cx: &Context<'v>, _cls: Class<'v>, args: Args<'_, 'v>) -> Result<Value<'v>> {
        only_instance(cx, Value::ELLIPSIS, "EllipsisType", args)
    }

    fn __repr__(_this: Value) -> &'static str {
        "Ellipsis"
    }

    fn __reduce__(this: Value) -> &'static str {
        Self::__repr__(this)
    }
}
