//! Turns the opcode table into Rust and into the opcode reference.

mod handlers;
mod layout;
pub mod model;
mod reference;
mod tables;
mod variant;

use std::path::Path;
use std::{fs, io};

use proc_macro2::TokenStream;

use model::Family;

/// `runs` is none to leave tier 2 out.
pub fn write_all(families: &[Family], runs: Option<&[&str]>, folder: &Path) -> io::Result<()> {
    let readable =
        |tokens: TokenStream| prettyplease::unparse(&syn::parse2(tokens).expect("the generator writes Rust"));
    fs::write(folder.join("layouts.rs"), readable(tables::generate(families)))?;
    fs::write(folder.join("handlers.rs"), readable(handlers::generate(families, runs)))?;
    fs::write(folder.join("opcodes.md"), reference::generate(families))
}
