//! The packages for text, numbers and the built-in types.

mod fmt;
mod global;
mod list;
mod math;
mod random;
mod regex;
mod string;
mod template;
mod time;

use super::Package;
use crate::lang::kiwi::methods::DateParts;

/// A package with a source file of its name, and perhaps other fields.
macro_rules! with_source {
    ($name:literal $(, $field:ident: $value:expr)*) => {
        Package { source: include_str!(concat!($name, ".kiwi")), $($field: $value,)* ..Package::new($name) }
    };
}

pub(super) static PACKAGES: &[&Package] = &[
    &with_source!("bench"),
    &with_source!("cli", structs: &["CliParser"]),
    &with_source!("collections", structs: &["Heap", "Set"]),
    &Package { natives: &[time::Arithmetic::ALL, time::Calendar::ALL, DateParts::ALL], ..Package::new("date") },
    &with_source!("error"),
    &with_source!("fmt", natives: &[fmt::Formatting::ALL]),
    &with_source!("hashable", structs: &["Hashable"]),
    &with_source!("iter", structs: &["ListIterator"]),
    &with_source!("list", natives: &[list::Searches::ALL]),
    &with_source!("log"),
    &Package { natives: math::NATIVES, ..Package::new("math") },
    &with_source!("pipeline", structs: &["Pipeline", "Step"]),
    &Package { natives: &[regex::PatternFirst::ALL], ..Package::new("regex") },
    &with_source!("stat"),
    &with_source!("std", globals: &[global::Globals::ALL]),
    &with_source!("stopwatch", structs: &["Stopwatch"]),
    &with_source!("string", natives: &[string::Layout::ALL, string::Tests::ALL], structs: &["StringIterator"]),
    &with_source!("table", structs: &["Table"]),
    &with_source!("template", natives: &[template::Rendering::ALL]),
    &with_source!("tester"),
    &with_source!("text", structs: &["TextPipeline"]),
    &Package { natives: &[time::Arithmetic::ALL, time::Clocks::ALL, time::Parts::ALL], ..Package::new("time") },
];
