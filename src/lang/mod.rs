//! The front ends, and the [`FrontEnd`] trait that describes one. Each reaches the core only through its public API.

mod assembly;
pub mod bare;
mod front_end;
#[cfg(any(feature = "python", feature = "kiwi"))]
mod growth;
#[cfg(any(feature = "python", feature = "kiwi"))]
mod json;
#[cfg(feature = "kiwi")]
pub mod kiwi;
#[cfg(feature = "koskari")]
pub mod koskari;
mod program;
mod prompt;
#[cfg(feature = "python")]
pub mod python;
mod report;
#[cfg(any(feature = "python", feature = "kiwi"))]
mod zone;

use std::path::Path;

pub use assembly::{assemble, for_assembly};
pub use front_end::FrontEnd;
pub use program::{Ending, Invocation, Program};
pub use prompt::Prompt;
pub use report::syntax_error;

/// The front ends that this build has. The first is the default.
pub static FRONT_ENDS: &[&dyn FrontEnd] = &[
    #[cfg(feature = "python")]
    &python::Python,
    #[cfg(feature = "koskari")]
    &koskari::Koskari,
    #[cfg(feature = "kiwi")]
    &kiwi::Kiwi,
];

/// The front end in [`FRONT_ENDS`] that has this [name](FrontEnd::name).
pub fn named(name: &str) -> Option<&'static dyn FrontEnd> {
    FRONT_ENDS.iter().copied().find(|front_end| front_end.name() == name)
}

/// The front end in [`FRONT_ENDS`] that has this file's [extension](FrontEnd::extension), in either case.
pub fn for_file(path: &Path) -> Option<&'static dyn FrontEnd> {
    let extension = path.extension()?;
    FRONT_ENDS.iter().copied().find(|front_end| extension.eq_ignore_ascii_case(front_end.extension()))
}
