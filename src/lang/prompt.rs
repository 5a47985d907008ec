//! What a REPL needs of a language.

use std::io::ErrorKind;

use heddle::{Context, Result};

/// The part of a [`FrontEnd`](super::FrontEnd) that serves a REPL. Entries share the main program's globals.
#[expect(unused_variables, reason = "the names document the methods")]
pub trait Prompt: Sync {
    /// The language as a banner names it, such as `Python 3.14`.
    fn title(&self) -> &'static str;

    /// Whether an entry, whose lines end in `\n`, should go on with another line.
    fn needs_more(&self, cx: &mut Context, entry: &str) -> bool;

    /// Runs an entry, shows its values, reports its exception and flushes. Only what ends the
    /// session, such as an exit or a halt, is handed back.
    fn run_entry(&self, cx: &mut Context, entry: &str) -> Result<()>;

    /// The next line of standard input, when that is no terminal. It is empty at the end.
    ///
    /// The default reads no further than the line. A language that buffers its input reads from that buffer.
    fn read_line(&self, cx: &mut Context) -> Result<String> {
        let (mut line, mut byte) = (Vec::new(), [0]);
        while line.last() != Some(&b'\n') {
            cx.check_time()?;
            match cx.host().read_input(&mut byte) {
                Ok(1) => line.extend(byte),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                _ => break,
            }
            if line.len().is_power_of_two() {
                cx.reserve(line.len(), 2)?;
            }
        }
        Ok(String::from_utf8_lossy(&line).into_owned())
    }

    /// The offset of the name that a line ends in, and the ways to finish that name.
    fn completions(&self, cx: &mut Context, line: &str) -> (usize, Vec<String>) {
        (line.len(), Vec::new())
    }

    /// What is shown before an entry's first line, and before each later one.
    fn markers(&self) -> [&'static str; 2] {
        [">>> ", "... "]
    }
}
