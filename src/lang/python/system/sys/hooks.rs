//! The default hooks for a prompt and for a debugger.

use heddle::*;

use super::attribute;
use crate::lang::python::builtins;
use crate::lang::python::text::repr;

#[natives]
impl Hooks {
    /// Prints a value other than None, and keeps it in the builtin `_`.
    fn displayhook<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<()> {
        if value.is_none() {
            return Ok(());
        }
        builtins(cx).set_str(cx, "_", ());
        let (line, output) = (repr(cx, value)?.concat(cx, cx.str("\n"))?, attribute(cx, "stdout")?);
        cx.call_method(output, "write", &[*line])?;
        builtins(cx).set_str(cx, "_", value);
        Ok(())
    }

    /// Does nothing if PYTHONBREAKPOINT is 0. Otherwise raises NotImplementedError, since there is no debugger.
    fn breakpointhook<'v>(cx: &mut Context<'v>, _args: Args<'_, 'v>) -> Result<()> {
        if cx.host().variable("PYTHONBREAKPOINT".as_ref()).is_some_and(|setting| setting == "0") {
            return Ok(());
        }
        let advice = "Heddle has no debugger: replace sys.breakpointhook, or set PYTHONBREAKPOINT=0 to go on";
        Err(cx.error(&classes::NOT_IMPLEMENTED_ERROR, advice))
    }
}
