//! The methods and attributes of functions. An attribute that has been assigned lives in the annex.

use heddle::*;

use super::super::annotations;
use super::super::object::required_dict;
use super::super::support::{address, binding_target, required_str};
use super::code::takes_namespace;

fn assigned<'v>(cx: &Context<'v>, function: Function, attribute: &str) -> Option<Value<'v>> {
    function.existing_annex(cx)?.get_str(cx, attribute)
}

fn assign(cx: &mut Context, function: Function, attribute: &str, value: Option<Value>) {
    function.annex(cx).set_str(cx, attribute, value);
}

/// A function's `__name__`.
pub fn name<'v>(cx: &Context<'v>, function: Function) -> Str<'v> {
    assigned(cx, function, "__name__")
        .map_or_else(|| cx.name(&function.code(cx).bytecode().name).as_str(), Str::from_slot)
}

/// The same bytecode with other globals.
fn relinked<'v>(cx: &Context<'v>, code: Code<'v>, globals: Dict) -> Code<'v> {
    if code.globals().is(*globals) {
        return code;
    }
    let builtins = globals.get_str(cx, "__builtins__").and_then(Dict::of).unwrap_or(code.builtins());
    Code::new(cx, code.bytecode().clone(), globals, builtins)
}

/// The value for an attribute that takes one class, or none.
fn optional<'v, T: FromValue<'v>>(
    cx: &mut Context<'v>,
    attribute: &str,
    value: OrNone<Value<'v>>,
) -> Result<Option<T>> {
    let refusal = |cx: &Context| cx.type_error(format!("{attribute} must be set to a {} object", T::expected()));
    value.0.map(|value| T::from_value(cx, value)?.ok_or_else(|| refusal(cx))).transpose()
}

#[natives]
impl FunctionMembers {
    /// Makes a function from a code object.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        _cls: Class<'v>,
        #[named] code: Code<'v>,
        #[named] globals: Dict<'v>,
        #[named] name: OrNone<Str<'v>>,
        #[named] argdefs: OrNone<Tuple<'v>>,
        #[named] closure: OrNone<Tuple<'v>>,
        #[named] kwdefaults: OrNone<Dict<'v>>,
    ) -> Result<Function<'v>> {
        let cells = closure.0.map_or(&[][..], Tuple::items).iter().map(|&cell| {
            let refusal = || cx.type_error(format!("arg 5 (closure) expected cell, found {}", cx.type_name(cell)));
            Cell::exact(cell).ok_or_else(refusal)
        });
        let function = Function::new(cx, relinked(cx, code, globals), &cells.collect::<Result<Vec<_>>>()?)?;
        let namespace = takes_namespace(code.bytecode()).then(|| Tuple::new(cx, &[*globals]));
        function.set_defaults(cx, namespace.or(argdefs.0));
        function.set_keyword_defaults(cx, kwdefaults.0);
        name.0.inspect(|name| assign(cx, function, "__name__", Some(**name)));
        Ok(function)
    }

    /// Binds the function to an object.
    fn __get__<'v>(
        cx: &Context<'v>,
        this: Function<'v>,
        object: Value<'v>,
        owner: OrNone<Value<'v>>,
    ) -> Result<Value<'v>> {
        Ok(binding_target(cx, object, owner.0)?.0.map_or(*this, |object| *Method::new(cx, *this, object)))
    }

    fn __repr__<'v>(cx: &Context<'v>, this: Function<'v>) -> String {
        format!("<function {} at {}>", this.qualified_name(cx), address(*this))
    }
}

#[natives]
impl FunctionAttributes {
    #[getter]
    fn __name__<'v>(cx: &Context<'v>, this: Function<'v>) -> Str<'v> {
        name(cx, this)
    }

