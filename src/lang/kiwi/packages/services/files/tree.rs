//! Folders, and what is known of the files in them.

use std::time::Duration;

use super::contents::copy_file;
use super::paths::{absolute, extension, file_name};
use super::*;

/// The names of .NET's file attributes, which `fileinfo` lists.
const ATTRIBUTES: &str = "ReadOnly Hidden System Directory Archive Device Normal Temporary SparseFile ReparsePoint \
                          Compressed Offline NotContentIndexed Encrypted IntegrityStream NoScrubData";

pub(super) struct Entry {
    /// The root of the walk, joined to the names below it.
    pub path: PathBuf,
    pub kind: FileKind,
    /// 1 for what is directly in the root.
    depth: usize,
}

impl Entry {
    pub fn leads_to_folder(&self, cx: &mut Context) -> bool {
        self.kind == FileKind::Directory || self.kind == FileKind::Link && is_folder(cx, &self.path)
    }
}

/// All that is in a folder, down to a depth: level by level, and by name within a folder. It follows no link.
pub(super) fn walk(cx: &mut Context, root: &Path, max_depth: usize) -> Attempt<Vec<Entry>> {
    let (mut entries, mut bytes) = (vec![Entry { path: root.to_owned(), kind: FileKind::Directory, depth: 0 }], 0);
    let mut next = 0;
    while let Some(folder) = entries.get(next) {
        next += 1;
        if folder.kind == FileKind::Directory && folder.depth < max_depth {
            let (path, depth) = (folder.path.clone(), folder.depth + 1);
            let mut listed = cx.host().read_directory(&path)?;
            listed.sort_unstable_by(|a, b| a.name.cmp(&b.name));
            bytes += listed
                .iter()
                .map(|entry| size_of::<Entry>() + path.as_os_str().len() + entry.name.len())
                .sum::<usize>();
            cx.reserve(bytes, 1)?;
            entries.extend(listed.into_iter().map(|entry| Entry {
                path: path.join(entry.name),
                kind: entry.kind,
                depth,
            }));
        }
        cx.poll()?;
    }
    entries.remove(0);
    Ok(entries)
}

/// The files and then the folders.
fn list(cx: &mut Context, root: &Path, is_recursive: bool) -> Attempt<Vec<PathBuf>> {
    let entries = walk(cx, root, if is_recursive { usize::MAX } else { 1 })?;
    let (folders, files): (Vec<_>, Vec<_>) = entries.into_iter().partition(|entry| entry.leads_to_folder(cx));
    Ok(files.into_iter().chain(folders).map(|entry| entry.path).collect())
}

pub(super) fn make_folders(cx: &mut Context, path: &Path) -> io::Result<()> {
    let mut folder = PathBuf::new();
    for component in path.components() {
        folder.push(component);
        if let Err(error) = cx.host().change(&folder, FileChange::CreateDirectory(0o777))
            && !is_folder(cx, &folder)
        {
            return Err(error);
        }
    }
    Ok(())
}

fn remove_entry(cx: &mut Context, path: &Path, kind: FileKind) -> io::Result<()> {
    cx.host()
        .change(path, if kind == FileKind::Directory { FileChange::RemoveDirectory } else { FileChange::RemoveFile })
}

/// Removes a link and not what it leads to. Gives how many things were removed.
fn remove(cx: &mut Context, path: &Path, max_depth: usize) -> Attempt<usize> {
    let kind = match cx.host().metadata(path, false) {
        Err(error) if error.kind() != io::ErrorKind::PermissionDenied => return Ok(0),
        found => found?.kind,
    };
    let inside = if kind == FileKind::Directory { walk(cx, path, max_depth)? } else { Vec::new() };
    for entry in inside.iter().rev() {
        cx.poll()?;
        remove_entry(cx, &entry.path, entry.kind)?;
    }
    remove_entry(cx, path, kind)?;
    Ok(inside.len() + 1)
}

/// The source is listed first, so a target inside it is not copied for ever.
fn copy_tree(cx: &mut Context, source: &Path, target: &Path) -> Attempt<()> {
    let entries = walk(cx, source, usize::MAX)?;
    make_folders(cx, target)?;
    for entry in entries {
        cx.poll()?;
        let copy = target.join(entry.path.strip_prefix(source).map_err(io::Error::other)?);
        match entry.kind {
            FileKind::Directory => make_folders(cx, &copy)?,
            FileKind::Link if !is_file(cx, &entry.path) => {
                let destination = cx.host().read_link(&entry.path)?;
                cx.host().change(&copy, FileChange::SymbolicLinkTo(&destination))?;
            }
            _ => copy_file(cx, &entry.path, &copy, true)?,
        }
    }
    Ok(())
}

fn rename(cx: &mut Context, source: &Path, target: &Path, overwrites: bool) -> Attempt<()> {
    if !overwrites && cx.host().metadata(target, false).is_ok() {
        return Err(io::Error::from(io::ErrorKind::AlreadyExists).into());
    }
    match cx.host().change(source, FileChange::RenameTo(target)) {
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
            copy_file(cx, source, target, overwrites)?;
            Ok(cx.host().change(source, FileChange::RemoveFile)?)
        }
        outcome => Ok(outcome?),
    }
}

