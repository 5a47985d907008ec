//! What [`SystemHost`] needs, from the standard library alone.

use std::io::{ErrorKind, Read, Write};
use std::process::ExitStatus;
use std::sync::LazyLock;
use std::time::Instant;

use super::*;

pub fn read_input(buffer: &mut [u8]) -> io::Result<usize> {
    io::stdin().read(buffer)
}

pub fn input_is_ready() -> bool {
    true
}

#[derive(Debug)]
pub enum RawInput {}

impl RawInput {
    pub fn begin() -> io::Result<Self> {
        Err(ErrorKind::Unsupported.into())
    }
}

pub fn write_stream(stream: Stream, bytes: &[u8]) -> io::Result<()> {
    match stream {
        Stream::Error => io::stderr().write_all(bytes),
        _ => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
    }
}

pub fn terminal_size(_: Stream) -> Option<(u16, u16)> {
    None
}

pub fn open(path: &Path, options: OpenOptions) -> io::Result<Box<dyn HostFile>> {
    let mut native = fs::OpenOptions::new();
    native.read(options.read).write(options.write).append(options.append).truncate(options.truncate);
    Ok(Box::new(native.create(options.create).create_new(options.create && options.exclusive).open(path)?))
}

pub fn describe(metadata: &fs::Metadata) -> Metadata {
    let moment = |time: io::Result<SystemTime>| {
        let since = time.ok().and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
        since.map_or(0, |since| since.as_nanos() as i128)
    };
    let kind = kind_of(metadata.file_type());
    let kind_bits = match kind {
        FileKind::File => 0o100_000,
        FileKind::Directory => 0o040_111,
        FileKind::Link => 0o120_000,
        FileKind::Other => 0o020_000,
    };
    Metadata {
        kind,
        mode: kind_bits | if metadata.permissions().readonly() { 0o444 } else { 0o666 },
        size: metadata.len(),
        accessed: moment(metadata.accessed()),
        modified: moment(metadata.modified()),
        changed: moment(metadata.created()),
        ..Metadata::default()
    }
}

pub fn may_access(path: &Path, modes: u32) -> bool {
    fs::metadata(path).is_ok_and(|metadata| modes & 2 == 0 || !metadata.permissions().readonly())
}

pub fn create_directory(path: &Path, _permissions: u32) -> io::Result<()> {
    fs::create_dir(path)
}

pub fn symbolic_link(_target: &Path, _link: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

pub fn set_permissions(path: &Path, bits: u32) -> io::Result<()> {
    let mut permissions = fs::metadata(path)?.permissions();
    permissions.set_readonly(bits & 0o200 == 0);
    fs::set_permissions(path, permissions)
}

pub fn set_times(path: &Path, accessed: SystemTime, modified: SystemTime) -> io::Result<()> {
    let times = fs::FileTimes::new().set_accessed(accessed).set_modified(modified);
    fs::OpenOptions::new().write(true).open(path)?.set_times(times)
}

pub fn replace_creation_mask(_mask: u32) -> u32 {
    0
}

pub fn process_owners() -> ProcessInfo {
    ProcessInfo::default()
}

pub fn process_exists(_id: u32) -> io::Result<bool> {
    Err(ErrorKind::Unsupported.into())
}

pub fn kill_process(_id: u32) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

pub fn exit_code(status: ExitStatus) -> i32 {
    status.code().unwrap_or(1)
}

pub fn listen_at(_path: &Path) -> io::Result<Box<dyn HostListener>> {
    Err(ErrorKind::Unsupported.into())
}

pub fn connect_to(_path: &Path) -> io::Result<Box<dyn HostPipe>> {
    Err(ErrorKind::Unsupported.into())
}

pub fn monotonic_time() -> Duration {
    static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
    ORIGIN.elapsed()
}

/// The standard library has no such clock, so this counts waiting too.
pub fn processor_time() -> Duration {
    monotonic_time()
}
