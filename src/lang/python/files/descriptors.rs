//! The table of open files, and the output that each has yet to write.
//!
//! Buffered output waits here and not in the heap. So it outlives the object that wrote it, and can
//! be flushed without running guest code: at exit, after a halt, and before the file system is asked
//! anything else. That last stands in for CPython's closing a file at its last reference.

use std::io::{self, ErrorKind, SeekFrom};
use std::mem::take;
use std::sync::{Arc, Weak};

use heddle::*;

use super::path::FilePath;
use crate::lang::python::errors::os_error;

/// The most that one request to the host reads, and that one file keeps waiting.
pub(super) const MAX_CHUNK: usize = 1 << 20;

/// A file's number in the table. The numbers are the VM's own, so guest code cannot reach the process's files.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Descriptor(pub i64);

/// Keeps a descriptor open for as long as the object that holds it lives.
pub(super) struct Lease(Arc<()>);

impl Opaque for Lease {
    /// Descriptors are scarcer than memory, so each hastens the next collection.
    fn heap_bytes(&self) -> usize {
        16 << 10
    }
}

enum Target {
    Standard(Stream),
    File(Box<dyn HostFile>),
}

struct Entry {
    target: Target,
    pending: Vec<u8>,
    lease: Option<Weak<()>>,
}

struct Table(Vec<Option<Entry>>);

impl Entry {
    fn new(target: Target) -> Option<Self> {
        Some(Self { target, pending: Vec::new(), lease: None })
    }
}

impl Default for Table {
    fn default() -> Self {
        Self([Stream::Input, Stream::Output, Stream::Error].map(|stream| Entry::new(Target::Standard(stream))).into())
    }
}

fn all(cx: &mut Context) -> impl Iterator<Item = Descriptor> + use<> {
    (0..cx.state::<Table>().0.len() as i64).map(Descriptor)
}

/// Repeats a request for as long as the host says that it is waiting, and the limits allow.
fn persist<T>(cx: &mut Context, mut request: impl FnMut(&mut Context) -> io::Result<T>) -> Result<T> {
    loop {
        match request(cx) {
            Err(error) if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock) => cx.check_time()?,
            outcome => return outcome.map_err(|error| os_error(cx, &error, None)),
        }
    }
}

/// Writes out every buffer, without running guest code. It works after a halt.
pub(crate) fn flush_all(cx: &mut Context) -> io::Result<()> {
    // A host flushes after each of its calls.
    if cx.state::<Table>().0.iter().flatten().all(|entry| entry.pending.is_empty()) {
        return Ok(());
    }
    let mut outcome = Ok(());
    for descriptor in all(cx) {
        let flushed = loop {
            match descriptor.try_flush(cx) {
                Err(error) if error.kind() == ErrorKind::Interrupted && cx.check_time().is_ok() => {}
                flushed => break flushed,
            }
        };
        outcome = outcome.and(flushed);
    }
    outcome
}

/// Flushes the files, and closes those whose objects have been collected.
pub(crate) fn settle(cx: &mut Context) {
    for descriptor in all(cx) {
        let Ok(Entry { target: Target::File(_), lease, .. }) = descriptor.entry(cx) else { continue };
        let is_abandoned = lease.as_ref().is_some_and(|lease| lease.strong_count() == 0);
        // What fails to be written stays pending, and its own file reports that.
        _ = descriptor.try_flush(cx);
        if is_abandoned {
            descriptor.forget(cx);
        }
    }
}

impl Descriptor {
    pub const OUTPUT: Self = Self(Stream::Output as i64);

