//! Throwing and catching, and Kiwi's names for the core's exceptions.

use heddle::*;

use super::bind::miscounted;
use crate::lang::kiwi::compile::PLAIN_ERROR;
use crate::lang::kiwi::value::{self, hashmap, invalid_operation, named_error, named_parts, printed, raise};

/// The name and the message of any exception.
pub(in crate::lang::kiwi) fn describe<'v>(cx: &mut Context<'v>, exception: Exception<'v>) -> (Str<'v>, Str<'v>) {
    if let Some(parts) = named_parts(cx, exception) {
        return parts;
    }
    let text = exception.arguments(cx).items().first().copied().and_then(Str::of).unwrap_or_else(|| cx.str(""));
    if let Some(thrown) = reword_call(cx, exception, &value::lossy(text))
        && let Some(parts) = cx.catch_any(thrown).ok().and_then(|reworded| named_parts(cx, reworded))
    {
        return parts;
    }
    let meanings = [
        (&classes::RECURSION_ERROR, "RuntimeError", Some("Stack overflow.")),
        (&classes::MEMORY_ERROR, "RuntimeError", Some("Out of memory.")),
        (&classes::KEYBOARD_INTERRUPT, "SystemError", Some("Interrupted.")),
        (&classes::ZERO_DIVISION_ERROR, "DivideByZeroError", Some("Division by zero.")),
        (&classes::OVERFLOW_ERROR, "RangeError", None),
        (&classes::LOOKUP_ERROR, "IndexError", None),
        (&classes::TYPE_ERROR, "TypeError", None),
        (&classes::VALUE_ERROR, "ValueError", None),
    ];
    let meaning = meanings.into_iter().find(|(class, ..)| cx.is_a(*exception, class));
    let (name, message) = meaning.map_or(("RuntimeError", None), |(_, name, message)| (name, message));
    (cx.str(name), message.map_or(text, |message| cx.str(message)))
}

/// The core refuses two kinds of call itself, in its own words.
fn reword_call(cx: &Context, exception: Exception, message: &str) -> Option<Thrown> {
    if !cx.is_a(*exception, &classes::TYPE_ERROR) {
        return None;
    } else if let Some(name) = message.strip_suffix("() takes no arguments") {
        return Some(miscounted(cx, &format!("{name}.new"), " Expected 0."));
    }
    let type_name = match message.strip_suffix("' object is not callable")?.strip_prefix('\'')? {
        "NoneType" => return Some(undefined_function(cx, callee_text(cx, exception).unwrap_or("<unknown>"))),
        "int" => "integer",
        "bool" => "boolean",
        "str" => "string",
        "dict" => "hashmap",
        "bytearray" => "bytes",
        same => same,
    };
    Some(invalid_operation(cx, format!("Value of type '{type_name}' is not callable.")))
}

/// How the call that raised an exception spells its callee.
fn callee_text<'v>(cx: &Context<'v>, exception: Exception) -> Option<&'v str> {
    let call = std::iter::successors(exception.traceback(cx), |call| call.next(cx)).last()?;
    let text = call.function(cx).code(cx).bytecode().source.text().get(call.start(cx)..call.end(cx))?;
    text.split_once('(').map(|(callee, _)| callee).filter(|callee| !callee.is_empty())
}

pub(super) fn undefined_function(cx: &Context, name: impl std::fmt::Display) -> Thrown {
    raise(cx, "FunctionUndefinedError", format!("Function `{name}` is undefined."))
}

/// The core makes an error without calling this, once it has seen that this is the constructor.
#[natives]
impl Exceptions {
    fn __new__<'v>(cx: &Context<'v>, cls: Class<'v>, arguments: &[Value<'v>]) -> Result<Exception<'v>> {
        Exception::create_as(cx, cls, &[*Tuple::new(cx, arguments)])
    }
}

#[natives]
impl Errors {
    /// The error that `throw` makes of a value.
    fn error<'v>(cx: &mut Context<'v>, thrown: Value<'v>) -> Result<Exception<'v>> {
        let part = |parts: Dict, key, default| parts.get_str(cx, key).unwrap_or_else(|| *cx.name(default));
        let (name, message) = match Dict::exact(thrown) {
            Some(parts) => (part(parts, "error", "Error"), part(parts, "message", "")),
            None => (*cx.name(PLAIN_ERROR), thrown),
        };
        let (name, message) = (printed(cx, name)?, printed(cx, message)?);
        Ok(named_error(cx, name, message))
    }

    /// The name and the message that `catch` gives. An interrupt goes on past it.
    fn caught<'v>(cx: &mut Context<'v>, exception: Exception<'v>) -> Result<Value<'v>> {
        if named_parts(cx, exception).is_some() {
            Ok(*exception.arguments(cx))
        } else if cx.is_a(*exception, &classes::EXCEPTION) {
            Ok(describe(cx, exception).into_value(cx))
        } else {
            Err(cx.reraise(exception))
        }
    }

    fn caught_as_hashmap<'v>(cx: &mut Context<'v>, exception: Exception<'v>) -> Result<Dict<'v>> {
        let parts = Tuple::from_slot(Self::caught(cx, exception)?).items();
        Ok(hashmap::record(cx, &[("error", parts[0]), ("message", parts[1])]))
    }

    fn exit(cx: &Context, status: Value) -> Result<()> {
        Err(cx.halt(Halt::Exit(value::integer_of(status).map_or(1, |status| status as i32))))
    }
}
