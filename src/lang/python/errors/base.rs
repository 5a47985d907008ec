//! `BaseException`.

use heddle::text::TextBuf;
use heddle::*;

use crate::lang::python::text::{to_str, write_repr};

pub(super) const NOTES: &str = "__notes__";

/// Stores an exception's arguments. `__new__` has usually stored the same ones already.
#[inline]
pub(super) fn keep_arguments(cx: &mut Context, exception: Exception, arguments: &[Value]) {
    let kept = exception.arguments(cx).items();
    if kept.len() != arguments.len() || kept.iter().zip(arguments).any(|(old, new)| !old.is(*new)) {
        exception.set_arguments(cx, Tuple::new(cx, arguments));
    }
}

/// What `BaseException.__init__` does, for the constructor of any exception that takes no names.
#[inline]
pub(super) fn initialize<'a, 'v>(cx: &mut Context, exception: Value, args: Args<'a, 'v>) -> Result<&'a [Value<'v>]> {
    refuse_keywords(cx, exception, args)?;
    keep_arguments(cx, Exception::from_slot(exception), args.positional());
    Ok(args.positional())
}

#[inline]
pub(super) fn refuse_keywords(cx: &Context, exception: Value, args: Args) -> Result<()> {
    match args.keywords().is_empty() {
        true => Ok(()),
        false => Err(cx.type_error(format!("{}() takes no keyword arguments", cx.type_name(exception)))),
    }
}

/// What `BaseException.__str__` gives.
pub(super) fn plain_message<'v>(cx: &mut Context<'v>, exception: Value) -> Result<Str<'v>> {
    cx.check_depth()?;
    let arguments = Exception::from_slot(exception).arguments(cx);
    match *arguments.items() {
        [] => Ok(cx.str("")),
        [only] => to_str(cx, only),
        _ => to_str(cx, *arguments),
    }
}

/// What `__reduce__` gives for an exception that is rebuilt from these arguments. Those of `fields`
/// that are not none join its attributes.
pub(super) fn reduce<'v>(
    cx: &mut Context<'v>,
    exception: Value,
    arguments: Tuple,
    fields: &[(&str, Value)],
) -> Result<Tuple<'v>> {
    let state = Dict::new(cx);
    for (name, value) in Instance::from_slot(exception).attributes(cx) {
        state.insert(cx, name, value)?;
    }
    fields.iter().filter(|(_, value)| !value.is_none()).for_each(|&(name, value)| state.set_str(cx, name, value));
    let parts = [*cx.class_of(exception), *arguments, *state];
    Ok(Tuple::new(cx, &parts[..if state.len(cx) == 0 { 2 } else { 3 }]))
}

/// Checks the new value of `__cause__` or `__context__`.
fn link<'v>(cx: &Context, role: &str, value: Option<Value<'v>>) -> Result<Value<'v>> {
    match value {
        None => Err(cx.type_error(format!("__{role}__ may not be deleted"))),
        Some(value) if value.is_none() || Exception::of(cx, value).is_some() => Ok(value),
        Some(_) => Err(cx.type_error(format!("exception {role} must be None or derive from BaseException"))),
    }
}