    #[setter]
    fn set___name__<'v>(cx: &mut Context<'v>, this: Function<'v>, name: Option<Value<'v>>) -> Result<()> {
        required_str(cx, "__name__", name).map(|_| assign(cx, this, "__name__", name))
    }

    #[getter]
    fn __qualname__<'v>(cx: &Context<'v>, this: Function<'v>) -> Str<'v> {
        this.qualified_name(cx)
    }

    #[setter]
    fn set___qualname__<'v>(cx: &mut Context<'v>, this: Function<'v>, name: Option<Value<'v>>) -> Result<()> {
        required_str(cx, "__qualname__", name).map(|_| assign(cx, this, "__qualname__", name))
    }

    #[getter]
    fn __module__<'v>(cx: &Context<'v>, this: Function<'v>) -> Option<Value<'v>> {
        assigned(cx, this, "__module__").or_else(|| this.code(cx).globals().get_str(cx, "__name__"))
    }

    #[setter]
    fn set___module__<'v>(cx: &mut Context<'v>, this: Function<'v>, module: Option<Value<'v>>) {
        assign(cx, this, "__module__", module);
    }

    #[getter]
    fn __doc__<'v>(cx: &Context<'v>, this: Function<'v>) -> Result<Option<Value<'v>>> {
        let original = || this.code(cx).bytecode().doc.as_ref().map(|doc| cx.constant(doc));
        assigned(cx, this, "__doc__").map(Ok).or_else(original).transpose()
    }

    #[setter]
    fn set___doc__<'v>(cx: &mut Context<'v>, this: Function<'v>, doc: Option<Value<'v>>) {
        assign(cx, this, "__doc__", doc);
    }

    #[getter]
    fn __code__<'v>(cx: &Context<'v>, this: Function<'v>) -> Code<'v> {
        this.code(cx)
    }

    #[setter]
    fn set___code__<'v>(cx: &mut Context<'v>, this: Function<'v>, code: Option<Value<'v>>) -> Result<()> {
        let code = code.and_then(Code::exact).ok_or_else(|| cx.type_error("__code__ must be set to a code object"))?;
        let (name, held, wanted) = (name(cx, this), this.cells().len(), code.bytecode().captures().count());
        if held != wanted {
            return Err(cx.value_error(format!("{name}() requires a code object with {held} free vars, not {wanted}")));
        }
        // These come from the code until they are assigned, and must outlast it.
        let (qualified_name, doc) = (*this.qualified_name(cx), Self::__doc__(cx, this)?);
        for (attribute, value) in [("__name__", Some(*name)), ("__qualname__", Some(qualified_name)), ("__doc__", doc)]
        {
            assign(cx, this, attribute, value);
        }
        this.set_code(cx, relinked(cx, code, this.code(cx).globals()))
    }

    #[getter]
    fn __defaults__<'v>(cx: &Context<'v>, this: Function<'v>) -> Option<Tuple<'v>> {
        this.defaults(cx)
    }

    #[setter]
    fn set___defaults__<'v>(cx: &mut Context<'v>, this: Function<'v>, defaults: OrNone<Value<'v>>) -> Result<()> {
        optional(cx, "__defaults__", defaults).map(|defaults| this.set_defaults(cx, defaults))
    }

    #[getter]
    fn __kwdefaults__<'v>(cx: &Context<'v>, this: Function<'v>) -> Option<Dict<'v>> {
        this.keyword_defaults(cx)
    }

    #[setter]
    fn set___kwdefaults__<'v>(cx: &mut Context<'v>, this: Function<'v>, defaults: OrNone<Value<'v>>) -> Result<()> {
        optional(cx, "__kwdefaults__", defaults).map(|defaults| this.set_keyword_defaults(cx, defaults))
    }

    #[getter]
    fn __globals__<'v>(cx: &Context<'v>, this: Function<'v>) -> Dict<'v> {
        this.code(cx).globals()
    }

    #[getter]
    fn __builtins__<'v>(cx: &Context<'v>, this: Function<'v>) -> Dict<'v> {
        this.code(cx).builtins()
    }

    #[getter]
    fn __closure__<'v>(cx: &Context<'v>, this: Function<'v>) -> Option<Tuple<'v>> {
        let cells: Vec<_> = this.cells().iter().map(|cell| **cell).collect();
        (!cells.is_empty()).then(|| Tuple::new(cx, &cells))
    }

    #[getter]
    fn __dict__<'v>(cx: &mut Context<'v>, this: Function<'v>) -> Dict<'v> {
        this.attributes(cx)
    }

    #[setter]
    fn set___dict__<'v>(cx: &mut Context<'v>, this: Function<'v>, dict: Option<Value<'v>>) -> Result<()> {
        let dict = dict.ok_or_else(|| cx.type_error("cannot delete __dict__"))?;
        required_dict(cx, dict).map(|dict| this.set_attributes(cx, dict.0))
    }

    #[getter]
    fn __annotations__<'v>(cx: &mut Context<'v>, this: Function<'v>) -> Result<Value<'v>> {
        let annex = this.annex(cx);
        annotations::cached(cx, annex)
    }

    #[setter]
    fn set___annotations__<'v>(cx: &mut Context<'v>, this: Function<'v>, value: OrNone<Value<'v>>) -> Result<()> {
        let annex = this.annex(cx);
        optional::<Dict>(cx, "__annotations__", value).map(|_| annotations::replace(cx, annex, value.0))
    }

    #[getter]
    fn __annotate__<'v>(cx: &Context<'v>, this: Function<'v>) -> Option<Value<'v>> {
        assigned(cx, this, "__annotate__")
    }

    #[setter]
    fn set___annotate__<'v>(cx: &mut Context<'v>, this: Function<'v>, annotate: Option<Value<'v>>) -> Result<()> {
        let annex = this.annex(cx);
        annotations::replace_annotate(cx, annex, annotate)
    }

    #[getter]
    fn __type_params__<'v>(cx: &Context<'v>, this: Function<'v>) -> Value<'v> {
        assigned(cx, this, "__type_params__").unwrap_or_else(|| *Tuple::new(cx, &[]))
    }

    #[setter]
    fn set___type_params__<'v>(cx: &mut Context<'v>, this: Function<'v>, parameters: Option<Value<'v>>) -> Result<()> {
        parameters.and_then(Tuple::of).ok_or_else(|| cx.type_error("__type_params__ must be set to a tuple"))?;
        assign(cx, this, "__type_params__", parameters);
        Ok(())
    }
}
