//! Errors, which in Kiwi are a name and a message.

use heddle::text::Text;
use heddle::*;

/// The class of every error that has a Kiwi name. Its arguments are the name and the message.
static NAMED_ERROR: ClassDef = ClassDef::new("KiwiError").extends(&classes::EXCEPTION);

#[cold]
pub(crate) fn raise(cx: &Context, name: impl AsRef<Text>, message: impl AsRef<Text>) -> Thrown {
    cx.raise(Exception::new(cx, &NAMED_ERROR, &[*cx.str(name), *cx.str(message)]))
}

#[cold]
pub(crate) fn invalid_operation(cx: &Context, message: impl AsRef<Text>) -> Thrown {
    raise(cx, "InvalidOperationError", message)
}

/// The name and the message, if [`raise`] made the exception.
pub(crate) fn named_parts<'v>(cx: &Context<'v>, exception: Exception<'v>) -> Option<(Str<'v>, Str<'v>)> {
    match *exception.arguments(cx).items() {
        [name, message] if cx.is_a(*exception, &NAMED_ERROR) => Str::exact(name).zip(Str::exact(message)),
        _ => None,
    }
}
