//! Errors as a host sees them, and their way back into the guest.

use std::error::Error as StdError;
use std::sync::Arc;
use std::{fmt, io};

use super::{Handle, Poisoned};
use crate::bytecode::Verified;
use crate::lang::bare::Bare;
use crate::object::{self, Context, Exception, Halt, Record, Thrown, classes};

/// The outcome of a host's call.
pub type Result<T, E = Error> = std::result::Result<T, E>;

pub(super) type Foreign = Box<dyn StdError + Send + Sync>;

/// What went wrong in a call. It displays as one line, and its `Debug` form is the whole traceback.
///
/// ```
/// # #[cfg(feature = "python")] {
/// # let mut vm = heddle::Vm::with(&heddle::lang::python::Python);
/// let script = vm.compile("rules.py", "def share(n):\n    return 1 / n\nshare(0)")?;
/// let error = vm.run::<f64>(&script).unwrap_err();
/// assert_eq!(error.to_string(), "ZeroDivisionError: division by zero");
/// assert_eq!(error.frames()[1].to_string(), "rules.py:2:12, in share");
/// assert!(error.traceback().contains("return 1 / n"));
/// # }
/// # Ok::<(), heddle::embed::Error>(())
/// ```
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    class: String,
    message: String,
    /// The front end's report.
    report: Option<String>,
    frames: Vec<Frame>,
    exception: Option<Handle>,
    source: Option<Arc<dyn StdError + Send + Sync>>,
}

/// The sort of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An exception that nothing caught. Syntax errors and failed conversions are exceptions too.
    Exception,
    /// A limit, an interrupt handle or an exit ended the call.
    Halted(Halt),
    /// The VM is [`Poisoned`].
    Poisoned,
}

/// A guest call that was under way. It displays as `FILE:LINE:COLUMN, in FUNCTION`.
#[derive(Clone)]
pub struct Frame {
    bytecode: Verified,
    offset: u32,
}

impl Frame {
    /// The name of its function.
    pub fn function(&self) -> &str {
        &self.bytecode.name
    }

    /// The name of its source.
    pub fn file(&self) -> &str {
        self.bytecode.source.name()
    }

    /// The line that it had reached, from 1.
    pub fn line(&self) -> usize {
        self.bytecode.source.line_number(self.offset)
    }

    /// The column on that line, in characters from 1.
    pub fn column(&self) -> usize {
        self.bytecode.source.locate(self.offset).column + 1
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}, in {}", self.file(), self.line(), self.column(), self.function())
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The error that a host function last failed with, and the exception that stands for it.
#[derive(Default)]
struct LastFailure(Option<(Handle, Arc<dyn StdError + Send + Sync>)>);

impl Error {
    /// An exception for a host function to raise. `class` names a global or built-in class, such as
    /// `"ValueError"`. If there is none, the guest gets a `RuntimeError`.
    pub fn new(class: impl Into<String>, message: impl Into<String>) -> Self {
        Self::of_kind(ErrorKind::Exception, class.into(), message.into())
    }

    fn of_kind(kind: ErrorKind, class: String, message: String) -> Self {
        Self(Box::new(Details {
            kind,
            class,
            message,
            report: None,
            frames: Vec::new(),
            exception: None,
            source: None,
        }))
    }

    /// Its sort.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The name of the exception's class. It is empty for any other sort of error.
    pub fn class(&self) -> &str {
        &self.0.class
    }

    /// What it says.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The guest calls that it ended, outermost first. A limit gives only the innermost few.
    pub fn frames(&self) -> &[Frame] {
        &self.0.frames
    }

    /// The lines that the language would print for it.
    pub fn traceback(&self) -> String {
        self.0.report.clone().unwrap_or_else(|| {
            let heading = if self.frames().is_empty() { "" } else { "Traceback (most recent call last):\n" };
            let calls: String = self.frames().iter().map(|frame| format!("  {frame}\n")).collect();
            format!("{heading}{calls}{self}\n")
        })
    }

    /// The guest's exception object.
    pub fn exception(&self) -> Option<&Handle> {
        self.0.exception.as_ref()
    }

