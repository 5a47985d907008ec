//! The one door from a VM to the world.
//!
//! Invariant: no native reaches a stream, a file, a process, the environment, the clock or entropy
//! except through [`Context::host`]. So what a host denies, it denies to every guest program.

pub(super) mod capture;
mod file;
#[cfg(feature = "folder")]
pub(super) mod folder;
pub(super) mod grants;
mod process;
mod sandbox;
mod system;

use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use file::{DirectoryEntry, FileChange, FileKind, HostFile, Metadata, OpenOptions};
pub use process::{HostListener, HostPipe, HostProcess, RunningProcess, Signal};
pub use sandbox::SandboxHost;
pub use system::SystemHost;

use crate::object::Context;

/// One of the standard streams. Its value is its descriptor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// Standard input.
    Input,
    /// Standard output.
    Output,
    /// Standard error.
    Error,
}

/// A way to measure time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// The time since 1970 began in UTC.
    Wall,
    /// The time since some fixed moment. It never goes back.
    Monotonic,
    /// The processor time that has been used.
    Processor,
}

/// The rules of a time zone.
#[derive(Clone, Debug)]
pub enum ZoneRules {
    /// A POSIX rule, such as `EST5EDT,M3.2.0,M11.1.0`.
    Posix(String),
    /// The contents of a TZif file.
    Tzif(Vec<u8>),
}

/// Facts about the process that a VM runs in.
#[derive(Clone, Debug, Default)]
pub struct ProcessInfo {
    /// Its id.
    pub id: u32,
    /// Its parent's id.
    pub parent_id: u32,
    /// The user that it runs as.
    pub user_id: u32,
    /// The group that it runs as.
    pub group_id: u32,
    /// How many processors it may use.
    pub processors: usize,
    /// Its program, if that can be found.
    pub executable: Option<PathBuf>,
}

fn denied<T>() -> io::Result<T> {
    Err(io::Error::new(ErrorKind::PermissionDenied, "Permission denied"))
}

/// What guest code may reach. Each method denies until a host overrides it.
///
/// A method that waits should return [`ErrorKind::Interrupted`] now and then. The VM checks its
/// limits and calls again.
#[expect(unused_variables, reason = "the names document the methods")]
pub trait Host: Send {
    /// Reads some of standard input. Zero bytes mean that it has ended.
    fn read_input(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        denied()
    }

    /// Whether [`Host::read_input`] would answer at once.
    fn input_is_ready(&mut self) -> bool {
        true
    }

    /// Makes the terminal on standard input hand over each key unechoed, or go back to whole lines.
    fn set_raw_input(&mut self, is_raw: bool) -> io::Result<()> {
        denied()
    }

    /// Writes all the bytes to standard output or error. The VM has done the buffering.
    fn write_stream(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        denied()
    }

    /// The columns and lines of the terminal behind a stream, if there is one.
    fn terminal_size(&mut self, stream: Stream) -> Option<(u16, u16)> {
        None
    }

    /// Whether a stream is a terminal.
    fn is_terminal(&mut self, stream: Stream) -> bool {
        self.terminal_size(stream).is_some()
    }

    /// Reads a file for an importer, which may be granted where [`Host::open`] is not.
    fn read_source(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        denied()
    }

    /// Tells an importer what a path leads to. [`FileKind::Other`] is no source, but may have some below it.
    fn source_kind(&mut self, path: &Path) -> io::Result<FileKind> {
        denied()
    }

    /// Opens a file.
    fn open(&mut self, path: &Path, options: OpenOptions) -> io::Result<Box<dyn HostFile>> {
        denied()
    }

    /// Describes a file, or the link itself unless `follow_links` is set.
    fn metadata(&mut self, path: &Path, follow_links: bool) -> io::Result<Metadata> {
        denied()
    }

    /// Whether a file may be read (4), written (2) and run (1), as the bits of `modes` ask.
    fn may_access(&mut self, path: &Path, modes: u32) -> io::Result<bool> {
        denied()
    }

    /// Lists a directory.
    fn read_directory(&mut self, path: &Path) -> io::Result<Vec<DirectoryEntry>> {
        denied()
    }

