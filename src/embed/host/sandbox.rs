//! The host behind `--sandbox`.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Clock, FileKind, Host, Stream, SystemHost, denied};

/// Grants the standard streams, the clock, and importing the source files in one folder or below it.
#[derive(Debug, Default)]
pub struct SandboxHost {
    system: SystemHost,
    /// The folder, with no link or `..` in it, and the extensions of source files.
    sources: Option<(PathBuf, Vec<&'static str>)>,
}

impl SandboxHost {
    /// A sandbox in which no file can be imported.
    pub fn new() -> Self {
        Self::default()
    }

    /// A sandbox in which the files under `folder` that have this extension, such as `"py"`, can be imported.
    pub fn with_sources(folder: &Path, extension: &'static str) -> io::Result<Self> {
        let folder = Path::new(".").join(folder).canonicalize()?;
        Ok(Self { system: SystemHost::new(), sources: Some((folder, vec![extension])) })
    }

    /// Lets the files with one more extension be imported from the folder, if there is one.
    pub fn and_extension(mut self, extension: &'static str) -> Self {
        self.sources.iter_mut().for_each(|(_, extensions)| extensions.push(extension));
        self
    }

    /// Follows links and `..`, and admits only a directory or a source file that lies in the folder.
    fn admit(&self, path: &Path) -> io::Result<(PathBuf, FileKind)> {
        let Some((folder, extensions)) = &self.sources else { return denied() };
        let is_source = |real: &Path| real.extension().is_some_and(|found| extensions.iter().any(|own| found == *own));
        // One error for all that is refused, so that it does not tell which other files exist.
        let real = Path::new(".").join(path).canonicalize().ok().filter(|real| real.starts_with(folder));
        match real {
            Some(real) if real.is_dir() => Ok((real, FileKind::Directory)),
            Some(real) if real.is_file() && is_source(&real) => Ok((real, FileKind::File)),
            _ => Err(ErrorKind::NotFound.into()),
        }
    }
}

impl Host for SandboxHost {
    fn read_input(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.system.read_input(buffer)
    }

    fn input_is_ready(&mut self) -> bool {
        self.system.input_is_ready()
    }

    fn write_stream(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        self.system.write_stream(stream, bytes)
    }

    fn terminal_size(&mut self, stream: Stream) -> Option<(u16, u16)> {
        self.system.terminal_size(stream)
    }

    fn read_source(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.system.read_source(&self.admit(path)?.0)
    }

    fn source_kind(&mut self, path: &Path) -> io::Result<FileKind> {
        Ok(self.admit(path)?.1)
    }

    fn time(&mut self, clock: Clock) -> io::Result<Duration> {
        self.system.time(clock)
    }

    fn sleep(&mut self, duration: Duration) -> io::Result<()> {
        self.system.sleep(duration)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::os::unix::fs::symlink;

    use super::*;
    use crate::OpenOptions;

    #[test]
    fn only_source_files_in_the_folder_can_be_read() -> io::Result<()> {
        let outer = std::env::temp_dir().join(format!("heddle-sandbox-{}", std::process::id()));
        let inner = outer.join("inner");
        fs::create_dir_all(inner.join("package"))?;
        for file in [outer.join("outside.py"), inner.join("data.txt"), inner.join("package/module.py")] {
            fs::write(file, "x = 1")?;
        }
        symlink(outer.join("outside.py"), inner.join("link.py"))?;
        symlink(inner.join("data.txt"), inner.join("alias.py"))?;

        let mut host = SandboxHost::with_sources(&inner, "py")?;
        assert_eq!(host.read_source(&inner.join("package/module.py"))?, b"x = 1");
        assert_eq!(host.source_kind(&inner.join("package"))?, FileKind::Directory);
        for refused in ["../outside.py", "link.py", "alias.py", "data.txt", "missing.py", ".."] {
            assert_eq!(host.source_kind(&inner.join(refused)).unwrap_err().kind(), ErrorKind::NotFound);
            assert_eq!(host.read_source(&inner.join(refused)).unwrap_err().kind(), ErrorKind::NotFound);
        }
        let opened = host.open(&inner.join("package/module.py"), OpenOptions { read: true, ..OpenOptions::default() });
        assert_eq!(opened.err().map(|error| error.kind()), Some(ErrorKind::PermissionDenied));
        fs::remove_dir_all(outer)
    }
}
