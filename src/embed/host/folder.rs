//! The grant of one folder.
//!
//! Every path is resolved by `cap-std`, relative to the open folder. So neither `..` nor a link leads
//! out of it, even one that another process plants between a check and a use.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cap_std::fs::{self, Dir};

use super::*;

/// The largest source that can be imported. It is read before the memory limit can count it.
const MAX_SOURCE: u64 = 64 << 20;

/// The files in one folder and below it, for [`Grants::files`](super::grants::Grants::files).
///
/// The folder is the guest's first current directory. Whatever lies outside it is denied, whether a path,
/// a `..` or a link leads there. So are devices, pipes, and making symbolic links. There is no quota on the disk.
///
/// ```
/// # #[cfg(feature = "python")] {
/// use heddle::embed::{Folder, Grants};
///
/// # let mut vm = heddle::Vm::with(&heddle::lang::python::Python);
/// vm.set_host(Grants::new().files(Folder::read_only("src")?));
/// assert!(vm.eval::<String>("open('lib.rs').readline()")?.contains("Heddle"));
/// assert_eq!(vm.exec("open('../Cargo.toml')").unwrap_err().class(), "PermissionError");
/// # }
/// # Ok::<(), heddle::embed::Error>(())
/// ```
#[derive(Debug)]
pub struct Folder {
    root: Dir,
    /// The path of the root, with no link in it.
    real_path: PathBuf,
    /// The path by which the host named it, which guest code may use too.
    given_path: PathBuf,
    /// The current directory, within the root.
    current: PathBuf,
    is_writable: bool,
}

impl Folder {
    /// Lets guest code read, list and import the files.
    pub fn read_only(path: impl AsRef<Path>) -> io::Result<Self> {
        let (real_path, given_path) = (path.as_ref().canonicalize()?, std::path::absolute(path)?);
        let root = Dir::open_ambient_dir(&real_path, cap_std::ambient_authority())?;
        Ok(Self { root, real_path, given_path, current: ".".into(), is_writable: false })
    }

    /// Lets it also make, change and remove them.
    pub fn writable(path: impl AsRef<Path>) -> io::Result<Self> {
        Ok(Self { is_writable: true, ..Self::read_only(path)? })
    }

    /// A guest's path as one from the root. What is still absolute is refused by `cap-std`.
    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        if path.as_os_str().is_empty() {
            return Err(ErrorKind::NotFound.into());
        }
        let inner = path.strip_prefix(&self.real_path).or_else(|_| path.strip_prefix(&self.given_path));
        Ok(inner.map_or_else(|_| self.current.join(path), |inner| Path::new(".").join(inner)))
    }

    /// Opens an ordinary file or a directory, and never waits for the other end of a pipe.
    fn open_plain(&self, path: &Path, wanted: OpenOptions) -> io::Result<std::fs::File> {
        if !self.is_writable && (wanted.write || wanted.append || wanted.truncate || wanted.create) {
            return denied();
        }
        let mut options = fs::OpenOptions::new();
        options.read(wanted.read || !wanted.write).write(wanted.write).append(wanted.append).truncate(wanted.truncate);
        options.create(wanted.create).create_new(wanted.create && wanted.exclusive);
        #[cfg(unix)]
        {
            use cap_std::fs::OpenOptionsExt;
            use rustix::fs::OFlags;
            options.mode(wanted.permissions & 0o777).custom_flags((OFlags::NONBLOCK | OFlags::NOCTTY).bits() as i32);
        }
        let file = self.root.open_with(self.locate(path)?, &options)?.into_std();
        let metadata = file.metadata()?;
        if metadata.is_file() || metadata.is_dir() { Ok(file) } else { denied() }
    }

    fn set_permissions(&self, path: &Path, bits: u32) -> io::Result<()> {
        let mut permissions = self.root.metadata(path)?.permissions();
        permissions.set_readonly(bits & 0o200 == 0);
        #[cfg(unix)]
        fs::PermissionsExt::set_mode(&mut permissions, bits & 0o777);
        self.root.set_permissions(path, permissions)
    }
}

fn kind_of(file_type: fs::FileType) -> FileKind {
    let kinds = [
        (file_type.is_file(), FileKind::File),
        (file_type.is_dir(), FileKind::Directory),
        (file_type.is_symlink(), FileKind::Link),
    ];
    kinds.into_iter().find_map(|(is_it, kind)| is_it.then_some(kind)).unwrap_or_default()
}

