//! The opcode table. `generate::model` explains its words, and `docs/extending.md` how to add to it.

mod calls;
mod containers;
mod control;
mod members;
mod operators;
mod runs;
mod variables;

pub use runs::RUNS;

use crate::generate::model::Family;

pub fn families() -> Vec<Family> {
    [
        variables::families(),
        operators::families(),
        members::families(),
        containers::families(),
        calls::families(),
        control::families(),
    ]
    .concat()
}
