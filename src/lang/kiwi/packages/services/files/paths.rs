//! The parts of paths, and the current and temporary folders.

use std::path::{Component, MAIN_SEPARATOR, is_separator};

use super::*;

/// How many names are tried for a temporary file.
const TEMPORARY_TRIES: usize = 100;

/// Resolves `.` and `..` without following links.
pub(super) fn absolute(cx: &mut Context, path: &Path) -> Result<PathBuf> {
    let start = if path.is_absolute() { Ok(PathBuf::new()) } else { cx.host().current_directory() };
    let mut resolved = start.or_could_not(cx, "get absolute path", path)?;
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = resolved.pop(),
            name => resolved.push(name),
        }
    }
    Ok(resolved)
}

/// Empty if the path ends in a separator.
pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(is_separator).next().unwrap_or_default()
}

/// With its dot.
pub(super) fn extension(path: &str) -> &str {
    let name = file_name(path);
    name.rfind('.').map(|dot| &name[dot..]).filter(|&extension| extension != ".").unwrap_or_default()
}

pub(crate) fn temporary_folder(cx: &mut Context) -> PathBuf {
    let named =
        ["TMPDIR", "TEMP"].iter().find_map(|name| cx.host().variable(name.as_ref()).filter(|path| !path.is_empty()));
    named.map_or_else(|| "/tmp".into(), PathBuf::from)
}

fn create_temporary(cx: &mut Context, folder: &Path) -> io::Result<PathBuf> {
    let options =
        OpenOptions { write: true, create: true, exclusive: true, permissions: 0o600, ..OpenOptions::default() };
    for _ in 0..TEMPORARY_TRIES {
        let mut random = [0; 4];
        cx.host().fill_random(&mut random)?;
        let path = folder.join(format!("tmp{:08x}.tmp", u32::from_ne_bytes(random)));
        match cx.host().open(&path, options) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            outcome => return outcome.map(|_| path),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

fn with_separator(path: &Path) -> String {
    let text = text_of(path);
    if text.ends_with(is_separator) { text } else { format!("{text}{MAIN_SEPARATOR}") }
}

#[natives]
impl Paths {
    fn abspath(cx: &mut Context, path: FilePath) -> Result<String> {
        let resolved = absolute(cx, &path)?;
        Ok(if path.0.ends_with(is_separator) { with_separator(&resolved) } else { text_of(&resolved) })
    }

    /// An absolute part discards those before it.
    fn combine(cx: &mut Context, path_parts: OrNone<List>) -> Result<String> {
        permit(cx, "fio")?;
        let parts = strings_of(cx, path_parts.0)?;
        Ok(text_of(&parts.iter().map(|part| &**part).filter(|part| !part.is_empty()).collect::<PathBuf>()))
    }

    fn ext(path: FilePath) -> String {
        extension(&path.0).to_owned()
    }

    fn filename(path: FilePath) -> String {
        file_name(&path.0).to_owned()
    }

    /// Always absolute. As in .NET, the parent of `a/b/` is `a/b`.
    fn parentdir(cx: &mut Context, path: FilePath) -> Result<String> {
        let resolved = absolute(cx, &path)?;
        let parent = resolved.parent().map(|parent| if path.0.ends_with(is_separator) { &resolved } else { parent });
        parent.map(text_of).ok_or(io::Error::from(io::ErrorKind::NotFound)).or_could_not(cx, "get parent path", &path)
    }

    fn pathparts<'v>(cx: &mut Context<'v>, path: FilePath) -> Result<List<'v>> {
        let parts = List::new(cx, &[]);
        for part in path.0.split(is_separator).filter(|part| !part.is_empty()) {
            cx.poll()?;
            parts.push(cx, *cx.str(part))?;
        }
        Ok(parts)
    }

    fn cwd(cx: &mut Context) -> Result<String> {
        let here = FilePath::new(cx, ".")?;
        Self::abspath(cx, here)
    }

    fn chdir(cx: &mut Context, path: FilePath) -> Result<bool> {
        cx.host().set_current_directory(&path).or_could_not(cx, "change directory", &path).map(|()| true)
    }

    fn tmpdir(cx: &mut Context) -> Result<String> {
        permit(cx, "fio").map(|()| with_separator(&temporary_folder(cx)))
    }

    fn tmpfile(cx: &mut Context) -> Result<String> {
        permit(cx, "fio")?;
        let folder = temporary_folder(cx);
        create_temporary(cx, &folder).or_could_not(cx, "create a file in", &folder).map(|path| text_of(&path))
    }
}