#[natives]
impl BaseExceptionMembers {
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, args: Args<'_, 'v>) -> Result<Exception<'v>> {
        Exception::create_as(cx, cls, &[*Tuple::new(cx, args.positional())])
    }

    fn __init__<'v>(cx: &mut Context<'v>, this: Exception<'v>, args: Args<'_, 'v>) -> Result<()> {
        initialize(cx, *this, args).map(drop)
    }

    fn __str__<'v>(cx: &mut Context<'v>, this: Exception<'v>) -> Result<Str<'v>> {
        plain_message(cx, *this)
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Exception<'v>) -> Result<TextBuf> {
        let (mut out, arguments) = (cx.short_type_name(*this).text().to_owned(), this.arguments(cx));
        if let [only] = *arguments.items() {
            out.push("(");
            write_repr(cx, &mut out, only)?;
            out.push(")");
        } else {
            write_repr(cx, &mut out, *arguments)?;
        }
        Ok(out)
    }

    fn __reduce__<'v>(cx: &mut Context<'v>, this: Exception<'v>) -> Result<Tuple<'v>> {
        reduce(cx, *this, this.arguments(cx), &[])
    }

    fn __setstate__<'v>(cx: &mut Context<'v>, this: Exception<'v>, state: Value<'v>) -> Result<()> {
        let Some(state) = state.some() else { return Ok(()) };
        let state = Dict::of(state).ok_or_else(|| cx.type_error("state is not a dictionary"))?.copy(cx)?;
        cx.for_each(*state, |cx, key| {
            let name = Str::of(key).ok_or_else(|| cx.type_error("attribute name must be string"))?;
            let name = cx.intern(name);
            state.get_name(cx, name).map_or(Ok(()), |value| cx.set_attr(*this, name, value))
        })
    }

    /// Sets the traceback, and returns the exception.
    fn with_traceback<'v>(cx: &mut Context<'v>, this: Exception<'v>, traceback: Value<'v>) -> Result<Exception<'v>> {
        Self::set___traceback__(cx, this, Some(traceback)).map(|()| this)
    }

    /// Adds a line that reports show after the message.
    fn add_note<'v>(cx: &mut Context<'v>, this: Exception<'v>, note: Original<'v, Str<'v>>) -> Result<()> {
        let name = cx.name(NOTES);
        match cx.find_attr(*this, name)?.map(List::of) {
            Some(Some(notes)) => notes.push(cx, note.1),
            Some(None) => Err(cx.type_error("Cannot add note: __notes__ is not a list")),
            None => cx.set_attr(*this, name, *List::new(cx, &[note.1])),
        }
    }

    #[getter]
    fn args<'v>(cx: &Context<'v>, this: Exception<'v>) -> Tuple<'v> {
        this.arguments(cx)
    }

    #[setter]
    fn set_args<'v>(cx: &mut Context<'v>, this: Exception<'v>, items: Option<Value<'v>>) -> Result<()> {
        let items = cx.tuple_of(items.ok_or_else(|| cx.type_error("args may not be deleted"))?)?;
        this.set_arguments(cx, items);
        Ok(())
    }

    #[getter]
    fn __traceback__<'v>(cx: &Context<'v>, this: Exception<'v>) -> Option<Traceback<'v>> {
        this.traceback(cx)
    }

    #[setter]
    fn set___traceback__<'v>(cx: &mut Context<'v>, this: Exception<'v>, traceback: Option<Value<'v>>) -> Result<()> {
        let traceback = traceback.ok_or_else(|| cx.type_error("__traceback__ may not be deleted"))?;
        if !traceback.is_none() && Traceback::of(cx, traceback).is_none() {
            return Err(cx.type_error("__traceback__ must be a traceback or None"));
        }
        this.set_traceback(cx, traceback);
        Ok(())
    }

    #[getter]
    fn __context__<'v>(cx: &Context<'v>, this: Exception<'v>) -> Option<Exception<'v>> {
        this.context(cx)
    }

    #[setter]
    fn set___context__<'v>(cx: &mut Context<'v>, this: Exception<'v>, context: Option<Value<'v>>) -> Result<()> {
        link(cx, "context", context).map(|context| this.set_context(cx, context))
    }

    #[getter]
    fn __cause__<'v>(cx: &Context<'v>, this: Exception<'v>) -> Option<Exception<'v>> {
        this.cause(cx)
    }

    #[setter]
    fn set___cause__<'v>(cx: &mut Context<'v>, this: Exception<'v>, cause: Option<Value<'v>>) -> Result<()> {
        this.set_cause(cx, link(cx, "cause", cause)?);
        this.set_suppresses_context(cx, true);
        Ok(())
    }

    #[getter]
    fn __suppress_context__<'v>(cx: &Context<'v>, this: Exception<'v>) -> bool {
        this.suppresses_context(cx)
    }

    #[setter]
    fn set___suppress_context__<'v>(cx: &mut Context<'v>, this: Exception<'v>, flag: Value<'v>) -> Result<()> {
        let flag = flag.as_bool().ok_or_else(|| cx.type_error("attribute value type must be bool"))?;
        this.set_suppresses_context(cx, flag);
        Ok(())
    }
}
