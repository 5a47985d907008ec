//! One run of a command: its output, its time and its peak memory.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::SIGINT;

use crate::display::shortened;

/// How often a run is looked at. Its CPU time does not depend on this.
const POLL: Duration = Duration::from_millis(if cfg!(unix) { 10 } else { 1 });
/// A run that prints more than this many bytes fails.
const MAX_OUTPUT: u64 = 256 << 20;

pub struct Runner {
    timeout: Duration,
    interrupted: Arc<AtomicBool>,
}

#[derive(Clone, Copy)]
pub struct Usage {
    pub seconds: f64,
    /// Zero where the system does not tell.
    pub peak_bytes: u64,
}

impl Runner {
    pub fn new(timeout: Duration) -> io::Result<Self> {
        let interrupted = Arc::default();
        signal_hook::flag::register(SIGINT, Arc::clone(&interrupted))?;
        Ok(Self { timeout, interrupted })
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    /// What a command printed and used. It is an error unless the command succeeds.
    pub fn run(&self, mut command: Command) -> io::Result<(Vec<u8>, Usage)> {
        // Files, unlike pipes, need no reader to compete with the run.
        let (output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
        command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(errors.try_clone()?);
        let started = Instant::now();
        let mut child = command.spawn().map_err(|error| io::Error::other(format!("it can't be started: {error}")))?;
        let (status, usage) = loop {
            if let Some(ending) = reap(&mut child, started)? {
                break ending;
            }
            let is_verbose = output.metadata()?.len() + errors.metadata()?.len() > MAX_OUTPUT;
            if is_verbose || self.is_interrupted() || started.elapsed() > self.timeout {
                child.kill().and_then(|()| child.wait())?;
                let late = format!("it took more than {} s", self.timeout.as_secs());
                return Err(io::Error::other(if is_verbose { "it printed too much".into() } else { late }));
            }
            thread::sleep(POLL);
        };
        if status.success() {
            return Ok((contents(output)?, usage));
        }
        let errors = contents(errors)?;
        let last = String::from_utf8_lossy(&errors).trim_end().lines().last().map(|line| shortened(line, 200));
        Err(io::Error::other(format!("it failed ({status}){}", last.map_or(String::new(), |line| format!(": {line}")))))
    }
}

fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes)).map(|_| bytes)
}

/// How a child ended, if it has. The time is CPU time, which other work on the machine disturbs least.
#[cfg(unix)]
fn reap(child: &mut Child, _: Instant) -> io::Result<Option<(ExitStatus, Usage)>> {
    use std::os::unix::process::ExitStatusExt;

    // SAFETY: the record is all integers.
    let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
    // SAFETY: both pointers are to locals of the right types.
    match unsafe { libc::wait4(child.id() as libc::pid_t, &mut status, libc::WNOHANG, &mut usage) } {
        -1 => Err(io::Error::last_os_error()),
        0 => Ok(None),
        _ => {
            let seconds = [usage.ru_utime, usage.ru_stime].map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6);
            let peak_bytes = usage.ru_maxrss as u64 * if cfg!(target_vendor = "apple") { 1 } else { 1024 };
            Ok(Some((ExitStatus::from_raw(status), Usage { seconds: seconds.iter().sum(), peak_bytes })))
        }
    }
}

/// How a child ended, if it has. The time is wall-clock time.
#[cfg(not(unix))]
fn reap(child: &mut Child, started: Instant) -> io::Result<Option<(ExitStatus, Usage)>> {
    Ok(child.try_wait()?.map(|status| (status, Usage { seconds: started.elapsed().as_secs_f64(), peak_bytes: 0 })))
}
