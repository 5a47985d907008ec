//! Making a module from its spec, and running it.

use std::path::PathBuf;

use heddle::bytecode::Source;
use heddle::*;

use super::spec::INITIALIZING;
use super::{import_module, import_parent, library, locate, modules};
use crate::lang::python::compile::Mode;
use crate::lang::python::errors::{IMPORT_ERROR, ImportError};
use crate::lang::python::files::FilePath;
use crate::lang::python::objects::new_module;
use crate::lang::python::system::evaluate::{compile_source, decode_source, link, start_code};
use crate::lang::python::system::{BUILTINS, sys};
use crate::lang::python::{ModuleDef, builtins};

/// What fills a module: from its file if it has one, and otherwise natively. A namespace package stays empty.
#[record(LOADER)]
pub(super) struct Loader<'v> {
    #[read_only]
    name: Str<'v>,
    #[read_only]
    path: Value<'v>,
}

static LOADER: ClassDef =
    ClassDef::new("Loader").module("_frozen_importlib").fields(Loader::FIELDS).members(&[LoaderMembers::ALL]).sealed();

impl Loader<'_> {
    fn file(self, cx: &mut Context) -> Result<Option<PathBuf>> {
        let file = self.path(cx).some().map_or(Ok(None), |path| FilePath::from_value(cx, path))?;
        Ok(file.map(|file| file.path))
    }

    /// The name and the text of its file.
    fn source(self, cx: &mut Context) -> Result<Option<(String, String)>> {
        let Some(path) = self.file(cx)? else { return Ok(None) };
        let (name, contents) = (path.to_string_lossy().into_owned(), library::read(cx, &path)?);
        decode_source(cx, &name, &contents).map(|text| Some((name, text)))
    }
}

#[natives]
impl LoaderMembers {
    /// Returns the module if its globals exist already, and otherwise None.
    fn create_module<'v>(cx: &mut Context<'v>, this: Loader<'v>, _spec: Value<'v>) -> Result<Option<Value<'v>>> {
        match this.name(cx).text().to_str() {
            Some("sys") => sys::sys(cx).and_then(|globals| new_module(cx, globals)).map(Some),
            Some("builtins") => builtins_module(cx).map(Some),
            _ => Ok(None),
        }
    }

    /// Runs the module's code in its globals.
    fn exec_module<'v>(cx: &mut Context<'v>, this: Loader<'v>, module: Value<'v>) -> Result<Step<'v>> {
        let globals = cx.get_attr(module, cx.name("__dict__"))?;
        let globals = Dict::of(globals).ok_or_else(|| cx.type_error("a module's __dict__ must be a dict"))?;
        let Some((name, text)) = this.source(cx)? else {
            ModuleDef::find(&this.name(cx).to_string()).map_or(Ok(()), |native| native.populate(cx, globals))?;
            return Ok(Step::done(Value::NONE));
        };
        #[cfg(feature = "koskari")]
        if std::path::Path::new(&name).extension().is_some_and(|own| own == crate::lang::koskari::EXTENSION) {
            return crate::lang::koskari::run_module(cx, &Source::new(name, text), globals).into_step(cx);
        }
        if globals.get_str(cx, "__builtins__").is_none() {
            let builtins = builtins(cx);
            globals.set_str(cx, "__builtins__", builtins);
        }
        let bytecode = compile_source(cx, &Source::new(name, text), Mode::Module)?;
        let code = link(cx, bytecode, globals)?;
        start_code(cx, code, &[], *globals).then(cx, &[], |_, result, _| result.map(|_| Step::done(Value::NONE)))
    }

    /// Returns the module's source, or None if it is native.
    fn get_source<'v>(cx: &mut Context<'v>, this: Loader<'v>, _fullname: Value<'v>) -> Result<Option<String>> {
        Ok(this.source(cx)?.map(|(_, text)| text))
    }
}

/// The globals that every module starts with.
pub(crate) fn blank_globals<'v>(cx: &mut Context<'v>, name: Value) -> Dict<'v> {
    let globals = Dict::new(cx);
    globals.set_str(cx, "__name__", name);
    ["__doc__", "__package__", "__loader__", "__spec__"].into_iter().for_each(|key| globals.set_str(cx, key, ()));
    globals
}

