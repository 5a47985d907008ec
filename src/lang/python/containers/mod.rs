//! Lists, tuples, dicts, sets and ranges, and the builtins that iterate.

mod named_tuple;

pub(super) use named_tuple::{NamedItems, named_tuple, new_named_tuple, new_named_tuple_with};

use super::Area;
use heddle::*;

pub(super) static AREA: Area = Area::EMPTY;

/// Sorts a list as `list.sort` does.
pub(super) fn sort<'v>(_cx: &mut Context<'v>, _list: List<'v>, _key: Option<Value<'v>>, _reverse: bool) -> Result<()> {
    todo!()
}
/// `dict.update(source)`, from a mapping or from pairs.
pub(super) fn update_dict<'v>(_cx: &mut Context<'v>, _dict: Dict<'v>, _source: Value<'v>) -> Result<()> {
    todo!()
}
