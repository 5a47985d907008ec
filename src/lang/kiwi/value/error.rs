//! Errors, which in Kiwi are a name and a message.

use heddle::text::Text;
use heddle::*;

use super::{Type, type_in_words};

/// The class of every error that has a Kiwi name. Its arguments are the name and the message.
pub(crate) static NAMED_ERROR: ClassDef = ClassDef::new("KiwiError").extends(&classes::EXCEPTION);

pub(crate) fn named_error<'v>(cx: &Context<'v>, name: Str, message: Str) -> Exception<'v> {
    Exception::new(cx, &NAMED_ERROR, &[*name, *message])
}

#[cold]
pub(crate) fn raise(cx: &Context, name: impl AsRef<Text>, message: impl AsRef<Text>) -> Thrown {
    cx.raise(named_error(cx, cx.str(name), cx.str(message)))
}

#[cold]
pub(crate) fn invalid_operation(cx: &Context, message: impl AsRef<Text>) -> Thrown {
    raise(cx, "InvalidOperationError", message)
}

/// The error for an argument of a built-in method that has the wrong type. Positions count from 0.
#[cold]
pub(crate) fn wrong_parameter(cx: &Context, method: &str, position: usize, expected: &str, found: Value) -> Thrown {
    let (subject, found) = (format!("The type for parameter {position} of `{method}`"), Type::of(cx, found).title());
    let message = format!("{subject} is not an expected type. Expected {expected} but received {found}.");
    raise(cx, "ParameterTypeMismatchError", message)
}

/// Raises the error for a call that does not fit a native. Only a method has errors of its own for types.
#[cold]
pub(crate) fn refuse_arguments(cx: &Context, signature: &Signature, refusal: Refusal) -> Thrown {
    let (name, hidden) = (signature.name, usize::from(signature.receiver));
    match refusal {
        Refusal::Count(given) => {
            let (least, most) = (signature.required - hidden, signature.positional - hidden);
            let expected = match () {
                () if signature.rest => format!("at least {least}"),
                () if least < most => format!("{least} to {most}"),
                () => least.to_string(),
            };
            let subject = format!("The parameter count for function `{name}` does not match parameters passed.");
            let message = format!("{subject} Expected {expected} but received {}.", given.saturating_sub(hidden));
            raise(cx, "ParameterCountMismatchError", message)
        }
        Refusal::Type { index, value, expected } => {
            let expected = match expected {
                "str" => "string",
                "int" => "integer",
                "dict" => "hashmap",
                "bytearray" => "bytes",
                other => other,
            };
            if signature.receiver && index > 0 {
                return wrong_parameter(cx, name, index - 1, &(expected[..1].to_uppercase() + &expected[1..]), value);
            }
            let (position, found) = (index + 1, type_in_words(cx, value));
            raise(
                cx,
                "TypeError",
                format!("Expected {expected} for argument {position} of `{name}` but received {found}."),
            )
        }
    }
}

/// The name and the message, if [`raise`] made the exception.
pub(crate) fn named_parts<'v>(cx: &Context<'v>, exception: Exception<'v>) -> Option<(Str<'v>, Str<'v>)> {
    match *exception.arguments(cx).items() {
        [name, message] if cx.is_a(*exception, &NAMED_ERROR) => Str::exact(name).zip(Str::exact(message)),
        _ => None,
    }
}
