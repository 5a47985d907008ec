//! Module objects.

use heddle::*;

use super::annotations;
use super::object::Holder;
use super::support::AttributeName;
use crate::lang::python::system::describe_missing_attribute;
use crate::lang::python::text::repr;
use crate::lang::python::{ModuleDef, builtins};

/// `types.ModuleType`. An instance keeps its globals as its attribute dict (`Instance::dict`).
pub static MODULE: ClassDef = ClassDef::new("module").with_attributes().members(&[ModuleMembers::ALL]);

/// A module whose attributes are these globals.
pub fn new_module<'v>(cx: &mut Context<'v>, globals: Dict<'v>) -> Result<Value<'v>> {
    let module = cx.new_object(cx.class(&MODULE))?;
    module.set_dict(cx, Original(globals, *globals));
    Ok(*module)
}

fn globals<'v>(cx: &mut Context<'v>, module: &Holder) -> Dict<'v> {
    Dict::from_slot(module.0.dict(cx))
}

#[natives]
impl ModuleMembers {
    /// Gives a new module its name and documentation.
    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: Holder<'v>,
        #[named] name: Original<'v, Str<'v>>,
        #[named] doc: Option<Value<'v>>,
    ) {
        let globals = globals(cx, &this);
        globals.set_str(cx, "__name__", name.1);
        globals.set_str(cx, "__doc__", doc);
        ["__package__", "__loader__", "__spec__"].into_iter().for_each(|name| globals.set_str(cx, name, ()));
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Holder<'v>) -> Result<String> {
        let globals = globals(cx, &this);
        let name = globals.get_str(cx, "__name__").unwrap_or_else(|| *cx.str("?"));
        let is_native = Str::of(name).and_then(|name| name.text().to_str()).and_then(ModuleDef::find);
        let origin = match globals.get_str(cx, "__file__").and_then(Value::some) {
            Some(file) => format!(" from {}", repr(cx, file)?),
            None if is_native.is_some() || globals.is(*builtins(cx)) => " (built-in)".to_owned(),
            None => String::new(),
        };
        Ok(format!("<module {}{origin}>", repr(cx, name)?))
    }

    /// Asks the module's own `__getattr__` for an attribute that it lacks.
    fn __getattr__<'v>(cx: &mut Context<'v>, this: Holder<'v>, name: AttributeName<'v>) -> Result<Step<'v>> {
        let (globals, name) = (globals(cx, &this), name.0);
        if let Some(fallback) = globals.get_name(cx, cx.special(Special::GetAttr)) {
            return cx.start_call(fallback, Args::new(&[*name]));
        }
        let message = describe_missing_attribute(cx, *this.0, name)?;
        let message = cx.str(message);
        let error = Exception::new(cx, &classes::ATTRIBUTE_ERROR, &[*message]);
        let details = AttributeError::from_instance(error.instance());
        details.set_name(cx, name);
        details.set_obj(cx, this.0);
        Err(cx.raise(error))
    }

    /// Lists the module's globals, or what its own `__dir__` gives.
    fn __dir__<'v>(cx: &mut Context<'v>, this: Holder<'v>) -> Result<Step<'v>> {
        let globals = globals(cx, &this);
        match globals.get_str(cx, "__dir__") {
            Some(custom) => cx.start_call(custom, Args::new(&[])),
            None => cx.list_of(*globals).into_step(cx),
        }
    }

    /// The module's globals.
    #[getter]
    fn __dict__<'v>(cx: &mut Context<'v>, this: Holder<'v>) -> Value<'v> {
        this.0.dict(cx)
    }

    /// The annotations of the module's variables.
    #[getter]
    fn __annotations__<'v>(cx: &mut Context<'v>, this: Holder<'v>) -> Result<Value<'v>> {
        let globals = globals(cx, &this);
        annotations::cached(cx, globals)
    }

    #[setter]
    fn set___annotations__<'v>(cx: &mut Context<'v>, this: Holder<'v>, value: Option<Value<'v>>) {
        let globals = globals(cx, &this);
        annotations::replace(cx, globals, value);
    }

    /// The function that evaluates those annotations.
    #[getter]
    fn __annotate__<'v>(cx: &mut Context<'v>, this: Holder<'v>) -> Option<Value<'v>> {
        globals(cx, &this).get_str(cx, "__annotate__")
    }

    #[setter]
    fn set___annotate__<'v>(cx: &mut Context<'v>, this: Holder<'v>, value: Option<Value<'v>>) -> Result<()> {
        let globals = globals(cx, &this);
        annotations::replace_annotate(cx, globals, value)
    }
}