fn attributes<'v>(cx: &mut Context<'v>, path: &Path, name: &str, about: Metadata) -> Dict<'v> {
    let is_link = cx.host().metadata(path, false).is_ok_and(|own| own.kind == FileKind::Link);
    let held = [
        ("ReadOnly", about.mode & 0o222 == 0),
        ("Hidden", name.starts_with('.')),
        ("Directory", about.kind == FileKind::Directory),
        ("ReparsePoint", is_link),
    ];
    let (attributes, is_normal) = (Dict::new(cx), held.iter().all(|&(_, is_held)| !is_held));
    for attribute in ATTRIBUTES.split(' ') {
        attributes.set_str(cx, attribute, held.contains(&(attribute, true)) || attribute == "Normal" && is_normal);
    }
    attributes
}

#[natives]
impl Tree {
    fn exists(cx: &mut Context, path: FilePath) -> bool {
        kind_at(cx, &path).is_some()
    }

    fn isdir(cx: &mut Context, path: FilePath) -> bool {
        is_folder(cx, &path)
    }

    fn isfile(cx: &mut Context, path: FilePath) -> bool {
        is_file(cx, &path)
    }

    fn filesize(cx: &mut Context, path: FilePath) -> Result<u64> {
        cx.host().metadata(&path, true).or_unreadable(cx, &path).map(|about| about.size)
    }

    fn fileinfo<'v>(cx: &mut Context<'v>, path: FilePath) -> Result<Dict<'v>> {
        let about = cx.host().metadata(&path, true).or_could_not(cx, "list path metadata", &path)?;
        let full_name = text_of(&absolute(cx, &path)?);
        let [created, accessed, modified] =
            [about.changed.min(about.modified), about.accessed, about.modified].map(|moment| {
                calendar::local_date(cx, Duration::from_nanos(moment.try_into().unwrap_or(0))).into_value(cx)
            });
        let fields = [
            ("creation_time", created),
            ("name", *cx.str(file_name(&full_name))),
            ("extension", *cx.str(extension(&full_name))),
            ("full_name", *cx.str(&full_name)),
            ("last_access_time", accessed),
            ("last_write_time", modified),
            ("attributes", *attributes(cx, &path, file_name(&full_name), about)),
        ];
        Ok(hashmap::record(cx, &fields))
    }

    fn listdir(cx: &mut Context, path: FilePath, recursive: OrNone<bool>) -> Result<Vec<String>> {
        let paths = list(cx, &path, recursive.0.unwrap_or(false)).or_could_not(cx, "list directory contents", &path)?;
        Ok(paths.iter().map(|path| text_of(path)).collect())
    }

    fn mkdirp(cx: &mut Context, path: FilePath) -> Result<bool> {
        make_folders(cx, &path).or_could_not(cx, "create path", &path).map(|()| true)
    }

    fn mkdir(cx: &mut Context, path: FilePath) -> Result<bool> {
        Self::mkdirp(cx, path)
    }

    /// Removes a file or an empty folder, and tells whether there was one.
    fn remove(cx: &mut Context, path: FilePath) -> Result<bool> {
        remove(cx, &path, 0).or_could_not(cx, "remove path", &path).map(|count| count > 0)
    }

    fn rmdir(cx: &mut Context, path: FilePath) -> Result<bool> {
        Self::remove(cx, path)
    }

    fn rmdirf(cx: &mut Context, path: FilePath) -> Result<usize> {
        remove(cx, &path, usize::MAX).or_could_not(cx, "remove path", &path)
    }

    fn copyr(cx: &mut Context, source: FilePath, dest: FilePath) -> Result<bool> {
        if !is_folder(cx, &source) {
            return Ok(false);
        }
        copy_tree(cx, &source, &dest).or_could_not(cx, "copy directory", &source).map(|()| true)
    }

    /// Kiwi 1.4.3 always overwrites, so this does unless it is told not to.
    fn r#move(cx: &mut Context, source: FilePath, dest: FilePath, overwrite: OrNone<bool>) -> Result<bool> {
        rename(cx, &source, &dest, overwrite.0.unwrap_or(true)).or_could_not(cx, "move file", &source).map(|()| true)
    }
}

#[natives]
impl Snapshots {
    /// For each path, a string that changes when a file does. Null if a folder changed while it was being listed.
    fn _snapshot<'v>(cx: &mut Context<'v>, root: FilePath, recursive: bool, ignore: List) -> Result<Option<Dict<'v>>> {
        let paths = match is_folder(cx, &root).then(|| list(cx, &root, recursive)) {
            Some(Err(Failure::Io(error))) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Some(listed) => listed.or_could_not(cx, "list directory contents", &root)?,
            None => vec![root.to_path_buf()],
        };
        let (snapshot, ignored) = (Dict::new(cx), strings_of(cx, Some(ignore))?);
        for path in paths {
            cx.poll()?;
            let name = text_of(&path);
            match cx.host().metadata(&path, true) {
                _ if ignored.iter().any(|part| name.contains(&**part)) => {}
                Ok(about) if about.kind == FileKind::Directory => snapshot.set_str(cx, name, "folder"),
                Ok(about) => snapshot.set_str(cx, name, format!("{} {}", about.modified, about.size)),
                Err(_) => {}
            }
        }
        Ok(Some(snapshot))
    }
}
