//! The module `_traceback`, through which `traceback` words its reports as the interpreter does.

use heddle::bytecode::{Source, Span};
use heddle::*;

use super::{excerpt, suggest};
use crate::lang::python::ModuleDef;

pub(crate) static TRACEBACK: ModuleDef = ModuleDef {
    functions: &[SharedFunctions::ALL],
    ..ModuleDef::new("_traceback", "The parts of the interpreter's error report that `traceback` shares.")
};

#[natives]
impl SharedFunctions {
    /// Shows some lines of source, with what lies between two byte offsets underlined.
    fn excerpt<'v>(cx: &mut Context<'v>, lines: Str<'v>, start: i64, end: i64) -> Result<String> {
        // A line of one character is shown twice, each time indented.
        cx.reserve(lines.text().as_bytes().len(), 8)?;
        let [start, end] = [start, end].map(|offset| offset.try_into().unwrap_or(u32::MAX));
        Ok(excerpt::excerpt(&Source::new("", lines.to_string()), Span { start, end }))
    }

    /// Gives the guess at a mistyped name that follows an exception's message, or an empty string.
    fn suggestion<'v>(cx: &mut Context<'v>, exception: Exception<'v>) -> Result<String> {
        suggest::suggestion(cx, exception)
    }
}
