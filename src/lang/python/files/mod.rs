//! The host interface, streams, `open`, `print` and `input`.

use super::Area;
use heddle::*;

pub(super) static AREA: Area = Area::EMPTY;

/// Makes `sys.stdin`, `sys.stdout` and `sys.stderr`, in that order.
pub(super) fn standard_streams<'v>(_cx: &mut Context<'v>) -> Result<[Value<'v>; 3]> {
    todo!()
}
/// Writes to whatever `sys.stderr` is.
pub(super) fn write_stderr(_cx: &mut Context, _text: &heddle::text::Text) -> Result<()> {
    todo!()
}
/// Writes out every buffer, without running guest code. It works after a halt.
pub(super) fn flush_all(_cx: &mut Context) -> std::io::Result<()> {
    todo!()
}
