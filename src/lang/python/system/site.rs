//! The builtins for people at a prompt.

use heddle::*;

use super::sys::{self, request_exit};

#[natives]
impl Functions {
    /// Ends the program by raising SystemExit.
    fn exit<'v>(cx: &mut Context<'v>, #[named] code: Option<Value<'v>>) -> Result<()> {
        Err(request_exit(cx, code))
    }

    /// Ends the program by raising SystemExit.
    fn quit<'v>(cx: &mut Context<'v>, #[named] code: Option<Value<'v>>) -> Result<()> {
        Err(request_exit(cx, code))
    }

    /// Calls sys.breakpointhook.
    fn breakpoint<'v>(cx: &mut Context<'v>, args: Args<'_, 'v>) -> Result<Step<'v>> {
        let hook = sys::attribute(cx, "breakpointhook")?;
        cx.start_call(hook, args)
    }

    /// Raises NotImplementedError, since there is no help system.
    fn help<'v>(cx: &mut Context<'v>, _topics: Args<'_, 'v>) -> Result<()> {
        Err(cx.error(&classes::NOT_IMPLEMENTED_ERROR, "Heddle has no help(): try dir(x) or print(x.__doc__)"))
    }
}
