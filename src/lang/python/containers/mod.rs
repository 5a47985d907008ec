//! Lists, tuples, dicts, sets and ranges, the builtins that iterate, and the modules built on them.

mod bisect;
mod builtins;
mod collections;
mod cursors;
mod dict;
mod displays;
mod functools;
mod getters;
mod heapq;
mod itertools;
mod list;
mod members;
mod named_tuple;
mod operator;
mod range;
mod sequence;
mod set;
mod set_algebra;
mod slice;
mod sort;
mod views;

#[cfg(feature = "koskari")]
pub(crate) use builtins::FILTER;
pub(super) use dict::update_dict;
#[cfg(feature = "koskari")]
pub(crate) use functools::partial::{PARTIAL, Partial};
use heddle::classes::*;
#[cfg(feature = "koskari")]
pub(crate) use members::call_repr;
use members::{Generic, OwnIterator, Unhashable};
pub(super) use named_tuple::{NamedItems, named_tuple, new_named_tuple, new_named_tuple_with};
pub(crate) use sort::sort;

use super::Area;
use super::area::Tables;

const CURSOR: Tables = &[cursors::CursorMembers::ALL, OwnIterator::ALL];

pub(super) static AREA: Area = Area {
    members: &[
        (
            &LIST,
            &[
                list::ListMembers::ALL,
                sequence::ListSequence::ALL,
                sequence::ListComparisons::ALL,
                Unhashable::ALL,
                Generic::ALL,
            ],
        ),
        (
            &TUPLE,
            &[sequence::TupleMembers::ALL, sequence::TupleSequence::ALL, sequence::TupleComparisons::ALL, Generic::ALL],
        ),
        (&DICT, &[dict::DictMembers::ALL, dict::DictComparisons::ALL, Unhashable::ALL, Generic::ALL]),
        (
            &SET,
            &[
                set::SetMembers::ALL,
                set::InPlaceSetOperators::ALL,
                set::AnySetMembers::ALL,
                set::SetOperators::ALL,
                set::SetComparisons::ALL,
                Unhashable::ALL,
                Generic::ALL,
            ],
        ),
        (
            &FROZEN_SET,
            &[
                set::FrozenSetMembers::ALL,
                set::AnySetMembers::ALL,
                set::SetOperators::ALL,
                set::SetComparisons::ALL,
                Generic::ALL,
            ],
        ),
        (&RANGE, &[range::RangeMembers::ALL, range::RangeComparisons::ALL]),
        (&SLICE, &[slice::SliceMembers::ALL, slice::SliceComparisons::ALL]),
        (&INDEXER, &[cursors::IndexerMembers::ALL, OwnIterator::ALL]),
        (&ENUMERATE, builtins::ENUMERATE_MEMBERS),
        (&ZIP, builtins::ZIP_MEMBERS),
        (&TUPLE_FIELD, collections::FIELD_MEMBERS),
        (&LIST_CURSOR, CURSOR),
        (&REVERSED_LIST_CURSOR, CURSOR),
        (&TUPLE_CURSOR, CURSOR),
        (&STR_CURSOR, CURSOR),
        (&BYTES_CURSOR, CURSOR),
        (&BYTE_ARRAY_CURSOR, CURSOR),
        (&RANGE_CURSOR, CURSOR),
        (&KEY_CURSOR, CURSOR),
        (&VALUE_CURSOR, CURSOR),
        (&ITEM_CURSOR, CURSOR),
        (&SET_CURSOR, CURSOR),
    ],
    helpers: &[displays::DisplayHelpers::ALL],
    functions: &[builtins::Functions::ALL, builtins::Reductions::ALL],
    classes: &[
        &LIST,
        &TUPLE,
        &DICT,
        &SET,
        &FROZEN_SET,
        &RANGE,
        &SLICE,
        &ENUMERATE,
        &builtins::FILTER,
        &builtins::MAP,
        &builtins::REVERSED,
        &ZIP,
    ],
    modules: &[
        &bisect::MODULE,
        &collections::MODULE,
        &functools::MODULE,
        &heapq::MODULE,
        &itertools::MODULE,
        &operator::MODULE,
    ],
};
