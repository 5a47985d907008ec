//! `atexit`.

use heddle::*;

use crate::lang::python::ModuleDef;
use crate::lang::python::errors::report_unraisable;
use crate::lang::python::text::repr;

pub(super) static MODULE: ModuleDef =
    ModuleDef { functions: &[Functions::ALL], ..ModuleDef::new("atexit", "Calls to make when the program ends.") };

/// A list of tuples: a function, and then its packed arguments.
static CALLS: Key = Key::new();

fn calls<'v>(cx: &Context<'v>) -> List<'v> {
    cx.stored(&CALLS).map_or_else(|| replace_calls(cx), List::from_slot)
}

fn replace_calls<'v>(cx: &Context<'v>) -> List<'v> {
    let calls = List::new(cx, &[]);
    cx.store(&CALLS, *calls);
    calls
}

/// Makes the registered calls, newest first. Only a halt is handed back.
pub(super) fn run_callbacks(cx: &mut Context) -> Result<()> {
    let calls = calls(cx);
    replace_calls(cx);
    calls.items_mut(cx).reverse();
    cx.for_each(*calls, |cx, call| {
        let call = Tuple::from_slot(call).items();
        let Err(thrown) = cx.call_with(call[0], Args::unpack([call[1], call[2]])) else { return Ok(()) };
        let exception = cx.catch_any(thrown)?;
        let name = repr(cx, call[0]);
        let name = cx.tolerate(name, &classes::BASE_EXCEPTION)?.unwrap_or_else(|| cx.type_name(call[0]));
        report_unraisable(cx, cx.reraise(exception), &format!("in atexit callback {name}"))
    })?;
    replace_calls(cx);
    Ok(())
}

#[natives]
impl Functions {
    /// Has a function called with these arguments when the program ends, and returns it.
    fn register<'v>(cx: &mut Context<'v>, function: Value<'v>, args: Args<'_, 'v>) -> Result<Value<'v>> {
        if !cx.is_callable(function) {
            return Err(cx.type_error("the first argument must be callable"));
        }
        let [values, names] = args.pack(cx);
        calls(cx).push(cx, *Tuple::new(cx, &[function, values, names])).map(|()| function)
    }

    /// Cancels every registered call of a function.
    fn unregister<'v>(cx: &mut Context<'v>, function: Value<'v>) -> Result<()> {
        let kept = List::new(cx, &[]);
        cx.for_each(*calls(cx), |cx, call| match cx.same_or_equal(Tuple::from_slot(call).items()[0], function)? {
            true => Ok(()),
            false => kept.push(cx, call),
        })?;
        cx.store(&CALLS, *kept);
        Ok(())
    }

    /// Makes the registered calls now.
    fn _run_exitfuncs(cx: &mut Context) -> Result<()> {
        run_callbacks(cx)
    }

    /// Cancels all registered calls.
    fn _clear(cx: &Context) {
        replace_calls(cx);
    }

    /// Counts the registered calls.
    fn _ncallbacks(cx: &Context) -> usize {
        calls(cx).len(cx)
    }
}
