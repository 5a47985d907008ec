//! How the parts of the library make themselves known.

use heddle::{ClassDef, Context, Dict, Key, Language, Native, NativeDef, Result, Value};

use super::{binary, containers, errors, files, numbers, objects, system, text};

/// Tables made by `#[natives]`.
pub(super) type Tables = &'static [&'static [NativeDef]];

/// One part of the library.
pub(super) struct Area {
    /// Its tables for classes that the core defines.
    pub members: &'static [(&'static ClassDef, Tables)],
    /// Its natives for [`Helper`](super::compile::Helper)s, by their names.
    pub helpers: Tables,
    /// Its functions in `builtins`.
    pub functions: Tables,
    /// Its classes in `builtins`.
    pub classes: &'static [&'static ClassDef],
    pub modules: &'static [&'static ModuleDef],
}

impl Area {
    pub const EMPTY: Self = Self { members: &[], helpers: &[], functions: &[], classes: &[], modules: &[] };
}

/// A module that is written in Rust. It is built when it is first imported.
pub(super) struct ModuleDef {
    pub name: &'static str,
    pub doc: &'static str,
    pub functions: Tables,
    pub classes: &'static [&'static ClassDef],
    /// Adds whatever else it has to its globals.
    pub finish: for<'v> fn(&mut Context<'v>, Dict<'v>) -> Result<()>,
}

impl ModuleDef {
    pub const fn new(name: &'static str, doc: &'static str) -> Self {
        Self { name, doc, functions: &[], classes: &[], finish: |_, _| Ok(()) }
    }

    /// The native module with this name.
    pub fn find(name: &str) -> Option<&'static Self> {
        Self::all().find(|module| module.name == name)
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        AREAS.iter().flat_map(|area| area.modules).copied()
    }

    pub fn populate<'v>(&self, cx: &mut Context<'v>, globals: Dict<'v>) -> Result<()> {
        globals.set_str(cx, "__doc__", self.doc);
        define(cx, globals, self.name, self.functions, self.classes);
        (self.finish)(cx, globals)
    }
}

static AREAS: &[&Area] = &[
    &objects::AREA,
    &text::AREA,
    &numbers::AREA,
    &containers::AREA,
    &binary::AREA,
    &errors::AREA,
    &files::AREA,
    &system::AREA,
    &super::re::AREA,
    &super::json::AREA,
    &super::csv::AREA,
    &super::datetime::AREA,
];

/// What a [`Vm`](heddle::Vm) needs to run Python.
pub static LANGUAGE: Language = Language {
    name: "python",
    members: |class| {
        let found = AREAS.iter().flat_map(|area| area.members).find(|(defined, _)| *defined == class);
        found.map_or(&[], |(_, tables)| tables)
    },
    helper: |name| {
        AREAS.iter().flat_map(|area| area.helpers).copied().flatten().find(|native| native.signature.name == name)
    },
    format: text::start_format,
    refuse_abstract: objects::refuse_abstract,
    finalize: objects::finalize,
    dialect: None,
};

/// Adds functions and classes to the globals of a module.
pub(super) fn define(cx: &mut Context, globals: Dict, module: &str, functions: Tables, classes: &[&'static ClassDef]) {
    let module = cx.name(module);
    for function in functions.iter().copied().flatten() {
        globals.set_str(cx, function.signature.name, Native::new(cx, function, *module));
    }
    for class in classes {
        globals.set_str(cx, class.name(), cx.class(class));
    }
}

/// The globals of the module `builtins`.
pub fn builtins<'v>(cx: &mut Context<'v>) -> Dict<'v> {
    static BUILTINS: Key = Key::new();
    if let Some(known) = cx.stored(&BUILTINS).and_then(Dict::exact) {
        return known;
    }
    let globals = Dict::new(cx);
    cx.store(&BUILTINS, *globals);
    globals.set_str(cx, "__name__", "builtins");
    for (name, value) in [
        ("None", Value::NONE),
        ("Ellipsis", Value::ELLIPSIS),
        ("NotImplemented", Value::NOT_IMPLEMENTED),
        ("False", Value::FALSE),
        ("True", Value::TRUE),
        ("__debug__", Value::TRUE),
    ] {
        globals.set_str(cx, name, value);
    }
    AREAS.iter().for_each(|area| define(cx, globals, "builtins", area.functions, area.classes));
    for alias in ["EnvironmentError", "IOError"] {
        globals.set_str(cx, alias, cx.class(&errors::OS_ERROR));
    }
    let group = errors::exception_group(cx);
    globals.set_str(cx, "ExceptionGroup", group);
    globals
}
