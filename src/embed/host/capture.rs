//! Output that the host keeps.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A buffer for a guest's output. Its clones share it, so give one to [`Grants::output`](super::grants::Grants::output).
///
/// It holds a bounded number of bytes, since the guest's memory limit does not cover it. The rest is dropped.
#[derive(Clone, Debug)]
pub struct Capture(Arc<Mutex<Captured>>);

#[derive(Debug)]
struct Captured {
    bytes: Vec<u8>,
    capacity: usize,
    is_truncated: bool,
}

impl Default for Capture {
    fn default() -> Self {
        Self::new()
    }
}

impl Capture {
    /// A buffer for up to 16 MB.
    pub fn new() -> Self {
        Self::with_limit(16 << 20)
    }

    /// A buffer for up to this many bytes.
    pub fn with_limit(bytes: usize) -> Self {
        Self(Arc::new(Mutex::new(Captured { bytes: Vec::new(), capacity: bytes, is_truncated: false })))
    }

    fn lock(&self) -> MutexGuard<'_, Captured> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether anything has been dropped since the buffer was last emptied.
    pub fn is_truncated(&self) -> bool {
        self.lock().is_truncated
    }

    /// Empties it, and gives what it held.
    pub fn take_bytes(&self) -> Vec<u8> {
        let mut captured = self.lock();
        captured.is_truncated = false;
        std::mem::take(&mut captured.bytes)
    }

    /// The same as text, in which what is not UTF-8 is replaced.
    pub fn take(&self) -> String {
        String::from_utf8_lossy(&self.take_bytes()).into_owned()
    }
}

impl Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut captured = self.lock();
        let kept = bytes.len().min(captured.capacity - captured.bytes.len());
        captured.bytes.extend_from_slice(&bytes[..kept]);
        captured.is_truncated |= kept < bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
