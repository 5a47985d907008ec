//! The functions of `os` that list and change the file system.

use std::time::{Duration, SystemTime};

use heddle::*;

use super::NoDirectory;
use crate::lang::python::errors::OS_ERROR;
use crate::lang::python::files::FilePath;
use crate::lang::python::files::path::{no_path, path_object};

fn change(cx: &mut Context, file: &FilePath, change: FileChange) -> Result<()> {
    file.ask(cx, |host, path| host.change(path, change))
}

/// Makes a change that involves two paths. A failure names both.
fn change_pair(
    cx: &mut Context,
    [source, target]: [&FilePath; 2],
    subject: &FilePath,
    change: FileChange,
) -> Result<()> {
    let Err(thrown) = source.ask(cx, |host, _| host.change(&subject.path, change)) else { return Ok(()) };
    let error = cx.catch(thrown, &OS_ERROR)?;
    cx.set_attr(*error, cx.name("filename2"), target.object)?;
    Err(cx.reraise(error))
}

/// A list of what `describe` makes of each entry of a directory, by default the current one.
fn list<'v>(
    cx: &mut Context<'v>,
    directory: OrNone<FilePath<'v>>,
    describe: impl for<'w> Fn(&Context<'w>, Value<'w>, FileKind) -> Value<'w>,
) -> Result<List<'v>> {
    let directory = directory.0.unwrap_or_else(|| FilePath { path: ".".into(), object: *cx.str(".") });
    let list = List::new(cx, &[]);
    for entry in directory.ask(cx, |host, path| host.read_directory(path))? {
        cx.poll()?;
        cx.scope(|cx| list.push(cx, describe(cx, directory.spell(cx, &entry.name), entry.kind)))?;
    }
    Ok(list)
}

fn moment(cx: &Context, nanoseconds: Index) -> Result<SystemTime> {
    let distance = nanoseconds.0.to_i64().map(|time| Duration::from_nanos(time.unsigned_abs()));
    let shift = if nanoseconds.0.is_negative() { SystemTime::checked_sub } else { SystemTime::checked_add };
    let moment = distance.and_then(|distance| shift(&SystemTime::UNIX_EPOCH, distance));
    moment.ok_or_else(|| cx.error(&classes::OVERFLOW_ERROR, "timestamp out of range for platform time_t"))
}

#[natives]
impl Paths {
    /// Gives the string or the bytes that a path stands for.
    fn fspath<'v>(cx: &mut Context<'v>, #[named] path: Value<'v>) -> Result<Value<'v>> {
        path_object(cx, path)?.ok_or_else(|| no_path(cx, path))
    }

    /// Gives the names in a directory, in no particular order.
    fn listdir<'v>(cx: &mut Context<'v>, #[named] path: OrNone<FilePath<'v>>) -> Result<List<'v>> {
        list(cx, path, |_, name, _| name)
    }

    /// Gives each name in a directory with its kind: "file", "directory", "link" or "other".
    fn _entries<'v>(cx: &mut Context<'v>, path: OrNone<FilePath<'v>>) -> Result<List<'v>> {
        list(cx, path, |cx, name, kind| {
            (name, cx.name(["file", "directory", "link", "other"][kind as usize])).into_value(cx)
        })
    }

    /// Gives the target of a symbolic link.
    fn readlink<'v>(
        cx: &mut Context<'v>,
        #[named] path: FilePath<'v>,
        #[named_only] _dir_fd: OrNone<NoDirectory>,
    ) -> Result<Value<'v>> {
        path.ask(cx, |host, path| host.read_link(path)).map(|target| path.spell(cx, target.as_os_str()))
    }

    /// Changes the current directory.
    fn chdir(cx: &mut Context, #[named] path: FilePath) -> Result<()> {
        path.ask(cx, |host, path| host.set_current_directory(path))
    }

    /// Makes a directory.
    fn mkdir(
        cx: &mut Context,
        #[named] path: FilePath,
        #[named] mode: Option<i64>,
        #[named_only] _dir_fd: OrNone<NoDirectory>,
    ) -> Result<()> {
        change(cx, &path, FileChange::CreateDirectory(mode.unwrap_or(0o777) as u32))
    }

    /// Removes an empty directory.
    fn rmdir(cx: &mut Context, #[named] path: FilePath, #[named_only] _dir_fd: OrNone<NoDirectory>) -> Result<()> {
        change(cx, &path, FileChange::RemoveDirectory)
    }

    /// Removes a file or a link.
    fn unlink(cx: &mut Context, #[named] path: FilePath, #[named_only] _dir_fd: OrNone<NoDirectory>) -> Result<()> {
        change(cx, &path, FileChange::RemoveFile)
    }

    /// Moves a file or a directory, and replaces what was in its new place.
    fn rename(
        cx: &mut Context,
        #[named] src: FilePath,
        #[named] dst: FilePath,
        #[named_only] _src_dir_fd: OrNone<NoDirectory>,
        #[named_only] _dst_dir_fd: OrNone<NoDirectory>,
    ) -> Result<()> {
        change_pair(cx, [&src, &dst], &src, FileChange::RenameTo(&dst.path))
    }

    /// Gives a file a second name.
    fn link(cx: &mut Context, #[named] src: FilePath, #[named] dst: FilePath) -> Result<()> {
        change_pair(cx, [&src, &dst], &dst, FileChange::HardLinkTo(&src.path))
    }

    /// Makes a symbolic link at `dst` that leads to `src`.
    fn symlink(
        cx: &mut Context,
        #[named] src: FilePath,
        #[named] dst: FilePath,
        #[named] _target_is_directory: Option<bool>,
        #[named_only] _dir_fd: OrNone<NoDirectory>,
    ) -> Result<()> {
        change_pair(cx, [&src, &dst], &dst, FileChange::SymbolicLinkTo(&src.path))
    }

    /// Sets a file's permission bits.
    fn chmod(
        cx: &mut Context,
        #[named] path: FilePath,
        #[named] mode: i64,
        #[named_only] _dir_fd: OrNone<NoDirectory>,
        #[named_only] follow_symlinks: Option<bool>,
    ) -> Result<()> {
        if follow_symlinks == Some(false)
            && path.ask(cx, |host, path| host.metadata(path, false))?.kind == FileKind::Link
        {
            return Err(
                cx.error(&classes::NOT_IMPLEMENTED_ERROR, "chmod: follow_symlinks unavailable on this platform")
            );
        }
        change(cx, &path, FileChange::SetPermissions(mode as u32))
    }

    /// Sets when a file was last read and last written, in nanoseconds.
    fn _set_times(cx: &mut Context, path: FilePath, accessed: Index, modified: Index) -> Result<()> {
        change(cx, &path, FileChange::SetTimes(moment(cx, accessed)?, moment(cx, modified)?))
    }
}
