//! What [`SystemHost`] needs of a Unix.

use std::io::{ErrorKind, Read, Seek, SeekFrom, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::os::unix::net::{UnixListener, UnixStream};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{Access, AtFlags, Mode, OFlags, Timestamps};
use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};
use rustix::time::{ClockId, Timespec, clock_gettime};
use rustix::{process, stdio};

use super::*;

/// How long a wait lasts before the VM gets to check its limits.
const PATIENCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 20_000_000 };
const NANOSECONDS: i128 = 1_000_000_000;

fn descriptor(stream: Stream) -> BorrowedFd<'static> {
    match stream {
        Stream::Input => stdio::stdin(),
        Stream::Output => stdio::stdout(),
        Stream::Error => stdio::stderr(),
    }
}

fn wait_until(file: impl AsFd, ready: PollFlags) -> io::Result<()> {
    if poll(&mut [PollFd::new(&file, ready)], Some(&PATIENCE))? == 0 {
        Err(ErrorKind::Interrupted.into())
    } else {
        Ok(())
    }
}

pub fn read_input(buffer: &mut [u8]) -> io::Result<usize> {
    wait_until(stdio::stdin(), PollFlags::IN)?;
    Ok(rustix::io::read(stdio::stdin(), buffer)?)
}

pub fn input_is_ready() -> bool {
    let now = Timespec { tv_sec: 0, tv_nsec: 0 };
    poll(&mut [PollFd::new(&stdio::stdin(), PollFlags::IN)], Some(&now)) != Ok(0)
}

/// The settings that the terminal had, which dropping this puts back.
#[derive(Debug)]
pub struct RawInput(Termios);

impl RawInput {
    pub fn begin() -> io::Result<Self> {
        let before = termios::tcgetattr(stdio::stdin())?;
        let mut raw = before.clone();
        raw.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
        raw.special_codes[SpecialCodeIndex::VMIN] = 1;
        raw.special_codes[SpecialCodeIndex::VTIME] = 0;
        termios::tcsetattr(stdio::stdin(), OptionalActions::Now, &raw)?;
        Ok(Self(before))
    }
}

impl Drop for RawInput {
    fn drop(&mut self) {
        // This fails only if the terminal has gone.
        let _ = termios::tcsetattr(stdio::stdin(), OptionalActions::Now, &self.0);
    }
}

/// Goes round the standard library's streams, which would buffer a second time.
pub fn write_stream(stream: Stream, mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        match rustix::io::write(descriptor(stream), bytes) {
            Ok(written) => bytes = &bytes[written..],
            Err(rustix::io::Errno::INTR | rustix::io::Errno::AGAIN) => {
                // Whether it timed out or not, the next write finds out.
                let _ = wait_until(descriptor(stream), PollFlags::OUT);
            }
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}

pub fn terminal_size(stream: Stream) -> Option<(u16, u16)> {
    termios::tcgetwinsize(descriptor(stream)).ok().map(|size| (size.ws_col, size.ws_row))
}

/// A pipe or a device, opened so that it never blocks: it may stay silent for ever.
struct SlowFile(fs::File);

impl Read for SlowFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        wait_until(&self.0, PollFlags::IN)?;
        self.0.read(buffer)
    }
}

impl Write for SlowFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        wait_until(&self.0, PollFlags::OUT)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for SlowFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.0.seek(position)
    }
}

impl HostFile for SlowFile {
    fn metadata(&self) -> io::Result<Metadata> {
        HostFile::metadata(&self.0)
    }

    fn is_terminal(&self) -> bool {
        HostFile::is_terminal(&self.0)
    }
}

pub fn open(path: &Path, options: OpenOptions) -> io::Result<Box<dyn HostFile>> {
    let mut flags = OFlags::CLOEXEC | OFlags::NONBLOCK;
    flags |= match (options.read, options.write) {
        (true, true) => OFlags::RDWR,
        (false, true) => OFlags::WRONLY,
        (_, false) => OFlags::RDONLY,
    };
    flags.set(OFlags::APPEND, options.append);
    flags.set(OFlags::TRUNC, options.truncate);
    flags.set(OFlags::CREATE, options.create);
    flags.set(OFlags::EXCL, options.exclusive);
    let file = fs::File::from(rustix::fs::open(path, flags, Mode::from_raw_mode(options.permissions as _))?);
    Ok(if file.metadata()?.is_file() { Box::new(file) } else { Box::new(SlowFile(file)) })
}

