//! `staticmethod` and `classmethod`.

use heddle::*;

use super::super::support::{binding_target, find, get, has_flag, set};
use crate::lang::python::text::repr;

/// Either kind of wrapper.
#[derive(Clone, Copy)]
pub struct Wrapper<'v> {
    object: Instance<'v>,
    function: Value<'v>,
}

impl<'v> FromValue<'v> for Wrapper<'v> {
    fn expected() -> &'static str {
        "staticmethod or classmethod"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        let function = StaticMethod::of(cx, value).map(|wrapper| wrapper.function(cx));
        let function = function.or_else(|| Some(ClassMethod::of(cx, value)?.function(cx)));
        Ok(Instance::exact(value).zip(function).map(|(object, function)| Self { object, function }))
    }
}

impl<'v> Wrapper<'v> {
    /// An attribute that is the function's until it is given another value.
    fn inherited(self, cx: &mut Context<'v>, name: &str) -> Result<Value<'v>> {
        self.object.get(cx, cx.name(name)).map_or_else(|| get(cx, self.function, name), Ok)
    }
}

fn copy_identity(cx: &mut Context, wrapper: Value, function: Value) -> Result<()> {
    ["__module__", "__name__", "__qualname__", "__doc__"]
        .into_iter()
        .try_for_each(|name| find(cx, function, name)?.map_or(Ok(()), |value| set(cx, wrapper, name, value)))
}

#[natives]
impl WrapperMembers {
    fn __repr__<'v>(cx: &mut Context<'v>, this: Wrapper<'v>) -> Result<String> {
        let kind = if cx.is_a(*this.object, &classes::STATIC_METHOD) { "staticmethod" } else { "classmethod" };
        Ok(format!("<{kind}({})>", repr(cx, this.function)?))
    }

    #[getter]
    fn __func__(this: Wrapper) -> Value {
        this.function
    }

    #[getter]
    fn __wrapped__(this: Wrapper) -> Value {
        this.function
    }

    #[getter]
    fn __isabstractmethod__<'v>(cx: &mut Context<'v>, this: Wrapper<'v>) -> Result<bool> {
        has_flag(cx, this.function, "__isabstractmethod__")
    }

    #[getter]
    fn __annotations__<'v>(cx: &mut Context<'v>, this: Wrapper<'v>) -> Result<Value<'v>> {
        this.inherited(cx, "__annotations__")
    }

    #[setter]
    fn set___annotations__<'v>(cx: &mut Context<'v>, this: Wrapper<'v>, value: Value<'v>) -> Result<()> {
        this.object.set(cx, cx.name("__annotations__"), value)
    }

    #[getter]
    fn __annotate__<'v>(cx: &mut Context<'v>, this: Wrapper<'v>) -> Result<Value<'v>> {
        this.inherited(cx, "__annotate__")
    }

    #[setter]
    fn set___annotate__<'v>(cx: &mut Context<'v>, this: Wrapper<'v>, value: Value<'v>) -> Result<()> {
        this.object.set(cx, cx.name("__annotate__"), value)
    }
}

#[natives]
impl StaticMethodMembers {
    fn __new__<'v>(cx: &Context<'v>, cls: Class<'v>, _args: Args<'_, 'v>) -> Result<StaticMethod<'v>> {
        StaticMethod::create_as(cx, cls, &[])
    }

    /// Makes a member that does not bind.
    fn __init__<'v>(cx: &mut Context<'v>, this: StaticMethod<'v>, function: Value<'v>) -> Result<()> {
        this.set_function(cx, function);
        this.instance().forget_caches(cx);
        copy_identity(cx, *this, function)
    }

    fn __get__<'v>(
        cx: &Context<'v>,
        this: StaticMethod<'v>,
        object: Value<'v>,
        owner: OrNone<Value<'v>>,
    ) -> Result<Value<'v>> {
        binding_target(cx, object, owner.0).map(|_| this.function(cx))
    }

    fn __call__<'v>(cx: &mut Context<'v>, this: StaticMethod<'v>, args: Args<'_, 'v>) -> Result<Step<'v>> {
        cx.start_call(this.function(cx), args)
    }
}

#[natives]
impl ClassMethodMembers {
    fn __new__<'v>(cx: &Context<'v>, cls: Class<'v>, _args: Args<'_, 'v>) -> Result<ClassMethod<'v>> {
        ClassMethod::create_as(cx, cls, &[])
    }

    /// Makes a member that binds to the class.
    fn __init__<'v>(cx: &mut Context<'v>, this: ClassMethod<'v>, function: Value<'v>) -> Result<()> {
        this.set_function(cx, function);
        this.instance().forget_caches(cx);
        copy_identity(cx, *this, function)
    }

    fn __get__<'v>(
        cx: &Context<'v>,
        this: ClassMethod<'v>,
        object: Value<'v>,
        owner: OrNone<Value<'v>>,
    ) -> Result<Method<'v>> {
        binding_target(cx, object, owner.0).map(|(_, class)| Method::new(cx, this.function(cx), class))
    }
}
