//! What `raise`, `assert` and `with` need at run time.

use heddle::*;

/// An exception's class, itself and its traceback.
pub(crate) fn exception_triple<'v>(cx: &Context<'v>, exception: Exception<'v>) -> [Value<'v>; 3] {
    [*cx.class_of(*exception), *exception, exception.traceback(cx).into_value(cx)]
}

#[natives]
impl Helpers {
    fn raise_from<'v>(cx: &mut Context<'v>, exception: Value<'v>, cause: Value<'v>) -> Result<Exception<'v>> {
        let exception = cx.instantiate_exception(exception)?;
        let class = Class::of(cause).unwrap_or_else(|| cx.class_of(cause));
        if !cause.is_none() && !class.extends(cx, &classes::BASE_EXCEPTION) {
            return Err(cx.type_error("exception causes must derive from BaseException"));
        }
        let cause = cause.some().map(|cause| cx.instantiate_exception(cause)).transpose()?;
        exception.set_cause(cx, cause);
        exception.set_suppresses_context(cx, true);
        Ok(exception)
    }

    fn current_exception<'v>(cx: &mut Context<'v>) -> Result<Exception<'v>> {
        cx.handled_exception().ok_or_else(|| cx.error(&classes::RUNTIME_ERROR, "No active exception to reraise"))
    }

    fn assertion_error<'v>(cx: &Context<'v>, message: Option<Value<'v>>) -> Exception<'v> {
        Exception::new(cx, &classes::ASSERTION_ERROR, message.as_slice())
    }

    fn exit_arguments<'v>(cx: &Context<'v>, exception: Exception<'v>) -> Tuple<'v> {
        Tuple::new(cx, &exception_triple(cx, exception))
    }
}