pub fn describe(metadata: &fs::Metadata) -> Metadata {
    let moment = |seconds, nanoseconds| i128::from(seconds) * NANOSECONDS + i128::from(nanoseconds);
    Metadata {
        kind: kind_of(metadata.file_type()),
        mode: metadata.mode(),
        size: metadata.size(),
        device: metadata.dev(),
        inode: metadata.ino(),
        links: metadata.nlink(),
        user_id: metadata.uid(),
        group_id: metadata.gid(),
        accessed: moment(metadata.atime(), metadata.atime_nsec()),
        modified: moment(metadata.mtime(), metadata.mtime_nsec()),
        changed: moment(metadata.ctime(), metadata.ctime_nsec()),
    }
}

pub fn may_access(path: &Path, modes: u32) -> bool {
    rustix::fs::access(path, Access::from_bits_truncate((modes & 7) as _)).is_ok()
}

pub fn create_directory(path: &Path, permissions: u32) -> io::Result<()> {
    fs::DirBuilder::new().mode(permissions).create(path)
}

pub fn symbolic_link(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

pub fn set_permissions(path: &Path, permissions: u32) -> io::Result<()> {
    fs::set_permissions(path, fs::Permissions::from_mode(permissions))
}

pub fn set_times(path: &Path, accessed: SystemTime, modified: SystemTime) -> io::Result<()> {
    let timespec = |time: SystemTime| {
        let since = time.duration_since(SystemTime::UNIX_EPOCH);
        let total =
            since.map_or_else(|before| -(before.duration().as_nanos() as i128), |after| after.as_nanos() as i128);
        Timespec { tv_sec: total.div_euclid(NANOSECONDS) as _, tv_nsec: total.rem_euclid(NANOSECONDS) as _ }
    };
    let times = Timestamps { last_access: timespec(accessed), last_modification: timespec(modified) };
    Ok(rustix::fs::utimensat(rustix::fs::CWD, path, &times, AtFlags::empty())?)
}

pub fn replace_creation_mask(mask: u32) -> u32 {
    process::umask(Mode::from_raw_mode(mask as _)).bits() as _
}

pub fn process_owners() -> ProcessInfo {
    ProcessInfo {
        parent_id: process::Pid::as_raw(process::getppid()) as u32,
        user_id: process::getuid().as_raw(),
        group_id: process::getgid().as_raw(),
        ..ProcessInfo::default()
    }
}

/// Zero and negative ids would name whole groups.
fn one_process(id: u32) -> Option<process::Pid> {
    process::Pid::from_raw(id.try_into().ok()?)
}

pub fn process_exists(id: u32) -> io::Result<bool> {
    Ok(one_process(id).is_some_and(|id| process::test_kill_process(id) != Err(rustix::io::Errno::SRCH)))
}

pub fn kill_process(id: u32) -> io::Result<()> {
    Ok(process::kill_process(one_process(id).ok_or(ErrorKind::NotFound)?, process::Signal::KILL)?)
}

pub fn exit_code(status: ExitStatus) -> i32 {
    status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or(1)
}

struct Listener(UnixListener, PathBuf);

impl HostListener for Listener {
    fn accept(&mut self) -> io::Result<Box<dyn HostPipe>> {
        pipe(self.0.accept()?.0)
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        // Someone else may have removed it.
        let _ = fs::remove_file(&self.1);
    }
}

fn pipe(stream: UnixStream) -> io::Result<Box<dyn HostPipe>> {
    stream.set_nonblocking(true)?;
    Ok(Box::new(stream))
}

pub fn listen_at(path: &Path) -> io::Result<Box<dyn HostListener>> {
    let listener = Listener(UnixListener::bind(path)?, std::path::absolute(path)?);
    listener.0.set_nonblocking(true)?;
    Ok(Box::new(listener))
}

pub fn connect_to(path: &Path) -> io::Result<Box<dyn HostPipe>> {
    pipe(UnixStream::connect(path)?)
}

pub fn monotonic_time() -> Duration {
    clock_gettime(ClockId::Monotonic).try_into().unwrap_or_default()
}

pub fn processor_time() -> Duration {
    clock_gettime(ClockId::ProcessCPUTime).try_into().unwrap_or_default()
}
