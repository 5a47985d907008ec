//! The modules that come with Heddle, and one way to read them and files.
//!
//! The library is a made-up folder on `sys.path`. So it has the place in the search that CPython's
//! has: after the script's folder and `PYTHONPATH`, and before whatever a program appends.

use std::borrow::Cow;
use std::io::ErrorKind;
use std::path::Path;

use heddle::*;
use include_dir::{Dir, DirEntry, include_dir};

use crate::lang::python::ModuleDef;
use crate::lang::python::errors::os_error;

pub(super) const FOLDER: &str = "<library>";

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/lang/python/lib");

/// The names of the top-level modules. One that is partly native may come twice.
pub(crate) fn library_modules() -> impl Iterator<Item = &'static str> {
    let written = SOURCES.entries().iter().filter_map(|entry| entry.path().to_str());
    ModuleDef::all().map(|module| module.name).chain(written).filter_map(|name| name.split('.').next())
}

/// Whether the library has a top-level module with this name.
pub(crate) fn is_library_module(name: &str) -> bool {
    library_modules().any(|module| module == name)
}

/// Whether this names the source of one of the library's modules.
pub(crate) fn is_library_file(name: &str) -> bool {
    Path::new(name).starts_with(FOLDER)
}

/// Whether a native module lies in this package.
pub(super) fn has_native_children(package: &str) -> bool {
    ModuleDef::all().any(|module| module.name.strip_prefix(package).is_some_and(|rest| rest.starts_with('.')))
}

/// What lies at a path within the library. Unlike `Dir::get_entry`, it searches only the folders on the way.
fn entry(path: &Path) -> Option<&'static DirEntry<'static>> {
    #[cfg(feature = "koskari")]
    if path.starts_with("koskari") {
        return crate::lang::koskari::MODULES.get_entry(path);
    }
    let (mut entries, mut found, mut walked) = (SOURCES.entries(), None, String::new());
    for part in path {
        walked += part.to_str()?;
        found = Some(entries.iter().find(|entry| entry.path().as_os_str() == walked.as_str())?);
        entries = found?.children();
        walked.push('/');
    }
    found
}

/// What a path leads to, if the importer may see it.
pub(super) fn kind(cx: &mut Context, path: &Path) -> Option<FileKind> {
    match path.strip_prefix(FOLDER) {
        Ok(inner) => entry(inner).map(|entry| match entry {
            DirEntry::Dir(_) => FileKind::Directory,
            DirEntry::File(_) => FileKind::File,
        }),
        Err(_) => cx.host().source_kind(path).ok(),
    }
}

/// The contents of a source file.
pub(super) fn read(cx: &mut Context, path: &Path) -> Result<Cow<'static, [u8]>> {
    let contents = match path.strip_prefix(FOLDER) {
        Ok(inner) => entry(inner)
            .and_then(DirEntry::as_file)
            .map(|file| file.contents().into())
            .ok_or(ErrorKind::NotFound.into()),
        Err(_) => cx.host().read_source(path).map(Cow::Owned),
    };
    contents.map_err(|error| os_error(cx, &error, Some(*cx.str(&*path.to_string_lossy()))))
}
