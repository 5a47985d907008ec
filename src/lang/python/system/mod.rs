//! Imports, `sys`, and running programs.

use super::Area;
use heddle::*;

pub(super) static AREA: Area = Area::EMPTY;

/// `importlib.import_module(name)`.
pub(super) fn import_module<'v>(_cx: &mut Context<'v>, _name: &str) -> Result<Value<'v>> {
    todo!()
}
/// The globals of `sys`.
pub(super) fn sys<'v>(_cx: &mut Context<'v>) -> Result<Dict<'v>> {
    todo!()
}
