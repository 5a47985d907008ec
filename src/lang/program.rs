//! How a program is started, and how it ends.

use std::ffi::OsString;
use std::path::PathBuf;

use heddle::Halt;

/// Where a program's source comes from.
#[derive(Clone, Debug)]
pub enum Program {
    /// A file that the host has read.
    File {
        /// Its path, or a label such as `<stdin>`.
        path: PathBuf,
        /// Its bytes, in the encoding that they declare.
        contents: Vec<u8>,
    },
    /// A string.
    Text(String),
    /// A module that the language's importer finds. In Python, a package stands for its `__main__`.
    Module(String),
}

/// A program, and what it is told about how it was started.
#[derive(Clone, Debug)]
pub struct Invocation {
    /// What to run.
    pub program: Program,
    /// The program's name and then its arguments, as in `sys.argv`. The name is replaced by the
    /// file of a [`Program::Module`].
    pub arguments: Vec<OsString>,
    /// Where imports look first.
    pub folder: Option<PathBuf>,
    /// The interpreter's own file, as in `sys.executable`.
    pub executable: Option<PathBuf>,
}

impl From<Program> for Invocation {
    fn from(program: Program) -> Self {
        Self { program, arguments: vec![OsString::new()], folder: None, executable: None }
    }
}

/// Why a program ended. Whatever it had to say has been written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It ran to its end, with status 0, or asked to exit.
    Exited(i32),
    /// It did not catch an exception, or its output could not be written.
    Failed,
    /// It did not catch a `KeyboardInterrupt`.
    Interrupted,
    /// It met a limit.
    Halted(Halt),
}

impl From<Halt> for Ending {
    fn from(halt: Halt) -> Self {
        if let Halt::Exit(status) = halt { Self::Exited(status) } else { Self::Halted(halt) }
    }
}