    pub fn open(cx: &mut Context, file: &FilePath, options: OpenOptions) -> Result<Self> {
        settle(cx);
        let opened = match cx.host().open(&file.path, options) {
            Err(error) if matches!(error.raw_os_error(), Some(libc::EMFILE | libc::ENFILE)) => {
                // The first collection only runs the finalizers of the files' owners.
                cx.collect_garbage().and_then(|()| cx.collect_garbage())?;
                file.ask(cx, |host, path| host.open(path, options))?
            }
            opened => opened.map_err(|error| os_error(cx, &error, Some(file.object)))?,
        };
        let entries = &mut cx.state::<Table>().0;
        let free = entries.iter().position(Option::is_none).unwrap_or(entries.len());
        entries.resize_with(entries.len().max(free + 1), || None);
        entries[free] = Entry::new(Target::File(opened));
        Ok(Self(free as i64))
    }

    #[inline]
    fn entry<'a>(self, cx: &'a mut Context) -> io::Result<&'a mut Entry> {
        let entry = cx.state::<Table>().0.get_mut(self.0 as usize).and_then(Option::as_mut);
        entry.ok_or_else(|| io::Error::from_raw_os_error(libc::EBADF))
    }

    fn forget(self, cx: &mut Context) {
        cx.state::<Table>().0.get_mut(self.0 as usize).map(Option::take);
    }

    /// Has the descriptor closed once the lease is dropped.
    pub fn lease(self, cx: &mut Context) -> Lease {
        let lease = Lease(Arc::default());
        if let Ok(entry) = self.entry(cx) {
            entry.lease = Some(Arc::downgrade(&lease.0));
        }
        lease
    }

    pub fn close(self, cx: &mut Context) -> Result<()> {
        let flushed = persist(cx, |cx| self.entry(cx).map(drop).and_then(|()| self.try_flush(cx)));
        self.forget(cx);
        flushed
    }

    /// Writes some of the bytes, past whatever is pending.
    fn write_some(self, cx: &mut Context, bytes: &[u8]) -> io::Result<usize> {
        let stream = match &mut self.entry(cx)?.target {
            Target::File(file) => {
                return file
                    .write(bytes)
                    .and_then(|count| if count > 0 { Ok(count) } else { Err(ErrorKind::WriteZero.into()) });
            }
            Target::Standard(Stream::Input) => return Err(io::Error::from_raw_os_error(libc::EBADF)),
            Target::Standard(stream) => *stream,
        };
        if stream == Stream::Error {
            Self::show_output(cx);
        }
        cx.host().write_stream(stream, bytes).map(|()| bytes.len())
    }

    /// Puts what was printed before an error message or a wait for input. A failure recurs at the next flush.
    fn show_output(cx: &mut Context) {
        if let Ok(Entry { target: Target::Standard(Stream::Output), .. }) = Self::OUTPUT.entry(cx) {
            _ = Self::OUTPUT.try_flush(cx);
        }
    }

    fn try_flush(self, cx: &mut Context) -> io::Result<()> {
        let Ok(entry) = self.entry(cx) else { return Ok(()) };
        let (mut pending, mut outcome) = (take(&mut entry.pending), Ok(()));
        while !pending.is_empty() && outcome.is_ok() {
            outcome = self.write_some(cx, &pending).map(|written| drop(pending.drain(..written.min(pending.len()))));
        }
        self.entry(cx)?.pending = pending;
        outcome
    }

    pub fn flush(self, cx: &mut Context) -> Result<()> {
        persist(cx, |cx| self.try_flush(cx))
    }

    /// Writes all the bytes. They wait in the table if they fit within `capacity`.
    #[inline]
    pub fn write(self, cx: &mut Context, bytes: &[u8], capacity: usize) -> Result<()> {
        match self.entry(cx) {
            Ok(entry) if entry.pending.len() + bytes.len() < capacity => entry.pending.extend_from_slice(bytes),
            _ => return self.overflow(cx, bytes, capacity),
        }
        Ok(())
    }

    fn overflow(self, cx: &mut Context, mut bytes: &[u8], capacity: usize) -> Result<()> {
        self.flush(cx)?;
        if bytes.len() < capacity {
            return persist(cx, |cx| self.entry(cx).map(|entry| entry.pending.extend_from_slice(bytes)));
        }
        while !bytes.is_empty() {
            let chunk = &bytes[..bytes.len().min(MAX_CHUNK)];
            bytes = &bytes[persist(cx, |cx| self.write_some(cx, chunk))?.min(chunk.len())..];
            cx.check_time()?;
        }
        Ok(())
    }

    /// Reads at most `count` bytes with one request. None mean that the file has ended.
    pub fn read(self, cx: &mut Context, count: usize) -> Result<Vec<u8>> {
        cx.reserve(count, 1)?;
        cx.spend(count);
        let mut bytes = vec![0; count];
        let filled = persist(cx, |cx| {
            self.try_flush(cx)?;
            match &mut self.entry(cx)?.target {
                Target::File(file) => file.read(&mut bytes),
                Target::Standard(Stream::Input) => {
                    Self::show_output(cx);
                    cx.host().read_input(&mut bytes)
                }
                Target::Standard(_) => Err(io::Error::from_raw_os_error(libc::EBADF)),
            }
        })?;
        bytes.truncate(filled);
        Ok(bytes)
    }

    /// Flushes a file and makes a request of it. A standard stream gives `otherwise`.
    fn ask<T>(
        self,
        cx: &mut Context,
        request: impl Fn(&mut dyn HostFile) -> io::Result<T>,
        otherwise: impl Fn() -> io::Result<T>,
    ) -> Result<T> {
        persist(cx, |cx| {
            self.try_flush(cx)?;
            match &mut self.entry(cx)?.target {
                Target::File(file) => request(&mut **file),
                Target::Standard(_) => otherwise(),
            }
        })
    }

    /// `lseek`.
    pub fn seek(self, cx: &mut Context, offset: i64, whence: i64) -> Result<u64> {
        let position = match (whence, u64::try_from(offset)) {
            (0, Ok(offset)) => SeekFrom::Start(offset),
            (1, _) => SeekFrom::Current(offset),
            (2, _) => SeekFrom::End(offset),
            _ => return Err(numbered_error(cx, libc::EINVAL, None)),
        };
        self.ask(cx, |file| file.seek(position), || Err(io::Error::from_raw_os_error(libc::ESPIPE)))
    }

    pub fn is_seekable(self, cx: &mut Context) -> bool {
        match self.entry(cx) {
            Ok(Entry { target: Target::File(file), .. }) => file.stream_position().is_ok(),
            _ => false,
        }
    }

    pub fn truncate(self, cx: &mut Context, length: i64) -> Result<()> {
        let invalid = || Err(io::Error::from_raw_os_error(libc::EINVAL));
        self.ask(cx, |file| u64::try_from(length).map_or_else(|_| invalid(), |length| file.set_len(length)), invalid)
    }

    pub fn sync(self, cx: &mut Context) -> Result<()> {
        self.ask(cx, |file| file.sync(), || Ok(()))
    }

    pub fn metadata(self, cx: &mut Context) -> Result<Metadata> {
        const PIPE: u32 = 0o010_600;
        self.ask(cx, |file| file.metadata(), || Ok(Metadata { mode: PIPE, ..Metadata::default() }))
    }

    /// The standard stream that it stands for, if any.
    pub fn stream(self, cx: &mut Context) -> Option<Stream> {
        if let Target::Standard(stream) = self.entry(cx).ok()?.target { Some(stream) } else { None }
    }

    pub fn is_terminal(self, cx: &mut Context) -> bool {
        match self.stream(cx) {
            Some(stream) => cx.host().is_terminal(stream),
            None => matches!(self.entry(cx), Ok(Entry { target: Target::File(file), .. }) if file.is_terminal()),
        }
    }
}

impl<'v> FromValue<'v> for Descriptor {
    fn expected() -> &'static str {
        "int"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        Ok(Some(Self(cx.index_i64(value)?)))
    }
}

/// Raises the `OSError` with this number.
pub(super) fn numbered_error(cx: &mut Context, number: i32, filename: Option<Value>) -> Thrown {
    os_error(cx, &io::Error::from_raw_os_error(number), filename)
}
