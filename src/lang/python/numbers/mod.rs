//! Integers, floats and complex numbers, and `math`.

use super::Area;
use heddle::*;

pub(super) static AREA: Area = Area::EMPTY;

/// `repr` of a float.
pub(super) fn float_repr(_float: f64) -> String {
    todo!()
}
/// The digits of an integer's magnitude in base 2, 8, 10 or 16, in lower case. Base 10 keeps to the digit limit.
pub(super) fn int_digits(_cx: &mut Context, _int: Int, _radix: u32) -> Result<String> {
    todo!()
}
/// `int(float)`.
pub(super) fn float_to_int<'v>(_cx: &Context<'v>, _float: f64) -> Result<Int<'v>> {
    todo!()
}
/// What `sys.get_int_max_str_digits` gives. Zero means no limit.
pub(super) fn digit_limit<'a>(_cx: &'a mut Context) -> &'a mut usize {
    todo!()
}

/// Sets `float_info`, `int_info` and `hash_info` in the globals of `sys`.
pub(super) fn describe<'v>(_cx: &mut Context<'v>, _sys_globals: Dict<'v>) -> Result<()> {
    todo!()
}
