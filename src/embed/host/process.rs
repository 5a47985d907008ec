//! Other processes, as a [`Host`](super::Host) starts, describes and connects to them.
//!
//! Nothing here waits. What cannot answer at once gives [`io::ErrorKind::WouldBlock`], so that the
//! VM can check its limits and run other tasks.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use super::Stream;

/// A program that was started. Dropping it lets the program run on.
pub trait HostProcess: Send {
    /// Its id.
    fn id(&self) -> u32;

    /// Its exit status, once it has ended. A signal gives 128 plus its number.
    fn status(&mut self) -> io::Result<Option<i32>>;

    /// Ends it.
    fn kill(&mut self) -> io::Result<()>;

    /// The next piece of its captured output or errors. An empty piece means that the stream has ended.
    fn take_output(&mut self, stream: Stream) -> io::Result<Vec<u8>>;
}

/// A two-way connection to a process of the same machine. Dropping it closes it.
pub trait HostPipe: Read + Write + Send {}

impl<T: Read + Write + Send> HostPipe for T {}

/// A path that takes connections. Dropping it removes the path.
pub trait HostListener: Send {
    /// The next connection.
    fn accept(&mut self) -> io::Result<Box<dyn HostPipe>>;
}

/// A process of the machine. A host leaves the default in a field that it cannot fill.
#[derive(Clone, Debug, Default)]
pub struct RunningProcess {
    /// Its id.
    pub id: u32,
    /// The name of its program.
    pub name: String,
    /// The path of its program.
    pub executable: PathBuf,
    /// The bytes of memory that it occupies.
    pub memory: u64,
    /// How many threads it has.
    pub threads: u64,
    /// When it started, as the time since 1970.
    pub started: Option<Duration>,
}

/// A signal that a program may trap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// `SIGINT`, which Ctrl-C sends.
    Interrupt,
    /// `SIGTERM`.
    Terminate,
    /// `SIGHUP`.
    HangUp,
}
