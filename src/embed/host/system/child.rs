//! Child processes.

use std::io::{self, ErrorKind, Read};
use std::process::{self, Command, Stdio};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use super::{HostProcess, Stream, platform};

const PIECE_BYTES: usize = 64 << 10;
/// How far a child's output may run ahead of the VM, which counts it against the memory limit.
const PIECES_AHEAD: usize = 16;

type Pieces = Receiver<io::Result<Vec<u8>>>;

struct Child {
    process: process::Child,
    output: Option<Pieces>,
    errors: Option<Pieces>,
}

pub fn start(command: &mut Command, captures: bool) -> io::Result<Box<dyn HostProcess>> {
    if captures {
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
    }
    let mut process = command.spawn()?;
    let output = process.stdout.take().map(pump).transpose()?;
    let errors = process.stderr.take().map(pump).transpose()?;
    Ok(Box::new(Child { process, output, errors }))
}

/// Reads a pipe on a thread, as only some platforms can read one without waiting.
fn pump(mut pipe: impl Read + Send + 'static) -> io::Result<Pieces> {
    let (sender, receiver) = mpsc::sync_channel(PIECES_AHEAD);
    thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; PIECE_BYTES];
        loop {
            let piece = match pipe.read(&mut buffer) {
                Ok(0) => return,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                outcome => outcome.map(|count| buffer[..count].to_vec()),
            };
            if sender.send(piece).is_err() {
                return;
            }
        }
    })?;
    Ok(receiver)
}

impl HostProcess for Child {
    fn id(&self) -> u32 {
        self.process.id()
    }

    fn status(&mut self) -> io::Result<Option<i32>> {
        Ok(self.process.try_wait()?.map(platform::exit_code))
    }

    fn kill(&mut self) -> io::Result<()> {
        self.process.kill()
    }

    fn take_output(&mut self, stream: Stream) -> io::Result<Vec<u8>> {
        let pieces = if stream == Stream::Error { &self.errors } else { &self.output };
        match pieces.as_ref().map(Receiver::try_recv) {
            Some(Ok(piece)) => piece,
            Some(Err(TryRecvError::Empty)) => Err(ErrorKind::WouldBlock.into()),
            Some(Err(TryRecvError::Disconnected)) | None => Ok(Vec::new()),
        }
    }
}
