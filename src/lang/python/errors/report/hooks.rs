//! Sending reports to standard error, through the hooks that a program can replace.

use heddle::*;

use super::{attempt, render};
use crate::lang::python::containers::{named_tuple, new_named_tuple};
use crate::lang::python::errors::{SYSTEM_EXIT, exception_triple};
use crate::lang::python::files::write_stderr;
use crate::lang::python::system::sys;
use crate::lang::python::text::to_str;

named_tuple!(static UNRAISABLE = "builtins"."UnraisableHookArgs" { exc_type, exc_value, exc_traceback, err_msg, object });

fn print<'v>(cx: &mut Context<'v>, heading: &str, exception: Exception<'v>) -> Result<()> {
    let report = render(cx, exception)?;
    write_stderr(cx, format!("{heading}{report}").as_ref())
}

/// The default hooks, in `sys`.
#[natives]
impl Hooks {
    /// Prints the report of an exception to sys.stderr.
    fn excepthook<'v>(
        cx: &mut Context<'v>,
        _class: Value<'v>,
        value: Exception<'v>,
        traceback: Value<'v>,
    ) -> Result<()> {
        if let (None, Some(traceback)) = (value.traceback(cx), Traceback::of(cx, traceback)) {
            value.set_traceback(cx, traceback);
        }
        print(cx, "", value)
    }

    /// Prints an exception that had nowhere to go, such as one from a finalizer.
    fn unraisablehook<'v>(cx: &mut Context<'v>, unraisable: Value<'v>) -> Result<()> {
        let Some(&[_, exception, _, message, _]) = Tuple::of(unraisable).map(Tuple::items) else {
            return Err(cx.type_error("sys.unraisablehook argument type must be UnraisableHookArgs"));
        };
        let (heading, exception) = (format!("{}:\n", to_str(cx, message)?), cx.instantiate_exception(exception)?);
        print(cx, &heading, exception)
    }
}

/// Prints a report that has nowhere else to go, so only a halt is handed back.
fn print_regardless<'v>(cx: &mut Context<'v>, heading: &str, exception: Exception<'v>) -> Result<()> {
    let printed = print(cx, heading, exception);
    attempt(cx, printed).map(drop)
}

/// Reports an exception that ended a program, through `sys.excepthook`. A halt, or a `SystemExit`
/// from the hook, is handed back.
pub(crate) fn report_uncaught<'v>(cx: &mut Context<'v>, exception: Exception<'v>) -> Result<()> {
    let (globals, triple) = (sys(cx)?, exception_triple(cx, exception));
    for (name, value) in ["last_type", "last_value", "last_traceback"].into_iter().zip(triple) {
        globals.set_str(cx, name, value);
    }
    globals.set_str(cx, "last_exc", exception);
    let Some(hook) = globals.get_str(cx, "excepthook") else {
        return print_regardless(cx, "sys.excepthook is missing\n", exception);
    };
    let Err(thrown) = cx.call(hook, &triple) else { return Ok(()) };
    let failure = cx.catch_any(thrown)?;
    if cx.is_a(*failure, &SYSTEM_EXIT) {
        return Err(cx.reraise(failure));
    }
    print_regardless(cx, "Error in sys.excepthook:\n", failure)?;
    print_regardless(cx, "\nOriginal exception was:\n", exception)
}

/// Prints "Exception ignored {place}" and the traceback to `sys.stderr`. A halt is handed back.
pub(crate) fn report_unraisable(cx: &mut Context, thrown: Thrown, place: &str) -> Result<()> {
    let exception = cx.catch_any(thrown)?;
    let [class, value, traceback] = exception_triple(cx, exception);
    let message = format!("Exception ignored {}", place.trim_end_matches(':'));
    let details = new_named_tuple(cx, &UNRAISABLE, &[class, value, traceback, *cx.str(&message), Value::NONE])?;
    let Some(hook) = sys(cx)?.get_str(cx, "unraisablehook").and_then(Value::some) else {
        return print_regardless(cx, &format!("{message}:\n"), exception);
    };
    let Err(thrown) = cx.call(hook, &[details]) else { return Ok(()) };
    let failure = cx.catch_any(thrown)?;
    print_regardless(cx, "Exception ignored in sys.unraisablehook:\n", failure)
}
