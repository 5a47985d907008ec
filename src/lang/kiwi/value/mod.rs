//! Kiwi's view of the core's values: their types, printed forms, orders and operators.
//!
//! Nothing here runs guest code. Every recursion is a [`Descent`], so a cyclic or very deep value is an error.

mod compare;
mod convert;
mod copy;
mod date;
mod descent;
mod error;
pub(super) mod hashmap;
mod item;
mod operator;
mod print;
mod types;

pub(super) use compare::{compare, equal, identical, search, sort};
pub(super) use convert::{Callable, Integer, Number, integer_of, lossy, number_of, rounded_integer};
pub(super) use copy::{deep_copy, is_copied};
pub(super) use date::{Date, Ticks};
pub(super) use descent::{Descent, check_nesting};
pub(super) use error::{
    NAMED_ERROR, invalid_operation, named_error, named_parts, raise, refuse_arguments, wrong_parameter,
};
pub(super) use item::{get_item, range, set_item, set_slice, slice};
pub(super) use operator::{binary, contains, repeat_text, unary, unsigned_shift};
pub(super) use print::{append, float_text, pretty, printed, write};
pub(super) use types::{Type, View, is_a, type_in_words, type_name, view};
