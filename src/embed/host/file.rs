//! Files, as a [`Host`](super::Host) describes and lends them.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::time::SystemTime;

/// An open file. Dropping it closes it.
pub trait HostFile: Read + Write + Seek + Send {
    /// Describes it.
    fn metadata(&self) -> io::Result<Metadata>;

    /// Cuts or extends it.
    fn set_len(&mut self, _length: u64) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Waits until what was written is stored.
    fn sync(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// Whether it is a terminal.
    fn is_terminal(&self) -> bool {
        false
    }
}

/// How to open a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OpenOptions {
    /// For reading.
    pub read: bool,
    /// For writing.
    pub write: bool,
    /// Each write goes to the end.
    pub append: bool,
    /// It is emptied.
    pub truncate: bool,
    /// It is made if it is missing.
    pub create: bool,
    /// With `create`, it must be missing.
    pub exclusive: bool,
    /// The permission bits of a file that is made.
    pub permissions: u32,
}

/// What a path leads to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FileKind {
    /// An ordinary file.
    File,
    /// A directory.
    Directory,
    /// A symbolic link.
    Link,
    /// A device, a pipe or a socket.
    #[default]
    Other,
}

/// What is known of a file. A host leaves zero in a field that it cannot fill.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Metadata {
    /// What it is.
    pub kind: FileKind,
    /// Its POSIX type and permission bits.
    pub mode: u32,
    /// Its length in bytes.
    pub size: u64,
    /// The device that holds it.
    pub device: u64,
    /// Its number on that device.
    pub inode: u64,
    /// How many names it has.
    pub links: u64,
    /// Its owner.
    pub user_id: u32,
    /// Its group.
    pub group_id: u32,
    /// When it was last read, in nanoseconds since 1970.
    pub accessed: i128,
    /// When it was last written.
    pub modified: i128,
    /// When its metadata last changed.
    pub changed: i128,
}

/// A name in a directory.
#[derive(Clone, Debug)]
pub struct DirectoryEntry {
    /// The name.
    pub name: OsString,
    /// What it names, without following a link.
    pub kind: FileKind,
}

/// A change to what a path names.
#[derive(Clone, Copy, Debug)]
pub enum FileChange<'a> {
    /// Makes a directory with these permission bits.
    CreateDirectory(u32),
    /// Removes an empty directory.
    RemoveDirectory,
    /// Removes a file or a link.
    RemoveFile,
    /// Moves it to another path, replacing what is there.
    RenameTo(&'a Path),
    /// Makes a second name for another file.
    HardLinkTo(&'a Path),
    /// Makes a symbolic link.
    SymbolicLinkTo(&'a Path),
    /// Sets its permission bits.
    SetPermissions(u32),
    /// Sets when it was last read, and last written.
    SetTimes(SystemTime, SystemTime),
}
