//! Koskari's built-in names, and its modules.

mod functions;
mod help;
mod iterators;
mod lists;
mod operators;
mod parameter;
mod partial;
mod process;
mod reflect;

use heddle::*;

use super::data::{self, errors};
use super::{macros, read};
use crate::lang::python::{self, objects, system};

/// Python's builtins that Koskari lacks, or has under another name.
const WITHHELD: &[&str] = &[
    "__build_class__",
    "__debug__",
    "__import__",
    "aiter",
    "anext",
    "breakpoint",
    "copyright",
    "credits",
    "delattr",
    "divmod",
    "eval",
    "exec",
    "exit",
    "globals",
    "isinstance",
    "issubclass",
    "license",
    "locals",
    "pow",
    "quit",
];

/// Python's name for a builtin, and Koskari's.
const RENAMED: &[(&str, &str)] = &[
    ("all", "all?"),
    ("any", "any?"),
    ("callable", "callable?"),
    ("filter", "py-filter"),
    ("hasattr", "hasattr?"),
    ("map", "py-map"),
    ("repr", "py-repr"),
    ("zip", "py-zip"),
];

/// A builtin's name, and another that it has.
const SYNONYMS: &[(&str, &str)] = &[
    ("==", "equal?"),
    ("!=", "not-equal?"),
    ("<", "lt?"),
    ("<=", "le?"),
    (">", "gt?"),
    (">=", "ge?"),
    ("in", "in?"),
    ("not-in", "not-in?"),
    ("car", "first"),
    ("cadr", "second"),
    ("caddr", "third"),
    ("cadddr", "fourth"),
    ("caddddr", "fifth"),
    ("Ref?", "ref?"),
    ("Ellipsis", "..."),
];

const FUNCTIONS: &[&[NativeDef]] = &[
    operators::Operators::ALL,
    operators::Folds::ALL,
    operators::Chains::ALL,
    lists::Lists::ALL,
    lists::Selectors::ALL,
    functions::Functions::ALL,
    help::Help::ALL,
    iterators::PythonTests::ALL,
    reflect::Reflection::ALL,
    process::Processes::ALL,
];

/// Each has a predicate.
const CLASSES: &[&ClassDef] = &[
    &data::PAIR,
    &data::SYMBOL,
    &data::KEYWORD,
    &data::DATUM,
    &data::VALUES,
    &REFERENCE,
    &ATTRIBUTE_REFERENCE,
    &ITEM_REFERENCE,
    &data::CONSTANT_REF,
    &data::DYNAMIC_REF,
    &data::MEMOIZED_REF,
    &parameter::PARAM_REF,
    &iterators::MAP,
    &iterators::FILTER,
    &iterators::ZIP,
    &partial::PARTIAL,
    &partial::CONSTANTLY,
    &reflect::PROPERTY,
    &process::PROCESS_RESULT,
];

/// The classes of Python's that have a predicate.
const TESTED: &[&str] = &[
    "bool",
    "bytearray",
    "bytes",
    "classmethod",
    "complex",
    "dict",
    "float",
    "frozenset",
    "int",
    "list",
    "memoryview",
    "object",
    "py-map",
    "range",
    "set",
    "slice",
    "staticmethod",
    "str",
    "tuple",
    "type",
];

/// The builtins that come from modules, with the module and the name there.
const IMPORTED: &[(&str, &str, &str)] = &[
    ("attrgetter", "operator", "attrgetter"),
    ("itemgetter", "operator", "itemgetter"),
    ("decimal", "decimal", "Decimal"),
    ("fraction", "fractions", "Fraction"),
];

#[natives]
impl Predicates {
    /// Returns whether a value is an instance of the class that the predicate is named after.
    #[intrinsic(HasInstance)]
    fn predicate<'v>(cx: &mut Context<'v>, class: Value<'v>, value: Value<'v>) -> Result<bool> {
        cx.plain_instance_check(value, class).map_or_else(|| objects::is_instance(cx, value, class), Ok)
    }
}

/// Binds `NAME?` for the class that is bound to `NAME`.
fn define_predicate(cx: &mut Context, builtins: Dict, name: &str) {
    let predicate = |class| Native::new(cx, &Predicates::ALL[0], Value::NONE).bind(cx, class);
    if let Some(predicate) = builtins.get_str(cx, name).map(predicate) {
        builtins.set_str(cx, format!("{name}?"), predicate);
    }
}

/// Fills the globals of `koskari.builtins`, but for the names that [`provide`] adds.
pub fn install<'v>(cx: &mut Context<'v>, builtins: Dict<'v>) -> Result<()> {
    let inherited = python::builtins(cx);
    builtins.merge(cx, inherited)?;
    for name in WITHHELD {
        builtins.remove_name(cx, cx.name(name));
    }
    for (old, new) in RENAMED {
        let renamed = builtins.remove_name(cx, cx.name(old));
        builtins.set_str(cx, new, renamed);
    }
    let module = *cx.name("koskari.builtins");
    builtins.set_str(cx, "__name__", module);
    for function in FUNCTIONS.iter().chain(macros::FUNCTIONS).copied().flatten() {
        builtins.set_str(cx, function.signature.name, Native::new(cx, function, module));
    }
    for class in [CLASSES, errors::ALL, &[&data::GENSYM]].into_iter().flatten() {
        builtins.set_str(cx, class.name(), cx.class(class));
    }
    for name in CLASSES.iter().map(|class| class.name()).chain(TESTED.iter().copied()) {
        define_predicate(cx, builtins, name);
    }
    for (name, synonym) in SYNONYMS {
        builtins.set_str(cx, synonym, builtins.get_str(cx, name));
    }
    builtins.set_str(cx, "nil", data::nil(cx));
    builtins.set_str(cx, "bracket-nil", data::bracket_nil(cx));
    read::define_layouts(cx, builtins);
    Ok(())
}

/// One of the library's natives, whatever a program has done to the builtins.
pub fn function<'v>(cx: &Context<'v>, name: &str) -> Option<Value<'v>> {
    let definition = FUNCTIONS.iter().copied().flatten().find(|native| native.signature.name == name)?;
    Some(*Native::new(cx, definition, Value::NONE))
}

/// Makes sure of a builtin whose module is loaded only once code mentions it. Other names are ignored.
pub fn provide(cx: &mut Context, builtins: Dict, name: &str) -> Result<()> {
    let class = name.strip_suffix('?').unwrap_or(name);
    let Some((_, module, original)) = IMPORTED.iter().find(|(known, ..)| *known == class) else { return Ok(()) };
    if builtins.get_str(cx, class).is_none() {
        let module = system::import_module(cx, module)?;
        let value = cx.get_attr(module, cx.name(original))?;
        builtins.set_str(cx, class, value);
        define_predicate(cx, builtins, class);
    }
    Ok(())
}
