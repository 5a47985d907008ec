//! `os.stat` and its kin.

use heddle::*;

use super::NoDirectory;
use crate::lang::python::containers::{named_tuple, new_named_tuple_with};
use crate::lang::python::files::FilePath;
use crate::lang::python::files::descriptors::{self, Descriptor};

const NANOSECONDS: i128 = 1_000_000_000;

named_tuple! {
    pub(super) static STAT_RESULT = "os"."stat_result"
    { st_mode, st_ino, st_dev, st_nlink, st_uid, st_gid, st_size, st_atime, st_mtime, st_ctime }
    + { st_atime_ns, st_mtime_ns, st_ctime_ns } with [Times::ALL]
}

/// One of the three times. As an item it is in whole seconds, and as an attribute it has a fraction.
fn time<'v>(
    cx: &mut Context<'v>,
    Original(items, status): Original<'v, Tuple<'v>>,
    name: &str,
    item: usize,
) -> Result<Option<Value<'v>>> {
    let precise = Int::of(cx.get_attr(status, cx.name(name))?).and_then(Int::to_i128);
    let seconds = |time: i128| time.div_euclid(NANOSECONDS) as f64 + time.rem_euclid(NANOSECONDS) as f64 * 1e-9;
    Ok(precise.map(seconds).map(Value::float).or(items.items().get(item).copied()))
}

#[natives]
impl Times {
    #[getter]
    fn st_atime<'v>(cx: &mut Context<'v>, this: Original<'v, Tuple<'v>>) -> Result<Option<Value<'v>>> {
        time(cx, this, "st_atime_ns", 7)
    }

    #[getter]
    fn st_mtime<'v>(cx: &mut Context<'v>, this: Original<'v, Tuple<'v>>) -> Result<Option<Value<'v>>> {
        time(cx, this, "st_mtime_ns", 8)
    }

    #[getter]
    fn st_ctime<'v>(cx: &mut Context<'v>, this: Original<'v, Tuple<'v>>) -> Result<Option<Value<'v>>> {
        time(cx, this, "st_ctime_ns", 9)
    }
}

fn describe<'v>(cx: &mut Context<'v>, file: Metadata) -> Result<Value<'v>> {
    let Metadata { mode, inode, device, links, user_id, group_id, size, .. } = file;
    let times = [file.accessed, file.modified, file.changed];
    let numbers = [mode.into(), inode, device, links, user_id.into(), group_id.into(), size].map(i128::from);
    let items = numbers.into_iter().chain(times.map(|time| time.div_euclid(NANOSECONDS)));
    let items: Vec<_> = items.map(|number| *cx.int(number)).collect();
    new_named_tuple_with(cx, &STAT_RESULT, &items, &times.map(|time| *cx.int(time)))
}

/// An argument that is a path or a descriptor.
enum Subject<'v> {
    Named(FilePath<'v>),
    Open(Descriptor),
}

impl<'v> FromValue<'v> for Subject<'v> {
    fn expected() -> &'static str {
        "str, bytes, os.PathLike or int"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        match Int::of(value) {
            Some(number) => Ok(Some(Self::Open(Descriptor(number.saturate())))),
            None => Ok(FilePath::from_value(cx, value)?.map(Self::Named)),
        }
    }
}

#[natives]
impl Queries {
    /// Describes a file, given its path or its descriptor.
    fn stat<'v>(
        cx: &mut Context<'v>,
        #[named] path: Subject<'v>,
        #[named_only] _dir_fd: OrNone<NoDirectory>,
        #[named_only] follow_symlinks: Option<bool>,
    ) -> Result<Value<'v>> {
        let metadata = match path {
            Subject::Named(file) => file.ask(cx, |host, path| host.metadata(path, follow_symlinks != Some(false)))?,
            Subject::Open(descriptor) => descriptor.metadata(cx)?,
        };
        describe(cx, metadata)
    }

    /// Describes a file, or a symbolic link itself.
    fn lstat<'v>(
        cx: &mut Context<'v>,
        #[named] path: FilePath<'v>,
        #[named_only] dir_fd: OrNone<NoDirectory>,
    ) -> Result<Value<'v>> {
        Self::stat(cx, Subject::Named(path), dir_fd, Some(false))
    }

    /// Describes an open file.
    fn fstat<'v>(cx: &mut Context<'v>, #[named] fd: Descriptor) -> Result<Value<'v>> {
        Self::stat(cx, Subject::Open(fd), OrNone(None), None)
    }

    /// Says whether a file exists, and may be read, written and run as `mode` asks.
    fn access<'v>(
        cx: &mut Context<'v>,
        #[named] path: FilePath<'v>,
        #[named] mode: i64,
        #[named_only] _dir_fd: OrNone<NoDirectory>,
        #[named_only] _effective_ids: Option<bool>,
        #[named_only] _follow_symlinks: Option<bool>,
    ) -> Result<bool> {
        path.ask(cx, |host, path| host.may_access(path, mode as u32))
    }

    /// Cuts or extends a file, given its path or its descriptor.
    fn truncate<'v>(cx: &mut Context<'v>, #[named] path: Subject<'v>, #[named] length: i64) -> Result<()> {
        match path {
            Subject::Open(descriptor) => descriptor.truncate(cx, length),
            Subject::Named(file) => {
                let length = u64::try_from(length);
                let length = length.map_err(|_| descriptors::numbered_error(cx, libc::EINVAL, Some(file.object)))?;
                let options = OpenOptions { write: true, ..OpenOptions::default() };
                file.ask(cx, |host, path| host.open(path, options)?.set_len(length))
            }
        }
    }
}
