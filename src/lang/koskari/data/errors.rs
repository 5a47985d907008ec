//! Koskari's exception classes.

use heddle::classes::{EXCEPTION, TYPE_ERROR};
use heddle::*;

use super::pair::Pair;
use super::place::Place;
use crate::lang::python::errors::{SYNTAX_ERROR, raise_new};
use crate::lang::python::text;

macro_rules! hierarchy {
    ($($name:ident = $text:literal : $base:ident $(& $mixin:ident)? $(+ $($record:ident)?, $members:ident)?;)*) => {
        $(pub static $name: ClassDef = ClassDef::new($text).module("koskari.exceptions").extends(&$base)
            $(.mixing_in(&$mixin))?
            $($(.fields($record::FIELDS))?.members(&[$members::ALL]))?;)*

        pub const ALL: &[&ClassDef] = &[$(&$name),*];
    };
}

hierarchy! {
    KOSKARI_EXCEPTION = "KoskariException": EXCEPTION;
    SYNC_VIOLATION = "KoskariSyncViolation": TYPE_ERROR;
    NOT_YET_IMPLEMENTED = "NotYetImplemented": KOSKARI_EXCEPTION;

    CONTINUATION_ERROR = "KoskariContinuationError": KOSKARI_EXCEPTION + , Message;
    CONTINUATION_DEAD = "KoskariContinuationDead": CONTINUATION_ERROR;
    PROMPT_NOT_FOUND = "KoskariPromptNotFound": CONTINUATION_ERROR;
    PROMPT_UNREACHABLE = "KoskariPromptUnreachable": CONTINUATION_ERROR;

    COMPILER_ERROR = "CompilerError": KOSKARI_EXCEPTION + CompilerError, CompilerErrorMembers;
    UNCAUGHT_COMPILER_ERROR = "UncaughtCompilerError": COMPILER_ERROR;
    PARAMETERS_ERROR = "ParametersError": COMPILER_ERROR;
    FENCE_ERROR = "FenceError": COMPILER_ERROR;
    SPECIAL_ERROR = "SpecialError": COMPILER_ERROR;
    SYNTAX_MATCH_ERROR = "SyntaxMatchError": SPECIAL_ERROR;

    KOSKARI_SYNTAX_ERROR = "KoskariSyntaxError": SYNTAX_ERROR & KOSKARI_EXCEPTION + UnreadableSource, Message;
    READER_ERROR = "ReaderError": KOSKARI_SYNTAX_ERROR;
    READER_EOF = "ReaderEOF": READER_ERROR;
    LAYOUT_ERROR = "LayoutError": READER_ERROR;
    READER_SYNTAX_ERROR = "ReaderSyntaxError": READER_ERROR;
    FORMAT_STRING_SYNTAX_ERROR = "FormatStringSyntaxError": READER_SYNTAX_ERROR;
}

#[record(COMPILER_ERROR)]
struct CompilerError<'v> {
    /// The form that was refused.
    #[attribute]
    source: Value<'v>,
    #[attribute]
    position: Value<'v>,
    #[attribute]
    filename: Value<'v>,
    place: Option<Data<'v, Place>>,
}

#[record(KOSKARI_SYNTAX_ERROR)]
struct UnreadableSource<'v> {
    #[attribute]
    location: Value<'v>,
    place: Option<Data<'v, Place>>,
}

/// Raises a compiler error about a form, or a reader error, for which the form is ignored.
/// Without a place, it takes the form's own.
#[cold]
pub fn syntax_error(
    cx: &mut Context,
    class: &'static ClassDef,
    message: impl AsRef<str>,
    form: Value,
    place: Option<Place>,
) -> Thrown {
    let place = place.or_else(|| Pair::of(cx, form)?.place(cx));
    let message = *cx.str(message.as_ref());
    if class.lineage().any(|base| base == &KOSKARI_SYNTAX_ERROR) {
        let details = place.as_ref().map(|place| {
            let location = place.location();
            (place.source.name(), location.line, location.column + 1, place.source.line(location.line)).into_value(cx)
        });
        let thrown = raise_new(cx, class, &[&[message], details.as_slice()].concat());
        return locate(cx, thrown, place);
    }
    let error = Exception::new(cx, class, &[message]);
    CompilerError::of(cx, *error).inspect(|error| error.set_source(cx, form));
    locate(cx, cx.raise(error), place)
}