/// The module `builtins`.
pub(crate) fn builtins_module<'v>(cx: &mut Context<'v>) -> Result<Value<'v>> {
    static MODULE: Key = Key::new();
    if let Some(module) = cx.stored(&MODULE) {
        return Ok(module);
    }
    let globals = builtins(cx);
    BUILTINS.populate(cx, globals)?;
    globals.set_str(cx, "__package__", "");
    ["__loader__", "__spec__"].into_iter().for_each(|key| globals.set_str(cx, key, ()));
    let module = new_module(cx, globals)?;
    cx.store(&MODULE, module);
    modules(cx).set_str(cx, "builtins", module);
    Ok(module)
}

fn field<'v>(cx: &mut Context<'v>, spec: Value, name: &str) -> Result<Value<'v>> {
    Ok(cx.find_attr(spec, cx.name(name))?.unwrap_or(Value::NONE))
}

/// The attributes that a spec gives its module.
fn attributes<'v>(cx: &mut Context<'v>, spec: Value<'v>) -> Result<Vec<(&'static str, Value<'v>)>> {
    let mut attributes = vec![
        ("__package__", field(cx, spec, "parent")?),
        ("__loader__", field(cx, spec, "loader")?),
        ("__spec__", spec),
    ];
    attributes.extend(field(cx, spec, "submodule_search_locations")?.some().map(|folders| ("__path__", folders)));
    let has_location = field(cx, spec, "has_location")?;
    if cx.is_true(has_location)? {
        attributes.extend([("__file__", field(cx, spec, "origin")?), ("__cached__", field(cx, spec, "cached")?)]);
    }
    Ok(attributes)
}

fn create<'v>(cx: &mut Context<'v>, name: &str, spec: Value<'v>, loader: Value<'v>) -> Result<Value<'v>> {
    let made = loader.some().map(|loader| cx.call_method(loader, "create_module", &[spec])).transpose()?;
    let module = match made.and_then(Value::some) {
        Some(module) => module,
        None => {
            let globals = blank_globals(cx, *cx.name(name));
            new_module(cx, globals)?
        }
    };
    for (name, value) in attributes(cx, spec)? {
        let stored = cx.set_attr(module, cx.name(name), value);
        cx.tolerate(stored, &classes::ATTRIBUTE_ERROR)?;
    }
    Ok(module)
}

/// Makes and runs a module. It is in `sys.modules` while it runs, and stays unless it fails.
pub(super) fn load<'v>(cx: &mut Context<'v>, name: &str, spec: Value<'v>) -> Result<Value<'v>> {
    let loader = cx.get_attr(spec, cx.name("loader"))?;
    let module = create(cx, name, spec, loader)?;
    let (key, initializing) = (cx.name(name), cx.name(INITIALIZING));
    cx.set_attr(spec, initializing, Value::TRUE)?;
    modules(cx).set_name(cx, key, module);
    let outcome = loader.some().map(|loader| cx.call_method(loader, "exec_module", &[module])).transpose();
    let failure = outcome.err().map(|thrown| cx.catch_any(thrown));
    // It goes to the end either way, and the module may have put something else in its place.
    let module = modules(cx).remove_name(cx, key).unwrap_or(module);
    let failure = failure.transpose()?;
    cx.set_attr(spec, initializing, Value::FALSE)?;
    match failure {
        Some(exception) => Err(cx.reraise(exception)),
        None => modules(cx).insert(cx, *key, module).map(|()| module),
    }
}

/// Finds a module to run as a program, gives its attributes to the globals of `__main__`, and
/// returns its file and that file's contents.
pub(crate) fn adopt_as_main<'v>(cx: &mut Context<'v>, name: &str, globals: Dict<'v>) -> Result<(PathBuf, Vec<u8>)> {
    if name.starts_with('.') {
        let message = "Relative module names not supported".to_owned();
        return Err(ImportError::new(cx, &IMPORT_ERROR, message, *cx.str(name)).raise(cx));
    }
    let parent = import_parent(cx, name)?;
    let mut spec = locate(cx, name, parent)?;
    if !field(cx, spec, "submodule_search_locations")?.is_none() {
        let package = import_module(cx, name)?;
        spec = locate(cx, &format!("{name}.__main__"), Some(package))?;
    }
    let loader = field(cx, spec, "loader")?;
    let Some(path) = Loader::of(cx, loader).map_or(Ok(None), |loader| loader.file(cx))? else {
        let message = format!("No code object available for {name}");
        return Err(ImportError::new(cx, &IMPORT_ERROR, message, *cx.str(name)).raise(cx));
    };
    attributes(cx, spec)?.into_iter().for_each(|(name, value)| globals.set_str(cx, name, value));
    library::read(cx, &path).map(|contents| (path, contents.into_owned()))
}
