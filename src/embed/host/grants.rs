//! A host that is put together from what an application chooses to grant.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use super::*;

type Loader = Box<dyn FnMut(&str) -> Option<String> + Send>;

/// What guest code may reach. It starts with nothing, and discards output.
///
/// Processes and the network are not among the grants. For those, implement [`Host`] or use [`SystemHost`].
///
/// ```
/// # #[cfg(feature = "python")] {
/// use heddle::embed::{Capture, Grants};
///
/// # let mut vm = heddle::Vm::with(&heddle::lang::python::Python);
/// let output = Capture::new();
/// let modules = |path: &str| (path == "greeting.py").then(|| "TEXT = 'hello'".to_owned());
/// vm.set_host(Grants::new().output(output.clone()).modules(modules));
/// vm.exec("import greeting\nprint(greeting.TEXT)")?;
/// assert_eq!(output.take(), "hello\n");
/// assert_eq!(vm.exec("open('notes.txt')").unwrap_err().class(), "PermissionError");
/// # }
/// # Ok::<(), heddle::embed::Error>(())
/// ```
pub struct Grants {
    input: Option<Box<dyn Read + Send>>,
    output: Box<dyn Write + Send>,
    errors: Box<dyn Write + Send>,
    loader: Option<Loader>,
    /// What the loader last found. An importer first looks for a file, and then reads it.
    loaded: Option<(PathBuf, String)>,
    files: Box<dyn Host>,
    variables: Vec<(OsString, OsString)>,
    clock: Box<dyn Host>,
    entropy: Box<dyn Host>,
}

impl Default for Grants {
    fn default() -> Self {
        Self::new()
    }
}

impl Grants {
    /// No grants.
    pub fn new() -> Self {
        Self {
            input: None,
            output: Box::new(io::sink()),
            errors: Box::new(io::sink()),
            loader: None,
            loaded: None,
            files: Box::new(NullHost),
            variables: Vec::new(),
            clock: Box::new(NullHost),
            entropy: Box::new(NullHost),
        }
    }

    /// Gives the guest a standard input. No limit can end a read that blocks.
    pub fn input(self, reader: impl Read + Send + 'static) -> Self {
        Self { input: Some(Box::new(reader)), ..self }
    }

    /// Sends standard output to a writer, such as a [`Capture`](super::capture::Capture) or [`io::stdout`].
    /// All of it has been written by the time that a call returns or pauses.
    pub fn output(self, writer: impl Write + Send + 'static) -> Self {
        Self { output: Box::new(writer), ..self }
    }

    /// The same for standard error.
    pub fn errors(self, writer: impl Write + Send + 'static) -> Self {
        Self { errors: Box::new(writer), ..self }
    }

    /// Lets imports ask a loader for source, ahead of any files and of the language's library.
    ///
    /// It gets a relative path with `/` and no `..`, such as `util.py` or `shapes/__init__.py`, and
    /// gives `None` for one that it does not have.
    pub fn modules(self, loader: impl FnMut(&str) -> Option<String> + Send + 'static) -> Self {
        Self { loader: Some(Box::new(loader)), ..self }
    }

    /// Grants the files of another host, and nothing else of it: a `Folder`, or with [`SystemHost`] all of them.
    /// Imports also look in its current directory.
    pub fn files(self, files: impl Host + 'static) -> Self {
        Self { files: Box::new(files), ..self }
    }

    /// Adds a variable to the guest's environment, which is read-only and has none of the process's.
    pub fn env(mut self, name: impl AsRef<OsStr>, value: impl AsRef<OsStr>) -> Self {
        self.variables.retain(|(known, _)| known != name.as_ref());
        self.variables.push((name.as_ref().to_owned(), value.as_ref().to_owned()));
        self
    }

    /// Lets the guest read the clocks, and sleep. Its time zone is UTC.
    pub fn clock(self) -> Self {
        Self { clock: Box::new(SystemHost::new()), ..self }
    }

    /// Lets the guest have random bytes from the operating system.
    pub fn entropy(self) -> Self {
        Self { entropy: Box::new(SystemHost::new()), ..self }
    }

    /// What the loader would call a path, if there is a loader and the path lies below the current directory.
    fn module_path(&mut self, path: &Path) -> Option<String> {
        self.loader.as_ref()?;
        let relative = path.strip_prefix(self.files.current_directory().unwrap_or_default()).unwrap_or(path);
        let names = relative.components().filter(|part| *part != Component::CurDir).map(|part| match part {
            Component::Normal(name) => name.to_str(),
            _ => None,
        });
        names.collect::<Option<Vec<_>>>().map(|names| names.join("/"))
    }

    fn load(&mut self, path: &Path) -> Option<String> {
        let name = self.module_path(path)?;
        self.loaded.take_if(|(known, _)| known == path).map(|(_, text)| text).or_else(|| self.loader.as_mut()?(&name))
    }
}

impl Host for Grants {
    fn read_input(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.as_mut().map_or_else(denied, |input| input.read(buffer))
    }

    fn write_stream(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        let writer = if stream == Stream::Error { &mut self.errors } else { &mut self.output };
        writer.write_all(bytes).and_then(|()| writer.flush())
    }

    fn read_source(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.load(path).map_or_else(|| self.files.read_source(path), |text| Ok(text.into_bytes()))
    }

    fn source_kind(&mut self, path: &Path) -> io::Result<FileKind> {
        self.loaded = None;
        if path.extension().is_some()
            && let Some(text) = self.load(path)
        {
            self.loaded = Some((path.to_owned(), text));
            return Ok(FileKind::File);
        }
        self.files.source_kind(path).or_else(|error| match (self.module_path(path), path.extension()) {
            // The loader may have files below it.
            (Some(_), None) => Ok(FileKind::Other),
            (Some(_), Some(_)) => Err(ErrorKind::NotFound.into()),
            (None, _) => Err(error),
        })
    }

    fn open(&mut self, path: &Path, options: OpenOptions) -> io::Result<Box<dyn HostFile>> {
        self.files.open(path, options)
    }

    fn metadata(&mut self, path: &Path, follow_links: bool) -> io::Result<Metadata> {
        self.files.metadata(path, follow_links)
    }

    fn may_access(&mut self, path: &Path, modes: u32) -> io::Result<bool> {
        self.files.may_access(path, modes)
    }

    fn read_directory(&mut self, path: &Path) -> io::Result<Vec<DirectoryEntry>> {
        self.files.read_directory(path)
    }

    fn read_link(&mut self, path: &Path) -> io::Result<PathBuf> {
        self.files.read_link(path)
    }

    fn change(&mut self, path: &Path, change: FileChange) -> io::Result<()> {
        self.files.change(path, change)
    }

    fn current_directory(&mut self) -> io::Result<PathBuf> {
        self.files.current_directory()
    }

    fn set_current_directory(&mut self, path: &Path) -> io::Result<()> {
        self.files.set_current_directory(path)
    }

    fn environment(&mut self) -> io::Result<Vec<(OsString, OsString)>> {
        Ok(self.variables.clone())
    }

    fn time(&mut self, clock: Clock) -> io::Result<Duration> {
        self.clock.time(clock)
    }

    fn sleep(&mut self, duration: Duration) -> io::Result<()> {
        self.clock.sleep(duration)
    }

    fn fill_random(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        self.entropy.fill_random(buffer)
    }
}