    /// The target of a symbolic link.
    fn read_link(&mut self, path: &Path) -> io::Result<PathBuf> {
        denied()
    }

    /// Makes, alters or removes what a path names.
    fn change(&mut self, path: &Path, change: FileChange) -> io::Result<()> {
        denied()
    }

    /// Sets the permission bits that new files do not get, and returns the old ones.
    fn replace_creation_mask(&mut self, mask: u32) -> io::Result<u32> {
        denied()
    }

    /// The directory that relative paths start from.
    fn current_directory(&mut self) -> io::Result<PathBuf> {
        denied()
    }

    /// Changes that directory.
    fn set_current_directory(&mut self, path: &Path) -> io::Result<()> {
        denied()
    }

    /// The environment variables.
    fn environment(&mut self) -> io::Result<Vec<(OsString, OsString)>> {
        denied()
    }

    /// One environment variable, unless it is unset or denied.
    fn variable(&mut self, name: &OsStr) -> Option<OsString> {
        self.environment().ok()?.into_iter().find(|(known, _)| known == name).map(|(_, value)| value)
    }

    /// Sets or removes an environment variable.
    fn set_variable(&mut self, name: &OsStr, value: Option<&OsStr>) -> io::Result<()> {
        denied()
    }

    /// Describes the process.
    fn process(&mut self) -> io::Result<ProcessInfo> {
        denied()
    }

    /// Starts a program, with no shell between. It shares the standard streams, unless its output is captured.
    fn spawn(&mut self, program: &OsStr, arguments: &[OsString], captures: bool) -> io::Result<Box<dyn HostProcess>> {
        denied()
    }

    /// Lists the processes of the machine.
    fn running_processes(&mut self) -> io::Result<Vec<RunningProcess>> {
        denied()
    }

    /// Whether any process has this id.
    fn process_exists(&mut self, id: u32) -> io::Result<bool> {
        denied()
    }

    /// Ends the process with this id.
    fn kill_process(&mut self, id: u32) -> io::Result<()> {
        denied()
    }

    /// Starts or stops keeping a signal for [`Host::take_signal`].
    fn trap_signal(&mut self, signal: Signal, is_trapped: bool) -> io::Result<()> {
        denied()
    }

    /// Whether a trapped signal has come since the last call.
    fn take_signal(&mut self, signal: Signal) -> bool {
        false
    }

    /// Makes a path to which other processes of the machine can connect.
    fn listen_at(&mut self, path: &Path) -> io::Result<Box<dyn HostListener>> {
        denied()
    }

    /// Connects to whoever listens at a path.
    fn connect_to(&mut self, path: &Path) -> io::Result<Box<dyn HostPipe>> {
        denied()
    }

    /// Reads a clock.
    fn time(&mut self, clock: Clock) -> io::Result<Duration> {
        denied()
    }

    /// Waits. The VM asks for a short time at once, so that its limits hold.
    fn sleep(&mut self, duration: Duration) -> io::Result<()> {
        denied()
    }

    /// The local time zone. The VM uses UTC if this fails.
    fn time_zone(&mut self) -> io::Result<ZoneRules> {
        denied()
    }

    /// Fills a buffer with bytes that nobody can predict.
    fn fill_random(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        denied()
    }
}

/// The host that a VM starts with. It grants nothing, and discards output.
#[derive(Clone, Copy, Debug, Default)]
pub struct NullHost;

impl Host for NullHost {
    fn write_stream(&mut self, _: Stream, _: &[u8]) -> io::Result<()> {
        Ok(())
    }
}

struct Installed(Box<dyn Host>);

impl Default for Installed {
    fn default() -> Self {
        Self(Box::new(NullHost))
    }
}

impl Context<'_> {
    /// The way to everything outside the VM.
    pub fn host(&mut self) -> &mut dyn Host {
        &mut *self.state::<Installed>().0
    }

    /// Replaces the host. Files that are open stay so.
    pub fn set_host(&mut self, host: impl Host + 'static) {
        self.state::<Installed>().0 = Box::new(host);
    }
}
