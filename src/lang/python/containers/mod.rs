//! Lists, tuples, dicts, sets and ranges, and the builtins that iterate.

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
/// An instance of a built-in class that extends `tuple` and is declared with `named_tuple!`.
pub(super) fn new_named_tuple<'v>(
    _cx: &mut Context<'v>,
    _class: &'static ClassDef,
    _items: &[Value],
) -> Result<Value<'v>> {
    todo!()
}