/// Gives a place to the waiting exception, if it is a reader or compiler error that has none.
pub fn locate(cx: &mut Context, thrown: Thrown, place: Option<Place>) -> Thrown {
    let Some(place) = place else { return thrown };
    let error = match cx.catch_any(thrown) {
        Ok(error) => error,
        Err(halt) => return halt,
    };
    if let Some(error) = CompilerError::of(cx, *error).filter(|error| error.place(cx).is_none()) {
        error.set_position(cx, place.position(cx));
        error.set_filename(cx, place.source.name());
        error.set_place(cx, Data::new(cx, place));
    } else if let Some(error) = UnreadableSource::of(cx, *error).filter(|error| error.place(cx).is_none()) {
        error.set_location(cx, place.position(cx));
        error.set_place(cx, Data::new(cx, place));
    }
    cx.reraise(error)
}

/// Where a reader or compiler error arose.
pub fn place_of(cx: &Context, error: Value) -> Option<Place> {
    let refused = CompilerError::of(cx, error).and_then(|error| error.place(cx));
    refused.or_else(|| UnreadableSource::of(cx, error)?.place(cx)).map(|place| place.get(cx).clone())
}

/// The form that a compiler error is about.
pub fn form_of<'v>(cx: &Context<'v>, error: Value) -> Option<Value<'v>> {
    CompilerError::of(cx, error)?.source(cx).some()
}

/// What an error says, without its form or its place.
pub fn message_of<'v>(cx: &Context<'v>, error: Exception) -> Value<'v> {
    error.arguments(cx).items().first().copied().unwrap_or_else(|| *cx.str(""))
}

#[natives]
impl Message {
    /// What the error says, without its place.
    #[getter]
    fn message<'v>(cx: &Context<'v>, this: Exception<'v>) -> Value<'v> {
        message_of(cx, this)
    }
}

fn coordinate<'v>(cx: &Context<'v>, error: CompilerError, index: usize) -> Option<Value<'v>> {
    Tuple::of(error.position(cx))?.items().get(index).copied()
}

#[natives]
impl CompilerErrorMembers {
    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: CompilerError<'v>,
        #[named] message: Value<'v>,
        #[named] source: Option<Value<'v>>,
        #[named] position: OrNone<Value<'v>>,
        #[named] filename: Option<Value<'v>>,
    ) {
        Exception::from_slot(*this).set_arguments(cx, (message,));
        let own = source.and_then(|source| Pair::of(cx, source)).map(|form| form.position(cx));
        this.set_source(cx, source);
        this.set_position(cx, position.0.or(own));
        this.set_filename(cx, filename);
    }

    /// What the error says, without its form or its place.
    #[getter]
    fn message<'v>(cx: &Context<'v>, this: Exception<'v>) -> Value<'v> {
        message_of(cx, this)
    }

    /// The line of its position.
    #[getter]
    fn line<'v>(cx: &Context<'v>, this: CompilerError<'v>) -> Option<Value<'v>> {
        coordinate(cx, this, 0)
    }

    /// The column of its position.
    #[getter]
    fn column<'v>(cx: &Context<'v>, this: CompilerError<'v>) -> Option<Value<'v>> {
        coordinate(cx, this, 1)
    }

    fn __str__<'v>(cx: &mut Context<'v>, this: CompilerError<'v>) -> Result<Str<'v>> {
        cx.check_depth()?;
        let message = text::to_str(cx, message_of(cx, Exception::from_slot(*this)))?;
        let mut details = Vec::new();
        if let (Some(line), Some(column)) = (coordinate(cx, this, 0), coordinate(cx, this, 1)) {
            details.push(format!("line {}, col {}", text::to_str(cx, line)?, text::to_str(cx, column)?));
        }
        if let Some(form) = this.source(cx).some() {
            details.push(format!("source {}", text::repr(cx, form)?));
        }
        if details.is_empty() { Ok(message) } else { message.concat(cx, cx.str(format!(" ({})", details.join("; ")))) }
    }
}
