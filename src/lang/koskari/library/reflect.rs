//! Properties, decorators and layouts.

use heddle::bytecode::FunctionKind;
use heddle::*;

use super::parameter;
use crate::lang::koskari::control;
use crate::lang::koskari::{data, read};
use crate::lang::python::objects::{self, AttributeDict};
use crate::lang::python::system;

/// A property whose functions are demanded.
pub(super) static PROPERTY: ClassDef = ClassDef::new("property")
    .module("koskari.lib")
    .extends(&classes::PROPERTY)
    .with_attributes()
    .members(&[PropertyMembers::ALL, AttributeDict::ALL]);

#[natives]
impl PropertyMembers {
    /// Makes an attribute that these functions read, store and delete.
    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: Property<'v>,
        #[named] fget: OrNone<Value<'v>>,
        #[named] fset: OrNone<Value<'v>>,
        #[named] fdel: OrNone<Value<'v>>,
        #[named] doc: Option<Value<'v>>,
    ) -> Result<Step<'v>> {
        let mut arguments = vec![*this];
        for function in [fget, fset, fdel] {
            arguments.push(function.0.map_or(Ok(Value::NONE), |function| control::demanded(cx, function))?);
        }
        arguments.extend(doc);
        let initialize = cx.class(&classes::PROPERTY).lookup(cx, cx.special(Special::Init)).into_value(cx);
        cx.start_call(initialize, Args::new(&arguments))
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Property<'v>) -> Result<String> {
        let name = cx.find_attr(this.fget(cx), cx.name("__name__"))?.and_then(Str::of);
        let name = name.map_or_else(|| "object".to_owned(), |name| format!("'{name}'"));
        Ok(format!("<koskari property {name} at {:#x}>", this.identity()))
    }
}

/// The globals that a dict, a module, or a view of a scope stands for.
fn namespace<'v>(cx: &mut Context<'v>, target: Value<'v>) -> Result<Dict<'v>> {
    let source = if cx.is_a(target, &objects::MODULE) { cx.get_attr(target, cx.name("__dict__"))? } else { target };
    Dict::of(source).map_or_else(|| cx.call(*cx.class(&classes::DICT), &[source]).map(Dict::from_slot), Ok)
}

#[natives]
impl Reflection {
    /// Gives a wrapper the name and the documentation of the function that it wraps, and returns it.
    /// That of a coroutine function becomes one too.
    #[name("decorate-wraps")]
    fn decorate_wraps<'v>(cx: &mut Context<'v>, inner: Value<'v>, wrapper: Value<'v>) -> Result<Value<'v>> {
        let is_coroutine =
            Function::exact(inner).is_some_and(|inner| inner.code(cx).bytecode().kind == FunctionKind::Coroutine);
        let wrapper = if is_coroutine { *control::coroutine_function(cx, wrapper)? } else { wrapper };
        let functools = system::import_module(cx, "functools")?;
        cx.call_method(functools, "update_wrapper", &[wrapper, inner])
    }

    /// Returns a ref to an environment variable.
    #[name("environ-ref")]
    fn environ_ref<'v>(
        cx: &mut Context<'v>,
        #[named] key: OrNone<Value<'v>>,
        #[named] default: OrNone<Value<'v>>,
    ) -> Result<Value<'v>> {
        match key.0 {
            Some(key) if cx.is_true(key)? => parameter::environ_ref(cx, key, default.0),
            _ => Err(cx.value_error("environ-ref requires a non-empty key")),
        }
    }

    /// Returns the form of a quoted block, with the layouts of a namespace.
    #[name("apply-layout")]
    fn apply_layout<'v>(cx: &mut Context<'v>, block: Value<'v>, target: Value<'v>) -> Result<Option<Value<'v>>> {
        let globals = namespace(cx, target)?;
        Ok(read::apply_layouts(cx, &[block], globals)?.pop())
    }

    /// Returns a list of the forms of some quoted blocks, which may be peers of one another.
    #[name("apply-layouts")]
    fn apply_layouts<'v>(cx: &mut Context<'v>, blocks: Value<'v>, target: Value<'v>) -> Result<Value<'v>> {
        let (blocks, globals) = (data::unpack(cx, blocks)?, namespace(cx, target)?);
        let blocks = cx.tuple_of(blocks)?.items();
        read::apply_layouts(cx, blocks, globals).map(|forms| data::list(cx, &forms))
    }
}
