//! `heddle kiwi`, which is also what the binary does when it is called `kiwi`.

use std::ffi::OsString;

use clap::Command;

use crate::run;
use crate::session::Outcome;

/// `words` are those after the command's name.
pub fn main(words: Vec<OsString>) -> Outcome {
    let words = ["kiwi", "--lang", "kiwi"].map(OsString::from).into_iter().chain(words);
    run::main(&run::arguments(Command::new("kiwi")).get_matches_from(words))
}
