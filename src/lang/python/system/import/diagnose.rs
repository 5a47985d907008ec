//! Why a module may lack a name: it is still running, or it hides the module that was meant.

use std::path::Path;

use heddle::*;

use super::is_library_module;
use super::spec::INITIALIZING;
use crate::lang::python::errors::{IMPORT_ERROR, ImportError};
use crate::lang::python::system::sys::sys;

const CIRCULAR: &str = "(most likely due to a circular import)";

/// What a module's own attributes say of it. Reading them runs no guest code.
struct Diagnosis {
    name: Option<String>,
    file: Option<String>,
    is_running: bool,
    /// Whether its file is in the script's folder, which is searched first.
    may_hide: bool,
}

impl Diagnosis {
    fn of(cx: &mut Context, module: Value) -> Result<Self> {
        let first = sys(cx)?.get_str(cx, "path").and_then(List::of).and_then(|path| path.get(cx, 0)).and_then(Str::of);
        let own = |object, name: &str| Instance::exact(object)?.get(cx, cx.name(name));
        let [name, file] = ["__name__", "__file__"].map(|key| Some(Str::of(own(module, key)?)?.to_string()));
        let spec = own(module, "__spec__").and_then(Value::some);
        let folder = file.as_deref().and_then(|file| Path::new(file.trim_end_matches("__init__.py")).parent());
        Ok(Self {
            is_running: spec.and_then(|spec| own(spec, INITIALIZING)).is_some_and(|flag| flag.is(Value::TRUE)),
            may_hide: spec.is_some() && first.is_some_and(|first| folder == Some(first.to_string().as_ref())),
            name,
            file,
        })
    }

    fn advice(&self) -> Option<String> {
        let (name, file) = self.name.as_ref().zip(self.file.as_ref()).filter(|_| self.may_hide)?;
        if is_library_module(name) {
            return Some(format!(
                "(consider renaming '{file}' since it has the same name as the standard library module named \
                 '{name}' and prevents importing that standard library module)"
            ));
        }
        let guess = format!("(consider renaming '{file}' if it has the same name as a library you intended to import)");
        self.is_running.then_some(guess)
    }
}

/// The message for an attribute that a module lacks.
pub(crate) fn describe_missing_attribute(cx: &mut Context, module: Value, attribute: Name) -> Result<String> {
    let diagnosis = Diagnosis::of(cx, module)?;
    let lack = format!("has no attribute '{attribute}'");
    Ok(match (&diagnosis.name, diagnosis.advice()) {
        (None, _) => format!("module {lack}"),
        (Some(name), Some(advice)) => format!("module '{name}' {lack} {advice}"),
        (Some(name), None) if diagnosis.is_running => {
            let origin = diagnosis.file.map(|file| format!(" from '{file}'")).unwrap_or_default();
            format!("partially initialized module '{name}'{origin} {lack} {CIRCULAR}")
        }
        (Some(name), None) => format!("module '{name}' {lack}"),
    })
}

/// Raises the error for a name that `from module import` cannot find.
pub(super) fn refuse_name(cx: &mut Context, module: Value, name: Name) -> Thrown {
    let diagnosis = match Diagnosis::of(cx, module) {
        Ok(diagnosis) => diagnosis,
        Err(thrown) => return thrown,
    };
    let owner = diagnosis.name.as_deref().unwrap_or("<unknown module name>");
    let place = diagnosis.file.as_deref().unwrap_or("unknown location");
    let source = match diagnosis.advice() {
        Some(advice) => format!("'{owner}' {advice}"),
        None if diagnosis.is_running => format!("partially initialized module '{owner}' {CIRCULAR} ({place})"),
        None => format!("'{owner}' ({place})"),
    };
    let message = format!("cannot import name '{name}' from {source}");
    let error = ImportError::new(cx, &IMPORT_ERROR, message, diagnosis.name.into_value(cx));
    error.set_path(cx, diagnosis.file);
    error.set_name_from(cx, name);
    error.raise(cx)
}
