//! The standard packages, as static data. Nothing here runs until a program names it.

mod basic;
mod reflector;
mod services;

use heddle::NativeDef;

pub(super) use self::services::finish_tasks;

/// Tables made by `#[natives]`.
pub(super) type Tables = &'static [&'static [NativeDef]];

/// A standard package. A package that is named after a type also gives that type its functions as methods.
pub(super) struct Package {
    pub name: &'static str,
    /// Its functions in Rust, each reached as `name::function`. Those that start with `_` are for its source.
    pub natives: Tables,
    /// Its functions in Rust that are reached by their bare names.
    pub globals: Tables,
    /// The part that is written in Kiwi. It runs when a program asks for a member that is no native.
    pub source: &'static str,
    /// The structs and enums that the source defines. Their bare names run it too.
    pub structs: &'static [&'static str],
}

impl Package {
    pub const fn new(name: &'static str) -> Self {
        Self { name, natives: &[], globals: &[], source: "", structs: &[] }
    }

    /// A package whose name starts with `_` only serves others.
    pub fn is_public(&self) -> bool {
        !self.name.starts_with('_')
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        basic::PACKAGES.iter().chain(services::PACKAGES).copied().chain([&reflector::REFLECTOR])
    }
}
