//! A command that runs the programs.

use std::path::{self, Path, PathBuf};
use std::process::Command;

use super::suite::Program;
use crate::session::Failure;

pub struct Contender {
    pub label: String,
    executable: PathBuf,
    options: Vec<String>,
    /// What its paths are relative to.
    folder: PathBuf,
    /// The files that it runs in a program's place, with `{name}` for the program's. The first that exists counts.
    twins: Vec<String>,
}

impl Contender {
    /// Splits a command as a shell would, and expands nothing. `heddle` is this very executable.
    pub fn new(command: &str, folder: &Path) -> Result<Self, Failure> {
        let words = shlex::split(command).filter(|words| !words.is_empty());
        let mut options = words.ok_or_else(|| Failure::Usage(format!("can't read the command '{command}'")))?;
        let (first, folder) = (options.remove(0), path::absolute(folder)?);
        let executable = match first.as_str() {
            "heddle" => std::env::current_exe()?,
            _ if first.starts_with('-') => {
                return Err(Failure::Usage(format!("'{command}' is no command: try 'heddle {command}'")));
            }
            // Each program runs in a folder of its own.
            _ if first.contains(path::is_separator) => folder.join(first),
            _ => first.into(),
        };
        Ok(Self { label: command.to_owned(), executable, options, folder, twins: Vec::new() })
    }

    pub fn with_twins(self, twins: Vec<String>) -> Self {
        Self { twins, ..self }
    }

    pub fn command(&self, program: &Program) -> Result<Command, String> {
        let mut twins = self.twins.iter().map(|twin| self.folder.join(twin.replace("{name}", &program.name)));
        let file = match self.twins.is_empty() {
            true => program.file.clone(),
            false => twins.find(|twin| twin.is_file()).ok_or("it has no version of this program")?,
        };
        let mut command = Command::new(&self.executable);
        command.args(&self.options).arg(&file).args(&program.arguments).current_dir(file.parent().unwrap_or(&file));
        Ok(command)
    }
}
