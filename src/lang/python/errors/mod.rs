//! Exceptions, and the reports of uncaught ones.

use super::Area;
use heddle::*;

pub(super) static AREA: Area = Area::EMPTY;

pub(super) static OS_ERROR: ClassDef = ClassDef::new("OSError").extends(&classes::EXCEPTION);
pub(super) static BLOCKING_IO_ERROR: ClassDef = ClassDef::new("BlockingIOError").extends(&OS_ERROR);
pub(super) static EOF_ERROR: ClassDef = ClassDef::new("EOFError").extends(&classes::EXCEPTION);
pub(super) static UNICODE_ERROR: ClassDef = ClassDef::new("UnicodeError").extends(&classes::VALUE_ERROR);
pub(super) static UNICODE_ENCODE_ERROR: ClassDef = ClassDef::new("UnicodeEncodeError").extends(&UNICODE_ERROR);
pub(super) static UNICODE_DECODE_ERROR: ClassDef = ClassDef::new("UnicodeDecodeError").extends(&UNICODE_ERROR);

/// Raises what calling a built-in exception class with these arguments gives. Use it for a class
/// whose constructor fills in fields, such as `UnicodeDecodeError`.
pub(super) fn raise_new(_cx: &mut Context, _class: &'static ClassDef, _arguments: &[Value]) -> Thrown {
    todo!()
}
/// Raises the subclass of `OSError` that fits.
pub(super) fn os_error(_cx: &mut Context, _error: &std::io::Error, _filename: Option<Value>) -> Thrown {
    todo!()
}
/// Prints "Exception ignored {place}" and the traceback to `sys.stderr`. A halt is handed back.
pub(super) fn report_unraisable(_cx: &mut Context, _thrown: Thrown, _place: &str) -> Result<()> {
    todo!()
}
/// Raises the `SyntaxError` for what the compiler refused.
pub(super) fn syntax_error(
    _cx: &mut Context,
    _source: &heddle::bytecode::Source,
    _error: &super::compile::SyntaxError,
) -> Thrown {
    todo!()
}
pub(super) static REFERENCE_ERROR: ClassDef = ClassDef::new("ReferenceError").extends(&classes::EXCEPTION);
