//! The host that grants everything.

mod child;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod platform;
mod procfs;
mod signals;

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};
use std::{env, fs};

use super::*;

/// Gives guest code all that the process has. The command line uses it.
#[derive(Debug, Default)]
pub struct SystemHost {
    /// The environment, once guest code has changed it. Changing the process's own would race with other threads.
    changed_environment: Option<Vec<(OsString, OsString)>>,
    raw_input: Option<platform::RawInput>,
    traps: signals::Traps,
}

impl SystemHost {
    /// A host that starts with the environment of the process.
    pub fn new() -> Self {
        Self::default()
    }
}

fn kind_of(file_type: fs::FileType) -> FileKind {
    match file_type {
        _ if file_type.is_file() => FileKind::File,
        _ if file_type.is_dir() => FileKind::Directory,
        _ if file_type.is_symlink() => FileKind::Link,
        _ => FileKind::Other,
    }
}

impl Host for SystemHost {
    fn read_input(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        platform::read_input(buffer)
    }

    fn input_is_ready(&mut self) -> bool {
        platform::input_is_ready()
    }

    fn set_raw_input(&mut self, is_raw: bool) -> io::Result<()> {
        self.raw_input = None;
        self.raw_input = is_raw.then(platform::RawInput::begin).transpose()?;
        Ok(())
    }

    fn write_stream(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        platform::write_stream(stream, bytes)
    }

    fn terminal_size(&mut self, stream: Stream) -> Option<(u16, u16)> {
        let is_terminal = match stream {
            Stream::Input => io::stdin().is_terminal(),
            Stream::Output => io::stdout().is_terminal(),
            Stream::Error => io::stderr().is_terminal(),
        };
        is_terminal.then(|| platform::terminal_size(stream).unwrap_or((80, 24)))
    }

    fn read_source(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        fs::read(path)
    }

    fn source_kind(&mut self, path: &Path) -> io::Result<FileKind> {
        Ok(kind_of(fs::metadata(Path::new(".").join(path))?.file_type()))
    }

    fn open(&mut self, path: &Path, options: OpenOptions) -> io::Result<Box<dyn HostFile>> {
        platform::open(path, options)
    }

    fn metadata(&mut self, path: &Path, follow_links: bool) -> io::Result<Metadata> {
        Ok(platform::describe(&if follow_links { fs::metadata(path) } else { fs::symlink_metadata(path) }?))
    }

    fn may_access(&mut self, path: &Path, modes: u32) -> io::Result<bool> {
        Ok(platform::may_access(path, modes))
    }

    fn read_directory(&mut self, path: &Path) -> io::Result<Vec<DirectoryEntry>> {
        let describe = |entry: fs::DirEntry| DirectoryEntry {
            name: entry.file_name(),
            kind: entry.file_type().map_or(FileKind::Other, kind_of),
        };
        fs::read_dir(path)?.map(|entry| entry.map(describe)).collect()
    }

    fn read_link(&mut self, path: &Path) -> io::Result<PathBuf> {
        fs::read_link(path)
    }

    fn change(&mut self, path: &Path, change: FileChange) -> io::Result<()> {
        match change {
            FileChange::CreateDirectory(permissions) => platform::create_directory(path, permissions),
            FileChange::RemoveDirectory => fs::remove_dir(path),
            FileChange::RemoveFile => fs::remove_file(path),
            FileChange::RenameTo(other) => fs::rename(path, other),
            FileChange::HardLinkTo(other) => fs::hard_link(other, path),
            FileChange::SymbolicLinkTo(other) => platform::symbolic_link(other, path),
            FileChange::SetPermissions(permissions) => platform::set_permissions(path, permissions),
            FileChange::SetTimes(accessed, modified) => platform::set_times(path, accessed, modified),
        }
    }

    fn replace_creation_mask(&mut self, mask: u32) -> io::Result<u32> {
        Ok(platform::replace_creation_mask(mask))
    }

    fn current_directory(&mut self) -> io::Result<PathBuf> {
        env::current_dir()
    }

