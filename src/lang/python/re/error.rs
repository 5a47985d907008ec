//! `re.PatternError`.

use heddle::regex::parse::Error;
use heddle::text::TextBuf;
use heddle::*;

use super::scan::Subject;
use crate::lang::python::errors::raise_new;
use crate::lang::python::text::to_str;

pub(super) static PATTERN_ERROR: ClassDef =
    ClassDef::new("PatternError").module("re").extends(&classes::EXCEPTION).members(&[ErrorMembers::ALL]);

#[natives]
impl ErrorMembers {
    /// Keeps the message, and adds where in the pattern the fault is.
    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: Exception<'v>,
        #[named] msg: Value<'v>,
        #[named] pattern: OrNone<Value<'v>>,
        #[named] pos: OrNone<Clamped>,
    ) -> Result<()> {
        let (pattern, pos) = (pattern.0, pos.0.map(|pos| pos.0));
        let (mut message, mut place) = (msg, None);
        if let (Some(pattern), Some(pos)) = (pattern, pos) {
            let source = Subject::decoded(cx, pattern)?;
            let (line, column) = source.line_and_column(pos);
            let mut text = TextBuf::new();
            text.push(to_str(cx, msg)?);
            text.push(format!(" at position {pos}"));
            if source.bytes.contains(&b'\n') {
                text.push(format!(" (line {line}, column {column})"));
            }
            (message, place) = (*cx.string(text), Some((line, column)));
        }
        this.set_arguments(cx, Tuple::new(cx, &[message]));
        let (line, column) = place.unzip();
        let values = [msg, pattern.into_value(cx), pos.into_value(cx), line.into_value(cx), column.into_value(cx)];
        let mut attributes = ["msg", "pattern", "pos", "lineno", "colno"].into_iter().zip(values);
        attributes.try_for_each(|(name, value)| cx.set_attr(*this, cx.name(name), value))
    }
}

/// Raises what a fault in a pattern or a template calls for.
#[cold]
pub(super) fn refuse(cx: &mut Context, error: Error, source: Value) -> Thrown {
    match error {
        Error::Syntax(message, position) => {
            let arguments = [*cx.str(message), position.map_or(Value::NONE, |_| source), position.into_value(cx)];
            raise_new(cx, &PATTERN_ERROR, &arguments)
        }
        Error::Flags(message) => cx.value_error(message),
        Error::UnknownGroup(name) => cx.error(&classes::INDEX_ERROR, format!("unknown group name '{name}'")),
        Error::CountTooLarge => cx.error(&classes::OVERFLOW_ERROR, "the repetition number is too large"),
        Error::TooDeep => cx.error(&classes::RECURSION_ERROR, "maximum recursion depth exceeded"),
        Error::Stopped => unreachable!("`polled` raises whatever stopped the work"),
    }
}
