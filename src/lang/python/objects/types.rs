//! The module `types`.

use heddle::classes::*;
use heddle::*;

use super::class::{DYNAMIC_CLASS_ATTRIBUTE, Prepared, resolve_bases};
use super::function::FRAME;
use super::generator::make_awaitable;
use super::mapping_proxy::MAPPING_PROXY;
use super::module::MODULE;
use super::namespace::SIMPLE_NAMESPACE;
use super::typing::{GENERIC_ALIAS, UNION};
use crate::lang::python::ModuleDef;

static NAMES: &[(&str, &ClassDef)] = &[
    ("FunctionType", &FUNCTION),
    ("LambdaType", &FUNCTION),
    ("CodeType", &CODE),
    ("CellType", &CELL),
    ("MethodType", &METHOD),
    ("GeneratorType", &GENERATOR),
    ("CoroutineType", &COROUTINE),
    ("AsyncGeneratorType", &ASYNC_GENERATOR),
    ("BuiltinFunctionType", &NATIVE),
    ("BuiltinMethodType", &NATIVE),
    ("MethodWrapperType", &NATIVE),
    ("WrapperDescriptorType", &NATIVE_METHOD),
    ("MethodDescriptorType", &NATIVE_METHOD),
    ("ClassMethodDescriptorType", &NATIVE_CLASS_METHOD),
    ("GetSetDescriptorType", &ACCESSOR),
    ("MemberDescriptorType", &SLOT),
    ("ModuleType", &MODULE),
    ("MappingProxyType", &MAPPING_PROXY),
    ("TracebackType", &TRACEBACK),
    ("FrameType", &FRAME),
    ("UnionType", &UNION),
    ("NoneType", &NONE_TYPE),
    ("EllipsisType", &ELLIPSIS),
    ("NotImplementedType", &NOT_IMPLEMENTED_TYPE),
];

pub static TYPES: ModuleDef = ModuleDef {
    functions: &[TypesFunctions::ALL],
    classes: &[&SIMPLE_NAMESPACE, &GENERIC_ALIAS, &DYNAMIC_CLASS_ATTRIBUTE],
    finish: |cx, globals| {
        NAMES.iter().for_each(|(name, class)| globals.set_str(cx, name, cx.class(class)));
        Ok(())
    },
    ..ModuleDef::new("types", "Names for the classes that are not builtins, and tools for making classes.")
};

fn prepare<'v>(
    cx: &mut Context<'v>,
    name: Value<'v>,
    bases: Tuple<'v>,
    keywords: Option<Dict>,
) -> Result<Prepared<'v>> {
    let keywords = keywords.map_or(Ok(Dict::new(cx)), |keywords| keywords.copy(cx))?;
    Prepared::new(cx, name, bases, keywords)
}

fn bases_given<'v>(cx: &mut Context<'v>, bases: Option<Value>) -> Result<Tuple<'v>> {
    bases.map_or(Ok(Tuple::new(cx, &[])), |bases| cx.tuple_of(bases))
}

#[natives]
impl TypesFunctions {
    /// Makes a class as a `class` statement does, with a function for its body.
    fn new_class<'v>(
        cx: &mut Context<'v>,
        #[named] name: Value<'v>,
        #[named] bases: Option<Value<'v>>,
        #[named] kwds: OrNone<Dict<'v>>,
        #[named] exec_body: OrNone<Value<'v>>,
    ) -> Result<Value<'v>> {
        let written = bases_given(cx, bases)?;
        let bases = resolve_bases(cx, written)?;
        let prepared = prepare(cx, name, bases, kwds.0)?;
        if let Some(body) = exec_body.0 {
            cx.call(body, &[prepared.namespace])?;
        }
        prepared.build(cx, written)
    }

    /// Gives the metaclass, the namespace and the remaining keywords for a new class.
    fn prepare_class<'v>(
        cx: &mut Context<'v>,
        #[named] name: Value<'v>,
        #[named] bases: Option<Value<'v>>,
        #[named] kwds: OrNone<Dict<'v>>,
    ) -> Result<(Value<'v>, Value<'v>, Dict<'v>)> {
        let bases = bases_given(cx, bases)?;
        prepare(cx, name, bases, kwds.0).map(|prepared| (prepared.metaclass, prepared.namespace, prepared.keywords))
    }

    /// Replaces each base that is no class with its `__mro_entries__`.
    fn resolve_bases<'v>(cx: &mut Context<'v>, #[named] bases: Value<'v>) -> Result<Value<'v>> {
        let written = cx.tuple_of(bases)?;
        resolve_bases(cx, written).map(|resolved| if resolved.is(*written) { bases } else { *resolved })
    }

    /// Gives a class's bases as they were written.
    fn get_original_bases<'v>(cx: &Context<'v>, class: Value<'v>) -> Result<Value<'v>> {
        let refusal = || cx.type_error(format!("Expected an instance of type, not '{}'", cx.type_name(class)));
        let class = Class::exact(class).ok_or_else(refusal)?;
        Ok(class.own_member(cx, cx.name("__orig_bases__")).unwrap_or_else(|| *class.bases(cx)))
    }

    /// Lets the generators that a function gives be awaited.
    fn coroutine<'v>(cx: &mut Context<'v>, #[named] func: Value<'v>) -> Result<Value<'v>> {
        if !cx.is_callable(func) {
            return Err(cx.type_error("types.coroutine() expects a callable"));
        }
        Ok(make_awaitable(cx, func))
    }
}
