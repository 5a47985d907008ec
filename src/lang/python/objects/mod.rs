//! Objects, classes, functions, generators and modules.

use super::Area;
use heddle::*;

pub(super) static AREA: Area = Area::EMPTY;

/// `types.ModuleType`. An instance keeps its globals as its attribute dict (`Instance::dict`).
pub(super) static MODULE: ClassDef = ClassDef::new("module").with_attributes();

/// A module whose attributes are these globals.
pub(super) fn new_module<'v>(_cx: &mut Context<'v>, _globals: Dict<'v>) -> Result<Value<'v>> {
    todo!()
}
/// A class's name as `repr` shows it: `module.qualname`, without `builtins.`.
pub(super) fn full_name(_cx: &mut Context, _class: Class) -> Result<String> {
    todo!()
}
/// `isinstance(object, classes)`.
pub(super) fn is_instance(_cx: &mut Context, _object: Value, _classes: Value) -> Result<bool> {
    todo!()
}
/// `dir(object)`.
pub(super) fn dir<'v>(_cx: &mut Context<'v>, _object: Value<'v>) -> Result<List<'v>> {
    todo!()
}
/// `origin[arguments]`, for a `__class_getitem__`.
pub(super) fn generic_alias<'v>(_cx: &mut Context<'v>, _origin: Value<'v>, _arguments: Value<'v>) -> Result<Value<'v>> {
    todo!()
}
/// A read-only view of a mapping.
pub(super) fn mapping_proxy<'v>(_cx: &mut Context<'v>, _mapping: Value<'v>) -> Value<'v> {
    todo!()
}
/// A frame object for a call, with the frame of its caller or none.
pub(super) fn new_frame<'v>(_cx: &mut Context<'v>, _activation: Activation<'v>, _back: Value<'v>) -> Value<'v> {
    todo!()
}
pub(super) fn refuse_abstract<'v>(_cx: &mut Context<'v>, _class: Class<'v>) -> Thrown {
    todo!()
}
pub(super) fn finalize<'v>(_cx: &mut Context<'v>, _object: Value<'v>) -> Result<()> {
    todo!()
}
