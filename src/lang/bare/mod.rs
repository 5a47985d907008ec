//! The least language: the core's own operators and containers, with no methods and no helpers.
//!
//! A new language starts from [`Language::BARE`], and assembly that needs no other says `language bare`.

#![forbid(unsafe_code)]

mod members;
mod show;

use std::sync::Arc;

use heddle::bytecode::{Source, Verified};
use heddle::*;

pub use self::show::show;
use super::FrontEnd;

impl Language {
    /// A language with only the core's operators, which formats values as [`show`] does, and an exception as its message.
    /// Another one can take from it whatever it does not define:
    ///
    /// ```
    /// use heddle::Language;
    ///
    /// static MINE: Language = Language { name: "mine", ..Language::BARE };
    /// assert!((MINE.helper)("anything").is_none());
    /// ```
    pub const BARE: Self = Self {
        name: "bare",
        members: members::of,
        helper: |_| None,
        format: |cx, value, specification| match specification {
            Some(given) if given.count() > 0 => Err(cx.value_error("this language has no format specifications")),
            _ => show(cx, message_of(cx, value)).map(|text| Step::done(*cx.string(text))),
        },
        refuse_abstract: |cx, class| cx.type_error(format!("the class {} is abstract", class.name(cx))),
        finalize: |_, _| Ok(()),
        dialect: None,
    };
}

/// An exception's only argument, or else the value itself.
fn message_of<'v>(cx: &Context<'v>, value: Value<'v>) -> Value<'v> {
    match Exception::of(cx, value).map(|exception| exception.arguments(cx).items()) {
        Some(&[message]) => message,
        _ => value,
    }
}

/// The front end whose source is assembly. Its builtins are `print`, `len`, `range` and `error`.
#[derive(Clone, Copy, Debug)]
pub struct Bare;

impl FrontEnd for Bare {
    fn name(&self) -> &'static str {
        "bare"
    }

    fn extension(&self) -> &'static str {
        bytecode::assembly::EXTENSION
    }

    fn compile(&self, cx: &mut Context, source: &Arc<Source>) -> Result<Verified> {
        self.assemble(cx, source)
    }

    fn functions(&self) -> &'static [NativeDef] {
        Builtins::ALL
    }
}

#[natives]
impl Builtins {
    /// Writes values on one line, with spaces between them.
    fn print<'v>(cx: &mut Context<'v>, values: &[Value<'v>]) -> Result<()> {
        let mut line = String::new();
        for (index, &value) in values.iter().enumerate() {
            let shown = show(cx, value)?;
            cx.reserve(line.len() + shown.len(), 2)?;
            line.extend([if index == 0 { "" } else { " " }, &shown.to_string_lossy()]);
        }
        let written = cx.host().write_stream(Stream::Output, (line + "\n").as_bytes());
        written.map_err(|error| cx.error(&classes::RUNTIME_ERROR, format!("cannot print: {error}")))
    }

    /// How many items a container has.
    #[intrinsic(Len)]
    fn len<'v>(cx: &mut Context<'v>, container: Value<'v>) -> Result<Step<'v>> {
        cx.start_len(container)
    }

    /// The integers from zero, or from a start, up to a stop.
    fn range<'v>(cx: &mut Context<'v>, first: Value<'v>, stop: Option<Value<'v>>) -> Result<Range<'v>> {
        let (start, stop) = stop.map_or((Value::int(0), first), |stop| (first, stop));
        let (start, stop) = (cx.index(start)?, cx.index(stop)?);
        Range::new(cx, start, stop, cx.int(1))
    }

    /// An exception that carries a value, for `Raise`.
    fn error<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Exception<'v> {
        Exception::new(cx, &classes::EXCEPTION, &[value])
    }
}
