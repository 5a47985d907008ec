//! What [`SystemHost`] needs of a Unix.

use std::io::{ErrorKind, Read, Seek, SeekFrom, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{Access, AtFlags, Mode, OFlags, Timestamps};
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
    rustix::termios::tcgetwinsize(descriptor(stream)).ok().map(|size| (size.ws_col, size.ws_row))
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

pub fn monotonic_time() -> Duration {
    clock_gettime(ClockId::Monotonic).try_into().unwrap_or_default()
}

pub fn processor_time() -> Duration {
    clock_gettime(ClockId::ProcessCPUTime).try_into().unwrap_or_default()
}
