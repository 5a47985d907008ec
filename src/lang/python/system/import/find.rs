//! Finding a module: in `sys.meta_path`, and along `sys.path` or a package's `__path__`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use heddle::*;

use super::load::Loader;
use super::spec::Spec;
use super::{EXTENSIONS, library};
use crate::lang::python::ModuleDef;
use crate::lang::python::files::{FilePath, os_str_value, settle};
use crate::lang::python::system::sys::{self, sys};

/// The library modules that no file can hide, as in CPython. Nor can one hide a private native module.
const ALWAYS_BUILT_IN: &[&str] = &["abc", "atexit", "builtins", "errno", "gc", "io", "itertools", "os", "sys", "time"];

static FINDER: ClassDef = ClassDef::new("PathFinder").module("_frozen_importlib").members(&[FinderMembers::ALL]);

#[natives]
impl FinderMembers {
    /// Returns the spec of a module in the library or on a search path, or None.
    fn find_spec<'v>(
        cx: &mut Context<'v>,
        #[named] fullname: Str<'v>,
        #[named] path: OrNone<Value<'v>>,
        #[named] _target: Option<Value<'v>>,
    ) -> Result<Option<Value<'v>>> {
        search(cx, &fullname.to_string(), path.0)
    }
}

/// The one item that `sys.meta_path` starts with.
pub(crate) fn default_finder<'v>(cx: &Context<'v>) -> Class<'v> {
    cx.class(&FINDER)
}

/// What `sys.path` starts as.
pub(crate) fn default_path<'v>(cx: &mut Context<'v>) -> List<'v> {
    let variable = cx.host().variable("PYTHONPATH".as_ref()).filter(|variable| !variable.is_empty());
    let mut folders: Vec<_> =
        variable.iter().flat_map(std::env::split_paths).map(|folder| absolute(cx, &folder)).collect();
    folders.push(library::FOLDER.into());
    List::from_vec(cx, folders.iter().map(|folder| *os_str_value(cx, folder.as_os_str())).collect())
}

/// A module's `__file__` must still lead to it after the program has changed directory.
fn absolute(cx: &mut Context, folder: &Path) -> PathBuf {
    if folder.is_absolute() || folder.starts_with(library::FOLDER) {
        return folder.to_owned();
    }
    cx.host().current_directory().unwrap_or_default().join(folder).components().collect()
}

/// Asks each finder for a module. `folders` is the `__path__` of its package.
pub(super) fn find_spec<'v>(cx: &mut Context<'v>, name: &str, folders: Option<Value<'v>>) -> Result<Option<Value<'v>>> {
    let Some(finders) = sys(cx)?.get_str(cx, "meta_path") else { return search(cx, name, folders) };
    let (found, arguments) = (cx.root(Value::NONE), [*cx.str(name), folders.unwrap_or(Value::NONE), Value::NONE]);
    cx.try_for_each(finders, |cx, finder| {
        let Some(method) = cx.find_attr(finder, cx.name("find_spec"))? else { return Ok(ControlFlow::Continue(())) };
        let spec = cx.call(method, &arguments)?;
        found.set(cx, spec);
        Ok(if spec.is_none() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    })?;
    Ok(found.get(cx).some())
}

/// What one folder holds for a name.
#[derive(Default)]
struct Finding {
    origin: Option<Origin>,
    /// Where its submodules are. Without an origin, this is a part of a namespace package.
    package: Option<PathBuf>,
}

enum Origin {
    Native,
    File(PathBuf),
}

fn look_in(cx: &mut Context, folder: &Path, name: &str) -> Finding {
    let last = name.rsplit_once('.').map_or(name, |(_, last)| last);
    if last.is_empty() || last.contains(std::path::is_separator) {
        return Finding::default();
    }
    let (base, in_library) = (folder.join(last), folder.starts_with(library::FOLDER));
    let kind = library::kind(cx, &base);
    let is_folder = kind == Some(FileKind::Directory);
    let mut file = |stem: &Path| {
        let mut paths = EXTENSIONS.iter().map(|extension| stem.with_extension(extension));
        paths.find(|path| library::kind(cx, path) == Some(FileKind::File)).map(Origin::File)
    };
    if (is_folder || kind == Some(FileKind::Other))
        && let Some(origin) = file(&base.join("__init__"))
    {
        return Finding { origin: Some(origin), package: Some(base) };
    }
    let origin = file(&base);
    if in_library {
        let origin = origin.or(ModuleDef::find(name).map(|_| Origin::Native));
        return Finding { origin, package: (is_folder || library::has_native_children(name)).then_some(base) };
    }
    Finding { package: (is_folder && origin.is_none()).then_some(base), origin }
}

fn search<'v>(cx: &mut Context<'v>, name: &str, folders: Option<Value<'v>>) -> Result<Option<Value<'v>>> {
    let (mut portions, mut found) = (Vec::new(), None);
    let is_built_in = ALWAYS_BUILT_IN.contains(&name) || (name.starts_with('_') && ModuleDef::find(name).is_some());
    if !is_built_in {
        // The program may have written the module, and not closed its file.
        settle(cx);
        let entries = folders.map_or_else(|| sys::attribute(cx, "path"), Ok)?;
        found = cx.try_for_each(entries, |cx, entry| {
            let folder = Str::of(entry).map_or(Ok(None), |_| FilePath::from_value(cx, entry));
            let Some(folder) = cx.tolerate(folder, &classes::VALUE_ERROR)?.flatten() else {
                return Ok(ControlFlow::Continue(()));
            };
            let folder = absolute(cx, &folder.path);
            let finding = look_in(cx, &folder, name);
            if finding.origin.is_some() {
                return Ok(ControlFlow::Break(finding));
            }
            portions.extend(finding.package);
            cx.reserve(portions.len(), folder.as_os_str().len()).map(ControlFlow::Continue)
        })?;
    }
    // A program that has replaced `sys.path` still has the library.
    if found.is_none() && folders.is_none() {
        found = Some(look_in(cx, library::FOLDER.as_ref(), name)).filter(|finding| finding.origin.is_some());
    }
    Ok(match found {
        Some(Finding { origin, package }) => Some(*describe(cx, name, origin, package.as_slice())),
        None => (!portions.is_empty()).then(|| *describe(cx, name, None, &portions)),
    })
}

fn describe<'v>(cx: &Context<'v>, name: &str, origin: Option<Origin>, folders: &[PathBuf]) -> Spec<'v> {
    let text = |path: &PathBuf| *os_str_value(cx, path.as_os_str());
    let (file, origin) = match origin {
        Some(Origin::File(path)) => (text(&path), text(&path)),
        Some(Origin::Native) => (Value::NONE, *cx.str("built-in")),
        None => (Value::NONE, Value::NONE),
    };
    let folders = (!folders.is_empty()).then(|| folders.iter().map(text).collect::<Vec<_>>()).into_value(cx);
    let name = *cx.name(name);
    Spec::create(cx, &[name, *Loader::create(cx, &[name, file]), origin, folders, Value::bool(!file.is_none())])
}
