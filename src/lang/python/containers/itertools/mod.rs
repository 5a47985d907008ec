//! The module `itertools`.

mod combinatoric;
mod endless;
mod group;
mod select;
mod tee;
mod transform;

use crate::lang::python::ModuleDef;

/// Declares the class of an iterator from its record and its tables.
macro_rules! iterator_class {
    ($class:ident = $name:literal, $record:ident, $($table:ident),+) => {
        pub(super) static $class: ClassDef = ClassDef::new($name)
            .module("itertools")
            .fields($record::FIELDS)
            .members(&[$($table::ALL,)+ $crate::lang::python::containers::members::OwnIterator::ALL]);
    };
}

use iterator_class;

pub(super) static MODULE: ModuleDef = ModuleDef {
    functions: &[tee::Functions::ALL],
    classes: &[
        &combinatoric::COMBINATIONS,
        &combinatoric::COMBINATIONS_WITH_REPLACEMENT,
        &combinatoric::PERMUTATIONS,
        &combinatoric::PRODUCT,
        &endless::COUNT,
        &endless::CYCLE,
        &endless::REPEAT,
        &group::BATCHED,
        &group::GROUP_BY,
        &group::PAIRWISE,
        &group::ZIP_LONGEST,
        &select::COMPRESS,
        &select::DROP_WHILE,
        &select::FILTER_FALSE,
        &select::ISLICE,
        &select::TAKE_WHILE,
        &transform::ACCUMULATE,
        &transform::CHAIN,
        &transform::STARMAP,
    ],
    ..ModuleDef::new("itertools", "Iterators that build on other iterators.")
};
