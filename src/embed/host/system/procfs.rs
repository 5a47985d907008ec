//! The list of processes, from Linux's `/proc`.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use super::RunningProcess;

/// The unit of times in `/proc`, whatever the kernel's own tick.
const MILLISECONDS_PER_TICK: u64 = 10;
/// The place of the start time in `stat`, counted from the field after the name.
const START_FIELD: usize = 19;

pub fn running_processes() -> io::Result<Vec<RunningProcess>> {
    let system = fs::read_to_string("/proc/stat").map_err(|_| io::ErrorKind::Unsupported)?;
    let boot = number_after(&system, "btime").map(Duration::from_secs);
    Ok(fs::read_dir("/proc")?.filter_map(|entry| describe(&entry.ok()?.path(), boot)).collect())
}

fn number_after(text: &str, label: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

/// Gives `None` if the folder is not a process's, or the process has just ended.
fn describe(folder: &Path, boot: Option<Duration>) -> Option<RunningProcess> {
    let id = folder.file_name()?.to_str()?.parse().ok()?;
    let read = |name| fs::read(folder.join(name)).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let (stat, status) = (read("stat")?, read("status")?);
    let (name, fields) = stat.split_once('(')?.1.rsplit_once(')')?;
    let ticks = fields.split_whitespace().nth(START_FIELD).and_then(|field| field.parse::<u64>().ok());
    Some(RunningProcess {
        id,
        name: name.to_owned(),
        executable: fs::read_link(folder.join("exe")).unwrap_or_default(),
        memory: number_after(&status, "VmRSS:").unwrap_or(0) << 10,
        threads: number_after(&status, "Threads:").unwrap_or(0),
        started: boot.zip(ticks).map(|(boot, ticks)| boot + Duration::from_millis(ticks * MILLISECONDS_PER_TICK)),
    })
}