fn describe(metadata: &fs::Metadata) -> Metadata {
    let moment = |time: io::Result<cap_std::time::SystemTime>| {
        let since = time.ok().and_then(|time| time.into_std().duration_since(SystemTime::UNIX_EPOCH).ok());
        since.map_or(0, |since| since.as_nanos() as i128)
    };
    let (kind, modified) = (kind_of(metadata.file_type()), moment(metadata.modified()));
    let mode = if kind == FileKind::Directory { 0o40755 } else { 0o100644 };
    let (size, accessed) = (metadata.len(), moment(metadata.accessed()));
    let portable = Metadata { kind, mode, size, accessed, modified, changed: modified, ..Metadata::default() };
    #[cfg(unix)]
    let portable = {
        use cap_std::fs::MetadataExt;
        Metadata {
            mode: metadata.mode(),
            device: metadata.dev(),
            inode: metadata.ino(),
            links: metadata.nlink(),
            ..portable
        }
    };
    portable
}

impl Host for Folder {
    fn read_source(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let mut source = Vec::new();
        let length = self.open_plain(path, OpenOptions::default())?.take(MAX_SOURCE + 1).read_to_end(&mut source)?;
        if length as u64 > MAX_SOURCE { Err(ErrorKind::FileTooLarge.into()) } else { Ok(source) }
    }

    fn source_kind(&mut self, path: &Path) -> io::Result<FileKind> {
        Ok(self.metadata(path, true)?.kind)
    }

    fn open(&mut self, path: &Path, options: OpenOptions) -> io::Result<Box<dyn HostFile>> {
        Ok(Box::new(self.open_plain(path, options)?))
    }

    fn metadata(&mut self, path: &Path, follow_links: bool) -> io::Result<Metadata> {
        let path = self.locate(path)?;
        Ok(describe(&if follow_links { self.root.metadata(path) } else { self.root.symlink_metadata(path) }?))
    }

    fn may_access(&mut self, path: &Path, modes: u32) -> io::Result<bool> {
        let granted = if self.is_writable { 7 } else { 5 };
        Ok(self.metadata(path, true).is_ok_and(|metadata| modes & !(metadata.mode >> 6 & granted) == 0))
    }

    fn read_directory(&mut self, path: &Path) -> io::Result<Vec<DirectoryEntry>> {
        let name = |entry: fs::DirEntry| DirectoryEntry {
            name: entry.file_name(),
            kind: entry.file_type().map_or(FileKind::Other, kind_of),
        };
        self.root.read_dir(self.locate(path)?)?.map(|entry| entry.map(name)).collect()
    }

    fn read_link(&mut self, path: &Path) -> io::Result<PathBuf> {
        self.root.read_link(self.locate(path)?)
    }

    fn change(&mut self, path: &Path, change: FileChange) -> io::Result<()> {
        let (root, inner) = (&self.root, self.locate(path)?);
        match change {
            _ if !self.is_writable => denied(),
            FileChange::CreateDirectory(_) => root.create_dir(inner),
            FileChange::RemoveDirectory => root.remove_dir(inner),
            FileChange::RemoveFile => root.remove_file(inner),
            FileChange::RenameTo(other) => root.rename(inner, root, self.locate(other)?),
            FileChange::HardLinkTo(other) => root.hard_link(self.locate(other)?, root, inner),
            // The guest could not follow one out of the folder, but the application might.
            FileChange::SymbolicLinkTo(_) => denied(),
            FileChange::SetPermissions(bits) => self.set_permissions(&inner, bits),
            FileChange::SetTimes(accessed, modified) => {
                let times = std::fs::FileTimes::new().set_accessed(accessed).set_modified(modified);
                self.open_plain(path, OpenOptions::default())?.set_times(times)
            }
        }
    }

    fn current_directory(&mut self) -> io::Result<PathBuf> {
        Ok(self.real_path.join(&self.current).components().collect())
    }

    fn set_current_directory(&mut self, path: &Path) -> io::Result<()> {
        let inner = self.root.canonicalize(self.locate(path)?)?;
        self.root.open_dir(&inner).map(|_| self.current = inner)
    }
}
