//! Messages between processes. Each is its length in four big-endian bytes, and then its UTF-8.
//!
//! A pipe is a Unix socket at the path where .NET puts it, so the other end may be Kiwi 1.4.3.

use std::io::ErrorKind;
use std::path::{PathBuf, is_separator};
use std::time::Duration;

use foldhash::HashMap;

use super::*;

/// How long `connect` waits for a server, which is often started alongside its client.
const CONNECT_PATIENCE: Duration = Duration::from_secs(10);
const HEADER_BYTES: usize = size_of::<u32>();

/// Partial messages wait here and not in a native, so tasks can share a pipe without mixing them.
struct Pipe {
    stream: Box<dyn HostPipe>,
    received: Vec<u8>,
    is_sending: bool,
}

#[derive(Default)]
struct Pipes {
    open: HashMap<i64, Pipe>,
    last_handle: i64,
}

fn pipe<'a>(cx: &'a mut Context, handle: i64) -> io::Result<&'a mut Pipe> {
    cx.state::<Pipes>().open.get_mut(&handle).ok_or_else(|| io::Error::other("the pipe has been closed"))
}

fn check_open(cx: &mut Context, handle: i64) -> Result<()> {
    permit(cx, "ipc")?;
    pipe(cx, handle).map(drop).or_raise(cx, "SystemError", |_| format!("No open IPC handle with ID {handle}."))
}

fn path_of(cx: &mut Context, name: &str) -> Attempt<PathBuf> {
    permit(cx, "ipc")?;
    match name {
        _ if PathBuf::from(name).is_absolute() => Ok(name.into()),
        _ if name.is_empty() || name.contains(is_separator) => Err(io::Error::from(ErrorKind::InvalidFilename).into()),
        _ => Ok(files::temporary_folder(cx).join(format!("CoreFxPipe_{name}"))),
    }
}

fn keep(cx: &mut Context, stream: Box<dyn HostPipe>) -> i64 {
    let pipes = cx.state::<Pipes>();
    pipes.last_handle += 1;
    pipes.open.insert(pipes.last_handle, Pipe { stream, received: Vec::new(), is_sending: false });
    pipes.last_handle
}

fn accept(cx: &mut Context, name: &str) -> Attempt<Box<dyn HostPipe>> {
    const KIND_BITS: u32 = 0o170_000;
    const SOCKET: u32 = 0o140_000;
    let path = path_of(cx, name)?;
    // A server that was killed leaves its socket behind.
    if cx.host().metadata(&path, false).is_ok_and(|found| found.mode & KIND_BITS == SOCKET) {
        cx.host().change(&path, FileChange::RemoveFile)?;
    }
    let mut listener = cx.host().listen_at(&path)?;
    tasks::wait_for(cx, |_| listener.accept())
}

fn connect(cx: &mut Context, name: &str) -> Attempt<Box<dyn HostPipe>> {
    let path = path_of(cx, name)?;
    let deadline = cx.host().time(Clock::Monotonic)? + CONNECT_PATIENCE;
    tasks::wait_for(cx, |cx| {
        let may_wait = cx.host().time(Clock::Monotonic)? < deadline;
        cx.host().connect_to(&path).map_err(|error| match error.kind() {
            ErrorKind::NotFound | ErrorKind::ConnectionRefused if may_wait => ErrorKind::WouldBlock.into(),
            _ => error,
        })
    })
}

fn send(cx: &mut Context, handle: i64, message: &[u8]) -> Attempt<()> {
    let length = u32::try_from(message.len()).map_err(io::Error::other)?;
    tasks::wait_for(cx, |cx| {
        let was_sending = std::mem::replace(&mut pipe(cx, handle)?.is_sending, true);
        if was_sending { Err(ErrorKind::WouldBlock.into()) } else { Ok(()) }
    })?;
    let sent = [&length.to_be_bytes(), message].into_iter().try_for_each(|mut rest| {
        while !rest.is_empty() {
            rest = &rest[tasks::wait_for(cx, |cx| pipe(cx, handle)?.stream.write(rest))?..];
            cx.poll()?;
        }
        Ok(())
    });
    if let Ok(pipe) = pipe(cx, handle) {
        pipe.is_sending = false;
    }
    sent
}

impl Pipe {
    /// Reads a piece, and gives the message that is then complete, if one is.
    fn advance(&mut self) -> io::Result<Option<Vec<u8>>> {
        let length = self.received.first_chunk().map_or(0, |&header| u32::from_be_bytes(header) as usize);
        let (start, end) = (self.received.len(), HEADER_BYTES + length);
        if start == end {
            return Ok(Some(std::mem::take(&mut self.received).split_off(HEADER_BYTES)));
        }
        let mut piece = vec![0; PIECE_BYTES.min(end - start)];
        match self.stream.read(&mut piece)? {
            0 => return Err(io::Error::other("Pipe closed unexpectedly.")),
            count => self.received.extend_from_slice(&piece[..count]),
        }
        Ok(None)
    }
}

fn receive(cx: &mut Context, handle: i64) -> Attempt<Vec<u8>> {
    loop {
        if let Some(message) = tasks::wait_for(cx, |cx| pipe(cx, handle)?.advance())? {
            return Ok(message);
        }
        let received = pipe(cx, handle)?.received.len();
        cx.reserve(received, 2)?;
        cx.poll()?;
    }
}

#[natives]
impl Ipc {
    /// Waits for one client.
    fn create(cx: &mut Context, name: Utf8) -> Result<i64> {
        accept(cx, &name).or_fail_to(cx, format_args!("create pipe '{}'", name.0)).map(|stream| keep(cx, stream))
    }

    fn connect(cx: &mut Context, name: Utf8) -> Result<i64> {
        connect(cx, &name).or_fail_to(cx, format_args!("connect to pipe '{}'", name.0)).map(|stream| keep(cx, stream))
    }

    fn send(cx: &mut Context, handle: Integer, message: Utf8) -> Result<()> {
        check_open(cx, handle.0)?;
        send(cx, handle.0, message.as_bytes()).or_fail_to(cx, format_args!("send on IPC handle {}", handle.0))
    }

    fn recv(cx: &mut Context, handle: Integer) -> Result<String> {
        check_open(cx, handle.0)?;
        let message = receive(cx, handle.0).or_fail_to(cx, format_args!("receive on IPC handle {}", handle.0))?;
        decode_text(cx, message)
    }

    fn close(cx: &mut Context, handle: Integer) -> Result<()> {
        permit(cx, "ipc").map(|()| _ = cx.state::<Pipes>().open.remove(&handle.0))
    }
}
