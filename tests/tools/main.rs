//! The profiler and the benchmark runner, through the command and through the library.

#![cfg(feature = "cli")]

mod bench;
mod embedding;
mod profile;

use std::fs;
use std::process::{Command, Output};

use tempfile::TempDir;

/// A scratch folder to run the command in.
struct Folder(TempDir);

#[derive(Debug)]
struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

impl From<Output> for Run {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let [out, err] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: status.code(), out, err }
    }
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_heddle"));
        command.args(shlex::split(line).unwrap()).current_dir(&self.0);
        command
    }

    fn run(&self, line: &str) -> Run {
        self.command(line).output().unwrap().into()
    }
}

impl Run {
    /// Checks the status, and that standard error has each of some texts.
    #[track_caller]
    fn expect(self, status: i32, texts: &[&str]) -> Self {
        let is_right = self.status == Some(status) && texts.iter().all(|text| self.err.contains(text));
        assert!(is_right, "expected {status} and {texts:?}, got {:?} and\n{}{}", self.status, self.out, self.err);
        self
    }
}

fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}
