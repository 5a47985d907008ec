//! `super` objects. The compiler makes none for a plain `super().method(…)`.

use heddle::*;

use super::super::support::{AttributeName, is_missing, runtime_error, start_plain_get};

pub static SUPER: ClassDef = ClassDef::new("super").fields(Super::FIELDS).members(&[SuperMembers::ALL]);

#[record(SUPER)]
struct Super<'v> {
    /// The search starts after this class.
    class: Option<Class<'v>>,
    object: Value<'v>,
    /// The class whose resolution order is searched.
    start: Option<Class<'v>>,
}

/// The arguments of a `super()` that the compiler could not fill in.
fn implicit_arguments<'v>(cx: &Context<'v>) -> Result<(Value<'v>, Value<'v>)> {
    let bytecode = cx.caller(0).map(|caller| caller.function.code(cx).bytecode());
    let bytecode =
        bytecode.filter(|bytecode| bytecode.parameters.positional > 0 && !bytecode.locals[0].starts_with('.'));
    let bytecode = bytecode.ok_or_else(|| runtime_error(cx, "super(): no arguments"))?;
    let variables = cx.caller_variables(0);
    let variable = |wanted: &str, complaint| match variables.iter().rfind(|(name, _)| name.text() == wanted) {
        Some(&(_, value)) => Ok(value),
        None => Err(runtime_error(cx, format!("super(): {complaint}"))),
    };
    let object = variable(&bytecode.locals[0], "arg[0] deleted")?;
    let has_cell = bytecode.cells.iter().any(|cell| cell.name == "__class__");
    Ok((variable("__class__", if has_cell { "empty __class__ cell" } else { "__class__ cell not found" })?, object))
}

#[natives]
impl SuperMembers {
    fn __new__<'v>(cx: &Context<'v>, cls: Class<'v>, _args: Args<'_, 'v>) -> Result<Super<'v>> {
        Super::create_as(cx, cls, &[])
    }

    /// Makes attributes come from the classes that follow this one for an object.
    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: Super<'v>,
        class: Option<Value<'v>>,
        object: OrNone<Value<'v>>,
    ) -> Result<()> {
        let (class, object) =
            class.map_or_else(|| implicit_arguments(cx), |class| Ok((class, object.0.into_value(cx))))?;
        let refusal = || cx.type_error(format!("super() argument 1 must be a type, not {}", cx.type_name(class)));
        let class = Class::exact(class).ok_or_else(refusal)?;
        let start = object.some().map(|object| cx.super_start(class, object)).transpose()?;
        this.set_class(cx, class);
        this.set_object(cx, object);
        this.set_start(cx, start);
        Ok(())
    }

    fn __getattribute__<'v>(cx: &mut Context<'v>, this: Super<'v>, name: AttributeName<'v>) -> Result<Step<'v>> {
        if let (Some(class), Some(object)) = (this.class(cx), this.object(cx).some())
            && !name.0.is(*cx.special(Special::Class))
        {
            let step = cx.start_super_get(class, object, name.0)?;
            if !is_missing(step) {
                return Ok(step);
            }
        }
        start_plain_get(cx, *this, name.0)
    }

    /// Binds a `super` that has no object yet.
    fn __get__<'v>(
        cx: &mut Context<'v>,
        this: Super<'v>,
        object: Value<'v>,
        _owner: Option<Value<'v>>,
    ) -> Result<Step<'v>> {
        match this.class(cx) {
            Some(class) if !object.is_none() && this.object(cx).is_none() => {
                cx.start_call(*cx.class_of(*this), Args::new(&[*class, object]))
            }
            _ => Ok(Step::done(*this)),
        }
    }

    fn __repr__<'v>(cx: &Context<'v>, this: Super<'v>) -> String {
        let class = this.class(cx).map_or_else(|| cx.str("NULL"), |class| class.name(cx));
        let object = this.start(cx).map_or("NULL".to_owned(), |start| format!("<{} object>", start.name(cx)));
        format!("<super: <class '{class}'>, {object}>")
    }

    #[getter]
    fn __thisclass__<'v>(cx: &Context<'v>, this: Super<'v>) -> Option<Class<'v>> {
        this.class(cx)
    }

    #[getter]
    fn __self__<'v>(cx: &Context<'v>, this: Super<'v>) -> Value<'v> {
        this.object(cx)
    }

    #[getter]
    fn __self_class__<'v>(cx: &Context<'v>, this: Super<'v>) -> Option<Class<'v>> {
        this.start(cx)
    }
}
