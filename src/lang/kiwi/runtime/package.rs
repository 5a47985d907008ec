//! `package`, `import`, `export` and `require`.

use heddle::*;

use super::{library, library_globals, load, lookup, program_globals};
use crate::lang::kiwi::compile::{Flavor, Traits};
use crate::lang::kiwi::syntax::TYPE_NAMES;
use crate::lang::kiwi::value::{invalid_operation, lossy, raise};

static HANDLE: ClassDef = ClassDef::new("package").fields(Handle::FIELDS).sealed();

/// A package as a value.
#[record(HANDLE)]
pub(super) struct Handle<'v> {
    name: Str<'v>,
    /// For each member that has been asked for, the name of its global.
    full_names: Dict<'v>,
}

/// For each package that the program has defined: its body if that failed, and otherwise null.
pub(in crate::lang::kiwi) fn defined_packages<'v>(cx: &Context<'v>) -> Dict<'v> {
    static PACKAGES: Key = Key::new();
    cx.stored_dict(&PACKAGES)
}

fn exists(cx: &mut Context, name: &str) -> bool {
    defined_packages(cx).get_str(cx, name).is_some() || library::packages(cx).any(|package| package.name == name)
}

impl<'v> Handle<'v> {
    fn new(cx: &Context<'v>, name: Str) -> Self {
        Self::create(cx, &[*name, *Dict::new(cx)])
    }

    pub(super) fn find(cx: &mut Context<'v>, name: &str) -> Option<Self> {
        exists(cx, name).then(|| Self::new(cx, cx.str(name)))
    }

    pub(super) fn member(self, cx: &mut Context<'v>, name: Name) -> Result<Option<Value<'v>>> {
        let known = self.full_names(cx);
        let full_name = known.get_name(cx, name).and_then(Name::exact).unwrap_or_else(|| {
            let full_name = cx.name(format!("{}::{name}", self.name(cx)));
            known.set_name(cx, name, *full_name);
            full_name
        });
        match program_globals(cx).get_name(cx, full_name).or_else(|| library_globals(cx).get_name(cx, full_name)) {
            None => library::find(cx, &full_name.to_string()),
            found => Ok(found),
        }
    }
}

/// The variables and constants of the program's packages can also be read by their bare names.
pub(super) fn bare_variable<'v>(cx: &Context<'v>, name: &str) -> Option<Value<'v>> {
    let (packages, globals) = (defined_packages(cx), program_globals(cx));
    let is_function = |value| {
        Function::exact(value)
            .is_some_and(|function| Traits::of(function.code(cx).bytecode()).flavor() == Flavor::Function)
    };
    cx.spend(packages.len(cx) * name.len());
    let names = packages.entries(cx).rev().filter_map(|(package, _)| Str::exact(package));
    names.filter_map(|package| globals.get_str(cx, format!("{package}::{name}"))).find(|&value| !is_function(value))
}

/// Runs a body. If it fails, the error is dropped and the body is kept for the next import.
fn activate<'v>(cx: &mut Context<'v>, name: Str<'v>, body: Function<'v>) -> Result<()> {
    let packages = defined_packages(cx);
    packages.insert(cx, *name, Value::NONE)?;
    let outcome = cx.call(*body, &[]);
    if TYPE_NAMES.iter().any(|&type_name| name.text() == type_name) {
        lookup::forget_extensions(cx);
    }
    match outcome {
        Ok(_) => failures(cx).remove(cx, *name).map(drop),
        Err(thrown) => {
            let error = cx.catch(thrown, &classes::EXCEPTION)?;
            failures(cx).insert(cx, *name, *error).and_then(|()| packages.insert(cx, *name, *body))
        }
    }
}

/// For each package whose body has failed, the error. No program sees it, but a report mentions it.
pub(super) fn failures<'v>(cx: &Context<'v>) -> Dict<'v> {
    static FAILURES: Key = Key::new();
    cx.stored_dict(&FAILURES)
}

fn package_name<'v>(cx: &Context, name: Value<'v>) -> Result<Str<'v>> {
    Str::exact(name).ok_or_else(|| invalid_operation(cx, "Expected the name of a package to import."))
}

fn undefined(cx: &Context, name: Str) -> Thrown {
    raise(cx, "PackageUndefinedError", format!("The package is undefined: '{name}'"))
}

#[natives]
impl Packages {
    fn define_package<'v>(cx: &mut Context<'v>, name: Str<'v>, body: Function<'v>) -> Result<()> {
        let is_standard = !body.code(cx).globals().is(*program_globals(cx));
        if is_standard { cx.call(*body, &[]).map(drop) } else { activate(cx, name, body) }
    }

    /// A name that is no package's is that of a file to run.
    fn export<'v>(cx: &mut Context<'v>, name: Value<'v>) -> Result<()> {
        let name = package_name(cx, name)?;
        if let Some(body) = defined_packages(cx).get(cx, *name)?.and_then(Function::exact) {
            return activate(cx, name, body);
        } else if exists(cx, &lossy(name)) {
            return Ok(());
        }
        let path = load::locate(cx, &lossy(name)).ok_or_else(|| undefined(cx, name))?;
        load::include_file(cx, &path).map(drop)
    }

    fn import<'v>(cx: &mut Context<'v>, name: Value<'v>) -> Result<Handle<'v>> {
        Self::export(cx, name).and_then(|()| Ok(Handle::new(cx, package_name(cx, name)?)))
    }

    fn require<'v>(cx: &mut Context<'v>, name: Value<'v>) -> Result<()> {
        let name = package_name(cx, name)?;
        if exists(cx, &lossy(name)) { Ok(()) } else { Err(undefined(cx, name)) }
    }
}