    fn set_current_directory(&mut self, path: &Path) -> io::Result<()> {
        env::set_current_dir(path)
    }

    fn environment(&mut self) -> io::Result<Vec<(OsString, OsString)>> {
        Ok(self.changed_environment.clone().unwrap_or_else(|| env::vars_os().collect()))
    }

    fn variable(&mut self, name: &OsStr) -> Option<OsString> {
        let Some(variables) = &self.changed_environment else { return env::var_os(name) };
        variables.iter().find(|(known, _)| known == name).map(|(_, value)| value.clone())
    }

    fn set_variable(&mut self, name: &OsStr, value: Option<&OsStr>) -> io::Result<()> {
        let variables = self.changed_environment.get_or_insert_with(|| env::vars_os().collect());
        variables.retain(|(known, _)| known != name);
        variables.extend(value.map(|value| (name.to_owned(), value.to_owned())));
        Ok(())
    }

    fn process(&mut self) -> io::Result<ProcessInfo> {
        Ok(ProcessInfo {
            id: std::process::id(),
            processors: std::thread::available_parallelism().map_or(1, usize::from),
            executable: env::current_exe().ok(),
            ..platform::process_owners()
        })
    }

    fn spawn(&mut self, program: &OsStr, arguments: &[OsString], captures: bool) -> io::Result<Box<dyn HostProcess>> {
        let mut command = Command::new(program);
        if let Some(variables) = &self.changed_environment {
            command.env_clear().envs(variables.iter().map(|(name, value)| (name, value)));
        }
        child::start(command.args(arguments), captures)
    }

    fn running_processes(&mut self) -> io::Result<Vec<RunningProcess>> {
        procfs::running_processes()
    }

    fn process_exists(&mut self, id: u32) -> io::Result<bool> {
        platform::process_exists(id)
    }

    fn kill_process(&mut self, id: u32) -> io::Result<()> {
        platform::kill_process(id)
    }

    fn trap_signal(&mut self, signal: Signal, is_trapped: bool) -> io::Result<()> {
        self.traps.set(signal, is_trapped)
    }

    fn take_signal(&mut self, signal: Signal) -> bool {
        self.traps.take(signal)
    }

    fn listen_at(&mut self, path: &Path) -> io::Result<Box<dyn HostListener>> {
        platform::listen_at(path)
    }

    fn connect_to(&mut self, path: &Path) -> io::Result<Box<dyn HostPipe>> {
        platform::connect_to(path)
    }

    fn time(&mut self, clock: Clock) -> io::Result<Duration> {
        match clock {
            Clock::Wall => SystemTime::UNIX_EPOCH.elapsed().map_err(io::Error::other),
            Clock::Monotonic => Ok(platform::monotonic_time()),
            Clock::Processor => Ok(platform::processor_time()),
        }
    }

    fn sleep(&mut self, duration: Duration) -> io::Result<()> {
        std::thread::sleep(duration);
        Ok(())
    }

    fn time_zone(&mut self) -> io::Result<ZoneRules> {
        let Some(name) = self.variable("TZ".as_ref()) else { return fs::read("/etc/localtime").map(ZoneRules::Tzif) };
        let name = name.to_string_lossy();
        let file = Path::new("/usr/share/zoneinfo").join(name.trim_start_matches(':'));
        Ok(if file.is_file() { ZoneRules::Tzif(fs::read(file)?) } else { ZoneRules::Posix(name.into_owned()) })
    }

    fn fill_random(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        getrandom::fill(buffer).map_err(|error| io::Error::other(error.to_string()))
    }
}

impl HostFile for fs::File {
    fn metadata(&self) -> io::Result<Metadata> {
        Ok(platform::describe(&Self::metadata(self)?))
    }

    fn set_len(&mut self, length: u64) -> io::Result<()> {
        Self::set_len(self, length)
    }

    fn sync(&mut self) -> io::Result<()> {
        self.sync_all()
    }

    fn is_terminal(&self) -> bool {
        IsTerminal::is_terminal(self)
    }
}
