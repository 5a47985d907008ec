//! `SyntaxError`.

use heddle::bytecode::Source;
use heddle::*;

use super::base::initialize;
use super::{INDENTATION_ERROR, SYNTAX_ERROR, TAB_ERROR, raise_new};
use crate::lang::python::compile::{self, DecodeError, SyntaxErrorKind};
use crate::lang::python::text::to_str;

/// Source that was refused. Lines and offsets count from 1.
#[record(SYNTAX_ERROR)]
pub(super) struct SyntaxError<'v> {
    #[attribute]
    msg: Value<'v>,
    #[attribute]
    filename: Value<'v>,
    #[attribute]
    lineno: Value<'v>,
    #[attribute]
    offset: Value<'v>,
    #[attribute]
    text: Value<'v>,
    #[attribute]
    end_lineno: Value<'v>,
    #[attribute]
    end_offset: Value<'v>,
    #[attribute]
    print_file_and_line: Value<'v>,
}

#[natives]
impl SyntaxErrorMembers {
    fn __init__<'v>(cx: &mut Context<'v>, this: SyntaxError<'v>, args: Args<'_, 'v>) -> Result<()> {
        let arguments = initialize(cx, *this, args)?;
        this.set_msg(cx, arguments.first().copied());
        let [_, details] = *arguments else { return Ok(()) };
        let details = cx.tuple_of(details)?.items();
        match details.len() {
            count @ ..=3 => return Err(cx.type_error(format!("function takes at least 4 arguments ({count} given)"))),
            5 => return Err(cx.type_error("end_offset must be provided when end_lineno is provided")),
            count @ 8.. => return Err(cx.type_error(format!("function takes at most 7 arguments ({count} given)"))),
            _ => {}
        }
        this.set_filename(cx, details[0]);
        this.set_lineno(cx, details[1]);
        this.set_offset(cx, details[2]);
        this.set_text(cx, details[3]);
        this.set_end_lineno(cx, details.get(4).copied());
        this.set_end_offset(cx, details.get(5).copied());
        Ok(())
    }

    fn __str__<'v>(cx: &mut Context<'v>, this: SyntaxError<'v>) -> Result<Str<'v>> {
        cx.check_depth()?;
        let message = to_str(cx, this.msg(cx))?;
        let path = Str::of(this.filename(cx)).map(|path| path.to_string());
        let file = path.as_deref().and_then(|path| path.rsplit(std::path::MAIN_SEPARATOR).next());
        let place = match (file, this.lineno(cx).as_small_int()) {
            (Some(file), Some(line)) => format!(" ({file}, line {line})"),
            (Some(file), None) => format!(" ({file})"),
            (None, Some(line)) => format!(" (line {line})"),
            (None, None) => return Ok(message),
        };
        message.concat(cx, cx.str(place))
    }
}

/// Raises the `SyntaxError` for what the compiler refused.
pub(crate) fn syntax_error(cx: &mut Context, source: &Source, error: &compile::SyntaxError) -> Thrown {
    let class = match error.kind {
        SyntaxErrorKind::Indentation => &INDENTATION_ERROR,
        SyntaxErrorKind::Tab => &TAB_ERROR,
        SyntaxErrorKind::Syntax | SyntaxErrorKind::Interrupted => &SYNTAX_ERROR,
    };
    let (start, end) = (source.locate(error.span.start), source.locate(error.span.end));
    let [line, offset, end_line, end_offset] =
        [start.line, start.column + 1, end.line, end.column + 1].map(|number| number.into_value(cx));
    let text = source.line(start.line).map(|text| format!("{text}\n")).into_value(cx);
    let details = Tuple::new(cx, &[*cx.str(source.name()), line, offset, text, end_line, end_offset]);
    raise_new(cx, class, &[*cx.str(&error.message), *details])
}

/// Raises the `SyntaxError` for source that is not text.
pub(crate) fn undecodable_source(cx: &mut Context, filename: &str, error: &DecodeError) -> Thrown {
    raise_new(cx, &SYNTAX_ERROR, &[*cx.str(&error.message), (filename, error.line, (), ()).into_value(cx)])
}
