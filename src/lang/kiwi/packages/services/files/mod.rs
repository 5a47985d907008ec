//! The packages for files.

mod contents;
mod glob;
mod paths;
mod tree;

use std::fmt;
use std::ops::Deref;
use std::path::{Path, PathBuf};

pub(super) use self::contents::{read_named_bytes, read_named_text, write_bytes};
pub(super) use self::paths::temporary_folder;
use super::*;

pub(super) static FIO: Package = Package {
    natives: &[contents::Contents::ALL, glob::Glob::ALL, paths::Paths::ALL, tree::Tree::ALL],
    ..Package::new("fio")
};

pub(super) static PATH: Package =
    Package { source: include_str!("path.kiwi"), structs: &["Path"], ..Package::new("path") };

pub(super) static WATCH: Package = Package {
    natives: &[tree::Snapshots::ALL],
    source: include_str!("watch.kiwi"),
    structs: &["Watcher"],
    ..Package::new("watch")
};

/// A path that a program has given. Safe mode lets none be made, which closes each native that takes one.
pub(super) struct FilePath(String);

impl FilePath {
    pub fn new(cx: &mut Context, path: &str) -> Result<Self> {
        permit(cx, "fio").map(|()| Self(path.to_owned()))
    }
}

impl Deref for FilePath {
    type Target = Path;

    fn deref(&self) -> &Path {
        Path::new(&self.0)
    }
}

impl fmt::Display for FilePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl<'v> FromValue<'v> for FilePath {
    fn expected() -> &'static str {
        "string"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        Utf8::from_value(cx, value)?.map(|path| Self::new(cx, &path)).transpose()
    }
}

/// Kiwi's messages give no reason, but a refusal by the sandbox would be a riddle without one.
fn with_reason(message: String, error: &io::Error) -> String {
    if error.kind() == io::ErrorKind::PermissionDenied { message + " (permission denied)" } else { message }
}

trait OrFileError<T>: OrRaise<T> {
    /// Raises a `FileSystemError`.
    fn or_could_not(self, cx: &Context, action: &str, path: &Path) -> Result<T> {
        let message = |error| with_reason(format!("Could not {action}: {}", path.display()), &error);
        self.or_raise(cx, "FileSystemError", message)
    }

    /// Raises a `FileReadError`.
    fn or_unreadable(self, cx: &Context, path: &Path) -> Result<T> {
        let message = |error| with_reason(format!("Failed to read file: '{}'", path.display()), &error);
        self.or_raise(cx, "FileReadError", message)
    }
}

impl<T, R: OrRaise<T>> OrFileError<T> for R {}

/// What a path leads to, through any links.
fn kind_at(cx: &mut Context, path: &Path) -> Option<FileKind> {
    cx.host().metadata(path, true).ok().map(|metadata| metadata.kind)
}

fn is_folder(cx: &mut Context, path: &Path) -> bool {
    kind_at(cx, path) == Some(FileKind::Directory)
}

/// A device or a pipe counts as a file.
fn is_file(cx: &mut Context, path: &Path) -> bool {
    kind_at(cx, path).is_some_and(|kind| kind != FileKind::Directory)
}

fn text_of(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
