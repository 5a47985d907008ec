//! The values that Koskari adds to Python's, and how they print.

mod constructor;
mod datum;
pub mod errors;
mod pair;
mod pair_members;
mod place;
pub mod pragma;
mod print;
mod refs;
mod shared;
mod symbol;
mod values;

pub use constructor::constructor;
pub use datum::{DATUM, Datum};
pub use pair::{
    BRACKET_PAIR, CAR, CDR, PAIR, Pair, Spine, bracket_nil, cells, is_bracketed, is_nil, list, list_with_tail, nil,
    nil_of,
};
pub use pair_members::unpack;
pub use place::Place;
pub use print::{call_text, repr};
pub use refs::{CONSTANT_REF, DYNAMIC_REF, MEMOIZED_REF};
pub use shared::adopt_classes;
pub use symbol::{
    GENSYM, Identifier, KEYWORD, Keyword, Mark, SYMBOL, Symbol, gensym, is_symbol, keyword, strip_marks, symbol,
};
pub use values::VALUES;