    #[cold]
    pub(super) fn halted(cx: &Context, halt: Halt) -> Self {
        let mut error = Self::from(halt);
        error.0.frames = cx.halted_calls().into_iter().map(|(bytecode, offset)| Frame { bytecode, offset }).collect();
        error
    }

    /// Takes the waiting exception. A halt stays in place, for the outermost call to clear.
    #[cold]
    pub(super) fn catch(cx: &mut Context, thrown: Thrown) -> Self {
        let described = cx.catch_any(thrown).and_then(|exception| Self::describe(cx, exception));
        described.unwrap_or_else(|_| Self::halted(cx, cx.halted().unwrap_or(Halt::Cancelled)))
    }

    /// Showing an exception runs guest code, within the call's limits.
    fn describe<'v>(cx: &mut Context<'v>, exception: Exception<'v>) -> object::Result<Self> {
        let front_end = cx.embedding.front_end.unwrap_or(&Bare);
        let (class, message) = front_end.summarize(cx, exception)?;
        let (mut error, report) = (Self::new(class.to_string(), message.to_string()), front_end.report(cx, exception));
        error.0.report = cx.tolerate(report, &classes::BASE_EXCEPTION)?;
        let mut next = exception.traceback(cx);
        while let Some(call) = next {
            // Guest code can make a traceback as long as it likes.
            cx.reserve(error.0.frames.len(), size_of::<Frame>())?;
            let bytecode = call.function(cx).code(cx).bytecode().clone();
            error.0.frames.push(Frame { bytecode, offset: call.start(cx) as u32 });
            next = call.next(cx);
        }
        let handle = Handle::new(cx, *exception);
        error.0.source = cx.state::<LastFailure>().0.take_if(|(raised, _)| *raised == handle).map(|(_, source)| source);
        error.0.exception = Some(handle);
        Ok(error)
    }

    /// Any error that a host function returns.
    pub(super) fn adopt(error: Foreign) -> Self {
        error.downcast::<Self>().map(|own| *own).unwrap_or_else(|foreign| {
            let class = if foreign.is::<io::Error>() { "OSError" } else { "RuntimeError" };
            let mut error = Self::new(class, foreign.to_string());
            error.0.source = Some(foreign.into());
            error
        })
    }

    /// Raises it in the guest. An exception that came from there goes on as it was.
    #[cold]
    pub(super) fn raise(self, cx: &mut Context) -> Thrown {
        if let ErrorKind::Halted(halt) = self.kind() {
            return cx.halt(halt);
        }
        let original = self.exception().and_then(|handle| Exception::of(cx, handle.value_in(cx)?));
        let (front_end, name) = (cx.embedding.front_end.unwrap_or(&Bare), cx.name(self.class()));
        let exception = match original.map_or_else(|| front_end.exception(cx, name, cx.str(self.message())), Ok) {
            Ok(exception) => exception,
            Err(thrown) => return thrown,
        };
        if let Some(source) = self.0.source {
            cx.state::<LastFailure>().0 = Some((Handle::new(cx, *exception), source));
        }
        if original.is_some() { cx.reraise(exception) } else { cx.raise(exception) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.class().is_empty() || self.message().is_empty() { "" } else { ": " };
        write!(f, "{}{separator}{}", self.class(), self.message())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.traceback().trim_end())
    }
}

/// The source is the Rust error that a host function failed with, if that is what ended the call.
impl StdError for Error {
    fn source(&self) -> Option<&(dyn StdError + 'static)> {
        self.0.source.as_deref().map(|source| source as _)
    }
}

/// A host function that returns this ends the call, and guest code cannot catch it.
impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        Self::of_kind(ErrorKind::Halted(halt), String::new(), halt.to_string())
    }
}

impl From<Poisoned> for Error {
    #[cold]
    fn from(poisoned: Poisoned) -> Self {
        Self::of_kind(ErrorKind::Poisoned, String::new(), poisoned.to_string())
    }
}

impl From<io::Error> for Error {
    #[cold]
    fn from(error: io::Error) -> Self {
        Self::adopt(error.into())
    }
}
